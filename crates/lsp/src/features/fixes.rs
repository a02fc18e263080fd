//! Quick fixes, and the action that applies every safe fix of a file.

use bstr::ByteSlice;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, Command, TextEdit,
    WorkspaceEdit,
};
use trigc_diagnostics::{Diagnostic, Edit, FileId, Fix, Safety, Span, printable, quote};

use super::View;
use crate::findings::diagnostic;
use crate::workspace::Workspace;

/// The command for a fix, in an editor that takes no edit in an action. Its argument is the edit.
pub(crate) const APPLY_FIX: &str = "trigc.applyFix";
pub(crate) const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.trigc");

pub(super) fn actions(
    workspace: &Workspace,
    params: CodeActionParams,
) -> Option<Vec<CodeActionResponse>> {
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
    if is_wanted(&CodeActionKind::QuickFix) {
        let touches = |span: Span| span.start <= selected.end && selected.start <= span.end;
        let near = fixable.clone().filter(|(finding, _)| touches(finding.span));
        actions.extend(near.map(|(finding, fix)| CodeAction {
            title: printable(&title(view, finding, fix)).into_owned(),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostic(view, finding)]),
            is_preferred:
                workspace.support.preferred_actions().then_some(fix.safety == Safety::Safe),
            edit: edit(view, &[fix]),
            ..Default::default()
        }));
    }
    let is_safe_here =
        |fix: &&Fix| fix.safety == Safety::Safe && fix.edits.iter().all(|it| it.span.file == file);
    let safe: Vec<_> = fixable.map(|(_, fix)| fix).filter(is_safe_here).collect();
    // Editors ask at every move of the cursor, and this one may have thousands of edits.
    let is_asked_for = params.context.only.is_some() || (safe.len() > 1 && !actions.is_empty());
    if is_wanted(&FIX_ALL) && is_asked_for {
        let (title, edit) = ("Apply every safe fix in this file".into(), edit(view, &safe));
        actions.push(CodeAction { title, kind: Some(FIX_ALL), edit, ..Default::default() });
    }
    let offer = |action: CodeAction| match action.edit.as_ref()? {
        _ if workspace.support.action_literals() => Some(action.into()),
        edit => workspace.support.applies_edits().then(|| {
            let arguments = Some(vec![serde_json::json!(edit)]);
            Command {
                title: action.title.clone(),
                command: APPLY_FIX.into(),
                arguments,
                ..Default::default()
            }
            .into()
        }),
    };
    Some(actions.into_iter().filter_map(offer).collect())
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

/// Those of `fixes`, which lie in one file, that can be made together and in a sure place.
fn edit(view: View, fixes: &[&Fix]) -> Option<WorkspaceEdit> {
    let stretch = |fix: &Fix| fix.edits.iter().map(|it| it.span).reduce(Span::to);
    let mut fixes: Vec<_> = fixes.iter().filter_map(|fix| Some((stretch(fix)?, fix))).collect();
    fixes.sort_by_key(|&(stretch, _)| stretch);
    let uri = view.location(fixes.first()?.0)?.uri;
    let (mut edits, mut free_from) = (Vec::new(), 0);
    for (stretch, fix) in fixes {
        let own: Option<Vec<_>> = fix.edits.iter().map(|it| text_edit(view, it)).collect();
        if let Some(own) = own.filter(|_| stretch.start >= free_from) {
            edits.extend(own);
            // An insertion at the edge of another edit has no sure order.
            free_from = stretch.end + 1;
        }
    }
    edits.sort_by_key(|edit| edit.range.start);
    let changes = Some([(uri, edits)]).filter(|[(_, edits)]| !edits.is_empty())?;
    Some(WorkspaceEdit { changes: Some(changes.into()), ..Default::default() })
}

/// A fix writes LF where it adds a line; any CR in it was copied from the file.
fn text_edit(view: View, Edit { span, replacement }: &Edit) -> Option<TextEdit> {
    match replacement.contains(&b'\r') {
        true => view.text_edit(*span, replacement),
        false => view.text_edit(*span, &replacement.replace("\n", line_end(view, span.file))),
    }
}

fn line_end(view: View<'_>, file: FileId) -> &[u8] {
    let source = &view.sources()[file];
    let ends = source.line(1).zip(source.line(2));
    ends.map_or(b"\n", |((_, first), (next, _))| &source.bytes()[first.len()..next as usize])
}
