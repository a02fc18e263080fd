//! Ways of saving a file that trigc reads and the engine does not.

use bstr::ByteSlice;
use trigc_diagnostics::{Diagnostic, Encoding, FileId, Findings, Severity, Source, Span};

use crate::rules::ENGINE_MISREADS_FILE;

/// The bytes that the engine takes for the script: those before the first NUL.
pub(super) fn readable<'a>(file: FileId, source: &'a Source, findings: &mut Findings) -> &'a [u8] {
    let all = source.bytes();
    let (bytes, rest) = all.split_at(all.find_byte(0).unwrap_or(all.len()));
    let mut warn = |at: usize, message: &str, label: &str| {
        let finding =
            Diagnostic::new(ENGINE_MISREADS_FILE, Span::new(file, at..at), message).label(label);
        findings.push(finding.help(
            "save it as plain ASCII or UTF-8, with no byte-order mark and LF or CRLF line ends",
        ));
    };
    match source.encoding {
        Encoding::Utf8Bom => warn(
            0,
            "this file starts with a byte-order mark",
            "the game takes it for part of the first line, and skips that",
        ),
        Encoding::Utf16Le | Encoding::Utf16Be => {
            warn(0, "this file is saved as UTF-16", "the game reads none of it")
        }
        Encoding::Plain if !bytes.contains(&b'\n') && bytes.trim_ascii().contains(&b'\r') => {
            warn(0, "the lines of this file end in CR alone", "the game reads it as one line");
        }
        Encoding::Plain | Encoding::Declared(_) => {}
    }
    if rest.iter().any(u8::is_ascii_graphic) {
        let span = Span::new(file, bytes.len()..bytes.len());
        findings.push(
            Diagnostic::new(ENGINE_MISREADS_FILE, span, "there is a NUL byte here")
                .severity(Severity::Error)
                .stops_reading()
                .label("the game reads no further, and nor does trigc")
                .help("remove it"),
        );
    }
    bytes
}
