//! Small changes to a function that several passes make.

use trigc_ir::{Block, Function, IdVec, Inst, Local, LocalId, Op, Value};

/// A new instruction, to be placed in one of the function's blocks.
pub(crate) fn inst(
    function: &mut Function,
    op: Op,
    result: Option<LocalId>,
    args: &[Value],
) -> Inst {
    let first_argument = function.arguments.len() as u32;
    function.arguments.extend_from_slice(args);
    Inst { op, result, first_argument, argument_count: args.len() as u32, span: None }
}

pub(crate) fn value(function: &Function, id: LocalId) -> Value {
    Local { id, ty: function.locals[id] }.into()
}

/// Runs `insts` once, before everything else, even if a loop leads back to the entry.
pub(crate) fn prepend(function: &mut Function, insts: Vec<Inst>) {
    if insts.is_empty() {
        return;
    }
    let blocks = std::mem::take(&mut function.blocks);
    let entry = Block { insts, exit: trigc_ir::Exit::Jump(Function::ENTRY) };
    function.blocks = [entry].into_iter().chain(blocks).collect();
    for target in function.blocks.values_mut().iter_mut().flat_map(|it| it.exit.targets_mut()) {
        target.0 += 1;
    }
}

/// The locals that an instruction reads.
pub(crate) fn reads<'f>(
    arguments: &'f [Value],
    inst: &Inst,
) -> impl Iterator<Item = LocalId> + use<'f> {
    arguments[inst.argument_range()].iter().filter_map(|argument| argument.as_local())
}

/// How many instructions assign each local.
pub(crate) fn assignments(function: &Function) -> IdVec<LocalId, u32> {
    let mut counts = per_local(function, 0);
    let insts = function.blocks.values().iter().flat_map(|block| &block.insts);
    insts.filter_map(|inst| inst.result).for_each(|local| counts[local] += 1);
    counts
}

pub(crate) fn per_local<T: Clone>(function: &Function, value: T) -> IdVec<LocalId, T> {
    std::iter::repeat_n(value, function.locals.len()).collect()
}
