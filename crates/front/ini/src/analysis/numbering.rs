//! Whose list the house numbers count in. A mod has a list of its own, which its editor copies whole
//! into each map.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::suggest::typo;
use trigc_diagnostics::table;

use super::{Folded, Houses, Mode};
use crate::syntax::{Field, Ini};
use crate::target::Family;

/// How many of the known types a name is compared with, to see whether it is a slip.
const MOST_COMPARED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering<'a> {
    /// The rules' list, or without rules the stock one, and then what the map adds.
    Rules,
    /// The map's list, which is a mod's whole one.
    OwnList,
    /// The same, although rules were given. They differ from it at this name.
    OtherRules(Field<'a>),
    /// The map is a mod's, as this name shows, and does not say how that numbers its houses.
    Unknown(Field<'a>),
}

impl Numbering<'_> {
    pub(super) fn is_sure(self) -> bool {
        matches!(self, Self::Rules | Self::OwnList)
    }
}

pub(super) fn always_plays(name: Field) -> bool {
    name.is("Neutral") || name.is("Special")
}

/// The rules' list as the map has it, if that is not the one that `known` has so far.
pub(super) fn own_list<'a>(
    ini: &Ini<'a>,
    known: &Houses<'a>,
    family: Family,
    has_rules: bool,
) -> Option<(Vec<Field<'a>>, Numbering<'a>)> {
    let values = |section| ini.entries(section).iter().map(|entry| entry.value);
    let Some(list) = up_to_the_last_stock_type(values(family.house_list())) else {
        // A Red Alert 2 map may have only houses, each with its country or named after it.
        let countries = values("Houses").map(|name| ini.get(name.text, "Country").unwrap_or(name));
        let list = up_to_the_last_stock_type(countries).filter(|_| !has_rules)?;
        let added: FxHashSet<_> = values("Countries").map(|name| Folded(name.text)).collect();
        let is_new = |name: &&Field<'a>| {
            is_foreign(**name, known, MOST_COMPARED) && !added.contains(&Folded(name.text))
        };
        let &second = list.iter().filter(is_new).nth(1)?;
        let is_copy = known.mode == Mode::Multiplayer;
        return Some((list, if is_copy { Numbering::OwnList } else { Numbering::Unknown(second) }));
    };
    let foreign = list.iter().copied().find(|&name| is_foreign(name, known, MOST_COMPARED));
    if !has_rules {
        return foreign.map(|_| (list, Numbering::OwnList));
    }
    let listed: FxHashSet<_> = values(family.house_list()).map(|name| Folded(name.text)).collect();
    let left_out =
        known.types.iter().take(list.len()).position(|it| !listed.contains(&Folded(it.name)));
    let difference = foreign.or(left_out.map(|position| list[position]))?;
    // Tiberian Sun makes nothing of a multiplayer map's list.
    let matters = family == Family::RedAlert2 || known.mode == Mode::Campaign;
    matters.then_some((list, Numbering::OtherRules(difference)))
}

/// Every rules file has Neutral and Special, so a list with both is a whole one.
fn up_to_the_last_stock_type<'a>(names: impl Iterator<Item = Field<'a>>) -> Option<Vec<Field<'a>>> {
    let mut list: Vec<_> = names.collect();
    let [neutral, special] =
        ["Neutral", "Special"].map(|it| list.iter().position(|name| name.is(it)));
    list.truncate(neutral?.max(special?) + 1);
    Some(list)
}

/// The types that the map uses and nothing lists, if there are too many for slips.
pub(super) fn unknown_types<'a>(
    ini: &Ini<'a>,
    known: &Houses<'a>,
    family: Family,
) -> Vec<Field<'a>> {
    let of_each = |list, key| {
        ini.entries(list).iter().filter_map(move |entry| ini.get(entry.value.text, key))
    };
    let used: Vec<_> = match (known.mode, family) {
        (Mode::Multiplayer, _) if known.numbering == Numbering::Rules => {
            let rows = ini.entries("Triggers").iter();
            let owners = rows.filter_map(|row| row.value.split().list.first().copied());
            owners.chain(of_each("TeamTypes", "House")).collect()
        }
        (Mode::Campaign | Mode::Unknown, Family::RedAlert2) => {
            of_each("Houses", "Country").chain(of_each("Countries", "ParentCountry")).collect()
        }
        _ => Vec::new(),
    };
    let mut seen = FxHashSet::default();
    let is_a_name = |name: &Field| !name.is_none() && !name.is("<all>");
    let distinct = used.into_iter().filter(is_a_name).filter(|name| seen.insert(Folded(name.text)));
    // A name that several countries take for their parent is no slip for one of the map's own.
    let mut parents = FxHashMap::<_, usize>::default();
    of_each("Countries", "ParentCountry")
        .for_each(|it| *parents.entry(Folded(it.text)).or_default() += 1);
    let is_often_a_parent = |name: Field<'a>| {
        parents.get(&Folded(name.text)).is_some_and(|&count| count > 1)
            && is_foreign(name, known, known.from_rules)
    };
    let unknown =
        distinct.filter(|&name| is_foreign(name, known, MOST_COMPARED) || is_often_a_parent(name));
    let unknown: Vec<_> = unknown.collect();
    let has_mod_units = || family == Family::TiberianSun && unit_of_a_mod(ini).is_some();
    if unknown.len() > 1 || unknown.iter().any(|&it| is_often_a_parent(it) || has_mod_units()) {
        unknown
    } else {
        Vec::new()
    }
}

/// One of several units in a Tiberian Sun map's task forces that neither the game nor the map has.
pub(super) fn unit_of_a_mod<'a>(ini: &Ini<'a>) -> Option<Field<'a>> {
    const TOO_MANY_SLIPS: usize = 3;
    let stock = table::built_in(include_str!("../../tables/units.tsv"));
    let stock = stock.flat_map(|row| row.get("names").split(' '));
    let mut known: FxHashSet<_> = stock.map(|name| Folded(name.as_bytes())).collect();
    let forces = ini.entries("TaskForces").iter().filter_map(|it| ini.section(it.value.text));
    let slots = forces.flat_map(|force| force.numbered());
    let units = slots.filter_map(|(_, slot)| Some(slot.value.split().list.get(1)?.trimmed()));
    units
        .filter(|it| ini.section(it.text).is_none() && known.insert(Folded(it.text)))
        .nth(TOO_MANY_SLIPS - 1)
}

/// Whether a name is no type's, and no slip for one of the first so many.
fn is_foreign<'a>(name: Field<'a>, known: &Houses<'a>, compared: usize) -> bool {
    let mut types = known.types.iter().take(compared.min(MOST_COMPARED));
    known.number_of(name).is_none() && types.all(|it| typo(name.text, it.name).is_none())
}
