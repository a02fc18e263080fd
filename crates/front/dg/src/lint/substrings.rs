//! `/=` with its sides the wrong way round. It asks whether the right side occurs in the left.

use trigc_dg_text::{Expr, ExprKind, Operator, arglist, is_abbreviation};
use trigc_diagnostics::{Diagnostic, Severity, quote};

use super::Context;
use crate::analysis::{Found, Parsed, Script};
use crate::rules;
use crate::vocabulary::Holder;

pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>, line: &Parsed<'_>) {
    let mut searches = line.operations().into_iter().filter(|it| it.0 == Operator::Contains);
    let finding = searches.find_map(|(_, left, right)| {
        let (severity, label) = consequence(cx, script, line, left, right)?;
        let (left, right) = (line.trimmed(&left.range), line.trimmed(&right.range));
        let (whole, part) = (line.text(&left), line.text(&right));
        let message = format!("this looks for {} in {}", quote(part), quote(whole));
        let finding = Diagnostic::new(
            rules::REVERSED_SUBSTRING,
            line.span(&(left.start..right.end)),
            message,
        );
        let meant = quote([part, b" /= ", whole].concat());
        Some(
            finding
                .severity(severity)
                .label(label)
                .help(format!("for the other way round, write {meant}")),
        )
    });
    cx.found.findings.extend(finding);
}

fn consequence(
    cx: &Context<'_>,
    script: &Script<'_>,
    line: &Parsed<'_>,
    left: &Expr,
    right: &Expr,
) -> Option<(Severity, &'static str)> {
    let word = |side: &Expr| {
        let text = line.literal(&side.range).filter(|_| side.kind == ExprKind::Leaf)?;
        Some(text).filter(|text| text.len() > 2 && text.iter().all(u8::is_ascii_alphabetic))
    };
    let is_bound = |side: &Expr, name: &[u8]| {
        let found = line.sole_use(&side.range).filter(|found| found.steps.is_empty());
        found.is_some_and(|found| line.text(&found.reference.name).eq_ignore_ascii_case(name))
            && script.binds(name)
    };
    let is_keywords = |side: &Expr| {
        let last = line.sole_use(&side.range).and_then(|found| found.steps.last());
        matches!(last, Some((of, Found::Field(field))) if field.name == "alias"
            || field.name == "name" && !of.has_fields_of(Holder::Char) && of.has_fields_of(Holder::Object))
    };
    // Whoever cuts the argument list short wants players to be able to abbreviate.
    let list = &*script.trigger.arglist.bytes;
    let is_cut_short = |word: &[u8]| {
        arglist::phrases(list).any(|it| it.len() < word.len() && is_abbreviation(&list[it], word))
    };
    let takes_abbreviations = || {
        let command = cx.vocabulary.player_command(list).filter(|_| script.is_command());
        command.is_some_and(|command| command.name.len() > list.len())
    };
    match (word(left), word(right)) {
        (Some(word), None) if is_bound(right, b"speech") && !is_cut_short(word) => {
            let severity = if list.starts_with(b"*") { Severity::Note } else { Severity::Warning };
            Some((severity, "a sentence with that word in it does not match"))
        }
        (Some(_), None) if is_keywords(right) => {
            Some((Severity::Warning, "a thing with more keywords than that one does not match"))
        }
        (None, Some(_))
            if (is_bound(left, b"arg") || is_bound(left, b"cmd")) && takes_abbreviations() =>
        {
            Some((Severity::Note, "a player who abbreviates the word gets no answer"))
        }
        _ => None,
    }
}
