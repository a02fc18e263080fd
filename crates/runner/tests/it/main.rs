//! Scenarios, tried the way that `trigc test` tries them.

mod all_dialects;
mod expectations;
mod mistakes;
mod names;
mod reloading;
mod units;

use trigc_runner::{Case, Outcome, Suite};
use trigc_testkit::Kit;

const KIT: Kit = Kit::new("rts", "test.rts");

/// Says "Halt" at tick 0, "Go away" at 36 and 37, and ends the level soon after.
const GATE: &str = r#"START_MAP MAP01
RADIUS_TRIGGER 0 0 64
  NAME gate
  TIP "Halt"
  WAIT 1
  TIP "Go away" 2 FALSE 0.1
  EXITLEVEL
END_RADIUS_TRIGGER
RADIUS_TRIGGER 0 0 64
  NAME echo
  WAIT 37T
  TIP "Go away"
END_RADIUS_TRIGGER
RADIUS_TRIGGER 900 0 64
  NAME far
  TIP "Far off"
END_RADIUS_TRIGGER
END_MAP
"#;

/// Plays `scenario` beside `test.rts` and any other `files`.
fn case_among(files: &[(&str, &str)], scenario: &[u8]) -> Case {
    let mut project = KIT.project(GATE);
    for (name, text) in files {
        project.disk.overlay(project.folder.join(name), text.as_bytes());
    }
    project.disk.overlay(project.folder.join("test.scenario"), scenario);
    Suite::new(project).run(&["test.scenario".into()]).unwrap().cases.remove(0)
}

fn case(scenario: &str) -> Case {
    case_among(&[], scenario.as_bytes())
}

#[track_caller]
fn assert_passes(case: &Case) {
    assert_eq!(case.outcome, Outcome::Passed, "{}\n{}", case.summary, case.details);
}

#[test]
fn every_scenario_in_the_corpus_passes() {
    trigc_testkit::assert_scenarios(".");
}
