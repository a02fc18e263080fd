//! A running game together with its host: the one place from which scripts are called.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::RefCell;

use trigc_vm::{Faulted, Imports, Machine, Vm};

use crate::wire::{Registers, Wire};
use crate::{Export, FaultKind, Text, Type, Unit, Value};

/// Takes an import's arguments from the VM's window, and leaves its result there.
pub(crate) type Binding<H> = Rc<dyn Fn(&mut Context<'_, H>) -> Result<(), FaultKind>>;

pub(crate) struct Linked<H> {
    pub unit: Unit,
    pub dialect: &'static str,
    pub imports: Vec<Binding<H>>,
    /// The function for each export of the interface, if the unit has it.
    pub exports: Vec<Option<u32>>,
    /// Lists for untyped arguments, kept so that a call does not allocate.
    pub spare: RefCell<Vec<Vec<Value>>>,
}

impl<H> Linked<H> {
    #[inline]
    pub(crate) fn export(&self, dialect: &str, index: usize) -> Option<u32> {
        self.exports.get(index).copied().flatten().filter(|_| dialect == self.dialect)
    }
}

/// What a host function gets, and what [`Game::with`](crate::Game::with) gives.
///
/// So code that raises events works the same from the game's loop and from inside a script's action.
pub struct Context<'a, H> {
    /// The game's own state.
    pub host: &'a mut H,
    pub(crate) vm: &'a mut Vm,
    pub(crate) linked: &'a Linked<H>,
    pub(crate) failure: Option<FaultKind>,
}

impl<'a, H> Context<'a, H> {
    /// Runs an export now, and gives its result.
    ///
    /// That is zero or unset if the unit has no use for the export, or if the script faults.
    #[inline]
    pub fn call<E: Export>(&mut self, export: E) -> E::Output {
        let Some(function) = self.linked.export(E::DIALECT, E::INDEX) else {
            return E::Output::default();
        };
        export.put(&mut Registers::new(self.vm.window()));
        match self.run(function) {
            Ok(()) => Wire::take(&mut Registers::new(self.vm.window())),
            Err(Faulted) => E::Output::default(),
        }
    }

    /// The unit that is running.
    #[inline]
    pub fn unit(&self) -> &'a Unit {
        &self.linked.unit
    }

    /// A number in `0..bound` from the scripts' own generator, or 0 if that is empty.
    pub fn random(&mut self, bound: i64) -> i64 {
        self.vm.state.random.below(bound)
    }

    /// Stops the script that called this host function, once it returns, with a fault.
    pub fn fail(&mut self, message: impl Into<Text>) {
        self.failure = Some(FaultKind::Raised(message.into()));
    }

    #[inline]
    pub(crate) fn run(&mut self, function: u32) -> Result<(), Faulted> {
        let imports = &mut Bridge { host: self.host, linked: self.linked };
        Machine { module: self.linked.unit.module(), vm: self.vm, imports }.call(function)
    }

    /// Takes an import's arguments as values, for the length of `work`.
    pub(crate) fn with_arguments<T>(
        &mut self,
        params: &[Type],
        work: impl FnOnce(&mut Self, &[Value]) -> T,
    ) -> T {
        let mut args = self.linked.spare.borrow_mut().pop().unwrap_or_default();
        let mut registers = Registers::new(self.vm.window());
        args.extend(params.iter().map(|&ty| Value::take(ty, &mut registers)));
        let result = work(self, &args);
        args.clear();
        self.linked.spare.borrow_mut().push(args);
        result
    }

    /// Leaves an import's untyped result.
    pub(crate) fn give(&mut self, value: Option<Value>, ty: Option<Type>) -> Result<(), FaultKind> {
        let window = self.vm.window();
        match value {
            None => (window.words[0], window.texts[0]) = (0, Text::UNSET),
            Some(value) if Some(value.ty()) == ty => value.put(&mut Registers::new(window)),
            Some(_) => {
                return Err(FaultKind::Misuse("got a result of the wrong type from its game"));
            }
        }
        Ok(())
    }
}

struct Bridge<'a, H> {
    host: &'a mut H,
    linked: &'a Linked<H>,
}

impl<H> Imports for Bridge<'_, H> {
    fn call(&mut self, vm: &mut Vm, import: u32) -> Result<(), FaultKind> {
        let mut cx = Context { host: self.host, vm, linked: self.linked, failure: None };
        self.linked.imports[import as usize](&mut cx)?;
        cx.failure.map_or(Ok(()), Err)
    }
}
