//! The baseline files of a run: where they are, reading them and writing them.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use trigc_diagnostics::{Diagnostic, FileId, Source};
use trigc_ir::{Grouping, Listing};
use trigc_report::{Baseline, Layout, Report, Update};

use crate::compilation::sort_findings;
use crate::{
    Compilation, Error, Origin, Project, frontend, paths, without_member, write_atomically,
};

type Result<T> = std::result::Result<T, Error>;

const DEFAULT_NAME: &str = "trigc.baseline";

/// The baseline of a project, and those of the projects that are checked with it.
#[derive(Clone)]
pub struct Baselines<'a> {
    project: &'a Project,
    choice: Choice<'a>,
}

#[derive(Clone, Copy)]
enum Choice<'a> {
    /// Each project's own.
    Usual,
    /// One for all projects.
    Named(&'a Path),
    None,
}

/// How many findings were added to a baseline file, or taken out of it.
#[derive(Debug)]
pub struct BaselineChange {
    pub name: String,
    pub count: usize,
}

struct BaselineFile {
    path: PathBuf,
    name: String,
    /// The user named it, so that its absence is a mistake.
    is_required: bool,
}

impl Project {
    /// The baseline that is `named`, or else the configured one, or else the usual one.
    pub fn baseline<'a>(&'a self, named: Option<&'a Path>) -> Baselines<'a> {
        Baselines { project: self, choice: named.map_or(Choice::Usual, Choice::Named) }
    }

    fn baseline_file(&self, named: Option<&Path>) -> BaselineFile {
        let named = named.or(self.config.as_ref().and_then(|config| config.baseline.as_deref()));
        let usual = || self.disk.in_any_case(self.root().join(DEFAULT_NAME));
        let path = named.map_or_else(usual, Path::to_owned);
        BaselineFile {
            name: self.name(&path),
            path: self.absolute(&path),
            is_required: named.is_some(),
        }
    }
}

impl Baselines<'_> {
    /// Taken to record nothing.
    #[must_use]
    pub fn ignored(self) -> Self {
        Self { choice: Choice::None, ..self }
    }

    /// The files that a run would look for now.
    pub fn paths(&self) -> Result<Vec<PathBuf>> {
        let surveys = self.project.survey()?;
        let projects = surveys.iter().map(|(project, _)| project).chain([self.project]);
        let files = projects.filter_map(|project| self.file_of(project, Some(Update::Record)));
        Ok(files.map(|file| file.path).collect())
    }

    /// Takes the recorded findings out of `compilation`, and puts in the entries that are stale.
    pub fn sift(&self, compilation: &mut Compilation) -> Result<()> {
        self.apply(compilation, None, false).map(drop)
    }

    /// As [`sift`](Self::sift), but removes the stale entries from the files.
    pub fn prune(&self, compilation: &mut Compilation) -> Result<Vec<BaselineChange>> {
        self.apply(compilation, Some(Update::Prune), false)
    }

    /// As [`prune`](Self::prune), and records the findings shown, which stay in `compilation`.
    pub fn record(
        &self,
        compilation: &mut Compilation,
        show_notes: bool,
    ) -> Result<Vec<BaselineChange>> {
        self.apply(compilation, Some(Update::Record), show_notes)
    }

    /// An inner project that has no baseline yet shares that of the project around it.
    fn file_of(&self, project: &Project, update: Option<Update>) -> Option<BaselineFile> {
        let own = match self.choice {
            Choice::None => return None,
            Choice::Named(path) => return Some(self.project.baseline_file(Some(path))),
            Choice::Usual => project.baseline_file(None),
        };
        let is_used =
            own.is_required || update == Some(Update::Record) || project.disk.has(&own.path);
        Some(if is_used { own } else { self.project.baseline_file(None) })
    }

    fn apply(
        &self,
        compilation: &mut Compilation,
        update: Option<Update>,
        show_notes: bool,
    ) -> Result<Vec<BaselineChange>> {
        let with_files: HashSet<_> =
            compilation.origins.values().iter().map(|it| it.project).collect();
        let mut served: BTreeMap<PathBuf, (BaselineFile, Vec<usize>)> = BTreeMap::new();
        for (index, project) in compilation.projects.iter().enumerate() {
            if let Some(file) =
                self.file_of(project, update).filter(|_| with_files.contains(&index))
            {
                served.entry(file.path.clone()).or_insert((file, Vec::new())).1.push(index);
            }
        }
        let (mut changes, mut left) = (Vec::new(), Vec::new());
        let is_whole = vec![OnceCell::new(); compilation.projects.len()];
        let unread = compilation.findings.iter().filter(|finding| finding.stops_reading);
        // The rest of a world is read for what it defines, and is not checked.
        let parts = compilation.inputs.iter().filter(|(_, it)| it.listing == Listing::Partial);
        let neighbours = parts.filter(|(_, it)| compilation.origins[it.file].is_reference);
        let mut partly_read: HashSet<_> = neighbours.map(|(_, it)| it.file).collect();
        for Diagnostic { span, severity, .. } in unread {
            partly_read.insert(span.file);
            if severity.is_error() {
                _ = is_whole[compilation.origins[span.file].project].set(false);
            }
        }
        let mut findings = compilation.take_findings();
        for (file, projects) in served.into_values() {
            let is_required = file.is_required && update != Some(Update::Record);
            let baseline = match self.read(&file, projects[0], is_required, compilation)? {
                None if update.is_none() => continue,
                baseline => baseline.unwrap_or_default(),
            };
            let own = projects.iter().flat_map(|&index| std::mem::take(&mut findings[index]));
            let own: Vec<_> = own.collect();
            let run = Run::new(compilation, &file.path, &projects, &is_whole, &partly_read);
            let report = Report { findings: &own, show_notes, ..compilation.report() };
            let comparison = baseline.compare(report, &run);
            let (new, stale) = (comparison.new_findings(), comparison.stale_entries());
            let Some(update) = update else {
                let rated = stale.into_iter().filter_map(|it| rated(it, compilation));
                left.extend(rated);
                compilation.baselined += own.len() - new.len();
                left.extend(new);
                continue;
            };
            let text = comparison.updated(update).to_string();
            if update == Update::Record || text != baseline.to_string() {
                write_atomically(&file.path, text.as_bytes())
                    .map_err(Error::unwritable(&file.name))?;
            }
            let count = match update {
                Update::Prune => stale.len(),
                Update::Record => report.shown().filter(|it| !it.stops_reading).count(),
            };
            changes.push(BaselineChange { name: file.name, count });
            if update == Update::Prune {
                compilation.baselined += own.len() - new.len();
            }
            left.extend(if update == Update::Prune { new } else { own });
        }
        left.extend(findings.into_iter().flatten());
        sort_findings(&mut left);
        compilation.findings = left;
        Ok(changes)
    }

    fn read(
        &self,
        BaselineFile { path, name, .. }: &BaselineFile,
        project: usize,
        is_required: bool,
        compilation: &mut Compilation,
    ) -> Result<Option<Baseline>> {
        let source = match self.project.disk.source(path, name) {
            Err(error) if error.kind() == ErrorKind::NotFound && !is_required => return Ok(None),
            read => read.map_err(Error::unreadable(name))?,
        };
        let content = String::from_utf8_lossy(source.bytes());
        let source = Source::new(name, content.as_bytes());
        let file = compilation.add(source, Origin { project, ..Origin::file(path.clone()) });
        Baseline::parse(file, &content).map(Some).map_err(|mistake| {
            Error::bad_setting(compilation.sources.clone(), mistake.span, mistake.message)
        })
    }
}

/// A finding at the level that its project gives it.
fn rated(finding: Diagnostic, compilation: &Compilation) -> Option<Diagnostic> {
    let origin = &compilation.origins[finding.span.file];
    match &compilation.projects[origin.project].config {
        Some(config) => config.rate(&finding, origin).map(|rating| finding.severity(rating)),
        None => Some(finding),
    }
}

/// A compilation as one baseline file sees it.
struct Run<'a> {
    compilation: &'a Compilation,
    folder: &'a Path,
    /// Those that the baseline serves.
    projects: &'a [usize],
    /// For each project of the compilation; it may take a search of the disk.
    is_whole: &'a [OnceCell<bool>],
    /// For each source.
    paths: Vec<String>,
    levels: HashSet<FileId>,
    partly_read: &'a HashSet<FileId>,
    archives: HashSet<&'a Path>,
}

impl<'a> Run<'a> {
    fn new(
        compilation: &'a Compilation,
        baseline: &'a Path,
        projects: &'a [usize],
        is_whole: &'a [OnceCell<bool>],
        partly_read: &'a HashSet<FileId>,
    ) -> Self {
        let Compilation { origins, inputs, .. } = compilation;
        let (folder, origins) = (baseline.parent().unwrap_or(baseline), origins.values());
        let is_per_file = |name| frontend(name).is_ok_and(|it| it.grouping() == Grouping::PerFile);
        let levels = inputs.iter().filter(|(dialect, _)| is_per_file(dialect));
        let members = origins.iter().filter(|origin| origin.member.is_some());
        Self {
            compilation,
            folder,
            projects,
            is_whole,
            paths: origins.iter().map(|origin| origin.name_from(folder)).collect(),
            levels: levels.map(|(_, input)| input.file).collect(),
            partly_read,
            archives: members.map(|origin| origin.path.as_path()).collect(),
        }
    }

    /// The file or the archive that an entry names.
    fn stored(&self, entry: &str) -> PathBuf {
        paths::absolute(self.folder, Path::new(without_member(entry)))
    }

    /// In a run over part of a project, a finding may be missing only because its other half is.
    fn is_whole(&self, index: usize) -> bool {
        let project = &self.compilation.projects[index];
        *self.is_whole[index]
            .get_or_init(|| !project.is_partial() && !project.leaves_out_neighbours())
    }
}

impl Layout for Run<'_> {
    fn path(&self, file: FileId) -> &str {
        &self.paths[file.0 as usize]
    }

    fn is_level(&self, file: FileId) -> bool {
        self.levels.contains(&file)
    }

    fn is_gone(&self, path: &str) -> bool {
        let (stored, project) = (self.stored(path), &self.compilation.projects[self.projects[0]]);
        self.archives.contains(stored.as_path()) || !project.disk.has_exactly(&stored)
    }

    fn has_last_word(&self, file: std::result::Result<FileId, &str>) -> bool {
        let Compilation { projects, origins, .. } = self.compilation;
        match file {
            Ok(file) => !self.partly_read.contains(&file) && self.is_whole(origins[file].project),
            Err(path) => {
                let would_read = |&index: &usize| {
                    let project = &projects[index];
                    project.dialect.is_none()
                        && project.covers(&self.stored(path))
                        && self.is_whole(index)
                };
                self.is_gone(path) && self.projects.iter().any(would_read)
            }
        }
    }
}
