//! Offering an event to a tag: examining its triggers, and what its persistence makes of them.

use trigc_ir::{Builder, Local, NEVER, Value, values};

use super::Lower;
use crate::analysis::Persistence;

/// The event of an offer that names none. Polled events accept any offer, so the several that the
/// engine makes in a row, for time, variables and light, all come to this one.
pub(super) const NOTHING_IN_PARTICULAR: i32 = -1;
pub(super) const NOBODY: i32 = -1;

pub(super) const VOLATILE: i32 = Persistence::Volatile as i32;
pub(super) const SEMI_PERSISTENT: i32 = Persistence::SemiPersistent as i32;
pub(super) const PERSISTENT: i32 = Persistence::Persistent as i32;

/// What an offer has come to so far.
struct Outcome {
    fired: Local,
    detaches: Local,
}

impl Lower<'_, '_> {
    pub(super) fn define_offers(&self) {
        let (m, s, r) = (self.m, &self.state, &self.routines);
        m.define(r.offer, |b| self.offer(b));
        m.define(r.mark, |b| {
            let trigger = b.param(0);
            b.set_field(
                s.trigger.marks,
                trigger,
                b.or(b.field(s.trigger.marks, trigger), b.param(1)),
            );
            b.call(r.wake, values![b.field(s.trigger.tag, trigger)]);
        });
        m.export("offer", |b| {
            self.with_tag(b, b.param(0), |tag| {
                b.ret(
                    b.call(
                        r.offer,
                        values![tag, b.param(1), b.param(2), 0, b.param(3), b.param(4)],
                    ),
                )
            });
        });
    }

    fn offer(&self, b: &Builder) {
        let s = &self.state;
        let [tag, event, object, cell, position, subject] =
            [0, 1, 2, 3, 4, 5].map(|index| Value::from(b.param(index)));
        b.when(b.field(s.tag.busy, tag), || b.ret(false));
        b.set_field(s.tag.busy, tag, true);
        for (field, value) in [
            (s.tag.event, event),
            (s.tag.object, object),
            (s.tag.position, position),
            (s.tag.subject, subject),
        ] {
            b.set_field(field, tag, value);
        }
        let persistence = b.field(s.tag_type.persistence, b.field(s.tag.kind, tag));
        let outcome = Outcome { fired: b.variable(false), detaches: b.variable(false) };
        let idle_until = b.variable(NEVER);
        self.for_chain(b, tag, |trigger, exits| {
            b.jump_unless(b.field(s.trigger.on, trigger), exits.next);
            let kind = b.field(s.trigger.kind, trigger);
            let wait = b.call_at(b.field(s.trigger_type.test, kind), values![trigger]);
            b.assign(idle_until, b.min(idle_until, wait));
            b.jump_if(wait, exits.next);
            self.satisfied(b, [tag, kind, trigger], [persistence, object, cell], &outcome);
        });
        b.set_field(s.tag.idle_until, tag, idle_until);
        b.set_field(s.tag.busy, tag, false);
        b.when(outcome.detaches, || self.detach(b, tag, object, cell));
        b.when(outcome.fired, || {
            b.when(b.ne(persistence, PERSISTENT), || {
                b.call(self.routines.doom, values![tag]);
                b.call(self.routines.unseat, values![tag]);
            });
        });
        b.ret(outcome.fired);
    }

    fn satisfied(
        &self,
        b: &Builder,
        [tag, kind, trigger]: [Value; 3],
        [persistence, object, cell]: [Value; 3],
        outcome: &Outcome,
    ) {
        let s = &self.state;
        let id = b.field(s.trigger_type.id, kind);
        let [volatile, semi_persistent, fire, done] = [(); 4].map(|()| b.block());
        let mut arms = [done; 3];
        (arms[VOLATILE as usize], arms[SEMI_PERSISTENT as usize], arms[PERSISTENT as usize]) =
            (volatile, semi_persistent, fire);
        b.switch(persistence, &arms, done);

        b.enter(semi_persistent);
        let holders = b.field(s.tag.holders, tag);
        b.jump_if(b.eq(holders, 1), fire);
        b.tell(
            id,
            "is satisfied, but its tag has {} holders and fires only for the last",
            values![holders],
        );
        b.assign(outcome.detaches, true);
        b.jump(done);

        b.enter(volatile);
        b.assign(outcome.detaches, true);
        b.enter(fire);
        b.tell(id, "fires", &[]);
        b.call_at(b.field(s.trigger_type.run, kind), values![trigger, object, cell]);
        b.when(b.ne(persistence, PERSISTENT), || self.end_trigger(b, trigger));
        b.assign(outcome.fired, true);
        b.enter(done);
    }

    /// The offer's cell loses its tag, even when that is another one.
    fn detach(&self, b: &Builder, tag: Value, object: Value, cell: Value) {
        let s = &self.state;
        b.when(object, || {
            b.when(b.host("take_tag", values![object, b.field(s.tag.id, tag)]), || {
                self.count_holders(b, tag, -1)
            });
        });
        let on_cell = b.map_get(s.cells, cell);
        b.when(b.is_alive(on_cell), || {
            self.count_holders(b, on_cell, -1);
            b.map_set(s.cells, cell, 0);
            b.map_set(s.cleared_cells, cell, on_cell);
        });
    }
}
