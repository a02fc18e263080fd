//! A player's own words where the engine will run them.

use trigc_dg_text::Range;
use trigc_diagnostics::Diagnostic;

use super::Context;
use crate::analysis::{Action, Found, Holds, Parsed, Pass, Route, Use};
use crate::rules;
use crate::vocabulary::{Argument, Value};

const EVALUATED: &str = "a player who types `%actor.gold(1000)%` gets the gold";

pub(super) fn check(cx: &mut Context<'_>, line: &Parsed<'_>) {
    let typed_in =
        |range: &Range| line.uses_in(range).find(|found| found.holds.may_be(Holds::TYPED));
    let finding = |found: &Use<'_>, place: &str, label: &str, help: &str| {
        let span = line.span(&found.reference.range);
        let message = format!("{} is a player's own words, and {place}", cx.quote(span));
        Diagnostic::new(rules::PLAYER_TEXT_EXECUTED, span, message).label(label).help(help)
    };
    let in_call = line.calls.iter().find_map(|call| {
        let is_head = |found: &&Use<'_>| found.reference.range.start == call.head.range.start;
        // What a forced character types is no more than that character could type anyway.
        let is_own = call.route != Route::Forced;
        if let Some(found) = typed_in(&call.head.range)
            .filter(|found| is_own && is_head(found) && matches!(call.action, Action::Computed))
        {
            let label = "a player can make the trigger give any command";
            return Some(finding(
                found,
                "is run as a command",
                label,
                "compare it with each command that you allow, and write those out",
            ));
        }
        if let Some(found) =
            call.argument(Argument::Expression).and_then(|word| typed_in(&word.range))
        {
            return Some(finding(
                found,
                "`eval` substitutes them again",
                EVALUATED,
                "use `set`, which stores text as it is",
            ));
        }
        let found = typed_in(&call.argument(Argument::Format)?.range)?;
        Some(finding(
            found,
            "the log takes them as a C format",
            "a player who types `%s%s%s` can crash the game",
            "log that it happened, without the words",
        ))
    });
    let in_chain = || {
        let found =
            line.uses.iter().find(|found| found.pass != Pass::Second && is_typed_chain(found))?;
        Some(finding(
            found,
            "each inner step of a chain goes through `eval`",
            EVALUATED,
            "`set` a variable to each step in turn",
        ))
    };
    let found = in_call.or_else(in_chain);
    cx.found.findings.extend(found);
}

fn is_typed_chain(found: &Use<'_>) -> bool {
    let inner = found.steps.split_last().map_or(&[][..], |(_, inner)| inner);
    inner.iter().any(|(of, field)| {
        of.may_be(Holds::TYPED)
            && matches!(field, Found::Field(field) if field.gives == Value::Same)
    })
}
