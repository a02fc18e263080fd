//! What a player can have or be doing, read from `tables/items.tsv`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use trigc_diagnostics::spelt;
use trigc_diagnostics::table::{self, Spelt};

use crate::name;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    /// The one name under which the game hears of it.
    pub name: String,
    pub class: Class,
    /// The limit of a benefit that states none; without one, the amount is the limit.
    pub limit: Option<f32>,
}

spelt! {
    Class {
        Ammo = "ammo", Inventory = "inventory", Counter = "counter", Key = "key",
        Health = "health", Armour = "armour", Powerup = "powerup", Weapon = "weapon",
        /// How much of something a player can carry.
        Capacity = "capacity",
        /// All armour together, which can be tested but not given.
        Total = "total",
        /// Something that the player is doing.
        State = "state",
    }
}

impl Class {
    /// Whether a player can carry only so many, so that `.LIMIT` applies.
    pub(crate) fn has_capacity(self) -> bool {
        matches!(self, Self::Ammo | Self::Inventory | Self::Counter)
    }

    /// Whether a player either has it or does not.
    pub(crate) fn is_yes_or_no(self) -> bool {
        matches!(self, Self::Key | Self::Weapon | Self::State)
    }
}

struct Items {
    pickups: Vec<(&'static str, &'static str)>,
    spellings: Vec<String>,
    by_name: FxHashMap<Vec<u8>, Item>,
}

static ITEMS: LazyLock<Items> = LazyLock::new(|| {
    let mut items =
        Items { pickups: Vec::new(), spellings: Vec::new(), by_name: FxHashMap::default() };
    for row in table::built_in(include_str!("../../tables/items.tsv")) {
        let class = Class::built_in(row.get("class"));
        let limit = row.get("limit").parse().ok();
        let names = row.get("names");
        let pickup = Some(row.get("pickup")).filter(|it| !it.is_empty());
        items.pickups.extend(names.split(' ').next().zip(pickup));
        let stem = names.trim_end_matches('n');
        let groups = match names.len() - stem.len() {
            0 => vec![names.to_owned()],
            width => (1..100).map(|number| format!("{stem}{number:0width$}")).collect(),
        };
        for group in &groups {
            let first = group.split(' ').next().unwrap_or_default();
            for spelling in group.split(' ') {
                let item = || Item { name: first.to_owned(), class, limit };
                items.by_name.entry(name::loose(spelling)).or_insert_with(item);
                items.spellings.push(spelling.to_owned());
            }
        }
    }
    items
});

pub(crate) fn find(word: &[u8]) -> Option<&'static Item> {
    ITEMS.by_name.get(&name::loose(word))
}

/// Each key that a stock thing gives, with that thing.
pub(crate) fn pickups() -> &'static [(&'static str, &'static str)] {
    &ITEMS.pickups
}

pub(crate) fn spellings() -> impl Iterator<Item = &'static str> {
    ITEMS.spellings.iter().map(String::as_str)
}
