//! Which unit a scenario plays.

use crate::{Case, assert_passes, case, case_among};

const EVERYWHERE: &str =
    "START_MAP ALL\nRADIUS_TRIGGER 0 0 64\nTIP \"Hi\"\nEND_RADIUS_TRIGGER\nEND_MAP\n";

fn with_common_scripts(unit: &str) -> Case {
    let files = [("all.rts", EVERYWHERE)];
    let scripts = "script test.rts\nscript all.rts";
    case_among(&files, format!("{scripts}\nunit {unit}\nexpect tip Hi\n").as_bytes())
}

#[track_caller]
fn assert_refused(case: Case, words: &str) {
    assert!(case.details.contains(words), "{}\n{}", case.summary, case.details);
}

#[test]
fn an_empty_fallback_stands_in_for_nothing() {
    assert_refused(case("unit nope\nexpect no tip\n"), "there is no unit `nope`");
}

#[test]
fn a_fallback_with_scripts_stands_in_for_all_but_a_slip() {
    assert_passes(&with_common_scripts("CELLAR"));
    assert_passes(&with_common_scripts("all"));
    assert_refused(with_common_scripts("MAP1"), "did you mean `MAP01`?");
    assert_refused(with_common_scripts("maps/map01.wad"), "did you mean `MAP01`?");
}
