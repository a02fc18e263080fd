//! Reports a word that we do not know once, however often a world uses it.
//!
//! A fork of the engine has hundreds of words of its own, each used hundreds of times.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Rule, Severity, Span};

use super::Context;

/// A word in more triggers than this is the game's, not a slip.
const MOST_SLIPS: usize = 4;

#[derive(Default)]
pub(super) struct Repeats {
    groups: Vec<Group>,
    by_word: FxHashMap<Word, usize>,
}

/// The name of a rule, and a word in lower case.
type Word = (&'static str, Vec<u8>);

struct Group {
    word: Word,
    /// One for each of the first few triggers.
    findings: Vec<Diagnostic>,
    last_trigger: Span,
    /// The first use in each trigger.
    places: Vec<Span>,
    manner: Manner,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// The word may be a fork's. It is reported for each trigger only where it looks like a slip.
    Unknown,
    /// The word is the stock engine's, but out of place. It takes this many triggers to suggest
    /// that a fork has given it a wider use.
    Misplaced,
    /// The word is declared, and one finding says all there is to say of it.
    Known,
}

impl Manner {
    fn most_reported(self) -> usize {
        match self {
            Self::Unknown => MOST_SLIPS,
            Self::Misplaced => 25,
            Self::Known => 1,
        }
    }
}

impl Context<'_> {
    /// Reports `word` as used at `place` in `trigger`. `finding` is called only if it may be shown.
    pub(super) fn report_word(
        &mut self,
        manner: Manner,
        rule: &'static Rule,
        word: &[u8],
        (trigger, place): (Span, Span),
        finding: impl FnOnce(&Self) -> Diagnostic,
    ) -> bool {
        let index = self.found.repeats.place_of((rule.name, word.to_ascii_lowercase()), manner);
        let group = &mut self.found.repeats.groups[index];
        if std::mem::replace(&mut group.last_trigger, trigger) != trigger {
            group.places.push(place);
            if group.places.len() <= manner.most_reported() {
                let finding = finding(self);
                self.found.repeats.groups[index].findings.push(finding);
            }
        }
        true
    }
}

impl Repeats {
    /// Takes in those of a later file.
    pub(super) fn add(&mut self, later: &Self) {
        for other in &later.groups {
            let index = self.place_of(other.word.clone(), other.manner);
            let group = &mut self.groups[index];
            let room = other.manner.most_reported().saturating_sub(group.places.len());
            group.findings.extend(other.findings.iter().take(room).cloned());
            group.places.extend(&other.places);
        }
    }

    fn place_of(&mut self, word: Word, manner: Manner) -> usize {
        *self.by_word.entry(word).or_insert_with_key(|word| {
            let (findings, last_trigger, places) = Default::default();
            self.groups.push(Group { word: word.clone(), findings, last_trigger, places, manner });
            self.groups.len() - 1
        })
    }

    /// `is_learnt` if the vocabulary has all the words of the fork.
    pub(super) fn flush(self, is_learnt: bool, findings: &mut Vec<Diagnostic>) {
        for group in self.groups {
            let is_slip = group.manner == Manner::Misplaced
                || group.findings.iter().all(|finding| finding.fix.is_some());
            if group.places.len() == 1 || (is_slip && group.places.len() == group.findings.len()) {
                findings.extend(group.findings);
            } else {
                findings.extend(group.summed_up(is_learnt));
            }
        }
    }
}

impl Group {
    fn summed_up(self, is_learnt: bool) -> Option<Diagnostic> {
        let count = format!("in {} triggers", self.places.len());
        let others = self.places.iter().copied().skip(1);
        let first = self.findings.into_iter().next()?.with_others(&count, others);
        if self.places.len() <= MOST_SLIPS || is_learnt || self.manner == Manner::Known {
            return Some(first);
        }
        let help = "your game has probably added this; `trigc init --engine` learns it from the source, or declare it in a `dg.tsv` vocabulary file";
        let severity = first.severity.min(Severity::Warning);
        Some(Diagnostic { fix: None, severity, ..first.help(help) })
    }
}
