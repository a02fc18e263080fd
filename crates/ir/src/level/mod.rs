//! What each trigger does, in its author's terms: when, if, do.
//!
//! A front-end builds a [`Level`] for every goal. The shared checks, `show`, `diff`, `explore`, the
//! graph and the editor read it, and none of them knows the dialect.
//!
//! Each [`Clause`] and [`Step`] has two sides. What it *says* is a [`Use`] of a vocabulary's
//! [`Term`], which [`Words`] puts into English. What it *means* is a [`Need`] or some [`Effect`]s,
//! which the flow analysis reads. That analysis proves that things cannot happen, so the meanings
//! must err on the side of the possible: need less, and do more. How it is *carried out* is its
//! term's routine, an [`Operand`].

mod behaviour;
mod operand;
mod plan;
mod template;
mod term;
mod value;
mod words;

use trigc_diagnostics::Span;

pub use behaviour::{
    Behaviour, Cases, Clause, Control, Effect, Need, Next, Outcome, Start, Step, Test,
};
pub use operand::Operand;
pub use plan::{Ground, Mark, MarkKind, Owner, PackedGround, Plan, Segment, Tile};
pub use template::{Filling, Template};
pub use term::{Meaning, Param, Sort, Term, TermKind, Terms};
pub use value::{Area, Argument, Duration, Use, Value};
pub use words::{Quotes, Words, list};

use crate::{IdVec, ItemId, PlaceId, Symbols, TriggerId};

#[derive(Clone, Debug, Default)]
pub struct Level {
    pub places: IdVec<PlaceId, Place>,
    /// In the order in which the engine loads them.
    pub triggers: IdVec<TriggerId, Trigger>,
    pub items: IdVec<ItemId, Item>,
    /// The name of each bit of [`Cases`], such as "easy". Empty if the dialect has no such choice.
    pub cases: &'static [&'static str],
    /// Whether two triggers that are ready together act in the order of `triggers`.
    pub is_ordered: bool,
    /// Whether authors know triggers by their keys as well as their names, as builders do vnums.
    pub shows_keys: bool,
    /// Where something else decides that order, the triggers that it holds for, in order.
    pub turns: Vec<TriggerId>,
    pub symbols: Symbols,
    /// For each place that can be drawn.
    pub plans: Vec<Plan>,
    /// What the bytes of its texts stand for. While its job runs, that is the current charset.
    pub charset: Option<trigc_diagnostics::Charset>,
}

/// A map, a mission or a world: what becomes a [`Unit`](crate::Unit), under the same name.
#[derive(Clone, Debug)]
pub struct Place {
    pub name: String,
    /// Where a finding about the place as a whole points.
    pub span: Span,
    pub objective: Objective,
}

/// Whether a place is there to be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// It is not, as with a MUD or an excerpt.
    None,
    /// The game may have ways to win that the scripts do not show, such as an exit switch.
    Open,
    /// Only a step with [`Outcome::Win`] wins it.
    Scripted,
}

#[derive(Clone, Debug)]
pub struct Trigger {
    /// Unique in its module, and the same after edits to other triggers.
    pub key: String,
    /// What its author calls it.
    pub name: String,
    /// The whole definition.
    pub span: Span,
    /// Other stretches of source that belong to it, where a definition is spread out.
    pub parts: Vec<Span>,
    /// Where a finding about the trigger as a whole points.
    pub head: Span,
    pub behaviour: Behaviour,
}

impl Trigger {
    pub fn new(key: impl Into<String>, name: impl Into<String>, span: Span, head: Span) -> Self {
        Self {
            key: key.into(),
            name: name.into(),
            span,
            parts: Vec::new(),
            head,
            behaviour: Behaviour::default(),
        }
    }
}

/// Something other than a trigger that triggers lean on: a team, a tag, a variable, a mob.
///
/// A sentence mentions it as `team "Rescue" (3 E1, 1 APC)`, or with no name as `waypoint 12`.
#[derive(Clone, Debug)]
pub struct Item {
    /// In the dialect's words, singular.
    pub noun: &'static str,
    /// What scripts know it by. Unique among the items of its noun and place.
    pub key: String,
    /// What its author calls it; empty if the key is all that it has.
    pub name: String,
    /// A few words that follow a mention in brackets; may be empty.
    pub detail: String,
    /// Whether a mention leaves out the noun, as with `GDI`.
    pub is_proper_name: bool,
    /// `None` if it is not defined in the files, but only named.
    pub span: Option<Span>,
    /// `None` if it is in every place.
    pub place: Option<PlaceId>,
    pub kind: ItemKind,
    /// What `show` lists under it and `diff` compares, in an order that does not depend on the
    /// file's unless play does.
    pub facts: Vec<Use>,
    /// It exists once this is met, or once a step [creates](Effect::Create) it.
    pub exists: Need,
    /// What it does once it exists, as a team follows its script.
    pub behaviour: Option<Box<Behaviour>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Plain,
    /// With the value that it starts with; `None` if it may start with any, or be written by
    /// something that we cannot see.
    Variable(Option<i64>),
    /// A [switch](Effect::Switch) aimed at it reaches each of these triggers.
    Group(Vec<TriggerId>),
}

impl Item {
    pub fn is_variable(&self) -> bool {
        matches!(self.kind, ItemKind::Variable(_))
    }

    /// A plain item that always exists; adjust the result where that is not so.
    pub fn new(noun: &'static str, key: impl Into<String>, span: impl Into<Option<Span>>) -> Self {
        Self {
            noun,
            key: key.into(),
            name: String::new(),
            detail: String::new(),
            is_proper_name: false,
            span: span.into(),
            place: None,
            kind: ItemKind::Plain,
            facts: Vec::new(),
            exists: Need::Nothing,
            behaviour: None,
        }
    }
}

/// A trigger or an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    Trigger(TriggerId),
    Item(ItemId),
}

impl From<TriggerId> for Subject {
    fn from(id: TriggerId) -> Self {
        Self::Trigger(id)
    }
}

impl From<ItemId> for Subject {
    fn from(id: ItemId) -> Self {
        Self::Item(id)
    }
}

impl Level {
    /// Every trigger, and then every item.
    pub fn subjects(&self) -> impl Iterator<Item = Subject> + use<> {
        self.triggers.ids().map(Subject::from).chain(self.items.ids().map(Subject::from))
    }

    pub fn behaviour(&self, subject: Subject) -> Option<&Behaviour> {
        match subject {
            Subject::Trigger(id) => Some(&self.triggers[id].behaviour),
            Subject::Item(id) => self.items[id].behaviour.as_deref(),
        }
    }

    /// `None` if it is in every place.
    pub fn place_of(&self, subject: Subject) -> Option<PlaceId> {
        match subject {
            Subject::Trigger(id) => self.triggers[id].behaviour.place,
            Subject::Item(id) => self.items[id].place,
        }
    }

    /// Where a finding about a trigger or an item as a whole points.
    pub fn head(&self, subject: Subject) -> Option<Span> {
        match subject {
            Subject::Trigger(id) => Some(self.triggers[id].head),
            Subject::Item(id) => self.items[id].span,
        }
    }

    /// Those that have a name, or else the one that there always is.
    pub fn all_cases(&self) -> Cases {
        Cases(u32::MAX >> (32 - self.cases.len().clamp(1, 32)))
    }

    pub fn key_and_name(&self, subject: Subject) -> [&str; 2] {
        match subject {
            Subject::Trigger(id) => [&self.triggers[id].key, &self.triggers[id].name],
            Subject::Item(id) => [&self.items[id].key, &self.items[id].name],
        }
    }

    /// Everything that acts.
    pub fn behaviours(&self) -> impl Iterator<Item = (Subject, &Behaviour)> {
        self.subjects().filter_map(|subject| Some((subject, self.behaviour(subject)?)))
    }

    /// The triggers that a switch aimed at `target` reaches.
    pub fn members<'a>(&'a self, target: &'a Subject) -> &'a [TriggerId] {
        match target {
            Subject::Trigger(id) => std::slice::from_ref(id),
            Subject::Item(id) => match &self.items[*id].kind {
                ItemKind::Group(members) => members,
                _ => &[],
            },
        }
    }
}
