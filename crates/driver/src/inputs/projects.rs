//! Sorts a run's paths into projects. A folder with a `trigc.toml` is a project of its own.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use trigc_ir::{Grouping, Role};
use trigc_report::Omission;

use super::Files;
use super::read::Reading;
use super::walk::{self, Found, Purpose};
use crate::{Config, Error, Project, frontend, paths};

/// The path of a project's configuration after its depth, so that outer projects sort first.
type Key = (usize, Option<PathBuf>);

fn key(config: Option<PathBuf>) -> Key {
    (config.as_ref().map_or(0, |path| path.components().count()), config)
}

/// Which part of a project a run asks for.
#[derive(Default)]
struct Request {
    /// A search came upon it, so all its `inputs` are read.
    is_whole: bool,
    paths: Vec<PathBuf>,
}

impl Project {
    /// Each project that the paths name or hold, with its files.
    pub(crate) fn survey(&self) -> Result<Vec<(Project, Found)>, Error> {
        let (mut waiting, mut seen) = (self.requests(), HashSet::new());
        let mut surveys = Vec::new();
        while let Some(((_, config), Request { is_whole, mut paths })) = waiting.pop_first() {
            if !seen.insert(config.as_deref().map(paths::real)) && paths.is_empty() {
                continue;
            }
            let mut project = self.under(config.as_deref())?;
            if is_whole && !paths.is_empty() {
                paths.splice(..0, project.inputs().iter().cloned());
            }
            project.paths = paths;
            let found = walk::search(&project)?;
            for config in &found.inner_configs {
                waiting.entry(key(Some(config.clone()))).or_default().is_whole = true;
            }
            surveys.push((project, found));
        }
        if let [(Project { config: None, .. }, loose), configured @ ..] = &mut surveys[..] {
            leave_to_owners(loose, configured);
        }
        Ok(surveys)
    }

    /// These settings under another configuration, with no paths.
    pub(super) fn under(&self, config: Option<&Path>) -> Result<Self, Error> {
        let mut project = Self { paths: Vec::new(), ..self.clone() };
        if let Some(path) = config.filter(|&path| Some(path) != self.config_path()) {
            project.load_config(path)?;
        }
        Ok(project)
    }

    pub(super) fn config_path(&self) -> Option<&Path> {
        self.config.as_ref().map(|config| config.path.as_path())
    }

    fn requests(&self) -> BTreeMap<Key, Request> {
        let own = self.config_path().map(Path::to_owned);
        let mut requests: BTreeMap<Key, Request> = BTreeMap::new();
        if self.paths.is_empty() {
            requests.entry(key(own.clone())).or_default();
        }
        // A configuration further out than the project's own is one that it has overridden.
        let is_outer = |config: &PathBuf| {
            own.as_ref().zip(config.parent()).is_some_and(|(own, folder)| own.starts_with(folder))
        };
        let mut nearest = HashMap::new();
        for path in &self.paths {
            let config = nearest.entry(self.folder_of(path)).or_insert_with_key(|folder| {
                let found = self.finds_configs.then(|| Config::find(&self.disk, folder)).flatten();
                found.filter(|config| !is_outer(config)).or_else(|| own.clone())
            });
            requests.entry(key(config.clone())).or_default().paths.push(path.clone());
        }
        requests
    }

    /// With no configuration to say what the project is: whether the working folder holds files
    /// beside the paths that could bear on their findings.
    pub(crate) fn leaves_out_neighbours(&self) -> bool {
        let is_inside = |path: &PathBuf| self.absolute(path).starts_with(&self.folder);
        if self.config.is_some() || self.covers(&self.folder) || !self.paths.iter().any(is_inside) {
            return false;
        }
        let Ok(Files { found, loaded, .. }) =
            Files::read(&Self { paths: Vec::new(), ..self.clone() })
        else {
            return true;
        };
        let named: HashSet<_> = self.paths.iter().map(|path| self.absolute(path)).collect();
        let (mut covered, mut left_out) = (HashSet::new(), HashSet::new());
        for (candidate, loaded) in found.candidates.iter().zip(loaded) {
            for file in loaded.iter().filter(|_| candidate.purpose == Purpose::Input) {
                let Reading::Taken { dialect, role, .. } = file.reading else { continue };
                let stands_alone = role == Role::Script
                    && frontend(dialect).is_ok_and(|it| it.grouping() == Grouping::PerFile);
                if candidate.path.ancestors().any(|path| named.contains(path)) {
                    covered.insert(dialect);
                } else if !stands_alone {
                    left_out.insert(dialect);
                }
            }
        }
        !covered.is_disjoint(&left_out)
    }
}

/// Takes from the files that have no configuration those which a project lists as its own.
fn leave_to_owners(loose: &mut Found, configured: &[(Project, Found)]) {
    let claimed = configured.iter().flat_map(|(_, found)| &found.candidates);
    let claimed = claimed.filter(|it| it.purpose != Purpose::Neighbour);
    let claimed: HashMap<_, _> = claimed.map(|it| (&it.path, it.purpose)).collect();
    let mut references = Vec::new();
    loose.candidates.retain(|candidate| {
        let is_found = candidate.purpose == Purpose::Input && !candidate.is_named;
        let claim = claimed.get(&candidate.path).filter(|_| is_found);
        references.extend((claim == Some(&Purpose::Reference)).then(|| candidate.name.clone()));
        claim.is_none()
    });
    references.into_iter().for_each(|name| loose.pass_over(name, Omission::Reference));
}
