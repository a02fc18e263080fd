//! `show` and `diff`.

use crate::sandbox::{Outcome, Sandbox, dg, rts};

pub(crate) const VALLEY: &str = include_str!("../../../../corpus/ini/valley.map");

fn compare(name: &str, old: &str, new: &str) -> Outcome {
    let sandbox = Sandbox::with(&[(&format!("old/{name}"), old), (&format!("new/{name}"), new)]);
    sandbox.run("diff old new --format json")
}

/// Each change as `kind what name`.
#[track_caller]
fn changes(name: &str, old: &str, new: &str) -> Vec<String> {
    let outcome = compare(name, old, new);
    let words = |it: &serde_json::Value| {
        ["kind", "what", "name"].map(|key| it[key].as_str().unwrap().to_owned()).join(" ")
    };
    let changes: Vec<_> = outcome.json()["changes"].as_array().unwrap().iter().map(words).collect();
    assert_eq!(outcome.status, i32::from(!changes.is_empty()), "{}", outcome.out);
    changes
}

#[test]
fn show_works_on_a_script_with_errors_and_names_a_slip_of_a_key() {
    let sandbox = Sandbox::with(&[("a.rts", &rts("NAME door\nTIPP \"Hello\"\nEXITLEVEL"))]);
    assert!(sandbox.expect(0, "show a.rts --trigger DOOR").out.contains("exit the level"));
    assert!(sandbox.expect(2, "show a.rts --trigger doro").err.contains("did you mean `door`?"));
}

// Wine has no git.
#[cfg(unix)]
#[test]
fn git_shows_a_map_in_words_and_nothing_of_its_terrain() {
    let sandbox = Sandbox::with(&[("a.map", VALLEY), (".gitattributes", "*.map diff=trigc\n")]);
    let git = |arguments: &[&str]| {
        let converter = format!("diff.trigc.textconv='{}' show", env!("CARGO_BIN_EXE_trigc"));
        let outcome = Outcome::of(
            std::process::Command::new("git")
                .args(["-c", &converter])
                .args(arguments)
                .current_dir(sandbox.path("")),
        );
        assert_eq!(outcome.status, 0, "{}", outcome.err);
        outcome.out
    };
    git(&["init", "-q"]);
    git(&["add", "."]);
    sandbox.write("a.map", format!("[IsoMapPack5]\n1=AAAA\n2=BBBB\n{VALLEY}"));
    assert_eq!(git(&["diff"]), "");
    sandbox.write("a.map", VALLEY.replace("win=1,1,0,0,", "win=1,1,0,1,"));
    let shown = git(&["diff", "-U0", "--no-color"]);
    assert_eq!(
        shown.lines().skip(5).collect::<Vec<_>>(),
        ["-  then   GDI wins", "+  then   Nod wins"]
    );
}

#[test]
fn what_does_not_change_play_is_no_change() {
    let renumbered = VALLEY
        .replace("evacuation", "0100002A")
        .replace("\nsafe=", "\n0100002B=")
        .replace(",safe\n", ",0100002B\n");
    let (head, tags) = renumbered.split_at(renumbered.find("[Tags]").unwrap());
    let moved = format!("{tags}; A comment.\n[IsoMapPack5]\n1=AAAA\n{head}").replace('\n', "\r\n");
    assert_eq!(changes("a.map", VALLEY, &moved), [""; 0]);
    assert_eq!(
        changes("a.rts", &rts("TIP \"Hi\"\nWAIT 1"), &rts("  tip  \"Hi\" // Why.\n\nwait 35T")),
        [""; 0]
    );
    assert_eq!(
        changes("1.trg", &dg("if 1\nsay Hi\nend"), &dg("* Why.\nif 1\n  say Hi\nend")),
        [""; 0]
    );
}

#[test]
fn only_what_has_itself_changed_is_listed() {
    let changed = |old, new| changes("a.map", VALLEY, &VALLEY.replace(old, new));
    assert_eq!(changed("0=1,APC", "0=2,APC"), ["changed team Evacuation"]);
    assert_eq!(changed("Name=Evacuation", "Name=Bus"), ["changed team Bus"]);
    assert_eq!(changed("1=50044", "1=50045"), ["changed waypoint 1"]);
    assert_eq!(changed("58,54,0,defence", "58,54,0,None"), ["changed tag Air defence"]);
    assert_eq!(changed("lose=1,11,0,0", "lose=1,10,0,0"), ["changed trigger Defeat"]);
}

#[test]
fn an_order_that_changes_play_is_a_change() {
    let script =
        |name| format!("RADIUS_TRIGGER 0 0 64\nNAME {name}\nTIP \"{name}\"\nEND_RADIUS_TRIGGER\n");
    let map = |names: [&'static str; 2]| {
        format!("START_MAP MAP01\n{}END_MAP\n", names.map(script).concat())
    };
    assert_eq!(changes("a.rts", &map(["one", "two"]), &map(["two", "one"])).len(), 1);
}

#[test]
fn a_lost_win_and_its_finding_are_named() {
    let report = compare("a.map", VALLEY, &VALLEY.replace("win=1,1,0,0,", "win=1,1,0,1,")).json();
    assert!(report["changes"][0]["before"].as_str().unwrap().ends_with("GDI wins"));
    assert!(report["changes"][0]["after"].as_str().unwrap().ends_with("Nod wins"));
    assert_eq!(
        report["unwinnable"][0]["message"],
        "can no longer be won: nothing makes the player win"
    );
    assert_eq!(report["findings"]["new"][0]["rule"], "unwinnable");
}

#[test]
fn script_text_cannot_close_a_fence_of_markdown() {
    let sandbox = Sandbox::with(&[("a.trg", &dg("say one")), ("b.trg", &dg("say ``` <b>"))]);
    let shown = sandbox.expect(1, "diff a.trg b.trg --format markdown").out;
    assert!(shown.contains("\n````diff\n") && shown.contains("say ``` <b>\n````\n"), "{shown}");
    sandbox.expect(2, "diff a.trg missing.trg");
}
