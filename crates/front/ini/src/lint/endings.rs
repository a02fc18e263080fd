//! Things that a mission waits for in vain: a victory, the timer, its input back.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_ir::TriggerId;

use super::{Lint, finding};
use crate::analysis::{Action, Event, Map, Persistence, Variable};
use crate::rules;
use crate::syntax::Field;
use crate::vocabulary::{Effect, Test, TimerChange};

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    victory_never_allowed(lint);
    if map.shows_every_action() {
        timer_never_started(lint);
        input_never_unlocked(lint);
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
            _ if action.ends_mission()
                || action.is("announce_win")
                || action.is("announce_lose") =>
            {
                pending.push(id)
            }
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
