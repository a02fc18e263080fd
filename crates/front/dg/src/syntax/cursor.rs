//! Steps through the lines and `~` strings that every world file is made of.

use bstr::ByteSlice;
use trigc_diagnostics::{FileId, Line, Span, Spanned, lines, split};

use super::Grammar;
use super::lexer::marked_number;
use crate::target::Target;
use crate::vocabulary::Quirk;

/// A `#` line with this vnum or more ends a file in the stock engine.
const CLOSING_VNUM: i32 = 99_999;

pub(super) struct Cursor<'a> {
    pub(super) file: FileId,
    pub(super) target: Target,
    pub(super) grammar: Grammar,
    bytes: &'a [u8],
    lines: Vec<Line<'a>>,
    at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(file: FileId, bytes: &'a [u8], target: Target, grammar: Grammar) -> Self {
        let mut all = Vec::with_capacity(memchr::memchr_iter(b'\n', bytes).count() + 1);
        let is_stray = |at: usize| bytes.get(at + 1) != Some(&b'\n');
        match memchr::memchr_iter(b'\r', bytes).any(is_stray) {
            true => all.extend(lines(file, bytes).flat_map(split_at_stray_returns)),
            false => all.extend(lines(file, bytes)),
        }
        Self { file, target, grammar, bytes, lines: all, at: 0 }
    }

    /// For a file in which every `~` has white space after it, which would be one endless string.
    pub(super) fn without_padding(mut self) -> Self {
        if self.lines.iter().all(|&line| self.tilde(line).is_none()) {
            for line in &mut self.lines {
                line.bytes = line.bytes.trim_ascii_end();
                line.span = line.span.slice(0..line.bytes.len());
            }
        }
        self
    }

    /// The line `ahead` lines after the next one.
    pub(super) fn peek(&self, ahead: usize) -> Option<Line<'a>> {
        self.lines.get(self.at + ahead).copied()
    }

    pub(super) fn next(&mut self) -> Option<Line<'a>> {
        self.peek(0).inspect(|_| self.at += 1)
    }

    /// How far ahead the first line from `ahead` on is that is neither blank nor a comment.
    pub(super) fn plain_from(&self, ahead: usize) -> Option<usize> {
        let rest = self.lines.get(self.at + ahead..)?;
        Some(ahead + rest.iter().position(|&line| !is_filler(line))?)
    }

    /// The next line that is neither blank nor a comment, trimmed.
    pub(super) fn next_plain(&mut self) -> Option<Line<'a>> {
        self.at += self.plain_from(0).unwrap_or(self.lines.len() - self.at);
        self.next().map(Line::trimmed)
    }

    /// Whether the line `ahead` ends the file. Forks use large vnums, so `#99999` does that only
    /// when no record follows it.
    pub(super) fn is_terminator(&self, ahead: usize) -> bool {
        let Some(line) = self.peek(ahead).map(Line::trimmed) else { return false };
        let is_dollar = |line: Line<'_>| line.trimmed().bytes.starts_with(b"$");
        let is_closing = marked_number(line, b'#').is_some_and(|(vnum, _)| vnum >= CLOSING_VNUM);
        let following = || self.plain_from(ahead + 1).and_then(|ahead| self.peek(ahead));
        is_dollar(line) || (is_closing && following().is_none_or(is_dollar))
    }

    /// Where the `~` that ends a string is on `line`, if it is there.
    pub(super) fn tilde(&self, line: Line<'_>) -> Option<usize> {
        let (bytes, quirks) = (line.bytes, self.grammar.quirks);
        let mut at = match quirks.has(Quirk::TildeEndsMidLine) {
            true => bytes.find_byte(b'~')?,
            false if quirks.has(Quirk::DoubleTilde) => {
                bytes.iter().rposition(|&it| it != b'~').map_or(0, |at| at + 1)
            }
            false => bytes.strip_suffix(b"~")?.len(),
        };
        while quirks.has(Quirk::DoubleTilde) && bytes[at..].starts_with(b"~~") {
            at += 2 + bytes[at + 2..].find_byte(b'~')?;
        }
        (at < bytes.len()).then_some(at)
    }

    /// The next string, with any line ends inside it.
    pub(super) fn string(&mut self) -> &'a [u8] {
        let start = self.peek(0).map_or(self.bytes.len(), |line| line.span.range().start);
        while let Some(line) = self.next() {
            if let Some(tilde) = self.tilde(line) {
                return &self.bytes[start..line.span.range().start + tilde];
            }
        }
        &self.bytes[start..]
    }

    /// The last line that was read.
    pub(super) fn previous(&self) -> Span {
        let line = self.at.checked_sub(1).and_then(|index| self.lines.get(index));
        line.map_or(Span::new(self.file, 0..0), |line| line.span)
    }

    pub(super) fn ends_with_dollar(&self) -> bool {
        let last = self.lines.iter().rfind(|&&line| !is_filler(line));
        last.is_some_and(|line| matches!(line.trimmed().bytes, b"$" | b"$~"))
    }

    pub(super) fn end_of_file(&self) -> Span {
        Span::new(self.file, self.bytes.len()..self.bytes.len())
    }
}

pub(super) fn is_filler(line: Line<'_>) -> bool {
    line.bytes.trim_ascii_start().first().is_none_or(|&byte| byte == b'*')
}

/// The engine breaks a body at every CR, even in a file whose lines end in LF.
fn split_at_stray_returns(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    split(line.bytes, line.span, |&byte| byte == b'\r').map(move |Spanned { value, span }| {
        let next = if span.end == line.span.end { line.next } else { span.end + 1 };
        Line { bytes: value, span, next }
    })
}
