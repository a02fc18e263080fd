//! Sums up the findings that a whole project repeats, once its baseline has taken out the old ones.

use std::collections::HashMap;

use trigc_diagnostics::{Cause, Diagnostic, Span};

use crate::Compilation;

/// So few are worth reading one by one.
const MOST_LISTED: usize = 10;

impl Compilation {
    /// Leaves one finding to stand for each [cause](Diagnostic::cause) and each
    /// [widespread mistake](Diagnostic::is_widespread).
    pub fn sum_up_widespread(&mut self) {
        let key = |it: &Diagnostic| {
            let (file, rule, label) = match &it.cause {
                Some(Cause::Repetition) => (Some(it.span.file), it.rule.name, it.label.clone()),
                Some(Cause::Lack(_)) => (Some(it.span.file), it.rule.name, None),
                Some(Cause::Setting(_)) => (None, "", None),
                None if it.is_widespread => (None, it.rule.name, it.label.clone()),
                None => return None,
            };
            Some((it.cause.clone(), it.severity, file, rule, label))
        };
        let mut places: HashMap<_, Vec<Span>> = HashMap::new();
        for finding in &self.findings {
            let Some(key) = key(finding) else { continue };
            places.entry(key).or_default().push(finding.span);
        }
        places.retain(|(cause, ..), spans| {
            spans.len() > if cause.is_some() { 1 } else { MOST_LISTED }
        });
        let sum_up = |finding: Diagnostic| {
            let group = key(&finding).and_then(|key| places.get_mut(&key));
            let Some(spans) = group.map(std::mem::take) else { return Some(finding) };
            let (_, others) = spans.split_first()?;
            let count = format!("and {} more like it", others.len());
            Some(finding.with_others(&count, others.iter().copied()))
        };
        self.findings = self.findings.drain(..).filter_map(sum_up).collect();
    }
}
