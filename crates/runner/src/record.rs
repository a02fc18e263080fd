//! The `.trace` file beside a scenario, which later runs must equal.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use trigc_diagnostics::{FileId, Sources};
use trigc_driver::{Error, Project, write_atomically};
use trigc_scenario::Run;
use trigc_scenario::trace::{compare_with_record, record};

/// What becomes of the `.trace` file beside each scenario.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Recording {
    /// A run must equal its file, if there is one.
    #[default]
    Compare,
    /// Files that exist are written afresh.
    Update,
    /// Every scenario gets one.
    Record,
}

pub(crate) struct Record {
    path: PathBuf,
    name: String,
    recording: Recording,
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
        Ok(Self { path, name, recording, old })
    }

    pub(crate) fn needs_trace(&self) -> bool {
        self.old.is_some() || self.recording == Recording::Record
    }

    /// Holds `run` to the file, or writes the file afresh. Gives the end of the run's summary.
    pub(crate) fn settle(&self, run: &mut Run, sources: &Sources) -> Result<String, Error> {
        let difference = self.old.and_then(|old| compare_with_record(&run.trace, sources, old));
        let is_stale = difference.is_some() || (self.old.is_none() && self.needs_trace());
        if self.recording == Recording::Compare {
            run.failures.extend(difference);
        // A run that fails its own expectations is no standard for later ones.
        } else if is_stale && run.passed() {
            write_atomically(&self.path, record(&run.trace).as_bytes())
                .map_err(Error::unwritable(&self.name))?;
            return Ok(format!(", wrote {}", self.name));
        }
        Ok(if self.old.is_some() { " and the recorded trace" } else { "" }.to_owned())
    }
}
