//! Globals that are asked for or deleted but never stored, and one that is stored onto itself.

use trigc_dg_text::{Range, Verb};
use trigc_diagnostics::{Diagnostic, Severity, quote};

use super::repeats::Manner;
use super::{Context, Extent};
use crate::analysis::{Found, Name, Parsed, Script};
use crate::rules;
use crate::syntax::LineId;
use crate::vocabulary::Argument;

pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>, line: &Parsed<'_>) {
    let steps = line.uses.iter().flat_map(|found| found.reference.steps.iter().zip(&found.steps));
    for (step, (_, known)) in steps {
        if let (Found::Field(field), Some(range)) = (known, &step.argument)
            && field.parameter.is_some_and(|it| it.argument == Argument::Variable)
        {
            never_stored(cx, script, line, range, "this always gives 0");
        }
    }
    if let Some(word) = line.statement_argument(Argument::Variable) {
        match line.verb() {
            Some(Verb::Unset) if script.has_local(line.text(&word.range)) => {}
            Some(Verb::Unset | Verb::RemoteDelete) => {
                never_stored(cx, script, line, &word.range, "nothing is deleted")
            }
            _ => {}
        }
    }
}

fn never_stored(
    cx: &mut Context<'_>,
    script: &Script<'_>,
    line: &Parsed<'_>,
    range: &Range,
    label: &str,
) {
    let name = line.text(range);
    let is_unknown =
        !name.is_empty() && line.literal(range).is_some() && cx.globals.holds(name).is_none();
    if !is_unknown || cx.extent == Extent::Part {
        return;
    }
    cx.report_word(
        Manner::Unknown,
        rules::NEVER_STORED,
        name,
        (script.trigger.span, line.span(range)),
        |cx| {
            let message = format!("no script stores {}", quote(name));
            let finding =
                Diagnostic::new(rules::NEVER_STORED, line.span(range), message).label(label);
            match cx.suggestions.nearest(name, cx.stored_names(name)) {
                None if script.written.contains(name) => {
                    finding.help("this trigger sets it; store it with `remote` or `global`")
                }
                None if cx.extent == Extent::Unknown => finding
                    .severity(Severity::Note)
                    .help("another file may store it; check the whole world to be sure"),
                None if line
                    .verb()
                    .is_some_and(|it| matches!(it, Verb::Unset | Verb::RemoteDelete)) =>
                {
                    finding.help("remove this line").harmless_if(true)
                }
                None => finding.help("store it with `remote`, where the player earns it"),
                meant => cx.suggest(finding, meant),
            }
        },
    );
}

/// `remote` frees the old value before it copies the new one, and here the two are the same.
pub(super) fn check_remote_to_self(cx: &mut Context<'_>, script: &Script<'_>) {
    for (id, line) in script.iter().filter(|(_, line)| line.verb() == Some(Verb::Remote)) {
        if let Some(Name::Exact(name)) = line.written_global()
            && line.names_own_id()
            && may_be_global_at(cx, script, name, id)
        {
            let message = format!("{} is the owner's own global here", quote(name));
            let finding = Diagnostic::new(rules::REMOTE_ONTO_ITSELF, line.line.span(), message)
                .label("the game frees the value and then copies it, which stores garbage")
                .help("remove this line; the owner has the variable already");
            cx.report(finding);
        }
    }
}

/// Whether some path leads from `global name` to `line` with no new local of that name on it, or
/// the trigger has no such local at all.
fn may_be_global_at(cx: &Context<'_>, script: &Script<'_>, name: &[u8], line: LineId) -> bool {
    if !script.has_local(name) {
        return cx.globals.with_value.contains(name);
    }
    let moves = |it: &Parsed<'_>| {
        it.verb() == Some(Verb::Global)
            && matches!(it.written_global(), Some(Name::Exact(it)) if it.eq_ignore_ascii_case(name))
    };
    let starts = script.iter().filter(|it| moves(it.1)).map(|it| it.0).collect();
    script.flow.reach(starts, |id| !script.lines[id.0].writes(name))[line.0]
}
