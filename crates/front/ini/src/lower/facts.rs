//! The facts that only the game knows, such as a house's credits.
//!
//! The game does not report when one changes, so each distinct one is asked for again before a pass
//! and after each firing, and a change wakes the triggers that read it.

use std::collections::BTreeMap;

use trigc_ir::level::{Operand, Use};
use trigc_ir::{GlobalId, TriggerId, Type};

use super::Lower;
use crate::vocabulary::Attach;

/// One question to the game, and the triggers whose events ask it.
pub(super) struct Fact<'f> {
    question: &'f Operand,
    /// The first event that asks it.
    asker: &'f Use,
    pub readers: Vec<TriggerId>,
    /// The lists that those triggers are on.
    lists: Attach,
    last_answer: GlobalId,
}

/// By a name such as `credits(2)`, which saved games know.
pub(super) type Facts<'f> = BTreeMap<String, Fact<'f>>;

impl Lower<'_, '_> {
    /// The facts that listed triggers read. A build that polls everything needs none.
    pub(super) fn facts(&self) -> Facts<'_> {
        let mut facts = Facts::new();
        for (id, trigger) in self.map.triggers.iter().filter(|_| self.skips_idle) {
            let lists = self.map.reach.triggers[id].offers & Attach::POLLED;
            for event in trigger.events.list.iter().filter(|_| !lists.is_empty()) {
                let word = |&index: &usize| match event.arguments.get(index) {
                    None => trigger.owner_number.unwrap_or(-1).to_string(),
                    Some(it) if it.parameter.kind.is_name() => {
                        it.kept_text().to_ascii_uppercase().escape_ascii().to_string()
                    }
                    Some(it) => it.number().to_string(),
                };
                for (question, query, arguments) in
                    event.meaning().into_iter().flat_map(|it| it.queries())
                {
                    let name = format!(
                        "{query}({})",
                        Vec::from_iter(arguments.iter().map(word)).join(",")
                    );
                    let fact = facts.entry(name).or_insert_with_key(|name| {
                        let (asker, last_answer) =
                            (self.says(id, event), self.m.global(name, Type::Int));
                        Fact { question, asker, readers: Vec::new(), lists, last_answer }
                    });
                    fact.readers.push(id);
                    fact.lists = fact.lists | lists;
                }
            }
        }
        facts
    }

    /// Gives the prelude a function that wakes the readers of each fact of `list` that has changed.
    pub(super) fn define_review(&self, name: &str, facts: &Facts, list: Attach) {
        let mut facts = facts.iter().filter(|it| it.1.lists.meets(list)).peekable();
        if facts.peek().is_none() {
            return self.prelude.define(name, 0);
        }
        let review = self.m.function(name, &[], None, |b| {
            for (name, fact) in facts {
                self.shared.evaluate(
                    b,
                    fact.question,
                    (&fact.asker.arguments, &[]),
                    &mut |answer| {
                        b.when(b.ne(answer[0], b.get(fact.last_answer)), || {
                            b.set(fact.last_answer, answer[0]);
                            self.prelude.call(b, "signal", &[self.m.symbol(name)]);
                        });
                    },
                );
            }
        });
        self.prelude.define(name, self.m.address(review));
    }
}
