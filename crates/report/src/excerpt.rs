//! A finding's heading and its source rows, with their spans underlined.
//!
//! ariadne draws them. It works out lines and columns from the text that it is given, so it gets
//! each file with every character in its place, but only the rows that are marked.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Debug, Display};
use std::io::{self, Write};
use std::ops::Range;

use anstream::StripStream;
use ariadne::{Color, Config, Fmt, Label, ReportKind};
use trigc_diagnostics::{Charset, FileId, Source, Sources, Span, printable};
use unicode_width::UnicodeWidthStr;

use crate::prose::{bounds, file_name, place};

/// How many characters of a row are shown.
const ROW: u32 = 160;
/// ariadne cannot leave out the start of a row, so a span past this column gets a close-up.
const LAST_COLUMN: u32 = 120;
/// How many characters a close-up has on each side of its span, and of the span itself.
const CONTEXT: u32 = 30;
const MARKED: u32 = 50;

/// A span to underline. One that covers several lines is marked on its first.
pub(crate) struct Mark<'a> {
    pub span: Span,
    pub message: &'a str,
    pub color: Color,
}

/// The rows that a report shows.
pub(crate) struct Excerpts<'a> {
    sources: &'a Sources,
    files: BTreeMap<FileId, ariadne::Source>,
    has_color: bool,
}

impl<'a> Excerpts<'a> {
    pub(crate) fn new(
        sources: &'a Sources,
        spans: impl Iterator<Item = Span>,
        has_color: bool,
    ) -> Self {
        let mut marked: BTreeMap<FileId, BTreeSet<u32>> = BTreeMap::new();
        for span in spans {
            marked.entry(span.file).or_default().insert(sources.line_number(span));
        }
        let files = marked.into_iter().map(|(file, lines)| (file, rows(&sources[file], lines)));
        Self { sources, files: files.collect(), has_color }
    }

    /// The first of `marks` is the finding's own, and gives the heading its colour.
    pub(crate) fn write(
        &self,
        title: &str,
        message: &str,
        marks: &[Mark],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Some(first) = marks.first() else { return Ok(()) };
        let is_near = |mark: &Mark| bounds(self.sources, mark.span).0.column <= LAST_COLUMN;
        let (mut near, far): (Vec<_>, Vec<_>) =
            marks.iter().partition(|mark| is_near(first) && is_near(mark));
        near.sort_by_key(|mark| (mark.span.file != first.span.file, mark.span));
        let label = |mark: &Mark| {
            Label::new(self.locate(mark.span))
                .with_message(printable(mark.message))
                .with_color(mark.color)
        };
        let report =
            ariadne::Report::build(ReportKind::Custom(title, first.color), self.locate(first.span))
                .with_config(Config::default().with_color(self.has_color))
                .with_message(printable(message))
                .with_labels(near.into_iter().map(label))
                .finish();
        match self.has_color {
            true => report.write(self, &mut *out)?,
            // A heading of our own wording is coloured whatever the configuration says.
            false => {
                let mut plain = StripStream::new(Vec::new());
                report.write(self, &mut plain)?;
                out.write_all(&plain.into_inner())?;
            }
        }
        far.into_iter().try_for_each(|mark| self.write_close_up(mark, out))
    }

    /// The characters of [`rows`] that stand for a span. An empty one marks the next character.
    fn locate(&self, span: Span) -> (FileId, Range<usize>) {
        let (start, end) = bounds(self.sources, span);
        let row = self.files[&span.file].line(start.line as usize - 1).map(|row| row.span());
        let row = row.unwrap_or_default();
        // A row ends with a space that stands for its line end, and then with LF.
        let last = row.end.saturating_sub(2);
        let at = |column: u32| (row.start + column as usize - 1).min(last);
        let past = if end.line == start.line { at(end.column) } else { last };
        (span.file, at(start.column)..past.max(at(start.column) + 1))
    }

    fn write_close_up(&self, mark: &Mark, out: &mut dyn Write) -> io::Result<()> {
        let source = &self.sources[mark.span.file];
        let (line_start, line) =
            source.line(source.line_number(mark.span.start)).unwrap_or_default();
        let line_end = line_start + line.len() as u32;
        let moved = |offset, characters: i64| {
            let count = i64::from(source.before(offset).characters) + characters;
            source.up_to(|it| it.characters, count.max(0) as u32).bytes.clamp(line_start, line_end)
        };
        let start = moved(mark.span.start, 0);
        let end = moved(mark.span.end, 0).min(moved(start, MARKED.into()));
        let (from, to) = (moved(start, -i64::from(CONTEXT)), moved(end, CONTEXT.into()));
        let piece = |from: u32, to: u32| {
            shown(source.charset(), &source.bytes()[from as usize..to as usize]).replace('\t', " ")
        };
        let before = format!("{}{}", ellipsis(from > line_start), piece(from, start));
        let (marked, after) = (piece(start, end), piece(end, to));
        let underline = "─".repeat(marked.width().max(1)).fg(self.has_color.then_some(mark.color));
        writeln!(out, "   ╭─[ {} ]", place(self.sources, mark.span))?;
        writeln!(out, "   │ {before}{marked}{after}{}", ellipsis(to < line_end))?;
        writeln!(
            out,
            "   │ {}{underline} {}",
            " ".repeat(before.width()),
            printable(mark.message)
        )?;
        writeln!(out, "───╯")
    }
}

impl ariadne::Cache<FileId> for &Excerpts<'_> {
    type Storage = String;

    fn fetch(&mut self, file: &FileId) -> Result<&ariadne::Source, impl Debug> {
        self.files.get(file).ok_or("no row of it is marked")
    }

    fn display<'a>(&self, file: &'a FileId) -> Option<impl Display + 'a> {
        Some(file_name(&self.sources[*file].name))
    }
}

/// A file in which every row but `lines` is empty.
fn rows(source: &Source, lines: BTreeSet<u32>) -> ariadne::Source {
    let (mut text, mut next) = (String::new(), 1);
    for number in lines {
        let (start, line) = source.line(number).unwrap_or_default();
        let limit = source.up_to(|it| it.characters, source.before(start).characters + ROW).bytes;
        let kept = &line[..line.len().min((limit - start) as usize)];
        text.extend((next..number).map(|_| '\n'));
        text +=
            &format!("{}{} \n", shown(source.charset(), kept), ellipsis(kept.len() < line.len()));
        next = number + 1;
    }
    text.into()
}

/// One character for each column, with a box for a byte that is no character.
fn shown(charset: Charset, bytes: &[u8]) -> String {
    let chunks = charset.chunks(bytes);
    chunks
        .map(|(text, invalid)| printable(&text).into_owned() + &"▯".repeat(invalid.len()))
        .collect()
}

fn ellipsis(is_clipped: bool) -> &'static str {
    if is_clipped { "…" } else { "" }
}
