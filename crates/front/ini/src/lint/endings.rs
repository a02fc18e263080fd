//! Things that a mission waits for in vain: a victory, or its input back.

use trigc_check::{Flow, Premises, StuckLock, in_words};
use trigc_ir::level::{self, Control, Outcome};
use trigc_ir::{Id, ItemId};

use super::{Lint, finding};
use crate::analysis::{ANYONE, Event, Persistence};
use crate::level::{PLACE, Thing};
use crate::rules;
use crate::vocabulary::{Effect, Subject, Test};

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

/// Whether the whole map is a scene to watch: it never gives the input back, cannot be lost, and
/// comes to its end through time, variables and the moves of the computer's houses.
fn is_a_film(lint: &Lint) -> bool {
    let (map, facts) = (lint.map, lint.facts);
    let can_be_lost =
        !Flow::of(facts.level).can(level::Effect::End(Outcome::Lose), PLACE).is_empty();
    if can_be_lost || facts.has(level::Effect::UnlockInput) {
        return false;
    }
    let needs_no_player = |event: &Event| match *event.test() {
        Test::Always | Test::Clock | Test::Countdown | Test::RandomCountdown => true,
        Test::MissionTimer => true,
        Test::Offer(Subject::By(index)) => {
            let house = event.number(index);
            house != ANYONE && map.houses.is_player(house) == Some(false)
        }
        _ => event.variables().next().is_some(),
    };
    let played = map.triggers.iter().filter(|it| !it.1.events.list.iter().all(needs_no_player));
    let premises = Premises { spent: played.map(|it| it.0).collect(), ..Premises::default() };
    !Flow::given(facts.level, &premises).can(level::Effect::End(Outcome::Win), PLACE).is_empty()
}
