//! Splits a file into commands, and each command into tokens.

use std::borrow::Cow;
use std::ops::Range;

use logos::{Lexer, Logos};
use trigc_diagnostics::{Diagnostic, FileId, Findings, Fix, Safety, Span, lines, split};

use crate::rules::{CONTINUED_COMMENT, QUITS, UNBALANCED_BRACKET, UNCLOSED_STRING};

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    /// What the engine reads here, after `#DEFINE`. A string keeps its quotes.
    pub text: Cow<'a, [u8]>,
    pub span: Span,
    /// The `#DEFINE` that supplied the text.
    pub definition: Option<Span>,
}

/// One command, which backslashes may spread over several lines. It has at least one token.
#[derive(Clone, Debug)]
pub(crate) struct Line<'a> {
    pub word: Token<'a>,
    pub args: Vec<Token<'a>>,
    /// Whether a mistake in it was reported, after which its tokens are only a guess.
    pub is_broken: bool,
}

impl Line<'_> {
    pub(crate) fn span(&self) -> Span {
        self.args.last().map_or(self.word.span, |last| self.word.span.to(last.span))
    }
}

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(utf8 = false)]
// DOS editors end a file with control-Z.
#[logos(skip br"(?-u)[\s\x1a]+")]
enum Lexeme {
    #[token(b";")]
    #[token(b"//")]
    Comment,
    #[regex(br#"(?-u)"[^"]*""#)]
    String,
    #[regex(br#"(?-u)"[^"]*"#)]
    UnclosedString,
    /// Holds whether it is closed.
    #[token(b"(", finish_group)]
    Group(Closed),
    #[token(b")")]
    StrayBracket,
    #[regex(br#"(?-u)[^\s\x1a;"()]"#, finish_word)]
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Closed(bool);

fn starts_comment(rest: &[u8]) -> bool {
    matches!(rest, [b';', ..] | [b'/', b'/', ..])
}

/// Quotes and brackets are ordinary bytes within a word, but a comment may start there.
fn finish_word(lexer: &mut Lexer<Lexeme>) {
    let rest = lexer.remainder();
    let ends = |&at: &usize| {
        matches!(rest[at], b'\t'..=b'\r' | b' ' | 0x1a) || starts_comment(&rest[at..])
    };
    lexer.bump((0..rest.len()).find(ends).unwrap_or(rest.len()));
}

fn finish_group(lexer: &mut Lexer<Lexeme>) -> Closed {
    let rest = lexer.remainder();
    let mut depth = 1;
    let mut length = 0;
    while depth > 0 && length < rest.len() && !starts_comment(&rest[length..]) {
        depth += i32::from(rest[length] == b'(') - i32::from(rest[length] == b')');
        length += 1;
    }
    lexer.bump(length);
    Closed(depth == 0)
}

pub(super) struct Output<'o> {
    pub findings: &'o mut Findings,
    pub comments: &'o mut Vec<Span>,
}

pub(super) fn read<'a>(file: FileId, bytes: &'a [u8], out: &mut Output) -> Vec<Line<'a>> {
    let mut commands = Vec::new();
    let mut pieces = Vec::new();
    let mut physical = lines(file, bytes).peekable();
    while let Some(line) = physical.next() {
        // The engine misses a backslash within the last three bytes.
        let continues = line.bytes.ends_with(b"\\") && line.span.end as usize + 2 < bytes.len();
        let kept = &line.bytes[..line.bytes.len() - usize::from(continues)];
        match kept.contains(&b'\r') {
            true => pieces.extend(split(kept, line.span, |&it| it == b'\r').map(|it| it.span)),
            false => pieces.push(line.span.slice(0..kept.len())),
        }
        if !continues || physical.peek().is_none() {
            commands.extend(Text::join(bytes, &pieces).tokens(out));
            pieces.clear();
        }
        if out.findings.is_full(file) {
            break;
        }
    }
    commands
}

/// The text of one command, and where its pieces lie in the file.
struct Text<'a, 'p> {
    bytes: Cow<'a, [u8]>,
    pieces: &'p [Span],
    /// Where each piece after the first starts in `bytes`.
    joins: Vec<usize>,
}

impl<'a, 'p> Text<'a, 'p> {
    fn join(file: &'a [u8], pieces: &'p [Span]) -> Self {
        let mut bytes = Cow::Borrowed(&file[pieces[0].range()]);
        let mut joins = Vec::new();
        for piece in &pieces[1..] {
            joins.push(bytes.len());
            bytes.to_mut().extend(&file[piece.range()]);
        }
        Self { bytes, pieces, joins }
    }

    fn span(&self, range: Range<usize>) -> Span {
        if let [only] = self.pieces {
            return only.slice(range);
        }
        let byte = |at: usize| {
            let piece = self.joins.partition_point(|&start| start <= at);
            let at = at - piece.checked_sub(1).map_or(0, |join| self.joins[join]);
            self.pieces[piece].slice(at..at + 1)
        };
        byte(range.start).to(byte(range.end - 1))
    }

    fn token(&self, range: Range<usize>) -> Token<'a> {
        let text = match &self.bytes {
            Cow::Borrowed(bytes) => Cow::Borrowed(&bytes[range.clone()]),
            Cow::Owned(bytes) => Cow::Owned(bytes[range.clone()].to_vec()),
        };
        Token { text, span: self.span(range), definition: None }
    }

    fn tokens(&self, out: &mut Output) -> Option<Line<'a>> {
        let (mut word, mut args, mut is_broken) = (None, Vec::new(), false);
        for (lexeme, range) in Lexeme::lexer(&self.bytes).spanned() {
            if lexeme == Ok(Lexeme::Comment) {
                self.comment(range.start, out);
                break;
            }
            let token = self.token(range);
            if let Some(mistake) = lexeme.ok().and_then(|lexeme| mistake(lexeme, &token))
                && !std::mem::replace(&mut is_broken, true)
            {
                out.findings.push(mistake.label(QUITS));
            }
            match word {
                None => word = Some(token),
                Some(_) => args.push(token),
            }
        }
        Some(Line { word: word?, args, is_broken })
    }

    fn comment(&self, start: usize, out: &mut Output) {
        let text = start + if self.bytes[start] == b';' { 1 } else { 2 };
        if text < self.bytes.len() {
            out.comments.push(self.span(text..self.bytes.len()));
        }
        let Some(join) = self.joins.iter().position(|&join| join > start) else { return };
        let swallowed = self.bytes[self.joins[join]..].trim_ascii();
        let (before, after) = (self.pieces[join], self.pieces[join + 1]);
        // A stray CR also joins two pieces, but leaves only one byte between them.
        if !swallowed.is_empty() && !starts_comment(swallowed) && after.start - before.end > 1 {
            let backslash = Span { end: before.end + 1, ..before.after() };
            out.findings.push(
                Diagnostic::new(CONTINUED_COMMENT, backslash, "this comment ends in a backslash")
                    .label("so the next line is part of the comment, and never runs")
                    .help("remove the backslash")
                    .fix(Fix::replace(Safety::Unsafe, backslash, "")),
            );
        }
    }
}

fn mistake(lexeme: Lexeme, token: &Token) -> Option<Diagnostic> {
    let span = token.span;
    Some(match lexeme {
        Lexeme::UnclosedString => {
            Diagnostic::new(UNCLOSED_STRING, span, "this text has no closing quote")
                .help("end it with `\"` on the same line; for a line break, write `\\n`")
        }
        Lexeme::Group(Closed(false)) => {
            Diagnostic::new(UNBALANCED_BRACKET, span, "this `(` is never closed")
                .help("add `)`, or put `//` before a remark")
        }
        Lexeme::StrayBracket => {
            Diagnostic::new(UNBALANCED_BRACKET, span, "this `)` closes nothing")
                .help("write an amount with no spaces, as in `HEALTH(5)`")
        }
        _ => return None,
    })
}
