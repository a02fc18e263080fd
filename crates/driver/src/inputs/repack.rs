//! Puts an edited member back into its WAD or zip archive.

use std::io::{self, Cursor, Write};

use zip::{ZipArchive, ZipWriter};

use super::archive::Archive;
use super::wad;
use crate::disk::read_at_most;
use crate::limits;

/// The archive that is called `name`, with other `contents` in one [member](crate::Origin::member).
/// Every other member keeps its stored bytes.
pub fn with_member(
    name: &str,
    archive: &[u8],
    member: &str,
    contents: &[u8],
) -> io::Result<Vec<u8>> {
    match Archive::of(name) {
        Some(Archive::Wad) => with_lump(archive, member, contents),
        Some(Archive::Zip) => with_file(archive, member, contents),
        None => Err(io::Error::other("it is not an archive")),
    }
}

/// Other lumps may share or overlap the old one's bytes, so the new ones go at the end.
fn with_lump(stored: &[u8], name: &str, contents: &[u8]) -> io::Result<Vec<u8>> {
    let lumps = wad::directory(&mut Cursor::new(stored))?.lumps;
    let lump = lumps.iter().find(|lump| lump.name == name).ok_or(io::ErrorKind::NotFound)?;
    let field = |number: usize| u32::try_from(number).map(u32::to_le_bytes);
    let place = [field(stored.len()), field(contents.len())];
    let [Ok(offset), Ok(size)] = place else { return Err(io::ErrorKind::FileTooLarge.into()) };
    let mut wad = [stored, contents].concat();
    wad[lump.entry as usize..][..8].copy_from_slice([offset, size].as_flattened());
    Ok(wad)
}

fn with_file(stored: &[u8], member: &str, contents: &[u8]) -> io::Result<Vec<u8>> {
    let mut old = ZipArchive::new(Cursor::new(stored))?;
    let paths = old.file_names().map(|path| path.map(|it| it.into_owned()));
    let paths = paths.collect::<Result<Vec<_>, _>>()?;
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    new.set_raw_comment(old.comment().into())?;
    for (number, path) in paths.into_iter().enumerate() {
        let contents = match member.strip_prefix(&path.replace('\\', "/")) {
            Some("") => contents.to_vec(),
            Some(rest) if let Some(lump) = rest.strip_prefix('!') => {
                let wad = read_at_most(old.by_index(number)?, limits::UNPACKED_BYTES)?;
                with_member(&path, &wad, lump, contents)?
            }
            _ => {
                new.raw_copy_file(old.by_index_raw(number)?)?;
                continue;
            }
        };
        new.start_file(path, old.by_index_raw(number)?.options())?;
        new.write_all(&contents)?;
    }
    Ok(new.finish()?.into_inner())
}
