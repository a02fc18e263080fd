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

use trigc_diagnostics::{Diagnostic, Findings, Rule, Severity, Span};

pub(crate) use facts::Facts;
pub(crate) use file::{SECTIONS, check_encoding, miscased_section};

use crate::analysis::Map;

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
    let mut lint = Lint { map, facts, findings };
    lints.into_iter().for_each(|check| check(&mut lint));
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
