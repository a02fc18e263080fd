use trigc_diagnostics::Span;

use crate::{BlockId, IdVec, LocalId, Op, SignatureId, TriggerId, Type, Value};

/// A control-flow graph over mutable, typed locals. Block 0 is the entry, and the rest follow in
/// the order in which they were written.
#[derive(Clone, Debug)]
pub struct Function {
    /// Unique in its module, and the same after edits to other triggers. If it starts with its
    /// trigger's key, a saved game finds the function even when that key changes.
    pub name: String,
    pub signature: SignatureId,
    /// Traces and faults name the trigger of the innermost running function that has one.
    pub trigger: Option<TriggerId>,
    /// The parameters come first. The rest start as zero or unset.
    pub locals: IdVec<LocalId, Type>,
    pub blocks: IdVec<BlockId, Block>,
    /// The arguments of all instructions, so that an instruction allocates nothing.
    pub arguments: Vec<Value>,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub insts: Vec<Inst>,
    pub exit: Exit,
}

#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    pub result: Option<LocalId>,
    pub first_argument: u32,
    pub argument_count: u32,
    pub span: Option<Span>,
}

/// How a block ends.
#[derive(Clone, Debug)]
pub enum Exit {
    Jump(BlockId),
    /// To the first block if the word is not zero.
    Branch(Value, [BlockId; 2]),
    /// To the block at that index, or to the last if there is none.
    Switch(Value, Box<[BlockId]>),
    /// With no value, a function that has a result gives zero or unset.
    Return(Option<Value>),
}

impl Default for Exit {
    fn default() -> Self {
        Exit::Return(None)
    }
}

impl Function {
    pub const ENTRY: BlockId = BlockId(0);

    #[inline]
    pub fn arguments(&self, inst: &Inst) -> &[Value] {
        &self.arguments[inst.argument_range()]
    }

    /// Whether a path leads to each block from the entry.
    pub fn reachable(&self) -> IdVec<BlockId, bool> {
        let mut reached: IdVec<_, _> = self.blocks.ids().map(|_| false).collect();
        let mut pending = Vec::with_capacity(self.blocks.len());
        pending.push(Self::ENTRY);
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut reached[block], true) {
                pending.extend(self.blocks[block].exit.targets());
            }
        }
        reached
    }
}

impl Inst {
    #[inline]
    pub fn argument_range(&self) -> std::ops::Range<usize> {
        let first = self.first_argument as usize;
        first..first + self.argument_count as usize
    }
}

impl Exit {
    #[inline]
    pub fn targets(&self) -> &[BlockId] {
        match self {
            Exit::Jump(target) => std::slice::from_ref(target),
            Exit::Branch(_, targets) => targets,
            Exit::Switch(_, targets) => targets,
            Exit::Return(_) => &[],
        }
    }

    #[inline]
    pub fn targets_mut(&mut self) -> &mut [BlockId] {
        match self {
            Exit::Jump(target) => std::slice::from_mut(target),
            Exit::Branch(_, targets) => targets,
            Exit::Switch(_, targets) => targets,
            Exit::Return(_) => &mut [],
        }
    }

    #[inline]
    pub fn value(&self) -> Option<Value> {
        match *self {
            Exit::Jump(_) => None,
            Exit::Branch(value, _) | Exit::Switch(value, _) => Some(value),
            Exit::Return(value) => value,
        }
    }

    #[inline]
    pub fn value_mut(&mut self) -> Option<&mut Value> {
        match self {
            Exit::Jump(_) => None,
            Exit::Branch(value, _) | Exit::Switch(value, _) => Some(value),
            Exit::Return(value) => value.as_mut(),
        }
    }
}
