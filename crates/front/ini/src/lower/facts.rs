//! The facts that only the game knows, such as a house's credits.
//!
//! The game does not report when one changes, so each distinct one is asked for again before a pass
//! and after each firing, and a change wakes the triggers that read it.

use std::collections::BTreeMap;

use trigc_ir::{Builder, TriggerId, Type, Value};

use super::Lower;
use crate::analysis::{self, Event};
use crate::vocabulary::{Attach, Query};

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

impl Lower<'_, '_> {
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

    /// Gives the prelude a function that wakes the readers of each fact of `list` that has changed.
    pub(super) fn define_review(&self, name: &str, facts: &[Fact], list: Attach) {
        let mut facts = facts.iter().filter(|fact| fact.lists.meets(list)).peekable();
        if facts.peek().is_none() {
            return self.prelude.define(name, 0);
        }
        let review = self.m.function(name, &[], None, |b| {
            for fact in facts {
                self.ask(b, &fact.question, |answer| {
                    b.when(b.ne(answer, b.get(fact.last_answer)), || {
                        b.set(fact.last_answer, answer);
                        self.prelude.call(b, "signal", &[self.m.symbol(&fact.name)]);
                    });
                });
            }
        });
        self.prelude.define(name, self.m.address(review));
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
