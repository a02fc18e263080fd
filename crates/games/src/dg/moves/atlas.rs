//! What a search needs to know of the rooms as a whole, worked out once.

use std::collections::{BTreeMap, BTreeSet};

use trigc_dg_text::Owner;
use trigc_runtime::hosts::dg;

use crate::dg::DgWorld;
use crate::dg::model::names::opposite;
use crate::dg::model::{Exit, Id, Vnum};

pub(crate) struct Atlas {
    /// For each room, a room that leads to it and the way from there.
    pub(super) entrances: BTreeMap<Id, (Id, usize)>,
    /// Rooms with no trigger in or next to them, those with the most plain ways in and out first.
    quiet_rooms: Vec<Id>,
}

impl DgWorld {
    pub(super) fn atlas(&self) -> &Atlas {
        self.atlas.get_or_init(|| {
            let attachments = self.stage.unit.rows::<dg::Attachments>();
            let scripted: BTreeSet<_> = attachments
                .filter(|row| row.kind == Owner::Room as i64)
                .map(|row| Id::room(row.vnum as Vnum))
                .collect();
            let (mut entrances, mut quiet_rooms) = (BTreeMap::new(), Vec::new());
            for (&id, room) in &self.mud.rooms {
                let exits = room.exits.iter().enumerate();
                let exits: Vec<_> =
                    exits.filter_map(|(way, it)| Some((way, it.as_deref()?))).collect();
                entrances.extend(exits.iter().filter_map(|(way, it)| Some((it.to?, (id, *way)))));
                let mut near = exits.iter().filter_map(|it| it.1.to).chain([id]);
                if !near.any(|it| scripted.contains(&it)) {
                    let plain = exits.iter().filter(|(way, it)| self.leads_back(id, *way, it));
                    quiet_rooms.push((std::cmp::Reverse(plain.count()), id));
                }
            }
            quiet_rooms.sort();
            Atlas { entrances, quiet_rooms: quiet_rooms.into_iter().map(|it| it.1).collect() }
        })
    }

    fn leads_back(&self, from: Id, way: usize, exit: &Exit) -> bool {
        let back = exit.to.and_then(|it| self.mud.rooms.get(&it)?.exits[opposite(way)].as_ref());
        !exit.has(Exit::DOOR) && back.is_some_and(|it| it.to == Some(from))
    }

    /// A room in which nothing else answers to what a player does.
    pub(super) fn empty_room(&self) -> Option<Id> {
        let is_empty = |id: &Id| {
            let room = &self.mud.rooms[id];
            room.contents.is_empty() && room.people.iter().all(|&it| !self.mud.is_mob(it))
        };
        self.atlas().quiet_rooms.iter().copied().find(is_empty).or_else(|| self.here())
    }

    /// Where the player leaves what is no longer needed.
    pub(super) fn store_room(&self) -> Option<Id> {
        self.atlas().quiet_rooms.last().copied()
    }
}
