//! The inner loop: what each instruction does.

use alloc::boxed::Box;
use core::hint::cold_path;
use core::mem::{swap, take};

use trigc_bytecode::{Instr, Module, Op, arithmetic};

use crate::data::MAP_FUEL;
use crate::machine::{Linkage, TRANSFER_FUEL};
use crate::{Arguments, FaultKind, Handle, Machine, Registers, Site, Text, Vm};

impl Machine<'_> {
    /// Runs from `entry` until the activation's first function returns or sleeps, or its task is
    /// killed. `running` is then that function's registers, with any result in the first. `task` is
    /// null for an export.
    ///
    /// Anything that needs many values of its own is a function apart, which leaves this loop's few
    /// in the processor's registers.
    #[inline(never)]
    pub(crate) fn interpret(
        &mut self,
        entry: usize,
        running: &mut Box<Registers>,
        task: Handle,
    ) -> Result<(), FaultKind> {
        let (linkage, vm) = (&mut self.linkage, &mut *self.vm);
        let (code, floor) = (linkage.module.code(), vm.stack.depth);
        let (mut pc, Some(last)) = (entry, code.len().checked_sub(1)) else { return Ok(()) };

        // Once round for each function that control passes to.
        let outcome = 'run: loop {
            let registers = &mut **running;
            loop {
                // A function ends in a jump or a return, so `pc` is in range. Clamping it is quicker
                // than a check.
                let instr = &code[pc.min(last)];
                pc += 1;

                // Each instruction reads only the operands that it has.
                macro_rules! at {
                    ($slot:ident) => {
                        usize::from(instr.$slot)
                    };
                }
                macro_rules! k {
                    () => {
                        i64::from(instr.k)
                    };
                }
                macro_rules! index {
                    () => {
                        instr.k as u32 as usize
                    };
                }
                macro_rules! small {
                    () => {
                        i64::from(instr.b as i8)
                    };
                }
                macro_rules! wide {
                    () => {
                        i64::from(i16::from_le_bytes([instr.c, instr.b]))
                    };
                }
                macro_rules! attempt {
                    ($result:expr) => {
                        match $result {
                            Ok(value) => value,
                            Err(fault) => {
                                cold_path();
                                break 'run Err(fault);
                            }
                        }
                    };
                }
                // Straight code cannot loop, so it need not look at the fuel.
                macro_rules! jump {
                    ($distance:expr) => {{
                        let distance: i32 = $distance;
                        attempt!(vm.fuel.check(pc));
                        pc = pc.wrapping_add_signed(distance as isize);
                        vm.fuel.jump(distance.into());
                        continue;
                    }};
                }
                macro_rules! jump_if {
                    ($condition:expr) => {{
                        if $condition {
                            jump!(instr.k)
                        }
                        continue;
                    }};
                }
                macro_rules! binary {
                    ($op:ident) => {{
                        let (left, right) = (registers.words[at!(b)], registers.words[at!(c)]);
                        arithmetic::apply(Op::$op, left, right)
                    }};
                }
                macro_rules! give_text {
                    ($text:expr) => {{
                        registers.texts[at!(a)] = $text;
                        continue;
                    }};
                }
                macro_rules! set_field {
                    ($word:expr) => {{
                        let record = Handle(registers.words[at!(a)]);
                        attempt!(vm.state.heap.set_word(record, instr.k as u32, $word));
                        continue;
                    }};
                }
                // Goes back to the caller, and gives its register for the result.
                macro_rules! leave {
                    () => {{
                        let level = vm.stack.pop();
                        swap(running, &mut level.registers);
                        vm.fuel.jump(level.pc as i64 - pc as i64);
                        pc = level.pc;
                        usize::from(level.result)
                    }};
                }
                macro_rules! finish {
                    () => {{
                        vm.state.end_task(task);
                        break 'run Ok(());
                    }};
                }
                // After anything that may have killed the running task, or run other scripts.
                macro_rules! look_around {
                    () => {{
                        vm.is_disturbed = false;
                        if task.0 != 0 && !vm.state.heap.is_alive(task) {
                            break 'run Ok(());
                        }
                        attempt!(vm.fuel.check(pc));
                    }};
                }

                // An instruction that only computes a word gives it, and the rest go on by themselves.
                let word = match instr.op {
                    Op::Move => registers.words[at!(b)],
                    Op::LoadInt => k!(),
                    Op::LoadWord => linkage.constants.words[index!()],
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
                    Op::AddInt => arithmetic::apply(Op::Add, registers.words[at!(b)], k!()),
                    Op::Add32Int => arithmetic::apply(Op::Add32, registers.words[at!(b)], k!()),
                    Op::Multiply32Int => {
                        arithmetic::apply(Op::Multiply32, registers.words[at!(b)], k!())
                    }
                    Op::DivideInt => arithmetic::apply(Op::Divide, registers.words[at!(b)], k!()),
                    Op::AndInt => registers.words[at!(b)] & k!(),
                    Op::Equal => binary!(Equal),
                    Op::Less => binary!(Less),
                    Op::LessOrEqual => binary!(LessOrEqual),
                    Op::Not => (registers.words[at!(b)] == 0).into(),
                    Op::IsNotZero => (registers.words[at!(b)] != 0).into(),
                    Op::FloatAdd => binary!(FloatAdd),
                    Op::FloatSubtract => binary!(FloatSubtract),
                    Op::FloatMultiply => binary!(FloatMultiply),
                    Op::FloatDivide => binary!(FloatDivide),
                    Op::FloatMin => binary!(FloatMin),
                    Op::FloatMax => binary!(FloatMax),
                    Op::FloatEqual => binary!(FloatEqual),
                    Op::FloatLess => binary!(FloatLess),
                    Op::FloatLessOrEqual => binary!(FloatLessOrEqual),
                    Op::IntToFloat => arithmetic::from_float(registers.words[at!(b)] as f32),
                    Op::FloatToInt => arithmetic::to_float(registers.words[at!(b)]) as i64,

                    Op::Jump => jump!(instr.k),
                    Op::JumpEqual => jump_if!(registers.words[at!(a)] == registers.words[at!(b)]),
                    Op::JumpNotEqual => {
                        jump_if!(registers.words[at!(a)] != registers.words[at!(b)])
                    }
                    Op::JumpLess => jump_if!(registers.words[at!(a)] < registers.words[at!(b)]),
                    Op::JumpLessOrEqual => {
                        jump_if!(registers.words[at!(a)] <= registers.words[at!(b)])
                    }
                    Op::JumpEqualInt => jump_if!(registers.words[at!(a)] == small!()),
                    Op::JumpNotEqualInt => jump_if!(registers.words[at!(a)] != small!()),
                    Op::JumpLessInt => jump_if!(registers.words[at!(a)] < small!()),
                    Op::JumpAtLeastInt => jump_if!(registers.words[at!(a)] >= small!()),
                    Op::JumpLessWide => jump_if!(registers.words[at!(a)] < wide!()),
                    Op::JumpAtLeastWide => jump_if!(registers.words[at!(a)] >= wide!()),
                    Op::CountUp => {
                        registers.words[at!(a)] = registers.words[at!(a)].wrapping_add(1);
                        jump_if!(registers.words[at!(a)] < registers.words[at!(b)])
                    }
                    Op::Switch => {
                        let case = (registers.words[at!(a)] as u64).min(k!() as u64) as i32;
                        jump!(case);
                    }

                    Op::MoveText => give_text!(registers.texts[at!(b)].clone()),
                    Op::LoadText => give_text!(linkage.constants.texts[index!()].clone()),
                    Op::IntToText => give_text!(registers.words[at!(b)].into()),
                    Op::TextOrEmpty if !registers.texts[at!(b)].is_set() => give_text!(Text::EMPTY),
                    Op::TextOrEmpty if instr.a == instr.b => continue,
                    Op::TextOrEmpty => give_text!(registers.texts[at!(b)].clone()),
                    Op::Concat | Op::TextSlice => {
                        vm.pc = pc;
                        attempt!(vm.make_text(linkage, instr, registers));
                        continue;
                    }
                    Op::TextLength => registers.texts[at!(b)].bytes().len() as i64,
                    Op::TextByte => {
                        let at = usize::try_from(registers.words[at!(c)]).unwrap_or(usize::MAX);
                        registers.texts[at!(b)].bytes().get(at).map_or(-1, |&byte| byte.into())
                    }
                    Op::TextIsSet => registers.texts[at!(b)].is_set().into(),
                    Op::TextIsNumber => registers.texts[at!(b)].number().is_some().into(),
                    Op::TextToInt => registers.texts[at!(b)].number().unwrap_or(0),
                    Op::TextToNatural => {
                        let number = registers.texts[at!(b)].number().unwrap_or(-1);
                        if number >> 31 == 0 { number } else { -1 }
                    }
                    Op::GetGlobal => vm.state.words[index!()],
                    Op::AddGlobal => {
                        let global = &mut vm.state.words[index!()];
                        *global = global.wrapping_add(small!());
                        *global
                    }
                    Op::SetGlobal => {
                        vm.state.words[index!()] = registers.words[at!(a)];
                        continue;
                    }
                    Op::SetGlobalInt => {
                        vm.state.words[index!()] = i64::from(instr.a as i8);
                        continue;
                    }
                    Op::GetTextGlobal => give_text!(vm.state.texts[index!()].clone()),
                    Op::SetTextGlobal => {
                        attempt!(
                            vm.state.set_text(instr.k as u32, registers.texts[at!(a)].clone())
                        );
                        continue;
                    }
                    Op::MapGet => {
                        vm.fuel.charge(MAP_FUEL);
                        attempt!(vm.fuel.check(pc));
                        vm.state.maps[index!()].get(registers.words[at!(b)])
                    }
                    Op::GetField => {
                        attempt!(
                            vm.state.heap.word(Handle(registers.words[at!(b)]), instr.k as u32)
                        )
                    }
                    Op::SetField => set_field!(registers.words[at!(b)]),
                    Op::SetFieldInt => set_field!(small!()),
                    Op::GetTextField => {
                        let record = Handle(registers.words[at!(b)]);
                        give_text!(attempt!(vm.state.heap.text(record, instr.k as u32)).clone())
                    }
                    Op::SetTextField => {
                        let (record, text) =
                            (registers.words[at!(a)], registers.texts[at!(b)].clone());
                        attempt!(vm.state.heap.set_text(Handle(record), instr.k as u32, text));
                        continue;
                    }
                    Op::FindLinked => {
                        vm.pc = pc;
                        let (first, wanted) = (registers.words[at!(b)], &registers.texts[at!(c)]);
                        attempt!(vm.find_linked(first, wanted, instr.k as u32))
                    }
                    Op::IsAlive => vm.state.heap.is_alive(Handle(registers.words[at!(b)])).into(),
                    Op::Kill => {
                        let cleared = vm.state.kill(Handle(registers.words[at!(a)]));
                        vm.fuel.charge(cleared / 2);
                        look_around!();
                        continue;
                    }

                    Op::ListLength => {
                        attempt!(vm.state.heap.list(Handle(registers.words[at!(b)]))).len() as i64
                    }
                    Op::ListGet => *attempt!(
                        vm.state
                            .heap
                            .item(Handle(registers.words[at!(b)]), registers.words[at!(c)])
                    ),
                    Op::IsBusy => {
                        let task = vm.state.task(Handle(registers.words[at!(b)]));
                        task.is_ok_and(|task| vm.state.scheduler.is_busy(task)).into()
                    }
                    Op::Clock => vm.state.scheduler.clock(index!()),
                    Op::Turn => vm.state.scheduler.turn(index!(), registers.words[at!(b)]),

                    Op::Random
                    | Op::TextEqual
                    | Op::TextEqualFolded
                    | Op::MapSet
                    | Op::MapKeys
                    | Op::New
                    | Op::NewList
                    | Op::ListSet
                    | Op::ListRemove
                    | Op::ListPush
                    | Op::ListTruncate
                    | Op::ListFind
                    | Op::Alarm
                    | Op::Stop
                    | Op::Rekey
                    | Op::IsKept => {
                        vm.pc = pc;
                        attempt!(vm.work_on_data(instr, registers));
                        continue;
                    }
                    Op::Fault => {
                        break 'run Err(FaultKind::Raised(registers.texts[at!(a)].clone()));
                    }

                    Op::Call | Op::CallAt => {
                        vm.pc = pc;
                        pc = attempt!(vm.call(linkage, instr, running));
                        continue 'run;
                    }
                    Op::Return if vm.stack.depth == floor => finish!(),
                    Op::Return => {
                        _ = leave!();
                        continue 'run;
                    }
                    Op::ReturnWord => {
                        let word = registers.words[at!(a)];
                        if vm.stack.depth == floor {
                            registers.words[0] = word;
                            finish!();
                        }
                        let result = leave!();
                        running.words[result] = word;
                        continue 'run;
                    }
                    Op::ReturnText => {
                        let text = take(&mut registers.texts[at!(a)]);
                        if vm.stack.depth == floor {
                            registers.texts[0] = text;
                            finish!();
                        }
                        let result = leave!();
                        running.texts[result] = text;
                        continue 'run;
                    }
                    Op::Import => {
                        vm.pc = pc;
                        vm.fuel.charge(TRANSFER_FUEL + at!(c));
                        let (import, operands) = linkage.module.list(instr);
                        let (constants, result) = (&linkage.constants, instr.a);
                        let site = &mut Site { registers, constants, operands, result, weight: 0 };
                        linkage.imports.call(vm, import, site);
                        let weight = site.weight;
                        if vm.is_disturbed || weight > 0 {
                            cold_path();
                            attempt!(vm.raised.take().map_or(Ok(()), Err));
                            attempt!(vm.count_text(weight, registers));
                            look_around!();
                        }
                        continue;
                    }

                    Op::Start => {
                        vm.pc = pc;
                        attempt!(linkage.with(vm).start(instr, registers));
                        look_around!();
                        continue;
                    }
                    Op::Drain => {
                        vm.pc = pc;
                        let time = registers.words[at!(a)];
                        attempt!(linkage.with(vm).drain(index!(), time));
                        look_around!();
                        continue;
                    }
                    Op::Sleep | Op::SleepAgain if task.0 == 0 || vm.stack.depth != floor => {
                        break 'run Err(FaultKind::Misuse(
                            "slept outside the first function of a task",
                        ));
                    }
                    Op::Sleep => {
                        let (time, key) = (registers.words[at!(a)], registers.words[at!(b)]);
                        let (task, queue) = (task.slot(), instr.k as u8);
                        vm.state.scheduler.sleep(task, queue, time, key, pc as u32);
                        break 'run Ok(());
                    }
                    Op::SleepAgain => {
                        let (delay, queue) = (registers.words[at!(a)], instr.k as u8);
                        vm.state.scheduler.sleep_again(task.slot(), queue, delay, pc as u32);
                        break 'run Ok(());
                    }
                };
                registers.words[at!(a)] = word;
            }
        };
        vm.pc = pc;
        outcome
    }
}

impl Vm {
    /// Makes the callee's registers the running ones, and gives its entry.
    #[inline(never)]
    fn call(
        &mut self,
        linkage: &Linkage<'_>,
        instr: &Instr,
        running: &mut Box<Registers>,
    ) -> Result<usize, FaultKind> {
        let (target, operands) = linkage.module.list(instr);
        let entry = match instr.op {
            Op::Call => linkage.module.routines()[target as usize].entry as usize,
            _ => entry_of_callee(linkage.module, running, instr, target)?,
        };
        self.fuel.charge(TRANSFER_FUEL + operands.len());
        self.fuel.check(self.pc)?;
        let level = self.stack.push(self.pc)?;
        self.fuel.jump(entry as i64 - self.pc as i64);
        level.result = instr.a;
        swap(running, &mut level.registers);
        running.receive(Arguments::new(&level.registers, &linkage.constants, operands));
        Ok(entry)
    }
}

/// The start of the function that an instruction's register names, if it has this signature.
#[inline(always)]
pub(crate) fn entry_of_callee(
    module: &Module,
    registers: &Registers,
    instr: &Instr,
    signature: u32,
) -> Result<usize, FaultKind> {
    let word = registers.words[usize::from(instr.b)];
    let function = usize::try_from(word.wrapping_sub(1)).unwrap_or(usize::MAX);
    match module.routines().get(function) {
        Some(routine) if routine.signature == signature => Ok(routine.entry as usize),
        _ => Err(FaultKind::Misuse("called something that is not a function of that type")),
    }
}
