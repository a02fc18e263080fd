//! The only place that opens a project's files.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use trigc_diagnostics::Source;

use crate::{encoding, limits, paths};

/// Whether the system usually opens a file under any case of its name.
const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));

/// The file system, with text in memory laid over it: an editor's unsaved buffers, a test's
/// fixtures, or fixes not yet written. Every path is absolute.
#[derive(Clone, Debug, Default)]
pub struct Disk {
    overlays: BTreeMap<PathBuf, Arc<[u8]>>,
    /// Stored files that are taken not to be there.
    hidden: BTreeSet<PathBuf>,
    /// There are no stored files, as in a browser.
    is_only_memory: bool,
    /// By folder, once [`remember_namesakes`](Self::remember_namesakes) has been called.
    remembered: Option<Arc<Mutex<HashMap<PathBuf, Namesakes>>>>,
}

/// The names in a folder, by their lower-case start up to the first dot.
type Namesakes = HashMap<String, Vec<OsString>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Folder,
    /// A pipe or a device, which might never end.
    Special,
}

pub(crate) trait Contents: Read + Seek {}
impl<T: Read + Seek> Contents for T {}

impl Disk {
    /// One that holds nothing but its overlays.
    pub fn in_memory() -> Self {
        Self { is_only_memory: true, ..Self::default() }
    }

    /// Makes `path` hold `bytes`, whether or not there is such a file.
    pub fn overlay(&mut self, path: PathBuf, bytes: impl Into<Arc<[u8]>>) {
        self.overlays.insert(path, bytes.into());
    }

    /// Shows the stored file again.
    pub fn remove_overlay(&mut self, path: &Path) {
        self.overlays.remove(path);
    }

    pub(crate) fn hide(&mut self, path: PathBuf) {
        self.hidden.insert(path);
    }

    /// Whether anything may be at `path`, even a link to nothing or what cannot be examined.
    pub(crate) fn has(&self, path: &Path) -> bool {
        use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
        let is_absent =
            |error: io::Error| matches!(error.kind(), NotFound | NotADirectory | InvalidFilename);
        !self.kind(path).is_err_and(is_absent) || (path.is_symlink() && !self.hidden.contains(path))
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        matches!(self.kind(path), Ok(Kind::File))
    }

    /// Reads and decodes a text file, such as a configuration or a scenario.
    pub fn source(&self, path: &Path, name: impl Into<String>) -> io::Result<Source> {
        let stored = self.read(path)?;
        if encoding::is_unmarked_utf16(&stored) {
            let message = "it looks like UTF-16 without a byte-order mark; save it as UTF-8";
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        encoding::decode(name, &stored)
    }

    /// A path that a person or an editor gave, as a search would come upon it. Where the system
    /// ignores case, that has the case of the stored names, so that one file has one path.
    pub fn locate(&self, base: &Path, given: &Path) -> PathBuf {
        let path = paths::locate(base, given);
        if IGNORES_CASE { self.in_any_case(path) } else { path }
    }

    /// A path that is written in a file of `folder`. One file serves a team on every system, so
    /// `\` is as good as `/`, and case does not count.
    pub fn resolve(&self, folder: &Path, written: &str) -> PathBuf {
        self.in_any_case(paths::locate(folder, Path::new(&written.replace('\\', "/"))))
    }

    /// `path`, with each name that is not stored replaced by the one that differs only in case.
    pub fn in_any_case(&self, path: PathBuf) -> PathBuf {
        let is_surely_stored = |path: &Path| !IGNORES_CASE && self.has(path);
        if is_surely_stored(&path) {
            return path;
        }
        let mut stored = PathBuf::new();
        for component in path.components() {
            stored.push(component);
            if let Component::Normal(name) = component
                && !is_surely_stored(&stored)
            {
                let mut alike = self.namesakes(&stored);
                alike.retain(|it| it.file_name().map(lower_case) == Some(lower_case(name)));
                if let Ok([only]) = <[_; 1]>::try_from(alike) {
                    stored = only;
                }
            }
        }
        stored
    }

    /// As [`has`](Self::has) answers on a system where case counts.
    pub(crate) fn has_exactly(&self, path: &Path) -> bool {
        self.has(path) && self.in_any_case(path.to_owned()) == path
    }

    /// From now on this disk and its clones list a folder only once to find namesakes in it. That
    /// suits a job that asks about every file of a folder, and is over before files come or go.
    pub fn remember_namesakes(&mut self) {
        self.remembered = Some(Arc::default());
    }

    /// The files beside `path` whose names are like its own up to the first dot, in any case.
    pub(crate) fn namesakes(&self, path: &Path) -> Vec<PathBuf> {
        let stem = |path: &Path| lower_case(path.file_prefix().unwrap_or_default());
        let folder = path.parent().unwrap_or(path);
        let list = || {
            let mut namesakes = Namesakes::new();
            for name in self.list(folder).unwrap_or_default().into_keys() {
                namesakes.entry(stem(name.as_ref())).or_default().push(name);
            }
            namesakes
        };
        let remembered = self.remembered.clone().unwrap_or_default();
        let mut folders = remembered.lock().unwrap_or_else(PoisonError::into_inner);
        let names = folders.entry(folder.to_owned()).or_insert_with(list).get(&stem(path));
        names.into_iter().flatten().map(|name| folder.join(name)).collect()
    }

    /// The stored bytes of a file that is within the size limit.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_at_most(self.open(path)?, limits::FILE_BYTES)
    }

    pub(crate) fn open(&self, path: &Path) -> io::Result<Box<dyn Contents>> {
        Ok(match self.overlays.get(path) {
            Some(bytes) => Box::new(Cursor::new(bytes.clone())),
            None => Box::new(BufReader::new(File::open(self.stored(path)?)?)),
        })
    }

    /// What `path` is, after following links.
    pub(crate) fn kind(&self, path: &Path) -> io::Result<Kind> {
        if let Some(overlaid) = self.overlaid_within(path).next() {
            return Ok(if overlaid == path { Kind::File } else { Kind::Folder });
        }
        Ok(match fs::metadata(self.stored(path)?)? {
            found if found.is_dir() => Kind::Folder,
            found if found.is_file() => Kind::File,
            _ => Kind::Special,
        })
    }

    /// The names in a folder, in no order. The flag is set for a symbolic link.
    pub(crate) fn list(&self, folder: &Path) -> io::Result<BTreeMap<OsString, bool>> {
        let first_part = |path: &Path| Some(path.strip_prefix(folder).ok()?.iter().next()?.into());
        let overlaid = self.overlaid_within(folder).filter_map(first_part);
        let mut names: BTreeMap<_, _> = overlaid.map(|name| (name, false)).collect();
        match self.stored(folder).and_then(fs::read_dir) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && !names.is_empty() => {}
            entries => {
                for entry in entries? {
                    let entry = entry?;
                    if self.hidden.is_empty() || !self.hidden.contains(&entry.path()) {
                        names.insert(entry.file_name(), entry.file_type()?.is_symlink());
                    }
                }
            }
        }
        Ok(names)
    }

    fn stored<'a>(&self, path: &'a Path) -> io::Result<&'a Path> {
        match self.hidden.contains(path) {
            true => Err(io::Error::new(io::ErrorKind::NotFound, "it is not staged")),
            false if self.is_only_memory => {
                Err(io::Error::new(io::ErrorKind::NotFound, "it is not among the files"))
            }
            false => Ok(path),
        }
    }

    fn overlaid_within<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Path> {
        let onwards = self.overlays.range(path.to_owned()..).map(|(key, _)| key.as_path());
        onwards.take_while(move |key| key.starts_with(path))
    }
}

pub(crate) fn lower_case(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

/// Reads everything, or fails with `FileTooLarge` as soon as there is more than `limit`.
pub(crate) fn read_at_most(reader: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let message = format!("it is larger than the limit of {}", limits::size(limit));
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}
