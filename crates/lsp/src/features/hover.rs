//! Hover: the vocabulary's page for a word, what a name stands for, and a cryptic value in words.

use lsp_types::{Contents, Hover, HoverParams};
use trigc_diagnostics::{Span, Spanned};

use super::View;
use crate::names::{self, Occurrence, closeness};
use crate::workspace::Workspace;

/// A tag may have hundreds of members.
const MOST_MEANINGS: usize = 8;

pub(super) fn hover(workspace: &Workspace, params: HoverParams) -> Option<Hover> {
    let (view, cursor) = View::at(workspace, &params.text_document_position_params)?;
    let markup = workspace.support.hover_markup();
    let outlines = view.analysis.outlines();
    let terms = closest(outlines.clone().flat_map(|it| &it.terms), cursor);
    let hints = closest(outlines.flat_map(|it| &it.hints), cursor);

    let mut parts = Vec::from_iter(name(view, cursor));
    parts.extend(terms.iter().map(|it| Spanned::new(markup.term(&it.value), it.span)));
    parts.extend(hints.iter().map(|it| Spanned::new(markup.prose(&it.value), it.span)));
    parts.sort_by_key(|part| closeness(part.span, cursor));
    parts.dedup();
    let range = Some(view.analysis.range(parts.first()?.span));
    let texts: Vec<_> = parts.into_iter().map(|part| part.value).collect();
    Some(Hover { contents: Contents::MarkupContent(markup.content(&texts)), range })
}

/// The items on the narrowest span around the cursor.
fn closest<'a, T>(
    items: impl Iterator<Item = &'a Spanned<T>>,
    cursor: Span,
) -> Vec<&'a Spanned<T>> {
    let mut around: Vec<_> = items.filter(|item| item.span.contains(cursor)).collect();
    let best = around.iter().map(|item| closeness(item.span, cursor)).min();
    around.retain(|item| Some(closeness(item.span, cursor)) == best);
    around
}

fn name(view: View, cursor: Span) -> Option<Spanned<String>> {
    let (span, here) = names::at(view.analysis.modules(), cursor)?;
    let meanings = names::meanings(&here);
    let mut lines: Vec<_> =
        meanings.iter().take(MOST_MEANINGS).map(|it| describe(view, it)).collect();
    if meanings.len() > MOST_MEANINGS {
        lines.push(format!("and {} more", meanings.len() - MOST_MEANINGS));
    }
    (!lines.is_empty())
        .then(|| Spanned::new(view.workspace.support.hover_markup().block(&lines.join("\n")), span))
}

/// Such as `trigger 3001: Gate guard (mob Greet), at trg/30.trg:1`.
fn describe(view: View, definition: &Occurrence) -> String {
    let mut text = format!("{} {}", definition.noun(), definition.spelling(view.sources()));
    text.extend(definition.title().map(|title| format!(": {title}")));
    let summary = definition.trigger().map(|it| &it.summary).filter(|it| !it.is_empty());
    text.extend(summary.map(|summary| format!(" ({summary})")));
    text.extend(definition.span.map(|span| format!(", at {}", view.place_name(span))));
    text
}
