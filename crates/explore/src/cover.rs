//! A few scenarios that together run as much of a level as can be run.

use rustc_hash::FxHashSet;
use trigc_check::Site;
use trigc_ir::level::{Effect, Need, Outcome, Subject};
use trigc_scenario::Setting;

use crate::attempt::{Tactics, attempt};
use crate::lessons::Lessons;
use crate::narrate::{Walkthrough, narrate};
use crate::play::{Aim, Context, Play};
use crate::route::Route;
use crate::search::search;

/// How many triggers one scenario is aimed at, which keeps it readable.
const BATCH: usize = 100;
/// After this many rounds without anything new, each trigger that is left gets a search of its own.
const MOST_BARREN_ROUNDS: usize = 3;
/// How many seconds a sweep waits when it has nothing left to try.
const PATIENCE: u64 = 120;
/// The first waits longer, for timers.
const ENDURANCE: u64 = 1800;

#[derive(Clone, Debug, Default)]
pub struct Cover {
    pub walkthroughs: Vec<Walkthrough>,
    /// Of those that the flow analysis does not rule out: how many ran, and how many there are.
    pub triggers: [usize; 2],
    pub steps: [usize; 2],
}

struct Coverer<'a> {
    cx: &'a Context<'a>,
    /// The steps that can run, in the level's order.
    possible: Vec<Site>,
    covered: FxHashSet<Site>,
    routes: Vec<(Route, Vec<Site>)>,
}

pub(crate) fn cover(cx: &Context, settings: &[Setting]) -> Cover {
    let can_run = |site: &Site| settings.iter().any(|it| cx.flow.reaches(*site).has(it.case));
    // A step that is not understood may attach anything, but no move can count on that.
    let is_carried = |site: &Site| {
        let carriers = cx.level.behaviour(site.subject).map_or(&[][..], |it| &it.carriers);
        carriers.is_empty()
            || carriers.iter().any(|it| it.needs != Need::Never)
            || cx.influences.on(site.subject).next().is_some()
    };
    let possible = acting_sites(cx).filter(can_run).filter(is_carried).collect();
    let mut it = Coverer { cx, possible, covered: FxHashSet::default(), routes: Vec::new() };
    // It has the whole budget again, and more of it for a large world.
    cx.effort.within(cx.effort.whole() * cx.triggers.len().div_ceil(2 * BATCH) as u64, || {
        cx.effort.within(cx.effort.left() / 3 * 2, || it.sweep(settings));
        it.hunt(settings);
    });
    it.finish()
}

fn acting_sites<'a>(cx: &'a Context) -> impl Iterator<Item = Site> + 'a {
    let sites = Site::all(cx.level).filter(|site| matches!(site.subject, Subject::Trigger(_)));
    sites.filter(|site| site.is_in(cx.level, cx.place) && site.step(cx.level).acts())
}

/// Every step, with those first whose words share the most with `phrase`.
pub(crate) fn likeliest_first(cx: &Context, phrase: &str) -> Vec<Site> {
    let phrase = phrase.to_lowercase();
    let clues: Vec<_> =
        phrase.split(|it: char| !it.is_alphanumeric()).filter(|it| it.len() > 2).collect();
    let said: Vec<_> = acting_sites(cx)
        .map(|site| (cx.words.say(&site.step(cx.level).says).to_lowercase(), site))
        .collect();
    // A word that few steps have says more than one that many have.
    let weights: Vec<_> = clues
        .iter()
        .map(|clue| said.len() / said.iter().filter(|it| it.0.contains(clue)).count().max(1))
        .collect();
    let score = |words: &str| {
        clues.iter().zip(&weights).filter(|it| words.contains(it.0)).map(|it| it.1).sum::<usize>()
    };
    let mut scored: Vec<_> =
        said.iter().map(|(words, site)| (std::cmp::Reverse(score(words)), *site)).collect();
    scored.sort();
    scored.into_iter().map(|it| it.1).collect()
}

impl Coverer<'_> {
    fn open(&self, setting: &Setting) -> Vec<Site> {
        let is_open = |site: &Site| {
            !self.covered.contains(site) && self.cx.flow.reaches(*site).has(setting.case)
        };
        self.possible.iter().copied().filter(is_open).collect()
    }

    /// Plays for many triggers at once, and leaves what ends the level for last.
    fn sweep(&mut self, settings: &[Setting]) {
        let (cx, mut barren) = (self.cx, 0);
        let endings = [Outcome::Win, Outcome::Lose]
            .map(|it| Site::with_effect(cx.level, Effect::End(it), cx.place));
        let endings: Vec<_> = endings.into_iter().flatten().collect();
        let (enders, mut dice) = (
            cx.influences.causes(cx.level, endings.iter().copied()),
            fastrand::Rng::with_seed(cx.seed),
        );
        for (round, setting) in settings.iter().cycle().enumerate() {
            let (before, open) = (self.covered.len(), self.open(setting));
            let triggers: Vec<_> = open.chunk_by(|one, next| one.subject == next.subject).collect();
            let batches = triggers.len().div_ceil(BATCH) as u64;
            for (index, batch) in (0..).zip(triggers.chunks(BATCH)) {
                let mut sites = batch.concat();
                sites.sort_by_key(|site| {
                    (
                        endings.iter().any(|it| it.subject == site.subject),
                        enders.contains(&site.subject),
                    )
                });
                let (start, aim) = (Route::new(cx.focused(setting, &sites)), Aim::Steps(sites));
                let Some(mut play) = cx.begin(&start, &aim) else { continue };
                let dice = (round >= settings.len()).then(|| dice.fork());
                let share = cx.effort.left() / (batches - index) / 2;
                let tactics = Tactics {
                    lessons: &Lessons::default(),
                    is_hasty: round % 2 == 1,
                    is_thorough: false,
                    is_reckless: false,
                    wanders: false,
                    patience: PATIENCE,
                    endurance: if round == 0 { ENDURANCE } else { PATIENCE },
                    dice,
                };
                cx.effort.within(share, || attempt(&mut play, tactics));
                self.keep(&play);
            }
            barren = if self.covered.len() > before { 0 } else { barren + 1 };
            if barren >= MOST_BARREN_ROUNDS.max(settings.len()) || cx.effort.is_spent() {
                break;
            }
        }
    }

    fn hunt(&mut self, settings: &[Setting]) {
        let cx = self.cx;
        let mut firsts = self.possible.clone();
        firsts.dedup_by_key(|site| site.subject);
        firsts.retain(|site| !self.covered.contains(site));
        for (index, &site) in firsts.iter().enumerate() {
            let setting = settings.iter().find(|it| cx.flow.reaches(site).has(it.case));
            let Some(setting) =
                setting.filter(|_| !self.covered.contains(&site) && !cx.effort.is_spent())
            else {
                continue;
            };
            let (aim, share) = (
                Aim::Steps(vec![site]),
                cx.effort.left() / (firsts.len() - index).div_ceil(3) as u64,
            );
            if let Ok(route) =
                cx.effort.within(share, || search(cx, &aim, &cx.focused(setting, &[site])))
            {
                let route = Route { length: route.length + cx.seconds(30), ..route };
                cx.replay(&route, &Aim::NONE).inspect(|play| self.keep(play));
            }
        }
    }

    fn keep(&mut self, play: &Play) {
        let ran: Vec<_> = self
            .possible
            .iter()
            .copied()
            .filter(|&site| play.progress.has_executed(site))
            .collect();
        if ran.iter().any(|site| !self.covered.contains(site)) {
            self.covered.extend(&ran);
            self.routes.push((play.route.until(play.progress.last_novelty + 1), ran));
        }
    }

    /// Leaves out the routes that later ones have made needless.
    fn finish(mut self) -> Cover {
        let (cx, mut needed) = (self.cx, self.covered.clone());
        self.routes.sort_by_key(|it| std::cmp::Reverse(it.1.len()));
        self.routes.retain(|(_, ran)| ran.iter().filter(|site| needed.remove(site)).count() > 0);
        let count = |sites: &mut dyn Iterator<Item = &Site>| {
            sites.map(|it| it.subject).collect::<FxHashSet<_>>().len()
        };
        Cover {
            walkthroughs: self
                .routes
                .iter()
                .map(|(route, _)| narrate(cx, route, &Aim::NONE, ""))
                .collect(),
            triggers: [count(&mut self.covered.iter()), count(&mut self.possible.iter())],
            steps: [self.covered.len(), self.possible.len()],
        }
    }
}
