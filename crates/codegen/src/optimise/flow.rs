//! Shortens the ways between blocks.

use trigc_ir::{Block, BlockId, Exit, Function, IdVec, Inst, Op};

use super::propagate::target_for;
use crate::edit;

/// The most instructions that are copied to save a loop one jump on each pass.
const LOOP_TEST: usize = 2;

pub(super) fn thread_jumps(function: &mut Function) {
    if matches!(function.blocks[Function::ENTRY].exit, Exit::Return(_)) {
        return;
    }
    let destinations = destinations(function);
    for block in function.blocks.values_mut() {
        block.exit.targets_mut().iter_mut().for_each(|target| *target = destinations[*target]);
        if let Exit::Branch(_, [then, otherwise]) = block.exit
            && then == otherwise
        {
            block.exit = Exit::Jump(then);
        }
    }
    for id in function.blocks.ids() {
        let Exit::Jump(target) = function.blocks[id].exit else { continue };
        let Block { insts, exit } = &function.blocks[target];
        if let Some(decided) = decided_target(function, id, target) {
            function.blocks[id].exit = Exit::Jump(decided);
        } else if insts.is_empty() && (matches!(exit, Exit::Return(_)) || tests(function, id, exit))
        {
            function.blocks[id].exit = exit.clone();
        } else if target < id && insts.len() <= LOOP_TEST && matches!(exit, Exit::Branch(..)) {
            repeat_test(function, id, target);
        }
    }
}

/// Where each block leads once empty blocks that only jump are passed through.
fn destinations(function: &Function) -> IdVec<BlockId, BlockId> {
    let mut found: IdVec<BlockId, Option<BlockId>> = function.blocks.ids().map(|_| None).collect();
    let mut chain = Vec::new();
    for mut block in function.blocks.ids() {
        // Marking each block as its own end on the way stops a ring of empty blocks.
        while found[block].is_none() {
            found[block] = Some(block);
            chain.push(block);
            match &function.blocks[block] {
                Block { insts, exit: Exit::Jump(next) } if insts.is_empty() => block = *next,
                _ => break,
            }
        }
        let end = found[block];
        chain.drain(..).for_each(|passed| found[passed] = end);
    }
    found.iter().map(|(block, end)| end.unwrap_or(block)).collect()
}

/// Where `from` ends up, if it sets to a constant the local that `to` does nothing but test.
fn decided_target(function: &Function, from: BlockId, to: BlockId) -> Option<BlockId> {
    let test = Some(&function.blocks[to]).filter(|block| block.insts.is_empty())?;
    let last = function.blocks[from].insts.last()?;
    if last.op != Op::Copy || last.result != Some(test.exit.value()?.as_local()?) {
        return None;
    }
    target_for(&test.exit, function.arguments(last)[0].as_word()?)
}

/// Whether `exit` branches on the comparison that ends `block`. One instruction can then do both.
fn tests(function: &Function, block: BlockId, exit: &Exit) -> bool {
    let (Exit::Branch(condition, _), Some(last)) = (exit, function.blocks[block].insts.last())
    else {
        return false;
    };
    matches!(last.op, Op::Compare(_))
        && last.result.is_some()
        && last.result == condition.as_local()
}

/// Ends a loop's body with its own copy of the test at the loop's head.
fn repeat_test(function: &mut Function, body: BlockId, head: BlockId) {
    let Block { insts, exit } = function.blocks[head].clone();
    for inst in insts {
        let args = function.arguments(&inst).to_vec();
        let copy = Inst { span: inst.span, ..edit::inst(function, inst.op, inst.result, &args) };
        function.blocks[body].insts.push(copy);
    }
    function.blocks[body].exit = exit;
}

/// Removes the blocks that nothing reaches, and joins each block to the one before it if that is
/// the only way in.
pub(crate) fn drop_unreachable(function: &mut Function) {
    if function.blocks.len() == 1 {
        return;
    }
    let reachable = function.reachable();
    let mut ways_in: IdVec<BlockId, u32> = function.blocks.ids().map(|_| 0).collect();
    for (_, block) in function.blocks.iter().filter(|block| reachable[block.0]) {
        block.exit.targets().iter().for_each(|&target| ways_in[target] += 1);
    }
    let mut renumbered: IdVec<BlockId, BlockId> = function.blocks.ids().collect();
    let (blocks, mut last) = (function.blocks.values_mut(), 0);
    for id in renumbered.ids().skip(1).filter(|&id| reachable[id]) {
        let at = id.0 as usize;
        if ways_in[id] == 1 && matches!(blocks[last].exit, Exit::Jump(to) if to == id) {
            let Block { insts, exit } = std::mem::take(&mut blocks[at]);
            match &mut blocks[last].insts {
                none if none.is_empty() => *none = insts,
                some => some.extend(insts),
            }
            blocks[last].exit = exit;
        } else {
            last += 1;
            blocks.swap(last, at);
            renumbered[id] = BlockId(last as u32);
        }
    }
    if last + 1 < blocks.len() {
        for target in blocks[..=last].iter_mut().flat_map(|block| block.exit.targets_mut()) {
            *target = renumbered[*target];
        }
        function.blocks.truncate(last + 1);
    }
}
