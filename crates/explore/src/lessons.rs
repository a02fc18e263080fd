//! What attempts that were lost teach the next.

use rustc_hash::FxHashSet;
use trigc_check::Site;
use trigc_ir::TriggerId;
use trigc_ir::level::{Control, Effect, Need, Outcome, Subject};

use crate::play::{Aim, Context, Play};

/// How many triggers of the chain that led to a loss are looked at.
const LONGEST_CHAIN: usize = 8;

#[derive(Default)]
pub(crate) struct Lessons {
    /// Moves, by their words.
    pub banned: FxHashSet<String>,
    /// Steps that would stop what lost an earlier attempt.
    pub rescues: Vec<Site>,
    /// Those that lead to a loss, and not to the aim.
    pub shunned: FxHashSet<Subject>,
    /// Those that might have been the win, and turned out to be a loss.
    pub false_hopes: FxHashSet<Subject>,
    /// The triggers that the world is asked to forestall.
    pub watched: Vec<TriggerId>,
}

impl Lessons {
    pub(crate) fn new(cx: &Context, aim: &Aim) -> Self {
        let mut lessons = Self::default();
        lessons.shun_losses(cx, aim);
        lessons
    }

    fn shun_losses(&mut self, cx: &Context, aim: &Aim) {
        let hopes = aim.sites().iter().filter(|it| !self.false_hopes.contains(&it.subject));
        let helpful = cx.influences.causes(cx.level, hopes.copied());
        let losses: Vec<_> =
            Site::with_effect(cx.level, Effect::End(Outcome::Lose), cx.place).collect();
        let causes = cx.influences.causes(cx.level, losses.iter().copied());
        self.shunned = causes.into_iter().filter(|it| !helpful.contains(it)).collect();
        self.shunned.extend(losses.iter().map(|site| site.subject));
    }

    /// A ban may have been a wrong guess, so none lasts for ever.
    pub(crate) fn doubt(&mut self, dice: &mut fastrand::Rng) {
        let mut banned: Vec<_> = self.banned.drain().collect();
        banned.sort();
        self.banned.extend(banned.into_iter().filter(|_| dice.bool()));
        self.watched.retain(|_| dice.u8(..4) > 0);
    }

    /// Wants whatever would have stopped the loss. Unless that can be forestalled, it bans the
    /// move that set it off.
    pub(crate) fn learn_from_loss(&mut self, play: &mut Play) {
        let (cx, chain) = (play.cx, chain_of_loss(play));
        let Some(ender) = chain.first().map(|it| Subject::from(it.1)) else { return };
        if matches!(play.aim, Aim::Win(wins) if wins.iter().any(|it| it.subject == ender))
            && Site::with_effect(cx.level, Effect::End(Outcome::Lose), cx.place)
                .any(|it| it.subject == ender)
            && self.false_hopes.insert(ender)
        {
            self.shun_losses(cx, play.aim);
        }
        for site in chain.iter().flat_map(|it| stoppers(cx, it.1)) {
            if !self.rescues.contains(&site) && !self.shunned.contains(&site.subject) {
                self.rescues.push(site);
            }
        }
        let mut unwatched = chain.iter().map(|it| it.1).filter(|it| !self.watched.contains(it));
        if let Some(id) = unwatched.find(|&id| play.world().precaution(cx.level, id).is_some()) {
            return self.watched.push(id);
        }
        let just_before = |tick: u64| {
            let mut moves = play.route.moves.iter();
            moves.rfind(|(start, it)| (*start..=start + it.ticks() + cx.seconds(1)).contains(&tick))
        };
        let mut culprits = chain.iter().filter_map(|it| just_before(it.0));
        _ = culprits.any(|(_, culprit)| self.banned.insert(culprit.words.clone()));
    }
}

/// The firings that led to the end of a run, with their ticks, the last one first.
fn chain_of_loss(play: &Play) -> Vec<(u64, TriggerId)> {
    let (cx, firings) = (play.cx, &play.progress.firings);
    let cause_of = |&index: &usize| {
        let direct = cx.influences.direct_causes(cx.level, firings[index].1.into());
        let items = direct.iter().filter(|it| matches!(it, Subject::Item(_)));
        let through: Vec<_> =
            items.flat_map(|&it| cx.influences.direct_causes(cx.level, it)).collect();
        let is_cause = |it: Subject| direct.contains(&it) || through.contains(&it);
        firings[..index].iter().rposition(|it| is_cause(it.1.into()))
    };
    let chain = std::iter::successors(play.ender(), cause_of);
    chain.take(LONGEST_CHAIN).map(|index| firings[index]).collect()
}

/// The steps that switch a trigger off, or give a variable a value with which it cannot fire.
fn stoppers(cx: &Context, id: TriggerId) -> Vec<Site> {
    let switches =
        [Control::Disable, Control::Destroy].map(|it| cx.influences.switches(id.into(), it));
    let mut sites: Vec<_> = switches.into_iter().flatten().collect();
    for clause in &cx.level.triggers[id].behaviour.guard {
        if let Need::Variable(variable, test, number) = clause.needs {
            let spoils =
                |effect| matches!(effect, Effect::Write(_, Some(it)) if !test.passes(it, number));
            let writes = cx.influences.direct(variable.into());
            sites.extend(writes.iter().filter(|it| spoils(it.1)).map(|it| it.0));
        }
    }
    sites.retain(|it| it.subject != id.into());
    sites
}
