use trigc_runner::Outcome;

use crate::{assert_passes, case, case_among};

/// Each pair differs in one respect; the first holds and the second does not.
const PAIRS: &[(&str, &str)] = &[
    (r#"at 0 expect tip "Halt""#, r#"at 1 expect tip "Halt""#),
    ("expect tip halt", r#"expect tip "halt""#),
    (r#"expect tip "G*a*y""#, r#"expect tip "G*a*w""#),
    ("expect tip * 2s false 0.1", "expect tip * 2s false 0.11"),
    ("expect tip Halt 100..110", "expect tip Halt ..104"),
    ("expect tip time=70 trigger=gate", "expect tip time=70 trigger=echo"),
    ("players 2\nexpect tip Halt players=2", "players 2\nexpect tip Halt players=1,2"),
    ("at 1s+1 expect exitlevel", "at 1 second expect exitlevel"),
    ("at 30 expect nothing\nat +6 expect tip", "at 30 expect nothing\nat +5 expect tip"),
    ("by 36 expect exitlevel", "by 35 expect exitlevel"),
    ("from 1 to 35 expect no tip", "from 1 to 36 expect no tip"),
    ("from 38 expect nothing", "from 37 expect nothing"),
    ("expect 3 times tip", "expect 2 times tip"),
    ("expect 3.. times tip", "expect 4.. times tip"),
    ("expect ..3 times tip", "expect 1 time tip"),
    ("at 36 expect tip\nthen expect exitlevel", "at 36 expect exitlevel\nthen expect tip"),
    ("expect level has ended", "at 40 expect level has ended"),
    ("from 0 to 40 expect not level has ended", "from 0 to 60 expect not level has ended"),
    ("at 1min expect level has ended", "at 1min expect not level has ended"),
    (
        "at 5 player 1 moves to 900 0\nat 5 expect tip \"Far off\"",
        "at 6 player 1 moves to 900 0\nat 5 expect tip \"Far off\"",
    ),
    (
        "at 9 player 1 dies\nfrom 0 to 8 expect player 1 is alive",
        "at 9 player 1 dies\nfrom 0 to 9 expect player 1 is alive",
    ),
];

#[test]
fn each_form_holds_and_can_fail() {
    for (holds, fails) in PAIRS {
        assert_passes(&case(holds));
        let failed = case(fails);
        assert_eq!(
            (failed.outcome, &failed.rules[..]),
            (Outcome::Failed, &["failed-expectation"][..]),
            "{fails}"
        );
    }
}

#[test]
fn a_failure_shows_its_surroundings_and_whom_to_ask() {
    let scenario = r#"at 35 expect exitlevel
expect tip "Far off"
expect no tip "Go*"
at 3 expect player 1 is dead
"#;
    insta::assert_snapshot!(case(scenario).details);
}

#[test]
fn a_scenario_is_read_however_it_was_saved() {
    let text = "TICKS 100 # a comment\r\n\r\n\tAt 0\tEXPECT Tip \"Halt\"";
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), format!("\u{feff}{text}").as_bytes(), &utf16] {
        let case = case_among(&[], bytes);
        assert_passes(&case);
        assert_eq!(case.summary, "1 expectation");
    }
}

#[test]
fn escapes_match_the_bytes_that_a_script_wrote() {
    let script =
        "START_MAP A\nRADIUS_TRIGGER 0 0 9\nTIP \"é\\n#\u{1b}\"\nEND_RADIUS_TRIGGER\nEND_MAP\n";
    assert_passes(&case_among(&[("test.rts", script)], br#"expect tip "\xc3\xa9\n#\x1b""#));
    let failed = case_among(&[("test.rts", script)], b"expect no tip");
    assert!(failed.details.contains(r#"tip "é\n#\x1b""#), "{}", failed.details);
}

#[test]
fn an_action_may_be_spelt_as_the_script_spells_it() {
    assert_passes(&case("expect EXIT_LEVEL\nexpect no spawn-thing"));
    assert_eq!(case("expect no exit_level").rules, ["failed-expectation"]);
}

#[test]
fn part_of_a_text_is_told_how_to_match() {
    let details = case("expect tip \"AWAY\"").details;
    assert!(details.contains("tick 36 has `tip \"Go away\""), "{details}");
    assert!(details.contains("`*` stands for any text"), "{details}");
}

#[test]
fn a_failure_shows_the_scenarios_events_and_suggests_a_real_key() {
    let details = case("at 3 player 1 moves to 700 0\nat 4 expect tip \"Far off\"").details;
    assert!(details.contains("(scenario)  player 1 moves to 700 0"), "{details}");
    assert!(details.contains("--why MAP01/far"), "{details}");
    let details = case("at 4 expect level has ended").details;
    assert!(details.contains("--why MAP01/gate"), "{details}");
}

#[test]
fn very_many_failures_are_counted() {
    let failed = case(&"expect no tip\n".repeat(150));
    assert_eq!(failed.rules.len(), 150);
    assert!(failed.details.contains("And 50 more failures."), "{}", failed.details);
}
