//! A fix corrects a mistake. It never hides one, and never guesses wildly.

use trigc_diagnostics::Safety;

use crate::{KIT, check, trigger};

fn safety(file: &str) -> Vec<Option<Safety>> {
    KIT.findings(file).iter().map(|finding| Some(finding.fix.as_ref()?.safety)).collect()
}

#[test]
fn a_mask_is_not_fixed_to_what_the_game_makes_of_it() {
    let file = |number| trigger(&format!("1 c {number}\nring"), "%echo% It rings.");
    assert_eq!(safety(&file(100)), [Some(Safety::Unsafe)]);
    assert_eq!(KIT.fixed(file(100)), file(7));
    assert_eq!(safety(&file(12)), [None]);
}

#[test]
fn a_safe_fix_changes_no_play_and_hides_no_loss() {
    let condition = |text| safety(&trigger("2 g 100", &format!("if {text} then\nend")));
    assert_eq!(condition("(%actor.is_pc%)"), [Some(Safety::Safe)]);
    assert_eq!(condition("%actor.name% == Ann (elf)"), [Some(Safety::Unsafe)]);
    assert_eq!(safety("* The triggers are gone.\n"), [Some(Safety::Unsafe)]);
}

#[test]
fn a_name_that_is_computed_on_purpose_keeps_its_percent_signs() {
    check("2 g 100", "eval slot %self.north(vnum)%\nset %slot% n\nremote %slot% %actor.id%");
    let slip = |name| trigger("2 g 100", &format!("set odds 5\neval {name} 0"));
    assert_eq!(KIT.fixed(slip("%odds%")), slip("odds"));
}

#[test]
fn only_a_slip_of_the_fingers_is_respelt() {
    let fixed = |body| KIT.fixed(trigger("0 g 100", body));
    for (typed, meant) in [
        ("smiel", "smile"),
        ("mehco Hi.", "%echo% Hi."),
        ("%echaround% %actor% Hi.", "%echoaround% %actor% Hi."),
        ("say %sctor.name%", "say %actor.name%"),
    ] {
        assert_eq!(fixed(typed), trigger("0 g 100", meant));
    }
    for body in [
        "foreach foe %self%\n  smile\ndone",
        "punch %actor.name%",
        "%lag% %actor% 200",
        "set quest1 done\nsay %quest2%",
        "say %actor.room%",
    ] {
        assert_eq!(fixed(body), trigger("0 g 100", body));
    }
}
