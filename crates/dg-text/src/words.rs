//! Takes a command's arguments off its line, one word at a time.

use crate::Range;
use crate::value::{count, int, is_space, skip_spaces, starts_with};

/// The engine lower-cases each word that it takes; callers compare in any case or do the same.
/// A TAB ends a word but is never skipped, so every word after one is empty.
#[derive(Clone, Debug)]
pub struct Words<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    /// The next word, which is empty at the end.
    pub fn word_range(&mut self) -> Range {
        let start = self.rest_range().start;
        self.at = start + count(&self.text[start..], |byte| !is_space(byte));
        start..self.at
    }

    /// The next word that is not a filler.
    pub fn argument_range(&mut self) -> Range {
        loop {
            let word = self.word_range();
            if !is_filler(&self.text[word.clone()]) {
                return word;
            }
        }
    }

    /// What is left, less leading spaces.
    #[inline]
    pub fn rest_range(&self) -> Range {
        self.text.len() - self.rest().len()..self.text.len()
    }

    pub fn word(&mut self) -> &'a [u8] {
        &self.text[self.word_range()]
    }

    pub fn argument(&mut self) -> &'a [u8] {
        &self.text[self.argument_range()]
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        skip_spaces(&self.text[self.at..])
    }
}

/// Whether most commands drop `word` from their arguments.
#[inline]
pub fn is_filler(word: &[u8]) -> bool {
    const FILLERS: [&[u8]; 7] = [b"in", b"from", b"with", b"the", b"on", b"at", b"to"];
    FILLERS.iter().any(|filler| word.eq_ignore_ascii_case(filler))
}

/// Whether `word` is a start of `full`, in any case, and not empty.
#[inline]
pub fn is_abbreviation(word: &[u8], full: &[u8]) -> bool {
    !word.is_empty() && starts_with(full, word)
}

/// Whether `word` names something that has these keywords. A number cannot be abbreviated.
pub fn is_keyword_of(word: &[u8], keywords: &[u8]) -> bool {
    let Some(first) = word.first() else { return false };
    let mut each = keywords.split(|&byte| byte == b' ' || byte == b'\t');
    word == keywords
        || each
            .find(|keyword| is_abbreviation(word, keyword))
            .is_some_and(|keyword| !first.is_ascii_digit() || int(word) == int(keyword))
}
