//! What the scripts' names and numbers stand for: the mod's DDF entries, maps and path nodes.

pub(crate) mod assets;
pub(crate) mod ddf;
pub(crate) mod ddf_uses;
pub(crate) mod paths;
pub(crate) mod population;
pub(crate) mod terrain;

use trigc_diagnostics::{FileId, Source, lines};
use trigc_ir::{Editing, Job, Role};

use crate::name;
use assets::Assets;
use ddf::{Definitions, Kind};
use paths::Paths;
use population::ThingTypes;
use terrain::Terrains;

/// All that is known of a mod besides its scripts.
pub(crate) struct Setting<'a> {
    pub paths: &'a Paths,
    pub ddf: &'a Definitions,
    pub assets: &'a Assets<'a>,
    pub types: ThingTypes<'a>,
    pub terrains: Terrains,
}

/// The kinds of name that a file may add to, if it is one whose entries trigc does not read.
pub(crate) fn reopens(file_name: &str, bytes: &[u8]) -> Option<Vec<Kind>> {
    /// How a DeHackEd patch starts what changes each kind. Most change only frames and texts.
    const SECTIONS: [(&str, Kind); 5] = [
        ("Thing ", Kind::Thing),
        ("Ammo ", Kind::Thing),
        ("Sound ", Kind::Sound),
        ("[SOUNDS]", Kind::Sound),
        ("USER_", Kind::LanguageKey),
    ];
    let has = |start: &str| {
        lines(FileId(0), bytes)
            .any(|line| name::strip_prefix(line.trimmed().bytes, start).is_some())
    };
    match file_name.rsplit_once('.').unwrap_or((file_name, "")) {
        (_, "deh" | "bex") | ("dehacked", _) => {
            Some(SECTIONS.iter().filter(|it| has(it.0)).map(|it| it.1).collect())
        }
        ("umapinfo", _) => Some(vec![Kind::Map, Kind::Music]),
        _ => None,
    }
}

/// An editor's runs read the files again only when one of them has changed.
pub(crate) fn definitions(job: &Job) -> Definitions {
    type Kept = (Vec<(FileId, Source)>, Definitions);
    let Some(Editing { memo, .. }) = job.editing else { return read_definitions(job) };
    let files = job.files(Role::Reference).map(|file| (file, job.sources[file].clone()));
    let files: Vec<_> = files.collect();
    let is_current = |(before, _): &Kept| {
        before.len() == files.len()
            && before.iter().zip(&files).all(|(a, b)| a.0 == b.0 && a.1.is_same(&b.1))
    };
    let kept = memo.take::<Kept>().filter(is_current);
    let definitions = kept.map_or_else(|| read_definitions(job), |kept| kept.1);
    memo.keep((files, definitions.clone()));
    definitions
}

fn read_definitions(job: &Job) -> Definitions {
    let mut definitions = Definitions::default();
    let mut open = Vec::new();
    for file in job.files(Role::Reference) {
        let source = &job.sources[file];
        match reopens(&source.file_name().to_ascii_lowercase(), source.bytes()) {
            None => definitions.read(file, source.bytes()),
            Some(kinds) => open.extend(kinds),
        }
    }
    open.into_iter().for_each(|kind| definitions.reopen(kind));
    definitions
}
