//! Why a trigger did or did not fire: what its own code told of a run, then who could affect it.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use trigc_check::Index;
use trigc_diagnostics::{Sources, Span, printable, quote};
use trigc_driver::Compilation;
use trigc_ir::{Effect, Module, Reference, TriggerId};
use trigc_report::counted;
use trigc_scenario::trace::{Occurrence, Place, Timeline};
use trigc_scenario::{Run, Stage};

use crate::run_report::{modules_of, shell_word, title};
use crate::{Performance, ScenarioFile};

/// A long story shows its beginning and its end.
const FIRST_ROWS: usize = 80;
const LAST_ROWS: usize = 20;
/// Rows past this many are dropped.
const MOST_ROWS: usize = 100_000;
const MOST_REFERENCES: usize = 12;
const SCENARIO: &str = "(scenario)";

/// Listens to a run of an observed build.
#[derive(Debug)]
pub struct Story {
    key: String,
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

impl Story {
    pub fn new(key: &str) -> Self {
        Self { key: key.to_owned(), rows: Vec::new(), latest: HashMap::new(), actions: 0 }
    }

    pub fn hear(&mut self, entry: &Occurrence, scenario: &ScenarioFile) {
        let is_own = |trigger: Option<&str>| trigger == Some(&self.key);
        let (tick, who, text, place) = match entry {
            Occurrence::Action(action) if is_own(action.trigger.as_deref()) => {
                self.actions += 1;
                (action.tick, "acts", action.phrase(), action.place.clone())
            }
            Occurrence::Told(it) if is_own(it.trigger.as_deref()) => {
                (it.tick, "", it.text.clone(), it.place.clone())
            }
            Occurrence::Fault(it) if is_own(it.trigger.as_deref()) => {
                (it.tick, "faults", it.text.clone(), it.place.clone())
            }
            &Occurrence::Event { tick, span } => {
                let (text, place) = scenario.event(span);
                (tick, SCENARIO, text, Some(place))
            }
            _ => return,
        };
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

    /// `first` is what the run began with; a trigger that a reload adds is looked up there.
    pub fn write(
        &self,
        first: &Compilation,
        Performance { stage, reloads, .. }: &Performance,
        run: &Run,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let found = std::iter::once(first).chain(reloads.values()).find_map(|compilation| {
            modules_of(&compilation.modules, stage).find_map(|module| {
                let (id, _) = module.level.triggers.iter().find(|(_, it)| it.key == self.key)?;
                Some((&compilation.sources, module, id))
            })
        });
        let Some((sources, module, id)) = found else { return Ok(()) };
        let (trigger, unit) = (&module.level.triggers[id], stage.unit.name());
        let (title, place) = (title(&trigger.key, &trigger.name), place(sources, trigger.head));
        writeln!(out, "{title}, {place}\n{}\n", printable(&trigger.summary))?;
        self.write_rows(stage, out)?;
        let length =
            format!("{} of {}", counted(run.ticks as usize, "tick"), printable(&quote(&*unit)));
        match self.actions {
            0 => writeln!(out, "It did nothing that the game would see in {length}.")?,
            count => writeln!(out, "It made {} in {length}.", counted(count, "action"))?,
        }
        let ran = stage.take_counts().into_keys().filter_map(|counted| counted.trigger);
        Influences { module, sources, ran: ran.collect() }.write(id, out)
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

/// What the symbols say could affect a trigger, and whether it ran.
struct Influences<'a> {
    module: &'a Module,
    sources: &'a Sources,
    /// Keys.
    ran: BTreeSet<String>,
}

impl Influences<'_> {
    fn write(&self, id: TriggerId, out: &mut dyn Write) -> io::Result<()> {
        let symbols = &self.module.level.symbols;
        let index = Index::new(symbols);
        let names_it = index
            .table(|members| members.iter().any(|&it| symbols.definitions[it].trigger == Some(id)));
        let effect = |reference: &Reference| symbols.relations[reference.relation].effect;
        let incoming = symbols
            .references
            .iter()
            // A trigger that is written in several rows names itself in each.
            .filter(|it| it.from != Some(id) || effect(it) != Effect::Use)
            .filter(|it| index.seen_by(symbols, it).any(|group| names_it[group]));
        let (enablers, others): (Vec<_>, Vec<_>) =
            incoming.partition(|it| effect(it) == Effect::Enable);

        let is_dormant = self.module.level.triggers[id].activity.starts_disabled();
        if is_dormant && enablers.is_empty() {
            writeln!(out, "\nIt starts disabled, and nothing in these scripts enables it.")?;
        }
        let heading = if is_dormant {
            "It starts disabled. These could enable it:"
        } else {
            "These could enable it:"
        };
        self.write_list(heading, &enablers, out)?;
        self.write_list("These also refer to it:", &others, out)?;

        let variable = |it: &Reference| (symbols.relations[it.relation].namespace, it.key);
        let reads = symbols
            .references
            .iter()
            .filter(|it| it.from == Some(id) && effect(it) == Effect::Read);
        let read: BTreeSet<_> = reads.map(variable).collect();
        let is_writer = |it: &&Reference| {
            effect(it) == Effect::Write && it.from != Some(id) && read.contains(&variable(it))
        };
        self.write_list(
            "These write what it reads:",
            &symbols.references.iter().filter(is_writer).collect::<Vec<_>>(),
            out,
        )
    }

    fn write_list(
        &self,
        heading: &str,
        references: &[&Reference],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if !references.is_empty() {
            writeln!(out, "\n{heading}")?;
        }
        for reference in references.iter().take(MOST_REFERENCES) {
            let verb = self.module.level.symbols.relations[reference.relation].verb;
            let (who, fate) = match reference.from.map(|from| &self.module.level.triggers[from]) {
                None => ("the level".to_owned(), String::new()),
                Some(from) if self.ran.contains(&from.key) => (quote(&from.name), String::new()),
                Some(from) => (
                    quote(&from.name),
                    format!(", but never ran (--why {})", shell_word(&from.key)),
                ),
            };
            let (at, name) =
                (place(self.sources, reference.span), quote(self.sources.slice(reference.span)));
            writeln!(out, "  {}", printable(&format!("{at}: {who} {verb} {name}{fate}")))?;
        }
        match references.len().saturating_sub(MOST_REFERENCES) {
            0 => Ok(()),
            more => writeln!(out, "  and {more} more, which `trigc graph` shows"),
        }
    }
}

/// Named as the built program names it, like the rows above it.
fn place(sources: &Sources, span: Span) -> Place {
    Place {
        file: sources[span.file].portable_name.as_str().into(),
        line: sources.line_number(span),
    }
}
