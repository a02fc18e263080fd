//! Takes scripts and assets out of WADs and zip archives. Other members are never unpacked.

use std::collections::HashMap;
use std::io::{self, Cursor, Read, SeekFrom};

use trigc_ir::{ASSET_LIST, Listing};
use zip::ZipArchive;

use super::index::{Index, is_index, is_spare_index};
use super::names::{is_litter, natural_order};
use super::read::{Loaded, Reader, Reading};
use super::refusal::{
    check_member_count, check_unpacked_lines, for_member, for_nested_pack, too_large,
};
use super::{member_name, wad};
use crate::disk::{Contents, read_at_most};
use crate::limits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Archive {
    Wad,
    Zip,
}

impl Archive {
    pub(super) fn of(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "wad" => Some(Self::Wad),
            "zip" | "epk" | "pk3" => Some(Self::Zip),
            _ => None,
        }
    }
}

/// A member of a zip archive that is worth unpacking.
struct Member {
    path: String,
    number: usize,
    listing: Listing,
}

impl Member {
    /// Its folder and its file name.
    fn place(&self) -> (&str, &str) {
        self.path.rsplit_once('/').unwrap_or(("", &self.path))
    }
}

impl Reader<'_> {
    pub(super) fn zip(&mut self, contents: impl Contents) -> io::Result<()> {
        let mut archive = ZipArchive::new(contents)?;
        let members = self.members(&archive)?;
        let names = archive.file_names().collect::<Result<Vec<_>, _>>()?;
        let names = names.iter().filter_map(|path| path.rsplit(['/', '\\']).next());
        self.asset(ASSET_LIST, ASSET_LIST.to_owned(), asset_list(false, names));
        for Member { path, number, listing } in self.in_index_order(&mut archive, members)? {
            let kind = Archive::of(&path);
            if kind == Some(Archive::Zip) {
                if !archive.by_index(number).is_ok_and(|it| is_spare_index(&path, it)) {
                    self.refuse(Some(path), for_nested_pack());
                }
                continue;
            }
            self.member(path.clone(), |this| {
                unpack(&mut archive, number, |contents| match kind {
                    Some(_) => {
                        let bytes = read_at_most(contents, limits::UNPACKED_BYTES)?;
                        this.wad(&mut Cursor::new(bytes), Some(&path))
                    }
                    None => this.text(contents, Some(path.clone()), listing),
                })
            })?;
        }
        Ok(())
    }

    pub(super) fn wad(&mut self, wad: &mut dyn Contents, within: Option<&str>) -> io::Result<()> {
        let member = |name: &str| match within {
            Some(wad) => member_name(wad.to_owned(), Some(name)),
            None => name.to_owned(),
        };
        let wad::Directory { is_game, lumps } = wad::directory(wad)?;
        let list = asset_list(is_game, lumps.iter().map(|lump| lump.name.as_str()));
        self.asset(ASSET_LIST, member(ASSET_LIST), list);
        for lump in lumps {
            if self.dialects.reading_asset(&lump.name).is_some() {
                // One that is cut off comes as empty, for its front-end to report if it needs it.
                let size = if lump.is_whole { lump.size } else { 0 };
                self.spend(size)?;
                wad.seek(SeekFrom::Start(lump.offset))?;
                let folder = lump.map.map(|map| map + "/").unwrap_or_default();
                let bytes = read_at_most(wad.take(size), limits::UNPACKED_BYTES)?;
                self.asset(&lump.name, member(&(folder + &lump.name)), bytes);
                continue;
            } else if !self.dialects.claim(&lump.name) {
                continue;
            }
            let member = member(&lump.name);
            if !lump.is_whole {
                let cause = io::Error::other("it runs past the end of the file");
                self.refuse(Some(member), for_member(&cause));
                continue;
            }
            self.spend(lump.size)?;
            wad.seek(SeekFrom::Start(lump.offset))?;
            self.member(member.clone(), |this| {
                this.text(wad.take(lump.size), Some(member), Listing::Loose)
            })?;
        }
        Ok(())
    }

    /// A member that cannot be read is a finding. Only the limits stop the whole archive.
    fn member(
        &mut self,
        name: String,
        read: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let before = self.loaded.len();
        if let Err(cause) = read(self) {
            self.loaded.truncate(before);
            self.refuse(Some(name), for_member(&cause));
        }
        check_unpacked_lines(self.lines)?;
        self.spend(0)
    }

    /// In natural order.
    fn members(&mut self, archive: &ZipArchive<impl Contents>) -> io::Result<Vec<Member>> {
        check_member_count(archive.len())?;
        let mut members = Vec::new();
        for (number, path) in archive.file_names().enumerate() {
            let member = Member { path: path?.replace('\\', "/"), number, listing: Listing::Loose };
            let (_, name) = member.place();
            let is_wanted = self.dialects.would_open(name) || is_index(name);
            let mut parts = member.path.split('/').filter(|part| !matches!(*part, "." | ".."));
            if is_wanted && !parts.any(is_litter) {
                if Archive::of(name) != Some(Archive::Zip) {
                    self.spend(archive.by_index_data(number)?.size())?;
                }
                members.push(member);
            }
        }
        members.sort_by(|a, b| natural_order(&a.path, &b.path));
        Ok(members)
    }

    /// Takes out each `index`, and lets its folder's members change places as it says.
    fn in_index_order(
        &mut self,
        archive: &mut ZipArchive<impl Contents>,
        members: Vec<Member>,
    ) -> io::Result<Vec<Member>> {
        let (indexes, mut members): (Vec<_>, Vec<_>) =
            members.into_iter().partition(|member| is_index(member.place().1));
        let mut folders: HashMap<String, Vec<usize>> = HashMap::new();
        for (slot, member) in members.iter().enumerate() {
            folders.entry(member.place().0.to_owned()).or_default().push(slot);
        }
        let mut order = Vec::from_iter(0..members.len());
        for file in indexes {
            let Some(slots) = folders.remove(file.place().0) else { continue };
            let source = match unpack(archive, file.number, |it| self.source(it, Some(&file.path)))
            {
                Ok(source) => source,
                Err(cause) => {
                    self.refuse(Some(file.path), for_member(&cause));
                    continue;
                }
            };
            let present = slots.iter().map(|&slot| members[slot].place().1);
            let index = Index::parse(source, present, self.dialects);
            let mut ranked = slots.clone();
            ranked.sort_by_cached_key(|&slot| index.rank(members[slot].place().1));
            for (slot, from) in slots.into_iter().zip(ranked) {
                order[from] = slot;
                members[slot].listing = index.listing(members[slot].place().1);
            }
            let reading = Reading::Faulty(Vec::from_iter(index.missing));
            self.loaded.push(Loaded { source: index.source, member: Some(file.path), reading });
        }
        let mut placed = Vec::from_iter(order.into_iter().zip(members));
        placed.sort_by_key(|&(slot, _)| slot);
        Ok(placed.into_iter().map(|(_, member)| member).collect())
    }

    fn spend(&mut self, bytes: u64) -> io::Result<()> {
        self.unpacked = self.unpacked.saturating_add(bytes);
        if self.unpacked > limits::UNPACKED_BYTES {
            let limit = limits::size(limits::UNPACKED_BYTES);
            return Err(too_large(format!("it unpacks to more than the limit of {limit}")));
        }
        Ok(())
    }
}

/// The contents of an [`ASSET_LIST`].
pub(super) fn asset_list<'a>(is_game: bool, names: impl Iterator<Item = &'a str>) -> Vec<u8> {
    let lines = std::iter::once(if is_game { "IWAD" } else { "" }).chain(names);
    lines.collect::<Vec<_>>().join("\n").into_bytes()
}

/// A member may hold more than its entry says, and must not get past the budget so.
fn unpack<T>(
    archive: &mut ZipArchive<impl Contents>,
    number: usize,
    read: impl FnOnce(&mut dyn Read) -> io::Result<T>,
) -> io::Result<T> {
    let member = archive.by_index(number)?;
    let size = member.size();
    let mut contents = member.take(size.saturating_add(1));
    let result = read(&mut contents)?;
    match contents.limit() {
        0 => Err(io::Error::other("a member is larger than its entry says")),
        _ => Ok(result),
    }
}
