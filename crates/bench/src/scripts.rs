//! DG triggers beside their Lua ports. One run is one event from the game, with any waits.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Result, ensure};
use mlua::{BorrowedBytes, Function};
use trigc_runtime::hosts::dg;
use trigc_runtime::{Context, Entity, Linker, Text, Ticks};

use crate::Mode;
use crate::timing::Work;

pub struct Workload {
    pub name: &'static str,
    trigger: &'static str,
    pub port: &'static str,
}

macro_rules! workloads {
    ($($name:literal)*) => {
        &[$(Workload {
            name: $name,
            trigger: include_str!(concat!("../workloads/", $name, ".trg")),
            port: include_str!(concat!("../workloads/", $name, ".lua")),
        }),*]
    };
}

pub const WORKLOADS: &[Workload] = workloads!("string_fields" "quest_dialogue" "arith_loop" "guild_guard" "ambient_switch" "host_calls");

const ROOM: Entity = Entity(20_000_001);
/// Name, class and level. The runs take them in turn, and their ids count from 1.
const PLAYERS: [(&str, &str, i64); 3] =
    [("Aud", "Warrior", 25), ("Bram", "Cleric", 12), ("Cole", "Warrior", 4)];

fn player(id: i64) -> (&'static str, &'static str, i64) {
    PLAYERS[(id as usize).wrapping_sub(1) % PLAYERS.len()]
}

/// What the game does with an action: next to nothing, unless it is keeping a transcript.
#[derive(Default)]
struct Output {
    size: usize,
    transcript: Option<Vec<u8>>,
}

impl Output {
    fn act(&mut self, action: u8, number: i64, text: &[u8]) {
        self.size += text.len() + number as usize;
        if let Some(transcript) = &mut self.transcript {
            transcript.extend([action, number as u8].iter().chain(text.trim_ascii_start()));
        }
    }
}

type Shared = Rc<RefCell<Output>>;

impl Workload {
    /// trigc's run and Lua's.
    pub fn pair(&self, mode: Mode) -> Result<[Work<'static>; 2]> {
        let outputs = [(); 2].map(|()| Shared::default());
        let mut works = [self.trigc(outputs[0].clone())?, self.lua(mode, &outputs[1])?];
        let [ours, theirs] = [0, 1].map(|side| {
            outputs[side].borrow_mut().transcript = Some(Vec::new());
            (0..30).for_each(|_| works[side]());
            outputs[side]
                .borrow_mut()
                .transcript
                .take()
                .unwrap_or_default()
                .escape_ascii()
                .to_string()
        });
        ensure!(ours == theirs && !ours.is_empty(), "{}: {ours}\nis not\n{theirs}", self.name);
        Ok(works)
    }

    fn trigc(&self, mut output: Shared) -> Result<Work<'static>> {
        type Cx<'a> = Context<'a, Shared>;
        let mut linker = Linker::new(dg::INTERFACE);
        linker
            .define(|cx: &mut Cx, it: dg::Echo| cx.host.borrow_mut().act(b'e', 0, &it.text.bytes()))
            .define(|cx: &mut Cx, it: dg::Send| {
                cx.host.borrow_mut().act(b's', it.target.0, &it.text.bytes())
            })
            .define(|cx: &mut Cx, it: dg::Echoaround| {
                cx.host.borrow_mut().act(b'a', it.target.0, &it.text.bytes());
            })
            .define(|cx: &mut Cx, it: dg::Damage| cx.host.borrow_mut().act(b'd', it.amount, b""))
            .define(|_: &mut Cx, it: dg::Kind| if it.thing == ROOM { 2 } else { 3 })
            .define(|_: &mut Cx, it: dg::FieldIsPc| i64::from(it.thing != ROOM).into())
            .define(|_: &mut Cx, it: dg::FieldName| player(it.thing.0).0.into())
            .define(|_: &mut Cx, it: dg::FieldClass| player(it.thing.0).1.into())
            .define(|_: &mut Cx, it: dg::FieldLevel| player(it.thing.0).2.into())
            .define_with(|_| Some(|_: &mut Cx, _: &[_]| None));
        let mut game = linker.start(&crate::build("bench.trg", self.trigger)?, &mut output, 0)?;
        ensure!(game.call(&mut output, dg::Attach { owner: ROOM, vnum: 100 }));
        game.call(&mut output, dg::Tick { now: Ticks(0) });
        let (north, mut actors, mut now) = (Text::from("north"), (1..=3).cycle().map(Entity), 0);
        Ok(Box::new(move || {
            let actor = actors.next().unwrap_or_default();
            game.call(&mut output, dg::OnEnter { owner: ROOM, actor, direction: north.clone() });
            // DG makes a long loop wait a pulse after every 30 passes, which the port does not.
            while !game.is_idle() {
                now += 1;
                game.call(&mut output, dg::Tick { now: Ticks(now) });
            }
        }))
    }

    fn lua(&self, mode: Mode, output: &Shared) -> Result<Work<'static>> {
        let lua = mode.lua()?;
        let (globals, [echoes, damages]) = (lua.globals(), [(); 2].map(|()| output.clone()));
        let echo = lua.create_function(move |_, text: BorrowedBytes| {
            echoes.borrow_mut().act(b'e', 0, &text);
            Ok(())
        })?;
        for (name, action) in [("send", b's'), ("echoaround", b'a')] {
            let output = output.clone();
            let tell = move |_: &_, (to, text): (i64, BorrowedBytes)| {
                output.borrow_mut().act(action, to, &text);
                Ok(())
            };
            globals.set(name, lua.create_function(tell)?)?;
        }
        let damage = move |_: &_, (_, amount): (i64, i64)| {
            damages.borrow_mut().act(b'd', amount, b"");
            Ok(())
        };
        globals.set("damage", lua.create_function(damage)?)?;
        globals.set("is_pc", lua.create_function(|_, id: i64| Ok(id != ROOM.0))?)?;
        globals.set("name", lua.create_function(|_, id| Ok(player(id).0))?)?;
        globals.set("class", lua.create_function(|_, id| Ok(player(id).1))?)?;
        globals.set("level", lua.create_function(|_, id| Ok(player(id).2))?)?;

        // LuaJIT has no integer division.
        let for_luajit = cfg!(feature = "luajit")
            .then(|| self.port.replace("(x // 1009)", "math.floor(x / 1009)"));
        let script: Function = lua.load(for_luajit.as_deref().unwrap_or(self.port)).eval()?;
        let (north, mut actors) = (lua.create_string("north")?, (1..=3).cycle());
        Ok(Box::new(move || {
            let _alive = &lua;
            script.call::<()>((&echo, actors.next(), &north)).expect("the port runs");
        }))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_port_says_what_its_trigger_says() {
        for workload in super::WORKLOADS {
            workload.pair(crate::Mode::Interpreter).map(drop).unwrap();
        }
    }
}
