//! The directory of a WAD: a 12-byte header, and a 16-byte entry for each lump.

use std::collections::HashSet;
use std::io::{self, ErrorKind, SeekFrom};

use trigc_diagnostics::text;

use super::refusal::check_member_count;
use crate::disk::Contents;

pub(super) struct Lump {
    pub name: String,
    /// The map that it is a part of.
    pub map: Option<String>,
    /// Where its entry in the directory is.
    pub entry: u64,
    pub offset: u64,
    pub size: u64,
    /// Whether it ends within the file.
    pub is_whole: bool,
}

#[derive(Default)]
pub(super) struct Directory {
    /// Whether it is a game's own WAD.
    pub is_game: bool,
    /// In the WAD's order. Of two with one name, the game reads the last.
    pub lumps: Vec<Lump>,
}

/// A run of these makes a map, which has the name of the lump before them.
const MAP_LUMPS: [&str; 12] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT",
    "BLOCKMAP", "BEHAVIOR", "TEXTMAP",
];

pub(super) fn directory(wad: &mut dyn Contents) -> io::Result<Directory> {
    let damaged = |message: &str| io::Error::new(ErrorKind::InvalidData, message);
    let length = wad.seek(SeekFrom::End(0))?;
    wad.rewind()?;
    let is_game = match (length >= 12).then(|| field(wad)).transpose()?.as_ref() {
        Some(b"PWAD") => false,
        Some(b"IWAD") => true,
        // Quake's and Half-Life's texture packs share the extension, and hold no scripts.
        Some(b"WAD2" | b"WAD3") => return Ok(Directory::default()),
        _ => return Err(damaged("it does not start with a PWAD or IWAD header")),
    };
    let (count, directory) = (number(wad)?, number(wad)?);
    if directory + 16 * count > length {
        return Err(damaged("its list of lumps runs past the end of the file"));
    }
    check_member_count(count as usize)?;
    wad.seek(SeekFrom::Start(directory))?;
    let mut lumps = Vec::<Lump>::new();
    for entry in (0..count).map(|index| directory + 16 * index) {
        let (offset, size, padded) = (number(wad)?, number(wad)?, field::<8>(wad)?);
        let name = text(padded.split(|&byte| byte == 0).next().unwrap_or_default());
        let (name, is_whole) = (name.to_ascii_uppercase(), size == 0 || offset + size <= length);
        let before = lumps.last().filter(|_| MAP_LUMPS.contains(&name.as_str()));
        let map = before.map(|lump| lump.map.as_ref().unwrap_or(&lump.name).clone());
        lumps.push(Lump { name, map, entry, offset, size, is_whole });
    }
    let mut later = HashSet::new();
    lumps.reverse();
    lumps.retain(|lump| later.insert((lump.map.clone(), lump.name.clone())));
    lumps.reverse();
    Ok(Directory { is_game, lumps })
}

fn field<const N: usize>(wad: &mut dyn Contents) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    wad.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn number(wad: &mut dyn Contents) -> io::Result<u64> {
    Ok(u32::from_le_bytes(field(wad)?).into())
}
