//! Writes the instructions of one function whose locals have registers.

use trigc_bytecode::{Bank, Instr, Layout, Op, Operand};
use trigc_diagnostics::Span;
use trigc_ir::{
    self as ir, Block, BlockId, Comparison, Exit, Function, FunctionId, GlobalId, IdVec, Inst,
    Type, Value,
};

use crate::allocate::Allocation;
use crate::forward;
use crate::liveness::Liveness;
use crate::pools::Pools;
use crate::records::{Records, bank};
use crate::select::{self, Binary};

pub(crate) struct Emitter<'a, 'm> {
    pub module: &'m ir::Module,
    pub pools: &'a mut Pools<'m>,
    pub records: &'a Records<'m>,
    /// Each global's index within its bank.
    pub globals: &'a IdVec<GlobalId, u32>,
    pub function: &'a Function,
    pub result: Option<Type>,
    pub allocation: &'a Allocation,
    pub liveness: &'a Liveness,
    pub work: &'a mut Work,
}

/// What is known of the function in hand. Its lists keep their room for the next.
#[derive(Default)]
pub(crate) struct Work {
    /// The next scratch register of each bank.
    scratch: Layout,
    /// No jump lands past this, and no span takes over.
    straight_from: usize,
    jumps: Vec<(usize, BlockId)>,
    list: Vec<Operand>,
    /// Where in the code each span takes over.
    pub spans: Vec<(u32, Option<Span>)>,
}

impl Emitter<'_, '_> {
    /// Appends the function to the image's code.
    pub(crate) fn emit(mut self) {
        self.work.spans.clear();
        self.work.spans.push((self.pc() as u32, None));
        let mut starts = IdVec::<BlockId, usize>::default();
        starts.reserve(self.function.blocks.len());
        for (id, block) in self.function.blocks.iter() {
            let is_run_into = starts.values().last() == Some(&self.pc());
            if !is_run_into && self.repeats_return(block) {
                starts.push(self.pc() - 1);
                continue;
            }
            starts.push(self.pc());
            self.work.straight_from = self.pc();
            let fused = self.fusable_test(id, block);
            for inst in &block.insts[..block.insts.len() - usize::from(fused.is_some())] {
                self.begin(inst.span);
                self.inst(inst);
            }
            self.begin(fused.and_then(|test| test.span));
            self.exit(&block.exit, fused, BlockId(id.0 + 1));
        }
        for (jump, target) in self.work.jumps.drain(..) {
            self.pools.image.code[jump].k = starts[target] as i32 - jump as i32 - 1;
        }
    }

    /// Whether a block only returns, just as the instruction before it does.
    fn repeats_return(&self, block: &Block) -> bool {
        let own = &self.pools.image.code[self.work.spans[0].0 as usize..];
        let Some(&Instr { op, a, .. }) = own.last().filter(|_| block.insts.is_empty()) else {
            return false;
        };
        match block.exit {
            Exit::Return(None) => op == Op::Return,
            Exit::Return(Some(value)) => {
                let register = value.as_local().map(|local| self.allocation.registers[local]);
                matches!(op, Op::ReturnWord | Op::ReturnText) && register == Some(a)
            }
            _ => false,
        }
    }

    fn pc(&self) -> usize {
        self.pools.image.code.len()
    }

    fn begin(&mut self, span: Option<Span>) {
        self.work.scratch = self.allocation.used;
        if span.is_some() && self.work.spans.last().is_none_or(|last| last.1 != span) {
            self.work.spans.push((self.pc() as u32, span));
            self.work.straight_from = self.pc();
        }
    }

    fn push(&mut self, op: Op, slots: &[u8], k: u32) {
        self.pools.image.code.push(Instr::new(op, slots, k as i32));
    }

    fn inst(&mut self, inst: &Inst) {
        use ir::Op as Ir;
        let args = self.function.arguments(inst);
        let by_bank = |ty: Type, word, text| if ty == Type::Text { text } else { word };
        let result_type = inst.result.map(|local| self.function.locals[local]);
        // Only an instruction with an effect can lack its result, and then the bank is unknown.
        let to = match inst.result {
            Some(local) => self.allocation.registers[local],
            None => self.work.scratch.words.max(self.work.scratch.texts) as u8,
        };
        let got = |word, text| by_bank(result_type.unwrap_or(Type::Int), word, text);
        let (op, k) = match inst.op {
            Ir::Copy | Ir::Cast(_) => return self.load(to, args[0]),
            Ir::Arithmetic(_) | Ir::Compare(_) => {
                return self.binary(inst.op, to, args[0], args[1]);
            }
            Ir::Concat if args.len() == 1 => {
                (by_bank(args[0].ty, Op::IntToText, Op::TextOrEmpty), 0)
            }
            Ir::Concat => return self.with_list(Op::Concat, &[to], 0, args),
            Ir::TextSlice => return self.with_list(Op::TextSlice, &[to], 0, args),
            Ir::Call | Ir::Start => return self.call(inst.op, to, args[0], &args[1..]),
            Ir::Import(import) => {
                let import = self.pools.import(import);
                return self.with_list(Op::Import, &[to], import, args);
            }
            Ir::Statement => {
                // The offsets are added only here, so that moving a trigger leaves its digest alone.
                let Span { start, end, .. } = inst.span.unwrap_or_default();
                let offsets = [start, end].map(|offset| Value::word(Type::Int, offset.into()));
                let probe = self.pools.probe("statement", &offsets);
                return self.with_list(Op::Import, &[to], probe, &offsets);
            }
            Ir::Tell => {
                let probe = self.pools.probe("tell", args);
                return self.with_list(Op::Import, &[to], probe, args);
            }
            Ir::Say => {
                let words = self.pools.words(args[0], args[1]);
                return self.push(Op::LoadText, &[to], words.0);
            }
            Ir::IntToFloat => (Op::IntToFloat, 0),
            Ir::FloatToInt => (Op::FloatToInt, 0),
            Ir::Random => (Op::Random, 0),
            Ir::TextIsSet => (Op::TextIsSet, 0),
            Ir::TextIsNumber => (Op::TextIsNumber, 0),
            Ir::TextToInt => (Op::TextToInt, 0),
            Ir::TextToNatural => (Op::TextToNatural, 0),
            Ir::TextLength => (Op::TextLength, 0),
            Ir::TextByte => (Op::TextByte, 0),
            Ir::TextEqualFolded => (Op::TextEqualFolded, 0),
            Ir::GetGlobal(global) => (got(Op::GetGlobal, Op::GetTextGlobal), self.globals[global]),
            Ir::SetGlobal(global) if let Some(small) = self.small(args[0]) => {
                return self.push(Op::SetGlobalInt, &[small], self.globals[global]);
            }
            Ir::SetField(field) if let Some(small) = self.small(args[1]) => {
                let record = self.register(args[0]);
                return self.push(Op::SetFieldInt, &[record, small], self.records.index(field));
            }
            Ir::FindLinked(link) => (Op::FindLinked, self.records.index(link)),
            Ir::SetGlobal(global) => {
                (by_bank(args[0].ty, Op::SetGlobal, Op::SetTextGlobal), self.globals[global])
            }
            Ir::MapGet(map) => (Op::MapGet, map.0),
            Ir::MapSet(map) => (Op::MapSet, map.0),
            Ir::MapKeys(map) => (Op::MapKeys, map.0),
            Ir::New(record) => (Op::New, record.0),
            Ir::GetField(field) => (got(Op::GetField, Op::GetTextField), self.records.index(field)),
            Ir::SetField(field) => {
                (by_bank(args[1].ty, Op::SetField, Op::SetTextField), self.records.index(field))
            }
            Ir::IsAlive => (Op::IsAlive, 0),
            Ir::Kill => (Op::Kill, 0),
            Ir::NewList(list) => (Op::NewList, list.0),
            Ir::ListLength => (Op::ListLength, 0),
            Ir::ListGet => (Op::ListGet, 0),
            Ir::ListSet => (Op::ListSet, 0),
            Ir::ListRemove => (Op::ListRemove, 0),
            Ir::ListPush => (Op::ListPush, 0),
            Ir::ListTruncate => (Op::ListTruncate, 0),
            Ir::ListFind => (Op::ListFind, 0),
            Ir::Sleep(queue) => (Op::Sleep, queue.0),
            Ir::SleepAgain(queue) => (Op::SleepAgain, queue.0),
            Ir::Alarm => (Op::Alarm, 0),
            Ir::Rekey => (Op::Rekey, 0),
            Ir::IsKept => (Op::IsKept, 0),
            Ir::Stop => (Op::Stop, 0),
            Ir::IsBusy => (Op::IsBusy, 0),
            Ir::Drain(queue) => (Op::Drain, queue.0),
            Ir::Clock(queue) => (Op::Clock, queue.0),
            Ir::Turn(queue) => (Op::Turn, queue.0),
            Ir::Fault => (Op::Fault, 0),
        };
        // The operands are the result, where there is a slot for one, and then the arguments.
        let mut slots = [to; 3];
        let first = op.slots().len() - args.len();
        for (slot, &arg) in slots[first..].iter_mut().zip(args) {
            *slot = self.register(arg);
        }
        self.push(op, &slots[..op.slots().len()], k);
        match op {
            _ if inst.op.sleeps() && inst.result.is_some() && to != 0 => {
                self.push(Op::Move, &[to, 0], 0)
            }
            Op::SetGlobal => self.fuse_counting(),
            _ => {}
        }
    }

    /// Makes one instruction of the last three, if they add a little to a global.
    fn fuse_counting(&mut self) {
        let code = &mut self.pools.image.code;
        let &[.., get, add, set] = &code[self.work.straight_from..] else { return };
        if (get.op, add.op, get.k) == (Op::GetGlobal, Op::AddInt, set.k)
            && [add.a, add.b, set.a] == [get.a; 3]
            && let Ok(step) = i8::try_from(add.k)
        {
            code.truncate(code.len() - 3);
            code.push(Instr::new(Op::AddGlobal, &[get.a, step as u8], get.k));
        }
    }

    /// A constant that fits a signed byte operand.
    fn small(&mut self, value: Value) -> Option<u8> {
        i8::try_from(self.pools.word(value.ty, value.as_word()?)).ok().map(i8::cast_unsigned)
    }

    /// The register that holds a value, loading a constant into a scratch one.
    fn register(&mut self, value: Value) -> u8 {
        value.as_local().map(|local| self.allocation.registers[local]).unwrap_or_else(|| {
            let scratch = self.work.scratch.add(bank(value.ty)) as u8;
            self.load(scratch, value);
            scratch
        })
    }

    fn load(&mut self, to: u8, value: Value) {
        let (op, from, k) = match value.operand {
            ir::Operand::Local(local) => match (self.allocation.registers[local], bank(value.ty)) {
                (from, _) if from == to => return,
                (from, Bank::Word) => (Op::Move, from, 0),
                (from, Bank::Text) => (Op::MoveText, from, 0),
            },
            ir::Operand::Text(text) => (Op::LoadText, 0, self.pools.literal(text).0),
            ir::Operand::Word(word) => {
                let word = self.pools.word(value.ty, word);
                match i16::try_from(word) {
                    Ok(small) => (Op::LoadInt, 0, i32::from(small) as u32),
                    Err(_) => (Op::LoadWord, 0, self.pools.constant(word)),
                }
            }
        };
        self.push(op, &[to, from], k);
    }

    fn binary(&mut self, op: ir::Op, to: u8, left: Value, right: Value) {
        let negated = op == ir::Op::Compare(Comparison::NotEqual);
        let texts = Binary { op: Op::TextEqual, swapped: false, negated };
        let binary = Binary::of(op, left.ty).unwrap_or(texts);
        let (left, right) = binary.order(left, right);
        let left = self.register(left);
        if let Some((op, k)) = right.as_word().and_then(|word| binary.with_immediate(word)) {
            self.push(op, &[to, left], k as u32);
        } else if binary.op == Op::Equal && right.as_word() == Some(0) {
            return self.push(if binary.negated { Op::IsNotZero } else { Op::Not }, &[to, left], 0);
        } else {
            let right = self.register(right);
            self.push(binary.op, &[to, left, right], 0);
        }
        if binary.negated {
            self.push(Op::Not, &[to, to], 0);
        }
    }

    fn call(&mut self, op: ir::Op, to: u8, callee: Value, args: &[Value]) {
        if let (ir::Op::Call, Some(word @ 1..)) = (op, callee.as_word()) {
            let function = FunctionId(word as u32 - 1);
            if let Some((import, passed)) = forward::target(self.module, function, args) {
                let import = self.pools.import(import);
                return self.with_list(Op::Import, &[to], import, &passed);
            }
            let function = self.pools.function(function);
            return self.with_list(Op::Call, &[to], function, args);
        }
        let Type::Function(signature) = callee.ty else { unreachable!("the IR is typed") };
        let op = if op == ir::Op::Start { Op::Start } else { Op::CallAt };
        let slots = [to, self.register(callee)];
        self.with_list(op, &slots, signature.0, args);
    }

    fn with_list(&mut self, op: Op, slots: &[u8], target: u32, args: &[Value]) {
        let register = |local| self.allocation.registers[local];
        self.work.list.clear();
        self.work.list.extend([Operand(target), Operand(args.len() as u32)]);
        self.work.list.extend(args.iter().map(|&arg| self.pools.operand(arg, register)));
        let list = self.pools.list(&self.work.list);
        self.push(op, slots, list);
    }

    /// The comparison of integers at a block's end, if only its branch reads the answer.
    fn fusable_test<'b>(&self, id: BlockId, block: &'b Block) -> Option<&'b Inst> {
        let Exit::Branch(condition, _) = block.exit else { return None };
        let (test, answer) = (block.insts.last()?, condition.as_local()?);
        let fuses = matches!(test.op, ir::Op::Compare(_))
            && test.result == Some(answer)
            && !matches!(self.function.arguments(test)[0].ty, Type::Float | Type::Text)
            && self.liveness.live_out(id).all(|live| live != answer);
        fuses.then_some(test)
    }

    fn exit(&mut self, exit: &Exit, fused: Option<&Inst>, next: BlockId) {
        match *exit {
            Exit::Jump(target) if target == next => {}
            Exit::Jump(target) => self.jump(Op::Jump, &[], target),
            Exit::Branch(condition, [then, otherwise]) => {
                let (comparison, left, right) =
                    match fused.map(|it| (it.op, self.function.arguments(it))) {
                        Some((ir::Op::Compare(comparison), &[left, right])) => {
                            (comparison, left, right)
                        }
                        _ => (Comparison::NotEqual, condition, 0.into()),
                    };
                if then == next {
                    self.jump_if(select::opposite(comparison), left, right, otherwise);
                } else {
                    self.jump_if(comparison, left, right, then);
                    self.exit(&Exit::Jump(otherwise), None, next);
                }
            }
            Exit::Switch(index, ref targets) => {
                let index = self.register(index);
                self.push(Op::Switch, &[index], targets.len() as u32 - 1);
                targets.iter().for_each(|&target| self.jump(Op::Jump, &[], target));
            }
            Exit::Return(value) => match value.or(self.result.map(Type::zero)) {
                None => self.push(Op::Return, &[], 0),
                Some(value) => {
                    let op = if value.ty == Type::Text { Op::ReturnText } else { Op::ReturnWord };
                    let register = self.register(value);
                    self.push(op, &[register], 0);
                }
            },
        }
    }

    fn jump_if(&mut self, comparison: Comparison, left: Value, right: Value, target: BlockId) {
        let left = self.register(left);
        let constant = right.as_word().map(|word| self.pools.word(right.ty, word));
        if let Some((op, [b, c])) = constant.and_then(|it| select::jump_on_small(comparison, it)) {
            return self.jump(op, &[left, b, c], target);
        }
        let ((op, swapped), right) = (select::jump(comparison), self.register(right));
        let slots = if swapped { [right, left] } else { [left, right] };
        let code = &mut self.pools.image.code;
        let step = Instr::new(Op::AddInt, &[slots[0]; 2], 1);
        if op == Op::JumpLess && code[self.work.straight_from..].last() == Some(&step) {
            code.pop();
            return self.jump(Op::CountUp, &slots, target);
        }
        self.jump(op, &slots, target);
    }

    fn jump(&mut self, op: Op, slots: &[u8], target: BlockId) {
        self.work.jumps.push((self.pc(), target));
        self.push(op, slots, 0);
    }
}
