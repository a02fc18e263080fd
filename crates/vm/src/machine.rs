//! How control moves: calls and returns, the host, tasks, fuel and faults.
//!
//! An *activation* is one run of script code: an export, a start or a resume. It has its own fuel
//! and its own native stack frame, and a fault ends it and no other.

use alloc::rc::Rc;
use alloc::vec::Vec;

use trigc_bytecode::{Bank, Instr, Layout, Module, Op, Type};

use crate::interpret::Cursor;
use crate::registers::Registers;
use crate::scheduler::Resume;
use crate::{Fault, FaultKind, Handle, Limits, Place, State, Text, Window};

/// Faults that the host has not collected are kept up to this many.
const FAULTS_KEPT: usize = 1024;
/// What leaving the interpreter costs, in instructions, beside one for each argument.
const TRANSFER_FUEL: i64 = 8;

/// One running unit.
#[derive(Debug)]
pub struct Vm {
    pub state: State,
    pub faults: Vec<Fault>,
    /// While a reload runs, whether each trigger is as it was.
    pub kept: Vec<bool>,
    pub(crate) limits: Limits,
    pub(crate) literals: Vec<Text>,
    pub(crate) registers: Registers,
    /// Where texts are joined.
    pub(crate) scratch: Vec<u8>,
    frames: Vec<Frame>,
    /// The first registers that no running function uses.
    top: Layout,
    nesting: usize,
    /// What is left for the host's outermost call.
    fuel: i64,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    function: u32,
    /// The instruction after the one that last left this function.
    pc: u32,
    base: Layout,
}

/// The host's functions.
pub trait Imports {
    /// Takes the arguments from [`Vm::window`] and leaves any result there. It may call
    /// [`Machine::call`] in between.
    fn call(&mut self, vm: &mut Vm, import: u32) -> Result<(), FaultKind>;
}

/// The script was stopped; [`Vm::faults`] says why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Faulted;

impl Vm {
    pub fn new(module: &Module, limits: Limits, state: State) -> Self {
        let pool: Rc<[u8]> = module.texts().bytes().into();
        let texts = module.texts().ranges().skip(1).map(|range| Text::literal(&pool, range));
        Self {
            state,
            faults: Vec::new(),
            kept: Vec::new(),
            limits,
            literals: [Text::UNSET].into_iter().chain(texts).collect(),
            registers: Registers::new(),
            scratch: Vec::with_capacity(512),
            frames: Vec::with_capacity(32),
            top: Layout::default(),
            nesting: 0,
            fuel: 0,
        }
    }

    /// Where arguments and results cross between the VM and the host.
    #[inline]
    pub fn window(&mut self) -> Window<'_> {
        self.registers.window(self.top)
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn literal(&self, index: u32) -> &Text {
        &self.literals[index as usize]
    }

    /// Charges the host's outermost call for work that a support library does.
    #[inline]
    pub fn spend(&mut self, fuel: usize) -> Result<(), FaultKind> {
        self.fuel -= fuel.min(u32::MAX as usize) as i64;
        if self.fuel < 0 { Err(FaultKind::OutOfFuel) } else { Ok(()) }
    }

    /// Where the program is, while it waits for an import.
    pub fn place(&self, module: &Module) -> Place {
        let frames = || self.frames.iter().rev();
        let trigger = |frame: &Frame| module.tables().functions[frame.function as usize].trigger;
        let mut running = frames().map(|frame| frame.pc.saturating_sub(1));
        let pc = running.find(|&pc| module.line_at(pc).is_some());
        Place { trigger: frames().find_map(trigger), pc }
    }
}

/// A VM with its program and its host, for the length of one call.
pub struct Machine<'a> {
    pub module: &'a Module,
    pub vm: &'a mut Vm,
    pub imports: &'a mut dyn Imports,
}

impl Machine<'_> {
    /// Runs a function whose arguments are in [`Vm::window`], and leaves its result there.
    pub fn call(&mut self, function: u32) -> Result<(), Faulted> {
        if self.vm.nesting == 0 {
            self.vm.fuel = self.vm.limits.call_fuel.into();
        }
        self.activate(self.entry(function), &mut Cursor::default())
    }

    fn entry(&self, function: u32) -> Resume {
        Resume { function, pc: self.module.routines()[function as usize].entry }
    }

    fn activate(&mut self, from: Resume, cursor: &mut Cursor) -> Result<(), Faulted> {
        let (floor, top) = (self.vm.frames.len(), self.vm.top);
        self.vm.nesting += 1;
        let outcome = self.run(from, cursor);
        let outcome = outcome.map_err(|kind| self.fail(kind, floor, cursor));
        self.vm.nesting -= 1;
        self.vm.frames.truncate(floor);
        self.vm.top = top;
        outcome
    }

    #[cold]
    fn fail(&mut self, kind: FaultKind, floor: usize, cursor: &mut Cursor) -> Faulted {
        if let Some(frame) = self.vm.frames[floor..].last_mut() {
            frame.pc = cursor.pc as u32;
        }
        cursor.settle(&mut self.vm.fuel);
        self.end_task(cursor);
        if self.vm.faults.len() < FAULTS_KEPT {
            let place = self.vm.place(self.module);
            self.vm.faults.push(Fault { kind, place });
        }
        Faulted
    }

    #[inline(always)]
    fn run(&mut self, from: Resume, cursor: &mut Cursor) -> Result<(), FaultKind> {
        if self.vm.nesting > self.vm.limits.nesting {
            return Err(FaultKind::TooDeep);
        }
        cursor.grant(self.vm.fuel.min(self.vm.limits.script_fuel.into()));
        self.push_frame(from, cursor)?;
        let floor = self.vm.frames.len();
        loop {
            let instr = self.vm.interpret(self.module, cursor)?;
            match instr.op {
                Op::Call | Op::CallAt => {
                    let callee = self.callee(instr, cursor)?;
                    self.pass_arguments(instr, cursor);
                    self.push_frame(self.entry(callee), cursor)?;
                    continue;
                }
                Op::Return | Op::ReturnWord | Op::ReturnText if self.vm.frames.len() > floor => {
                    self.pop_frame(instr, cursor);
                    continue;
                }
                Op::Return | Op::ReturnWord | Op::ReturnText => {
                    self.finish(instr, cursor);
                    break;
                }
                Op::Sleep => {
                    self.sleep(instr, cursor, floor)?;
                    break;
                }
                Op::Import => self.import(instr, cursor)?,
                Op::Start => self.start(instr, cursor)?,
                Op::Drain => self.drain(instr, cursor)?,
                // `Kill` has done its work, and leaves the interpreter only for the test below.
                _ => {}
            }
            if cursor.task.is_some_and(|task| !self.vm.state.heap.is_alive(task)) {
                break;
            }
            cursor.check_fuel()?;
        }
        cursor.settle(&mut self.vm.fuel);
        Ok(())
    }

    #[inline(always)]
    fn push_frame(&mut self, to: Resume, cursor: &mut Cursor) -> Result<(), FaultKind> {
        let vm = &mut *self.vm;
        if vm.frames.len() >= vm.limits.depth {
            return Err(FaultKind::TooDeep);
        }
        cursor.check_fuel()?;
        vm.registers.reserve(vm.top);
        vm.frames.push(Frame { function: to.function, pc: to.pc, base: vm.top });
        cursor.enter(to.pc, vm.top);
        let size = self.module.routines()[to.function as usize].frame;
        vm.top = Layout { words: vm.top.words + size.words, texts: vm.top.texts + size.texts };
        Ok(())
    }

    #[inline(always)]
    fn pop_frame(&mut self, instr: Instr, cursor: &mut Cursor) {
        self.vm.frames.pop();
        let Some(&caller) = self.vm.frames.last() else { return };
        self.vm.top = cursor.base;
        cursor.enter(caller.pc, caller.base);
        let register = self.module.code()[caller.pc as usize - 1].a;
        self.copy_result(returned_bank(instr), (self.vm.top, instr.a), (caller.base, register));
    }

    /// The outermost function of an activation returns.
    fn finish(&mut self, instr: Instr, cursor: &mut Cursor) {
        let bank = returned_bank(instr);
        self.copy_result(bank, (cursor.base, instr.a), (cursor.base, 0));
        if bank == Some(Bank::Word) {
            cursor.answer = *self.word(cursor, 0);
        }
        self.end_task(cursor);
    }

    fn end_task(&mut self, cursor: &Cursor) {
        // A task that was killed may have given its slot to another.
        if let Some(task) = cursor.task.filter(|&task| self.vm.state.heap.is_alive(task)) {
            self.vm.state.scheduler.end(task.slot());
        }
    }

    #[inline(always)]
    fn copy_result(&mut self, bank: Option<Bank>, from: (Layout, u8), to: (Layout, u8)) {
        let registers = &mut self.vm.registers;
        match bank {
            Some(Bank::Word) => {
                let word = registers.window(from.0).words[usize::from(from.1)];
                registers.window(to.0).words[usize::from(to.1)] = word;
            }
            Some(Bank::Text) => {
                let text =
                    core::mem::take(&mut registers.window(from.0).texts[usize::from(from.1)]);
                registers.window(to.0).texts[usize::from(to.1)] = text;
            }
            None => {}
        }
    }

    #[inline(always)]
    fn word(&mut self, cursor: &Cursor, register: u8) -> &mut i64 {
        &mut self.vm.registers.window(cursor.base).words[usize::from(register)]
    }

    #[inline(always)]
    fn callee(&mut self, instr: Instr, cursor: &Cursor) -> Result<u32, FaultKind> {
        let (target, _) = self.module.list(instr);
        if instr.op == Op::Call {
            return Ok(target);
        }
        let function =
            u32::try_from(self.word(cursor, instr.b).wrapping_sub(1)).unwrap_or(u32::MAX);
        match self.module.routines().get(function as usize) {
            Some(routine) if routine.signature == target => Ok(function),
            _ => Err(FaultKind::Misuse("called something that is not a function of that type")),
        }
    }

    /// Gives the target of the instruction's list.
    #[inline(always)]
    fn pass_arguments(&mut self, instr: Instr, cursor: &mut Cursor) -> u32 {
        let (vm, (target, operands)) = (&mut *self.vm, self.module.list(instr));
        let constants = &self.module.tables().constants;
        vm.registers.pass(operands, (cursor.base, vm.top), constants, &vm.literals);
        cursor.charge(TRANSFER_FUEL + operands.len() as i64);
        self.leave(cursor);
        target
    }

    #[inline(always)]
    fn leave(&mut self, cursor: &Cursor) {
        if let Some(frame) = self.vm.frames.last_mut() {
            frame.pc = cursor.pc as u32;
        }
    }

    /// Runs something that may hold other activations, which draw on the same outer fuel.
    #[inline(always)]
    fn nested<T>(&mut self, cursor: &mut Cursor, work: impl FnOnce(&mut Self) -> T) -> T {
        let left = cursor.settle(&mut self.vm.fuel);
        let result = work(self);
        cursor.grant(left.min(self.vm.fuel));
        result
    }

    #[inline(always)]
    fn import(&mut self, instr: Instr, cursor: &mut Cursor) -> Result<(), FaultKind> {
        let import = self.pass_arguments(instr, cursor);
        self.nested(cursor, |machine| machine.imports.call(machine.vm, import))?;
        let bank = self.module.tables().imports[import as usize].result.map(Type::bank);
        self.copy_result(bank, (self.vm.top, 0), (cursor.base, instr.a));
        Ok(())
    }

    fn start(&mut self, instr: Instr, cursor: &mut Cursor) -> Result<(), FaultKind> {
        let function = self.callee(instr, cursor)?;
        let signature = self.pass_arguments(instr, cursor);
        let record = Handle(self.vm.window().words[0]);
        let task = self.vm.state.task(record)?;
        self.vm.state.scheduler.start(task)?;
        let mut started = Cursor::of_task(record);
        // A fault ends only the task, which keeps the answer that it had given.
        let _ = self.nested(cursor, |it| it.activate(it.entry(function), &mut started));
        if self.module.tables().signatures[signature as usize].result.is_some() {
            *self.word(cursor, instr.a) = started.answer;
        }
        Ok(())
    }

    #[inline(always)]
    fn sleep(&mut self, instr: Instr, cursor: &Cursor, floor: usize) -> Result<(), FaultKind> {
        let (Some(task), [frame]) = (cursor.task, &self.vm.frames[floor - 1..]) else {
            return Err(FaultKind::Misuse("slept outside the first function of a task"));
        };
        let resume = Resume { function: frame.function, pc: cursor.pc as u32 };
        let (time, key) = (*self.word(cursor, instr.a), *self.word(cursor, instr.b));
        self.vm.state.scheduler.sleep(task.slot(), instr.k as u8, time, key, resume);
        Ok(())
    }

    fn drain(&mut self, instr: Instr, cursor: &mut Cursor) -> Result<(), FaultKind> {
        let (queue, time) = (instr.k as usize, *self.word(cursor, instr.a));
        self.vm.state.scheduler.begin_drain(queue, time)?;
        self.leave(cursor);
        self.nested(cursor, |machine| {
            while machine.vm.spend(TRANSFER_FUEL as usize).is_ok() {
                let Some((task, resume)) = machine.vm.state.scheduler.next(queue) else {
                    return Ok(());
                };
                let record = machine.vm.state.heap.handle(task);
                // A fault ends only the task, and the drain goes on.
                let _ = machine.activate(resume, &mut Cursor::of_task(record));
            }
            machine.vm.state.scheduler.abandon_drain(queue);
            Err(FaultKind::OutOfFuel)
        })
    }
}

#[inline(always)]
fn returned_bank(instr: Instr) -> Option<Bank> {
    match instr.op {
        Op::ReturnWord => Some(Bank::Word),
        Op::ReturnText => Some(Bank::Text),
        _ => None,
    }
}
