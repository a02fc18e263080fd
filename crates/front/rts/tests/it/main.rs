mod play;

use trigc_testkit::Kit;

const KIT: Kit = Kit::new("rts", "test.rts");

#[test]
fn every_rule_has_a_page_that_holds() {
    KIT.assert_rule_pages();
}

#[test]
fn the_checker_cases_pass() {
    KIT.assert_conformance("rts-check");
}
