//! Substitution, done at compile time: text becomes known bytes with holes for its references.

use trigc_dg_text::value::starts_with;
use trigc_dg_text::{ArgumentBuffer, CHAIN_VARIABLE, Piece, Range, Reference, Template};
use trigc_ir::{BlockId, Type, Value};

use super::Body;
use crate::lower::built_ins::BuiltIn;
use crate::lower::value::{Term, Traits};
use crate::syntax::LineKind;
use crate::vocabulary::lower_case;

/// Keeps the code for a long chain linear.
const MOST_RETRIES: usize = 3;

/// Substituted text, in which one digit stands for each value that is not known yet. It can be cut
/// and split like any line.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) bytes: Vec<u8>,
    /// In order of position.
    pub(super) holes: Vec<(usize, Term)>,
    /// Each reference that may be empty: its position here, its range in the line, and its value.
    pub(super) doubtful: Vec<(usize, Range, Value)>,
}

impl Outline {
    fn push(&mut self, term: Term) {
        match term {
            Term::Known(bytes) => self.bytes.extend(bytes),
            Term::Computed(..) => {
                self.holes.push((self.bytes.len(), term));
                self.bytes.push(b'0');
            }
        }
    }

    pub(super) fn all(&self) -> Range {
        0..self.bytes.len()
    }

    pub(super) fn is_known_before(&self, end: usize) -> bool {
        self.holes.first().is_none_or(|hole| hole.0 >= end)
    }

    pub(super) fn parts(&self, range: Range) -> Vec<Term> {
        let (mut parts, mut at) = (Vec::with_capacity(2 * self.holes.len() + 1), range.start);
        let known =
            |range: Range| (!range.is_empty()).then(|| Term::Known(self.bytes[range].into()));
        for (hole, term) in self.holes.iter().filter(|hole| range.contains(&hole.0)) {
            parts.extend(known(at..*hole));
            parts.push(term.clone());
            at = hole + 1;
        }
        parts.extend(known(at..range.end));
        parts
    }
}

/// What the name of a reference stands for.
enum Subject {
    /// With its name, unless it is a step of a chain.
    Variable(Term, Value),
    BuiltIn(BuiltIn),
    /// A built-in name that a variable may or may not hide.
    Undecided(Term),
}

impl Body<'_> {
    /// Evaluates the references in `pieces`, in order.
    pub(super) fn outline(&self, text: &[u8], pieces: &[Piece]) -> Outline {
        let mut outline = Outline { bytes: Vec::with_capacity(text.len()), ..Outline::default() };
        let mut arguments = ArgumentBuffer::default();
        let is_plain = self.is_plain(text, pieces);
        for piece in pieces {
            match piece {
                Piece::Literal(range) => outline.bytes.extend(&text[range.clone()]),
                Piece::Reference(reference) if is_plain => {
                    let term = self.reference(text, reference, &mut arguments);
                    let value = match &term {
                        _ if !self.c.has_probes() => None,
                        Term::Known(bytes) => bytes.is_empty().then_some(Value::UNSET),
                        _ if term.has(Traits::FILLED) => None,
                        _ => term.held_as(Type::Entity).or(term.held_as(Type::Text)),
                    };
                    let place = |value| (outline.bytes.len(), reference.range.clone(), value);
                    outline.doubtful.extend(value.map(place));
                    outline.push(term);
                }
                Piece::Reference(reference) => {
                    let end = pieces.last().map_or(
                        0,
                        |(Piece::Literal(range) | Piece::Reference(Reference { range, .. }))| {
                            range.end
                        },
                    );
                    outline.push(self.substitute_late(&text[reference.range.start..end]));
                    break;
                }
            }
        }
        outline
    }

    pub(super) fn substitute(&self, text: &[u8]) -> Term {
        if !text.contains(&b'%') {
            return Term::Known(text.into());
        }
        let outline = self.outline(text, &Template::parse(text).pieces);
        self.joined(&outline, outline.all())
    }

    pub(super) fn joined(&self, outline: &Outline, range: Range) -> Term {
        match &outline.holes[..] {
            [] => Term::Known(outline.bytes.get(range).unwrap_or_default().into()),
            [(at, only)] if range == (*at..at + 1) => only.clone(),
            _ => self.c.join(&outline.parts(range)),
        }
    }

    pub(super) fn substitute_late(&self, text: &[u8]) -> Term {
        let (instance, text) = (self.running.instance, self.c.text(text));
        self.line_is_late.set(true);
        self.c.lend(instance, text, &self.locals_to_lend());
        Term::Computed(self.c.substitute(instance, text), Traits::EXISTS)
    }

    /// Whether each field's argument can be worked out now. The engine's one argument buffer can
    /// hand a value on to later references, or make an empty step of a chain try again.
    fn is_plain(&self, text: &[u8], pieces: &[Piece]) -> bool {
        let is_simple = |piece: &Piece| match piece {
            Piece::Reference(Reference { steps, .. }) => {
                steps.len() < 2 && steps.iter().all(|it| it.copied.is_empty())
            }
            Piece::Literal(_) => true,
        };
        if pieces.iter().all(is_simple) {
            return true;
        }
        let program = self.c.program;
        let mut arguments = ArgumentBuffer::default();
        let is_computed = |arguments: &ArgumentBuffer| arguments.text().contains(&b'%');
        for piece in pieces {
            let Piece::Reference(Reference { steps, name, .. }) = piece else { continue };
            if is_computed(&arguments) || steps.len() > 1 && self.names_chain_variable() {
                return false;
            }
            let field = |index: usize| lower_case(&text[steps[index].field.clone()]);
            let mut may_try_again = false;
            for (index, step) in steps.iter().enumerate() {
                if may_try_again && !step.copied.is_empty() {
                    return false;
                }
                arguments.append(step);
                may_try_again |= program.takes_argument(&field(index));
            }
            let is_query = |index| program.always_queries(&field(index));
            let inner_steps_ignore_it =
                || (0..steps.len() - 1).all(|index| !program.takes_argument(&field(index)));
            let is_built_in =
                || BuiltIn::named(&text[name.clone()]).is_some_and(|it| it != BuiltIn::Owner);
            if steps.len() > 1
                && is_computed(&arguments)
                && (is_built_in() || !inner_steps_ignore_it() || !(0..steps.len()).all(is_query))
            {
                return false;
            }
        }
        true
    }

    /// Whether the script looks at what chains of fields leave behind.
    fn names_chain_variable(&self) -> bool {
        let names_it =
            |line: &[u8]| (0..line.len()).any(|at| starts_with(&line[at..], CHAIN_VARIABLE));
        let mut lines = self.trigger.body.lines.iter().filter(|it| it.kind != LineKind::Comment);
        *self.names_chain_variable.get_or_init(|| lines.any(|line| names_it(&line.text.bytes)))
    }

    fn reference(
        &self,
        text: &[u8],
        reference: &Reference,
        arguments: &mut ArgumentBuffer,
    ) -> Term {
        let c = self.c;
        let name = lower_case(&text[reference.name.clone()]);
        let mut subject = match BuiltIn::named(&name) {
            Some(built_in) if !self.locals.may_hide(&name) => Subject::BuiltIn(built_in),
            Some(_) => Subject::Undecided(Term::Known(name.into())),
            None => match self.fork_alias(&name) {
                Some(command) if reference.steps.is_empty() => return command,
                _ => {
                    Subject::Variable(self.read(&name, !reference.steps.is_empty()), c.text(&name))
                }
            },
        };
        let Some((last, inner)) = reference.steps.split_last() else {
            return self.look_up(&subject, &[], &Term::EMPTY);
        };
        let mut empty: Option<BlockId> = None;
        for (index, step) in inner.iter().enumerate() {
            arguments.append(step);
            let argument = Term::Known(arguments.text().into());
            let field = lower_case(&text[step.field.clone()]);
            let value = self.look_up(&subject, &field, &argument);
            // An empty step ends the chain.
            let is_filled = match value.held_as(Type::Entity) {
                _ if value.has(Traits::FILLED) => None,
                Some(entity) => Some(entity),
                None => Some(c.text_length(c.text_of(&value))),
            };
            if let Some(is_filled) = is_filled {
                c.unless(is_filled, || {
                    // The engine asks again at each later step, and logs an unknown field each time.
                    if !c.program.always_queries(&field) && *field != *b"char" {
                        let again = inner[index..].iter().take(MOST_RETRIES);
                        again.for_each(|_| _ = self.look_up(&subject, &field, &argument));
                    }
                    c.jump(*empty.get_or_insert_with(|| c.block()));
                });
            }
            subject = Subject::Variable(c.existing(self.evaluate_term(value)), Value::UNSET);
        }
        arguments.append(last);
        let argument = self.substitute(arguments.text());
        let value = self.look_up(&subject, &lower_case(&text[last.field.clone()]), &argument);
        let Some(empty) = empty else { return value };
        let entity = value.held_as(Type::Entity);
        let (result, after) = (c.variable(entity.unwrap_or_else(|| c.text_of(&value))), c.block());
        c.jump(after);
        c.enter(empty);
        // The argument may roll dice or change the world, whether or not it is used.
        self.substitute(arguments.text());
        c.assign(result, if entity.is_some() { Type::Entity.zero() } else { c.text("") });
        c.enter(after);
        let kept = if entity.is_some() { value.traits() } else { Traits::NUMERAL | Traits::EXISTS };
        Term::Computed(result.into(), value.traits() & kept)
    }

    fn look_up(&self, subject: &Subject, field: &[u8], argument: &Term) -> Term {
        let (c, running) = (self.c, self.running);
        match subject {
            Subject::Variable(value, _) if field.is_empty() => value.clone(),
            Subject::Variable(value, name) => {
                c.variable_field(running, *name, value, field, argument)
            }
            Subject::BuiltIn(name) if field.is_empty() => c.built_in(running, *name),
            Subject::BuiltIn(name) => c.built_in_reference(running, *name, field, argument),
            Subject::Undecided(name) => Term::unknown(c.look_up(
                running.instance,
                c.text_of(name),
                c.text(field),
                c.text_of(argument),
            )),
        }
    }

    /// The value of a variable that stands for one of a fork's own commands.
    fn fork_alias(&self, name: &[u8]) -> Option<Term> {
        let vocabulary = self.c.program.vocabulary;
        let command = vocabulary.alias(name).filter(|_| !self.locals.may_hide(name))?;
        let letter = vocabulary.command_letter(self.trigger.kind)?;
        Some(Term::Known([&[letter], command.name.as_bytes(), b" "].concat()))
    }
}
