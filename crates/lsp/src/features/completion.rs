//! Completion: the vocabulary that the front-end expects at the cursor, and the names that a
//! reference there could have.

use std::collections::HashSet;

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemLabelDetails, CompletionParams,
    CompletionResponse, Documentation,
};
use trigc_diagnostics::{Sources, Span, bytes_of, printable};
use trigc_ir::{Expected, Scope, TermDoc, TermKind};

use super::View;
use super::rename::bare;
use crate::names::{self, Occurrence};
use crate::workspace::Workspace;

pub(super) fn complete(
    workspace: &Workspace,
    params: CompletionParams,
) -> Option<CompletionResponse> {
    let (view, cursor) = View::at(workspace, &params.text_document_position_params)?;
    let bytes = view.analysis.bytes(cursor.file);
    let typed =
        bytes[..cursor.range().end].iter().rev().take_while(|&&byte| is_in_word(byte)).count();
    let word = Span { start: cursor.end - typed as u32, ..cursor };
    let Expected { terms, stand_in } =
        view.analysis.frontend(cursor.file)?.expects(&bytes[..word.range().start]);

    let mut items = match names::at(view.analysis.modules(), cursor) {
        Some((span, here)) => {
            let start = bare(view.sources(), span, &here).start.min(word.start);
            name_items(view, view.sources(), &here, Span { start, ..word })
        }
        // A word with letters in it would be a reference already, if a name belonged here.
        None if bytes[word.range()].iter().all(u8::is_ascii_digit) => {
            stand_in.and_then(|stand_in| probe(view, word, stand_in)).unwrap_or_default()
        }
        None => Vec::new(),
    };
    items.extend(terms.iter().map(|term| term_item(view, term, word)));
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.filter_text.clone().unwrap_or(item.label.clone())));
    for item in &mut items {
        item.kind.take_if(|kind| !workspace.support.knows_completion_kind(*kind));
        item.label_details.take_if(|_| !workspace.support.label_details());
    }
    Some(items.into())
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Compiles the script with `stand_in` for the word, to see which kind of name belongs there.
fn probe(view: View, word: Span, stand_in: &str) -> Option<Vec<CompletionItem>> {
    let mut bytes = view.analysis.bytes(word.file).to_vec();
    bytes.splice(word.range(), stand_in.bytes());
    let preview = view.analysis.preview(vec![(word.file, bytes)]);
    let modules = preview.after.iter().flat_map(|output| &output.modules);
    let (_, here) = names::at(modules, Span { end: word.start + 1, ..word })?;
    Some(name_items(view, &preview.sources, &here, word))
}

fn name_items(
    view: View,
    sources: &Sources,
    here: &[Occurrence],
    word: Span,
) -> Vec<CompletionItem> {
    let candidates = here.iter().filter(|it| it.definition.is_none()).flat_map(|reference| {
        // A dialect may keep one kind of name in several namespaces, such as numbers and words.
        names::definitions(reference.module).filter(|it| {
            let scopes = [it.scope, reference.scope];
            it.noun() == reference.noun()
                && (it.scope == reference.scope || scopes.contains(&Scope::Everywhere))
                && it.span != reference.span
        })
    });
    let item = |definition: Occurrence| {
        let (label, title) = (definition.spelling(sources), definition.title());
        let title = title.map(|title| printable(&title).into_owned());
        // A name in an encoding that nobody stated cannot be typed for the author.
        sources[word.file].charset().decode_exactly(definition.written(sources))?;
        Some(CompletionItem {
            kind: Some(CompletionItemKind::Reference),
            detail: Some(title.as_ref().map_or(definition.noun().into(), |title| {
                format!("{}: {title}", definition.noun())
            })),
            filter_text: title.as_ref().map(|title| format!("{label} {title}")),
            label_details: title.map(beside_label),
            text_edit: view.text_edit(word, definition.written(sources)).map(Into::into),
            label,
            ..Default::default()
        })
    };
    candidates.filter_map(item).collect()
}

fn term_item(view: View, term: &TermDoc, mut word: Span) -> CompletionItem {
    // A term such as `%echo%` takes the place of the marks that are typed already.
    let (bytes, name) = (view.analysis.bytes(word.file), term.name.as_bytes());
    let mark = |byte: Option<&u8>| byte.copied().filter(|&byte| !is_in_word(byte));
    if mark(name.first()).is_some_and(|mark| bytes[..word.range().start].ends_with(&[mark])) {
        word.start -= 1;
    }
    if mark(name.last()).is_some_and(|mark| bytes[word.range().end..].starts_with(&[mark])) {
        word.end += 1;
    }
    // A term that is typed as a number is looked for by its words.
    let words = name.iter().all(u8::is_ascii_digit).then(|| term.signature.clone());
    let markup = view.workspace.support.completion_markup();
    CompletionItem {
        label: term.name.clone(),
        label_details: words.clone().map(beside_label),
        filter_text: words,
        kind: Some(match term.kind {
            TermKind::Command => CompletionItemKind::Function,
            TermKind::Keyword | TermKind::Condition | TermKind::Fact => CompletionItemKind::Keyword,
            TermKind::Field => CompletionItemKind::Field,
            TermKind::Variable => CompletionItemKind::Variable,
            TermKind::Event => CompletionItemKind::Event,
            TermKind::Value => CompletionItemKind::EnumMember,
        }),
        detail: Some(term.signature.clone()),
        documentation: Some(Documentation::MarkupContent(
            markup.content(&[markup.prose(&term.doc)]),
        )),
        text_edit: view.text_edit(word, &bytes_of(&term.name)).map(Into::into),
        ..Default::default()
    }
}

fn beside_label(words: String) -> CompletionItemLabelDetails {
    CompletionItemLabelDetails { detail: None, description: Some(words) }
}
