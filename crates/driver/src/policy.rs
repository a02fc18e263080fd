//! What a project makes of its findings: allowances, rule levels and leniency.

use trigc_diagnostics::{Diagnostic, Edit, Severity, Span};

use crate::allow::Allowances;
use crate::{Compilation, Project};

impl Project {
    /// Applies what the project says about each finding, and puts them in order.
    pub(crate) fn apply_policy(&self, compilation: &mut Compilation, comments: Vec<Span>) {
        let Compilation { sources, origins, findings, trigger_map, .. } = compilation;
        let config = self.config.as_ref();
        let mut allowances = Allowances::new(sources, origins, trigger_map, config, comments);
        findings.retain(|finding| !allowances.allow(finding));
        findings.extend(allowances.into_findings(!self.is_partial()));

        let lenient = self.lenient || config.is_some_and(|config| config.lenient);
        findings.retain_mut(|finding| {
            let origin = &origins[finding.span.file];
            let rated = config.map_or(Some(finding.severity), |it| it.rate(finding, origin));
            finding.severity = match rated {
                None => return false,
                Some(Severity::Error) if lenient => Severity::Warning,
                Some(severity) => severity,
            };
            let is_packed = |edit: &Edit| origins[edit.span.file].member.is_some();
            finding.fix.take_if(|fix| fix.edits.iter().any(is_packed));
            true
        });
        findings.sort_by(|a, b| order(a).cmp(&order(b)));
        // Jobs that share a reference file each report its mistakes.
        findings.dedup_by(|a, b| order(a) == order(b));
    }
}

fn order(finding: &Diagnostic) -> (Span, &str, &str) {
    (finding.span, finding.rule.name, &finding.message)
}
