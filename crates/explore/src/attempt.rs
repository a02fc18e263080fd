//! One try at an aim: make the moves that the slice asks for, and wait when it asks for none.

use rustc_hash::FxHashMap;
use trigc_check::Site;
use trigc_ir::StepId;
use trigc_ir::level::Subject;
use trigc_scenario::Move;

use crate::lessons::Lessons;
use crate::play::{Aim, Play, State};
use crate::wanted::{Wanted, wanted};

/// How often one behaviour is worked at, which is enough to run most counters up.
const MOST_TRIES: u32 = 200;
/// How long a scene may keep the player's input before moves are made anyway, in seconds.
const LONGEST_SCENE: u64 = 240;
/// After this many seconds of waiting, what is wanted is worked out again.
const LONGEST_NAP: u64 = 20;
/// How many seconds the game gets to do by itself what a move could do for it.
const GRACE: u64 = 150;
/// How many seconds pass between two looks at a danger, or at a scene.
const WATCH: u64 = 3;

/// What earlier attempts have taught, and how this one differs from them.
pub(crate) struct Tactics<'a> {
    pub lessons: &'a Lessons,
    /// Whether a move is made at once that the game might make by itself.
    pub is_hasty: bool,
    /// Whether a banned move is made when nothing else is left. It may only have come too early.
    pub is_reckless: bool,
    /// Whether whatever else can be done is done before the aim.
    pub is_thorough: bool,
    /// Whether anything is done that the slice does not ask for.
    pub wanders: bool,
    /// How many seconds are waited for the aim before wandering.
    pub patience: u64,
    /// How many seconds are waited for what only time can bring.
    pub endurance: u64,
    /// With one, choices are made at random.
    pub dice: Option<fastrand::Rng>,
}

/// Which moves are made, and how often.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    /// Any but the banned, again after each progress.
    Wanted,
    /// Those of them that need no input.
    ByTheGame,
    /// Any but the banned, once.
    Aimless,
    Banned,
}

struct Attempt<'p, 'a> {
    play: &'p mut Play<'a>,
    tactics: Tactics<'p>,
    /// For each move made for a behaviour, the progress and its runs before it.
    made: FxHashMap<(Subject, String), (usize, u32)>,
    tries: FxHashMap<Subject, u32>,
    /// The lap in which every move for a behaviour has been made, and whether it can wait.
    exhausted: FxHashMap<Subject, (usize, bool)>,
    /// The lock that has been sat out in vain.
    endured: Option<Site>,
    /// How often every move that is worth making has been made, with something new to show for it.
    lap: usize,
    /// For how many ticks nothing new has happened.
    quiet: u64,
}

/// Plays on until the run arrives, ends or is stuck. Gives what was last wanted.
pub(crate) fn attempt(play: &mut Play, tactics: Tactics) -> Wanted {
    let cx = play.cx;
    let mut it = Attempt {
        play,
        tactics,
        made: FxHashMap::default(),
        tries: FxHashMap::default(),
        exhausted: FxHashMap::default(),
        endured: None,
        lap: 0,
        quiet: 0,
    };
    let (mut last, mut novelty, mut quiet_since) = (Wanted::default(), 0, 0);
    let mut lap_novelty = 0;
    it.take_precautions();
    it.play.run_to(cx.seconds(1).max(it.play.now()));
    while !it.play.is_over() && !cx.effort.is_spent() {
        it.sit_out_scene();
        it.take_precautions();
        if std::mem::replace(&mut novelty, it.play.progress.novelty) != novelty {
            quiet_since = it.play.now();
        }
        let quiet =
            if it.play.state == State::Idle { u64::MAX } else { it.play.now() - quiet_since };
        it.quiet = quiet;
        let sites = it.open_sites();
        last = wanted(it.play, sites);
        let is_impatient = it.tactics.wanders && quiet >= cx.seconds(it.tactics.patience);
        if it.play.is_over() || it.tactics.is_thorough && it.wander() {
            continue;
        }
        let (has_moved, waits) = it.work_at(&last.ready, Choice::Wanted);
        if has_moved || (is_impatient || it.tactics.wanders && !waits) && it.wander() {
            continue;
        }
        let is_desperate = it.tactics.is_reckless && (is_impatient || !waits);
        if is_desperate && it.work_at(&last.ready, Choice::Banned).0 {
            continue;
        }
        if std::mem::replace(&mut lap_novelty, novelty) != novelty
            && !matches!(it.play.aim, Aim::Win(_))
        {
            it.lap += 1;
            continue;
        }
        if quiet >= cx.seconds(if waits { it.tactics.endurance } else { it.tactics.patience }) {
            break;
        }
        let nap = quiet.clamp(cx.seconds(LONGEST_NAP), cx.seconds(10 * LONGEST_NAP));
        let nap = if it.tactics.lessons.watched.is_empty() { nap } else { cx.seconds(WATCH) };
        it.play.wait(nap, |progress| progress.novelty != novelty);
    }
    last
}

impl Attempt<'_, '_> {
    fn open_sites(&self) -> Vec<Site> {
        let is_open = |site: &Site| !self.play.progress.has_executed(*site);
        let aimed = self.play.aim.sites().iter().copied();
        let aimed = aimed.filter(|it| matches!(self.play.aim, Aim::Win(_)) || is_open(it));
        let Lessons { rescues, false_hopes, .. } = self.tactics.lessons;
        let aimed = aimed.filter(|it| !false_hopes.contains(&it.subject));
        rescues.iter().copied().filter(is_open).chain(aimed).collect()
    }

    fn take_precautions(&mut self) {
        let (cx, is_locked) = (self.play.cx, self.play.progress.lock.is_some());
        let watched = self.tactics.lessons.watched.iter();
        cx.effort.spend(10 * watched.len() as u64);
        let all = watched.filter_map(|&id| self.play.world().precaution(cx.level, id));
        let all = all.filter(|it| !(is_locked && it.needs_input)).fold(Move::default(), Move::and);
        _ = self.play.make(&all);
    }

    /// A player can do nothing while a scene has the input, but the game goes on.
    fn sit_out_scene(&mut self) {
        let cx = self.play.cx;
        let end = self.play.now() + cx.seconds(LONGEST_SCENE);
        while self.play.progress.lock.is_some_and(|lock| Some(lock) != self.endured) {
            if self.play.now() >= end || self.play.state != State::Busy || cx.effort.is_spent() {
                self.endured = self.play.progress.lock;
                return;
            }
            let sites = self.open_sites();
            let ready = wanted(self.play, sites).ready;
            if !self.work_at(&ready, Choice::ByTheGame).0 {
                self.play.wait(cx.seconds(WATCH), |progress| progress.lock.is_none());
            }
        }
    }

    /// Sets off something that has not fired yet. The scripts may work through the world in ways
    /// that the slice cannot see, as when a trigger hands the player an army.
    fn wander(&mut self) -> bool {
        let (cx, progress) = (self.play.cx, &self.play.progress);
        let fresh = cx.triggers.iter().filter(|&&id| progress.triggers[id].runs == 0);
        let sites = fresh.map(|&id| Site { subject: id.into(), step: StepId(0) });
        let sites: Vec<_> =
            sites.filter(|it| !self.tactics.lessons.shunned.contains(&it.subject)).collect();
        let mut ready = wanted(self.play, sites).ready;
        let ends = |it: &Subject| self.play.aim.sites().iter().any(|site| site.subject == *it);
        ready.retain(|it| !self.tactics.lessons.shunned.contains(it) && !ends(it));
        self.work_at(&ready, Choice::Aimless).0
    }

    /// Makes the first move that is worth making for any of `ready`. Tells whether there was one,
    /// and whether any of them only waits.
    fn work_at(&mut self, ready: &[Subject], choice: Choice) -> (bool, bool) {
        let (cx, mut ready, mut waits) = (self.play.cx, ready.to_vec(), false);
        self.tactics.dice.iter_mut().for_each(|dice| dice.shuffle(&mut ready));
        let has_laps = choice == Choice::Wanted && !matches!(self.play.aim, Aim::Win(_));
        for subject in ready {
            let state = if let Subject::Trigger(id) = subject {
                Some(&self.play.progress.triggers[id])
            } else {
                None
            };
            // Where many steps are wanted, something new elsewhere is no reason to try this again.
            let moment = match self.play.aim {
                _ if choice == Choice::Aimless => (0, 0),
                Aim::Win(_) => (self.play.progress.novelty, state.map_or(0, |it| it.runs)),
                _ => (self.lap, 0),
            };
            let tries = self.tries.get(&subject).copied().unwrap_or(0);
            let exhausted = self.exhausted.get(&subject).filter(|it| has_laps && it.0 == self.lap);
            waits |= exhausted.is_some_and(|it| it.1);
            if tries >= MOST_TRIES || exhausted.is_some() {
                continue;
            }
            cx.effort.spend(10);
            let mut moves = self.play.world().moves(cx.level, cx.words.sources, subject);
            let can_wait = moves.iter().any(Move::is_waiting);
            waits |= can_wait;
            let grace = if self.tactics.is_hasty { 0 } else { cx.seconds(GRACE) };
            if moves.first().is_some_and(Move::is_waiting) && self.quiet < grace {
                continue;
            }
            moves.retain(|it| !it.is_staged || matches!(self.play.aim, Aim::Steps(_)));
            moves.retain(|it| !it.is_waiting() && (choice != Choice::ByTheGame || !it.needs_input));
            let banned = &self.tactics.lessons.banned;
            moves.retain(|it| banned.contains(&it.words) == (choice == Choice::Banned));
            self.tactics.dice.iter_mut().for_each(|dice| dice.shuffle(&mut moves));
            // What has not been tried comes before what has, and that is tried again only after progress.
            let when_made = |it: &Move| self.made.get(&(subject, it.words.clone())).copied();
            let fresh = moves.into_iter().filter(|it| when_made(it) != Some(moment));
            let Some(next) = fresh.min_by_key(when_made) else {
                self.exhausted.extend(has_laps.then_some((subject, (self.lap, can_wait))));
                continue;
            };
            self.made.insert((subject, next.words.clone()), moment);
            self.tries.insert(subject, tries + 1);
            self.play.take_turn(&next);
            return (true, waits);
        }
        (false, waits)
    }
}
