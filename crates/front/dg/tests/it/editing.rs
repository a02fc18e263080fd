//! A session that keeps work between edits finds what a fresh compilation finds.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use trigc_driver::{Project, Session};
use trigc_ir::{Goal, Module};

/// Each file is a frame, whose `{}` are filled with lines that other files care about.
const FILES: [(&str, &str, &[&str]); 6] = [
    ("1.trg", "#100\nOne~\n{}\n~\n{}\n{}\n{}\n~\n$~\n", BODY),
    ("2.trg", "#101\nTwo~\n{}\n*~\n{}\n{}\n{}\n~\n$~\n", BODY),
    ("3.trg", "#102\nThree~\n{}\n~\n{}\n{}\n{}\n~\n$~\n", BODY),
    ("1.wld", "#100\nHall~\n~\n1 0 0\nS\n{}\n$~\n", &["T 100", "T 101", "T 109", ""]),
    ("1.zon", "#1\nZone~\n100 199 9 2\n{}\nS\n$\n", &["V 0 2 0 100 debt 1", "T 0 1 102 0", ""]),
    ("dg.tsv", "table\tname\ttakes\n{}\n", &["statement\tfrobnicate\ttext?", ""]),
];
const HEADERS: &[&str] = &["0 g 100", "2 g 100", "0 c 100", "g 100"];
const BODY: &[&str] = &[
    "set debt 5",
    "set debt %actor%",
    "remote debt %actor.id%",
    "global debt",
    "%echo% %actor.debt% and %debt.name%",
    "eval owed %actor.debt% + 1\nremote owed %actor.id%",
    "%echo% %actor.owed.name% %actor.dept%",
    "attach 101 %self.id%",
    "if %cmd% == frobnicate\nend",
    "frobnicate it",
    "%force% %actor% frobnicate",
    "%teleport% %actor% 101",
];

fn text(file: usize, choices: &[usize; 4]) -> String {
    let (name, frame, lines) = FILES[file];
    let fill = |text: String, (place, choice): (usize, &usize)| {
        let lines = if place == 0 && name.ends_with(".trg") { HEADERS } else { lines };
        text.replacen("{}", lines[choice % lines.len()], 1)
    };
    choices.iter().enumerate().fold(frame.into(), fill)
}

fn symbols(module: &Module) -> String {
    let level = &module.level;
    let symbols = (&level.symbols.definitions, &level.symbols.references);
    format!("{symbols:?} {:?} {:?}", level.triggers, level.items)
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn kept_work_changes_no_finding_and_no_symbol(
        mut choices in any::<[[usize; 4]; FILES.len()]>(),
        edits in prop::collection::vec((0..FILES.len(), 0..4usize, any::<usize>()), 25),
    ) {
        let folder = std::env::temp_dir().join("trigc-nowhere");
        let path = |file: usize| -> PathBuf { folder.join(FILES[file].0) };
        let mut project = Project::new(&folder, Vec::new());
        for (file, choices) in choices.iter().enumerate() {
            project.disk.overlay(path(file), text(file, choices).into_bytes());
        }
        let mut session = Session::default();
        for (file, place, choice) in edits {
            choices[file][place] = choice;
            project.disk.overlay(path(file), text(file, &choices[file]).into_bytes());
            session.file_changed(&project.disk, &path(file));
            let kept = session.compile(&project, &|_: &Path| true).unwrap();
            let fresh = project.compile(Goal::Edit).unwrap();
            prop_assert_eq!(kept.findings, fresh.findings);
            let kept = &session.outputs().next().unwrap().modules[0];
            prop_assert_eq!(symbols(kept), symbols(&fresh.modules[0]));
        }
    }
}
