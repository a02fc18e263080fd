//! Locals that are malformed, never changed or never read, and a timer that is never started.
//!
//! Globals carry over between missions and launchers set some, so nothing is said of their use.

use rustc_hash::FxHashSet;

use trigc_ir::level::Control;

use super::parameters::room;
use super::{Lint, finding, if_used};
use crate::analysis::{Feature, Local, Variable};
use crate::rules;
use crate::vocabulary::Test;

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    for (position, local) in map.locals.iter().enumerate() {
        declaration(lint, local, position.checked_sub(1).map(|before| &map.locals[before]));
    }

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
    } else if !lint.map.has_variable(variable) && !lint.map.is_excused(Feature::Variable(variable))
    {
        let message = format!("local {name} has a number that {} lacks", lint.map.target.title);
        let found = finding(
            rules::VARIABLE_OUT_OF_RANGE,
            key.span,
            message,
            "the game overwrites other memory while loading",
        );
        lint.report(found.help(room(lint.map.target, local.index, |it| it.locals)));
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

fn never_set(lint: &mut Lint) {
    let (map, facts) = (lint.map, lint.facts);
    let is_certain = map.shows_every_action();
    for (id, event) in map.events().filter(|(_, event)| facts.waits_in_vain(event)) {
        let waits = |what: &str| format!("{} waits for {what}", facts.about(event));
        let label = "the trigger never fires";
        if *event.test() == Test::MissionTimer {
            let message = waits("a timer that nothing starts");
            let found = finding(rules::TIMER_NEVER_STARTED, event.id.span, message, label);
            let found = found.help("set the timer with action 27");
            lint.findings.extend((is_certain && facts.matters(id)).then_some(found));
            continue;
        }
        let (what, action) = match event.requirement() {
            Some((_, true)) => ("a local that nothing sets", "action 56"),
            Some((_, false)) => ("a local that nothing clears", "action 57"),
            None => ("a value that nothing gives the local", "an action that gives it"),
        };
        let span = event.first().map_or(event.span, |local| local.field.span);
        let found = finding(rules::LOCAL_NEVER_SET, span, waits(what), label)
            .help(format!("add {action} where it should happen, or check the number"));
        let is_forced = facts.is_aimed_at(id, Control::Force);
        lint.report(found.severity(if_used(is_certain && facts.is_relied_on(id) && !is_forced)));
    }
}

fn never_read(lint: &mut Lint) {
    let map = lint.map;
    let by_events = map.events().flat_map(|(_, event)| event.variables());
    let by_actions = map
        .orders()
        .flat_map(|action| action.variables().skip(usize::from(action.effect().writes_variable())));
    let mut settled: FxHashSet<_> = by_events.chain(by_actions).collect();
    for (_, action) in map.actions().filter(|(_, action)| action.effect().writes_variable()) {
        let Some(argument) = action.kept().next() else { continue };
        if argument.variable().is_some_and(|variable| {
            !variable.is_global && map.has_variable(variable) && settled.insert(variable)
        }) {
            let message =
                format!("{} writes a local that no event tests", lint.facts.about(action));
            lint.report(finding(
                rules::UNREAD_LOCAL,
                argument.field.span,
                message,
                "nothing comes of it",
            ));
        }
    }
}
