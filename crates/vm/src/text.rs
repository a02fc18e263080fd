use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, Range};

/// The most bytes that a text holds without allocating.
const INLINE: usize = 23;

/// A script's text: bytes in the script's own encoding, or unset. Cloning one is cheap.
///
/// Two texts are equal when their bytes are, so an unset one equals an empty one.
#[derive(Clone)]
pub struct Text(Form);

/// Two forms, so that cloning or dropping one is a single test.
#[derive(Clone)]
enum Form {
    Plain(Plain),
    /// Part of a pool, which for a module's literals holds them all.
    Shared {
        pool: Rc<[u8]>,
        start: u32,
        end: u32,
    },
}

/// Bytes that spell an integer in its shortest form are always a `Number`.
#[derive(Clone, Copy)]
#[repr(u64)]
enum Plain {
    Unset,
    Number(i64),
    Inline(Inline),
}

impl Default for Text {
    #[inline]
    fn default() -> Self {
        Self::UNSET
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(8))]
struct Inline {
    bytes: [u8; INLINE],
    length: u8,
}

impl Inline {
    #[inline]
    fn new(text: &[u8]) -> Self {
        let mut bytes = [0; INLINE];
        bytes[..text.len()].copy_from_slice(text);
        Self { length: text.len() as u8, bytes }
    }

    #[inline(never)]
    fn format(number: i64) -> Self {
        Self::new(itoa::Buffer::new().format(number).as_bytes())
    }

    #[inline]
    fn as_slice(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }
}

impl Text {
    /// No text at all, such as an argument that the script left out.
    pub const UNSET: Text = Text(Form::Plain(Plain::Unset));

    /// False only for [`UNSET`](Self::UNSET).
    #[inline]
    pub fn is_set(&self) -> bool {
        !matches!(self.0, Form::Plain(Plain::Unset))
    }

    /// The integer that the text spells, if it spells one in its shortest form.
    #[inline]
    pub fn number(&self) -> Option<i64> {
        if let Form::Plain(Plain::Number(number)) = self.0 { Some(number) } else { None }
    }

    /// The bytes. A number is formatted here, and not before.
    #[inline(always)]
    pub fn bytes(&self) -> Bytes<'_> {
        Bytes(match self.number() {
            Some(number) => View::Formatted(Inline::format(number)),
            None => View::Borrowed(self.stored_bytes().unwrap_or_default()),
        })
    }

    #[inline(always)]
    pub(crate) fn append_to(&self, joined: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        joined.extend_from_slice(match self.number() {
            Some(number) => digits.format(number).as_bytes(),
            None => self.stored_bytes().unwrap_or_default(),
        });
    }

    /// The bytes of a text that is neither unset nor a number.
    #[inline(always)]
    pub(crate) fn stored_bytes(&self) -> Option<&[u8]> {
        match &self.0 {
            Form::Plain(Plain::Unset | Plain::Number(_)) => None,
            Form::Plain(Plain::Inline(inline)) => Some(inline.as_slice()),
            Form::Shared { pool, start, end } => Some(&pool[*start as usize..*end as usize]),
        }
    }

    pub(crate) fn literal(pool: &Rc<[u8]>, range: Range<u32>) -> Self {
        match &pool[range.start as usize..range.end as usize] {
            bytes if bytes.len() <= INLINE => bytes.into(),
            _ => Self(Form::Shared { pool: pool.clone(), start: range.start, end: range.end }),
        }
    }

    /// The memory that holding this text counts for. It depends on the bytes alone, so that a
    /// restored game counts the same.
    #[inline]
    pub(crate) fn weight(&self) -> usize {
        match &self.0 {
            Form::Shared { start, end, .. } => (end - start) as usize,
            Form::Plain(_) => 0,
        }
    }

    #[inline]
    pub(crate) fn matches(&self, other: &Text, same: impl Fn(&[u8], &[u8]) -> bool) -> bool {
        match (self.number(), other.number()) {
            (None, None) => same(&self.bytes(), &other.bytes()),
            (left, right) => left == right,
        }
    }
}

#[inline]
fn shortest_integer(bytes: &[u8]) -> Option<i64> {
    match bytes {
        [b'0'] => Some(0),
        [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] => str::from_utf8(bytes).ok()?.parse().ok(),
        _ => None,
    }
}

impl From<&[u8]> for Text {
    #[inline]
    fn from(bytes: &[u8]) -> Self {
        Self(if bytes.len() > INLINE {
            let end = u32::try_from(bytes.len()).unwrap_or(u32::MAX);
            Form::Shared { pool: bytes.into(), start: 0, end }
        } else {
            let inline = || Plain::Inline(Inline::new(bytes));
            Form::Plain(shortest_integer(bytes).map_or_else(inline, Plain::Number))
        })
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.as_bytes().into()
    }
}

impl From<i64> for Text {
    #[inline]
    fn from(number: i64) -> Self {
        Self(Form::Plain(Plain::Number(number)))
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.matches(other, |left, right| left == right)
    }
}

impl Eq for Text {}

/// Bytes that are not UTF-8 show as U+FFFD.
impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        String::from_utf8_lossy(&self.bytes()).fmt(f)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_set() {
            write!(f, "\"{}\"", self.bytes().escape_ascii())
        } else {
            f.write_str("unset")
        }
    }
}

/// The bytes of a [`Text`].
pub struct Bytes<'a>(View<'a>);

enum View<'a> {
    Borrowed(&'a [u8]),
    Formatted(Inline),
}

impl Deref for Bytes<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            View::Borrowed(bytes) => bytes,
            View::Formatted(inline) => inline.as_slice(),
        }
    }
}

impl AsRef<[u8]> for Bytes<'_> {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_shortest_form_is_a_number() {
        for text in ["0", "7", "-12", "9223372036854775807", "-9223372036854775808"] {
            assert_eq!(Text::from(text).number(), text.parse().ok());
            assert_eq!(&*Text::from(text).bytes(), text.as_bytes());
        }
        for text in ["", "-", "-0", "007", "+1", "1 ", "9223372036854775808"] {
            assert_eq!(Text::from(text).number(), None, "{text}");
        }
    }

    #[test]
    fn a_text_is_four_words() {
        assert!(size_of::<Text>() <= 32);
    }
}
