//! Source rows with their spans underlined.
//!
//! ariadne draws each underline. It numbers rows and columns from the start of the text that it
//! is given, and we give it one clipped row at a time, so the frame around its drawing is ours.

use std::io::{self, Write};
use std::ops::Range;

use ariadne::{Color, Config, Fmt, Label, ReportKind};
use bstr::ByteSlice;
use trigc_diagnostics::{Source, Sources, Span, printable, text};

use crate::prose::place;

/// A row of up to this many bytes is shown whole.
const WHOLE_ROW: usize = 120;
/// How much of a longer row is kept on each side of the span, and of the span itself.
const CONTEXT: usize = 40;
const MARKED: usize = 60;

/// A span to underline. One that covers several lines is marked on its first.
pub(crate) struct Mark<'a> {
    pub span: Span,
    pub message: Option<&'a str>,
    pub color: Option<Color>,
}

pub(crate) fn write(
    sources: &Sources,
    marks: &[Mark],
    frame: Option<Color>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let last_line = marks.iter().map(|mark| sources.line_number(mark.span)).max();
    let width = last_line.unwrap_or(1).max(1).ilog10() as usize + 1;
    let edge = |number: &str, shape: &str| format!(" {number:>width$} {shape}").fg(frame);
    let mut file = None;
    for mark in marks {
        if file != Some(mark.span.file) {
            let corner = if file.is_none() { "╭─" } else { "├─" };
            writeln!(out, "{} {}", edge("", corner), place(sources, mark.span))?;
            file = Some(mark.span.file);
        }
        let line = sources.line_number(mark.span);
        for (index, row) in draw(&sources[mark.span.file], line, mark)?.iter().enumerate() {
            let number = if index == 0 { line.to_string() } else { String::new() };
            writeln!(out, "{}{}", edge(&number, "│"), row.trim_end())?;
        }
    }
    writeln!(out, "{}", edge("", "╰─"))
}

/// The source row, its underline and its message, without ariadne's own frame.
fn draw(source: &Source, line: u32, mark: &Mark) -> io::Result<Vec<String>> {
    let (row, range) = clipped_row(source, line, mark.span);
    let message = printable(mark.message.unwrap_or("here"));
    let mut label = Label::new(range.clone()).with_message(message);
    if let Some(color) = mark.color {
        label = label.with_color(color);
    }
    let mut drawing = Vec::new();
    ariadne::Report::build(ReportKind::Advice, range)
        .with_config(Config::default().with_color(mark.color.is_some()))
        .with_label(label)
        .finish()
        .write(ariadne::Source::from(row), &mut drawing)?;
    let drawing = text(&drawing);
    let framed = drawing.lines().filter_map(|row| row.split_once('│'));
    // The first framed row is only a spacer.
    Ok(framed.skip(1).map(|(_, row)| row.to_owned()).collect())
}

/// The text to show for a line, and the characters of it that `span` covers.
fn clipped_row(source: &Source, line: u32, span: Span) -> (String, Range<usize>) {
    let (line_start, bytes) = source.line(line).unwrap_or_default();
    let within = |offset: u32| (offset.saturating_sub(line_start) as usize).min(bytes.len());
    let (start, mut end) = (within(span.start), within(span.end.max(span.start)));
    let mut kept = 0..bytes.len();
    if bytes.len() > WHOLE_ROW {
        end = end.min(character_start(bytes, start + MARKED).max(start));
        kept.start = character_start(bytes, start.saturating_sub(CONTEXT));
        kept.end = character_start(bytes, end + CONTEXT).max(end);
    }
    let ellipsis = |clipped| if clipped { "…" } else { "" };
    let shown = |range: Range<usize>| printable(&bytes[range].to_str_lossy()).into_owned();
    let before = format!("{}{}", ellipsis(kept.start > 0), shown(kept.start..start));
    let marked = shown(start..end);
    let after = format!("{}{}", shown(end..kept.end), ellipsis(kept.end < bytes.len()));
    let first = before.chars().count();
    // An empty span marks the next character, and the added space stands in at the line's end.
    (format!("{before}{marked}{after} "), first..first + marked.chars().count().max(1))
}

/// The nearest offset, at or before this one, that does not split a UTF-8 character.
fn character_start(bytes: &[u8], offset: usize) -> usize {
    let offset = offset.min(bytes.len());
    let continues = |&at: &usize| bytes.get(at).is_some_and(|byte| byte & 0xC0 == 0x80);
    (offset.saturating_sub(3)..=offset).rev().find(|at| !continues(at)).unwrap_or(offset)
}
