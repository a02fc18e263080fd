//! Waits that never end, or that are not as long as they say.

use trigc_dg_text::{PULSES_PER_SECOND, Verb, Wait, value};
use trigc_diagnostics::{Diagnostic, Fix, Safety};

use super::Context;
use crate::analysis::{Parsed, Script};
use crate::rules;
use crate::syntax::{Kind, LineKind};
use crate::vocabulary::{Argument, TriggerType};

pub(super) fn check(cx: &mut Context<'_>, line: &Parsed<'_>) {
    if line.verb() == Some(Verb::Wait) {
        cx.found.findings.extend(fault(cx, line));
    }
}

/// A trigger ignores its event while it waits, which matters where it is one player's timer.
pub(super) fn check_deafness(cx: &mut Context<'_>, script: &Script<'_>) {
    const LONG: i64 = 60 * PULSES_PER_SECOND;
    // Each object has a trigger of its own, and a mob fights one fight at a time.
    let is_shared = |known: &&&TriggerType| match script.kind() {
        Kind::Mob => b"cdghjmqr".contains(&known.letter),
        Kind::Room => known.binding(b"actor").is_some(),
        _ => false,
    };
    let Some(known) = script.types.iter().find(is_shared) else { return };
    let has_actor = |line: &Parsed<'_>| {
        line.uses.iter().any(|it| line.text(&it.reference.name).eq_ignore_ascii_case(b"actor"))
    };
    for (id, line) in script.iter().filter(|(_, line)| line.verb() == Some(Verb::Wait)) {
        let delay = line.statement_argument(Argument::Delay).filter(|word| word.is_literal);
        let mut straight = script.lines[id.0 + 1..]
            .iter()
            .take_while(|it| it.is_work() || it.line.kind == LineKind::Comment);
        if let Some(Wait::Pulses(pulses @ LONG..)) =
            delay.map(|it| Wait::parse(line.text(&it.range)))
            && straight.any(has_actor)
        {
            let seconds = pulses / PULSES_PER_SECOND;
            let message = format!("this {} trigger waits {seconds} s for one player", known.name);
            let finding = Diagnostic::new(rules::DEAF_WHILE_WAITING, line.line.span(), message)
                .label("until then it does not run for anyone else")
                .help("give the player an object with a Timer trigger, or attach a second copy");
            cx.report(finding);
            return;
        }
    }
}

fn fault(cx: &Context<'_>, line: &Parsed<'_>) -> Option<Diagnostic> {
    const HELP: &str = "write `wait 5` for half a second, `wait 5 s` for seconds, `wait 2 t` for game hours, or `wait until 6:30`";
    let Some(delay) = line.statement_argument(Argument::Delay) else {
        let label = if line.bytes().ends_with(b" ") {
            "the trigger stops here, and can never run again"
        } else {
            "there is no pause"
        };
        return Some(
            Diagnostic::new(rules::BAD_WAIT, line.line.span(), "`wait` does not say for how long")
                .label(label)
                .help(HELP),
        );
    };
    let (text, span) = (line.text(&delay.range), line.span(&delay.range));
    if delay.is_literal && Wait::parse(text) == Wait::Unreadable {
        let finding = Diagnostic::new(
            rules::BAD_WAIT,
            span,
            format!("{} is not a length of time", cx.quote(span)),
        );
        return Some(finding.label("the trigger waits for an unpredictable time").help(HELP));
    }
    let (count, suffix) = value::leading_number(text).filter(|_| delay.is_literal)?;
    let unit = value::trim(suffix);
    if unit.is_empty() || Wait::unit(suffix) > 1 || value::starts_with(unit, b"p") {
        return None;
    }
    let unit_span = span.slice(text.len() - unit.len()..text.len());
    let finding = Diagnostic::new(
        rules::BAD_WAIT,
        unit_span,
        format!("the game does not understand {} after the number", cx.quote(unit_span)),
    )
    .label(match count {
        ..=1 => "it waits a tenth of a second".to_owned(),
        _ => format!("it waits {count} tenths of a second"),
    })
    .help(HELP);
    let lowered = unit.to_ascii_lowercase();
    Some(if Wait::unit(&lowered) > 1 {
        finding.fix(Fix::replace(Safety::Unsafe, unit_span, lowered))
    } else {
        finding
    })
}
