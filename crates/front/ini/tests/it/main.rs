mod findings;
mod forks;
mod level;
mod mods;
mod play;
mod reading;
mod scheduling;

use trigc_testkit::Kit;

const KIT: Kit = Kit::new("ini", "test.map");

/// The top of a Tiberian Sun mission in which GDI (0) and Nod (1) play.
const MISSION: &str = "[Basic]\nPlayer=GDI\n[Map]\nTheater=SNOW\nSize=0,0,50,50\nLocalSize=2,4,46,40\n[Houses]\n0=GDI\n1=Nod\n";

/// `top`, and one trigger with a volatile tag.
fn with_trigger(top: &str, owner: &str, events: &str, actions: &str) -> String {
    format!(
        "{top}[Triggers]\nraid={owner},<none>,Raid,0,1,1,1,0\n[Events]\nraid={events}\n[Actions]\nraid={actions}\n[Tags]\nraidtag=0,Raid,raid\n"
    )
}

#[test]
fn every_rule_has_a_page_that_holds() {
    KIT.assert_rule_pages();
}

#[test]
fn the_checker_cases_pass() {
    KIT.assert_conformance("ini");
}
