//! What the player hands to a world.

use std::cell::Cell;
use std::rc::Rc;

/// The settings of one run. A clone shares the clock, so a world may keep one.
#[derive(Clone, Debug)]
pub struct Stage {
    pub unit: String,
    pub players: u32,
    pub seed: u64,
    pub(crate) now: Rc<Cell<u64>>,
}

impl Stage {
    /// The tick that is running, or that the current event comes just before.
    pub fn now(&self) -> u64 {
        self.now.get()
    }
}
