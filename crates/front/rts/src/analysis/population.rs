//! Which types of thing a level can ever have.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_doom_map::Map;

use super::ddf::{Definitions, Kind};
use crate::name::{self, unquoted};
use crate::syntax::{Statement, Value, When};
use crate::vocabulary::Op;
use crate::vocabulary::engine::{StockThing, THINGS};

/// Where a map editor keeps its camera.
const EDITOR_CAMERA: i32 = 32000;

/// Editor numbers and names. Without the game's own DDF, one number may stand for several names.
pub(crate) struct ThingTypes<'a> {
    ddf: &'a Definitions,
    by_number: FxHashMap<i32, Vec<&'a [u8]>>,
    stock: FxHashMap<Vec<u8>, Vec<&'static StockThing>>,
}

impl<'a> ThingTypes<'a> {
    pub(crate) fn new(ddf: &'a Definitions) -> Self {
        let mut types = Self { ddf, by_number: FxHashMap::default(), stock: FxHashMap::default() };
        for thing in THINGS.iter() {
            types.by_number.entry(thing.number).or_default().push(thing.name.as_bytes());
            types.stock.entry(name::loose(thing.name)).or_default().push(thing);
        }
        types
            .by_number
            .extend(ddf.numbered.iter().map(|(number, name)| (*number, vec![&name[..]])));
        types
    }

    /// The likeliest first.
    pub(crate) fn with_number(&self, number: i32) -> &[&'a [u8]] {
        self.by_number.get(&number).map_or(&[], Vec::as_slice)
    }

    /// The names that an argument may stand for; none if the type is not known.
    pub(crate) fn named<'v>(&'v self, value: &'v Value) -> Vec<&'v [u8]> {
        match value {
            &Value::Int(number) => self.with_number(number).to_vec(),
            Value::Name(it) => {
                Vec::from_iter(self.ddf.find(Kind::Thing, unquoted(it)).map(|it| it.name))
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn stock(&self, name: &[u8]) -> &[&'static StockThing] {
        self.stock.get(&name::loose(name)).map_or(&[], Vec::as_slice)
    }
}

/// A set of pairs of a skill and a mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Games(u16);

impl Games {
    pub(crate) fn of(When { skills, modes }: When) -> Self {
        let in_mode =
            |mode: u16| (u16::from(modes) >> mode & 1) * (u16::from(skills) << (5 * mode));
        Self((0..3).map(in_mode).sum())
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Default)]
pub(crate) struct Population {
    /// By loose name.
    created: FxHashMap<Vec<u8>, Games>,
    /// The types that `REPLACE_THING` turns others into.
    replacements: FxHashSet<Vec<u8>>,
    tags: FxHashSet<i32>,
    /// Whether there is a type that no file defines, which may bring about anything.
    pub has_unknown_types: bool,
}

impl Population {
    pub(super) fn of(map: &Map, types: &ThingTypes) -> Self {
        let (mut population, mut placed) = (Self::default(), FxHashMap::<_, Games>::default());
        for thing in map.things.iter().filter(|it| !matches!(it.number, 0 | EDITOR_CAMERA)) {
            let games = Games::of(When { skills: thing.skills, modes: thing.modes });
            placed.entry(thing.number).or_default().0 |= games.0;
            population.tags.insert(thing.tag);
        }
        for (number, games) in placed {
            population.add(types.with_number(number), games, types);
        }
        population
    }

    pub(super) fn add_step(&mut self, step: &Statement, types: &ThingTypes) {
        match step.op() {
            Op::Spawn => {
                self.add(&types.named(step.value(0)), Games::of(When::ALWAYS), types);
                self.tags.extend(step.thing_tag().map(|it| it.value));
            }
            Op::ReplaceThing => {
                self.replacements.extend(types.named(step.value(1)).into_iter().map(name::loose));
            }
            _ => {}
        }
    }

    fn add(&mut self, names: &[&[u8]], games: Games, types: &ThingTypes) {
        self.has_unknown_types |= names.is_empty();
        let made = names.iter().flat_map(|it| types.stock(it)).flat_map(|it| it.makes.split(' '));
        for name in names.iter().map(name::loose).chain(made.map(name::loose)) {
            self.created.entry(name).or_default().0 |= games.0;
        }
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        for (name, games) in &other.created {
            self.created.entry(name.clone()).or_default().0 |= games.0;
        }
        self.replacements.extend(other.replacements.iter().cloned());
        self.tags.extend(&other.tags);
        self.has_unknown_types |= other.has_unknown_types;
    }

    /// The games in which the map or a script creates a thing with one of these names.
    pub(crate) fn games(&self, names: &[&[u8]]) -> Games {
        let games = names.iter().filter_map(|it| self.created.get(&name::loose(it)));
        Games(games.fold(0, |all, it| all | it.0))
    }

    pub(crate) fn is_replacement(&self, names: &[&[u8]]) -> bool {
        names.iter().any(|it| self.replacements.contains(&name::loose(it)))
    }

    pub(crate) fn has_tag(&self, tag: i32) -> bool {
        self.tags.contains(&tag)
    }

    /// The engine's own scripts end some levels when these die.
    pub(super) fn may_end_the_level(&self) -> bool {
        let bosses = ["BOSS_BRAIN", "THE_CYBERDEMON", "THE_SPIDER_MASTERMIND", "DSPARIL_MOUNTED"];
        self.has_unknown_types || self.games(&bosses.map(str::as_bytes)) != Games::default()
    }
}
