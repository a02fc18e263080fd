//! The scripts that a name or a tag stands for.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Span, text};
use trigc_ir::level::{Item, ItemKind, Value};
use trigc_ir::{Id, TriggerId};

use super::Describer;
use crate::name::{self, unquoted};
use crate::syntax::{MapId, Mod, ScriptTag};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Address {
    Name(Vec<u8>),
    Tag(Vec<u8>),
}

impl Address {
    pub(super) fn name(name: &[u8]) -> Self {
        Self::Name(name::loose(unquoted(name)))
    }

    pub(super) fn tag(tag: &ScriptTag) -> Self {
        Self::Tag(unquoted(&tag.spelling()).to_vec())
    }
}

/// Whose scripts are meant. Those on either side of a `#CLEARALL`, in two eras, never meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Home {
    Map(MapId),
    /// Those under `START_MAP ALL`.
    All {
        era: usize,
    },
    Anywhere {
        era: usize,
    },
}

pub(super) struct Groups {
    /// Each with where it takes the name or tag.
    members: FxHashMap<(Home, Address), Vec<(TriggerId, Span)>>,
    known: FxHashMap<(MapId, Address), Option<Value>>,
}

impl Groups {
    pub(super) fn new(tree: &Mod) -> Self {
        let mut members = FxHashMap::<_, Vec<_>>::default();
        for (index, script) in tree.scripts.iter().enumerate() {
            let (map, properties) = (&tree.maps[script.map.0], &script.properties);
            let home =
                if map.is_all() { Home::All { era: map.era } } else { Home::Map(script.map) };
            let name = properties.name.as_ref().map(|it| (Address::name(&it.value), it.span));
            let tag = properties.tag.as_ref().map(|it| (Address::tag(&it.value), it.span));
            for (address, span) in name.into_iter().chain(tag) {
                for home in [home, Home::Anywhere { era: map.era }] {
                    let group = members.entry((home, address.clone())).or_default();
                    group.push((TriggerId::from_index(index), span));
                }
            }
        }
        Self { members, known: FxHashMap::default() }
    }
}

impl Describer<'_> {
    /// The one script or the group that `address` reaches from `map`, if it reaches any.
    pub(super) fn addressed(&mut self, map: MapId, address: Address) -> Option<Value> {
        let question = (map, address);
        if let Some(known) = self.groups.known.get(&question) {
            return known.clone();
        }
        let (era, address) = (self.tree.maps[map.0].era, &question.1);
        let homes = match self.tree.maps[map.0].is_all() {
            true => &[Home::Anywhere { era }][..],
            false => &[Home::Map(map), Home::All { era }],
        };
        let lists = homes.iter().filter_map(|&it| self.groups.members.get(&(it, address.clone())));
        let mut members: Vec<_> = lists.flatten().copied().collect();
        members.sort_unstable();
        let value = match (&members[..], address) {
            ([], _) => None,
            (&[(only, _)], Address::Name(_)) => Some(Value::Trigger(only)),
            (&[(_, span), ..], Address::Name(key) | Address::Tag(key)) => {
                let noun = if matches!(address, Address::Tag(_)) { "tag" } else { "script name" };
                let kind = ItemKind::Group(members.iter().map(|it| it.0).collect());
                let item =
                    Item { kind, place: self.places[map.0], ..Item::new(noun, text(key), span) };
                Some(Value::Item(self.level.items.push(item)))
            }
        };
        self.groups.known.insert(question, value.clone());
        value
    }
}
