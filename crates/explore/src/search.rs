//! Attempts at an aim, each of which learns from how the one before went wrong.

use trigc_ir::level::list;
use trigc_scenario::Setting;

use crate::attempt::{Tactics, attempt};
use crate::lessons::Lessons;
use crate::play::{Aim, Context, Play, State};
use crate::route::Route;
use crate::wanted::Wanted;

/// After this many attempts that get no further, a level has been seen from every side.
const MOST_BARREN_ATTEMPTS: usize = 60;
/// The longest timers of real missions, in seconds.
const LONGEST_WAIT: u64 = 3 * 3600;
/// In seconds, by attempt.
const PATIENCE: [u64; 3] = [600, 20, 90];

/// A route that arrives, or else how far the best attempt came.
pub(crate) fn search(cx: &Context, aim: &Aim, setting: &Setting) -> Result<Route, String> {
    let mut start = Route::new(setting.clone());
    let (mut lessons, mut dice) = (Lessons::new(cx, aim), fastrand::Rng::with_seed(cx.seed));
    let (mut best, mut round, mut last_gain) = (None::<(usize, String)>, 0, 0);
    while round - last_gain < MOST_BARREN_ATTEMPTS && (round == 0 || !cx.effort.is_spent()) {
        let Some(mut play) = cx.begin(&start, aim) else { break };
        let tactics = Tactics {
            lessons: &lessons,
            wanders: true,
            is_thorough: round % 4 == 3,
            is_hasty: round % 2 == 1,
            is_reckless: round % 5 >= 2,
            patience: PATIENCE[round % PATIENCE.len()],
            endurance: LONGEST_WAIT,
            dice: (round >= 5).then(|| dice.fork()),
        };
        let wanted = cx.effort.within(cx.effort.left() / 2, || attempt(&mut play, tactics));
        if play.has_arrived() && play.faults == 0 {
            return Ok(play.route);
        }
        if best.as_ref().is_none_or(|best| best.0 < play.progress.novelty) {
            (best, last_gain) = (Some((play.progress.novelty, how_far(&play, &wanted))), round);
        }
        if play.state == State::Ended {
            lessons.learn_from_loss(&mut play);
        } else {
            inherit(&mut play, &wanted, round > 0, &mut start);
        }
        if round % 8 == 7 {
            lessons.doubt(&mut dice);
        }
        round += 1;
    }
    Err(best.map_or("the level does not start".to_owned(), |best| best.1))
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

fn how_far(play: &Play, wanted: &Wanted) -> String {
    let cx = play.cx;
    let fired = play.progress.triggers.values().iter().filter(|it| it.runs > 0).count();
    let names: Vec<_> = wanted.ready.iter().take(3).map(|&it| cx.words.name(it)).collect();
    let end = match (play.state, play.ender()) {
        (State::Arrived, _) => "arrived only with a script fault".to_owned(),
        (State::Ended, Some(at)) => {
            format!("ended with {}", cx.words.name(play.progress.firings[at].1.into()))
        }
        (State::Ended, None) => "ended before the goal".to_owned(),
        _ if cx.effort.is_spent() => "was still going when the budget ran out".to_owned(),
        _ if names.is_empty() => "had nothing left that leads to the goal".to_owned(),
        _ => format!("found no way to set off {}", list(&names, "or")),
    };
    format!("the best attempt fired {fired} of {} triggers, and {end}", cx.triggers.len())
}
