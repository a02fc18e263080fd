use std::fs;
use std::path::Path;

use crate::sandbox::{Sandbox, dg, rts};

#[test]
fn only_new_mistakes_are_shown_from_any_folder() {
    let sandbox = Sandbox::with(&[("mod/a.rts", &rts("FROB 1")), ("trigc.toml", "")]);
    assert!(sandbox.expect(0, "check --write-baseline").err.contains("Recorded 1 finding"));
    sandbox.write("mod/a.rts", rts("WAIT 1\n\n\tFROB 1").replace('\n', "\r\n"));
    assert_eq!(sandbox.expect(0, "check --format json").json()["summary"]["baselined"], 1);
    assert!(
        sandbox
            .command("check")
            .current_dir(sandbox.path("mod"))
            .output()
            .unwrap()
            .status
            .success()
    );
    sandbox.expect(1, "check --no-baseline");

    sandbox.write("mod/a.rts", rts("FROB 2\nFROB 1"));
    let new = sandbox.expect(1, "check --format short").out;
    assert!(new.contains("a.rts:3:1") && !new.contains("a.rts:4:1"), "{new}");
}

#[test]
fn entries_that_no_longer_apply_are_reported_and_pruned() {
    let bad = dg("%ehco% Hi.");
    let sandbox = Sandbox::with(&[("a.rts", &rts("FROB")), ("b.trg", &bad), ("trigc.toml", "")]);
    sandbox.expect(0, "check --write-baseline");
    let whole = sandbox.read("trigc.baseline");
    sandbox.expect(0, "check a.rts --write-baseline");
    sandbox.expect(0, "check --dialect rts --prune-baseline");
    assert_eq!(sandbox.read("trigc.baseline"), whole);

    fs::remove_file(sandbox.path("b.trg")).unwrap();
    assert!(!sandbox.expect(0, "check a.rts").out.contains("stale"));
    let stale = sandbox.expect(0, "check --format short").out;
    assert!(stale.starts_with("trigc.baseline:7:1: warning[stale-baseline-entry]"), "{stale}");

    sandbox.write("c.rts", "FROB");
    assert!(sandbox.expect(1, "check --prune-baseline").err.contains("Removed 1 finding"));
    let after = sandbox.expect(1, "check --format short").out;
    assert!(after.starts_with("c.rts:1:1") && !after.contains("stale"), "{after}");
}

#[test]
fn a_file_that_went_unread_is_not_recorded() {
    let sandbox = Sandbox::with(&[("a.wad", ""), ("a.rts", &rts("WAIT 1"))]);
    assert!(sandbox.expect(1, "check --write-baseline").out.contains("bad-archive"));
}

#[test]
fn a_merge_conflict_is_named_with_its_line() {
    let sandbox = Sandbox::with(&[("a.rts", "FROB")]);
    sandbox.expect(0, "check --write-baseline");
    sandbox
        .write("trigc.baseline", [sandbox.read("trigc.baseline"), b"<<<<<<< HEAD".into()].concat());
    let refusal = sandbox.expect(2, "check").err;
    assert!(
        refusal.contains("merge conflict") && refusal.contains("trigc.baseline:6:1"),
        "{refusal}"
    );
}

/// The files in `tests/golden` stand for those that users have kept. They must never be rewritten.
#[test]
fn the_first_formats_of_the_config_and_the_baseline_are_still_read() {
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/project-1");
    let sandbox = Sandbox::with(&[]);
    let run =
        |arguments| crate::sandbox::Outcome::of(sandbox.command(arguments).current_dir(&golden));
    let report = run("check --format json");
    let summary = &report.json()["summary"];
    let counts = ["files", "references", "baselined", "errors", "warnings"].map(|it| &summary[it]);
    assert_eq!(counts, [5, 1, 4, 0, 0], "{}", run("check").out);
    assert_eq!(report.status, 0);
}

#[test]
fn the_first_formats_of_scenarios_and_their_traces_still_pass() {
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/project-2");
    let sandbox = Sandbox::with(&[]);
    let run =
        |arguments| crate::sandbox::Outcome::of(sandbox.command(arguments).current_dir(&golden));
    let summary = &run("check --format json").json()["summary"];
    assert_eq!(["files", "errors", "warnings"].map(|it| &summary[it]), [1, 0, 1]);
    let tested = run("test").out;
    assert!(
        tested.starts_with("pass  gate.scenario: 10 expectations and the recorded"),
        "{tested}"
    );
}

#[test]
fn a_map_that_an_editor_saves_again_has_nothing_new() {
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/project-1");
    let map = fs::read_to_string(golden.join("maps/bridge.map")).unwrap();
    let sandbox = Sandbox::with(&[("a.map", &map)]);
    assert!(!sandbox.expect(0, "check --write-baseline").err.contains(" 0 findings"));

    // Comments go, sections are sorted, objects are renumbered and lines end in CRLF.
    let bare: Vec<_> = map.lines().map(|line| line.split(';').next().unwrap().trim()).collect();
    let bare = bare.join("\n").replace("\n0=Nodd", "\n7=Nodd");
    let mut sections: Vec<_> = bare.split("\n\n").collect();
    sections.sort_unstable();
    sandbox.write("a.map", sections.join("\n\n").replace('\n', "\r\n"));
    sandbox.expect(0, "check --deny-warnings");
}

#[test]
fn entries_follow_a_moved_file_but_not_a_copy() {
    let script = rts("NAME door\nFROB");
    let sandbox = Sandbox::with(&[("old/a!.rts", &script), ("trigc.toml", "")]);
    sandbox.expect(0, "check --write-baseline");
    sandbox.write("new/b.rts", &script);
    sandbox.expect(1, "check new/b.rts");

    fs::remove_file(sandbox.path("old/a!.rts")).unwrap();
    sandbox.expect(0, "check --deny-warnings");
    sandbox.expect(0, "check new/b.rts --deny-warnings");
}

#[test]
fn entries_follow_a_trigger_to_another_file() {
    let (bad, good) = (dg("%ehco% Hi."), dg("%echo% Hi.").replace("#100", "#7"));
    let sandbox = Sandbox::with(&[("1.trg", &bad), ("2.trg", &good)]);
    sandbox.expect(0, "check --write-baseline");
    sandbox.write("1.trg", &good);
    sandbox.write("2.trg", &bad);
    fs::rename(sandbox.path("trigc.baseline"), sandbox.path("TRIGC.BASELINE")).unwrap();
    assert_eq!(sandbox.expect(0, "check --format json").json()["summary"]["baselined"], 1);
}

#[test]
fn a_new_mistake_is_shown_though_many_like_it_are_recorded() {
    let record = |vnum| format!("#{vnum}\nTest~\n2 g 9\n~\nwait soon\n~\n");
    let world = |count| (1..=count).map(record).collect::<String>() + "$~\n";
    let sandbox = Sandbox::with(&[("a.trg", &world(61)), ("trigc.toml", "")]);
    assert!(sandbox.run("check --format short").out.contains("(and 60 more like it)"));
    assert!(sandbox.expect(0, "check --write-baseline").err.contains("Recorded 61 findings"));
    sandbox.write("a.trg", world(62));
    let new = sandbox.expect(1, "check --deny-warnings --format short").out;
    assert!(new.contains("a.trg:371:") && new.contains("61 findings left out"), "{new}");
}

/// A world in which each trigger uses a command that the game lacks.
fn frobbing(vnums: impl IntoIterator<Item = u32>) -> String {
    let record = |vnum| format!("#{vnum}\nTest~\n2 g 100\n~\nfrobnicate\n~\n");
    vnums.into_iter().map(record).collect::<String>() + "$~\n"
}

#[test]
fn a_new_repeat_of_a_folded_finding_is_shown_where_it_is() {
    let sandbox = Sandbox::with(&[("a.trg", &frobbing(1..=30))]);
    assert!(sandbox.expect(0, "check --write-baseline").err.contains("Recorded 1 finding"));
    sandbox.write("a.trg", frobbing(1..=31));
    let report = sandbox.expect(1, "check --deny-warnings --format json").json();
    assert_eq!(report["diagnostics"].as_array().unwrap().len(), 1);
    assert_eq!(report["diagnostics"][0]["trigger"], "31");

    sandbox.write("a.trg", frobbing(2..=30));
    assert!(sandbox.expect(0, "check --prune-baseline").err.contains("Removed 1 finding"));
}

#[test]
fn an_allowance_covers_only_its_own_place_of_a_folded_finding() {
    let world =
        frobbing(1..=2).replacen("frobnicate", "* trigc: allow unknown-command\nfrobnicate", 1);
    let report = Sandbox::with(&[("a.trg", &world)]).expect(1, "check --format json").json();
    assert_eq!(report["diagnostics"][0]["trigger"], "2");
}

#[test]
fn a_version_1_row_still_stands_for_a_word_that_many_triggers_use() {
    let baseline = "// trigc baseline 1\nfile\ttrigger\trule\ttext\tcontext\n\
                    a.trg\t1\tunknown-command\tfrobnicate\t3eab4a72\n";
    let sandbox = Sandbox::with(&[("a.trg", &frobbing(1..=30)), ("trigc.baseline", baseline)]);
    sandbox.expect(0, "check --deny-warnings");
    sandbox.expect(0, "check --prune-baseline --deny-warnings");
    sandbox.expect(0, "check --deny-warnings");
    sandbox.write("a.trg", frobbing(1..=31));
    sandbox.expect(1, "check --deny-warnings");
}

#[test]
fn only_the_same_trigger_on_the_same_map_counts_as_renamed() {
    let old = rts("NAME door\nTIP \"Open\"\nFROB");
    let other = rts("NAME lift\nWAIT 2\nFROB").replace("0 0 64", "9 9 32");
    let renamed = old.replace("door", "gate");
    for (status, new) in [(0, renamed.clone()), (1, renamed.replace("MAP01", "MAP02")), (1, other)]
    {
        let sandbox = Sandbox::with(&[("a.rts", &old)]);
        sandbox.expect(0, "check --write-baseline");
        sandbox.write("a.rts", new);
        sandbox.expect(status, "check");
    }
}

#[test]
fn a_moved_file_may_later_have_its_trigger_renamed() {
    for step in ["check", "check --prune-baseline"] {
        let sandbox = Sandbox::with(&[("a.rts", &rts("NAME door\nFROB"))]);
        sandbox.expect(0, "check --write-baseline");
        fs::rename(sandbox.path("a.rts"), sandbox.path("b.rts")).unwrap();
        sandbox.expect(0, step);
        sandbox.write("b.rts", rts("NAME gate\nFROB"));
        sandbox.expect(0, "check --deny-warnings");
    }
}

#[test]
fn a_run_that_misses_a_file_drops_no_entry() {
    let (door, twin) = (rts("NAME door\nWAIT 1\nTIP \"a\""), rts("NAME door\nTIP \"b\""));
    let sandbox = Sandbox::with(&[("a.rts", &door), ("b.rts", &twin)]);
    sandbox.expect(0, "check --write-baseline");
    let whole = sandbox.read("trigc.baseline");
    assert!(String::from_utf8_lossy(&whole).contains("b.rts\t"));
    for option in ["--write-baseline", "--prune-baseline"] {
        sandbox.expect(0, &format!("check b.rts --deny-warnings {option}"));
        sandbox.write("a.rts", b"S\0T\0A\0R\0T\0");
        sandbox.expect(1, &format!("check {option}"));
        sandbox.write("a.rts", &door);
        assert_eq!(sandbox.read("trigc.baseline"), whole, "{option}");
    }
}

#[test]
fn a_version_1_row_stands_for_a_few_repeats_only_in_files_that_the_baseline_knows() {
    let baseline = "// trigc baseline 1\nfile\ttrigger\trule\ttext\tcontext\n\
                    a.trg\t1\tunknown-command\tfrobnicate\t3eab4a72\n";
    let sandbox = Sandbox::with(&[("a.trg", &frobbing(1..=2)), ("trigc.baseline", baseline)]);
    sandbox.expect(0, "check");
    sandbox.write("b.trg", frobbing([3]));
    assert!(sandbox.expect(1, "check --format short").out.starts_with("b.trg:5:1"));
}

#[test]
fn the_second_format_of_the_baseline_is_still_read() {
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/project-3");
    let mut command = Sandbox::with(&[]).command("check --deny-warnings --format json");
    let report = crate::sandbox::Outcome::of(command.current_dir(golden));
    assert_eq!((report.status, &report.json()["summary"]["baselined"]), (0, &3.into()));
}

#[test]
fn a_recorded_error_does_not_stop_a_reload() {
    let scripts = ["TIP \"Old\"", "TIP \"New\""].map(|tip| rts(&format!("NAME door\nFROB\n{tip}")));
    let sandbox =
        Sandbox::with(&[("a.rts", &scripts[0]), ("a.scenario", "at 5 reload edited.txt")]);
    sandbox.write("edited.txt", &scripts[1]);
    sandbox.expect(0, "check --write-baseline");
    sandbox.expect(0, "test");
}
