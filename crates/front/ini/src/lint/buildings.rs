//! A computer house that waits for a building which it has no way to get.

use rustc_hash::FxHashSet;
use trigc_diagnostics::quote;

use super::{Lint, finding};
use crate::analysis::{Action, Folded, Map, Mode, ObjectKind, Teams};
use crate::rules;

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    let Some(buildings) = lint.facts.lists.get(ObjectKind::Building.type_list()) else { return };
    let mut waiting = map.events().filter(|(_, event)| event.is("building_exists")).peekable();
    let creates = |action: &Action| {
        action.is("create_building")
            || action.is("create_building_at")
            || action.is("base_building")
    };
    if waiting.peek().is_none()
        || !map.shows_every_action()
        || map.houses.mode != Mode::Campaign
        || map.actions().any(|(_, action)| creates(action))
    {
        return;
    }
    let obtainable = obtainable_buildings(map);
    let computers: FxHashSet<_> = map
        .houses
        .live
        .iter()
        .filter(|house| house.section.is_some_and(|section| !section.is_yes("PlayerControl")))
        .map(|house| house.country)
        .collect();
    for (id, event) in waiting {
        let building = usize::try_from(event.number(0)).ok().and_then(|index| buildings.get(index));
        let Some((building, owner)) = building.zip(map.triggers[id].owner_number) else { continue };
        let can_have = |house| obtainable.contains(&(house, Folded(building.text)));
        if computers.contains(&owner)
            && !can_have(Some(owner))
            && !can_have(None)
            && lint.facts.matters(id)
        {
            let message = format!(
                "{} waits for computer house {} to have {}",
                map.event_of(id, event),
                map.house_words(owner),
                quote(building.text)
            );
            let found = finding(
                rules::UNOBTAINABLE_BUILDING,
                event.id.span,
                message,
                "it has none and no way to get one, so the trigger never fires",
            );
            lint.report(found.help(
                "the event is about the trigger's owner; make that the house that builds it",
            ));
        }
    }
}

/// Each building that a house has or plans. `None` stands for any house.
fn obtainable_buildings<'a>(map: &Map<'a>) -> FxHashSet<(Option<i32>, Folded<'a>)> {
    let changes_hands =
        map.actions().any(|(_, action)| action.is("change_owner") || action.is("change_owner_all"));
    let standing = map.objects.iter().map(|object| {
        let owner = map.houses.number_of_house(object.owner).filter(|_| !changes_hands);
        (owner, Folded(object.type_name.text))
    });
    let planned = map.houses.live.iter().flat_map(|house| {
        let nodes = house
            .section
            .into_iter()
            .flat_map(|section| &section.entries)
            .filter(|entry| entry.key.is_number());
        nodes.filter_map(|node| {
            Some((Some(house.country), Folded(node.value.split().list.first()?.text)))
        })
    });
    let members = map
        .teams
        .forces
        .iter()
        .flat_map(|force| force.slots(Teams::FORCE_SLOTS))
        .map(|slot| slot.second);
    let types: FxHashSet<_> = members
        .chain(map.objects.iter().map(|object| object.type_name))
        .map(|name| name.text)
        .collect();
    let deployed =
        types.into_iter().filter_map(|name| map.library.value(map.ini, name, "DeploysInto"));
    standing.chain(planned).chain(deployed.map(|building| (None, Folded(building.text)))).collect()
}
