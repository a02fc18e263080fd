//! The scenario language: what happens in a run, and what is expected of it.
//!
//! Reading takes two steps, because the header says which game's phrases and clock the rest uses.

pub(crate) mod action;
mod header;
mod statement;
pub(crate) mod words;

pub use header::Header;

use std::collections::BTreeMap;

use trigc_diagnostics::{
    Charset, Diagnostic, FileId, Findings, Line, Sources, Span, Spanned, quote,
};
use trigc_runtime::Program;

use crate::phrase::Cue;
use crate::rules::SCENARIO_SYNTAX;
use crate::{Amount, Catalogue, Game, Ticks, Word};
use action::ActionPattern;

/// A scenario whose header has been read.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub header: Header,
    lines: Vec<Vec<Word>>,
}

/// A scenario that is ready to play. The default one does and expects nothing.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub(crate) ticks: Option<Ticks>,
    /// The latest time that any line names.
    pub(crate) last_time: u64,
    pub(crate) setup: Vec<Spanned<Cue>>,
    /// In order of time, then of writing.
    pub(crate) events: Vec<(u64, Spanned<Event>)>,
    pub(crate) checks: Vec<StateExpectation>,
    pub(crate) actions: Vec<ActionExpectation>,
}

#[derive(Clone, Debug)]
pub(crate) enum Event {
    Phrase(Cue),
    Reload(Program),
}

/// A line `at TIME reload PATH [as PATH]`, whose scripts the caller has to build.
#[derive(Clone, Debug)]
pub struct Reload {
    /// The words after the time.
    pub span: Span,
    /// The edited script, relative to the scenario's folder.
    pub path: String,
    /// The script that it stands in for.
    pub replaces: Option<String>,
}

impl Reload {
    fn read(words: &[Word]) -> Option<Self> {
        let (new, old) = match words {
            [verb, new] if verb.is("reload") => (new, None),
            [verb, new, link, old] if verb.is("reload") && link.is("as") => (new, Some(old)),
            _ => return None,
        };
        Some(Self { span: words::span_of(words)?, path: new.path(), replaces: old.map(Word::path) })
    }
}

/// The ticks that an expectation covers, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) first: u64,
    /// `None` runs to the end.
    pub(crate) last: Option<u64>,
}

#[derive(Clone, Debug)]
pub(crate) struct StateExpectation {
    pub(crate) span: Span,
    /// `None` asks once, when the run is over.
    pub(crate) window: Option<Window>,
    pub(crate) should_hold: bool,
    pub(crate) cue: Cue,
}

#[derive(Clone, Debug)]
pub(crate) struct ActionExpectation {
    pub(crate) span: Span,
    pub(crate) window: Window,
    /// Written with `then`: only actions after the previous expectation's match count.
    pub(crate) follows: bool,
    pub(crate) count: Amount,
    pub(crate) pattern: ActionPattern,
}

impl Draft {
    /// Its words are put into the [current](Charset::current) charset.
    pub fn read(sources: &Sources, file: FileId, findings: &mut Findings) -> Self {
        let mut draft = Self::default();
        // A scenario that is not in UTF-8 is saved as its scripts are.
        let is_unicode = sources[file].first_undecoded().is_none();
        let charset = if is_unicode { Charset::current() } else { Charset::UTF8 };
        for line in sources.lines(file) {
            match words::split(line, charset) {
                Ok(words) if words.is_empty() || draft.header.take(&words, findings) => {}
                Ok(words) => {
                    findings.extend(unspellable(line, &words, charset));
                    draft.lines.push(words);
                }
                Err(finding) => findings.push(*finding),
            }
            if findings.is_full(file) {
                break;
            }
        }
        draft
    }

    pub fn reloads(&self) -> impl Iterator<Item = Reload> {
        let timed = self.lines.iter().filter(|words| words[0].is("at"));
        // A time is one word, or two with its unit.
        timed.filter_map(|words| {
            [2, 3].into_iter().find_map(|time| Reload::read(words.get(time..)?))
        })
    }

    /// Reads the remaining lines in a game's words. A line with a mistake is left out.
    ///
    /// `builds` holds the program for each of the [`reloads`](Self::reloads), by its span.
    pub fn bind(
        &self,
        game: &Game,
        catalogue: &Catalogue,
        builds: &BTreeMap<Span, Program>,
        findings: &mut Findings,
    ) -> Scenario {
        let mut reader = statement::Reader::new(game, catalogue, builds);
        if let Some(ticks) = &self.header.ticks {
            findings.extend(reader.limit(ticks).err().map(|finding| *finding));
        }
        for words in &self.lines {
            let Err(finding) = reader.line(words) else { continue };
            let file = finding.span.file;
            findings.push(*finding);
            if findings.is_full(file) {
                break;
            }
        }
        reader.finish()
    }
}

/// A word that no script in `charset` can hold would match nothing, and so pass any `expect no`.
fn unspellable(line: Line, words: &[Word], charset: Charset) -> Option<Diagnostic> {
    let is_path = words.iter().take(4).any(|word| word.is("reload"));
    words.iter().filter(|_| !is_path).find_map(|word| {
        let start = (word.span.start - line.span.start) as usize;
        let typed = str::from_utf8(&line.bytes[start..start + word.span.range().len()]).ok()?;
        let lacking = charset.lacks(typed)?;
        let message =
            format!("the scripts are in {}, which has no {}", charset.label(), quote(lacking));
        Some(Diagnostic::new(SCENARIO_SYNTAX, word.span, message))
    })
}

impl Scenario {
    pub fn expectations(&self) -> usize {
        self.checks.len() + self.actions.len()
    }

    /// Ends the run after `ticks`, and drops the lines that so short a run cannot settle.
    pub fn limit_to(&mut self, ticks: Ticks) {
        let is_shorter = ticks.0 <= self.last_time || self.ticks.is_some_and(|own| ticks < own);
        let fits = |window: Window| window.last.map_or(!is_shorter, |last| last < ticks.0);
        self.events.retain(|&(tick, _)| tick < ticks.0);
        self.checks.retain(|check| check.window.map_or(!is_shorter, fits));
        self.actions.retain(|expectation| fits(expectation.window));
        self.ticks = Some(ticks);
    }
}

impl Window {
    pub(crate) const WHOLE_RUN: Self = Self { first: 0, last: None };
}

impl std::fmt::Display for Window {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.first, self.last) {
            (0, None) => f.write_str("in the whole run"),
            (first, None) => write!(f, "from tick {first} on"),
            (first, Some(last)) if first == last => write!(f, "at tick {first}"),
            (first, Some(last)) => write!(f, "in ticks {first} to {last}"),
        }
    }
}
