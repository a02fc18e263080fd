//! What belongs to a project, and what is checked apart from it.

use crate::sandbox::{Sandbox, dg, rts};

const FIXABLE: &str = "WAITT 1";

/// Two mods that would each supply what the other lacks.
fn two_mods() -> Sandbox {
    Sandbox::with(&[
        ("m1/trigc.toml", "deny-warnings = true\nexclude = ['drafts']"),
        ("m1/a.rts", &rts("ENABLE_SCRIPT door")),
        ("m1/drafts/d.rts", &rts(FIXABLE)),
        ("m2/trigc.toml", "[[allow]]\nrules = ['never-enabled']\ntriggers = ['MAP01/door', 'x']"),
        ("m2/a.rts", &rts("NAME door\nTAGGED_DISABLED\nTIP \"Hi\"")),
    ])
}

fn findings(sandbox: &Sandbox, status: i32, paths: &str) -> Vec<String> {
    let report = sandbox.expect(status, &format!("check {paths} --format json")).json();
    let found = report["diagnostics"].as_array().unwrap().iter();
    found.map(|it| format!("{} {}", it["file"], it["rule"]).replace('"', "")).collect()
}

#[test]
fn projects_are_checked_apart_under_their_own_settings() {
    let sandbox = two_mods();
    for paths in ["m1 m2", ".", ". m1/a.rts", "--fix --unsafe-fixes"] {
        let expected = ["m1/a.rts undefined-script", "m2/trigc.toml unused-allow"];
        assert_eq!(findings(&sandbox, 1, paths), expected, "{paths}");
    }
    assert_eq!(sandbox.read("m1/drafts/d.rts"), rts(FIXABLE).as_bytes());
    sandbox.expect(0, "check m2");
    sandbox.expect(0, "check m1/a.rts m2/a.rts --no-config --deny-warnings");
}

#[test]
fn each_project_has_its_own_baseline() {
    let sandbox = two_mods();
    assert!(sandbox.expect(0, "check --write-baseline").err.contains("in m1/trigc.baseline"));
    assert!(!sandbox.path("trigc.baseline").exists());
    ["check", "check m1"].iter().for_each(|arguments| _ = sandbox.expect(0, arguments));
    assert!(sandbox.expect(2, "build -o both.bin").err.contains("separate projects"));
}

#[test]
fn an_outer_baseline_serves_a_project_that_has_none() {
    let sandbox = two_mods();
    sandbox.expect(0, "check --write-baseline --baseline trigc.baseline");
    sandbox.expect(0, "check --deny-warnings");
}

#[test]
fn scenarios_are_found_under_each_projects_settings() {
    let sandbox = two_mods();
    sandbox.write("m1/drafts/d.scenario", "expect tip");
    sandbox.write("m2/a.scenario", "expect nothing");
    assert!(sandbox.expect(0, "test").out.ends_with("1 passed, 0 failed.\n"));
}

#[test]
fn worlds_are_checked_apart() {
    let (sets, reads) = (dg("set mood 1\nglobal mood"), dg("%echo% %mood%"));
    let layouts: [&[_]; 2] = [
        &[("live/trg/1.trg", &*sets), ("test/trg/1.trg", &reads)],
        &[
            ("live/1.trg", &sets),
            ("live/index", "1.trg $"),
            ("test/1.trg", &reads),
            ("test/index", "1.trg $"),
        ],
    ];
    for files in layouts {
        let sandbox = Sandbox::with(files);
        let found = findings(&sandbox, 0, ".");
        assert_eq!(found, [findings(&sandbox, 0, "live"), findings(&sandbox, 0, "test")].concat());
        assert_eq!(sandbox.expect(0, "check --format json").json()["summary"]["triggers"], 2);
    }
}

#[test]
fn an_old_copy_inside_a_world_is_checked_apart() {
    let script = dg("%echo% Drip.");
    for copy in ["trg/trg/1.trg", "trg/old/1.trg"] {
        let sandbox = Sandbox::with(&[("trg/1.trg", &script), (copy, &script)]);
        let out = sandbox.expect(0, "check").out;
        assert!(out.contains("2 triggers in 2 files: no mistakes"), "{out}");
    }
}

#[test]
fn scripts_under_references_are_left_alone_wherever_they_lie() {
    for (config, reference) in [("trigc.toml", "base"), ("mod/trigc.toml", "../base")] {
        let sandbox =
            Sandbox::with(&[("mod/a.rts", &rts("TIP \"Hi\"")), ("base/b.rts", &rts(FIXABLE))]);
        sandbox.write(config, format!("references = ['{reference}']"));
        for arguments in ["check --fix --unsafe-fixes", "build -o a.bin"] {
            assert!(sandbox.expect(0, arguments).out.contains("1 trigger in 1 file"));
        }
        assert_eq!(sandbox.read("base/b.rts"), rts(FIXABLE).as_bytes());
        sandbox.expect(1, "check base/b.rts");
    }
}

#[test]
fn a_folder_may_be_its_own_reference() {
    Sandbox::with(&[("mod/a.rts", &rts("FROB"))]).expect(1, "check mod --reference mod");
}
