//! Linear-scan register allocation, over both banks at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use trigc_bytecode::{Bank, Layout, REGISTERS};
use trigc_ir::{Function, IdVec, LocalId, Op};

use crate::edit::{per_local, reads};
use crate::liveness::Liveness;
use crate::records::bank;

/// The registers of each bank that are left above the locals, for one instruction's constants.
pub(crate) const SCRATCH: usize = 4;
pub(crate) const CAPACITY: usize = REGISTERS - SCRATCH;

pub(crate) struct Allocation {
    pub registers: IdVec<LocalId, u8>,
    /// How many registers the locals take.
    pub used: Layout,
}

/// The first and last position at which a local matters. An instruction reads at an even position
/// and writes at the next, so its result can take an argument's register.
#[derive(Clone, Copy)]
struct Interval {
    start: u32,
    end: u32,
    /// A local that it is copied from. Sharing that one's register makes the copy vanish.
    twin: Option<LocalId>,
}

/// Uses at most `capacity` registers of each bank, or else gives the locals that found none.
pub(crate) fn allocate(
    function: &Function,
    params: usize,
    liveness: &Liveness,
    capacity: usize,
) -> Result<Allocation, Vec<LocalId>> {
    let intervals = intervals(function, params, liveness);
    let used_locals = intervals.iter().filter(|(_, it)| it.start <= it.end);
    let mut order: Vec<_> = used_locals.map(|(local, it)| (it.start, local)).collect();
    // Parameters sort first, in order, and so take the registers that they arrive in.
    order.sort_unstable();

    let mut allocation = Allocation { registers: per_local(function, 0), used: Layout::default() };
    let mut free: [Vec<u8>; 2] = Default::default();
    let mut active = BinaryHeap::<Reverse<(u32, LocalId)>>::new();
    let mut unplaced = Vec::new();
    let bank_of = |local| bank(function.locals[local]);
    let index = |bank| usize::from(bank == Bank::Text);
    for (start, local) in order {
        while let Some(&Reverse((_, ended))) = active.peek().filter(|it| it.0.0 < start) {
            free[index(bank_of(ended))].push(allocation.registers[ended]);
            active.pop();
        }
        let (bank, Interval { end, twin, .. }) = (bank_of(local), intervals[local]);
        let free = &mut free[index(bank)];
        let wanted = twin.map(|twin| allocation.registers[twin]);
        // Preferring low registers makes argument lists repeat, and repeats are stored once.
        let best = (0..free.len()).min_by_key(|&it| (Some(free[it]) != wanted, free[it]));
        allocation.registers[local] = match best {
            Some(position) => free.swap_remove(position),
            None if (allocation.used.count(bank) as usize) < capacity => {
                allocation.used.add(bank) as u8
            }
            None => {
                unplaced.push(local);
                continue;
            }
        };
        active.push(Reverse((end, local)));
    }
    if unplaced.is_empty() { Ok(allocation) } else { Err(unplaced) }
}

fn intervals(function: &Function, params: usize, liveness: &Liveness) -> IdVec<LocalId, Interval> {
    let mut intervals = per_local(function, Interval { start: u32::MAX, end: 0, twin: None });
    let mut touch = |local: LocalId, position: u32, twin: Option<LocalId>| {
        let it = &mut intervals[local];
        *it = Interval {
            start: it.start.min(position),
            end: it.end.max(position),
            twin: it.twin.or(twin),
        };
    };
    (0..params as u32).for_each(|param| touch(LocalId(param), 0, None));
    let (mut position, mut starts) = (2, IdVec::default());
    for (id, block) in function.blocks.iter() {
        starts.push(position);
        for inst in &block.insts {
            reads(&function.arguments, inst).for_each(|local| touch(local, position, None));
            if let Some(result) = inst.result {
                let twin = reads(&function.arguments, inst).next().filter(|_| inst.op == Op::Copy);
                touch(result, position + 1, twin);
            }
            position += 2;
        }
        let tested = block.exit.value().and_then(|value| value.as_local());
        liveness.live_out(id).chain(tested).for_each(|local| touch(local, position, None));
        position += 2;
    }
    liveness.live_in.iter().for_each(|&(block, local)| touch(local, starts[block], None));
    intervals
}
