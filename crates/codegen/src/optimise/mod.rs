//! Makes a function smaller and faster without changing what it does. Every pass is linear.

mod dead_code;
mod flow;
mod propagate;

use trigc_ir::Function;

use crate::liveness::Liveness;

pub(crate) use flow::drop_unreachable;

/// Dropping one dead instruction can leave another, in an earlier block, dead too.
const SWEEPS: usize = 4;

/// Gives the liveness of the result.
pub(crate) fn optimise(function: &mut Function, params: usize) -> Liveness {
    propagate::run(function, params);
    dead_code::drop_unread(function);
    flow::thread_jumps(function);
    drop_unreachable(function);
    let mut liveness = Liveness::of(function);
    for _ in 0..SWEEPS {
        if !dead_code::sweep(function, &liveness) {
            break;
        }
        flow::thread_jumps(function);
        drop_unreachable(function);
        liveness = Liveness::of(function);
    }
    liveness
}
