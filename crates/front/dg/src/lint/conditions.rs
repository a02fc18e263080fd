//! Expressions that do not test what they say.

use trigc_dg_text::{Expr, ExprKind, Operator, Range, value};
use trigc_diagnostics::{Diagnostic, Fix, Safety, Severity, quote};

use super::Context;
use super::repeats::Manner;
use crate::analysis::{Holds, Parsed, Script, Use};
use crate::rules;
use crate::syntax::LineKind;

/// What other languages write, and what DG has for it. Longer spellings come first.
const FOREIGN_OPERATORS: [(&str, Option<&str>); 12] = [
    ("===", Some("==")),
    ("!==", Some("!=")),
    ("=/=", Some("!=")),
    ("=/", Some("/=")),
    ("=!", Some("!=")),
    ("=>", Some(">=")),
    ("=<", Some("<=")),
    ("<>", Some("!=")),
    ("~=", None),
    ("//", None),
    ("=", Some("==")),
    ("&", Some("&&")),
];

/// Faults after which the expression is cut in the wrong places.
pub(super) fn check_syntax(cx: &mut Context<'_>, script: &Script<'_>, line: &Parsed<'_>) -> bool {
    let Some(expression) = &line.expression else { return false };
    let bare = outside_references(line, &expression.range);
    parentheses(cx, line, &bare)
        || foreign_operator(cx, script, line, &bare)
        || word_operator(cx, line, expression)
        || trailing_then(cx, line, expression)
}

/// `then` after `)` is dropped and harms nothing. After a number or a reference it joins the value.
fn trailing_then(cx: &mut Context<'_>, line: &Parsed<'_>, expression: &Expr) -> bool {
    const THEN: &[u8] = b" then";
    let range = line.trimmed(&expression.range);
    let text = line.text(&range).to_ascii_lowercase();
    let Some(before) = text.strip_suffix(THEN).filter(|_| line.line.kind != LineKind::Command)
    else {
        return false;
    };
    let (severity, label, safety) = match before.trim_ascii_end().last() {
        Some(b')') => (Severity::Note, "the game ignores it", Safety::Safe),
        Some(b'%' | b'"' | b'0'..=b'9') => {
            (Severity::Error, "it becomes part of the value before it", Safety::Unsafe)
        }
        _ => return false,
    };
    let start = range.end - THEN.len();
    let span = line.span(&(start + 1..range.end));
    let finding = Diagnostic::new(rules::UNKNOWN_OPERATOR, span, "DG has no `then`")
        .severity(severity)
        .label(label)
        .help("remove it")
        .fix(Fix::replace(safety, line.span(&(start..range.end)), ""));
    cx.report(finding) && severity == Severity::Error
}

/// The bytes of `range` that are in no reference and no quotes, with their offsets.
fn outside_references(line: &Parsed<'_>, range: &Range) -> Vec<(usize, u8)> {
    let mut bytes: Vec<_> = range.clone().zip(line.text(range).iter().copied()).collect();
    for found in line.uses_in(range).filter(|found| found.reference.closed) {
        let inside = &found.reference.range;
        bytes[inside.start - range.start..inside.end - range.start]
            .iter_mut()
            .for_each(|(_, byte)| *byte = b'%');
    }
    let mut is_quoted = false;
    for (_, byte) in &mut bytes {
        is_quoted ^= *byte == b'"';
        if is_quoted {
            *byte = b'"';
        }
    }
    bytes
}

fn parentheses(cx: &mut Context<'_>, line: &Parsed<'_>, bare: &[(usize, u8)]) -> bool {
    let mut open = Vec::new();
    let is_stray = |&&(at, byte): &&(usize, u8)| {
        open.extend((byte == b'(').then_some(at));
        byte == b')' && open.pop().is_none()
    };
    let (at, message, label) = match (bare.iter().find(is_stray), open.first()) {
        (Some(&(at, _)), _) => {
            (at, "this `)` has no `(`", "it becomes part of the value before it, or is dropped")
        }
        (None, Some(&at)) => {
            (at, "this `(` has no `)`", "the game drops the line's last character instead")
        }
        (None, None) => return false,
    };
    cx.report(
        Diagnostic::new(rules::UNBALANCED_PARENTHESES, line.span(&(at..at + 1)), message)
            .label(label),
    )
}

fn foreign_operator(
    cx: &mut Context<'_>,
    script: &Script<'_>,
    line: &Parsed<'_>,
    bare: &[(usize, u8)],
) -> bool {
    let bytes: Vec<u8> = bare.iter().map(|&(_, byte)| byte).collect();
    let is_eval = line.line.kind == LineKind::Command;
    let mut at = 0;
    while let Some(rest) = bytes.get(at..).filter(|rest| !rest.is_empty()) {
        if cx.vocabulary.operators.iter().any(|declared| rest.starts_with(declared.as_bytes())) {
            // The expression is not the stock engine's, so nothing more can be said about it.
            return true;
        }
        let stock = Operator::at_start_of(rest).map_or(0, |operator| operator.symbol().len());
        let mut known = FOREIGN_OPERATORS.into_iter().chain([("|", Some("||"))]);
        // `eval x = 1` is reported as an assignment.
        let is_assignment = is_eval && bytes[..at].trim_ascii().is_empty();
        if let Some((written, meant)) =
            known.find(|(written, _)| written.len() > stock && rest.starts_with(written.as_bytes()))
            && !is_assignment
            && (is_between_values(&bytes, at..at + written.len())
                || (!is_eval && is_between_numbers(&bytes, at..at + written.len()))
                || (!is_eval && written.contains('=')))
        {
            let span = line.span(&(bare[at].0..bare[at].0 + written.len()));
            let finding = Diagnostic::new(
                rules::UNKNOWN_OPERATOR,
                span,
                format!("`{written}` is not an operator"),
            );
            let finding = finding.label(if is_eval {
                "the result is not what the line says"
            } else {
                "the condition does not test this"
            });
            return match meant {
                Some(meant) => cx.report(with_operator(finding, meant, rest)),
                None => cx.report_word(
                    Manner::Unknown,
                    rules::UNKNOWN_OPERATOR,
                    written.as_bytes(),
                    script.trigger.span,
                    |_| finding,
                ),
            };
        }
        at += stock.max(1);
    }
    false
}

/// Whether `range` is beside a reference or a parenthesis, where it cannot be part of a phrase.
fn is_between_values(text: &[u8], range: Range) -> bool {
    matches!(text[..range.start].trim_ascii_end().last(), Some(b'%' | b')'))
        || matches!(text[range.end..].trim_ascii_start().first(), Some(b'%' | b'(' | b'!'))
}

/// Joining a bare word on with `||` or `&&` would only be another mistake.
fn with_operator(finding: Diagnostic, meant: &str, rest: &[u8]) -> Diagnostic {
    if matches!(meant, "||" | "&&") && !rest.contains(&b'%') {
        return finding
            .help(format!("write each comparison in full, and join them with `{meant}`"));
    }
    finding.did_you_mean(Some(meant))
}

fn is_between_numbers(text: &[u8], range: Range) -> bool {
    let sides =
        [text[..range.start].trim_ascii_end().last(), text[range.end..].trim_ascii_start().first()];
    sides.iter().all(|side| side.is_some_and(u8::is_ascii_digit))
}

/// `and` or `or` for `&&` or `||`.
fn word_operator(cx: &mut Context<'_>, line: &Parsed<'_>, expression: &Expr) -> bool {
    if line.line.kind == LineKind::Command {
        return false;
    }
    let text = line.text(&expression.range);
    let is_name = |found: &Use<'_>| {
        found.reference.steps.last().is_some_and(|step| line.text(&step.field) != b"sex")
    };
    let is_one_word =
        |found: &&Use<'_>| line.text(&found.reference.name).eq_ignore_ascii_case(b"cmd");
    let may_be_phrase = line.uses.iter().filter(|found| !is_one_word(found)).any(|found| {
        found.holds.may_be(Holds::TYPED | Holds::UNKNOWN)
            || (found.holds == Holds::TEXT && is_name(found))
    });
    for (word, meant) in [(" and ", "&&"), (" or ", "||")] {
        for (at, _) in text
            .windows(word.len())
            .enumerate()
            .filter(|(_, window)| window.eq_ignore_ascii_case(word.as_bytes()))
        {
            // `red or blue` is a phrase only where it is compared with speech or a name.
            if !may_be_phrase || is_between_values(text, at..at + word.len()) {
                let start = expression.range.start + at + 1;
                let span = line.span(&(start..start + word.len() - 2));
                let finding = Diagnostic::new(
                    rules::UNKNOWN_OPERATOR,
                    span,
                    format!("{} is not an operator", cx.quote(span)),
                );
                let finding = finding.label("the condition does not test this");
                return cx.report(with_operator(finding, meant, &text[at..]));
            }
        }
    }
    false
}

pub(super) fn check(cx: &mut Context<'_>, line: &Parsed<'_>) {
    let Some(expression) = &line.expression else { return };
    let is_condition = !matches!(line.line.kind, LineKind::Switch { .. } | LineKind::Command);
    let mut fault = None;
    expression.walk(&mut |part| {
        fault = fault
            .take()
            .or_else(|| discarded(cx, line, part).or_else(|| comparison(cx, line, part)));
    });
    let fault = fault.or_else(|| constant(cx, line, expression, true).filter(|_| is_condition));
    cx.found.findings.extend(fault);
}

fn discarded(cx: &Context<'_>, line: &Parsed<'_>, part: &Expr) -> Option<Diagnostic> {
    let ExprKind::Group { inner, closed: true } = &part.kind else { return None };
    let range = line.trimmed(&(inner.range.end + 1..part.range.end));
    let span = line.span(&range);
    (!range.is_empty() && !line.text(&range).eq_ignore_ascii_case(b"then")).then(|| {
        let message = format!("there is no operator between `)` and {}", cx.quote(span));
        Diagnostic::new(rules::UNKNOWN_OPERATOR, span, message)
            .label("the game ignores this part")
            .help("join the parts with `&&` or `||`")
    })
}

fn comparison(cx: &Context<'_>, line: &Parsed<'_>, part: &Expr) -> Option<Diagnostic> {
    let ExprKind::Binary { operator, at, left, right } = &part.kind else { return None };
    let span_of = |side: &Expr| line.span(&line.trimmed(&side.range));
    let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
    let is_order = (Operator::LessOrEqual..=Operator::Greater).contains(operator);
    for (side, other) in [(left, right), (right, left)] {
        let text = value::trim(line.text(&side.range));
        // Quotes round the text that is searched do no harm.
        let is_sought = *operator == Operator::Contains && side.range.start > *at;
        if let [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] = text
            && (is_equality || is_sought)
            && (line.sole_use(&other.range).is_some() || is_unquoted_text(line, other))
        {
            let finding = Diagnostic::new(
                rules::QUOTED_COMPARISON,
                span_of(side),
                format!("the quotes of {} are part of the text", quote(text)),
            )
            .label("it matches only a value that has quotes too")
            .help(if inner.is_empty() {
                "test for an empty value with `!`, as in `!%arg%`"
            } else {
                "remove the quotes"
            });
            let is_plain = trigc_dg_text::is_inert(inner)
                || line
                    .sole_use(&(side.range.start + 1..side.range.start + 1 + inner.len()))
                    .is_some();
            return Some(if is_plain {
                finding.fix(Fix::replace(Safety::Unsafe, span_of(side), inner))
            } else {
                finding
            });
        }
        let is_number = line.number(&other.range).map_or(
            line.sole_use(&other.range).is_some() && line.value(other) == Holds::NUMBER,
            |_| true,
        );
        // As text, an entity sorts after 1 and nothing sorts before 0, so `> 0` and `< 1` work.
        let is_presence = is_order && matches!(line.number(&other.range), Some(0 | 1));
        if (is_equality || is_order)
            && !is_presence
            && line.value(side).is_only(Holds::ENTITY)
            && is_number
        {
            let holds = line.value(side).describe().unwrap_or_default();
            let finding = Diagnostic::new(
                rules::ENTITY_AS_NUMBER,
                span_of(side),
                format!("{} is {holds}, not a number", cx.quote(span_of(side))),
            );
            let is_id =
                value::trim(line.text(&other.range)).to_ascii_lowercase().ends_with(b".id%");
            let meant = text
                .strip_suffix(b"%")
                .map(|start| [start, if is_id { b".id%" } else { b".vnum%" }].concat());
            let finding = finding.label("it never equals one");
            return Some(if line.number(&other.range) == Some(0) {
                finding.help("test for none with `!` before it")
            } else {
                finding.did_you_mean(meant)
            });
        }
    }
    let is_text = |side: &Expr| line.value(side) == Holds::TEXT;
    (*operator == Operator::GreaterOrEqual && (is_text(left) || is_text(right))).then(|| {
        Diagnostic::new(
            rules::TEXT_COMPARED_BACKWARDS,
            line.span(&(*at..at + 2)),
            "`>=` is used on text",
        )
        .label("for text the game works out `<=` instead")
        .help("swap the two sides and write `<=`")
    })
}

fn is_unquoted_text(line: &Parsed<'_>, side: &Expr) -> bool {
    let text = line.literal(&side.range).filter(|_| side.kind == ExprKind::Leaf);
    text.is_some_and(|text| text.first().is_some_and(u8::is_ascii_alphanumeric))
}

/// A part of a condition that is always true or always false, whatever happens in the game.
fn constant(
    cx: &Context<'_>,
    line: &Parsed<'_>,
    part: &Expr,
    is_whole: bool,
) -> Option<Diagnostic> {
    let part = part.ungrouped();
    let range = line.trimmed(&part.range);
    let (text, span) = (line.text(&range), line.span(&range));
    let always = |label: &str, help: &str| {
        let message = format!("{} does not depend on anything in the game", cx.quote(span));
        Some(Diagnostic::new(rules::CONSTANT_CONDITION, span, message).label(label).help(help))
    };
    match &part.kind {
        ExprKind::Binary { operator: Operator::Or | Operator::And, left, right, .. } => {
            constant(cx, line, left, false).or_else(|| constant(cx, line, right, false))
        }
        ExprKind::Binary { operator: Operator::Not, left, right, .. }
            if line.trimmed(&left.range).is_empty() =>
        {
            constant(cx, line, right, false)
        }
        ExprKind::Binary { .. }
            if !text.contains(&b'%') && text.iter().any(u8::is_ascii_alphabetic) =>
        {
            always("both sides are plain text", "put percent signs round a variable, as in `%arg%`")
        }
        ExprKind::Leaf if text.is_empty() => {
            let finding = Diagnostic::new(
                rules::CONSTANT_CONDITION,
                line.line.span(),
                "a part of this condition is missing",
            );
            Some(finding.label("an empty part is always false"))
        }
        // `while 1` is meant.
        ExprKind::Leaf if is_whole && line.number(&range).is_some() => None,
        ExprKind::Leaf if !text.contains(&b'%') => {
            let label = if value::is_true(text) {
                "text by itself is always true"
            } else {
                "this is always false"
            };
            always(
                label,
                if is_whole {
                    "put percent signs round a variable, as in `%arg%`"
                } else {
                    "write each comparison in full, as in `%arg% == red || %arg% == blue`"
                },
            )
        }
        ExprKind::Leaf
            if line.uses_in(&range).map(|found| found.reference.range.len()).sum::<usize>()
                < text.len()
                    - text.iter().filter(|&&byte| byte == b' ').count().min(text.len()) =>
        {
            let finding = Diagnostic::new(
                rules::CONSTANT_CONDITION,
                span,
                format!("{} has no operator", cx.quote(span)),
            );
            let help = if text.starts_with(b"%%") {
                "only `eval` substitutes twice, so `eval` this into a variable first"
            } else {
                "add an operator such as `==`"
            };
            Some(finding.label("it is text, and text is true unless it starts with 0").help(help))
        }
        _ => None,
    }
}
