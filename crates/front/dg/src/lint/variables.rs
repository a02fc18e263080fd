//! References that are not closed, and names that nothing gives a value.

use trigc_dg_text::{Verb, value};
use trigc_diagnostics::{Diagnostic, Fix, Safety, Span, quote};

use super::repeats::Manner;
use super::{Context, Extent};
use crate::analysis::{Name, NameSet, Origin, Parsed, Pass, Script, Use, Word};
use crate::rules;
use crate::vocabulary::{Argument, Holder, Value};

pub(super) fn check_percent_signs(
    cx: &mut Context<'_>,
    script: &Script<'_>,
    line: &Parsed<'_>,
) -> bool {
    let is_text = |found: &Use<'_>| {
        let name = line.text(&found.reference.name);
        let is_garbage = name.iter().any(|&byte| value::is_space(byte))
            || name.iter().all(u8::is_ascii_punctuation);
        is_garbage && !script.written.contains(name)
    };
    let first_pass = || line.uses.iter().filter(|found| found.pass != Pass::Second);
    let runs_on = |found: &Use<'_>| {
        found.reference.steps.iter().any(|step| {
            line.text(&step.field).iter().find(|byte| b" [".contains(byte)) == Some(&b' ')
        })
    };
    let Some(found) =
        first_pass().find(|found| !found.reference.closed || is_text(found) || runs_on(found))
    else {
        return last_percent_sign(cx, line) || unpaired_in_eval(cx, line);
    };
    let range = &found.reference.range;
    let is_part =
        |byte: &&u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"_.()".contains(byte);
    let length = 1 + line.text(range)[1..].iter().take_while(is_part).count();
    let span = line.span(&(range.start..range.start + length));
    let finding = if length == 1 {
        Diagnostic::new(rules::UNCLOSED_PERCENT, span, "this `%` starts a variable")
            .help("write `%%` for a percent sign")
    } else {
        Diagnostic::new(
            rules::UNCLOSED_PERCENT,
            span,
            format!("{} has no closing `%`", cx.quote(span)),
        )
        .help("add `%` after the name")
    };
    cx.report(finding.label("the text up to the next `%`, or the end of the line, is lost"))
}

fn last_percent_sign(cx: &mut Context<'_>, line: &Parsed<'_>) -> bool {
    let start =
        line.uses_in(&(0..line.bytes().len())).last().map_or(0, |found| found.reference.range.end);
    let tail = &line.bytes()[start..];
    let signs = tail.iter().rev().take_while(|&&byte| byte == b'%').count();
    let is_substituted = line.expression.is_some() || !line.calls.is_empty();
    // After a reference it is one sign too many, which loses nothing.
    if signs % 2 == 0 || signs == tail.len() || !is_substituted || line.verb() == Some(Verb::Eval) {
        return false;
    }
    let span = line.span(&(line.bytes().len() - 1..line.bytes().len()));
    let finding = Diagnostic::new(rules::UNCLOSED_PERCENT, span, "this `%` has no partner")
        .label("the game drops it");
    cx.report(finding.help("write `%%` for a percent sign, or add the `%` that opens the variable"))
}

/// `eval a %%random.%sides%%`, where the last two signs close `%sides%` and nothing else.
fn unpaired_in_eval(cx: &mut Context<'_>, line: &Parsed<'_>) -> bool {
    let is_eval = line.verb() == Some(Verb::Eval);
    let mut signs = memchr::memchr_iter(b'%', line.expression_bytes());
    let Some(first) = is_eval.then(|| signs.next()).flatten() else { return false };
    if signs.count() % 2 == 1 || first + 1 == line.bytes().trim_ascii_end().len() {
        return false;
    }
    let span = line.span(&(first.saturating_sub(1)..first + 1));
    let finding = Diagnostic::new(rules::UNCLOSED_PERCENT, span, "this `%%` has no partner")
        .label("the game reads on past the end of the variable, into whatever was there before");
    cx.report(finding.help("close it with `%%`, as in `%%random.%sides%%%`"))
}

pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>, line: &Parsed<'_>) -> bool {
    let mut has_unknown = false;
    for found in &line.uses {
        let Some(name) = line.fixed(found, &found.reference.name) else { continue };
        let span =
            line.span(&(found.reference.name.start..found.reference.name.start + name.len()));
        match found.origin {
            Origin::Nowhere if !script.written.contains(name) => {
                has_unknown |= unset(cx, script, name, span, field_of(line, found))
            }
            Origin::BuiltIn(variable)
                if variable.gives == Value::Nothing && found.reference.steps.is_empty() =>
            {
                has_unknown |= unset(cx, script, name, span, None);
            }
            _ => {}
        }
    }
    has_unknown | stored_without_value(cx, script, line)
}

/// Locals that the trigger sets, but not on any way to the line that reads them.
pub(super) fn check_order(cx: &mut Context<'_>, script: &Script<'_>) {
    if script.is_foreign || cx.extent == Extent::Part {
        return;
    }
    let mut seen = NameSet::default();
    for (id, line) in script.iter() {
        for found in line.uses.iter().filter(|found| matches!(found.origin, Origin::Nowhere)) {
            let Some(name) = line.fixed(found, &found.reference.name) else { continue };
            if !script.written.contains(name)
                || seen.contains(name)
                || cx.globals.names.contains(name)
            {
                continue;
            }
            seen.insert(Name::Exact(name));
            let mut writers =
                script.lines.iter().filter(|it| it.verb().is_some() && it.writes(name));
            let Some(writer) = writers.next() else { continue };
            // A sum or a list that grows in several steps starts out empty on purpose.
            let grows =
                line.writes(name) && (line.verb() == Some(Verb::Set) || writers.next().is_some());
            let is_name = |word: &Word| word.range == found.reference.range;
            let named = [Argument::Name, Argument::Variable].map(|it| line.statement_argument(it));
            // A local that is set to nothing looks the same as one that is not set.
            let writes = script.iter().filter(|(_, it)| it.writes(name));
            let onward = writes.flat_map(|(id, _)| script.flow.after(id)).copied().collect();
            if grows
                || named.into_iter().flatten().any(is_name)
                || script.flow.reach(onward, |_| true)[id.0]
            {
                continue;
            }
            let message = format!("{} is read before anything can have set it", quote(name));
            let finding =
                Diagnostic::new(rules::READ_BEFORE_SET, line.span(&found.reference.name), message)
                    .label("it is always empty here")
                    .help(
                        "set it first; to keep its value for the next run, store it with `global`",
                    );
            cx.report(match std::ptr::eq(writer, line) {
                true => finding,
                false => finding.related(writer.line.span(), "no run goes from here to there"),
            });
        }
    }
}

fn field_of<'w>(line: &Parsed<'w>, found: &Use<'_>) -> Option<(&'w [u8], Span)> {
    let step = found.reference.steps.first().filter(|_| found.pass != Pass::Second)?;
    Some((line.text(&step.field), line.span(&step.field)))
}

fn unset(
    cx: &mut Context<'_>,
    script: &Script<'_>,
    name: &[u8],
    span: Span,
    field: Option<(&[u8], Span)>,
) -> bool {
    if script.binds(b"*") {
        return true;
    }
    let vocabulary = cx.vocabulary;
    let mut binders = vocabulary.types_binding(name).peekable();
    if binders.peek().is_some() {
        let mut names: Vec<_> = binders
            .filter(|known| known.kind == script.kind())
            .map(|known| known.name.as_str())
            .collect();
        names.dedup();
        return script.is_foreign || unbound(cx, script, name, span, &names);
    }
    let place = (script.trigger.span, span);
    cx.report_word(Manner::Unknown, rules::UNDEFINED_VARIABLE, name, place, |cx| {
        let finding = Diagnostic::new(
            rules::UNDEFINED_VARIABLE,
            span,
            format!("nothing sets {}", quote(name)),
        )
        .label("it is always empty");
        if let Some((field, at)) =
            field.filter(|(field, _)| script.binds(field) && vocabulary.fields.get(name).is_some())
        {
            let fix = Fix::replace(Safety::Unsafe, span, field).and(at, name);
            return finding
                .help(format!(
                    "the variable comes first: {}",
                    quote([b"%", field, b".", name, b"%"].concat())
                ))
                .fix(fix);
        }
        if let Some(variable) = vocabulary.variables.get(name) {
            return finding.help(format!("it needs a field after a dot. {}", variable.doc));
        }
        let of_actor = vocabulary
            .field(Holder::Char, name)
            .filter(|_| field.is_none() && script.binds(b"actor"));
        let bound = script.bindings().map(|it| &it.name[..]);
        let built_in = vocabulary.variables.iter().map(|known| known.name.as_bytes());
        let near = || {
            cx.suggestions
                .nearest(
                    name,
                    bound
                        .chain(script.written.exact())
                        .chain(built_in)
                        .chain(cx.stored_names(name)),
                )
                .map(<[u8]>::to_vec)
        };
        let meant = of_actor.map(|field| format!("actor.{}", field.name).into_bytes());
        cx.unless_stored_elsewhere(match meant {
            Some(_) => finding.did_you_mean(meant),
            None => cx.suggest(finding, near()),
        })
    })
}

fn unbound(
    cx: &mut Context<'_>,
    script: &Script<'_>,
    name: &[u8],
    span: Span,
    binders: &[&str],
) -> bool {
    let summary = script.summary();
    let key = [summary.as_bytes(), b" ", name].concat();
    let place = (script.trigger.span, span);
    cx.report_word(Manner::Misplaced, rules::UNBOUND_VARIABLE, &key, place, |_| {
        let article = if summary.starts_with('o') { "an" } else { "a" };
        let finding = Diagnostic::new(
            rules::UNBOUND_VARIABLE,
            span,
            format!("{article} {summary} trigger has no {}", quote(name)),
        )
        .label("it is always empty");
        match binders {
            _ if name.eq_ignore_ascii_case(b"actor") => {
                finding.help("to pick someone in the room, start with `set actor %random.char%`")
            }
            [] => finding,
            binders => finding.help(format!("it belongs to {} triggers", binders.join(", "))),
        }
    })
}

/// `global` and `remote` of a variable that the trigger does not have.
fn stored_without_value(cx: &mut Context<'_>, script: &Script<'_>, line: &Parsed<'_>) -> bool {
    let (Some(Name::Exact(name)), Some(word)) =
        (line.written_global(), line.statement_argument(Argument::Variable))
    else {
        return false;
    };
    let stored = &cx.globals.with_value;
    let may_be_global =
        line.verb() == Some(Verb::Remote) && (stored.contains(name) || stored.may_compute(name));
    if script.has_local(name) || may_be_global {
        return false;
    }
    let span = line.span(&word.range);
    let finding = Diagnostic::new(
        rules::UNDEFINED_VARIABLE,
        span,
        format!("this trigger never sets {}", quote(name)),
    )
    .label("the game logs an error and stores nothing")
    .help(format!("give it a value first, as in {}", quote([b"set ", name, b" 1"].concat())));
    let finding = cx.suggest(finding, cx.suggestions.nearest(name, script.written.exact()));
    let is_remote = line.verb() == Some(Verb::Remote);
    cx.report(if is_remote { cx.unless_stored_elsewhere(finding) } else { finding })
}
