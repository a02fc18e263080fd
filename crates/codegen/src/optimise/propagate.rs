//! Replaces a local by the constant or other local that it is known to hold, and folds what that
//! makes constant. Knowledge lasts along a run of blocks that have no other way in.

use trigc_bytecode::arithmetic;
use trigc_ir::{
    BlockId, Comparison, Exit, Function, IdVec, Inst, LocalId, Op, Operand, Type, Value,
};

use crate::edit::{assignments, per_local};
use crate::select::Binary;

#[derive(Clone, Copy, Default)]
struct Fact {
    /// When the local was last assigned.
    assigned_at: u32,
    holds: Option<Operand>,
}

struct Knowledge {
    facts: IdVec<LocalId, Fact>,
    /// Counts assignments, so that comparing two times tells whether a fact is stale.
    clock: u32,
    /// Facts up to this time belong to another run of blocks.
    forgotten: u32,
}

/// The time of a fact that holds throughout.
const ALWAYS: u32 = u32::MAX;

pub(super) fn run(function: &mut Function, params: usize) {
    let mut known =
        Knowledge { facts: per_local(function, Fact::default()), clock: 0, forgotten: 0 };
    let assignments = assignments(function);
    prefer_variables(function, &assignments);
    for (local, _) in assignments.iter().skip(params).filter(|it| *it.1 == 0) {
        let holds = Some(function.locals[local].zero().operand);
        known.facts[local] = Fact { assigned_at: ALWAYS, holds };
    }
    let mut ways_in: IdVec<BlockId, u32> = function.blocks.ids().map(|_| 0).collect();
    for &target in function.blocks.values().iter().flat_map(|block| block.exit.targets()) {
        ways_in[target] += 1;
    }

    for id in function.blocks.ids() {
        let block = &mut function.blocks[id];
        for inst in &mut block.insts {
            let args = &mut function.arguments[inst.argument_range()];
            args.iter_mut().for_each(|arg| known.substitute(arg));
            fold(inst, args);
            if let Some(local) = inst.result {
                known.clock += 1;
                let holds = (inst.op == Op::Copy).then(|| args[0].operand);
                known.facts[local] = Fact { assigned_at: known.clock, holds };
            }
        }
        if let Some(value) = block.exit.value_mut() {
            known.substitute(value);
            if let Some(target) = value.as_word().and_then(|word| target_for(&block.exit, word)) {
                block.exit = Exit::Jump(target);
            }
        }
        let next = BlockId(id.0 + 1);
        if !(block.exit.targets().contains(&next) && ways_in[next] == 1) {
            known.forgotten = known.clock;
        }
    }
}

/// Turns `temporary = op; variable = temporary` into `variable = op; temporary = variable`, so that
/// later reads go to the variable and the copy dies.
fn prefer_variables(function: &mut Function, assignments: &IdVec<LocalId, u32>) {
    for block in function.blocks.values_mut() {
        for next in 1..block.insts.len() {
            let [.., computed, copy] = &mut block.insts[..=next] else { continue };
            if let (Op::Copy, Some(temporary), Some(variable)) =
                (copy.op, computed.result, copy.result)
                && let source = &mut function.arguments[copy.first_argument as usize]
                && source.as_local() == Some(temporary)
                && assignments[temporary] < assignments[variable]
            {
                (computed.result, copy.result) = (Some(variable), Some(temporary));
                source.operand = Operand::Local(variable);
            }
        }
    }
}

impl Knowledge {
    fn substitute(&self, value: &mut Value) {
        let Some(fact) = value.as_local().map(|local| self.facts[local]) else { return };
        let source_is_unchanged = |operand: &Operand| match *operand {
            Operand::Local(source) => self.facts[source].assigned_at < fact.assigned_at,
            _ => true,
        };
        if fact.assigned_at > self.forgotten {
            value.operand = fact.holds.filter(source_is_unchanged).unwrap_or(value.operand);
        }
    }
}

/// Where a branch or a switch goes when it tests `word`.
pub(super) fn target_for(exit: &Exit, word: i64) -> Option<BlockId> {
    match exit {
        Exit::Branch(_, targets) => Some(targets[usize::from(word == 0)]),
        Exit::Switch(_, targets) => {
            usize::try_from(word).ok().and_then(|it| targets.get(it)).or(targets.last()).copied()
        }
        Exit::Jump(_) | Exit::Return(_) => None,
    }
}

/// Turns an instruction whose result is known, or is one of its arguments, into a copy.
fn fold(inst: &mut Inst, args: &mut [Value]) {
    let word = |word| Value::word(Type::Int, word).operand;
    let operand = match (inst.op, &*args) {
        (Op::Cast(to), &[from]) if !is_numbered(to) && !is_numbered(from.ty) => from.operand,
        (Op::IntToFloat, &[int]) if let Some(int) = int.as_word() => {
            word(arithmetic::from_float(int as f32))
        }
        (Op::TextIsSet, &[Value { operand: Operand::Text(text), .. }]) => {
            word(text.is_some().into())
        }
        (Op::Compare(Comparison::NotEqual), &[left, right])
            if left.ty == Type::Bool && right.as_word() == Some(0) =>
        {
            left.operand
        }
        (op, &[left, right]) if let Some(binary) = Binary::of(op, left.ty) => {
            match (left.as_word(), right.as_word()) {
                (Some(left), Some(right)) => word(binary.apply(left, right)),
                (_, Some(right)) if binary.keeps_left(right) => left.operand,
                _ => return,
            }
        }
        _ => return,
    };
    args[0].operand = operand;
    (inst.op, inst.argument_count) = (Op::Copy, 1);
    if is_numbered(args[0].ty) {
        args[0].ty = Type::Int;
    }
}

/// Whether a constant of this type is an index into the module, and so must keep its type.
fn is_numbered(ty: Type) -> bool {
    matches!(ty, Type::Function(_) | Type::Symbol | Type::Trigger)
}
