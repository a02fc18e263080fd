//! Variables, the mission timer, and the facts that only the game knows.
//!
//! Each wakes the triggers that read it when it changes. The game does not tell us when a fact
//! does, so each distinct one is asked for again before a pass and after each firing.

use std::collections::BTreeMap;

use trigc_ir::{Builder, FunctionId, TriggerId, Type, Value, values};

use super::Lower;
use crate::analysis::{self, Event, Variable};
use crate::vocabulary::{Attach, Query};

pub(super) const CRATE: &str = "crate";
pub(super) const TIMER: &str = "timer";

/// One question to the game, and the triggers whose events ask it.
pub(super) struct Fact {
    question: Question,
    pub name: String,
    pub readers: Vec<TriggerId>,
    /// The lists that those triggers are on.
    lists: Attach,
    last_answer: trigc_ir::GlobalId,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Question {
    query: String,
    arguments: Vec<Asked>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Asked {
    House(Option<i32>),
    Number(i32),
    Name(Vec<u8>),
}

/// Where a variable is kept in the map of variables.
pub(super) fn variable_key(variable: Variable) -> Value {
    (i64::from(variable.index) * 2 + i64::from(variable.is_global)).into()
}

impl Lower<'_, '_> {
    pub(super) fn define_signals(&self) {
        let (m, s, r) = (self.m, &self.state, &self.routines);
        m.define(r.watch, |b| self.add_to_group(b, s.watchers, s.watcher_groups));
        m.define(r.signal, |b| {
            b.for_group(s.watchers, b.param(0), |id, _| {
                self.for_instances(b, id, |_, trigger| {
                    _ = b.call(r.wake, values![b.field(s.trigger.tag, trigger)])
                });
            });
        });
        self.variables();
        self.timer();
    }

    fn variables(&self) {
        let (m, s, r) = (self.m, &self.state, &self.routines);
        m.define(r.watch_variable, |b| self.add_to_group(b, s.variable_watchers, s.watcher_groups));
        m.define(r.set_variable, |b| {
            let (key, value) = (b.param(0), b.param(1));
            b.when(b.eq(b.map_get(s.variables, key), value), || b.ret_nothing());
            b.map_set(s.variables, key, value);
            b.for_group(s.variable_watchers, key, |id, _| {
                self.for_instances(b, id, |_, trigger| _ = b.call(r.restart, values![trigger]))
            });
        });
        let key = |b: &Builder| b.add(b.mul(b.param(1), 2), b.cast(Type::Int, b.param(0)));
        m.export("variable", |b| b.ret(b.map_get(s.variables, key(b))));
        m.export("set_variable", |b| {
            let count = |count: Option<i32>| Value::from(count.unwrap_or(i32::MAX));
            let limit = b.choose(
                b.param(0),
                || count(self.map.target.globals),
                || count(self.map.target.locals),
            );
            b.when(b.lt(b.param(1), 0), || b.ret_nothing());
            b.when(b.lt(b.param(1), limit), || {
                _ = b.call(r.set_variable, values![key(b), b.param(2)])
            });
        });
    }

    fn timer(&self) {
        let (m, s, r) = (self.m, &self.state, &self.routines);
        m.define(r.timer_left, |b| {
            b.unless(b.get(s.timer_running), || b.ret(b.get(s.timer)));
            b.ret(b.max(b.sub(b.get(s.timer), b.get(s.frame)), 0));
        });
        m.define(r.set_timer, |b| {
            let (left, running) = (b.max(b.param(0), 0), b.param(1));
            b.set(s.timer_running, running);
            b.set(s.timer, b.choose(running, || b.add(b.get(s.frame), left), || left));
            b.call(r.signal, values![m.symbol(TIMER)]);
        });
        m.export("mission_timer", |b| {
            b.unless(b.get(s.timer_running), || b.ret(-1));
            b.ret(b.call(r.timer_left, &[]));
        });
    }

    /// The facts that listed triggers read. A build that polls everything needs none.
    pub(super) fn facts(&self) -> Vec<Fact> {
        let mut asked = BTreeMap::<Question, (Vec<TriggerId>, Attach)>::new();
        for (id, trigger) in self.map.triggers.iter().filter(|_| self.skips_idle) {
            let lists = self.map.reach.triggers[id].offers & Attach::POLLED;
            for event in trigger.events.list.iter().filter(|_| !lists.is_empty()) {
                for query in event.meaning().into_iter().flat_map(|meaning| meaning.queries()) {
                    let (readers, all_lists) =
                        asked.entry(self.question(id, event, query)).or_default();
                    readers.push(id);
                    *all_lists = *all_lists | lists;
                }
            }
        }
        let fact = |(question, (readers, lists)): (Question, _)| {
            let name = question.name();
            Fact { last_answer: self.m.global(&name, Type::Int), question, name, readers, lists }
        };
        asked.into_iter().map(fact).collect()
    }

    /// A function that wakes the readers of each fact of `list` that has changed.
    pub(super) fn define_review(
        &self,
        name: &str,
        facts: &[Fact],
        list: Attach,
    ) -> Option<FunctionId> {
        let mut facts = facts.iter().filter(|fact| fact.lists.meets(list)).peekable();
        facts.peek()?;
        Some(self.m.function(name, &[], None, |b| {
            for fact in facts {
                self.ask(b, &fact.question, |answer| {
                    b.when(b.ne(answer, b.get(fact.last_answer)), || {
                        b.set(fact.last_answer, answer);
                        b.call(self.routines.signal, values![self.m.symbol(&fact.name)]);
                    });
                });
            }
        }))
    }

    pub(super) fn question(&self, id: TriggerId, event: &Event, query: &Query) -> Question {
        let asked = |index: &Option<usize>| match index.and_then(|index| event.arguments.get(index))
        {
            None => Asked::House(self.map.triggers[id].owner_number),
            Some(argument) if argument.parameter.kind.is_house() => Asked::House(argument.house()),
            Some(argument) if argument.parameter.kind.is_name() => Asked::Name(
                if let analysis::Value::Name(name) = argument.value {
                    name
                } else {
                    argument.field.text
                }
                .to_ascii_uppercase(),
            ),
            Some(argument) => Asked::Number(argument.number()),
        };
        Question {
            query: query.name.clone(),
            arguments: query.arguments.iter().map(asked).collect(),
        }
    }

    /// Runs `body` on the game's answer, unless the question is about a house that does not play.
    pub(super) fn ask(&self, b: &Builder, question: &Question, body: impl FnOnce(Value)) {
        let unanswered = b.block();
        let argument = |asked: &Asked| match asked {
            Asked::Number(number) => Value::from(*number),
            Asked::Name(name) => self.m.symbol(name),
            Asked::House(number) => self.house_or_jump(b, *number, unanswered),
        };
        body(b.host(&question.query, &question.arguments.iter().map(argument).collect::<Vec<_>>()));
        b.enter(unanswered);
    }
}

impl Question {
    fn name(&self) -> String {
        let word = |asked: &Asked| match asked {
            Asked::House(number) => number.unwrap_or(-1).to_string(),
            Asked::Number(number) => number.to_string(),
            Asked::Name(name) => name.escape_ascii().to_string(),
        };
        format!("{}({})", self.query, self.arguments.iter().map(word).collect::<Vec<_>>().join(","))
    }
}
