//! Drops what nothing reads, and computes a value straight into the local that it is copied to.

use trigc_ir::{Function, Inst, Op};

use crate::edit::reads;
use crate::liveness::{LiveSet, Liveness};

/// Gives whether another sweep, with fresh liveness, may find more.
pub(super) fn sweep(function: &mut Function, liveness: &Liveness) -> bool {
    let mut live = LiveSet::new(function);
    let mut kept: Vec<Inst> = Vec::new();
    let mut has_more = false;
    for id in function.blocks.ids() {
        live.reset(function, liveness, id);
        let insts = &mut function.blocks[id].insts;
        let had_any = !insts.is_empty();
        while let Some(mut inst) = insts.pop() {
            let source = reads(&function.arguments, &inst).next();
            inst.result = inst.result.filter(|&local| live.contains(local));
            if inst.op.is_pure() && inst.result.is_none() {
                has_more |= source.is_some();
                continue;
            }
            if inst.op == Op::Copy && source == inst.result {
                continue;
            }
            if let (Op::Copy, Some(source), Some(before)) = (inst.op, source, insts.last_mut())
                && before.result == Some(source)
                && !live.contains(source)
            {
                before.result = inst.result;
                continue;
            }
            live.step_back(&function.arguments, &inst);
            kept.push(inst);
        }
        has_more |= had_any && kept.is_empty();
        insts.extend(kept.drain(..).rev());
    }
    has_more
}
