use trigc_testkit::Kit;

const KIT: Kit = Kit::new("dg", "test.trg");

#[test]
fn rule_pages() {
    KIT.assert_rule_pages();
}

#[test]
fn conformance() {
    KIT.assert_conformance("dg-check");
}
