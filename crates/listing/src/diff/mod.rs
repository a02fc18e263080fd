//! What differs between two versions of a project, by meaning.

mod findings;
mod modules;
mod output;
mod pairing;
mod winning;

use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use trigc_diagnostics::{Diagnostic, Sources, Span};
use trigc_ir::Module;
use trigc_ir::level::{Level, Quotes, Subject, Words};

pub use findings::Finding;
pub use output::Format;
pub use winning::LostWin;

use crate::rows::{Row, Section, labelled, rows};
use crate::show::{location, title};

/// A module, behind the name of its file if each file is a module of its own.
pub type Part<'a> = (Option<&'a str>, &'a Module);

/// One version of a project.
pub struct Version<'a> {
    pub modules: Vec<Part<'a>>,
    pub sources: &'a Sources,
    pub findings: &'a [Diagnostic],
}

#[derive(Clone, Debug, Default)]
pub struct Diff {
    pub changes: Vec<Change>,
    pub lost_wins: Vec<LostWin>,
    pub new_findings: Vec<Finding>,
    pub gone_findings: Vec<Finding>,
}

/// A trigger or a definition that has itself changed.
#[derive(Clone, Debug)]
pub struct Change {
    pub kind: Kind,
    /// "trigger", or the dialect's noun.
    pub what: &'static str,
    pub name: String,
    title: String,
    pub location: Option<String>,
    lines: Vec<(Mark, String)>,
    /// Its listing in each version that has it.
    listings: [Option<String>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Added,
    Removed,
    Changed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Same,
    Old,
    New,
}

/// A stretch of one version's source, and a number that the same trigger or item has in both.
#[derive(Clone, Copy)]
struct Owner {
    span: Span,
    number: usize,
    is_changed: bool,
}

impl Diff {
    pub fn new(old: &Version, new: &Version) -> Self {
        let (mut diff, mut owners, mut next_number) =
            (Self::default(), <[Vec<Owner>; 2]>::default(), 0);
        let nothing = Level::default();
        for parts in modules::pair([old, new]) {
            let [before, after] = parts.map(|part| part.map_or(&nothing, |it| &it.1.level));
            // A file's one place is named after the file, which the two versions need not share.
            let by_place = parts.iter().flatten().all(|part| part.0.is_none());
            let comparison =
                Comparison::new([(before, old.sources), (after, new.sources)], by_place);
            diff.lost_wins.extend(winning::lost(before, comparison.words(1), by_place));
            for subjects in comparison.rows() {
                let change = comparison.change(subjects);
                for (side, (level, _)) in comparison.sides.into_iter().enumerate() {
                    let spans = subjects[side].into_iter().flat_map(|it| stretches(level, it));
                    let (number, is_changed) = (next_number, change.is_some());
                    owners[side].extend(spans.map(|span| Owner { span, number, is_changed }));
                }
                next_number += 1;
                diff.changes.extend(change);
            }
        }
        [diff.gone_findings, diff.new_findings] = findings::unpaired([old, new], owners);
        diff
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
            && self.lost_wins.is_empty()
            && self.new_findings.is_empty()
            && self.gone_findings.is_empty()
    }
}

fn stretches(level: &Level, subject: Subject) -> Vec<Span> {
    match subject {
        Subject::Trigger(id) => {
            [&level.triggers[id].parts[..], &[level.triggers[id].span]].concat()
        }
        Subject::Item(id) => level.items[id].span.into_iter().collect(),
    }
}

/// Two versions of one level.
struct Comparison<'a> {
    sides: [(&'a Level, &'a Sources); 2],
    partners: [FxHashMap<Subject, Subject>; 2],
    /// The triggers, as the new version has them, whose turn has moved among the others'.
    moved: FxHashMap<Subject, [Option<Subject>; 2]>,
}

impl<'a> Comparison<'a> {
    fn new(sides: [(&'a Level, &'a Sources); 2], by_place: bool) -> Self {
        let pairs = pairing::pair(sides, by_place);
        let partners = [0, 1].map(|side| pairs.iter().map(|it| (it[side], it[1 - side])).collect());
        let mut comparison = Self { sides, partners, moved: FxHashMap::default() };
        comparison.find_moved();
        comparison
    }

    /// Notes for each such trigger the one ahead of it, in both versions.
    fn find_moved(&mut self) {
        let after = self.sides[1].0;
        let turns = self.sides.map(|(level, _)| {
            let loaded = level.triggers.ids().filter(|_| level.is_ordered);
            loaded.chain(level.turns.iter().copied()).map(Subject::from).collect::<Vec<_>>()
        });
        let has_turn = turns.each_ref().map(|it| it.iter().collect::<FxHashSet<_>>());
        let mut orders = FxHashMap::<_, [Vec<Subject>; 2]>::default();
        for side in [0, 1] {
            for &subject in &turns[side] {
                let Some(&partner) = self.partners[side].get(&subject) else { continue };
                if !has_turn[1 - side].contains(&partner) {
                    continue;
                }
                let new = [partner, subject][side];
                orders.entry(after.place_of(new)).or_default()[side].push(new);
            }
        }
        for order in orders.values() {
            let ahead = order.each_ref().map(|it| {
                it.windows(2).map(|pair| (pair[1], pair[0])).collect::<FxHashMap<_, _>>()
            });
            let edits = capture_diff_slices(Algorithm::Patience, &order[0], &order[1]);
            for edit in edits.iter().filter(|edit| edit.tag() != DiffTag::Equal) {
                for &subject in &order[1][edit.new_range()] {
                    self.moved
                        .insert(subject, ahead.each_ref().map(|it| it.get(&subject).copied()));
                }
            }
        }
    }

    /// Every subject of the new version with its partner, and then those that are gone.
    fn rows(&self) -> impl Iterator<Item = [Option<Subject>; 2]> {
        let new =
            self.sides[1].0.subjects().map(|it| [self.partners[1].get(&it).copied(), Some(it)]);
        let gone = self.sides[0].0.subjects().filter(|it| !self.partners[0].contains_key(it));
        new.chain(gone.map(|it| [Some(it), None]))
    }

    fn words(&self, side: usize) -> Words<'a> {
        Words::new(self.sides[side].0, self.sides[side].1, Quotes::Double)
    }

    /// A subject's rows for comparing. A mention is the same in both versions, so that a trigger
    /// does not change with the team that it creates.
    fn compared(&self, side: usize, subjects: [Option<Subject>; 2]) -> Option<Vec<Row>> {
        let as_new = |it: Subject| match (side, self.partners[0].get(&it)) {
            (0, None) => format!("\0gone {it:?}"),
            (0, Some(partner)) => format!("\0{partner:?}"),
            _ => format!("\0{it:?}"),
        };
        self.listing(Words { mentions: Some(&as_new), ..self.words(side) }, side, subjects)
    }

    /// A subject's rows, after those that tell it from its partner.
    fn listing(
        &self,
        words: Words,
        side: usize,
        subjects: [Option<Subject>; 2],
    ) -> Option<Vec<Row>> {
        let subject = subjects[side]?;
        let mut facts = Vec::new();
        if let [Some(old), Some(new)] = subjects {
            let names =
                [(0, old), (1, new)].map(|(side, it)| pairing::identity(self.sides[side].0, it).2);
            facts.extend((names[0] != names[1]).then(|| match names[side] {
                Some(name) => format!("is named \"{name}\""),
                None => "has no name".to_owned(),
            }));
            facts.extend(self.moved.get(&new).map(|ahead| match ahead[side] {
                Some(other) => format!("takes its turn after {}", self.words(1).name(other)),
                None => "takes its turn first".to_owned(),
            }));
        }
        let facts = facts.into_iter().map(|text| Row { section: Section::Fact, text });
        Some(facts.chain(rows(&words, subject)).collect())
    }

    fn change(&self, subjects: [Option<Subject>; 2]) -> Option<Change> {
        let compared = [0, 1].map(|side| self.compared(side, subjects));
        let side = usize::from(subjects[1].is_some());
        let (subject, (level, sources)) = (subjects[side]?, self.sides[side]);
        let kind = match &compared {
            [Some(old), Some(new)] if old == new && !self.moved.contains_key(&subject) => {
                return None;
            }
            [Some(_), Some(_)] => Kind::Changed,
            // What is only named, and not defined, comes and goes with those who name it.
            [Some(rows), None] | [None, Some(rows)]
                if rows.is_empty() && level.head(subject).is_none() =>
            {
                return None;
            }
            [None, _] => Kind::Added,
            [_, None] => Kind::Removed,
        };
        let compared = compared.each_ref().map(|it| it.as_deref().unwrap_or_default());
        let texts = [0, 1].map(|side| {
            Some(labelled(&self.listing(self.words(side), side, subjects)?).collect::<Vec<_>>())
        });
        let [old, new] = texts.each_ref().map(|it| it.as_deref().unwrap_or_default());
        let mut lines = Vec::new();
        for edit in capture_diff_slices(Algorithm::Patience, compared[0], compared[1]) {
            let mut add =
                |mark, texts: &[String]| lines.extend(texts.iter().map(|it| (mark, it.clone())));
            if edit.tag() == DiffTag::Equal {
                add(Mark::Same, &new[edit.new_range()]);
            } else {
                add(Mark::Old, &old[edit.old_range()]);
                add(Mark::New, &new[edit.new_range()]);
            }
        }
        let (what, key, name) = pairing::identity(level, subject);
        Some(Change {
            kind,
            what,
            name: name.unwrap_or(key).to_owned(),
            title: title(&self.words(side), subject),
            location: level.head(subject).map(|span| location(sources, span)),
            lines,
            listings: texts.map(|lines| Some(lines?.join("\n"))),
        })
    }
}
