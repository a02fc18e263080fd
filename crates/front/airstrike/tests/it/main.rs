mod findings;
mod level;
mod play;
mod reading;
mod scheduling;

use trigc_testkit::Kit;

const WHOLE: Kit = Kit::new("airstrike", "test.lvl");
/// For lines that are not a whole level.
const KIT: Kit = WHOLE.ignoring(&["no-way-to-win"]);

#[test]
fn rule_pages() {
    WHOLE.assert_rule_pages();
}

#[test]
fn conformance() {
    WHOLE.assert_conformance("airstrike");
}
