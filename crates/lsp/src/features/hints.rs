//! Inlay hints: the front-end's words for cryptic values, and the titles of things known by number.

use std::collections::{BTreeMap, BTreeSet};

use lsp_types::{InlayHint, InlayHintParams, Label};
use trigc_check::Index;
use trigc_diagnostics::{Span, printable};

use super::View;
use crate::names;
use crate::workspace::Workspace;

pub(super) fn hints(workspace: &Workspace, params: InlayHintParams) -> Option<Vec<InlayHint>> {
    let (view, file) = View::of(workspace, &params.text_document)?;
    let visible = view.analysis.span(file, params.range);
    let is_visible = |span: Span| visible.contains(span.after());

    let mut labels: BTreeMap<Span, Vec<String>> = BTreeMap::new();
    let mut described = BTreeSet::new();
    for hint in view.analysis.outlines().flat_map(|it| &it.hints).filter(|it| is_visible(it.span)) {
        described.insert(hint.span);
        labels.entry(hint.span.after()).or_default().push(hint.value.clone());
    }
    for module in view.analysis.modules() {
        let mut index = None;
        for reference in names::occurrences(module).filter(|it| it.definition.is_none()) {
            let Some(span) = reference.span.filter(|&span| is_visible(span)) else { continue };
            let mut earlier = described.range(..=Span { end: u32::MAX, ..span });
            if earlier.next_back().is_some_and(|around| around.contains(span)) {
                continue;
            }
            let index = index.get_or_insert_with(|| Index::new(&module.level.symbols));
            if let Some(title) = reference.meanings(index).next().and_then(|it| it.title()) {
                labels.entry(span.after()).or_default().push(title);
            }
        }
    }
    let hint = |(place, mut words): (Span, Vec<String>)| {
        words.dedup();
        InlayHint {
            position: view.analysis.range(place).end,
            label: Label::String(printable(&words.join("; ")).into_owned()),
            padding_left: Some(true),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_right: None,
            data: None,
        }
    };
    Some(labels.into_iter().map(hint).collect())
}
