//! What is typed or stored on one system means the same on the others.

use std::fs;

use crate::run::{LEVER, PULL};
use crate::sandbox::{Outcome, Sandbox, dg, rts};

/// The file of each finding, in order.
#[track_caller]
pub(crate) fn files_in(outcome: &Outcome) -> Vec<String> {
    assert_ne!(outcome.status, 2, "{outcome:?}");
    let report = outcome.json();
    let findings = report["diagnostics"].as_array().unwrap();
    findings.iter().map(|it| it["file"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn wildcards_are_expanded_in_paths_and_brackets_are_letters() {
    let names = ["My Maps/[2] Ève.RTS", "My Maps/b.rts", "My Maps/.c.rts", "2x.rts", "[2]x.rts"];
    let script = rts("FROB");
    let sandbox = Sandbox::with(&names.map(|name| (name, &*script)));
    for (pattern, wanted) in [
        ("My Maps/*.rts", &names[..2]),
        ("m*/[2] è?e.*", &names[..1]),
        ("*/b.rts", &names[1..2]),
        ("[2]*", &names[4..]),
        ("[2]x.rts", &names[4..]),
    ] {
        let outcome = Outcome::of(sandbox.command("check --format json").arg(pattern));
        assert_eq!(files_in(&outcome), wanted, "{pattern}");
    }
    assert!(sandbox.expect(2, "check *.map").err.contains("no file or folder matches `*.map`"));
}

#[test]
fn a_pattern_loads_files_as_a_shell_would_have_named_them() {
    let sandbox = Sandbox::with(&[("2.rts", LEVER), ("10.rts", &rts("TIP \"Hi\""))]);
    sandbox.expect(0, "build *.rts -o pattern.bin");
    sandbox.expect(0, "build 10.rts 2.rts -o named.bin");
    assert_eq!(sandbox.read("pattern.bin"), sandbox.read("named.bin"));
}

#[test]
fn a_path_in_place_of_a_verb_is_checked() {
    let sandbox = Sandbox::with(&[("mod/a.rts", &rts("FROB"))]);
    let wanted = sandbox.expect(1, "check mod --format short").out;
    for path in ["mod", "mod/a.rts", "."] {
        assert_eq!(sandbox.expect(1, &format!("{path} --format short")).out, wanted);
    }
    assert!(sandbox.expect(2, "gone.rts").err.contains("cannot read `gone.rts`"));
    assert!(sandbox.expect(2, "chekc").err.contains("'check'"));
    assert!(sandbox.expect(2, "").err.contains("Usage:"));
}

#[test]
fn paths_in_a_configuration_or_a_scenario_may_be_written_as_on_windows() {
    let header = "config ..\\TRIGC.toml\r\nscript \"..\\Mes Cartes\\tête.RTS\"\r\n";
    let reload = "at 0s reload \"..\\MES CARTES\\next\\Tête.rts\"\r\n";
    let sandbox = Sandbox::with(&[
        ("trigc.toml", "inputs = ['MES CARTES\\TÊTE.rts']\r\n"),
        ("mes cartes/tête.rts", LEVER),
        ("mes cartes/next/tête.rts", LEVER),
        ("tests/a.scenario", &format!("{header}{reload}{}", PULL.replace('\n', "\r\n"))),
    ]);
    assert!(sandbox.expect(0, "check").out.contains("in 1 file"));
    assert!(sandbox.expect(0, "test --filter tests\\a").out.contains("1 passed"));
}

#[test]
fn a_baseline_and_a_trace_survive_other_line_ends_and_another_case() {
    let sandbox = Sandbox::with(&[
        ("Scripts/Old.trg", &dg("%ehco% Hi.")),
        ("a.rts", LEVER),
        ("a.scenario", PULL),
    ]);
    sandbox.run("check --write-baseline");
    sandbox.expect(0, "test --record");
    let recorded = String::from_utf8(sandbox.read("trigc.baseline")).unwrap();
    assert!(recorded.contains("Scripts/Old.trg") && !recorded.contains('\r'), "{recorded}");

    for name in ["Scripts/Old.trg", "a.rts", "a.scenario", "a.trace", "trigc.baseline"] {
        sandbox.write(name, String::from_utf8(sandbox.read(name)).unwrap().replace('\n', "\r\n"));
    }
    for (old, new) in [("Scripts", "scripts"), ("scripts/Old.trg", "scripts/old.trg")] {
        fs::rename(sandbox.path(old), sandbox.path("moving")).unwrap();
        fs::rename(sandbox.path("moving"), sandbox.path(new)).unwrap();
    }
    assert!(sandbox.expect(0, "check --deny-warnings").out.contains("no new mistakes"));
    assert!(sandbox.expect(0, "test").out.contains("and the recorded trace"));
}

#[test]
fn routes_of_maps_whose_names_differ_only_in_case_get_a_file_each() {
    let map = include_str!("../../../../corpus/ini/valley.map");
    let sandbox = Sandbox::with(&[("easy/Valley.map", map), ("hard/valley.map", map)]);
    sandbox.expect(0, "explore --write routes");
    let names = fs::read_dir(sandbox.path("routes")).unwrap();
    let mut names = Vec::from_iter(names.map(|it| it.unwrap().file_name().to_ascii_lowercase()));
    names.sort();
    assert_eq!(names, ["valley.win-2.scenario", "valley.win.scenario"]);
}
