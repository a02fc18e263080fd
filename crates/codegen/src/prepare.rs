//! The order of the passes between a front-end's function and its instructions.

use trigc_bytecode::MAX_ARGUMENTS;
use trigc_ir::{Function, Op};

use crate::allocate::{Allocation, CAPACITY, allocate};
use crate::liveness::Liveness;
use crate::records::Records;
use crate::{Error, Options, edit, optimise, spill, suspend};

/// What sleeping adds to a function's registers: the task's record.
const TASK_REGISTERS: usize = 1;
/// What spilling adds: the record, and one instruction's arguments and callee.
const SPILL_REGISTERS: usize = MAX_ARGUMENTS + 2;

pub(crate) fn prepare(
    function: &mut Function,
    params: usize,
    options: Options,
    records: &mut Records,
) -> Result<(Allocation, Liveness), Error> {
    if !options.observed {
        for block in function.blocks.values_mut() {
            block.insts.retain(|inst| !matches!(inst.op, Op::Statement | Op::Tell));
        }
    }
    optimise::drop_unreachable(function);
    let mut liveness = if options.optimise {
        optimise::optimise(function, params)
    } else {
        Liveness::of(function)
    };
    if zero_locals(function, params, &liveness) {
        liveness = Liveness::of(function);
    }

    let roomy = CAPACITY - TASK_REGISTERS;
    let mut allocation = allocate(function, params, &liveness, roomy).ok();
    if allocation.is_none() {
        let unplaced = allocate(function, params, &liveness, roomy - SPILL_REGISTERS).err();
        let unplaced = unplaced.filter(|locals| u16::try_from(locals.len()).is_ok());
        spill::spill(function, &unplaced.ok_or_else(|| too_many(function))?, records);
        liveness = Liveness::of(function);
    }
    if suspend::keep_locals(function, params, &liveness, records) {
        (allocation, liveness) = (None, Liveness::of(function));
    }
    let allocation = allocation.or_else(|| allocate(function, params, &liveness, CAPACITY).ok());
    Ok((allocation.ok_or_else(|| too_many(function))?, liveness))
}

fn too_many(function: &Function) -> Error {
    Error::TooManyVariables(function.name.clone())
}

/// The VM does not clear registers, so a local that may be read before it is assigned is set at
/// the entry. Gives whether there was one.
fn zero_locals(function: &mut Function, params: usize, liveness: &Liveness) -> bool {
    let unassigned = liveness.live_at_entry().filter(|local| local.0 as usize >= params);
    let zero =
        |local| edit::inst(function, Op::Copy, Some(local), &[function.locals[local].zero()]);
    let insts: Vec<_> = unassigned.map(zero).collect();
    let any = !insts.is_empty();
    edit::prepend(function, insts);
    any
}
