//! What a frame costs as idle triggers are added, against a build that polls them as the games do.

use std::error::Error;
use std::fmt::Write;
use std::time::{Duration, Instant};

use trigc_driver::{BuildOptions, Project};
use trigc_ir::{Goal, Scheduling};
use trigc_runtime::hosts::ini;
use trigc_runtime::{Linker, Program};
use trigc_testkit::Kit;

const ROUNDS: u32 = 40;

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Idle triggers | A frame | A frame, polling |\n|---|---|---|");
    for count in [100, 10_000, 100_000] {
        let sleeping = frame_cost(count, Scheduling::SkipIdle, 2_000)?;
        let polling = frame_cost(count, Scheduling::PollEverything, (100_000 / count).max(1))?;
        println!("| {count} | {sleeping:.2?} | {polling:.2?} |");
    }
    Ok(())
}

/// One trigger shows a text on every frame. The rest wait for a time, a global, credits or a defeat.
fn map(idle: u32) -> Result<String, std::fmt::Error> {
    let mut sections = ["[Triggers]\n", "[Events]\n", "[Actions]\n", "[Tags]\n"].map(String::from);
    for index in 0..=idle {
        let (event, action, persistence) = match index % 4 {
            _ if index == 0 => ("13,0,0".into(), 11, 2),
            0 => (format!("13,0,{}", 100_000 + index), 69, 0),
            1 => (format!("27,0,{}", index % 50), 69, 0),
            2 => (format!("12,0,{}", 1_000 + index), 69, 0),
            _ => ("10,0,1".into(), 69, 0),
        };
        let [triggers, events, actions, tags] = &mut sections;
        writeln!(triggers, "id{index}=GDI,<none>,Idle,0,1,1,1,0")?;
        writeln!(events, "id{index}=1,{event}")?;
        writeln!(actions, "id{index}=1,{action},0,1,0,0,0,0,A")?;
        writeln!(tags, "tag{index}={persistence},Idle,id{index}")?;
    }
    Ok("[Houses]\n0=GDI\n1=Nod\n".to_owned() + &sections.concat())
}

/// The best of several rounds, since other work on the machine only ever adds time.
fn frame_cost(idle: u32, scheduling: Scheduling, frames: u32) -> Result<Duration, Box<dyn Error>> {
    let project = Project { scheduling, ..Kit::new("ini", "idle.map").project(map(idle)?) };
    let program = Program::load(&project.compile(Goal::Build)?.build(BuildOptions::default())?)?;
    let mut linker = Linker::<u32>::new(ini::INTERFACE);
    linker
        .define(|_, it: ini::HousePosition| it.house)
        .define(|_, _: ini::TakeTag| false)
        .define(|_, _: ini::Credits| 500)
        .define(|_, _: ini::BuildingCount| 3)
        .define(|cx, _: ini::ShowText| *cx.host += 1)
        .define(|_, _: ini::ForceEnd| panic!("an idle trigger fired"));
    let mut texts = 0;
    let mut game = linker.start(&program.unit("idle").ok_or("no unit")?, &mut texts, 0)?;
    let round = |_| {
        let start = Instant::now();
        for _ in 0..frames {
            game.call(&mut texts, ini::GeneralPass {});
            game.call(&mut texts, ini::HousePass {});
            game.call(&mut texts, ini::EndFrame {});
        }
        start.elapsed() / frames
    };
    let best = (0..ROUNDS).map(round).min().unwrap_or_default();
    assert_eq!((texts, game.faults().count()), (ROUNDS * frames, 0));
    Ok(best)
}
