//! Paths from the root, and the way from one to another.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf, Prefix, PrefixComponent};

/// `path` from the root, with `.` and `..` worked out as text. A relative one starts at `base`.
pub fn absolute(base: &Path, path: &Path) -> PathBuf {
    join(base, path, |_| None)
}

/// As [`absolute`], but `..` after a link leads where it does for any other program: to the folder
/// that holds the link's target, except on Windows.
pub(crate) fn locate(base: &Path, path: &Path) -> PathBuf {
    join(base, path, |so_far| (!cfg!(windows) && so_far.is_symlink()).then(|| real(so_far)))
}

/// What a path is known by, however it was reached. One that is only in memory is its own.
pub fn real(path: &Path) -> PathBuf {
    let beside = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let found = path.canonicalize().ok().or_else(beside);
    found.map_or_else(|| path.to_owned(), |found| absolute(&found, Path::new("")))
}

fn join(base: &Path, path: &Path, link_target: impl Fn(&Path) -> Option<PathBuf>) -> PathBuf {
    let mut whole = base.join(path);
    // `D:maps` starts at that drive's own working folder.
    if !whole.has_root() && matches!(whole.components().next(), Some(Component::Prefix(_))) {
        whole = std::path::absolute(&whole).unwrap_or(whole);
    }
    let mut result = PathBuf::new();
    for component in whole.components() {
        match component {
            Component::Prefix(prefix) => result.push(volume(prefix)),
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

/// One spelling for each Windows drive or share, so that paths on it can be compared.
fn volume(prefix: PrefixComponent) -> OsString {
    match prefix.kind() {
        Prefix::Disk(letter) | Prefix::VerbatimDisk(letter) => {
            format!("{}:", char::from(letter).to_ascii_uppercase()).into()
        }
        Prefix::UNC(server, share) | Prefix::VerbatimUNC(server, share) => {
            format!(r"\\{}\{}", server.display(), share.display()).to_lowercase().into()
        }
        Prefix::Verbatim(_) | Prefix::DeviceNS(_) => prefix.as_os_str().to_owned(),
    }
}

/// The way from `folder` to `path`, both absolute, with `/` between its parts on every system.
/// No way leads to another drive, so a path there stays whole.
pub fn relative(folder: &Path, path: &Path) -> String {
    let is_reachable = folder.components().next() == path.components().next();
    let way = pathdiff::diff_paths(path, folder).filter(|_| is_reachable);
    with_slashes(way.as_deref().unwrap_or(path))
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
