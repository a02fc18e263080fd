//! `level-winner` in a trigger that no player can be behind.

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Diagnostic, Findings, Span};

use crate::analysis::names::{Names, Receiver};
use crate::rules;
use crate::syntax::{Command, Event, Level, Statement, Trigger};
use crate::vocabulary::{Form, Special};

type Line<'a> = (&'a Statement<'a>, &'a Trigger<'a>);

pub(super) fn check<'a>(level: &'a Level<'a>, names: &Names<'a>, findings: &mut Findings) {
    let credited = credited(level, names);
    let targeted: FxHashSet<_> =
        level.triggers().flat_map(|it| switched_on(it, names)).map(|it| it.0.span).collect();
    // Other rules report the game form, a named `proximity`, and a trigger that is never on.
    let suspects = level.triggers().filter(|(statement, trigger)| {
        statement.signature.form == Form::Mail
            && !matches!(trigger.event.value, Event::Nearest(_))
            && (names.starts_on(statement) || targeted.contains(&statement.span))
            && !credited.contains(&statement.span)
    });
    for (_, trigger) in suspects {
        let winner =
            trigger.targets.iter().find(|it| Special::named(&it.value) == Some(Special::Winner));
        findings.extend(winner.map(|target| {
            let message = "no player can be behind this trigger";
            Diagnostic::new(rules::WINNER_WITHOUT_PLAYER, target.span, message)
                .label("so this records no winner")
                .help("move it to a trigger that a kill, a creation or a player's control sets off, or that such a trigger switches on")
        }));
    }
}

/// The triggers that can fire with a player behind them.
fn credited<'a>(level: &'a Level<'a>, names: &Names<'a>) -> FxHashSet<Span> {
    let is_source = |(_, trigger): &Line| {
        let name = trigger.name.as_ref();
        credits_a_player(&trigger.event.value)
            || name.is_some_and(|name| names.is_on_skipped_line(&name.value))
    };
    // A message to a trigger that is on is ignored, and with it the player behind the message.
    let is_always_on = |(statement, trigger): &Line| {
        names.starts_on(statement)
            && matches!(trigger.event.value, Event::Every(_) | Event::Near(..))
    };
    let mut waiting: Vec<_> = level.triggers().filter(is_source).collect();
    let mut credited = FxHashSet::default();
    while let Some(line) = waiting.pop() {
        if credited.insert(line.0.span) {
            waiting.extend(switched_on(line, names).filter(|it| !is_always_on(it)));
        }
    }
    credited
}

fn credits_a_player(event: &Event) -> bool {
    match event {
        Event::Killed(..)
        | Event::Created(..)
        | Event::LiveWithin(..)
        | Event::LiveOutside(..)
        | Event::Died(_)
        | Event::Absent(_) => true,
        Event::Controlled(controller, _) => controller.player > 0,
        Event::Every(_)
        | Event::Timer { .. }
        | Event::Nearest(_)
        | Event::Near(..)
        | Event::Players { .. } => false,
    }
}

fn switched_on<'a>(
    (statement, trigger): Line<'a>,
    names: &Names<'a>,
) -> impl Iterator<Item = Line<'a>> {
    let targets =
        trigger.targets.iter().filter(|_| !matches!(trigger.event.value, Event::Nearest(_)));
    targets.filter_map(|target| match names.receiver(statement.signature.form, target)? {
        Receiver::Object(it @ Statement { command: Command::Trigger(trigger), .. }) => {
            Some((it, trigger))
        }
        _ => None,
    })
}
