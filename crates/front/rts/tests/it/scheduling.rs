//! A build in which idle triggers sleep plays just like one that tests everything on every tic.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use trigc_driver::BuildOptions;
use trigc_ir::Goal;
use trigc_runtime::hosts::rts;
use trigc_runtime::{Changes, Linker, Players, Program};
use trigc_scenario::Ending;

use crate::KIT;

const AREAS: &[&str] = &[
    "RADIUS_TRIGGER 0 0 64",
    "RADIUS_TRIGGER 0 0 64",
    "RADIUS_TRIGGER 200 0 100",
    "RECT_TRIGGER -50 -50 900 50",
    "RADIUS_TRIGGER 0 0 -1",
    "RADIUS_TRIGGER 0 0 -1",
    "RADIUS_TRIGGER 0 0 -1 60 90",
    "SECTOR_TRIGGER_TAG 7",
];

const FACTS: &[&str] = &[
    "TAGGED_INDEPENDENT",
    "TAGGED_INDEPENDENT",
    "TAGGED_IMMEDIATE",
    "TAGGED_USE",
    "TAGGED_DISABLED",
    "TAGGED_PLAYER_SPECIFIC",
    "NET_MODE ABSOLUTE",
    "NET_MODE ABSOLUTE 2",
    "NET_MODE ABSOLUTE ALL",
    "NET_MODE SEPARATE 2:3",
    "ONDEATH IMP 1",
    "ONHEIGHT 0 8 1",
    "ONCONDITION HEALTH(80)",
    "ONCONDITION NOT_REDCARD",
];

const REPEATS: &[&str] = &[
    "",
    "TAGGED_REPEATABLE",
    "TAGGED_REPEATABLE 0 0",
    "TAGGED_REPEATABLE 0 7T",
    "TAGGED_REPEATABLE 3 2T",
];

const STEPS: &[&str] = &[
    "WAIT 1T",
    "WAIT 3T",
    "WAIT 3T",
    "WAIT 11T",
    "WAIT 40T",
    "SLEEP",
    "JUMP top 30%",
    "RETRIGGER",
    "RETRIGGER",
    "ENABLE_TAGGED 1",
    "ENABLE_TAGGED 2",
    "DISABLE_TAGGED 1",
    "ENABLE_SCRIPT s0",
    "ENABLE_SCRIPT s1",
    "DISABLE_SCRIPT s2",
    "DAMAGEPLAYER 7",
    "HEALPLAYER 20",
    "GIVE_BENEFIT REDCARD",
    "LOSE_BENEFIT REDCARD",
    "TELEPORT_TO_START",
    "SPAWNTHING IMP 0 0",
    "DAMAGE_MONSTERS IMP 60",
    "WAIT_UNTIL_DEAD IMP",
    "SECTORV 1 8 FLOOR",
    "SECTORV 1 -8 FLOOR",
    "ACTIVATE_LINETYPE 97 4",
    "SHOW_MENU t a b\nJUMP_ON MENU top top",
    "SHOW_MENU t a",
];

/// `N` is a player.
const EVENTS: &[&str] = &[
    "player N moves to 0 0",
    "player N moves to 0 0",
    "player N moves to 80 0",
    "player N moves to 250 0 70",
    "player N moves to 2000 0",
    "player N presses use",
    "player N holds use",
    "player N releases use",
    "player N dies",
    "player N respawns",
    "player N respawns",
    "player N has 100 health",
    "player N enables tag 1",
    "player N enables tag 2",
    "a thing disables tag 2",
    "thing IMP at 0 0",
    "sector 1 has floor 0",
    "player 3 leaves\nat +0 player 3 joins",
];

fn trigger() -> impl Strategy<Value = String> {
    let facts = prop::collection::vec(select(FACTS), 0..3);
    let steps = prop::collection::vec(select(STEPS), 1..6);
    (select(AREAS), facts, select(REPEATS), 0..3, 0..4, steps).prop_map(|(area, facts, repeat, tag, name, steps)| {
        let is_independent = facts.contains(&"TAGGED_INDEPENDENT");
        let steps = steps.iter().enumerate().filter(|(_, step)| is_independent || **step != "RETRIGGER");
        // A tip after a step shows when it ran, and for whom.
        let steps: String = steps.map(|(index, step)| format!("{step}\n{}", ["TIP \"t\"\n", ""][index % 2])).collect();
        let facts = facts.join("\n");
        format!("{area}\nNAME s{name}\nTAG {tag}\n{facts}\n{repeat}\nLABEL top\n{steps}END_RADIUS_TRIGGER\n")
    })
}

/// One that is independent, repeats for ever and only acts, and so has a task of its own.
fn steady_trigger() -> impl Strategy<Value = String> {
    let action =
        select(&["TIP \"s\"", "HEALPLAYER 1", "DAMAGEPLAYER 9", "ACTIVATE_LINETYPE 97 4"][..]);
    (select(AREAS), 0..3, 0..4, 0..4, 0..9, action).prop_map(
        |(area, tag, name, wait, delay, action)| {
            let wait = if wait > 0 { format!("WAIT {wait}T\n") } else { String::new() };
            let facts = format!(
                "NAME s{name}\nTAG {tag}\nTAGGED_INDEPENDENT\nTAGGED_REPEATABLE 0 {delay}T"
            );
            format!("{area}\n{facts}\n{wait}{action}\nEND_RADIUS_TRIGGER\n")
        },
    )
}

fn events() -> impl Strategy<Value = Vec<(u64, String)>> {
    let event = (0..200_u64, select(EVENTS), 1..=3_u32)
        .prop_map(|(tick, event, player)| (tick, event.replace('N', &player.to_string())));
    prop::collection::vec(event, 0..40)
}

const SETUP: &str = "lenient\nplayers 3\nticks 250\nsector 1 covers 200 -50 300 50\nsector 1 has tag 7\ntag 4 teleports to 250 0\nthing IMP at 0 0\nthing IMP at 200 0\n";

fn scenario(events: &mut [(u64, String)]) -> String {
    events.sort_by_key(|event| event.0);
    events.iter().fold(SETUP.to_owned(), |text, (tick, event)| format!("{text}at {tick} {event}\n"))
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(35), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn sleeping_cannot_be_observed(
        triggers in prop::collection::vec(prop_oneof![3 => trigger(), 1 => steady_trigger()], 2..10),
        mut events in events(),
        target in select(&["rts-rules", "edge-classic"][..]),
        pause in 0..5_u64,
    ) {
        let script = format!("START_MAP MAP01\n{}END_MAP\n", triggers.concat());
        // The stand-in refuses an answer to no menu, so the first few are found by playing.
        for answered in 0..4 {
            let run = KIT.target(target).run(&script, &scenario(&mut events));
            let Some(menu) = run.trace.iter().filter(|it| &*it.name == "show_menu").nth(answered) else { break };
            let (tick, player) = (menu.tick + 1 + pause, menu.players[0]);
            if player == 3 || tick >= 250 {
                break;
            }
            events.push((tick, format!("player {player} picks {}", answered % 2)));
        }
        KIT.target(target).play(&script, &scenario(&mut events));
    }
}

#[test]
fn a_trigger_that_cannot_act_has_no_alarm() {
    let idle = [
        "RADIUS_TRIGGER 900 0 64",
        "RADIUS_TRIGGER 0 0 64\nTAGGED_USE",
        "RADIUS_TRIGGER 0 0 -1\nTAGGED_DISABLED",
        "RADIUS_TRIGGER 0 0 -1\nONDEATH IMP",
        "RADIUS_TRIGGER 0 0 -1\nONHEIGHT 8 16",
        "RADIUS_TRIGGER 0 0 -1\nONCONDITION REDCARD",
        "RADIUS_TRIGGER 0 0 -1\nNET_MODE ABSOLUTE 2",
        "RADIUS_TRIGGER 0 0 -1\nWAIT_UNTIL_DEAD IMP",
    ];
    let triggers =
        idle.map(|head| format!("{head}\nTAGGED_REPEATABLE\nEXITLEVEL\nEND_RADIUS_TRIGGER\n"));
    let run = KIT.run(format!("START_MAP MAP01\n{}END_MAP\n", triggers.concat()), "");
    assert_eq!((run.ending, run.ticks, run.trace.len()), (Ending::NothingLeft, 1, 0));
}

#[test]
fn a_steady_script_keeps_its_rhythm_in_a_build_with_other_code() {
    let script = "START_MAP MAP01\nRADIUS_TRIGGER 0 0 -1\nTAGGED_IMMEDIATE\nTAGGED_INDEPENDENT\n\
                  TAGGED_REPEATABLE 0 4T\nTIP \"drip\"\nEND_RADIUS_TRIGGER\nEND_MAP\n";
    let compilation = KIT.project(script).compile(Goal::Build).unwrap();
    let [before, after] = [true, false].map(|optimise| {
        let bytes = compilation.build(BuildOptions { optimise, ..BuildOptions::default() });
        Program::load(&bytes.unwrap()).unwrap()
    });
    let mut linker = Linker::<bool>::new(rts::INTERFACE);
    linker.define(|_, rts::PlayersInGame {}| Players(1));
    linker.define(|cx, rts::Tip { .. }| *cx.host = true).ignore_other_actions();

    for moved_at in 1..20 {
        let mut game = linker.start(&before.unit("MAP01").unwrap(), &mut false, 0).unwrap();
        let tips = (0..26).filter(|&tic| {
            if tic == moved_at {
                let changes;
                (game, changes) = linker.restore(&after, &mut false, &game.save()).unwrap();
                assert_eq!(changes, Changes::default());
            }
            let mut is_shown = false;
            game.call(&mut is_shown, rts::Tick {});
            is_shown
        });
        assert_eq!(Vec::from_iter(tips), [0, 5, 10, 15, 20, 25], "moved at {moved_at}");
    }
}
