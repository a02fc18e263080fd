//! Scripts that wake, act and sleep, beside Lua coroutines. One run is a few tics.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::{Result, ensure};
use mlua::Function;
use trigc_runtime::hosts::{dg, rts};
use trigc_runtime::{Context, Entity, Linker, Players, Ticks, Unit};

use crate::Mode;
use crate::timing::Work;

pub const SLEEPERS: u32 = 10_000;
/// Every period divides this, so that each run does the same work.
pub const TICS: u32 = 240;

/// The health that the scripts have given.
pub type Healed = Rc<Cell<f64>>;

type Cx<'a> = Context<'a, Healed>;

/// The same work in one dialect.
pub struct Crowd {
    pub name: &'static str,
    pub unit: fn() -> Result<Unit>,
    pub play: fn(&Unit, Healed) -> Result<Work<'static>>,
}

pub const CROWDS: [Crowd; 2] = [
    Crowd { name: "DG", unit: dg_unit, play: play_dg },
    Crowd { name: "RTS", unit: rts_unit, play: play_rts },
];

const PERIODS: [u32; 7] = [2, 3, 4, 6, 8, 12, 24];

fn periods() -> impl Iterator<Item = u32> {
    PERIODS.into_iter().cycle().take(SLEEPERS as usize)
}

/// Like the port, one script for each period serves all the mobs that have it. DG ends a loop after
/// 100 passes, so each is written out, and started again in each run.
fn dg_unit() -> Result<Unit> {
    let trigger = |period: u32| {
        let step = |_| format!("say {period}\n");
        let steps: Vec<_> = (0..TICS / period).map(step).collect();
        format!(
            "#{period}\nevery {period}~\n0 n 100\n~\n{}~\n",
            steps.join(&format!("wait {period}\n"))
        )
    };
    crate::build("sleepers.trg", &(PERIODS.map(trigger).concat() + "$~\n"))
}

fn play_dg(unit: &Unit, mut healed: Healed) -> Result<Work<'static>> {
    let mut linker = Linker::new(dg::INTERFACE);
    linker
        .define(|_: &mut Cx, _: dg::Kind| 0)
        .define(|cx: &mut Cx, it: dg::Say| {
            cx.host.update(|sum| sum + it.text.number().unwrap_or(0) as f64)
        })
        .ignore_other_actions();
    let mut game = linker.start(unit, &mut healed, 0)?;
    let mobs = || (1..=SLEEPERS.into()).map(Entity);
    for (owner, period) in mobs().zip(periods()) {
        ensure!(game.call(&mut healed, dg::Attach { owner, vnum: period.into() }));
    }
    let mut now = 0;
    Ok(Box::new(move || {
        for _ in 0..TICS {
            game.call(&mut healed, dg::Tick { now: Ticks(now) });
            if now % i64::from(TICS) == 0 {
                mobs().for_each(|owner| game.call(&mut healed, dg::OnLoad { owner }));
            }
            now += 1;
        }
    }))
}

fn rts_unit() -> Result<Unit> {
    // A pass ends, and the next starts one tic after the delay.
    let script = |(index, period): (usize, u32)| {
        format!(
            "RADIUS_TRIGGER {index} 0 -1\nTAGGED_IMMEDIATE\nTAGGED_INDEPENDENT\n\
             TAGGED_REPEATABLE 0 {}T\nHEALPLAYER {period}\nEND_RADIUS_TRIGGER\n",
            period - 1
        )
    };
    let scripts: String = periods().enumerate().map(script).collect();
    crate::build("sleepers.rts", &format!("START_MAP MAP01\n{scripts}END_MAP\n"))
}

fn play_rts(unit: &Unit, mut healed: Healed) -> Result<Work<'static>> {
    let mut linker = Linker::new(rts::INTERFACE);
    linker.define(|_: &mut Cx, _: rts::PlayersInGame| Players::only(1)).define(
        |cx: &mut Cx, it: rts::Healplayer| cx.host.update(|sum| sum + f64::from(it.amount)),
    );
    let mut game = linker.start(unit, &mut healed, 0)?;
    Ok(Box::new(move || (0..TICS).for_each(|_| game.call(&mut healed, rts::Tick {}))))
}

pub fn lua(mode: Mode, healed: Healed) -> Result<Work<'static>> {
    let lua = mode.lua()?;
    let heal = lua.create_function(move |_, amount: f64| {
        healed.update(|sum| sum + amount);
        Ok(())
    })?;
    let start: Function = lua.load(include_str!("../workloads/sleepers.lua")).eval()?;
    let tick: Function = start.call((heal, Vec::from_iter(periods())))?;
    lua.gc_collect()?;
    Ok(Box::new(move || {
        let _alive = &lua;
        (0..TICS).for_each(|_| tick.call::<()>(()).expect("the scheduler runs"));
    }))
}

pub fn pair(crowd: &Crowd, mode: Mode) -> Result<[Work<'static>; 2]> {
    let [ours, theirs] = [(); 2].map(|()| Healed::default());
    let mut works = [(crowd.play)(&(crowd.unit)()?, ours.clone())?, lua(mode, theirs.clone())?];
    works.iter_mut().for_each(|work| work());
    let expected = f64::from(SLEEPERS * TICS);
    ensure!([ours.get(), theirs.get()] == [expected; 2], "healed {ours:?} and {theirs:?}");
    Ok(works)
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_sides_heal_the_same() {
        for crowd in &super::CROWDS {
            super::pair(crowd, crate::Mode::Interpreter).map(drop).unwrap();
        }
    }
}
