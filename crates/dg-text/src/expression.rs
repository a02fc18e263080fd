//! Cuts an expression as the engine does: at the leftmost occurrence of the loosest operator. So
//! each operator has a level of its own and groups to the right.

use alloc::boxed::Box;

use crate::value::{count, is_space};
use crate::{Operator, Range};

/// Text nested deeper than this is a leaf. No line that the engine can hold gets there.
pub const MAX_DEPTH: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr {
    /// Without leading white space, but with trailing white space, which a leaf keeps.
    pub range: Range,
    pub kind: ExprKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExprKind {
    /// Text to substitute. It is empty on the left of a unary operator.
    Leaf,
    /// The engine discards whatever follows the `)`. With no `)` it loses the last byte instead.
    Group { inner: Box<Expr>, closed: bool },
    /// Both sides are always evaluated, the left one first. `at` is where the operator starts.
    Binary { operator: Operator, at: usize, left: Box<Expr>, right: Box<Expr> },
}

impl Expr {
    pub fn parse(text: &[u8]) -> Self {
        Self::parse_range(text, 0..text.len())
    }

    /// Parses a part of `line`; ranges stay relative to `line`.
    pub fn parse_range(line: &[u8], range: Range) -> Self {
        Self::nested(line, range, 0)
    }

    fn nested(line: &[u8], range: Range, depth: usize) -> Self {
        let text = line.get(range.clone()).unwrap_or_default();
        let indent = count(text, is_space);
        let (text, start, end) = (&text[indent..], range.start + indent, range.end);
        let part = |range| Box::new(Self::nested(line, range, depth + 1));
        let kind = if depth == MAX_DEPTH {
            ExprKind::Leaf
        } else if let Some((operator, offset)) = loosest_operator(text) {
            let at = start + offset;
            let (left, right) = (part(start..at), part(at + operator.symbol().len()..end));
            ExprKind::Binary { operator, at, left, right }
        } else if text.starts_with(b"(") {
            let close = closing_parenthesis(text);
            let length = close.unwrap_or(text.len() - 1).max(1);
            ExprKind::Group { inner: part(start + 1..start + length), closed: close.is_some() }
        } else {
            ExprKind::Leaf
        };
        Self { range: start..end, kind }
    }

    /// The expression inside any number of parentheses.
    pub fn ungrouped(&self) -> &Self {
        let mut expr = self;
        while let ExprKind::Group { inner, .. } = &expr.kind {
            expr = inner;
        }
        expr
    }

    /// Visits this expression and all those inside it, parents first and then left to right.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match &self.kind {
            ExprKind::Leaf => {}
            ExprKind::Group { inner, .. } => inner.walk(visit),
            ExprKind::Binary { left, right, .. } => {
                left.walk(visit);
                right.walk(visit);
            }
        }
    }
}

/// Whether `value` can be pasted into an `eval` line without changing how the line is cut: it
/// starts with a visible byte and holds nothing that is syntax.
pub fn is_inert(value: &[u8]) -> bool {
    value.first().is_some_and(|&first| !is_space(first)) && !value.iter().copied().any(is_syntax)
}

fn is_syntax(byte: u8) -> bool {
    matches!(byte, b'!' | b'"' | b'%' | b'&' | b'('..=b'+' | b'-' | b'/' | b'<'..=b'>' | b'\\' | b'|')
}

fn loosest_operator(text: &[u8]) -> Option<(Operator, usize)> {
    let mut loosest: Option<(Operator, usize)> = None;
    let mut at = 0;
    while let Some(skipped) = text[at..].iter().position(|&byte| is_syntax(byte)) {
        at += skipped;
        let rest = &text[at..];
        if let Some(operator) = Operator::at_start_of(rest)
            && loosest.is_none_or(|(best, _)| operator < best)
        {
            loosest = Some((operator, at));
        }
        let last = match rest[0] {
            b'(' => closing_parenthesis(rest),
            b'"' => closing_quote(rest),
            _ => Some(0),
        };
        at += last.map_or(rest.len(), |last| last + 1);
    }
    loosest
}

/// The match of the `(` that `text` starts with.
fn closing_parenthesis(text: &[u8]) -> Option<usize> {
    let (mut open, mut at) = (0usize, 0);
    loop {
        match text.get(at)? {
            b'(' => open += 1,
            b')' if open == 1 => return Some(at),
            b')' => open -= 1,
            b'"' => at += closing_quote(&text[at..])?,
            _ => {}
        }
        at += 1;
    }
}

/// The match of the `"` that `text` starts with.
pub(crate) fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match text.get(at)? {
            b'"' => return Some(at),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}
