//! The programs that an interpreter holds: one for the world, and one for each edit since.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::Cell;
use core::mem::{swap, take};
use core::ops::Range;
use core::ptr;

use trigc_vm::{Handle, Vm};

use super::layout::Layout;
use super::{Definition, Error, Header, Host, Interpreter, Place, Session};
use crate::context::Linked;
use crate::hosts::dg::{CommandLines, HostedOpen};
use crate::{Context, Export, Program, TriggerId, Unit};

pub(super) struct Loaded<H: Host> {
    pub linked: Linked<Interpreter<H>>,
    pub layout: Layout,
    /// `None` while it is in some session's hand.
    vm: Cell<Option<Box<Vm>>>,
    /// In order of trigger and line.
    command_lines: Vec<CommandLines>,
    /// A bit for each event variable that holds something from an earlier start.
    pub set_variables: Cell<u32>,
    /// The record of a run that ended without a wait. It holds nothing, and serves the next run.
    pub spare_instance: Cell<Option<Handle>>,
}

impl<H: Host> Loaded<H> {
    /// Where a trigger is when it is at this instruction.
    pub(super) fn place(&self, header: &Header, pc: Option<u32>) -> Place {
        let line = pc.and_then(|pc| self.linked.unit.module().line_at(pc));
        let command = line.map_or(0, |(_, line)| self.command_on(header.trigger, line));
        Place { vnum: header.vnum, command }
    }

    /// The number of the command on this line of a trigger's file, or 0.
    fn command_on(&self, trigger: TriggerId, line: u32) -> u32 {
        let line = i64::from(line);
        let rows = &self.command_lines;
        let before =
            &rows[..rows.partition_point(|row| (row.trigger, row.line) <= (trigger, line))];
        let row = before.last().filter(|row| row.trigger == trigger);
        row.map_or(0, |row| row.command.wrapping_add(line.wrapping_sub(row.line)) as u32)
    }

    #[inline(always)]
    fn take_vm(&self) -> Box<Vm> {
        self.vm.take().expect("only the innermost session holds a VM")
    }

    /// Takes this program's VM out of a session's hand, and puts the other's there.
    #[inline(never)]
    fn hand_over(&self, in_hand: &mut Vm, other: &Self) {
        if !ptr::eq(self, other) {
            let mut vm = other.take_vm();
            swap(in_hand, &mut *vm);
            self.vm.set(Some(vm));
        }
    }
}

impl<H: Host> Interpreter<H> {
    /// The trigger with this vnum, preferring one that is written for this kind of owner.
    #[inline(always)]
    pub(super) fn definition(&self, vnum: i64, kind: i64) -> Option<&Definition<H>> {
        let rest = &self.triggers[self.triggers.partition_point(|it| it.header.vnum < vnum)..];
        let namesakes = || rest.iter().take_while(|it| it.header.vnum == vnum);
        namesakes().find(|it| it.header.kind == kind).or_else(|| namesakes().next())
    }

    fn namesakes(&self, vnum: i64) -> Range<usize> {
        let [start, end] = [<i64>::lt, <i64>::le]
            .map(|precedes| self.triggers.partition_point(|it| precedes(&it.header.vnum, &vnum)));
        start..end
    }

    /// Starts a unit, and has it announce its triggers.
    fn open(&mut self, unit: &Unit) -> Result<Loaded<H>, Error> {
        // Until it is open a program is a dispatcher, which calls nothing as it starts.
        let mut game = self.linker.clone().start(unit, self, 0)?;
        game.linked.export(HostedOpen::DIALECT, HostedOpen::INDEX).ok_or(Error::Outdated)?;
        let layout = Layout::of(unit.module()).ok_or(Error::Outdated)?;
        game.call(self, HostedOpen {});
        if let Some(fault) = game.faults().next() {
            return Err(fault.into());
        }
        Ok(Loaded {
            linked: game.linked,
            layout,
            vm: Some(game.vm.into()).into(),
            command_lines: unit.rows().collect(),
            set_variables: 0.into(),
            spare_instance: None.into(),
        })
    }
}

impl<H: Host> Session<'_, H> {
    /// Adds a program's triggers, each in the place of any with its vnum. It is for the whole world
    /// at boot, and for one trigger from an editor. Runs that are under way go on as they began.
    pub fn load(&mut self, program: &Program) -> Result<(), Error> {
        let unit = program.units().find(|unit| unit.dialect() == "dg").ok_or(Error::NoTriggers)?;
        let it = &mut *self.interpreter;
        // Nothing that the new program calls is on behalf of a run.
        let current = it.current.take();
        let opened = it.open(&unit);
        it.current = current;
        let mut announced = take(&mut it.announced);
        let program = Rc::new(opened?);
        announced.retain(|new| (new.body as usize) < unit.module().routines().len());
        announced.sort_unstable_by_key(|new| (new.vnum, new.kind));

        // Only the manual's engine numbers the three kinds apart.
        let kinds_are_apart = unit.target() == "dg-manual";
        for header in announced {
            let mut replaced = it.namesakes(header.vnum);
            while let Some(kept) = it.triggers[replaced.clone()].first()
                && kept.header.kind < header.kind
                && (kinds_are_apart || Rc::ptr_eq(&kept.program, &program))
            {
                replaced.start += 1;
            }
            while let Some(kept) = it.triggers[replaced.clone()].last()
                && kept.header.kind > header.kind
                && kinds_are_apart
            {
                replaced.end -= 1;
            }
            it.triggers.splice(replaced, [Definition { program: program.clone(), header }]);
        }
        Ok(())
    }

    /// Takes away the trigger with this vnum, and tells whether there was one. Its runs go on.
    pub fn remove(&mut self, vnum: i64) -> bool {
        let namesakes = self.interpreter.namesakes(vnum);
        self.interpreter.triggers.drain(namesakes).len() > 0
    }

    /// Lets `work` use a program's VM.
    ///
    /// The VM of a script that is waiting for the game is held by `self`. A script of another
    /// program may call back into it, so for that long the two VMs change places.
    #[inline(always)]
    pub(super) fn within<T>(
        &mut self,
        program: &Loaded<H>,
        work: impl FnOnce(&mut Context<'_, Interpreter<H>>) -> T,
    ) -> T {
        let it = &mut *self.interpreter;
        let (mut taken, mut waiting) = (None, None);
        let vm = match self.in_hand.as_deref_mut().and_then(|vm| Some((vm, it.running()?))) {
            Some((vm, run)) => {
                waiting.insert(run.program.clone()).hand_over(vm, program);
                vm
            }
            None => &mut **taken.insert(program.take_vm()),
        };
        let outcome = work(&mut Context { host: it, vm, linked: &program.linked });
        match waiting {
            Some(waiting) => program.hand_over(vm, &waiting),
            None => program.vm.set(taken),
        }
        outcome
    }
}
