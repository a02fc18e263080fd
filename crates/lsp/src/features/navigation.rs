//! Go to definition, references and highlights.

use std::collections::BTreeSet;

use lsp_types::{
    Definition, DefinitionParams, DefinitionResponse, DocumentHighlight, DocumentHighlightParams,
    Location, ReferenceParams,
};
use trigc_diagnostics::Span;

use super::View;
use crate::names::{self, Occurrence};
use crate::workspace::Workspace;

pub(super) fn definition(
    workspace: &Workspace,
    params: DefinitionParams,
) -> Option<DefinitionResponse> {
    let (view, cursor) = View::at(workspace, &params.text_document_position_params)?;
    let (_, here) = names::at(view.analysis.modules(), cursor)?;
    Some(Definition::from(locations(view, spans(&names::meanings(&here)))).into())
}

pub(super) fn references(workspace: &Workspace, params: ReferenceParams) -> Option<Vec<Location>> {
    let (view, cursor) = View::at(workspace, &params.text_document_position_params)?;
    let family = family_at(view, cursor)?;
    let mut found = spans(&family);
    if !params.context.include_declaration {
        let defining = family.iter().filter(|it| it.definition.is_some());
        defining.filter_map(|it| it.span).for_each(|span| _ = found.remove(&span));
    }
    Some(locations(view, found))
}

pub(super) fn highlights(
    workspace: &Workspace,
    params: DocumentHighlightParams,
) -> Option<Vec<DocumentHighlight>> {
    let (view, cursor) = View::at(workspace, &params.text_document_position_params)?;
    let here = spans(&family_at(view, cursor)?).into_iter().filter(|span| span.file == cursor.file);
    Some(
        here.map(|span| DocumentHighlight { range: view.analysis.range(span), kind: None })
            .collect(),
    )
}

fn family_at(view: View<'_>, cursor: Span) -> Option<Vec<Occurrence<'_>>> {
    let (_, here) = names::at(view.analysis.modules(), cursor)?;
    Some(names::family(view.analysis.modules(), here))
}

pub(super) fn spans(occurrences: &[Occurrence]) -> BTreeSet<Span> {
    occurrences.iter().filter_map(|it| it.span).collect()
}

fn locations(view: View, spans: BTreeSet<Span>) -> Vec<Location> {
    spans.into_iter().filter_map(|span| view.location(span)).collect()
}
