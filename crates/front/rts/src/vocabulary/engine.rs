//! What EDGE-Classic's own definitions say of line types, things, sounds and the player.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use trigc_diagnostics::spelt;
use trigc_diagnostics::table::{self, Row, Spelt};

spelt! {
    /// The rows of `tables/engine.tsv`.
    Set {
        EnablingOnce = "enabling-once", EnablingSwitch = "enabling-switch", Enabling = "enabling",
        Disabling = "disabling", Exit = "exit", Sectors = "sectors", Lines = "lines",
        OwnSounds = "own-sounds", OwnImages = "own-images", DoomTextures = "doom-textures",
        DoomGraphics = "doom-graphics", HubExit = "hub-exit",
    }
}

/// The words of a row's `names`, with each range of numbers spelt out.
pub(crate) fn names(row: &Row<'static>) -> impl Iterator<Item = String> + use<> {
    row.get("names").split(' ').flat_map(|word| {
        match word.split_once('-').map(|(low, high)| (low.parse::<u32>(), high.parse())) {
            Some((Ok(low), Ok(high))) => (low..=high).map(|it| it.to_string()).collect(),
            _ => vec![word.to_owned()],
        }
    })
}

impl Set {
    pub(crate) fn has(self, name: impl AsRef<[u8]>) -> bool {
        self.names().contains(&name.as_ref().to_ascii_uppercase())
    }

    pub(crate) fn names(self) -> &'static BTreeSet<Vec<u8>> {
        static SETS: LazyLock<FxHashMap<Set, BTreeSet<Vec<u8>>>> = LazyLock::new(|| {
            let mut sets = FxHashMap::<_, BTreeSet<_>>::default();
            for row in table::built_in(include_str!("../../tables/engine.tsv")) {
                sets.entry(Set::built_in(row.get("set")))
                    .or_default()
                    .extend(names(&row).map(String::into_bytes));
            }
            sets
        });
        &SETS[&self]
    }
}

/// A row of `tables/things.tsv`.
#[derive(Debug)]
pub(crate) struct StockThing {
    pub name: &'static str,
    pub number: i32,
    pub in_every_game: bool,
    pub health: f32,
    pub is_monster: bool,
    /// The others that it may bring about, between spaces.
    pub makes: &'static str,
}

/// Doom's come first. Another game may give a name or a number to something else.
pub(crate) static THINGS: LazyLock<Vec<StockThing>> = LazyLock::new(|| {
    let read = |row: Row<'static>| StockThing {
        name: row.get("name"),
        number: row.get("number").parse().expect("the built-in table is well formed"),
        in_every_game: row.get("game") == "base",
        health: row.get("health").parse().expect("the built-in table is well formed"),
        is_monster: row.get("monster") == "yes",
        makes: row.get("makes"),
    };
    table::built_in(include_str!("../../tables/things.tsv")).map(read).collect()
});

/// How much of an item a player can carry.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limit {
    pub start: f32,
    pub most: f32,
}

pub(crate) fn limit(item: &str) -> Limit {
    static LIMITS: LazyLock<FxHashMap<&str, Limit>> = LazyLock::new(|| {
        let read = |row: Row<'static>| {
            let [start, most] = ["start", "most"].map(|it| row.get(it).parse().unwrap_or_default());
            row.get("items").split(' ').map(move |item| (item, Limit { start, most }))
        };
        table::built_in(include_str!("../../tables/limits.tsv")).flat_map(read).collect()
    });
    LIMITS.get(item).copied().unwrap_or_default()
}
