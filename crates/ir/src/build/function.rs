//! The core of the function builder: locals, blocks, and emitting one instruction.

use std::cell::{Cell, RefCell};

use trigc_diagnostics::Span;

use crate::typing::{self, Wanted};
use crate::{
    Block, BlockId, Exit, Function, IdVec, Inst, Local, LocalId, ModuleBuilder, Op, TriggerId,
    Type, Value,
};

/// Most functions have fewer blocks and locals than this, and so never have to grow.
const USUAL_SIZE: usize = 16;

/// Writes one function, at the end of its current block.
///
/// After a jump, branch or return there is no current block until [`enter`](Self::enter); code
/// written meanwhile goes to a block that nothing reaches.
pub struct Builder<'m> {
    pub(super) owner: &'m ModuleBuilder<'m>,
    function: RefCell<Function>,
    current: Cell<Option<BlockId>>,
    /// Its instructions so far, which it gets in one allocation when it ends.
    pending: RefCell<Vec<Inst>>,
    span: Cell<Option<Span>>,
    /// The blocks in the order in which they were written, which is the order to lay them out in.
    entered: RefCell<Vec<BlockId>>,
}

impl<'m> Builder<'m> {
    pub(super) fn new(owner: &'m ModuleBuilder<'m>, mut function: Function) -> Self {
        let current = Cell::new(Some(Function::ENTRY));
        let mut entered = Vec::with_capacity(USUAL_SIZE);
        entered.push(Function::ENTRY);
        function.arguments.reserve(2 * USUAL_SIZE);
        function.locals.reserve(USUAL_SIZE);
        function.blocks.reserve(USUAL_SIZE);
        let (entered, pending) = (entered.into(), Vec::with_capacity(USUAL_SIZE).into());
        Self {
            owner,
            function: RefCell::new(function),
            current,
            pending,
            span: Cell::new(None),
            entered,
        }
    }

    pub(super) fn finish(self) -> Function {
        self.ret_nothing();
        let mut function = self.function.into_inner();
        let mut renumbered: IdVec<BlockId, _> = function.blocks.ids().map(|_| None).collect();
        let mut blocks = IdVec::default();
        blocks.reserve(renumbered.len());
        for old in self.entered.into_inner().into_iter().chain(function.blocks.ids()) {
            let block = &mut function.blocks[old];
            renumbered[old].get_or_insert_with(|| blocks.push(std::mem::take(block)));
        }
        for target in blocks.values_mut().iter_mut().flat_map(|block| block.exit.targets_mut()) {
            *target = renumbered[*target].unwrap_or(*target);
        }
        Function { blocks, ..function }
    }

    pub fn belongs_to(&self, trigger: TriggerId) {
        self.function.borrow_mut().trigger = Some(trigger);
    }

    /// Gives the instructions from here on this source line.
    pub fn at(&self, span: Span) {
        self.span.set(Some(span));
    }

    /// As [`at`](Self::at), and marks the start of a source statement.
    pub fn statement(&self, span: Span) {
        self.at(span);
        if self.has_probes() {
            self.emit(Op::Statement, &[]);
        }
    }

    pub fn has_probes(&self) -> bool {
        self.owner.has_probes
    }

    pub fn text(&self, bytes: impl AsRef<[u8]>) -> Value {
        self.owner.text(bytes)
    }

    pub fn param(&self, index: u32) -> Local {
        let id = LocalId(index);
        Local { id, ty: self.function.borrow().locals[id] }
    }

    /// A variable that is zero or unset when the function starts.
    pub fn local(&self, ty: Type) -> Local {
        Local { id: self.function.borrow_mut().locals.push(ty), ty }
    }

    /// A variable that takes `value` here.
    pub fn variable(&self, value: impl Into<Value>) -> Local {
        let value = value.into();
        let local = self.local(value.ty);
        self.assign(local, value);
        local
    }

    pub fn assign(&self, local: Local, value: impl Into<Value>) {
        let inst = self.instruction(Op::Copy, None, &[value.into().adapted(local.ty)]);
        self.append(Inst { result: Some(local.id), ..inst });
    }

    /// Emits any instruction. Where it has no result, the value is a meaningless zero.
    pub fn emit(&self, op: Op, args: &[Value]) -> Value {
        self.emit_after(op, None, args)
    }

    /// As [`emit`](Self::emit), with an argument ahead of the rest.
    pub(super) fn emit_after(&self, op: Op, first: Option<Value>, rest: &[Value]) -> Value {
        let inst = self.instruction(op, first, rest);
        let module = self.owner.module.borrow();
        let ty = typing::result(&module, op, self.function.borrow().arguments(&inst));
        let result = ty.map(|ty| self.local(ty));
        self.append(Inst { result: result.map(|local| local.id), ..inst });
        result.map_or(Type::Int.zero(), Value::from)
    }

    fn instruction(&self, op: Op, first: Option<Value>, rest: &[Value]) -> Inst {
        let pool = &mut self.function.borrow_mut().arguments;
        let start = pool.len();
        pool.extend(first);
        pool.extend_from_slice(rest);
        let args = &mut pool[start..];
        for index in 0..args.len() {
            if args[index].ty == Type::Int
                && args[index].as_word().is_some()
                && let Some(Wanted::Exactly(ty)) =
                    typing::wanted(&self.owner.module.borrow(), op, args, index)
            {
                args[index] = args[index].adapted(ty);
            }
        }
        let (first_argument, argument_count) = (start as u32, args.len() as u32);
        Inst { op, result: None, first_argument, argument_count, span: self.span.get() }
    }

    fn append(&self, inst: Inst) {
        if self.has_ended() {
            self.enter(self.block());
        }
        self.pending.borrow_mut().push(inst);
    }

    /// Whether the last block has ended, so that nothing would reach code written now.
    pub fn has_ended(&self) -> bool {
        self.current.get().is_none()
    }

    /// A new block, to jump to now and [`enter`](Self::enter) later.
    pub fn block(&self) -> BlockId {
        self.function.borrow_mut().blocks.push(Block::default())
    }

    /// Goes on in `block`, into which the current block, if it has not ended, falls.
    pub fn enter(&self, block: BlockId) {
        self.jump(block);
        self.current.set(Some(block));
        self.entered.borrow_mut().push(block);
    }

    /// Leaves the current block with no end. It goes on if it is entered again, and otherwise returns.
    pub fn set_aside(&self) -> BlockId {
        let block = self.current.get().unwrap_or_else(|| self.block());
        self.ret_nothing();
        block
    }

    pub fn jump(&self, target: BlockId) {
        self.end(Exit::Jump(target));
    }

    /// The condition is a bool, or any word that counts as true when it is not zero.
    pub fn branch(&self, condition: impl Into<Value>, then: BlockId, otherwise: BlockId) {
        self.end(Exit::Branch(condition.into(), [then, otherwise]));
    }

    /// Jumps to `targets[index]`, or to `otherwise` if there is no such target.
    pub fn switch(&self, index: impl Into<Value>, targets: &[BlockId], otherwise: BlockId) {
        self.end(Exit::Switch(index.into(), targets.iter().copied().chain([otherwise]).collect()));
    }

    pub fn ret(&self, value: impl Into<Value>) {
        let signature = self.function.borrow().signature;
        let result = self.owner.module.borrow().code.signatures[signature].result;
        let value = value.into();
        self.end(Exit::Return(Some(value.adapted(result.unwrap_or(value.ty)))));
    }

    pub fn ret_nothing(&self) {
        self.end(Exit::Return(None));
    }

    fn end(&self, exit: Exit) {
        if let Some(block) = self.current.take() {
            let (block, mut pending) =
                (&mut self.function.borrow_mut().blocks[block], self.pending.borrow_mut());
            block.insts.reserve_exact(pending.len());
            block.insts.append(&mut pending);
            block.exit = exit;
        }
    }
}
