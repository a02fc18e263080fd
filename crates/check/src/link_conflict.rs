//! A name that may be linked to one end, and is linked to two.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::{Findings, quote};

use crate::Check;
use crate::wording::Facts;

pub(crate) fn link_conflict(cx: &Check<'_>, findings: &mut Findings) {
    let symbols = &cx.module.level.symbols;
    let mut firsts = FxHashMap::default();
    let mut reported = FxHashSet::default();
    for link in &symbols.links {
        let Some(wording) = &symbols.namespaces[link.namespace].link_conflict else { continue };
        let first = *firsts.entry((link.namespace, link.key)).or_insert(link);
        if first.end != link.end && reported.insert((link.namespace, link.key, link.end)) {
            let [first_end, second_end] = [first, link].map(|link| quote(&symbols.names[link.end]));
            let ends = format!("{first_end} and {second_end}");
            let facts = Facts {
                name: &symbols.names[link.key],
                extra: ("ends", &ends),
                ..Facts::default()
            };
            let finding = cx.word(wording, link.span, &facts);
            findings.push(finding.related(first.span, format!("first linked to {first_end} here")));
        }
    }
}
