//! Ids, spawns and settings.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use trigc_ir::level::{Item, Need, Value};
use trigc_ir::{IdVec, ItemId};

use super::Triggers;
use super::values::{element_use, phrase, point, word};
use crate::analysis::ownership::{Id, Ownership, Series};
use crate::syntax::{Element, Map};
use crate::vocabulary::Kind;

#[derive(Default)]
pub(super) struct Items<'a> {
    pub all: IdVec<ItemId, Item>,
    /// In the order of the ownership's.
    pub spawns: Vec<ItemId>,
    /// By [`Series`].
    ids: [FxHashMap<&'a str, ItemId>; 2],
    /// By the name of a monitor. It exists once a cycle in some zone has influenced that monitor.
    pub contributors: FxHashMap<&'a str, ItemId>,
}

impl<'a> Items<'a> {
    pub(super) fn of(map: &'a Map, ownership: &Ownership<'a>, triggers: &Triggers<'a>) -> Self {
        let mut items = Self::default();
        items.add_ids(ownership);
        items.add_spawns(ownership);
        items.add_settings(map);
        for (_, monitor) in triggers.iter().filter(|(_, it)| it.kind == Kind::Monitor) {
            let name = monitor.text("name");
            let item =
                Item { exists: Need::Never, ..Item::new("influence on monitor", name, None) };
            items.contributors.entry(name).or_insert_with(|| items.all.push(item));
        }
        items
    }

    /// The ids of a list, in an order that does not depend on the list's.
    pub(super) fn owners(&self, series: Series, ids: &[Id]) -> Vec<Value> {
        let mut names: Vec<_> = ids.iter().map(|id| id.value).collect();
        names.sort_unstable();
        names.dedup();
        let value = |name| self.id(series, name).unwrap_or_else(|| word(name));
        names.into_iter().map(value).collect()
    }

    fn id(&self, series: Series, name: &str) -> Option<Value> {
        self.ids[series as usize].get(name).copied().map(Value::Item)
    }

    /// Ids are dealt in order: the team ids, and the player ids of each team.
    fn add_ids(&mut self, ownership: &Ownership<'a>) {
        let mut ranks = FxHashMap::default();
        for series in Series::BOTH {
            for id in ownership.definitions.iter().filter(|it| it.series == series).map(|it| it.id)
            {
                if self.ids[series as usize].contains_key(id.value) {
                    continue;
                }
                let team = ownership.team_of.get(id.value).filter(|_| series == Series::Player);
                let rank =
                    ranks.entry((series as usize, team)).and_modify(|it| *it += 1).or_insert(1);
                let owner = team.and_then(|team| self.id(Series::Team, team));
                let owned = owner.map(|team| phrase("owned", id.span).with(team));
                let dealt = phrase("dealt", id.span).with(Value::Int(*rank));
                let facts = owned.into_iter().chain([dealt]).collect();
                let item = Item { facts, ..Item::new(series.noun(), id.value, id.span) };
                self.ids[series as usize].insert(id.value, self.all.push(item));
            }
        }
    }

    /// A spawn is known by its place among its owner's, which decides who starts there.
    fn add_spawns(&mut self, ownership: &Ownership<'a>) {
        let mut ranks = FxHashMap::default();
        for spawn in &ownership.spawns {
            let rank = ranks.entry(spawn.owners).and_modify(|it| *it += 1).or_insert(1);
            let mut key = rank.to_string();
            for series in [Series::Player, Series::Team] {
                if let Some(id) = spawn.owners[series as usize] {
                    key += &format!(" of {} {id}", series.noun());
                }
            }
            let pose = |it: &Element| {
                element_use(it, [point(it.position()), it.direction().map_or(Value::Absent, point)])
            };
            let facts = spawn.element.descendants().map(pose).collect();
            let item = Item { facts, ..Item::new("spawn", key, spawn.element.whole) };
            self.spawns.push(self.all.push(item));
        }
    }

    /// Some settings are commands, so every line for one counts.
    fn add_settings(&mut self, map: &Map) {
        let mut settings = BTreeMap::new();
        for setting in map.root.descendants().filter(|it| it.kind == Kind::Setting) {
            let name = setting.text("name").to_ascii_uppercase();
            let fact = element_use(setting, [word(&name)]);
            let item = settings
                .entry(name)
                .or_insert_with_key(|it| Item::new("setting", it, setting.whole));
            item.facts.push(fact);
        }
        settings.into_values().for_each(|item| _ = self.all.push(item));
    }
}
