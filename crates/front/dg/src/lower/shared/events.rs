//! A dispatcher for each event, which walks the owner's triggers in the order they were attached.

use trigc_dg_text::Owner;
use trigc_ir::{GlobalId, ModuleBuilder, ParamRole, Port, Type, Value};

use super::{Code, Program};
use crate::interface;
use crate::syntax::{Trigger, Types};
use crate::vocabulary::{Filter, Raised, Runs};

/// The verdict when no trigger ran.
const UNOPPOSED: i32 = -1;

/// What a game may give a trigger that it starts by hand.
const START_VARIABLES: [&str; 3] = ["actor", "victim", "object"];

fn port(name: &str) -> impl Iterator<Item = &'static Port> {
    interface::BUILT_IN.get(name).into_iter()
}

/// A global for each name that any event binds. A number is held as text, so that it can be unset.
pub(super) fn declare_variables(m: &ModuleBuilder<'_>) -> Vec<(&'static str, GlobalId)> {
    let mut variables: Vec<(&str, GlobalId)> = Vec::new();
    for param in interface::events().flat_map(|it| port(&it.export.name)).flat_map(|it| &it.params)
    {
        if param.role == ParamRole::Script && variables.iter().all(|known| known.0 != param.name) {
            let ty = if param.ty == Type::Entity { Type::Entity } else { Type::Text };
            variables.push((&param.name, m.global(format!("event.{}", param.name), ty)));
        }
    }
    variables
}

impl Program<'_> {
    /// Gives the prelude the function that goes over all event variables.
    pub(super) fn define_event_variables(&self) {
        let m = self.module;
        let clear = m.function("clear_event", &[], None, |b| {
            for &(_, global) in &self.event_variables {
                let ty = m.module().code.globals[global].ty;
                b.set(global, ty.zero());
            }
        });
        self.prelude.define("clear_event", m.address(clear));
    }

    /// Those of the [`START_VARIABLES`] that a trigger has and reads, as bits above its types.
    pub(super) fn start_variables(&self, trigger: &Trigger<'_>) -> u64 {
        let is_read = |name: &[u8]| {
            trigger.body.lines.iter().any(|line| {
                line.references()
                    .any(|it| line.text.bytes[it.name.clone()].eq_ignore_ascii_case(name))
            })
        };
        let types = || self.vocabulary.types_of(trigger.kind, trigger.header.types);
        let bit = |(name, bit): (&str, u32)| {
            let is_bound = types().any(|it| it.binding(name.as_bytes()).is_some());
            u64::from(is_bound && is_read(name.as_bytes())) << bit
        };
        START_VARIABLES.into_iter().zip(Types::COUNT..).map(bit).sum()
    }

    pub(super) fn export_events(&self) {
        self.export_one("bind_for_start", |c, values: [Value; 3]| {
            c.prelude("begin_event", &[self.module.symbol("start")]);
            for (name, value) in START_VARIABLES.into_iter().zip(values) {
                let globals = self.event_variables.iter().filter(|it| it.0 == name);
                globals.for_each(|&(_, global)| c.set(global, value));
            }
        });
        for event in interface::events() {
            let (filter, runs) = (event.first.filter, event.export.runs);
            for port in port(&event.export.name) {
                self.module.export(&port.name, |b| {
                    Dispatcher { c: Code { b, program: self }, port, filter, runs }
                        .emit(event.types);
                });
            }
        }
    }
}

struct Dispatcher<'a> {
    c: Code<'a>,
    port: &'static Port,
    filter: Filter,
    runs: Runs,
}

impl Dispatcher<'_> {
    fn emit(&self, types: u64) {
        let c = self.c;
        let answer = c.variable(match self.runs {
            Runs::UntilSwallowed => false.into(),
            Runs::FirstForDamage => self.parameter(&["damage"]),
            Runs::First | Runs::All => UNOPPOSED.into(),
        });
        if types & c.program.types == 0 {
            return self.finish(answer.into());
        }
        let mask = c.variable(types.cast_signed());
        if self.port.params.iter().any(|param| param.name == "seen") {
            let unseen = interface::letters(|it| it.raised == Raised::UnseenToo);
            c.unless(self.parameter(&["seen"]), || c.assign(mask, unseen.cast_signed()));
        }
        let args = [self.parameter(&["owner"]), mask.into()];
        c.program.prelude.for_each(c.b, "listeners", &args, |[instance, definition], exits| {
            c.jump_unless(self.filter(definition), exits.next);
            self.bind(c.prelude("trigger_of", &[instance]));
            let result = c.prelude("run", &[instance, definition]);
            let verdict = || c.assign(answer, c.cast(Type::Int, c.ne(result, 0)));
            match self.runs {
                Runs::First => verdict(),
                Runs::All => c.when(answer, verdict),
                Runs::UntilSwallowed => {
                    c.assign(answer, c.ne(result, 0));
                    c.jump_if(answer, exits.done);
                    c.jump_if(c.eq(c.host("kind", &args[..1]), Owner::Room as i32), exits.done);
                }
                Runs::FirstForDamage => c.assign(answer, result),
            }
            if matches!(self.runs, Runs::First | Runs::FirstForDamage) {
                c.jump(exits.done);
            }
        });
        self.finish(answer.into());
    }

    fn finish(&self, answer: Value) {
        if self.port.result.is_some() {
            self.c.ret(answer);
        }
    }

    /// The first of these parameters that the event has.
    fn parameter(&self, names: &[&str]) -> Value {
        let place = |name: &&str| self.port.params.iter().position(|param| param.name == *name);
        self.c.param(names.iter().find_map(place).unwrap_or(0) as u32).into()
    }

    /// Whether the trigger's number and argument list let it run.
    fn filter(&self, definition: Value) -> Value {
        let (function, params): (_, &[&[&str]]) = match self.filter {
            Filter::None => return true.into(),
            Filter::Chance => ("by_chance", &[]),
            Filter::Health => ("by_health", &[&["percent"]]),
            Filter::Coins => ("by_coins", &[&["amount"]]),
            Filter::Hour => ("by_hour", &[&["time"]]),
            Filter::Command | Filter::Places => ("by_command", &[&["owner"], &["cmd"], &["place"]]),
            Filter::Phrases => ("by_phrases", &[&["owner"], &["speech", "arg"]]),
        };
        let args = params.iter().map(|names| self.parameter(names));
        self.c.prelude(function, &Vec::from_iter([definition].into_iter().chain(args)))
    }

    fn bind(&self, trigger: Value) {
        let c = self.c;
        let mut story =
            format!("is started by the {} event", self.port.name["on_".len()..].replace('_', " "));
        let mut shown = Vec::new();
        c.prelude("begin_event", &[c.program.module.symbol(&self.port.name)]);
        for (param, index) in self.port.params.iter().zip(0..) {
            let value = Value::from(c.param(index));
            for (name, global) in c.program.event_variables.iter().filter(|it| it.0 == param.name) {
                c.set(*global, if value.ty == Type::Int { c.concat(&[value]) } else { value });
                story += &format!(", {name} {{}}");
                shown.push(value);
            }
        }
        c.tell(trigger, &story, &shown);
    }
}
