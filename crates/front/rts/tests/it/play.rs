//! The conformance cases and some corners, each played from a built `.bin`. The rules of execution
//! and multiplayer have scenarios in `corpus/rts`.

use std::collections::BTreeSet;

use trigc_sim::trace::Action;

use crate::{KIT, in_trigger};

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
fn a_chance_jump_is_taken_about_that_often() {
    let script = in_trigger("TAGGED_REPEATABLE 2000 0\nJUMP skip 25%\nTIP \"stayed\"\nLABEL skip");
    KIT.play(script, "seed 7\nexpect 1420..1580 times tip");
}

#[test]
fn a_path_forks_to_each_of_its_ways() {
    let node = |name: &str, x| {
        format!("RADIUS_TRIGGER {x} 0 8\nNAME {name}\nPATH_EVENT {name}\nEND_RADIUS_TRIGGER\n")
    };
    let start = in_trigger("TAGGED_PATH left\nTAGGED_PATH right\nSPAWNTHING IMP");
    let script = start.replace("END_MAP", &(node("left", -500) + &node("right", 500) + "END_MAP"));
    let way = |seed| {
        KIT.play(&script, &format!("seed {seed}\nat 1 thing IMP follows its path"))[1].arguments[0]
            .value
            .plain()
    };
    assert_eq!(
        (0..8).map(way).collect::<BTreeSet<_>>(),
        ["left", "right"].map(String::from).into()
    );
}

#[test]
fn tag_zero_reaches_all_but_word_tags() {
    let triggers =
        ["DISABLE_TAGGED 0\nTIP \"self\"", "TAG 4\nTIP \"number\"", "TAG W\nTIP \"word\""];
    KIT.play(triggers.map(in_trigger).concat(), "expect tip \"word\"\nexpect 1 times tip");
}

#[test]
fn only_the_engine_runs_an_immediate_script_for_the_dead() {
    let script = in_trigger("TAGGED_IMMEDIATE\nCHANGE_MUSIC 1");
    KIT.play(&script, "player 1 dies\nexpect nothing");
    KIT.target("edge-classic").play(&script, "player 1 dies\nat 0 expect change_music");
}
