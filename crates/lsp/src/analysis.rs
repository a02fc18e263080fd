//! One project as it was last compiled.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use lsp_types::{Position, Range};
use trigc_diagnostics::{FileId, Span};
use trigc_driver::{
    Compilation, Disk, Error, Mistakes, Origin, Preview, Project, Session, frontend,
};
use trigc_ir::{Frontend, Module, Outline, Role};

use crate::Options;
use crate::documents::Document;
use crate::lines::Lines;
use crate::server::BUG;

type Documents = BTreeMap<PathBuf, Document>;

pub(crate) struct Analysis {
    project: Project,
    session: Session,
    /// Holds only the mistakes of a configuration or a baseline that has some.
    pub compilation: Compilation,
    /// Why it could not be compiled, where no open file shows that.
    pub wording: Option<String>,
    /// An archive stands for its first member.
    files: HashMap<PathBuf, FileId>,
    /// For each source.
    lines: Vec<OnceCell<Lines>>,
}

impl Analysis {
    pub(crate) fn new(project: Project) -> Self {
        let (session, compilation, wording, files, lines) = Default::default();
        Self { project, session, compilation, wording, files, lines }
    }

    pub(crate) fn search_again(&mut self, disk: &Disk, documents: &Documents, options: &Options) {
        self.session.forget_files();
        self.compile(disk, documents, options);
    }

    /// Compiles again if the project depends on a file that has `changed`.
    pub(crate) fn take_in(
        &mut self,
        changed: &BTreeSet<PathBuf>,
        disk: &Disk,
        documents: &Documents,
        options: &Options,
    ) {
        let mut is_stale = false;
        for path in changed {
            is_stale |= self.session.file_changed(disk, path) || self.files.contains_key(path);
        }
        if is_stale {
            self.compile(disk, documents, options);
        }
    }

    fn compile(&mut self, disk: &Disk, documents: &Documents, options: &Options) {
        let Self { project, session, .. } = self;
        (project.disk, project.config, project.lenient) = (disk.clone(), None, options.lenient);
        project.encoding = options.encoding;
        let attempt = || {
            project.find_config()?;
            // Opening a file does not say that it is a script, as naming it to `check` would.
            let of_loner = project.config.as_mut().filter(|_| !project.paths.is_empty());
            of_loner.into_iter().for_each(|config| config.dialect = None);
            let mut compilation = session.compile(project, &|path| documents.contains_key(path))?;
            project.baseline(None).sift(&mut compilation)?;
            Ok(compilation)
        };
        let outcome =
            catch_unwind(AssertUnwindSafe(attempt)).unwrap_or(Err(anyhow::Error::msg(BUG)));
        self.wording = None;
        let compilation = outcome.unwrap_or_else(|error| self.fail(error, documents));
        self.adopt(compilation);
    }

    fn fail(&mut self, error: anyhow::Error, documents: &Documents) -> Compilation {
        // The modules of an earlier compilation would point into other sources.
        self.session.forget_jobs();
        self.wording = Some(format!("trigc: {error:#}"));
        let mut compilation = Compilation::default();
        match error.downcast() {
            Ok(Error::NoScript { .. }) => self.wording = None,
            Ok(Error::Mistakes(Mistakes { sources, findings })) => {
                let path = |file: FileId| self.project.absolute(Path::new(&sources[file].name));
                if findings.iter().all(|finding| documents.contains_key(&path(finding.span.file))) {
                    self.wording = None;
                }
                let origins = sources.iter().map(|(file, _)| Origin::file(path(file))).collect();
                compilation = Compilation { sources, origins, findings, ..compilation };
            }
            _ => {}
        }
        compilation
    }

    fn adopt(&mut self, new: Compilation) {
        let old = std::mem::replace(&mut self.compilation, new);
        let Compilation { sources, origins, .. } = &self.compilation;
        self.lines.resize_with(origins.len(), OnceCell::new);
        for (((_, before), (_, after)), lines) in
            old.sources.iter().zip(sources.iter()).zip(&mut self.lines)
        {
            if !before.is_same(after) {
                lines.take();
            }
        }
        if old.origins.values() != origins.values() {
            self.files = origins.iter().rev().map(|(file, it)| (it.path.clone(), file)).collect();
        }
    }

    pub(crate) fn file(&self, path: &Path) -> Option<FileId> {
        self.files.get(path).copied()
    }

    /// Whether the project reads this file, or is set up to pass over it.
    pub(crate) fn settles(&self, path: &Path) -> bool {
        let is_excluded = self.project.config.as_ref().is_some_and(|it| it.excludes(path, false));
        is_excluded || self.files.contains_key(path)
    }

    pub(crate) fn origin(&self, file: FileId) -> &Origin {
        &self.compilation.origins[file]
    }

    /// The front-end that reads this file as a script.
    pub(crate) fn frontend(&self, file: FileId) -> Option<&'static dyn Frontend> {
        let mut inputs = self.compilation.inputs.iter();
        let (dialect, _) = inputs.find(|(_, it)| it.file == file && it.role == Role::Script)?;
        frontend(dialect).ok()
    }

    pub(crate) fn modules(&self) -> impl Iterator<Item = &Module> + Clone {
        self.session.outputs().flat_map(|output| &output.modules)
    }

    pub(crate) fn outlines(&self) -> impl Iterator<Item = &Outline> + Clone {
        self.session.outputs().map(|output| &output.outline)
    }

    pub(crate) fn preview(&self, rewritten: Vec<(FileId, Vec<u8>)>) -> Preview<'_> {
        self.session.preview(&self.project, rewritten)
    }

    pub(crate) fn bytes(&self, file: FileId) -> &[u8] {
        self.compilation.sources[file].bytes()
    }

    pub(crate) fn span(&self, file: FileId, range: Range) -> Span {
        let offset = |position| self.lines(file).offset(self.bytes(file), position);
        Span::new(file, offset(range.start)..offset(range.end))
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        let position =
            |offset| -> Position { self.lines(span.file).position(self.bytes(span.file), offset) };
        Range::new(position(span.start), position(span.end))
    }

    fn lines(&self, file: FileId) -> &Lines {
        self.lines[file.0 as usize].get_or_init(|| Lines::new(self.bytes(file)))
    }
}
