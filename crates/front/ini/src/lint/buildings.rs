//! Events about a building that its house has no way to get, or that nobody has.

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Cause, Diagnostic, quote};
use trigc_ir::TriggerId;

use super::{Lint, finding};
use crate::analysis::{Argument, Event, Folded, Map, Mode, ObjectKind, Value};
use crate::rules;
use crate::syntax::Field;
use crate::vocabulary::Quirk;

/// Parts of the names of the keys by which one thing makes or becomes another.
const MAKING_KEYS: [&[u8]; 6] = [b"Into", b"Deliver", b"Create", b"Convert", b"Secret", b"Spawn"];
/// No house has a higher tech level.
const HIGHEST_TECH_LEVEL: i32 = 10;

/// Each building that a house has or plans. `None` stands for any house.
type Holdings<'a> = FxHashSet<(Option<i32>, Folded<'a>)>;

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    let section = ObjectKind::Building.type_list();
    let Some(buildings) = map.list(section).filter(|_| map.shows_every_action()) else { return };
    let named = |argument: &Argument| {
        let index = usize::try_from(argument.number()).ok();
        buildings.names.get(index.filter(|_| argument.parameter.list() == section)?).copied()
    };
    let waiting = map.events().filter(|(id, _)| lint.facts.matters(*id));
    let waiting = waiting.filter_map(|(id, it)| Some((id, it, named(it.kept().next()?)?)));
    let waiting: Vec<_> = waiting.collect();
    if waiting.is_empty() {
        return;
    }
    let holdings = holdings(map);
    let created = map.orders().filter(|it| it.has(Quirk::Builds)).flat_map(|it| &it.arguments);
    let created = created.filter_map(|it| match it.value {
        Value::Name(name) => Some(name),
        _ => named(it).map(|name| name.text),
    });
    let mut possible = made_in_play(map);
    possible.extend(created.map(Folded).chain(holdings.iter().map(|it| it.1)));
    let computers = self_sufficient_computers(map);
    for (id, event, building) in waiting {
        let level = map.library.value(map.ini, building.text, "TechLevel");
        let is_barred = level.is_some_and(|it| !(0..=HIGHEST_TECH_LEVEL).contains(&it.number()));
        let owner = map.triggers[id].owner_number.filter(|owner| computers.contains(owner));
        let can_have = |house| holdings.contains(&(house, Folded(building.text)));
        if is_barred && !possible.contains(&Folded(building.text)) {
            lint.report(impossible(lint, event, building, &buildings.names));
        } else if event.has(Quirk::HasBuilding)
            && owner.is_some()
            && !can_have(owner)
            && !can_have(None)
        {
            lint.report(unobtainable(lint, id, event));
        }
    }
}

fn impossible(lint: &Lint, event: &Event, building: Field, all: &[Field]) -> Diagnostic {
    let (map, number) = (lint.map, event.number(0));
    let message = format!(
        "{} is about {}, which is not on the map and cannot be built",
        lint.facts.about(event),
        building.quoted()
    );
    let label = format!("that is building number {number} with these rules");
    let found = finding(rules::IMPOSSIBLE_BUILDING, event.arguments[0].field.span, message, label);
    // The map's own types are numbered after the rules', so theirs are the numbers that move.
    let own = map.ini.entries(ObjectKind::Building.type_list()).first().map(|entry| entry.value);
    let moved = own.and_then(|own| Some((own, all.iter().position(|it| it.is_like(own))?)));
    // Where the map has types of its own, one change to the rules moves all their numbers.
    let lacked = moved.map_or(building, |(own, _)| own);
    found.caused_by(Cause::Lack(lacked.quoted())).help(match moved {
        Some((own, now)) => format!(
            "numbers move when the rules' list changes; the map's own {} is now number {now}",
            quote(own.text)
        ),
        None => "numbers move when the rules' list changes; choose the building again".into(),
    })
}

fn unobtainable(lint: &Lint, id: TriggerId, event: &Event) -> Diagnostic {
    let owner = lint.map.triggers[id].owner_number.and_then(|it| lint.map.houses.name(it));
    let message = format!(
        "{} waits for a building of computer house {}",
        lint.facts.about(event),
        owner.unwrap_or_default()
    );
    let label = "it has none and no way to get one, so the trigger never fires";
    finding(rules::UNOBTAINABLE_BUILDING, event.id.span, message, label)
        .help("the event is about the trigger's owner; make that the house that builds it")
}

/// The computer's houses, unless some action may give one a building.
fn self_sufficient_computers(map: &Map) -> FxHashSet<i32> {
    let houses = &map.houses;
    let is_sure = houses.mode == Mode::Campaign && !map.orders().any(|it| it.has(Quirk::Builds));
    let computers = houses.live.iter().filter(|house| {
        is_sure
            && house.section.is_some_and(|section| !section.is_yes("PlayerControl"))
            && houses.is_player(house.country) == Some(false)
    });
    computers.map(|house| house.country).collect()
}

/// The types that something deploys into, delivers or the like, and the upgrades that are fitted.
fn made_in_play<'a>(map: &Map<'a>) -> FxHashSet<Folded<'a>> {
    let files = map.library.rules.iter().copied().chain([map.ini]);
    let makes =
        |key: &[u8]| MAKING_KEYS.iter().any(|part| key.windows(part.len()).any(|it| it == *part));
    let structures = map.ini.entries("Structures").iter().map(|entry| entry.value);
    let values = files.flat_map(|ini| ini.values_of(makes)).chain(structures);
    values.flat_map(|value| value.split().list).map(|it| Folded(it.trimmed().text)).collect()
}

fn holdings<'a>(map: &Map<'a>) -> Holdings<'a> {
    let changes_hands = map.orders().any(|action| action.has(Quirk::HandsOver));
    let standing = map.objects.iter().map(|object| {
        let owner = map.houses.number_of_house(object.owner).filter(|_| !changes_hands);
        (owner, Folded(object.type_name.text))
    });
    let planned = map.houses.live.iter().flat_map(|house| {
        let entries = house.section.into_iter().flat_map(|section| &section.entries);
        entries.filter(|entry| entry.key.is_number()).filter_map(|node| {
            Some((Some(house.country), Folded(node.value.split().list.first()?.text)))
        })
    });
    let members = (0..map.teams.forces.len()).flat_map(|force| map.teams.members(force));
    let placed = map.objects.iter().map(|object| object.type_name);
    let types: FxHashSet<_> =
        members.map(|slot| slot.second).chain(placed).map(|it| it.text).collect();
    let deployed =
        types.into_iter().filter_map(|name| map.library.value(map.ini, name, "DeploysInto"));
    standing.chain(planned).chain(deployed.map(|building| (None, Folded(building.text)))).collect()
}
