//! A term with its arguments, typed as an author thinks of them.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use trigc_diagnostics::{Span, text};

use super::{Effect, Meaning, Need, Next, Operand, Subject, Term};
use crate::{ItemId, TriggerId};

/// One event, condition, action or fact, as a script has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Use {
    /// With `None`, the source text at `span` is its words: a line of free text, or an unknown command.
    pub term: Option<Arc<Term>>,
    /// One for each of the term's parameters.
    pub arguments: Vec<Argument>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub value: Value,
    /// `None` if the script leaves it to a default, which the words then leave out if they can.
    pub span: Option<Span>,
    /// What it comes to in play, where that is not its value. Only a level that is built has these.
    pub operand: Option<Box<Operand>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Left out, with no default.
    Absent,
    /// A mistake that has been reported, shown as it is written.
    Invalid,
    Bool(bool),
    Int(i64),
    Float(f32),
    Duration(Duration),
    Area(Box<Area>),
    /// Words for the player, which are shown in quotes.
    Text(Box<[u8]>),
    /// A name that the game knows, such as a sound, or one of a few keywords.
    Name(Box<[u8]>),
    /// A number that stands for something outside the level, with its name: 3 for `north`.
    Code(i64, Box<str>),
    Trigger(TriggerId),
    Item(ItemId),
    /// Something that an item says of itself, such as where a team starts. It reads as the value,
    /// and a change to it is a change to the item alone.
    Through(ItemId, Box<Value>),
    /// The values of a parameter that repeats.
    List(Vec<Value>),
    /// A value with parts, or a phrase inside a phrase: "20 BULLETS, up to 200".
    Compound(Box<Use>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duration {
    pub ticks: i64,
    pub per_second: u32,
}

/// A part of a map, in the game's own units.
#[derive(Clone, Debug, PartialEq)]
pub enum Area {
    Point([f32; 2]),
    Circle { centre: [f32; 2], radius: f32 },
    Rectangle { low: [f32; 2], high: [f32; 2] },
    Polygon(Vec<[f32; 2]>),
}

impl Use {
    pub fn new(term: &Arc<Term>, span: Span) -> Self {
        Self { term: Some(term.clone()), arguments: Vec::new(), span }
    }

    pub fn as_written(span: Span) -> Self {
        Self { term: None, arguments: Vec::new(), span }
    }

    /// Adds the next argument, which stands somewhere in this use's own span.
    #[must_use]
    pub fn with(self, value: Value) -> Self {
        let span = self.span;
        self.with_at(value, span)
    }

    /// Adds the next argument.
    #[must_use]
    pub fn with_at(mut self, value: Value, span: impl Into<Option<Span>>) -> Self {
        self.arguments.push(Argument { value, span: span.into(), operand: None });
        self
    }

    /// Says what the last argument comes to in play.
    #[must_use]
    pub fn played_as(mut self, operand: Option<Operand>) -> Self {
        if let Some(last) = self.arguments.last_mut() {
            last.operand = operand.map(Box::new);
        }
        self
    }

    pub fn value(&self, index: usize) -> &Value {
        self.arguments.get(index).map_or(&Value::Absent, |argument| &argument.value)
    }

    pub fn meaning(&self) -> &[Meaning] {
        self.term.as_ref().map_or(&[], |term| &term.meaning)
    }

    /// Calls `visit` with each trigger and item that it mentions.
    pub fn mentions(&self, visit: &mut impl FnMut(Subject)) {
        self.arguments.iter().for_each(|argument| argument.value.mentions(visit));
    }

    /// What its term's meaning makes of these arguments.
    pub fn effects(&self) -> Vec<Effect> {
        let effect = |meaning: &Meaning| match *meaning {
            Meaning::Switches(control, target) => {
                Some(Effect::Switch(control, self.value(target).subject()?))
            }
            Meaning::Writes(variable, value) => Some(Effect::Write(self.item(variable)?, value)),
            Meaning::Creates(item) => self.item(item).map(Effect::Create),
            Meaning::Ends(outcome, _) => Some(Effect::End(outcome)),
            Meaning::LocksInput => Some(Effect::LockInput),
            Meaning::UnlocksInput => Some(Effect::UnlockInput),
            _ => None,
        };
        self.meaning().iter().filter_map(effect).collect()
    }

    pub(super) fn next(&self) -> Next {
        if self.meaning().contains(&Meaning::Waits) { Next::Wait } else { Next::Continue }
    }

    pub(super) fn need(&self) -> Need {
        let need = |meaning: &Meaning| match *meaning {
            Meaning::Tests(variable, test, number) => {
                Some(Need::Variable(self.item(variable)?, test, number))
            }
            Meaning::Needs(item) => self.item(item).map(Need::Exists),
            Meaning::Never => Some(Need::Never),
            _ => None,
        };
        self.meaning().iter().find_map(need).unwrap_or_default()
    }

    /// Its term's name; empty if it has no term.
    pub fn name(&self) -> &str {
        self.term.as_ref().map_or("", |term| &term.name)
    }

    pub fn int(&self, index: usize) -> Option<i64> {
        if let Value::Int(number) | Value::Code(number, _) = *self.value(index) {
            Some(number)
        } else {
            None
        }
    }

    pub fn float(&self, index: usize) -> Option<f32> {
        if let Value::Float(number) = *self.value(index) { Some(number) } else { None }
    }

    /// A name or a text, without quotes.
    pub fn text(&self, index: usize) -> Option<Cow<'_, str>> {
        match self.value(index) {
            Value::Name(bytes) | Value::Text(bytes) => Some(text(bytes)),
            Value::Code(_, words) => Some(Cow::Borrowed(words)),
            _ => None,
        }
    }

    pub fn item(&self, index: usize) -> Option<ItemId> {
        if let Value::Item(id) = *self.value(index) { Some(id) } else { None }
    }
}

impl Value {
    pub fn subject(&self) -> Option<Subject> {
        match *self {
            Self::Trigger(id) => Some(id.into()),
            Self::Item(id) => Some(id.into()),
            _ => None,
        }
    }

    fn mentions(&self, visit: &mut impl FnMut(Subject)) {
        match self {
            Self::List(values) => values.iter().for_each(|value| value.mentions(visit)),
            Self::Compound(inner) => inner.mentions(visit),
            Self::Through(item, _) => visit((*item).into()),
            _ => self.subject().into_iter().for_each(visit),
        }
    }
}

/// In seconds, with just enough decimals to tell one tick from the next.
impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let per_second = self.per_second.max(1);
        let decimals = (per_second - 1).checked_ilog10().map_or(0, |digits| digits + 1);
        let scale = 10f64.powi(decimals as i32);
        write!(f, "{} s", (self.ticks as f64 / f64::from(per_second) * scale).round() / scale)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Point([x, y]) => write!(f, "{x},{y}"),
            Self::Circle { centre: [x, y], radius } => {
                write!(f, "the circle of radius {radius} around {x},{y}")
            }
            Self::Rectangle { low: [left, bottom], high: [right, top] } => {
                write!(f, "the box from {left},{bottom} to {right},{top}")
            }
            Self::Polygon(corners) => {
                f.write_str("the polygon")?;
                corners.iter().try_for_each(|[x, y]| write!(f, " {x},{y}"))
            }
        }
    }
}
