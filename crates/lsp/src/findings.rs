//! Findings as the protocol's diagnostics, sent only where the editor's copy is out of date.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use lsp_types::{
    Code, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams, Range, Uri,
};
use trigc_diagnostics::{Diagnostic, Related, Severity, printable};

use crate::features::View;
use crate::workspace::Workspace;

/// What the editor was last sent for each file that is open or has findings.
#[derive(Default)]
pub(crate) struct Published {
    files: BTreeMap<PathBuf, PublishDiagnosticsParams>,
}

impl Published {
    /// The messages to send. Each new version of a document gets one, even if it says the same,
    /// since an editor moves or drops the old ranges as it sees fit. Those come last, so that
    /// whoever waits for one has the whole project's findings.
    pub(crate) fn update(&mut self, workspace: &Workspace) -> Vec<PublishDiagnosticsParams> {
        let before = std::mem::take(&mut self.files);
        for (path, document) in workspace.documents() {
            self.files.insert(path.clone(), blank(document.uri.clone(), Some(document.version)));
        }
        workspace.analyses().for_each(|analysis| self.add(View::new(workspace, analysis)));

        let is_gone = |path: &PathBuf, uri| self.files.get(path).is_none_or(|now| now.uri != uri);
        let gone = before.iter().filter(|(path, old)| is_gone(path, old.uri.clone()));
        let cleared = gone.map(|(_, old)| blank(old.uri.clone(), None));
        let mut news: Vec<_> =
            self.files.iter().filter(|(path, now)| before.get(*path) != Some(now)).collect();
        news.sort_by_key(|(path, now)| {
            before.get(*path).and_then(|old| old.version) != now.version
        });
        cleared.chain(news.into_iter().map(|(_, now)| now.clone())).collect()
    }

    fn add(&mut self, view: View) {
        let View { workspace, analysis } = view;
        for findings in analysis.compilation.findings.chunk_by(|a, b| a.span.file == b.span.file) {
            let file = findings[0].span.file;
            let mut shown = findings.iter().filter(|finding| workspace.shows(finding)).peekable();
            if shown.peek().is_some()
                && workspace.is_owner(analysis, file)
                && let Some((path, uri)) = workspace.spelling(analysis, file)
            {
                let file = self.files.entry(path.to_owned()).or_insert_with(|| blank(uri, None));
                file.diagnostics.extend(shown.map(|finding| diagnostic(view, finding)));
            }
        }
    }
}

fn blank(uri: Uri, version: Option<i32>) -> PublishDiagnosticsParams {
    PublishDiagnosticsParams { uri, version, diagnostics: Vec::new() }
}

pub(crate) fn diagnostic(view: View, finding: &Diagnostic) -> lsp_types::Diagnostic {
    let Diagnostic { span, label, help, .. } = finding;
    // An editor cannot open a member of an archive, so its findings go on the archive.
    let (range, mut message) = match &view.analysis.origin(span.file).member {
        None => (view.analysis.range(*span), finding.message.clone()),
        Some(member) => {
            let line = view.sources().line_number(*span);
            (Range::default(), format!("{member}:{line}: {}", finding.message))
        }
    };
    message = printable(&message).into_owned();
    label.iter().for_each(|label| _ = write!(message, "\n{}", printable(label)));
    help.iter().for_each(|help| _ = write!(message, "\nhelp: {}", printable(help)));
    let (linked, spelt_out) =
        match !finding.related.is_empty() && view.workspace.support.related_places() {
            true => (&finding.related[..], &[][..]),
            false => (&[][..], &finding.related[..]),
        };
    for Related { span, message: what } in spelt_out {
        _ = write!(message, "\n{}", printable(&format!("{}: {what}", view.place_name(*span))));
    }
    let located = |Related { span, message }: &Related| {
        Some(DiagnosticRelatedInformation {
            location: view.location(*span)?,
            message: printable(message).into_owned(),
        })
    };
    let related: Vec<_> = linked.iter().filter_map(located).collect();
    lsp_types::Diagnostic {
        range,
        severity: Some(match finding.severity {
            Severity::Note => DiagnosticSeverity::Information,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Error | Severity::Fatal => DiagnosticSeverity::Error,
        }),
        code: Some(Code::String(finding.rule.name.into())),
        source: Some("trigc".into()),
        message: message.into(),
        related_information: Some(related).filter(|related| !related.is_empty()),
        ..Default::default()
    }
}
