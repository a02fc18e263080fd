use crate::{GATE, assert_passes, case_among};

#[test]
fn a_reload_keeps_what_is_unchanged_and_tells_of_the_rest() {
    let edited = GATE.replace("NAME far", "NAME near").replace("900", "0").replace("37T", "5T");
    let scenario = r#"
        at 10 reload edited.rts
        at 10 expect reload added *near
        at 10 expect reload restarted *echo
        at 10 expect reload dropped *far
        expect no reload * *gate
        at 10 expect tip "Far off" trigger=near
        at 15 expect tip trigger=echo
        expect 1 time tip Halt
        at 36 expect exitlevel
    "#;
    assert_passes(&case_among(&[("edited.rts", &edited)], scenario.as_bytes()));
}

#[test]
fn a_script_that_does_not_build_is_refused() {
    let case =
        case_among(&[("edited.rts", "START_MAP MAP01\nTIP\nEND_MAP")], b"at 1 reload edited.rts");
    assert_eq!(case.rules, ["refused-phrase"]);
    assert!(case.summary.starts_with("`edited.rts` has an error on line 2"), "{}", case.summary);
}
