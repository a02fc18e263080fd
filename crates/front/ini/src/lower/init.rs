//! Loading the map: definitions first, then cells, then the lists.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use trigc_ir::{Builder, Fingerprint, FunctionId, TriggerId, Type, Value, values};

use super::facts::Facts;
use super::{Lower, fingerprint};
use crate::analysis::{Event, Variable};
use crate::target::Trait;
use crate::vocabulary::{Attach, Quirk, Test};

impl Lower<'_, '_> {
    /// It also serves to reload the map into a running game.
    pub(super) fn define_init(&self, facts: &Facts) -> FunctionId {
        self.m.function("init", &[], None, |b| {
            self.prelude.call(b, "clear_layout", &[]);
            self.load_locals(b);
            for id in self.map.triggers.ids() {
                self.m.fingerprint(id, |it| fingerprint::take_in(it, self.map, id));
                b.call_at(self.define_trigger(id), &[]);
            }
            for (name, fact) in facts {
                fact.readers.iter().for_each(|&id| self.watch(b, name, id));
            }
            self.load_tags(b);
            self.prelude.call(b, "refit_instances", &[]);
            self.load_cells(b);
            self.load_lists(b);
        })
    }

    fn load_locals(&self, b: &Builder) {
        let mut users = FxHashMap::default();
        for (id, trigger) in self.map.triggers.iter() {
            let read = trigger.events.list.iter().flat_map(Event::variables);
            let written = trigger.actions.list.iter().flat_map(|action| action.variables());
            users.extend(read.chain(written).map(|variable| (variable, id)));
        }
        let (earlier, mut namesakes) =
            (self.prelude.call(b, "begin_locals", &[]), FxHashMap::default());
        for same_index in self.map.locals.chunk_by(|one, next| one.index == next.index) {
            let [.., local] = same_index else { continue };
            let variable = Variable { is_global: false, index: local.index };
            if !self.map.has_variable(variable) {
                continue;
            }
            let name = local.name.text;
            let nth: i64 = *namesakes.entry(name).and_modify(|count| *count += 1).or_default();
            let id = Fingerprint::default().bytes(name).number(nth).0.cast_signed();
            let user = users.get(&variable).map_or(Type::Trigger.zero(), |&it| it.into());
            let args = values![b.text(name), id, variable.key(), local.initial, user];
            self.prelude.call(b, "define_local", args);
        }
        self.prelude.call(b, "finish_locals", &[earlier]);
    }

    fn define_trigger(&self, id: TriggerId) -> Value {
        let (trigger, test, run) =
            (&self.map.triggers[id], self.define_test(id), self.define_actions(id));
        let delay = self.define_delay(id).unwrap_or(0.into());
        let link = trigger.link.target().map_or(Type::Trigger.zero(), Value::from);
        let (is_on, difficulties) = (!trigger.starts_disabled, i32::from(trigger.difficulties));
        self.shared.function(id, "load", (&[], None), |b| {
            self.explain_absence(b, id);
            self.unless_deleted(b, id, || {
                self.prelude.call(
                    b,
                    "define_trigger",
                    values![id, link, is_on, test, run, delay, difficulties],
                );
                self.load_watchers(b, id);
                b.ret_nothing();
            });
            b.tell(id, "is deleted, since its owner is not in play", &[]);
        })
    }

    fn explain_absence(&self, b: &Builder, id: TriggerId) {
        let why = match self.map.reach.triggers[id].tag {
            _ if self.map.reach.has_instance(id) => return,
            Some(_) => "does not exist in play: its tag is on nothing and in no list",
            None => "does not exist in play: no tag reaches it",
        };
        b.tell(id, why, &[]);
    }

    /// Where an engine would crash on the owner, the trigger is left out too.
    fn unless_deleted(&self, b: &Builder, id: TriggerId, load: impl Fn()) {
        let (map, owner) = (self.map, self.map.triggers[id].owner_number);
        let is_unreadable =
            |owner| map.houses.start(owner).is_some() && !map.target.has(Trait::StartOwners);
        match map.target.has(Trait::DeletesOwnerless) {
            _ if owner.is_none_or(is_unreadable) => {}
            true => self.with_house(b, owner, |_| load()),
            false => load(),
        }
    }

    fn load_watchers(&self, b: &Builder, id: TriggerId) {
        let events = &self.map.triggers[id].events.list;
        for variable in events.iter().flat_map(Event::variables).collect::<BTreeSet<_>>() {
            self.prelude.call(b, "watch_variable", values![variable.key(), id]);
        }
        if events.iter().any(|event| *event.test() == Test::MissionTimer) {
            self.watch(b, "timer", id);
        }
        if events.iter().any(|event| event.has(Quirk::Crate)) {
            self.watch(b, "crate", id);
        }
    }

    fn watch(&self, b: &Builder, name: &str, id: TriggerId) {
        self.prelude.call(b, "watch", values![self.m.symbol(name), id]);
    }

    fn load_tags(&self, b: &Builder) {
        let map = self.map;
        for (id, tag) in map.tags.iter() {
            let (symbol, chain) = (self.tag_symbol(id), map.reach.tags[id].chain);
            let first = tag
                .trigger
                .target()
                .filter(|_| !chain.is_ring)
                .map_or(Type::Trigger.zero(), Value::from);
            b.at(tag.entry.span());
            self.prelude.call(
                b,
                "define_tag",
                values![
                    symbol,
                    first,
                    tag.persistence.map_or(-1, |known| known as i32),
                    chain.transfers
                ],
            );
        }
        for (id, team) in map.teams.list.iter() {
            if let Some(tag) = team.tag.and_then(|tag| map.tag_names.by_id_or_title(tag).target()) {
                self.prelude.call(
                    b,
                    "give_team_tag",
                    &[self.team_symbol(id), self.tag_symbol(tag)],
                );
            }
        }
    }

    fn load_cells(&self, b: &Builder) {
        let map = self.map;
        let mut placed: Vec<_> = map
            .cell_tags
            .iter()
            .filter(|placed| placed.cell.number() != 0)
            .filter_map(|placed| Some((placed.cell, placed.tag.target()?)))
            .collect();
        for &(cell, tag) in &placed {
            self.prelude.call(b, "place", values![cell.number(), self.tag_symbol(tag)]);
        }
        placed.sort_by_key(|(cell, _)| cell.number());
        for (cell, tag) in placed {
            let crossings = map.reach.tags[tag].chain.crossings;
            for (watches, add, line) in
                [(crossings.row, "add_to_row", cell.y), (crossings.column, "add_to_column", cell.x)]
            {
                if watches {
                    self.prelude.call(b, add, values![line, cell.number()]);
                }
            }
        }
    }

    fn load_lists(&self, b: &Builder) {
        let (map, prelude) = (self.map, &self.prelude);
        for (order, id) in map.tags_in_list_order().into_iter().enumerate() {
            let (symbol, reach) = (self.tag_symbol(id), &map.reach.tags[id]);
            let call_with_owner = |name, args: &[Value]| {
                self.with_house(b, map.owner_of(id), |owner| {
                    _ = prelude.call(b, name, &[args, owner].concat())
                });
            };
            b.at(map.tags[id].entry.span());
            if reach.chain.allows_win {
                call_with_owner("hold_victory", &[symbol]);
            }
            if reach.offers.meets(Attach::GENERAL) {
                prelude.call(b, "join_general", values![symbol, order]);
            }
            if reach.offers.meets(Attach::HOUSE) {
                call_with_owner("join_house", values![symbol, order]);
            }
            if reach.offers.meets(Attach::HOUSE | Attach::ZONE) {
                // Being on a list makes an instance, even where nothing will walk that list to it.
                let tag = prelude.call(b, "shared_tag", &[symbol]);
                if reach.chain.crossings.zone && !reach.cells.is_empty() {
                    prelude.call(b, "add_zone_tag", &[tag]);
                }
            }
        }
    }
}
