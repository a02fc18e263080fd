//! Cuts a line into words, as the game's shell does.

use std::borrow::Cow;

use bstr::ByteSlice;
use chumsky::prelude::*;
use logos::Logos;
use trigc_diagnostics::{Span, Spanned};

use super::Word;

#[derive(Debug, Default)]
pub(super) struct Words<'a> {
    pub words: Vec<Word<'a>>,
    /// A quote that nothing closes, and all that follows it.
    pub open_quote: Option<Span>,
    pub comment: Option<Span>,
}

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(utf8 = false, skip r"(?-u)[ \t\r\n\x0b\x0c]+")]
enum Token {
    #[regex(r##"(?-u)[^ \t\r\n\x0b\x0c"#][^ \t\r\n\x0b\x0c]*"##)]
    Bare,
    #[regex(r#"(?-u)"[^"]*""#)]
    Quoted,
    #[regex(r#"(?-u)"[^"]*"#)]
    OpenQuote,
    #[regex(r"(?-u)#[^\n]*", allow_greedy = true)]
    Comment,
}

/// Splits `bytes`, which lie at `span`: one line, or several that a mailer folded.
pub(super) fn split(bytes: &[u8], span: Span) -> Words<'_> {
    let tokens: Vec<_> = Token::lexer(bytes)
        .spanned()
        .filter_map(|(token, range)| Some((token.ok()?, range.start, range.end)))
        .collect();
    let at = |start, end| span.slice(start..end);
    let word = select! {
        (Token::Bare, start, end) => Spanned::new(Cow::from(&bytes[start..end]), at(start, end)),
        (Token::Quoted, start, end) => Spanned::new(unquote(&bytes[start..end]), at(start, end)),
    };
    let open_quote = select! { (Token::OpenQuote, start, end) => at(start, end) };
    let comment = select! { (Token::Comment, start, end) => at(start, end) };
    let line = group((word.repeated().collect(), open_quote.or_not(), comment.or_not()))
        .map(|(words, open_quote, comment)| Words { words, open_quote, comment });
    let parsed: ParseResult<_, EmptyErr> =
        Parser::<_, _, extra::Default>::parse(&line, &tokens[..]);
    parsed.into_output().unwrap_or_default()
}

/// Drops the quotes, makes each fold one space, and resolves `\n`, the only escape.
fn unquote<'a>(quoted: &'a [u8]) -> Cow<'a, [u8]> {
    let inner = &quoted[1..quoted.len() - 1];
    if inner.find_byteset(b"\\\r\n").is_none() {
        return inner.into();
    }
    let lines = inner.split(|byte| b"\r\n".contains(byte)).collect::<Vec<_>>();
    let trimmed = |(index, line): (usize, &&'a [u8])| {
        let line = if index > 0 { line.trim_ascii_start() } else { line };
        let is_last = index + 1 == lines.len();
        if is_last { Some(line) } else { Some(line.trim_ascii_end()).filter(|it| !it.is_empty()) }
    };
    bstr::join(" ", lines.iter().enumerate().filter_map(trimmed)).replace(r"\n", "\n").into()
}

/// The part of a word at `range`. Offsets are inexact after an escape or a fold, so a part that
/// reaches past one extends to the end of the word.
pub(super) fn part<'a>(word: &Word<'a>, range: std::ops::Range<usize>) -> Word<'a> {
    match word.value {
        Cow::Borrowed(bytes) => {
            let quote = (word.span.range().len() - bytes.len()) / 2;
            let span = word.span.slice(quote + range.start..quote + range.end);
            Spanned::new(bytes[range].into(), span)
        }
        Cow::Owned(ref bytes) => {
            let start = &bytes[..bytes.len().min(super::GAME_LINE_BYTES)];
            let exact = start.find_byteset(b"\n ").unwrap_or(start.len());
            let end = if range.end <= exact { 1 + range.end } else { word.span.range().len() - 1 };
            let span = word.span.slice(1 + range.start.min(exact)..end);
            Spanned::new(bytes[range].to_vec().into(), span)
        }
    }
}

/// The pieces of a word between any of `separators`, empty ones included.
pub(super) fn pieces<'a>(word: &Word<'a>, separators: &[u8]) -> Vec<Word<'a>> {
    let whole = Span::new(word.span.file, 0..word.value.len());
    let pieces = trigc_diagnostics::split(&word.value, whole, |byte| separators.contains(byte));
    pieces.map(|piece| part(word, piece.span.range())).collect()
}
