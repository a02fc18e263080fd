//! Fields that do not exist, or that get another argument than the one written.

use trigc_dg_text::Step;
use trigc_diagnostics::{Diagnostic, Severity, quote};

use super::Context;
use super::repeats::Manner;
use crate::analysis::{Found, Holds, Origin, Parsed, Pass, Script, Use};
use crate::rules;
use crate::vocabulary::{Field, Holder, Quirk, Spelt};

/// Returns whether a field is unknown.
pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>, line: &Parsed<'_>) -> bool {
    let mut has_unknown = false;
    for found in &line.uses {
        let missing = found.steps.iter().position(|(_, field)| matches!(field, Found::Missing));
        has_unknown |= missing.is_some_and(|step| unknown(cx, script, line, found, step));
        unsubstituted_argument(cx, line, found);
    }
    if !cx.vocabulary.has(Quirk::SeparateArguments) {
        leaked_argument(cx, line);
    }
    has_unknown
}

fn unknown(
    cx: &mut Context<'_>,
    script: &Script<'_>,
    line: &Parsed<'_>,
    found: &Use<'_>,
    step: usize,
) -> bool {
    let (range, of) = (&found.reference.steps[step].field, found.steps[step].0);
    let Some(name) = line.fixed(found, range) else { return false };
    // A trigger that asks whether the variable exists knows that it comes from somewhere else.
    if script.asked_for.contains(name) {
        return false;
    }
    let span = line.span(&(range.start..range.start + name.len()));
    let built_in = match found.origin {
        Origin::BuiltIn(variable) if step == 0 && !of.may_be(Holds::ENTITY | Holds::UNKNOWN) => {
            Some(variable)
        }
        _ => None,
    };
    let elsewhere = cx.vocabulary.fields.get(name).filter(|_| built_in.is_none());
    let manner = if elsewhere.is_some() { Manner::Misplaced } else { Manner::Unknown };
    // Some forks write an argument in brackets.
    let word = name.split(|&byte| byte == b'[').next().unwrap_or(name);
    cx.report_word(manner, rules::UNKNOWN_FIELD, word, (script.trigger.span, span), |cx| {
        let message = match (built_in, of.describe().filter(|_| of.is_only(Holds::ENTITY))) {
            (Some(variable), _) if variable.name == "global" => format!("nothing stores a world-wide variable {}", quote(name)),
            (Some(variable), _) => format!("`{}` has no field {}", variable.name, quote(name)),
            (None, Some(holder)) => format!("{holder} has no field {}, and no script stores such a variable", quote(name)),
            (None, None) => format!("there is no field {}, and no script stores such a variable", quote(name)),
        };
        let finding = Diagnostic::new(rules::UNKNOWN_FIELD, span, message).label("it is always empty");
        if let Some(field) = elsewhere {
            return finding.help(format!("it is a field of {}", holder_noun(field.holder)));
        }
        if name.is_empty() && built_in.is_some() {
            return finding.help("to use a variable after the dot, double the outer signs in an `eval`: `eval roll %%random.%sides%%%`");
        }
        let applies = |field: &&Field| match built_in {
            Some(variable) => field.holder.word() == variable.name,
            None => of.has_fields_of(field.holder),
        };
        let fields = cx.vocabulary.fields.iter().filter(applies).map(|field| field.name.as_bytes());
        let finding = cx.suggest(finding, cx.suggestions.nearest(name, fields.chain(cx.stored_names(name))));
        let may_be_stored = built_in.is_none_or(|variable| variable.name == "global");
        if may_be_stored { cx.unless_stored_elsewhere(finding) } else { finding }
    })
}

fn holder_noun(holder: Holder) -> &'static str {
    match holder {
        Holder::Char => "characters",
        Holder::Object => "objects",
        Holder::Room => "rooms",
        Holder::Text => "text",
        Holder::Random => "`random`",
        Holder::Time => "`time`",
    }
}

/// The argument of an inner step is not substituted.
fn unsubstituted_argument(cx: &mut Context<'_>, line: &Parsed<'_>, found: &Use<'_>) {
    let Some((_, inner)) =
        found.reference.steps.split_last().filter(|_| found.pass != Pass::Second)
    else {
        return;
    };
    let Some(argument) = inner
        .iter()
        .find(|step| step.copied.contains(&b'%'))
        .and_then(|step| step.argument.as_ref())
    else {
        return;
    };
    let span = line.span(argument);
    let finding = Diagnostic::new(
        rules::LEAKED_ARGUMENT,
        span,
        format!("{} is not substituted, because another field follows", cx.quote(span)),
    )
    .label("the step finds nothing, and the fields after it are dropped")
    .help("`set` a variable to the chain up to here, and take the next field from that");
    cx.report(finding);
}

/// One pass has one buffer for arguments, which is never emptied.
fn leaked_argument(cx: &mut Context<'_>, line: &Parsed<'_>) {
    let mut first: Option<(Pass, &Step)> = None;
    for found in line.uses.iter().filter(|found| matches!(found.pass, Pass::First(_))) {
        for (step, (_, field)) in found.reference.steps.iter().zip(&found.steps) {
            match first.filter(|(pass, _)| *pass == found.pass) {
                None => first = Some((found.pass, step)).filter(|_| !step.copied.is_empty()),
                // A first argument that substitution shortens is what every later field gets.
                Some((_, earlier))
                    if earlier.copied == step.copied && step.copied.contains(&b'%') => {}
                Some((_, earlier)) => match field {
                    Found::Field(field) if field.parameter.is_some() => {
                        return report_leak(cx, line, earlier, step, field.mutates());
                    }
                    Found::Operand if step.argument.is_some() => {
                        return report_leak(cx, line, earlier, step, false);
                    }
                    _ => {}
                },
            }
        }
    }
}

fn report_leak(
    cx: &mut Context<'_>,
    line: &Parsed<'_>,
    earlier: &Step,
    step: &Step,
    mutates: bool,
) {
    let (span, source) =
        (line.span(&step.field), line.span(earlier.argument.as_ref().unwrap_or(&earlier.field)));
    let given = if earlier.copied.contains(&b'%') {
        earlier.copied.clone()
    } else {
        [&earlier.copied[..], &step.copied].concat()
    };
    let message = format!("{} is given the argument {}", cx.quote(span), quote(given));
    let finding = Diagnostic::new(rules::LEAKED_ARGUMENT, span, message)
        .related(source, "the game keeps this argument for the rest of the line")
        .help("`set` a variable to the first value on a line of its own");
    cx.report(if mutates {
        finding.severity(Severity::Error).label("so this changes the value instead of reading it")
    } else {
        finding.label("so it gives something else")
    });
}
