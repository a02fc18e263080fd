//! What a script asks for besides its area.

use trigc_ir::{Type, Value};

use super::{Lowering, Source};
use crate::syntax::{Statement, Test};
use crate::vocabulary::Op;

/// In which the engine tests them.
const ORDER: [Op; 5] = [Op::Use, Op::OnFloor, Op::OnCeiling, Op::OnDeath, Op::OnCondition];

impl Lowering<'_> {
    /// The function that tests what a script asks for besides its area, if there is anything.
    pub(super) fn conditions(&self, source: Source) -> Option<Value> {
        let script = source.script;
        // Numbered as the Level has them, after the touch.
        let written = script.facts_of(Op::Use).take(1).chain(script.conditions());
        let mut tests: Vec<_> = written.zip(usize::from(script.needs_touch())..).collect();
        tests.retain(|(test, _)| test.is_valid());
        tests.sort_by_key(|(test, _)| ORDER.iter().position(|&op| op == test.op()));
        if !self.follows_the_rules() {
            // The engine tests amounts from last to first, and takes an exact test as the final word.
            let first = tests.partition_point(|(test, _)| test.op() != Op::OnCondition);
            let is_exact =
                |test: &Statement| test.condition().is_some_and(|it| it.test == Test::Exactly);
            tests.drain(first..tests.iter().rposition(|it| is_exact(it.0)).unwrap_or(first));
        }
        let order: Vec<_> = tests.iter().map(|it| it.1).collect();
        let (id, instance) = (source.trigger(), [self.prelude.record("Instance")]);
        (!order.is_empty()).then(|| {
            self.shared.function(id, "conditions", (&instance, Some(Type::Bool)), |b| {
                self.shared.guard(b, id, &order, &[("me", b.param(0).into())]);
            })
        })
    }
}
