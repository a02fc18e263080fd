//! A stretch of tokens, and the few shapes of C that are looked for in it.

use crate::Name;
use crate::lexer::Token;

/// The code for one word of the language is never longer than this.
const LONGEST_HANDLER: usize = 4000;

#[derive(Clone, Copy, Default)]
pub(crate) struct Code<'a>(pub(crate) &'a [Token<'a>]);

/// An `if` and the statement that it guards.
#[derive(Clone, Copy)]
pub(crate) struct Branch<'a> {
    pub(crate) condition: Code<'a>,
    pub(crate) body: Code<'a>,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// A test of a variable against a string.
#[derive(Clone, Copy)]
pub(crate) struct Comparison<'a> {
    pub(crate) variable: &'a [u8],
    pub(crate) text: &'a [u8],
    /// Whether the variable need only start with the string.
    pub(crate) is_prefix: bool,
}

impl<'a> Code<'a> {
    /// Empty past the end.
    pub(crate) fn at(self, at: usize) -> &'a [u8] {
        self.0.get(at).map_or(&[], |token| token.text)
    }

    pub(crate) fn len(self) -> usize {
        self.0.len()
    }

    pub(crate) fn slice(self, start: usize, end: usize) -> Self {
        Self(self.0.get(start..end.min(self.len())).unwrap_or_default())
    }

    /// Its start, which is all of any real handler.
    pub(crate) fn head(self) -> Self {
        self.slice(0, LONGEST_HANDLER)
    }

    /// The place after the token or the bracketed group at `at`.
    pub(crate) fn after(self, at: usize) -> usize {
        at + self.0.get(at).map_or(1, |token| token.width)
    }

    /// What the bracket at `at` holds.
    pub(crate) fn inside(self, at: usize) -> Self {
        self.slice(at + 1, self.after(at) - 1)
    }

    pub(crate) fn words(self) -> impl DoubleEndedIterator<Item = &'a [u8]> {
        self.0.iter().map(|token| token.text)
    }

    /// Where the tokens of `pattern`, which has spaces between them, first occur.
    pub(crate) fn find(self, pattern: &str) -> Option<usize> {
        let words: Vec<_> = pattern.split(' ').map(str::as_bytes).collect();
        self.0
            .windows(words.len())
            .position(|run| run.iter().zip(&words).all(|(token, word)| token.text == *word))
    }

    pub(crate) fn has(self, pattern: &str) -> bool {
        self.find(pattern).is_some()
    }

    pub(crate) fn has_any(self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.has(pattern))
    }

    /// Without their quotes.
    pub(crate) fn strings(self) -> impl Iterator<Item = &'a [u8]> {
        self.words().filter_map(string)
    }

    /// The parts between its outermost commas.
    pub(crate) fn items(self) -> Vec<Self> {
        let (mut items, mut start, mut at) = (Vec::new(), 0, 0);
        while at < self.len() {
            if self.at(at) == b"," {
                items.push(self.slice(start, at));
                start = at + 1;
            }
            at = self.after(at);
        }
        items.extend((start < self.len()).then(|| self.slice(start, self.len())));
        items
    }

    /// The names in a list of strings, or in the first column of a table, up to its `"\n"`.
    pub(crate) fn members(self) -> Vec<Name> {
        let firsts = self.items().into_iter().filter_map(|item| item.strings().next());
        firsts.take_while(|name| *name != b"\\n").filter_map(name).collect()
    }

    /// Each function's name, and its arguments.
    pub(crate) fn calls(self) -> impl Iterator<Item = (&'a [u8], Self)> {
        let is_call = move |at: &usize| self.at(at + 1) == b"(" && is_identifier(self.at(*at));
        (0..self.len()).filter(is_call).map(move |at| (self.at(at), self.inside(at + 1)))
    }

    /// Each `name[] = { ... }` and `name = { ... }`.
    pub(crate) fn arrays(self) -> impl Iterator<Item = (&'a [u8], Self)> {
        (0..self.len()).filter(move |&at| is_identifier(self.at(at))).filter_map(move |at| {
            let mut next = at + 1;
            while self.at(next) == b"[" {
                next = self.after(next);
            }
            let is_array = self.at(next) == b"=" && self.at(next + 1) == b"{";
            is_array.then(|| (self.at(at), self.inside(next + 1)))
        })
    }

    /// Every `if`, however deep, in the order of the source.
    pub(crate) fn branches(self) -> impl Iterator<Item = Branch<'a>> {
        let is_if = move |at: &usize| self.at(*at) == b"if" && self.at(at + 1) == b"(";
        (0..self.len()).filter(is_if).map(move |start| {
            let first = self.after(start + 1);
            let mut end = self.statement_end(first);
            // With no braces, an inner `if` takes its `else` along.
            if self.at(first) == b"if" && self.at(end) == b"else" {
                end = self.statement_end(end);
            }
            Branch { condition: self.inside(start + 1), body: self.slice(first, end), start, end }
        })
    }

    pub(crate) fn statement_end(self, at: usize) -> usize {
        at + self.0.get(at).map_or(0, |token| token.statement)
    }

    /// Those by a function such as `str_cmp`, and those by C++'s `==`.
    pub(crate) fn comparisons(self) -> impl Iterator<Item = Comparison<'a>> {
        let by_call = self.calls().filter_map(|(function, arguments)| {
            let function = function.to_ascii_lowercase();
            let items = ["cmp", "abbr", "equal"]
                .iter()
                .any(|part| contains(&function, part))
                .then(|| arguments.items())?;
            let (first, second) = (items.first()?.at(0), items.get(1)?.at(0));
            let (variable, text) =
                string(second).map(|it| (first, it)).or(string(first).map(|it| (second, it)))?;
            Some(Comparison { variable, text, is_prefix: items.len() > 2 })
        });
        let by_operator = self.0.windows(3).filter(|it| it[1].text == b"==").filter_map(|it| {
            Some(Comparison { variable: it[0].text, text: string(it[2].text)?, is_prefix: false })
        });
        by_call.chain(by_operator)
    }
}

pub(crate) fn string(token: &[u8]) -> Option<&[u8]> {
    token.strip_prefix(b"\"")?.strip_suffix(b"\"")
}

/// The text of a string as a name, unless it is blank or has an escape that no name has.
pub(crate) fn name(text: &[u8]) -> Option<Name> {
    match text.trim_ascii() {
        [b'\\', sign] if sign.is_ascii_punctuation() => Some(vec![*sign]),
        text if text.iter().any(|byte| *byte == b'\\' || byte.is_ascii_control()) => None,
        text => (!text.is_empty()).then(|| text.to_vec()),
    }
}

pub(crate) fn is_identifier(token: &[u8]) -> bool {
    token.first().is_some_and(|byte| byte.is_ascii_alphabetic() || *byte == b'_')
}

pub(crate) fn contains(text: &[u8], part: &str) -> bool {
    text.windows(part.len()).any(|window| window == part.as_bytes())
}
