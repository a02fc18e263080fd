//! One tick of a level with many idle triggers and one that acts on every tick.

use anyhow::{Result, ensure};
use trigc_runtime::hosts::{dg, ini, rts};
use trigc_runtime::{Context, Entity, Game, Interface, Linker, Players, PortKind, Ticks, Value};

use crate::levels::{self, COLUMNS, Level, SPACING};
use crate::timing::Work;

/// The host is a count of actions.
type Cx<'a> = Context<'a, u64>;

fn start(level: &Level, triggers: u32) -> Result<Game<u64>> {
    let unit = crate::build(level.file_name, &(level.with_triggers)(triggers))?;
    let interface =
        Interface::named(&unit.dialect()).ok_or_else(|| anyhow::anyhow!("no dialect"))?;
    let mut linker = Linker::new(interface);
    linker.define(|_: &mut Cx, _: rts::PlayersInGame| Players::only(1)).define_with(|port| {
        let count = u64::from(port.kind() == PortKind::Action);
        Some(move |cx: &mut Cx, _: &[Value]| (*cx.host += count, None).1)
    });
    Ok(linker.start(&unit, &mut 0, 0)?)
}

fn checked(mut game: Game<u64>, tick: impl Fn(&mut Cx, i64) + 'static) -> Result<Work<'static>> {
    let (mut actions, mut now) = (0, 100);
    (0..50).for_each(|now| tick(&mut game.with(&mut 0), now));
    (50..now).for_each(|now| tick(&mut game.with(&mut actions), now));
    ensure!((50..=100).contains(&actions), "{actions} actions ran in 50 ticks");
    ensure!(game.faults().next().is_none(), "a script faulted");
    Ok(Box::new(move || {
        tick(&mut game.with(&mut actions), now);
        now += 1;
    }))
}

/// A player walks along the aisle between two columns of triggers.
pub fn rts(triggers: u32) -> Result<Work<'static>> {
    checked(start(&levels::RTS, triggers)?, move |cx, now| {
        let (x, y) =
            (SPACING as f32 * 4.5, (now * 7 % i64::from(triggers / COLUMNS * SPACING)) as f32);
        cx.call(rts::PlayerMoved { player: 1, x, y, radius: 16.0, height: 56.0, ..<_>::default() });
        cx.call(rts::Tick {});
    })
}

/// A hundred triggers are spread over that many rooms, and every one is in mid-wait.
pub fn dg(triggers: u32) -> Result<Work<'static>> {
    let mut game = start(&levels::DG, 100)?;
    let room = |index: i64| Entity(20_000_001 + index);
    let enter = |owner| dg::OnEnter { owner, actor: Entity(1), direction: "north".into() };
    game.call(&mut 0, dg::Attach { owner: room(0), vnum: 1 });
    for index in 1..=triggers.into() {
        ensure!(game.call(&mut 0, dg::Attach { owner: room(index), vnum: 2 + index % 100 }));
        game.call(&mut 0, enter(room(index)));
    }
    checked(game, move |cx, now| {
        cx.call(dg::Tick { now: Ticks(now) });
        cx.call(enter(room(0)));
    })
}

pub fn ini(triggers: u32) -> Result<Work<'static>> {
    checked(start(&levels::INI, triggers)?, |cx, _| {
        cx.call(ini::GeneralPass {});
        cx.call(ini::HousePass {});
        cx.call(ini::EndFrame {});
    })
}
