//! Counts the texts in registers towards the memory limit.
//!
//! Counting each write would slow every instruction on texts. Instead the registers are measured
//! whenever scripts have made a certain amount of text, by which the limit can be passed at most.

use crate::{FaultKind, Limits, Registers, Vm};

#[derive(Debug)]
pub(crate) struct HeldTexts {
    /// The bytes of text made since the last measuring, and how many call for the next.
    made: usize,
    step: usize,
    running: Activation,
}

/// The registers of a script that waits for the host are out of reach, so its last measure stands.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Activation {
    /// Its first level in the stack.
    floor: usize,
    /// The bytes that the activations around it hold, and those with its own.
    outer: usize,
    measured: usize,
}

impl HeldTexts {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self { made: 0, step: (limits.memory / 64).min(256 << 10), running: Activation::default() }
    }

    /// The host's outermost call has the first level of the stack.
    #[inline(always)]
    pub(crate) fn begin(&mut self) {
        self.running = Activation { floor: 1, outer: 0, measured: 0 };
    }

    /// Gives what [`leave`](Self::leave) takes.
    #[inline(always)]
    pub(crate) fn enter(&mut self, floor: usize) -> Activation {
        let measured = self.running.measured;
        core::mem::replace(&mut self.running, Activation { floor, outer: measured, measured })
    }

    #[inline(always)]
    pub(crate) fn leave(&mut self, outer: Activation) {
        self.running = outer;
    }
}

impl Vm {
    /// Notes that a text of this weight has been put in the `running` registers.
    #[inline]
    pub(crate) fn count_text(
        &mut self,
        weight: usize,
        running: &Registers,
    ) -> Result<(), FaultKind> {
        self.held.made += weight;
        if self.held.made > self.held.step { self.measure_registers(running) } else { Ok(()) }
    }

    #[cold]
    fn measure_registers(&mut self, running: &Registers) -> Result<(), FaultKind> {
        self.stack.clear_spare_texts();
        self.spare.iter_mut().for_each(|registers| registers.clear_texts());
        let Activation { floor, outer, .. } = self.held.running;
        let frames = self.stack.registers_from(floor).chain([running]);
        let held = frames.map(Registers::text_weight).fold(outer, usize::saturating_add);
        (self.held.made, self.held.running.measured) = (0, held);
        if held > self.state.heap.memory.left() { Err(FaultKind::OutOfMemory) } else { Ok(()) }
    }
}
