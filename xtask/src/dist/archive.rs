//! Zip and tar files. Neither holds a time or an owner, so the same contents give the same bytes.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;

use super::{Contents, Os, System};

/// 2000, since tar warns of a file from the very start of its clock.
const FIXED_TIME: u64 = 946_684_800;

pub(super) fn write(system: &System, contents: &Contents, folder: &Path) -> Result<PathBuf> {
    let name = system.archive_name();
    let files = contents.iter().map(|(inside, bytes)| (format!("{name}/{inside}"), &bytes[..]));
    let is_zip = system.os == Os::Windows;
    let path = folder.join(format!("{name}.{}", if is_zip { "zip" } else { "tar.gz" }));
    if is_zip { zip(files, &path) } else { tar(files, &path) }.map(|()| path)
}

pub(super) fn zip<'a>(files: impl Iterator<Item = (String, &'a [u8])>, path: &Path) -> Result<()> {
    let mut archive = zip::ZipWriter::new(File::create(path)?);
    for (name, bytes) in files {
        archive.start_file(&name, SimpleFileOptions::DEFAULT.unix_permissions(mode(&name)))?;
        archive.write_all(bytes)?;
    }
    archive.finish()?;
    Ok(())
}

fn tar<'a>(files: impl Iterator<Item = (String, &'a [u8])>, path: &Path) -> Result<()> {
    let mut archive =
        tar::Builder::new(GzEncoder::new(File::create(path)?, Compression::default()));
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(mode(&name));
        header.set_mtime(FIXED_TIME);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, name, bytes)?;
    }
    archive.into_inner()?.finish()?;
    Ok(())
}

fn mode(name: &str) -> u32 {
    if name.ends_with("/trigc") || name.ends_with("/trigc.exe") { 0o755 } else { 0o644 }
}
