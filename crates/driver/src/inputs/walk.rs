//! Finds the files that are worth reading, in load order.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use trigc_ir::Listing;
use trigc_report::{Omission, PassedOver};

use super::gitignore::Ignores;
use super::index::{self, Index};
use super::names::{is_companion, is_litter, natural_order, original_name};
use super::{Dialects, Scenarios, is_scenario};
use crate::disk::Kind;
use crate::{Config, Error, Project, paths};

/// A file to read.
pub(super) struct Candidate {
    /// Absolute.
    pub path: PathBuf,
    pub name: String,
    pub purpose: Purpose,
    /// The user named this very file, so its name need not be a usual one.
    pub is_named: bool,
    pub argument: usize,
    pub listing: Listing,
    /// Why the search could not enter or open it.
    pub obstacle: Option<io::Error>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Input,
    Reference,
    /// An extension of this dialect's vocabulary.
    Vocabulary(&'static str),
    Scenario,
    /// A part of the same world as a file that was named, which is read for what it defines.
    Neighbour,
}

#[derive(Default)]
pub(crate) struct Found {
    pub(super) candidates: Vec<Candidate>,
    pub(super) indexes: Vec<(PathBuf, Index)>,
    /// Those of other projects, whose folders were not entered.
    pub(super) inner_configs: Vec<PathBuf>,
    pub(super) passed_over: Vec<PassedOver>,
    /// The names of the files of other kinds, such as the images of a mod that is a folder.
    pub(super) other_files: Vec<String>,
}

impl Found {
    pub(super) fn pass_over(&mut self, name: String, reason: Omission) {
        self.passed_over.push(PassedOver { name, reason });
    }
}

pub(super) fn search(project: &Project) -> Result<Found, Error> {
    let vocabularies = project.config.iter().flat_map(|config| &config.vocabularies);
    // Base definitions come first, so that a project's own replace them.
    let roots = (vocabularies.map(|(dialect, path)| (path, Purpose::Vocabulary(dialect))))
        .chain(project.all_references().map(|path| (path, Purpose::Reference)))
        .chain(project.inputs().iter().map(|path| (path, Purpose::Input)));
    let mut walk = Walk::new(project, project.inputs())?;
    for (argument, (path, purpose)) in roots.enumerate() {
        (walk.argument, walk.purpose) = (argument, purpose);
        walk.root(path)?;
    }
    index::add_neighbours(&mut walk.found.candidates, project, walk.dialects);
    Ok(walk.found)
}

/// The scenarios in a folder and those below it, each project's under its own configuration.
pub(super) fn scenarios(project: &Project, folder: &Path) -> Result<Scenarios, Error> {
    let (Scenarios { mut paths, mut passed_over }, mut seen) = Default::default();
    let own = project.finds_configs.then(|| Config::find(&project.disk, folder)).flatten();
    let mut waiting = vec![(own, folder.to_owned())];
    while let Some((config, folder)) = waiting.pop() {
        let project = project.under(config.as_deref())?;
        let mut walk = Walk::new(&project, std::slice::from_ref(&folder))?;
        (walk.purpose, walk.seen) = (Purpose::Scenario, seen);
        walk.root(&folder)?;
        for Candidate { path, name, obstacle, .. } in walk.found.candidates {
            paths.push(obstacle.map_or(Ok(path), Err).map_err(Error::unreadable(&name))?);
        }
        let inner = walk.found.inner_configs.into_iter().rev();
        waiting.extend(inner.map(|config| (Some(config.clone()), config.with_file_name(""))));
        passed_over.extend(walk.found.passed_over);
        seen = walk.seen;
    }
    Ok(Scenarios { paths, passed_over })
}

/// The search of one project.
struct Walk<'a> {
    project: &'a Project,
    dialects: Dialects,
    /// The real paths of the references whose scripts are not the project's.
    references: Vec<PathBuf>,
    argument: usize,
    purpose: Purpose,
    found: Found,
    /// Real paths, so that a file is read once and a loop of links ends.
    seen: HashSet<(Purpose, PathBuf)>,
}

/// A file or folder: as it was reached, as it is shown, and with links resolved.
struct Place {
    path: PathBuf,
    name: String,
    real: PathBuf,
}

impl<'a> Walk<'a> {
    fn new(project: &'a Project, roots: &[PathBuf]) -> Result<Self, Error> {
        let real = |path: &PathBuf| paths::real(&project.absolute(path));
        // A path that holds all that is to be checked can be meant only for the names in it.
        let holds_all =
            |reference: &PathBuf| roots.iter().all(|it| real(it).starts_with(reference));
        Ok(Self {
            project,
            dialects: Dialects::of(project)?,
            references: project.all_references().map(real).filter(|it| !holds_all(it)).collect(),
            argument: 0,
            purpose: Purpose::Input,
            found: Found::default(),
            seen: HashSet::new(),
        })
    }

    /// Whether these are the project's own files, to which its exclusions apply.
    fn is_selective(&self) -> bool {
        matches!(self.purpose, Purpose::Input | Purpose::Scenario)
    }

    fn root(&mut self, given: &Path) -> Result<(), Error> {
        let (path, name) = (self.project.absolute(given), self.project.name(given));
        let kind = self.project.disk.kind(&path).map_err(Error::unreadable(&name))?;
        let place = Place { real: paths::real(&path), path, name };
        if kind != Kind::Folder {
            // A shell's `*` names these beside the scripts, and trigc reads them in its own way.
            if self.purpose != Purpose::Input || !is_companion(&place.path) {
                self.add(place, true, Listing::Loose, None);
            }
        } else if self.is_under_reference(&place) {
            self.pass_over(place.name + "/", Omission::Reference);
        } else if !(place.path.starts_with(self.project.root()) && self.is_other_project(&place)) {
            let ignores = self.is_selective().then(|| Ignores::around(&place.path, self.project));
            let is_new = !self.seen.contains(&(self.purpose, place.real.clone()));
            let count = |found: &Found| found.candidates.len() + found.inner_configs.len();
            let before = count(&self.found);
            self.folder(&place, &ignores.unwrap_or_default())
                .map_err(Error::unreadable(&place.name))?;
            if is_new && count(&self.found) == before && place.path != self.project.folder {
                self.pass_over(place.name + "/", Omission::NoScript);
            }
        }
        Ok(())
    }

    fn add(&mut self, place: Place, is_named: bool, listing: Listing, obstacle: Option<io::Error>) {
        let (Self { purpose, argument, .. }, Place { path, name, real }) = (&*self, place);
        let (purpose, argument) = (*purpose, *argument);
        if self.seen.insert((purpose, real)) {
            let candidate =
                Candidate { path, name, purpose, is_named, argument, listing, obstacle };
            self.found.candidates.push(candidate);
        }
    }

    fn pass_over(&mut self, name: String, reason: Omission) {
        let is_about_scripts = matches!(reason, Omission::NoScript | Omission::OtherKind);
        if self.purpose == Purpose::Input || (self.is_selective() && !is_about_scripts) {
            self.found.pass_over(name, reason);
        }
    }

    fn folder(&mut self, folder: &Place, ignores: &Ignores) -> io::Result<()> {
        let disk = &self.project.disk;
        let names = disk.list(&folder.path)?;
        if !self.seen.insert((self.purpose, folder.real.clone())) {
            return Ok(());
        }
        let mut entries: Vec<_> = (names.into_iter())
            .map(|(stored, is_link)| {
                (stored.to_string_lossy().into_owned(), folder.child(&stored, is_link))
            })
            .collect();
        entries.sort_by(|a, b| natural_order(&a.0, &b.0));

        let index = self.index(&entries);
        if let Some((_, index)) = &index {
            entries.sort_by_cached_key(|(name, _)| index.rank(name));
        }
        let listing = |name: &str| index.as_ref().map_or(Listing::Loose, |it| it.1.listing(name));
        let is_whole = entries.iter().all(|(name, place)| {
            listing(name) != Listing::Listed || self.omission(place, name, false, ignores).is_none()
        });
        for (name, place) in entries {
            let listing = match listing(&name) {
                Listing::Listed if !is_whole => Listing::Partial,
                listing => listing,
            };
            self.entry(place, &name, listing, ignores);
        }
        self.found.indexes.extend(index.filter(|_| self.purpose == Purpose::Input));
        Ok(())
    }

    /// The name is common, so an `index` that is no text file is simply not ours.
    fn index(&mut self, entries: &[(String, Place)]) -> Option<(PathBuf, Index)> {
        let disk = &self.project.disk;
        let (_, Place { path, name, real }) = entries.iter().find(|it| index::is_index(&it.0))?;
        let is_read = self.purpose != Purpose::Scenario && disk.is_file(path);
        match is_read.then(|| disk.source(path, name))? {
            Ok(source) => {
                let present = entries.iter().map(|(name, _)| name.as_str());
                Some((path.clone(), Index::parse(source, present, self.dialects)))
            }
            Err(error) => {
                if entries.iter().any(|(name, _)| self.dialects.claim(name)) {
                    let place =
                        Place { path: path.clone(), name: name.clone(), real: real.clone() };
                    self.add(place, false, Listing::Loose, Some(error));
                }
                None
            }
        }
    }

    fn entry(&mut self, place: Place, file_name: &str, listing: Listing, ignores: &Ignores) {
        let disk = &self.project.disk;
        let kind = disk.kind(&place.path);
        let is_folder = matches!(kind, Ok(Kind::Folder));
        let is_wanted = match self.purpose {
            Purpose::Scenario => is_scenario(original_name(file_name).as_ref()),
            _ => self.dialects.would_open(original_name(file_name)),
        };
        if let Some(reason) = self.omission(&place, file_name, is_folder, ignores) {
            if is_folder && !matches!(file_name, ".git" | ".hg" | ".svn") {
                self.pass_over(place.name + "/", reason);
            } else if is_wanted {
                self.pass_over(place.name, reason);
            }
            return;
        }
        let obstacle = match kind {
            Ok(Kind::Folder) if self.is_other_project(&place) => return,
            Ok(Kind::Folder) => {
                let inner =
                    self.is_selective().then(|| ignores.inside(&place.path, disk)).flatten();
                let Err(error) = self.folder(&place, inner.as_ref().unwrap_or(ignores)) else {
                    return;
                };
                Some(error)
            }
            Ok(Kind::File) if is_wanted => None,
            Ok(Kind::Special) if is_wanted => Some(io::Error::other("it is a pipe or a device")),
            Err(error) if is_wanted || may_hide_a_folder(&place.path, &error) => {
                Some(match error.kind() {
                    ErrorKind::NotFound => io::Error::other("it is a link to nothing"),
                    _ => error,
                })
            }
            _ if is_companion(&place.path) || is_scenario(&place.path) => return,
            _ => {
                self.found.other_files.push(file_name.to_owned());
                let pattern = place.path.extension().map(|it| format!("*.{}", it.display()));
                let pattern = pattern.unwrap_or_else(|| "(no extension)".into());
                return self.pass_over(pattern, Omission::OtherKind);
            }
        };
        self.add(place, false, listing, obstacle);
    }

    fn omission(
        &self,
        place: &Place,
        file_name: &str,
        is_folder: bool,
        ignores: &Ignores,
    ) -> Option<Omission> {
        let config = self.project.config.as_ref().filter(|_| self.is_selective());
        if is_litter(file_name) {
            Some(Omission::HiddenOrBackup)
        } else if self.is_under_reference(place) {
            Some(Omission::Reference)
        } else if config.is_some_and(|config| config.excludes(&place.path, is_folder)) {
            Some(Omission::Excluded)
        } else {
            ignores.ignore(&place.path, is_folder).then_some(Omission::Gitignored)
        }
    }

    fn is_under_reference(&self, place: &Place) -> bool {
        self.is_selective() && self.references.iter().any(|it| place.real.starts_with(it))
    }

    /// Whether a folder has a configuration of its own, which is then noted.
    fn is_other_project(&mut self, folder: &Place) -> bool {
        let looks = self.project.finds_configs && self.is_selective();
        let config = looks.then(|| Config::in_folder(&self.project.disk, &folder.path)).flatten();
        let other = config.filter(|config| Some(config.as_path()) != self.project.config_path());
        other.map(|config| self.found.inner_configs.push(config)).is_some()
    }
}

/// Whether what could not be examined may be a folder of scripts. A loop of links leads to none.
fn may_hide_a_folder(path: &Path, error: &io::Error) -> bool {
    path.extension().is_none()
        && matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied)
}

impl Place {
    fn child(&self, stored: &OsString, is_link: bool) -> Self {
        let path = self.path.join(stored);
        let real = if is_link { paths::real(&path) } else { self.real.join(stored) };
        let name = match self.name.as_str() {
            "." => stored.to_string_lossy().into_owned(),
            folder => format!("{}/{}", folder.trim_end_matches('/'), stored.to_string_lossy()),
        };
        Self { path, name, real }
    }
}
