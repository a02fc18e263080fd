//! One project as it was last compiled.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use lsp_types::Range;
use trigc_diagnostics::{Charset, FileId, Source, Span};
use trigc_driver::{
    Compilation, Disk, Error, FRONTENDS, Mistakes, Origin, Preview, Project, Session, frontend,
    paths,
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
    pub failure: Option<String>,
    /// The paths by which the project reaches each of its files, by the real one.
    spellings: HashMap<PathBuf, Vec<PathBuf>>,
    /// For each source.
    real_paths: Vec<PathBuf>,
    /// By real path. An archive stands for its first member.
    files: HashMap<PathBuf, FileId>,
    /// For each source.
    lines: Vec<OnceCell<Lines>>,
}

impl Analysis {
    pub(crate) fn new(project: Project) -> Self {
        let (session, compilation, failure, spellings, real_paths, files, lines) =
            Default::default();
        Self { project, session, compilation, failure, spellings, real_paths, files, lines }
    }

    pub(crate) fn search_again(&mut self, disk: &Disk, documents: &Documents, options: &Options) {
        self.session.forget_files();
        let project = &mut self.project;
        (project.disk, project.config) = (disk.clone(), None);
        project.disk.remember_namesakes();
        (project.lenient, project.encoding) = (options.lenient, options.encoding);
        // Compiling reports whatever goes wrong here.
        _ = project.find_config();
        self.spellings.clear();
        for path in project.files().into_iter().flatten() {
            self.spellings.entry(paths::real(&path)).or_default().push(path);
        }
        documents.iter().for_each(|(path, document)| self.lay_over(path, document));
        self.compile(documents);
    }

    /// Compiles again if the project depends on a file that has `changed`.
    pub(crate) fn take_in(&mut self, changed: &BTreeSet<PathBuf>, documents: &Documents) {
        let mut is_stale = false;
        for path in changed {
            documents.get(path).inspect(|document| self.lay_over(path, document));
            let real = paths::real(path);
            for spelt in spelt(&self.spellings, path, &real) {
                is_stale |= self.session.file_changed(&self.project.disk, spelt);
            }
            is_stale |= self.files.contains_key(&real);
        }
        if is_stale {
            self.compile(documents);
        }
    }

    /// Makes the project read a document in place of its file.
    fn lay_over(&mut self, path: &Path, document: &Document) {
        let stated = self.project.charset();
        for spelt in spelt(&self.spellings, path, &document.real) {
            let is_stated = stated != Charset::UTF8 && !self.is_unicode(spelt, document);
            let bytes = document.bytes(if is_stated { stated } else { Charset::UTF8 });
            self.project.disk.overlay(spelt.to_owned(), bytes);
        }
    }

    /// Whether a file is in UTF-8 whatever the scripts are in.
    fn is_unicode(&self, path: &Path, document: &Document) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let is_so_for = |frontend: &&dyn Frontend| {
            let role = || frontend.recognise(&Source::new(&name, document.bytes(Charset::UTF8)));
            frontend.claims(&name) && (frontend.reads_unicode() || role() == Some(Role::Vocabulary))
        };
        let is_configured = self.project.config.as_ref().is_some_and(|config| {
            let vocabularies = config.vocabularies.iter().map(|(_, it)| it);
            vocabularies.chain(&config.baseline).chain([&config.path]).any(|it| it == path)
        });
        is_configured || name.ends_with(".baseline") || FRONTENDS.iter().any(is_so_for)
    }

    fn compile(&mut self, documents: &Documents) {
        let Self { project, session, spellings, .. } = self;
        let open: Vec<_> = (documents.iter())
            .flat_map(|(path, document)| spelt(spellings, path, &document.real))
            .collect();
        let attempt = || {
            project.config = None;
            project.find_config()?;
            // Opening a file does not say that it is a script, as naming it to `check` would.
            let of_loner = project.config.as_mut().filter(|_| !project.paths.is_empty());
            of_loner.into_iter().for_each(|config| config.dialect = None);
            let mut compilation = session.compile(project, &|path| open.contains(&path))?;
            project.baseline(None).sift(&mut compilation)?;
            Ok(compilation)
        };
        let outcome =
            catch_unwind(AssertUnwindSafe(attempt)).unwrap_or(Err(anyhow::Error::msg(BUG)));
        self.failure = None;
        let compilation = outcome.unwrap_or_else(|error| self.fail(error, documents));
        self.adopt(compilation);
    }

    fn fail(&mut self, error: anyhow::Error, documents: &Documents) -> Compilation {
        // The modules of an earlier compilation would point into other sources.
        self.session.forget_jobs();
        self.failure = Some(format!("trigc: {error:#}"));
        let mut compilation = Compilation::default();
        match error.downcast() {
            Ok(Error::NoScript { .. }) => self.failure = None,
            Ok(Error::Mistakes(Mistakes { sources, findings })) => {
                let path = |file: FileId| self.project.absolute(Path::new(&sources[file].name));
                if findings.iter().all(|finding| documents.contains_key(&path(finding.span.file))) {
                    self.failure = None;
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
            self.real_paths = origins.values().iter().map(|it| paths::real(&it.path)).collect();
            let files =
                origins.ids().zip(&self.real_paths).map(|(file, real)| (real.clone(), file));
            self.files = Vec::from_iter(files).into_iter().rev().collect();
        }
    }

    pub(crate) fn file(&self, real: &Path) -> Option<FileId> {
        self.files.get(real).copied()
    }

    pub(crate) fn real_path(&self, file: FileId) -> &Path {
        &self.real_paths[file.0 as usize]
    }

    /// Whether the project reads the document at this path, or is set up to pass over it.
    pub(crate) fn settles(&self, path: &Path, document: &Document) -> bool {
        let excludes =
            |path| self.project.config.as_ref().is_some_and(|it| it.excludes(path, false));
        excludes(path) || excludes(&document.real) || self.files.contains_key(&document.real)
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
        let charset = self.compilation.sources[file].charset();
        let offset = |position| self.lines(file).offset(self.bytes(file), charset, position);
        Span::new(file, offset(range.start)..offset(range.end))
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        let source = &self.compilation.sources[span.file];
        let position = |offset| self.lines(span.file).position(source, offset);
        Range::new(position(span.start), position(span.end))
    }

    fn lines(&self, file: FileId) -> &Lines {
        self.lines[file.0 as usize].get_or_init(|| Lines::new(self.bytes(file)))
    }
}

/// The project's paths for the file at `path`, or that one if it has none.
fn spelt<'a>(
    spellings: &'a HashMap<PathBuf, Vec<PathBuf>>,
    path: &'a Path,
    real: &Path,
) -> Vec<&'a Path> {
    spellings.get(real).map_or(vec![path], |paths| paths.iter().map(PathBuf::as_path).collect())
}
