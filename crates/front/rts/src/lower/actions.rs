//! Commands that the game carries out.

use trigc_ir::{Builder, FunctionId, Type, Value, values};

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
            b.jump_unless(self.prelude.call(b, "appears", values![when.bits()]), skip);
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
                b.call(self.with_context(command, import, &args), &args);
            }
        }
        b.enter(skip);
    }

    /// The function that takes an instance and these written arguments, and carries a command out.
    fn with_context(&self, command: &Command, import: String, written: &[Value]) -> FunctionId {
        let params: Vec<_> = written.iter().map(|arg| arg.ty).collect();
        let mut known = self.commands.borrow_mut();
        *known.entry(import).or_insert_with_key(|import| {
            self.m.function(format!("do_{import}"), &params, None, |b| {
                let args = (1..params.len() as u32).map(|index| b.param(index).into());
                self.perform(b, command, import, args.collect());
            })
        })
    }

    fn perform(&self, b: &Builder, command: &Command, import: &str, mut args: Vec<Value>) {
        let (me, written) = (b.param(0).into(), args.len());
        let call = |name, args: &[Value]| self.prelude.call(b, name, args);
        match command.op {
            Op::TipSlot => _ = call("set_slot", &[me, args[0]]),
            Op::MenuStyle => _ = call("set_style", &[me, args[0]]),
            _ => {}
        }
        for context in &command.context {
            let (name, needs_player) = match context {
                Context::Viewers => ("viewers", true),
                Context::Occupants => ("occupants", true),
                Context::Actors => ("actors", true),
                Context::Activator => ("activator", false),
                Context::Slot => ("slot", false),
                Context::Style => ("style", false),
                Context::Voice => ("voice", false),
                Context::Area | Context::Path => ("trigger_of", false),
            };
            let value = *args.push_mut(call(name, &[me]));
            if needs_player {
                b.unless(value, || {
                    let sentence = format!("has no player for its {}", command.name);
                    b.tell(call("trigger_of", &[me]), &sentence, &[]);
                    b.ret_nothing();
                });
            }
        }
        if command.op != Op::Menu {
            b.host(import, &args);
            return;
        }
        // The instance may be gone by the time that the game has shown the menu.
        let key = b.field(self.prelude.field("Instance", "key"), me);
        call("open_menu", &[me, args[written]]);
        args[..written].iter().skip(2).for_each(|&option| _ = call("add_option", &[option]));
        b.host(import, &args);
        call("menu_shown", &[key]);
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
