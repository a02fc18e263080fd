use trigc_vm::Vm;

use crate::context::Linked;
use crate::{Context, Export, Fault, Unit};

/// A unit that is running. [`Linker::start`](crate::Linker::start) makes one.
///
/// It stays on the thread that started it.
pub struct Game<H> {
    pub(crate) vm: Vm,
    pub(crate) linked: Linked<H>,
}

impl<H> Game<H> {
    /// Runs an export now: a tick, an event or a command. See [`Context::call`].
    #[inline]
    pub fn call<E: Export>(&mut self, host: &mut H, export: E) -> E::Output {
        self.with(host).call(export)
    }

    /// Joins the game with its host, as they are inside a host function.
    #[inline]
    pub fn with<'a>(&'a mut self, host: &'a mut H) -> Context<'a, H> {
        Context { host, vm: &mut self.vm, linked: &self.linked }
    }

    /// The unit that is running.
    pub fn unit(&self) -> &Unit {
        &self.linked.unit
    }

    /// Takes the faults since it was last asked. Only the first 1,024 are kept.
    pub fn faults(&mut self) -> impl Iterator<Item = Fault> {
        self.vm.faults.drain(..).map(|fault| Fault::new(&self.linked.unit, fault))
    }

    /// Whether no script is waiting for a time to come.
    pub fn is_idle(&self) -> bool {
        self.vm.state.is_idle()
    }
}
