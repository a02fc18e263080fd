//! Hover: the vocabulary's page for a word, what a name stands for, and a cryptic value in words.

use lsp_types::{Contents, Hover, HoverParams};
use trigc_diagnostics::{Span, Spanned};
use trigc_ir::level::{Quotes, Term, TermKind, Words};
use trigc_listing::{Listing, summary};

use super::View;
use crate::names::{self, Occurrence, closeness};
use crate::workspace::Workspace;

/// A tag may have hundreds of members.
const MOST_MEANINGS: usize = 8;
/// How much of a trigger's listing is shown.
const MOST_LINES: usize = 12;

pub(super) fn hover(workspace: &Workspace, params: HoverParams) -> Option<Hover> {
    let (view, cursor) = View::at(workspace, &params.text_document_position_params)?;
    let markup = workspace.support.hover_markup();
    let outlines = view.analysis.outlines();
    let terms = closest(outlines.clone().flat_map(|it| &it.terms), cursor);
    let hints = closest(outlines.flat_map(|it| &it.hints), cursor);

    let mut parts = Vec::from_iter(name(view, cursor));
    parts.extend(terms.iter().map(|it| Spanned::new(markup.term(&it.value), it.span)));
    parts.extend(hints.iter().map(|it| Spanned::new(markup.prose(&it.value), it.span)));
    parts.extend(sentence(view, cursor).filter(|_| hints.is_empty()));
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

/// The event, condition or action under the cursor, as `show` words it.
fn sentence(view: View, cursor: Span) -> Option<Spanned<String>> {
    view.analysis.modules().find_map(|module| {
        let uses = module.level.behaviours().flat_map(|(_, behaviour)| behaviour.uses());
        let is_worded = |term: &Term| !matches!(term.kind, TermKind::Keyword | TermKind::Fact);
        let around =
            uses.filter(|it| it.span.contains(cursor) && it.term.as_deref().is_some_and(is_worded));
        let says = around.min_by_key(|it| closeness(it.span, cursor))?;
        let words = Words::new(&module.level, view.sources(), Quotes::Double).say(says);
        Some(Spanned::new(view.workspace.support.hover_markup().prose(&words), says.span))
    })
}

fn name(view: View, cursor: Span) -> Option<Spanned<String>> {
    let (span, here) = names::at(view.analysis.modules(), cursor)?;
    let meanings = names::meanings(&here);
    let mut lines: Vec<_> =
        meanings.iter().take(MOST_MEANINGS).map(|it| describe(view, it)).collect();
    if let [only] = &meanings[..]
        && let Some(id) = only.definition.and_then(|it| it.trigger)
    {
        let mut listed = Listing::new(&only.module.level, view.sources()).lines(id.into());
        listed.splice(
            MOST_LINES.min(listed.len())..,
            (listed.len() > MOST_LINES).then(|| "…".to_owned()),
        );
        lines.extend(listed.iter().map(|line| format!("  {line}")));
    }
    if meanings.len() > MOST_MEANINGS {
        lines.push(format!("and {} more", meanings.len() - MOST_MEANINGS));
    }
    (!lines.is_empty())
        .then(|| Spanned::new(view.workspace.support.hover_markup().block(&lines.join("\n")), span))
}

/// Such as `trigger 3001: Gate guard (someone enters), at trg/30.trg:1`.
fn describe(view: View, definition: &Occurrence) -> String {
    let mut text = format!("{} {}", definition.noun(), definition.spelling(view.sources()));
    text.extend(definition.title().map(|title| format!(": {title}")));
    let words = Words::new(&definition.module.level, view.sources(), Quotes::Double);
    text.extend(definition.trigger().map(|it| format!(" ({})", summary(&words, &it.behaviour))));
    text.extend(definition.span.map(|span| format!(", at {}", view.place_name(span))));
    text
}
