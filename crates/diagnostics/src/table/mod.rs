//! Tab-separated tables, the form of every vocabulary.
//!
//! The first line names the columns. Blank lines and lines that start with `//` are passed over.

mod fork;
mod spelt;

use std::sync::Arc;

pub use fork::{Mistake, Read, extend};
pub use spelt::Spelt;

use crate::{FileId, Line, Span, Spanned, lines, split};

/// One row, whose cells are reached by column name.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    pub span: Span,
    columns: Arc<[&'a str]>,
    cells: Vec<Spanned<&'a str>>,
}

impl<'a> Row<'a> {
    /// The cell in `column`, trimmed; empty if the row or the table lacks it.
    pub fn get(&self, column: &str) -> &'a str {
        self.cell(column).value
    }

    /// As [`get`](Self::get), with a span for reporting a mistake in a user's table.
    pub fn cell(&self, column: &str) -> Spanned<&'a str> {
        let index = self.columns.iter().position(|name| name.eq_ignore_ascii_case(column));
        let cell = index.and_then(|index| self.cells.get(index));
        cell.copied().unwrap_or(Spanned::new("", self.span.after()))
    }

    /// The value that the cell in `column` spells.
    pub fn word<T: Spelt>(&self, column: &str) -> Read<T> {
        T::read(self.cell(column))
    }

    /// The words of the cell in `column`, between spaces.
    pub fn words(&self, column: &str) -> impl Iterator<Item = Spanned<&'a str>> + use<'a> {
        pieces(self.cell(column), b' ').filter(|word| !word.value.is_empty())
    }

    fn new(columns: &Arc<[&'a str]>, line: Spanned<&'a str>) -> Self {
        Self { span: line.span, columns: columns.clone(), cells: pieces(line, b'\t').collect() }
    }
}

/// The rows of a table that is compiled in, whose spans mean nothing.
pub fn built_in(text: &str) -> impl Iterator<Item = Row<'_>> {
    rows(FileId::default(), text)
}

/// The rows of the table in `file`.
pub fn rows(file: FileId, text: &str) -> impl Iterator<Item = Row<'_>> {
    let mut lines = written_lines(file, text.as_bytes())
        .map(move |line| Spanned::new(&text[line.span.range()], line.span));
    let columns = lines.next().map(columns).unwrap_or_default();
    lines.map(move |line| Row::new(&columns, line))
}

fn written_lines(file: FileId, bytes: &[u8]) -> impl Iterator<Item = Line<'_>> {
    lines(file, bytes)
        .filter(|line| !line.bytes.trim_ascii().is_empty() && !line.bytes.starts_with(b"//"))
}

fn columns(header: Spanned<&str>) -> Arc<[&str]> {
    pieces(header, b'\t').map(|cell| cell.value).collect()
}

/// Each is trimmed.
fn pieces(text: Spanned<&str>, separator: u8) -> impl Iterator<Item = Spanned<&str>> {
    split(text.value.as_bytes(), text.span, move |&byte| byte == separator).map(move |piece| {
        let raw = &text.value[(piece.span.start - text.span.start) as usize..][..piece.value.len()];
        let (value, start) = (raw.trim(), raw.len() - raw.trim_start().len());
        Spanned::new(value, piece.span.slice(start..start + value.len()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_found_by_column() {
        let text = "name\tkind\r\n// why\r\n\r\ntip\t action \r\nwait";
        let found: Vec<_> = built_in(text).collect();
        assert_eq!(&text[found[0].cell("kind").span.range()], "action");
        assert_eq!((found[1].get("name"), found[1].get("kind")), ("wait", ""));
    }
}
