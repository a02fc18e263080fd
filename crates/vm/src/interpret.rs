//! The inner loop: every instruction that stays within its function.

use alloc::vec::Vec;

use trigc_bytecode::{Argument, Instr, Layout, Module, Op, Operand, REGISTERS, arithmetic};

use crate::{FaultKind, Handle, Text, Vm, Window};

/// What a map operation costs, in instructions.
const MAP_FUEL: usize = 128;

/// The progress of one activation.
///
/// Fuel is kept as the `pc` at which it would run out. Straight code then pays without counting,
/// and a jump moves that horizon along with it.
#[derive(Debug, Default)]
pub(crate) struct Cursor {
    pub pc: usize,
    pub base: Layout,
    pub task: Option<Handle>,
    pub answer: i64,
    horizon: i64,
    /// The fuel that was left at the last `grant` or `settle`.
    granted: i64,
}

impl Cursor {
    #[inline]
    pub(crate) fn of_task(record: Handle) -> Self {
        Self { task: Some(record), ..Self::default() }
    }

    #[inline]
    pub(crate) fn enter(&mut self, pc: u32, base: Layout) {
        self.horizon += i64::from(pc) - self.pc as i64;
        (self.pc, self.base) = (pc as usize, base);
    }

    #[inline]
    pub(crate) fn grant(&mut self, fuel: i64) {
        (self.granted, self.horizon) = (fuel, self.pc as i64 + fuel);
    }

    #[inline]
    pub(crate) fn charge(&mut self, fuel: i64) {
        self.horizon -= fuel;
    }

    /// Takes what this activation has used from `outer`, and gives what it has left.
    #[inline]
    pub(crate) fn settle(&mut self, outer: &mut i64) -> i64 {
        let left = self.horizon - self.pc as i64;
        *outer -= core::mem::replace(&mut self.granted, left) - left;
        left
    }

    #[inline]
    pub(crate) fn check_fuel(&self) -> Result<(), FaultKind> {
        if self.pc as i64 > self.horizon { Err(FaultKind::OutOfFuel) } else { Ok(()) }
    }
}

impl Vm {
    /// Runs up to an instruction that may leave the function, and hands that to the machine.
    #[inline(always)]
    pub(crate) fn interpret(
        &mut self,
        module: &Module,
        cursor: &mut Cursor,
    ) -> Result<Instr, FaultKind> {
        let Vm { state, literals, registers, scratch, limits, kept, .. } = self;
        let Window { words, texts } = registers.window(cursor.base);
        let (code, tables) = (module.code(), module.tables());
        let (mut pc, mut horizon) = (cursor.pc, cursor.horizon);

        let outcome = 'run: loop {
            let instr = code[pc];
            pc += 1;
            let (a, b, c) = (usize::from(instr.a), usize::from(instr.b), usize::from(instr.c));
            let (k, index) = (i64::from(instr.k), instr.k as u32);
            let small = i64::from(instr.b as i8);

            macro_rules! attempt {
                ($result:expr) => {
                    match $result {
                        Ok(value) => value,
                        Err(fault) => break 'run Err(fault),
                    }
                };
            }
            // Work that grows with its input pays an instruction for each few bytes or items.
            macro_rules! charge {
                ($size:expr) => {{
                    horizon -= ($size / 8) as i64;
                    if pc as i64 > horizon {
                        break 'run Err(FaultKind::OutOfFuel);
                    }
                }};
            }
            macro_rules! jump {
                ($distance:expr) => {{
                    if pc as i64 > horizon {
                        break 'run Err(FaultKind::OutOfFuel);
                    }
                    horizon += $distance;
                    pc = pc.wrapping_add_signed($distance as isize);
                }};
            }
            macro_rules! jump_if {
                ($condition:expr) => {
                    if $condition {
                        jump!(k)
                    }
                };
            }
            macro_rules! binary {
                ($op:ident) => {
                    words[a] = arithmetic::apply(Op::$op, words[b], words[c])
                };
            }

            match instr.op {
                Op::Move => words[a] = words[b],
                Op::LoadInt => words[a] = k,
                Op::LoadWord => words[a] = tables.constants[index as usize],
                Op::MoveText => texts[a] = texts[b].clone(),
                Op::LoadText => texts[a] = literals[index as usize].clone(),

                Op::Add => binary!(Add),
                Op::Subtract => binary!(Subtract),
                Op::Multiply => binary!(Multiply),
                Op::Divide => binary!(Divide),
                Op::Remainder => binary!(Remainder),
                Op::Add32 => binary!(Add32),
                Op::Subtract32 => binary!(Subtract32),
                Op::Multiply32 => binary!(Multiply32),
                Op::Min => binary!(Min),
                Op::Max => binary!(Max),
                Op::And => binary!(And),
                Op::Or => binary!(Or),
                Op::Xor => binary!(Xor),
                Op::ShiftLeft => binary!(ShiftLeft),
                Op::ShiftRight => binary!(ShiftRight),
                Op::AddInt => words[a] = arithmetic::apply(Op::Add, words[b], k),
                Op::Add32Int => words[a] = arithmetic::apply(Op::Add32, words[b], k),
                Op::Multiply32Int => words[a] = arithmetic::apply(Op::Multiply32, words[b], k),
                Op::DivideInt => words[a] = arithmetic::apply(Op::Divide, words[b], k),
                Op::AndInt => words[a] = words[b] & k,
                Op::Equal => binary!(Equal),
                Op::Less => binary!(Less),
                Op::LessOrEqual => binary!(LessOrEqual),
                Op::Not => words[a] = (words[b] == 0).into(),
                Op::Random => words[a] = state.random.below(words[b]),

                Op::FloatAdd => binary!(FloatAdd),
                Op::FloatSubtract => binary!(FloatSubtract),
                Op::FloatMultiply => binary!(FloatMultiply),
                Op::FloatDivide => binary!(FloatDivide),
                Op::FloatMin => binary!(FloatMin),
                Op::FloatMax => binary!(FloatMax),
                Op::FloatEqual => binary!(FloatEqual),
                Op::FloatLess => binary!(FloatLess),
                Op::FloatLessOrEqual => binary!(FloatLessOrEqual),
                Op::IntToFloat => words[a] = arithmetic::from_float(words[b] as f32),
                Op::FloatToInt => words[a] = arithmetic::to_float(words[b]) as i64,

                Op::Jump => jump!(k),
                Op::JumpEqual => jump_if!(words[a] == words[b]),
                Op::JumpNotEqual => jump_if!(words[a] != words[b]),
                Op::JumpLess => jump_if!(words[a] < words[b]),
                Op::JumpLessOrEqual => jump_if!(words[a] <= words[b]),
                Op::JumpEqualInt => jump_if!(words[a] == small),
                Op::JumpNotEqualInt => jump_if!(words[a] != small),
                Op::JumpLessInt => jump_if!(words[a] < small),
                Op::JumpAtLeastInt => jump_if!(words[a] >= small),
                Op::Switch => {
                    let case = (words[a] as u64).min(k as u64) as i64;
                    jump!(case);
                }

                Op::Concat | Op::TextSlice => {
                    let parts = Parts { words, texts, literals, constants: &tables.constants };
                    let (_, operands) = module.list(instr);
                    let text = match instr.op {
                        Op::Concat => attempt!(parts.join(operands, scratch, limits.text_size)),
                        _ => parts.slice(operands),
                    };
                    charge!(text.weight() + 8 * operands.len());
                    texts[a] = text;
                }
                Op::TextIsSet => words[a] = texts[b].is_set().into(),
                Op::TextIsNumber => words[a] = texts[b].number().is_some().into(),
                Op::TextToInt => words[a] = texts[b].number().unwrap_or(0),
                Op::TextLength => words[a] = texts[b].bytes().len() as i64,
                Op::TextByte => {
                    let at = usize::try_from(words[c]).unwrap_or(usize::MAX);
                    words[a] = texts[b].bytes().get(at).map_or(-1, |&byte| byte.into());
                }
                Op::TextEqual => {
                    charge!(texts[b].weight());
                    words[a] = (texts[b] == texts[c]).into();
                }
                Op::TextEqualFolded => {
                    charge!(texts[b].weight());
                    words[a] = texts[b].matches(&texts[c], <[u8]>::eq_ignore_ascii_case).into();
                }
                Op::SymbolText => {
                    let name = usize::try_from(words[b]).ok().and_then(|it| tables.symbols.get(it));
                    let text = name.and_then(|name| literals.get(name.0 as usize));
                    texts[a] = text.cloned().unwrap_or_default();
                }

                Op::GetGlobal => words[a] = state.words[index as usize],
                Op::SetGlobal => state.words[index as usize] = words[a],
                Op::GetTextGlobal => texts[a] = state.texts[index as usize].clone(),
                Op::SetTextGlobal => {
                    let global = &mut state.texts[index as usize];
                    attempt!(state.heap.memory.store(global, texts[a].clone()));
                }
                Op::MapGet => {
                    charge!(MAP_FUEL);
                    words[a] = state.maps[index as usize].get(&words[b]).copied().unwrap_or(0);
                }
                Op::MapSet => {
                    charge!(MAP_FUEL);
                    attempt!(state.map_set(index as usize, words[a], words[b]));
                }

                Op::New => {
                    let layout = module.layouts()[index as usize];
                    words[a] = attempt!(state.heap.new_record(index, layout)).0;
                }
                Op::GetField => words[a] = *attempt!(state.heap.word(Handle(words[b]), index)),
                Op::SetField => *attempt!(state.heap.word(Handle(words[a]), index)) = words[b],
                Op::GetTextField => {
                    texts[a] = attempt!(state.heap.text(Handle(words[b]), index)).clone();
                }
                Op::SetTextField => {
                    attempt!(state.heap.set_text(Handle(words[a]), index, texts[b].clone()));
                }
                Op::IsAlive => words[a] = state.heap.is_alive(Handle(words[b])).into(),
                Op::Kill => {
                    charge!(state.kill(Handle(words[a])) * 4);
                    break Ok(instr);
                }

                Op::NewList => words[a] = attempt!(state.heap.new_list(index)).0,
                Op::ListLength => {
                    words[a] = attempt!(state.heap.list(Handle(words[b]))).len() as i64
                }
                Op::ListGet => words[a] = *attempt!(state.heap.item(Handle(words[b]), words[c])),
                Op::ListSet => *attempt!(state.heap.item(Handle(words[a]), words[b])) = words[c],
                Op::ListInsert => {
                    charge!(attempt!(state.heap.insert(Handle(words[a]), words[b], words[c])));
                }
                Op::ListRemove => charge!(attempt!(state.heap.remove(Handle(words[a]), words[b]))),
                Op::ListPush => attempt!(state.heap.push(Handle(words[a]), words[b])),
                Op::ListTruncate => {
                    let length = usize::try_from(words[b].max(0)).unwrap_or(usize::MAX);
                    attempt!(state.heap.truncate(Handle(words[a]), length));
                }
                Op::ListFind => {
                    let items = attempt!(state.heap.list(Handle(words[b])));
                    let found = items.iter().position(|&item| item == words[c]);
                    charge!(found.unwrap_or(items.len()));
                    words[a] = found.map_or(-1, |index| index as i64);
                }

                Op::Answer => cursor.answer = words[a],
                Op::Running => words[a] = cursor.task.unwrap_or_default().0,
                Op::Alarm => {
                    let task = attempt!(state.task(Handle(words[a])));
                    state.scheduler.alarm(task, words[b]);
                }
                Op::Deadline => {
                    words[a] = state.scheduler.deadline(attempt!(state.task(Handle(words[b]))));
                }
                Op::Stop => {
                    let task = attempt!(state.task(Handle(words[a])));
                    state.scheduler.stop(task);
                }
                Op::IsBusy => {
                    let task = state.task(Handle(words[b]));
                    words[a] = task.is_ok_and(|task| state.scheduler.is_busy(task)).into();
                }
                Op::Rekey => {
                    let task = attempt!(state.task(Handle(words[a])));
                    state.scheduler.rekey(task, words[b]);
                }
                Op::IsKept => {
                    let trigger = usize::try_from(words[b].wrapping_sub(1)).unwrap_or(usize::MAX);
                    words[a] = (kept.get(trigger) == Some(&true)).into();
                }
                Op::Clock => words[a] = state.scheduler.clock(index as usize),
                Op::Turn => words[a] = state.scheduler.turn(index as usize, words[b]),

                Op::Fault => break Err(FaultKind::Raised(texts[a].clone())),
                Op::Call
                | Op::CallAt
                | Op::Import
                | Op::Return
                | Op::ReturnWord
                | Op::ReturnText
                | Op::Start
                | Op::Sleep
                | Op::Drain => break Ok(instr),
            }
        };
        (cursor.pc, cursor.horizon) = (pc, horizon);
        outcome
    }
}

/// What the operands of a text instruction can name.
struct Parts<'a> {
    words: &'a [i64; REGISTERS],
    texts: &'a [Text; REGISTERS],
    constants: &'a [i64],
    literals: &'a [Text],
}

impl Parts<'_> {
    #[inline]
    fn with<T>(&self, operand: Operand, read: impl FnOnce(&Text) -> T) -> T {
        match operand.unpack() {
            Argument::Word(register) => read(&self.words[usize::from(register)].into()),
            Argument::Constant(index) => read(&self.constants[index as usize].into()),
            Argument::Text(register) => read(&self.texts[usize::from(register)]),
            Argument::Literal(index) => read(&self.literals[index as usize]),
        }
    }

    fn join(
        &self,
        parts: &[Operand],
        joined: &mut Vec<u8>,
        limit: usize,
    ) -> Result<Text, FaultKind> {
        if let &[only] = parts
            && let Some(text) = self.with(only, |text| text.is_set().then(|| text.clone()))
        {
            return Ok(text);
        }
        joined.clear();
        for &part in parts {
            self.with(part, |text| joined.extend_from_slice(&text.bytes()));
            if joined.len() > limit {
                return Err(FaultKind::TextTooLong);
            }
        }
        Ok(joined[..].into())
    }

    fn slice(&self, operands: &[Operand]) -> Text {
        let &[text, start, end] = operands else { return Text::UNSET };
        let [start, end] = [start, end].map(|it| self.with(it, Text::number).unwrap_or(0));
        self.with(text, |text| {
            let bytes = text.bytes();
            let end = end.clamp(0, bytes.len() as i64);
            bytes[start.clamp(0, end) as usize..end as usize].into()
        })
    }
}
