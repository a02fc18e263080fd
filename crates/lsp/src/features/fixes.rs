//! Quick fixes, and the action that applies every safe fix of a file.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, TextEdit, WorkspaceEdit,
};
use trigc_diagnostics::{Diagnostic, Fix, Safety, Span, quote};
use trigc_driver::apply_fixes;

use super::View;
use crate::documents::shown;
use crate::findings::diagnostic;
use crate::workspace::Workspace;

pub(crate) const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.trigc");

pub(super) fn actions(
    workspace: &Workspace,
    params: CodeActionParams,
) -> Option<Vec<CodeActionOrCommand>> {
    let (view, file) = View::of(workspace, &params.text_document)?;
    let selected = view.analysis.span(file, params.range);
    let is_wanted = |kind: &CodeActionKind| {
        let covers = |wanted: &CodeActionKind| kind.as_str().starts_with(wanted.as_str());
        params.context.only.as_ref().is_none_or(|only| only.iter().any(covers))
    };
    let findings = view.analysis.compilation.findings.iter();
    let shown = findings.filter(|it| it.span.file == file && workspace.shows(it));
    let fixable = shown.filter_map(|finding| Some((finding, finding.fix.as_ref()?)));

    let mut actions = Vec::new();
    if is_wanted(&CodeActionKind::QUICKFIX) {
        let touches = |span: Span| span.start <= selected.end && selected.start <= span.end;
        let near = fixable.clone().filter(|(finding, _)| touches(finding.span));
        actions.extend(near.map(|(finding, fix)| CodeAction {
            title: title(view, finding, fix),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostic(view, finding)]),
            is_preferred: Some(fix.safety == Safety::Safe),
            edit: edit(view, &[fix]),
            ..Default::default()
        }));
    }
    let is_safe_here =
        |fix: &&Fix| fix.safety == Safety::Safe && fix.edits.iter().all(|it| it.span.file == file);
    let safe: Vec<_> = fixable.map(|(_, fix)| fix).filter(is_safe_here).collect();
    // Editors ask at every move of the cursor, and this one's edit may be the whole file.
    let is_asked_for = params.context.only.is_some() || (safe.len() > 1 && !actions.is_empty());
    if is_wanted(&FIX_ALL) && is_asked_for {
        let (title, edit) = ("Apply every safe fix in this file".into(), edit(view, &safe));
        actions.push(CodeAction { title, kind: Some(FIX_ALL), edit, ..Default::default() });
    }
    Some(actions.into_iter().filter(|action| action.edit.is_some()).map(Into::into).collect())
}

fn title(view: View, finding: &Diagnostic, fix: &Fix) -> String {
    let is_short = |bytes: &[u8]| {
        bytes.len() <= 60 && !bytes.trim_ascii().is_empty() && !bytes.contains(&b'\n')
    };
    match &fix.edits[..] {
        [only] if is_short(view.sources().slice(only.span)) && is_short(&only.replacement) => {
            format!(
                "Change {} to {}",
                quote(view.sources().slice(only.span)),
                quote(&only.replacement)
            )
        }
        _ => format!("Fix: {}", finding.help.as_ref().unwrap_or(&finding.message)),
    }
}

/// What `trigc check --fix` would make of these fixes in one file, as a single edit.
fn edit(view: View, fixes: &[&Fix]) -> Option<WorkspaceEdit> {
    let stretch = fixes.iter().flat_map(|fix| &fix.edits).map(|it| it.span).reduce(Span::to)?;
    let before = view.analysis.bytes(stretch.file);
    let (after, _) = apply_fixes(before, fixes.iter().copied());
    let untouched = before.len().checked_sub(stretch.range().end)?;
    let text = after.get(stretch.range().start..after.len().checked_sub(untouched)?)?;
    let location = view.location(stretch)?;
    let edit = TextEdit::new(location.range, shown(text).into_owned());
    Some(WorkspaceEdit::new([(location.uri, vec![edit])].into()))
}
