//! How one scenario came out.

use std::time::Duration;

use trigc_diagnostics::{Diagnostic, Sources, printable};
use trigc_report::Report;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub outcome: Outcome,
    /// One line: what was checked, or the first thing that went wrong.
    pub summary: String,
    /// Everything that went wrong, drawn in full.
    pub details: String,
    /// The rules that the scenario broke.
    pub rules: Vec<&'static str>,
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    /// An expectation failed or a script faulted.
    Failed,
    /// The scenario or its scripts have mistakes, so it was not played.
    Broken,
}

impl Case {
    const BROKEN: Self = Self {
        name: String::new(),
        outcome: Outcome::Broken,
        summary: String::new(),
        details: String::new(),
        rules: Vec::new(),
        time: Duration::ZERO,
    };

    /// For a scenario that these mistakes keep from being played.
    pub(crate) fn broken(sources: &Sources, findings: &[Diagnostic], color: bool) -> Self {
        let first = findings.first().map(|first| printable(&first.message).into_owned());
        Self {
            summary: first.unwrap_or_default(),
            details: Report { color, ..Report::new(sources, findings) }.render(),
            rules: findings.iter().map(|finding| finding.rule.name).collect(),
            ..Self::BROKEN
        }
    }

    pub(crate) fn unplayable(error: &anyhow::Error) -> Self {
        Self { summary: printable(&format!("{error:#}")).into_owned(), ..Self::BROKEN }
    }
}
