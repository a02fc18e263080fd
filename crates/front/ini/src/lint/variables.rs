//! Locals that are malformed, never changed or never read.
//!
//! Globals carry over between missions and launchers set some, so nothing is said of their use.

use rustc_hash::FxHashSet;
use trigc_diagnostics::Severity;

use super::parameters::numbers_up_to;
use super::{Lint, finding, if_used};
use crate::analysis::{Local, ScriptStep, Variable};
use crate::rules;

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    for (position, local) in map.locals.iter().enumerate() {
        declaration(lint, local, position.checked_sub(1).map(|before| &map.locals[before]));
    }
    script_writes_out_of_range(lint);
    // What a garbled row was meant to test is anyone's guess.
    if map.shows("Events") && map.triggers.values().iter().all(|trigger| trigger.events.is_sound())
    {
        never_read(lint);
    }
    never_set(lint);
}

fn declaration(lint: &mut Lint, local: &Local, before: Option<&Local>) {
    let (key, name) = (local.entry.key, local.name.quoted());
    let variable = Variable { is_global: false, index: local.index };
    let initial = local.entry.value.split().list.get(1).copied();
    if !key.is_number() {
        let message = format!("local {name} has {} for its number", key.quoted());
        lint.report(finding(
            rules::MALFORMED_LOCAL,
            key.span,
            message,
            format!("the game reads this as {}", local.index),
        ));
    } else if !lint.map.has_variable(variable) {
        let message = format!("local {name} has a number that {} lacks", lint.map.target.title);
        let found = finding(
            rules::VARIABLE_OUT_OF_RANGE,
            key.span,
            message,
            "the game overwrites other memory while loading",
        );
        lint.report(found.help(numbers_up_to(lint.map.target.locals)));
    } else if let Some(other) =
        before.filter(|other| other.index == local.index && other.entry.key.is_number())
    {
        let message = format!("local {} is declared twice", local.index);
        let found =
            finding(rules::MALFORMED_LOCAL, key.span, message, "both names stand for one variable");
        lint.report(found.related(other.entry.key.span, "also declared here"));
    } else if let Some(initial) = initial.filter(|initial| !initial.is_number()) {
        let message = format!("local {name} starts as {}, which is not a number", initial.quoted());
        let found = finding(
            rules::MALFORMED_LOCAL,
            initial.span,
            message,
            format!("the game reads this as {}", local.initial),
        );
        lint.report(found.help("write `name,0` or `name,1`"));
    }
}

fn script_writes_out_of_range(lint: &mut Lint) {
    let map = lint.map;
    for (index, field, step) in map.teams.script_steps(map.target.family) {
        let script = map.teams.scripts[index];
        if let ScriptStep::Write(variable, _) = step
            && script.is_own
            && !map.has_variable(variable)
        {
            let message = format!(
                "script {} writes {}, which {} lacks",
                script.title().quoted(),
                map.variable_words(variable),
                map.target.title
            );
            let found =
                finding(rules::VARIABLE_OUT_OF_RANGE, field.span, message, "the step does nothing");
            lint.report(
                found.severity(Severity::Warning).help(numbers_up_to(map.variable_count(variable))),
            );
        }
    }
}

fn never_set(lint: &mut Lint) {
    let map = lint.map;
    let is_certain = map.shows_every_action();
    for (id, event) in map.events() {
        let Some((variable, wanted)) = event
            .requirement()
            .filter(|&(variable, _)| !variable.is_global && map.has_variable(variable))
        else {
            continue;
        };
        if lint.facts.can_become(map, variable, wanted) {
            continue;
        }
        let (verb, action) = if wanted { ("sets", 56) } else { ("clears", 57) };
        let message = format!("{} waits for a local that nothing {verb}", map.event_of(id, event));
        let span = event.first().map_or(event.span, |local| local.field.span);
        let found = finding(rules::LOCAL_NEVER_SET, span, message, "the trigger never fires")
            .help(format!("add action {action} where it should happen, or check the number"));
        lint.report(found.severity(if_used(
            is_certain && lint.facts.is_relied_on(map, id) && !lint.facts.aimed[id].forced,
        )));
    }
}

fn never_read(lint: &mut Lint) {
    let map = lint.map;
    let by_events = map.events().flat_map(|(_, event)| event.variables());
    let by_actions = map.actions().flat_map(|(_, action)| {
        action.variables().skip(usize::from(action.effect().writes_variable()))
    });
    let mut settled: FxHashSet<_> = by_events.chain(by_actions).collect();
    for (id, action) in map.actions().filter(|(_, action)| action.effect().writes_variable()) {
        let Some(argument) = action.kept().next() else { continue };
        if argument.variable().is_some_and(|variable| {
            !variable.is_global && map.has_variable(variable) && settled.insert(variable)
        }) {
            let message =
                format!("{} writes a local that no event tests", map.action_of(id, action));
            lint.report(finding(
                rules::UNREAD_LOCAL,
                argument.field.span,
                message,
                "nothing comes of it",
            ));
        }
    }
}
