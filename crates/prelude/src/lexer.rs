//! A prelude's tokens, and a cursor over them.

use logos::Logos;

use crate::tree::{Name, Place};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Word,
    #[regex("[0-9][0-9a-fx_]*")]
    Int,
    #[regex(r"[0-9]+\.[0-9]+")]
    Float,
    #[regex("'[ -~]'")]
    Byte,
    #[regex(r#""[ !#-~]*""#)]
    Text,
    #[regex(r"[-+*/%&|^<>=!]=?|&&|\|\||<<|>>|->|\.\.|[.,:(){}\[\]]")]
    Sign,
    #[regex(r"\r?\n *")]
    LineEnd,
    #[regex(" +|//[ -~]*")]
    Blank,
}

#[derive(Clone, Copy)]
pub(crate) struct Token {
    pub kind: Kind,
    pub text: Name,
    line: u32,
}

pub(crate) struct Tokens {
    /// The last is an empty one, which is never passed.
    tokens: Vec<Token>,
    at: usize,
    file: Name,
}

impl Tokens {
    pub(crate) fn new(text: Name, Place { file, mut line }: Place) -> Self {
        let mut tokens = Vec::with_capacity(text.len() / 4);
        for (kind, range) in Kind::lexer(text).spanned() {
            match kind {
                Ok(Kind::Blank) => {}
                Ok(Kind::LineEnd) => line += 1,
                Ok(kind) => tokens.push(Token { kind, text: &text[range], line }),
                Err(()) => Place { file, line }.fail("a stray character"),
            }
        }
        tokens.push(Token { kind: Kind::LineEnd, text: "", line: line + 1 });
        Self { tokens, at: 0, file }
    }

    pub(crate) fn place(&self) -> Place {
        Place { file: self.file, line: self.peek().line }
    }

    pub(crate) fn peek(&self) -> Token {
        self.tokens[self.at]
    }

    pub(crate) fn is_done(&self) -> bool {
        self.at + 1 == self.tokens.len()
    }

    /// Whether the next token is on the line of the last.
    pub(crate) fn goes_on(&self) -> bool {
        self.tokens[self.at.saturating_sub(1)].line == self.peek().line
    }

    pub(crate) fn take(&mut self) -> Token {
        if self.is_done() {
            self.unexpected("more");
        }
        self.at += 1;
        self.tokens[self.at - 1]
    }

    /// Passes the next token if it is this one.
    pub(crate) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek().text == text;
        self.at += usize::from(is_next);
        is_next
    }

    pub(crate) fn expect(&mut self, text: &str) {
        if !self.eat(text) {
            self.unexpected(&format!("`{text}`"));
        }
    }

    pub(crate) fn name(&mut self) -> Name {
        if self.peek().kind == Kind::Word { self.take().text } else { self.unexpected("a name") }
    }

    pub(crate) fn unexpected(&self, wanted: &str) -> ! {
        self.place().fail(format_args!("expected {wanted}, but found `{}`", self.peek().text))
    }
}
