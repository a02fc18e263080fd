//! Keeps locals over a sleep in fields of the task's own record.
//!
//! The VM then needs no saved frames: a sleeping task is a function and a place in it. After this
//! pass a `Sleep` may have a result, which is the record.

use rustc_hash::FxHashMap;
use trigc_ir::{FieldId, Function, IdVec, Inst, LocalId, Op, Type};

use crate::edit::{self, assignments, per_local};
use crate::liveness::{LiveSet, Liveness};
use crate::records::Records;

/// The record that a sleeping function belongs to is its first parameter.
pub(crate) const TASK: LocalId = LocalId(0);

#[derive(Clone, Copy)]
struct Kept {
    field: FieldId,
    /// It is assigned only once, so storing it there serves for every sleep.
    stored_once: bool,
}

/// No local but a parameter is live at entry.
pub(crate) fn keep_locals(
    function: &mut Function,
    params: usize,
    liveness: &Liveness,
    records: &mut Records,
) {
    let sleeps = live_over_sleeps(function, liveness);
    let (false, Some(&Type::Record(record))) =
        (sleeps.is_empty(), function.locals.values().first())
    else {
        return;
    };
    let assignments = assignments(function);
    let task =
        if assignments[TASK] == 0 { TASK } else { function.locals.push(Type::Record(record)) };

    let mut kept: IdVec<LocalId, Option<Kept>> = per_local(function, None);
    let mut counts = FxHashMap::<Type, usize>::default();
    for &local in sleeps.iter().flatten().filter(|&&local| local != task) {
        kept[local].get_or_insert_with(|| {
            let ty = function.locals[local];
            let nth = *counts.entry(ty).and_modify(|count| *count += 1).or_default();
            let stored_once = assignments[local] + u32::from((local.0 as usize) < params) == 1;
            Kept { field: records.keeper(record, ty, nth), stored_once }
        });
    }

    let task_value = edit::value(function, task);
    let store = |function: &mut Function, local: LocalId, once: bool| {
        let Kept { field, .. } = kept[local].filter(|kept| kept.stored_once == once)?;
        let args = [task_value, edit::value(function, local)];
        Some(edit::inst(function, Op::SetField(field), None, &args))
    };
    let mut sleeps = sleeps.into_iter();
    for block in function.blocks.ids() {
        let changes = |it: &Inst| it.op.sleeps() || it.result.is_some_and(|it| kept[it].is_some());
        let before = &function.blocks[block].insts;
        if !before.iter().any(changes) {
            continue;
        }
        let mut insts = Vec::with_capacity(2 * before.len() + 2);
        for inst in std::mem::take(&mut function.blocks[block].insts) {
            if !inst.op.sleeps() {
                insts.push(inst);
                insts.extend(inst.result.and_then(|local| store(function, local, true)));
                continue;
            }
            let live = sleeps.next().unwrap_or_default();
            insts.extend(live.iter().filter_map(|&local| store(function, local, false)));
            insts.push(Inst { result: Some(task), ..inst });
            for (local, Kept { field, .. }) in live.iter().filter_map(|&it| Some((it, kept[it]?))) {
                insts.push(edit::inst(function, Op::GetField(field), Some(local), &[task_value]));
            }
        }
        function.blocks[block].insts = insts;
    }

    let mut prologue = Vec::new();
    if task != TASK {
        prologue.push(edit::inst(function, Op::Copy, Some(task), &[edit::value(function, TASK)]));
    }
    prologue.extend((0..params as u32).filter_map(|param| store(function, LocalId(param), true)));
    edit::prepend(function, prologue);
}

/// The locals that are live after each sleep, in the order of the blocks.
fn live_over_sleeps(function: &Function, liveness: &Liveness) -> Vec<Vec<LocalId>> {
    let is_sleep = |inst: &Inst| inst.op.sleeps();
    let (mut sleeps, mut live) = (Vec::new(), None);
    for (id, block) in function.blocks.iter().rev().filter(|it| it.1.insts.iter().any(is_sleep)) {
        let live = live.get_or_insert_with(|| LiveSet::new(function));
        live.reset(function, liveness, id);
        for inst in block.insts.iter().rev() {
            if is_sleep(inst) {
                sleeps.push_mut(live.members().to_vec()).sort_unstable();
            }
            live.step_back(&function.arguments, inst);
        }
    }
    sleeps.reverse();
    sleeps
}
