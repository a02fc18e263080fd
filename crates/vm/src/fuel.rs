//! How many more instructions may run.

use crate::FaultKind;

/// The running script's fuel is kept as the `pc` at which it would run out. Straight code then
/// pays without counting, and a jump moves that horizon along with it.
#[derive(Debug, Default)]
pub(crate) struct Fuel {
    horizon: i64,
    /// What the host's outermost call has beyond that.
    reserve: i64,
}

impl Fuel {
    /// Enough for one call from the host, with none of it given to a script yet.
    pub(crate) fn for_call(pc: usize, fuel: u32) -> Self {
        Self { horizon: pc as i64, reserve: fuel.into() }
    }

    #[inline(always)]
    pub(crate) fn check(&self, pc: usize) -> Result<(), FaultKind> {
        if pc as i64 > self.horizon { Err(FaultKind::OutOfFuel) } else { Ok(()) }
    }

    /// Whether the host's call has none left for another script.
    #[inline(always)]
    pub(crate) fn is_spent(&self, pc: usize) -> bool {
        self.horizon + self.reserve < pc as i64
    }

    #[inline(always)]
    pub(crate) fn charge(&mut self, instructions: usize) {
        self.horizon -= instructions as i64;
    }

    #[inline(always)]
    pub(crate) fn jump(&mut self, distance: i64) {
        self.horizon += distance;
    }

    /// Passes from the script at one `pc` to that at another, which gets at most `most`. Gives what
    /// the first had left.
    #[inline(always)]
    pub(crate) fn hand_over(&mut self, from: usize, to: usize, most: i64) -> i64 {
        let left = self.horizon - from as i64;
        let total = left + self.reserve;
        let share = total.min(most);
        (self.horizon, self.reserve) = (to as i64 + share, total - share);
        left
    }
}
