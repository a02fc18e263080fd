//! Sections and their entries.

use std::cell::OnceCell;

use bstr::ByteSlice;
use rustc_hash::FxHashMap;
use trigc_diagnostics::{FileId, Span, lines};

use super::Field;

/// Most of a map's bytes, and of no concern to triggers.
const TERRAIN: [&[u8]; 7] = [
    b"IsoMapPack5",
    b"OverlayPack",
    b"OverlayDataPack",
    b"PreviewPack",
    b"Terrain",
    b"Smudge",
    b"Digest",
];

/// One file. A repeated section continues the earlier one.
#[derive(Debug, Default)]
pub(crate) struct Ini<'a> {
    pub file: FileId,
    pub sections: Vec<Section<'a>>,
    pub comments: Vec<Span>,
    by_name: FxHashMap<&'a [u8], usize>,
    /// For each key, the section and the place there of every entry that has it.
    by_key: OnceCell<Vec<Vec<[usize; 2]>>>,
}

#[derive(Debug)]
pub(crate) struct Section<'a> {
    pub name: Field<'a>,
    /// A repeated key is here once, where its last value was written.
    pub entries: Vec<Entry<'a>>,
    /// Each entry that a later one replaced, with the later one.
    pub replaced: Vec<(Entry<'a>, Entry<'a>)>,
    /// The name in every header after the first.
    pub repeats: Vec<Span>,
    /// From the first header to the last line under it.
    pub extent: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    pub key: Field<'a>,
    pub value: Field<'a>,
    /// The line, with its line end.
    pub line: Span,
}

impl<'a> Ini<'a> {
    pub(super) fn parse(file: FileId, bytes: &'a [u8]) -> Self {
        let mut ini = Self { file, ..Self::default() };
        let mut current: Option<usize> = None;
        let mut in_terrain = false;
        for line in lines(file, bytes) {
            if in_terrain && line.bytes.first().is_some_and(u8::is_ascii_digit) {
                let section = current
                    .map(|index| &mut ini.sections[index])
                    .filter(|it| it.repeats.is_empty());
                section.into_iter().for_each(|section| section.extent.end = line.span.end);
                continue;
            }
            let text = Field { text: line.bytes, span: line.span }.trimmed();
            if let Some(name) = header(text) {
                current = Some(ini.open(name, line.span));
                in_terrain = TERRAIN.contains(&name.text);
            }
            let mut section = current.and_then(|index| ini.sections.get_mut(index));
            if let Some(section) = &mut section
                && section.repeats.is_empty()
                && !text.text.is_empty()
            {
                section.extent.end = line.span.end;
            }
            if in_terrain {
                continue;
            }
            let code = text.text.find_byte(b';').map_or(text, |start| {
                ini.comments.push(text.span.slice(start + 1..text.text.len()));
                text.slice(0..start)
            });
            if let Some(section) = section.filter(|_| header(text).is_none()) {
                section.entries.extend(Entry::parse(code, line.whole()));
            }
        }
        let mut last_of = FxHashMap::default();
        for section in &mut ini.sections {
            section.drop_replaced(&mut last_of);
        }
        ini
    }

    /// The section of exactly this name, unless it has no entry.
    pub(crate) fn section(&self, name: impl AsRef<[u8]>) -> Option<&Section<'a>> {
        self.header(name).filter(|section| !section.entries.is_empty())
    }

    /// As [`section`](Self::section), even when it is empty.
    pub(crate) fn header(&self, name: impl AsRef<[u8]>) -> Option<&Section<'a>> {
        self.by_name.get(name.as_ref()).map(|&index| &self.sections[index])
    }

    /// Whether it is a whole map, and not an excerpt of one.
    pub(crate) fn is_whole(&self) -> bool {
        self.section("Map").is_some()
    }

    /// Whether a launcher or an extension merges other files into it.
    pub(crate) fn includes_others(&self) -> bool {
        self.get("INISystem", "BasedOn").is_some()
            || ["#include", "$Include"].iter().any(|name| self.section(name).is_some())
    }

    pub(crate) fn entries(&self, section: &str) -> &[Entry<'a>] {
        self.section(section).map_or(&[], |section| &section.entries)
    }

    pub(crate) fn get(&self, section: impl AsRef<[u8]>, key: &str) -> Option<Field<'a>> {
        self.section(section)?.get(key)
    }

    /// The values, in any section, of the keys that are `wanted` and are no numbers or ids.
    pub(crate) fn values_of(
        &self,
        wanted: impl Fn(&[u8]) -> bool,
    ) -> impl Iterator<Item = Field<'a>> {
        let by_key = self.by_key.get_or_init(|| {
            let mut by_key = FxHashMap::<_, Vec<_>>::default();
            for (place, section) in self.sections.iter().enumerate() {
                for (row, entry) in
                    section.entries.iter().enumerate().filter(|it| !it.1.key.starts_with_number())
                {
                    by_key.entry(entry.key.text).or_default().push([place, row]);
                }
            }
            let mut groups = Vec::from_iter(by_key.into_values());
            groups.sort_unstable();
            groups
        });
        let entry = |&[place, row]: &[usize; 2]| self.sections[place].entries[row];
        by_key
            .iter()
            .filter(move |it| wanted(entry(&it[0]).key.text))
            .flatten()
            .map(move |it| entry(it).value)
    }

    /// Makes `name` reach a section that spells it in another case, and returns that spelling.
    pub(crate) fn forgive_case(&mut self, name: &'static str) -> Option<Field<'a>> {
        let miscased =
            |section: &Section| section.name.is(name) && section.name.text != name.as_bytes();
        let index = self.sections.iter().position(miscased)?;
        self.by_name.entry(name.as_bytes()).or_insert(index);
        Some(self.sections[index].name)
    }

    fn open(&mut self, name: Field<'a>, line: Span) -> usize {
        let index = *self.by_name.entry(name.text).or_insert(self.sections.len());
        match self.sections.get_mut(index) {
            Some(section) => section.repeats.push(name.span),
            None => self.sections.push(Section {
                name,
                entries: Vec::new(),
                replaced: Vec::new(),
                repeats: Vec::new(),
                extent: line,
            }),
        }
        index
    }
}

fn header(line: Field<'_>) -> Option<Field<'_>> {
    let length = line.text.strip_prefix(b"[")?.find_byte(b']')?;
    Some(line.slice(1..1 + length).trimmed())
}

impl<'a> Section<'a> {
    pub(crate) fn get(&self, key: &str) -> Option<Field<'a>> {
        self.entries.iter().find(|entry| entry.key.text == key.as_bytes()).map(|entry| entry.value)
    }

    pub(crate) fn is_yes(&self, key: &str) -> bool {
        self.get(key).is_some_and(Field::is_yes)
    }

    /// The entries that the engine finds by asking for the keys `0`, `1` and so on, in that order.
    pub(crate) fn numbered(&self) -> Vec<(i32, Entry<'a>)> {
        let is_plain = |key: &[u8]| {
            matches!(key, [b'0'] | [b'1'..=b'9', ..])
                && key.len() < 10
                && key.iter().all(u8::is_ascii_digit)
        };
        let plain = self.entries.iter().filter(|entry| is_plain(entry.key.text));
        let mut numbered: Vec<_> = plain.map(|&entry| (entry.key.number(), entry)).collect();
        numbered.sort_by_key(|&(number, _)| number);
        numbered
    }

    fn drop_replaced(&mut self, last_of: &mut FxHashMap<&'a [u8], usize>) {
        // Clearing costs as much as the largest section so far.
        last_of.clear();
        last_of.shrink_to(self.entries.len().max(64));
        for (index, entry) in self.entries.iter().enumerate() {
            if let Some(earlier) = last_of.insert(entry.key.text, index) {
                self.replaced.push((self.entries[earlier], *entry));
            }
        }
        if !self.replaced.is_empty() {
            let mut indexes = 0..;
            self.entries.retain(|entry| indexes.next() == last_of.get(entry.key.text).copied());
        }
    }
}

impl<'a> Entry<'a> {
    fn parse(code: Field<'a>, line: Span) -> Option<Self> {
        let equals = code.text.find_byte(b'=')?;
        let key = code.slice(0..equals).trimmed();
        let value = code.slice(equals + 1..code.text.len()).trimmed();
        (!key.text.is_empty() && !value.text.is_empty()).then_some(Self { key, value, line })
    }

    pub(crate) fn span(self) -> Span {
        self.key.span.to(self.value.span)
    }

    /// The part of the value that lies past the first `limit` characters of the line.
    pub(crate) fn overflow(self, limit: usize) -> Option<Field<'a>> {
        let kept = limit.saturating_sub((self.value.span.start - self.line.start) as usize);
        (kept < self.value.text.len()).then(|| self.value.slice(kept..self.value.text.len()))
    }
}
