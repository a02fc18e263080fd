//! Finds out by playing whether a level can be won, where it can trap a player, and how to reach
//! as much of it as possible. Internal to trigc.
//!
//! Invariant: no file, clock or dialect in here, and no interpreter. The Level proves "cannot" and
//! says what is worth trying, a world says which moves can cause it, and only the VM proves "can".
//! The same [`Unit`] and [`Options`] always give the same [`Exploration`].

mod attempt;
mod budget;
mod cover;
mod lessons;
mod narrate;
mod play;
mod progress;
mod route;
mod search;
mod shrink;
mod traps;
mod wanted;

use rustc_hash::FxHashSet;
use trigc_check::{Flow, Influences, Site, Unwinnable};
use trigc_diagnostics::{Sources, Span};
use trigc_ir::level::{Cases, Effect, Level, Objective, Outcome, Quotes, Words};
use trigc_ir::{PlaceId, TriggerId};
use trigc_scenario::trace::Remark;
use trigc_scenario::{Expectation, Refusal, Session, Setting, Stage};

pub use budget::Budget;
pub use cover::Cover;
pub use narrate::{Chapter, Walkthrough};
pub use traps::Trap;

use play::{Aim, Context};

/// What is worked out once for all the places of a level.
pub struct Analysis<'a> {
    flow: Flow<'a>,
    influences: Influences,
}

impl<'a> Analysis<'a> {
    pub fn of(level: &'a Level) -> Self {
        Self { flow: Flow::of(level), influences: Influences::of(level) }
    }
}

/// One place of a level, and the program that was built from it with its statements observed.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub analysis: &'a Analysis<'a>,
    pub place: PlaceId,
    pub sources: &'a Sources,
    /// Sets a fresh stage for each run.
    pub stage: &'a dyn Fn() -> Result<Stage, Refusal>,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seed: u64,
    pub budget: Budget,
    /// In place of the dialect's own goal: the words, and what they were read as.
    pub goal: Option<(String, Expectation)>,
    pub looks_for_traps: bool,
    pub covers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A route was played to the goal, and in no case is that proved impossible.
    Winnable,
    /// In some case, provably.
    Unwinnable,
    Unknown,
    NoGoal,
}

#[derive(Clone, Debug, Default)]
pub struct Exploration {
    pub has_goal: bool,
    /// Each with the cases in which it reaches the goal.
    pub routes: Vec<(Cases, Walkthrough)>,
    pub proof: Option<Unwinnable>,
    /// Where there is neither a route nor a proof.
    pub unknown: Option<Unknown>,
    pub traps: Vec<Trap>,
    pub cover: Option<Cover>,
    /// How many triggers do anything here.
    pub triggers: usize,
    /// Those that fired in some run.
    pub fired: FxHashSet<TriggerId>,
    /// Those that provably never can.
    pub impossible: Vec<TriggerId>,
    /// The first fault of each line, with where that is.
    pub faults: Vec<(Remark, Span)>,
}

/// How far a search came that found nothing.
#[derive(Clone, Debug)]
pub struct Unknown {
    pub cases: Cases,
    pub reason: String,
}

impl Exploration {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self { has_goal: false, .. } => Verdict::NoGoal,
            Self { proof: Some(_), .. } => Verdict::Unwinnable,
            _ if self.routes.is_empty() => Verdict::Unknown,
            _ => Verdict::Winnable,
        }
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Winnable => "winnable",
            Self::Unwinnable => "unwinnable",
            Self::Unknown => "unknown",
            Self::NoGoal => "no-goal",
        }
    }
}

pub fn explore(unit: Unit, options: &Options) -> Result<Exploration, Refusal> {
    let Analysis { flow, influences } = unit.analysis;
    let (level, mut session) = (flow.level(), Session::open((unit.stage)()?, None)?);
    let (endings, settings) = (session.world().endings(), session.world().settings(level));
    let other_settings = session.world().other_settings(level);
    let cx = Context::new(unit, options, session);
    let wins: Vec<_> = Site::with_effect(level, Effect::End(Outcome::Win), unit.place).collect();
    let is_to_be_won = match level.places[unit.place].objective {
        Objective::None => false,
        Objective::Open => !wins.is_empty(),
        Objective::Scripted => true,
    };
    let mut found = Exploration::default();
    match (&options.goal, endings.filter(|_| is_to_be_won)) {
        (Some((phrase, expectation)), _) => {
            let aim = Aim::Expectation(expectation, cover::likeliest_first(&cx, phrase));
            find_routes(&cx, &aim, &settings[..settings.len().min(1)], phrase, &mut found);
        }
        (None, Some(endings)) => {
            let words = Words::new(level, unit.sources, Quotes::Back);
            found.proof = Unwinnable::prove(flow, influences, unit.place, words);
            let ruled_out = found.proof.as_ref().map_or(Cases::NONE, |proof| proof.cases);
            let open: Vec<_> =
                settings.iter().filter(|it| !ruled_out.has(it.case)).cloned().collect();
            let routes = find_routes(&cx, &Aim::Win(wins), &open, endings.won, &mut found);
            if options.looks_for_traps {
                let idle = open.first().map(|setting| route::Route::new(setting.clone()));
                let base = routes.into_iter().next().or(idle);
                found.traps = base.map(|base| traps::find(&cx, &base, endings)).unwrap_or_default();
            }
        }
        (None, None) => {}
    }
    if options.covers {
        found.cover = Some(cover::cover(&cx, &[settings, other_settings].concat()));
    }
    let is_impossible = |id: &TriggerId| (flow.runs(*id) & level.all_cases()).is_empty();
    found.impossible = cx.triggers.iter().copied().filter(is_impossible).collect();
    (found.triggers, found.fired) = (cx.triggers.len(), cx.fired.take());
    found.faults = cx.faults.take().into_values().collect();
    Ok(found)
}

/// A route that works in one setting is tried in the next before any search.
fn find_routes(
    cx: &Context,
    aim: &Aim,
    settings: &[Setting],
    ending: &str,
    found: &mut Exploration,
) -> Vec<route::Route> {
    found.has_goal = true;
    let mut routes = Vec::<route::Route>::new();
    for (index, setting) in settings.iter().enumerate() {
        let case = Cases(1 << setting.case);
        let serves = |route: &route::Route| {
            cx.replay(&route.with(setting), aim).is_some_and(|it| it.has_arrived())
        };
        if let Some(at) = routes.iter().position(serves) {
            found.routes[at].0 = found.routes[at].0 | case;
            continue;
        }
        // Each setting leaves something for the next, and the last for the traps.
        let share = cx.effort.left() / (settings.len() - index).min(2) as u64 * 3 / 4;
        match cx.effort.within(share, || search::search(cx, aim, setting)) {
            Ok(route) => {
                let route = shrink::shrink(cx, route, &|route| {
                    cx.replay(route, aim).filter(|it| it.has_arrived())
                });
                found.routes.push((case, narrate::narrate(cx, &route, aim, ending)));
                routes.push(route);
            }
            Err(reason) => {
                let unknown = found.unknown.get_or_insert(Unknown { cases: case, reason });
                unknown.cases = unknown.cases | case;
            }
        }
    }
    routes
}
