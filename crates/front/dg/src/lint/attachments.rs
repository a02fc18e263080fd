//! Triggers that are attached to another kind of owner than they were written for, or detached
//! from an owner that never has them.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_dg_text::Verb;
use trigc_diagnostics::{Diagnostic, Span, Spanned};
use trigc_ir::Listing;

use super::{Context, Report};
use crate::analysis::Script;
use crate::rules;
use crate::symbols::Catalogue;
use crate::syntax::{Kind, Vnum};
use crate::vocabulary::Argument;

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

/// What one file's triggers attach, and detach from their own owners.
#[derive(Default)]
pub(super) struct Changes {
    attached: Vec<Vnum>,
    /// Whether it attaches a trigger that is only known at run time.
    attaches_any: bool,
    /// The trigger that detaches, its kind, and the one that it names.
    detached: Vec<(Vnum, Kind, Spanned<Vnum>)>,
}

impl Changes {
    pub(super) fn note(&mut self, script: &Script<'_>) {
        for line in &script.lines {
            if let Some(word) = line.statement_argument(Argument::Trigger) {
                let vnum = line.number(&word.range).map(Vnum);
                self.attaches_any |= vnum.is_none();
                self.attached.extend(vnum);
            } else if line.verb() == Some(Verb::Detach)
                && line.names_own_id()
                && let Some(word) = line.statement_argument(Argument::Attached)
                && let Some(vnum) = line.detached_vnum(word)
            {
                let named = Spanned::new(Vnum(vnum), line.span(&word.range));
                self.detached.push((script.trigger.vnum.value, script.kind(), named));
            }
        }
    }
}

pub(super) fn check_detached(cx: &mut Context<'_>, catalogue: &Catalogue<'_>, reports: &[&Report]) {
    let changes = || reports.iter().map(|report| &report.changes);
    let by_scripts: FxHashSet<_> = changes().flat_map(|it| &it.attached).collect();
    let mut owners = FxHashMap::<_, FxHashSet<_>>::default();
    for attachment in catalogue.world.attachments() {
        let owner = (attachment.kind, attachment.owner.map(|owner| owner.value));
        owners.entry(attachment.trigger.value).or_default().insert(owner);
    }
    for &(own, kind, named) in changes().filter(|it| !it.attaches_any).flat_map(|it| &it.detached) {
        let Some(other) = catalogue.trigger(named.value, kind).filter(|_| named.value != own)
        else {
            continue;
        };
        let is_apart = match (owners.get(&own), owners.get(&named.value)) {
            // A file that is not checked may attach it.
            _ if matches!(
                catalogue.listing(named.span.file),
                Listing::Partial | Listing::Excerpt
            ) =>
            {
                false
            }
            _ if by_scripts.contains(&named.value) => false,
            (Some(ours), Some(theirs)) => !by_scripts.contains(&own) && ours.is_disjoint(theirs),
            (_, Some(theirs)) => theirs.iter().all(|owner| owner.0 != kind),
            (_, None) => other.kind != kind || catalogue.knows_owners_of(other),
        };
        if is_apart {
            let message = format!("the owner of trigger {own} never has trigger {}", named.value);
            let finding = Diagnostic::new(rules::DETACH_OF_ABSENT_TRIGGER, named.span, message)
                .label("nothing is detached")
                .help(format!("to detach this trigger itself, write `{own}`"));
            cx.report(finding);
        }
    }
}
