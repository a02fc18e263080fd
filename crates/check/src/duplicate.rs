//! A name that is defined twice where both definitions can be live together.

use trigc_diagnostics::Findings;
use trigc_ir::{Definition, IdVec, Presence};

use crate::{Check, GroupId};

/// How many different presences of one name are remembered, which keeps the pass linear.
const MOST_PRESENCES: usize = 256;

pub(crate) fn duplicate(cx: &Check<'_>, findings: &mut Findings) {
    let symbols = &cx.module.level.symbols;
    let mut earlier: IdVec<GroupId, Vec<&Definition>> = cx.index.table(|_| Vec::new());
    // The engine's own names come before any script's, whenever the front-end added them.
    let built_in = symbols.definitions.iter().filter(|(_, it)| it.span.is_none());
    let written = symbols.definitions.iter().filter(|(_, it)| it.span.is_some());
    for (id, definition) in built_in.chain(written) {
        let Some(wording) = &symbols.namespaces[definition.namespace].duplicate else { continue };
        let groups = cx.index.groups_of(id);
        if groups.iter().all(|&group| cx.index.members(group).len() == 1) {
            continue;
        }
        let visible = cx.index.look_up(definition.namespace, definition.key, definition.scope);
        let mut rivals = visible.flat_map(|group| &earlier[group]);
        if let Some(first) = rivals.find(|first| overlap(first.presence, definition.presence))
            && let Some(span) = definition.span
        {
            let finding = cx.word(wording, span, &cx.about_definition(definition));
            findings.push(match first.span {
                Some(first) => finding.related(first, "first defined here"),
                None => finding,
            });
        }
        for group in groups {
            let kept = &mut earlier[group];
            if kept.len() < MOST_PRESENCES
                && kept.iter().all(|it| it.presence != definition.presence)
            {
                kept.push(definition);
            }
        }
    }
}

fn overlap(first: Presence, second: Presence) -> bool {
    let cases = |presence| match presence {
        Presence::Always | Presence::Contingent => [u32::MAX; 3],
        Presence::Sometimes(cases) => cases,
        Presence::Never => [0; 3],
    };
    cases(first).into_iter().zip(cases(second)).all(|(first, second)| first & second != 0)
}
