//! A running game together with its host: the one place from which scripts are called.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::RefCell;

use trigc_vm::{Faulted, Imports, Literals, Machine, Registers, Site, Vm};

use crate::program::trigger_id;
use crate::wire::{Parameters, Wire};
use crate::{Export, FaultKind, Location, Text, Trigger, Type, Unit, Value};

/// A function of the game's or of a library's, as the VM calls it.
pub(crate) type Binding<H> = Box<dyn Fn(&mut H, &mut Vm, &Linked<H>, &mut Site<'_>)>;

/// The context is made in here, where the compiler can see how little of it a function uses.
pub(crate) fn binding<H>(
    function: impl Fn(&mut Context<'_, H>, &mut Site<'_>) -> Result<(), FaultKind> + 'static,
) -> Binding<H> {
    Box::new(move |host, vm, linked, site| {
        if let Err(fault) = function(&mut Context { host, vm, linked }, site) {
            vm.raise(fault);
        }
    })
}

pub(crate) struct Linked<H> {
    pub unit: Unit,
    pub literals: Literals,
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
        self.exports
            .get(index)
            .copied()
            .flatten()
            .filter(|_| core::ptr::eq(dialect, self.dialect) || dialect == self.dialect)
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
        let put = |registers: &mut Registers| export.put(&mut Parameters::new(registers));
        self.run(function, put, Wire::take).unwrap_or_default()
    }

    /// The unit that is running.
    #[inline]
    pub fn unit(&self) -> &'a Unit {
        &self.linked.unit
    }

    /// The trigger that called this host function; `None` outside one, and while the unit starts.
    pub fn trigger(&self) -> Option<Trigger<'a>> {
        self.unit().trigger(trigger_id(self.vm.place(self.unit().module()).trigger))
    }

    /// The line that called this host function, unless the program is stripped.
    pub fn location(&self) -> Option<Location<'a>> {
        self.unit().location(self.vm.place(self.unit().module()).pc?)
    }

    /// A number in `0..bound` from the scripts' own generator, or 0 if that is empty.
    pub fn random(&mut self, bound: i64) -> i64 {
        self.vm.state.random.below(bound)
    }

    /// Whether no script is waiting for a time to come.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.vm.state.is_idle()
    }

    /// Stops the script that called this host function, once it returns, with a fault.
    ///
    /// Outside a host function there is no such script, and it does nothing.
    pub fn fail(&mut self, message: impl Into<Text>) {
        self.vm.raise(FaultKind::Raised(message.into()));
    }

    #[inline(always)]
    pub(crate) fn run<T>(
        &mut self,
        function: u32,
        put: impl FnOnce(&mut Registers),
        take: impl FnOnce(&mut Registers) -> T,
    ) -> Result<T, Faulted> {
        let imports = &mut Bridge { host: self.host, linked: self.linked };
        let module = self.linked.unit.module();
        Machine::new(module, &self.linked.literals, self.vm, imports).call(function, put, take)
    }

    #[cfg(feature = "dg")]
    #[inline(always)]
    pub(crate) fn advance(&mut self, task: trigc_vm::Handle, function: u32) -> Result<(), Faulted> {
        let imports = &mut Bridge { host: self.host, linked: self.linked };
        let module = self.linked.unit.module();
        Machine::new(module, &self.linked.literals, self.vm, imports).advance(task, function)
    }

    /// Runs a unit's start-up or reload. A fault there waits in the game, like any other.
    pub(crate) fn set_up(&mut self, function: u32) {
        let _ = self.run(function, |_| (), |_| ());
        self.vm.state.shrink_to_fit();
    }

    /// Takes an import's arguments as values, for the length of `work`.
    pub(crate) fn with_arguments<T>(
        &mut self,
        site: &Site<'_>,
        params: &[Type],
        work: impl FnOnce(&mut Self, &[Value]) -> T,
    ) -> T {
        let mut args = self.linked.spare.borrow_mut().pop().unwrap_or_default();
        let mut source = site.arguments();
        args.extend(params.iter().map(|&ty| Value::take(ty, &mut source)));
        let result = work(self, &args);
        args.clear();
        self.linked.spare.borrow_mut().push(args);
        result
    }
}

/// Leaves an import's untyped result.
pub(crate) fn give(
    site: &mut Site<'_>,
    value: Option<Value>,
    ty: Option<Type>,
) -> Result<(), FaultKind> {
    match (value, ty) {
        (None, None) => {}
        (None, Some(Type::Text)) => site.give_text(Text::UNSET),
        (None, Some(_)) => site.give_word(0),
        (Some(value), _) if Some(value.ty()) == ty => value.put(site),
        _ => return Err(FaultKind::Misuse("got a result of the wrong type from its game")),
    }
    Ok(())
}

struct Bridge<'a, H> {
    host: &'a mut H,
    linked: &'a Linked<H>,
}

impl<H> Imports for Bridge<'_, H> {
    fn call(&mut self, vm: &mut Vm, import: u32, site: &mut Site<'_>) {
        self.linked.imports[import as usize](self.host, vm, self.linked, site);
    }
}
