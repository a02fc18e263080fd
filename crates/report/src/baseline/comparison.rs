//! Pairs a run's findings with a baseline's entries, one to one.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet, VecDeque};

use trigc_diagnostics::{Diagnostic, FileId, STALE_BASELINE_ENTRY, Span, lines, quote};

use super::sketch::{LineHashes, Sketch};
use super::{Baseline, RecordedFinding};
use crate::Report;
use crate::identity::{Identity, cell};

/// How many entries with its key a finding is tried against, so that pairing stays linear.
const MOST_TRIED: usize = 64;
/// A word in more places than this is a fork's own, which a version 1 row stood for everywhere.
const MOST_SLIPS: usize = 4;

/// How a run's sources lie on the disk. Paths start at the folder of the baseline.
pub trait Layout {
    fn path(&self, file: FileId) -> &str;

    /// Whether a source is a level by itself, so that no trigger can move into it and stay the same.
    fn is_level(&self, file: FileId) -> bool;

    fn is_gone(&self, path: &str) -> bool;

    /// Whether the run saw every finding of a source, or with `Err` of a path that it did not read.
    fn has_last_word(&self, file: Result<FileId, &str>) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    /// Removes the stale entries, and lets the others follow their findings.
    Prune,
    /// Also adds the new findings that the report shows.
    Record,
}

/// A report's findings beside a baseline's entries.
pub struct Comparison<'a> {
    baseline: &'a Baseline,
    report: Report<'a>,
    layout: &'a dyn Layout,
    /// By path, as a row spells it.
    files: HashMap<String, FileId>,
    triggers: HashMap<(FileId, String), Trigger>,
    /// For each finding, its places.
    places: Vec<Vec<Place>>,
    /// For each entry.
    is_paired: Vec<bool>,
}

#[derive(Default)]
struct Trigger {
    stretches: Vec<Span>,
    hashes: OnceCell<LineHashes>,
}

/// One of the places that a finding stands for.
struct Place {
    span: Span,
    identity: Identity,
    standing: Standing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    New,
    /// By the entry with this index.
    Recorded(usize),
    /// By the version 1 row of an earlier place of the same finding.
    Implied,
}

impl Baseline {
    pub fn compare<'a>(&'a self, report: Report<'a>, layout: &'a dyn Layout) -> Comparison<'a> {
        let files = report.sources.iter().map(|(file, _)| (cell_of(layout.path(file)), file));
        let mut triggers: HashMap<_, Trigger> = HashMap::new();
        for key in report.trigger_map.iter() {
            let trigger = triggers.entry((key.span.file, cell_of(&key.value))).or_default();
            trigger.stretches.push(key.span);
        }
        let places = |finding: &Diagnostic| {
            let place = |span: Span| {
                let identity = Identity::at(&report, finding.rule, span, layout.path(span.file));
                Place { span, identity, standing: Standing::New }
            };
            finding.places().filter(|_| !finding.stops_reading).map(place).collect()
        };
        let mut comparison = Comparison {
            baseline: self,
            report,
            layout,
            files: files.collect(),
            triggers,
            places: report.findings.iter().map(places).collect(),
            is_paired: vec![false; self.entries.len()],
        };
        comparison.pair_all();
        comparison.imply_repeats();
        comparison
    }
}

fn cell_of(text: &str) -> String {
    cell(text.as_bytes())
}

impl Comparison<'_> {
    /// The findings that the baseline does not have, each at its first new place.
    pub fn new_findings(&self) -> Vec<Diagnostic> {
        let new = |(finding, places): (&Diagnostic, &Vec<Place>)| {
            let (mut finding, mut places) = (finding.clone(), places.iter());
            let is_new = |_| places.next().is_none_or(|place| place.standing == Standing::New);
            finding.retain_places(is_new).then_some(finding)
        };
        self.report.findings.iter().zip(&self.places).filter_map(new).collect()
    }

    /// A finding for each entry that no longer applies.
    pub fn stale_entries(&self) -> Vec<Diagnostic> {
        let finding = |entry: &RecordedFinding| {
            let Identity { file, rule, .. } = &entry.identity;
            let message = format!("{} no longer has this {} finding", quote(file), quote(rule));
            Diagnostic::new(STALE_BASELINE_ENTRY, entry.span, message)
                .label("this entry would hide the mistake if it came back")
                .help("`trigc check --prune-baseline` removes such entries")
        };
        self.unpaired().filter(|entry| self.is_stale(entry)).map(finding).collect()
    }

    pub fn updated(&self, update: Update) -> Baseline {
        let mut entries = Vec::from_iter(self.unpaired().filter(|it| !self.is_stale(it)).cloned());
        for (finding, places) in self.report.findings.iter().zip(&self.places) {
            let is_added = update == Update::Record && self.report.shows(finding);
            entries.extend(places.iter().filter_map(|place| {
                let is_settled = || self.layout.has_last_word(Ok(place.span.file));
                let Standing::Recorded(index) = place.standing else {
                    let is_due =
                        if place.standing == Standing::New { is_added } else { is_settled() };
                    return is_due.then(|| self.entry(place, Vec::new()));
                };
                let old = &self.baseline.entries[index];
                let (was, is) = (&old.identity, &place.identity);
                let has_moved = (&was.file, &was.trigger) != (&is.file, &is.trigger);
                // A version 1 row may stand for repeats in files that a partial run did not read.
                let is_renewed = match old.sketch {
                    None => is_settled(),
                    Some(_) => has_moved || update == Update::Record,
                };
                Some(if is_renewed { self.entry(place, old.comments.clone()) } else { old.clone() })
            }));
        }
        Baseline { entries, closing_comments: self.baseline.closing_comments.clone() }
    }

    fn entry(&self, place: &Place, comments: Vec<String>) -> RecordedFinding {
        let sketch = self.hashes(place).map_or_else(Sketch::default, LineHashes::sketch);
        RecordedFinding {
            identity: place.identity.clone(),
            sketch: Some(sketch),
            comments,
            span: place.span,
        }
    }

    fn unpaired(&self) -> impl Iterator<Item = &RecordedFinding> {
        let entries = self.baseline.entries.iter().zip(&self.is_paired);
        entries.filter(|(_, is_paired)| !**is_paired).map(|(entry, _)| entry)
    }

    fn is_stale(&self, entry: &RecordedFinding) -> bool {
        let path = entry.identity.file.as_str();
        self.layout.has_last_word(self.files.get(path).copied().ok_or(path))
    }

    /// The surest pairs go first, so that of two alike it is the new one that is left over.
    fn pair_all(&mut self) {
        let always = |_: &Self, _: &RecordedFinding| true;
        let anywhere = |_: &Self, _: &RecordedFinding, _: &Place| true;
        self.pair(Identity::clone, always, anywhere);
        self.pair(Identity::in_any_encoding, always, |this, entry, place| {
            entry.identity.trigger == place.identity.trigger || this.lost_its_trigger(entry)
        });
        self.pair(|it| Identity { context: String::new(), ..it.clone() }, always, anywhere);

        let without_trigger = |it: &Identity| Identity { trigger: String::new(), ..it.clone() };
        let without_file = |it: &Identity| Identity { file: String::new(), ..it.clone() };
        let is_in_mod = |this: &Self, entry: &RecordedFinding, place: &Place| {
            !this.layout.is_level(place.span.file) && this.is_same_trigger(entry, place)
        };
        self.pair(without_trigger, Self::lost_its_trigger, Self::is_same_trigger);
        self.pair(without_file, Self::lost_its_file, Self::is_same_trigger);
        self.pair(without_file, Self::lost_its_trigger, is_in_mod);
        let lost_both = |this: &Self, entry: &RecordedFinding| {
            entry.sketch.is_some() && this.lost_its_file(entry)
        };
        self.pair(|it| without_file(&without_trigger(it)), lost_both, is_in_mod);
    }

    /// Pairs each new place with a `usable` entry that has its `key` and `fits` it.
    fn pair(
        &mut self,
        key: impl Fn(&Identity) -> Identity,
        usable: impl Fn(&Self, &RecordedFinding) -> bool,
        fits: impl Fn(&Self, &RecordedFinding, &Place) -> bool,
    ) {
        if self.places.iter().flatten().all(|place| place.standing != Standing::New) {
            return;
        }
        let entries = &self.baseline.entries;
        let mut waiting: HashMap<Identity, VecDeque<usize>> = HashMap::new();
        for (index, entry) in entries.iter().enumerate() {
            if !self.is_paired[index] && usable(self, entry) {
                waiting.entry(key(&entry.identity)).or_default().push_back(index);
            }
        }
        let mut places = std::mem::take(&mut self.places);
        for place in places.iter_mut().flatten().filter(|place| place.standing == Standing::New) {
            let Some(queue) = waiting.get_mut(&key(&place.identity)) else { continue };
            let mut tried = queue.iter().take(MOST_TRIED);
            let position = tried.position(|&index| fits(self, &entries[index], place));
            if let Some(index) = position.and_then(|position| queue.remove(position)) {
                (place.standing, self.is_paired[index]) = (Standing::Recorded(index), true);
            }
        }
        self.places = places;
    }

    /// Version 1 recorded only the first place of a folded finding, and not how many followed. The
    /// later ones count as recorded if there are many, or if their file has rows of its own.
    fn imply_repeats(&mut self) {
        let entries = &self.baseline.entries;
        let known: HashSet<_> = entries.iter().map(|entry| &entry.identity.file).collect();
        for places in &mut self.places {
            let is_common = places.len() > MOST_SLIPS;
            let mut recorded = (1..).zip(&*places).filter(|(_, it)| it.standing != Standing::New);
            if let (Some((next, first)), None) = (recorded.next(), recorded.next())
                && matches!(first.standing, Standing::Recorded(at) if entries[at].sketch.is_none())
            {
                for Place { identity, standing, .. } in &mut places[next..] {
                    if is_common || known.contains(&identity.file) {
                        *standing = Standing::Implied;
                    }
                }
            }
        }
    }

    fn lost_its_file(&self, RecordedFinding { identity, .. }: &RecordedFinding) -> bool {
        !self.files.contains_key(&identity.file) && self.layout.is_gone(&identity.file)
    }

    fn lost_its_trigger(&self, RecordedFinding { identity, .. }: &RecordedFinding) -> bool {
        let lacks_it = |&file| !self.triggers.contains_key(&(file, identity.trigger.clone()));
        !identity.trigger.is_empty() && self.files.get(&identity.file).is_some_and(lacks_it)
    }

    /// Whether `place` is in the entry's trigger under any name: on its map, with most of its lines.
    fn is_same_trigger(&self, entry: &RecordedFinding, place: &Place) -> bool {
        let (old, new) = (&entry.identity.trigger, &place.identity.trigger);
        let [old_map, new_map] = [old, new].map(|key| split_key(key).0);
        let is_alike = || {
            let both = entry.sketch.as_ref().zip(self.hashes(place));
            both.is_none_or(|(sketch, hashes)| sketch.fits(hashes))
        };
        old.is_empty() == new.is_empty()
            && (self.layout.is_level(place.span.file) || old_map.eq_ignore_ascii_case(new_map))
            && is_alike()
    }

    fn hashes(&self, Place { span, identity, .. }: &Place) -> Option<&LineHashes> {
        let trigger = self.triggers.get(&(span.file, identity.trigger.clone()))?;
        let texts = trigger.stretches.iter().map(|&stretch| self.report.sources.slice(stretch));
        let lines = texts.flat_map(|text| lines(span.file, text)).map(|line| line.bytes);
        // A key that is made from the trigger's own words is no name to leave out.
        let name = Some(split_key(&identity.trigger).1).filter(|name| !name.starts_with('@'));
        Some(trigger.hashes.get_or_init(|| LineHashes::of(lines, name.unwrap_or_default())))
    }
}

/// The map and the name in a trigger's key. Only a dialect with several maps to a file has the first.
fn split_key(key: &str) -> (&str, &str) {
    key.split_once('/').unwrap_or(("", key))
}
