//! Wording that several formats share.

use std::fmt::Write;

use trigc_diagnostics::{Diagnostic, Position, Sources, Span, printable};

/// `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Where a span starts and ends. The end is the first character past it.
pub(crate) fn bounds(sources: &Sources, span: Span) -> (Position, Position) {
    let source = &sources[span.file];
    (source.position(span.start), source.position(span.end))
}

/// `file:line:column`, which terminals and editors make into a link.
pub(crate) fn place(sources: &Sources, span: Span) -> String {
    let source = &sources[span.file];
    let Position { line, column } = source.position(span.start);
    format!("{}:{line}:{column}", file_name(&source.name))
}

/// A name that may start a line. A CI service would take some for a command of its own.
pub fn file_name(name: &str) -> String {
    let is_command = ["::", "##"].iter().any(|mark| name.trim_start().starts_with(mark));
    format!("{}{}", if is_command { "./" } else { "" }, printable(name))
}

/// A place that a CI service can find in the repository.
pub(crate) struct StoredPlace<'a> {
    pub path: &'a str,
    pub start: Position,
    pub end: Position,
    /// What a message has to start with: the place inside the archive, if `path` is one.
    pub inside: String,
}

impl<'a> StoredPlace<'a> {
    pub(crate) fn of(sources: &'a Sources, span: Span) -> Self {
        let (path, (start, end)) = (sources[span.file].stored_name(), bounds(sources, span));
        let Some(member) = &sources[span.file].member else {
            return Self { path, start, end, inside: String::new() };
        };
        let inside = format!("{}:{}:{}: ", printable(member), start.line, start.column);
        let top = Position { line: 1, column: 1 };
        Self { path, start: top, end: top, inside }
    }
}

/// The message, the consequence and the help, a line each.
pub(crate) fn explanation(finding: &Diagnostic) -> String {
    let mut text = printable(&finding.message).into_owned();
    if let Some(label) = &finding.label {
        _ = write!(text, "\n{}", printable(label));
    }
    if let Some(help) = &finding.help {
        _ = write!(text, "\nhelp: {}", printable(help));
    }
    text
}

/// The explanation and the related places, for a format that has only one field for them.
pub(crate) fn whole_story(sources: &Sources, finding: &Diagnostic) -> String {
    let mut text = explanation(finding);
    for related in &finding.related {
        _ = write!(text, "\n{}: {}", place(sources, related.span), printable(&related.message));
    }
    text
}
