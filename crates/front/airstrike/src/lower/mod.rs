//! Turns a level into code.
//!
//! Each trigger, and each generator that runs by itself, is a task whose key is its place in the
//! file. Triggers sleep on the host's millisecond clock; the game form's generators and then its
//! timers sleep on its frame clock. A task sleeps until its deadline, or until something that it
//! watches changes, so only `proximity` costs anything in an ordinary frame.

mod generators;
mod objects;
mod sprites;
mod triggers;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Source, Span};
use trigc_ir::{
    Builder, Fingerprint, GlobalId, Interface, MapId, Module, ModuleBuilder, QueueId, Scheduling,
    Type, Value, values,
};

use self::objects::{Object, State};
use self::sprites::Sprites;
use crate::analysis::names::Names;
use crate::level::{Triggers, unit_name};
use crate::syntax::{Command, Level, Statement};

#[derive(Clone, Copy)]
pub(crate) struct Script<'a> {
    pub level: &'a Level<'a>,
    pub names: &'a Names<'a>,
    pub triggers: &'a Triggers,
}

pub(crate) fn lower(
    script: Script,
    source: &Source,
    scheduling: Scheduling,
    module: Module,
    interface: &Interface,
) -> Module {
    let m = ModuleBuilder::extend(module, interface);
    for statement in &script.level.statements {
        let Some(&id) = script.triggers.get(&statement.span) else { continue };
        m.fingerprint(id, |it| fingerprint(it, statement, source));
    }
    let lowering = Lowering::new(&m, script, scheduling);
    let unit = m.unit(unit_name(source), m.function("init", &[], None, |b| lowering.init(b)));
    let reload = m.function("reload", &[], None, |b| lowering.reload(b));
    m.module().code.units[unit].reload = Some(reload);
    lowering.frame();
    lowering.switch_trigger();
    m.finish()
}

/// Takes in the words of a line, but for its own name.
fn fingerprint(fingerprint: &mut Fingerprint, statement: &Statement, source: &Source) {
    let line = statement.span.range();
    let name = statement.command.name().map_or(line.end..line.end, |name| name.span.range());
    let bytes = source.bytes();
    fingerprint.words(&bytes[line.start..name.start]).words(&bytes[name.end..line.end]);
}

struct Lowering<'a> {
    m: &'a ModuleBuilder<'a>,
    script: Script<'a>,
    scheduling: Scheduling,
    objects: FxHashMap<Span, Object>,
    state: State,
    sprites: Sprites,
    milliseconds: QueueId,
    frames: QueueId,
    /// The task for each of those clocks.
    watches: [Value; 2],
    now: GlobalId,
    frame: GlobalId,
    /// Whether this call of `frame` is a new frame of the game's 33 a second.
    is_game_frame: GlobalId,
    /// The function that tells the host how the level ends, once a trigger has said.
    ending: GlobalId,
    has_ended: GlobalId,
    dead_players: GlobalId,
    /// How many `player` generators there are.
    players: usize,
    /// The state of each named trigger, for the console.
    named: MapId,
    /// The state of every trigger and generator.
    all: GlobalId,
    /// The same, by trigger.
    state_of: MapId,
}

impl<'a> Lowering<'a> {
    fn new(m: &'a ModuleBuilder<'a>, script: Script<'a>, scheduling: Scheduling) -> Self {
        let (state, milliseconds) = (State::new(m), m.queue("milliseconds"));
        let frames = m.queue("frames");
        let object = |statement: &Statement| {
            let id = *script.triggers.get(&statement.span)?;
            Some((statement.span, Object::new(m, id, script.names.starts_on(statement))))
        };
        Self {
            m,
            script,
            scheduling,
            objects: script.level.statements.iter().filter_map(object).collect(),
            state,
            sprites: Sprites::new(m, state, milliseconds),
            milliseconds,
            frames,
            watches: [milliseconds, frames].map(|it| objects::watch(m, state, it, scheduling)),
            now: m.global("now", Type::Ticks),
            frame: m.global("frame", Type::Ticks),
            is_game_frame: m.global("is_game_frame", Type::Bool),
            ending: m.global("ending", m.function_type(&[], None)),
            has_ended: m.global("has_ended", Type::Bool),
            dead_players: m.global("dead_players", Type::Int),
            players: script.level.generators().filter(|(_, it)| it.is_player()).count(),
            named: m.map("named", Type::Symbol, Type::Record(state.record)),
            state_of: m.map("state_of", Type::Trigger, Type::Record(state.record)),
            all: m.global("objects", m.list_of(Type::Record(state.record))),
        }
    }

    /// Runs the lines from top to bottom, and then each type's last `aim`, which spares what `ap` steers.
    fn init(&self, b: &Builder) {
        let (m, sprites) = (self.m, &self.sprites);
        for list in [sprites.live, self.all] {
            b.set(list, b.new_list(b.get(list).ty));
        }
        let lines = self.script.level.statements.iter().enumerate();
        let aimed_type = |(_, line): (_, &Statement)| match line.command {
            Command::Aim { chasers, .. } => Some(chasers.value.name),
            _ => None,
        };
        let last_aims: BTreeMap<_, _> =
            lines.clone().filter_map(|it| Some((aimed_type(it)?, it))).collect();
        let lines = lines.filter(|&it| aimed_type(it).is_none()).chain(last_aims.into_values());
        let mut players = 0;
        for (order, statement) in lines {
            b.statement(statement.span);
            let act = |name, args: &[Value]| _ = b.host(name, args);
            match &statement.command {
                Command::Title(text) => act("level_name", &[m.text(&text.value)]),
                Command::Description(text) => act("description", &[m.text(&text.value)]),
                Command::Physics { name, value } => act(name, values![*value]),
                Command::Display { width, height } => act("display", values![*width, *height]),
                Command::Bonuses(names) => act("bonuses", &[m.text(names.join(" "))]),
                Command::Sprite { seed, tag } => {
                    let position = seed.position.map(Value::from);
                    sprites.create(m, b, seed, position, tag.as_ref(), [0.into(), 0.into()]);
                }
                Command::Control { controller, tag } => sprites.with_tagged(m, b, tag, |sprite| {
                    b.call(sprites.steer, &[sprite, m.symbol(controller.name)]);
                }),
                Command::Chase { tag, target } if tag.value != target.value => {
                    sprites.with_tagged(m, b, tag, |chaser| {
                        sprites.with_tagged(m, b, target, |it| act("ai_target", &[chaser, it]));
                    });
                }
                Command::Aim { chasers, target, controller } => {
                    let controller = m.symbol(controller.map_or("zombie", |it| it.name));
                    b.call(
                        sprites.aim,
                        &[m.symbol(chasers.value.name), m.symbol(&target.value), controller],
                    );
                }
                Command::Switch { trigger, on } => {
                    _ = self.switch(b, m.symbol(&trigger.value), (*on).into())
                }
                Command::Trigger(trigger) => self.trigger(b, statement, trigger, order),
                Command::Generator(generator) => {
                    players += usize::from(generator.is_player());
                    self.generator(b, statement, generator, order, players);
                }
                Command::Chase { .. } | Command::Console => {}
            }
        }
    }

    fn frame(&self) {
        self.m.export("frame", |b| {
            b.when(b.get(self.has_ended), || b.ret_nothing());
            self.sprites.close_gaps_if_many(b);
            b.set(self.now, b.param(0));
            b.set(self.frame, b.param(1));
            let is_game_frame = b.gt(b.param(1), b.clock(self.frames));
            b.set(self.is_game_frame, is_game_frame);
            b.drain(self.milliseconds, b.param(0));
            b.when(is_game_frame, || b.drain(self.frames, b.param(1)));
            b.when(b.get(self.ending), || {
                b.set(self.has_ended, true);
                b.call_at(b.get(self.ending), &[]);
            });
        });
    }

    fn switch_trigger(&self) {
        self.m.export("switch_trigger", |b| {
            b.ret(self.switch(b, b.param(0).into(), b.param(1).into()))
        });
    }

    /// Gives whether there is such a trigger.
    fn switch(&self, b: &Builder, name: Value, on: Value) -> Value {
        let state = b.map_get(self.named, name);
        b.when(b.is_alive(state), || {
            let activate = || _ = b.call_at(b.field(self.state.activate, state), values![0]);
            b.if_else(on, activate, || b.set_field(self.state.on, state, false));
        });
        b.is_alive(state)
    }
}

/// A time that every drain has reached: the task's next turn.
const SOON: Value = Value::ticks(0);

/// The game's frames, 33 a second, in a number of tenths of a second.
fn frames_in(b: &Builder, tenths: Value) -> Value {
    b.cast(Type::Ticks, b.div(b.mul(tenths, 33), 10))
}
