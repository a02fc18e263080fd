//! How much a search may play. It counts work and not time, so every computer finds the same.

use std::cell::Cell;
use std::time::Duration;

/// A tick of a small level costs about this much on an ordinary computer.
const WORK_PER_SECOND: f64 = 1_000_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(u64);

impl Budget {
    pub fn about(time: Duration) -> Self {
        Self((time.as_secs_f64() * WORK_PER_SECOND) as u64)
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::about(Duration::from_secs(10))
    }
}

pub(crate) struct Effort {
    whole: u64,
    spent: Cell<u64>,
    limit: Cell<u64>,
}

impl Effort {
    pub(crate) fn new(Budget(limit): Budget) -> Self {
        Self { whole: limit, spent: Cell::new(0), limit: Cell::new(limit) }
    }

    pub(crate) fn whole(&self) -> u64 {
        self.whole
    }

    pub(crate) fn spend(&self, work: u64) {
        self.spent.set(self.spent.get().saturating_add(work));
    }

    pub(crate) fn left(&self) -> u64 {
        self.limit.get().saturating_sub(self.spent.get())
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.left() == 0
    }

    /// Does `work` with this much effort, whatever is left.
    pub(crate) fn within<T>(&self, share: u64, work: impl FnOnce() -> T) -> T {
        let limit = self.limit.replace(self.spent.get().saturating_add(share));
        let result = work();
        self.limit.set(limit);
        result
    }
}
