//! A map as a [`Level`]: its [`triggers`], and the [`items`] and [`teams`] that they lean on.
//!
//! The words say what is written, mistakes included. Needs and effects allow both for what the game
//! does and for what was surely meant, so that what the flow analysis rules out cannot happen.

mod ground;
mod items;
pub(crate) mod operands;
mod plan;
mod steps;
mod teams;
mod triggers;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Span, text};
use trigc_ir::level::{Effect, Item, Level, Objective, Place, Terms, Use, Value};
use trigc_ir::{Goal, IdVec, ItemId, PlaceId};

use crate::analysis::{Map, Mode, TagId, TeamId, Variable};
use crate::syntax::Field;

pub(crate) const DIFFICULTIES: [&str; 3] = ["easy", "normal", "hard"];

/// A map is one place.
pub(crate) const PLACE: PlaceId = PlaceId(0);

static FACTS: LazyLock<Terms> =
    LazyLock::new(|| Terms::built_in(include_str!("../../tables/facts.tsv"), |_| None));

/// What an item stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Thing {
    House(i32),
    Waypoint(i32),
    Variable(Variable),
    /// Set once the mission timer has run.
    Timer,
    Tag(TagId),
    Team(TeamId),
    /// A team that no given file defines, by its id in upper case.
    UnknownTeam(Vec<u8>),
    /// Whichever team a script changes to.
    AnyTeam,
}

pub(crate) type Things = FxHashMap<Thing, ItemId>;

struct Builder<'m, 'a> {
    map: &'m Map<'a>,
    is_built: bool,
    items: IdVec<ItemId, Item>,
    things: Things,
    /// The teams that have an item, which has yet to get its facts and its script.
    unfilled_teams: Vec<TeamId>,
    /// What holds each tag, in words.
    holders: IdVec<TagId, items::Holders>,
}

pub(crate) fn describe(map: &Map, name: &str, goal: Goal) -> (Level, Things) {
    let mut builder = Builder {
        map,
        is_built: goal == Goal::Build,
        items: IdVec::default(),
        things: Things::default(),
        unfilled_teams: Vec::new(),
        holders: map.tags.ids().map(|tag| items::Holders::of(map, tag)).collect(),
    };
    builder.declare_items();
    let triggers = builder.triggers();
    builder.teams();
    let plans = Vec::from_iter(builder.plan());
    let heading = map.ini.header("Basic").map(|section| section.name.span);
    let span = heading.unwrap_or(Span::new(map.ini.file, 0..0));
    let objective = objective(map, triggers.values());
    let level = Level {
        places: [Place { name: name.into(), span, objective }].into_iter().collect(),
        triggers,
        items: builder.items,
        cases: &DIFFICULTIES,
        plans,
        turns: triggers::turns(map),
        ..Level::default()
    };
    (level, builder.things)
}

fn objective(map: &Map, triggers: &[trigc_ir::Trigger]) -> Objective {
    let houses = &map.houses;
    let mut effects = triggers.iter().flat_map(|it| it.behaviour.effects());
    // With no ending of either kind, and nothing for a player to control, it is no mission yet.
    let has_control =
        houses.player().and_then(|it| it.section).is_none_or(|it| it.is_yes("PlayerControl"));
    let is_sketch = (map.objects.is_empty() || !has_control)
        && !effects.any(|it| matches!(it.1, Effect::End(_)));
    if houses.mode != Mode::Campaign || !map.is_whole() {
        Objective::None
    } else if houses.player().is_none()
        || houses.stray_flag.is_some()
        || map.ini.includes_others()
        || is_sketch
    {
        Objective::Open
    } else {
        Objective::Scripted
    }
}

impl Builder<'_, '_> {
    /// The item for `thing`, which `make` gives the first time.
    fn item(&mut self, thing: Thing, make: impl FnOnce() -> Item) -> ItemId {
        let item = || self.items.push(Item { place: Some(PLACE), ..make() });
        *self.things.entry(thing).or_insert_with(item)
    }
}

/// A row of `facts.tsv`, with its arguments.
fn fact<const N: usize>(name: &str, span: Span, arguments: [Value; N]) -> Use {
    arguments.into_iter().fold(Use::new(&FACTS[name], span), Use::with)
}

/// As [`fact`], for a phrase inside another.
fn phrase<const N: usize>(name: &str, span: Span, arguments: [Value; N]) -> Value {
    Value::Compound(Box::new(fact(name, span, arguments)))
}

/// Words of our own.
fn words(words: impl Into<String>) -> Value {
    Value::Code(0, words.into().into())
}

fn name(field: Field) -> Value {
    Value::Name(field.text.into())
}

fn string(field: Field) -> String {
    text(field.text).into_owned()
}

fn undefined(noun: &str, id: Field) -> Value {
    phrase("undefined", id.span, [words(noun), Value::Text(id.text.into())])
}
