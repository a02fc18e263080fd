//! Tokens of the lines that hold numbers, and the keywords that start a body line.

use logos::Logos;
use trigc_diagnostics::number::saturating;
use trigc_diagnostics::{Line, Span, Spanned};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false, skip r"[ \t\x0b\x0c]+")]
pub(super) enum Token<'a> {
    /// Digits with an optional sign. A number too large for the engine saturates.
    #[regex(r"[-+]?[0-9]+", |lexer| saturating(lexer.slice()), priority = 3)]
    Number(i64),
    #[regex(r"(?-u)[^ \t\x0b\x0c]+", |lexer| lexer.slice(), priority = 1, allow_greedy = true)]
    Word(&'a [u8]),
}

impl Token<'_> {
    pub(super) fn number(self) -> Option<i32> {
        match self {
            Self::Number(number) => Some(narrow(number)),
            Self::Word(_) => None,
        }
    }
}

pub(super) fn tokens(line: Line<'_>) -> impl Iterator<Item = Spanned<Token<'_>>> {
    Token::lexer(line.bytes)
        .spanned()
        .filter_map(move |(token, range)| Some(Spanned::new(token.ok()?, line.span.slice(range))))
}

/// The numbers that a line starts with, after `skipped` other words.
pub(super) fn numbers(line: Line<'_>, skipped: usize) -> impl Iterator<Item = Spanned<i32>> {
    tokens(line)
        .skip(skipped)
        .map_while(|token| Some(Spanned::new(token.value.number()?, token.span)))
}

/// The number after a line's one-byte mark, such as `#` or `D`, and the span of both.
pub(super) fn marked_number(line: Line<'_>, mark: u8) -> Option<(i32, Span)> {
    let rest = line.bytes.strip_prefix(&[mark])?.trim_ascii_start();
    let length = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let end = line.bytes.len() - rest.len() + length;
    (length > 0).then(|| (narrow(saturating(&rest[..length])), line.span.slice(0..end)))
}

fn narrow(number: i64) -> i32 {
    number.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

/// How a body line starts. The engine compares prefixes, so `endure` is `End`.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
pub(crate) enum Keyword {
    #[token("*")]
    Comment,
    #[regex("(?i-u)if ")]
    If,
    #[regex("(?i-u)elseif ")]
    ElseIf,
    #[regex("(?i-u)else")]
    Else,
    #[regex("(?i-u)end")]
    End,
    #[regex("(?i-u)while ")]
    While,
    #[regex("(?i-u)switch ")]
    Switch,
    /// Runs as a command, but the search for a `case` skips it as a block.
    #[regex("(?i-u)switch")]
    SwitchWithoutSpace,
    #[regex("(?i-u)case ")]
    Case,
    /// Does nothing, and is never selected.
    #[regex("(?i-u)case")]
    CaseWithoutSpace,
    /// Ends the search for a `case`, and runs as a command when reached from above.
    #[regex("(?i-u)default")]
    Default,
    #[regex("(?i-u)break")]
    Break,
    #[regex("(?i-u)done")]
    Done,
    /// Runs as a command, but ends any search for `done`.
    #[regex("(?i-u)don")]
    Don,
}

impl Keyword {
    /// The keyword that `line` starts with, and its length.
    pub(super) fn starting(line: &[u8]) -> Option<(Self, usize)> {
        let mut lexer = Self::lexer(line);
        let keyword = lexer.next()?.ok()?;
        Some((keyword, lexer.span().end))
    }
}
