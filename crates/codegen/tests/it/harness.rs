//! Builds a module and plays it against a host that records what it is told.

use std::sync::LazyLock;

use trigc_bytecode::Module;
use trigc_codegen::Options;
use trigc_diagnostics::Sources;
use trigc_ir::{Builder, Interface, ModuleBuilder, Value};
use trigc_vm::{FaultKind, Imports, Limits, Machine, State, Vm};

static INTERFACE: LazyLock<Interface> = LazyLock::new(|| {
    Interface::built_in(
        "kind\tname\tparams\n\
         action\tsay\ttext:text\n\
         action\tagain\n\
         export\ttick\tnow:ticks",
    )
});

pub(crate) fn module() -> ModuleBuilder<'static> {
    ModuleBuilder::new("test", "any", &INTERFACE)
}

pub(crate) fn say(b: &Builder<'_>, parts: &[Value]) {
    b.host("say", &[b.concat(parts)]);
}

pub(crate) fn init(m: &ModuleBuilder<'_>, body: impl FnOnce(&Builder<'_>)) {
    m.unit("unit", m.function("init", &[], None, body));
}

pub(crate) fn compile(module: &trigc_ir::Module, options: Options) -> Vec<u8> {
    trigc_codegen::compile(std::slice::from_ref(module), &Sources::default(), options).unwrap()
}

pub(crate) fn load(m: ModuleBuilder<'_>) -> Module {
    load_bytes(&compile(&m.finish(), Options::default()))
}

pub(crate) fn load_bytes(bytes: &[u8]) -> Module {
    trigc_bytecode::load(bytes, usize::MAX).unwrap().remove(0)
}

pub(crate) fn small_limits() -> Limits {
    let mut limits = Limits::default();
    (limits.script_fuel, limits.call_fuel) = (100_000, 1_000_000);
    (limits.instances, limits.memory) = (1_000, 100_000);
    limits
}

struct Recorder<'m> {
    module: &'m Module,
    said: Vec<String>,
}

impl Imports for Recorder<'_> {
    fn call(&mut self, vm: &mut Vm, import: u32) -> Result<(), FaultKind> {
        let module = self.module;
        if module.text(module.tables().imports[import as usize].name) == b"again" {
            let _ = Machine { module, vm, imports: self }.call(module.tables().units[0].init);
        } else {
            self.said.push(vm.window().texts[0].to_string());
        }
        Ok(())
    }
}

/// Runs the unit's init and then `ticks` ticks. Gives what was said, and each fault after a `!`.
pub(crate) fn play(module: &Module, ticks: i64) -> Vec<String> {
    let limits = small_limits();
    let mut vm = Vm::new(module, limits, State::new(module, &limits, 1));
    let mut recorder = Recorder { module, said: Vec::new() };
    let tables = module.tables();
    let init = tables.units.first().map(|unit| (unit.init, 0));
    let tick = tables.exports.first().map(|export| export.function);
    for (function, now) in init.into_iter().chain((0..ticks).filter_map(|it| Some((tick?, it)))) {
        vm.window().words[0] = now;
        let _ = Machine { module, vm: &mut vm, imports: &mut recorder }.call(function);
        recorder.said.extend(vm.faults.drain(..).map(|fault| format!("!{:?}", fault.kind)));
    }
    recorder.said
}
