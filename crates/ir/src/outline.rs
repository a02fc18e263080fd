//! What an editor shows beside the findings and symbols.

use trigc_diagnostics::{Span, Spanned};

/// A word of a dialect's vocabulary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// As an author types it.
    pub name: String,
    /// Such as "command" or "field".
    pub kind: &'static str,
    /// The term with its arguments.
    pub signature: String,
    pub doc: String,
}

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// Where a term is used.
    pub terms: Vec<Spanned<Term>>,
    /// Words to show after a span that is cryptic by itself.
    pub hints: Vec<Spanned<String>>,
    /// Blocks that can be folded, beside the triggers themselves.
    pub folds: Vec<Span>,
}
