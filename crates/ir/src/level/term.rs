//! The one schema of every dialect's vocabulary.
//!
//! A table has the columns `name`, `kind`, `params`, `words`, `meaning` and `doc`, and any others
//! that only its own dialect reads.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use trigc_diagnostics::table::{self, Mistake, Read, Row, Spelt};
use trigc_diagnostics::{Spanned, quote};

use super::{Control, Filling, Operand, Outcome, Template, Test};
use crate::TermDoc;

/// A row of a vocabulary table.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// As an author types it or, where authors type a number, as traces spell it.
    pub name: String,
    pub kind: TermKind,
    pub params: Vec<Param>,
    pub words: Template,
    /// Empty for most terms, which only the game gives a meaning.
    pub meaning: Vec<Meaning>,
    /// How a use of it is carried out, if not by the function or the action of its name.
    pub routine: Option<Operand>,
    pub doc: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermKind {
    /// Something that the game does.
    Command,
    /// A word that gives a script its shape.
    Keyword,
    /// Something that a trigger waits for.
    Event,
    /// Something that must hold.
    Condition,
    /// Something that is so of a trigger or an item.
    Fact,
    Variable,
    /// A named part of something else.
    Field,
    /// One choice for an argument.
    Value,
}

impl Spelt for TermKind {
    const WORDS: &[(&str, Self)] = &[
        ("command", Self::Command),
        ("action", Self::Command),
        ("keyword", Self::Keyword),
        ("event", Self::Event),
        ("condition", Self::Condition),
        ("fact", Self::Fact),
        ("variable", Self::Variable),
        ("field", Self::Field),
        ("value", Self::Value),
    ];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    pub name: String,
    pub sort: Sort,
    pub is_optional: bool,
}

/// A type, as an author thinks of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Bool,
    Int,
    Float,
    Duration,
    Text,
    Area,
    /// A name or a number for one of these, such as a "sound" or a "kind of monster".
    Ref(&'static str),
    /// A [value with parts](super::Value::Compound).
    Compound,
}

impl Spelt for Sort {
    const WORDS: &[(&str, Self)] = &[
        ("bool", Self::Bool),
        ("int", Self::Int),
        ("float", Self::Float),
        ("duration", Self::Duration),
        ("text", Self::Text),
        ("area", Self::Area),
        ("name", Self::Ref("name")),
        ("trigger", Self::Ref("trigger")),
        ("item", Self::Ref("item")),
        ("compound", Self::Compound),
    ];
}

/// What the shared analyses know of a term. A `usize` is the position of a parameter, which the
/// table gives by its name or its number, and `;` stands between two meanings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// `enable P`, `disable P`, `force P`, `destroy P`, `attach P` or `detach P`.
    Switches(Control, usize),
    /// `set P 1`, or `set P` for a value that is not a constant.
    Writes(usize, Option<i64>),
    /// `create P`.
    Creates(usize),
    /// `win` or `lose`. After `win P` it is the side P that wins, and the front-end must work out
    /// what that is for the player.
    Ends(Outcome, Option<usize>),
    /// `lock-input`.
    LocksInput,
    /// `unlock-input`.
    UnlocksInput,
    /// `wait`.
    Waits,
    /// `P != 0`, with any of the six signs.
    Tests(usize, Test, i64),
    /// `needs P`, which must exist.
    Needs(usize),
    /// `never`.
    Never,
}

impl Term {
    /// Reads a row whose `params` are each `name:sort`, with `?` after an optional one. `sort`
    /// knows the dialect's own words for sorts.
    pub fn read(row: &Row, sort: impl Fn(&str) -> Option<Sort>) -> Read<Self> {
        let param = |word: Spanned<&str>| {
            let written = word.value.trim_end_matches('?');
            let (name, ty) = written.split_once(':').unwrap_or((written, written));
            let sort = sort(ty).or_else(|| Sort::from_word(ty));
            let sort = sort.ok_or_else(|| not_a(word, "a parameter, such as `count:int`"))?;
            Ok(Param { name: name.to_owned(), sort, is_optional: written != word.value })
        };
        let params = row.words("params").filter(|word| word.value != "-").map(param);
        Self::with_params(row, row.word("kind")?, params.collect::<Read<_>>()?)
    }

    /// Reads the rest of a row whose kind and parameters the dialect has worked out. With no
    /// `words`, a term is worded as its name and its arguments, and with `-` as the script writes it.
    pub fn with_params(row: &Row, kind: TermKind, params: Vec<Param>) -> Read<Self> {
        let position = |word: &str| match word.parse::<usize>() {
            Ok(number) => number.checked_sub(1).filter(|&index| index < params.len()),
            Err(_) => params.iter().position(|param| param.name == word),
        };
        let (name, words, meaning) = (row.get("name"), row.cell("words"), row.cell("meaning"));
        let holes = (1..=params.len()).map(|number| format!("[ {{{number}}}]"));
        let plain = || name.replace(['{', '['], "") + &holes.collect::<String>();
        let text = if words.value.is_empty() { &plain() } else { words.value };
        let words = Template::parse(text, &position)
            .ok_or_else(|| not_a(words, "a sentence whose `{holes}` are parameters"))?;
        let meanings =
            meaning.value.split(';').map(str::trim).filter(|it| !matches!(*it, "" | "-"));
        let meaning = (meanings.map(|text| Meaning::parse(text, &position)))
            .collect::<Option<_>>()
            .ok_or_else(|| not_a(meaning, "a meaning, such as `enable 1` or `win`"))?;
        let doc = row.get("doc").into();
        Ok(Self { name: name.to_owned(), kind, words, meaning, routine: None, doc, params })
    }

    /// What an editor and the reference pages show.
    pub fn documentation(&self) -> TermDoc {
        let param = |it: &Param| match it.is_optional {
            true => format!(" [{}]", it.name),
            false => format!(" <{}>", it.name),
        };
        let signature = self.name.clone() + &self.params.iter().map(param).collect::<String>();
        let doc = if self.doc.is_empty() { self.words.fill(self) } else { self.doc.clone() };
        TermDoc { name: self.name.clone(), kind: self.kind, signature, doc }
    }
}

/// Each parameter stands for itself.
impl Filling for Term {
    fn words(&self, parameter: usize) -> String {
        self.params[parameter].name.to_uppercase()
    }

    fn is_given(&self, _: usize) -> bool {
        true
    }

    fn is_true(&self, _: usize) -> bool {
        true
    }
}

fn not_a(cell: Spanned<&str>, wanted: &str) -> Mistake {
    Mistake::new(cell.span, format!("{} is not {wanted}", quote(cell.value)))
}

impl Meaning {
    fn parse(text: &str, position: &impl Fn(&str) -> Option<usize>) -> Option<Self> {
        let outcome = |word| if word == "win" { Outcome::Win } else { Outcome::Lose };
        Some(match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["lock-input"] => Self::LocksInput,
            ["unlock-input"] => Self::UnlocksInput,
            ["wait"] => Self::Waits,
            ["never"] => Self::Never,
            [word @ ("win" | "lose")] => Self::Ends(outcome(word), None),
            [word @ ("win" | "lose"), side] => Self::Ends(outcome(word), Some(position(side)?)),
            ["create", item] => Self::Creates(position(item)?),
            ["needs", item] => Self::Needs(position(item)?),
            ["set", variable] => Self::Writes(position(variable)?, None),
            ["set", variable, value] => {
                Self::Writes(position(variable)?, Some(value.parse().ok()?))
            }
            [verb, target] => {
                Self::Switches(Control::WORDS.iter().find(|it| it.0 == verb)?.1, position(target)?)
            }
            [variable, sign, number] => {
                let test = Test::SIGNS.iter().find(|it| it.0 == sign)?.1;
                Self::Tests(position(variable)?, test, number.parse().ok()?)
            }
            _ => return None,
        })
    }
}

/// The terms of a table that is compiled in and has no columns of its own, by name.
#[derive(Clone, Debug)]
pub struct Terms(FxHashMap<String, Arc<Term>>);

impl Terms {
    /// # Panics
    /// If the table is malformed, which any test of its front-end shows.
    pub fn built_in(text: &str, sort: impl Fn(&str) -> Option<Sort>) -> Self {
        let read = |row: Row| Term::read(&row, &sort).unwrap_or_else(|it| panic!("{it:?}"));
        Self(table::built_in(text).map(read).map(|it| (it.name.clone(), Arc::new(it))).collect())
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Term>> {
        self.0.get(name)
    }
}

impl Index<&str> for Terms {
    type Output = Arc<Term>;

    fn index(&self, name: &str) -> &Arc<Term> {
        &self.0[name]
    }
}
