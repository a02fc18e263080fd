//! The tasks that are due when a drain begins, given out in order.
//!
//! Tasks go to sleep in the order in which they run, so they come out of the wheel as a few runs
//! that are sorted already: one for each tick at which some of them went to sleep.

use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::heap::extend;

/// Tasks run in order of key, and then of slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Turn(i128);

impl Turn {
    #[inline(always)]
    pub(crate) fn new(key: i64, slot: u32) -> Self {
        Self(i128::from(key) << 64 | i128::from(slot))
    }

    #[inline(always)]
    pub(crate) fn parts(self) -> (i64, u32) {
        ((self.0 >> 64) as i64, self.0 as u32)
    }
}

/// With more runs than this, sorting is cheaper than looking at each for every task.
const MOST_RUNS: usize = 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ready {
    turns: Vec<Turn>,
    /// What is left of each run, with its earliest turn last. The run to take from is the last.
    runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    earliest: Turn,
    /// Where its other turns start and end.
    start: usize,
    end: usize,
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
            let run = Run { earliest: rest[length - 1], start, end: start + length - 1 };
            self.runs.push(run);
            self.replace_last(run);
            start += length;
        }
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<Turn> {
        self.runs.last().map(|run| run.earliest)
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<Turn> {
        let Some(&Run { earliest, start, end }) = self.runs.last() else {
            self.turns.clear();
            return None;
        };
        if start < end {
            self.replace_last(Run { earliest: self.turns[end - 1], start, end: end - 1 });
        } else {
            self.runs.pop();
        }
        Some(earliest)
    }

    /// Puts `run` in its place among all but the last.
    #[inline(always)]
    fn replace_last(&mut self, run: Run) {
        let mut runs = self.runs.iter_mut().rev();
        let Some(mut gap) = runs.next() else { return };
        for before in runs.take_while(|before| before.earliest < run.earliest) {
            *gap = *before;
            gap = before;
        }
        *gap = run;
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
            let mut turns =
                Vec::from_iter((0..count).map(|slot| Turn::new(random.below(50) - 25, slot)));
            turns.chunks_mut(1 + random.below(60) as usize).for_each(<[_]>::sort_unstable);
            turns.iter().for_each(|&turn| ready.push(turn));
            ready.arrange();
            turns.sort_unstable();
            assert_eq!(Vec::from_iter(core::iter::from_fn(|| ready.pop())), turns);
        }
    }
}
