//! The `.trace` file beside a scenario, which later runs must equal.

use std::io::ErrorKind;
use std::path::Path;

use trigc_diagnostics::{FileId, Sources};
use trigc_driver::{Error, OutputFile, OutputKind, Project};
use trigc_scenario::Run;
use trigc_scenario::trace::{compare_with_record, record};

/// A trace begins with its heading, or with an action if it was written by hand.
const TRACE: OutputKind = OutputKind::Kept(&["# Recorded by `trigc", "at "]);

/// What becomes of the `.trace` file beside each scenario.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Recording {
    /// A run must equal its file, if there is one.
    #[default]
    Compare,
    /// Files that exist are written afresh.
    Update,
    /// As `Compare`, and a scenario that has no file gets one.
    Record,
}

pub(crate) struct Record {
    /// `None` if it may not be written in this run.
    output: Option<OutputFile>,
    /// What it held before the run.
    old: Option<FileId>,
}

impl Record {
    /// Adds the file to `sources`, if it exists.
    pub(crate) fn beside(
        scenario: &Path,
        project: &Project,
        recording: Recording,
        sources: &mut Sources,
    ) -> Result<Self, Error> {
        let path = project.disk.in_any_case(scenario.with_extension("trace"));
        let name = project.name(&path);
        let old = match project.disk.source(&path, &name) {
            Ok(source) => Some(sources.add(source)),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(Error::unreadable(&name)(error)),
        };
        let may_write = match recording {
            Recording::Compare => false,
            Recording::Update => old.is_some(),
            Recording::Record => old.is_none(),
        };
        let output = may_write.then(|| project.output(&path, TRACE)).transpose()?;
        Ok(Self { output, old })
    }

    pub(crate) fn needs_trace(&self) -> bool {
        self.old.is_some() || self.output.is_some()
    }

    /// Holds `run` to the file, or writes the file afresh. Gives the end of the run's summary.
    pub(crate) fn settle(&self, run: &mut Run, sources: &Sources) -> Result<String, Error> {
        let difference = self.old.and_then(|old| compare_with_record(&run.trace, sources, old));
        match &self.output {
            None => run.failures.extend(difference),
            // A run that fails its own expectations is no standard for later ones.
            Some(output) if (difference.is_some() || self.old.is_none()) && run.passed() => {
                output.write(record(&run.trace).as_bytes())?;
                return Ok(format!(", wrote {}", output.name));
            }
            Some(_) => {}
        }
        Ok(if self.old.is_some() { " and the recorded trace" } else { "" }.to_owned())
    }
}
