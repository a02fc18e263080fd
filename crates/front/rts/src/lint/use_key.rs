//! `TAGGED_USE`, which holds for just as long as the key is down.

use trigc_diagnostics::{Diagnostic, Severity};

use super::Lint;
use crate::rules::{REPEATED_PRESS, STALLED_USE};
use crate::syntax::{Script, Statement, Value};
use crate::vocabulary::Op;

/// The tics for which a finger keeps a key down.
const PRESS: i64 = 6;

pub(super) fn stalled_use(cx: &mut Lint, script: &Script) {
    let Some(key) = script.facts_of(Op::Use).next() else { return };
    if script.properties.is_independent || script.is_damaged {
        return;
    }
    // A pause with nothing after it only spaces out what holding the key does.
    let last_action = script.steps.iter().rposition(|it| !matches!(it.op(), Op::Wait | Op::Label));
    let mut waited = 0;
    let mut steps = script.steps[..last_action.unwrap_or_default()].iter();
    let pause = steps.find(|step| {
        waited += i64::from(step.int(0).filter(|_| step.op() == Op::Wait).unwrap_or_default());
        waited > PRESS || matches!(step.op(), Op::Menu | Op::WaitUntilDead)
    });
    let Some(pause) = pause else { return };
    let help = match script.repeats() {
        true => "add `TAGGED_INDEPENDENT`, and end each pass with `RETRIGGER`",
        false => "add `TAGGED_INDEPENDENT`",
    };
    cx.report(
        Diagnostic::new(
            STALLED_USE,
            pause.word,
            "the script goes on from here only while use is held",
        )
        .label("so it stalls when the key comes up")
        .related(key.span, "this is tested on every tic")
        .help(help),
    );
}

pub(super) fn repeated_press(cx: &mut Lint, script: &Script) {
    use Op::*;
    let Some((repeat, fact)) =
        script.properties.repeat.zip(script.facts_of(Repeatable).next_back())
    else {
        return;
    };
    let breaks_off = script.may_stop()
        || script.ends_the_level()
        || script.has_step(&[Menu, WaitUntilDead, Jump]);
    if !script.properties.needs_use || !script.retests() || script.is_damaged {
        return;
    }
    let passes = ((PRESS - 1) / script.period() + 1).min(repeat.passes.map_or(PRESS, i64::from));
    if passes < 2 || breaks_off || undoes_its_condition(script) {
        return;
    }
    let finding = Diagnostic::new(
        REPEATED_PRESS,
        fact.span,
        format!("one press of use runs this script about {passes} times"),
    )
    .label(format!("it repeats every {} tics while the key is down", script.period()))
    .help("give it a longer rest, as in `TAGGED_REPEATABLE 0 1`");
    cx.report(match script.steps.iter().find(|step| adds_up(step)) {
        Some(step) => finding.related(step.word, "and this adds up"),
        None => finding.severity(Severity::Note),
    });
}

/// Whether it gives what the player must lack, or takes a key or weapon that is asked for.
fn undoes_its_condition(script: &Script) -> bool {
    let tests = script.conditions().filter_map(Statement::condition).take(16);
    tests.filter(|it| it.negated || it.item.class.is_yes_or_no()).any(|test| {
        script
            .steps
            .iter()
            .any(|step| step.value(0).item().is_some_and(|it| it.name == test.item.name))
    })
}

/// Whether doing it twice differs from doing it once.
pub(super) fn adds_up(step: &Statement) -> bool {
    match step.op() {
        Op::Spawn | Op::Heal | Op::Armour | Op::Damage | Op::DamageMonsters | Op::ByIndex => true,
        Op::MoveSector | Op::LightSector => *step.value(step.args.len() - 1) == Value::Bool(false),
        Op::Give | Op::Lose => step.value(0).item().is_some_and(|it| {
            !it.class.is_yes_or_no() && it.class != crate::vocabulary::items::Class::Capacity
        }),
        _ => false,
    }
}
