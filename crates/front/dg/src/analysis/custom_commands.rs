//! The words that a world's Command triggers have made into commands.

use rustc_hash::FxHashSet;

use super::Script;
use crate::syntax::LineKind;

/// In lower case.
#[derive(Default)]
pub(crate) struct CustomCommands(FxHashSet<Vec<u8>>);

impl CustomCommands {
    pub(crate) fn new(scripts: &[Script<'_>]) -> Self {
        let mut words = FxHashSet::default();
        for script in scripts.iter().filter(|script| script.is_command()) {
            let list = &script.trigger.arglist.bytes;
            // In some forks each word of the list is a command.
            let listed = list.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            words.extend(listed.map(<[u8]>::to_ascii_lowercase));
            // A trigger that takes every command picks its own with `if` or `case`.
            for line in
                script.lines.iter().filter(|line| list.starts_with(b"*") && line.calls.is_empty())
            {
                let tested = line
                    .line
                    .argument()
                    .split(|byte| !byte.is_ascii_alphanumeric())
                    .filter(|word| word.len() > 1);
                words.extend(
                    tested
                        .filter(|_| line.line.kind != LineKind::Comment)
                        .map(<[u8]>::to_ascii_lowercase),
                );
            }
        }
        Self(words)
    }

    #[must_use]
    pub(crate) fn with(mut self, other: &Self) -> Self {
        self.0.extend(other.0.iter().cloned());
        self
    }

    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a [u8]> {
        self.0.symmetric_difference(&other.0).map(Vec::as_slice)
    }

    pub(crate) fn answers_to(&self, word: &[u8]) -> bool {
        let word = word.to_ascii_lowercase();
        // One or two letters are an abbreviation that the trigger goes on to test.
        (word.len().min(3)..=word.len()).any(|length| self.0.contains(&word[..length]))
    }
}
