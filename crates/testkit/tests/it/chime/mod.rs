//! A sixth dialect needs no change to the IR, the checks, the code generator or the VM.

mod front_end;

use trigc_diagnostics::{Source, Sources};
use trigc_ir::{Frontend, Goal, Input, Job, Listing, Output, Role, Scheduling};
use trigc_vm::{Imports, Limits, Machine, Site, State, Vm};

fn compile(script: &str) -> (Sources, Output) {
    let mut sources = Sources::default();
    let file = sources.add(Source::new("tower.chime", script.as_bytes()));
    let inputs = &[Input { file, role: Role::Script, argument: 0, listing: Listing::Loose }];
    let (goal, scheduling) = (Goal::Build, Scheduling::SkipIdle);
    let job = Job { sources: &sources, inputs, target: None, goal, scheduling, editing: None };
    let mut output = front_end::Chime.compile(&job);
    trigc_check::check(&output.modules[0], &sources, &mut output.findings);
    (sources, output)
}

#[test]
fn it_gets_the_shared_checks() {
    let (_, output) = compile("tenor 2 trebel\ntreble 3\nbourdon 1\nsanctus\n");
    let found = output.findings.into_iter().map(|it| (it.message, it.help.unwrap_or_default()));
    let expected = [
        ("expected a name and a time", ""),
        ("no bell is named `trebel`", "did you mean `treble`?"),
        ("nothing strikes `bourdon`", ""),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected.map(|(it, help)| (it.into(), help.into())));
}

#[derive(Default)]
struct Tower {
    now: i64,
    rung: Vec<String>,
}

impl Imports for Tower {
    fn call(&mut self, vm: &mut Vm, _: u32, site: &mut Site<'_>) {
        self.rung.push(format!("{} {}", self.now, site.arguments(vm).text()));
    }
}

#[test]
fn it_builds_and_runs() {
    let (sources, output) = compile("tenor 2 treble\ntreble 3 tenor\n");
    let bytes = trigc_codegen::compile(&output.modules, &sources, <_>::default()).unwrap();
    let module = &trigc_bytecode::load(&bytes, usize::MAX).unwrap()[0];
    let (limits, tables, mut tower) = (Limits::default(), module.tables(), Tower::default());
    let vm = &mut Vm::new(module, limits, State::new(module, &limits, 0));
    Machine { module, vm, imports: &mut tower }.call(tables.units[0].init, |_| (), |_| ()).unwrap();
    for now in 0..10 {
        tower.now = now;
        let mut machine = Machine { module, vm, imports: &mut tower };
        machine.call(tables.exports[0].function, |it| it.words[0] = now, |_| ()).unwrap();
    }
    assert_eq!(tower.rung, ["2 tenor", "5 treble", "7 tenor"]);
}
