//! From paths to sources: which files there are, in what order, and whose they are.

mod archive;
mod gitignore;
mod index;
mod names;
mod projects;
mod read;
mod refusal;
mod repack;
mod scenarios;
mod wad;
mod walk;
mod wildcards;

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use trigc_diagnostics::{Diagnostic, FileId, Source, Span};
use trigc_ir::{ASSET_LIST, Frontend, Input, Listing, Role};
use trigc_report::{Omission, PassedOver};

use crate::rules::UNINDEXED_FILE;
use crate::{Compilation, Disk, Error, FRONTENDS, Project, paths};
pub use names::is_input_name;
use read::{Loaded, Reading};
pub use repack::with_member;
pub use scenarios::{Scenarios, is_scenario};
use walk::{Found, Purpose};

/// Where a source is stored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    /// Absolute.
    pub path: PathBuf,
    /// Its name inside `path`, if that is an archive.
    pub member: Option<String>,
    /// An index into the compilation's projects.
    pub project: usize,
    /// It was found under a `references` path, so it is not the project's to change.
    pub is_reference: bool,
}

impl Origin {
    pub fn file(path: PathBuf) -> Self {
        Self { path, member: None, project: 0, is_reference: false }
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
    fn of(project: &Project) -> Result<Self, Error> {
        Ok(Self { forced: project.forced_dialect()? })
    }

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

    fn reading_asset(self, name: &str) -> Option<&'static str> {
        self.all().find(|frontend| frontend.reads_asset(name)).map(|frontend| frontend.name())
    }

    fn would_open(self, file_name: &str) -> bool {
        self.claim(file_name) || archive::Archive::of(file_name).is_some()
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
    /// Those of the project alone, without any inner project's.
    pub(crate) fn read(project: &Project) -> Result<Self, Error> {
        Self::load(project, walk::search(project)?)
    }

    pub(crate) fn load(project: &Project, found: Found) -> Result<Self, Error> {
        let dialects = Dialects::of(project)?;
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

    /// Adds a project and these files of it.
    fn add_to(&self, compilation: &mut Compilation, project: &Project, home: &Path) {
        let pasted = project.pasted.as_ref();
        let (mut project, number) = (project.clone(), compilation.projects.len());
        let origin = |path: &PathBuf| Origin { project: number, ..Origin::file(path.clone()) };
        if let Some(config) = &mut project.config {
            config.move_to(compilation.add(config.source.clone(), origin(&config.path)));
        }
        compilation.projects.push(project);
        compilation.passed_over.extend_from_slice(&self.found.passed_over);
        for (path, index) in &self.found.indexes {
            let file = compilation.add(index.source.clone(), origin(path));
            let missing = index.missing.as_slice().iter();
            compilation.findings.extend(missing.map(|found| in_file(found.clone(), file)));
        }
        let mut taken = HashSet::new();
        let files = self.found.candidates.iter().zip(&self.loaded);
        let inputs = files.clone().filter(|(candidate, _)| candidate.purpose == Purpose::Input);
        let inputs =
            LazyCell::new(|| HashSet::<_>::from_iter(inputs.map(|(candidate, _)| &candidate.path)));
        // A folder that lost a listed file no longer shows which names exist.
        let is_faulty = |it: &Loaded| matches!(it.reading, Reading::Faulty(_));
        let lost = files
            .clone()
            .filter(|(it, loaded)| it.listing == Listing::Listed && loaded.iter().any(is_faulty));
        let incomplete: HashSet<_> = lost.map(|(candidate, _)| candidate.path.parent()).collect();
        for (candidate, loaded) in files {
            let under_reference = candidate.purpose == Purpose::Reference;
            let is_neighbour = candidate.purpose == Purpose::Neighbour;
            let is_reference = is_neighbour || under_reference && !inputs.contains(&candidate.path);
            for Loaded { source, member, reading } in loaded {
                let reading = match *reading {
                    _ if !is_neighbour => reading,
                    Reading::Taken { role: Role::Vocabulary, .. } => reading,
                    Reading::Taken { dialect, role: Role::Script, listing } => {
                        &Reading::Taken { dialect, role: Role::Reference, listing }
                    }
                    _ => continue,
                };
                match reading {
                    // A folder of references may hold scripts too, which are not the project's.
                    Reading::Taken { role: Role::Script, .. } if under_reference => {}
                    Reading::NoScript if under_reference => {}
                    Reading::NoScript => compilation
                        .passed_over
                        .push(PassedOver { name: source.name.clone(), reason: Omission::NoScript }),
                    _ if taken.insert((candidate.path.as_os_str(), member)) => {
                        let origin = Origin {
                            member: member.clone(),
                            is_reference,
                            ..origin(&candidate.path)
                        };
                        let mut source = source.clone();
                        source.portable_name = origin.name_from(home);
                        let file = compilation.add(source, origin);
                        let mut reading = reading.clone();
                        if let Reading::Taken { listing: listing @ Listing::Listed, .. } =
                            &mut reading
                            && incomplete.contains(&candidate.path.parent())
                        {
                            *listing = Listing::Partial;
                        }
                        if let Reading::Taken { listing, .. } = &mut reading
                            && pasted == Some(&candidate.path)
                        {
                            *listing = Listing::Pasted;
                        }
                        compilation.enrol(file, candidate.argument, reading);
                    }
                    _ => {}
                }
            }
        }
        // The folders that were searched are listed as an archive is.
        let is_in_use = |dialect: &&str| compilation.inputs.iter().any(|it| it.0 == *dialect);
        let dialect = self.dialects.reading_asset(ASSET_LIST).filter(is_in_use);
        if let Some(dialect) = dialect.filter(|_| !self.found.other_files.is_empty()) {
            let list =
                archive::asset_list(false, self.found.other_files.iter().map(String::as_str));
            let file =
                compilation.add(Source::new(ASSET_LIST, list), origin(&home.join(ASSET_LIST)));
            let reading = Reading::Taken { dialect, role: Role::Asset, listing: Listing::Loose };
            compilation.enrol(file, 0, reading);
        }
    }
}

/// A compilation that has not run yet, of the projects that `top` turned out to hold.
pub(crate) fn gather<'a>(
    top: &Project,
    projects: impl IntoIterator<Item = (&'a Project, &'a Files)>,
) -> Result<Compilation, Error> {
    // A built program names its sources from here, wherever it was built from.
    let folders: Vec<_> = top.inputs().iter().map(|path| top.folder_of(path)).collect();
    let home = paths::common_folder(folders.iter().map(PathBuf::as_path));
    let (mut compilation, mut unrecognised) = (Compilation::default(), 0);
    for (project, files) in projects {
        files.add_to(&mut compilation, project, home);
        let loaded = files.loaded.iter().flatten();
        unrecognised += loaded.filter(|it| matches!(it.reading, Reading::Unrecognised)).count();
    }
    let mut seen = HashSet::new();
    compilation.passed_over.retain(|it| seen.insert(it.clone()));
    let errors = compilation.findings.iter().filter(|it| it.severity.is_error());
    if compilation.count(Role::Script) == 0 && errors.count() <= unrecognised {
        let names: Vec<_> = top.inputs().iter().map(|path| top.name(path)).collect();
        let searched = format!("`{}`", names.join("`, `"));
        return Err(Error::NoScript { searched, passed_over: compilation.passed_over });
    }
    Ok(compilation)
}

impl Project {
    /// The files that a compilation would read now, in order, without reading them.
    pub fn files(&self) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for (project, found) in self.survey()? {
            files.extend(project.config.map(|config| config.path));
            files.extend(found.indexes.into_iter().map(|(path, _)| path));
            files.extend(found.candidates.into_iter().map(|candidate| candidate.path));
        }
        Ok(files)
    }
}

/// Moves a finding that was made before its source had an id.
fn in_file(mut finding: Diagnostic, file: FileId) -> Diagnostic {
    finding.span.file = file;
    finding
}

impl Compilation {
    /// Adds a source that findings may point into.
    pub fn add(&mut self, mut source: Source, origin: Origin) -> FileId {
        source.member.clone_from(&origin.member);
        self.origins.push(origin);
        self.sources.add(source)
    }

    fn enrol(&mut self, file: FileId, argument: usize, reading: Reading) {
        match reading {
            Reading::NoScript => {}
            Reading::Unrecognised => self.findings.push(in_file(refusal::for_unrecognised(), file)),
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
