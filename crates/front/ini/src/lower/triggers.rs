//! A trigger's events, its countdown and its actions, as a function each.

use trigc_ir::level::{Operand, Use};
use trigc_ir::{Builder, Local, TriggerId, Type, Value, values};

use super::Lower;
use crate::analysis::{Argument, Event, FRAMES_PER_SECOND};
use crate::target::Trait;
use crate::vocabulary::Test;

impl Lower<'_, '_> {
    pub(super) fn define_test(&self, id: TriggerId) -> Value {
        let (params, trigger) = ([self.prelude.record("Trigger")], &self.map.triggers[id]);
        self.shared.function(id, "test", (&params, Some(Type::Ticks)), |b| {
            let me = Value::from(b.param(0));
            let field = |name| b.field(self.prelude.field("Trigger", name), me);
            // The latest frame that any false event has to wait for, or 0 while all are true.
            let (wait, remembers) = (b.local(Type::Ticks), b.variable(field("remembers")));
            // Last written first, and none is left out: a failed offer still sets marks.
            for (place, event) in trigger.events.list.iter().rev().enumerate() {
                let (bit, done) = (1_i64 << (place % 32), b.block());
                let marked = event.meaning().is_some_and(|it| it.marked);
                b.statement(event.span);
                if marked {
                    b.jump_if(b.and(field("marks"), bit), done);
                }
                self.examine(b, id, event, wait, || b.jump(done));
                if event.meaning().is_some_and(|it| it.starts_remembering) {
                    b.assign(remembers, true);
                }
                if marked {
                    b.when(remembers, || {
                        b.tell(id, "remembers that {}", &[b.say(id, event.position.index)]);
                        self.prelude.call(b, "mark", values![me, bit]);
                    });
                }
                b.enter(done);
            }
            b.when(wait, || b.ret(wait));
            if trigger.has_countdown() {
                b.when(remembers, || _ = self.prelude.call(b, "restart", &[me]));
            }
        })
    }

    /// Falls through if the event is true, and otherwise notes its wait and leaves.
    fn examine(&self, b: &Builder, id: TriggerId, event: &Event, wait: Local, leave: impl Fn()) {
        let (map, words) = (self.map, b.say(id, event.position.index));
        let context = &[
            ("me", b.param(0).into()),
            ("id", id.into()),
            ("words", words),
            ("event", event.id.number().into()),
        ];
        let fail = &mut |until: &[Value]| {
            b.assign(wait, b.max(wait, until[0]));
            leave();
        };
        let mut require = |test| self.shared.evaluate(b, &test, (&[], context), fail);
        if *event.test() == Test::Never {
            return require(Operand::prelude("never_happens", []));
        }
        if map.target.has(Trait::EmptyStartIsFalse) && matches!(event.test(), Test::Compare(..)) {
            let houses = event.arguments.iter().filter_map(Argument::house);
            for house in houses.filter(|&house| map.houses.start(house).is_some()) {
                require(Operand::prelude(
                    "happens",
                    [Operand::prelude("plays", [Operand::int(house)])],
                ));
            }
        }
        self.shared.run(b, self.says(id, event), context, fail);
    }

    pub(super) fn says(&self, id: TriggerId, event: &Event) -> &Use {
        let clause = self.shared.level.triggers[id].behaviour.test(event.position.index);
        &clause.expect("the level has a clause for each event").says
    }

    /// Every countdown is loaded in turn into the trigger's one timer, so the first written wins.
    pub(super) fn define_delay(&self, id: TriggerId) -> Option<Value> {
        let trigger = Some(&self.map.triggers[id]).filter(|trigger| trigger.has_countdown())?;
        let frames = |seconds| Value::ticks(seconds * FRAMES_PER_SECOND);
        Some(self.shared.function(id, "delay", (&[], Some(Type::Ticks)), |b| {
            let delays = trigger.events.list.iter().rev().filter_map(|event| {
                let seconds = i64::from(event.number(0));
                match event.test() {
                    Test::Countdown => Some(frames(seconds)),
                    Test::RandomCountdown => {
                        Some(b.mul(frames(1), b.add(b.random(seconds + 1), seconds / 2)))
                    }
                    _ => None,
                }
            });
            b.ret(delays.fold(frames(0), |_, delay| delay));
        }))
    }

    /// All of them run, even if the trigger disables or destroys itself on the way.
    pub(super) fn define_actions(&self, id: TriggerId) -> Value {
        let params = [self.prelude.record("Trigger"), Type::Entity, Type::Int];
        let steps = self.shared.level.triggers[id].behaviour.steps.values();
        self.shared.function(id, "run", (&params, None), |b| {
            let [me, object, cell] = [0, 1, 2].map(|it| b.param(it).into());
            let context = [("me", me), ("id", id.into()), ("object", object), ("cell", cell)];
            for step in &steps[..self.map.triggers[id].actions.list.len()] {
                b.statement(step.says.span);
                self.shared.run(b, &step.says, &context, &mut |_| {});
            }
        })
    }
}
