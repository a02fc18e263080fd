//! The easy, normal and hard flags, and the globals that launchers set in their place.

use bstr::ByteSlice;
use rustc_hash::FxHashMap;
use trigc_diagnostics::Span;
use trigc_ir::level::{Cases, Control};
use trigc_ir::{IdVec, TriggerId};

use super::{Lint, finding, if_used, setup};
use crate::analysis::{Map, Mode, Trigger};
use crate::level::DIFFICULTIES;
use crate::rules;
use crate::target::Target;
use crate::vocabulary::Effect;

pub(super) fn check(lint: &mut Lint) {
    if lint.map.heeds_difficulty() {
        off_everywhere(lint);
    } else {
        ignored_flags(lint);
    }
    mismatches(lint);
}

fn flags_span(trigger: &Trigger) -> Option<Span> {
    let (easy, hard) = (trigger.field(Trigger::EASY)?, trigger.field(Trigger::EASY + 2)?);
    trigger.has_sound_row().then(|| easy.span.to(hard.span))
}

fn off_everywhere(lint: &mut Lint) {
    for (id, trigger) in lint.map.triggers.iter().filter(|(_, trigger)| trigger.difficulties == 0) {
        let Some(span) = flags_span(trigger) else { continue };
        let message = format!("trigger {} takes part at no difficulty", trigger.name.quoted());
        let found = finding(
            rules::OFF_AT_EVERY_DIFFICULTY,
            span,
            message,
            "it never runs, and cannot be enabled",
        );
        // Clearing all three is how mappers comment a trigger out, but not one that is still called on.
        let is_called_on = [Control::Enable, Control::Force]
            .into_iter()
            .any(|control| lint.facts.is_aimed_at(id, control));
        let ends_mission = trigger.actions.list.iter().any(|action| action.ends_mission());
        let is_missed = lint.facts.matters(id) && (is_called_on || ends_mission);
        let found = found.help("write `1,1,1` for easy, normal and hard");
        lint.findings.push(found.severity(if_used(is_missed)));
    }
}

/// It is one mistake to rely on the flags, however many triggers do.
fn ignored_flags(lint: &mut Lint) {
    let map = lint.map;
    let flagged = map.triggers.values().iter().filter(|trigger| {
        trigger.difficulties != Trigger::ALL_DIFFICULTIES && !trigger.does_nothing()
    });
    let mut flagged = flagged.filter_map(|trigger| Some((trigger, flags_span(trigger)?)));
    let Some((trigger, span)) = flagged.next() else { return };
    let others = match flagged.count() {
        0 => "has".into(),
        count => format!("and {count} more have"),
    };
    let heeds = |it: &&Target| it.heeds_difficulty(map.houses.mode != Mode::Multiplayer);
    let Some(wanted) = map.target.relatives().find(heeds) else { return };
    let (name, title) = (trigger.name.quoted(), map.target.title);
    let message = format!(
        "trigger {name} {others} difficulty flags, which {} heeds here and {title} does not",
        wanted.title
    );
    let label = format!("in {title} it takes part at every difficulty");
    lint.report(setup::needs_target(
        finding(rules::IGNORED_DIFFICULTY, span, message, label),
        wanted,
    ));
}

fn mismatches(lint: &mut Lint) {
    let map = lint.map;
    let globals = difficulty_globals(map);
    let words = lint.facts.words;
    let in_words = |flags: u8| words.cases(Cases(flags.into())).unwrap_or_default();
    let difficulties_of = |trigger: &Trigger| {
        let required = trigger.events.sound().iter().filter_map(|event| event.requirement());
        let by_globals = required
            .filter(|&(variable, wanted)| variable.is_global && wanted)
            .filter_map(|(variable, _)| globals.get(&variable.index));
        let by_flags = if map.heeds_difficulty() && trigger.has_sound_row() {
            trigger.difficulties
        } else {
            Trigger::ALL_DIFFICULTIES
        };
        by_globals.fold(by_flags, |all, one| all & one)
    };
    let difficulties: IdVec<TriggerId, u8> =
        map.triggers.values().iter().map(difficulties_of).collect();
    for (id, action) in map
        .actions()
        .filter(|(_, action)| matches!(action.effect(), Effect::Enable | Effect::Disable))
    {
        let Some((target, argument)) = action.trigger().zip(action.first()) else { continue };
        let (own, other) = (difficulties[id], difficulties[target]);
        if own != 0 && other != 0 && own & other == 0 {
            let message = format!(
                "{} runs on {}, but that trigger takes part on {}",
                lint.facts.about(action),
                in_words(own),
                in_words(other)
            );
            let found = finding(
                rules::DIFFICULTY_MISMATCH,
                argument.field.span,
                message,
                "the action does nothing",
            );
            lint.report(found.related(map.triggers[target].id.span, "defined here"));
        }
    }
}

/// The globals that the rules name after difficulties, such as `Difficulty Easy/Medium`.
fn difficulty_globals(map: &Map) -> FxHashMap<i32, u8> {
    let entries = map.library.rules.iter().flat_map(|rules| rules.entries("VariableNames"));
    let difficulties = |name: &[u8]| {
        let name = name.to_ascii_lowercase().replace("medium", "normal");
        let named = DIFFICULTIES.iter().enumerate().filter(|(_, word)| name.contains_str(word));
        Some(named.map(|(bit, _)| 1 << bit).sum())
            .filter(|&set: &u8| set != 0 && name.contains_str("difficulty"))
    };
    entries
        .filter_map(|entry| Some((entry.key.number(), difficulties(entry.value.text)?)))
        .collect()
}
