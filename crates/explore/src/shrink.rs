//! Makes a route as short as it can be, by leaving things out and playing it again.

use crate::play::{Context, Play};
use crate::route::Route;

/// Shrinking is not searching, so it may go on a little past the budget.
const LEAST_EFFORT: u64 = 1_500_000;

/// `check` plays a route, and gives the run if it still does what it is for.
pub(crate) fn shrink<'a>(
    cx: &'a Context<'a>,
    route: Route,
    check: &dyn Fn(&Route) -> Option<Play<'a>>,
) -> Route {
    let locked_moves = check(&route).map_or(0, |play| play.locked_moves);
    let mut it = Shrinker { cx, route, locked_moves, check };
    cx.effort.within((cx.effort.left() / 2).max(LEAST_EFFORT), || {
        it.close_gaps();
        it.drop_moves();
        it.close_gaps();
        it.drop_inheritance();
    });
    it.route
}

struct Shrinker<'s, 'a> {
    cx: &'a Context<'a>,
    route: Route,
    /// A shorter route may make no more moves than this while the input is locked.
    locked_moves: usize,
    check: &'s dyn Fn(&Route) -> Option<Play<'a>>,
}

impl Shrinker<'_, '_> {
    fn adopt(&mut self, change: impl FnOnce(&mut Route)) -> bool {
        let mut candidate = self.route.clone();
        change(&mut candidate);
        let played = (!self.cx.effort.is_spent()).then(|| (self.check)(&candidate)).flatten();
        played
            .filter(|it| it.faults == 0 && it.locked_moves <= self.locked_moves)
            .map(|it| self.route = it.route)
            .is_some()
    }

    /// Halves first, then quarters, and so on down to single moves.
    fn drop_moves(&mut self) {
        let mut size = self.route.moves.len();
        while size > 0 {
            let mut start = 0;
            while start < self.route.moves.len() {
                let end = (start + size).min(self.route.moves.len());
                if !self.adopt(|route| drop(route.moves.drain(start..end))) {
                    start = end;
                }
            }
            size = if size == 1 { 0 } else { size.div_ceil(2).min(self.route.moves.len().max(1)) };
        }
    }

    /// Each move is brought forward to a second after the last one, or else after whichever
    /// firing in between it has to wait for.
    fn close_gaps(&mut self) {
        let second = self.cx.seconds(1);
        for index in 0..self.route.moves.len() {
            let Some(&(tick, _)) = self.route.moves.get(index) else { break };
            let before = index.checked_sub(1).map(|it| &self.route.moves[it]);
            let earliest = before.map_or(0, |(start, it)| start + it.ticks());
            let after = |moment: u64| (moment + 1).next_multiple_of(second);
            if tick <= after(earliest) + 2 * second || self.bring_forward(index, after(earliest)) {
                continue;
            }
            let Some(play) = (self.check)(&self.route) else { return };
            let firings = play.progress.firings.iter().map(|it| after(it.0));
            let mut moments: Vec<_> =
                firings.filter(|&it| after(earliest) < it && it + second < tick).collect();
            moments.dedup();
            // Too early fails and later works, so the first that works can be found by halves.
            _ = moments.partition_point(|&moment| !self.bring_forward(index, moment));
        }
    }

    /// The later moves follow it, but the end stays, since some waits count from the start.
    fn bring_forward(&mut self, index: usize, tick: u64) -> bool {
        let gain = self.route.moves.get(index).map_or(0, |it| it.0.saturating_sub(tick));
        gain == 0 || self.adopt(|route| route.moves[index..].iter_mut().for_each(|it| it.0 -= gain))
    }

    fn drop_inheritance(&mut self) {
        for index in (0..self.route.inherited.len()).rev() {
            self.adopt(|route| drop(route.inherited.remove(index)));
        }
    }
}
