//! RTS scripts that wake, act and sleep, beside Lua coroutines. One run is a few tics.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::{Result, ensure};
use mlua::Function;
use trigc_runtime::hosts::rts;
use trigc_runtime::{Context, Linker, Players, Unit};

use crate::Mode;
use crate::timing::Work;

pub const SLEEPERS: u32 = 10_000;
/// Every period divides this, so that each run does the same work.
const TICS: u32 = 24;

/// The health that the scripts have given.
pub type Healed = Rc<Cell<f64>>;

fn periods() -> impl Iterator<Item = u32> {
    [2, 3, 4, 6, 8, 12, 24].into_iter().cycle().take(SLEEPERS as usize)
}

pub fn unit() -> Result<Unit> {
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

pub fn trigc(unit: &Unit, mut healed: Healed) -> Result<Work<'static>> {
    type Cx<'a> = Context<'a, Healed>;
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

pub fn pair(mode: Mode) -> Result<[Work<'static>; 2]> {
    let [ours, theirs] = [(); 2].map(|()| Healed::default());
    let mut works = [trigc(&unit()?, ours.clone())?, lua(mode, theirs.clone())?];
    works.iter_mut().for_each(|work| work());
    let expected = f64::from(SLEEPERS * TICS);
    ensure!([ours.get(), theirs.get()] == [expected; 2], "healed {ours:?} and {theirs:?}");
    Ok(works)
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_sides_heal_the_same() {
        super::pair(crate::Mode::Interpreter).map(drop).unwrap();
    }
}
