//! Writes findings for people and for machines, and keeps baselines. Internal to trigc.
//!
//! Invariant: no file or terminal in here, only writers. Whatever a script or a file's name
//! holds comes out as text: never as markup, a workflow command or a terminal escape.

mod baseline;
mod excerpt;
mod github;
mod gitlab;
mod human;
mod identity;
mod json;
pub mod junit;
mod passed_over;
mod prose;
mod sarif;
mod summary;

use std::io::{self, Write};

use trigc_diagnostics::{Diagnostic, Rule, Sources, TriggerMap};

pub use baseline::{Baseline, BaselineError, Comparison, Layout, Update};
pub use passed_over::{Omission, PassedOver};
pub use prose::{counted, file_name};
pub use summary::Work;

/// The ways to write a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Human,
    Short,
    Json,
    Github,
    Sarif,
    Gitlab,
    Junit,
}

impl Format {
    /// With the names that `--format` takes.
    pub const NAMED: [(&'static str, Self); 7] = [
        ("human", Self::Human),
        ("short", Self::Short),
        ("json", Self::Json),
        ("github", Self::Github),
        ("sarif", Self::Sarif),
        ("gitlab", Self::Gitlab),
        ("junit", Self::Junit),
    ];
}

/// What one run found.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub sources: &'a Sources,
    /// In the order in which to write them.
    pub findings: &'a [Diagnostic],
    pub trigger_map: &'a TriggerMap,
    pub work: Work,
    pub passed_over: &'a [PassedOver],
    /// Notes are always counted, but written only when this is set.
    pub show_notes: bool,
    /// Whether `human` and `short` may use terminal colours.
    pub color: bool,
    /// A rule's page of the manual, in Markdown.
    pub page: fn(&Rule) -> Option<String>,
}

impl<'a> Report<'a> {
    /// A plain report of findings that belong to no trigger, notes included.
    pub fn new(sources: &'a Sources, findings: &'a [Diagnostic]) -> Self {
        static NO_TRIGGERS: TriggerMap = TriggerMap::EMPTY;
        let (work, passed_over) = Default::default();
        Self {
            sources,
            findings,
            trigger_map: &NO_TRIGGERS,
            work,
            passed_over,
            show_notes: true,
            color: false,
            page: |_| None,
        }
    }

    /// Writes the whole report. The formats for people end with a summary.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        self.write_findings(format, out)?;
        match format {
            Format::Human | Format::Short | Format::Github => summary::write(self, out),
            Format::Json | Format::Sarif | Format::Gitlab | Format::Junit => Ok(()),
        }
    }

    /// As [`write`](Self::write), without the closing summary.
    pub fn write_findings(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Human => human::write(self, out),
            Format::Short => human::write_short(self, out),
            Format::Json => json::write(self, out),
            Format::Github => github::write(self, out),
            Format::Sarif => sarif::write(self, out),
            Format::Gitlab => gitlab::write(self, out),
            Format::Junit => junit::write_findings(self, out),
        }
    }

    /// Writes the closing summary alone.
    pub fn write_summary(&self, out: &mut dyn Write) -> io::Result<()> {
        summary::write(self, out)
    }

    /// Writes a table of counts by rule, and the summary.
    pub fn write_statistics(&self, out: &mut dyn Write) -> io::Result<()> {
        summary::write_statistics(self, out)?;
        summary::write(self, out)
    }

    /// Writes a line for each reason why a search passed something over.
    pub fn write_passed_over(&self, out: &mut dyn Write) -> io::Result<()> {
        passed_over::write(self, out)
    }

    /// The findings in the `human` format, with no summary.
    pub fn render(&self) -> String {
        let mut text = Vec::new();
        human::write(self, &mut text).expect("writing to memory cannot fail");
        String::from_utf8_lossy(&text).into_owned()
    }

    /// The findings that are written.
    pub fn shown(&self) -> impl Iterator<Item = &'a Diagnostic> + Clone + use<'a> {
        let report = *self;
        self.findings.iter().filter(move |finding| report.shows(finding))
    }

    /// As [`shown`](Self::shown), with those that players would notice first.
    fn by_harm(&self) -> impl Iterator<Item = &'a Diagnostic> + use<'a> {
        let harmless = self.shown().filter(|it| it.is_harmless);
        self.shown().filter(|it| !it.is_harmless).chain(harmless)
    }

    fn shows(&self, finding: &Diagnostic) -> bool {
        self.show_notes || finding.severity != trigc_diagnostics::Severity::Note
    }
}
