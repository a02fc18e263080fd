mod findings;
mod reading;

use trigc_testkit::Kit;

const WHOLE: Kit = Kit::new("armagetron", "test.aamap.xml");
const KIT: Kit = WHOLE.errors_and_warnings();

#[test]
fn rule_pages() {
    WHOLE.assert_rule_pages();
}

#[test]
fn conformance() {
    WHOLE.assert_conformance("armagetron");
}
