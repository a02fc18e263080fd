//! A dispatcher for each event, which walks the owner's triggers in the order they were attached.

use trigc_dg_text::Owner;
use trigc_ir::{GlobalId, ModuleBuilder, ParamRole, Port, Type, Value, values};

use super::{Code, Program};
use crate::interface;
use crate::syntax::Types;
use crate::vocabulary::{Filter, Runs};

/// The verdict when no trigger ran.
const UNOPPOSED: i32 = -1;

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
    pub(super) fn export_events(&self) {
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

impl Code<'_> {
    /// Unsets every event variable, unless the last event had the same name and so the same ones.
    pub(super) fn begin_event(self, name: &str) {
        let (last, name) =
            (self.program.global("event".into(), Type::Symbol), self.program.module.symbol(name));
        self.when(self.ne(self.get(last), name), || {
            self.set(last, name);
            self.clear_event();
        });
    }

    fn clear_event(self) {
        self.shared("clear_event", [], None, |c, []| {
            for &(_, global) in &c.program.event_variables {
                let ty = c.program.module.module().code.globals[global].ty;
                c.set(global, ty.zero());
            }
        });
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
        let (c, finish) = (self.c, self.c.block());
        let Program { instance: i, script: s, definition: d, scripts, .. } = *c.program;
        let answer = c.variable(match self.runs {
            Runs::UntilSwallowed => false.into(),
            Runs::FirstForDamage => self.parameter(&["damage"]),
            Runs::First | Runs::All => UNOPPOSED.into(),
        });
        if types & c.program.types == 0 {
            return self.finish(answer.into());
        }
        let mask = c.variable(types.cast_signed());
        if self.port.name == "on_greet" {
            c.unless(self.parameter(&["seen"]), || c.assign(mask, Types::bit(b'h').cast_signed()));
        }
        let script = c.map_get(scripts, self.parameter(&["owner"]));
        c.jump_unless(script, finish);

        let instance = c.variable(c.field(s.first, script));
        // A trigger may detach itself, the next one, or all of them.
        c.while_true(
            || c.is_alive(instance),
            |_| {
                let (next, skip) = (c.variable(c.field(i.next, instance)), c.block());
                let definition = c.field(i.definition, instance);
                c.jump_unless(c.and(c.field(d.types, definition), mask), skip);
                c.when(c.is_busy(instance), || {
                    c.tell(
                        c.field(d.trigger, definition),
                        "is still busy, so the event passes it by",
                        &[],
                    );
                    c.jump(skip);
                });
                self.filter(definition, skip);
                self.bind(c.field(d.trigger, definition));
                let result = c.run(instance.into());
                match self.runs {
                    Runs::First => c.assign(answer, c.cast(Type::Int, c.ne(result, 0))),
                    Runs::All => {
                        c.when(answer, || c.assign(answer, c.cast(Type::Int, c.ne(result, 0))))
                    }
                    Runs::UntilSwallowed => {
                        c.assign(answer, c.ne(result, 0));
                        c.jump_if(answer, finish);
                        c.jump_if(self.owner_is(Owner::Room), finish);
                    }
                    Runs::FirstForDamage => c.assign(answer, result),
                }
                match self.runs {
                    Runs::First | Runs::FirstForDamage => c.jump(finish),
                    _ => c.when(c.is_alive(instance), || c.assign(next, c.field(i.next, instance))),
                }
                c.enter(skip);
                c.assign(instance, next);
            },
        );
        c.enter(finish);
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

    fn owner_is(&self, kind: Owner) -> Value {
        self.c.eq(self.c.host("kind", &[self.parameter(&["owner"])]), kind as i32)
    }

    /// Goes to `skip` unless the trigger's number and argument list let it run.
    fn filter(&self, definition: Value, skip: trigc_ir::BlockId) {
        let (c, d) = (self.c, self.c.program.definition);
        let (narg, arglist) = (c.field(d.narg, definition), c.field(d.arglist, definition));
        let require = |holds: Value, story: &str, found: Value, wanted: Value| {
            c.unless(holds, || {
                c.tell(c.field(d.trigger, definition), story, &[found, wanted]);
                c.jump(skip);
            });
        };
        let number = || self.parameter(&["percent", "amount", "time"]);
        match self.filter {
            Filter::None => {}
            Filter::Chance => c.when(c.lt(narg, 100), || {
                let roll = c.add(c.random(100), 1);
                require(
                    c.le(roll, narg),
                    "does not run: it rolled {} and needs at most {}",
                    roll,
                    narg,
                );
            }),
            Filter::Health => {
                require(
                    c.le(number(), narg),
                    "does not run: hit points are at {}%, over its {}%",
                    number(),
                    narg,
                );
            }
            Filter::Coins => require(
                c.ge(number(), narg),
                "does not run: {} coins are under its {}",
                number(),
                narg,
            ),
            Filter::Hour => require(
                c.eq(number(), narg),
                "does not run: the hour is {}, not {}",
                number(),
                narg,
            ),
            Filter::Command | Filter::Places => {
                let (word, place) = (self.parameter(&["cmd"]), self.parameter(&["place"]));
                let matches = c.host("text_matches_command", &[arglist, word]);
                require(
                    matches,
                    "does not run: the command {} does not start with {}",
                    word,
                    arglist,
                );
                c.when(self.owner_is(Owner::Object), || {
                    let story = "does not run: the object's place {} (1 worn, 2 carried, 4 on the floor) is not in its {}";
                    require(c.and(place, narg), story, place, narg);
                });
            }
            Filter::Phrases => {
                let text = self.parameter(&["speech", "arg"]);
                let is_starred = c.eq(c.text_byte(arglist, 0), i32::from(b'*'));
                let takes_all =
                    c.choose(is_starred, || self.owner_is(Owner::Room), || false.into());
                let matches =
                    c.or(takes_all, c.host("text_matches_text", values![arglist, narg, text]));
                require(matches, "does not run: {} does not match {}", text, arglist);
            }
        }
    }

    fn bind(&self, trigger: Value) {
        let c = self.c;
        let mut story =
            format!("is started by the {} event", self.port.name["on_".len()..].replace('_', " "));
        let mut shown = Vec::new();
        c.begin_event(&self.port.name);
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
