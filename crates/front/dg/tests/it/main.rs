mod blocks;
mod builders;
mod commands;
mod editing;
mod editor;
mod expressions;
mod files;
mod fixes;
mod flow;
mod forks;
mod late;
mod level;
mod playing;
mod variables;
mod world;

use trigc_testkit::Kit;

const KIT: Kit = Kit::new("dg", "test.trg");

/// A file with one trigger. `header` may go on with a line end and an argument list.
fn trigger(header: &str, body: &str) -> String {
    let arglist = if header.contains('\n') { "" } else { "\n" };
    format!("#100\nTest~\n{header}{arglist}~\n{}\n~\n$~\n", body.trim_matches('\n'))
}

/// Checks the marks in a body.
#[track_caller]
fn check(header: &str, body: &str) {
    KIT.check(trigger(header, body));
}

#[test]
fn rule_pages() {
    KIT.assert_rule_pages();
}

#[test]
fn conformance() {
    KIT.assert_conformance("dg-check");
}
