//! Tab-separated tables, the form of every vocabulary.
//!
//! The first line names the columns. Blank lines and lines that start with `//` are passed over.

use std::sync::Arc;

use crate::{FileId, Span, Spanned, lines};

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
        let index = self.columns.iter().position(|&name| name == column);
        let cell = index.and_then(|index| self.cells.get(index));
        cell.copied().unwrap_or(Spanned::new("", self.span.after()))
    }
}

/// The rows of a table that is compiled in, whose spans mean nothing.
pub fn built_in(text: &str) -> impl Iterator<Item = Row<'_>> {
    rows(FileId::default(), text)
}

/// The rows of the table in `file`.
pub fn rows(file: FileId, text: &str) -> impl Iterator<Item = Row<'_>> {
    let mut spans = lines(file, text.as_bytes())
        .filter(|line| !line.bytes.trim_ascii().is_empty() && !line.bytes.starts_with(b"//"))
        .map(|line| line.span);
    let header = spans.next().map(|span| cells(text, span)).unwrap_or_default();
    let columns: Arc<[&str]> = header.iter().map(|cell| cell.value).collect();
    spans.map(move |span| Row { span, columns: columns.clone(), cells: cells(text, span) })
}

fn cells(text: &str, line: Span) -> Vec<Spanned<&str>> {
    let mut start = 0;
    let cell = |raw| {
        let value = str::trim(raw);
        let from = start + raw.len() - raw.trim_start().len();
        start += raw.len() + 1;
        Spanned::new(value, line.slice(from..from + value.len()))
    };
    text[line.range()].split('\t').map(cell).collect()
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
