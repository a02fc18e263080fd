//! Finds scenario files, and the scripts that stand beside them.

use std::path::{Path, PathBuf};

use trigc_report::PassedOver;

use super::Dialects;
use super::names::is_litter;
use super::walk;
use crate::disk::Kind;
use crate::{Error, Project};

/// What a search for scenarios found.
#[derive(Debug, Default)]
pub struct Scenarios {
    /// Absolute, and in natural order.
    pub paths: Vec<PathBuf>,
    pub passed_over: Vec<PassedOver>,
}

/// Whether a file's name is that of a scenario.
pub fn is_scenario(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scenario"))
}

impl Project {
    /// The scenarios at or under `path`. For a script, those beside it that have its name.
    pub fn scenarios_in(&self, path: &Path) -> Result<Scenarios, Error> {
        let (name, path) = (self.name(path), self.absolute(path));
        if self.disk.kind(&path).map_err(Error::unreadable(&name))? != Kind::Folder {
            let paths = match is_scenario(&path) {
                true => vec![path],
                false => self.namesakes(&path).filter(|other| is_scenario(other)).collect(),
            };
            return Ok(Scenarios { paths, passed_over: Vec::new() });
        }
        walk::scenarios(self, &path)
    }

    /// The scripts beside an absolute `path` that have its name, up to the first dot.
    pub fn scripts_beside(&self, path: &Path) -> Vec<PathBuf> {
        let is_script = |other: &PathBuf| {
            let name = other.file_name().unwrap_or_default().to_string_lossy();
            Dialects { forced: None }.would_open(&name)
        };
        self.namesakes(path).filter(is_script).collect()
    }

    fn namesakes(&self, path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let is_kept =
            |it: &PathBuf| !is_litter(&it.file_name().unwrap_or_default().to_string_lossy());
        self.disk.namesakes(path).into_iter().filter(is_kept)
    }
}
