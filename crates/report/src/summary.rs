//! The counts that close a report.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use trigc_diagnostics::{Diagnostic, Safety, Severity};

use crate::Report;
use crate::human::paint;
use crate::prose::counted;

/// What a run did, beside finding mistakes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Work {
    /// Script files read.
    pub files: usize,
    /// Files read only for the names that they define.
    pub references: usize,
    pub triggers: usize,
    /// Findings left out because the baseline has them.
    pub baselined: usize,
    /// Findings that `--fix` fixed.
    pub fixed: usize,
}

#[derive(Serialize)]
pub(crate) struct Summary {
    #[serde(flatten)]
    work: Work,
    errors: usize,
    warnings: usize,
    notes: usize,
    safe_fixes: usize,
    unsafe_fixes: usize,
}

impl Summary {
    pub(crate) fn of(report: &Report) -> Self {
        let rated = |test: fn(Severity) -> bool| {
            report.findings.iter().filter(|finding| test(finding.severity)).count()
        };
        let fixes = |wanted| report.shown().filter(|&f| safety(f) == Some(wanted)).count();
        Self {
            work: report.work,
            errors: rated(Severity::is_error),
            warnings: rated(|severity| severity == Severity::Warning),
            notes: rated(|severity| severity == Severity::Note),
            safe_fixes: fixes(Safety::Safe),
            unsafe_fixes: fixes(Safety::Unsafe),
        }
    }
}

fn safety(finding: &Diagnostic) -> Option<Safety> {
    finding.fix.as_ref().map(|fix| fix.safety)
}

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let Summary { work, errors, warnings, notes, safe_fixes, unsafe_fixes } = Summary::of(report);
    let shown_notes = if report.show_notes { notes } else { 0 };
    let found: Vec<String> =
        [(errors, Severity::Error), (warnings, Severity::Warning), (shown_notes, Severity::Note)]
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, severity)| paint(report, severity, counted(count, severity.name())))
            .collect();
    let found = match (found.is_empty(), work.baselined) {
        (true, 0) => "no mistakes found".to_owned(),
        (true, _) => "no new mistakes found".to_owned(),
        (false, _) => found.join(", "),
    };
    let (triggers, files) = (counted(work.triggers, "trigger"), counted(work.files, "file"));
    writeln!(out, "Checked {triggers} in {files}: {found}.")?;

    let asides = [
        (
            report.shown().filter(|it| it.is_harmless).count(),
            "finding",
            "harmless in play as things stand",
        ),
        (work.fixed, "finding", "fixed"),
        (work.baselined, "finding", "left out by the baseline"),
        (notes - shown_notes, "note", "hidden; --notes shows notes"),
        (safe_fixes, "finding", "can be fixed with `trigc check --fix`"),
        (
            unsafe_fixes,
            "finding",
            "can be fixed with `--fix --unsafe-fixes`, which may change play",
        ),
    ];
    for (count, noun, rest) in asides.into_iter().filter(|&(count, ..)| count > 0) {
        writeln!(out, "  {} {rest}", counted(count, noun))?;
    }
    crate::passed_over::write(report, out)
}

/// How often one rule was broken at one severity.
#[derive(Serialize)]
pub(crate) struct RuleCount {
    rule: &'static str,
    severity: &'static str,
    count: usize,
    #[serde(skip)]
    rating: Severity,
    #[serde(skip)]
    summary: &'static str,
}

/// The most frequent first.
pub(crate) fn by_rule(report: &Report) -> Vec<RuleCount> {
    let mut counts = BTreeMap::new();
    for finding in report.shown() {
        let (rule, severity) = (finding.rule.name, finding.severity.name());
        let (rating, summary) = (finding.severity, finding.rule.summary);
        let first = RuleCount { rule, severity, count: 0, rating, summary };
        counts.entry((rule, severity)).or_insert(first).count += 1;
    }
    let mut rows: Vec<_> = counts.into_values().collect();
    rows.sort_by_key(|row| Reverse(row.count));
    rows
}

pub(crate) fn write_statistics(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let rows = by_rule(report);
    let width = rows.iter().map(|row| row.rule.len()).max().unwrap_or(0);
    for RuleCount { rule, severity, count, rating, summary } in rows {
        let severity = paint(report, rating, format!("{severity:7}"));
        writeln!(out, "{count:6}  {severity}  {rule:width$}  {summary}")?;
    }
    Ok(())
}
