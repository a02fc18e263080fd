//! Triggers that are attached to another kind of owner than they were written for.

use trigc_diagnostics::{Diagnostic, Span, Spanned};

use super::Context;
use crate::rules;
use crate::symbols::Catalogue;
use crate::syntax::{Kind, Vnum};

pub(super) fn check(cx: &mut Context<'_>, catalogue: &Catalogue<'_>) {
    for attachment in catalogue.world.attachments() {
        let owner = attachment.owner.map(|owner| owner.value);
        check_one(cx, catalogue, attachment.trigger, attachment.kind, owner);
    }
}

pub(super) fn check_one(
    cx: &mut Context<'_>,
    catalogue: &Catalogue<'_>,
    vnum: Spanned<Vnum>,
    kind: Kind,
    owner: Option<Vnum>,
) {
    let Some(trigger) = catalogue.trigger(vnum.value, kind) else { return };
    if trigger.kind == kind || trigger.kind.owner().is_none() || kind.owner().is_none() {
        return;
    }
    let owner = owner
        .map_or_else(|| kind.with_article().to_owned(), |owner| format!("{} {owner}", kind.noun()));
    let message = format!("{} trigger {} is attached to {owner}", trigger.kind.noun(), vnum.value);
    let names: Vec<_> = cx
        .vocabulary
        .types_of(kind, trigger.header.types)
        .map(|known| known.name.as_str())
        .collect();
    let label = match &names[..] {
        [] => {
            format!("its type letters mean nothing for {}, so it never runs", kind.with_article())
        }
        names => format!("here it runs as {} {} trigger", kind.with_article(), names.join(" and ")),
    };
    let header: Span = trigger.header.kind.map_or(trigger.header.span, |kind| kind.span);
    let finding = Diagnostic::new(rules::WRONG_KIND_ATTACHED, vnum.span, message)
        .label(label)
        .related(header, format!("it is written for {}", trigger.kind.with_article()))
        .help("attach another trigger, or change the first number of this one's header");
    cx.report(finding);
}
