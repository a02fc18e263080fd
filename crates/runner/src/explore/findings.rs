//! What exploring has found, as findings for CI.

use trigc_check::{SCRIPT_FAULT, TRAP};
use trigc_diagnostics::{Diagnostic, Severity};

use super::Explored;

impl Explored<'_> {
    /// A level that cannot be won is an error here, since that is what was asked.
    pub fn findings(&self) -> Vec<Diagnostic> {
        let proof = self.found.proof.iter().map(|it| it.finding().severity(Severity::Error));
        let traps = self.found.traps.iter().enumerate().map(|(index, trap)| {
            let deeds: Vec<_> =
                trap.walkthrough.chapters.iter().map(|it| it.deed.as_str()).collect();
            let help = match self.written.traps.get(index) {
                Some(path) => format!("`trigc run {path}` plays it"),
                None if deeds.is_empty() => "it happens if the player does nothing".to_owned(),
                None => format!("to get there: {}", deeds.join("; ")),
            };
            Diagnostic::new(TRAP, trap.span, &trap.message)
                .label("the player has to start again")
                .help(help)
        });
        let faults = self
            .found
            .faults
            .iter()
            .map(|(fault, span)| Diagnostic::new(SCRIPT_FAULT, *span, &fault.text));
        let rated = |finding: Diagnostic| {
            let file = finding.span.file;
            let Some(config) = &self.compilation.project_of(file).config else {
                return Some(finding);
            };
            config.rate(&finding, &self.compilation.origins[file]).map(|it| finding.severity(it))
        };
        proof.chain(traps).chain(faults).filter_map(rated).collect()
    }
}
