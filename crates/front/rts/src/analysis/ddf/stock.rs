//! The names that the engine brings along, read from `tables/stock.tsv`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use trigc_diagnostics::table::{self, Spelt};

use super::Kind;

#[derive(Debug)]
pub(super) struct StockName {
    pub name: String,
    pub in_every_game: bool,
}

pub(super) type Stock = BTreeMap<Vec<u8>, StockName>;

static STOCK: LazyLock<[Stock; Kind::COUNT]> = LazyLock::new(|| {
    let mut stock = <[Stock; Kind::COUNT]>::default();
    for row in table::built_in(include_str!("../../../tables/stock.tsv")) {
        let kind = Kind::built_in(row.get("kind"));
        let in_every_game = row.get("game") == "base";
        let mut add = |name: String| {
            let key = kind.key(name.as_bytes());
            stock[kind as usize].entry(key).or_insert(StockName { name, in_every_game });
        };
        for word in row.get("names").split(' ') {
            match word.split_once('-').map(|(low, high)| (low.parse::<u32>(), high.parse())) {
                Some((Ok(low), Ok(high))) => (low..=high).for_each(|n| add(n.to_string())),
                _ => add(word.to_owned()),
            }
        }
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
