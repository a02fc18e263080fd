//! An exit that never comes.

use trigc_diagnostics::Diagnostic;

use super::Lint;
use crate::rules::POSTPONED_EXIT;
use crate::syntax::Script;
use crate::vocabulary::Op;

/// The tics that `GOTOMAP` and `HUB_EXIT` take.
const MAP_CHANGE_DELAY: i32 = 5;

pub(super) fn postponed_exit(cx: &mut Lint, script: &Script) {
    if !script.is_endless() || script.is_damaged || may_pause(script) {
        return;
    }
    let period = script.period();
    let exits = script.steps.iter().filter_map(|step| match step.op() {
        Op::Exit => Some((step, step.int(0)?)),
        Op::GotoMap | Op::HubExit => Some((step, MAP_CHANGE_DELAY)),
        _ => None,
    });
    if let Some((exit, takes)) = exits.min_by_key(|exit| exit.1).filter(|it| period < it.1.into()) {
        let message = format!("this exit takes {takes} tics, and is set again every {period}");
        cx.report(
            Diagnostic::new(POSTPONED_EXIT, exit.word, message)
                .label("so in EDGE-Classic the level does not end while the script runs")
                .help("remove `TAGGED_REPEATABLE`, or put `SLEEP` after the exit"),
        );
    }
}

/// Whether anything but a player's leaving the area can hold the script up between two passes.
fn may_pause(script: &Script) -> bool {
    use Op::*;
    // A line may teleport the player away, and the script may use up what a condition asks for.
    let may_fail = script.properties.needs_use
        || script.has_step(&[ActivateLine])
        || script.conditions().any(|it| it.op() != OnDeath);
    (script.retests() && may_fail)
        || script.may_stop()
        || script.has_step(&[Jump, Menu, WaitUntilDead])
}
