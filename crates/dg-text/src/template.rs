//! Splits text into literal bytes and `%name.field(argument)%` references.

use alloc::vec::Vec;

use crate::Range;
use crate::value::count;

/// One pass of substitution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template {
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Copied as it is. For `%%` this is the second `%`.
    Literal(Range),
    Reference(Reference),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// With both `%` signs.
    pub range: Range,
    pub name: Range,
    /// One for each `.field`.
    pub steps: Vec<Step>,
    /// With no closing `%` the engine reads on into stale bytes; we stop at the end of the text.
    pub closed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub field: Range,
    /// What stands between the parentheses, if there are any.
    pub argument: Option<Range>,
    /// What this step adds to the [`ArgumentBuffer`]: the argument, less inner parentheses.
    pub copied: Vec<u8>,
}

impl Template {
    pub fn parse(text: &[u8]) -> Self {
        Self::parse_range(text, 0..text.len())
    }

    /// Parses a part of `line`; ranges stay relative to `line`.
    pub fn parse_range(line: &[u8], range: Range) -> Self {
        let text = line.get(..range.end).unwrap_or_default();
        let mut parser = Parser { text, at: range.start, open: 0 };
        Self { pieces: core::iter::from_fn(|| parser.piece()).collect() }
    }

    pub fn references(&self) -> impl Iterator<Item = &Reference> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Reference(reference) => Some(reference),
            Piece::Literal(_) => None,
        })
    }
}

struct Parser<'a> {
    text: &'a [u8],
    at: usize,
    /// Open parentheses. A stray `)` makes this negative for the rest of the pass.
    open: isize,
}

impl Parser<'_> {
    fn piece(&mut self) -> Option<Piece> {
        let start = self.at;
        match self.text.get(start..)? {
            [] | [b'%'] => None,
            [b'%', b'%', ..] => {
                self.at += 2;
                Some(Piece::Literal(start + 1..self.at))
            }
            [b'%', ..] => Some(Piece::Reference(self.reference())),
            rest => {
                self.at += memchr::memchr(b'%', rest).unwrap_or(rest.len());
                Some(Piece::Literal(start..self.at))
            }
        }
    }

    fn reference(&mut self) -> Reference {
        let start = self.at;
        self.at += 1 + count(&self.text[start + 1..], |byte| byte != b'%' && byte != b'.');
        let name = start + 1..self.at;
        // Most references that have a field have just one.
        let mut steps = Vec::with_capacity((self.text.get(self.at) == Some(&b'.')).into());
        while self.text.get(self.at) == Some(&b'.') {
            self.at += 1;
            if steps.is_empty() || self.at < self.text.len() {
                steps.push(self.step(!steps.is_empty()));
            }
        }
        let closed = self.at < self.text.len();
        self.at += usize::from(closed);
        Reference { range: start..self.at, name, steps, closed }
    }

    fn step(&mut self, chained: bool) -> Step {
        let start = self.at;
        // The engine looks the last step up instead of examining the byte after an inner dot.
        self.at += usize::from(chained);
        let (mut field_end, mut argument, mut copied) = (None, None::<Range>, Vec::new());
        while let Some(&byte) = self.text.get(self.at) {
            match byte {
                b'(' => {
                    field_end.get_or_insert(self.at);
                    argument.get_or_insert(self.at + 1..self.at + 1);
                    self.open += 1;
                }
                b')' => {
                    field_end.get_or_insert(self.at);
                    self.open -= 1;
                }
                _ if self.open > 0 => copied.push(byte),
                b'%' | b'.' => break,
                _ => {}
            }
            self.at += 1;
            if let Some(argument) = argument.as_mut().filter(|_| self.open > 0) {
                argument.end = self.at;
            }
        }
        Step { field: start..field_end.unwrap_or(self.at), argument, copied }
    }
}

/// The engine keeps one buffer for all the arguments of a pass and never rewinds it, so arguments
/// pile up and later references inherit them.
#[derive(Clone, Debug, Default)]
pub struct ArgumentBuffer {
    /// Everything before the write position, with a zero wherever a terminator lies.
    bytes: Vec<u8>,
}

impl ArgumentBuffer {
    pub fn append(&mut self, step: &Step) {
        self.bytes.extend_from_slice(&step.copied);
    }

    /// What a field would be given now, before substitution.
    pub fn text(&self) -> &[u8] {
        &self.bytes[..count(&self.bytes, |byte| byte != 0)]
    }

    /// Lays the substituted argument over the start. The write position does not move.
    pub fn overwrite(&mut self, substituted: &[u8]) {
        for (byte, new) in self.bytes.iter_mut().zip(substituted.iter().chain(&[0])) {
            *byte = *new;
        }
    }
}
