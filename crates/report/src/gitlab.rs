//! The `gitlab` format: a Code Quality report.

use std::io::{self, Write};

use serde_json::{Value, json};
use trigc_diagnostics::{Severity, Span, printable};

use crate::Report;
use crate::identity::fingerprinted;
use crate::json::write_document;
use crate::prose::{StoredPlace, whole_story};

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let location = |span: Span| {
        let StoredPlace { path, start, end, .. } = StoredPlace::of(report.sources, span);
        json!({ "path": path, "lines": { "begin": start.line, "end": end.line } })
    };
    let issues = fingerprinted(report).map(|(finding, fingerprint)| {
        let others: Value = finding.related.iter().map(|other| location(other.span)).collect();
        let inside = StoredPlace::of(report.sources, finding.span).inside;
        json!({
            "type": "issue",
            "check_name": finding.rule.name,
            "description": format!("{inside}{}", printable(&finding.message)),
            "content": { "body": code_block(&whole_story(report.sources, finding)) },
            "categories": ["Bug Risk"],
            "severity": severity(finding.severity),
            "fingerprint": fingerprint,
            "location": location(finding.span),
            "other_locations": others,
        })
    });
    write_document(&issues.collect::<Value>(), out)
}

/// The body is Markdown, in which only indented text is sure to stay text.
fn code_block(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

fn severity(severity: Severity) -> &'static str {
    match severity {
        Severity::Note => "info",
        Severity::Warning => "minor",
        Severity::Error => "major",
        Severity::Fatal => "blocker",
    }
}
