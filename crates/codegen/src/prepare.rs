//! The order of the passes between a front-end's function and its instructions.

use trigc_bytecode::MAX_ARGUMENTS;
use trigc_ir::{Function, FunctionId, LocalId, Module, Op};

use crate::allocate::{Allocation, CAPACITY, allocate};
use crate::liveness::Liveness;
use crate::records::Records;
use crate::{Error, Options, edit, optimise, spill, suspend};

/// What sleeping adds to a function's registers: the task's record.
const TASK_REGISTERS: usize = 1;
/// What spilling adds: the record, and one instruction's arguments and callee.
const SPILL_REGISTERS: usize = MAX_ARGUMENTS + 2;

/// A function on its way. Only [`add_fields`](Self::add_fields) touches what functions share, so
/// the steps before and after it run on all cores.
pub(crate) struct Draft {
    function: Function,
    params: usize,
    liveness: Liveness,
    /// The locals that find no register.
    unplaced: Vec<LocalId>,
    /// Whether the function has changed since `liveness` was found.
    is_stale: bool,
}

pub(crate) struct Prepared {
    pub function: Function,
    pub allocation: Allocation,
    pub liveness: Liveness,
}

impl Draft {
    pub(crate) fn optimised(module: &Module, id: FunctionId, options: Options) -> Self {
        let mut function = module.code.functions[id].clone();
        let params = module.code.signatures[function.signature].params.len();
        if !options.observed {
            for block in function.blocks.values_mut() {
                block.insts.retain(|inst| !matches!(inst.op, Op::Statement | Op::Tell | Op::Say));
            }
        }
        optimise::drop_unreachable(&mut function);
        let mut liveness = if options.optimise {
            optimise::optimise(&mut function, params)
        } else {
            Liveness::of(&function)
        };
        if zero_locals(&mut function, params, &liveness) {
            liveness = Liveness::of(&function);
        }

        let roomy = CAPACITY - TASK_REGISTERS;
        let without_place = |capacity| allocate(&function, params, &liveness, capacity).err();
        let is_crowded = function.locals.len() > roomy && without_place(roomy).is_some();
        let unplaced = is_crowded.then(|| without_place(roomy - SPILL_REGISTERS)).flatten();
        Self { unplaced: unplaced.unwrap_or_default(), function, params, liveness, is_stale: false }
    }

    /// Gives a field to each local that finds no register, or outlives a sleep.
    pub(crate) fn add_fields(&mut self, records: &mut Records) -> Result<(), Error> {
        let Self { function, params, liveness, unplaced, is_stale } = self;
        if !unplaced.is_empty() {
            u16::try_from(unplaced.len()).map_err(|_| too_many(function))?;
            spill::spill(function, unplaced, records);
            *liveness = Liveness::of(function);
        }
        // Stores and loads keep nothing live for longer but the task, which has its register
        // throughout. Only a new first block makes the liveness unfit.
        let blocks = function.blocks.len();
        suspend::keep_locals(function, *params, liveness, records);
        *is_stale = function.blocks.len() != blocks;
        Ok(())
    }

    pub(crate) fn allocated(self) -> Result<Prepared, Error> {
        let Self { function, params, liveness, is_stale, .. } = self;
        let liveness = if is_stale { Liveness::of(&function) } else { liveness };
        let allocation = allocate(&function, params, &liveness, CAPACITY);
        Ok(Prepared {
            allocation: allocation.map_err(|_| too_many(&function))?,
            function,
            liveness,
        })
    }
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
