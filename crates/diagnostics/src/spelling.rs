//! Between a script's bytes and text, in the charset of the scripts at hand.
//!
//! Nearly every message quotes a script, and a charset passed to each would be an argument of
//! nearly every function. So it belongs to the thread, as the symbol table does in rustc. The
//! driver sets it for each job; code that has a [`Source`](crate::Source) asks that instead.

use std::borrow::Cow;
use std::cell::Cell;

use crate::Charset;

thread_local! {
    static CURRENT: Cell<Charset> = const { Cell::new(Charset::UTF8) };
}

impl Charset {
    /// The one in which [`text`], [`quote`] and [`bytes_of`] work on this thread.
    pub fn current() -> Self {
        CURRENT.get()
    }

    /// A thread of a shared pool must not call this, since it takes other work while it waits.
    pub fn make_current(self) {
        CURRENT.set(self);
    }
}

/// A word as either a script's bytes or text. Its type says which, so none is decoded twice.
pub trait Spelling: AsRef<[u8]> {
    const IS_TEXT: bool;
}

macro_rules! spellings {
    ($is_text:literal: $($kind:ty),*) => {
        $(impl Spelling for $kind { const IS_TEXT: bool = $is_text; })*
    };
}
spellings!(true: str, String);
spellings!(false: [u8], Vec<u8>, Box<[u8]>, Cow<'_, [u8]>, std::sync::Arc<[u8]>, bstr::BStr);

impl<const N: usize> Spelling for [u8; N] {
    const IS_TEXT: bool = false;
}

impl<T: Spelling + ?Sized> Spelling for &T {
    const IS_TEXT: bool = T::IS_TEXT;
}

/// Script bytes as text for a person.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    Charset::current().decode(bytes)
}

/// As [`text`], of no more than `most` bytes.
pub fn clipped_text(bytes: &[u8], most: usize) -> Cow<'_, str> {
    text(Charset::current().clip(bytes, most))
}

/// A word as a script holds it. For text, this undoes [`text`].
pub fn bytes_of<T: Spelling + ?Sized>(word: &T) -> Cow<'_, [u8]> {
    let is_plain = || word.as_ref().iter().all(|&byte| byte.is_ascii() && byte != b'\\');
    let Some(mut rest) =
        (T::IS_TEXT && !is_plain()).then(|| str::from_utf8(word.as_ref()).ok()).flatten()
    else {
        return word.as_ref().into();
    };
    let (charset, mut bytes) = (Charset::current(), Vec::new());
    while let Some((at, byte)) = first_escape(rest) {
        bytes.extend(charset.encode(&rest[..at]).iter().chain([&byte]));
        rest = &rest[at + ESCAPE_LENGTH..];
    }
    match charset.encode(rest) {
        whole if bytes.is_empty() => whole,
        end => [&bytes[..], &end].concat().into(),
    }
}

const ESCAPE_LENGTH: usize = r"\xNN".len();

fn first_escape(text: &str) -> Option<(usize, u8)> {
    text.match_indices(r"\x").find_map(|(at, _)| {
        let byte = u8::from_str_radix(text.get(at + 2..at + ESCAPE_LENGTH)?, 16).ok()?;
        (!byte.is_ascii()).then_some((at, byte))
    })
}

/// A word in backquotes for a message, clipped so that a huge one cannot flood it.
pub fn quote<T: Spelling>(word: T) -> String {
    const LONGEST: usize = 60;
    let (bytes, charset) =
        (word.as_ref(), if T::IS_TEXT { Charset::UTF8 } else { Charset::current() });
    let length = match bytes.len() {
        short @ ..=LONGEST => short,
        _ => charset.characters(bytes).take(LONGEST).map(|it| it.bytes).sum(),
    };
    let rest = if length < bytes.len() { "…" } else { "" };
    ["`", &charset.decode(&bytes[..length]), rest, "`"].concat()
}

/// What is left of a name however its bytes were decoded, so that one stored under another
/// `encoding` can be recognised. A letter after a byte that is not ASCII goes too, because it may
/// be the second half of a character.
pub fn ascii_outline(name: &str) -> String {
    let (mut outline, mut is_in_doubt) = (String::new(), false);
    let mut rest = name;
    while let Some(character) = rest.chars().next() {
        let is_escape = rest.get(..ESCAPE_LENGTH).and_then(first_escape).is_some();
        let was_in_doubt = is_in_doubt;
        is_in_doubt = is_escape || !character.is_ascii() || (was_in_doubt && character >= '@');
        if !(was_in_doubt && is_in_doubt) {
            outline.push(if is_in_doubt { char::REPLACEMENT_CHARACTER } else { character });
        }
        rest = &rest[if is_escape { ESCAPE_LENGTH } else { character.len_utf8() }..];
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_not_decoded_again() {
        "koi8-r".parse::<Charset>().unwrap().make_current();
        assert_eq!(quote(b"\xc4\xc1"), "`да`");
        assert_eq!(quote("да"), "`да`");
        assert_eq!(*bytes_of("да"), *b"\xc4\xc1");
    }

    #[test]
    fn bytes_come_back_from_their_text() {
        let bytes = b"caf\xe9 \\x41 \xc3\xa9\xff";
        assert_eq!(*bytes_of(&*text(bytes)), *bytes);
    }

    #[test]
    fn every_decoding_of_a_name_has_one_outline() {
        for name in ["M/表示 2", r"M/\x95\\x8e\xa6 2", "M/\u{fffd}\\\u{fffd}\u{fffd} 2"] {
            assert_eq!(ascii_outline(name), "M/\u{fffd} 2");
        }
    }
}
