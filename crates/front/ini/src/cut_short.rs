//! Spots a map that a failed download or save has cut short.
//!
//! Nothing marks the end of an INI file. But most of a map is packed terrain, whose blocks give
//! their own lengths, and every editor ends its last line.

use trigc_diagnostics::{Diagnostic, FileId, Span, lines};

use crate::rules::CUT_SHORT_MAP;
use crate::syntax::{Ini, Section};

const PACKS: [&str; 4] = ["IsoMapPack5", "OverlayPack", "OverlayDataPack", "PreviewPack"];
const SAVED_BY_EDITORS: [&str; 4] = ["Basic", "Map", "Waypoints", "Digest"];
/// What each block of a pack but the last unpacks to.
const BLOCK_BYTES: usize = 8192;

pub(crate) fn check(ini: &Ini, bytes: &[u8]) -> Option<Diagnostic> {
    let end = bytes.trim_ascii_end().len();
    let at_end = Span::new(ini.file, end.saturating_sub(1)..end);
    let message = match end {
        0 => "this map is empty",
        _ if ends_early(ini, bytes) => "this map is cut short",
        _ => return None,
    };
    let finding = Diagnostic::new(CUT_SHORT_MAP, at_end, message).stops_reading();
    Some(finding.label("nothing in it was checked").help("save or copy it again"))
}

fn ends_early(ini: &Ini, bytes: &[u8]) -> bool {
    let is_pack = |section: &&Section| PACKS.iter().any(|name| section.name.is(name));
    let pack = |section: &Section| Pack::of(&bytes[section.extent.range()]);
    let last = ini.sections.last().filter(is_pack).and_then(pack);
    if last.is_some_and(|pack| !pack.is_whole()) {
        return true;
    }
    let line = bytes.rsplit(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
    let is_torn = line.first().is_some_and(|first| *first == b'[' || first.is_ascii_alphanumeric())
        && !line.iter().any(|byte| matches!(byte, b'=' | b']' | b';'));
    let lacks_a_section = || SAVED_BY_EDITORS.iter().any(|it| ini.header(it).is_none());
    !line.is_empty()
        && (is_torn || lacks_a_section())
        && ini.sections.iter().filter(is_pack).any(|section| pack(section).is_some())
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
        let (mut at, length) = (0, self.0.len() * 3 / 4);
        while let Some(size) = self.number(at) {
            at += 4 + size;
        }
        at == length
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
