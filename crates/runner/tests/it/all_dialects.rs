//! One folder may hold every dialect.

use trigc_driver::Project;
use trigc_ir::{Goal, PortKind};
use trigc_runtime::Program;
use trigc_scenario::{Scenario, play};

const LEVELS: [(&str, &str); 3] = [
    (
        "mod/hall.rts",
        "START_MAP MAP01\nRADIUS_TRIGGER 0 0 64\nTIP \"Hello\"\nEND_RADIUS_TRIGGER\nEND_MAP\n",
    ),
    ("mod/wld/1.trg", "#100\nbell~\n2 g 100\n~\n%echo% Hello\n~\n$~\n"),
    ("mod/levels/1/settings", "sprite bird 0 0\ntrigger level-done timer 1 1 1\n"),
];
const MAPS: [&str; 2] = ["ini/river-crossing.map", "armagetron/fortress.aamap.xml"];

#[test]
fn five_dialects_build_into_one_program_and_each_unit_runs() {
    let corpus = trigc_testkit::corpus();
    let mut project = Project::new(corpus.join("in-memory"), vec!["mod".into()]);
    for (name, text) in LEVELS {
        project.disk.overlay(project.folder.join(name), text.as_bytes());
    }
    for name in MAPS {
        let bytes = std::fs::read(corpus.join(name)).unwrap();
        project.disk.overlay(project.folder.join("mod").join(name), bytes);
    }
    let compilation = project.compile(Goal::Build).unwrap();
    assert!(!compilation.has_errors(), "{:?}", compilation.findings);
    let program = Program::load(&compilation.build(Default::default()).unwrap()).unwrap();

    let mut played = Vec::new();
    for unit in program.units() {
        let dialect = unit.dialect().into_owned();
        let mut stage = trigc_games::stage(&program, unit).unwrap();
        stage.keeps_trace = true;
        stage.starts.extend((dialect == "dg").then(|| "100".into()));
        let mut scenario = Scenario::default();
        scenario.limit_to(trigc_scenario::Ticks(100));
        let run = play(&stage, &scenario, &mut |_| Ok(())).unwrap();
        assert!(run.passed(), "{dialect}: {run:?}");
        played.extend(run.trace.iter().map(|action| format!("{dialect} {}", action.name)));
    }
    for action in
        ["rts tip", "dg echo", "airstrike level_done", "armagetron spawn", "ini show_text"]
    {
        assert!(played.iter().any(|it| it == action), "no `{action}` in {played:?}");
    }
}

#[test]
fn the_words_for_a_trace_cover_every_action_and_name_only_its_parameters() {
    for frontend in trigc_driver::FRONTENDS {
        let Some(terms) = frontend.traced_terms() else { continue };
        for port in frontend.interface().ports().iter().filter(|it| it.kind == PortKind::Action) {
            let term =
                terms.get(&port.name).unwrap_or_else(|| panic!("no words for {}", port.name));
            for name in term.params.iter().map(|it| &it.name).filter(|name| *name != "players") {
                assert!(
                    port.params.iter().any(|it| it.name == *name),
                    "{} has no {name}",
                    port.name
                );
            }
        }
    }
}
