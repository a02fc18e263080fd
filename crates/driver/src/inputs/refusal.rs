//! Why a file goes unread. Each reason is a finding, so that the other files are still checked.

use std::io::{self, ErrorKind};

use bstr::ByteSlice;
use trigc_diagnostics::{Diagnostic, FILE_TOO_LARGE, FileId, Rule, Span, lines};

use crate::encoding::is_unmarked_utf16;
use crate::limits;
use crate::rules::{BAD_ARCHIVE, OVERSIZED_LINE, UNMARKED_UTF16, UNREAD_FILE};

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

/// The finding for a failure to read a file, or an archive or its member.
pub(super) fn for_failure(cause: &io::Error, is_archive: bool) -> Diagnostic {
    match cause.kind() {
        ErrorKind::FileTooLarge => unread(FILE_TOO_LARGE, "this file was not read", cause),
        kind if is_archive && kind != ErrorKind::PermissionDenied => {
            unread(BAD_ARCHIVE, "this archive cannot be read", cause)
        }
        _ => unread(UNREAD_FILE, "this was not read", cause),
    }
}

/// As [`for_failure`], where the archive's other members can still be read.
pub(super) fn for_member(cause: &io::Error) -> Diagnostic {
    match cause.kind() {
        ErrorKind::FileTooLarge => for_failure(cause, true),
        _ => unread(BAD_ARCHIVE, "this member of the archive cannot be read", cause),
    }
    .help("pack the archive again")
}

pub(super) fn for_nested_pack() -> Diagnostic {
    unread(UNREAD_FILE, "this pack was not read", "it lies inside another")
        .help("unpack the outer one, and check this by itself")
}

pub(super) fn for_unrecognised() -> Diagnostic {
    unread(UNREAD_FILE, "this file was not read", "no dialect recognises it")
        .help("if it is a script, pass --dialect; if not, name only scripts and their folders")
}

/// For a file that the game would load, and that no dialect recognises.
pub(super) fn for_lookalike(bytes: &[u8]) -> Diagnostic {
    let cause = match bytes.trim_ascii().is_empty() {
        true => "it is empty",
        false => "it is cut short or damaged, or only has the name of a game's file",
    };
    unread(UNREAD_FILE, "this file was not read", cause)
}

/// For what a crash, or a checkout without Git LFS, leaves in place of a file.
pub(super) fn for_placeholder(bytes: &[u8]) -> Option<Diagnostic> {
    let (cause, help) = match bytes {
        [0, ..] if bytes.iter().all(|&byte| byte == 0) => {
            ("it holds nothing but zero bytes", "a save may have failed; restore it from a backup")
        }
        _ if bytes.starts_with(b"version https://git-lfs.") => (
            "it only points to a file in Git LFS",
            "run `git lfs pull`, or give the job's checkout `lfs: true`",
        ),
        _ => return None,
    };
    Some(unread(UNREAD_FILE, "this file was not read", cause).help(help))
}

/// Some games skip git's markers, and would play both sides of the conflict at once.
pub(super) fn for_conflict(bytes: &[u8]) -> Option<Diagnostic> {
    const OPENING: &[u8] = b"<<<<<<< ";
    let mut lines = bytes.contains_str(OPENING).then(|| lines(FileId::default(), bytes))?;
    let opening = lines.find(|line| line.bytes.starts_with(OPENING))?;
    lines.find(|line| line.bytes == b"=======")?;
    lines.find(|line| line.bytes.starts_with(b">>>>>>> "))?;
    let finding =
        Diagnostic::new(UNREAD_FILE, opening.span, "a merge conflict is left in this file")
            .stops_reading()
            .label("nothing in the file was checked")
            .help("keep the lines that you want, and remove git's markers around them");
    Some(finding)
}

fn unread(rule: &'static Rule, what: &str, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(rule, Span::default(), format!("{what}: {cause}"))
        .stops_reading()
        .label("nothing in it was checked")
        .help("if it holds no scripts, add it to `exclude` in trigc.toml")
}

/// Read as bytes, such a file would look empty or be one long mistake.
pub(super) fn for_unmarked_utf16(bytes: &[u8]) -> Option<Diagnostic> {
    is_unmarked_utf16(bytes).then(|| {
        let message = "this file looks like UTF-16 without a byte-order mark";
        Diagnostic::new(UNMARKED_UTF16, Span::default(), message)
            .stops_reading()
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
        return Some(finding.stops_reading().label("nothing in this file was checked"));
    }
    let cause = format_args!("it has more than the limit of {} lines", limits::LINES);
    lines.next().map(|_| unread(FILE_TOO_LARGE, "this file was not read", cause))
}
