//! Sums that DG works out in another order than school does, and text that it takes for a sum.

use trigc_dg_text::{Expr, ExprKind, Operator};
use trigc_diagnostics::{Diagnostic, Fix, Safety, text};

use super::Context;
use crate::analysis::Parsed;
use crate::rules;
use crate::vocabulary::Quirk;

pub(super) fn check(cx: &mut Context<'_>, line: &Parsed<'_>) {
    let Some(expression) = &line.expression else { return };
    let mut fault = None;
    expression.walk(&mut |part| fault = fault.take().or_else(|| cut_text(cx, line, part)));
    let is_stock = !cx.vocabulary.has(Quirk::OwnArithmetic);
    cx.found.findings.extend(fault.or_else(|| misgrouped(line, expression).filter(|_| is_stock)));
}

fn cut_text(cx: &Context<'_>, line: &Parsed<'_>, part: &Expr) -> Option<Diagnostic> {
    let ExprKind::Binary { operator, at, left, right } = &part.kind else { return None };
    let is_word = |side: &Expr| {
        let text = line
            .literal(&side.range)
            .filter(|_| side.kind == ExprKind::Leaf && !is_in_second_pass(line, side));
        text.is_some_and(|text| text.first().is_some_and(u8::is_ascii_alphabetic))
    };
    let cuts = match operator {
        Operator::Not => !line.trimmed(&left.range).is_empty(),
        _ => operator.is_arithmetic() && (is_word(left) || is_word(right)),
    };
    let span = line.span(&line.trimmed(&part.range));
    cuts.then(|| {
        let message = format!("the {} in {} is an operator", cx.quote(line.span(&(*at..at + 1))), cx.quote(span));
        Diagnostic::new(rules::TEXT_CUT_BY_OPERATOR, span, message)
            .label("words count as 0, and the whole becomes a number")
            .help("put percent signs round a variable; to keep text as it is, `set` a variable to it and use that")
    })
}

fn is_in_second_pass(line: &Parsed<'_>, side: &Expr) -> bool {
    line.uses
        .iter()
        .any(|found| !found.reference.closed && found.reference.range.end <= side.range.end)
}

/// The outermost sum that the engine groups in an unusual way.
fn misgrouped(line: &Parsed<'_>, part: &Expr) -> Option<Diagnostic> {
    match &part.kind {
        ExprKind::Leaf => None,
        ExprKind::Group { inner, .. } => misgrouped(line, inner),
        ExprKind::Binary { .. } if differs(line, part) => Some(finding(line, part)),
        ExprKind::Binary { left, right, .. } => {
            misgrouped(line, left).or_else(|| misgrouped(line, right))
        }
    }
}

fn arithmetic(part: &Expr) -> Option<(Operator, &Expr, &Expr)> {
    match &part.kind {
        ExprKind::Binary { operator, left, right, .. } if operator.is_arithmetic() => {
            Some((*operator, left, right))
        }
        _ => None,
    }
}

fn differs(line: &Parsed<'_>, part: &Expr) -> bool {
    use Operator::*;
    let Some((operator, left, right)) = arithmetic(part) else { return false };
    let is_blank = |side: &Expr| line.trimmed(&side.range).is_empty();
    let regroups = match (operator, arithmetic(right)) {
        // `a - -b` is `a - (0 - b)`, as usual.
        (Subtract, Some((Subtract, inner_left, inner_right))) => {
            !is_blank(inner_left) || matches!(arithmetic(inner_right), Some((Add | Subtract, ..)))
        }
        (Subtract, Some((Add, ..))) | (Divide, Some((Divide | Multiply, ..))) => true,
        _ => false,
    };
    let mut last = (operator, left);
    while let Some((inner, _, right)) = arithmetic(last.1) {
        last = (inner, right);
    }
    let loses_sign =
        operator == Subtract && matches!(last.0, Multiply | Divide) && is_blank(last.1);
    regroups || loses_sign || differs(line, left) || differs(line, right)
}

fn finding(line: &Parsed<'_>, part: &Expr) -> Diagnostic {
    let span = line.span(&line.trimmed(&part.range));
    let mut terms = Vec::new();
    flatten(line, part, None, &mut terms);
    let meant = as_usual(&terms);
    let message = format!("the game reads this as `{}`", text(&as_the_engine_reads(line, part)));
    Diagnostic::new(rules::MISLEADING_ARITHMETIC, span, message)
        .label("each operator groups to the right, and `-` comes last of all")
        .help(format!("for the usual order, write `{}`", text(&meant)))
        .fix(Fix::replace(Safety::Unsafe, span, meant))
}

/// The expression with the parentheses that the engine's order implies.
pub(crate) fn as_the_engine_reads(line: &Parsed<'_>, part: &Expr) -> Vec<u8> {
    let Some((operator, left, right)) = arithmetic(part) else {
        let text = line.text(&line.trimmed(&part.range));
        return if text.is_empty() { b"0".to_vec() } else { text.to_vec() };
    };
    let side = |side| parenthesised(as_the_engine_reads(line, side), arithmetic(side).is_some());
    [&side(left), &b" "[..], operator.symbol().as_bytes(), b" ", &side(right)].concat()
}

fn parenthesised(text: Vec<u8>, is_needed: bool) -> Vec<u8> {
    if is_needed { [b"(", &text[..], b")"].concat() } else { text }
}

/// An operand, and the operator before it.
type Operand = (Option<Operator>, Vec<u8>);

/// Lists the operands from left to right. A sign becomes part of the operand that it belongs to.
fn flatten(line: &Parsed<'_>, part: &Expr, before: Option<Operator>, terms: &mut Vec<Operand>) {
    if let Some((operator, left, right)) = arithmetic(part) {
        flatten(line, left, before, terms);
        return flatten(line, right, Some(operator), terms);
    }
    let text = line.text(&line.trimmed(&part.range));
    match (terms.last_mut(), before) {
        (Some((_, blank)), Some(sign)) if blank.is_empty() => {
            *blank = [b"(", sign.symbol().as_bytes(), text, b")"].concat()
        }
        _ => terms.push((before, text.to_vec())),
    }
}

/// Multiplies and divides first, and otherwise goes from left to right.
fn as_usual(terms: &[Operand]) -> Vec<u8> {
    let is_in_product =
        |_: &Operand, next: &Operand| matches!(next.0, Some(Operator::Multiply | Operator::Divide));
    let products: Vec<Operand> =
        terms.chunk_by(is_in_product).map(|product| (product[0].0, leftwards(product))).collect();
    leftwards(&products)
}

fn leftwards(terms: &[Operand]) -> Vec<u8> {
    let mut text = Vec::new();
    for (index, (operator, operand)) in terms.iter().enumerate() {
        text = match operator.filter(|_| index > 0) {
            Some(operator) => [
                &parenthesised(text, index > 1),
                &b" "[..],
                operator.symbol().as_bytes(),
                b" ",
                operand,
            ]
            .concat(),
            None => operand.clone(),
        };
    }
    text
}
