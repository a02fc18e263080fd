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
fn graph_takes_its_format_from_the_output() {
    let sandbox = Sandbox::with(&[("a.rts", LEVER)]);
    assert!(sandbox.expect(0, "graph").out.contains("n0 -> n1 [label=\"enables\""));
    assert_eq!(sandbox.expect(0, "graph --format json").json()["nodes"][1]["name"], "door");
    sandbox.expect(0, "graph -o a.html");
    assert!(sandbox.read("a.html").starts_with(b"<!doctype html>"));
    sandbox.expect(2, "graph -o a.rts");
}
