//! From paths to sources: which files there are, in what order, and whose they are.

mod archive;
mod index;
mod read;
mod refusal;
mod scenarios;
mod wad;
mod walk;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use trigc_diagnostics::{Diagnostic, FileId, Source, Span};
use trigc_ir::{Frontend, Input, Listing, Role};

use crate::rules::UNINDEXED_FILE;
use crate::{Compilation, Disk, Error, FRONTENDS, Project, paths};
use read::{Loaded, Reading};
pub use scenarios::is_scenario;
use walk::{Candidate, Found, Purpose};

/// Where a source is stored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    /// Absolute.
    pub path: PathBuf,
    /// Its name inside `path`, if that is an archive.
    pub member: Option<String>,
}

impl Origin {
    pub fn file(path: PathBuf) -> Self {
        Self { path, member: None }
    }

    /// Its name as seen from an absolute folder.
    pub fn name_from(&self, folder: &Path) -> String {
        member_name(paths::relative(folder, &self.path), self.member.as_deref())
    }
}

fn member_name(file: String, member: Option<&str>) -> String {
    member.into_iter().fold(file, |file, member| format!("{file}!{member}"))
}

/// The archive in a name such as `pack.zip!a.rts`; any other name whole, since it may hold a `!`.
pub fn without_member(name: &str) -> &str {
    let mut starts = name.match_indices('!').map(|(at, _)| &name[..at]);
    starts.find(|start| archive::Archive::of(start).is_some()).unwrap_or(name)
}

/// The dialects that files may be in.
#[derive(Clone, Copy)]
struct Dialects {
    forced: Option<&'static dyn Frontend>,
}

impl Dialects {
    fn all(self) -> impl Iterator<Item = &'static dyn Frontend> + Clone {
        let is_allowed =
            move |it: &&dyn Frontend| self.forced.is_none_or(|f| f.name() == it.name());
        FRONTENDS.iter().copied().filter(is_allowed)
    }

    fn claiming(self, file_name: &str) -> impl Iterator<Item = &'static dyn Frontend> + use<> {
        let file_name = file_name.to_ascii_lowercase();
        self.all().filter(move |frontend| frontend.claims(&file_name))
    }

    fn claim(self, file_name: &str) -> bool {
        self.claiming(file_name).next().is_some()
    }
}

/// Every file of a project, as it was last read.
pub(crate) struct Files {
    dialects: Dialects,
    found: Found,
    /// What each candidate holds.
    loaded: Vec<Vec<Loaded>>,
}

impl Files {
    pub(crate) fn read(project: &Project) -> Result<Self, Error> {
        let dialects = Dialects { forced: project.forced_dialect()? };
        let found = walk::search(project, dialects)?;
        let load = |candidate| read::load(&project.disk, dialects, candidate);
        let loaded: Vec<_> = found.candidates.par_iter().map(load).collect();
        Ok(Self { dialects, found, loaded: loaded.into_iter().collect::<Result<_, _>>()? })
    }

    pub(crate) fn has_index(&self, path: &Path) -> bool {
        self.found.indexes.iter().any(|(index, _)| index == path)
    }

    /// Reads one file again, and tells whether it is among these.
    pub(crate) fn read_again(&mut self, disk: &Disk, path: &Path) -> Result<bool, Error> {
        let mut is_known = false;
        for (candidate, loaded) in self.found.candidates.iter().zip(&mut self.loaded) {
            if candidate.path == path {
                (*loaded, is_known) = (read::load(disk, self.dialects, candidate)?, true);
            }
        }
        Ok(is_known)
    }

    /// A compilation of these files that has not run yet.
    pub(crate) fn gather(&self, project: &Project) -> Result<Compilation, Error> {
        let mut compilation = Compilation::default();
        if let Some(config) = &project.config {
            compilation.add(config.source.clone(), Origin::file(config.path.clone()));
        }
        for (path, index) in &self.found.indexes {
            let file = compilation.add(index.source.clone(), Origin::file(path.clone()));
            let missing = index.missing.as_slice().iter();
            compilation.findings.extend(missing.map(|found| in_file(found.clone(), file)));
        }
        // A built program names its sources from here, wherever it was built from.
        let folders: Vec<_> = project.inputs().iter().map(|path| project.folder_of(path)).collect();
        let home = paths::common_folder(folders.iter().map(PathBuf::as_path));
        let mut taken = HashSet::new();
        for (candidate, loaded) in self.found.candidates.iter().zip(&self.loaded) {
            for Loaded { source, member, reading } in loaded {
                if is_wanted(candidate, reading) && taken.insert((&candidate.path, member)) {
                    let origin = Origin { path: candidate.path.clone(), member: member.clone() };
                    let mut source = source.clone();
                    source.portable_name = origin.name_from(home);
                    let file = compilation.add(source, origin);
                    compilation.enrol(file, candidate.argument, reading.clone());
                }
            }
        }
        if compilation.count(Role::Script) == 0 && !compilation.has_errors() {
            let names: Vec<_> = project.inputs().iter().map(|path| project.name(path)).collect();
            return Err(Error::NoScript { searched: format!("`{}`", names.join("`, `")) });
        }
        Ok(compilation)
    }
}

impl Project {
    /// The files that a compilation would read now, in order, without reading them.
    pub fn files(&self) -> Result<Vec<PathBuf>, Error> {
        let found = walk::search(self, Dialects { forced: self.forced_dialect()? })?;
        let indexes = found.indexes.into_iter().map(|(path, _)| path);
        let files = indexes.chain(found.candidates.into_iter().map(|candidate| candidate.path));
        Ok(self.config.iter().map(|config| config.path.clone()).chain(files).collect())
    }
}

/// A folder of references may hold scripts too, which are not the project's.
fn is_wanted(candidate: &Candidate, reading: &Reading) -> bool {
    candidate.purpose != Purpose::Reference
        || !matches!(reading, Reading::Taken { role: Role::Script, .. })
}

/// Moves a finding that was made before its source had an id.
fn in_file(mut finding: Diagnostic, file: FileId) -> Diagnostic {
    finding.span.file = file;
    finding
}

impl Compilation {
    /// Adds a source that findings may point into.
    pub fn add(&mut self, source: Source, origin: Origin) -> FileId {
        self.origins.push(origin);
        self.sources.add(source)
    }

    fn enrol(&mut self, file: FileId, argument: usize, reading: Reading) {
        match reading {
            Reading::Faulty(findings) => {
                self.findings.extend(findings.into_iter().map(|found| in_file(found, file)));
            }
            Reading::Taken { dialect, role, listing } => {
                self.inputs.push((dialect, Input { file, role, argument, listing }));
                if listing == Listing::Unlisted && role == Role::Script {
                    let start = Span::new(file, 0..0);
                    self.findings.push(
                        Diagnostic::new(UNINDEXED_FILE, start, "this file is not in `index`")
                            .label("the game does not load it")
                            .help("add its name to `index`, or exclude it in trigc.toml"),
                    );
                }
            }
        }
    }
}
