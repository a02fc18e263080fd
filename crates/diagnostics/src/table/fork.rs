//! Reads the vocabulary file of a fork, which a user wrote and which may have mistakes.

use std::sync::Arc;

use super::{Row, pieces, written_lines};
use crate::{Diagnostic, FileId, Findings, Line, Rule, Span, Spanned, quote, suggest};

/// Far more than any fork has, and few enough to search for every word of a project.
const MOST_ROWS: usize = 10_000;

pub type Read<T> = Result<T, Mistake>;

/// What is wrong with a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    span: Span,
    message: String,
    help: Option<String>,
    meant: Option<String>,
}

impl Mistake {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None, meant: None }
    }

    /// For a cell that holds none of the `known` words.
    pub fn unknown(cell: Spanned<&str>, known: &[&str]) -> Self {
        let message = format!("{} means nothing in this column", quote(cell.value));
        let meant = suggest::nearest(cell.value, known).map(|word| (*word).to_owned());
        Self { meant, ..Self::new(cell.span, message) }
            .help(format!("write one of: {}", known.join(", ")))
    }

    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    fn finding(self, rule: &'static Rule) -> Diagnostic {
        let finding = Diagnostic::new(rule, self.span, self.message).label("this row is left out");
        Diagnostic { help: self.help, ..finding }.did_you_mean(self.meant)
    }
}

/// Gives each row of a file to `add`, and reports under `rule` those that cannot be added.
pub fn extend(
    rule: &'static Rule,
    file: FileId,
    bytes: &[u8],
    findings: &mut Findings,
    mut add: impl FnMut(&Row) -> Read<()>,
) {
    let mut lines = written_lines(file, bytes);
    let columns = match lines.next().map(|line| decode(line).and_then(columns)) {
        Some(Ok(columns)) => columns,
        Some(Err(mistake)) => {
            return findings.push(mistake.finding(rule).label("no row of this file is read"));
        }
        None => return,
    };
    for line in lines.by_ref().take(MOST_ROWS) {
        let added = decode(line).and_then(|line| {
            add(&Row { span: line.span, columns: columns.clone(), cells: cells(line).collect() })
        });
        findings.extend(added.err().map(|mistake| mistake.finding(rule)));
    }
    let message = || format!("a vocabulary file may have {MOST_ROWS} rows at most");
    findings.extend(lines.next().map(|line| Diagnostic::new(rule, line.span, message())));
}

/// Every schema has one of these columns.
const NAMING: [&str; 2] = ["name", "command"];

fn columns(header: Spanned<&str>) -> Read<Arc<[&str]>> {
    let columns: Arc<[_]> = cells(header).map(|cell| cell.value).collect();
    if columns.iter().any(|column| NAMING.iter().any(|it| column.eq_ignore_ascii_case(it))) {
        return Ok(columns);
    }
    let (message, help) = match header.value.to_ascii_lowercase().contains(NAMING[0]) {
        true if columns.len() == 1 => (
            "the columns of this file are not separated by tabs",
            "in a spreadsheet, save it as tab-delimited text",
        ),
        _ => (
            "the first line has to name the columns, and this has none called `name`",
            "begin a title or a comment with `//`",
        ),
    };
    Err(Mistake::new(header.span, message).help(help))
}

/// Without the quotes that a spreadsheet puts around a cell.
fn cells(line: Spanned<&str>) -> impl Iterator<Item = Spanned<&str>> {
    pieces(line, b'\t').map(|cell| {
        let inside = cell.value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let inside = inside.filter(|it| it.split("\"\"").all(|part| !part.contains('"')));
        inside.map_or(cell, |it| Spanned::new(it, cell.span.slice(1..1 + it.len())))
    })
}

fn decode(line: Line<'_>) -> Read<Spanned<&str>> {
    str::from_utf8(line.bytes).map(|text| Spanned::new(text, line.span)).map_err(|error| {
        let span = line.span.slice(error.valid_up_to()..error.valid_up_to() + 1);
        Mistake::new(span, "this character is not UTF-8").help("save the file as UTF-8")
    })
}
