//! The `github` format: workflow commands that annotate a pull request.

use std::io::{self, Write};

use trigc_diagnostics::{Severity, printable};

use crate::Report;
use crate::prose::{StoredPlace, place, whole_story};

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for finding in report.by_harm() {
        let command = match finding.severity {
            Severity::Note => "notice",
            Severity::Warning => "warning",
            Severity::Error | Severity::Fatal => "error",
        };
        let StoredPlace { path, start, end, .. } = StoredPlace::of(report.sources, finding.span);
        let file = printable(&property(path)).into_owned();
        write!(out, "::{command} file={file},line={},endLine={}", start.line, end.line)?;
        // GitHub takes columns only for an annotation on one line.
        if start.line == end.line {
            write!(out, ",col={},endColumn={}", start.column, end.column)?;
        }
        // The job's log shows the message alone, so the place is repeated in it.
        let place = place(report.sources, finding.span);
        let message = data(&format!("{place}: {}", whole_story(report.sources, finding)));
        writeln!(out, ",title={}::{message}", property(finding.rule.name))?;
    }
    Ok(())
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
