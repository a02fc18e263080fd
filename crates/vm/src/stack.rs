//! The functions that wait for another to return.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::{FaultKind, Registers};

/// The levels that keep their registers between calls from the host. Scripts seldom go deeper.
const LEVELS_KEPT: usize = 64;

/// A call trades the running registers for those of the next level, and a return trades them
/// back, so neither allocates or clears anything.
#[derive(Debug)]
pub(crate) struct Stack {
    levels: Vec<Level>,
    /// The levels below this are in use.
    pub depth: usize,
    limit: usize,
}

#[derive(Debug)]
pub(crate) struct Level {
    /// Where the caller goes on.
    pub pc: usize,
    /// The caller's register for the result.
    pub result: u8,
    /// The caller's if the level is in use, and otherwise spare.
    pub registers: Box<Registers>,
}

impl Stack {
    pub(crate) fn new(limit: usize) -> Self {
        Self { levels: Vec::new(), depth: 0, limit }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, pc: usize) -> Result<&mut Level, FaultKind> {
        if self.depth >= self.levels.len() {
            self.grow()?;
        }
        let level = &mut self.levels[self.depth];
        self.depth += 1;
        level.pc = pc;
        Ok(level)
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> &mut Level {
        self.depth -= 1;
        &mut self.levels[self.depth]
    }

    #[cold]
    fn grow(&mut self) -> Result<(), FaultKind> {
        if self.levels.len() >= self.limit {
            return Err(FaultKind::TooDeep);
        }
        self.levels.push(Level { pc: 0, result: 0, registers: Registers::new() });
        Ok(())
    }

    /// Frees what a deep recursion has left, with the texts in it.
    #[inline(always)]
    pub(crate) fn trim(&mut self) {
        if self.levels.len() > LEVELS_KEPT {
            core::hint::cold_path();
            self.levels.truncate(LEVELS_KEPT);
        }
    }

    /// Frees the texts that functions which have returned left in their registers.
    pub(crate) fn clear_spare_texts(&mut self) {
        self.levels[self.depth..].iter_mut().for_each(|level| level.registers.clear_texts());
    }

    /// The registers of the waiting functions, from that level on.
    pub(crate) fn registers_from(&self, floor: usize) -> impl Iterator<Item = &Registers> {
        self.levels[floor..self.depth].iter().map(|level| &*level.registers)
    }

    /// Where each waiting function goes on, innermost first. The outermost caller is the host.
    pub(crate) fn callers(&self) -> impl Iterator<Item = usize> + Clone {
        self.levels[..self.depth].iter().skip(1).rev().map(|level| level.pc)
    }
}
