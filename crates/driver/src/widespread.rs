//! Sums up the findings that a whole project repeats, once its baseline has taken out the old ones.

use std::collections::HashMap;

use trigc_diagnostics::{Diagnostic, Span};

use crate::Compilation;

/// So few are worth reading one by one.
const MOST_LISTED: usize = 10;

impl Compilation {
    /// Leaves one finding to stand for each [widespread mistake](Diagnostic::is_widespread).
    pub fn sum_up_widespread(&mut self) {
        let key = |it: &Diagnostic| (it.rule.name, it.severity, it.label.clone());
        let mut places: HashMap<_, Vec<Span>> = HashMap::new();
        for finding in self.findings.iter().filter(|it| it.is_widespread) {
            places.entry(key(finding)).or_default().push(finding.span);
        }
        places.retain(|_, spans| spans.len() > MOST_LISTED);
        let sum_up = |finding: Diagnostic| {
            let group = finding.is_widespread.then(|| places.get_mut(&key(&finding))).flatten();
            let Some(spans) = group.map(std::mem::take) else { return Some(finding) };
            let (_, others) = spans.split_first()?;
            let count = format!("and {} more like it", others.len());
            Some(finding.with_others(&count, others.iter().copied()))
        };
        self.findings = self.findings.drain(..).filter_map(sum_up).collect();
    }
}
