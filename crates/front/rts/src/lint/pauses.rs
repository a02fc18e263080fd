//! Waits that do not wait as written.

use trigc_diagnostics::Diagnostic;

use super::Lint;
use crate::rules::{LOST_PAUSE, WAIT_OVERFLOW};
use crate::syntax::Script;
use crate::vocabulary::Op;

pub(super) fn lost_pause(cx: &mut Lint, script: &Script) {
    if script.is_damaged {
        return;
    }
    for pair in script.states.windows(2) {
        let is_followed =
            pair[1].steps.end < script.steps.len() || pair[1].action.is_some() || script.repeats();
        if let Some(fight) = script.action(&pair[0]).filter(|it| it.op() == Op::WaitUntilDead)
            && let Some(wait) =
                script.steps[pair[1].steps.clone()].iter().find(|it| it.op() == Op::Wait)
            && is_followed
        {
            cx.report(
                Diagnostic::new(
                    LOST_PAUSE,
                    wait.span,
                    "this wait runs during the fight, not after it",
                )
                .label("so the script goes on as soon as the last one dies")
                .related(fight.word, "it starts together with this")
                .help("put any action between the two, such as `TIP_SLOT 1`"),
            );
        }
    }
    let Some(last) = script.steps.last().filter(|_| !script.repeats()) else { return };
    let help = match last.op() {
        Op::Sleep => {
            "to run again when enabled, add `TAGGED_REPEATABLE`; otherwise remove the line"
        }
        Op::WaitUntilDead => "put what should happen afterwards below it",
        _ => return,
    };
    let message = format!("`{}` is the last thing that this script does", last.command.name);
    cx.report(
        Diagnostic::new(LOST_PAUSE, last.span, message)
            .label("so it ends here, and waits for nothing")
            .help(help),
    );
}

pub(super) fn wait_overflow(cx: &mut Lint, script: &Script) {
    for state in script.states.iter().filter(|state| state.delay > i64::from(i32::MAX)) {
        let steps = &script.steps[state.steps.clone()];
        let Some(last) = steps.iter().rfind(|step| step.op() == Op::Wait) else { continue };
        cx.report(
            Diagnostic::new(WAIT_OVERFLOW, last.span, "these waits add up to more than `MAXT`")
                .label("the sum overflows, and the script sticks or goes on early")
                .help("keep only the longest"),
        );
    }
}
