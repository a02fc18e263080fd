//! The conformance cases and some corners, each played from a built `.bin`. The rules of execution
//! and multiplayer have scenarios in `corpus/rts`.

use std::collections::BTreeSet;

use trigc_runtime::hosts::rts;
use trigc_runtime::{Linker, Players, Program};
use trigc_scenario::trace::Action;

use crate::{KIT, in_trigger};

fn tip(action: &Action) -> Option<String> {
    (&*action.name == "tip")
        .then(|| format!("{}\t{}", action.tick, action.arguments[0].value.plain()))
}

#[test]
fn timing_is_the_engines_on_both_targets() {
    const SETTING: &str = "unit MAP01\nticks 700";
    KIT.target("edge-classic").assert_expected("rts", SETTING, tip);
    // These were recorded from the engine, which alone keeps a radius of -1 to its heights.
    KIT.assert_expected("rts", SETTING, |action| tip(action).filter(|it| it != "0\ttoo high"));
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

#[test]
fn a_fork_counts_its_ways_from_the_last() {
    let node = |name: &str| {
        format!("RADIUS_TRIGGER 500 0 8\nNAME {name}\nPATH_EVENT {name}\nEND_RADIUS_TRIGGER\n")
    };
    let ways = "TAGGED_PATH high\n".repeat(128) + &"TAGGED_PATH low\n".repeat(128);
    let start = in_trigger(&(ways + "SPAWNTHING IMP"));
    let fork = start.replace("END_MAP", &(node("high") + &node("low") + "END_MAP"));
    // With the same seed, this shows in which half the first random byte lies.
    let coin = in_trigger("JUMP low 50%\nTIP \"high\"\nLABEL low\nTIP \"low\"");
    for seed in 0..4 {
        let half = KIT.play(&coin, &format!("seed {seed}"))[0].arguments[0].value.plain();
        let walk = format!("seed {seed}\nat 1 thing IMP follows its path");
        KIT.play(&fork, &format!("{walk}\nexpect path_event {half}"));
    }
}

#[test]
fn the_engine_hurts_whoever_is_in_the_area() {
    let script = in_trigger("NET_MODE ABSOLUTE\nTAGGED_USE\nDAMAGEPLAYER 5");
    let scenario = "players 2\nat 1 player 2 presses use\nat 1 expect damageplayer";
    KIT.play(&script, &format!("{scenario} players=2"));
    KIT.target("edge-classic").play(&script, &format!("{scenario} players=1,2"));
}

#[test]
fn after_retrigger_the_engine_has_nobody_to_show_a_tip_to() {
    let script = in_trigger("TAGGED_INDEPENDENT\nRETRIGGER\nTIP \"lost\"\nWAIT 1T\nTIP \"seen\"");
    KIT.target("edge-classic").play(script, "players 2\nexpect no tip lost\nexpect tip seen");
}

#[test]
fn the_first_of_two_labels_wins() {
    let script = in_trigger("JUMP twin\nLABEL twin\nTIP \"first\"\nLABEL TWIN\nTIP \"second\"");
    KIT.play(script, "at 2 expect tip first");
}

#[test]
fn a_jump_with_too_few_labels() {
    let script =
        in_trigger("SHOW_MENU t a b\nJUMP_ON MENU only\nTIP \"fell\"\nLABEL only\nTIP \"end\"");
    KIT.play(&script, "at 5 player 1 cancels the menu\nat 7 expect tip end\nexpect no tip fell");
    KIT.play(&script, "at 5 player 1 picks 2\nat 5 expect tip fell");
}

#[test]
fn amounts_are_rounded_but_health_is_not() {
    let fires = |condition: &str, has: &str| {
        let script = in_trigger(&format!("ONCONDITION {condition}\nTIP \"a\""));
        !KIT.play(script, &format!("player 1 has {has}")).is_empty()
    };
    assert!(fires("SHELLS(2.4)", "2 SHELLS"));
    assert!(!fires("SHELLS(2.5)", "2 SHELLS"));
    assert!(!fires("HEALTH(2.4)", "2 HEALTH"));
}

#[test]
fn a_sector_trigger_without_its_underscores_goes_by_index() {
    let script = in_trigger("TIP \"a\"").replace("RADIUS_TRIGGER 0 0 64", "SECTORTRIGGERTAG 7");
    KIT.play(&script, "sector 0 has tag 7\nexpect nothing");
    KIT.play(&script, "sector 7 covers -9 -9 9 9\nexpect tip");
}

#[test]
fn a_script_that_ends_stops_its_sound() {
    let script = in_trigger("TAGGED_IMMEDIATE\nPLAYSOUND PISTOL\nWAIT 1T");
    let program = Program::load(&KIT.compile(script).build(Default::default()).unwrap()).unwrap();
    let mut linker = Linker::<Vec<i64>>::new(rts::INTERFACE);
    linker
        .define(|_, _: rts::PlayersInGame| Players::only(1))
        .define(|cx, it: rts::Playsound| cx.host.push(it.voice))
        .define(|cx, it: rts::ReleaseVoice| cx.host.retain(|&voice| voice != it.voice));
    let mut voices = Vec::new();
    let mut game = linker.start(&program.unit("MAP01").unwrap(), &mut voices, 0).unwrap();
    let playing = [0, 1, 2].map(|_| {
        game.with(&mut voices).call(rts::Tick {});
        voices.len()
    });
    assert_eq!(playing, [1, 1, 0]);
}

#[test]
fn a_radius_of_minus_one_has_heights_only_in_the_engine() {
    let script = crate::in_trigger("TIP \"anywhere\"").replace("0 0 64", "0 0 -1 0 64");
    KIT.play(&script, "player 1 starts at 0 0 500\nat 0 expect tip anywhere");
    KIT.target("edge-classic").play(&script, "player 1 starts at 0 0 500\nexpect no tip");
}
