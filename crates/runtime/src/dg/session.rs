//! Beginning, resuming and cancelling runs.

use alloc::format;

use trigc_vm::{Handle, Vm};

use super::{Error, Host, Interpreter, Phase, Place, Run, Running, Slot, State, Step};
use crate::Entity;
use crate::hosts::dg::{HostedAdvance, HostedBegin, HostedCancel};

/// An interpreter at work. So a command can fire, cancel or replace triggers as the game's loop does.
pub struct Session<'a, H: Host> {
    pub(super) interpreter: &'a mut Interpreter<H>,
    /// The program and the VM of the script that is waiting for the game.
    pub(super) in_hand: Option<(usize, &'a mut Vm)>,
}

impl<H: Host> Interpreter<H> {
    /// The slot of a run that is not over.
    fn find(&mut self, run: Run) -> Option<(usize, &mut Running<H>)> {
        let index = run.0 as u32 as usize;
        let slot =
            self.runs.get_mut(index).filter(|slot| u64::from(slot.generation) == run.0 >> 32)?;
        Some((index, slot.run.as_mut().filter(|it| it.phase != Phase::Cancelled)?))
    }

    fn free(&mut self, index: usize) {
        let slot = &mut self.runs[index];
        slot.generation = slot.generation.wrapping_add(1);
        self.free_runs.push(index as u32);
        if let Some(run) = slot.run.take() {
            self.release(run.definition.program);
        }
    }

    /// The innermost run, unless it has been cancelled.
    pub(super) fn running(&self) -> Option<&Running<H>> {
        self.runs[self.current?].run.as_ref().filter(|it| it.phase == Phase::Running)
    }
}

impl<H: Host> Session<'_, H> {
    /// The game's own state.
    pub fn host(&mut self) -> &mut H {
        &mut self.interpreter.host
    }

    /// Makes a run of a trigger for an owner of this `kind`, and runs nothing yet.
    pub fn begin(
        &mut self,
        vnum: i64,
        kind: i64,
        owner: Entity,
        context: H::Context,
    ) -> Result<Run, Error> {
        let definition =
            self.interpreter.definition(vnum, kind).ok_or(Error::NoSuchTrigger(vnum))?;
        let begin = HostedBegin { definition: definition.record.0, owner };
        let instance = match self.call(definition.program, begin) {
            (_, Some(fault)) => return Err(fault.into()),
            (instance, None) => Handle(instance),
        };
        let it = &mut *self.interpreter;
        it.loaded(definition.program).users += 1;
        let index = it.free_runs.pop().unwrap_or_else(|| {
            it.runs.push(Slot { generation: 0, run: None });
            it.runs.len() as u32 - 1
        });
        let slot = &mut it.runs[index as usize];
        slot.generation = slot.generation.wrapping_add(1);
        slot.run = Some(Running { definition, instance, owner, context, phase: Phase::Paused });
        Ok(Run(u64::from(slot.generation) << 32 | u64::from(index)))
    }

    /// Runs it up to its next wait or its end. Set the event's locals before the first time.
    pub fn resume(&mut self, run: Run) -> Result<Step, Error> {
        let (index, running) = self.interpreter.find(run).ok_or(Error::NoSuchRun)?;
        if core::mem::replace(&mut running.phase, Phase::Running) == Phase::Running {
            return Err(Error::Running);
        }
        let (definition, instance) = (running.definition, running.instance);
        let outer = self.interpreter.current.replace(index);
        let (result, fault) = self.call(definition.program, HostedAdvance { instance: instance.0 });
        self.interpreter.current = outer;

        let state = match self.vm(definition.program).state.sleeper(instance) {
            _ if self.interpreter.find(run).is_none() => State::Cancelled,
            _ if fault.is_some() => State::Done,
            None => State::Done,
            Some((i64::MAX, _)) => State::Stuck,
            // Nothing moves this program's clock from 0.
            Some((time, _)) => State::Waiting(time),
        };
        let mut result = result as i32;
        if let Some(fault) = fault {
            // The fault may have been the export's own, which then neither freed nor gave anything.
            if fault.trigger.is_none() {
                result = 1;
                self.call(definition.program, HostedCancel { instance: instance.0 });
            }
            if state != State::Cancelled {
                let line = fault.location.map(|it| it.line);
                let loaded = self.interpreter.loaded(definition.program);
                let command = line.map_or(0, |line| loaded.command_on(definition.trigger, line));
                let (vnum, cause) = (definition.vnum, fault.kind);
                let message = format!("Trigger VNum {vnum} was stopped: {cause}");
                self.host().script_error(Place { vnum, command }, message.as_bytes());
            }
        }
        match (state, self.interpreter.find(run)) {
            (State::Waiting(_) | State::Stuck, Some((_, running))) => running.phase = Phase::Paused,
            _ => self.interpreter.free(index),
        }
        Ok(Step { result, state })
    }

    /// Ends a run, even one that is running: that stops as soon as the game returns to it. It does
    /// nothing to a run that is over.
    pub fn cancel(&mut self, run: Run) {
        let Some((index, running)) = self.interpreter.find(run) else { return };
        let phase = core::mem::replace(&mut running.phase, Phase::Cancelled);
        let (program, instance) = (running.definition.program, running.instance.0);
        self.call(program, HostedCancel { instance });
        if phase == Phase::Paused {
            self.interpreter.free(index);
        }
    }

    /// Where a run is, unless it is over. One that another has interrupted gives only its vnum.
    pub fn place(&mut self, run: Run) -> Option<Place> {
        let (index, _) = self.interpreter.find(run)?;
        self.place_of(index)
    }

    pub(super) fn place_of(&mut self, index: usize) -> Option<Place> {
        let &Running { definition, instance, .. } = self.interpreter.runs[index].run.as_ref()?;
        let is_innermost = self.interpreter.current == Some(index);
        let linked = self.interpreter.loaded(definition.program).linked.clone();
        let vm = self.vm(definition.program);
        let pc = match vm.state.sleeper(instance) {
            Some((_, after_sleep)) => after_sleep.checked_sub(1),
            None => vm.place(linked.unit.module()).pc.filter(|_| is_innermost),
        };
        let line = pc.and_then(|pc| linked.unit.location(pc)).map(|it| it.line);
        let loaded = self.interpreter.loaded(definition.program);
        let command = line.map_or(0, |line| loaded.command_on(definition.trigger, line));
        Some(Place { vnum: definition.vnum, command })
    }

    fn vm(&mut self, program: usize) -> &Vm {
        match &self.in_hand {
            Some((held, vm)) if *held == program => vm,
            _ => self.interpreter.loaded(program).vm.as_ref().expect("it is in no session's hand"),
        }
    }
}
