//! Replaces a file's contents, and nothing else about it.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

/// More links in a row than this are a loop.
const MOST_LINKS: usize = 40;

/// Replaces a file in one step, so that a failure leaves the old one whole. It keeps its owner,
/// its permissions and its links. Where a new file could not, the old one is written in place.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        // Renaming over a device, such as the null device, would replace the device itself.
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        old => Some(old?),
    };
    let path = link_target(path);
    let Some(old) = old else { return swap_in(&path, bytes, None) };
    if old.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    // A rename needs leave to change only the folder, so ask for leave to change the file.
    drop(File::options().write(true).open(&path)?);
    match has_other_names(&old) {
        true => overwrite(&path, bytes),
        false => swap_in(&path, bytes, Some(&old)).or_else(|error| match error.kind() {
            ErrorKind::PermissionDenied | ErrorKind::ResourceBusy => overwrite(&path, bytes),
            _ => Err(error),
        }),
    }
}

/// Unlike `canonicalize`, this follows a link to a file that is not there yet.
fn link_target(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

fn swap_in(path: &Path, bytes: &[u8], old: Option<&Metadata>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let create = |name: &Path| File::create_new(name);
    let mut file = tempfile::Builder::new().prefix(".trigc").make_in(folder, create)?;
    if let Some(old) = old {
        // In this order, since a change of owner clears the set-id bits.
        copy_owner(old, file.as_file())?;
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Puts the old bytes back if the new ones do not fit on the disk.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (old, mut file) = (fs::read(path)?, File::options().write(true).open(path)?);
    let mut fill = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    fill(bytes).inspect_err(|_| _ = fill(&old))
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(unix)]
fn copy_owner(old: &Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let current = new.metadata()?;
    match (current.uid(), current.gid()) == (old.uid(), old.gid()) {
        true => Ok(()),
        false => fchown(new, Some(old.uid()), Some(old.gid())),
    }
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}

#[cfg(not(unix))]
fn copy_owner(_: &Metadata, _: &File) -> io::Result<()> {
    Ok(())
}
