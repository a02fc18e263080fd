//! The programs that an interpreter holds: one for the world, and one for each edit since.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::mem::{swap, take};

use trigc_vm::Vm;

use super::{Definition, Error, Host, Interpreter, Session};
use crate::context::Linked;
use crate::hosts::dg::{CommandLines, HostedOpen};
use crate::{Context, Export, Fault, Game, Program, TriggerId};

pub(super) struct Loaded<H: Host> {
    pub linked: Rc<Linked<Interpreter<H>>>,
    /// `None` while it is in some session's hand.
    pub vm: Option<Box<Vm>>,
    /// In order of trigger and line.
    command_lines: Vec<CommandLines>,
    /// How many triggers and runs are in it.
    pub users: usize,
}

impl<H: Host> Loaded<H> {
    /// The number of the command on this line of a trigger's file, or 0.
    pub(super) fn command_on(&self, trigger: TriggerId, line: u32) -> u32 {
        let line = i64::from(line);
        let rows = &self.command_lines;
        let before =
            &rows[..rows.partition_point(|row| (row.trigger, row.line) <= (trigger, line))];
        let row = before.last().filter(|row| row.trigger == trigger);
        row.map_or(0, |row| row.command.wrapping_add(line.wrapping_sub(row.line)) as u32)
    }
}

impl<H: Host> Interpreter<H> {
    pub(super) fn loaded(&mut self, program: usize) -> &mut Loaded<H> {
        self.programs[program].as_mut().expect("a program lasts as long as its users")
    }

    pub(super) fn release(&mut self, program: usize) {
        self.loaded(program).users -= 1;
        self.programs[program].take_if(|loaded| loaded.users == 0);
    }

    /// The trigger with this vnum, preferring one that is written for this kind of owner.
    pub(super) fn definition(&self, vnum: i64, kind: i64) -> Option<Definition> {
        let mut namesakes = self.triggers.range((vnum, i64::MIN)..=(vnum, i64::MAX));
        self.triggers.get(&(vnum, kind)).or_else(|| Some(namesakes.next()?.1)).copied()
    }
}

impl<H: Host> Session<'_, H> {
    /// Adds a program's triggers, each in the place of any with its vnum. It is for the whole world
    /// at boot, and for one trigger from an editor. Runs that are under way go on as they began.
    pub fn load(&mut self, program: &Program) -> Result<(), Error> {
        let unit = program.units().find(|unit| unit.dialect() == "dg").ok_or(Error::NoTriggers)?;
        let it = &mut *self.interpreter;
        // Until it is open a program is a dispatcher, which calls nothing as it starts.
        let mut game = it.linker.clone().start(&unit, it, 0)?;
        game.linked.export(HostedOpen::DIALECT, HostedOpen::INDEX).ok_or(Error::Outdated)?;
        game.call(it, HostedOpen {});
        let announced = take(&mut it.announced);
        if let Some(fault) = game.faults().next() {
            return Err(fault.into());
        }

        let Game { vm, linked } = game;
        let mut command_lines: Vec<CommandLines> = unit.rows().collect();
        command_lines.sort_by_key(|row| (row.trigger, row.line));
        let loaded = Loaded { linked: linked.into(), vm: Some(vm.into()), command_lines, users: 1 };
        let program = it.programs.iter().position(Option::is_none).unwrap_or(it.programs.len());
        it.programs.resize_with(it.programs.len().max(program + 1), || None);
        it.programs[program] = Some(loaded);

        // Only the manual's engine numbers the three kinds apart.
        if unit.target() != "dg-manual" {
            announced.iter().for_each(|new| _ = self.remove(new.vnum));
        }
        let it = &mut *self.interpreter;
        for new in announced {
            it.loaded(program).users += 1;
            if let Some(old) =
                it.triggers.insert((new.vnum, new.kind), Definition { program, ..new })
            {
                it.release(old.program);
            }
        }
        it.release(program);
        Ok(())
    }

    /// Takes away the trigger with this vnum, and tells whether there was one. Its runs go on.
    pub fn remove(&mut self, vnum: i64) -> bool {
        let (it, mut was_there) = (&mut *self.interpreter, false);
        while let Some(old) = it.definition(vnum, 0) {
            it.triggers.remove(&(vnum, old.kind));
            it.release(old.program);
            was_there = true;
        }
        was_there
    }

    /// Calls into a program that has a user, and takes the fault that this may leave.
    ///
    /// The VM of a script that is waiting for the game is in this session's hand. A script of another
    /// program may call back into it, so for that long the two VMs change places.
    pub(super) fn call<E: Export>(
        &mut self,
        program: usize,
        export: E,
    ) -> (E::Output, Option<Fault>) {
        let it = &mut *self.interpreter;
        let linked = it.loaded(program).linked.clone();
        let call = |host: &mut Interpreter<H>, vm: &mut Vm| {
            let earlier = vm.faults.len();
            let output = Context { host, vm, linked: &linked }.call(export);
            let fault = (vm.faults.len() > earlier).then(|| vm.faults.drain(earlier..).next());
            (output, fault.flatten().map(|fault| Fault::new(&linked.unit, fault)))
        };
        let take_vm = |it: &mut Interpreter<H>, program| {
            it.loaded(program).vm.take().expect("only the innermost session holds a VM")
        };
        match &mut self.in_hand {
            Some((held, vm)) if *held == program => call(it, vm),
            Some((held, vm)) => {
                let change_places = |it: &mut Interpreter<H>, vm: &mut Vm, from, to| {
                    let mut other = take_vm(it, to);
                    swap(vm, &mut *other);
                    it.loaded(from).vm = Some(other);
                };
                change_places(it, vm, *held, program);
                let outcome = call(it, vm);
                change_places(it, vm, program, *held);
                outcome
            }
            None => {
                let mut vm = take_vm(it, program);
                let outcome = call(it, &mut vm);
                it.loaded(program).vm = Some(vm);
                outcome
            }
        }
    }
}
