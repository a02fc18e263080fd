//! The records for each trigger and tag of the map, and making instances of them.

use trigc_ir::{Builder, FieldId, GlobalId, MapId, RecordId, Type, Value, values};

use super::Lower;
use super::offers::PERSISTENT;

impl Lower<'_, '_> {
    pub(super) fn define_definitions(&self) {
        self.trigger_types();
        self.tag_types();
        self.tag_instances();
        self.trigger_instances();
    }

    /// Visits the definition of a tag's own trigger, and then each that is linked.
    pub(super) fn for_links(&self, b: &Builder, tag_type: Value, body: impl FnOnce(Value)) {
        let s = &self.state;
        let kind = b.variable(b.map_get(s.trigger_types, b.field(s.tag_type.first, tag_type)));
        b.while_true(
            || kind.into(),
            |_| {
                body(kind.into());
                b.assign(kind, b.map_get(s.trigger_types, b.field(s.trigger_type.link, kind)));
            },
        );
    }

    /// Each trigger goes ahead of those before it, so the last linked is the first examined.
    pub(super) fn link(&self, b: &Builder, trigger: Value, tag: Value) {
        let s = &self.state;
        let persistence = b.field(s.tag_type.persistence, b.field(s.tag.kind, tag));
        b.set_field(s.trigger.next, trigger, b.field(s.tag.first, tag));
        b.set_field(s.tag.first, tag, trigger);
        b.set_field(s.trigger.remembers, trigger, b.eq(persistence, PERSISTENT));
        b.set_field(s.trigger.is_unlinked, trigger, false);
    }

    /// The record for the first parameter, which an earlier load may have made already.
    fn find_or_add(
        &self,
        b: &Builder,
        record: RecordId,
        (by_id, all): (MapId, GlobalId),
        (instances, list): (FieldId, Type),
    ) -> Value {
        let kind = b.variable(b.map_get(by_id, b.param(0)));
        b.unless(kind, || {
            b.assign(kind, b.new_record(record));
            b.set_field(instances, kind, b.new_list(list));
            b.map_set(by_id, b.param(0), kind);
            b.list_push(b.get(all), kind);
        });
        kind.into()
    }

    fn trigger_types(&self) {
        let (s, fields) = (&self.state, &self.state.trigger_type);
        self.m.define(self.routines.define_trigger, |b| {
            let kind = self.find_or_add(
                b,
                fields.record,
                (s.trigger_types, s.all_trigger_types),
                (fields.instances, s.types.triggers),
            );
            let takes_part = match self.map.heeds_difficulty() {
                true => b.ne(b.and(b.shr(b.param(6), b.host("difficulty", &[])), 1), 0),
                false => true.into(),
            };
            let given =
                [fields.id, fields.link, fields.starts_on, fields.test, fields.run, fields.delay];
            given
                .into_iter()
                .zip(0..)
                .for_each(|(field, param)| b.set_field(field, kind, b.param(param)));
            b.set_field(fields.takes_part, kind, takes_part);
            b.set_field(fields.load, kind, b.get(s.loads));
            b.set_field(fields.is_kept, kind, b.is_kept(b.param(0)));
        });
    }

    fn tag_types(&self) {
        let (m, s, r, fields) = (self.m, &self.state, &self.routines, &self.state.tag_type);
        m.define(r.define_tag, |b| {
            let kind = self.find_or_add(
                b,
                fields.record,
                (s.tag_types, s.all_tag_types),
                (fields.instances, s.types.tags),
            );
            let given = [fields.first, fields.persistence, fields.transfers];
            given
                .into_iter()
                .zip(1..)
                .for_each(|(field, param)| b.set_field(field, kind, b.param(param)));
            b.set_field(fields.load, kind, b.get(s.loads));
        });
        m.define(r.hold_victory, |b| {
            let (kind, position) =
                (b.map_get(s.tag_types, b.param(0)), b.host("house_position", values![b.param(1)]));
            b.when(b.field(fields.has_let_go, kind), || b.ret_nothing());
            b.set_field(fields.holds_back, kind, b.add(position, 1));
            b.map_set(s.victory_holds, position, b.add(b.map_get(s.victory_holds, position), 1));
        });
        m.export("victory_is_held", |b| b.ret(b.gt(b.map_get(s.victory_holds, b.param(0)), 0)));
    }

    fn tag_instances(&self) {
        let (m, s, r) = (self.m, &self.state, &self.routines);
        m.define(r.create_tag, |b| {
            let (kind, id, tag) = (b.param(0), b.param(1), b.new_record(s.tag.record));
            b.unless(id, || {
                b.set(s.last_tag_id, b.add(b.get(s.last_tag_id), 1));
                b.assign(id, b.cast(Type::Entity, b.get(s.last_tag_id)));
            });
            b.map_set(s.tags, id, tag);
            b.set_field(s.tag.id, tag, id);
            b.set_field(s.tag.kind, tag, kind);
            b.list_push(b.field(s.tag_type.instances, kind), tag);
            self.for_links(b, kind.into(), |trigger| _ = b.call(r.create_trigger, &[trigger, tag]));
            b.ret(tag);
        });
        m.define(r.shared_tag, |b| {
            let kind = b.map_get(s.tag_types, b.param(0));
            b.unless(kind, || b.ret(0));
            b.unless(b.field(s.tag_type.shared, kind), || {
                let tag = b.call(r.create_tag, values![kind, 0]);
                b.set_field(s.tag_type.shared, kind, tag);
                b.set_field(s.tag_type.shared_id, kind, b.field(s.tag.id, tag));
            });
            b.ret(b.field(s.tag_type.shared, kind));
        });
        m.export("shared_tag", |b| {
            let tag = b.call(r.shared_tag, values![b.param(0)]);
            b.when(b.is_alive(tag), || b.ret(b.field(s.tag.id, tag)));
        });
        m.export("team_tag", |b| {
            let kind = b.map_get(s.tag_types, b.map_get(s.team_tags, b.param(0)));
            b.when(kind, || b.ret(b.field(s.tag.id, b.call(r.create_tag, values![kind, 0]))));
        });
    }

    fn trigger_instances(&self) {
        let s = &self.state;
        self.m.define(self.routines.create_trigger, |b| {
            let (kind, tag, trigger) = (b.param(0), b.param(1), b.new_record(s.trigger.record));
            let id = b.field(s.trigger_type.id, kind);
            b.set_field(s.trigger.kind, trigger, kind);
            b.set_field(s.trigger.tag, trigger, tag);
            self.link(b, trigger, tag.into());
            b.list_push(b.field(s.trigger_type.instances, kind), trigger);
            b.call(self.routines.restart, values![trigger]);
            for (flag, story) in [
                (s.trigger_type.takes_part, "takes no part at this difficulty"),
                (s.trigger_type.starts_on, "starts disabled"),
            ] {
                b.unless(b.field(flag, kind), || {
                    b.tell(id, story, &[]);
                    b.ret_nothing();
                });
            }
            b.set_field(s.trigger.on, trigger, true);
        });
    }
}
