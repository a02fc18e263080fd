//! The files as git would commit them.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::process::Command;

use bstr::ByteSlice;

use crate::{Disk, Error, paths};

impl Disk {
    /// The repository around `folder` with its staged contents, and without its untracked files.
    /// Files that git ignores and those outside it stay, since references are often kept there.
    pub fn staged(folder: &Path) -> Result<Self, Error> {
        read_index(folder).map_err(Error::Git)
    }
}

fn read_index(folder: &Path) -> io::Result<Disk> {
    let way_up = git(folder, ["rev-parse", "--show-cdup"])?;
    let top = paths::absolute(folder, &way_up.trim_ascii().to_path_lossy());
    let mut disk = Disk::default();
    for name in fields(&git(&top, ["ls-files", "-z", "--others", "--exclude-standard"])?) {
        disk.hide(top.join(name.to_path_lossy()));
    }
    let listing = ["diff", "-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules"];
    let unstaged = git(&top, listing)?;
    for [change, name] in Vec::from_iter(fields(&unstaged)).as_chunks::<2>().0 {
        let (name, change) = (name.to_path_lossy(), change.to_str_lossy());
        match change.split(' ').collect::<Vec<_>>()[..] {
            [":000000", ..] => disk.hide(top.join(name)),
            [":100644" | ":100755", _, blob, ..] => {
                let options = ["cat-file", "--filters", "--path"].map(OsStr::new);
                let bytes =
                    git(&top, options.into_iter().chain([name.as_os_str(), blob.as_ref()]))?;
                disk.overlay(top.join(name), bytes);
            }
            _ => {}
        }
    }
    Ok(disk)
}

fn fields(listing: &[u8]) -> impl Iterator<Item = &[u8]> {
    listing.split(|&byte| byte == 0).filter(|field| !field.is_empty())
}

fn git(folder: &Path, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> io::Result<Vec<u8>> {
    let output = Command::new("git").args(arguments).current_dir(folder).output()?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(io::Error::other(output.stderr.trim_ascii().to_str_lossy())),
    }
}
