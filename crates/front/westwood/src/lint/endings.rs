//! Things that a mission waits for in vain: a victory, a building, the timer, its input back.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::quote;
use trigc_ir::TriggerId;

use super::{Lint, finding};
use crate::map::{Action, Event, Folded, Map, Mode, ObjectKind, Persistence, Teams, Variable};
use crate::rules;
use crate::syntax::Field;
use crate::vocabulary::{Effect, Test, TimerChange};

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    victory_never_allowed(lint);
    if map.is_whole() && map.triggers.values().iter().all(|trigger| trigger.actions.is_sound()) {
        timer_never_started(lint);
        input_never_unlocked(lint);
        unobtainable_buildings(lint);
    }
}

/// The hold lifts only when the tag is freed with a trigger still in it.
fn victory_never_allowed(lint: &mut Lint) {
    let map = lint.map;
    for (id, action) in map.actions().filter(|(_, action)| action.effect() == Effect::AllowWin) {
        let Some(tag_id) = map.reach.triggers[id].tag else { continue };
        let tag = &map.tags[tag_id];
        let outlives_a_trigger = tag.persistence != Some(Persistence::Persistent)
            && map.reach.tags[tag_id].chain.length > 1;
        if !outlives_a_trigger && !lint.facts.destroyed_tags.contains(&tag_id) {
            let message = format!(
                "{} holds back a victory, and nothing lifts the hold",
                map.action_of(id, action)
            );
            let found = finding(
                rules::VICTORY_NEVER_ALLOWED,
                action.id.span,
                message,
                "the owner can never win",
            )
            .related(tag.entry.key.span, "the hold lasts as long as this tag")
            .help("destroy the tag from another trigger, with action 70");
            lint.report(found);
        }
    }
}

fn timer_never_started(lint: &mut Lint) {
    let map = lint.map;
    let starts = |action: &Action| {
        matches!(action.effect(), Effect::Timer(TimerChange::Start | TimerChange::Set))
    };
    if map.ini.get("Basic", "TimerInherit").is_some_and(Field::is_yes)
        || map.actions().any(|(_, action)| starts(action))
    {
        return;
    }
    for (id, event) in map
        .events()
        .filter(|&(id, event)| *event.test() == Test::MissionTimer && lint.facts.matters(id))
    {
        let message = format!("{} waits for a timer that nothing starts", map.event_of(id, event));
        let found =
            finding(rules::TIMER_NEVER_STARTED, event.id.span, message, "the trigger never fires");
        lint.findings.push(found.help("set the timer with action 27"));
    }
}

fn input_never_unlocked(lint: &mut Lint) {
    let map = lint.map;
    let mut locks = map
        .actions()
        .filter(|&(id, action)| action.is("lock_input") && map.reach.has_instance(id))
        .peekable();
    if locks.peek().is_none() || map.actions().any(|(_, action)| action.is("unlock_input")) {
        return;
    }
    let closing = triggers_that_lead_to_the_end(map);
    for (id, action) in locks.filter(|(id, _)| !closing.contains(id)) {
        let message = format!("{} is never undone", map.action_of(id, action));
        let found = finding(
            rules::INPUT_NEVER_UNLOCKED,
            action.id.span,
            message,
            "the player can do nothing from here on",
        );
        lint.report(found.help("unlock it with action 47"));
    }
}

/// A closing scene may keep the input: it ends the mission, or sets off something that does.
fn triggers_that_lead_to_the_end(map: &Map) -> FxHashSet<TriggerId> {
    let mut starters = FxHashMap::<TriggerId, Vec<TriggerId>>::default();
    let mut writers = FxHashMap::<Variable, Vec<TriggerId>>::default();
    let mut pending = Vec::new();
    for (id, action) in map.actions() {
        match (action.effect(), action.trigger(), action.variables().next()) {
            _ if action.ends_mission() => pending.push(id),
            (Effect::Enable | Effect::Force, Some(target), _) => {
                starters.entry(target).or_default().push(id)
            }
            (_, _, Some(variable)) => writers.entry(variable).or_default().push(id),
            _ => {}
        }
    }
    let mut closing = FxHashSet::default();
    while let Some(id) = pending.pop() {
        if closing.insert(id) {
            pending.extend(starters.remove(&id).unwrap_or_default());
            let tested = map.triggers[id].events.list.iter().flat_map(Event::variables);
            pending.extend(tested.filter_map(|variable| writers.remove(&variable)).flatten());
        }
    }
    // The steps of a scene are often timed from one variable, and do not start each other.
    let tested = |id: TriggerId| map.triggers[id].events.list.iter().flat_map(Event::variables);
    let cues: FxHashSet<_> = closing.iter().copied().flat_map(tested).collect();
    closing.extend(
        map.triggers.ids().filter(|&id| tested(id).any(|variable| cues.contains(&variable))),
    );
    closing
}

fn unobtainable_buildings(lint: &mut Lint) {
    let map = lint.map;
    let Some(buildings) = lint.facts.lists.get(ObjectKind::Building.type_list()) else { return };
    let mut waiting = map.events().filter(|(_, event)| event.is("building_exists")).peekable();
    let creates = |action: &Action| {
        action.is("create_building")
            || action.is("create_building_at")
            || action.is("base_building")
    };
    if waiting.peek().is_none()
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
