//! A trigger that waits to be enabled, when nothing that can itself run enables it.

use trigc_diagnostics::Findings;
use trigc_ir::{Activity, Effect, IdVec, Reference, TriggerId};

use crate::undefined::Use;
use crate::wording::Facts;
use crate::{Check, GroupId};

pub(crate) fn never_enabled(cx: &Check<'_>, uses: &[Use<'_>], findings: &mut Findings) {
    let (triggers, relations) = (&cx.module.level.triggers, &cx.module.level.symbols.relations);
    let enables =
        |(reference, _): &&Use<'_>| relations[reference.relation].effect == Effect::Enable;
    let enables: Vec<Use<'_>> = uses.iter().filter(enables).copied().collect();
    let enabled = enabled(cx, &enables);
    let enablers = first_enablers(cx, &enables);
    for (id, trigger) in triggers.iter() {
        let Some(wording) = &trigger.never_enabled else { continue };
        if matches!(trigger.activity, Activity::Live | Activity::Standby) || enabled[id] {
            continue;
        }
        let facts = Facts { name: trigger.name.as_bytes(), trigger: Some(id), ..Facts::default() };
        let finding = cx.word(wording, trigger.head, &facts);
        findings.push(match enablers[id] {
            Some(&Reference { from: Some(from), span, .. }) if from == id => {
                finding.related(span, "it cannot enable itself while it is off")
            }
            Some(&Reference { from: Some(from), span, .. }) => finding.related(
                span,
                format!("{} would enable it, but never runs", cx.trigger_name(from)),
            ),
            _ => finding,
        });
    }
}

/// Which triggers an enable reaches, starting from the level and the triggers that need none.
fn enabled(cx: &Check<'_>, enables: &[Use<'_>]) -> IdVec<TriggerId, bool> {
    let triggers = &cx.module.level.triggers;
    let mut held_back: IdVec<TriggerId, Vec<GroupId>> =
        triggers.ids().map(|_| Vec::new()).collect();
    let mut pending = Vec::new();
    for &(reference, group) in enables {
        match reference.from {
            Some(from) if triggers[from].activity == Activity::Dormant => {
                held_back[from].push(group)
            }
            _ => pending.push(group),
        }
    }
    let mut enabled: IdVec<_, _> = triggers.ids().map(|_| false).collect();
    let mut visited = cx.index.table(|_| false);
    while let Some(group) = pending.pop() {
        if !std::mem::replace(&mut visited[group], true) {
            for trigger in cx.triggers_in(group) {
                enabled[trigger] = true;
                pending.append(&mut held_back[trigger]);
            }
        }
    }
    enabled
}

fn first_enablers<'a>(
    cx: &Check<'_>,
    enables: &[Use<'a>],
) -> IdVec<TriggerId, Option<&'a Reference>> {
    let mut enablers: IdVec<_, Option<_>> = cx.module.level.triggers.ids().map(|_| None).collect();
    let mut visited = cx.index.table(|_| false);
    for &(reference, group) in enables {
        if !std::mem::replace(&mut visited[group], true) {
            cx.triggers_in(group)
                .for_each(|trigger| _ = enablers[trigger].get_or_insert(reference));
        }
    }
    enablers
}
