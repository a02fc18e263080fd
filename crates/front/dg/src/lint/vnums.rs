//! Trigger vnums that the engine's binary search over 16-bit numbers cannot find.

use rustc_hash::FxHashSet;
use trigc_diagnostics::Diagnostic;
use trigc_ir::Listing;

use super::Context;
use super::repeats::Manner;
use crate::rules;
use crate::symbols::Catalogue;
use crate::syntax::Trigger;

pub(super) fn check(cx: &mut Context<'_>, catalogue: &Catalogue<'_>) {
    let triggers = &catalogue.world.triggers;
    let mut seen = FxHashSet::default();
    let mut previous: Option<&Trigger<'_>> = None;
    for trigger in triggers {
        too_large(cx, trigger);
        let kind = cx.target.numbers_kinds_apart().then_some(trigger.kind);
        // A vnum that is defined twice is reported as that, by the shared check.
        let is_new = seen.insert((kind, trigger.vnum.value));
        if let Some(previous) =
            previous.filter(|previous| is_new && is_loaded_in_order(catalogue, previous, trigger))
        {
            out_of_order(cx, previous, trigger);
        }
        previous = Some(trigger);
    }
}

fn is_loaded_in_order(
    catalogue: &Catalogue<'_>,
    first: &Trigger<'_>,
    second: &Trigger<'_>,
) -> bool {
    let is_listed = |trigger: &Trigger<'_>| catalogue.listing(trigger.span.file) == Listing::Listed;
    first.span.file == second.span.file
        || (is_listed(first) && is_listed(second) && !catalogue.target.numbers_kinds_apart())
}

fn out_of_order(cx: &mut Context<'_>, previous: &Trigger<'_>, trigger: &Trigger<'_>) {
    let (before, vnum) = (previous.vnum.value, trigger.vnum.value);
    if vnum > before {
        return;
    }
    let help = if previous.span.file == trigger.span.file {
        "move or renumber it, so that the vnums rise down the file"
    } else {
        "list the files in `index` so that the vnums rise from each to the next"
    };
    let finding = Diagnostic::new(
        rules::VNUM_OUT_OF_ORDER,
        trigger.vnum.span,
        format!("trigger {vnum} comes after trigger {before}"),
    )
    .label("the game may not find it, or the triggers around it")
    .related(previous.vnum.span, "this one is loaded first")
    .help(help);
    cx.report(finding);
}

fn too_large(cx: &mut Context<'_>, trigger: &Trigger<'_>) {
    let highest = cx.vocabulary.highest_vnum;
    if trigger.vnum.value.0 > highest {
        let place = (trigger.span, trigger.vnum.span);
        cx.report_word(Manner::Unknown, rules::VNUM_TOO_LARGE, b"", place, |cx| {
            let message = format!(
                "{} is past {highest}, the highest vnum that the game can hold",
                cx.quote(trigger.vnum.span)
            );
            Diagnostic::new(rules::VNUM_TOO_LARGE, trigger.vnum.span, message)
                .label("it is stored as another number, or ends the file")
                .help("give it a lower vnum")
        });
    }
}
