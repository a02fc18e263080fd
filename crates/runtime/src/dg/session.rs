//! Beginning, resuming and cancelling runs.

use alloc::format;

use trigc_bytecode::Bank;
use trigc_vm::{Faulted, Vm};

use super::imports::hosted_entity;
use super::layout::Layout;
use super::{
    Current, Definition, Error, Host, Interpreter, Phase, Place, Run, Running, Slot, State, Step,
};
use crate::{Context, Entity, Fault, FaultKind, Text};

/// An interpreter at work. So a command can fire, cancel or replace triggers as the game's loop does.
pub struct Session<'a, H: Host> {
    pub(super) interpreter: &'a mut Interpreter<H>,
    /// The program and the VM of the script that is waiting for the game.
    pub(super) in_hand: Option<(usize, &'a mut Vm)>,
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

    /// Brings `current` up to date after anything that may have cancelled it.
    #[inline(always)]
    fn note_cancelling(&mut self) {
        if let Some(current) = &mut self.current {
            let run = self.runs[current.index].run.as_ref();
            current.is_cancelled = run.is_none_or(|run| run.phase != Phase::Running);
        }
    }

    #[inline(always)]
    fn free(&mut self, index: usize) {
        let slot = &mut self.runs[index];
        slot.generation = slot.generation.wrapping_add(1);
        self.free_runs.push(index as u32);
        if let Some(run) = slot.run.take() {
            self.release(run.program);
        }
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
        let Some(&Definition { program, record, body, trigger, variables, .. }) =
            self.interpreter.definition(vnum, kind)
        else {
            return Err(Error::NoSuchTrigger(vnum));
        };
        let layout = &self.interpreter.loaded(program).code.layout;
        let (kind, fields) = (layout.instance, [layout.owner, layout.definition]);
        let heap = &mut self.vm(program).state.heap;
        let made = heap.new_record(kind).and_then(|instance| {
            heap.set_word(instance, fields[0], owner.0)?;
            heap.set_word(instance, fields[1], record.0).map(|()| instance)
        });
        let instance = made.map_err(|kind| Fault { kind, trigger: None, location: None })?;
        let it = &mut *self.interpreter;
        it.loaded(program).users += 1;
        let index = it.free_runs.pop().unwrap_or_else(|| {
            it.runs.push(Slot { generation: 0, run: None });
            it.runs.len() as u32 - 1
        });
        let slot = &mut it.runs[index as usize];
        slot.generation = slot.generation.wrapping_add(1);
        let phase = Phase::Paused;
        slot.run = Some(Running {
            program,
            body,
            trigger,
            vnum,
            variables,
            instance,
            owner,
            context,
            phase,
        });
        Ok(Run(u64::from(slot.generation) << 32 | u64::from(index)))
    }

    /// Runs it up to its next wait or its end. Set the event's locals before the first time.
    #[inline(always)]
    pub fn resume(&mut self, run: Run) -> Result<Step, Error> {
        let Some((index, running)) = self.interpreter.find(run) else {
            return Err(Error::NoSuchRun);
        };
        if core::mem::replace(&mut running.phase, Phase::Running) == Phase::Running {
            return Err(Error::Running);
        }
        let Running { program, body, instance, owner, context, .. } = *running;
        let variables = core::mem::take(&mut running.variables);
        let outer = self.interpreter.current.replace(Current {
            index,
            program,
            owner,
            context,
            is_cancelled: false,
        });
        let (result, outcome) = self.within(program, |cx, layout| {
            let outer_result = core::mem::replace(cx.vm.state.word(layout.result), 1);
            let earlier_faults = cx.vm.faults.len();
            let outcome = match take_event_variables(cx, layout, program, context, variables) {
                Ok(()) => cx.advance(instance, body).map_err(|Faulted| None),
                Err(kind) => Err(Some(trigc_vm::Fault { kind, place: <_>::default() })),
            };
            // Late evaluation can be stopped without the run that asked for it.
            let outcome = match outcome {
                Ok(()) if cx.vm.faults.len() == earlier_faults => Ok(cx.vm.state.sleeper(instance)),
                failed => {
                    Err(failed.err().flatten().or(cx.vm.faults.drain(earlier_faults..).next()))
                }
            };
            if !matches!(outcome, Ok(Some(_))) {
                cx.vm.kill(instance);
            }
            (core::mem::replace(cx.vm.state.word(layout.result), outer_result) as i32, outcome)
        });
        self.interpreter.current = outer;
        self.interpreter.note_cancelling();

        let state = match (self.interpreter.find(run), outcome) {
            (None, _) => State::Cancelled,
            (Some((_, running)), Ok(Some((time, _)))) => {
                running.phase = Phase::Paused;
                // Nothing moves this program's clock from 0.
                let state = if time == i64::MAX { State::Stuck } else { State::Waiting(time) };
                return Ok(Step { result, state });
            }
            (Some(_), Err(Some(fault))) => {
                self.log_fault(index, fault);
                State::Done
            }
            (Some(_), _) => State::Done,
        };
        self.interpreter.free(index);
        Ok(Step { result, state })
    }

    #[cold]
    fn log_fault(&mut self, index: usize, fault: trigc_vm::Fault) {
        if let Some(place) = self.place_at(index, fault.place.pc) {
            let message = format!("Trigger VNum {} was stopped: {}", place.vnum, fault.kind);
            self.host().script_error(place, message.as_bytes());
        }
    }

    /// Ends a run, even one that is running: that stops as soon as the game returns to it. It does
    /// nothing to a run that is over.
    pub fn cancel(&mut self, run: Run) {
        let Some((index, running)) = self.interpreter.find(run) else { return };
        let phase = core::mem::replace(&mut running.phase, Phase::Cancelled);
        let Running { program, instance, .. } = *running;
        self.vm(program).kill(instance);
        self.interpreter.note_cancelling();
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
        let &Running { program, instance, .. } = self.interpreter.runs[index].run.as_ref()?;
        let is_innermost = self.interpreter.current.is_some_and(|run| run.index == index);
        let code = self.interpreter.loaded(program).code.clone();
        let vm = self.vm(program);
        let pc = match vm.state.sleeper(instance) {
            Some((_, after_sleep)) => after_sleep.checked_sub(1),
            None => vm.place(code.linked.unit.module()).pc.filter(|_| is_innermost),
        };
        self.place_at(index, pc)
    }

    fn place_at(&mut self, index: usize, pc: Option<u32>) -> Option<Place> {
        let &Running { program, trigger, vnum, .. } = self.interpreter.runs[index].run.as_ref()?;
        let loaded = self.interpreter.loaded(program);
        let line = pc.and_then(|pc| loaded.code.linked.unit.module().line_at(pc));
        Some(Place { vnum, command: line.map_or(0, |(_, line)| loaded.command_on(trigger, line)) })
    }
}

/// The game has made an event's variables locals already. This puts the `wanted` ones where a body
/// looks for them, and clears those that an earlier start left there.
#[inline(always)]
fn take_event_variables<H: Host>(
    cx: &mut Context<'_, Interpreter<H>>,
    layout: &Layout,
    program: usize,
    context: H::Context,
    wanted: u32,
) -> Result<(), FaultKind> {
    let mut rest = wanted | cx.host.loaded(program).set_variables;
    cx.host.loaded(program).set_variables = rest;
    while let Some(variable) = layout.event_variables.get(rest.trailing_zeros() as usize)
        && rest != 0
    {
        let is_wanted = wanted >> rest.trailing_zeros() & 1 == 1;
        let text =
            if is_wanted { cx.host.host.local(context, &variable.name) } else { Text::UNSET };
        match variable.bank {
            Bank::Word => *cx.vm.state.word(variable.global) = hosted_entity(&text)?.0,
            Bank::Text => cx.vm.state.set_text(variable.global, text)?,
        }
        rest &= rest - 1;
    }
    cx.host.loaded(program).set_variables = wanted;
    Ok(())
}
