//! One run of the level, and what all runs share.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_check::{Flow, Influences, Premises, Site};
use trigc_diagnostics::Span;
use trigc_ir::level::{
    Control, Effect, ItemKind, Level, Need, Outcome, Quotes, Start, Subject, Words,
};
use trigc_ir::{PlaceId, StepId, TriggerId};
use trigc_scenario::trace::Remark;
use trigc_scenario::{Clock, Executed, Expectation, Move, Moves, Refusal, Session, Setting};

use crate::budget::Effort;
use crate::progress::Progress;
use crate::route::Route;
use crate::{Analysis, Options, Unit};

/// What things cost, beside a tick of a small level.
const PHRASE_WORK: u64 = 20;
const OPENING_WORK: u64 = 300;
/// A tick costs one more for every so many triggers that the game looks at, up to a limit.
const TRIGGERS_PER_WORK: usize = 16;
const MOST_TICK_WORK: usize = 24;
const MOVERS_PER_WORK: usize = 24;

/// What a run is played for. Each lists the steps that are worth working towards.
pub(crate) enum Aim<'a> {
    Win(Vec<Site>),
    Expectation(&'a Expectation, Vec<Site>),
    /// All of these steps. With none, the run has no end of its own.
    Steps(Vec<Site>),
}

impl Aim<'_> {
    pub(crate) const NONE: Aim<'static> = Aim::Steps(Vec::new());

    pub(crate) fn sites(&self) -> &[Site] {
        let (Self::Win(sites) | Self::Expectation(_, sites) | Self::Steps(sites)) = self;
        sites
    }
}

pub(crate) struct Context<'a> {
    unit: Unit<'a>,
    pub level: &'a Level,
    pub place: PlaceId,
    pub words: Words<'a>,
    pub flow: &'a Flow<'a>,
    pub influences: &'a Influences,
    pub clock: Clock,
    pub seed: u64,
    pub effort: Effort,
    tick_work: u64,
    /// Those of the place that have a statement.
    pub triggers: Vec<TriggerId>,
    /// Those that may run again although they do not repeat.
    renewed: FxHashSet<TriggerId>,
    /// For each of those, where its steps are, in the order of the file.
    steps: FxHashMap<TriggerId, Vec<(Span, StepId)>>,
    /// A world that never begins, to ask what does not depend on a run.
    unplayed: RefCell<Session>,
    pub fired: RefCell<FxHashSet<TriggerId>>,
    pub faults: RefCell<BTreeMap<Span, (Remark, Span)>>,
}

impl<'a> Context<'a> {
    /// `session` is one that has not begun.
    pub(crate) fn new(unit: Unit<'a>, options: &Options, mut session: Session) -> Self {
        let Unit { analysis: Analysis { flow, influences }, place, sources, .. } = unit;
        let level = flow.level();
        let (mut triggers, mut steps) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for site in Site::all(level).filter(|site| site.is_in(level, place)) {
            if let (Subject::Trigger(id), step) = (site.subject, site.step(level)) {
                triggers.extend((step.acts() && triggers.last() != Some(&id)).then_some(id));
                steps.entry(id).or_default().push((step.says.span, site.step));
            }
        }
        steps.values_mut().for_each(|it| it.sort_by_key(|it| it.0.end));
        let is_renewed = |&id: &TriggerId| {
            session.world().is_renewed(level, id)
                || influences.switches(id.into(), Control::Force).next().is_some()
        };
        let renewed = triggers.iter().copied().filter(is_renewed).collect();
        let polled = if session.world().polls() { triggers.len() } else { 0 };
        Self {
            unit,
            tick_work: 1 + (polled / TRIGGERS_PER_WORK).min(MOST_TICK_WORK) as u64,
            renewed,
            level,
            place,
            words: Words::new(level, sources, Quotes::Double),
            flow,
            influences,
            clock: session.clock(),
            seed: options.seed,
            effort: Effort::new(options.budget),
            triggers,
            steps,
            unplayed: RefCell::new(session),
            fired: RefCell::default(),
            faults: RefCell::default(),
        }
    }

    pub(crate) fn seconds(&self, seconds: u64) -> u64 {
        seconds * u64::from(self.clock.ticks_per_second)
    }

    /// The setting, with only as much of the world as these steps need.
    pub(crate) fn focused(&self, setting: &Setting, sites: &[Site]) -> Setting {
        let trigger =
            |it: &Site| if let Subject::Trigger(id) = it.subject { Some(id) } else { None };
        let mut triggers: Vec<_> = sites.iter().filter_map(trigger).collect();
        triggers.dedup();
        let focus = self.unplayed.borrow_mut().world().focus(self.level, &triggers);
        Setting { phrases: [focus, setting.phrases.clone()].concat(), ..setting.clone() }
    }

    /// Begins a run with a route's setup, and none of its moves.
    pub(crate) fn begin<'p>(&'p self, route: &Route, aim: &'p Aim<'p>) -> Option<Play<'p>> {
        self.effort
            .spend(OPENING_WORK + 8 * (self.level.triggers.len() + self.level.items.len()) as u64);
        let mut stage = (self.unit.stage)().ok()?;
        stage.seed = self.seed;
        route.setting.players.into_iter().for_each(|count| stage.choose_players(count));
        let expectation = if let Aim::Expectation(it, _) = aim { Some(*it) } else { None };
        let mut session = Session::open(stage, expectation).ok()?;
        session.begin(route.setup()).ok()?;
        let (progress, route) = (Progress::new(self.level), route.until(0));
        Some(Play {
            cx: self,
            aim,
            session,
            progress,
            route,
            state: State::Busy,
            faults: 0,
            locked_moves: 0,
            checked_at: 0,
        })
    }

    /// Plays a route until it arrives or is over. `None` if the world refuses a move.
    pub(crate) fn replay<'p>(&'p self, route: &Route, aim: &'p Aim<'p>) -> Option<Play<'p>> {
        let mut play = self.begin(route, aim)?;
        for (tick, next) in &route.moves {
            play.run_to(*tick);
            play.make(next).ok()?;
        }
        play.run_to(route.length);
        Some(play)
    }

    /// `None` for a statement that only looks at an event.
    fn step_at(&self, statement: Executed) -> Option<StepId> {
        let steps = self.steps.get(&statement.trigger)?;
        let next = steps.get(steps.partition_point(|it| it.0.end <= statement.start))?;
        (next.0.start < statement.end).then_some(next.1)
    }

    fn note_fault(&self, fault: Remark) {
        let id = self
            .triggers
            .iter()
            .find(|&&id| Some(&*self.level.triggers[id].key) == fault.trigger.as_deref());
        let steps = id.into_iter().flat_map(|&id| self.level.triggers[id].behaviour.steps.values());
        let line = fault.place.as_ref().map(|place| place.line);
        let step = steps
            .map(|it| it.says.span)
            .find(|&it| Some(self.words.sources.line_number(it)) == line);
        let span = step
            .or(id.map(|&id| self.level.triggers[id].head))
            .unwrap_or(self.level.places[self.place].span);
        self.faults.borrow_mut().entry(span).or_insert((fault, span));
    }
}

pub(crate) struct Play<'a> {
    pub cx: &'a Context<'a>,
    pub aim: &'a Aim<'a>,
    session: Session,
    pub progress: Progress,
    /// What has been played so far.
    pub route: Route,
    pub state: State,
    pub faults: usize,
    /// How many moves were made while the input was locked.
    pub locked_moves: usize,
    /// The novelty at which an aim's steps were last gone through.
    checked_at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Busy,
    /// Nothing more happens without a move.
    Idle,
    Arrived,
    /// The level has ended some other way.
    Ended,
}

impl Play<'_> {
    pub(crate) fn now(&self) -> u64 {
        self.route.length
    }

    pub(crate) fn world(&mut self) -> &mut dyn Moves {
        self.session.world()
    }

    pub(crate) fn has_arrived(&self) -> bool {
        self.state == State::Arrived
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.state, State::Arrived | State::Ended)
    }

    /// Makes a move, and plays the tick that it comes before. A phrase that the world refuses
    /// cuts it short, and is left out of the route with the rest.
    pub(crate) fn make(&mut self, next: &Move) -> Result<(), Refusal> {
        let (start, mut made, mut outcome) = (self.now(), 0, Ok(()));
        self.locked_moves += usize::from(self.progress.lock.is_some() && next.needs_input);
        for (phrase, pause) in &next.phrases {
            if self.is_over() {
                break;
            }
            self.cx.effort.spend(PHRASE_WORK);
            outcome = self.session.perform(phrase);
            if outcome.is_err() {
                break;
            }
            made += 1;
            self.run_to(self.now() + pause);
        }
        if made > 0 {
            self.route
                .moves
                .push((start, Move { phrases: next.phrases[..made].to_vec(), ..next.clone() }));
            self.run_to(self.now() + u64::from(next.phrases[made - 1].1 == 0));
        }
        outcome
    }

    /// Makes a move, and lets the rest of that second and the next pass.
    pub(crate) fn take_turn(&mut self, next: &Move) {
        let second = self.cx.seconds(1);
        _ = self.make(next);
        self.run_to(self.now().next_multiple_of(second) + second);
    }

    pub(crate) fn run_to(&mut self, tick: u64) {
        while self.now() < tick && !self.is_over() {
            self.tick();
        }
    }

    /// Lets up to this many ticks pass, until nothing more can happen or `is_enough`.
    pub(crate) fn wait(&mut self, ticks: u64, is_enough: impl Fn(&Progress) -> bool) {
        let end = self.now() + ticks;
        while self.now() < end
            && self.state == State::Busy
            && !is_enough(&self.progress)
            && !self.cx.effort.is_spent()
        {
            self.tick();
        }
    }

    fn tick(&mut self) {
        let (cx, now) = (self.cx, self.now());
        let (flow, executed) = (self.session.tick(), self.session.take_executed());
        let crowd = self.world().crowd() / MOVERS_PER_WORK;
        cx.effort.spend(cx.tick_work + (executed.len() + crowd) as u64);
        self.route.length += 1;
        let logged = self.progress.firings.len();
        for statement in executed {
            if let Some(step) = cx.step_at(statement) {
                self.progress.note(cx.level, now, statement.trigger, step);
            }
        }
        cx.fired.borrow_mut().extend(self.progress.firings[logged..].iter().map(|it| it.1));
        for fault in self.session.take_faults() {
            self.faults += 1;
            cx.note_fault(fault);
        }
        self.state = match flow {
            _ if self.is_there() => State::Arrived,
            Ok(trigc_scenario::Flow::Busy) => State::Busy,
            Ok(trigc_scenario::Flow::Idle) => State::Idle,
            Ok(trigc_scenario::Flow::Ended) | Err(_) => State::Ended,
        };
    }

    fn is_there(&mut self) -> bool {
        match self.aim {
            Aim::Win(_) => self.world().outcome() == Some(Outcome::Win),
            Aim::Expectation(expectation, _) => self.session.meets(expectation),
            Aim::Steps(sites) => {
                std::mem::replace(&mut self.checked_at, self.progress.novelty)
                    != self.progress.novelty
                    && !sites.is_empty()
                    && sites.iter().all(|&site| self.progress.has_executed(site))
            }
        }
    }

    /// Where in the firings the last trigger is that can end the level.
    pub(crate) fn ender(&self) -> Option<usize> {
        let ends = |id| {
            self.cx.level.triggers[id].behaviour.effects().any(|it| matches!(it.1, Effect::End(_)))
        };
        self.progress.firings.iter().rposition(|it| ends(it.1))
    }

    /// Whether a trigger can never begin again.
    pub(crate) fn is_spent(&self, id: TriggerId) -> bool {
        let (state, repeats) =
            (&self.progress.triggers[id], self.cx.level.triggers[id].behaviour.repeats);
        (state.is_destroyed || state.runs > 0 && !repeats) && !self.cx.renewed.contains(&id)
    }

    /// What can still happen from here.
    pub(crate) fn prospects(&mut self) -> Flow<'_> {
        let level = self.cx.level;
        self.cx.effort.spend(2 * (level.triggers.len() + level.items.len()) as u64);
        let mut premises = Premises::default();
        for &id in &self.cx.triggers {
            let (state, is_renewed) = (&self.progress.triggers[id], self.cx.renewed.contains(&id));
            let starts_on = level.triggers[id].behaviour.start == Start::On;
            premises.enabled.extend((state.is_enabled && !starts_on).then_some(id));
            premises.disabled.extend((!state.is_enabled && !is_renewed).then_some(id));
            premises.spent.extend(self.is_spent(id).then_some(id));
            premises.ran.extend((state.runs > 0).then_some(id));
            premises.reached.extend(self.progress.under_way(level, id));
            let is_in_doubt = self.session.world().is_in_doubt(level, id) && !self.is_spent(id);
            premises
                .reached
                .extend(is_in_doubt.then_some(Site { subject: id.into(), step: StepId(0) }));
            premises.needs.extend(
                Some((id, self.world().lifeline(level, id))).filter(|it| it.1 != Need::Nothing),
            );
        }
        for (id, item) in level.items.iter() {
            match item.kind {
                ItemKind::Variable(_) => premises.values.push((id, self.world().value(level, id))),
                _ => premises.existing.extend(self.world().exists(level, id).map(|it| (id, it))),
            }
        }
        Flow::given(level, &premises)
    }
}
