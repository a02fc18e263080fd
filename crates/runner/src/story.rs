//! Why a trigger did or did not fire: what its own code said of a run, then who could affect it.

use std::collections::HashMap;
use std::io::{self, Write};

use trigc_diagnostics::{printable, quote};
use trigc_driver::Compilation;
use trigc_ir::level::{Quotes, Start, Words};
use trigc_report::counted;
use trigc_scenario::trace::{Occurrence, Place, Timeline};
use trigc_scenario::{Probes, Run, Stage};

use crate::influences::{self, place};
use crate::run_report::title;
use crate::{Narrator, Performance, ScenarioFile};

/// A long story shows its beginning and its end.
const FIRST_ROWS: usize = 80;
const LAST_ROWS: usize = 20;
/// Rows past this many are dropped.
const MOST_ROWS: usize = 100_000;
const SCENARIO: &str = "(scenario)";

/// Listens to a run of an observed build.
pub struct Story<'a> {
    key: String,
    performance: &'a Performance,
    /// What the run began with.
    first: &'a Compilation,
    narrator: Narrator<'a>,
    rows: Vec<Row>,
    /// The latest row for each sentence.
    latest: HashMap<(String, Option<Place>), usize>,
    actions: usize,
}

/// One sentence, for as long as it is repeated at a steady pace.
#[derive(Debug)]
struct Row {
    first: u64,
    last: u64,
    /// The ticks between repeats, once there has been one.
    pace: Option<u64>,
    who: &'static str,
    text: String,
    place: Option<Place>,
}

impl Row {
    /// A slow repeat joins its row only while the story has no later one, whose order it would blur.
    fn goes_on_at(&self, tick: u64, newest: u64) -> bool {
        let gap = tick - self.last;
        let is_steady = gap > 0 && self.pace.is_none_or(|pace| pace == gap);
        is_steady && (gap == 1 || (newest == self.first && self.who != SCENARIO))
    }

    fn sentence(&self) -> String {
        let Self { first, last, text, .. } = self;
        match self.pace {
            None => text.clone(),
            Some(1) => format!("{text} (each tick to {last})"),
            Some(pace) if first + pace == *last => format!("{text} (again at tick {last})"),
            Some(pace) => format!("{text} (every {pace} ticks to {last})"),
        }
    }
}

impl<'a> Story<'a> {
    /// Has the stage report on the trigger with this key.
    pub fn new(key: &str, performance: &'a Performance, first: &'a Compilation) -> Self {
        performance.stage.listen_to(Probes::Story(key.to_owned()));
        let narrator = Narrator::new(performance, Some(first));
        let (key, rows, latest) = (key.to_owned(), Vec::new(), HashMap::new());
        Self { key, performance, first, narrator, rows, latest, actions: 0 }
    }

    pub fn hear(&mut self, entry: &Occurrence, scenario: &ScenarioFile) {
        let is_own = |trigger: Option<&str>| trigger == Some(&self.key);
        match entry {
            Occurrence::Action(action) if is_own(action.trigger.as_deref()) => {
                self.actions += 1;
                if let Some(words) = self.narrator.action(action) {
                    self.add(action.tick, "acts", words, action.place.clone());
                }
            }
            Occurrence::Statement(it) => {
                for words in self.narrator.statement(it) {
                    self.add(it.tick, "acts", words, Some(it.place.clone()));
                }
            }
            Occurrence::Told(it) => self.add(it.tick, "", it.text.clone(), it.place.clone()),
            Occurrence::Logged(it) if is_own(it.trigger.as_deref()) => {
                self.add(it.tick, "logs", it.text.clone(), it.place.clone());
            }
            Occurrence::Fault(it) if is_own(it.trigger.as_deref()) => {
                self.add(it.tick, "faults", it.text.clone(), it.place.clone());
            }
            &Occurrence::Event { tick, span } => {
                self.narrator.follow(span);
                let (text, place) = scenario.event(span);
                self.add(tick, SCENARIO, text, Some(place));
            }
            _ => {}
        }
    }

    fn add(&mut self, tick: u64, who: &'static str, text: String, place: Option<Place>) {
        let (sentence, is_full) = ((text, place), self.rows.len() == MOST_ROWS);
        let newest = self.rows.last().map_or(0, |row| row.first);
        match self.latest.get(&sentence).map(|&index| &mut self.rows[index]) {
            Some(row) if row.last == tick && who.is_empty() => {}
            Some(row) if row.goes_on_at(tick, newest) => {
                (row.pace, row.last) = (Some(tick - row.last), tick);
            }
            _ if is_full => {}
            _ => {
                self.latest.insert(sentence.clone(), self.rows.len());
                self.rows.push(Row {
                    first: tick,
                    last: tick,
                    pace: None,
                    who,
                    text: sentence.0,
                    place: sentence.1,
                });
            }
        }
    }

    pub fn write(&self, run: &Run, out: &mut dyn Write) -> io::Result<()> {
        let Performance { stage, reloads, .. } = self.performance;
        // A trigger that a reload adds is looked up there.
        let found = std::iter::once(self.first).chain(reloads.values()).find_map(|compilation| {
            let level = &self.performance.module_in(compilation)?.level;
            let (id, _) = level.triggers.iter().find(|(_, it)| it.key == self.key)?;
            Some((Words::new(level, &compilation.sources, Quotes::Double), id))
        });
        let Some((words, id)) = found else { return Ok(()) };
        let (trigger, unit) = (&words.level.triggers[id], stage.unit.name());
        let (title, place) =
            (title(&trigger.key, &trigger.name), place(words.sources, trigger.head));
        let summary = trigc_listing::summary(&words, &trigger.behaviour);
        let is_polled = trigger.behaviour.when.is_empty() && trigger.behaviour.guard.is_empty();
        let when = match (is_polled, trigger.behaviour.start) {
            (false, _) => format!("when {summary}"),
            (true, Start::On) => summary,
            (true, _) => "once enabled".to_owned(),
        };
        writeln!(out, "{title}, {place}\n{}\n", printable(&when))?;
        self.write_rows(stage, out)?;
        let length =
            format!("{} of {}", counted(run.ticks as usize, "tick"), printable(&quote(&*unit)));
        match self.actions {
            0 => writeln!(out, "It did nothing that the game would see in {length}.")?,
            count => writeln!(out, "It made {} in {length}.", counted(count, "action"))?,
        }
        let ran = stage.take_counts().into_keys().filter_map(|counted| counted.trigger);
        influences::write(&words, id, &ran.collect(), out)
    }

    fn write_rows(&self, stage: &Stage, out: &mut dyn Write) -> io::Result<()> {
        let mut timeline = Timeline::new(stage.game.clock, []).about("");
        let left_out = FIRST_ROWS..self.rows.len().saturating_sub(LAST_ROWS);
        for (index, row) in self.rows.iter().enumerate() {
            if !left_out.contains(&index) {
                timeline.row(row.first, row.who, &row.sentence(), row.place.as_ref(), out)?;
            } else if index == left_out.start {
                writeln!(out, "{:17}… {} more; `--ticks` ends the run sooner", "", left_out.len())?;
            }
        }
        if !self.rows.is_empty() {
            writeln!(out)?;
        }
        if self.rows.iter().all(|row| row.who == SCENARIO) {
            writeln!(out, "Nothing in this run reached it.")?;
        }
        Ok(())
    }
}
