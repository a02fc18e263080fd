//! The names that the engine brings along, read from `tables/stock.tsv`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use trigc_diagnostics::table::{self, Spelt};

use super::Kind;
use crate::vocabulary::engine;

#[derive(Debug)]
pub(super) struct StockName {
    pub name: String,
    pub in_every_game: bool,
}

pub(super) type Stock = BTreeMap<Vec<u8>, StockName>;

static STOCK: LazyLock<[Stock; Kind::COUNT]> = LazyLock::new(|| {
    let mut stock = <[Stock; Kind::COUNT]>::default();
    let mut add = |kind: Kind, name: String, in_every_game| {
        let key = kind.key(name.as_bytes());
        stock[kind as usize].entry(key).or_insert(StockName { name, in_every_game });
    };
    for row in table::built_in(include_str!("../../../tables/stock.tsv")) {
        let kind = Kind::built_in(row.get("kind"));
        engine::names(&row).for_each(|name| add(kind, name, row.get("game") == "base"));
    }
    for thing in engine::THINGS.iter() {
        add(Kind::ThingNumber, thing.number.to_string(), thing.in_every_game);
    }
    stock
});

pub(super) fn names(kind: Kind) -> &'static Stock {
    &STOCK[kind as usize]
}

/// Those of things, with their editor numbers, and of weapons and states.
pub(crate) fn stock_names() -> impl Iterator<Item = String> {
    let kinds = ["thing", "number", "weapon", "state"].map(Kind::built_in);
    kinds.into_iter().flat_map(|kind| names(kind).values()).map(|it| it.name.clone())
}
