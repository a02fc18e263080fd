//! Names that are not in the closed set where the game looks for them.

use trigc_dg_text::value::{find, is_numeric};
use trigc_dg_text::{Expr, ExprKind, Operator, Range, Verb, is_abbreviation};
use trigc_diagnostics::{Diagnostic, Span, bytes_of, suggest};

use super::Context;
use super::repeats::Manner;
use crate::analysis::{Call, Found, Origin, Parsed, Script, Use};
use crate::rules;
use crate::syntax::LineKind;
use crate::target::Target;
use crate::vocabulary::{Argument, Audience, Set, Spelt};

/// A set with more members than this is not listed in a finding.
const MOST_LISTED: usize = 20;

pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>, line: &Parsed<'_>) {
    let mut site = Site { cx, script, line };
    line.calls.iter().for_each(|call| site.command(call));
    line.uses.iter().for_each(|found| site.field_arguments(found));
    for (operator, left, right) in line.operations() {
        site.comparison(operator, left, right);
    }
    if let (LineKind::Switch { cases, .. }, Some(value)) = (&line.line.kind, &line.expression)
        && let Some(set) = site.set_of(value.ungrouped())
    {
        for case in cases.iter().map(|case| &script.lines[case.0]) {
            let label = case.line.argument_start..case.bytes().len();
            Site { cx: site.cx, script, line: case }.compared(set, &label, false);
        }
    }
}

struct Site<'a, 'c, 'w> {
    cx: &'a mut Context<'c>,
    script: &'a Script<'w>,
    line: &'a Parsed<'w>,
}

impl Site<'_, '_, '_> {
    fn command(&mut self, call: &Call<'_>) {
        const REFUSED: &str = "the game logs an error and does nothing";
        let parameters = call.command().into_iter().flat_map(|command| &command.parameters);
        for (parameter, (argument, word)) in parameters.zip(&call.arguments) {
            match (parameter.set, argument) {
                // A fork is less likely to differ in these, so they are errors: see `arguments`.
                (_, Argument::Direction | Argument::DoorField | Argument::LoadKind) => {}
                // Any word that is no slot means the inventory, and this is how builders say so.
                (Some(Set::Slot), _)
                    if is_abbreviation(self.line.text(&word.range), b"inventory") => {}
                (Some(Set::Slot), _) => self.argument(Set::Slot, &word.range, "nobody wears it"),
                (Some(set), _) => self.argument(set, &word.range, REFUSED),
                (_, Argument::Text) if self.line.verb() == Some(Verb::Cast) => {
                    let mut parts = self.line.text(&word.range).split(|&byte| byte == b'\'');
                    let lengths = parts.next().map(<[u8]>::len).zip(parts.next().map(<[u8]>::len));
                    if let Some((before, length)) = lengths {
                        let start = word.range.start + before + 1;
                        self.argument(Set::Spell, &(start..start + length), REFUSED);
                    }
                }
                _ => {}
            }
        }
    }

    fn field_arguments(&mut self, found: &Use<'_>) {
        for (step, (_, known)) in found.reference.steps.iter().zip(&found.steps) {
            let (Found::Field(field), Some(range)) = (known, &step.argument) else { continue };
            let Some(set) = field.parameter.and_then(|parameter| parameter.set) else { continue };
            let (range, label) = match set {
                Set::Ability if field.mutates() => (self.first_phrase(range), "nothing is set"),
                _ if field.mutates() => (range.clone(), "nothing is set"),
                _ => (range.clone(), "this gives the same whatever happens in the game"),
            };
            self.argument(set, &range, label);
        }
    }

    /// The first word in `range`, or what stands between the double quotes that it starts with.
    fn first_phrase(&self, range: &Range) -> Range {
        let range = self.line.trimmed(range);
        let is_quoted = self.line.text(&range).starts_with(b"\"");
        let (start, stop) = if is_quoted { (range.start + 1, b'"') } else { (range.start, b' ') };
        start
            ..start
                + self.line.text(&(start..range.end)).iter().take_while(|&&it| it != stop).count()
    }

    fn argument(&mut self, set: Set, range: &Range, label: &str) {
        let Some(word) = self.line.literal(range).filter(|word| !word.is_empty()) else { return };
        let is_known = (set == Set::Slot && (word == b"*" || is_numeric(word)))
            || self.cx.vocabulary.members(set).any(|member| set.finds(word, member));
        if !is_known {
            self.report(set, word, self.line.span(&self.line.trimmed(range)), label);
        }
    }

    fn comparison(&mut self, operator: Operator, left: &Expr, right: &Expr) {
        let sides = match operator {
            Operator::Equal | Operator::NotEqual => &[(left, right), (right, left)][..],
            Operator::Contains => &[(left, right)],
            _ => return,
        };
        for (side, other) in sides.iter().filter(|(_, other)| other.kind == ExprKind::Leaf) {
            if let Some(set) = self.set_of(side) {
                self.compared(set, &other.range, operator == Operator::Contains);
            }
        }
    }

    /// Text that a member of `set` is compared with, or is searched for.
    fn compared(&mut self, set: Set, range: &Range, is_sought: bool) {
        // Quotes and operators in it are other rules' findings.
        let is_plain =
            |word: &&[u8]| !word.is_empty() && !word.iter().any(|it| b"\"':|&".contains(it));
        let Some(word) = self.line.literal(range).filter(is_plain) else { return };
        let matches = |member: &str| match is_sought {
            true => find(&bytes_of(member), word).is_some(),
            false => word.eq_ignore_ascii_case(&bytes_of(member)),
        };
        // What the game gives where there is no direction, and for no command at all.
        let placeholder = match set {
            Set::Direction => Some("none"),
            Set::GameCommand => Some("reserved"),
            _ => None,
        };
        let command =
            self.cx.vocabulary.player_commands.get(word).filter(|_| set == Set::GameCommand);
        if command.is_none_or(|it| it.audience == Audience::Social)
            && !self.cx.vocabulary.members(set).chain(placeholder).any(matches)
        {
            self.report(set, word, self.line.span(&self.line.trimmed(range)), "this never matches");
        }
    }

    /// The set that a side of a comparison is sure to be from.
    fn set_of(&self, side: &Expr) -> Option<Set> {
        let (line, found) = self.script.source(self.line, self.line.sole_use(&side.range)?);
        let name = line.text(&found.reference.name);
        match (found.steps.last(), found.reference.steps.last()) {
            (Some((of, Found::Field(field))), Some(step)) if step.argument.is_none() => {
                let may_be_global = self.cx.globals.names.contains(field.name.as_bytes());
                field.set.filter(|_| of.kind().is_some() || !may_be_global)
            }
            (None, _) if matches!(found.origin, Origin::Local) => {
                let mut sets =
                    self.script.types.iter().filter_map(|it| Some(it.binding(name)?.set));
                let first = sets.next()?;
                first.filter(|_| sets.all(|it| it == first) && !self.script.written.contains(name))
            }
            _ => None,
        }
    }

    fn report(&mut self, set: Set, word: &[u8], span: Span, label: &str) {
        let vocabulary = self.cx.vocabulary;
        let members = vocabulary.members(set);
        // A vocabulary empties a set whose members it does not know.
        if members.clone().next().is_none() {
            return;
        }
        let mut completions = members.clone().filter(|it| is_abbreviation(word, it.as_bytes()));
        let completion = completions.next().filter(|_| completions.next().is_none());
        let meant = completion.or_else(|| suggest::nearest(word, members.clone()));
        // The built-in sets are tbaMUD's. Another engine has names of its own, so until a vocabulary
        // file lists them only a slip of the fingers is reported.
        let is_slip = meant.is_some_and(|it| suggest::typo(word, it.as_bytes()).is_some());
        if self.cx.target != Target::Tbamud
            && !vocabulary.is_learnt
            && !vocabulary.sets.is_extended(set)
            && !is_slip
        {
            return;
        }
        let is_social = set == Set::GameCommand
            && vocabulary
                .player_commands
                .get(word)
                .is_some_and(|it| it.audience == Audience::Social);
        let key = [set.word().as_bytes(), b" ", word].concat();
        self.cx.report_word(
            Manner::Unknown,
            rules::UNKNOWN_VALUE,
            &key,
            (self.script.trigger.span, span),
            |cx| {
                let message = format!("{} is not {}", cx.quote(span), set.noun());
                let finding = Diagnostic::new(rules::UNKNOWN_VALUE, span, message).label(label);
                match meant {
                    _ if is_social => {
                        finding.help("it is a social; compare `%cmd%` itself with it")
                    }
                    None if set == Set::GameCommand => finding
                        .help("for a command of the trigger's own, compare `%cmd%` itself with it"),
                    None if members.clone().count() <= MOST_LISTED => finding
                        .help(format!("write one of: {}", members.collect::<Vec<_>>().join(", "))),
                    _ => cx.suggest(finding, meant),
                }
            },
        );
    }
}
