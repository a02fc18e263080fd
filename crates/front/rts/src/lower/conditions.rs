//! What a script asks for besides its area.

use trigc_ir::{Builder, Type, Value, values};

use super::{Lowering, Source};
use crate::analysis::ddf_uses::names_the_unknown;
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
        let instance = self.prelude.record("Instance");
        let define = |b: &Builder, me| {
            let fails = b.block();
            for &(test, clause) in &tests {
                b.at(test.span);
                b.unless(self.condition(b, me, source, test), || {
                    b.tell(source.trigger(), "waits until {}", &[b.say(source.trigger(), clause)]);
                    b.jump(fails);
                });
            }
            b.ret(true);
            b.enter(fails);
            b.ret(false);
        };
        (!tests.is_empty()).then(|| {
            self.script_function(source, "conditions", &[instance], Some(Type::Bool), define)
        })
    }

    fn condition(&self, b: &Builder, me: Value, source: Source, test: &Statement) -> Value {
        let call = |name, args: &[Value]| self.prelude.call(b, name, &[&[me], args].concat());
        match (test.op(), test.condition()) {
            (_, Some(condition)) => {
                let test = match condition.test {
                    Test::AtLeast => i32::from(condition.negated),
                    Test::MoreThan => 2 + i32::from(condition.negated),
                    Test::Exactly => 4,
                };
                call("amount", values![test, self.m.symbol(&condition.item.name), condition.amount])
            }
            (Op::Use, _) => call("use_key", &[]),
            (Op::OnDeath, _) if names_the_unknown(test, self.input.ddf) => false.into(),
            (Op::OnDeath, _) => {
                let most = test.int(1).unwrap_or_default().max(0);
                call("deaths", values![self.symbol(test.value(0)), most])
            }
            (plane, _) => {
                let [x, y, _] = source.script.area.centre;
                let sector = test.int(2).filter(|&index| index >= 0).map(Value::from);
                let sector = sector.unwrap_or_else(|| b.host("sector_at", values![x, y]));
                let [low, high] = [0, 1].map(|index| test.float(index).unwrap_or_default());
                call("height", values![plane == Op::OnFloor, sector, low, high])
            }
        }
    }
}
