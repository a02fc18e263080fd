//! Telling a map from the rules, and both from files that only share their extension.

use bstr::ByteSlice;
use trigc_diagnostics::{FileId, Source, lines};
use trigc_ir::Role;

use crate::analysis::RESOURCE_LISTS;

const EXTENSIONS: [&str; 4] = [".map", ".mpr", ".yrm", ".ini"];
const OF_A_MAP: [&str; 6] = ["Triggers", "Events", "Actions", "Tags", "CellTags", "IsoMapPack5"];
/// These name the map that a file only adds to, so it needs nothing else to be whole.
const OF_AN_OVERLAY: [&str; 3] = ["INISystem", "$Include", "#include"];
const OF_A_REFERENCE: [&str; 8] = [
    "TeamTypes",
    "TaskForces",
    "ScriptTypes",
    "Countries",
    "Houses",
    "VehicleTypes",
    "InfantryTypes",
    "BuildingTypes",
];

pub(crate) fn claims(file_name: &str) -> bool {
    EXTENSIONS.iter().any(|extension| file_name.ends_with(extension)) || is_vocabulary(file_name)
}

fn is_vocabulary(file_name: &str) -> bool {
    file_name == "ini.tsv" || file_name.ends_with(".ini.tsv")
}

pub(crate) fn role(source: &Source) -> Option<Role> {
    if is_vocabulary(&source.file_name().to_ascii_lowercase()) {
        return Some(Role::Vocabulary);
    }
    let (mut has_basic, mut has_map, mut is_reference) = (false, false, false);
    for line in lines(FileId::default(), source.bytes()) {
        let header =
            line.trimmed().bytes.strip_prefix(b"[").and_then(|rest| rest.split_once_str("]"));
        let Some((name, _)) = header else { continue };
        let is = |section: &&str| name.eq_ignore_ascii_case(section.as_bytes());
        has_basic |= is(&"Basic");
        has_map |= is(&"Map");
        let is_overlay = OF_AN_OVERLAY.iter().any(is) && resembles_a_map(source);
        if OF_A_MAP.iter().any(is) || is_overlay || has_basic && has_map {
            return Some(Role::Script);
        }
        is_reference |= OF_A_REFERENCE.iter().chain(&RESOURCE_LISTS).any(is);
    }
    // Firestorm's files only add to the main ones, and may list nothing.
    let is_named_so = ["firestrm.ini", "firestorm.ini", "aifs.ini"]
        .iter()
        .any(|name| source.file_name().eq_ignore_ascii_case(name));
    ((is_reference || is_named_so) && !resembles_a_map(source)).then_some(Role::Reference)
}

/// Many programs write a `.map`, but theirs are not empty and do not start as an INI file does.
pub(crate) fn resembles_a_map(source: &Source) -> bool {
    let name = source.file_name().to_ascii_lowercase();
    let first = source.bytes().trim_ascii_start().first();
    let starts_so = matches!(first, None | Some(b'[' | b';'));
    name.ends_with(".mpr") || name.ends_with(".yrm") || (name.ends_with(".map") && starts_so)
}
