//! A game that keeps its own variables, and notes all that its scripts do.

use std::collections::BTreeMap;

use trigc_compiler::{Compiler, DgTrigger};
use trigc_runtime::dg::{Field, Host, Interpreter, Place, Run, Session, Step};
use trigc_runtime::{Entity, Program, Text};

/// A run's context is its vnum. Each trigger runs once at a time.
#[derive(Default)]
pub(crate) struct Game {
    pub(crate) heard: Vec<String>,
    pub(crate) locals: BTreeMap<(i64, String), String>,
    pub(crate) globals: BTreeMap<String, String>,
    pub(crate) runs: BTreeMap<i64, Run>,
}

fn string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// A Greet trigger for a mob.
pub(crate) fn program(vnum: i32, commands: &str) -> Program {
    let commands = commands.as_bytes();
    let trigger =
        DgTrigger { vnum, name: b"test", types: 1 << 6, number: 100, commands, ..<_>::default() };
    let bin = Compiler::new("dg").unwrap().lenient(true).build_dg_trigger(&trigger, |_| {});
    Program::load(&bin.unwrap()).unwrap()
}

/// The triggers are numbered from 1, and each is a program of its own.
pub(crate) fn with_triggers(triggers: &[&str]) -> Interpreter<Game> {
    let mut interpreter = Interpreter::new(Game::default());
    for (vnum, commands) in (1..).zip(triggers) {
        interpreter.session().load(&program(vnum, commands)).unwrap();
    }
    interpreter
}

pub(crate) fn fire(session: &mut Session<'_, Game>, vnum: i64) -> Step {
    session.host().locals.insert((vnum, "actor".into()), "}7".into());
    let run = session.begin(vnum, 0, Entity(5), vnum).unwrap();
    session.host().runs.insert(vnum, run);
    session.resume(run).unwrap()
}

impl Host for Game {
    type Context = i64;

    fn command(session: &mut Session<'_, Self>, vnum: i64, line: &[u8]) {
        let line = string(line);
        session.host().heard.push(line.clone());
        match line.split_once(' ').unwrap_or_default() {
            ("fire", other) => _ = fire(session, other.parse().unwrap()),
            ("cancel", other) => {
                let run = session.host().runs[&other.parse().unwrap()];
                session.cancel(run);
            }
            ("rewrite", commands) => session.load(&program(vnum as i32, commands)).unwrap(),
            ("global", name) => {
                let game = session.host();
                game.globals
                    .extend(game.locals.remove(&(vnum, name.into())).map(|it| (name.into(), it)));
            }
            _ => {}
        }
    }

    fn field(session: &mut Session<'_, Self>, vnum: i64, asked: Field<'_>) -> Text {
        let game = session.host();
        let held =
            game.locals.get(&(vnum, string(asked.name))).or(game.globals.get(&string(asked.name)));
        let value = asked.value.or(held.map(String::as_bytes)).map(Text::from);
        let (name, field, argument) =
            (string(asked.name), string(asked.field), string(asked.argument));
        let answer = match (value, &*name, &*field) {
            (Some(value), _, "") => return value,
            (None, "echo" | "send" | "transform" | "scale", "") => format!("m{name} "),
            (None, "random", sides) => sides.into(),
            (None, _, "") | (_, _, "fighting") => String::new(),
            (_, _, "room") => "}9".into(),
            (_, _, "vnum") => "3001".into(),
            (value, ..) => {
                format!("<{}.{field}({argument})>", value.map_or(name, |it| it.to_string()))
            }
        };
        answer.as_str().into()
    }

    fn local(&mut self, vnum: i64, name: &Text) -> Option<&[u8]> {
        self.locals.get(&(vnum, name.to_string())).map(String::as_bytes)
    }

    fn global(&mut self, _: i64, name: &Text) -> Option<&[u8]> {
        self.globals.get(&name.to_string()).map(String::as_bytes)
    }

    fn set_local(&mut self, vnum: i64, name: &Text, value: &Text) {
        self.locals.insert((vnum, name.to_string()), value.to_string());
    }

    fn pulse_of_day(&mut self) -> i64 {
        100
    }

    fn pulses_per_hour(&self) -> i64 {
        700
    }

    fn script_error(&mut self, place: Place, message: &[u8]) {
        self.heard.push(format!("[{}:{}] {}", place.vnum, place.command, string(message)));
    }
}
