//! Replaces a file's contents, and nothing else about it.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

/// More links in a row than this are a loop.
const MOST_LINKS: usize = 40;

/// A virus scanner or an editor that is saving holds a file for a moment, so it is tried again.
const ATTEMPTS: u32 = 10;
const PAUSE: Duration = Duration::from_millis(100);

/// Replaces a file in one step, so that a failure leaves the old one whole. It keeps its owner,
/// its permissions and its links. Where a new file could not, the old one is written in place.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        _ if is_null_device(path) => return Ok(()),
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
    drop(open_to_write(&path)?);
    match is_irreplaceable(&old) {
        true => overwrite(&path, bytes),
        false => swap_in(&path, bytes, Some(&old)).or_else(|error| match error.kind() {
            ErrorKind::PermissionDenied | ErrorKind::ResourceBusy => overwrite(&path, bytes),
            _ => Err(error),
        }),
    }
}

/// Windows has its null device in every folder, and will not describe it.
pub(crate) fn is_null_device(path: &Path) -> bool {
    cfg!(windows) && path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("nul"))
}

fn open_to_write(path: &Path) -> io::Result<File> {
    const SHARING_VIOLATION: i32 = 32;
    for _ in 0..ATTEMPTS {
        match File::options().write(true).open(path) {
            Err(error) if cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION) => {
                std::thread::sleep(PAUSE);
            }
            opened => return opened,
        }
    }
    let message = "another program has it open; close it there, and try again";
    Err(io::Error::new(ErrorKind::ResourceBusy, message))
}

/// Unlike `canonicalize`, this follows a link to a file that is not there yet.
fn link_target(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    tempfile::Builder::new().prefix(".trigc").make_in(folder, |name| File::create_new(name))
}

fn swap_in(path: &Path, bytes: &[u8], old: Option<&Metadata>) -> io::Result<()> {
    let mut file = temporary_beside(path)?;
    if let Some(old) = old {
        // In this order, since a change of owner clears the set-id bits.
        copy_owner(old, file.as_file())?;
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Puts the old bytes back if the new ones do not fit on the disk. If the folder allows, a copy of
/// them stands beside the file meanwhile, and outlasts a power cut.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (old, mut file) = (fs::read(path)?, open_to_write(path)?);
    let _copy = temporary_beside(path).and_then(|mut copy| {
        copy.as_file().set_permissions(file.metadata()?.permissions())?;
        copy.write_all(&old)?;
        copy.as_file().sync_all().map(|()| copy)
    });
    let mut fill = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    fill(bytes).inspect_err(|_| _ = fill(&old))
}

/// A new file would part from the other names of the old one.
#[cfg(unix)]
fn is_irreplaceable(file: &Metadata) -> bool {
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

/// On Windows a new file would lose the old one's access list, and cannot take the place of one
/// that an editor has open.
#[cfg(not(unix))]
fn is_irreplaceable(_: &Metadata) -> bool {
    true
}

#[cfg(not(unix))]
fn copy_owner(_: &Metadata, _: &File) -> io::Result<()> {
    Ok(())
}
