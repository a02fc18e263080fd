//! The vnums and variables that a trigger mentions, whatever the rest of its world defines.

use trigc_dg_text::{Operator, Range, is_abbreviation};
use trigc_diagnostics::{Span, Spanned};
use trigc_ir::level::{Control, Meaning};

use crate::analysis::{Call, Found, Holds, Name, Origin, Parsed, Script, Use};
use crate::lint::Known;
use crate::symbols::Shelf;
use crate::syntax::{Kind, Vnum};
use crate::target::Target;
use crate::vocabulary::{Argument, Effect as FieldEffect};

pub(crate) enum Mention {
    Vnum(Shelf, Usage, Spanned<Vnum>),
    /// A trigger that is attached by its name.
    TriggerName(Spanned<Vec<u8>>),
    Global(Access, Span),
    Local(Access, Span),
    /// A local that the trigger starts with.
    Bound(Vec<u8>),
}

/// How a vnum is used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Usage {
    Attaches,
    Detaches,
    Loads,
    Mentions,
    Tests,
}

#[derive(Clone, Copy)]
pub(crate) enum Access {
    Defines,
    Reads,
    Stores,
    Deletes,
    /// Names it, in a way that does not link one trigger to another.
    Uses,
}

pub(crate) fn of(script: &Script<'_>, known: Known<'_>) -> Vec<Mention> {
    let (target, highest_vnum) = (known.target, known.vocabulary.highest_vnum);
    let mut finder = Finder { found: Vec::new(), target, highest_vnum };
    for line in &script.lines {
        line.calls.iter().for_each(|call| finder.call(script, line, call));
        line.uses.iter().for_each(|found| finder.reference(line, found));
        finder.vnum_tests(line);
        finder.global_write(line);
    }
    let is_generated = |mention: &Mention| match mention {
        Mention::Vnum(Shelf::Prototypes(kind), _, vnum) => known
            .vocabulary
            .generated
            .iter()
            .any(|it| it.0 == *kind && it.1.contains(&vnum.value.0)),
        _ => false,
    };
    finder.found.retain(|mention| !is_generated(mention));
    finder.found
}

struct Finder {
    found: Vec<Mention>,
    target: Target,
    highest_vnum: i32,
}

impl Finder {
    fn refer_to_number(&mut self, shelf: Shelf, usage: Usage, line: &Parsed<'_>, range: &Range) {
        // -1 is the vnum of a player and of no key, 0 is how scripts write "none", and a corpse has
        // the vnum after the highest. Where a test takes a larger number, it is an id.
        let is_vnum =
            |&number: &i32| number > 0 && (usage != Usage::Tests || number <= self.highest_vnum);
        if let Some(number) = line.number(range).filter(is_vnum) {
            self.found.push(Mention::Vnum(
                shelf,
                usage,
                Spanned::new(Vnum(number), line.span(&line.trimmed(range))),
            ));
        }
    }

    fn call(&mut self, script: &Script<'_>, line: &Parsed<'_>, call: &Call<'_>) {
        let says = |argument, full: &str| {
            call.argument(argument)
                .is_some_and(|word| is_abbreviation(line.text(&word.range), full.as_bytes()))
        };
        let means = |meaning| call.command().is_some_and(|it| it.meaning.contains(&meaning));
        for (index, (argument, word)) in call.arguments.iter().enumerate() {
            let loads = if means(Meaning::Creates(index)) { Usage::Loads } else { Usage::Mentions };
            let (kind, usage) = match argument {
                Argument::Trigger if !means(Meaning::Switches(Control::Detach, index)) => {
                    self.attach(line, &word.range);
                    continue;
                }
                Argument::Trigger | Argument::Attached if line.detached_vnum(word).is_some() => {
                    self.refer_to_number(Shelf::Triggers, Usage::Detaches, line, &word.range);
                    continue;
                }
                Argument::Loaded if says(Argument::LoadKind, "mob") => (Kind::Mob, Usage::Loads),
                Argument::Loaded if says(Argument::LoadKind, "obj") => (Kind::Object, Usage::Loads),
                Argument::Word if says(Argument::LoadKind, "mob") => (Kind::Room, Usage::Mentions),
                Argument::Text if says(Argument::DoorField, "room") => {
                    (Kind::Room, Usage::Mentions)
                }
                Argument::Text if says(Argument::DoorField, "key") => {
                    (Kind::Object, Usage::Mentions)
                }
                Argument::OwnKind => (script.kind(), Usage::Mentions),
                Argument::Room | Argument::AnyRoom | Argument::Place => {
                    (Kind::Room, Usage::Mentions)
                }
                Argument::Mob => (Kind::Mob, loads),
                Argument::Object => (Kind::Object, loads),
                _ => continue,
            };
            self.refer_to_number(Shelf::Prototypes(kind), usage, line, &word.range);
        }
    }

    fn attach(&mut self, line: &Parsed<'_>, range: &Range) {
        match line
            .literal(range)
            .filter(|_| self.target.attaches_by_name() && line.number(range).is_none())
        {
            Some(name) => {
                self.found.push(Mention::TriggerName(Spanned::new(name.to_vec(), line.span(range))))
            }
            None => self.refer_to_number(Shelf::Triggers, Usage::Attaches, line, range),
        }
    }

    fn reference(&mut self, line: &Parsed<'_>, found: &Use<'_>) {
        if let Origin::Global = found.origin {
            self.global_read(line, found, &found.reference.name);
        }
        for (step, &(of, field)) in found.reference.steps.iter().zip(&found.steps) {
            let argument = match (field, found.origin) {
                (Found::Global, _) => {
                    self.global_read(line, found, &step.field);
                    None
                }
                (Found::Field(field), _)
                    if field.effect == FieldEffect::Test && of.kind().is_none() =>
                {
                    None
                }
                (Found::Field(field), _) => field.parameter,
                (Found::Operand, Origin::BuiltIn(variable)) => {
                    self.tested(
                        variable.parameters.first().map(|first| first.argument),
                        line,
                        &step.field,
                    );
                    variable.parameters.get(1).copied()
                }
                _ => None,
            };
            match (argument.map(|parameter| parameter.argument), &step.argument) {
                (Some(Argument::Variable), Some(range)) => self.global_read(line, found, range),
                (argument, Some(range)) => self.tested(argument, line, range),
                _ => {}
            }
        }
    }

    fn tested(&mut self, argument: Option<Argument>, line: &Parsed<'_>, range: &Range) {
        let shelf = match argument {
            Some(Argument::Mob) => Shelf::Prototypes(Kind::Mob),
            Some(Argument::Object) => Shelf::Prototypes(Kind::Object),
            Some(Argument::Room) => Shelf::Prototypes(Kind::Room),
            Some(Argument::Trigger) => Shelf::Triggers,
            _ => return,
        };
        self.refer_to_number(shelf, Usage::Tests, line, range);
    }

    /// `%actor.vnum% == 3001`, and the like.
    fn vnum_tests(&mut self, line: &Parsed<'_>) {
        for (operator, left, right) in line.operations() {
            if !matches!(operator, Operator::Equal | Operator::NotEqual) {
                continue;
            }
            for (side, other) in [(left, right), (right, left)] {
                let last = line.sole_use(&side.range).and_then(|found| found.steps.last());
                if let Some(&(of, Found::Field(field))) = last
                    && let Some(kind) = Holds::kind(of).filter(|_| field.name == "vnum")
                {
                    self.refer_to_number(Shelf::Prototypes(kind), Usage::Tests, line, &other.range);
                }
            }
        }
    }

    fn global_read(&mut self, line: &Parsed<'_>, found: &Use<'_>, range: &Range) {
        if let Some(name) = line.fixed(found, range).filter(|name| !name.contains(&b'%')) {
            let span = line.span(&(range.start..range.start + name.len()));
            self.found.push(Mention::Global(Access::Reads, span));
        }
    }

    fn global_write(&mut self, line: &Parsed<'_>) {
        let Some(word) = line.statement_argument(Argument::Variable) else { return };
        let (Name::Exact(_), span) = (line.name(word), line.span(&word.range)) else { return };
        let access = if line.written_global().is_some() { Access::Stores } else { Access::Deletes };
        self.found.push(Mention::Global(access, span));
    }
}
