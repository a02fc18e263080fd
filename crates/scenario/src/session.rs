//! A run that is played a line at a time, by a search that decides what comes next.

use std::collections::BTreeMap;

use trigc_diagnostics::{Charset, FileId, Findings, Source, Sources, lines, quote};

use crate::phrase::{Cue, Form, Kind};
use crate::recorder::{self, Executed};
use crate::scenario::words;
use crate::trace::{Occurrence, Remark};
use crate::world::Playing;
use crate::{Catalogue, Clock, Draft, Flow, Moves, Outcome, Refusal, Scenario, Stage};

pub struct Session {
    stage: Stage,
    forms: Vec<Form>,
    world: Box<dyn Playing>,
    /// How many actions have matched the expectation.
    matches: usize,
}

/// What follows `expect` in a scenario.
#[derive(Clone, Debug)]
pub struct Expectation(Scenario);

impl Expectation {
    pub fn read(phrase: &str, stage: &Stage, catalogue: &Catalogue) -> Outcome<Self> {
        let (mut sources, mut findings) = (Sources::default(), Findings::default());
        let file = sources.add(Source::new("goal", format!("expect {phrase}").into_bytes()));
        let draft = Draft::read(&sources, file, &mut findings);
        let scenario = draft.bind(&stage.game, catalogue, &BTreeMap::new(), &mut findings);
        match findings.into_iter().next() {
            None => Ok(Self(scenario)),
            Some(mistake) => {
                let help = mistake.help.map(|help| format!("; {help}")).unwrap_or_default();
                Err(Refusal(format!("{}{help}", mistake.message)))
            }
        }
    }
}

impl Session {
    /// A world that has not begun. `stage` serves this run alone.
    pub fn open(stage: Stage, expectation: Option<&Expectation>) -> Outcome<Self> {
        stage.follow_statements(expectation.is_some_and(|it| !it.0.actions.is_empty()));
        let (forms, world) = ((stage.game.forms)(), (stage.game.open)(&stage)?);
        Ok(Self { stage, forms, world, matches: 0 })
    }

    pub fn begin<'a>(&mut self, setup: impl IntoIterator<Item = &'a String>) -> Outcome {
        setup.into_iter().try_for_each(|phrase| self.perform_as(Kind::Setup, phrase))?;
        self.world.begin()
    }

    /// Makes something happen just before the next tick.
    pub fn perform(&mut self, phrase: &str) -> Outcome {
        self.perform_as(Kind::Event, phrase)
    }

    fn perform_as(&mut self, place: Kind, phrase: &str) -> Outcome {
        let words = lines(FileId::default(), phrase.as_bytes())
            .next()
            .and_then(|it| words::split(it, Charset::current()).ok());
        let cue =
            words.and_then(|words| Cue::find(&self.forms, place, &words, self.stage.game.clock));
        let cue = cue.ok_or_else(|| format!("{} is no phrase of this game", quote(phrase)))?;
        self.world.perform(&cue).map(drop)
    }

    pub fn clock(&self) -> Clock {
        self.stage.game.clock
    }

    /// The tick that comes next.
    pub fn now(&self) -> u64 {
        self.stage.now()
    }

    pub fn tick(&mut self) -> Outcome<Flow> {
        let flow = self.world.tick(self.now())?;
        self.stage.set_now(self.now() + 1);
        Ok(flow)
    }

    pub fn world(&mut self) -> &mut dyn Moves {
        self.world.moves()
    }

    /// The statements that have run since it was last asked, in order.
    pub fn take_executed(&mut self) -> Vec<Executed> {
        self.stage.take_executed()
    }

    pub fn take_faults(&mut self) -> Vec<Remark> {
        let faults =
            self.world.faults().into_iter().map(|it| recorder::fault(self.stage.now(), it));
        faults
            .filter_map(|it| if let Occurrence::Fault(it) = it { Some(it) } else { None })
            .collect()
    }

    /// Whether a scenario that ended now would find the expectation met.
    pub fn meets(&mut self, Expectation(scenario): &Expectation) -> bool {
        if let [expected] = &scenario.actions[..] {
            let is_match = |it: &&Occurrence| matches!(it, Occurrence::Action(it) if expected.pattern.matches(it));
            self.matches += self.stage.take_entries().iter().filter(is_match).count();
            return expected.count.accepts(self.matches as f64);
        }
        scenario.checks.iter().all(|check| {
            matches!(self.world.perform(&check.cue), Ok(Some(verdict)) if verdict.holds == check.should_hold)
        })
    }
}
