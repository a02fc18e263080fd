//! When something acts, and what it then does.

use super::{Subject, TermKind, Use};
use crate::{IdVec, ItemId, PlaceId, StepId, TriggerId, Wording};

/// One for each trigger, and for anything else that acts.
#[derive(Clone, Debug, Default)]
pub struct Behaviour {
    /// `None` if it is in every place.
    pub place: Option<PlaceId>,
    pub cases: Cases,
    pub start: Start,
    /// What it rides on, such as a tag or a mob. Unless this is empty, one of them must be there,
    /// or a step must [attach](Control::Attach) it.
    pub carriers: Vec<Clause>,
    /// The events that start it, of which any will do. With none, it is polled.
    pub when: Vec<Clause>,
    /// What must all hold.
    pub guard: Vec<Clause>,
    /// Flat, since real scripts nest badly and jump. A run begins at the first.
    pub steps: IdVec<StepId, Step>,
    /// Whether it can run more than once.
    pub repeats: bool,
    /// How it runs, such as "repeats 3 times" or "is owned by Nod". These are worded and compared
    /// here, and only the dialect's scheduler interprets them.
    pub traits: Vec<Use>,
    /// For when it is [off](Start::Off), or [sleeps](Next::Sleep), and nothing that can run enables it.
    pub never_enabled: Option<Wording>,
    /// For steps that no path from the first leads to.
    pub unreachable: Option<Wording>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    #[default]
    On,
    /// Disabled, but something that we cannot see may enable it.
    Standby,
    /// Disabled until a step [enables](Control::Enable) it.
    Off,
}

/// A set of the choices made before play, such as difficulties. [`Level::cases`](super::Level::cases)
/// names the bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cases(pub u32);

impl Cases {
    pub const ALL: Self = Self(u32::MAX);
    pub const NONE: Self = Self(0);

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn first(self) -> Option<usize> {
        (!self.is_empty()).then_some(self.0.trailing_zeros() as usize)
    }

    pub fn has(self, case: usize) -> bool {
        self.0 >> case & 1 == 1
    }
}

impl Default for Cases {
    fn default() -> Self {
        Self::ALL
    }
}

impl std::ops::BitAnd for Cases {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl std::ops::Not for Cases {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl std::ops::BitOr for Cases {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// An event, a condition or a carrier.
#[derive(Clone, Debug)]
pub struct Clause {
    pub says: Use,
    pub needs: Need,
}

impl Clause {
    /// With the need that its term's meaning gives.
    pub fn new(says: Use) -> Self {
        Self { needs: says.need(), says }
    }
}

/// What the scripts must first have brought about, for something to be possible at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Need {
    /// The player or the game can see to it, or we do not know.
    #[default]
    Nothing,
    Never,
    /// The variable has a value that passes the test against this number.
    Variable(ItemId, Test, i64),
    Exists(ItemId),
    /// The trigger has run.
    Ran(TriggerId),
    In(Cases),
    All(Vec<Need>),
    Any(Vec<Need>),
}

impl Need {
    /// Adds each item and trigger that it is about.
    pub fn gather(&self, found: &mut Vec<Subject>) {
        match *self {
            Self::Variable(item, ..) | Self::Exists(item) => found.push(item.into()),
            Self::Ran(id) => found.push(id.into()),
            Self::All(ref needs) | Self::Any(ref needs) => {
                needs.iter().for_each(|it| it.gather(found))
            }
            Self::Nothing | Self::Never | Self::In(_) => {}
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Test {
    pub const SIGNS: [(&str, Self); 6] = [
        ("==", Self::Equal),
        ("!=", Self::NotEqual),
        ("<", Self::Less),
        ("<=", Self::AtMost),
        (">", Self::Greater),
        (">=", Self::AtLeast),
    ];

    pub fn passes(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    pub says: Use,
    /// Beyond what it says; most actions have none.
    pub effects: Vec<Effect>,
    pub next: Next,
    /// In other cases it is passed over.
    pub cases: Cases,
    /// How many blocks it is inside, for indenting.
    pub depth: u8,
}

impl Step {
    /// With the effects that its term's meaning gives, and going on to the next.
    pub fn new(says: Use) -> Self {
        Self { effects: says.effects(), next: says.next(), cases: Cases::ALL, depth: 0, says }
    }

    /// Whether it is more than a label or the end of a block.
    pub fn acts(&self) -> bool {
        self.says.term.as_ref().is_none_or(|term| term.kind != TermKind::Keyword)
    }
}

/// Where a run goes after a step. A [`StepId`] past the last step is the end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Next {
    #[default]
    Continue,
    /// On, after some time.
    Wait,
    /// On, once this is met.
    Await(Box<Need>),
    /// On, once a step enables the behaviour again.
    Sleep,
    /// On, or to this step.
    Branch(StepId),
    Jump(StepId),
    /// To one of these.
    Choose(Box<[StepId]>),
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// Aimed at a trigger, or at an item that is a [group](super::ItemKind::Group).
    Switch(Control, Subject),
    /// With the new value, if that is a known number.
    Write(ItemId, Option<i64>),
    Read(ItemId),
    Delete(ItemId),
    Create(ItemId),
    End(Outcome),
    LockInput,
    UnlockInput,
    /// It is not understood, so it may enable, write, create, unlock or win anything.
    Anything,
}

impl Effect {
    /// The trigger or item that it is aimed at.
    pub fn target(self) -> Option<Subject> {
        match self {
            Self::Switch(_, target) => Some(target),
            Self::Write(item, _) | Self::Read(item) | Self::Delete(item) | Self::Create(item) => {
                Some(item.into())
            }
            Self::End(_) | Self::LockInput | Self::UnlockInput | Self::Anything => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Control {
    Enable,
    Disable,
    /// Runs its steps now if it is enabled, whatever its events, guard and carriers.
    Force,
    Destroy,
    /// Gives it a carrier.
    Attach,
    Detach,
}

impl Control {
    pub const WORDS: [(&str, Self); 6] = [
        ("enable", Self::Enable),
        ("disable", Self::Disable),
        ("force", Self::Force),
        ("destroy", Self::Destroy),
        ("attach", Self::Attach),
        ("detach", Self::Detach),
    ];
}

/// For the human player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Win,
    Lose,
}

impl Behaviour {
    /// Its carriers, events and guard.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.carriers.iter().chain(&self.when).chain(&self.guard)
    }

    /// One of its events and then its guard, counted together.
    pub fn test(&self, index: usize) -> Option<&Clause> {
        self.when.get(index).or_else(|| self.guard.get(index - self.when.len()))
    }

    /// Everything that it says.
    pub fn uses(&self) -> impl Iterator<Item = &Use> {
        let steps = self.steps.values().iter().map(|step| &step.says);
        self.traits.iter().chain(self.clauses().map(|clause| &clause.says)).chain(steps)
    }

    pub fn effects(&self) -> impl Iterator<Item = (&Step, Effect)> {
        self.steps.values().iter().flat_map(|step| step.effects.iter().map(move |&it| (step, it)))
    }

    /// For each step, whether some path from the first leads to it.
    pub fn reachable(&self) -> IdVec<StepId, bool> {
        let mut reached: IdVec<_, _> = self.steps.ids().map(|_| false).collect();
        let mut pending = Vec::from_iter(self.steps.ids().next());
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut reached[id], true) {
                pending.extend(self.successors(id));
            }
        }
        reached
    }

    /// The steps that may follow this one.
    pub fn successors(&self, id: StepId) -> impl Iterator<Item = StepId> {
        let step = &self.steps[id];
        let (goes_on, others) = match &step.next {
            Next::Continue | Next::Wait | Next::Await(_) | Next::Sleep => (true, &[][..]),
            Next::Branch(target) => (true, std::slice::from_ref(target)),
            Next::Jump(target) => (false, std::slice::from_ref(target)),
            Next::Choose(targets) => (false, &targets[..]),
            Next::Stop => (false, &[][..]),
        };
        let next = (goes_on || step.cases != Cases::ALL).then_some(StepId(id.0 + 1));
        let all = next.into_iter().chain(others.iter().copied());
        all.filter(|id| (id.0 as usize) < self.steps.len())
    }
}
