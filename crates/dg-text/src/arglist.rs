//! Matches what a player typed, said or saw against a trigger's argument list.

use crate::Range;
use crate::expression::closing_quote;
use crate::value::{count, find, is_space, skip_spaces, starts_with};

/// Command triggers: the list is a start of the word typed, or starts with `*`.
pub fn matches_command(arglist: &[u8], word: &[u8]) -> bool {
    !arglist.is_empty() && (arglist.starts_with(b"*") || starts_with(word, arglist))
}

/// Speech and Act triggers with narg 0: the first occurrence of `phrase` is whole words.
pub fn matches_phrase(phrase: &[u8], text: &[u8]) -> bool {
    let is_boundary = |byte: &u8| is_space(*byte) || byte.is_ascii_punctuation();
    find(text, phrase).is_some_and(|at| {
        text[..at].last().is_none_or(is_boundary)
            && text.get(at + phrase.len()).is_none_or(is_boundary)
    })
}

/// Speech and Act triggers with any other narg: one phrase matches, or the list starts with `*`.
pub fn matches_any(arglist: &[u8], text: &[u8]) -> bool {
    arglist.starts_with(b"*") || phrases(arglist).any(|range| matches_phrase(&arglist[range], text))
}

/// The words and quoted phrases of a list, up to the first empty one. An unclosed phrase loses its
/// last byte.
pub fn phrases(arglist: &[u8]) -> impl Iterator<Item = Range> {
    let mut at = 0;
    core::iter::from_fn(move || {
        let rest = skip_spaces(&arglist[at..]);
        let start = arglist.len() - rest.len();
        let phrase = if rest.starts_with(b"\"") {
            at = start + closing_quote(rest).unwrap_or(rest.len() - 1) + 1;
            start + 1..at - 1
        } else {
            at = start + count(rest, |byte| !is_space(byte) && byte != b'"');
            start..at
        };
        (!phrase.is_empty()).then_some(phrase)
    })
}
