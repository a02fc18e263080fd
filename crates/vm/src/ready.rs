//! The tasks that are due when a drain begins, given out in order.
//!
//! Tasks go to sleep in the order in which they run, so they come out of the wheel as a few runs
//! that are sorted already: one for each tick at which some of them went to sleep.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use crate::heap::extend;

/// Tasks run in order of key, and then of slot.
pub(crate) type Turn = (i64, u32);

/// With more runs than this, sorting is cheaper than looking at each for every task.
const MOST_RUNS: usize = 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ready {
    turns: Vec<Turn>,
    /// What is left of each run, with its earliest turn last. The run to take from is the last.
    runs: Vec<Run>,
}

#[derive(Clone, Debug)]
struct Run {
    earliest: Turn,
    rest: Range<usize>,
}

impl Ready {
    #[inline]
    pub(crate) fn push(&mut self, turn: Turn) {
        if self.turns.len() == self.turns.capacity() {
            return extend(&mut self.turns, 1, turn);
        }
        self.turns.push(turn);
    }

    /// Comes after the last `push` and before the first `pop`.
    pub(crate) fn arrange(&mut self) {
        let mut start = 0;
        while let Some(rest) = self.turns.get_mut(start..).filter(|rest| !rest.is_empty()) {
            if self.runs.len() == MOST_RUNS {
                rest.sort_unstable_by_key(|&turn| Reverse(turn));
            }
            let rises = matches!(*rest, [first, second, ..] if first < second);
            let length = 1 + rest.windows(2).take_while(|it| (it[0] < it[1]) == rises).count();
            if rises {
                rest[..length].reverse();
            }
            self.runs.push(Run { earliest: rest[length - 1], rest: start..start + length - 1 });
            self.settle();
            start += length;
        }
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<Turn> {
        self.runs.last().map(|run| run.earliest)
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<Turn> {
        let Some(run) = self.runs.last_mut() else {
            self.turns.clear();
            return None;
        };
        let turn = run.earliest;
        if let Some(next) = run.rest.next_back() {
            run.earliest = self.turns[next];
            self.settle();
        } else {
            self.runs.pop();
        }
        Some(turn)
    }

    /// Moves the last run to its place among the others.
    #[inline(always)]
    fn settle(&mut self) {
        let mut runs = &mut self.runs[..];
        while let [.., before, last] = runs
            && before.earliest < last.earliest
        {
            core::mem::swap(before, last);
            runs = runs.split_last_mut().map_or(&mut [], |(_, earlier)| earlier);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn turns_come_out_in_order_however_they_go_in() {
        let (mut random, mut ready) = (Random(1), Ready::default());
        for count in 0..200 {
            let mut turns = Vec::from_iter((0..count).map(|slot| (random.below(50), slot)));
            turns.chunks_mut(1 + random.below(60) as usize).for_each(<[_]>::sort_unstable);
            turns.iter().for_each(|&turn| ready.push(turn));
            ready.arrange();
            turns.sort_unstable();
            assert_eq!(Vec::from_iter(core::iter::from_fn(|| ready.pop())), turns);
        }
    }
}
