//! Whose list the house numbers count in. A mod has a list of its own, which its editor copies whole
//! into each map.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::suggest::typo;
use trigc_diagnostics::table;

use super::{Folded, Houses, Library, Mode, ObjectKind};
use crate::syntax::{Field, Ini};
use crate::target::Family;

/// How many of the known types a name is compared with, to see whether it is a slip.
const MOST_COMPARED: usize = 64;
/// With this many unknown units, a map is a mod's.
const TOO_MANY_SLIPS: usize = 3;
/// With this many types that they lack, the rules are not the map's.
pub(crate) const TOO_MANY_FOR_RULES: usize = 5;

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
    /// The same, although rules were given. They lack this type of object, and many more.
    OtherMod(Field<'a>),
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
    library: &Library<'a>,
    known: &Houses<'a>,
    family: Family,
) -> Vec<Field<'a>> {
    let of_each = |list, key| {
        ini.entries(list).iter().filter_map(move |entry| ini.get(entry.value.text, key))
    };
    let used: Vec<_> = match (known.mode, family) {
        (Mode::Multiplayer, _) => {
            let rows = ini.entries("Triggers").iter();
            let owners = rows.filter_map(|row| row.value.split().list.first().copied());
            let mut owners = owners.chain(of_each("TeamTypes", "House"));
            if known.numbering == Numbering::OwnList {
                // The list may be only what a mod's editor left in a map for the stock game.
                let is_left_out = |it: &Field<'a>| known.number_of(*it).is_none();
                return Vec::from_iter(owners.find(|it| Houses::is_stock(*it) && is_left_out(it)));
            }
            owners.collect()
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
    let has_mod_units = || family == Family::TiberianSun && type_of_a_mod(ini, library).is_some();
    if unknown.len() > 1 || unknown.iter().any(|&it| is_often_a_parent(it) || has_mod_units()) {
        unknown
    } else {
        Vec::new()
    }
}

/// One of several types of object that the map uses, and that neither it nor the rules have.
/// Without rules, only Tiberian Sun's units are known.
pub(super) fn type_of_a_mod<'a>(ini: &Ini<'a>, library: &Library<'a>) -> Option<Field<'a>> {
    let (has_rules, mut files) = (!library.rules.is_empty(), library.rules.iter().copied());
    if ini.includes_others() || files.any(Ini::includes_others) {
        return None;
    }
    let stock = table::built_in(include_str!("../../tables/units.tsv")).filter(|_| !has_rules);
    let stock = stock.flat_map(|row| row.get("names").split(' '));
    let mut seen: FxHashSet<_> = stock.map(|name| Folded(name.as_bytes())).collect();
    let forces = ini.entries("TaskForces").iter().filter_map(|it| ini.section(it.value.text));
    let slots = forces.flat_map(|force| force.numbered()).map(|(_, slot)| slot.value);
    let kinds = ObjectKind::ALL.into_iter().filter(|&it| has_rules || it != ObjectKind::Building);
    let objects = kinds.flat_map(|kind| ini.entries(kind.section())).map(|row| row.value);
    let names = slots.chain(objects).filter_map(|row| Some(row.split().list.get(1)?.trimmed()));
    let is_defined = |name: &Field| {
        library.rules.iter().copied().chain([ini]).any(|it| it.section(name.text).is_some())
    };
    let mut foreign = names.filter(|it| seen.insert(Folded(it.text)) && !is_defined(it));
    let first = foreign.next()?;
    foreign.nth(if has_rules { TOO_MANY_FOR_RULES } else { TOO_MANY_SLIPS } - 2).map(|_| first)
}

/// Whether a name is no type's, and no slip for one of the first so many.
fn is_foreign<'a>(name: Field<'a>, known: &Houses<'a>, compared: usize) -> bool {
    let mut types = known.types.iter().take(compared.min(MOST_COMPARED));
    known.number_of(name).is_none() && types.all(|it| typo(name.text, it.name).is_none())
}
