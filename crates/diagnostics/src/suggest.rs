//! The nearest name to a misspelt one.

use std::cell::Cell;

/// Longer words are not typed by hand, and would make comparing slow.
const LONGEST_WORD: usize = 64;

/// The candidate that `word` most likely misspells, ignoring ASCII case. The first wins a tie.
///
/// This suits a fixed vocabulary. For names that the input defines, use a [`Budget`].
pub fn nearest<T: AsRef<[u8]>>(
    word: impl AsRef<[u8]>,
    candidates: impl IntoIterator<Item = T>,
) -> Option<T> {
    let word = word.as_ref();
    if word.is_empty() || word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_ascii_lowercase();
    let letters = Letters::of(&word);
    // One slip in every three letters, but a word of two letters resembles too much.
    let mut allowed = (word.len() / 3).min(3);
    let mut best = None;
    for candidate in candidates {
        let bytes = candidate.as_ref();
        // Each letter that the word cannot supply takes an edit, and so does each that is left over.
        let spare = allowed.checked_sub(word.len().saturating_sub(bytes.len()));
        if bytes.len() > word.len() + allowed || !spare.is_some_and(|it| letters.spell(bytes, it)) {
            continue;
        }
        let distance = strsim::generic_damerau_levenshtein(&word, &bytes.to_ascii_lowercase());
        if distance <= allowed {
            best = Some(candidate);
            let Some(closer) = distance.checked_sub(1) else { break };
            allowed = closer;
        }
    }
    best
}

/// One mistake of the fingers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typo {
    Lost,
    Added,
    Swapped,
    Replaced,
}

/// The one typo that makes `typed` of `meant`, ignoring ASCII case.
pub fn typo(typed: &[u8], meant: &[u8]) -> Option<Typo> {
    let same = typed.iter().zip(meant).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let (typed, meant) = (&typed[same..], &meant[same..]);
    let go_on_alike = |in_typed: usize, in_meant: usize| {
        let rests = typed.get(in_typed..).zip(meant.get(in_meant..));
        rests.is_some_and(|(typed, meant)| typed.eq_ignore_ascii_case(meant))
    };
    match (typed, meant) {
        _ if go_on_alike(0, 1) => Some(Typo::Lost),
        _ if go_on_alike(1, 0) => Some(Typo::Added),
        _ if go_on_alike(1, 1) => Some(Typo::Replaced),
        (&[a, b, ..], &[c, d, ..]) if [b, a].eq_ignore_ascii_case(&[c, d]) => {
            go_on_alike(2, 2).then_some(Typo::Swapped)
        }
        _ => None,
    }
}

/// Whether `typed` is `known` with a number in it, as `Nod2` is, and so likely the name of another thing.
pub fn is_namesake(typed: &[u8], known: &[u8]) -> bool {
    let letters = typed.iter().filter(|byte| !byte.is_ascii_digit());
    typed.len() > known.len()
        && letters.map(u8::to_ascii_lowercase).eq(known.iter().map(u8::to_ascii_lowercase))
}

/// How often a word has each letter. Comparing these is far cheaper than counting edits.
#[derive(Clone, Copy)]
struct Letters([u8; 64]);

impl Letters {
    fn of(word: &[u8]) -> Self {
        let mut letters = Self([0; 64]);
        word.iter().for_each(|&byte| *letters.count(byte) += 1);
        letters
    }

    fn count(&mut self, byte: u8) -> &mut u8 {
        &mut self.0[usize::from(byte.to_ascii_lowercase() % 64)]
    }

    /// Whether they are enough for `word`, with this many others.
    fn spell(mut self, word: &[u8], others: usize) -> bool {
        let is_lacking = |byte: &&u8| {
            let count = self.count(**byte);
            std::mem::replace(count, count.saturating_sub(1)) == 0
        };
        word.iter().filter(is_lacking).nth(others).is_none()
    }
}

/// Bounds the work of all suggestions in a run, which would otherwise grow with the number of
/// unknown names times the number of known ones. Once it is spent, findings lose only their hint.
#[derive(Debug)]
pub struct Budget(Cell<usize>);

impl Default for Budget {
    fn default() -> Self {
        Self(Cell::new(300_000))
    }
}

impl Budget {
    /// For one of many parts of a run, so that together they stay in proportion to its input.
    pub fn for_text(bytes: usize) -> Self {
        Self(Cell::new(bytes.saturating_mul(64).min(Self::default().0.get())))
    }

    /// As [`nearest`], while the budget lasts.
    pub fn nearest<T: AsRef<[u8]>>(
        &self,
        word: impl AsRef<[u8]>,
        candidates: impl IntoIterator<Item = T>,
    ) -> Option<T> {
        let spend = |_: &T| self.0.replace(self.0.get().saturating_sub(1)) > 0;
        nearest(word, candidates.into_iter().take_while(spend))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_slips_but_not_other_words() {
        let names = ["vault_door", "vault_key", "tip"];
        assert_eq!(nearest("VAULT_DOR", names), Some("vault_door"));
        assert_eq!(nearest("tpi", names), Some("tip"));
        assert_eq!(nearest("lift", names), None);
    }
}
