//! What a project makes of its findings: allowances, rule levels and leniency.

use trigc_diagnostics::{Diagnostic, Edit, Severity, Span};

use crate::allow::Allowances;
use crate::compilation::sort_findings;
use crate::encoding::explain_half_character;
use crate::{Compilation, Project};

impl Compilation {
    /// Applies what each project says about its findings, and puts them in order.
    pub(crate) fn apply_policy(&mut self, comments: Vec<Span>) {
        let mut own_comments = vec![Vec::new(); self.projects.len()];
        comments.into_iter().for_each(|it| own_comments[self.origins[it.file].project].push(it));
        let found = self.take_findings();
        let each = self.projects.iter().zip(found).zip(own_comments);
        let rated =
            each.flat_map(|((project, found), comments)| self.rate(project, found, comments));
        let mut findings: Vec<_> = rated.collect();
        sort_findings(&mut findings);
        for finding in &mut findings {
            self.screen_fix(finding);
            explain_half_character(&self.sources, finding);
        }
        self.findings = findings;
    }

    fn rate(
        &self,
        project: &Project,
        mut findings: Vec<Diagnostic>,
        comments: Vec<Span>,
    ) -> Vec<Diagnostic> {
        let Self { sources, origins, trigger_map, .. } = self;
        let config = project.config.as_ref();
        let mut allowances = Allowances::new(sources, origins, trigger_map, config, comments);
        findings.retain_mut(|finding| {
            let rule = finding.rule;
            finding.stops_reading || finding.retain_places(|span| !allowances.allow(rule, span))
        });
        let is_whole = !project.is_partial()
            && !findings.iter().any(|it| it.stops_reading && it.severity.is_error());
        findings.extend(allowances.into_findings(is_whole));

        let lenient = project.lenient || config.is_some_and(|config| config.lenient);
        findings.retain_mut(|finding| {
            if let Some(config) = config {
                let rate = |span: Span| config.rate(finding, &origins[span.file]);
                let ratings: Vec<_> = finding.places().map(rate).collect();
                let Some(&worst) = ratings.iter().flatten().max() else { return false };
                let mut ratings = ratings.into_iter();
                finding.retain_places(|_| ratings.next().flatten().is_some());
                finding.severity = worst;
            }
            if lenient && finding.severity == Severity::Error && !finding.stops_reading {
                finding.severity = Severity::Warning;
            }
            true
        });
        findings
    }

    /// Takes away a fix that would change nothing, garble text, or change a file that is not ours to.
    fn screen_fix(&mut self, finding: &mut Diagnostic) {
        let is_idle = |edit: &Edit| self.sources.slice(edit.span) == edit.replacement;
        // The game may take half of a character for a mark, and a word may come from a file in
        // another encoding.
        let garbles = |Edit { span, replacement }: &Edit| {
            let source = &self.sources[span.file];
            let is_foreign = source.charset().decode_exactly(replacement).is_none();
            [span.start, span.end].iter().any(|&at| !source.is_between_characters(at))
                || is_foreign && source.first_undecoded().is_none()
        };
        let Some(fix) = &finding.fix else { return };
        let origin = &self.origins[fix.edits.first().map_or(finding.span, |edit| edit.span).file];
        if origin.is_reference || fix.edits.iter().all(is_idle) || fix.edits.iter().any(garbles) {
            finding.fix = None;
        } else if origin.member.is_some() {
            self.fixable_in_archives.push(finding.clone());
            finding.fix = None;
        }
    }
}
