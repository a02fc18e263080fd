//! Things that a mission waits for in vain: a victory, or its input back.

use trigc_check::{Flow, StuckLock, in_words};
use trigc_ir::level::{self, Control, Meaning, Outcome};
use trigc_ir::{Id, ItemId};

use super::{Lint, finding};
use crate::analysis::Persistence;
use crate::level::{PLACE, Thing};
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
    let (map, level) = (lint.map, lint.facts.level);
    let locks = StuckLock::all(&Flow::of(level), PLACE, lint.facts.words);
    if locks.is_empty() || is_a_film(lint) {
        return;
    }
    for StuckLock { site, when, chain } in locks {
        let level::Subject::Trigger(id) = site.subject else { continue };
        let Some(action) = map.triggers[id].actions.list.get(site.step.index()) else { continue };
        let why = if chain.is_empty() { String::new() } else { format!(": {}", in_words(&chain)) };
        let message = format!("{} is never undone{when}{why}", lint.facts.about(action));
        let found = finding(
            rules::INPUT_NEVER_UNLOCKED,
            action.id.span,
            message,
            "the player can do nothing from here on",
        );
        lint.report(if chain.is_empty() { found.help("unlock it with action 47") } else { found });
    }
}

/// Whether the whole map is a scene to watch. That is a run of timed steps, of which the last wins,
/// with no way to lose and nothing that would give the input back.
fn is_a_film(lint: &Lint) -> bool {
    const FEWEST_STEPS: usize = 8;
    let (map, facts) = (lint.map, lint.facts);
    let timed = || map.triggers.iter().filter(|it| it.1.has_countdown());
    let wins = |id| {
        let mut effects = facts.level.triggers[id].behaviour.effects();
        effects.any(|it| it.1 == level::Effect::End(Outcome::Win))
    };
    let mut meanings = map.orders().flat_map(|it| it.meanings());
    timed().count() >= FEWEST_STEPS
        && timed().any(|it| wins(it.0))
        && !facts.has(level::Effect::UnlockInput)
        && !meanings.any(|it| matches!(it, Meaning::Ends(Outcome::Lose, _)))
}
