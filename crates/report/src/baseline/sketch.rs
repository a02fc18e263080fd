//! Tells a renamed trigger from a new one that repeats an old mistake.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::Hasher;

use fnv::FnvHasher;

/// How many lines a row samples.
const SAMPLES: usize = 6;
const DIGITS: usize = 4;

/// A hash of each line of a trigger.
#[derive(Default)]
pub(super) struct LineHashes(BTreeSet<u16>);

/// The least of a trigger's line hashes: a sample that most edits leave alone.
#[derive(Clone, Debug, Default)]
pub(super) struct Sketch(Vec<u16>);

impl LineHashes {
    /// Leaves out spacing, case, punctuation and the words of the trigger's own `name`.
    pub(super) fn of<'a>(lines: impl Iterator<Item = &'a [u8]>, name: &str) -> Self {
        let own = Vec::from_iter(words(name.as_bytes()));
        let is_own = |word: &&[u8]| own.iter().any(|it| it.eq_ignore_ascii_case(word));
        let hash = |line| {
            let mut words = words(line).filter(|word| !is_own(word)).peekable();
            words.peek()?;
            let mut hasher = FnvHasher::default();
            words.flatten().for_each(|byte| hasher.write_u8(byte.to_ascii_lowercase()));
            Some(hasher.finish() as u16)
        };
        Self(lines.filter_map(hash).collect())
    }

    pub(super) fn sketch(&self) -> Sketch {
        Sketch(self.0.iter().copied().take(SAMPLES).collect())
    }
}

fn words(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_separator = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric();
    bytes.split(is_separator).filter(|word| !word.is_empty())
}

impl Sketch {
    /// `None` for an empty cell.
    pub(super) fn parse(cell: &str) -> Option<Self> {
        let hash = |digits| u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
        let hashes = cell.as_bytes().chunks(DIGITS).filter_map(hash);
        (!cell.is_empty()).then(|| Self(hashes.collect()))
    }

    /// Whether a trigger still has at least two in three of the sampled lines.
    pub(super) fn fits(&self, trigger: &LineHashes) -> bool {
        3 * self.0.iter().filter(|hash| trigger.0.contains(hash)).count() >= 2 * self.0.len()
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0.is_empty() {
            true => out.write_str("-"),
            false => self.0.iter().try_for_each(|hash| write!(out, "{hash:0DIGITS$x}")),
        }
    }
}
