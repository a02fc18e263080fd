//! What a mod's WADs and packs hold besides text: maps, and the names of everything else.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::{FileId, Sources};
use trigc_doom_map::{Damage, Map, binary, udmf};
use trigc_ir::{ASSET_LIST, Job, Role};

/// The lumps that are read as they are stored.
const LUMPS: [&str; 9] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS", "BEHAVIOR", "TEXTMAP", "TEXTURE1",
    "TEXTURE2",
];

pub(crate) fn is_asset(name: &str) -> bool {
    name == ASSET_LIST || LUMPS.iter().any(|lump| lump.eq_ignore_ascii_case(name))
}

pub(crate) struct Assets<'a> {
    sources: &'a Sources,
    pub maps: Vec<StoredMap<'a>>,
    /// The places in `maps` of those with each name, in load order.
    by_name: FxHashMap<Vec<u8>, Vec<usize>>,
    /// The archives that have scripts, whose maps are not for the scripts of another.
    scripted: FxHashSet<&'a str>,
    /// Every lump, texture and file, in capitals and without its extension.
    names: FxHashSet<Vec<u8>>,
    /// The names of what the mod itself brings, in order.
    pub own_names: Vec<Vec<u8>>,
    /// Whether a game's own WAD is among them, so that what is not there is nowhere.
    pub has_game: bool,
    /// Whether there is Lua or COAL, which may enable any tag that is a word.
    pub has_code: bool,
}

pub(crate) struct StoredMap<'a> {
    /// Such as `mod.wad!MAP01`.
    pub path: &'a str,
    pub is_in_game: bool,
    lumps: Vec<(&'a str, &'a [u8])>,
}

/// The file that holds a source; `None` for a loose one.
fn archive(source_name: &str) -> Option<&str> {
    let is_archive = |name: &&str| {
        let extension = name.rsplit('.').next().unwrap_or_default();
        ["wad", "epk", "pk3", "zip"].iter().any(|it| it.eq_ignore_ascii_case(extension))
    };
    source_name.match_indices('!').map(|(at, _)| &source_name[..at]).find(is_archive)
}

impl<'a> Assets<'a> {
    pub(crate) fn of(job: &Job<'a>) -> Self {
        let sources = job.sources;
        let scripted =
            job.files(Role::Script).filter_map(|it| archive(&sources[it].name)).collect();
        let (maps, by_name, names, own_names) = Default::default();
        let mut assets = Self {
            sources,
            maps,
            by_name,
            scripted,
            names,
            own_names,
            has_game: false,
            has_code: false,
        };
        // An archive's list comes ahead of its lumps.
        let mut is_in_game = false;
        for source in job.files(Role::Asset).map(|file| &sources[file]) {
            let (name, bytes) = (source.file_name(), source.bytes());
            if name == ASSET_LIST {
                let mut lines = bytes.split(|&byte| byte == b'\n');
                is_in_game = lines.next() == Some(b"IWAD");
                assets.has_game |= is_in_game;
                lines.for_each(|line| assets.add_name(line, is_in_game));
            } else if name.starts_with("TEXTURE") {
                binary::texture_names(bytes).for_each(|it| assets.add_name(it, is_in_game));
            } else if let Some(path) =
                source.name[..source.name.len() - name.len()].strip_suffix('/')
            {
                assets.add_lump(path, name, bytes, is_in_game && archive(path).is_some());
            }
        }
        assets
    }

    fn add_name(&mut self, file_name: &[u8], is_in_game: bool) {
        let name = file_name.to_ascii_uppercase();
        self.has_code |= [&b".LUA"[..], b".EC"].iter().any(|it| name.ends_with(it))
            || [&b"LUAHUD"[..], b"LUAAPI", b"COALHUD", b"COALAPI"]
                .iter()
                .any(|it| name.starts_with(it));
        let stem = name.split(|&byte| byte == b'.').next().unwrap_or_default();
        if self.names.insert(stem.to_vec()) && !is_in_game {
            self.own_names.push(stem.to_vec());
        }
    }

    fn add_lump(&mut self, path: &'a str, lump: &'a str, bytes: &'a [u8], is_in_game: bool) {
        if self.maps.last().is_none_or(|map| map.path != path) {
            let name = path.rsplit(['/', '!']).next().unwrap_or_default().to_ascii_uppercase();
            self.by_name.entry(name.into_bytes()).or_default().push(self.maps.len());
            self.maps.push(StoredMap { path, is_in_game, lumps: Vec::new() });
        }
        self.maps.last_mut().into_iter().for_each(|map| map.lumps.push((lump, bytes)));
    }

    pub(crate) fn has(&self, name: &[u8]) -> bool {
        self.names.contains(&name.to_ascii_uppercase())
    }

    pub(crate) fn map_names(&self) -> impl Iterator<Item = &[u8]> {
        self.by_name.keys().map(Vec::as_slice)
    }

    pub(crate) fn has_map(&self, name: &[u8]) -> bool {
        self.by_name.contains_key(&name.to_ascii_uppercase())
    }

    /// Whether all that comes with the scripts of `file` can be seen.
    pub(crate) fn is_packed(&self, file: FileId) -> bool {
        archive(&self.sources[file].name).is_some()
    }

    pub(crate) fn is_beside(&self, map: usize, file: FileId) -> bool {
        archive(self.maps[map].path).is_some_and(|it| Some(it) == archive(&self.sources[file].name))
    }

    /// The names and places of the maps that come with the scripts of `file`, in load order.
    pub(crate) fn own_maps(&self, file: FileId) -> Vec<(&[u8], usize)> {
        let played = self.map_names().filter_map(|name| Some((name, self.map_for(name, file)?)));
        let is_own = |&(_, map): &(_, usize)| {
            self.is_beside(map, file) || !self.is_packed(file) && !self.maps[map].is_in_game
        };
        let mut own: Vec<_> = played.filter(is_own).collect();
        own.sort_by_key(|it| it.1);
        own
    }

    /// The place in `maps` of the one that the scripts of `file` mean: their own, or else the last.
    pub(crate) fn map_for(&self, name: &[u8], file: FileId) -> Option<usize> {
        let mut candidates = self.by_name.get(name)?.iter().copied().rev();
        let is_free = |&map: &usize| {
            let owner = archive(self.maps[map].path).filter(|_| self.is_packed(file));
            owner.is_none_or(|owner| !self.scripted.contains(owner))
        };
        candidates
            .clone()
            .find(|&map| self.is_beside(map, file))
            .or_else(|| candidates.find(is_free))
    }
}

impl StoredMap<'_> {
    pub(crate) fn read(&self) -> Result<Map, Damage> {
        let lump = |name: &str| {
            self.lumps.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1)
        };
        lump("TEXTMAP").map_or_else(|| binary::read(lump), udmf::read)
    }
}
