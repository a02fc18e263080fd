//! Turns a level into code.
//!
//! The [prelude](PRELUDE) has the rules, with a function for each event, message and kind of
//! generator. [`objects`] joins those as each behaviour says, and the other lines run in `init`.

mod objects;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use trigc_diagnostics::Source;
use trigc_ir::{
    Builder, Fingerprint, Interface, Module, ModuleBuilder, Scheduling, TriggerId, Value, values,
};
use trigc_prelude::{Compiler, Lowering, Prelude, prelude};

use crate::analysis::names::Names;
use crate::level::{Triggers, unit_name};
use crate::syntax::{Command, Level, Statement, Word};
use crate::vocabulary::{CONTROLLERS, SPRITE_TYPES};

static PRELUDE: LazyLock<Prelude> =
    LazyLock::new(|| prelude!("objects", "events", "generators", "sprites"));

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
    mut module: Module,
    interface: &Interface,
) -> Module {
    let level = std::mem::take(&mut module.level);
    let m = ModuleBuilder::extend(module, interface);
    // The game may report any of these, whether or not the level names it.
    for name in SPRITE_TYPES.iter().map(|it| it.name).chain(CONTROLLERS.iter().map(|it| it.name)) {
        m.symbol(name);
    }
    let prelude = &PRELUDE.compiler(&m);
    prelude.define("POLLS", scheduling == Scheduling::PollEverything);
    prelude.define("PLAYERS", script.level.generators().filter(|(_, it)| it.is_player()).count());
    prelude.export_all();

    let writer = Writer { m: &m, prelude, shared: Lowering { prelude, level: &level }, script };
    let mut set_ups = Vec::new();
    let init = m.function("init", &[], None, |b| set_ups = writer.init(b, source));
    // Lines other than triggers and generators do not run again.
    let reload = m.function("reload", &[], None, |b| {
        prelude.call(b, "begin_reload", &[]);
        for &(id, set_up) in &set_ups {
            prelude.call(b, "reload_object", values![id, set_up]);
        }
    });
    let unit = m.unit(unit_name(source), init);
    m.module().code.units[unit].reload = Some(reload);
    Module { level, ..m.finish() }
}

/// Takes in the words of a line, but for its own name.
fn fingerprint(fingerprint: &mut Fingerprint, statement: &Statement, source: &Source) {
    let line = statement.span.range();
    let name = statement.command.name().map_or(line.end..line.end, |name| name.span.range());
    let bytes = source.bytes();
    fingerprint.words(&bytes[line.start..name.start]).words(&bytes[name.end..line.end]);
}

struct Writer<'a> {
    m: &'a ModuleBuilder<'a>,
    prelude: &'a Compiler<'a>,
    shared: Lowering<'a>,
    script: Script<'a>,
}

impl Writer<'_> {
    /// Runs the lines from top to bottom, and then each type's last `aim`, which spares what `ap`
    /// steers. Gives the function that sets each trigger and generator up.
    fn init(&self, b: &Builder, source: &Source) -> Vec<(TriggerId, Value)> {
        let lines = self.script.level.statements.iter().enumerate();
        let aimed_type = |(_, line): (_, &Statement)| match line.command {
            Command::Aim { chasers, .. } => Some(chasers.value.name),
            _ => None,
        };
        let last_aims: BTreeMap<_, _> =
            lines.clone().filter_map(|it| Some((aimed_type(it)?, it))).collect();
        let lines = lines.filter(|&it| aimed_type(it).is_none()).chain(last_aims.into_values());
        let (mut players, mut set_ups) = (0, Vec::new());
        self.prelude.call(b, "begin_level", &[]);
        for (order, line) in lines {
            b.statement(line.span);
            let Some(&id) = self.script.triggers.get(&line.span) else {
                self.plain_line(b, &line.command);
                continue;
            };
            self.m.fingerprint(id, |it| fingerprint(it, line, source));
            let (set_up, is_active) = match &line.command {
                Command::Trigger(trigger) => {
                    (self.trigger(id, line, trigger, order), trigger.active)
                }
                Command::Generator(generator) => {
                    players += usize::from(generator.is_player());
                    let set_up = self.generator(id, line, generator, [order, players]);
                    (set_up, generator.active && generator.runs_by_itself())
                }
                _ => continue,
            };
            let object = b.call_at(set_up, &[]);
            if is_active {
                self.prelude.call(b, "turn_on", values![object, 0]);
            }
            set_ups.push((id, set_up));
        }
        set_ups
    }

    fn plain_line(&self, b: &Builder, command: &Command) {
        let m = self.m;
        let call = |name, args: &[Value]| self.prelude.call(b, name, args);
        let symbol = |word: &Word| m.symbol(&word.value);
        match command {
            Command::Title(text) => b.host("level_name", &[m.text(&text.value)]),
            Command::Description(text) => b.host("description", &[m.text(&text.value)]),
            Command::Physics { name, value } => b.host(name, values![*value]),
            Command::Display { width, height } => b.host("display", values![*width, *height]),
            Command::Bonuses(names) => b.host("bonuses", &[m.text(names.join(" "))]),
            Command::Sprite { seed, tag } => {
                let (ty, [x, y], [vx, vy]) =
                    (m.symbol(seed.ty.value.name), seed.position, seed.velocity);
                let [tag, label] = self.tag(tag.as_ref());
                call(
                    "add",
                    values![b.host("sprite", values![ty, x, y, vx, vy, label]), ty, tag, 0, 0],
                )
            }
            Command::Control { controller, tag } => {
                call("steer_tagged", &[symbol(tag), m.symbol(controller.name)])
            }
            Command::Chase { tag, target } if tag.value != target.value => {
                call("set_on", &[symbol(tag), symbol(target)])
            }
            Command::Aim { chasers, target, controller } => {
                let controller = m.symbol(controller.map_or("zombie", |it| it.name));
                call("aim", &[m.symbol(chasers.value.name), symbol(target), controller])
            }
            Command::Switch { trigger, on } => call("switch", values![symbol(trigger), *on]),
            _ => return,
        };
    }

    /// A sprite's tag as a symbol, and as the text that the game is given.
    fn tag(&self, tag: Option<&Word>) -> [Value; 2] {
        tag.map_or([0.into(), Value::UNSET], |it| {
            [self.m.symbol(&it.value), self.m.text(&it.value)]
        })
    }
}
