//! Paths as text, worked out without touching the disk.

use std::path::{Component, Path, PathBuf};

/// `path` from the root, with `.` and `..` worked out. A relative one starts at `base`.
pub fn absolute(base: &Path, path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in base.join(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = result.pop(),
            other => result.push(other),
        }
    }
    result
}

/// The way from `folder` to `path`, both absolute, with `/` between its parts on every system.
pub fn relative(folder: &Path, path: &Path) -> String {
    with_slashes(&pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned()))
}

pub(crate) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The deepest folder that holds all of `folders`.
pub(crate) fn common_folder<'a>(folders: impl IntoIterator<Item = &'a Path>) -> &'a Path {
    let shared = |so_far: &'a Path, next: &'a Path| {
        so_far.ancestors().find(|above| next.starts_with(above)).unwrap_or(Path::new(""))
    };
    folders.into_iter().reduce(shared).unwrap_or(Path::new(""))
}
