//! Fitting a running game to an edited map.
//!
//! Loading runs again over the state that was carried over. What only follows from the file (lists,
//! watchers, cells and holds) is cleared and laid out afresh. Tags keep the ids that the game holds,
//! and a trigger that is as it was keeps its instances.

use trigc_ir::{Builder, GlobalId, MapId, Value, values};

use super::Lower;

impl Lower<'_, '_> {
    /// As `group_add`, and notes a new group in `registry` so that the next load can empty it.
    pub(super) fn add_to_group(&self, b: &Builder, groups: MapId, registry: GlobalId) {
        let (key, is_known) = (b.param(0), b.map_get(groups, b.param(0)));
        b.group_add(groups, key, b.param(1));
        b.unless(is_known, || b.list_push(b.get(registry), b.map_get(groups, key)));
    }

    /// Comes before the definitions.
    pub(super) fn clear_layout(&self, b: &Builder) {
        let s = &self.state;
        b.set(s.loads, b.add(b.get(s.loads), 1));
        for (global, ty) in s.list_globals() {
            b.unless(b.get(global), || b.set(global, b.new_list(ty)));
        }
        for registry in [s.watcher_groups, s.line_groups] {
            b.for_each(b.get(registry), |group, _| b.list_truncate(group, 0));
        }
        b.for_each(b.get(s.placed_cells), |cell, _| {
            let tag = b.map_get(s.cells, cell);
            b.when(b.is_alive(tag), || self.count_holders(b, tag, -1));
            b.map_set(s.cells, cell, 0);
        });
        b.list_truncate(b.get(s.placed_cells), 0);
        b.list_truncate(b.get(s.zone_tags), 0);
        b.for_each(b.get(s.all_tag_types), |kind, _| {
            b.map_set(s.victory_holds, b.sub(b.field(s.tag_type.holds_back, kind), 1), 0);
            b.set_field(s.tag_type.holds_back, kind, 0);
            let tag = b.field(s.tag_type.shared, kind);
            b.when(b.is_alive(tag), || self.free_seats(b, tag));
        });
    }

    /// Comes after the definitions, and brings the instances into line with them.
    pub(super) fn refit_instances(&self, b: &Builder) {
        let (s, r) = (&self.state, &self.routines);
        let is_gone = |load, kind| b.ne(b.field(load, kind), b.get(s.loads));
        b.for_each(b.get(s.all_trigger_types), |kind, _| {
            b.when(is_gone(s.trigger_type.load, kind), || {
                b.map_set(s.trigger_types, b.field(s.trigger_type.id, kind), 0);
                b.set_field(s.trigger_type.id, kind, 0);
            });
        });
        b.for_each(b.get(s.all_tag_types), |kind, next| {
            let instances = b.field(s.tag_type.instances, kind);
            b.when(is_gone(s.tag_type.load, kind), || {
                b.for_each(instances, |tag, _| _ = b.call(r.doom, values![tag]));
                b.jump(next.next);
            });
            b.for_each(instances, |tag, _| {
                b.unless(b.field(s.tag.dead, tag), || self.rechain(b, kind, tag))
            });
            let shared = b.field(s.tag_type.shared, kind);
            b.when(shared, || b.unless(b.is_alive(shared), || self.revive_if_edited(b, kind)));
        });
    }

    fn rechain(&self, b: &Builder, tag_type: Value, tag: Value) {
        let s = &self.state;
        let old = b.new_list(s.types.triggers);
        self.for_chain(b, tag, |trigger, _| {
            b.list_push(old, trigger);
            b.set_field(s.trigger.is_unlinked, trigger, true);
        });
        b.set_field(s.tag.first, tag, 0);
        self.for_links(b, tag_type, |kind| {
            let kept = b.variable(s.types.trigger.zero());
            b.when(b.field(s.trigger_type.is_kept, kind), || {
                b.for_each(b.field(s.trigger_type.instances, kind), |trigger, _| {
                    b.when(b.eq(b.field(s.trigger.tag, trigger), tag), || b.assign(kept, trigger));
                });
            });
            b.if_else(
                kept,
                || self.link(b, kept.into(), tag),
                || _ = b.call(self.routines.create_trigger, &[kind, tag]),
            );
        });
        b.for_each(old, |trigger, _| {
            b.when(b.field(s.trigger.is_unlinked, trigger), || self.free_trigger(b, trigger))
        });
        b.kill(old);
    }

    /// An edited trigger starts again even if its tag has fired. The rest of the tag stays spent.
    fn revive_if_edited(&self, b: &Builder, tag_type: Value) {
        let (s, is_edited) = (&self.state, b.variable(false));
        self.for_links(b, tag_type, |kind| {
            b.unless(b.field(s.trigger_type.is_kept, kind), || b.assign(is_edited, true))
        });
        b.when(is_edited, || {
            let id = b.field(s.tag_type.shared_id, tag_type);
            let tag = b.call(self.routines.create_tag, &[tag_type, id]);
            b.set_field(s.tag_type.shared, tag_type, tag);
            b.set_field(s.tag_type.has_let_go, tag_type, false);
            self.for_chain(b, tag, |trigger, _| {
                b.when(b.field(s.trigger_type.is_kept, b.field(s.trigger.kind, trigger)), || {
                    self.end_trigger(b, trigger)
                });
            });
        });
    }
}
