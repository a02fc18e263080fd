//! Commands that the game carries out.

use trigc_ir::{Builder, Type, Value};

use super::state::{NOBODY, SEPARATE};
use super::{Lowering, Source};
use crate::analysis::ddf_uses::names_the_unknown;
use crate::interface;
use crate::name;
use crate::syntax::{self, Arg, Statement};
use crate::vocabulary::{Command, Context, Fallback, Op, Param};

/// The height that a game takes for "on the floor".
const FLOOR: f32 = f32::NEG_INFINITY;

impl Lowering<'_> {
    pub(super) fn action(&self, b: &Builder, me: Value, source: Source, statement: &Statement) {
        if statement.crashing_argument().is_some() || names_the_unknown(statement, self.input.ddf) {
            return;
        }
        let command = statement.command;
        let mut args = self.arguments(source, statement);
        let filter = statement.args.iter().find_map(|arg| {
            if let syntax::Value::When(when) = arg.value { Some(when) } else { None }
        });
        let skip = b.block();
        if let Some(when) = filter {
            b.jump_unless(self.appears(b, when.bits().into(), self.game(b)), skip);
        }
        let import = command.name.to_ascii_lowercase();
        match command.context[..] {
            [] => _ = b.host(&import, &args),
            [Context::Path] if !source.script.properties.has_path => {
                args.push(Type::Trigger.zero());
                b.host(&import, &args);
            }
            // The code that finds the context is written once for each command.
            _ => {
                args.insert(0, me);
                let params = || args.iter().map(|arg| arg.ty).collect();
                let body = |b: &Builder| self.with_context(b, command, &import, args.len());
                b.call(self.shared(&format!("do_{import}"), params, None, body), &args);
            }
        }
        b.enter(skip);
    }

    /// The body of a function of `count` parameters: an instance, and the command's arguments.
    fn with_context(&self, b: &Builder, command: &Command, import: &str, count: usize) {
        let it = &self.s.instance;
        let me = b.param(0).into();
        let mut args: Vec<Value> = (1..count as u32).map(|index| b.param(index).into()).collect();
        let written = args.len();
        match command.op {
            Op::TipSlot => b.set_field(it.tip_slot, me, args[0]),
            Op::MenuStyle => b.set_field(it.menu_style, me, args[0]),
            _ => {}
        }
        for &context in &command.context {
            let value = self.context(b, me, context);
            if matches!(context, Context::Viewers | Context::Occupants | Context::Actors) {
                b.unless(value, || {
                    self.tell(b, me, &format!("has no player for its {}", command.name), &[]);
                    b.ret_nothing();
                });
            }
            args.push(value);
        }
        let perform = || _ = b.host(import, &args);
        match command.op {
            Op::Menu => self.with_menu(b, me, args[written], &args[1..written], perform),
            _ => perform(),
        }
    }

    fn context(&self, b: &Builder, me: Value, context: Context) -> Value {
        let (it, of) = (&self.s.instance, &self.s.script);
        let script = || b.field(it.script, me);
        let in_game = || b.get(self.s.in_game);
        match (context, self.follows_the_rules()) {
            (Context::Viewers | Context::Occupants | Context::Actors, true) => {
                b.field(it.players, me)
            }
            (Context::Activator, true) => b.choose(
                b.eq(b.field(of.quorum, script()), SEPARATE),
                || b.field(it.owners, me),
                || NOBODY,
            ),
            // The engine shows a lone player everything, even just after `RETRIGGER`.
            (Context::Viewers, false) => {
                b.choose(b.eq(self.count(b, in_game()), 1), in_game, || b.field(it.players, me))
            }
            (Context::Occupants, false) => b.and(self.inside(b, script()), in_game()),
            (Context::Actors | Context::Activator, false) => b.host("local_player", &[]),
            (Context::Slot, _) => b.field(it.tip_slot, me),
            (Context::Style, _) => b.field(it.menu_style, me),
            (Context::Voice, _) => b.field(it.key, me),
            (Context::Area | Context::Path, _) => b.field(of.trigger, script()),
        }
    }

    /// One constant for each written parameter of the command's import.
    fn arguments(&self, source: Source, statement: &Statement) -> Vec<Value> {
        let mut values = Vec::with_capacity(statement.args.len() + 2);
        for (param, arg) in statement.params().filter(|(param, _)| param.is_used()) {
            self.argument(source, param, arg, &mut values);
        }
        let signature = &statement.command.signature;
        if let Some(last) = signature.params.last() {
            values.extend(
                (statement.args.len() + 1..signature.params.len() + last.repeats)
                    .map(|_| Value::UNSET),
            );
        }
        // The game gets a density as a number: none added, or set to none.
        if let (Op::Fog, Some(word)) = (statement.op(), statement.name(2)) {
            values[2..].copy_from_slice(&[0.0.into(), name::same(word, "CLEAR").into()]);
        }
        values
    }

    fn argument(&self, source: Source, param: &Param, arg: &Arg, values: &mut Vec<Value>) {
        use syntax::Value as Written;
        let (centre, half_z) = (source.script.area.centre, source.script.area.half[2]);
        let value = match (&arg.value, &param.fallback) {
            (Written::Text(text), _) => self.m.text(text),
            (Written::Name(text), _) if param.repeats > 1 => self.m.text(text),
            (&Written::Int(number), _) if interface::params(param)[0].ty == Type::Int => {
                number.into()
            }
            (&Written::Bool(flag), _) => flag.into(),
            (&Written::Float(number), _) => number.into(),
            (&Written::Tics(tics), _) => Value::ticks(tics.into()),
            (Written::State(state), _) => {
                return values.extend([self.m.symbol(&state.label), state.frame.into()]);
            }
            (Written::Benefit(it), _) => {
                let [item, class] = [&it.item.name, &format!("{:?}", it.item.class).to_uppercase()]
                    .map(|name| self.m.symbol(name));
                return values.extend([item, it.amount.into(), it.limit.into(), class]);
            }
            (Written::Absent, Fallback::CentreX) => centre[0].into(),
            (Written::Absent, Fallback::CentreY) => centre[1].into(),
            (Written::Absent, Fallback::CentreZ | Fallback::Bottom) if half_z < 0.0 => FLOOR.into(),
            (Written::Absent, Fallback::CentreZ) => centre[2].into(),
            (Written::Absent, Fallback::Bottom) => (centre[2] - half_z).into(),
            (Written::Absent, _) if param.repeats > 1 => Value::UNSET,
            (Written::Absent, _) => {
                return values.extend(interface::params(param).iter().map(|it| it.ty.zero()));
            }
            (value, _) => self.symbol(value),
        };
        values.push(value);
    }

    /// A name as written. A thing's editor number is a name too, so that a game looks both up once.
    pub(super) fn symbol(&self, value: &syntax::Value) -> Value {
        match value {
            syntax::Value::Name(name) => self.m.symbol(name),
            syntax::Value::Int(number) => self.m.symbol(number.to_string()),
            syntax::Value::Tag(tag) => self.m.symbol(tag.spelling()),
            _ => Type::Symbol.zero(),
        }
    }
}
