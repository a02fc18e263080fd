//! Enable, Disable and Force aimed at triggers that cannot heed them.

use trigc_ir::TriggerId;
use trigc_ir::level::Control;

use super::{Lint, finding, if_used};
use crate::analysis::Action;
use crate::rules;
use crate::target::Trait;
use crate::vocabulary::Effect;

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    for (id, trigger) in map.triggers.iter() {
        let mut has_stopped_itself = false;
        for action in trigger.actions.sound() {
            let Some(target) = action.trigger() else { continue };
            has_stopped_itself |= target == id && action.effect() == Effect::Disable;
            if action.effect() != Effect::DestroyTrigger
                && !inert_target(lint, action, target)
                && !has_stopped_itself
            {
                redundant_enable(lint, id, action, target);
            }
        }
    }
}

fn inert_target(lint: &mut Lint, action: &Action, target: TriggerId) -> bool {
    let (map, facts) = (lint.map, lint.facts);
    let aimed_at = &map.triggers[target];
    let is_forced = action.effect() == Effect::Force;
    let why = match map.reach.triggers[target].tag {
        _ if !aimed_at.is_sound() || !map.shows("Tags") || map.reach.chains[target].is_doubtful => {
            return false;
        }
        None => "no tag reaches it",
        Some(_) if !map.reach.has_instance(target) => {
            "its tag is on nothing and in no list, so the game never creates it"
        }
        Some(_)
            if is_forced
                && aimed_at.starts_disabled
                && !facts.is_aimed_at(target, Control::Enable) =>
        {
            "it starts disabled and nothing enables it"
        }
        Some(_) => return false,
    };
    let message = format!("{} is aimed at a trigger that cannot run", lint.facts.about(action));
    let span = action.first().map_or(action.span, |argument| argument.field.span);
    let found = finding(rules::INERT_TARGET, span, message, "the action does nothing")
        .related(aimed_at.id.span, why);
    // Turning off what cannot run loses nothing, and why it cannot is a finding of its own, unless
    // it has a tag and is forced.
    let is_news =
        facts.is_aimed_at(target, Control::Force) && map.reach.triggers[target].tag.is_some();
    let matters = is_news && action.effect() != Effect::Disable && facts.matters(target);
    lint.report(found.severity(if_used(matters)));
    true
}

fn redundant_enable(lint: &mut Lint, id: TriggerId, action: &Action, target: TriggerId) {
    let (map, aimed_at) = (lint.map, &lint.map.triggers[target]);
    let is_never_off =
        !aimed_at.starts_disabled && !lint.facts.is_ever_stopped(target) && aimed_at.row.is_some();
    if action.effect() != Effect::Enable || !(is_never_off || target == id) {
        return;
    }
    let what =
        if target == id { "the trigger that is running" } else { "a trigger that is never off" };
    let restarts = map.target.has(Trait::RestartWhenOn) && aimed_at.has_countdown();
    let label = if restarts { "it only restarts the countdown" } else { "it does nothing" };
    let span = action.first().map_or(action.span, |argument| argument.field.span);
    lint.report(finding(
        rules::REDUNDANT_ENABLE,
        span,
        format!("{} is aimed at {what}", lint.facts.about(action)),
        label,
    ));
}
