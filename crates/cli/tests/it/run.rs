use serde_json::{Value, json};

use crate::sandbox::{Sandbox, dg, rts};

/// A lever out of the player's reach, and the door that it enables.
pub(crate) const LEVER: &str = r#"START_MAP MAP01
RADIUS_TRIGGER 500 0 64
  NAME lever
  ENABLE_SCRIPT door
END_RADIUS_TRIGGER
RADIUS_TRIGGER 0 0 -1
  NAME door
  TAGGED_DISABLED
  WAIT 1
  TIP "It opens"
END_RADIUS_TRIGGER
END_MAP
"#;
pub(crate) const PULL: &str = "at 10 player 1 moves to 500 0\nat 45 expect tip \"It opens\"\n";

fn actions(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn source_and_program_give_the_same_json_lines() {
    let sandbox = Sandbox::with(&[("a.rts", &rts("NAME door\nWAIT 1\nTIP \"Stand back\""))]);
    let line = r#"{"tick": 35, "trigger": "MAP01/door", "action": "tip", "args": ["Stand back", 105, false, 1.0], "players": [1]}"#;
    sandbox.expect(0, "build a.rts -o a.bin");
    for path in ["a.rts", "a.bin"] {
        assert_eq!(
            sandbox.expect(0, &format!("run {path} --format json")).out,
            format!("{line}\n")
        );
    }
    assert_eq!(sandbox.expect(0, "run a.bin --format json --ticks 35").out, "");
    assert_eq!(
        actions(&sandbox.expect(0, "run a.bin --format json --ticks 36 --players 3").out).len(),
        3
    );
}

#[test]
fn start_runs_a_trigger_whatever_its_type() {
    let sandbox = Sandbox::with(&[("a.trg", &dg("%echo%    Hello\n%echo%\nwait 2\n%echo% Bye"))]);
    let echo =
        |tick, text| json!({"tick": tick, "trigger": "100", "action": "echo", "args": [text]});
    let outcome = sandbox.expect(0, "run a.trg --start 100 --format json --lenient");
    assert_eq!(actions(&outcome.out), [echo(0, "Hello"), echo(2, "Bye")]);
}

#[test]
fn the_seed_decides_the_dice() {
    let sandbox = Sandbox::with(&[("a.trg", &dg("%echo% %random.1000000%"))]);
    let roll = |seed| sandbox.expect(0, &format!("run a.trg --start 100 --seed {seed}")).out;
    assert_eq!(roll(1), roll(1));
    assert_ne!(roll(1), roll(2));
}

#[test]
fn the_timeline_shows_causes_beside_effects() {
    let sandbox = Sandbox::with(&[("a.rts", LEVER), ("a.scenario", PULL)]);
    let out = sandbox.expect(0, "run a.scenario").out;
    assert_eq!(out, sandbox.expect(0, "run a.rts --scenario a.scenario").out);
    insta::assert_snapshot!(out);
}

#[test]
fn why_tells_a_triggers_story() {
    let sandbox = Sandbox::with(&[("a.rts", LEVER), ("a.scenario", PULL)]);
    let stories =
        ["a.rts --why door --ticks 50", "a.scenario --why lever", "a.scenario --why MAP01/door"];
    insta::assert_snapshot!(
        stories.map(|it| sandbox.expect(0, &format!("run {it}")).out).join("----\n")
    );
}

#[test]
fn errors_failures_and_impossible_jobs_have_their_own_statuses() {
    let sandbox = Sandbox::with(&[
        ("a.rts", LEVER),
        ("a.trg", &dg("%echo% Hello")),
        ("wrong.rts", &rts("TIPP \"x\"\nTIP \"y\"")),
        ("fails.scenario", "expect tip"),
        ("garbled.scenario", "at dawn"),
        ("torn.bin", "no program"),
    ]);
    let stopped = sandbox.expect(1, "run wrong.rts --format json");
    assert!(stopped.out.is_empty() && stopped.err.contains("TIPP"), "{stopped:?}");
    assert_eq!(actions(&sandbox.expect(0, "run wrong.rts --format json --lenient").out).len(), 1);
    let failed = sandbox.expect(1, "run a.rts --scenario fails.scenario");
    assert!(
        failed.err.contains("trigc run a.rts --scenario fails.scenario --why MAP01/door"),
        "{failed:?}"
    );
    sandbox.expect(1, "run a.rts --scenario garbled.scenario");
    for (arguments, message) in [
        ("a.trg --unit wrld", "did you mean `world`?"),
        ("a.trg --unit attic", "the units are `world`"),
        ("a.rts --why dor", "did you mean `door`?"),
        ("a.rts --ticks soon", "`soon` is not a number of ticks"),
        ("a.rts --scenario none.scenario", "cannot read `none.scenario`"),
        ("torn.bin", "is not a program"),
    ] {
        let outcome = sandbox.expect(2, &format!("run {arguments}"));
        assert!(outcome.err.contains(message), "{outcome:?}");
    }
}

#[test]
fn a_flowchart_that_mermaid_would_refuse_says_how_to_narrow_it() {
    let script =
        |n| format!("RADIUS_TRIGGER 0 0 9\nNAME s{n}\nDISABLE_SCRIPT s0\nEND_RADIUS_TRIGGER\n");
    let map =
        |name| format!("START_MAP {name}\n{}END_MAP\n", String::from_iter((0..300).map(script)));
    let sandbox = Sandbox::with(&[("a.rts", &(map("MAP01") + &map("MAP02")))]);
    let warning = sandbox.expect(0, "graph --format mermaid").err;
    assert!(warning.contains("Mermaid will not") && warning.contains("--unit MAP02"), "{warning}");
    assert_eq!(sandbox.expect(0, "graph --format mermaid --unit MAP02").err, "");
    assert_eq!(sandbox.expect(0, "graph --trigger MAP01/s7").out.matches("tooltip").count(), 2);
    assert!(sandbox.expect(2, "graph --unit MAP2").err.contains("did you mean `MAP02`"));
}

#[test]
fn graph_takes_its_format_from_the_output() {
    let sandbox = Sandbox::with(&[("a.rts", LEVER)]);
    assert!(sandbox.expect(0, "graph").out.contains("n0 -> n1 [label=\"enables\""));
    assert_eq!(sandbox.expect(0, "graph --format json").json()["nodes"][1]["name"], "door");
    sandbox.expect(0, "graph -o a.html");
    assert!(sandbox.read("a.html").starts_with(b"<!doctype html>"));
    sandbox.expect(2, "graph -o a.rts");
}

#[test]
fn a_job_that_errors_stop_says_what_would_let_it_go_on() {
    let sandbox = Sandbox::with(&[("a.trg", &dg("%ehco% Hi.")), ("a.scenario", "ticks 1")]);
    for verb in ["run", "dump", "build -o a.bin", "test"] {
        let stopped = sandbox.expect(1, verb);
        assert!((stopped.out + &stopped.err).contains("`--lenient`"), "{verb}");
        sandbox.expect(0, &format!("{verb} --lenient"));
    }
    sandbox.write("a.trg", "#100\nCut short");
    assert!(sandbox.expect(1, "run").err.contains("could not load"));
}

#[test]
fn many_warnings_do_not_bury_a_timeline() {
    let sandbox = Sandbox::with(&[("a.rts", &rts(&"ENABLE_SCRIPT nobody\n".repeat(6)))]);
    assert!(sandbox.expect(0, "run").err.starts_with("     6  warning  undefined-script"));
    assert_eq!(sandbox.expect(0, "run --format json").err.matches("warning[").count(), 6);
}

#[test]
fn a_story_folds_what_repeats_at_a_steady_pace() {
    let script = rts("NAME bell\nTAGGED_REPEATABLE 0 10T\nTIP \"Dong\"");
    let story = Sandbox::with(&[("a.rts", &script)]).expect(0, "run --why bell --ticks 60").out;
    let rows: Vec<_> = story.lines().filter(|line| line.contains("Dong")).collect();
    assert!(matches!(rows[..], [row] if row.contains("(every 11 ticks to 55)")), "{story}");
}

#[test]
fn a_story_and_coverage_go_on_after_a_reload() {
    let added = "RADIUS_TRIGGER 0 0 -1\n  NAME bell\n  TIP \"Dong\"\nEND_RADIUS_TRIGGER\n";
    let sandbox = Sandbox::with(&[
        ("a.rts", LEVER),
        ("edited.rts", &LEVER.replace("MAP01\n", &format!("MAP01\n{added}"))),
        ("a.scenario", &format!("at 5 reload edited.rts\n{PULL}")),
    ]);
    let door = sandbox.expect(0, "run a.scenario --why door").out;
    assert!(door.contains("show \"It opens\"") && !door.contains("never ran"), "{door}");
    assert!(sandbox.expect(0, "run a.scenario --why bell").out.contains("show \"Dong\""));

    let coverage = sandbox.expect(0, "test --coverage").out;
    assert!(!coverage.contains("edited.rts"), "{coverage}");
    assert!(coverage.contains("a.rts:6: never ran: MAP01/door"), "{coverage}");
    assert!(coverage.contains("Ran 3 of 5 triggers"), "{coverage}");
}

#[test]
fn a_suggested_command_can_be_pasted_into_any_shell() {
    let sandbox = Sandbox::with(&[("my mod/a.rts", LEVER), ("my mod/a.scenario", "expect tip")]);
    assert!(sandbox.expect(1, "test").out.contains(r#"--scenario "my mod/a.scenario" --why"#));
}

#[test]
fn the_timeline_can_be_filtered_and_keeps_its_columns() {
    let long = "a_door_whose_name_is_much_too_long_for_any_column_1";
    let sandbox = Sandbox::with(&[("a.rts", &LEVER.replace("door", long)), ("a.scenario", PULL)]);
    let out = sandbox.expect(0, "run a.scenario").out;
    let column =
        |words| out.lines().find_map(|line| Some(line[..line.find(words)?].chars().count()));
    assert_eq!(column("show \"It opens\"").unwrap(), column("what happens").unwrap(), "{out}");

    let out = sandbox.expect(0, "run a.scenario --trigger lever").out;
    assert!(out.contains("enable \"a_door") && out.contains("moves to"), "{out}");
    assert!(!out.contains("It opens"), "{out}");
    assert_eq!(sandbox.expect(0, "run a.scenario --trigger lever --format json").out, "");
    sandbox.expect(2, "run a.scenario --trigger levre");
}

#[test]
fn a_run_printed_as_expectations_passes_as_a_scenario() {
    let sandbox = Sandbox::with(&[("a.rts", LEVER), ("a.scenario", PULL)]);
    let expected = sandbox.expect(0, "run a.scenario --format expectations").out;
    assert_eq!(
        expected,
        "at 45 expect tip \"It opens\" 105 false 1 players=1 trigger=MAP01/door\n"
    );
    sandbox.write("a.scenario", format!("{PULL}{expected}"));
    sandbox.expect(0, "test");
}

#[test]
fn why_does_not_change_the_length_of_a_run() {
    let sandbox = Sandbox::with(&[("a.rts", LEVER)]);
    assert!(sandbox.expect(0, "run").out.contains("in 1 tick "));
    assert!(sandbox.expect(0, "run --why door").out.contains("in 1 tick of"));
}

#[test]
fn actions_of_one_row_are_each_put_into_their_own_words() {
    let map = "[Basic]\nPlayer=GDI\n[VariableNames]\n3=Gate open,0\n[Waypoints]\n1=5005\n2=6006\n\
        [Triggers]\n02C646DC=GDI,<none>,Open the gate,0,1,1,1,0\n02C646DD=GDI,<none>,Later,1,1,1,1,0\n\
        [Events]\n02C646DC=1,13,0,0\n02C646DD=1,13,0,9\n\
        [Actions]\n02C646DC=4,17,0,2,0,0,0,0,A,56,0,3,0,0,0,0,A,17,0,1,0,0,0,0,A,53,2,02C646DD,0,0,0,0,A\n\
        02C646DD=1,1,0,0,0,0,0,0,A\n[Tags]\nA=0,Gate,02C646DC\nB=0,Later,02C646DD\n";
    let out = Sandbox::with(&[("a.map", map)]).expect(0, "run --lenient --target ts").out;
    let at = |words| out.find(words).unwrap_or_else(|| panic!("no `{words}` in\n{out}"));
    assert!(
        ["waypoint 2", "\"Gate open\"", "waypoint 1", "enable \"Later\"", "GDI wins"]
            .map(at)
            .is_sorted(),
        "{out}"
    );
    assert!(out.contains("Open the gate") && !out.contains("02C646DC"), "{out}");
}

#[test]
fn the_timeline_shows_switches_and_writes_in_every_kind_of_script() {
    let sandbox = Sandbox::with(&[
        (
            "a.lvl",
            "trigger last timer 1 1 1 tag=first\ntrigger level-done timer 1 1 1 tag=last active=0",
        ),
        ("a.trg", &dg("set met 1\nglobal met\n%echo% %met% met")),
    ]);
    let out = sandbox.expect(0, "run a.lvl").out;
    assert_eq!(
        ["switch \"last\" on", "win the level"].map(|it| out.matches(it).count()),
        [1, 1],
        "{out}"
    );
    let out = sandbox.expect(0, "run a.trg --start 100").out;
    assert!(out.contains("global met") && out.contains("echo \"1 met\""), "{out}");
}
