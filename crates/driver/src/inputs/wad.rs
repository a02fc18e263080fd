//! The directory of a WAD: a 12-byte header, and a 16-byte entry for each lump.

use std::collections::HashSet;
use std::io::{self, ErrorKind, SeekFrom};

use trigc_diagnostics::text;

use super::refusal::check_member_count;
use crate::disk::Contents;

pub(super) struct Lump {
    pub name: String,
    pub offset: u64,
    pub size: u64,
    /// Whether it ends within the file.
    pub is_whole: bool,
}

/// The lumps that are `wanted`, in the WAD's order. Of two with one name, the game reads the last.
pub(super) fn lumps(
    wad: &mut dyn Contents,
    wanted: impl Fn(&str) -> bool,
) -> io::Result<Vec<Lump>> {
    let damaged = |message: &str| io::Error::new(ErrorKind::InvalidData, message);
    let length = wad.seek(SeekFrom::End(0))?;
    wad.rewind()?;
    match (length >= 12).then(|| field(wad)).transpose()?.as_ref() {
        Some(b"PWAD" | b"IWAD") => {}
        // Quake's and Half-Life's texture packs share the extension, and hold no scripts.
        Some(b"WAD2" | b"WAD3") => return Ok(Vec::new()),
        _ => return Err(damaged("it does not start with a PWAD or IWAD header")),
    }
    let (count, directory) = (number(wad)?, number(wad)?);
    if directory + 16 * count > length {
        return Err(damaged("its list of lumps runs past the end of the file"));
    }
    check_member_count(count as usize)?;
    wad.seek(SeekFrom::Start(directory))?;
    let mut lumps = Vec::new();
    for _ in 0..count {
        let (offset, size, padded) = (number(wad)?, number(wad)?, field::<8>(wad)?);
        let name = text(padded.split(|&byte| byte == 0).next().unwrap_or_default());
        if wanted(&name) {
            let is_whole = size == 0 || offset + size <= length;
            lumps.push(Lump { name: name.to_ascii_uppercase(), offset, size, is_whole });
        }
    }
    let mut later = HashSet::new();
    lumps.reverse();
    lumps.retain(|lump| later.insert(lump.name.clone()));
    lumps.reverse();
    Ok(lumps)
}

fn field<const N: usize>(wad: &mut dyn Contents) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    wad.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn number(wad: &mut dyn Contents) -> io::Result<u64> {
    Ok(u32::from_le_bytes(field(wad)?).into())
}
