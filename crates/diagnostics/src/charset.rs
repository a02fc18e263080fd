//! Which characters a script's bytes stand for.
//!
//! Front-ends read bytes, as the engines do. A charset matters only where bytes meet text: in a
//! message, a column, or a word that comes from a UTF-8 file.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;
use std::str::FromStr;

use bstr::ByteSlice;
use encoding_rs::{DecoderResult, UTF_8};

/// An encoding in which ASCII is itself. The default, where none is stated, is UTF-8.
///
/// A byte that stands for no character is shown as `\xNN`, so different bytes never look alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Charset {
    encoding: &'static encoding_rs::Encoding,
    admits_unicode: bool,
}

/// One character of a script, or one byte that is none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Character {
    pub bytes: usize,
    /// More than one only for the few Big5 codes that stand for a letter and its accent.
    pub code_points: usize,
    pub utf16_units: usize,
}

impl Default for Charset {
    fn default() -> Self {
        Self::UTF8
    }
}

/// Takes the labels of the WHATWG Encoding Standard, with or without a hyphen, as in `latin-1`.
impl FromStr for Charset {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let named = |label: &str| encoding_rs::Encoding::for_label(label.as_bytes());
        match named(label).or_else(|| named(&label.replace('-', ""))) {
            Some(encoding) if encoding.is_ascii_compatible() => {
                Ok(Self { encoding, admits_unicode: false })
            }
            Some(_) => Err("no game reads scripts in that encoding; a UTF-16 file needs only its \
                            byte-order mark"),
            None => {
                Err("give a label such as `utf-8`, `latin1`, `windows-1251`, `koi8-r`, `gbk`, \
                         `big5` or `shift_jis`")
            }
        }
    }
}

impl Charset {
    pub const UTF8: Self = Self { encoding: &encoding_rs::UTF_8_INIT, admits_unicode: false };

    /// A label that names it.
    pub fn label(self) -> String {
        self.encoding.name().to_ascii_lowercase()
    }

    /// For words that may come from any of several files, of which some have a byte-order mark
    /// and the others this charset. A word that is valid UTF-8 is taken to be from the first kind.
    #[must_use]
    pub fn beside_unicode(self) -> Self {
        Self { admits_unicode: self != Self::UTF8, ..self }
    }

    /// Undoes [`beside_unicode`](Self::beside_unicode).
    pub(crate) fn alone(self) -> Self {
        Self { admits_unicode: false, ..self }
    }

    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let charset = self.of(bytes);
        charset.decode_exactly(bytes).unwrap_or_else(|| {
            let mut text = String::new();
            for (valid, invalid) in charset.chunks(bytes) {
                text += &valid;
                invalid.iter().for_each(|byte| _ = write!(text, "\\x{byte:02x}"));
            }
            text.into()
        })
    }

    /// `None` if some byte stands for no character.
    pub fn decode_exactly(self, bytes: &[u8]) -> Option<Cow<'_, str>> {
        self.encoding.decode_without_bom_handling_and_without_replacement(bytes)
    }

    /// Each run of text, with the byte after it that is no character, if there is one.
    pub fn chunks(self, mut bytes: &[u8]) -> impl Iterator<Item = (Cow<'_, str>, &[u8])> {
        let charset = self.of(bytes);
        std::iter::from_fn(move || {
            let valid = charset.valid_up_to(Some(bytes).filter(|bytes| !bytes.is_empty())?);
            let (text, rest) = bytes.split_at(valid);
            let invalid;
            (invalid, bytes) = rest.split_at(rest.len().min(1));
            Some((charset.decode_exactly(text).unwrap_or_default(), invalid))
        })
    }

    /// How many bytes come before the first that stands for no character.
    pub fn valid_up_to(self, bytes: &[u8]) -> usize {
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let (mut scratch, mut read) = ([0; 256], 0);
        loop {
            let (result, more, _) =
                decoder.decode_to_utf8_without_replacement(&bytes[read..], &mut scratch, true);
            read += more;
            match result {
                DecoderResult::OutputFull => {}
                DecoderResult::InputEmpty => return read,
                DecoderResult::Malformed(bad, after) => return read - usize::from(bad + after),
            }
        }
    }

    /// `None` if it lacks one of the characters.
    pub fn encode_exactly(self, text: &str) -> Option<Cow<'_, [u8]>> {
        let (bytes, _, lacks_one) = self.encoding.encode(text);
        (!lacks_one).then_some(bytes)
    }

    /// The first character of `text` that no script in this charset can hold.
    pub fn lacks(self, text: &str) -> Option<&str> {
        let mut characters = text.split_inclusive(|_| true).filter(|it| !it.is_ascii());
        characters.find(|it| !self.admits_unicode && self.encode_exactly(it).is_none())
    }

    /// A character that it lacks stays in UTF-8.
    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        self.encode_exactly(text).unwrap_or_else(|| {
            let characters = text.split_inclusive(|_| true);
            let encoded =
                characters.map(|it| self.encode_exactly(it).unwrap_or(it.as_bytes().into()));
            bstr::concat(encoded).into()
        })
    }

    /// The start of `bytes`, no longer than `most`, that ends where a character does.
    pub fn clip(self, bytes: &[u8], most: usize) -> &[u8] {
        if bytes.len() <= most {
            return bytes;
        }
        let ends = self.characters(bytes).scan(0, |end, character| {
            *end += character.bytes;
            Some(*end)
        });
        &bytes[..ends.take_while(|&end| end <= most).last().unwrap_or(0)]
    }

    pub(crate) fn characters(self, mut bytes: &[u8]) -> impl Iterator<Item = Character> {
        let charset = self.of(bytes);
        std::iter::from_fn(move || {
            let character = charset.first_character(bytes)?;
            bytes = &bytes[character.bytes..];
            Some(character)
        })
    }

    fn first_character(self, bytes: &[u8]) -> Option<Character> {
        let is_ascii = bytes.first()?.is_ascii();
        let one_byte = Character { bytes: 1, code_points: 1, utf16_units: 1 };
        let of_length = |length| {
            let (mut decoder, mut units) =
                (self.encoding.new_decoder_without_bom_handling(), [0; 8]);
            let (result, _, written) =
                decoder.decode_to_utf16_without_replacement(bytes.get(..length)?, &mut units, true);
            (result == DecoderResult::InputEmpty).then(|| Character {
                bytes: length,
                code_points: char::decode_utf16(units[..written].iter().copied()).count(),
                utf16_units: written,
            })
        };
        Some(if is_ascii { one_byte } else { (1..=4).find_map(of_length).unwrap_or(one_byte) })
    }

    pub(crate) fn is_single_byte(self) -> bool {
        self.encoding.is_single_byte()
    }

    fn of(self, bytes: &[u8]) -> Self {
        let is_unicode = self.admits_unicode && bytes.is_utf8();
        Self { encoding: if is_unicode { UTF_8 } else { self.encoding }, admits_unicode: false }
    }
}

/// Where an XML declaration at the start of `bytes` names an encoding.
pub fn declared_label(bytes: &[u8]) -> Option<Range<usize>> {
    let declaration = &bytes[..bytes.starts_with(b"<?xml").then(|| bytes.find("?>"))??];
    let after = |from: usize| Some(from + declaration[from..].find_byteset(b"\"'")?);
    let start = after(declaration.find("encoding")?)? + 1;
    Some(start..after(start)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn charset(label: &str) -> Charset {
        label.parse().unwrap()
    }

    #[test]
    fn a_byte_that_is_no_character_is_shown_by_number() {
        assert_eq!(Charset::UTF8.decode(b"caf\xe9 \xc3\xa9\xf0\x9f"), r"caf\xe9 é\xf0\x9f");
        assert_eq!(charset("gbk").decode(b"\xc4\xe3\xc4 \x81\x30\xff"), r"你\xc4 \x810\xff");
    }

    #[test]
    fn bytes_that_happen_to_be_utf8_are_still_in_the_stated_charset() {
        assert_eq!(charset("gbk").decode(b"\xc4\xa3\xca\xbd"), "模式");
        assert_eq!(charset("koi8-r").decode(b"\xc5\xa3"), "её");
    }

    #[test]
    fn a_clip_never_splits_a_character() {
        assert_eq!(charset("shift_jis").clip(b"a\x95\x5cb", 2), b"a");
        assert_eq!(Charset::UTF8.clip("aéb".as_bytes(), 3), "aé".as_bytes());
    }

    #[test]
    fn only_encodings_that_keep_ascii_can_be_stated() {
        assert_eq!(charset("Latin-1").label(), "windows-1252");
        for label in ["utf-16", "iso-2022-jp", "hz-gb-2312", "russian", ""] {
            assert!(label.parse::<Charset>().is_err(), "{label}");
        }
    }
}
