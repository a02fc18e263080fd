//! The `json` format: one object with every field of every finding.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use trigc_diagnostics::{Diagnostic, Safety, Sources, Span, printable_json};

use crate::identity::fingerprinted;
use crate::prose::bounds;
use crate::summary::{RuleCount, Summary, by_rule};
use crate::{PassedOver, Report};

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let diagnostics = fingerprinted(report)
        .map(|(finding, fingerprint)| Finding::new(report, finding, fingerprint))
        .collect();
    let document = Document {
        diagnostics,
        summary: Summary::of(report),
        statistics: by_rule(report),
        passed_over: report.passed_over,
    };
    write_document(&document, out)
}

/// Writes the one JSON value that is a format's whole output.
pub(crate) fn write_document(document: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", printable_json(&serde_json::to_string_pretty(document)?))
}

#[derive(Serialize)]
struct Document<'a> {
    diagnostics: Vec<Finding<'a>>,
    summary: Summary,
    statistics: Vec<RuleCount>,
    passed_over: &'a [PassedOver],
}

#[derive(Serialize)]
struct Finding<'a> {
    rule: &'a str,
    severity: &'a str,
    message: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
    trigger: Option<&'a str>,
    label: Option<&'a str>,
    help: Option<&'a str>,
    related: Vec<Related<'a>>,
    fix: Option<Fix<'a>>,
    fingerprint: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    harmless: bool,
}

#[derive(Serialize)]
struct Place<'a> {
    file: &'a str,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

#[derive(Serialize)]
struct Related<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
}

#[derive(Serialize)]
struct Fix<'a> {
    safe: bool,
    edits: Vec<Edit<'a>>,
}

#[derive(Serialize)]
struct Edit<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    replacement: Cow<'a, str>,
}

impl<'a> Finding<'a> {
    fn new(report: &Report<'a>, finding: &'a Diagnostic, fingerprint: String) -> Self {
        let place = |span| Place::new(report.sources, span);
        let related = finding.related.iter();
        let edit = |edit: &'a trigc_diagnostics::Edit| {
            let replacement = report.sources.portable_edit(edit.span, &edit.replacement)?;
            Some(Edit { place: place(edit.span), replacement })
        };
        Self {
            rule: finding.rule.name,
            severity: finding.severity.name(),
            message: &finding.message,
            place: place(finding.span),
            trigger: report.trigger_map.trigger_at(finding.span),
            label: finding.label.as_deref(),
            help: finding.help.as_deref(),
            related: related
                .map(|other| Related { message: &other.message, place: place(other.span) })
                .collect(),
            fix: finding.fix.as_ref().and_then(|fix| {
                let edits = fix.edits.iter().map(edit).collect::<Option<_>>()?;
                Some(Fix { safe: fix.safety == Safety::Safe, edits })
            }),
            fingerprint,
            harmless: finding.is_harmless,
        }
    }
}

impl<'a> Place<'a> {
    fn new(sources: &'a Sources, span: Span) -> Self {
        let (start, end) = bounds(sources, span);
        Self {
            file: &sources[span.file].name,
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
        }
    }
}
