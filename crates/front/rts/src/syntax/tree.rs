//! A mod's scripts, as the engine would understand them.

use std::borrow::Cow;
use std::ops::Range;

use trigc_diagnostics::{Span, Spanned};
use trigc_ir::level::{Control, Meaning};

use super::benefits::{Benefit, Condition};
use super::net_mode::NetMode;
use super::number;
use super::when::When;
use crate::vocabulary::items::Item;
use crate::vocabulary::{Command, Kind, Op, Param};

pub(crate) const MOST_PLAYERS: i32 = 16;

/// All the files, in load order.
#[derive(Debug, Default)]
pub(crate) struct Mod<'a> {
    pub maps: Vec<Map>,
    pub blocks: Vec<MapBlock<'a>>,
    pub scripts: Vec<Script<'a>>,
    /// The lines outside every map.
    pub directives: Vec<Statement<'a>>,
    /// The name and the value of each `#DEFINE`.
    pub defines: Vec<(Span, Span)>,
    /// The tokens that one of them replaces.
    pub define_uses: Vec<Span>,
}

/// Everything under one `START_MAP` name, until a `#CLEARALL` or `#CLEAR_MAP` discards it.
#[derive(Debug)]
pub(crate) struct Map {
    /// In capitals.
    pub name: Vec<u8>,
    /// Its first `START_MAP`.
    pub span: Span,
    /// How many `#CLEARALL`s came before it.
    pub era: usize,
    pub is_discarded: bool,
}

impl Map {
    pub(crate) fn is_all(&self) -> bool {
        self.name == b"ALL"
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MapId(pub usize);

#[derive(Debug)]
pub(crate) struct MapBlock<'a> {
    pub map: MapId,
    pub opener: Statement<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Script<'a> {
    pub map: MapId,
    pub span: Span,
    /// The opener, or the first line if that is missing.
    pub head: Span,
    pub opener: Option<Statement<'a>>,
    pub area: Area,
    pub properties: Properties<'a>,
    /// Properties and conditions, in the order written.
    pub facts: Vec<Statement<'a>>,
    /// Waits, labels and actions, in the order written.
    pub steps: Vec<Statement<'a>>,
    pub states: Vec<State>,
    /// What misspelt lines were probably meant to be. They do not run, but excuse other findings.
    pub guesses: Vec<Statement<'a>>,
    /// Whether a line was lost, so that what the script lacks may only seem to be lacking.
    pub is_damaged: bool,
}

/// A box, or some sectors. A negative half size is no bound at all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub centre: [f32; 3],
    pub half: [f32; 3],
    pub sectors: Option<Sectors>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sectors {
    Tagged(i32),
    Index(i32),
}

impl Area {
    pub(crate) const EVERYWHERE: Self = Self { centre: [0.0; 3], half: [-1.0; 3], sectors: None };

    /// Whether it has no bounds on the map, though it may have some in height.
    pub(crate) fn is_whole_map(&self) -> bool {
        self.sectors.is_none() && self.half[0] < 0.0
    }

    pub(crate) fn is_everywhere(&self) -> bool {
        self.is_whole_map() && self.half[2] < 0.0
    }
}

#[derive(Debug)]
pub(crate) struct Properties<'a> {
    pub name: Option<Spanned<Cow<'a, [u8]>>>,
    pub tag: Option<Spanned<ScriptTag>>,
    pub when: When,
    /// The least and the most players with whom the script appears.
    pub player_count: (i32, i32),
    pub net_mode: Option<Spanned<NetMode>>,
    pub repeat: Option<Repeat>,
    pub needs_use: bool,
    pub is_independent: bool,
    pub is_immediate: bool,
    pub is_disabled: bool,
    pub has_path: bool,
    pub player_specific: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repeat {
    /// `None` is endless.
    pub passes: Option<i32>,
    pub delay: i32,
}

/// The engine's unit of work: a delay, and then at most one action.
#[derive(Clone, Debug)]
pub(crate) struct State {
    /// Its label and waits, if any, and then its action.
    pub steps: Range<usize>,
    pub label: Option<usize>,
    pub delay: i64,
    pub action: Option<usize>,
}

impl<'a> Script<'a> {
    pub(crate) fn action(&self, state: &State) -> Option<&Statement<'a>> {
        state.action.map(|index| &self.steps[index])
    }

    pub(crate) fn repeats(&self) -> bool {
        self.properties.repeat.is_some_and(|repeat| repeat.passes != Some(1))
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.properties.repeat.is_some_and(|repeat| repeat.passes.is_none())
    }

    /// Whether its conditions are ever tested again once they have held.
    pub(crate) fn retests(&self) -> bool {
        !self.properties.is_independent || self.has_step(&[Op::Retrigger])
    }

    /// The tics from the start of one pass to that of the next, if nothing jumps or holds it up.
    pub(crate) fn period(&self) -> i64 {
        // Each wait after an action takes one tic more than it says, and so does the end of a pass.
        let pauses = self.states.iter().skip(1).filter(|state| state.delay > 0).count() + 1;
        let waits: i64 = self.states.iter().map(|state| state.delay).sum();
        waits + pauses as i64 + self.properties.repeat.map_or(0, |repeat| repeat.delay.into())
    }

    /// Whether a player has to be in some place for it to run.
    pub(crate) fn needs_touch(&self) -> bool {
        !self.properties.is_immediate && !self.area.is_everywhere()
    }

    pub(crate) fn facts_of(&self, op: Op) -> impl DoubleEndedIterator<Item = &Statement<'a>> {
        self.facts.iter().filter(move |fact| fact.op() == op)
    }

    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Statement<'a>> {
        self.facts.iter().filter(|fact| fact.command.kind == Kind::Condition)
    }

    pub(crate) fn has_step(&self, ops: &[Op]) -> bool {
        self.steps.iter().any(|step| ops.contains(&step.op()))
    }

    pub(crate) fn ends_the_level(&self) -> bool {
        self.steps.iter().any(Statement::ends_the_level)
    }

    /// Whether it goes to sleep or disables something, which may be itself.
    pub(crate) fn may_stop(&self) -> bool {
        self.steps.iter().any(Statement::may_stop)
    }

    pub(crate) fn statements(&self) -> impl Iterator<Item = &Statement<'a>> {
        self.opener.iter().chain(&self.facts).chain(&self.steps)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Statement<'a> {
    pub command: &'a Command,
    pub word: Span,
    pub span: Span,
    /// One for each parameter, and then any more values of the last.
    pub args: Vec<Arg<'a>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Arg<'a> {
    pub value: Value<'a>,
    /// The command word, if the argument is not written.
    pub span: Span,
    pub is_written: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    /// Left out, with no default of its own.
    Absent,
    /// Already reported, so checks stay quiet and the statement does nothing.
    Invalid,
    Bool(bool),
    Int(i32),
    Float(f32),
    Tics(i32),
    Name(Cow<'a, [u8]>),
    Text(Cow<'a, [u8]>),
    Tag(ScriptTag),
    State(Box<StateLabel>),
    When(When),
    Benefit(Box<Benefit>),
    Condition(Box<Condition>),
}

impl Value<'_> {
    /// What a benefit gives or a condition tests.
    pub(crate) fn item(&self) -> Option<&Item> {
        match self {
            Self::Benefit(benefit) => Some(&benefit.item),
            Self::Condition(condition) => Some(&condition.item),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ScriptTag {
    /// 0 is no tag.
    Number(i32),
    /// In capitals; underscores count.
    Word(Vec<u8>),
}

impl ScriptTag {
    pub(super) fn new(text: &[u8]) -> Self {
        match number::int(text).filter(|_| !text.starts_with(b"-")) {
            Some(number) => Self::Number(number.value),
            None => Self::Word(text.to_ascii_uppercase()),
        }
    }

    pub(crate) fn spelling(&self) -> Vec<u8> {
        match self {
            Self::Number(number) => number.to_string().into_bytes(),
            Self::Word(word) => word.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StateLabel {
    pub label: Vec<u8>,
    /// From 1.
    pub frame: i32,
}

/// Each getter gives `None` if the argument is absent, invalid or of another kind.
impl<'a> Statement<'a> {
    pub(crate) fn op(&self) -> Op {
        self.command.op
    }

    pub(crate) fn ends_the_level(&self) -> bool {
        matches!(self.command.term.meaning[..], [Meaning::Ends(..)])
    }

    pub(crate) fn may_stop(&self) -> bool {
        self.op() == Op::Sleep
            || matches!(self.command.term.meaning[..], [Meaning::Switches(Control::Disable, _)])
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.args.iter().all(|arg| arg.value != Value::Invalid)
    }

    pub(crate) fn params(&self) -> impl Iterator<Item = (&'a Param, &Arg<'a>)> {
        let signature = &self.command.signature;
        self.args.iter().enumerate().filter_map(|(index, arg)| Some((signature.param(index)?, arg)))
    }

    pub(crate) fn value(&self, index: usize) -> &Value<'a> {
        self.args.get(index).map_or(&Value::Absent, |arg| &arg.value)
    }

    pub(crate) fn span_of(&self, index: usize) -> Span {
        self.args.get(index).map_or(self.word, |arg| arg.span)
    }

    /// Where an argument stands, unless it is left to its default.
    pub(crate) fn written(&self, index: usize) -> Option<Span> {
        self.args.get(index).filter(|arg| arg.is_written).map(|arg| arg.span)
    }

    /// The `TAG=` of a command about things, unless it is 0.
    pub(crate) fn thing_tag(&self) -> Option<Spanned<i32>> {
        let (_, arg) = self.params().find(|(param, _)| param.name == "TAG")?;
        if let Value::Int(tag @ 1..) = arg.value { Some(Spanned::new(tag, arg.span)) } else { None }
    }

    /// A whole number, or a time in tics.
    pub(crate) fn int(&self, index: usize) -> Option<i32> {
        if let Value::Int(int) | Value::Tics(int) = *self.value(index) { Some(int) } else { None }
    }

    pub(crate) fn float(&self, index: usize) -> Option<f32> {
        if let Value::Float(float) = *self.value(index) { Some(float) } else { None }
    }

    pub(crate) fn name(&self, index: usize) -> Option<&[u8]> {
        if let Value::Name(name) = self.value(index) { Some(name) } else { None }
    }

    pub(crate) fn tag(&self) -> Option<&ScriptTag> {
        if let Value::Tag(tag) = self.value(0) { Some(tag) } else { None }
    }

    pub(crate) fn condition(&self) -> Option<&Condition> {
        if let Value::Condition(condition) = self.value(0) { Some(condition) } else { None }
    }

    /// The argument, if any, that loads but stops the game when the command runs.
    pub(crate) fn crashing_argument(&self) -> Option<usize> {
        let (index, least) = match self.op() {
            Op::ActivateLine => (0, 1),
            Op::HubExit => (1, 1),
            Op::ByIndex => (0, 0),
            _ => return None,
        };
        (self.int(index)? < least).then_some(index)
    }

    /// How many options a menu offers; one without any can still be dismissed.
    pub(crate) fn menu_options(&self) -> usize {
        self.args.len() - 1
    }
}
