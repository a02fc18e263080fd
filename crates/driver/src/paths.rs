//! Paths from the root, and the way from one to another.

use std::path::{Component, Path, PathBuf};

/// `path` from the root, with `.` and `..` worked out as text. A relative one starts at `base`.
pub fn absolute(base: &Path, path: &Path) -> PathBuf {
    join(base, path, |_| None)
}

/// As [`absolute`], but `..` after a link leads where it does for any other program: to the folder
/// that holds the link's target.
pub(crate) fn locate(base: &Path, path: &Path) -> PathBuf {
    join(base, path, |so_far| so_far.is_symlink().then(|| so_far.canonicalize().ok()).flatten())
}

fn join(base: &Path, path: &Path, link_target: impl Fn(&Path) -> Option<PathBuf>) -> PathBuf {
    let mut result = PathBuf::new();
    for component in base.join(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => {
                result = link_target(&result).unwrap_or(result);
                result.pop();
            }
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
