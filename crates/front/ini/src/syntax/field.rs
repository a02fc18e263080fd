//! The comma-separated fields of a value.

use logos::Logos;
use trigc_diagnostics::{Span, number, quote};

/// A piece of a line and where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field<'a> {
    pub text: &'a [u8],
    pub span: Span,
}

/// A value split as the engine splits it: an empty field vanishes, and the rest move up.
#[derive(Debug, Default)]
pub(crate) struct Fields<'a> {
    pub list: Vec<Field<'a>>,
    /// The first field that vanished with others after it: its commas, and its place in the list.
    pub gap: Option<(Span, usize)>,
}

#[derive(Logos)]
#[logos(utf8 = false)]
enum Token {
    #[regex(b",+")]
    Commas,
    #[regex(b"(?-u)[^,]+")]
    Field,
}

impl<'a> Field<'a> {
    pub(crate) fn split(self) -> Fields<'a> {
        let mut fields = Fields::default();
        for (token, range) in Token::lexer(self.text).spanned() {
            let vanishes = (range.len() > 1 || range.start == 0) && range.end < self.text.len();
            match token {
                Ok(Token::Commas) if vanishes => {
                    fields.gap.get_or_insert((self.span.slice(range), fields.list.len()));
                }
                Ok(Token::Commas) => {}
                Ok(Token::Field) | Err(()) => fields.list.push(self.slice(range)),
            }
        }
        fields
    }

    pub(crate) fn slice(self, range: std::ops::Range<usize>) -> Self {
        Self {
            text: self.text.get(range.clone()).unwrap_or_default(),
            span: self.span.slice(range),
        }
    }

    pub(crate) fn trimmed(self) -> Self {
        let start = self.text.len() - self.text.trim_ascii_start().len();
        self.slice(start..start + self.text.trim_ascii().len())
    }

    /// The number that C's `atoi` reads: the leading digits, or 0.
    pub(crate) fn number(self) -> i32 {
        let integer = self.integer();
        let magnitude = integer
            .iter()
            .filter(|byte| byte.is_ascii_digit())
            .fold(0_i32, |sum, digit| sum.wrapping_mul(10).wrapping_add(i32::from(digit - b'0')));
        if integer.starts_with(b"-") { magnitude.wrapping_neg() } else { magnitude }
    }

    /// Whether [`number`](Self::number) reads all of the field.
    pub(crate) fn is_number(self) -> bool {
        self.starts_with_number() && self.integer() == self.text.trim_ascii()
    }

    /// Whether it is a number, alone or before the label that an editor's list gives it: `1 Nod`.
    pub(crate) fn is_labelled_number(self) -> bool {
        let rest = &self.text.trim_ascii()[self.integer().len()..];
        let is_label = matches!(rest, [b' ', next, ..] if !next.is_ascii_digit())
            || matches!(rest, [b'=', _, ..]);
        self.starts_with_number() && (rest.is_empty() || is_label)
    }

    pub(crate) fn starts_with_number(self) -> bool {
        !self.integer().is_empty()
    }

    /// The waypoint that one or two letters stand for: `A` is 0, `AA` is 26, anything else -1.
    /// Engines with more waypoints than `ZZ` read `longest` letters.
    pub(crate) fn waypoint_letters(self, longest: usize) -> i32 {
        let letters = self.text.iter().take(longest).take_while(|byte| byte.is_ascii_alphabetic());
        let place = |letter: &u8| i32::from(letter.to_ascii_uppercase() - b'A') + 1;
        letters.fold(0_i32, |sum, letter| sum.saturating_mul(26).saturating_add(place(letter))) - 1
    }

    /// The engine's reading of a yes-or-no value, which goes by the first character.
    pub(crate) fn is_yes(self) -> bool {
        matches!(self.text, [b'y' | b'Y' | b't' | b'T' | b'1', ..])
    }

    pub(crate) fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word.as_bytes())
    }

    pub(crate) fn is_like(self, other: Field) -> bool {
        self.text.eq_ignore_ascii_case(other.text)
    }

    /// Whether the field is one of the two spellings of "nothing".
    pub(crate) fn is_none(self) -> bool {
        self.is("<none>") || self.is("none")
    }

    pub(crate) fn quoted(self) -> String {
        quote(self.text)
    }

    fn integer(self) -> &'a [u8] {
        number::integer(self.text.trim_ascii_start())
    }
}
