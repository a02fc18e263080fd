//! Builds a module and plays it against a host that records what it is told.

use std::ops::Range;
use std::sync::LazyLock;

use trigc_bytecode::container::Format;
use trigc_bytecode::{LoadError, Module};
use trigc_codegen::Options;
use trigc_diagnostics::Sources;
use trigc_ir::{Builder, Interface, ModuleBuilder, Value};
use trigc_vm::{
    Changes, Imports, Limits, Literals, Machine, Random, Saved, Site, State, Vm, restore,
};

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
    (limits.instances, limits.memory, limits.text_size) = (1_000, 100_000, 10_000);
    limits.file_size = 50_000;
    limits
}

struct Recorder<'m> {
    module: &'m Module,
    said: Vec<String>,
}

impl Imports for Recorder<'_> {
    fn call(&mut self, vm: &mut Vm, import: u32, site: &mut Site<'_>) {
        let module = self.module;
        if module.text(module.tables().imports[import as usize].name) == b"again" {
            let init = module.tables().units[0].init;
            let _ =
                Machine::new(module, &Literals::of(module), vm, self).call(init, |_| (), |_| ());
        } else {
            self.said.push(site.arguments().text().to_string());
        }
    }
}

pub(crate) struct Game<'m> {
    vm: Vm,
    recorder: Recorder<'m>,
}

impl<'m> Game<'m> {
    pub(crate) fn start(module: &'m Module) -> Self {
        let mut game = Self::of(module, State::new(module, &small_limits(), 1));
        game.call(module.tables().units.first().map(|unit| unit.init), 0);
        game
    }

    pub(crate) fn restore(module: &'m Module, saved: &[u8]) -> Result<(Self, Changes), LoadError> {
        let restored = restore(&Saved::read(saved, &small_limits())?, module, &small_limits())?;
        Ok((Self::of(module, restored.state), restored.changes))
    }

    fn of(module: &'m Module, state: State) -> Self {
        let recorder = Recorder { module, said: Vec::new() };
        Self { vm: Vm::new(small_limits(), state), recorder }
    }

    pub(crate) fn save(&self) -> Vec<u8> {
        Saved::of(self.recorder.module, b"unit", &self.vm.state).write()
    }

    /// Gives what has been said since it was last asked, and each fault after a `!`.
    pub(crate) fn play(&mut self, ticks: Range<i64>) -> Vec<String> {
        for now in ticks {
            self.call(self.recorder.module.tables().exports.first().map(|it| it.function), now);
        }
        std::mem::take(&mut self.recorder.said)
    }

    fn call(&mut self, function: Option<u32>, argument: i64) {
        let (module, Self { vm, recorder }) = (self.recorder.module, self);
        let literals = Literals::of(module);
        let mut machine = Machine::new(module, &literals, vm, recorder);
        function.map(|function| machine.call(function, |it| it.words[0] = argument, |_| ()));
        recorder.said.extend(vm.faults.drain(..).map(|fault| format!("!{:?}", fault.kind)));
    }
}

pub(crate) fn play(module: &Module, ticks: i64) -> Vec<String> {
    Game::start(module).play(0..ticks)
}

/// The same file with a few bytes of its payload changed, and a checksum that matches.
pub(crate) fn crafted(format: Format, file: &[u8], random: &mut Random) -> Vec<u8> {
    let mut payload = format.payload(file, usize::MAX).unwrap().to_vec();
    for _ in 0..=random.below(3) {
        let (at, bound) = (random.below(payload.len() as i64), 1 << random.below(9));
        payload[at as usize] = random.below(bound) as u8;
    }
    format.frame(&payload)
}
