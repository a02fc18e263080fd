//! Persistent triggers that stay true, and so fire on every frame.

use rustc_hash::FxHashSet;
use trigc_diagnostics::Severity;
use trigc_ir::TriggerId;

use super::{Lint, finding};
use crate::analysis::{Action, Event, Map, TagId};
use crate::rules;
use crate::target::Family;
use crate::vocabulary::{Attach, Effect, Operation, Test};

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    let can_hang = repeated_by_a_house(map);
    for (id, trigger) in map.triggers.iter() {
        let reach = map.reach.triggers[id];
        let Some(tag) = reach.tag.filter(|_| reach.persistent_offers.meets(Attach::POLLED)) else {
            continue;
        };
        let mut requirements = trigger.events.list.iter().filter_map(Event::requirement);
        if lint.facts.switched_off.holds(id)
            || !requirements.all(|(variable, wanted)| lint.facts.can_become(map, variable, wanted))
            || !trigger.is_sound()
            || trigger.does_nothing()
            || !trigger.events.list.iter().all(stays_true)
            || may_stop_itself(map, id)
        {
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
        lint.report(found.severity(severity));
    }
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
        Test::Offer(_) => event.meaning().is_some_and(|meaning| meaning.marked),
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
        Effect::Host => action.ends_mission() || asks_the_world && action.changes_holdings(),
        effect => {
            effect.writes_variable()
                && action.variables().next().is_some_and(|variable| tested.contains(&variable))
        }
    })
}

fn is_stopped_by_another(lint: &Lint, id: TriggerId) -> bool {
    let mut requirements = lint.map.triggers[id].events.list.iter().filter_map(Event::requirement);
    lint.facts.aimed[id].stopped
        || requirements.any(|(variable, wanted)| lint.facts.is_written(variable, !wanted))
}

fn is_idempotent(map: &Map, action: &Action) -> bool {
    if action.effect() == Effect::Enable {
        return action.trigger().is_none_or(|target| !map.triggers[target].has_countdown());
    }
    matches!(
        action.effect(),
        Effect::Nothing
            | Effect::Disable
            | Effect::DestroyTrigger
            | Effect::AllowWin
            | Effect::Change(Operation::Assign, _)
    )
}
