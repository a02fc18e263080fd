//! The names that exist, so that a scenario which misspells one fails and does not pass unnoticed.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::scenario::Event;
use crate::{Outcome, Refusal, Scenario, Word};

type Spellings = BTreeMap<Vec<u8>, Vec<u8>>;

/// Names are compared without their case and underscores. The default lexicon has every name.
#[derive(Default)]
pub struct Lexicon {
    /// By loose name. Most scenarios never ask, so it is made at the first question.
    names: Option<LazyCell<Spellings, Box<dyn FnOnce() -> Spellings>>>,
    /// The loose words of the scenario's setup and events.
    mentioned: BTreeSet<Vec<u8>>,
    has_sources: bool,
}

/// A word of a scenario that may be a name.
#[derive(Clone, Copy, Debug)]
pub struct Naming<'a> {
    /// The action that is expected not to happen, or `None` for a phrase.
    pub action: Option<&'a str>,
    /// What the phrase calls its hole, or the action its parameter.
    pub role: &'a str,
    pub name: &'a Word,
}

impl Lexicon {
    /// `names` lists what the engine, the scripts and their reference files define or use.
    pub fn new(
        scenario: &Scenario,
        has_sources: bool,
        names: impl FnOnce() -> Vec<Vec<u8>> + 'static,
    ) -> Self {
        let events = scenario.events.iter().filter_map(|(_, event)| match &event.value {
            Event::Phrase(cue) => Some(cue),
            Event::Reload(_) => None,
        });
        let cues = scenario.setup.iter().map(|cue| &cue.value).chain(events);
        let index = || names().into_iter().map(|name| (loose(&name).collect(), name)).collect();
        Self {
            has_sources,
            names: Some(LazyCell::new(Box::new(index))),
            mentioned: cues
                .flat_map(|cue| cue.words())
                .map(|it| loose(&it.bytes).collect())
                .collect(),
        }
    }

    /// Whether the scripts' sources were read. A built program keeps only some of their names.
    pub fn has_sources(&self) -> bool {
        self.has_sources
    }

    pub fn has(&self, name: &[u8]) -> bool {
        self.names.as_ref().is_none_or(|names| names.contains_key(&Vec::from_iter(loose(name))))
    }

    /// Whether the scenario's setup or one of its events has this word, and so may bring it about.
    pub fn is_mentioned(&self, name: &[u8]) -> bool {
        self.mentioned.contains(&Vec::from_iter(loose(name)))
    }

    /// Refuses a name that it does not have, as no such `noun`.
    pub fn require(&self, noun: &str, name: &Word) -> Outcome {
        match &self.names {
            Some(names) if !self.has(&name.bytes) => {
                Err(Refusal::unknown(noun, &name.text(), names.values()))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Lexicon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lexicon").finish_non_exhaustive()
    }
}

pub(crate) fn loose(name: &[u8]) -> impl Iterator<Item = u8> {
    name.iter().filter(|&&byte| byte != b'_').map(u8::to_ascii_lowercase)
}
