//! What a tic costs as idle triggers are added, against a build that polls them as the engine does.
//!
//! On each tic a player moves through the field of triggers, and one script shows a tip.

use std::error::Error;
use std::fmt::Write;
use std::time::{Duration, Instant};

use trigc_driver::{BuildOptions, Project};
use trigc_ir::{Goal, Scheduling};
use trigc_runtime::hosts::rts;
use trigc_runtime::{Linker, Players, Program};
use trigc_testkit::Kit;

const SPACING: u32 = 200;
const COLUMNS: u32 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Idle triggers | A tic | A tic, polling |\n|---|---|---|");
    for count in [100, 10_000, 100_000] {
        let [sleeping, polling] =
            [Scheduling::SkipIdle, Scheduling::PollEverything].map(|it| tic_cost(count, it));
        println!("| {count} | {:.2?} | {:.2?} |", sleeping?, polling?);
    }
    Ok(())
}

/// Most wait for a touch, and the rest for a death, a floor or an enable.
fn level(count: u32) -> Result<String, std::fmt::Error> {
    let mut text = String::from("START_MAP MAP01\n");
    text += "RADIUS_TRIGGER 0 0 -1\nTAGGED_REPEATABLE 0 0\nTIP \"tic\"\nEND_RADIUS_TRIGGER\n";
    for index in 0..count {
        let (x, y) = (index % COLUMNS * SPACING, index / COLUMNS * SPACING);
        let rest = match index % 8 {
            0 => "-1\nONDEATH IMP",
            1 => "-1\nONHEIGHT 8 16",
            2 => "-1\nTAG 1\nTAGGED_DISABLED",
            _ => "32",
        };
        writeln!(text, "RADIUS_TRIGGER {x} {y} {rest}\nEXITLEVEL\nEND_RADIUS_TRIGGER")?;
    }
    Ok(text + "END_MAP\n")
}

/// The best of several rounds, since other work on the machine only ever adds time.
fn tic_cost(count: u32, scheduling: Scheduling) -> Result<Duration, Box<dyn Error>> {
    let project = Project { scheduling, ..Kit::new("rts", "idle.rts").project(level(count)?) };
    let program = Program::load(&project.compile(Goal::Build)?.build(BuildOptions::default())?)?;
    let mut linker = Linker::<u32>::new(rts::INTERFACE);
    linker
        .define(|_, _: rts::PlayersInGame| Players::only(1))
        .define(|_, _: rts::HasExisted| false)
        .define(|_, _: rts::LivingCount| 0)
        .define(|_, _: rts::SectorAt| 0)
        .define(|_, _: rts::FloorHeight| 0.0)
        .define(|cx, _: rts::Tip| *cx.host += 1)
        .define(|_, _: rts::Exitlevel| panic!("an idle trigger fired"));
    let mut tips = 0;
    let mut game = linker.start(&program.unit("MAP01").ok_or("no unit")?, &mut tips, 0)?;

    const ROUNDS: u32 = 40;
    let tics = if scheduling == Scheduling::SkipIdle { 2_000 } else { (100_000 / count).max(1) };
    let round = |_| {
        let start = Instant::now();
        for tic in 0..tics {
            // Along the aisle between two columns.
            let (x, y) = (SPACING as f32 * 4.5, (tic * 7 % (count / COLUMNS * SPACING)) as f32);
            let (radius, height) = (16.0, 56.0);
            game.call(
                &mut tips,
                rts::PlayerMoved {
                    player: 1,
                    x,
                    y,
                    z: 0.0,
                    radius,
                    height,
                    sector: 0,
                    sector_tag: 0,
                },
            );
            game.call(&mut tips, rts::Tick {});
        }
        start.elapsed() / tics
    };
    let best = (0..ROUNDS).map(round).min().unwrap_or_default();
    assert_eq!((tips, game.faults().count()), (ROUNDS * tics, 0));
    Ok(best)
}
