//! Facts that depend on each other, and the least solution of them.

use trigc_ir::level::Cases;
use trigc_ir::{Groups, IdVec};

trigc_ir::ids! {
    /// Something that is possible in some cases.
    Fact,
}

#[derive(Default)]
pub(super) struct Network {
    possible: IdVec<Fact, Cases>,
    /// Each says that `result` is possible wherever both of `causes` are.
    rules: Vec<Rule>,
}

struct Rule {
    causes: [Fact; 2],
    result: Fact,
}

impl Network {
    /// A fact that is possible in these cases, and in any that rules add.
    pub(super) fn fact(&mut self, cases: Cases) -> Fact {
        self.possible.push(cases)
    }

    pub(super) fn imply(&mut self, cause: Fact, result: Fact) {
        self.rules.push(Rule { causes: [cause; 2], result });
    }

    pub(super) fn both(&mut self, one: Fact, other: Fact) -> Fact {
        let result = self.fact(Cases::NONE);
        self.rules.push(Rule { causes: [one, other], result });
        result
    }

    /// A fact gains a case at most 32 times, so this is linear in the rules.
    pub(super) fn solve(self) -> IdVec<Fact, Cases> {
        let Self { mut possible, rules } = self;
        let uses = rules.iter().enumerate().flat_map(|(at, rule)| rule.causes.map(|it| (it, at)));
        let uses = Groups::new(possible.len(), &uses.collect::<Vec<_>>());
        let mut pending: Vec<_> = possible.ids().filter(|&id| !possible[id].is_empty()).collect();
        while let Some(fact) = pending.pop() {
            for &at in uses.get(fact) {
                let Rule { causes: [one, other], result } = rules[at];
                let grown = possible[result] | (possible[one] & possible[other]);
                if std::mem::replace(&mut possible[result], grown) != grown {
                    pending.push(result);
                }
            }
        }
        possible
    }
}
