//! Spots a map that a failed download or save has cut short.
//!
//! Nothing marks the end of an INI file. But most of a map is packed terrain, whose blocks give
//! their own lengths. Every editor writes the same few sections and ends its last line, and nearly
//! every one ends the map with a `[Digest]`.

use trigc_diagnostics::{Diagnostic, FileId, Severity, Span, lines};

use crate::analysis::{Map, Mode, ObjectKind, Trigger};
use crate::rules::CUT_SHORT_MAP;
use crate::syntax::{Ini, Section};

const PACKS: [&str; 4] = ["IsoMapPack5", "OverlayPack", "OverlayDataPack", "PreviewPack"];
const SAVED_BY_EDITORS: [&str; 6] = ["Basic", "Map", "Waypoints", PACKS[0], PACKS[1], PACKS[2]];
/// A map that has rows in one of these has the others too.
const OF_TRIGGERS: [&str; 4] = ["Triggers", "Events", "Actions", "Tags"];
/// What each block of a pack but the last unpacks to.
const BLOCK_BYTES: usize = 8192;

/// Unless the finding [stops reading](Diagnostic::stops_reading), it is only a doubt.
pub(crate) fn check(map: &Map, bytes: &[u8]) -> Option<Diagnostic> {
    let end = bytes.trim_ascii_end().len();
    let at_end = Span::new(map.ini.file, end.saturating_sub(1)..end);
    let finding = |message: &str| Diagnostic::new(CUT_SHORT_MAP, at_end, message);
    let sure = |message: &str| {
        let finding = finding(message).stops_reading().label("nothing in it was checked");
        Some(finding.help("save or copy it again"))
    };
    if end == 0 {
        return sure("this map is empty");
    }
    let cut = |loss: &str| sure(&format!("this map is cut short: {loss}"));
    let (ini, last) = (map.ini, map.ini.sections.last()?);
    let pack = |section: &Section| {
        let is_pack = PACKS.iter().any(|name| section.name.is(name));
        is_pack.then(|| Pack::of(&bytes[section.extent.range()]))?
    };
    if pack(last).is_some_and(|pack| !pack.is_whole()) {
        return cut("its packed terrain breaks off");
    }
    let has_digest = ini.header("Digest").is_some();
    let line = bytes.rsplit(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
    let is_torn = line.first().is_some_and(|first| *first == b'[' || first.is_ascii_alphanumeric())
        && !line.iter().any(|byte| matches!(byte, b'=' | b']' | b';'));
    let has_a_pack = || ini.sections.iter().any(|section| pack(section).is_some());
    if !line.is_empty() && (is_torn || !has_digest) && has_a_pack() {
        return cut("its last line breaks off");
    }
    if has_digest || !is_from_an_editor(ini) {
        return None;
    }
    if let Some(name) = lacking_section(map) {
        return cut(&format!("it has no `[{name}]`"));
    }
    if lacks_rows(map, last) {
        return cut(&format!("{} lacks its last rows", last.name.quoted()));
    }
    // One editor writes no digest, and ends with the objects.
    ObjectKind::ALL.iter().all(|kind| !last.name.is(kind.section())).then(|| {
        finding("this map has no `[Digest]`, which editors write last")
            .severity(Severity::Warning)
            .label("so it may be cut short here")
            .help("save or copy it again; if it is whole, an empty `[Digest]` at its end says so")
    })
}

/// Triggers with no terrain are an excerpt, since editors save the terrain first.
fn is_from_an_editor(ini: &Ini) -> bool {
    let has = |name| ini.header(name).is_some();
    let is_marked = ini.get("Basic", "CarryOverCap").is_some()
        || ["PreviewPack", "OverlayDataPack"].into_iter().any(has);
    is_marked && (has("IsoMapPack5") || !has("Triggers") && !ini.includes_others())
}

fn lacking_section(map: &Map) -> Option<String> {
    let ini = map.ini;
    let begun = OF_TRIGGERS.iter().any(|it| ini.section(it).is_some()).then_some(&OF_TRIGGERS);
    let tags = names_a_lost_tag(map).then_some(&"Tags");
    let named = SAVED_BY_EDITORS.iter().chain(begun.into_iter().flatten()).chain(tags);
    let lists = ["TeamTypes", "TaskForces", "ScriptTypes"];
    let listed = lists.iter().filter_map(|list| ini.entries(list).last());
    let mut all = named.map(|it| it.as_bytes()).chain(listed.map(|it| it.value.text));
    let name = all.find(|name| ini.header(name).is_none())?;
    Some(trigc_diagnostics::clipped_text(name, 32).into_owned())
}

fn names_a_lost_tag(map: &Map) -> bool {
    let mut held = map.cell_tags.iter().map(|it| it.tag).chain(map.objects.iter().map(|it| it.tag));
    held.any(|tag| tag.is_dangling())
}

/// Whether the rest of the map names a row that would follow those of its last section.
fn lacks_rows(map: &Map, last: &Section) -> bool {
    let newest = map.triggers.iter().next_back();
    let lacks = |row: fn(&Trigger) -> bool| newest.is_some_and(|(_, trigger)| row(trigger));
    match last.name.text {
        b"Events" => lacks(|it| it.events.entry.is_none()),
        b"Actions" => lacks(|it| it.actions.entry.is_none()),
        b"Tags" => {
            names_a_lost_tag(map) || newest.is_some_and(|it| map.reach.triggers[it.0].tag.is_none())
        }
        b"Waypoints" => {
            let highest = map.waypoints.last().map_or(-1, |it| it.number);
            let starts = (map.houses.mode == Mode::Multiplayer).then_some(1);
            map.named_waypoints().chain(starts).any(|number| number > highest)
        }
        _ => false,
    }
}

/// The base64 digits of a section, as their values.
struct Pack(Vec<u8>);

impl Pack {
    /// `None` unless it starts as an editor's does, with a full block.
    fn of(section: &[u8]) -> Option<Self> {
        let rows = lines(FileId::default(), section).map(|line| line.trimmed().bytes);
        let rows = rows.filter_map(|row| row.split(|&byte| byte == b';').next());
        let values = rows.filter_map(|row| row.split(|&byte| byte == b'=').nth(1));
        let pack = Self(values.flatten().copied().filter_map(base64_digit).collect());
        (pack.number(2) == Some(BLOCK_BYTES)).then_some(pack)
    }

    /// Each block starts with its packed and its unpacked length.
    fn is_whole(&self) -> bool {
        let starts = std::iter::successors(Some(0), |&at| Some(at + 4 + self.number(at)?));
        starts.last() == Some(self.0.len() * 3 / 4)
    }

    /// The little-endian 16 bits at an offset into the decoded bytes.
    fn number(&self, offset: usize) -> Option<usize> {
        let byte = |offset: usize| {
            let (digit, spent) = (offset * 8 / 6, offset * 8 % 6);
            let bits = usize::from(*self.0.get(digit)?) << 6 | usize::from(*self.0.get(digit + 1)?);
            Some(bits >> (4 - spent) & 0xFF)
        };
        Some(byte(offset)? | byte(offset + 1)? << 8)
    }
}

fn base64_digit(byte: u8) -> Option<u8> {
    match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        b'+' => Some(62),
        b'/' => Some(63),
        _ => None,
    }
}
