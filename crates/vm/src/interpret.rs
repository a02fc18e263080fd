//! The inner loop: what each instruction does.

use alloc::boxed::Box;
use core::hint::cold_path;
use core::mem::{swap, take};

use trigc_bytecode::{Instr, Module, Op, arithmetic};

use crate::machine::TRANSFER_FUEL;
use crate::{FaultKind, Handle, Machine, Registers, Site};

impl Machine<'_> {
    /// Runs from `entry` until the activation's first function returns or sleeps, or its task is
    /// killed. `running` is then that function's registers, with any result in the first. `task` is
    /// null for an export.
    #[inline(never)]
    pub(crate) fn interpret(
        &mut self,
        entry: usize,
        running: &mut Box<Registers>,
        task: Handle,
    ) -> Result<(), FaultKind> {
        let (module, vm, imports) = (self.module, &mut *self.vm, &mut *self.imports);
        let (code, floor) = (module.code(), vm.stack.depth);
        let (mut registers, mut pc) = (&mut **running, entry);

        let outcome = 'run: loop {
            // A function ends in a jump or a return.
            let instr = &code[pc];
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
            macro_rules! go {
                ($distance:expr) => {{
                    let distance = $distance;
                    vm.fuel.jump(distance);
                    pc = pc.wrapping_add_signed(distance as isize);
                }};
            }
            macro_rules! jump {
                ($distance:expr) => {{
                    attempt!(vm.fuel.check(pc));
                    go!($distance);
                    continue;
                }};
            }
            macro_rules! jump_if {
                ($condition:expr) => {{
                    if $condition {
                        jump!(k!())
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
            macro_rules! call {
                ($function:expr, $operands:expr) => {{
                    let entry = module.routines()[$function].entry as usize;
                    vm.fuel.charge(TRANSFER_FUEL + $operands.len());
                    attempt!(vm.fuel.check(pc));
                    let level = attempt!(vm.stack.push(pc));
                    level.result = instr.a;
                    level.registers.receive(registers, &vm.constants, $operands);
                    swap(running, &mut level.registers);
                    registers = &mut **running;
                    go!(entry as i64 - pc as i64);
                }};
            }
            // Goes back to the caller, and gives its register for the result.
            macro_rules! leave {
                () => {{
                    let level = vm.stack.pop();
                    swap(running, &mut level.registers);
                    registers = &mut **running;
                    go!(level.pc as i64 - pc as i64);
                    usize::from(level.result)
                }};
            }
            macro_rules! finish {
                () => {{
                    vm.state.end_task(task);
                    break Ok(());
                }};
            }
            // After anything that may have killed the running task, or run other scripts.
            macro_rules! look_around {
                () => {{
                    vm.is_disturbed = false;
                    if task.0 != 0 && !vm.state.heap.is_alive(task) {
                        break Ok(());
                    }
                    attempt!(vm.fuel.check(pc));
                }};
            }

            // An instruction that only computes a word gives it, and the rest go on by themselves.
            let word = match instr.op {
                Op::Move => registers.words[at!(b)],
                Op::LoadInt => k!(),
                Op::LoadWord => vm.constants.words[index!()],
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

                Op::Jump => jump!(k!()),
                Op::JumpEqual => jump_if!(registers.words[at!(a)] == registers.words[at!(b)]),
                Op::JumpNotEqual => jump_if!(registers.words[at!(a)] != registers.words[at!(b)]),
                Op::JumpLess => jump_if!(registers.words[at!(a)] < registers.words[at!(b)]),
                Op::JumpLessOrEqual => jump_if!(registers.words[at!(a)] <= registers.words[at!(b)]),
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
                    let case = (registers.words[at!(a)] as u64).min(k!() as u64) as i64;
                    jump!(case);
                }

                Op::TextIsSet => registers.texts[at!(b)].is_set().into(),
                Op::TextIsNumber => registers.texts[at!(b)].number().is_some().into(),
                Op::TextToInt => registers.texts[at!(b)].number().unwrap_or(0),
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
                Op::GetField => {
                    *attempt!(vm.state.heap.word(Handle(registers.words[at!(b)]), instr.k as u32))
                }
                Op::SetField => {
                    *attempt!(
                        vm.state.heap.word(Handle(registers.words[at!(a)]), instr.k as u32)
                    ) = registers.words[at!(b)];
                    continue;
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
                    vm.state.heap.item(Handle(registers.words[at!(b)]), registers.words[at!(c)])
                ),
                Op::IsBusy => {
                    let task = vm.state.task(Handle(registers.words[at!(b)]));
                    task.is_ok_and(|task| vm.state.scheduler.is_busy(task)).into()
                }
                Op::Clock => vm.state.scheduler.clock(index!()),
                Op::Turn => vm.state.scheduler.turn(index!(), registers.words[at!(b)]),

                Op::MoveText
                | Op::LoadText
                | Op::Random
                | Op::Concat
                | Op::TextSlice
                | Op::TextLength
                | Op::TextByte
                | Op::TextEqual
                | Op::TextEqualFolded
                | Op::GetTextGlobal
                | Op::SetTextGlobal
                | Op::MapGet
                | Op::MapSet
                | Op::MapKeys
                | Op::New
                | Op::GetTextField
                | Op::SetTextField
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
                    attempt!(vm.work_on_data(module, instr, registers));
                    continue;
                }
                Op::Fault => break Err(FaultKind::Raised(registers.texts[at!(a)].clone())),

                Op::Call => {
                    let (function, operands) = module.list(instr);
                    call!(function as usize, operands);
                    continue;
                }
                Op::CallAt => {
                    let (signature, operands) = module.list(instr);
                    call!(attempt!(callee(module, registers, instr, signature)), operands);
                    continue;
                }
                Op::Return if vm.stack.depth == floor => finish!(),
                Op::Return => {
                    _ = leave!();
                    continue;
                }
                Op::ReturnWord => {
                    let word = registers.words[at!(a)];
                    if vm.stack.depth == floor {
                        registers.words[0] = word;
                        finish!();
                    }
                    let result = leave!();
                    registers.words[result] = word;
                    continue;
                }
                Op::ReturnText => {
                    let text = take(&mut registers.texts[at!(a)]);
                    if vm.stack.depth == floor {
                        registers.texts[0] = text;
                        finish!();
                    }
                    let result = leave!();
                    registers.texts[result] = text;
                    continue;
                }
                Op::Import => {
                    let (import, operands) = module.list(instr);
                    vm.pc = pc;
                    vm.fuel.charge(TRANSFER_FUEL + operands.len());
                    let site = &mut Site { registers, operands, result: instr.a, weight: 0 };
                    imports.call(vm, import, site);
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
                    let (signature, operands) = module.list(instr);
                    let function = attempt!(callee(module, registers, instr, signature));
                    vm.pc = pc;
                    vm.fuel.charge(operands.len());
                    attempt!(Machine { module, vm, imports }.start(function, registers, operands));
                    look_around!();
                    continue;
                }
                Op::Drain => {
                    vm.pc = pc;
                    let time = registers.words[at!(a)];
                    attempt!(Machine { module, vm, imports }.drain(index!(), time));
                    look_around!();
                    continue;
                }
                Op::Sleep if task.0 == 0 || vm.stack.depth != floor => {
                    break Err(FaultKind::Misuse("slept outside the first function of a task"));
                }
                Op::Sleep => {
                    let (time, key) = (registers.words[at!(a)], registers.words[at!(b)]);
                    let (task, queue) = (task.slot(), instr.k as u8);
                    vm.state.scheduler.sleep(task, queue, time, key, pc as u32);
                    break Ok(());
                }
            };
            registers.words[at!(a)] = word;
        };
        vm.pc = pc;
        outcome
    }
}

/// The function that an instruction's register names, if it has this signature.
#[inline(always)]
fn callee(
    module: &Module,
    registers: &Registers,
    instr: &Instr,
    signature: u32,
) -> Result<usize, FaultKind> {
    let word = registers.words[usize::from(instr.b)];
    let function = usize::try_from(word.wrapping_sub(1)).unwrap_or(usize::MAX);
    match module.routines().get(function) {
        Some(routine) if routine.signature == signature => Ok(function),
        _ => Err(FaultKind::Misuse("called something that is not a function of that type")),
    }
}
