//! Ways of playing after which the level can never end, or the player never moves again.
//!
//! Each is a played run, and a proof from the state that the run leaves.

use std::mem::{Discriminant, discriminant};

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_check::{Obstacles, Site, in_words};
use trigc_diagnostics::Span;
use trigc_ir::StepId;
use trigc_ir::level::{Effect, Outcome, Quotes, Subject, Words};
use trigc_scenario::{Endings, Move};

use crate::narrate::{Walkthrough, narrate};
use crate::play::{Aim, Context, Play};
use crate::route::Route;
use crate::search::search;
use crate::shrink::shrink;
use crate::wanted::wanted;

/// How many seconds an accident has to show what it leads to.
const AFTERMATH: u64 = 3;
/// How many seconds a trapped level is watched, in case it ends by itself.
const WATCH: u64 = 600;
/// How many seconds of a level are played that has no route.
const OPENING: u64 = 120;
/// How many runs with one cause are watched before it is taken to be harmless.
const MOST_WATCHES: u32 = 4;
const MOST_TRAPS: usize = 8;

#[derive(Clone, Debug)]
pub struct Trap {
    pub message: String,
    /// The step that locks the input, or the win that can no longer be reached.
    pub span: Span,
    pub walkthrough: Walkthrough,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Locked(Site),
    Endless,
}

/// Looks along the winning route, and then along a way to each scene that it passes by.
pub(crate) fn find(cx: &Context, base: &Route, endings: Endings) -> Vec<Trap> {
    let sites = |effect| Site::with_effect(cx.level, effect, cx.place);
    let stakes = [Effect::End(Outcome::Win), Effect::UnlockInput, Effect::LockInput].map(sites);
    let stakes: Vec<_> = stakes.into_iter().flatten().collect();
    let at_stake = cx.influences.causes(cx.level, stakes.iter().copied());
    let mut finder =
        Finder { cx, endings, stakes, at_stake, traps: Vec::new(), watches: FxHashMap::default() };

    let base = Route { length: base.length.max(cx.seconds(OPENING)), ..base.clone() };
    let mut scenes: Vec<_> = sites(Effect::LockInput).collect();
    scenes.retain(|&site| cx.flow.reaches(site).has(base.setting.case));
    let mut next = Some((base.clone(), 0));
    while let Some((route, from)) = next {
        if let Some(play) = cx.replay(&route, &Aim::NONE) {
            scenes.retain(|&site| !play.progress.has_executed(site));
        }
        let share = cx.effort.left() / if scenes.is_empty() { 1 } else { 2 };
        cx.effort.within(share, || finder.look_along(&route, from));
        next = std::iter::from_fn(|| scenes.pop().filter(|_| !cx.effort.is_spent()))
            .find_map(|scene| way_to(cx, scene, &base));
    }
    finder.traps
}

/// A route through a scene, and the tick at which the scene begins.
fn way_to(cx: &Context, scene: Site, base: &Route) -> Option<(Route, u64)> {
    let (aim, share) = (Aim::Steps(vec![scene]), cx.effort.left() / 8);
    let route = cx.effort.within(share, || search(cx, &aim, &base.setting)).ok()?;
    let begins = route.length;
    Some((Route { length: begins + cx.seconds(OPENING), ..route }, begins))
}

struct Finder<'a> {
    cx: &'a Context<'a>,
    endings: Endings,
    /// The steps that win, or take or give the input, and what has a part in them.
    stakes: Vec<Site>,
    at_stake: FxHashSet<Subject>,
    traps: Vec<Trap>,
    /// By what is lost and why. Two scenes that lock for one reason are one trap.
    watches: FxHashMap<(Discriminant<Kind>, Option<Subject>), u32>,
}

impl Finder<'_> {
    /// Tries each accident and each move out of turn, at the moments along `base` when it is new.
    fn look_along(&mut self, base: &Route, from: u64) {
        let (cx, aim) = (self.cx, Aim::NONE);
        for (tick, deviation) in deviations(cx, base, from, &self.at_stake) {
            if cx.effort.is_spent() || self.traps.len() == MOST_TRAPS {
                break;
            }
            let Some((kind, mut play)) = try_out(cx, base, tick, &deviation, &aim) else {
                continue;
            };
            let cause = explain(&mut play, kind);
            let (route, watched) = (
                play.route.clone(),
                self.watches.entry((discriminant(&kind), cause.root)).or_insert(0),
            );
            *watched += 1;
            if *watched <= MOST_WATCHES && stays_so(&mut play, kind) {
                *watched = MOST_WATCHES;
                self.traps.push(self.tell(route, kind, cause));
            }
        }
    }

    fn tell(&self, route: Route, kind: Kind, Cause { span, root, reason }: Cause) -> Trap {
        let (cx, aim, endings) = (self.cx, Aim::NONE, self.endings);
        let still_traps = |route: &Route| {
            let mut play = cx.replay(route, &aim)?;
            (kind_of(&mut play) == Some(kind) && explain(&mut play, kind).root == root)
                .then_some(play)
        };
        let shortest = shrink(cx, route.clone(), &still_traps);
        let holds = |mut play: Play| cx.effort.within(u64::MAX, || stays_so(&mut play, kind));
        let route = if cx.replay(&shortest, &aim).is_some_and(holds) { shortest } else { route };
        let (what, ending) = match kind {
            Kind::Locked(_) => ("input stays locked", endings.locked.unwrap_or(endings.undecided)),
            Kind::Endless => ("the level can be neither won nor lost", endings.undecided),
        };
        let after = route.moves.last().map(|it| format!(" after this move: {}", it.1.words));
        let message = format!("{what}{}; {reason}", after.unwrap_or_default());
        // Whatever only waited for the moves that have been left out is not worth waiting for.
        let settled = route.moves.last().map_or(0, |it| it.0 + it.1.ticks()) + cx.seconds(60);
        let brief = Route { length: settled, ..route.clone() };
        let length =
            if still_traps(&brief).is_some() { settled } else { route.length + cx.seconds(60) };
        let told = Aim::Win(self.stakes.clone());
        Trap { message, span, walkthrough: narrate(cx, &Route { length, ..route }, &told, ending) }
    }
}

/// First nothing at all, then what bears on the win or the input, and then the rest.
fn deviations(
    cx: &Context,
    base: &Route,
    from: u64,
    at_stake: &FxHashSet<Subject>,
) -> Vec<(u64, Move)> {
    let (aim, mut found, mut seen) =
        (Aim::NONE, vec![(0, from, Move::default())], FxHashSet::default());
    let Some(mut play) = cx.replay(&base.until(from), &aim) else { return Vec::new() };
    let mut planned = base.moves.iter().filter(|it| it.0 >= from).peekable();
    play.run_to(1);
    while !play.is_over() && play.now() < base.length && !cx.effort.is_spent() {
        let fresh = cx.triggers.iter().filter(|&&id| !play.is_spent(id));
        let sites: Vec<_> = fresh.map(|&id| Site { subject: id.into(), step: StepId(0) }).collect();
        let ready: FxHashSet<_> = wanted(&mut play, sites).ready.into_iter().collect();
        for (subject, _) in
            cx.level.behaviours().filter(|it| at_stake.contains(&it.0) || ready.contains(&it.0))
        {
            let mut moves = play.world().accidents(cx.level, subject);
            moves.retain(|_| at_stake.contains(&subject));
            // A player whose input is locked makes no move, though things can still befall them.
            if play.progress.lock.is_none() {
                moves.extend(play.world().moves(cx.level, cx.words.sources, subject));
            }
            let is_new = |it: &Move| {
                !it.is_waiting() && seen.insert((it.words.clone(), ready.contains(&subject)))
            };
            let rank = if at_stake.contains(&subject) { 1 } else { 2 };
            found.extend(moves.into_iter().filter(is_new).map(|it| (rank, play.now(), it)));
        }
        let (novelty, next) =
            (play.progress.novelty, planned.peek().map_or(base.length, |it| it.0));
        // Teams move during a scene, and may come within reach of an enemy.
        let next = if play.progress.lock.is_some() {
            next.min(play.now() + cx.seconds(AFTERMATH))
        } else {
            next
        };
        while play.now() < next && play.progress.novelty == novelty && !play.is_over() {
            play.run_to(play.now() + 1);
        }
        if let Some((_, next)) = planned.next_if(|it| it.0 <= play.now()) {
            _ = play.make(next);
        }
    }
    found.sort_by_key(|it| it.0);
    found.into_iter().map(|(_, tick, it)| (tick, it)).collect()
}

/// Plays `base` with one more move. Only if that takes a possibility away is the rest played.
fn try_out<'a>(
    cx: &'a Context<'a>,
    base: &Route,
    tick: u64,
    deviation: &Move,
    aim: &'a Aim,
) -> Option<(Kind, Play<'a>)> {
    let mut play = cx.replay(&base.until(tick), aim)?;
    play.make(deviation).ok()?;
    play.run_to(play.now() + cx.seconds(AFTERMATH));
    let (delay, case) = (play.now() - tick, base.setting.case);
    if play.is_over() {
        return None;
    }
    let prospects = play.prospects();
    let is_lost =
        |site: Site| cx.flow.reaches(site).has(case) && !prospects.reaches(site).has(case);
    let stakes = [Effect::End(Outcome::Win), Effect::UnlockInput]
        .map(|it| Site::with_effect(cx.level, it, cx.place));
    let lost: Vec<_> = stakes.into_iter().flatten().filter(|&site| is_lost(site)).collect();
    if !deviation.is_waiting() && lost.iter().all(|&site| play.progress.has_executed(site)) {
        return None;
    }
    let rest = base.moves.iter().filter(|it| it.0 >= tick).map(|it| (it.0 + delay, Some(&it.1)));
    for (tick, next) in rest.chain([(base.length + delay, None)]) {
        let mut novelty = usize::MAX;
        while play.now() < tick && !play.is_over() {
            if std::mem::replace(&mut novelty, play.progress.novelty) != novelty
                && let Some(kind) = kind_of(&mut play)
            {
                return Some((kind, play));
            }
            play.run_to(tick.min(play.now() + cx.seconds(AFTERMATH)));
        }
        next.inspect(|next| _ = play.make(next));
    }
    Some((kind_of(&mut play)?, play))
}

fn kind_of(play: &mut Play) -> Option<Kind> {
    let (place, case, lock) = (play.cx.place, play.route.setting.case, play.progress.lock);
    let is_decided = play.is_over() || has_ending(play);
    let is_scripted = play.cx.level.places[place].objective == trigc_ir::level::Objective::Scripted;
    let prospects = (!is_decided).then(|| play.prospects())?;
    match lock.filter(|_| !prospects.can(Effect::UnlockInput, place).has(case)) {
        Some(lock) => Some(Kind::Locked(lock)),
        None => (is_scripted && !prospects.can_end(place).has(case)).then_some(Kind::Endless),
    }
}

/// Whether an ending has been given, which the game may take a while to act on.
fn has_ending(play: &Play) -> bool {
    let endings = [Outcome::Win, Outcome::Lose]
        .map(|it| Site::with_effect(play.cx.level, Effect::End(it), play.cx.place));
    endings.into_iter().flatten().any(|site| play.progress.has_executed(site))
}

/// A closing scene keeps the input too, but then the level ends.
fn stays_so(play: &mut Play, kind: Kind) -> bool {
    play.wait(play.cx.seconds(WATCH), |_| false);
    !play.cx.effort.is_spent() && play.faults == 0 && kind_of(play) == Some(kind)
}

struct Cause {
    span: Span,
    /// What the chain ends in.
    root: Option<Subject>,
    /// The chain in words.
    reason: String,
}

fn explain(play: &mut Play, kind: Kind) -> Cause {
    let (cx, case) = (play.cx, play.route.setting.case);
    let effect =
        if kind == Kind::Endless { Effect::End(Outcome::Win) } else { Effect::UnlockInput };
    let was_open =
        |site: &Site| cx.flow.reaches(*site).has(case) && !play.progress.has_executed(*site);
    let missed = Site::with_effect(cx.level, effect, cx.place).find(was_open);
    let words = Words { quotes: Quotes::Back, ..cx.words };
    let obstacles = Obstacles { flow: &play.prospects(), influences: cx.influences, words, case };
    let chain = missed.map(|site| obstacles.before_step(site)).unwrap_or_default();
    let site = if let Kind::Locked(lock) = kind { Some(lock) } else { missed };
    let span = site.map_or(cx.level.places[cx.place].span, |site| site.step(cx.level).says.span);
    let reason = if chain.is_empty() {
        "nothing is left that would change that".to_owned()
    } else {
        in_words(&chain)
    };
    Cause { span, root: chain.last().map(|it| it.subject), reason }
}
