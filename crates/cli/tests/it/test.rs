use crate::run::{LEVER, PULL};
use crate::sandbox::Sandbox;

fn project() -> Sandbox {
    Sandbox::with(&[
        ("maps/a.rts", LEVER),
        ("maps/a.scenario", PULL),
        ("tests/idle.scenario", "script ../maps/a.rts\nexpect nothing\n"),
    ])
}

#[test]
fn scenarios_are_found_filtered_and_counted() {
    let sandbox = project();
    sandbox.write("maps/a.early.scenario", "at 3 expect tip\n");
    sandbox.write("tests/lost.scenario", "script nowhere.rts\n");
    let out = sandbox.expect(1, "test").out;
    let verdicts: Vec<_> = out.lines().take(4).filter_map(|line| line.split(':').next()).collect();
    let expected = [
        "FAIL  maps/a.early.scenario",
        "pass  maps/a.scenario",
        "pass  tests/idle.scenario",
        "ERROR tests/lost.scenario",
    ];
    assert_eq!(verdicts, expected);
    assert!(out.ends_with("2 passed, 1 failed, 1 could not be played.\n"), "{out}");
    assert!(sandbox.expect(0, "test --filter IDLE").out.ends_with("1 passed, 0 failed.\n"));
    assert!(sandbox.expect(1, "test maps/a.rts").out.ends_with("1 passed, 1 failed.\n"));
    sandbox.expect(2, "test --filter nothing-like-it");
    Sandbox::with(&[("a.rts", LEVER)]).expect(2, "test");
}

#[test]
fn a_scenario_with_no_script_plays_the_configured_project() {
    let files = [
        ("trigc.toml", "inputs = [\"maps\"]\n"),
        ("maps/a.rts", LEVER),
        ("tests/pull.scenario", PULL),
    ];
    Sandbox::with(&files).expect(0, "test");
}

#[test]
fn junit_has_a_case_for_each_scenario() {
    let sandbox = project();
    sandbox.write("maps/a.markup.scenario", "expect tip \"<b>&\\x01\"\n");
    let out = sandbox.expect(1, "test --format junit").out;
    let xml = roxmltree::Document::parse(&out).unwrap();
    let totals = ["tests", "failures"].map(|name| xml.root_element().attribute(name));
    assert_eq!(totals, [Some("3"), Some("1")]);
    let failure = xml.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert!(
        failure.attribute("message").unwrap().starts_with(r#"`tip "<b>&\x01"` did not happen"#)
    );
}

#[test]
fn a_recorded_trace_is_an_expectation_until_it_is_updated() {
    let sandbox = project();
    sandbox.expect(0, "test maps --record");
    sandbox.write("maps/a.rts", format!("// Only moved down.\n{LEVER}"));
    assert!(sandbox.expect(0, "test").out.contains("1 expectation and the recorded trace"));

    sandbox.write("maps/a.rts", LEVER.replace("opens\"", "opens\" 1"));
    let failed = sandbox.expect(1, "test").out;
    assert!(failed.contains("the run has `at 45 tip \"It opens\" 35"), "{failed}");
    let recorded = sandbox.read("maps/a.trace");
    sandbox.expect(1, "test maps --record");
    assert_eq!(sandbox.read("maps/a.trace"), recorded);
    sandbox.expect(0, "test --update");
    sandbox.expect(0, "test");
    assert!(!sandbox.path("tests/idle.trace").exists());
}

#[test]
fn coverage_lists_what_never_ran() {
    let sandbox = project();
    sandbox.write(
        "tests/idle.scenario",
        "script ../maps/a.rts\nticks 20\nat 0 player 1 moves to 500 0\n",
    );
    let out = sandbox.expect(0, "test tests --coverage").out;
    insta::assert_snapshot!(out + &String::from_utf8(sandbox.read("lcov.info")).unwrap());
    let whole = sandbox.expect(0, "test --coverage --lcov all.info").out;
    assert!(whole.contains("Ran 2 of 2 triggers") && !whole.contains("never"), "{whole}");
}

#[test]
fn a_recorded_trace_counts_in_any_case() {
    let files = [("A.RTS", LEVER), ("A.SCENARIO", PULL), ("A.TRACE", "at 1 tip \"Other\"\n")];
    assert!(Sandbox::with(&files).expect(1, "test").out.contains("A.TRACE"));
}

#[cfg(unix)]
#[test]
fn loops_of_links_hide_no_scenario() {
    let sandbox = project();
    for (link, target) in [("maps/up", ".."), ("one", "other"), ("other", "one")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    assert!(sandbox.expect(0, "test").out.ends_with("2 passed, 0 failed.\n"));
}

#[test]
fn an_excluded_scenario_is_played_only_when_named() {
    let sandbox = project();
    sandbox.write("trigc.toml", "exclude = ['old']");
    sandbox.write("old/a.scenario", "expect tip");
    assert!(sandbox.expect(0, "test").err.contains("passed over as excluded in trigc.toml: old/"));
    sandbox.expect(1, "test old/a.scenario");
}
