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

/// The bytes past its length are zeros, so two are equal when their texts are.
#[derive(Clone, Copy, PartialEq)]
#[repr(C, align(8))]
struct Inline {
    bytes: [u8; INLINE],
    length: u8,
}

impl Inline {
    /// Gathers the bytes in whole words. A copy of unknown length would be a call, and the next
    /// read of the text would wait for its many small writes.
    #[inline(always)]
    fn new(text: &[u8]) -> Self {
        let length = text.len();
        let word = |at: usize| text.get(at..).and_then(<[u8]>::first_chunk).copied();
        let word = |at| word(at).map_or(0, u64::from_le_bytes);
        // What is left after the whole words. It is read with the bytes before it.
        let rest = || word(length - 8).unbounded_shr(64 - 8 * (length % 8) as u32);
        let [first, second, third] = match (text, text.first_chunk().zip(text.last_chunk())) {
            _ if length >= 16 => [word(0), word(8), rest()],
            _ if length >= 8 => [word(0), rest(), 0],
            (_, Some((&start, &end))) => {
                let [start, end] = [start, end].map(|half| u64::from(u32::from_le_bytes(half)));
                [start | end << (8 * (length - 4)), 0, 0]
            }
            ([], _) => [0; 3],
            _ => {
                let byte = |at: usize| u64::from(text[at]) << (8 * at);
                [byte(0) | byte(length / 2) | byte(length - 1), 0, 0]
            }
        };
        let mut bytes = [0; INLINE];
        bytes[..8].copy_from_slice(&first.to_le_bytes());
        bytes[8..16].copy_from_slice(&second.to_le_bytes());
        bytes[16..].copy_from_slice(&third.to_le_bytes()[..7]);
        Self { bytes, length: length as u8 }
    }

    #[inline(never)]
    fn format(number: i64) -> Self {
        match number {
            0..10 => Self::new(&[b'0' + number as u8]),
            _ => Self::new(itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    #[inline]
    fn as_slice(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }
}

impl Text {
    /// No text at all, such as an argument that the script left out.
    pub const UNSET: Text = Text(Form::Plain(Plain::Unset));

    pub(crate) const EMPTY: Text =
        Text(Form::Plain(Plain::Inline(Inline { bytes: [0; INLINE], length: 0 })));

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
        match &self.0 {
            // A copy of a known length needs no call.
            Form::Plain(Plain::Inline(inline)) => {
                let end = joined.len() + usize::from(inline.length);
                joined.extend_from_slice(&inline.bytes);
                joined.truncate(end);
            }
            Form::Plain(Plain::Number(number)) => {
                joined.extend_from_slice(itoa::Buffer::new().format(*number).as_bytes());
            }
            _ => joined.extend_from_slice(self.stored_bytes().unwrap_or_default()),
        }
    }

    /// The bytes of a text that is neither unset nor a [number](Self::number), with no copy.
    #[inline(always)]
    pub fn stored_bytes(&self) -> Option<&[u8]> {
        match &self.0 {
            Form::Plain(Plain::Unset | Plain::Number(_)) => None,
            Form::Plain(Plain::Inline(inline)) => Some(inline.as_slice()),
            Form::Shared { pool, start, end } => Some(&pool[*start as usize..*end as usize]),
        }
    }

    /// The bytes with zeros after them, as C wants a string, if the text is stored like that.
    #[inline(always)]
    pub fn padded_bytes(&self) -> Option<&[u8]> {
        match &self.0 {
            Form::Plain(Plain::Inline(it)) if usize::from(it.length) < INLINE => Some(&it.bytes),
            _ => None,
        }
    }

    /// Apart, so that making a short text saves none of the processor's registers.
    #[inline(never)]
    fn long(bytes: &[u8]) -> Self {
        let end = u32::try_from(bytes.len()).unwrap_or(u32::MAX);
        Self(Form::Shared { pool: bytes.into(), start: 0, end })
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
            (None, None) => {
                let [left, right] = [self, other].map(|it| it.stored_bytes().unwrap_or_default());
                same(left, right)
            }
            (left, right) => left == right,
        }
    }
}

#[inline(always)]
fn shortest_integer(bytes: &[u8]) -> Option<i64> {
    match bytes {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        [b'1'..=b'9', ..] => negated_digits(bytes)?.checked_neg(),
        [b'-', b'1'..=b'9', ..] => negated_digits(&bytes[1..]),
        _ => None,
    }
}

/// Counts downwards, since the least integer has no positive twin.
#[inline]
fn negated_digits(digits: &[u8]) -> Option<i64> {
    digits.iter().try_fold(0i64, |sum, byte| {
        let digit = Some(byte.wrapping_sub(b'0')).filter(|&digit| digit < 10)?;
        sum.checked_mul(10)?.checked_sub(digit.into())
    })
}

impl From<&[u8]> for Text {
    #[inline]
    fn from(bytes: &[u8]) -> Self {
        if bytes.len() > INLINE {
            Self::long(bytes)
        } else if let Some(number) = shortest_integer(bytes) {
            number.into()
        } else {
            Self(Form::Plain(Plain::Inline(Inline::new(bytes))))
        }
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
        match (&self.0, &other.0) {
            (Form::Plain(Plain::Inline(left)), Form::Plain(Plain::Inline(right))) => left == right,
            _ => self.matches(other, |left, right| left == right),
        }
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
    fn a_text_of_any_length_keeps_its_bytes() {
        let letters = b"abcdefghijklmnopqrstuvwxyz";
        for bytes in (0..=letters.len()).map(|length| &letters[..length]) {
            assert_eq!(&*Text::from(bytes).bytes(), bytes);
            assert_eq!(Text::from(bytes), Text::from(&*bytes.to_vec()));
        }
    }

    #[test]
    fn a_text_is_four_words() {
        assert!(size_of::<Text>() <= 32);
    }
}
