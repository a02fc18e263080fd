//! A sixth dialect needs no change to the IR, the checks, the listings, the graph, the code
//! generator or the VM.

mod front_end;

use trigc_diagnostics::{Source, Sources};
use trigc_ir::{Frontend, Goal, Input, Job, Listing, Output, Role, Scheduling};
use trigc_listing::diff::{Diff, Kind, Version};
use trigc_vm::{Imports, Limits, Literals, Machine, Site, State, Vm};

fn compile(script: &str) -> (Sources, Output) {
    let mut sources = Sources::default();
    let file = sources.add(Source::new("tower.chime", script.as_bytes()));
    let inputs = &[Input { file, role: Role::Script, argument: 0, listing: Listing::Loose }];
    let (goal, scheduling) = (Goal::Build, Scheduling::SkipIdle);
    let job = Job {
        sources: &sources,
        inputs,
        target: None,
        goal,
        scheduling,
        has_probes: true,
        editing: None,
    };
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

#[test]
fn it_is_shown_in_words() {
    let (sources, output) = compile("tenor 2 treble\ntreble 3\n");
    let listing = trigc_listing::Listing::new(&output.modules[0].level, &sources);
    let lines: Vec<_> = listing.subjects().into_iter().map(|it| listing.lines(it)).collect();
    assert_eq!(lines[0], ["then   wait 2 s", "       ring \"tenor\"", "       strike \"treble\""]);
    assert_eq!(lines[1][0], "starts disabled; enabled by \"tenor\"");
}

#[test]
fn two_versions_are_compared() {
    let versions = ["tenor 2 treble\ntreble 3\n", "tenor 2 treble\ntreble 4\n"].map(compile);
    let [old, new] = versions.each_ref().map(|(sources, output)| Version {
        modules: vec![(None, &output.modules[0])],
        sources,
        findings: output.findings.as_slice(),
    });
    let changes = Diff::new(&old, &new).changes.into_iter().map(|it| (it.kind, it.name));
    assert_eq!(changes.collect::<Vec<_>>(), [(Kind::Changed, "treble".to_owned())]);
}

#[test]
fn it_has_a_graph() {
    let (sources, output) = compile("tenor 2 treble\ntreble 3 tenor\n");
    let graph = trigc_graph::Graph::new(&output.modules, &sources, &[]);
    let edges: Vec<_> =
        graph.edges.iter().map(|it| (it.from.unwrap().0, it.verb, it.to.0)).collect();
    assert_eq!(edges, [(0, "strikes", 1), (1, "strikes", 0)]);
}

#[derive(Default)]
struct Tower {
    now: i64,
    rung: Vec<String>,
}

impl Imports for Tower {
    fn call(&mut self, _: &mut Vm, _: u32, site: &mut Site<'_>) {
        self.rung.push(format!("{} {}", self.now, site.arguments().text()));
    }
}

#[test]
fn it_builds_and_runs() {
    let (sources, output) = compile("tenor 2 treble\ntreble 3 tenor\n");
    let bytes = trigc_codegen::compile(&output.modules, &sources, <_>::default()).unwrap();
    let module = &trigc_bytecode::load(&bytes, usize::MAX).unwrap()[0];
    let (limits, tables, mut tower) = (Limits::default(), module.tables(), Tower::default());
    let literals = &Literals::of(module);
    let vm = &mut Vm::new(limits, State::new(module, &limits, 0));
    Machine::new(module, literals, vm, &mut tower)
        .call(tables.units[0].init, |_| (), |_| ())
        .unwrap();
    for now in 0..10 {
        tower.now = now;
        let mut machine = Machine::new(module, literals, vm, &mut tower);
        machine.call(tables.exports[0].function, |it| it.words[0] = now, |_| ()).unwrap();
    }
    assert_eq!(tower.rung, ["2 tenor", "5 treble", "7 tenor"]);
}
