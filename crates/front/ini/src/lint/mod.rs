//! The checks that need the map's syntax or the engines' quirks.
//!
//! Undefined names, never-enabled triggers and rings are in [`symbols`](crate::symbols).

mod buildings;
mod difficulty;
mod endings;
mod events;
mod facts;
mod file;
mod holders;
mod houses;
mod parameters;
mod places;
mod repeating;
mod rows;
mod setup;
mod targets;
mod teams;
mod types;
mod variables;
mod zones;

use trigc_diagnostics::{Cause, Diagnostic, Findings, Rule, Severity, Span};

pub(crate) use facts::Facts;
pub(crate) use file::{SECTIONS, check_encoding, miscased_section};

use crate::analysis::Map;
use crate::rules;

/// The rules that find what was cut from a map, as well as what was forgotten.
const LEFTOVER_RULES: [&Rule; 8] = [
    rules::HOLDERLESS_TAG,
    rules::IMPOSSIBLE_EVENT,
    rules::INCOMPLETE_TEAM,
    rules::NOTHING_ATTACHED,
    rules::NO_EVENTS,
    rules::OFF_AT_EVERY_DIFFICULTY,
    rules::UNATTACHED_TAG,
    rules::UNTAGGED_TRIGGER,
];
/// With more of one kind than this in a map, its author leaves such things there on purpose.
pub(crate) const MOST_OVERSIGHTS: usize = 3;

/// What every lint works with.
struct Lint<'l, 'a> {
    map: &'l Map<'a>,
    facts: &'l Facts<'l, 'a>,
    findings: &'l mut Findings,
}

pub(crate) fn check<'a>(map: &Map<'a>, facts: &Facts<'_, 'a>, findings: &mut Findings) {
    let lints = [
        setup::check,
        file::check,
        rows::check,
        parameters::check,
        houses::check,
        teams::check,
        places::check,
        variables::check,
        holders::check,
        events::check,
        targets::check,
        difficulty::check,
        repeating::check,
        endings::check,
        types::check,
        zones::check,
    ];
    let first = findings.as_slice().len();
    let mut lint = Lint { map, facts, findings };
    lints.into_iter().for_each(|check| check(&mut lint));
    for rule in LEFTOVER_RULES {
        let is_one = |it: &Diagnostic| it.rule.name == rule.name && it.severity > Severity::Note;
        if findings.as_slice()[first..].iter().filter(|it| is_one(it)).count() > MOST_OVERSIGHTS {
            let all = findings.iter_mut().skip(first).filter(|it| is_one(it));
            all.for_each(|it| it.cause = Some(Cause::Repetition));
        }
    }
}

impl Lint<'_, '_> {
    fn report(&mut self, finding: Diagnostic) {
        self.findings.push(finding);
    }
}

/// A finding with the two things that every one says: what is wrong, and what the game does.
fn finding(
    rule: &'static Rule,
    span: Span,
    message: String,
    label: impl Into<String>,
) -> Diagnostic {
    Diagnostic::new(rule, span, message).label(label)
}

/// A fault in something that nothing relies on harms nobody.
pub(crate) fn if_used(is_used: bool) -> Severity {
    if is_used { Severity::Warning } else { Severity::Note }
}
