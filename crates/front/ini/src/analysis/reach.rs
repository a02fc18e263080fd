//! Which offers can reach each tag and trigger, worked out in time linear in the links.

use trigc_ir::{IdVec, TriggerId};

use super::{Map, Persistence, TagId, TeamId, Trigger};
use crate::vocabulary::{Attach, Effect, Quirk};

#[derive(Default)]
pub(crate) struct Reach {
    pub tags: IdVec<TagId, TagReach>,
    pub triggers: IdVec<TriggerId, TriggerReach>,
    /// For each trigger, a summary of it and of those linked after it.
    pub chains: IdVec<TriggerId, Chain>,
}

#[derive(Clone, Default)]
pub(crate) struct TagReach {
    /// Positions in [`Map::cell_tags`].
    pub cells: Vec<usize>,
    /// Positions in [`Map::objects`].
    pub objects: Vec<usize>,
    pub teams: Vec<TeamId>,
    pub chain: Chain,
    /// The holders that it has and the lists that it joins.
    pub offers: Attach,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct TriggerReach {
    /// A tag whose chain holds it, if any does.
    pub tag: Option<TagId>,
    /// The chains of other tags hold it too.
    pub is_shared: bool,
    /// How any such tag gets offers. If this is empty, the trigger has no instance.
    pub offers: Attach,
    /// The same, counting only persistent tags.
    pub persistent_offers: Attach,
    /// The same, leaving out tags that can never fire.
    pub fireable_offers: Attach,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Chain {
    pub length: usize,
    /// What its events ask for.
    pub attach: Attach,
    pub crossings: Crossings,
    pub allows_win: bool,
    pub transfers: bool,
    pub does_something: bool,
    /// Some row in it is not read as it was meant, or holds an event that we do not know.
    pub is_doubtful: bool,
    pub is_ring: bool,
}

/// The events that a tag is offered when a unit moves anywhere but onto its cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Crossings {
    pub row: bool,
    pub column: bool,
    pub zone: bool,
}

impl Reach {
    pub(super) fn of(map: &Map) -> Self {
        let chains = chains(map);
        let chain_of =
            |first: Option<TriggerId>| first.map(|first| chains[first]).unwrap_or_default();
        let tags = map
            .tags
            .values()
            .iter()
            .map(|tag| TagReach { chain: chain_of(tag.trigger.target()), ..TagReach::default() });
        let mut reach = Self {
            tags: tags.collect(),
            triggers: map.triggers.ids().map(|_| TriggerReach::default()).collect(),
            chains,
        };
        reach.count_holders(map);
        map.tags.ids().for_each(|tag| reach.spread(map, tag));
        reach
    }

    pub(crate) fn has_instance(&self, trigger: TriggerId) -> bool {
        !self.triggers[trigger].offers.is_empty()
    }

    fn count_holders(&mut self, map: &Map) {
        for (position, cell) in map.cell_tags.iter().enumerate() {
            if let Some(tag) = cell.tag.target() {
                self.tags[tag].cells.push(position);
            }
        }
        for (position, object) in map.objects.iter().enumerate() {
            if let Some(tag) = object.tag.target() {
                self.tags[tag].objects.push(position);
            }
        }
        for (id, team) in map.teams.list.iter() {
            if let Some(tag) = team.tag.and_then(|tag| map.tag_names.by_id_or_title(tag).target()) {
                self.tags[tag].teams.push(id);
            }
        }
        // An excerpt may leave out the holders.
        let hides_cells = !map.shows("CellTags");
        let hides_objects = !map.is_whole();
        for tag in self.tags.values_mut() {
            let only_if = |held: bool, holder| if held { holder } else { Attach::default() };
            tag.offers = tag.chain.attach & Attach::LISTS
                | only_if(hides_cells || !tag.cells.is_empty(), Attach::CELL)
                | only_if(hides_objects || tag.objects.len() + tag.teams.len() > 0, Attach::OBJECT);
        }
    }

    /// Stops at the first trigger that has nothing to learn, since those after it have not either.
    fn spread(&mut self, map: &Map, tag: TagId) {
        let offers = self.tags[tag].offers;
        let (persistent, fireable) = match map.tags[tag].persistence {
            Some(Persistence::Persistent) => (offers, offers),
            Some(Persistence::SemiPersistent) if !offers.meets(Attach::HOLDERS) => {
                Default::default()
            }
            Some(_) => (Attach::default(), offers),
            None => Default::default(),
        };
        let mut next = map.tags[tag].trigger.target();
        while let Some(id) = next {
            let reach = &mut self.triggers[id];
            let before = *reach;
            reach.is_shared |= *reach.tag.get_or_insert(tag) != tag;
            reach.offers = reach.offers | offers;
            reach.persistent_offers = reach.persistent_offers | persistent;
            reach.fireable_offers = reach.fireable_offers | fireable;
            next = map.triggers[id].link.target().filter(|_| before != *reach);
        }
    }
}

fn chains(map: &Map) -> IdVec<TriggerId, Chain> {
    let ring = Chain { is_ring: true, is_doubtful: true, ..Chain::default() };
    let mut known: IdVec<TriggerId, Option<Chain>> = map.triggers.ids().map(|_| None).collect();
    let mut path = Vec::new();
    for first in map.triggers.ids() {
        let mut next = Some(first);
        while let Some(id) = next.filter(|&id| known[id].is_none()) {
            // If the walk comes back to this trigger, this is what it finds.
            known[id] = Some(ring);
            path.push(id);
            next = map.triggers[id].link.target();
        }
        let mut rest = next.and_then(|id| known[id]).unwrap_or_default();
        for id in path.drain(..).rev() {
            rest = rest.after(&map.triggers[id]);
            known[id] = Some(rest);
        }
    }
    known.values().iter().map(|chain| chain.unwrap_or_default()).collect()
}

impl Chain {
    fn after(self, trigger: &Trigger) -> Self {
        let events = trigger.events.list.iter().filter_map(|event| event.meaning());
        let allows_win =
            trigger.actions.list.iter().any(|action| action.effect() == Effect::AllowWin);
        let has = |quirk| trigger.events.list.iter().any(|event| event.has(quirk));
        Self {
            crossings: Crossings {
                row: self.crossings.row || has(Quirk::Row),
                column: self.crossings.column || has(Quirk::Column),
                zone: self.crossings.zone || has(Quirk::Zone),
            },
            length: self.length + 1,
            attach: events.fold(self.attach, |all, event| all | event.attach),
            allows_win: self.allows_win || allows_win,
            transfers: self.transfers || trigger.transfers,
            does_something: self.does_something || !trigger.does_nothing(),
            is_doubtful: self.is_doubtful
                || !trigger.events.is_sound()
                || trigger.events.list.iter().any(|event| event.term.is_none()),
            is_ring: self.is_ring,
        }
    }
}
