//! Statements that store something else, or somewhere else, than was meant.

use std::cell::LazyCell;

use bstr::ByteSlice;
use trigc_dg_text::{Expr, ExprKind, Operator, Verb, is_filler};
use trigc_diagnostics::{Diagnostic, Fix, Safety};

use super::Context;
use crate::analysis::{Holds, Name, NameSet, Origin, Parsed, Script, Use, Word};
use crate::rules;
use crate::vocabulary::Argument;

/// Returns whether the line writes another variable, or another value, than it seems to.
pub(super) fn check(cx: &mut Context<'_>, line: &Parsed<'_>) -> bool {
    let (Some(verb), Some(name)) = (line.verb(), target(line)) else { return false };
    let is_unset = line
        .sole_use(&name.range)
        .is_some_and(|found| found.steps.is_empty() && matches!(found.origin, Origin::Nowhere));
    let fault = unusable_name(cx, line, verb, name).or_else(|| equals_sign(line, verb, name));
    is_unset || fault.is_some_and(|finding| cx.report(finding))
}

fn target<'a>(line: &'a Parsed<'_>) -> Option<&'a Word> {
    line.statement_argument(Argument::Name).or(line.statement_argument(Argument::Variable))
}

/// The assignments that are slips or idioms, depending on what the rest of the trigger does.
pub(super) fn check_set_or_eval(cx: &mut Context<'_>, script: &Script<'_>) {
    let uses = LazyCell::new(|| Uses::new(script));
    let mut reported = NameSet::default();
    for line in &script.lines {
        if let Some(found) = target(line)
            .and_then(|name| line.sole_use(&name.range))
            .filter(|found| found.steps.is_empty())
        {
            let name = line.text(&found.reference.name);
            let is_slip = matches!(found.origin, Origin::Nowhere)
                || (found.holds.is_only(Holds::NUMBER | Holds::ENTITY)
                    && !uses.indices.contains(name)
                    && !uses.is_key(name))
                || (line.written_global().is_some()
                    && found.holds == Holds::TEXT
                    && !uses.names.contains(name)
                    && script.written.contains(name));
            if is_slip && !reported.contains(name) {
                reported.insert(Name::Exact(name));
                cx.report(percent_signs(cx, line, found));
            }
        } else if let (Some(Name::Exact(name)), Some(value)) = (line.written, sum(line))
            && (uses.read_outside_eval.contains(name) || !uses.read_in_eval.contains(name))
        {
            cx.report(unevaluated(cx, line, value));
        }
    }
}

/// How a trigger uses its variables.
#[derive(Default)]
struct Uses {
    /// Counters, and variables that go into other names: their values are meant to be names.
    indices: NameSet,
    /// Variables that hold the name of a local, or whose value is used as one.
    names: NameSet,
    /// `eval` works out whatever is pasted into it, so a sum that goes only there does no harm.
    read_in_eval: NameSet,
    read_outside_eval: NameSet,
    /// Variables that are given a value from the game.
    computed: NameSet,
    /// Variables whose value names a global that is stored, deleted or asked for.
    global_names: NameSet,
}

impl Uses {
    /// Whether a number from the game, such as a vnum, serves as the name of a local and a global.
    fn is_key(&self, name: &[u8]) -> bool {
        [&self.computed, &self.names, &self.global_names].iter().all(|set| set.contains(name))
    }

    fn new(script: &Script<'_>) -> Self {
        let mut uses = Self::default();
        for line in &script.lines {
            let value =
                line.statement_argument(Argument::Text).map(|word| line.literal(&word.range));
            let named_by =
                line.statement_argument(Argument::Name).and_then(|word| line.sole_use(&word.range));
            match (named_by, line.written) {
                (Some(found), _) => {
                    uses.names.insert(Name::Exact(line.text(&found.reference.name)))
                }
                (_, Some(name))
                    if value.flatten().is_some_and(|value| script.written.contains(value)) =>
                {
                    uses.names.insert(name)
                }
                _ => {}
            }
            if let Some(name @ Name::Exact(own)) = line.written
                && line
                    .uses
                    .iter()
                    .any(|it| !line.text(&it.reference.name).eq_ignore_ascii_case(own))
            {
                uses.computed.insert(name);
            }
            let stored = line.statement_argument(Argument::Variable).map(|it| line.text(&it.range));
            let asked = line.asked_for();
            for text in stored.into_iter().chain(asked) {
                if let [b'%', name @ .., b'%'] = text {
                    uses.global_names.insert(Name::Exact(name));
                }
            }
            let bytes = line.bytes();
            let is_index = bytes.windows(2).any(|pair| pair == b"%%")
                || (line.verb() == Some(Verb::Eval)
                    && [&b"+1"[..], b"+ 1"]
                        .iter()
                        .any(|step| bytes.trim_ascii_end().ends_with(step)));
            for name in line.uses.iter().map(|found| Name::Exact(line.text(&found.reference.name)))
            {
                let reads = if line.verb() == Some(Verb::Eval) {
                    &mut uses.read_in_eval
                } else {
                    &mut uses.read_outside_eval
                };
                reads.insert(name);
                if is_index {
                    uses.indices.insert(name);
                }
            }
        }
        uses
    }
}

fn percent_signs(cx: &Context<'_>, line: &Parsed<'_>, found: &Use<'_>) -> Diagnostic {
    let span = line.span(&found.reference.range);
    let is_unset = matches!(found.origin, Origin::Nowhere);
    Diagnostic::new(
        rules::PERCENT_SIGNS_ON_NAME,
        span,
        format!("{} is substituted before it is used as a name", cx.quote(span)),
    )
    .label(if is_unset {
        "it is empty, so the next word is taken as the name"
    } else {
        "the variable's value is taken as the name"
    })
    .did_you_mean(Some(line.text(&found.reference.name)))
}

fn unusable_name(
    cx: &Context<'_>,
    line: &Parsed<'_>,
    verb: Verb,
    name: &Word,
) -> Option<Diagnostic> {
    let span = line.span(&name.range);
    let unusable = |span, message: String, label: &str| {
        Diagnostic::new(rules::UNUSABLE_NAME, span, message).label(label)
    };
    let rest = name.range.end..line.bytes().len();
    if matches!(verb, Verb::Global | Verb::Unset) && !rest.is_empty() {
        let finding = unusable(
            line.span(&rest),
            format!("what follows {} is part of the name", cx.quote(span)),
            "the game finds no such variable",
        );
        let is_blank = line.trimmed(&rest).is_empty();
        return Some(if is_blank {
            finding.help("remove the spaces at the end of the line").fix(Fix::replace(
                Safety::Unsafe,
                line.span(&rest),
                "",
            ))
        } else {
            finding.help("name one variable on each line")
        });
    }
    let Name::Exact(text) = line.name(name) else { return None };
    if is_filler(text) && matches!(verb, Verb::Set | Verb::Eval | Verb::Remote | Verb::RemoteDelete)
    {
        let message = format!("{} is a filler word, which the game drops", cx.quote(span));
        return Some(
            unusable(span, message, "the next word is taken as the name")
                .help("choose a name other than in, from, with, the, on, at and to"),
        );
    }
    (text.contains(&b'.') && line.statement_argument(Argument::Name).is_some()).then(|| {
        unusable(span, format!("{} has a dot in it", cx.quote(span)), "the game refuses to set it")
            .help("change a field through its argument, as in `nop %actor.gold(5)%`, and another's variable with `remote`")
    })
}

fn equals_sign(line: &Parsed<'_>, verb: Verb, name: &Word) -> Option<Diagnostic> {
    let inside =
        line.literal(&name.range).and_then(|name| name.find_byte(b'=')).filter(|&at| at > 0);
    let start = inside.map_or(name.range.end, |at| name.range.start + at);
    let rest = line.trimmed(&(start..line.bytes().len()));
    let [b'=', value @ ..] = line.text(&rest) else { return None };
    let (part, filler) = if inside.is_some() { ("name", " ") } else { ("value", "") };
    let is_assignment =
        matches!(verb, Verb::Set | Verb::Eval) && !value.is_empty() && !value.starts_with(b"=");
    let gap = line.span(&(rest.start..rest.end - value.trim_ascii_start().len()));
    is_assignment.then(|| {
        Diagnostic::new(
            rules::EQUALS_IN_ASSIGNMENT,
            line.span(&(rest.start..rest.start + 1)),
            "an assignment has no `=` in DG",
        )
        .label(format!("it becomes part of the {part}"))
        .help("put only a space between the name and the value")
        .fix(Fix::replace(Safety::Unsafe, gap, filler))
    })
}

fn unevaluated(cx: &Context<'_>, line: &Parsed<'_>, value: &Word) -> Diagnostic {
    let (span, keyword) = (line.span(&value.range), line.span(&(0.."set".len())));
    Diagnostic::new(
        rules::SET_WITHOUT_EVAL,
        span,
        format!("`set` stores {} without working it out", cx.quote(span)),
    )
    .label("as a number, only the first one counts")
    .help("write `eval` instead of `set`")
    .fix(Fix::replace(Safety::Unsafe, keyword, "eval"))
}

/// The value of a `set`, if it is numbers joined by operators. `10-20` and `%day%/%month%` are
/// text, so the operator has to be spaced, or one that text has no use for.
fn sum<'a>(line: &'a Parsed<'_>) -> Option<&'a Word> {
    let value =
        line.statement_argument(Argument::Text).filter(|_| line.verb() == Some(Verb::Set))?;
    line.text(&value.range).iter().find(|byte| matches!(byte, b'+' | b'-' | b'*' | b'/'))?;
    let (mut has_operator, mut is_numbers) = (false, true);
    Expr::parse_range(line.bytes(), value.range.clone()).walk(&mut |part| match &part.kind {
        ExprKind::Leaf => {
            is_numbers &= line.number(&part.range).is_some()
                || line
                    .sole_use(&part.range)
                    .is_some_and(|found| found.holds.may_be(Holds::NUMBER | Holds::UNKNOWN))
        }
        ExprKind::Group { .. } => {}
        ExprKind::Binary { operator, at, .. } => {
            is_numbers &= operator.is_arithmetic();
            has_operator |= matches!(operator, Operator::Add | Operator::Multiply)
                || line.bytes().get(at + 1) == Some(&b' ');
        }
    });
    (has_operator && is_numbers).then_some(value)
}
