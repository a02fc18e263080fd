//! When conditions are tested, which is not always when they seem to be.

use trigc_diagnostics::{Diagnostic, Severity};

use super::Lint;
use super::use_key::adds_up;
use crate::level::TICS_PER_SECOND;
use crate::rules::{AFTER_RETRIGGER, ENDLESS, EXACT_HIDES, LATE_CONDITION};
use crate::syntax::{Script, Test};
use crate::vocabulary::Op;

pub(super) fn exact_hides_condition(cx: &mut Lint, script: &Script) {
    let mut upwards =
        script.facts_of(Op::OnCondition).rev().filter_map(|it| Some((it, it.condition()?)));
    if let Some((exact, _)) = upwards.find(|(_, condition)| condition.test == Test::Exactly)
        && let Some((hidden, _)) = upwards.next()
    {
        cx.report(
            Diagnostic::new(
                EXACT_HIDES,
                exact.span_of(0),
                "EDGE-Classic ignores every `ONCONDITION` above an `EXACT_` one",
            )
            .label("so there the trigger fires early")
            .related(hidden.span, "this is not tested")
            .help("put the `EXACT_` test first, or write it as a range: `X(5)` and `NOT_X(6)`"),
        );
    }
}

pub(super) fn late_condition(cx: &mut Lint, script: &Script) {
    let Some(first) = script.steps.first() else { return };
    for fact in script.conditions().filter(|it| it.span > first.span) {
        cx.report(
            Diagnostic::new(
                LATE_CONDITION,
                fact.word,
                "a condition holds back the whole script, wherever it stands",
            )
            .label("nothing waits at this line")
            .related(first.span, "this does not run either until it holds")
            .help("move it to the top, or start a second trigger here"),
        );
    }
}

pub(super) fn action_after_retrigger(cx: &mut Lint, script: &Script) {
    for pair in script.states.windows(2).filter(|pair| pair[1].delay == 0) {
        if let (Some(retrigger), Some(next)) = (script.action(&pair[0]), script.action(&pair[1]))
            && retrigger.op() == Op::Retrigger
            // These only wait, and the conditions are tested before anything follows.
            && !matches!(next.op(), Op::Sleep | Op::Jump | Op::WaitUntilDead)
        {
            cx.report(
                Diagnostic::new(
                    cx.in_engine(AFTER_RETRIGGER),
                    next.word,
                    "EDGE-Classic tests the conditions again only at the next wait",
                )
                .label("so there this runs whether they hold or not")
                .related(retrigger.span, "despite this")
                .help("put `WAIT 1T` after `RETRIGGER`"),
            );
        }
    }
}

pub(super) fn endless_after_touch(cx: &mut Lint, script: &Script) {
    let properties = &script.properties;
    // A menu has a finding of its own.
    let can_stop = script.may_stop() || script.has_step(&[Op::Retrigger, Op::JumpOn, Op::Menu]);
    if properties.is_independent
        && script.is_endless()
        && script.needs_touch()
        && !(can_stop || script.is_damaged)
        && let Some(repeat) = script.facts_of(Op::Repeatable).next_back()
    {
        let cause = if properties.needs_use { "used" } else { "touched" };
        let message = format!("once {cause}, this independent script repeats for ever");
        let finding = Diagnostic::new(ENDLESS, repeat.span, message)
            .label("wherever the player goes")
            .help("to need a new touch for each pass, end it with `RETRIGGER`");
        // A switch may start a machine, but not one that runs many times a second.
        let is_a_flood = properties.needs_use && script.period() < TICS_PER_SECOND.into();
        cx.report(match script.steps.iter().find(|step| is_a_flood && adds_up(step)) {
            Some(step) => {
                finding.related(step.word, "and this adds up").severity(Severity::Warning)
            }
            None => finding,
        });
    }
}
