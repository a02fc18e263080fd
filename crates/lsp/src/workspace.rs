//! Which projects are compiled, and which of them each file belongs to.
//!
//! A file belongs to the nearest `trigc.toml` above it, or else to its workspace folder. An open
//! file that neither reads is checked alone, as `trigc check FILE` would check it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};
use trigc_diagnostics::{Charset, Diagnostic, FileId, Severity};
use trigc_driver::{CONFIG_NAME, Config, Disk, Project, paths};

use crate::Options;
use crate::analysis::Analysis;
use crate::documents::Document;
use crate::support::Support;
use crate::uri::{path_of, uri_of};

pub(crate) struct Workspace {
    pub support: Support,
    options: Options,
    folders: BTreeSet<PathBuf>,
    documents: BTreeMap<PathBuf, Document>,
    /// With each document laid over it, in UTF-8, since no project has yet said otherwise.
    disk: Disk,
    /// By folder.
    projects: BTreeMap<PathBuf, Analysis>,
    /// By the path of the document.
    loners: BTreeMap<PathBuf, Analysis>,
    /// The files whose contents have changed since the last compilation.
    changed: BTreeSet<PathBuf>,
    /// Whether files may have come or gone since then.
    must_search: bool,
    /// Why projects could not be compiled, which the author has been told.
    failures: BTreeSet<String>,
}

impl Workspace {
    pub(crate) fn new(options: Options) -> Self {
        let (folders, documents, disk, projects, loners, changed, failures) = Default::default();
        let (support, must_search) = (Support::default(), false);
        Self {
            support,
            options,
            folders,
            documents,
            disk,
            projects,
            loners,
            changed,
            must_search,
            failures,
        }
    }

    pub(crate) fn is_behind(&self) -> bool {
        self.must_search || !self.changed.is_empty()
    }

    /// Brings every project up to date, and gives the new reasons why one cannot be compiled.
    pub(crate) fn compile(&mut self) -> Vec<String> {
        let changed = std::mem::take(&mut self.changed);
        for path in &changed {
            match self.documents.get(path) {
                Some(document) => self.disk.overlay(path.clone(), document.bytes(Charset::UTF8)),
                None => self.disk.remove_overlay(path),
            }
        }
        let is_config = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(CONFIG_NAME))
        };
        let must_search = std::mem::take(&mut self.must_search) || changed.iter().any(is_config);
        if must_search {
            self.find_projects();
        }
        let Self { options, documents, disk, projects, loners, .. } = self;
        let update = |analysis: &mut Analysis| match must_search {
            true => analysis.search_again(disk, documents, options),
            false => analysis.take_in(&changed, documents),
        };
        projects.values_mut().for_each(update);

        let is_alone = |path: &Path, document: &Document| {
            let mut homes = document.folders.iter().filter_map(|folder| projects.get(folder));
            !homes.any(|project| project.settles(path, document))
        };
        loners.retain(|path, _| documents.get(path).is_some_and(|it| is_alone(path, it)));
        for (path, document) in documents.iter().filter(|(path, it)| is_alone(path, it)) {
            let is_new = !loners.contains_key(path);
            let loner = loners.entry(path.clone()).or_insert_with(|| {
                let folder = document
                    .folders
                    .first()
                    .map(PathBuf::as_path)
                    .or(path.parent())
                    .unwrap_or(path);
                let dialect = document.dialect.map(String::from);
                Analysis::new(Project { dialect, ..Project::new(folder, vec![path.clone()]) })
            });
            if is_new { loner.search_again(disk, documents, options) } else { update(loner) }
        }

        let failures = self.analyses().filter_map(|it| it.failure.clone()).collect();
        let shown = std::mem::replace(&mut self.failures, failures);
        self.failures.difference(&shown).cloned().collect()
    }

    /// A workspace folder with no configuration may hold anything, so it is not read until a file
    /// in it is opened.
    fn find_projects(&mut self) {
        let Self { folders, documents, disk, projects, .. } = self;
        let configured = |start: &Path| Some(Config::find(disk, start)?.parent()?.to_owned());
        let started = |folder: &PathBuf| projects.contains_key(folder).then(|| folder.clone());
        let mut wanted: BTreeSet<_> =
            folders.iter().filter_map(|folder| configured(folder).or(started(folder))).collect();
        for (path, document) in documents {
            let holder = folders.iter().rfind(|folder| path.starts_with(folder));
            let real_holder = folders.iter().rfind(|it| document.real.starts_with(paths::real(it)));
            let homes = [(&document.real, real_holder), (path, holder)]
                .map(|(path, holder)| path.parent().and_then(configured).or(holder.cloned()));
            document.folders.clear();
            for home in homes.into_iter().flatten() {
                // One folder is one project, by whatever path it was first reached.
                let real = paths::real(&home);
                let mut known = wanted.iter().chain(folders.iter());
                let home = known.find(|it| paths::real(it) == real).cloned().unwrap_or(home);
                wanted.insert(home.clone());
                document.folders.push(home);
            }
        }
        projects.retain(|folder, _| wanted.contains(folder));
        for folder in wanted {
            let start = |folder: &PathBuf| Analysis::new(Project::new(folder, Vec::new()));
            projects.entry(folder).or_insert_with_key(start);
        }
    }

    /// An inner project comes before the one around it, and loners come last.
    pub(crate) fn analyses(&self) -> impl Iterator<Item = &Analysis> {
        self.projects.values().rev().chain(self.loners.values())
    }

    /// The analysis that speaks for the file with this real path, if several read it.
    pub(crate) fn owner(&self, real: &Path) -> Option<(&Analysis, FileId)> {
        let homes = self.open_at(real).into_iter().flat_map(|(path, document)| {
            let projects = document.folders.iter().filter_map(|folder| self.projects.get(folder));
            self.loners.get(path).into_iter().chain(projects)
        });
        homes.chain(self.analyses()).find_map(|analysis| Some((analysis, analysis.file(real)?)))
    }

    /// Whether `analysis` is the one that speaks for this file of its own.
    pub(crate) fn is_owner(&self, analysis: &Analysis, file: FileId) -> bool {
        self.owner(analysis.real_path(file)).is_some_and(|(it, _)| std::ptr::eq(it, analysis))
    }

    fn open_at(&self, real: &Path) -> Option<(&PathBuf, &Document)> {
        self.documents.iter().find(|(_, document)| document.real == real)
    }

    pub(crate) fn shows(&self, finding: &Diagnostic) -> bool {
        self.options.notes || finding.severity > Severity::Note
    }

    pub(crate) fn documents(&self) -> &BTreeMap<PathBuf, Document> {
        &self.documents
    }

    /// The path and the URI by which the editor knows a file.
    pub(crate) fn spelling<'a>(
        &'a self,
        analysis: &'a Analysis,
        file: FileId,
    ) -> Option<(&'a Path, Uri)> {
        let path = &analysis.origin(file).path;
        match self.open_at(analysis.real_path(file)) {
            Some((path, document)) => Some((path, document.uri.clone())),
            None => Some((path, uri_of(path)?)),
        }
    }

    /// An open document keeps its path, even if the file's name has since changed its case.
    pub(crate) fn path_of(&self, uri: &Uri) -> Option<PathBuf> {
        let open = self.documents.iter().find(|(_, document)| document.uri == *uri);
        open.map(|(path, _)| path.clone()).or_else(|| path_of(uri))
    }

    pub(crate) fn open(&mut self, item: TextDocumentItem) {
        let Some(path) = path_of(&item.uri) else { return };
        self.loners.remove(&path);
        self.documents.insert(path.clone(), Document::new(&path, item));
        self.changed.insert(path);
        self.search_again();
    }

    pub(crate) fn edit(&mut self, params: DidChangeTextDocumentParams) {
        let Some(path) = self.path_of(&params.text_document.text_document_identifier.uri) else {
            return;
        };
        let Some(document) = self.documents.get_mut(&path) else { return };
        params.content_changes.into_iter().for_each(|change| document.edit(change));
        document.version = params.text_document.version;
        self.changed.insert(path);
    }

    pub(crate) fn close(&mut self, uri: &Uri) {
        let Some(path) = self.path_of(uri) else { return };
        self.documents.remove(&path);
        self.changed.insert(path);
        self.search_again();
    }

    /// Not every editor reports files that change on disk, so a save is a time to look.
    pub(crate) fn saved(&mut self, uri: &Uri) {
        self.changed_on_disk(uri);
        self.search_again();
    }

    pub(crate) fn changed_on_disk(&mut self, uri: &Uri) {
        let Some(path) = self.path_of(uri) else { return };
        if let Some(document) = self.documents.get_mut(&path) {
            document.stored(&path);
        }
        self.changed.insert(path);
    }

    pub(crate) fn search_again(&mut self) {
        self.must_search = true;
    }

    pub(crate) fn change_folders(
        &mut self,
        added: impl IntoIterator<Item = Uri>,
        removed: impl IntoIterator<Item = Uri>,
    ) {
        for path in removed.into_iter().filter_map(|uri| path_of(&uri)) {
            self.folders.remove(&path);
        }
        self.folders.extend(added.into_iter().filter_map(|uri| path_of(&uri)));
        self.search_again();
    }
}
