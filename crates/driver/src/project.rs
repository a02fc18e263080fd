use std::path::{Path, PathBuf};

use trigc_diagnostics::Charset;
use trigc_ir::{Frontend, Scheduling};

use crate::dialects::{target_among, target_names};
use crate::disk::Kind;
use crate::{Config, Disk, Error, paths};

/// What to compile, and how. What is set here overrides the configuration.
#[derive(Clone, Debug)]
pub struct Project {
    /// Absolute. Relative paths start here, and findings name files from here.
    pub folder: PathBuf,
    /// Files, folders and archives. With none, the configuration's inputs or else `folder`.
    pub paths: Vec<PathBuf>,
    /// Paths that are read only for the names that they define.
    pub references: Vec<PathBuf>,
    pub dialect: Option<String>,
    /// At most one for each dialect.
    pub targets: Vec<String>,
    pub encoding: Option<Charset>,
    pub lenient: bool,
    /// Whether the scripts are cut out of a project of which nothing else is known.
    pub is_excerpt: bool,
    /// Where [`paste`](Self::paste) has put its text.
    pub pasted: Option<PathBuf>,
    pub scheduling: Scheduling,
    /// Off where no observed build will be made, which spares the work of its probes.
    pub has_probes: bool,
    pub config: Option<Config>,
    /// Whether a folder with a `trigc.toml` of its own is checked apart, under that one.
    pub finds_configs: bool,
    pub disk: Disk,
}

impl Project {
    /// A project with no configuration; see [`find_config`](Self::find_config).
    pub fn new(folder: impl Into<PathBuf>, paths: Vec<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            paths,
            references: Vec::new(),
            dialect: None,
            targets: Vec::new(),
            encoding: None,
            lenient: false,
            is_excerpt: false,
            pasted: None,
            scheduling: Scheduling::default(),
            has_probes: true,
            config: None,
            finds_configs: false,
            disk: Disk::default(),
        }
    }

    /// Loads the nearest `trigc.toml` at or above the paths, if there is one, and lets any others
    /// among the paths rule their own folders.
    pub fn find_config(&mut self) -> Result<(), Error> {
        self.finds_configs = true;
        let folders: Vec<_> = self.paths.iter().map(|path| self.folder_of(path)).collect();
        let start = match folders.is_empty() {
            true => &self.folder,
            false => paths::common_folder(folders.iter().map(PathBuf::as_path)),
        };
        match Config::find(&self.disk, start) {
            Some(path) => self.load_config(&path),
            None => Ok(()),
        }
    }

    pub fn load_config(&mut self, path: &Path) -> Result<(), Error> {
        let path = self.absolute(path);
        self.config = Some(Config::load(&self.disk, &path, self.name(&path))?);
        Ok(())
    }

    /// The folder of the configuration, or else the working folder.
    pub fn root(&self) -> &Path {
        self.config.as_ref().map_or(&self.folder, |config| &config.folder)
    }

    pub fn absolute(&self, path: &Path) -> PathBuf {
        self.disk.locate(&self.folder, path)
    }

    /// How a path is shown: from the working folder, unless it is absolute and lies elsewhere.
    pub fn name(&self, path: &Path) -> String {
        let absolute = self.absolute(path);
        let is_near = absolute.starts_with(&self.folder) || absolute.starts_with(self.root());
        if path.is_absolute() && !is_near {
            return paths::with_slashes(&absolute);
        }
        let name = paths::relative(&self.folder, &absolute);
        if name.is_empty() { ".".to_owned() } else { name }
    }

    /// What its author would call each of its inputs: a file's name, or a folder's with its parent's.
    pub fn titles(&self) -> Vec<String> {
        let title = |path: &PathBuf| {
            let path = self.absolute(path);
            let depth = if self.disk.is_file(&path) { 1 } else { 2 };
            paths::relative(path.ancestors().nth(depth).unwrap_or(Path::new("/")), &path)
        };
        self.inputs().iter().map(title).collect()
    }

    /// The paths that are searched for scripts.
    pub fn inputs(&self) -> &[PathBuf] {
        match &self.config {
            _ if !self.paths.is_empty() => &self.paths,
            Some(config) => &config.inputs,
            None => std::slice::from_ref(&self.folder),
        }
    }

    pub(crate) fn all_references(&self) -> impl Iterator<Item = &PathBuf> {
        self.config.iter().flat_map(|config| &config.references).chain(&self.references)
    }

    /// Whether the paths leave out part of the configured project. A finding may then be missing
    /// only because its other half was not read, so nothing is called unused or stale.
    pub fn is_partial(&self) -> bool {
        let configured = self.config.iter().flat_map(|config| &config.inputs);
        configured.into_iter().any(|input| !self.covers(input))
    }

    /// Whether an absolute path is one of the inputs, or lies in one.
    pub fn covers(&self, path: &Path) -> bool {
        self.inputs().iter().any(|input| path.starts_with(self.absolute(input)))
    }

    /// `path` if it is a folder, and otherwise the folder that holds it.
    pub(crate) fn folder_of(&self, path: &Path) -> PathBuf {
        let mut folder = self.absolute(path);
        if !matches!(self.disk.kind(&folder), Ok(Kind::Folder)) {
            folder.pop();
        }
        folder
    }

    pub(crate) fn forced_dialect(&self) -> Result<Option<&'static dyn Frontend>, Error> {
        let configured = self.config.as_ref().and_then(|config| config.dialect);
        self.dialect.as_deref().or(configured).map(crate::frontend).transpose()
    }

    pub(crate) fn check_targets(&self) -> Result<(), Error> {
        let known = target_names();
        let is_known = |name: &&String| known.iter().any(|it| it.eq_ignore_ascii_case(name));
        if let Some(name) = self.targets.iter().find(|name| !is_known(name)) {
            return Err(Error::unknown("target", name, known));
        }
        crate::FRONTENDS.iter().try_for_each(|&frontend| self.target(frontend).map(drop))
    }

    pub(crate) fn target(&self, frontend: &dyn Frontend) -> Result<Option<&'static str>, Error> {
        let configured = self.config.as_ref().map_or(&[][..], |config| &config.targets);
        Ok(target_among(frontend, &self.targets)?.or(target_among(frontend, configured)?))
    }
}
