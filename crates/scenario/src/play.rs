//! Plays a scenario in a world, tick by tick.

use std::io;

use trigc_diagnostics::{Diagnostic, Span, Spanned};
use trigc_runtime::Program;

use crate::expectations::{MOST_EXPLAINED, failed, failures};
use crate::rules::{EVENT_AFTER_END, IMPOSSIBLE_EXPECTATION};
use crate::scenario::{Event, StateExpectation};
use crate::trace::{Action, Occurrence, Remark};
use crate::world::Playing;
use crate::{Failure, Flow, Outcome, Refusal, Saving, Scenario, Stage, recorder, resume};

/// How long a run goes on past its scenario's last time, unless it is told.
const DEFAULT_MINUTES: u64 = 10;
/// The longest trace that is kept for judging.
const MOST_ACTIONS: usize = 2_000_000;
const FEW_ACTIONS: usize = 10_000;
/// A script that faults on every tick has said all it has to say by now.
const MOST_FAULTS: usize = 100;

/// A finished run.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// How many ticks ran.
    pub ticks: u64,
    pub ending: Ending,
    /// What [held the scripts up](crate::World::held_by) when it ended.
    pub held_by: Option<&'static str>,
    /// It is whole only if the stage keeps it or an expectation needs it.
    pub trace: Vec<Action>,
    pub faults: Vec<Remark>,
    /// Failed expectations and refused phrases, in the scenario's order.
    pub failures: Vec<Failure>,
    /// The scenario's events that took place, each with its tick.
    pub events: Vec<(u64, Span)>,
    /// What [`Saving::After`] saved.
    pub saved: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    TickLimit,
    LevelEnded,
    NothingLeft,
    /// The world refused a phrase, so the rest of the scenario means nothing.
    Abandoned,
}

/// Why a run could not take place.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    World(#[from] Refusal),
    #[error("the trace has more than {MOST_ACTIONS} actions; shorten the run with `ticks`")]
    TraceTooLong,
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// Is shown each entry as it happens.
pub type Watcher<'a> = &'a mut dyn FnMut(&Occurrence) -> io::Result<()>;

impl Run {
    pub fn passed(&self) -> bool {
        self.faults.is_empty() && self.failures.is_empty()
    }
}

pub fn play(stage: &Stage, scenario: &Scenario, watcher: Watcher<'_>) -> Result<Run, PlayError> {
    let mut coming: Vec<_> =
        scenario.checks.iter().filter(|check| check.window.is_some()).collect();
    coming.sort_by_key(|check| std::cmp::Reverse(check.window.map(|window| window.first)));
    let mut player = Player {
        stage,
        scenario,
        watcher,
        world: (stage.game.open)(stage)?,
        program: &stage.program,
        events: &scenario.events,
        coming,
        open: Vec::new(),
        unmet: Vec::new(),
        run: Run::default(),
    };
    player.run.ending = player.play()?;
    player.run.held_by = player.world.held_by();
    player.finish()
}

struct Player<'a> {
    stage: &'a Stage,
    scenario: &'a Scenario,
    watcher: Watcher<'a>,
    world: Box<dyn Playing>,
    /// The build that is running.
    program: &'a Program,
    events: &'a [(u64, Spanned<Event>)],
    /// Checks whose time has not come, the next one last.
    coming: Vec<&'a StateExpectation>,
    open: Vec<&'a StateExpectation>,
    /// What went wrong, and when, with its [clues](Failure::clues).
    unmet: Vec<(u64, Diagnostic, Vec<Vec<u8>>)>,
    run: Run,
}

impl<'a> Player<'a> {
    fn play(&mut self) -> Result<Ending, PlayError> {
        for cue in &self.scenario.setup {
            if let Err(refusal) = self.world.perform(&cue.value) {
                self.refused(cue.span, refusal);
                return Ok(Ending::Abandoned);
            }
            self.stage.note_setup();
        }
        self.world.begin()?;
        for key in &self.stage.starts {
            self.world.start(key)?;
        }
        let default = self.scenario.last_time + self.stage.game.clock.minutes(DEFAULT_MINUTES).0;
        for now in 0..self.scenario.ticks.map_or(default, |ticks| ticks.0) {
            self.stage.set_now(now);
            while let Some((_, event)) = self.events.first().filter(|(tick, _)| *tick == now) {
                self.events = &self.events[1..];
                self.stage.record(Occurrence::Event { tick: now, span: event.span });
                self.run.events.push((now, event.span));
                if let Err(refusal) = self.happen(event) {
                    self.refused(event.span, refusal);
                    return Ok(Ending::Abandoned);
                }
            }
            let flow = self.world.tick(now)?;
            self.run.ticks = now + 1;
            self.ask_due_checks(now);
            self.collect()?;
            self.save_and_restore(now)?;
            match flow {
                Flow::Ended => return Ok(Ending::LevelEnded),
                Flow::Idle if now >= self.scenario.last_time => return Ok(Ending::NothingLeft),
                Flow::Idle | Flow::Busy => {}
            }
        }
        Ok(Ending::TickLimit)
    }

    fn happen(&mut self, event: &'a Spanned<Event>) -> Outcome {
        match &event.value {
            Event::Phrase(cue) => _ = self.world.perform(cue)?,
            Event::Reload(program) => {
                self.record_faults();
                self.stage.set_reload(event.span);
                let changes = self.world.reload(self.stage, program)?;
                let actions = resume::actions(self.stage.now(), changes);
                actions.for_each(|action| self.stage.record(Occurrence::Action(action)));
                self.program = program;
            }
        }
        Ok(())
    }

    fn save_and_restore(&mut self, now: u64) -> Outcome {
        match &self.stage.saving {
            Saving::AfterEveryTick => {
                let saved = self.world.save()?;
                self.world.restore(self.stage, self.program, &saved)?;
            }
            Saving::After(tick) if *tick == now => self.run.saved = self.world.save()?,
            Saving::Restoring(tick, saved) if *tick == now => {
                self.world.restore(self.stage, self.program, saved)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn record_faults(&mut self) {
        for fault in self.world.faults() {
            self.stage.record(recorder::fault(self.stage.now(), fault));
        }
    }

    fn refused(&mut self, span: Span, refusal: Refusal) {
        self.unmet.push((self.stage.now(), refusal.at(span), Vec::new()));
    }

    fn ask_due_checks(&mut self, now: u64) {
        let is_due = |check: &mut &StateExpectation| check.window.is_some_and(|it| it.first <= now);
        self.open.extend(std::iter::from_fn(|| self.coming.pop_if(is_due)));
        let mut open = std::mem::take(&mut self.open);
        open.retain(|check| {
            let goes_on = check.window.is_some_and(|window| window.last != Some(now));
            self.ask(check, "at") && goes_on
        });
        self.open = open;
    }

    /// Whether the expectation holds now; `moment` goes before the tick in a message.
    fn ask(&mut self, check: &StateExpectation, moment: &str) -> bool {
        let now = self.stage.now();
        match self.world.perform(&check.cue) {
            Ok(Some(verdict)) if verdict.holds != check.should_hold => {
                let message = format!("{moment} tick {now}, {}", verdict.found);
                let clues = check.cue.words().map(|word| word.bytes.to_ascii_lowercase());
                self.unmet.push((now, failed(check.span, message), clues.collect()));
                false
            }
            Ok(_) => true,
            Err(refusal) => {
                self.refused(check.span, refusal);
                false
            }
        }
    }

    fn collect(&mut self) -> Result<(), PlayError> {
        let Scenario { events, .. } = self.scenario;
        let keep = self.stage.keeps_trace || self.scenario.expectations() > 0;
        // A few actions are enough to show how a level ended before an event.
        let keep = keep || (!events.is_empty() && self.run.trace.len() < FEW_ACTIONS);
        self.record_faults();
        for entry in self.stage.take_entries() {
            (self.watcher)(&entry)?;
            match entry {
                Occurrence::Action(action) if keep => self.run.trace.push(action),
                Occurrence::Fault(fault) if self.run.faults.len() < MOST_FAULTS => {
                    self.run.faults.push(fault)
                }
                _ => {}
            }
        }
        if self.run.trace.len() > MOST_ACTIONS { Err(PlayError::TraceTooLong) } else { Ok(()) }
    }

    /// An expectation that is met by no action at all proves nothing if its names exist nowhere.
    fn check_names(&mut self) {
        let trace = &self.run.trace;
        let vacuous = self.scenario.actions.iter().filter(|it| it.count.accepts(0));
        let unknown = vacuous.flat_map(|it| it.pattern.namings()).filter_map(|(naming, is_in)| {
            let refusal =
                self.world.check_name(naming).err().filter(|_| !trace.iter().any(is_in))?;
            let finding = Diagnostic::new(IMPOSSIBLE_EXPECTATION, naming.name.span, refusal.0);
            Some((0, finding.label("so this could never fail"), Vec::new()))
        });
        self.unmet.extend(unknown.take(MOST_EXPLAINED));
    }

    fn finish(mut self) -> Result<Run, PlayError> {
        let is_whole = self.run.ending != Ending::Abandoned;
        if is_whole {
            // A level that has ended stays as it was, so later checks can still be answered.
            let at_end = self.scenario.checks.iter().filter(|check| check.window.is_none());
            for check in std::mem::take(&mut self.coming).into_iter().chain(at_end) {
                self.ask(check, "when the run ends at");
            }
        }
        self.collect()?;
        if is_whole {
            self.check_names();
        }
        let Self { mut run, mut unmet, events, scenario, .. } = self;
        if is_whole {
            run.failures = failures(&scenario.actions, &run.trace);
            unmet.extend(events.first().map(|(tick, cue)| {
                let end = run.ticks.saturating_sub(1);
                let message = format!("the level ends at tick {end}, before tick {tick}");
                let finding = Diagnostic::new(EVENT_AFTER_END, cue.span, message);
                (end, finding.label("so this never happens"), Vec::new())
            }));
        }
        for (tick, finding, clues) in unmet {
            run.failures.push(Failure { clues, ..Failure::at_tick(finding, tick, &run.trace) });
        }
        for (failure, cause) in run.failures.iter_mut().zip(run.held_by.iter().cycle()) {
            failure.finding.help.get_or_insert(format!("the run ends while {cause}"));
        }
        run.failures.sort_by_key(|failure| failure.finding.span);
        Ok(run)
    }
}
