//! Operators that DG lacks and parentheses that do not pair, which make it cut an expression wrongly.

use bstr::ByteSlice;
use trigc_dg_text::value::starts_with;
use trigc_dg_text::{Expr, ExprKind, Operator, Range};
use trigc_diagnostics::{Diagnostic, Fix, Safety, Severity};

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

/// Returns whether the expression is garbled.
pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>, line: &Parsed<'_>) -> bool {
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
    let (before, end) = line.text(&range).split_at(range.len().saturating_sub(THEN.len()));
    if !end.eq_ignore_ascii_case(THEN) || line.line.kind == LineKind::Command {
        return false;
    }
    let mut last = expression;
    while let ExprKind::Binary { right, .. } = &last.kind {
        last = right;
    }
    let (severity, label, safety) = match before.trim_ascii_end().last() {
        Some(b')') if last.kind != ExprKind::Leaf => {
            (Severity::Note, "the game ignores it", Safety::Safe)
        }
        Some(b'%' | b'"' | b')' | b'0'..=b'9') => {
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

/// The line, with spaces before `range`, and each reference and quotation made all `%` or `"`.
fn outside_references(line: &Parsed<'_>, range: &Range) -> Vec<u8> {
    let mut bytes = line.bytes()[..range.end].to_vec();
    bytes[..range.start].fill(b' ');
    for found in line.uses_in(range).filter(|found| found.reference.closed) {
        bytes[found.reference.range.clone()].fill(b'%');
    }
    let (mut is_quoted, first) = (false, bytes.find_byte(b'"').unwrap_or(bytes.len()));
    for byte in &mut bytes[first..] {
        is_quoted ^= *byte == b'"';
        if is_quoted {
            *byte = b'"';
        }
    }
    bytes
}

fn parentheses(cx: &mut Context<'_>, line: &Parsed<'_>, bare: &[u8]) -> bool {
    let mut open = Vec::new();
    let is_stray = |&at: &usize| {
        open.extend((bare[at] == b'(').then_some(at));
        bare[at] == b')' && open.pop().is_none()
    };
    let (at, message, label) =
        match (memchr::memchr2_iter(b'(', b')', bare).find(is_stray), open.first()) {
            (Some(at), _) => {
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
    bytes: &[u8],
) -> bool {
    let is_eval = line.line.kind == LineKind::Command;
    let mut at = 0;
    let declared = &cx.known.vocabulary.operators;
    let may_start = |byte: &u8| match declared[..] {
        [] => matches!(byte, b'=' | b'!' | b'<' | b'>' | b'~' | b'/' | b'&' | b'|'),
        _ => true,
    };
    while let Some(skipped) = bytes[at..].iter().position(may_start) {
        at += skipped;
        let rest = &bytes[at..];
        if declared.iter().any(|declared| rest.starts_with(declared)) {
            // The expression is not the stock engine's, so nothing more can be said about it.
            return true;
        }
        let stock = Operator::at_start_of(rest).map_or(0, |operator| operator.symbol().len());
        let mut known = FOREIGN_OPERATORS.into_iter().chain([("|", Some("||"))]);
        // `eval x = 1` is reported as an assignment.
        let is_assignment = is_eval && bytes[..at].trim_ascii().is_empty();
        if let Some((written, meant)) = known
            .find(|(written, _)| written.len() > stock && starts_with(rest, written.as_bytes()))
            && !is_assignment
            && (is_between_values(bytes, at..at + written.len())
                || (!is_eval && is_between_numbers(bytes, at..at + written.len()))
                || (!is_eval && written.contains('=')))
        {
            let span = line.span(&(at..at + written.len()));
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
                    (script.trigger.span, finding.span),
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
    let may_be_phrase = || {
        line.uses.iter().filter(|found| !is_one_word(found)).any(|found| {
            found.holds.may_be(Holds::TYPED | Holds::UNKNOWN)
                || (found.holds == Holds::TEXT && is_name(found))
        })
    };
    for (word, meant) in [(" and ", "&&"), (" or ", "||")] {
        for at in (0..text.len())
            .filter(|&at| text[at] == b' ' && starts_with(&text[at..], word.as_bytes()))
        {
            // `red or blue` is a phrase only where it is compared with speech or a name.
            if !may_be_phrase() || is_between_values(text, at..at + word.len()) {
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
