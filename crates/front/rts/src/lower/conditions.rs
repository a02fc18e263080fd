//! Whether an instance's conditions hold, and for which players.

use trigc_ir::{Builder, Type, Value, values};

use super::state::{ALL_LIVING, Change, NOBODY, Trait};
use super::{Lowering, Source};
use crate::analysis::ddf_uses::names_the_unknown;
use crate::syntax::{Condition, Statement, Test};
use crate::vocabulary::Op;

const YES_OR_NO: Option<Type> = Some(Type::Bool);

impl Lowering<'_> {
    /// Tests the conditions, and notes who met them.
    pub(super) fn test(&self, b: &Builder, me: Value) -> Value {
        let (it, of) = (&self.s.instance, &self.s.script);
        self.call_shared(b, "test", [me], YES_OR_NO, |b, [me]| {
            let script = b.field(it.script, me);
            b.set_field(it.stale, me, false);
            b.set_field(it.holds, me, false);
            let candidates = b.variable(b.and(b.get(self.s.living), b.field(it.owners, me)));
            let is_immediate = self.has(b, script, Trait::Immediate);
            b.unless(is_immediate, || {
                b.assign(candidates, b.and(candidates, self.inside(b, script)))
            });
            b.unless(candidates, || {
                let fail = || {
                    self.tell(b, me, "waits for a living player to touch its area", &[]);
                    b.ret(false);
                };
                // In the engine, an immediate script runs even with everyone dead.
                if self.follows_the_rules() { fail() } else { b.unless(is_immediate, fail) }
            });
            b.set_field(it.candidates, me, candidates);
            let conditions = b.field(of.conditions, script);
            b.when(conditions, || b.unless(b.call_at(conditions, &[me]), || b.ret(false)));
            let players = b.field(it.candidates, me);
            if self.follows_the_rules() {
                self.require_quorum(b, me, b.field(of.quorum, script), players);
            }
            self.tell(b, me, "has its conditions met by {}", &[players]);
            b.set_field(it.players, me, players);
            b.set_field(it.holds, me, true);
            b.set_field(it.latched, me, b.ne(self.has(b, script, Trait::Independent), 0));
            b.ret(true);
        })
    }

    fn require_quorum(&self, b: &Builder, me: Value, quorum: Value, players: Value) {
        b.when(b.eq(quorum, ALL_LIVING), || {
            b.when(b.ne(players, b.get(self.s.living)), || {
                self.tell(
                    b,
                    me,
                    "needs all the living, but its conditions hold only for {}",
                    &[players],
                );
                b.ret(false);
            });
        });
        b.when(b.gt(quorum, 1), || {
            b.when(b.lt(self.count(b, players), quorum), || {
                self.tell(
                    b,
                    me,
                    "needs {} players, but its conditions hold only for {}",
                    &[quorum, players],
                );
                b.ret(false);
            });
        });
    }

    /// Makes the conditions apply again to an independent script.
    pub(super) fn unlatch(&self, b: &Builder, me: Value) {
        let it = &self.s.instance;
        self.call_shared(b, "unlatch", [me], None, |b, [me]| {
            b.set_field(it.latched, me, false);
            b.set_field(it.stale, me, true);
            b.set_field(it.players, me, NOBODY);
        });
    }

    /// The function that tests what a script asks for besides its area, if there is anything.
    pub(super) fn conditions(&self, source: Source) -> Option<Value> {
        let script = source.script;
        let of = |op| script.facts_of(op).filter(|fact| fact.is_valid());
        let mut amounts: Vec<_> = of(Op::OnCondition).collect();
        if !self.follows_the_rules() {
            // The engine tests from last to first, and takes an exact test as the final word.
            let is_exact =
                |it: &&Statement| it.condition().is_some_and(|it| it.test == Test::Exactly);
            amounts.drain(..amounts.iter().rposition(is_exact).unwrap_or(0));
        }
        let tests: Vec<_> = of(Op::Use)
            .take(1)
            .chain([Op::OnFloor, Op::OnCeiling, Op::OnDeath].into_iter().flat_map(of))
            .chain(amounts)
            .collect();
        let instance = Type::Record(self.s.instance.record);
        let define = |b: &Builder, me| {
            let fails = b.block();
            for test in &tests {
                b.at(test.span);
                b.jump_unless(self.condition(b, me, source, test), fails);
            }
            b.ret(true);
            b.enter(fails);
            b.ret(false);
        };
        (!tests.is_empty())
            .then(|| self.script_function(source, "conditions", &[instance], YES_OR_NO, define))
    }

    fn condition(&self, b: &Builder, me: Value, source: Source, test: &Statement) -> Value {
        match (test.op(), test.condition()) {
            (_, Some(condition)) => self.amount(b, me, condition),
            (Op::Use, _) => self.use_key(b, me),
            (Op::OnDeath, _) if names_the_unknown(test, self.input.ddf) => false.into(),
            (Op::OnDeath, _) => self.deaths(
                b,
                me,
                self.symbol(test.value(0)),
                test.int(1).unwrap_or_default().max(0),
            ),
            _ => {
                let [x, y, _] = source.script.area.centre;
                let sector = test.int(2).filter(|&index| index >= 0).map(Value::from);
                let sector = sector.unwrap_or_else(|| b.host("sector_at", values![x, y]));
                let [low, high] = [0, 1].map(|index| test.float(index).unwrap_or_default().into());
                let plane = if test.op() == Op::OnFloor { "floor" } else { "ceiling" };
                self.height(b, plane, [me, sector, low, high])
            }
        }
    }

    fn use_key(&self, b: &Builder, me: Value) -> Value {
        let candidates = self.s.instance.candidates;
        self.call_shared(b, "use_key", [me], YES_OR_NO, |b, [me]| {
            self.watch(b, me, Change::UseKeys);
            let users = b.and(b.field(candidates, me), b.get(self.s.using));
            b.set_field(candidates, me, users);
            b.when(users, || b.ret(true));
            self.tell(b, me, "waits for the use key", &[]);
            b.ret(false);
        })
    }

    fn height(&self, b: &Builder, plane: &str, args: [Value; 4]) -> Value {
        self.call_shared(b, plane, args, YES_OR_NO, |b, [me, sector, low, high]| {
            self.watch(b, me, Change::Heights);
            let height = b.host(&format!("{plane}_height"), &[sector]);
            b.when(b.le(low, height), || b.when(b.le(height, high), || b.ret(true)));
            let story = format!(
                "waits for the {plane} of sector {{}} to be from {{}} to {{}}, but it is at {{}}"
            );
            self.tell(b, me, &story, &[sector, low, high, height]);
            b.ret(false);
        })
    }

    fn deaths(&self, b: &Builder, me: Value, thing: Value, most: i32) -> Value {
        self.call_shared(
            b,
            "deaths",
            *values![me, thing, most],
            YES_OR_NO,
            |b, [me, thing, most]| {
                self.watch(b, me, Change::Things);
                b.unless(b.host("has_existed", &[thing]), || {
                    self.tell(
                        b,
                        me,
                        "waits for the death of {}, but the level has never had one",
                        &[thing],
                    );
                    b.ret(false);
                });
                let living = b.host("living_count", &[thing]);
                b.when(b.le(living, most), || b.ret(true));
                self.tell(
                    b,
                    me,
                    "waits until at most {} of {} live, but {} do",
                    &[most, thing, living],
                );
                b.ret(false);
            },
        )
    }

    /// Keeps the candidates who pass an `ONCONDITION`.
    fn amount(&self, b: &Builder, me: Value, condition: &Condition) -> Value {
        type Compare = fn(&Builder, Value, Value) -> Value;
        let (name, passes): (_, Compare) = match (condition.test, condition.negated) {
            (Test::AtLeast, false) => ("at least", |b, has, wanted| b.ge(has, wanted)),
            (Test::AtLeast, true) => ("less than", |b, has, wanted| b.lt(has, wanted)),
            (Test::MoreThan, false) => ("more than", |b, has, wanted| b.gt(has, wanted)),
            (Test::MoreThan, true) => ("at most", |b, has, wanted| b.le(has, wanted)),
            (Test::Exactly, _) => ("exactly", |b, has, wanted| b.eq(has, wanted)),
        };
        let candidates = self.s.instance.candidates;
        let args = *values![me, self.m.symbol(&condition.item.name), condition.amount];
        self.call_shared(b, &name.replace(' ', "_"), args, YES_OR_NO, |b, [me, item, wanted]| {
            self.watch(b, me, Change::Amounts);
            self.for_players(b, b.field(candidates, me), |number, player| {
                let has = b.host("player_amount", &[number, item]);
                b.unless(passes(b, has, wanted), || {
                    let story = format!("needs {{}} to be {name} {{}}, but player {{}} has {{}}");
                    self.tell(b, me, &story, &[item, wanted, number, has]);
                    b.set_field(candidates, me, b.xor(b.field(candidates, me), player));
                });
            });
            b.ret(b.ne(b.field(candidates, me), NOBODY));
        })
    }
}
