//! Things that a mission waits for in vain: a victory, or its input back.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_ir::level::{self, Control, Meaning};
use trigc_ir::{ItemId, TriggerId};

use super::{Lint, finding};
use crate::analysis::{Event, Map, Persistence, Variable};
use crate::level::Thing;
use crate::rules;
use crate::vocabulary::Effect;

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    victory_never_allowed(lint);
    if map.shows_every_action() {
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
        let destroys = |tag: ItemId| level::Effect::Switch(Control::Destroy, tag.into());
        let is_destroyed =
            lint.facts.item(Thing::Tag(tag_id)).is_some_and(|it| lint.facts.has(destroys(it)));
        if !outlives_a_trigger && !is_destroyed {
            let message = format!(
                "{} holds back a victory, and nothing lifts the hold",
                lint.facts.about(action)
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

fn input_never_unlocked(lint: &mut Lint) {
    let map = lint.map;
    let mut locks = map
        .actions()
        .filter(|&(id, action)| {
            action.meanings().contains(&Meaning::LocksInput) && map.reach.has_instance(id)
        })
        .peekable();
    if locks.peek().is_none() || lint.facts.has(level::Effect::UnlockInput) {
        return;
    }
    let closing = triggers_that_lead_to_the_end(map);
    for (_, action) in locks.filter(|(id, _)| !closing.contains(id)) {
        let message = format!("{} is never undone", lint.facts.about(action));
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
