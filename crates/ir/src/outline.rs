//! What an editor shows beside the findings and symbols.

use trigc_diagnostics::{Span, Spanned};

use crate::TermKind;

/// What an editor says of a word of a dialect's vocabulary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TermDoc {
    /// As an author types it.
    pub name: String,
    pub kind: TermKind,
    /// The term with its arguments.
    pub signature: String,
    pub doc: String,
}

/// What may be typed at some place in a script.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    pub terms: Vec<TermDoc>,
    /// Text that is read as a reference if a name belongs here. An editor tries it in place, and
    /// offers the names that the reference could have had.
    pub stand_in: Option<&'static str>,
}

impl Expected {
    /// The line that `before` ends in, without its indentation.
    pub fn last_line(before: &[u8]) -> &[u8] {
        let line = before.rsplit(|byte| matches!(byte, b'\n' | b'\r')).next();
        line.unwrap_or_default().trim_ascii_start()
    }

    /// Those of `terms` that are of one of `kinds`.
    pub fn among(
        mut terms: Vec<TermDoc>,
        kinds: &[TermKind],
        stand_in: Option<&'static str>,
    ) -> Self {
        terms.retain(|term| kinds.contains(&term.kind));
        Self { terms, stand_in }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// Where a term is used.
    pub terms: Vec<Spanned<TermDoc>>,
    /// Words to show after a span that is cryptic by itself.
    pub hints: Vec<Spanned<String>>,
    /// Blocks that can be folded, beside the triggers themselves.
    pub folds: Vec<Span>,
}

impl Extend<Outline> for Outline {
    fn extend<I: IntoIterator<Item = Outline>>(&mut self, others: I) {
        for other in others {
            self.terms.extend(other.terms);
            self.hints.extend(other.hints);
            self.folds.extend(other.folds);
        }
    }
}
