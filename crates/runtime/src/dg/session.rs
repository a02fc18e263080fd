//! Beginning, resuming and cancelling runs.

use alloc::format;
use core::mem::replace;

use trigc_bytecode::Bank;
use trigc_vm::{Fault, Handle, Vm};

use super::imports::hosted_entity;
use super::programs::Loaded;
use super::{
    Definition, Error, Header, Host, Interpreter, Phase, Place, Run, Running, Slot, State, Step,
};
use crate::{Context, Entity, FaultKind, Text};

/// An interpreter at work. So a command can fire, cancel or replace triggers as the game's loop does.
pub struct Session<'a, H: Host> {
    pub(super) interpreter: &'a mut Interpreter<H>,
    /// The VM of the script that is waiting for the game.
    pub(super) in_hand: Option<&'a mut Vm>,
}

impl<H: Host> Interpreter<H> {
    /// The slot of a run that is not over.
    #[inline(always)]
    fn find(&mut self, run: Run) -> Option<(usize, &mut Running<H>)> {
        let index = run.0 as u32 as usize;
        let slot =
            self.runs.get_mut(index).filter(|slot| u64::from(slot.generation) == run.0 >> 32)?;
        Some((index, slot.run.as_mut().filter(|it| it.phase != Phase::Cancelled)?))
    }

    /// The innermost run that is waiting for the game, even if that has cancelled it.
    #[inline(always)]
    pub(super) fn running(&self) -> Option<&Running<H>> {
        self.runs.get(self.current?)?.run.as_ref()
    }

    #[inline(always)]
    fn free(&mut self, index: usize) {
        let slot = &mut self.runs[index];
        (slot.generation, slot.run) = (slot.generation.wrapping_add(1), None);
        self.free_runs.push(index as u32);
    }
}

impl<H: Host> Session<'_, H> {
    /// The game's own state.
    pub fn host(&mut self) -> &mut H {
        &mut self.interpreter.host
    }

    /// Makes a run of a trigger for an owner of this `kind`, and runs nothing yet.
    #[inline(always)]
    pub fn begin(
        &mut self,
        vnum: i64,
        kind: i64,
        owner: Entity,
        context: H::Context,
    ) -> Result<Run, Error> {
        let it = &mut *self.interpreter;
        let Some(&Definition { ref program, header }) = it.definition(vnum, kind) else {
            return Err(Error::NoSuchTrigger(vnum));
        };
        let (program, instance) = (program.clone(), Handle::default());
        let index = it.free_runs.pop().unwrap_or_else(|| {
            it.runs.push(Slot { generation: 0, run: None });
            it.runs.len() as u32 - 1
        });
        let slot = &mut it.runs[index as usize];
        slot.generation = slot.generation.wrapping_add(1);
        slot.run = Some(Running { program, header, instance, owner, context, phase: Phase::Begun });
        Ok(Run(u64::from(slot.generation) << 32 | u64::from(index)))
    }

    /// Runs it up to its next wait or its end. Set the event's locals before the first time.
    #[inline(always)]
    pub fn resume(&mut self, run: Run) -> Result<Step, Error> {
        let Some((index, running)) = self.interpreter.find(run) else {
            return Err(Error::NoSuchRun);
        };
        let is_new = match replace(&mut running.phase, Phase::Running) {
            Phase::Running => return Err(Error::Running),
            phase => phase == Phase::Begun,
        };
        let program = running.program.clone();
        let step = self.within(
            &program,
            #[inline(always)]
            |cx| cx.take_step(&program, index, is_new),
        );
        if matches!(step.state, State::Done | State::Cancelled) {
            self.interpreter.free(index);
        }
        Ok(step)
    }

    /// Ends a run, even one that is running: that stops as soon as the game returns to it. It does
    /// nothing to a run that is over.
    pub fn cancel(&mut self, run: Run) {
        let Some((index, running)) = self.interpreter.find(run) else { return };
        let phase = replace(&mut running.phase, Phase::Cancelled);
        let (program, instance) = (running.program.clone(), running.instance);
        self.within(&program, |cx| cx.vm.kill(instance));
        if phase != Phase::Running {
            self.interpreter.free(index);
        }
    }

    /// Where a run is, unless it is over. One that another has interrupted gives only its vnum.
    pub fn place(&mut self, run: Run) -> Option<Place> {
        let (index, running) = self.interpreter.find(run)?;
        let (program, header, instance) =
            (running.program.clone(), running.header, running.instance);
        let pc = self.within(&program, |cx| match cx.vm.state.sleeper(instance) {
            Some((_, after_sleep)) => after_sleep.checked_sub(1),
            None if cx.host.current == Some(index) => cx.vm.place(cx.unit().module()).pc,
            None => None,
        });
        Some(program.place(&header, pc))
    }
}

impl<H: Host> Context<'_, Interpreter<H>> {
    #[inline(always)]
    fn run_in(&mut self, index: usize) -> &mut Running<H> {
        self.host.runs[index].run.as_mut().expect("a run keeps its slot until it has returned")
    }

    /// Runs the run in that slot, whose program this is.
    #[inline(always)]
    fn take_step(&mut self, program: &Loaded<H>, index: usize, is_new: bool) -> Step {
        let earlier_faults = self.vm.faults.len();
        let outer_result = replace(self.vm.state.word(program.layout.result), 1);
        let outer = self.host.current.replace(index);
        let set_up = if is_new { self.set_up_run(program, index) } else { Ok(()) };
        let &mut Running { instance, header: Header { body, .. }, .. } = self.run_in(index);
        let has_faulted = match set_up {
            // Late evaluation can be stopped without the run that asked for it.
            Ok(()) => {
                self.advance(instance, body).is_err() || self.vm.faults.len() > earlier_faults
            }
            Err(kind) => {
                self.vm.faults.push(Fault { kind, place: <_>::default() });
                true
            }
        };
        self.host.current = outer;
        let result = replace(self.vm.state.word(program.layout.result), outer_result) as i32;
        if has_faulted || self.run_in(index).phase == Phase::Cancelled {
            return Step { result, state: self.cut_short(index, earlier_faults) };
        }
        let state = match self.vm.state.sleeper(instance) {
            Some((time, _)) => {
                self.run_in(index).phase = Phase::Waiting;
                // Nothing moves this program's clock from 0.
                if time == i64::MAX { State::Stuck } else { State::Waiting(time) }
            }
            None => {
                let unwanted = match is_new {
                    true => program.spare_instance.replace(Some(instance)),
                    false => Some(instance),
                };
                unwanted.into_iter().for_each(|record| self.vm.kill(record));
                State::Done
            }
        };
        Step { result, state }
    }

    /// Gives a run its record, and its event's variables.
    #[inline(always)]
    fn set_up_run(&mut self, program: &Loaded<H>, index: usize) -> Result<(), FaultKind> {
        let layout = &program.layout;
        let instance = match program.spare_instance.take() {
            Some(spare) => spare,
            None => self.vm.state.heap.new_record(layout.instance)?,
        };
        let running = self.run_in(index);
        running.instance = instance;
        let Running { owner, context, header: Header { record, variables, .. }, .. } = *running;
        self.vm.state.heap.set_word(instance, layout.owner, owner.0)?;
        self.vm.state.heap.set_word(instance, layout.definition, record.0)?;

        // The game has made the event's variables locals already. Those that the body uses go where
        // it looks for them, and those that an earlier start left there are cleared.
        let mut rest = variables | program.set_variables.get();
        program.set_variables.set(rest);
        while rest != 0
            && let Some(variable) = layout.event_variables.get(rest.trailing_zeros() as usize)
        {
            let is_wanted = variables >> rest.trailing_zeros() & 1 == 1;
            let value = is_wanted.then(|| self.host.host.local(context, &variable.name)).flatten();
            let state = &mut self.vm.state;
            match variable.bank {
                Bank::Word => *state.word(variable.global) = hosted_entity(value)?.0,
                Bank::Text => {
                    state.set_text(variable.global, value.map_or(Text::UNSET, Text::from))?
                }
            }
            rest &= rest - 1;
        }
        program.set_variables.set(variables);
        Ok(())
    }

    /// Ends a run that has been cancelled, or logs the first fault after those earlier ones.
    #[cold]
    fn cut_short(&mut self, index: usize, earlier_faults: usize) -> State {
        let fault = self.vm.faults.drain(earlier_faults..).next();
        let &mut Running { ref program, header, instance, phase, .. } = self.run_in(index);
        let place = program.place(&header, fault.as_ref().and_then(|fault| fault.place.pc));
        self.vm.kill(instance);
        if phase == Phase::Cancelled {
            return State::Cancelled;
        }
        if let Some(fault) = fault {
            let message = format!("Trigger VNum {} was stopped: {}", place.vnum, fault.kind);
            self.host.host.script_error(place, message.as_bytes());
        }
        State::Done
    }
}
