//! Which projects are compiled, and which of them each file belongs to.
//!
//! A file belongs to the nearest `trigc.toml` above it, or else to its workspace folder. An open
//! file that neither reads is checked alone, as `trigc check FILE` would check it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Url};
use trigc_diagnostics::{Diagnostic, FileId, Severity};
use trigc_driver::{CONFIG_NAME, Config, Disk, Project};

use crate::Options;
use crate::analysis::Analysis;
use crate::documents::{Document, path_of};

pub(crate) struct Workspace {
    options: Options,
    folders: BTreeSet<PathBuf>,
    documents: BTreeMap<PathBuf, Document>,
    /// With each document laid over it.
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
    wordings: BTreeSet<String>,
}

impl Workspace {
    pub(crate) fn new(options: Options) -> Self {
        let (folders, documents, disk, projects, loners, changed, wordings) = Default::default();
        let must_search = false;
        Self { options, folders, documents, disk, projects, loners, changed, must_search, wordings }
    }

    pub(crate) fn is_behind(&self) -> bool {
        self.must_search || !self.changed.is_empty()
    }

    /// Brings every project up to date, and gives the new reasons why one cannot be compiled.
    pub(crate) fn compile(&mut self) -> Vec<String> {
        let changed = std::mem::take(&mut self.changed);
        for path in &changed {
            match self.documents.get(path) {
                Some(document) => self.disk.overlay(path.clone(), document.bytes()),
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
            false => analysis.take_in(&changed, disk, documents, options),
        };
        projects.values_mut().for_each(update);

        let is_alone = |path: &Path, document: &Document| {
            let project = document.folder.as_ref().and_then(|folder| projects.get(folder));
            project.is_none_or(|project| !project.settles(path))
        };
        loners.retain(|path, _| documents.get(path).is_some_and(|it| is_alone(path, it)));
        for (path, document) in documents.iter().filter(|(path, it)| is_alone(path, it)) {
            update(loners.entry(path.clone()).or_insert_with(|| {
                let folder = document.folder.as_deref().or(path.parent()).unwrap_or(path);
                let dialect = document.dialect.map(String::from);
                Analysis::new(Project { dialect, ..Project::new(folder, vec![path.clone()]) })
            }));
        }

        let wordings = self.analyses().filter_map(|it| it.wording.clone()).collect();
        let told = std::mem::replace(&mut self.wordings, wordings);
        self.wordings.difference(&told).cloned().collect()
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
            document.folder = path.parent().and_then(configured).or(holder.cloned());
            wanted.extend(document.folder.clone());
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

    /// The analysis that speaks for a file, if several read it.
    pub(crate) fn owner(&self, path: &Path) -> Option<(&Analysis, FileId)> {
        let home = self.documents.get(path).and_then(|it| self.projects.get(it.folder.as_ref()?));
        let mut candidates = self.loners.get(path).into_iter().chain(home).chain(self.analyses());
        candidates.find_map(|analysis| Some((analysis, analysis.file(path)?)))
    }

    /// Whether `analysis` is the one that speaks for this file of its own.
    pub(crate) fn is_owner(&self, analysis: &Analysis, file: FileId) -> bool {
        self.owner(&analysis.origin(file).path).is_some_and(|(it, _)| std::ptr::eq(it, analysis))
    }

    pub(crate) fn shows(&self, finding: &Diagnostic) -> bool {
        self.options.notes || finding.severity > Severity::Note
    }

    pub(crate) fn documents(&self) -> &BTreeMap<PathBuf, Document> {
        &self.documents
    }

    pub(crate) fn uri(&self, path: &Path) -> Option<Url> {
        let spelt = self.documents.get(path).map(|document| document.uri.clone());
        spelt.or_else(|| Url::from_file_path(path).ok())
    }

    pub(crate) fn open(&mut self, item: TextDocumentItem) {
        let Some(path) = path_of(&item.uri) else { return };
        self.loners.remove(&path);
        self.documents.insert(path.clone(), Document::new(&path, item));
        self.changed.insert(path);
        self.search_again();
    }

    pub(crate) fn edit(&mut self, params: DidChangeTextDocumentParams) {
        let Some(path) = path_of(&params.text_document.uri) else { return };
        let Some(document) = self.documents.get_mut(&path) else { return };
        params.content_changes.into_iter().for_each(|change| document.edit(change));
        document.version = params.text_document.version;
        self.changed.insert(path);
    }

    pub(crate) fn close(&mut self, uri: &Url) {
        let Some(path) = path_of(uri) else { return };
        self.documents.remove(&path);
        self.changed.insert(path);
        self.search_again();
    }

    /// Not every editor reports files that change on disk, so a save is a time to look.
    pub(crate) fn saved(&mut self, uri: &Url) {
        self.changed_on_disk(uri);
        self.search_again();
    }

    pub(crate) fn changed_on_disk(&mut self, uri: &Url) {
        let Some(path) = path_of(uri) else { return };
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
        added: impl IntoIterator<Item = Url>,
        removed: impl IntoIterator<Item = Url>,
    ) {
        for path in removed.into_iter().filter_map(|uri| path_of(&uri)) {
            self.folders.remove(&path);
        }
        self.folders.extend(added.into_iter().filter_map(|uri| path_of(&uri)));
        self.search_again();
    }
}
