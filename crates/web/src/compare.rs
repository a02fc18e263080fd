//! What differs in meaning between an old version and the files as they now are.

use anyhow::Result;
use serde_json::{Value, json};
use trigc_diagnostics::printable;
use trigc_driver::Compilation;
use trigc_ir::Goal;
use trigc_listing::diff::{Change, Diff, Finding, Version};

use crate::Workspace;

impl Workspace {
    /// With no old version, the files as they were opened stand for one.
    pub(crate) fn compare(&self) -> Result<Value> {
        let unedited = self.files.without_edits();
        let old = if self.old_files.tops().is_empty() { &unedited } else { &self.old_files };
        let old = self.compile(&old.project(&self.settings)?, Goal::Check)?;
        let new = self.compile(&self.project()?, Goal::Check)?;
        let diff = Diff::new(&version(&old), &version(&new));

        let shown = |text: String| printable(&text).into_owned();
        let change = |it: &Change| {
            let lines = Vec::from_iter(it.excerpt().map(shown));
            json!({"heading": shown(it.heading()), "location": it.location.clone().map(shown), "lines": lines})
        };
        let lines = |all: &[Finding]| Vec::from_iter(all.iter().map(|it| shown(it.line())));
        let lost = diff.lost_wins.iter().map(|it| shown(format!("{}: {}", it.unit, it.message)));
        let is_unread = |it: &Compilation| {
            it.findings.iter().any(|found| found.stops_reading && found.severity.is_error())
        };
        Ok(json!({
            "summary": diff.summary(),
            "isWhole": !is_unread(&old) && !is_unread(&new),
            "changes": Vec::from_iter(diff.changes.iter().map(change)),
            "lostWins": Vec::from_iter(lost),
            "newFindings": lines(&diff.new_findings),
            "goneFindings": lines(&diff.gone_findings),
        }))
    }
}

fn version(compilation: &Compilation) -> Version<'_> {
    let Compilation { sources, findings, .. } = compilation;
    Version { modules: compilation.parts(), sources, findings }
}
