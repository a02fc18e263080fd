//! Linear-scan register allocation, over both banks at once.

use trigc_bytecode::{Bank, Layout, REGISTERS};
use trigc_ir::{Function, IdVec, LocalId, Op};

use crate::edit::{per_local, reads};
use crate::liveness::Liveness;
use crate::records::bank;
use crate::suspend::TASK;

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
    let mut order = Vec::with_capacity(intervals.len());
    let used_locals = intervals.iter().filter(|(_, it)| it.start <= it.end);
    order.extend(used_locals.map(|(local, it)| u64::from(it.start) << 32 | u64::from(local.0)));
    // Parameters sort first, in order, and so take the registers that they arrive in.
    order.sort_unstable();

    let mut allocation = Allocation { registers: per_local(function, 0), used: Layout::default() };
    // For each register of each bank, the last position of the local that it holds.
    let mut taken_until = [[0; REGISTERS]; 2];
    let mut unplaced = Vec::new();
    for local in order.into_iter().map(|key| LocalId(key as u32)) {
        let (bank, Interval { start, end, twin }) =
            (bank(function.locals[local]), intervals[local]);
        let (until, count) = (
            &mut taken_until[usize::from(bank == Bank::Text)],
            allocation.used.count(bank) as usize,
        );
        let is_free = |&register: &usize| register < count && until[register] < start;
        let wanted = twin.map(|twin| usize::from(allocation.registers[twin])).filter(is_free);
        // Preferring low registers makes argument lists repeat, and repeats are stored once.
        let register = match wanted.or_else(|| until[..count].iter().position(|&it| it < start)) {
            Some(register) => register,
            None if count < capacity => allocation.used.add(bank) as usize,
            None => {
                unplaced.push(local);
                continue;
            }
        };
        (allocation.registers[local], until[register]) = (register as u8, end);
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
    let (mut position, mut starts, mut sleeps) = (2, IdVec::default(), false);
    starts.reserve(function.blocks.len());
    for (id, block) in function.blocks.iter() {
        starts.push(position);
        for inst in &block.insts {
            reads(&function.arguments, inst).for_each(|local| touch(local, position, None));
            if let Some(result) = inst.result {
                sleeps |= result == TASK && inst.op.sleeps();
                let twin = reads(&function.arguments, inst).next().filter(|_| inst.op == Op::Copy);
                touch(result, position + 1, twin);
            }
            position += 2;
        }
        let tested = block.exit.value().and_then(|value| value.as_local());
        liveness.live_out(id).chain(tested).for_each(|local| touch(local, position, None));
        position += 2;
    }
    if sleeps {
        touch(TASK, position, None);
    }
    liveness.live_in.iter().for_each(|&(block, local)| touch(local, starts[block], None));
    intervals
}
