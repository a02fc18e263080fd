//! Closed sets: the lists of names that fields give and that commands look their arguments up in.

use rustc_hash::FxHashSet;

use crate::Name;
use crate::code::{Code, name};
use crate::fields::{Body, Holder};
use crate::index::Index;

/// Each set, and the field whose code names the list of its members.
const BY_FIELD: [(&str, Holder, &str); 9] = [
    ("class", Holder::Char, "class"),
    ("sex", Holder::Char, "sex"),
    ("mob-flag", Holder::Char, "npcflag"),
    ("preference", Holder::Char, "pref"),
    ("item-type", Holder::Object, "type"),
    ("object-flag", Holder::Object, "extra"),
    ("sector", Holder::Room, "sector"),
    ("weather", Holder::Room, "weather"),
    ("room-flag", Holder::Room, "roomflag"),
];

/// Each set that has a list of a fixed name.
const BY_NAME: [(&str, &str); 4] = [
    ("direction", "dirs"),
    ("affect", "affected_bits"),
    ("apply", "apply_types"),
    ("door-action", "cmd_door"),
];

pub(crate) fn read<'a>(index: &Index<'a>, bodies: &[Body<'a>]) -> Vec<(&'static str, Vec<Name>)> {
    let code_of = |holder: &Holder, field: &str| {
        let found = bodies.iter().find(|it| it.holder == *holder && it.name == field.as_bytes());
        found.map(|it| it.code).unwrap_or_default()
    };
    let function = |name: &str| index.function(name).unwrap_or_default().head();
    let mut sets = Vec::new();
    for (set, holder, field) in &BY_FIELD {
        let code = Some(code_of(holder, field)).filter(|code| code.len() > 0);
        sets.extend(code.map(|code| (*set, lists_in(index, code))));
    }
    for (set, list) in BY_NAME {
        sets.push((set, index.array(list).map(Code::members).unwrap_or_default()));
    }
    // A script can put someone in any position from sleeping up.
    let mut positions = lists_in(index, code_of(&Holder::Char, "pos"));
    let lowest = positions.iter().position(|it| it.eq_ignore_ascii_case(b"sleeping"));
    let stances = positions.split_off(lowest.unwrap_or(0));
    let door_fields =
        ["do_mdoor", "do_odoor", "do_wdoor"].into_iter().flat_map(|it| function(it).arrays());
    let parts =
        code_of(&Holder::Room, "north").comparisons().filter(|it| it.variable == b"subfield");
    let consumed = function("consume_otrigger").calls().filter_map(|(_, arguments)| {
        name(
            arguments
                .slice(arguments.find("\"command\" ,")? + 2, arguments.len())
                .strings()
                .next()?,
        )
    });
    let loaded = ["do_mload", "do_dgoload", "do_oload", "do_wload"].into_iter().flat_map(|it| {
        let compared: Vec<_> = function(it).comparisons().collect();
        let first = compared.iter().find(|it| it.text.starts_with(b"mob")).map(|it| it.variable);
        compared.into_iter().filter(move |it| Some(it.variable) == first)
    });
    sets.extend([
        ("load-kind", loaded.filter_map(|it| name(it.text)).collect()),
        ("position", positions),
        ("stance", stances),
        ("slot", lists_in(index, function("find_eq_pos_script"))),
        ("door-field", door_fields.flat_map(|(_, list)| list.members()).collect()),
        ("exit", parts.filter_map(|it| name(it.text)).collect()),
        ("consume-action", consumed.collect()),
    ]);
    sets.extend(abilities(index));
    for (_, members) in &mut sets {
        let mut seen = FxHashSet::default();
        members.retain(|it| {
            !it.starts_with(b"!UNUSED") && it != b"!RESERVED!" && seen.insert(it.clone())
        });
    }
    sets
}

/// The members of the lists that `code` has or names.
fn lists_in<'a>(index: &Index<'a>, code: Code<'a>) -> Vec<Name> {
    let mut named: Vec<_> = code.words().filter(|word| word.len() > 3).collect();
    named.sort_unstable();
    named.dedup();
    let own: Vec<_> = code.arrays().map(|(_, list)| list).collect();
    let others = named.into_iter().filter(|_| own.is_empty()).filter_map(|it| index.arrays.get(it));
    own.iter().copied().chain(others).flat_map(Code::members).collect()
}

fn abilities(index: &Index<'_>) -> [(&'static str, Vec<Name>); 3] {
    let (mut spells, mut for_groups, mut skills) = (Vec::new(), Vec::new(), Vec::new());
    for (function, arguments) in index.all_functions().flat_map(|it| it.body.calls()) {
        let list = match function {
            b"spello" if arguments.has("MAG_GROUPS") => &mut for_groups,
            b"spello" => &mut spells,
            _ if function.starts_with(b"skillo") || function == b"abilityo" => &mut skills,
            _ if arguments.at(0).starts_with(b"SKILL_") && arguments.at(2).starts_with(b"\"") => {
                &mut skills
            }
            _ => continue,
        };
        // A second name may follow the first. Later strings are messages.
        list.extend(arguments.slice(0, 5).strings().filter_map(name));
    }
    // Older engines have one list for both, or one for each.
    if skills.is_empty() {
        skills = index.array("skills").map(Code::members).unwrap_or_default();
    }
    if spells.is_empty() {
        spells = index.array("spells").map(Code::members).unwrap_or_default();
    }
    if spells.is_empty() {
        (for_groups, skills) = Default::default();
    }
    [("spell", spells), ("group-spell", for_groups), ("skill", skills)]
}
