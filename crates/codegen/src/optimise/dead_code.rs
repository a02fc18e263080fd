//! Drops what nothing reads, and computes a value straight into the local that it is copied to.

use trigc_ir::{Function, Inst, Op};

use crate::edit::{per_local, reads};
use crate::liveness::{LiveSet, Liveness};
use crate::suspend::TASK;

/// Drops what computes a local that no instruction reads. That is most dead code, and it takes no
/// liveness, so that one [`sweep`] is usually enough for the rest.
pub(super) fn drop_unread(function: &mut Function) {
    let mut counts = per_local(function, 0u32);
    let Function { blocks, arguments, .. } = function;
    for block in blocks.values() {
        block.insts.iter().for_each(|inst| reads(arguments, inst).for_each(|it| counts[it] += 1));
        block.exit.value().and_then(|it| it.as_local()).into_iter().for_each(|it| counts[it] += 1);
    }
    for block in blocks.values_mut().iter_mut().rev() {
        retain_backwards(&mut block.insts, |inst, _| {
            let is_dead = inst.result.is_some_and(|it| counts[it] == 0) && inst.op.is_pure();
            if is_dead {
                reads(arguments, inst).for_each(|it| counts[it] -= 1);
            }
            !is_dead
        });
    }
}

/// Gives whether another sweep, with fresh liveness, may find more.
pub(super) fn sweep(function: &mut Function, liveness: &Liveness) -> bool {
    let mut live = LiveSet::new(function);
    let mut has_more = false;
    for id in function.blocks.ids() {
        if function.blocks[id].insts.is_empty() {
            continue;
        }
        live.reset(function, liveness, id);
        let (insts, arguments) = (&mut function.blocks[id].insts, &function.arguments);
        retain_backwards(insts, |inst, before| {
            inst.result = inst.result.filter(|&local| live.contains(local));
            if inst.op.is_pure() && inst.result.is_none() {
                // The first local costs nothing to keep, even over a sleep.
                let frees = |it| it != TASK && liveness.crosses_blocks(it) && !live.contains(it);
                has_more |= reads(arguments, inst).any(frees);
                return false;
            }
            if inst.op == Op::Copy
                && let Some(source) = reads(arguments, inst).next()
            {
                if Some(source) == inst.result {
                    return false;
                }
                if let Some(before) =
                    before.filter(|it| it.result == Some(source) && !live.contains(source))
                {
                    before.result = inst.result;
                    return false;
                }
            }
            live.step_back(arguments, inst);
            true
        });
        has_more |= insts.is_empty();
    }
    has_more
}

/// Asks about each instruction from the last, with the one before it.
fn retain_backwards(
    insts: &mut Vec<Inst>,
    mut keep: impl FnMut(&mut Inst, Option<&mut Inst>) -> bool,
) {
    let mut first_kept = insts.len();
    for at in (0..insts.len()).rev() {
        let (earlier, rest) = insts.split_at_mut(at);
        if keep(&mut rest[0], earlier.last_mut()) {
            first_kept -= 1;
            if first_kept != at {
                insts[first_kept] = insts[at];
            }
        }
    }
    if first_kept > 0 {
        insts.drain(..first_kept);
    }
}
