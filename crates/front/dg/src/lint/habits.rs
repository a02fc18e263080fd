//! Sums up a mistake that a whole world makes, where a fork may have made it no mistake.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Findings, Rule};

use super::repeats::with_others;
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

pub(super) fn flush(all: Vec<Diagnostic>, findings: &mut Findings) {
    let mut groups: Vec<Vec<Diagnostic>> = Vec::new();
    let mut places = FxHashMap::default();
    for finding in all {
        if !CHANGED_BY_FORKS.contains(&finding.rule) {
            findings.push(finding);
            continue;
        }
        let place =
            *places.entry((finding.rule.name, finding.label.clone())).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(finding);
    }
    for group in groups {
        if group.len() <= MOST_MISTAKES {
            findings.extend(group);
        } else {
            let count = format!("and {} more like it", group.len() - 1);
            findings.extend(with_others(group, &count).map(|first| {
                let help = format!(
                    "if this works in your game, allow `{}` in `trigc.toml`",
                    first.rule.name
                );
                Diagnostic { fix: None, ..first.help(help) }
            }));
        }
    }
}
