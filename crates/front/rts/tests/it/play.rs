//! The conformance cases and our own scenarios, each played from a built `.bin`.

use trigc_sim::trace::Action;

use crate::KIT;

fn tip(action: &Action) -> Option<String> {
    (&*action.name == "tip")
        .then(|| format!("{}\t{}", action.tick, action.arguments[0].value.plain()))
}

#[test]
fn timing_is_the_engines_on_both_targets() {
    for target in ["rts-rules", "edge-classic"] {
        KIT.target(target).assert_expected("rts", "unit MAP01\nticks 700", tip);
    }
}

#[test]
fn the_multiplayer_cases_pass() {
    KIT.assert_expected("rts-net", "unit MAP01\nticks 700\nplayers 3", |action| {
        let players: Vec<_> = action.players.iter().map(u32::to_string).collect();
        Some(format!("{}\t{}", tip(action)?, players.join(",")))
    });
}

#[test]
fn every_rule_holds_in_its_scenario() {
    trigc_testkit::assert_scenarios("rts");
}
