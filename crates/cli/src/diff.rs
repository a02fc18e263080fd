//! Fixes as a unified diff.

use std::borrow::Cow;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use bstr::ByteSlice;
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag, capture_diff_slices, group_diff_ops};
use trigc_diagnostics::{Charset, Encoding, printable};
use trigc_driver::{Change, encode};

const CONTEXT_LINES: usize = 3;

/// Writes a diff that `git apply` takes, unless the file is UTF-16 or has control characters.
pub(crate) fn write(change: &Change, color: bool, out: &mut dyn Write) -> io::Result<()> {
    let encoding = match change.before.encoding {
        Encoding::Utf16Le | Encoding::Utf16Be => Encoding::Plain,
        as_stored => as_stored,
    };
    let charset = match encoding {
        Encoding::Declared(charset) => charset,
        _ => change.before.charset(),
    };
    let (before, after) =
        (encode(encoding, change.before.bytes()), encode(encoding, &change.after));
    let before: Vec<_> = before.lines_with_terminator().collect();
    let after: Vec<_> = after.lines_with_terminator().collect();
    let name = printable(&change.before.name);
    writeln!(out, "--- a/{name}\t\n+++ b/{name}\t")?;
    let steps = capture_diff_slices(Algorithm::Myers, &before, &after);
    for hunk in group_diff_ops(steps, CONTEXT_LINES) {
        writeln!(out, "{}", UnifiedHunkHeader::new(&hunk))?;
        for line in hunk.iter().flat_map(|step| step.iter_changes(&before, &after)) {
            write_line(line.tag(), line.value(), charset, color, out)?;
        }
    }
    Ok(())
}

fn write_line(
    tag: ChangeTag,
    line: &[u8],
    charset: Charset,
    color: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let style = match tag {
        ChangeTag::Delete if color => AnsiColor::Red.on_default(),
        ChangeTag::Insert if color => AnsiColor::Green.on_default(),
        _ => Style::new(),
    };
    let body = line.trim_end_with(|character| matches!(character, '\r' | '\n'));
    write!(out, "{style}{tag}")?;
    match printable(&charset.decode(body)) {
        // The stored bytes, so that a file in a legacy encoding can be patched.
        Cow::Borrowed(_) => out.write_all(body)?,
        Cow::Owned(shown) => out.write_all(shown.as_bytes())?,
    }
    write!(out, "{style:#}")?;
    out.write_all(&line[body.len()..])?;
    if !line.ends_with(b"\n") {
        writeln!(out, "\n\\ No newline at end of file")?;
    }
    Ok(())
}
