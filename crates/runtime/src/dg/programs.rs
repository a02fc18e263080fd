//! The programs that an interpreter holds: one for the world, and one for each edit since.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::mem::{swap, take};
use core::ops::Range;

use trigc_vm::Vm;

use super::layout::Layout;
use super::{Definition, Error, Host, Interpreter, Session};
use crate::context::Linked;
use crate::hosts::dg::{CommandLines, HostedOpen};
use crate::{Context, Export, Game, Program, TriggerId};

pub(super) struct Loaded<H: Host> {
    pub code: Rc<Code<H>>,
    /// `None` while it is in some session's hand.
    pub vm: Option<Box<Vm>>,
    /// In order of trigger and line.
    command_lines: Vec<CommandLines>,
    /// How many triggers and runs are in it.
    pub users: usize,
    /// A bit for each event variable that holds something from an earlier start.
    pub set_variables: u32,
}

/// The part of a program that running it does not change.
pub(super) struct Code<H: Host> {
    pub linked: Linked<Interpreter<H>>,
    pub layout: Layout,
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
    #[inline(always)]
    pub(super) fn loaded(&mut self, program: usize) -> &mut Loaded<H> {
        self.programs[program].as_mut().expect("a program lasts as long as its users")
    }

    pub(super) fn release(&mut self, program: usize) {
        let loaded = self.loaded(program);
        loaded.users -= 1;
        if loaded.users == 0 {
            self.programs[program] = None;
        }
    }

    /// The trigger with this vnum, preferring one that is written for this kind of owner.
    #[inline(always)]
    pub(super) fn definition(&self, vnum: i64, kind: i64) -> Option<&Definition> {
        let rest = &self.triggers[self.triggers.partition_point(|it| it.vnum < vnum)..];
        let mut namesakes = rest.iter().take_while(|it| it.vnum == vnum);
        let first = namesakes.next()?;
        Some(if first.kind == kind {
            first
        } else {
            namesakes.find(|it| it.kind == kind).unwrap_or(first)
        })
    }

    fn namesakes(&self, vnum: i64) -> Range<usize> {
        let first = self.triggers.partition_point(|it| it.vnum < vnum);
        first..first + self.triggers[first..].iter().take_while(|it| it.vnum == vnum).count()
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
        let layout = Layout::of(unit.module()).ok_or(Error::Outdated)?;
        game.call(it, HostedOpen {});
        let mut announced = take(&mut it.announced);
        announced.retain(|new| (new.body as usize) < unit.module().routines().len());
        announced.sort_unstable_by_key(|new| (new.vnum, new.kind));
        if let Some(fault) = game.faults().next() {
            return Err(fault.into());
        }

        let Game { vm, linked } = game;
        let (code, command_lines) = (Code { linked, layout }.into(), unit.rows().collect());
        let loaded =
            Loaded { code, vm: Some(vm.into()), command_lines, users: 1, set_variables: 0 };
        let program = it.programs.iter().position(Option::is_none).unwrap_or(it.programs.len());
        it.programs.resize_with(it.programs.len().max(program + 1), || None);
        it.programs[program] = Some(loaded);

        // Only the manual's engine numbers the three kinds apart.
        let kinds_are_apart = unit.target() == "dg-manual";
        for new in announced {
            it.loaded(program).users += 1;
            let mut replaced = it.namesakes(new.vnum);
            while let Some(kept) = it.triggers[replaced.clone()].first()
                && kept.kind < new.kind
                && (kinds_are_apart || kept.program == program)
            {
                replaced.start += 1;
            }
            while let Some(kept) = it.triggers[replaced.clone()].last()
                && kept.kind > new.kind
                && kinds_are_apart
            {
                replaced.end -= 1;
            }
            replaced.clone().for_each(|old| it.release(it.triggers[old].program));
            it.triggers.splice(replaced, [Definition { program, ..new }]);
        }
        it.release(program);
        Ok(())
    }

    /// Takes away the trigger with this vnum, and tells whether there was one. Its runs go on.
    pub fn remove(&mut self, vnum: i64) -> bool {
        let it = &mut *self.interpreter;
        let namesakes = it.namesakes(vnum);
        namesakes.clone().for_each(|index| it.release(it.triggers[index].program));
        it.triggers.drain(namesakes).len() > 0
    }

    /// The VM of a program that has a user.
    #[inline]
    pub(super) fn vm(&mut self, program: usize) -> &mut Vm {
        match &mut self.in_hand {
            Some((held, vm)) if *held == program => vm,
            _ => self.interpreter.loaded(program).vm.as_mut().expect("it is in no session's hand"),
        }
    }

    /// Lets `work` run scripts of a program that has a user.
    ///
    /// The VM of a script that is waiting for the game is in this session's hand. A script of another
    /// program may call back into it, so for that long the two VMs change places.
    #[inline]
    pub(super) fn within<T>(
        &mut self,
        program: usize,
        work: impl FnOnce(&mut Context<'_, Interpreter<H>>, &Layout) -> T,
    ) -> T {
        let it = &mut *self.interpreter;
        let code = it.loaded(program).code.clone();
        let take_vm = |it: &mut Interpreter<H>, program| {
            it.loaded(program).vm.take().expect("only the innermost session holds a VM")
        };
        let change_places = |it: &mut Interpreter<H>, vm: &mut Vm, from, to| {
            if from != to {
                let mut other = take_vm(it, to);
                swap(vm, &mut *other);
                it.loaded(from).vm = Some(other);
            }
        };
        let mut taken = None;
        let vm = match &mut self.in_hand {
            Some((held, vm)) => {
                change_places(it, vm, *held, program);
                vm
            }
            None => &mut **taken.insert(take_vm(it, program)),
        };
        let outcome = work(&mut Context { host: it, vm, linked: &code.linked }, &code.layout);
        match &mut self.in_hand {
            Some((held, vm)) => change_places(it, vm, program, *held),
            None => it.loaded(program).vm = taken,
        }
        outcome
    }
}
