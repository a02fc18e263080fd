//! Finds the files that are worth reading, in load order.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use trigc_ir::Listing;

use super::archive::Archive;
use super::index::{self, Index};
use super::{Dialects, is_scenario};
use crate::disk::Kind;
use crate::{Error, Project};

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
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Input,
    Reference,
    /// An extension of this dialect's vocabulary.
    Vocabulary(&'static str),
    Scenario,
}

#[derive(Default)]
pub(super) struct Found {
    pub candidates: Vec<Candidate>,
    pub indexes: Vec<(PathBuf, Index)>,
}

pub(super) fn search(project: &Project, dialects: Dialects) -> Result<Found, Error> {
    let config = project.config.as_ref();
    let vocabularies = config.into_iter().flat_map(|config| &config.vocabularies);
    let references = config.into_iter().flat_map(|config| &config.references);
    // Base definitions come first, so that a project's own replace them.
    let roots = (vocabularies.map(|(dialect, path)| (path, Purpose::Vocabulary(dialect))))
        .chain(references.chain(&project.references).map(|path| (path, Purpose::Reference)))
        .chain(project.inputs().iter().map(|path| (path, Purpose::Input)));
    let (mut found, mut seen) = (Found::default(), HashSet::new());
    for (argument, (path, purpose)) in roots.enumerate() {
        Walk { project, dialects, argument, purpose, found: &mut found, seen: &mut seen }
            .root(path)?;
    }
    index::mark_parts(&mut found.candidates, &project.disk, dialects);
    Ok(found)
}

/// The scenarios in a folder and those below it.
pub(super) fn scenarios(project: &Project, folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let (mut found, mut seen) = (Found::default(), HashSet::new());
    let (dialects, purpose) = (Dialects { forced: None }, Purpose::Scenario);
    Walk { project, dialects, argument: 0, purpose, found: &mut found, seen: &mut seen }
        .root(folder)?;
    Ok(found.candidates.into_iter().map(|candidate| candidate.path).collect())
}

/// Copies that editors and merge tools leave beside a file, and hidden files.
pub(super) fn is_litter(file_name: &str) -> bool {
    const ENDINGS: [&str; 9] =
        ["~", ".old", ".bak", ".backup", ".orig", ".rej", ".save", ".swp", ".tmp"];
    let name = file_name.to_ascii_lowercase();
    name.starts_with(['.', '#']) || name == "__macosx" || ENDINGS.iter().any(|e| name.ends_with(e))
}

/// `2.trg` before `10.trg`, whatever the case; the exact names settle a tie.
pub(super) fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    natord::compare_ignore_case(a, b).then_with(|| a.cmp(b))
}

/// The search from one of the user's paths.
struct Walk<'a> {
    project: &'a Project,
    dialects: Dialects,
    argument: usize,
    purpose: Purpose,
    found: &'a mut Found,
    /// Real paths, so that a file is read once and a loop of links ends.
    seen: &'a mut HashSet<(Purpose, PathBuf)>,
}

/// A file or folder: as it was reached, as it is shown, and with links resolved.
struct Place {
    path: PathBuf,
    name: String,
    real: PathBuf,
}

impl Walk<'_> {
    fn root(&mut self, given: &Path) -> Result<(), Error> {
        let (path, name) = (self.project.absolute(given), self.project.name(given));
        let kind = self.project.disk.kind(&path).map_err(Error::unreadable(&name))?;
        let place = Place { real: real_path(&path), path, name };
        match kind {
            Kind::Folder => return self.folder(place),
            Kind::File | Kind::Special => self.file(place, true, Listing::Loose),
        }
        Ok(())
    }

    fn file(&mut self, Place { path, name, real }: Place, is_named: bool, listing: Listing) {
        let Self { purpose, argument, .. } = *self;
        if self.seen.insert((purpose, real)) {
            let candidate = Candidate { path, name, purpose, is_named, argument, listing };
            self.found.candidates.push(candidate);
        }
    }

    fn folder(&mut self, folder: Place) -> Result<(), Error> {
        if !self.seen.insert((self.purpose, folder.real.clone())) {
            return Ok(());
        }
        let disk = &self.project.disk;
        let names = disk.list(&folder.path).map_err(Error::unreadable(&folder.name))?;
        let mut entries: Vec<_> = (names.into_iter())
            .map(|(stored, is_link)| (stored.to_string_lossy().into_owned(), stored, is_link))
            .filter(|(name, ..)| !is_litter(name))
            .collect();
        entries.sort_by(|a, b| natural_order(&a.0, &b.0));

        // The name is common, so an `index` that is no text file is simply not ours.
        let index_file = entries.iter().find(|(name, ..)| index::is_index(name));
        let index_file = index_file.map(|(_, stored, _)| folder.child(stored, false));
        let index_file = index_file.filter(|file| matches!(disk.kind(&file.path), Ok(Kind::File)));
        let index = index_file.as_ref().and_then(|file| {
            let present = entries.iter().map(|(name, ..)| name.as_str());
            Some(Index::parse(disk.source(&file.path, &file.name).ok()?, present, self.dialects))
        });
        if let Some(index) = &index {
            entries.sort_by_cached_key(|(name, ..)| index.rank(name));
        }
        let listing = |name| index.as_ref().map_or(Listing::Loose, |index| index.listing(name));
        let is_whole = entries.iter().all(|(name, stored, _)| {
            listing(name) != Listing::Listed || !self.excludes(&folder.path.join(stored), false)
        });
        for (name, stored, is_link) in &entries {
            let listing = match listing(name) {
                Listing::Listed if !is_whole => Listing::Partial,
                listing => listing,
            };
            self.entry(folder.child(stored, *is_link), name, listing)?;
        }
        let index = index_file.map(|file| file.path).zip(index);
        self.found.indexes.extend(index.filter(|_| self.purpose == Purpose::Input));
        Ok(())
    }

    fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        let config = self
            .project
            .config
            .as_ref()
            .filter(|_| matches!(self.purpose, Purpose::Input | Purpose::Scenario));
        config.is_some_and(|config| config.excludes(path, is_folder))
    }

    fn entry(&mut self, place: Place, file_name: &str, listing: Listing) -> Result<(), Error> {
        let kind = self.project.disk.kind(&place.path);
        let is_folder = matches!(kind, Ok(Kind::Folder));
        if self.excludes(&place.path, is_folder) {
            return Ok(());
        }
        if is_folder {
            return self.folder(place);
        }
        let is_wanted = match self.purpose {
            Purpose::Scenario => is_scenario(&place.path),
            _ => self.dialects.claim(file_name) || Archive::of(file_name).is_some(),
        };
        if is_wanted && kind.map_err(Error::unreadable(&place.name))? == Kind::File {
            self.file(place, false, listing);
        }
        Ok(())
    }
}

impl Place {
    fn child(&self, stored: &OsString, is_link: bool) -> Self {
        let path = self.path.join(stored);
        let real = if is_link { real_path(&path) } else { self.real.join(stored) };
        let name = match self.name.as_str() {
            "." => stored.to_string_lossy().into_owned(),
            folder => format!("{}/{}", folder.trim_end_matches('/'), stored.to_string_lossy()),
        };
        Self { path, name, real }
    }
}

/// A file that is only in memory is its own real path.
fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
