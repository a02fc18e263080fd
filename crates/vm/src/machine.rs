//! How control enters scripts and leaves them: the host, tasks and faults.
//!
//! An *activation* is one run of script code: an export, a start or a resume. It has its own fuel
//! and its own native stack frame, and a fault ends it and no other.

use alloc::boxed::Box;
use alloc::vec::Vec;

use trigc_bytecode::{Instr, Module, Operand};

use crate::fuel::Fuel;
use crate::held::HeldTexts;
use crate::interpret::entry_of_callee;
use crate::registers::Constants;
use crate::stack::Stack;
use crate::{Arguments, Fault, FaultKind, Handle, Limits, Literals, Place, Registers, State, Text};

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
    pub(crate) constants: &'a Constants<'a>,
    pub(crate) operands: &'a [Operand],
    pub(crate) result: u8,
    /// The memory that the result takes.
    pub(crate) weight: usize,
}

impl Site<'_> {
    #[inline(always)]
    pub fn arguments(&self) -> Arguments<'_> {
        Arguments::new(self.registers, self.constants, self.operands)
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
    pub fn new(limits: Limits, state: State) -> Self {
        Self {
            state,
            faults: Vec::new(),
            kept: Vec::new(),
            lost: Vec::new(),
            limits,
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
    #[inline]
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

    /// Frees a record and cancels its task. One that is running stops once control returns to it.
    #[inline]
    pub fn kill(&mut self, record: Handle) {
        self.state.kill(record);
        self.is_disturbed = true;
    }

    /// Charges the running script, in instructions, for work that a support library does.
    #[inline(always)]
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
    pub(crate) linkage: Linkage<'a>,
    pub(crate) vm: &'a mut Vm,
}

/// What a VM's scripts refer to.
pub(crate) struct Linkage<'a> {
    pub module: &'a Module,
    pub constants: Constants<'a>,
    pub imports: &'a mut dyn Imports,
}

impl Linkage<'_> {
    #[inline(always)]
    pub(crate) fn with<'a>(&'a mut self, vm: &'a mut Vm) -> Machine<'a> {
        let Self { module, constants, .. } = *self;
        Machine { linkage: Linkage { module, constants, imports: self.imports }, vm }
    }
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub fn new(
        module: &'a Module,
        literals: &'a Literals,
        vm: &'a mut Vm,
        imports: &'a mut dyn Imports,
    ) -> Self {
        let constants = Constants::new(module, literals);
        Self { linkage: Linkage { module, constants, imports }, vm }
    }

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
        let entry = self.linkage.module.routines()[function as usize].entry;
        let outcome = self.enter(entry, &mut registers, Handle::default());
        let result = outcome.map(|()| take(&mut registers));
        self.vm.spare.push(registers);
        result
    }

    /// Runs a record's task now, until it sleeps or ends: from where it is asleep, whatever its
    /// time, and otherwise as `function`, which takes only the record.
    #[inline(always)]
    pub fn advance(&mut self, record: Handle, function: u32) -> Result<(), Faulted> {
        let state = &mut self.vm.state;
        let started = state.task(record).and_then(|task| state.scheduler.start(task));
        let asleep_at = started.map_err(|kind| self.fail(kind, Handle::default()))?;
        let pc = asleep_at.unwrap_or(self.linkage.module.routines()[function as usize].entry);
        let mut registers = self.vm.lend_registers();
        registers.words[0] = record.0;
        let outcome = self.enter(pc, &mut registers, record);
        self.vm.spare.push(registers);
        outcome
    }

    /// Passes from the host to a script.
    #[inline(always)]
    fn enter(
        &mut self,
        pc: u32,
        registers: &mut Box<Registers>,
        task: Handle,
    ) -> Result<(), Faulted> {
        let vm = &mut *self.vm;
        if vm.is_running() {
            return self.reenter(pc, registers, task);
        }
        // With no script to set aside, this is `alone` with most of its steps left out.
        vm.fuel = Fuel::for_call(vm.pc, vm.limits.call_fuel);
        vm.stack.trim();
        if vm.limits.nesting == 0 {
            return Err(self.fail(FaultKind::TooDeep, task));
        }
        if let Err(kind) = vm.stack.push(vm.pc) {
            return Err(self.fail(kind, task));
        }
        vm.nesting = 1;
        vm.held.begin();
        let outcome = self.activate(pc as usize, registers, task);
        (self.vm.stack.depth, self.vm.nesting) = (0, 0);
        outcome
    }

    #[inline(never)]
    fn reenter(
        &mut self,
        pc: u32,
        registers: &mut Box<Registers>,
        task: Handle,
    ) -> Result<(), Faulted> {
        // That fault is for the script that called the host, and not for this one.
        let raised = self.vm.raised.take();
        let outcome = self.alone(pc as usize, registers, task);
        raised.into_iter().for_each(|kind| self.vm.raise(kind));
        outcome
    }

    /// Runs a `Start`'s function as the task of its first argument, until it sleeps or ends.
    #[inline(never)]
    pub(crate) fn start(&mut self, instr: &Instr, caller: &Registers) -> Result<(), FaultKind> {
        let (signature, operands) = self.linkage.module.list(instr);
        let entry = entry_of_callee(self.linkage.module, caller, instr, signature)?;
        self.vm.fuel.charge(operands.len());
        let mut registers = self.vm.lend_registers();
        registers.receive(Arguments::new(caller, &self.linkage.constants, operands));
        let (record, state) = (Handle(registers.words[0]), &mut self.vm.state);
        state.scheduler.start(state.task(record)?)?;
        // A fault ends only the task.
        let _ = self.alone(entry, &mut registers, record);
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
            let place = self.vm.place(self.linkage.module);
            self.vm.faults.push(Fault { kind, place });
        }
        Faulted
    }
}
