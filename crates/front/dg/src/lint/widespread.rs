//! Marks a mistake that a whole world makes, where a fork may have made it no mistake.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Findings, Rule};

use crate::rules;

/// The rules about behaviour that some fork is known to have changed.
const CHANGED_BY_FORKS: [&Rule; 9] = [
    rules::BAD_ARGUMENT,
    rules::BAD_WAIT,
    rules::ENTITY_AS_NUMBER,
    rules::MISLEADING_ARITHMETIC,
    rules::MISSING_NOP,
    rules::SCRIPT_COMMAND_TYPED,
    rules::TRIGGER_NEVER_FIRES,
    rules::UNMATCHABLE_ARGUMENT_LIST,
    rules::WRONG_KIND_ATTACHED,
];

/// No world would be playable with more findings than this of one rule and one consequence.
const MOST_MISTAKES: usize = 60;

pub(super) fn flush(mut all: Vec<Diagnostic>, findings: &mut Findings) {
    let mut groups: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for finding in all.iter_mut().filter(|it| CHANGED_BY_FORKS.contains(&it.rule)) {
        groups.entry((finding.rule.name, finding.label.clone())).or_default().push(finding);
    }
    for finding in groups.into_values().filter(|group| group.len() > MOST_MISTAKES).flatten() {
        let rule = finding.rule.name;
        finding.help = Some(format!("if this works in your game, allow `{rule}` in `trigc.toml`"));
        (finding.fix, finding.is_widespread) = (None, true);
    }
    findings.extend(all);
}
