//! A DG trigger on standard input, and what a builder sees when it runs.

use std::fs::File;

use crate::sandbox::{Outcome, Sandbox, dg};

const TSTAT: &str = "> tstat 100\r\nName: 'Porter',  VNum: [  100], RNum: [    7]\r\n\
    Trigger Intended Assignment: Mobiles\r\n\
    Trigger Type: Greet Greet-All , Numeric Arg: 100, Arg list: None\r\nCommands:\r\n";

#[track_caller]
fn piped(sandbox: &Sandbox, status: i32, arguments: &str, input: &str) -> String {
    sandbox.write("input", input);
    let input = File::open(sandbox.path("input")).unwrap();
    let outcome = Outcome::of(sandbox.command(arguments).stdin(input));
    let text = outcome.out + &outcome.err;
    assert_eq!(outcome.status, status, "trigc {arguments}\n{text}");
    text
}

/// Each finding, as `line rule`.
#[track_caller]
fn findings(sandbox: &Sandbox, options: &str, input: &str) -> Vec<String> {
    sandbox.write("input", input);
    let input = File::open(sandbox.path("input")).unwrap();
    let command = &mut sandbox.command(&format!("check - --format short {options}"));
    let outcome = Outcome::of(command.stdin(input));
    assert!(outcome.status < 2, "{}", outcome.err);
    let finding = |line: &str| {
        let (place, rest) = line.split_once('[')?;
        let number = place.strip_prefix("<stdin>:").expect(line).split(':').next()?;
        Some(format!("{number} {}", rest.split_once(']')?.0))
    };
    outcome.out.lines().filter_map(finding).collect()
}

fn world() -> Sandbox {
    let triggers = "#100\nOld~\n0 g 100\n~\nsay Hello.\n~\n\
        #101\nStores~\n0 g 100\n~\nset mood glad\nglobal mood\nsay %mood% %nonsense%\n~\n$~\n";
    Sandbox::with(&[("lib/world/trg/index", "1.trg\n$\n"), ("lib/world/trg/1.trg", triggers)])
}

#[test]
fn each_form_is_read_with_its_own_line_numbers() {
    let (sandbox, body) = (Sandbox::with(&[]), "say Hello.\nsay Hello %actr.name%.");
    assert_eq!(findings(&sandbox, "", body), ["2 undefined-variable"]);
    assert_eq!(findings(&sandbox, "", &format!("{TSTAT}{body}\r\n")), ["7 undefined-variable"]);
    assert_eq!(
        findings(&sandbox, "", &format!("#1\nA~\n0 g 100\n~\n{body}\n~")),
        ["6 undefined-variable"]
    );
}

#[test]
fn it_may_be_copied_from_the_editor_or_a_log() {
    let sandbox = Sandbox::with(&[]);
    assert_eq!(
        findings(&sandbox, "", "   1: wait 1\n   2: say %actr%\n"),
        ["2 undefined-variable"]
    );
    assert_eq!(findings(&sandbox, "--type Greet", "\u{feff}say %actr%"), ["1 undefined-variable"]);
    assert_eq!(findings(&sandbox, "", "$n waves.\n"), ["1 unknown-command"]);
    let coloured = TSTAT.replace("[  100]", "[\x1b[32m  100\x1b[0m]") + "say Welcome.";
    assert!(piped(&sandbox, 0, "run -", &coloured).contains("100 Porter"));
}

#[test]
fn options_give_a_bare_body_its_header() {
    let (sandbox, body) = (Sandbox::with(&[]), "%send% %actor% You typed %cmd%.\n");
    assert!(findings(&sandbox, "", body).is_empty());
    assert!(findings(&sandbox, "--kind object --type command", body).is_empty());
    assert_eq!(findings(&sandbox, "--type Enter", body), ["1 unbound-variable"]);
    assert_eq!(findings(&sandbox, "--kind room --type Greet", body), ["3 unknown-trigger-type"]);
    let mask = "--kind object --type Command --number 100 --arglist rub";
    assert_eq!(findings(&sandbox, mask, body), ["3 object-command-mask"]);
    assert_eq!(findings(&sandbox, "--kind room", "mecho Hello.\n"), ["1 wrong-owner-command"]);
}

#[test]
fn it_is_judged_in_its_world_whose_own_findings_are_left_out() {
    let sandbox = world();
    assert!(findings(&sandbox, "", &format!("{TSTAT}say I am %mood%.\n")).is_empty());
    assert_eq!(findings(&sandbox, "", "attach 102 %self.id%\n"), ["1 undefined-vnum"]);
    sandbox.write("trigc.toml", "inputs = [\"lib/world\"]\n");
    assert!(findings(&sandbox, "", "say I am %mood%.\nattach 101 %self.id%\n").is_empty());
}

#[test]
fn what_cannot_be_done_with_it_is_refused() {
    let sandbox = Sandbox::with(&[("a.trg", &dg("%echo% Hello."))]);
    assert!(piped(&sandbox, 2, "check -", "\n").contains("it is empty"));
    assert!(piped(&sandbox, 2, "check - --fix", "say Hi.").contains("save it in a file"));
    assert!(piped(&sandbox, 2, "check - --dialect rts", "TIP 1").contains("only DG Scripts"));
    assert!(piped(&sandbox, 2, "check - --type Greet", &dg("nop")).contains("header of its own"));
    assert!(piped(&sandbox, 2, "check a.trg --type Greet", "").contains("give the path `-`"));
}

#[test]
fn it_runs_in_place_of_the_trigger_with_its_vnum() {
    let (sandbox, pasted) = (world(), format!("{TSTAT}say Welcome.\n"));
    sandbox.write("a.scenario", "room 1\nmob 1 elf in room 1 with 100\nat 1 Ann logs in to room 1");
    for arguments in ["run -", "run --start -", "run - --start 100", "run - a.scenario"] {
        let timeline = piped(&sandbox, 0, arguments, &pasted);
        assert!(timeline.contains("Welcome.") && !timeline.contains("Hello."), "{timeline}");
    }
}

#[test]
fn the_timeline_names_things_and_script_errors() {
    let body = "set foe %random.char%\n%damage% %foe% 5\n%purge% ghost\n%purge% %self.contents%";
    let scenario = "room 1 with 100\nobject 1 candle called \"a wax candle\" in room 1\n\
        at 1 zone 0 resets\nexpect purge candle\nexpect purge \"a wax candle\"";
    let trigger = dg(body).replace("2 g", "2 f");
    let sandbox = Sandbox::with(&[("a.trg", &trigger), ("a.scenario", scenario)]);
    let timeline = sandbox.expect(0, "run a.trg a.scenario").out;
    for row in [
        "script error: `%foe%` is empty, so `damage` lacks an argument",
        "script error: `purge` finds no such mob or object",
        "a wax candle",
    ] {
        assert!(timeline.contains(row), "{timeline}");
    }
    assert_eq!(timeline.matches("script error").count(), 2, "{timeline}");
}

#[test]
fn a_scenario_can_boot_one_zone_alone() {
    let room = |zone| format!("#{zone}00\nHall~\nBare.\n~\n{zone} 0 0 0 0 0\nS\nT 100\n$~\n");
    let zone = |zone| format!("#{zone}\nNobody~\nZone~\n{zone}00 {zone}99 10 2\nS\n$\n");
    let sandbox = Sandbox::with(&[
        ("1.trg", &dg("%echo% reset %self.vnum%").replace("2 g", "2 f")),
        ("1.wld", &room(1)),
        ("2.wld", &room(2)),
        ("1.zon", &zone(1)),
        ("2.zon", &zone(2)),
    ]);
    let play = |status, setup: &str| {
        sandbox.write("a.scenario", format!("ticks 10\n{setup}"));
        sandbox.expect(status, "run . a.scenario")
    };
    let resets =
        |setup| ["reset 100", "reset 200"].map(|it| play(0, setup).out.matches(it).count());
    assert_eq!(resets(""), [1, 1]);
    assert_eq!(resets("only zone 2"), [0, 1]);
    assert!(play(1, "room 5\nonly zone 2").err.contains("must come before"));
}
