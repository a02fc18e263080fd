//! Persistent triggers that fire on every frame, or too often for a countdown that they restart.

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Cause, Severity};
use trigc_ir::{TriggerId, level};

use super::{Lint, finding};
use crate::analysis::{Action, Event, Map, TagId, Trigger};
use crate::level::Thing;
use crate::rules;
use crate::target::{Family, Trait};
use crate::vocabulary::{Attach, Effect, Operation, Quirk, Test};

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    let can_hang = repeated_by_a_house(map);
    for (id, trigger) in map.triggers.iter() {
        let reach = map.reach.triggers[id];
        let Some(tag) = reach.tag.filter(|_| reach.persistent_offers.meets(Attach::POLLED)) else {
            continue;
        };
        if lint.facts.stays_off(id)
            || trigger.events.list.iter().any(|event| lint.facts.waits_in_vain(event))
            || !trigger.is_sound()
            || trigger.does_nothing()
            || may_stop_itself(map, id)
        {
            continue;
        }
        let is_explained = starved_countdowns(lint, id) && !can_hang.contains(&tag);
        if is_explained || !trigger.events.list.iter().all(stays_true) {
            continue;
        }
        let (severity, label) =
            match trigger.actions.list.iter().all(|action| is_idempotent(map, action)) {
                _ if can_hang.contains(&tag) => (
                    Severity::Error,
                    "its house examines it again each time it fires, so the game hangs",
                ),
                true => (Severity::Note, "it fires on every frame, though to no further effect"),
                false if is_stopped_by_another(lint, id) => {
                    (Severity::Note, "it fires on every frame until another trigger stops it")
                }
                false => (Severity::Warning, "it fires on every frame"),
            };
        let message = format!(
            "persistent trigger {} stays true once it has fired, and never stops itself",
            trigger.name.quoted()
        );
        let span = trigger.events.list.first().map_or(trigger.id, |event| event.id).span;
        let found = finding(rules::FIRES_EVERY_FRAME, span, message, label)
            .related(map.tags[tag].entry.key.span, "this tag makes it repeat")
            .help("add a countdown, have it disable itself, or make the tag's persistence 0");
        lint.report(found.severity(severity).caused_by(Cause::Repetition));
    }
}

/// The fewest and the most seconds that a trigger's countdown takes.
fn countdown(trigger: &Trigger) -> Option<(i64, i64)> {
    trigger.events.sound().iter().find_map(|event| {
        let seconds = i64::from(event.number(0));
        match event.test() {
            Test::Countdown => Some((seconds, seconds)),
            Test::RandomCountdown => Some((seconds / 2, seconds / 2 + seconds)),
            _ => None,
        }
    })
}

/// Enable restarts the countdown of a trigger that is on, so one that comes often enough holds it.
fn starved_countdowns(lint: &mut Lint, id: TriggerId) -> bool {
    let (map, trigger) = (lint.map, &lint.map.triggers[id]);
    // What only the game knows may stop being so.
    let goes_on = |event: &Event| match event.meaning() {
        Some(it) if it.is_countdown() => true,
        it => stays_true(event) && it.is_some_and(|it| it.marked || it.queries().next().is_none()),
    };
    if !map.target.has(Trait::RestartWhenOn)
        || !trigger.events.list.iter().all(goes_on)
        || is_stopped_by_another(lint, id)
    {
        return false;
    }
    let mut starves_any = false;
    let period = countdown(trigger).map_or(0, |(_, longest)| longest);
    for action in trigger.actions.list.iter().filter(|action| action.effect() == Effect::Enable) {
        let Some(target) = action.trigger().filter(|&it| it != id && lint.facts.matters(it)) else {
            continue;
        };
        let Some((shortest, _)) = countdown(&map.triggers[target]).filter(|it| it.0 > period)
        else {
            continue;
        };
        let again = if period > 0 { format!("within {period} s") } else { "on every frame".into() };
        let message = format!(
            "{} comes again {again}, and restarts a countdown of {shortest} s",
            lint.facts.about(action)
        );
        let label = "once this has begun, that countdown never ends";
        let found =
            finding(rules::STARVED_COUNTDOWN, action.arguments[0].field.span, message, label)
                .related(map.triggers[target].id.span, "this trigger then never fires");
        lint.report(
            found.help("have the enabling trigger disable itself, or shorten the countdown"),
        );
        starves_any = true;
    }
    starves_any
}

/// Tiberian Sun offers again to a tag that has fired, unless it is the first in its house's list.
fn repeated_by_a_house(map: &Map) -> FxHashSet<TagId> {
    let mut houses = FxHashSet::default();
    let listed = map
        .tags_in_list_order()
        .into_iter()
        .filter(|&tag| map.reach.tags[tag].offers.meets(Attach::HOUSE));
    let after_the_first = listed.filter(|&tag| {
        map.owner_of(tag)
            .is_some_and(|owner| !map.houses.is_never_live(owner) && !houses.insert(owner))
    });
    after_the_first.filter(|_| map.target.family == Family::TiberianSun).collect()
}

fn stays_true(event: &Event) -> bool {
    match event.test() {
        Test::Never | Test::Unoffered | Test::MissionTimer => false,
        Test::Countdown | Test::RandomCountdown => event.number(0) <= 0,
        Test::Offer(_) | Test::Object(_) => event.meaning().is_some_and(|meaning| meaning.marked),
        Test::Always | Test::Clock | Test::Compare(..) | Test::CompareAsWritten => true,
    }
}

fn may_stop_itself(map: &Map, id: TriggerId) -> bool {
    let trigger = &map.triggers[id];
    let tested: FxHashSet<_> = trigger.events.list.iter().flat_map(Event::variables).collect();
    let asks_the_world = trigger
        .events
        .list
        .iter()
        .filter_map(Event::meaning)
        .any(|meaning| !meaning.marked && meaning.queries().next().is_some());
    trigger.actions.list.iter().any(|action| match action.effect() {
        Effect::Disable | Effect::DestroyTrigger => action.trigger() == Some(id),
        Effect::DestroyTag => action.tag().is_some(),
        Effect::Nothing => action.term.is_none(),
        // What is forced, or the end of the mission, may stop it as well.
        Effect::Force | Effect::Verdict => true,
        Effect::Host => {
            action.ends_mission()
                || asks_the_world && (action.creates_team() || action.has(Quirk::Holdings))
        }
        effect => {
            effect.writes_variable()
                && action.variables().next().is_some_and(|variable| tested.contains(&variable))
        }
    })
}

fn is_stopped_by_another(lint: &Lint, id: TriggerId) -> bool {
    let (facts, events) = (lint.facts, &lint.map.triggers[id].events.list);
    let is_undone = |event: &Event| {
        let wanted = event.requirement().map(|it| i64::from(it.1));
        let mut items = event.variables().filter_map(|it| facts.item(Thing::Variable(it)));
        let values =
            [None, Some(0), Some(1)].into_iter().filter(|it| it.is_none() || *it != wanted);
        items.any(|item| values.clone().any(|value| facts.has(level::Effect::Write(item, value))))
    };
    facts.is_ever_stopped(id) || events.iter().any(is_undone)
}

fn is_idempotent(map: &Map, action: &Action) -> bool {
    if action.effect() == Effect::Enable {
        return action.trigger().is_none_or(|target| !map.triggers[target].has_countdown());
    }
    action.has(Quirk::Idempotent)
        || action.has(Quirk::Loops)
        || matches!(
            action.effect(),
            Effect::Nothing
                | Effect::Disable
                | Effect::DestroyTrigger
                | Effect::AllowWin
                | Effect::Change(Operation::ASSIGN, _)
        )
}
