//! How control enters scripts and leaves them: the host, tasks and faults.
//!
//! An *activation* is one run of script code: an export, a start or a resume. It has its own fuel
//! and its own native stack frame, and a fault ends it and no other.

use alloc::boxed::Box;
use alloc::vec::Vec;

use trigc_bytecode::{Module, Operand};

use crate::fuel::Fuel;
use crate::held::HeldTexts;
use crate::registers::Constants;
use crate::stack::Stack;
use crate::{Arguments, Fault, FaultKind, Handle, Limits, Place, Registers, State, Text};

/// Faults that the host has not collected are kept up to this many.
const FAULTS_KEPT: usize = 1024;
/// What a call, a start or a resume costs, in instructions, beside one for each argument.
pub(crate) const TRANSFER_FUEL: usize = 8;

/// One running unit.
#[derive(Debug)]
pub struct Vm {
    pub state: State,
    pub faults: Vec<Fault>,
    /// While a reload runs, whether each trigger is as it was.
    pub kept: Vec<bool>,
    /// What a reload has found that it cannot carry over.
    pub lost: Vec<Text>,
    pub(crate) limits: Limits,
    pub(crate) constants: Constants,
    /// Where texts are joined.
    pub(crate) scratch: Vec<u8>,
    pub(crate) stack: Stack,
    pub(crate) fuel: Fuel,
    pub(crate) held: HeldTexts,
    /// The instruction after the one that last left the interpreter.
    pub(crate) pc: usize,
    /// Whether an import has raised a fault, or run other scripts, which may have killed the running
    /// task or used up the fuel.
    pub(crate) is_disturbed: bool,
    pub(crate) raised: Option<FaultKind>,
    #[allow(clippy::vec_box, reason = "they are lent out, and too large to move")]
    pub(crate) spare: Vec<Box<Registers>>,
    nesting: usize,
}

/// The host's functions.
pub trait Imports {
    /// It may call [`Machine::call`] before it gives a result, or else [`Vm::raise`] a fault.
    fn call(&mut self, vm: &mut Vm, import: u32, site: &mut Site<'_>);
}

/// The call of an import: where its arguments are, and where its result goes.
pub struct Site<'a> {
    pub(crate) registers: &'a mut Registers,
    pub(crate) operands: &'a [Operand],
    pub(crate) result: u8,
    /// The memory that the result takes.
    pub(crate) weight: usize,
}

impl Site<'_> {
    #[inline(always)]
    pub fn arguments<'a>(&'a self, vm: &'a Vm) -> Arguments<'a> {
        Arguments::new(self.registers, &vm.constants, self.operands)
    }

    #[inline(always)]
    pub fn give_word(&mut self, word: i64) {
        self.registers.words[usize::from(self.result)] = word;
    }

    #[inline(always)]
    pub fn give_text(&mut self, text: Text) {
        self.weight = text.weight();
        self.registers.texts[usize::from(self.result)] = text;
    }
}

/// The script was stopped; [`Vm::faults`] says why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Faulted;

impl Vm {
    pub fn new(module: &Module, limits: Limits, state: State) -> Self {
        Self {
            state,
            faults: Vec::new(),
            kept: Vec::new(),
            lost: Vec::new(),
            limits,
            constants: Constants::of(module),
            scratch: Vec::with_capacity(512),
            stack: Stack::new(limits.depth),
            fuel: Fuel::default(),
            held: HeldTexts::new(&limits),
            pc: 0,
            is_disturbed: false,
            raised: None,
            spare: Vec::new(),
            nesting: 0,
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Whether a script is waiting for an import to return.
    pub fn is_running(&self) -> bool {
        self.nesting > 0
    }

    /// Stops the script that is waiting for an import, once that returns.
    #[cold]
    pub fn raise(&mut self, kind: FaultKind) {
        if self.is_running() {
            (self.raised, self.is_disturbed) = (Some(kind), true);
        }
    }

    /// Charges the running script, in instructions, for work that a support library does.
    #[inline]
    pub fn spend(&mut self, instructions: usize) -> Result<(), FaultKind> {
        self.fuel.charge(instructions.min(u32::MAX as usize));
        self.fuel.check(self.pc)
    }

    /// Where the program is, while it waits for an import.
    pub fn place(&self, module: &Module) -> Place {
        let innermost = (self.stack.depth > 0).then_some(self.pc);
        let waiting = innermost.into_iter().chain(self.stack.callers());
        let mut running = waiting.map(|pc| pc.saturating_sub(1) as u32);
        let trigger = |pc| module.tables().functions[module.function_at(pc)].trigger;
        Place {
            trigger: running.clone().find_map(trigger),
            pc: running.find(|&pc| module.line_at(pc).is_some()),
        }
    }

    #[inline(always)]
    fn lend_registers(&mut self) -> Box<Registers> {
        self.spare.pop().unwrap_or_else(Registers::new)
    }
}

/// A VM with its program and its host, for the length of one call.
pub struct Machine<'a> {
    pub module: &'a Module,
    pub vm: &'a mut Vm,
    pub imports: &'a mut dyn Imports,
}

impl Machine<'_> {
    /// Runs a function. `put` gives its arguments, and `take` reads its result.
    #[inline]
    pub fn call<T>(
        &mut self,
        function: u32,
        put: impl FnOnce(&mut Registers),
        take: impl FnOnce(&mut Registers) -> T,
    ) -> Result<T, Faulted> {
        let mut registers = self.vm.lend_registers();
        put(&mut registers);
        let result = self.export(function, &mut registers).map(|()| take(&mut registers));
        self.vm.spare.push(registers);
        result
    }

    fn export(&mut self, function: u32, registers: &mut Box<Registers>) -> Result<(), Faulted> {
        if !self.vm.is_running() {
            self.vm.fuel = Fuel::for_call(self.vm.pc, self.vm.limits.call_fuel);
            self.vm.stack.trim();
        }
        let entry = self.module.routines()[function as usize].entry as usize;
        // That fault is for the script that called the host, and not for this one.
        let raised = self.vm.raised.take();
        let outcome = self.alone(entry, registers, Handle::default());
        raised.into_iter().for_each(|kind| self.vm.raise(kind));
        outcome
    }

    /// Runs `function` as the task of its first argument, until it sleeps or ends.
    #[inline(never)]
    pub(crate) fn start(
        &mut self,
        function: usize,
        caller: &Registers,
        operands: &[Operand],
    ) -> Result<(), FaultKind> {
        let record = Handle(Arguments::new(caller, &self.vm.constants, operands).word());
        let task = self.vm.state.task(record)?;
        self.vm.state.scheduler.start(task)?;
        let mut registers = self.vm.lend_registers();
        registers.receive(caller, &self.vm.constants, operands);
        let entry = self.module.routines()[function].entry as usize;
        // A fault ends only the task.
        let _ = self.alone(entry, &mut registers, record);
        self.vm.spare.push(registers);
        Ok(())
    }

    /// Runs a sleeping task now, whatever its time, from inside an import.
    pub fn resume(&mut self, record: Handle) -> Result<(), FaultKind> {
        let asleep = self.vm.state.sleeper(record);
        let (_, pc) = asleep.ok_or(FaultKind::Misuse("resumed a task that is not asleep"))?;
        self.vm.state.scheduler.start(record.slot())?;
        let mut registers = self.vm.lend_registers();
        registers.words[0] = record.0;
        // A fault ends only the task.
        let _ = self.alone(pc as usize, &mut registers, record);
        self.vm.spare.push(registers);
        Ok(())
    }

    #[inline(never)]
    pub(crate) fn drain(&mut self, queue: usize, time: i64) -> Result<(), FaultKind> {
        self.vm.state.scheduler.begin_drain(queue, time)?;
        let mut registers = self.vm.lend_registers();
        let outcome = self.nested(|machine| {
            while let Some((task, pc)) = machine.vm.state.scheduler.next(queue) {
                let record = machine.vm.state.heap.handle(task);
                registers.words[0] = record.0;
                // A fault ends only the task, and the drain goes on.
                let _ = machine.activate(pc as usize, &mut registers, record);
                if machine.vm.fuel.is_spent(machine.vm.pc) {
                    return Err(FaultKind::OutOfFuel);
                }
            }
            Ok(())
        });
        self.vm.spare.push(registers);
        outcome.flatten().inspect_err(|_| self.vm.state.scheduler.abandon_drain(queue))
    }

    #[inline(always)]
    fn alone(
        &mut self,
        pc: usize,
        registers: &mut Box<Registers>,
        task: Handle,
    ) -> Result<(), Faulted> {
        let outcome = self.nested(|machine| machine.activate(pc, registers, task));
        outcome.unwrap_or_else(|kind| Err(self.fail(kind, task)))
    }

    /// Sets aside the running script, if there is one, for the activations that `work` makes.
    #[inline(always)]
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Result<T, FaultKind> {
        let (pc, depth) = (self.vm.pc, self.vm.stack.depth);
        if self.vm.nesting >= self.vm.limits.nesting {
            return Err(FaultKind::TooDeep);
        }
        self.vm.stack.push(pc)?;
        self.vm.nesting += 1;
        let left = self.vm.fuel.hand_over(pc, pc, 0);
        let outer = self.vm.held.enter(self.vm.stack.depth);
        let result = work(self);
        let vm = &mut *self.vm;
        vm.held.leave(outer);
        vm.fuel.hand_over(vm.pc, pc, left);
        (vm.pc, vm.stack.depth, vm.is_disturbed) = (pc, depth, true);
        vm.nesting -= 1;
        Ok(result)
    }

    #[inline(always)]
    fn activate(
        &mut self,
        pc: usize,
        registers: &mut Box<Registers>,
        task: Handle,
    ) -> Result<(), Faulted> {
        let (depth, vm) = (self.vm.stack.depth, &mut *self.vm);
        vm.fuel.hand_over(vm.pc, pc, vm.limits.script_fuel.into());
        vm.fuel.charge(TRANSFER_FUEL);
        let outcome = self.interpret(pc, registers, task);
        let outcome = outcome.map_err(|kind| self.fail(kind, task));
        self.vm.stack.depth = depth;
        outcome
    }

    #[cold]
    fn fail(&mut self, kind: FaultKind, task: Handle) -> Faulted {
        self.vm.state.end_task(task);
        if self.vm.faults.len() < FAULTS_KEPT {
            let place = self.vm.place(self.module);
            self.vm.faults.push(Fault { kind, place });
        }
        Faulted
    }
}
