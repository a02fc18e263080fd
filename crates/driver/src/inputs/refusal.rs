//! Why a file goes unread. Each reason is a finding, so that the other files are still checked.

use std::io::{self, ErrorKind};

use trigc_diagnostics::{Diagnostic, FILE_TOO_LARGE, FileId, Rule, Span, lines};

use crate::encoding::is_unmarked_utf16;
use crate::limits;
use crate::rules::{BAD_ARCHIVE, OVERSIZED_LINE, UNMARKED_UTF16};

/// The failure to read something that is past a limit.
pub(super) fn too_large(message: String) -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, message)
}

pub(super) fn check_member_count(count: usize) -> io::Result<()> {
    let limit = limits::ARCHIVE_MEMBERS;
    match count > limit {
        true => Err(too_large(format!("it has more than the limit of {limit} members"))),
        false => Ok(()),
    }
}

pub(super) fn check_unpacked_lines(count: usize) -> io::Result<()> {
    let limit = limits::UNPACKED_LINES;
    match count > limit {
        true => Err(too_large(format!("it unpacks to more than the limit of {limit} lines"))),
        false => Ok(()),
    }
}

/// The finding for a failure to read, if the fault lies in what the file holds.
pub(super) fn for_failure(cause: &io::Error, is_archive: bool) -> Option<Diagnostic> {
    match cause.kind() {
        ErrorKind::FileTooLarge => Some(unread(FILE_TOO_LARGE, "this file was not read", cause)),
        _ => is_archive.then(|| unread(BAD_ARCHIVE, "this archive cannot be read", cause)),
    }
}

fn unread(rule: &'static Rule, what: &str, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(rule, Span::default(), format!("{what}: {cause}"))
        .label("nothing in it was checked")
        .help("if it holds no scripts, add it to `exclude` in trigc.toml")
}

/// Read as bytes, such a file would look empty or be one long mistake.
pub(super) fn for_unmarked_utf16(bytes: &[u8]) -> Option<Diagnostic> {
    is_unmarked_utf16(bytes).then(|| {
        let message = "this file looks like UTF-16 without a byte-order mark";
        Diagnostic::new(UNMARKED_UTF16, Span::default(), message)
            .label("neither the game nor trigc can read it")
            .help("save it as UTF-8 or ANSI")
    })
}

/// The finding for a line that is too long, or one too many.
pub(super) fn for_lines(bytes: &[u8]) -> Option<Diagnostic> {
    let is_oversized = |bytes: &[u8]| bytes.len() as u64 > limits::LINE_BYTES;
    // Nearly every file is too small to pass either limit.
    let bytes = Some(bytes).filter(|bytes| is_oversized(bytes))?;
    let mut lines = lines(FileId::default(), bytes);
    if let Some(line) = lines.by_ref().take(limits::LINES).find(|line| is_oversized(line.bytes)) {
        let limit = limits::size(limits::LINE_BYTES);
        let message = format!("this line is longer than the limit of {limit}");
        let finding = Diagnostic::new(OVERSIZED_LINE, line.span, message);
        return Some(finding.label("nothing in this file was checked"));
    }
    let cause = format_args!("it has more than the limit of {} lines", limits::LINES);
    lines.next().map(|_| unread(FILE_TOO_LARGE, "this file was not read", cause))
}
