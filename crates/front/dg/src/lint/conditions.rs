//! Expressions that do not test what they say.

use std::ops::Range;

use trigc_dg_text::{Expr, ExprKind, Operator, value};
use trigc_diagnostics::{Diagnostic, Fix, Safety, quote};

use super::Context;
use crate::analysis::{Holds, Parsed};
use crate::rules;
use crate::syntax::LineKind;
use crate::vocabulary::Quirk;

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
    let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
    let is_order = (Operator::LessOrEqual..=Operator::Greater).contains(operator);
    for (side, other) in [(left, right), (right, left)] {
        // Quotes round the text that is searched do no harm.
        let is_sought = *operator == Operator::Contains && side.range.start > *at;
        if (is_equality || is_sought)
            && let Some(finding) = quoted(line, side, other)
        {
            return Some(finding);
        }
        // As text, an entity sorts after 1 and nothing sorts before 0, so `> 0` and `< 1` work.
        let is_about_size = is_order && !matches!(line.number(&other.range), Some(0 | 1));
        if (is_equality || is_about_size)
            && let Some(finding) = entity_as_number(cx, line, side, other)
        {
            return Some(finding);
        }
    }
    let is_text = |side: &Expr| line.value(side) == Holds::TEXT;
    (*operator == Operator::GreaterOrEqual && (is_text(left) || is_text(right))).then(|| {
        let span = line.span(&(*at..at + 2));
        Diagnostic::new(rules::TEXT_COMPARED_BACKWARDS, span, "`>=` is used on text")
            .label("for text the game works out `<=` instead")
            .help("swap the two sides and write `<=`")
    })
}

fn quoted(line: &Parsed<'_>, side: &Expr, other: &Expr) -> Option<Diagnostic> {
    let text = value::trim(line.text(&side.range));
    let ([b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\'']) = text else { return None };
    if line.sole_use(&other.range).is_none() && !is_unquoted_text(line, other) {
        return None;
    }
    let span = line.span(&line.trimmed(&side.range));
    let message = format!("the quotes of {} are part of the text", quote(text));
    let help = match inner {
        [] => "test for an empty value with `!`, as in `!%arg%`",
        _ => "remove the quotes",
    };
    let finding = Diagnostic::new(rules::QUOTED_COMPARISON, span, message)
        .label("it matches only a value that has quotes too")
        .help(help);
    let start = side.range.start + 1;
    let is_plain =
        trigc_dg_text::is_inert(inner) || line.sole_use(&(start..start + inner.len())).is_some();
    Some(if is_plain { finding.fix(Fix::replace(Safety::Unsafe, span, inner)) } else { finding })
}

fn entity_as_number(
    cx: &Context<'_>,
    line: &Parsed<'_>,
    side: &Expr,
    other: &Expr,
) -> Option<Diagnostic> {
    let holds = Some(line.value(side)).filter(|holds| holds.is_only(Holds::ENTITY))?;
    let number = line.number(&other.range);
    let is_number = line.sole_use(&other.range).is_some() && line.value(other) == Holds::NUMBER;
    // An engine that ends a number at a space also takes nothing for 0.
    let asks_for_none = number == Some(0) && cx.vocabulary.has(Quirk::NumbersEndAtSpace);
    if (number.is_none() && !is_number) || asks_for_none {
        return None;
    }
    let span = line.span(&line.trimmed(&side.range));
    let message =
        format!("{} is {}, not a number", cx.quote(span), holds.describe().unwrap_or_default());
    let finding =
        Diagnostic::new(rules::ENTITY_AS_NUMBER, span, message).label("it never equals one");
    if number == Some(0) {
        return Some(finding.help("test for none with `!` before it"));
    }
    let is_id = value::trim(line.text(&other.range)).to_ascii_lowercase().ends_with(b".id%");
    let field: &[u8] = if is_id { b".id%" } else { b".vnum%" };
    let start = value::trim(line.text(&side.range)).strip_suffix(b"%");
    Some(finding.did_you_mean(start.map(|start| [start, field].concat())))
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
        ExprKind::Leaf => without_operator(cx, line, &range),
        _ => None,
    }
}

/// References with more than spaces beside them.
fn without_operator(
    cx: &Context<'_>,
    line: &Parsed<'_>,
    range: &Range<usize>,
) -> Option<Diagnostic> {
    let (text, span) = (line.text(range), line.span(range));
    let in_references: usize = line.uses_in(range).map(|found| found.reference.range.len()).sum();
    if in_references >= text.iter().filter(|&&byte| byte != b' ').count() {
        return None;
    }
    let help = if text.starts_with(b"%%") {
        "only `eval` substitutes twice, so `eval` this into a variable first"
    } else {
        "add an operator such as `==`"
    };
    let message = format!("{} has no operator", cx.quote(span));
    let finding = Diagnostic::new(rules::CONSTANT_CONDITION, span, message);
    Some(finding.label("it is text, and text is true unless it starts with 0").help(help))
}
