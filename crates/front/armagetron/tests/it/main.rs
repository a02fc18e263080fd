mod data;
mod findings;
mod level;
mod ownership;
mod play;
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

/// Builds a map that has no errors.
#[track_caller]
fn unit(map: &str) -> trigc_runtime::Unit {
    let compiled = KIT.compile(map);
    assert!(!compiled.has_errors(), "{}", KIT.render(map));
    let program = trigc_runtime::Program::load(&compiled.build(Default::default()).unwrap());
    program.unwrap().unit("test").unwrap()
}
