//! Loading the map: definitions first, then cells, then the lists.

use std::collections::BTreeSet;

use trigc_ir::{BlockId, Builder, FunctionId, TriggerId, Type, Value, values};

use super::Lower;
use super::signals::{CRATE, Fact, TIMER, variable_key};
use crate::analysis::{Event, Variable};
use crate::target::Trait;
use crate::vocabulary::{Attach, Test};

impl Lower<'_, '_> {
    /// It also serves to [reload](super::reload) the map into a running game.
    pub(super) fn define_init(&self, facts: &[Fact]) -> FunctionId {
        let (map, s) = (self.map, &self.state);
        self.m.function("init", &[], None, |b| {
            b.unless(b.get(s.loads), || self.load_locals(b));
            self.clear_layout(b);
            for id in map.triggers.ids() {
                b.call(self.define_trigger(id), &[]);
            }
            for fact in facts {
                fact.readers.iter().for_each(|&id| self.watch(b, &fact.name, id));
            }
            self.load_tags(b);
            self.refit_instances(b);
            self.load_cells(b);
            self.load_lists(b);
        })
    }

    fn load_locals(&self, b: &Builder) {
        for local in self.map.locals.iter().filter(|local| local.initial != 0) {
            let variable = Variable { is_global: false, index: local.index };
            if self.map.has_variable(variable) {
                b.map_set(self.state.variables, variable_key(variable), local.initial);
            }
        }
    }

    /// The trigger's row has a function of its own, so that editing it counts as editing the trigger.
    fn define_trigger(&self, id: TriggerId) -> FunctionId {
        let (m, trigger) = (self.m, &self.map.triggers[id]);
        let name = format!("trigger.{}", trigger.id.text.escape_ascii());
        let test = m.address(self.define_test(id, &name));
        let run = m.address(self.define_actions(id, &name));
        let delay = self.define_delay(id, &name).map(|delay| m.address(delay));
        let delay = delay.unwrap_or(self.state.types.delay.zero());
        let link = trigger.link.target().map_or(Type::Trigger.zero(), Value::from);
        let (is_on, difficulties) = (!trigger.starts_disabled, i32::from(trigger.difficulties));
        m.function(format!("{name}.load"), &[], None, |b| {
            b.belongs_to(id);
            b.at(trigger.span());
            self.explain_absence(b, id);
            let (deleted, done) = (b.block(), b.block());
            self.jump_if_deleted(b, id, deleted);
            b.call(
                self.routines.define_trigger,
                values![id, link, is_on, test, run, delay, difficulties],
            );
            self.load_watchers(b, id);
            b.jump(done);
            b.enter(deleted);
            b.tell(id, "is deleted, since its owner is not in play", &[]);
            b.enter(done);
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
    fn jump_if_deleted(&self, b: &Builder, id: TriggerId, deleted: BlockId) {
        let (map, owner) = (self.map, self.map.triggers[id].owner_number);
        let is_unreadable =
            |owner| map.houses.start(owner).is_some() && !map.target.has(Trait::StartOwners);
        if owner.is_none_or(is_unreadable) {
            b.jump(deleted);
        } else if map.target.has(Trait::DeletesOwnerless) {
            self.house_or_jump(b, owner, deleted);
        }
    }

    fn load_watchers(&self, b: &Builder, id: TriggerId) {
        let events = &self.map.triggers[id].events.list;
        for variable in events.iter().flat_map(Event::variables).collect::<BTreeSet<_>>() {
            b.call(self.routines.watch_variable, values![variable_key(variable), id]);
        }
        if events.iter().any(|event| *event.test() == Test::MissionTimer) {
            self.watch(b, TIMER, id);
        }
        if events.iter().any(|event| event.is("any_crate_picked")) {
            self.watch(b, CRATE, id);
        }
    }

    fn watch(&self, b: &Builder, name: &str, id: TriggerId) {
        if self.skips_idle {
            b.call(self.routines.watch, values![self.m.symbol(name), id]);
        }
    }

    fn load_tags(&self, b: &Builder) {
        let (map, r) = (self.map, &self.routines);
        for (id, tag) in map.tags.iter() {
            let (symbol, chain) = (self.tag_symbol(id), map.reach.tags[id].chain);
            let first = tag
                .trigger
                .target()
                .filter(|_| !chain.is_ring)
                .map_or(Type::Trigger.zero(), Value::from);
            b.at(tag.entry.span());
            b.call(
                r.define_tag,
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
                b.map_set(self.state.team_tags, self.team_symbol(id), self.tag_symbol(tag));
            }
        }
    }

    fn load_cells(&self, b: &Builder) {
        let (map, s) = (self.map, &self.state);
        let mut placed: Vec<_> = map
            .cell_tags
            .iter()
            .filter(|placed| placed.cell.number() != 0)
            .filter_map(|placed| Some((placed.cell, placed.tag.target()?)))
            .collect();
        for &(cell, tag) in &placed {
            b.call(self.routines.place, values![cell.number(), self.tag_symbol(tag)]);
        }
        let add_to = |name, lines| {
            self.m.function(name, &[Type::Int; 2], None, |b| {
                self.add_to_group(b, lines, s.line_groups)
            })
        };
        let (add_to_row, add_to_column) =
            (add_to("add_to_row", s.rows), add_to("add_to_column", s.columns));
        placed.sort_by_key(|(cell, _)| cell.number());
        for (cell, tag) in placed {
            let crossings = map.reach.tags[tag].chain.crossings;
            for (watches, add, line) in
                [(crossings.row, add_to_row, cell.y), (crossings.column, add_to_column, cell.x)]
            {
                if watches {
                    b.call(add, values![line, cell.number()]);
                }
            }
        }
    }

    fn load_lists(&self, b: &Builder) {
        let (map, r) = (self.map, &self.routines);
        for (order, id) in map.tags_in_list_order().into_iter().enumerate() {
            let (symbol, reach) = (self.tag_symbol(id), &map.reach.tags[id]);
            b.at(map.tags[id].entry.span());
            if reach.chain.allows_win {
                self.with_house(b, map.owner_of(id), |owner| {
                    _ = b.call(r.hold_victory, &[symbol, owner])
                });
            }
            if reach.offers.meets(Attach::GENERAL) {
                b.call(r.join_general, values![symbol, order]);
            }
            if reach.offers.meets(Attach::HOUSE) {
                self.with_house(b, map.owner_of(id), |owner| {
                    _ = b.call(r.join_house, values![symbol, order, owner])
                });
            }
            if reach.offers.meets(Attach::HOUSE | Attach::ZONE) {
                // Being on a list makes an instance, even where nothing will walk that list to it.
                let tag = b.call(r.shared_tag, &[symbol]);
                if reach.chain.crossings.zone && !reach.cells.is_empty() {
                    b.list_push(b.get(self.state.zone_tags), tag);
                }
            }
        }
    }
}
