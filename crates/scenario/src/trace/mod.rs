//! What a run leaves behind, and the ways to write it.

mod index;
mod json;
mod recorded;
mod timeline;

pub use crate::recorder::in_words;
pub(crate) use index::Index;
pub use json::write_json;
pub use recorded::{compare_with_record, record};
pub use timeline::Timeline;

use std::fmt::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use trigc_diagnostics::{Charset, Span, bytes_of, printable, text};

/// Anything that happens in a run.
#[derive(Clone, Debug, PartialEq)]
pub enum Occurrence {
    Action(Action),
    /// A line of a trigger's story. Only an observed build has these two.
    Told(Remark),
    Statement(Statement),
    Fault(Remark),
    /// A mistake that the game would note in its log, and then go on from.
    Logged(Remark),
    /// A scenario's event, so that causes can be shown beside their effects.
    Event {
        tick: u64,
        span: Span,
    },
}

/// One thing that a script made the game do.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub tick: u64,
    /// The key of the trigger; `None` during a unit's init.
    pub trigger: Option<Arc<str>>,
    pub name: Arc<str>,
    /// What the script gave, in its order.
    pub arguments: Vec<Named>,
    /// What the script did not write but the game is told, such as the owner of a trigger.
    pub context: Vec<Named>,
    /// Numbered from 1, in rising order.
    pub players: Vec<u32>,
    pub place: Option<Place>,
}

/// A statement of a script, as it begins to run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub tick: u64,
    /// The key of the trigger.
    pub trigger: String,
    pub place: Place,
    /// Where it stands in its file.
    pub offsets: Range<u32>,
}

/// Words about a trigger at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub tick: u64,
    pub trigger: Option<Arc<str>>,
    pub text: String,
    pub place: Option<Place>,
}

/// A line of a script.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: Arc<str>,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub name: Arc<str>,
    pub value: Value,
    /// Other words for a value that a person cannot read, such as an id. The first is shown in
    /// its place, and an expectation may give any.
    pub aliases: Vec<Value>,
}

impl Named {
    pub fn shown(&self) -> &Value {
        self.aliases.first().unwrap_or(&self.value)
    }

    pub(crate) fn spellings(&self) -> impl Iterator<Item = &Value> {
        std::iter::once(&self.value).chain(&self.aliases)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Nothing,
    Bool(bool),
    Int(i64),
    Float(f32),
    /// Bytes as the script wrote them, whatever their encoding.
    Text(Vec<u8>),
    List(Vec<Value>),
}

impl Action {
    /// The argument or context value called `name`.
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.named(name).map(|named| &named.value)
    }

    pub fn named(&self, name: &str) -> Option<&Named> {
        self.arguments.iter().chain(&self.context).find(|named| *named.name == *name)
    }

    /// The action as an expectation would name it, without its trigger or context.
    pub fn phrase(&self) -> String {
        self.phrase_with(Named::shown)
    }

    fn phrase_with(&self, value: fn(&Named) -> &Value) -> String {
        let mut phrase = printable(&self.name).into_owned();
        for argument in &self.arguments {
            _ = write!(phrase, " {}", value(argument));
        }
        for (index, player) in self.players.iter().enumerate() {
            _ = write!(phrase, "{}{player}", if index == 0 { " players=" } else { "," });
        }
        phrase
    }

    /// A line of a scenario that expects just this action.
    pub fn expectation(&self) -> String {
        let trigger = self.trigger.as_deref().map(|key| format!(" trigger={}", word(key)));
        format!("at {} expect {}{}", self.tick, self.phrase(), trigger.unwrap_or_default())
    }

    /// As [`phrase`](Self::phrase), with the context and no aliases, as records keep it.
    pub fn whole_phrase(&self) -> String {
        let context = self.context.iter().filter(|named| named.value != Value::Nothing);
        context.fold(self.phrase_with(|it| &it.value), |phrase, it| {
            format!("{phrase} {}={}", it.name, it.value)
        })
    }
}

impl Value {
    /// Text without quotes, and anything else as a scenario writes it.
    pub fn plain(&self) -> String {
        match self {
            Self::Text(bytes) => text(bytes).into_owned(),
            other => other.to_string(),
        }
    }
}

/// As a scenario writes it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("none"),
            Self::Bool(truth) => truth.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Text(bytes) => Quoted(bytes).fmt(f),
            Self::List(values) if values.is_empty() => f.write_str("none"),
            Self::List(values) => values.iter().enumerate().try_for_each(|(index, value)| {
                write!(f, "{}{value}", if index == 0 { "" } else { "," })
            }),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", printable(&self.file), self.line)
    }
}

/// Script bytes in quotes, with the escapes that a scenario reads, and safe for a terminal.
pub(crate) struct Quoted<'a>(pub(crate) &'a [u8]);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for (valid, invalid) in Charset::current().chunks(self.0) {
            for character in valid.chars() {
                let mut buffer = [0; 4];
                let spelt = &*character.encode_utf8(&mut buffer);
                match character {
                    '"' | '\\' => write!(f, "\\{character}"),
                    '\n' => f.write_str("\\n"),
                    '\r' => f.write_str("\\r"),
                    '\t' => f.write_str("\\t"),
                    _ if printable(spelt) == spelt => f.write_char(character),
                    _ => write_hex(f, &bytes_of(spelt)),
                }?;
            }
            write_hex(f, invalid)?;
        }
        f.write_char('"')
    }
}

fn write_hex(f: &mut fmt::Formatter<'_>, bytes: &[u8]) -> fmt::Result {
    bytes.iter().try_for_each(|byte| write!(f, "\\x{byte:02x}"))
}

/// A name as one word of a scenario: quoted only if it has to be.
pub fn word(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-.:/@+".contains(c);
    match !name.is_empty() && name.chars().all(is_plain) {
        true => name.to_owned(),
        false => Quoted(&bytes_of(name)).to_string(),
    }
}
