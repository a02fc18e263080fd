//! What the scripts' names stand for: the mod's DDF entries, and the nodes of its paths.

pub(crate) mod ddf;
pub(crate) mod ddf_uses;
pub(crate) mod paths;

use trigc_ir::{Job, Role};

use ddf::{Definitions, Kind};

/// The kinds of name that a file which trigc does not read may add to.
pub(crate) fn reopens(file_name: &str) -> &'static [Kind] {
    match file_name.rsplit_once('.').unwrap_or((file_name, "")) {
        (_, "deh" | "bex") | ("dehacked", _) => &[Kind::Thing, Kind::Sound, Kind::LanguageKey],
        ("umapinfo", _) => &[Kind::Map, Kind::Music],
        _ => &[],
    }
}

pub(crate) fn definitions(job: &Job) -> Definitions {
    let mut definitions = Definitions::default();
    let mut open = Vec::new();
    for file in job.files(Role::Reference) {
        let source = &job.sources[file];
        match reopens(&source.file_name().to_ascii_lowercase()) {
            [] => definitions.read(file, source.bytes()),
            kinds => open.extend(kinds),
        }
    }
    open.into_iter().for_each(|kind| definitions.reopen(kind));
    definitions
}
