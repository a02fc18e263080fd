//! Finds the places where a mistake could be made, and makes it.

use std::ops::Range;

use anyhow::{Result, bail};
use bstr::ByteSlice;
use fastrand::Rng;
use regex::bytes::{Regex, RegexBuilder};
use trigc_diagnostics::table;

/// A row of `mistakes.tsv`.
pub(super) struct Mistake {
    pub dialect: &'static str,
    pub name: &'static str,
    pub needs: Needs,
    section: &'static str,
    site: Regex,
    change: Change,
    block: Option<Regex>,
}

/// What a file must have for a mistake in it to be measured.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Needs {
    Nothing,
    References,
    Win,
}

#[derive(Clone, Copy)]
enum Change {
    Misspell,
    Drop,
    DropLine,
    Repeat,
    Write(&'static str),
}

/// Where a mistake can be made, and the same kind of place before it.
#[derive(Clone)]
pub(super) struct Site {
    pub range: Range<usize>,
    previous: Option<Range<usize>>,
}

/// A file with one mistake. Its lines keep their numbers.
pub(super) struct Mutant {
    pub bytes: Vec<u8>,
    /// The bytes of the original whose lines a finding may point at.
    pub in_place: Range<usize>,
}

pub(super) fn mistakes() -> Result<Vec<Mistake>> {
    let pattern = |text: &str| {
        RegexBuilder::new(text).case_insensitive(true).multi_line(true).unicode(false).build()
    };
    let mistake = |row: table::Row<'static>| {
        let change = match row.get("change") {
            "misspell" => Change::Misspell,
            "drop" => Change::Drop,
            "drop-line" => Change::DropLine,
            "repeat" => Change::Repeat,
            other if other.starts_with('=') => Change::Write(&other[1..]),
            other => bail!("`{other}` is not a change"),
        };
        Ok(Mistake {
            dialect: row.get("dialect"),
            name: row.get("mistake"),
            needs: match row.get("needs") {
                "references" => Needs::References,
                "win" => Needs::Win,
                _ => Needs::Nothing,
            },
            section: row.get("section"),
            site: pattern(row.get("site"))?,
            change,
            block: Some(row.get("block")).filter(|it| !it.is_empty()).map(pattern).transpose()?,
        })
    };
    table::built_in(include_str!("mistakes.tsv")).map(mistake).collect()
}

impl Mistake {
    pub(super) fn sites(&self, bytes: &[u8]) -> Vec<Site> {
        let mut previous = None;
        let groups = self.site.captures_iter(bytes).filter_map(|found| found.get(1));
        let mut sites: Vec<_> = groups
            .map(|group| Site { range: group.range(), previous: previous.replace(group.range()) })
            .collect();
        if matches!(self.change, Change::Repeat) {
            sites.retain(|site| site.previous.is_some());
        }
        // A site counts only in the right section, and outside XML comments.
        let [sections, openings, closings] =
            ["\n[", "<!--", "-->"].map(|mark| Vec::from_iter(bytes.find_iter(mark)));
        sites.retain(|site| {
            let last = |marks: &[usize]| {
                marks[..marks.partition_point(|&at| at < site.range.start)].last().copied()
            };
            let section = &bytes[last(&sections).map_or(0, |at| at + 1)..];
            section.starts_with(self.section.as_bytes()) && last(&openings) <= last(&closings)
        });
        sites
    }

    pub(super) fn plant(&self, bytes: &[u8], site: &Site, random: &mut Rng) -> Mutant {
        let mut range = site.range.clone();
        let replacement = match self.change {
            Change::Misspell => misspelt(&bytes[range.clone()], random),
            Change::Drop => Vec::new(),
            Change::DropLine => {
                let start = bytes[..range.start].rfind("\n").map_or(0, |end| end + 1);
                let length = bytes[start..].find_byteset("\r\n").unwrap_or(bytes.len() - start);
                range = start..start + length;
                Vec::new()
            }
            Change::Repeat => bytes[site.previous.clone().unwrap_or_default()].to_vec(),
            Change::Write(text) => text.into(),
        };
        let in_place = self.block.as_ref().map_or(range.clone(), |block| {
            let opening = block.find_iter(&bytes[..range.start]).last();
            let next = block.find_at(bytes, range.end);
            opening.map_or(0, |it| it.start())..next.map_or(bytes.len(), |it| it.end())
        });
        let bytes = [&bytes[..range.start], &replacement, &bytes[range.end..]].concat();
        Mutant { bytes, in_place }
    }
}

/// One slip of the fingers: a letter lost, doubled, or swapped with the next. Case and
/// underscores mean nothing in some dialects, so a slip in those alone does not count.
fn misspelt(word: &[u8], random: &mut Rng) -> Vec<u8> {
    let essence = |word: &[u8]| word.replace("_", "").to_ascii_lowercase();
    loop {
        let (mut typed, at) = (word.to_vec(), random.usize(..word.len()));
        match random.u8(..3) {
            0 => _ = typed.remove(at),
            1 => typed.insert(at, word[at]),
            _ => typed.swap(at, (at + 1).min(word.len() - 1)),
        }
        if essence(&typed) != essence(word) || essence(word).is_empty() {
            return typed;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_planted_only_in_its_section() {
        let mistakes = mistakes().unwrap();
        let mistake = mistakes.iter().find(|it| it.name == "change an event's house").unwrap();
        let text = b"[Other]\na=1,1,0,2\n[Events]\nb=1,1,0,3\n";
        let [site] = &mistake.sites(text)[..] else { panic!("one site") };
        let mutant = mistake.plant(text, site, &mut Rng::with_seed(0));
        assert_eq!(mutant.bytes, b"[Other]\na=1,1,0,2\n[Events]\nb=1,1,0,47\n");
    }
}
