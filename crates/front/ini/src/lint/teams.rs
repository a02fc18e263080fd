//! Teams that cannot be built, and AI triggers that cannot build them.

use rustc_hash::FxHashSet;
use trigc_diagnostics::Cause;

use super::{Lint, finding, if_used};
use crate::analysis::{AiTrigger, Body, Link, Teams};
use crate::rules;

pub(super) fn check(lint: &mut Lint) {
    let teams = &lint.map.teams;
    let mut used_forces = FxHashSet::default();
    for (id, team) in teams.own() {
        let is_used = lint.facts.is_used(id);
        let force = teams.force_of(team);
        used_forces.extend(force.target().filter(|_| is_used));
        if force == Link::Nothing {
            lacks(lint, team.body, "TaskForce", "task force", "no units arrive", is_used);
        } else if teams.script_of(team) == Link::Nothing {
            lacks(lint, team.body, "Script", "script", "its units get no orders", is_used);
        }
    }
    for (index, &force) in teams.forces.iter().enumerate().filter(|(_, force)| force.is_own) {
        too_many_slots(lint, force, "task force", Teams::FORCE_SLOTS);
        if teams.members(index).is_empty() {
            let message = format!("task force {} has no members", force.title().quoted());
            let found = finding(rules::EMPTY_TASK_FORCE, force.span(), message, "no units arrive");
            lint.report(
                found
                    .severity(if_used(used_forces.contains(&index)))
                    .help("add a slot such as `0=3,E1`"),
            );
        }
    }
    for &script in teams.scripts.iter().filter(|script| script.is_own) {
        too_many_slots(lint, script, "script", Teams::SCRIPT_SLOTS);
    }
    teams.ai_triggers.iter().for_each(|trigger| ai_trigger(lint, trigger));
}

fn lacks(lint: &mut Lint, team: Body, key: &str, noun: &str, label: &str, is_used: bool) {
    let span = team.get(key).map_or(team.span(), |field| field.span);
    let message = format!("team {} has no {noun}", team.title().quoted());
    let found = finding(rules::INCOMPLETE_TEAM, span, message, label).severity(if_used(is_used));
    lint.report(found.help(format!("give it `{key}=` and the id of a {noun}")));
}

fn too_many_slots(lint: &mut Lint, body: Body, noun: &str, limit: i32) {
    let slots = body.section.map(|section| section.numbered()).unwrap_or_default();
    if let Some((_, entry)) = slots.iter().find(|(number, _)| *number >= limit) {
        let message = format!("{noun} {} goes past slot {}", body.title().quoted(), limit - 1);
        lint.report(finding(
            rules::TOO_MANY_SLOTS,
            entry.key.span,
            message,
            "the game drops this slot and any after it",
        ));
    }
}

fn ai_trigger<'a>(lint: &mut Lint<'_, 'a>, trigger: &AiTrigger<'a>) {
    let (teams, name) = (&lint.map.teams, trigger.title().quoted());
    if !trigger.is_sound() {
        let count = trigger.fields.list.len();
        let span = trigger.fields.gap.map_or(trigger.entry.value.span, |(gap, _)| gap);
        let message = match trigger.fields.gap {
            Some(_) => format!("AI trigger {name} has an empty field"),
            None => format!(
                "AI trigger {name} has {count} of the {} fields that it needs",
                AiTrigger::REQUIRED_FIELDS
            ),
        };
        return lint.report(finding(
            rules::MALFORMED_AI_TRIGGER,
            span,
            message,
            "the game misreads the row",
        ));
    }
    for field in trigger.teams() {
        let team = teams.names.with_id_or_title(field.text).map(|team| teams.list[team].body);
        let Some((team, max)) = team.and_then(|team| Some((team, team.get("Max")?))) else {
            continue;
        };
        if max.number() == 0 {
            let message = format!(
                "AI trigger {name} builds team {}, which has `Max=0`",
                team.title().quoted()
            );
            lint.report(
                finding(
                    rules::UNBUILDABLE_AI_TEAM,
                    field.span,
                    message,
                    "the computer never builds it",
                )
                .related(max.span, "raise this to how many may exist at once")
                .caused_by(Cause::Repetition),
            );
        }
    }
}
