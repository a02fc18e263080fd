//! The key by which traces, saved games and baselines know a script.
//!
//! Most scripts have no `NAME`, and many share an area, so a key is made from what the script
//! itself says. A number in load order would change whenever a script was added above.

use trigc_diagnostics::{Sources, clipped_text};
use trigc_ir::Keys;

use crate::name;
use crate::syntax::{Area, Map, Script, Sectors};
use crate::vocabulary::Op;

const LONGEST_NAME: usize = 64;
const WORDS_OF_FIRST_LINE: usize = 4;

pub(super) fn key(script: &Script, map: &Map, sources: &Sources, taken: &mut Keys) -> String {
    let name = match &script.properties.name {
        Some(name) => clip(&name.value),
        None => format!("@{}:{}", place(&script.area), purpose(script, sources)),
    };
    // Discarded scripts must not take the keys of those that run.
    let era = if map.is_discarded { "cleared:" } else { "" };
    let mut key = format!("{era}{}/{name}", clip(&map.name));
    if taken.is_taken(&key) {
        key = format!("{key}#{:04x}", checksum(script, sources));
    }
    taken.unique(key)
}

pub(super) fn clip(name: &[u8]) -> String {
    clipped_text(name, LONGEST_NAME).into_owned()
}

fn place(area: &Area) -> String {
    let ([x, y, _], [half_x, half_y, _]) = (area.centre, area.half);
    match area.sectors {
        Some(Sectors::Tagged(tag)) => format!("sector-tag-{tag}"),
        Some(Sectors::Index(index)) => format!("sector-{index}"),
        None if area.is_whole_map() => "all".to_owned(),
        None if half_x == half_y => format!("{x},{y},{half_x}"),
        None => format!("{x},{y},{half_x}x{half_y}"),
    }
}

/// The script's tag, or else how its first condition or action begins.
fn purpose(script: &Script, sources: &Sources) -> String {
    if let Some(tag) = &script.properties.tag {
        return format!("tag-{}", clip(&tag.value.spelling()));
    }
    let actions = script.steps.iter().filter(|step| step.op() != Op::Wait);
    let first = script.conditions().chain(actions).next();
    let line = first.map(|first| sources.slice(first.span)).unwrap_or_default();
    let words = line.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
    let words: Vec<_> = words.filter(|it| !it.is_empty()).take(WORDS_OF_FIRST_LINE).collect();
    clip(&words.join(&b'-')).to_ascii_lowercase()
}

/// Of the commands alone, so that comments, spacing and case do not count.
fn checksum(script: &Script, sources: &Sources) -> u16 {
    let mut written = Vec::with_capacity(script.span.range().len());
    for statement in script.statements() {
        let letters = name::significant(sources.slice(statement.span));
        written.extend(letters.filter(u8::is_ascii_graphic));
    }
    crc32fast::hash(&written) as u16
}
