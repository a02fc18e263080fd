//! The two commonest uses of the dispatcher's variables: reading one by name, and `global`.
//! `variables.prelude` has the rest, and explains the rules.

use trigc_bytecode::{Bank, Module};
use trigc_vm::{FaultKind, Handle, Text, Vm};

use crate::hosts::dg::{MakeGlobal, ReadVariable};
use crate::linker::Functions;
use crate::support::borrowing::define_borrowing;

/// What either costs beside its searches, in instructions.
const WORK: usize = 12;

pub(super) fn define<H: 'static>(functions: &mut Functions<H>, module: &Module) {
    let Some(fields) = Fields::of(module) else { return };
    define_borrowing!(functions, |cx, ReadVariable { instance, name, is_bare }| {
        fields.read(cx.vm, Handle(instance), name)?
    });
    define_borrowing!(functions, |cx, MakeGlobal { instance, name, value }| {
        if value.is_set() {
            fields.drop_locals(cx.vm, Handle(instance), name)?;
            fields.write_global(cx.vm, Handle(instance), name, value)?;
        }
    });
}

/// The indexes of the prelude's fields, and of its record `Variable`.
#[derive(Clone, Copy)]
struct Fields {
    locals: u32,
    script: u32,
    globals: u32,
    script_context: u32,
    variable: u32,
    name: u32,
    value: u32,
    next: u32,
    context: u32,
}

impl Fields {
    fn of(module: &Module) -> Option<Self> {
        let field =
            |record: &str, name: &str, bank| module.field(module.record(record)?, name, bank);
        Some(Self {
            locals: field("instance", "locals", Bank::Word)?,
            script: field("instance", "script", Bank::Word)?,
            globals: field("script", "globals", Bank::Word)?,
            script_context: field("script", "context", Bank::Word)?,
            variable: module.record("variable")?,
            name: field("variable", "name", Bank::Text)?,
            value: field("variable", "value", Bank::Text)?,
            next: field("variable", "next", Bank::Word)?,
            context: field("variable", "context", Bank::Word)?,
        })
    }

    /// The first variable with this name, in the chain that a field of `holder` starts.
    #[inline(always)]
    fn find(
        &self,
        vm: &mut Vm,
        holder: Handle,
        field: u32,
        name: &Text,
    ) -> Result<Option<Handle>, FaultKind> {
        let found = match vm.state.heap.word(holder, field)? {
            0 => 0,
            first => vm.find_linked(first, name, self.next)?,
        };
        Ok((found != 0).then_some(Handle(found)))
    }

    /// A variable of context 0 is in every context.
    #[inline(always)]
    fn is_visible(&self, vm: &Vm, variable: Handle, script: Handle) -> Result<bool, FaultKind> {
        let context = vm.state.heap.word(variable, self.context)?;
        Ok(context == 0 || context == vm.state.heap.word(script, self.script_context)?)
    }

    #[inline(always)]
    fn read(&self, vm: &mut Vm, instance: Handle, name: &Text) -> Result<Text, FaultKind> {
        vm.spend(WORK)?;
        let mut found = self.find(vm, instance, self.locals, name)?;
        if found.is_none() {
            let script = Handle(vm.state.heap.word(instance, self.script)?);
            found = self.find(vm, script, self.globals, name)?;
            while let Some(global) = found
                && !self.is_visible(vm, global, script)?
            {
                vm.spend(WORK)?;
                found = self.find(vm, global, self.next, name)?;
            }
        }
        found.map_or(Ok(Text::UNSET), |variable| vm.state.heap.text(variable, self.value).cloned())
    }

    /// Late evaluation may have left copies of a local that the trigger holds itself.
    #[inline(always)]
    fn drop_locals(&self, vm: &mut Vm, instance: Handle, name: &Text) -> Result<(), FaultKind> {
        let (mut holder, mut link) = (instance, self.locals);
        loop {
            let local = Handle(vm.state.heap.word(holder, link)?);
            if local.0 == 0 {
                return Ok(());
            }
            vm.spend(WORK + name.bytes().len() / 8)?;
            let heap = &mut vm.state.heap;
            if heap.text(local, self.name)? == name {
                heap.set_word(holder, link, heap.word(local, self.next)?)?;
                vm.kill(local);
            } else {
                (holder, link) = (local, self.next);
            }
        }
    }

    /// Only the first global with the name is looked at.
    #[inline(always)]
    fn write_global(
        &self,
        vm: &mut Vm,
        instance: Handle,
        name: &Text,
        value: &Text,
    ) -> Result<(), FaultKind> {
        vm.spend(WORK)?;
        let script = Handle(vm.state.heap.word(instance, self.script)?);
        let global = match self.find(vm, script, self.globals, name)? {
            Some(global) if self.is_visible(vm, global, script)? => global,
            _ => self.add_global(vm, script, name)?,
        };
        vm.state.heap.set_text(global, self.value, value.clone())
    }

    #[cold]
    fn add_global(&self, vm: &mut Vm, script: Handle, name: &Text) -> Result<Handle, FaultKind> {
        let heap = &mut vm.state.heap;
        let global = heap.new_record(self.variable)?;
        heap.set_text(global, self.name, name.clone())?;
        heap.set_word(global, self.context, heap.word(script, self.script_context)?)?;
        heap.set_word(global, self.next, heap.word(script, self.globals)?)?;
        heap.set_word(script, self.globals, global.0).map(|()| global)
    }
}
