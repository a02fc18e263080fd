//! Attempts at an aim, each of which learns from how the one before went wrong.

use rustc_hash::FxHashSet;
use trigc_check::Site;
use trigc_ir::level::{Control, Effect, Outcome, Subject, list};
use trigc_scenario::Setting;

use crate::attempt::{Tactics, attempt};
use crate::play::{Aim, Context, Play, State};
use crate::route::Route;
use crate::wanted::Wanted;

/// A small level has been seen from every side by then.
const MOST_ATTEMPTS: u64 = 60;
/// In seconds, by attempt.
const PATIENCE: [u64; 3] = [600, 20, 90];

/// A route that arrives, or else how far the best attempt came.
pub(crate) fn search(cx: &Context, aim: &Aim, setting: &Setting) -> Result<Route, String> {
    let mut start = Route::new(setting.clone());
    let mut learnt = Tactics { shunned: shunned(cx, aim), wanders: true, ..Tactics::default() };
    let (mut dice, mut best) = (fastrand::Rng::with_seed(cx.seed), None::<(usize, String)>);
    for round in 0..MOST_ATTEMPTS {
        let Some(mut play) = cx.begin(&start, aim) else { break };
        let tactics = Tactics {
            is_thorough: round % 4 == 3,
            patience: PATIENCE[round as usize % PATIENCE.len()],
            dice: (round >= 5).then(|| dice.fork()),
            ..learnt.clone()
        };
        let wanted = cx.effort.within(cx.effort.left() / 2, || attempt(&mut play, tactics));
        if play.has_arrived() && play.faults == 0 {
            return Ok(play.route);
        }
        if best.as_ref().is_none_or(|best| best.0 < play.progress.novelty) {
            best = Some((play.progress.novelty, how_far(&mut play, &wanted)));
        }
        if play.state == State::Ended {
            learn_from_loss(&play, &mut learnt);
        } else {
            inherit(&mut play, &wanted, round > 0, &mut start);
        }
        // A ban may have been a wrong guess, so none lasts for ever.
        if round % 8 == 7 {
            let mut banned: Vec<_> = learnt.banned.drain().collect();
            banned.sort();
            learnt.banned.extend(banned.into_iter().filter(|_| dice.bool()));
        }
        if cx.effort.is_spent() {
            break;
        }
    }
    Err(best.map_or("the level does not start".to_owned(), |best| best.1))
}

fn shunned(cx: &Context, aim: &Aim) -> FxHashSet<Subject> {
    let helpful = cx.influences.causes(cx.level, aim.sites().iter().copied());
    let losses: Vec<_> =
        Site::with_effect(cx.level, Effect::End(Outcome::Lose), cx.place).collect();
    let harmful = cx
        .influences
        .causes(cx.level, losses.iter().copied())
        .into_iter()
        .filter(|it| !helpful.contains(it));
    harmful.chain(losses.iter().map(|site| site.subject)).collect()
}

/// Bans the move that set the loss off, and wants whatever would have stopped it.
fn learn_from_loss(play: &Play, learnt: &mut Tactics) {
    let (cx, firings) = (play.cx, &play.progress.firings);
    let ends =
        |id| cx.level.triggers[id].behaviour.effects().any(|it| matches!(it.1, Effect::End(_)));
    let (mut at, mut is_blamed) = (firings.iter().rposition(|it| ends(it.1)), false);
    while let Some(index) = at {
        let (tick, subject) = (firings[index].0, Subject::Trigger(firings[index].1));
        let stoppers =
            [Control::Disable, Control::Destroy].map(|it| cx.influences.switches(subject, it));
        for site in stoppers.into_iter().flatten().filter(|it| it.subject != subject) {
            if !learnt.rescues.contains(&site) && !learnt.shunned.contains(&site.subject) {
                learnt.rescues.push(site);
            }
        }
        let just_before = play.route.moves.iter().rfind(|(start, made)| {
            let length: u64 = made.phrases.iter().map(|it| it.1).sum();
            (*start..=start + length + cx.seconds(1)).contains(&tick)
        });
        if let Some((_, culprit)) = just_before.filter(|_| !is_blamed) {
            is_blamed = learnt.banned.insert(culprit.words.clone());
        }
        let mut causes = cx.influences.direct_causes(cx.level, subject);
        causes.extend(
            causes
                .clone()
                .into_iter()
                .filter(|it| matches!(it, Subject::Item(_)))
                .flat_map(|it| cx.influences.direct_causes(cx.level, it)),
        );
        at = firings[..index].iter().rposition(|it| causes.contains(&it.1.into()));
    }
}

/// Takes it that an earlier level has set a variable that is waited for in vain.
fn inherit(play: &mut Play, wanted: &Wanted, even_if_written_here: bool, start: &mut Route) {
    let level = play.cx.level;
    let candidates = wanted.inheritable.iter().filter(|it| even_if_written_here || !it.2);
    let mut setups =
        candidates.filter_map(|&(item, value, _)| play.world().inheritance(level, item, value));
    let fresh = setups.find(|it| !start.inherited.contains(it));
    start.inherited.extend(fresh);
}

fn how_far(play: &mut Play, wanted: &Wanted) -> String {
    let cx = play.cx;
    let fired = play.progress.triggers.values().iter().filter(|it| it.runs > 0).count();
    let names: Vec<_> = wanted.ready.iter().take(3).map(|&it| cx.words.name(it)).collect();
    let last = play.progress.firings.last().map(|it| cx.words.name(it.1.into()));
    let end = match (play.state, last) {
        (State::Arrived, _) => "arrived only with a script fault".to_owned(),
        (State::Ended, Some(last)) => format!("ended with {last}"),
        _ if cx.effort.is_spent() => "was still going when the budget ran out".to_owned(),
        _ if names.is_empty() => "had nothing left that leads to the goal".to_owned(),
        _ => format!("found no way to set off {}", list(&names, "or")),
    };
    format!("the best attempt fired {fired} of {} triggers, and {end}", cx.triggers.len())
}
