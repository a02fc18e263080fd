//! Letting idle triggers sleep changes nothing that a game can see.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use trigc_ir::{Goal, Scheduling};
use trigc_runtime::hosts::airstrike as ports;
use trigc_runtime::{Entity, Game, Linker, Players, Program, Ticks};

use crate::KIT;

/// Lines in both forms, whose names and tags may or may not be defined.
const LINE: &str = concat!(
    "sprite (bird|box) [0-9]0 [0-9]0( tag=[pq])?|",
    "generator [a-d] (bird|box) 50 50 40|",
    "generator (player|singleshot|singleton|multi) (bird|box) 50 50 [0-3] gentag=[a-d] rx=90",
    "( objtag=[pq])?( timeout=[1-3])?( active=0)?|",
    "trigger [a-d] [a-dp](,[a-d]|,level-winner)? (timer [1-9]0|random 10 90|tagkill [pq]|",
    "(spritekill|spritecreate) (bird|box) [0-3]|spriteactive (bird|box) [0-2] [2-3]|",
    "proximity 50 50 40( above)?|aicontrol player1 [pq])\n(activate [a-d]\n){0,3}|",
    "trigger [a-d](,[a-d])? (timer [1-3] [0-1] [1-4]|tagkill [pq]|player 0 1|",
    "spritekill (bird|box) [0-3]|sprites (bird|box) [0-1] [1-2]|proximity 50 50 40 o [pq])",
    "( tag=[a-d])?( active=0)?|",
    "aim bird [pq]",
);

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sleeping_and_polling_give_one_trace(
        lines in vec(LINE, 4..16),
        events in vec((0..12_u8, 1..8_i64), 80),
    ) {
        let level = lines.join("\n");
        let [sleeping, polling] = [Scheduling::SkipIdle, Scheduling::PollEverything].map(|scheduling| {
            let (mut game, mut sky) = start(&level, scheduling);
            for (tick, &(event, sprite)) in (0..).zip(&events) {
                sky.trace.push(format!("tick {tick}"));
                let (sprite, controller) = (Entity(sprite), game.unit().symbol("player1").unwrap());
                match event {
                    0 | 1 => game.call(&mut sky, ports::SpriteDied { sprite, by: Players(event.into()) }),
                    2 => game.call(&mut sky, ports::ControllerChanged { sprite, controller }),
                    3 => sky.positions.iter_mut().for_each(|it| it.reverse()),
                    _ => {}
                }
                game.call(&mut sky, ports::Frame { milliseconds: Ticks(tick * 20), number: Ticks(tick * 66 / 100) });
            }
            assert_eq!(game.faults().next(), None);
            sky.trace
        });
        prop_assert_eq!(sleeping, polling, "{}", level);
    }
}

#[test]
fn waiting_triggers_and_generators_have_no_alarm() {
    let level = "generator singleton box 0 0 0\ntrigger level-done spritekill box 9";
    for (scheduling, is_idle) in [(Scheduling::SkipIdle, true), (Scheduling::PollEverything, false)]
    {
        let (mut game, mut sky) = start(level, scheduling);
        for frame in 0..2 {
            game.call(
                &mut sky,
                ports::Frame { milliseconds: Ticks(frame * 30), number: Ticks(frame) },
            );
        }
        assert_eq!((sky.positions.len(), game.is_idle()), (1, is_idle));
    }
}

#[derive(Default)]
struct Sky {
    positions: Vec<[f32; 2]>,
    trace: Vec<String>,
}

/// Builds what the game would make of a level, whatever its errors.
fn start(level: &str, scheduling: Scheduling) -> (Game<Sky>, Sky) {
    let mut project = KIT.project(level);
    project.scheduling = scheduling;
    let bytes = project.compile(Goal::Build).unwrap().build(Default::default()).unwrap();
    let unit = Program::load(&bytes).unwrap().unit("test").unwrap();
    let mut linker = Linker::<Sky>::new(ports::INTERFACE);
    linker
        .define(|cx, it: ports::Sprite| {
            cx.host.positions.push([it.x, it.y]);
            Entity(cx.host.positions.len() as i64)
        })
        .define(|cx, it: ports::SpriteX| cx.host.positions[it.sprite.0 as usize - 1][0])
        .define(|cx, it: ports::SpriteY| cx.host.positions[it.sprite.0 as usize - 1][1])
        .define(|cx, _: ports::PlayerController| cx.unit().symbol("koala").unwrap())
        .ignore_other_actions()
        .observe(|sky, call| sky.trace.push(format!("{} {:?}", call.port().name(), call.args())));
    let mut sky = Sky::default();
    (linker.start(&unit, &mut sky, 7).unwrap(), sky)
}
