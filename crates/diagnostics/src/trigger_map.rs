use crate::{Span, Spanned};

/// Which trigger each stretch of source belongs to, by key. A trigger may have several stretches.
#[derive(Clone, Debug, Default)]
pub struct TriggerMap(Vec<Spanned<String>>);

impl TriggerMap {
    pub const EMPTY: Self = Self(Vec::new());

    /// The stretches in source order.
    pub fn iter(&self) -> impl Iterator<Item = &Spanned<String>> {
        self.0.iter()
    }

    /// The key of the trigger in which `span` starts.
    pub fn trigger_at(&self, span: Span) -> Option<&str> {
        let before = self.0.get(self.first_after(span).checked_sub(1)?)?;
        before.span.contains(span.before()).then_some(&before.value)
    }

    /// The key of the first trigger that starts after `span` does, in its file.
    pub fn trigger_after(&self, span: Span) -> Option<&str> {
        let after = self.0.get(self.first_after(span))?;
        (after.span.file == span.file).then_some(&after.value)
    }

    fn first_after(&self, span: Span) -> usize {
        self.0.partition_point(|key| (key.span.file, key.span.start) <= (span.file, span.start))
    }
}

/// Collects stretches that do not overlap.
impl FromIterator<Spanned<String>> for TriggerMap {
    fn from_iter<I: IntoIterator<Item = Spanned<String>>>(stretches: I) -> Self {
        let mut stretches = Vec::from_iter(stretches);
        stretches.sort_by_key(|key| key.span);
        Self(stretches)
    }
}
