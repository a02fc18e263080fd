//! A trigger that waits to be enabled, when nothing that can itself run enables it.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::Findings;
use trigc_ir::TriggerId;
use trigc_ir::level::{Behaviour, Control, Next, Quotes, Start, Subject, Words};

use crate::undefined::Use;
use crate::wording::Facts;
use crate::{Check, Flow, Influences, Premises};

fn waits_to_be_enabled(behaviour: &Behaviour) -> bool {
    let sleeps = || behaviour.steps.values().iter().any(|step| step.next == Next::Sleep);
    behaviour.never_enabled.is_some()
        && (behaviour.start == Start::Off || behaviour.start == Start::On && sleeps())
}

pub(crate) fn never_enabled(cx: &Check<'_>, enabled: Vec<TriggerId>, findings: &mut Findings) {
    let level = &cx.module.level;
    let waiting = level.triggers.iter().filter(|(_, it)| waits_to_be_enabled(&it.behaviour));
    let mut waiting = waiting.peekable();
    if waiting.peek().is_none() {
        return;
    }
    // An enabler whose own event or guard is impossible has a finding of its own.
    let premises = Premises { needs_are_met: true, enabled, ..Premises::default() };
    let (flow, influences) = (Flow::given(level, &premises), Influences::of(level));
    let words = Words::new(level, cx.sources, Quotes::Back);
    let mut of_groups = FxHashMap::default();
    for (id, trigger) in waiting.filter(|(id, _)| flow.is_woken(*id).is_empty()) {
        let Some(wording) = &trigger.behaviour.never_enabled else { continue };
        let name = trigc_diagnostics::bytes_of(&trigger.name);
        let facts = Facts { name: &name, trigger: Some(id), ..Facts::default() };
        let finding = cx.word(wording, trigger.head, &facts);
        let groups = influences.groups(id.into()).iter().map(|&group| Subject::Item(group));
        let enabler = std::iter::once(id.into()).chain(groups).find_map(|target| {
            let mut enablers = influences.switches(target, Control::Enable);
            *of_groups.entry(target).or_insert_with(|| enablers.next())
        });
        findings.push(match enabler.map(|site| (site.subject, site.step(level).says.span)) {
            Some((from, span)) if from == id.into() => {
                finding.related(span, "it cannot enable itself while it is off")
            }
            Some((from, span)) => finding
                .related(span, format!("{} would enable it, but never runs", words.name(from))),
            None => finding,
        });
    }
}

/// The triggers that a misspelt enable was surely meant for. The misspelling is the one finding.
pub(crate) fn meant(cx: &Check<'_>, uses: &[Use<'_>]) -> Vec<TriggerId> {
    let symbols = &cx.module.level.symbols;
    let is_misspelt_enable = |(reference, _): &&Use<'_>| {
        symbols.relations[reference.relation].effect == trigc_ir::Effect::Enable
            && cx.index.seen_by(symbols, reference).next().is_none()
    };
    let groups: FxHashSet<_> = uses.iter().filter(is_misspelt_enable).map(|it| it.1).collect();
    groups.into_iter().flat_map(|group| cx.triggers_in(group)).collect()
}
