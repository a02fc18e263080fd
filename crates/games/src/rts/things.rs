//! Things. All have one size, and only those of the map may be other than monsters.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Excluded, Unbounded};

use trigc_runtime::{Entity, TriggerId};

use super::level::{Level, Notice};
use super::loose;
use trigc_scenario::{Outcome, Refusal, Renumbering};

pub(super) const SIZE: (f32, f32) = (20.0, 56.0);
pub(super) const USUAL_HEALTH: f32 = 100.0;
/// A real map is full long before this, and the engine then drops a spawn too.
const MOST_THINGS: usize = 200_000;

#[derive(Clone, Debug)]
pub(super) struct Thing {
    /// What the scenario calls it, or else its type.
    pub label: String,
    pub kind: Vec<u8>,
    pub position: [f32; 3],
    pub health: f32,
    pub tag: i64,
    pub state: Vec<u8>,
    /// The path node that it is heading for, if any.
    pub node: TriggerId,
    pub is_monster: bool,
    /// Whether a `WAIT_UNTIL_DEAD` counts its death.
    pub is_awaited: bool,
    pub is_corpse: bool,
}

impl Thing {
    pub(super) fn new(label: String, kind: &[u8], position: [f32; 3]) -> Self {
        let (state, node) = (b"SPAWN".to_vec(), TriggerId::default());
        Self {
            label,
            kind: kind.to_vec(),
            position,
            health: USUAL_HEALTH,
            tag: 0,
            state,
            node,
            is_monster: true,
            is_awaited: false,
            is_corpse: false,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Things {
    /// A thing's id is its place here, from 1.
    all: Vec<Thing>,
    /// Every type that a thing was created with. To the engine, a replacement does not count.
    created: BTreeSet<Vec<u8>>,
    living: BTreeMap<Vec<u8>, BTreeSet<Entity>>,
    /// The type that each editor number stands for.
    numbers: BTreeMap<Vec<u8>, Vec<u8>>,
    /// Those on a path that may have reached their node.
    pub on_the_move: Vec<Entity>,
}

impl Things {
    pub(super) fn get(&self, id: Entity) -> Option<&Thing> {
        self.all.get(usize::try_from(id.0).ok()?.checked_sub(1)?)
    }

    pub(super) fn get_mut(&mut self, id: Entity) -> Option<&mut Thing> {
        self.all.get_mut(usize::try_from(id.0).ok()?.checked_sub(1)?)
    }

    pub(super) fn renumber(&mut self, numbers: Renumbering<'_>) {
        self.all.iter_mut().for_each(|thing| thing.node = numbers.trigger(thing.node));
    }

    pub(super) fn number(&mut self, kind: &str, number: u32) {
        self.numbers.insert(number.to_string().into_bytes(), loose(kind));
    }

    /// Whether the scenario has declared this type, or this number for one.
    pub(super) fn has_number(&self, name: &[u8]) -> bool {
        self.numbers.iter().any(|(number, kind)| number == name || kind == name)
    }

    /// As [`number`](Self::number), unless the scenario has said otherwise.
    pub(super) fn suggest_number(&mut self, kind: Vec<u8>, number: i64) {
        self.numbers.entry(number.to_string().into_bytes()).or_insert(kind);
    }

    pub(super) fn has_existed(&self, kind: &[u8]) -> bool {
        self.created.contains(self.kind(kind))
    }

    fn kind<'a>(&'a self, name: &'a [u8]) -> &'a [u8] {
        self.numbers.get(name).map_or(name, Vec::as_slice)
    }

    /// The living things of a type; `None` if the level has never had one.
    pub(super) fn living(&self, kind: &[u8]) -> Option<&BTreeSet<Entity>> {
        self.living.get(self.kind(kind))
    }

    pub(super) fn count(&self, kind: &[u8]) -> usize {
        self.living(kind).map_or(0, BTreeSet::len)
    }

    /// The oldest living thing with this label or of this type.
    pub(super) fn find(&self, name: &str) -> Outcome<Entity> {
        let living = || (1..).map(Entity).zip(&self.all).filter(|(_, thing)| thing.health > 0.0);
        let labelled =
            living().find(|(_, thing)| thing.label.eq_ignore_ascii_case(name)).map(|it| it.0);
        let found = labelled.or_else(|| self.living(&loose(name))?.first().copied());
        found.ok_or_else(|| {
            Refusal::unknown("living thing", name, living().map(|(_, thing)| &thing.label))
        })
    }
}

impl Level {
    pub(super) fn spawn(&mut self, mut thing: Thing) {
        let things = &mut self.things;
        if things.all.len() < MOST_THINGS {
            let id = Entity(things.all.len() as i64 + 1);
            thing.kind = things.kind(&thing.kind).to_vec();
            things.living.entry(thing.kind.clone()).or_default().insert(id);
            things.created.insert(thing.kind.clone());
            things.on_the_move.push(id);
            things.all.push(thing);
            self.notices.push_back(Notice::Things);
        }
    }

    /// Takes a thing out of the living; only `is_kill` makes that count as a death.
    pub(super) fn remove(&mut self, id: Entity, is_kill: bool) {
        let Some(thing) = self.things.get_mut(id) else { return };
        (thing.health, thing.is_corpse) = (0.0, is_kill);
        let (kind, counts) = (thing.kind.clone(), std::mem::take(&mut thing.is_awaited) && is_kill);
        self.things.living.entry(kind).or_default().remove(&id);
        self.notices.push_back(if counts { Notice::Killed(id) } else { Notice::Things });
    }

    pub(super) fn damage(&mut self, id: Entity, amount: f32) {
        let Some(thing) = self.things.get_mut(id) else { return };
        thing.health -= amount;
        if thing.health <= 0.0 {
            self.remove(id, true);
        }
    }

    /// As in the engine, the thing is then no longer awaited, and a corpse lives again.
    pub(super) fn replace(&mut self, id: Entity, kind: &[u8]) {
        self.remove(id, false);
        let kind = self.things.kind(kind).to_vec();
        self.things.living.entry(kind.clone()).or_default().insert(id);
        if let Some(thing) = self.things.get_mut(id) {
            (thing.kind, thing.health, thing.state) = (kind, USUAL_HEALTH, b"IDLE".to_vec());
        }
    }

    pub(super) fn corpses(&self, kind: &[u8], area: TriggerId) -> Vec<Entity> {
        let (kind, all) = (self.things.kind(kind), (1..).map(Entity).zip(&self.things.all));
        let corpses = all.filter(|(_, thing)| thing.is_corpse && thing.kind == kind);
        corpses.map(|it| it.0).filter(|&id| self.is_in(id, area)).collect()
    }

    pub(super) fn is_in(&self, id: Entity, area: TriggerId) -> bool {
        self.things
            .get(id)
            .is_some_and(|thing| self.areas.touches(area, &self.body(thing.position, SIZE)))
    }

    pub(super) fn next_in(&self, kind: &[u8], area: TriggerId, after: Entity) -> Option<Entity> {
        self.things
            .living(kind)?
            .range((Excluded(after), Unbounded))
            .copied()
            .find(|&id| self.is_in(id, area))
    }

    /// The living things in an area, of a type or `ANY`, with a tag unless that is 0.
    pub(super) fn matching(&self, kind: &[u8], tag: i64, area: TriggerId) -> Vec<Entity> {
        let sets: Vec<_> = match kind {
            b"ANY" => self.things.living.values().collect(),
            _ => self.things.living(kind).into_iter().collect(),
        };
        let has_tag = |id| tag == 0 || self.things.get(id).is_some_and(|thing| thing.tag == tag);
        sets.into_iter()
            .flatten()
            .copied()
            .filter(|&id| has_tag(id) && self.is_in(id, area))
            .collect()
    }
}
