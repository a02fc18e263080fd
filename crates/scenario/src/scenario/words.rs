//! Splits a scenario line into words.

use std::borrow::Cow;
use std::fmt;

use logos::Logos;
use trigc_diagnostics::{Charset, Diagnostic, Fix, Line, Safety, Span, printable, text};

use crate::rules::{SCENARIO_SYNTAX, SCENARIO_UNCLOSED_QUOTE};
use crate::trace::Quoted;

/// Matching a phrase backtracks, so its cost has to be bounded.
const MOST_WORDS: usize = 256;

/// One word of a scenario, with its quotes and escapes resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// In the encoding of the scripts.
    pub bytes: Vec<u8>,
    pub span: Span,
    /// How many bytes come before the first quote, if there is one.
    quoted_from: Option<usize>,
}

#[derive(Logos, Clone, Copy)]
#[logos(utf8 = false, skip br"(?-u)[ \t\r\x0b\x0c]+")]
enum Token {
    #[regex(br#"(?-u)[^ \t\r\x0b\x0c"]+"#)]
    Bare,
    #[regex(br#"(?-u)"([^"\\]|\\.)*""#)]
    Quoted,
}

/// The words before any comment. Pieces that touch make one word, as in `text="two words"`.
///
/// The line's characters are put into `charset`. A `\xNN` is that very byte.
pub(crate) fn split(line: Line<'_>, charset: Charset) -> Result<Vec<Word>, Box<Diagnostic>> {
    let encode = |typed: &[u8], into: &mut Vec<u8>| match str::from_utf8(typed) {
        Ok(text) => into.extend(&*charset.encode(text)),
        Err(_) => into.extend(typed),
    };
    let mut words: Vec<Word> = Vec::new();
    for (token, range) in Token::lexer(line.bytes).spanned() {
        let (piece, span) = (&line.bytes[range.clone()], line.span.slice(range));
        if words.last().is_none_or(|word| word.span.end < span.start) {
            if piece.starts_with(b"#") {
                break;
            }
            if words.len() == MOST_WORDS {
                let message = format!("this line has more than {MOST_WORDS} words");
                return Err(Diagnostic::new(SCENARIO_SYNTAX, span, message).into());
            }
            words.push(Word { bytes: Vec::new(), span, quoted_from: None });
        }
        let Some(word) = words.last_mut() else { continue };
        word.span = word.span.to(span);
        match token {
            Ok(Token::Bare) => encode(piece, &mut word.bytes),
            Ok(Token::Quoted) => {
                word.quoted_from.get_or_insert(word.bytes.len());
                unescape(&piece[1..piece.len() - 1], encode, &mut word.bytes);
            }
            Err(()) => {
                let span = span.to(line.span.after());
                let finding =
                    Diagnostic::new(SCENARIO_UNCLOSED_QUOTE, span, "this text has no closing `\"`")
                        .help("close it on the same line; a line break is written `\\n`")
                        .fix(Fix::replace(Safety::Unsafe, span.after(), "\""));
                return Err(finding.into());
            }
        }
    }
    Ok(words)
}

fn unescape(mut rest: &[u8], encode: impl Fn(&[u8], &mut Vec<u8>), into: &mut Vec<u8>) {
    loop {
        let plain;
        (plain, rest) = rest.split_at(rest.iter().take_while(|&&byte| byte != b'\\').count());
        encode(plain, into);
        let (byte, after) = match rest {
            [] => return,
            [b'\\', b'n', after @ ..] => (b'\n', after),
            [b'\\', b'r', after @ ..] => (b'\r', after),
            [b'\\', b't', after @ ..] => (b'\t', after),
            [b'\\', b'x', high, low, after @ ..] if let Some(byte) = hex(*high, *low) => {
                (byte, after)
            }
            [b'\\', byte @ (b'"' | b'\\'), after @ ..] | [byte, after @ ..] => (*byte, after),
        };
        into.push(byte);
        rest = after;
    }
}

fn hex(high: u8, low: u8) -> Option<u8> {
    let digit = |byte| char::from(byte).to_digit(16);
    u8::try_from(digit(high)? * 16 + digit(low)?).ok()
}

impl Word {
    /// As a path with `/`. No file's name holds a tab or a line end, so the `\t` in
    /// `"my maps\test.map"` was no escape.
    pub(crate) fn path(&self) -> String {
        let undone = [('\\', "/"), ('\t', "/t"), ('\n', "/n"), ('\r', "/r")];
        undone.into_iter().fold(self.text().into_owned(), |path, (from, to)| path.replace(from, to))
    }

    /// `text` as one word of a scenario, in quotes if it needs them.
    pub fn spell(text: &str) -> String {
        let is_bare =
            |it: char| !it.is_whitespace() && !it.is_control() && !matches!(it, '"' | '\\');
        match text.chars().all(is_bare) && !text.is_empty() && !text.starts_with('#') {
            true => text.to_owned(),
            false => Quoted(&trigc_diagnostics::bytes_of(text)).to_string(),
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        text(&self.bytes)
    }

    pub fn is_quoted(&self) -> bool {
        self.quoted_from.is_some()
    }

    /// Whether this is `keyword`, in any case. A quoted word is never a keyword.
    pub fn is(&self, keyword: &str) -> bool {
        !self.is_quoted() && self.bytes.eq_ignore_ascii_case(keyword.as_bytes())
    }

    /// The two sides of `key=value`.
    pub fn key_and_value(&self) -> Option<(Word, Word)> {
        let bare = &self.bytes[..self.quoted_from.unwrap_or(self.bytes.len())];
        let at = bare.iter().position(|&byte| byte == b'=').filter(|&at| at > 0)?;
        let key =
            Word { bytes: bare[..at].to_vec(), span: self.span.slice(0..at), quoted_from: None };
        let value = Word {
            bytes: self.bytes[at + 1..].to_vec(),
            span: self.span.slice(at + 1..usize::MAX),
            quoted_from: self.quoted_from.map(|from| from - at - 1),
        };
        Some((key, value))
    }
}

/// The span from the first word to the last.
pub(crate) fn span_of(words: &[Word]) -> Option<Span> {
    Some(words.first()?.span.to(words.last()?.span))
}

/// Much as it was typed, and safe for a terminal.
impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bare, quoted) = self.bytes.split_at(self.quoted_from.unwrap_or(self.bytes.len()));
        f.write_str(&printable(&text(bare)))?;
        if self.is_quoted() { write!(f, "{}", Quoted(quoted)) } else { Ok(()) }
    }
}
