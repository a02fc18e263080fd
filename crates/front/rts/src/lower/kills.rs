//! `WAIT_UNTIL_DEAD`.

use trigc_ir::{Builder, Type, Value};

use super::Lowering;
use crate::name;
use crate::syntax::Statement;

impl Lowering<'_> {
    /// Marks the things that are alive in the area now.
    pub(super) fn await_deaths(&self, b: &Builder, me: Value, statement: &Statement) {
        let awaiting = self.s.instance.awaiting;
        let names: Vec<_> =
            (0..statement.args.len()).filter_map(|index| statement.name(index)).collect();
        for (index, name) in names.iter().enumerate() {
            let is_repeated = names[..index].iter().any(|earlier| name::same(earlier, name));
            if !is_repeated && !name::is_number(name) {
                self.mark(b, me, self.m.symbol(name));
            }
        }
        self.call_shared(b, "await_marked", [me], None, |b, [me]| {
            b.if_else(
                b.field(awaiting, me),
                || self.tell(b, me, "waits for {} things to be killed", &[b.field(awaiting, me)]),
                || {
                    self.tell(
                        b,
                        me,
                        "finds nothing to wait for in its area, and so waits for ever",
                        &[],
                    );
                    b.set_field(awaiting, me, 1);
                },
            );
        });
    }

    fn mark(&self, b: &Builder, me: Value, kind: Value) {
        let it = &self.s.instance;
        self.call_shared(b, "mark", [me, kind], None, |b, [me, kind]| {
            let area = b.field(self.s.script.trigger, b.field(it.script, me));
            let thing = b.local(Type::Entity);
            b.forever(|exits| {
                b.assign(thing, b.host("next_living_thing", &[kind, area, thing.into()]));
                b.jump_unless(thing, exits.done);
                b.group_add(self.s.awaited, thing, me);
                b.set_field(it.awaiting, me, b.add(b.field(it.awaiting, me), 1));
            });
        });
    }

    /// A disabled instance counts it too, or it would wait for ever.
    pub(super) fn count_kill(&self, b: &Builder, thing: Value) {
        let awaiting = self.s.instance.awaiting;
        b.for_group(self.s.awaited, thing, |instance, exits| {
            b.jump_unless(b.is_alive(instance), exits.next);
            let left = b.sub(b.field(awaiting, instance), 1);
            b.set_field(awaiting, instance, left);
            self.tell(b, instance, "sees a kill, and waits for {} more", &[left]);
            b.unless(left, || self.wake(b, instance));
        });
        self.forget(b, self.s.awaited, thing);
    }
}
