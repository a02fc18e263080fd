//! Works out what a reference gives, from what its name holds.

use std::cell::Cell;

use trigc_dg_text::Step;

use super::{Globals, Holds, Parsed, Use};
use crate::vocabulary::{Argument, Effect, Field, Holder, Spelt, Value, Variable, Vocabulary};

/// Where the name of a reference is found.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Origin<'w> {
    Local,
    Global,
    BuiltIn(&'w Variable),
    Alias,
    /// Nothing can have set it by now.
    Nowhere,
    /// The name is made at run time, or the line is never reached.
    Unsure,
}

/// What the name after a dot turns out to be.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Found<'w> {
    Field(&'w Field),
    /// A global of the entity.
    Global,
    /// What a built-in takes in the place of a field, such as the 6 of `%random.6%`.
    Operand,
    Missing,
    Unsure,
}

pub(super) struct Lookup<'a, 'w> {
    pub(super) vocabulary: &'w Vocabulary,
    pub(super) globals: &'a Globals,
    /// Whether an answer has depended on what a global holds.
    pub(super) has_read_global: Cell<bool>,
}

impl<'w> Lookup<'_, 'w> {
    /// Fills `steps`, and returns what the whole reference gives.
    pub(super) fn follow(
        &self,
        parsed: &Parsed<'w>,
        found: &Use<'w>,
        mut origin: Origin<'w>,
        start: Holds,
        steps: &mut Vec<(Holds, Found<'w>)>,
    ) -> Holds {
        let mut holds = start;
        steps.reserve_exact(found.reference.steps.len());
        for step in &found.reference.steps {
            // A field that takes any ending takes a dot and what follows it too.
            let is_ending =
                matches!(steps.last(), Some((_, Found::Field(it))) if it.name.ends_with('*'));
            let name = parsed.fixed(found, &step.field).filter(|_| !is_ending);
            let (field, gives) = match (name, origin) {
                (None, _) | (_, Origin::Nowhere) => (Found::Unsure, Holds::UNKNOWN),
                (Some(name), Origin::BuiltIn(variable))
                    if matches!(variable.gives, Value::Nothing | Value::Number)
                        || !variable.parameters.is_empty() =>
                {
                    self.of_built_in(variable, name)
                }
                (Some(name), _) => self.of_value(holds, name, Self::argument(parsed, found, step)),
            };
            steps.push((holds, field));
            (holds, origin) = (gives, Origin::Local);
        }
        holds
    }

    /// `Some(None)` is an argument that is made at run time.
    fn argument(parsed: &Parsed<'w>, found: &Use<'w>, step: &Step) -> Option<Option<&'w [u8]>> {
        let range = step.argument.as_ref().filter(|range| !range.is_empty())?;
        Some(parsed.fixed(found, range).filter(|text| !text.contains(&b'%')))
    }

    fn of_built_in(&self, variable: &Variable, name: &[u8]) -> (Found<'w>, Holds) {
        let holder = Holder::WORDS.iter().find(|(word, _)| *word == variable.name);
        if let Some(field) = holder.and_then(|&(_, holder)| self.vocabulary.field(holder, name)) {
            return (Found::Field(field), Holds::of(field.gives));
        }
        match variable.parameters.first().map(|parameter| parameter.argument) {
            Some(Argument::Variable) => self.global(name),
            Some(Argument::Int | Argument::Room)
                if name.first().is_some_and(u8::is_ascii_digit) =>
            {
                (Found::Operand, Holds::NUMBER)
            }
            Some(Argument::Int | Argument::Room) | None => (Found::Missing, Holds::UNKNOWN),
            Some(_) => (Found::Operand, Holds::UNKNOWN),
        }
    }

    fn of_value(
        &self,
        holds: Holds,
        name: &[u8],
        argument: Option<Option<&[u8]>>,
    ) -> (Found<'w>, Holds) {
        let fields = self.vocabulary.fields.named(name).filter(|it| holds.has_fields_of(it.holder));
        // Built-in rows come last, with characters before objects and rooms.
        let (last, gives) = fields.fold((None, Holds::NOTHING), |(_, all), field| {
            (Some(field), all | result(field, holds, argument))
        });
        last.map_or_else(|| self.global(name), |field| (Found::Field(field), gives))
    }

    pub(super) fn stored(&self, name: &[u8]) -> Option<Holds> {
        self.globals.holds(name).inspect(|_| self.has_read_global.set(true))
    }

    fn global(&self, name: &[u8]) -> (Found<'w>, Holds) {
        self.stored(name).map_or((Found::Missing, Holds::UNKNOWN), |holds| (Found::Global, holds))
    }
}

fn result(field: &Field, of: Holds, argument: Option<Option<&[u8]>>) -> Holds {
    let takes = field.parameter.map(|parameter| parameter.argument);
    match (takes, argument) {
        _ if field.gives == Value::Same => of.replacing(Holds::TEXT, Holds::UNKNOWN),
        (_, Some(_)) if field.effect == Effect::Test => Holds::NUMBER,
        (Some(Argument::Slot), Some(Some(b"*"))) => Holds::NUMBER,
        (Some(Argument::Exit), Some(Some(part))) if part.eq_ignore_ascii_case(b"room") => {
            Holds::ROOM
        }
        (Some(Argument::Exit), Some(Some(part))) if !part.eq_ignore_ascii_case(b"bits") => {
            Holds::NUMBER
        }
        (Some(Argument::Exit), Some(None)) => Holds::UNKNOWN,
        _ if field.holder == Holder::Text && field.gives == Value::Text => Holds::UNKNOWN,
        _ => Holds::of(field.gives),
    }
}
