//! Switching and freeing tags and triggers.

use trigc_ir::{Builder, FunctionId, Value, values};

use super::Lower;
use crate::target::Trait;

impl Lower<'_, '_> {
    pub(super) fn define_instances(&self) {
        self.switches();
        self.deaths();
        self.holders();
    }

    /// Visits every instance of a trigger that is not dead.
    pub(super) fn for_instances(
        &self,
        b: &Builder,
        id: impl Into<Value>,
        body: impl FnOnce(Value, Value),
    ) {
        let s = &self.state;
        let kind = b.map_get(s.trigger_types, id);
        b.when(kind, || {
            b.for_each(b.field(s.trigger_type.instances, kind), |trigger, _| {
                b.unless(b.field(s.trigger.dead, trigger), || body(kind, trigger));
            });
        });
    }

    /// Visits a tag's triggers in the order in which they are examined. The body may free them.
    pub(super) fn for_chain(
        &self,
        b: &Builder,
        tag: impl Into<Value>,
        body: impl FnOnce(Value, trigc_ir::Loop),
    ) {
        let s = &self.state;
        let next = b.variable(b.field(s.tag.first, tag));
        b.while_true(
            || next.into(),
            |exits| {
                let trigger = b.variable(next);
                b.assign(next, b.field(s.trigger.next, trigger));
                body(trigger.into(), exits);
            },
        );
    }

    /// Runs `body` on the tag that the game knows as `id`, unless it has died.
    pub(super) fn with_tag(&self, b: &Builder, id: impl Into<Value>, body: impl FnOnce(Value)) {
        let tag = b.map_get(self.state.tags, id);
        b.when(tag, || body(tag));
    }

    fn switches(&self) {
        let (m, s, r) = (self.m, &self.state, &self.routines);
        m.define(r.restart, |b| {
            let trigger = b.param(0);
            let delay = b.field(s.trigger_type.delay, b.field(s.trigger.kind, trigger));
            b.when(delay, || {
                b.set_field(
                    s.trigger.deadline,
                    trigger,
                    b.add(b.get(s.frame), b.call_at(delay, &[])),
                )
            });
            b.call(r.wake, values![b.field(s.trigger.tag, trigger)]);
        });
        self.on_each_instance(r.enable, |b, id, kind, trigger| {
            b.unless(b.field(s.trigger_type.takes_part, kind), || {
                b.tell(id, "is not enabled, since it takes no part at this difficulty", &[]);
                b.ret_nothing();
            });
            let turn_on = || {
                b.tell(id, "is enabled", &[]);
                b.set_field(s.trigger.on, trigger, true);
                b.call(r.restart, values![trigger]);
            };
            if self.map.target.has(Trait::RestartWhenOn) {
                turn_on()
            } else {
                b.unless(b.field(s.trigger.on, trigger), turn_on)
            }
        });
        self.on_each_instance(r.disable, |b, id, _, trigger| {
            b.tell(id, "is disabled", &[]);
            b.set_field(s.trigger.on, trigger, false);
        });
        self.on_each_instance(r.force, |b, id, kind, trigger| {
            let run = || {
                b.tell(id, "is forced", &[]);
                b.call_at(b.field(s.trigger_type.run, kind), values![trigger, 0, 0]);
            };
            b.if_else(b.field(s.trigger.on, trigger), run, || {
                b.tell(id, "is forced, but is disabled", &[])
            });
        });
        self.on_each_instance(r.destroy_trigger, |b, id, _, trigger| {
            b.tell(id, "is destroyed", &[]);
            self.end_trigger(b, trigger);
        });
    }

    fn on_each_instance(
        &self,
        routine: FunctionId,
        body: impl FnOnce(&Builder, Value, Value, Value),
    ) {
        self.m.define(routine, |b| {
            self.for_instances(b, b.param(0), |kind, trigger| {
                body(b, b.param(0).into(), kind, trigger)
            })
        });
    }

    pub(super) fn end_trigger(&self, b: &Builder, trigger: Value) {
        b.set_field(self.state.trigger.dead, trigger, true);
        b.set_field(self.state.trigger.on, trigger, false);
    }

    fn deaths(&self) {
        let (m, s, r) = (self.m, &self.state, &self.routines);
        m.define(r.destroy_tag, |b| {
            let kind = b.map_get(s.tag_types, b.param(0));
            b.when(kind, || {
                b.for_each(b.field(s.tag_type.instances, kind), |tag, _| {
                    _ = b.call(r.doom, values![tag])
                })
            });
        });
        m.define(r.doom, |b| {
            let tag = b.param(0);
            b.when(b.field(s.tag.dead, tag), || b.ret_nothing());
            b.set_field(s.tag.dead, tag, true);
            b.map_set(s.tags, b.field(s.tag.id, tag), 0);
            b.list_push(b.get(s.doomed), tag);
            let holds_a_trigger = b.variable(false);
            self.for_chain(b, tag, |trigger, exits| {
                b.jump_if(b.field(s.trigger.dead, trigger), exits.next);
                b.tell(
                    b.field(s.trigger_type.id, b.field(s.trigger.kind, trigger)),
                    "is lost with its tag",
                    &[],
                );
                b.assign(holds_a_trigger, true);
                self.end_trigger(b, trigger);
            });
            b.unless(holds_a_trigger, || b.ret_nothing());
            let kind = b.field(s.tag.kind, tag);
            let position = b.sub(b.field(s.tag_type.holds_back, kind), 1);
            b.set_field(s.tag_type.has_let_go, kind, true);
            b.map_set(
                s.victory_holds,
                position,
                b.max(b.sub(b.map_get(s.victory_holds, position), 1), 0),
            );
        });
        m.export("end_frame", |b| {
            let doomed = b.get(s.doomed);
            b.when(b.list_length(doomed), || {
                b.for_each(doomed, |tag, _| self.free(b, tag));
                b.list_truncate(doomed, 0);
            });
            b.set(s.frame, b.add(b.get(s.frame), 1));
        });
    }

    fn free(&self, b: &Builder, tag: Value) {
        let s = &self.state;
        self.free_seats(b, tag);
        self.for_chain(b, tag, |trigger, _| self.free_trigger(b, trigger));
        b.list_discard(b.field(s.tag_type.instances, b.field(s.tag.kind, tag)), tag);
        b.kill(tag);
    }

    pub(super) fn free_seats(&self, b: &Builder, tag: Value) {
        b.call(self.routines.unseat, values![tag]);
        for seat in [self.state.tag.general_seat, self.state.tag.house_seat] {
            b.kill(b.field(seat, tag));
            b.set_field(seat, tag, 0);
        }
    }

    pub(super) fn free_trigger(&self, b: &Builder, trigger: Value) {
        let s = &self.state;
        b.list_discard(
            b.field(s.trigger_type.instances, b.field(s.trigger.kind, trigger)),
            trigger,
        );
        b.kill(trigger);
    }

    fn holders(&self) {
        let (m, s) = (self.m, &self.state);
        m.export("attach", |b| self.with_tag(b, b.param(0), |tag| self.count_holders(b, tag, 1)));
        m.export("detach", |b| self.with_tag(b, b.param(0), |tag| self.count_holders(b, tag, -1)));
        m.export("transfers", |b| {
            self.with_tag(b, b.param(0), |tag| {
                b.ret(b.field(s.tag_type.transfers, b.field(s.tag.kind, tag)))
            })
        });
        m.export("team_gone", |b| {
            self.with_tag(b, b.param(0), |tag| {
                b.unless(b.field(s.tag.holders, tag), || {
                    _ = b.call(self.routines.doom, values![tag])
                })
            });
        });
    }

    pub(super) fn count_holders(&self, b: &Builder, tag: Value, change: i32) {
        let holders = self.state.tag.holders;
        b.set_field(holders, tag, b.add(b.field(holders, tag), change));
    }
}
