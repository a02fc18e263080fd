//! Results that the game never hears of, and lines that run after a trigger is over.

use trigc_dg_text::Verb;
use trigc_diagnostics::{Diagnostic, Severity};

use super::Context;
use super::paths::{Path, Paths, result};
use crate::analysis::{Origin, Parsed, Script, Word};
use crate::rules;
use crate::syntax::{LineId, LineKind};
use crate::vocabulary::{Argument, Audience, Quirk, Runs};

pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>) {
    let paths = Paths::new(script);
    let mut late = None;
    for (id, line) in script.iter() {
        match line.verb() {
            Some(Verb::Return) => {
                // Moving the wait mends every `return` after it, so one finding is enough.
                late = late.or_else(|| too_late(cx, script, line, paths.at(id)));
                cx.found.findings.extend(taken_for_exit(script, id));
            }
            Some(Verb::Wait) if paths.at(id).any(|path| !path.has(Path::WAITED)) => {
                cx.found.findings.extend(wait_in_death(script, id))
            }
            Some(Verb::Detach) if detaches_itself(script, line) => {
                cx.found.findings.extend(after_detaching(cx, script, id))
            }
            _ => {}
        }
    }
    cx.found.findings.extend(late);
    swallowed_command(cx, script, &paths);
    damage_without_result(cx, script, &paths);
}

fn too_late(
    cx: &Context<'_>,
    script: &Script<'_>,
    line: &Parsed<'_>,
    mut paths: impl Iterator<Item = Path> + Clone,
) -> Option<Diagnostic> {
    let known = script.types.iter().find(|known| !known.result.is_empty())?;
    let would_change = |path: Path| match result(line) {
        Some(0) => !path.has(Path::ZERO),
        Some(1) => path.has(Path::ZERO),
        _ => true,
    };
    let span = line.line.span();
    if paths.clone().all(|path| path.has(Path::WAITED)) && paths.clone().any(would_change) {
        let label = if result(line) == Some(0) {
            format!("so this never {}", known.result)
        } else {
            "so this changes nothing".to_owned()
        };
        let finding = Diagnostic::new(
            rules::RETURN_AFTER_WAIT,
            span,
            "the game has taken the trigger's result at its first `wait`",
        );
        return Some(
            finding
                .label(label)
                .help("put `return` before the `wait`; the trigger keeps running after it"),
        );
    }
    let may_be_paused = !cx.vocabulary.has(Quirk::LoopsCountedPerRun)
        && paths
            .any(|path| path.has(Path::LOOPED) && !path.has(Path::WAITED) && would_change(path));
    may_be_paused.then(|| {
        Diagnostic::new(rules::RETURN_AFTER_WAIT, span, "a loop comes before this `return`, and the game pauses a loop at every 30th pass, counted over all runs")
            .label("now and then the game takes the result before it gets here")
            .help("put `return` before the loop")
    })
}

/// `if`, `return`, `end` and then more to do: a guard as other languages write it.
fn taken_for_exit(script: &Script<'_>, id: LineId) -> Option<Diagnostic> {
    let is_code = |line: &&Parsed<'_>| line.line.kind != LineKind::Comment;
    let before = script.lines[..id.0].iter().rfind(is_code)?;
    let mut after = script.lines[id.0 + 1..].iter().filter(is_code);
    let is_guard =
        matches!(before.line.kind, LineKind::If { .. }) && after.next()?.line.kind == LineKind::End;
    let next = after
        .next()
        .filter(|next| is_guard && !next.calls.is_empty() && next.verb() != Some(Verb::Halt))?;
    let finding = Diagnostic::new(
        rules::RETURN_DOES_NOT_EXIT,
        script.lines[id.0].line.span(),
        "`return` sets the trigger's result, and does not end it",
    )
    .related(next.line.span(), "this still runs")
    .help("add `halt` after it");
    Some(finding)
}

fn wait_in_death(script: &Script<'_>, id: LineId) -> Option<Diagnostic> {
    let is_death = !script.is_foreign && script.types.iter().all(|known| known.name == "Death");
    let has_more = script.lines[id.0 + 1..].iter().any(|line| !line.calls.is_empty());
    (is_death && has_more).then(|| {
        Diagnostic::new(
            rules::WAIT_IN_DEATH,
            script.lines[id.0].line.span(),
            "a Death trigger cannot wait",
        )
        .label("the mob is gone by then, so the lines after this never run")
        .help("remove the wait, or load an object that does the rest")
    })
}

/// A trigger that has detached itself runs on to its next wait, but its variables have been freed.
fn after_detaching(cx: &Context<'_>, script: &Script<'_>, id: LineId) -> Option<Diagnostic> {
    let detach = script.lines[id.0].line.span();
    let straight = script.lines[id.0 + 1..].iter().filter(|it| it.line.kind != LineKind::Comment);
    let mut has_waited = false;
    for line in straight.take_while(|it| it.is_work()) {
        let has_variable = line.written.or(line.written_global()).is_some()
            || line.uses.iter().any(|it| matches!(it.origin, Origin::Local | Origin::Global));
        let label = if has_waited {
            "this never runs, because the trigger does not come back from its wait"
        } else if has_variable {
            "the game has freed the trigger's variables by now, and may crash"
        } else {
            has_waited = line.verb() == Some(Verb::Wait);
            continue;
        };
        let message = format!("this line comes after {}", cx.quote(detach));
        let finding = Diagnostic::new(rules::LINE_AFTER_END, line.line.span(), message)
            .label(label)
            .related(detach, "the trigger detaches itself here")
            .help("make `detach` the last thing that the trigger does");
        return Some(finding);
    }
    None
}

fn detaches_itself(script: &Script<'_>, line: &Parsed<'_>) -> bool {
    let is_this = |which: &Word| {
        line.text(&which.range).eq_ignore_ascii_case(b"all")
            || line.number(&which.range) == Some(script.trigger.vnum.value.0)
    };
    line.names_own_id() && line.statement_argument(Argument::Attached).is_some_and(is_this)
}

fn swallowed_command(cx: &mut Context<'_>, script: &Script<'_>, paths: &Paths) {
    let list = &*script.trigger.arglist.bytes;
    let is_silent = |path: Path| !path.has(Path::ACTED | Path::RETURNED);
    let does_something = paths.at(script.flow.exit()).any(|path| path.has(Path::ACTED));
    if !script.is_command()
        || list.is_empty()
        || !does_something
        || !paths.at(script.flow.exit()).any(is_silent)
    {
        return;
    }
    let known =
        cx.vocabulary.player_command(list).filter(|known| known.audience == Audience::Player);
    let label = match known {
        _ if list.starts_with(b"*") => "every other command stops working nearby".to_owned(),
        Some(known) => format!("`{}` stops working nearby, without a word", known.name),
        None => "the player gets no answer at all".to_owned(),
    };
    let finding = Diagnostic::new(
        rules::SWALLOWED_COMMAND,
        script.trigger.arglist.span,
        "this Command trigger can end without doing anything, and still swallows the command",
    )
    .label(label)
    .help("add an `else` with `return 0`, which lets the command go on");
    cx.report(if known.is_some() || list.starts_with(b"*") {
        finding
    } else {
        finding.severity(Severity::Note)
    });
}

fn damage_without_result(cx: &mut Context<'_>, script: &Script<'_>, paths: &Paths) {
    let mut exports = script.types.iter().filter_map(|known| known.export.as_ref());
    let is_damage = exports.any(|export| export.runs == Runs::FirstForDamage);
    if is_damage && paths.at(script.flow.exit()).any(|path| !path.has(Path::RETURNED)) {
        let finding = Diagnostic::new(
            rules::DAMAGE_WITHOUT_RETURN,
            script.trigger.header.types_span,
            "this Damage trigger can end, or wait, without a `return`",
        )
        .label("the hit then does 1 point of damage")
        .help("start with `return %damage%`");
        cx.report(finding);
    }
}
