//! The outline of a document, and the search for a trigger or a name in the whole workspace.

use std::collections::HashSet;

use lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse,
    SymbolInformation, SymbolKind, WorkspaceSymbolParams, WorkspaceSymbolResponse,
};
use trigc_diagnostics::{FileId, Span, printable};
use trigc_ir::level::{Quotes, Words};
use trigc_listing::summary;

use super::View;
use crate::names;
use crate::workspace::Workspace;

/// More than anyone scrolls through; the editor asks again as the query grows.
const MOST_MATCHES: usize = 500;

/// A trigger, or a definition that does not name one.
struct Listed {
    name: String,
    detail: String,
    kind: SymbolKind,
    whole: Span,
    head: Span,
}

impl Listed {
    /// For an editor that knows only the kinds of the protocol's first version.
    fn use_first_kinds(&mut self) {
        if self.kind == SymbolKind::Event {
            self.kind = SymbolKind::Function;
        }
    }

    fn flat(self, view: View, place: fn(&Self) -> Span) -> Option<SymbolInformation> {
        let location = view.location(place(&self))?;
        let Self { name, detail, kind, .. } = self;
        let base_symbol_information =
            BaseSymbolInformation { name, kind, tags: None, container_name: Some(detail) };
        #[expect(deprecated, reason = "the struct cannot be built without the field")]
        Some(SymbolInformation { deprecated: None, location, base_symbol_information })
    }
}

pub(super) fn in_document(
    workspace: &Workspace,
    params: DocumentSymbolParams,
) -> Option<DocumentSymbolResponse> {
    let (view, file) = View::of(workspace, &params.text_document)?;
    let mut entries = entries(view, &|other| other == file);
    entries.sort_by_key(|entry| (entry.whole.start, entry.kind != SymbolKind::Event));
    if !workspace.support.knows_document_symbol_kind(SymbolKind::Event) {
        entries.iter_mut().for_each(Listed::use_first_kinds);
    }
    if !workspace.support.nested_symbols() {
        let flat = entries.into_iter().filter_map(|entry| entry.flat(view, |it| it.whole));
        return Some(DocumentSymbolResponse::SymbolInformationList(flat.collect()));
    }
    let mut outline: Vec<(Span, DocumentSymbol)> = Vec::new();
    for Listed { name, detail, kind, whole, head } in entries {
        #[expect(deprecated, reason = "the struct cannot be built without the field")]
        let symbol = DocumentSymbol {
            name,
            detail: Some(detail),
            kind,
            range: view.analysis.range(whole),
            selection_range: view.analysis.range(head),
            children: None,
            tags: None,
            deprecated: None,
        };
        match outline.last_mut() {
            Some((around, parent)) if around.contains(whole) => {
                parent.children.get_or_insert_default().push(symbol);
            }
            _ => outline.push((whole, symbol)),
        }
    }
    Some(DocumentSymbolResponse::DocumentSymbolList(
        outline.into_iter().map(|(_, symbol)| symbol).collect(),
    ))
}

pub(super) fn in_workspace(
    workspace: &Workspace,
    params: WorkspaceSymbolParams,
) -> Option<WorkspaceSymbolResponse> {
    let query = params.query.to_lowercase();
    let mut matches = Vec::new();
    for analysis in workspace.analyses() {
        let view = View::new(workspace, analysis);
        let owned: HashSet<_> = view
            .sources()
            .iter()
            .map(|(file, _)| file)
            .filter(|&it| workspace.is_owner(analysis, it))
            .collect();
        let ranked = |entry: Listed| Some((rank(&entry.name, &query)?, view, entry));
        matches.extend(entries(view, &|file| owned.contains(&file)).into_iter().filter_map(ranked));
    }
    matches.sort_by_key(|&(rank, ..)| rank);
    let symbol = |(_, view, mut entry): (_, View, Listed)| {
        if !workspace.support.knows_workspace_symbol_kind(SymbolKind::Event) {
            entry.use_first_kinds();
        }
        entry.flat(view, |it| it.head)
    };
    Some(WorkspaceSymbolResponse::SymbolInformationList(
        matches.into_iter().filter_map(symbol).take(MOST_MATCHES).collect(),
    ))
}

/// Lower is better: the query is a word of the name, a part of it, or letters of it in order.
fn rank(name: &str, query: &str) -> Option<u8> {
    let name = name.to_lowercase();
    let mut rest = name.chars();
    let tests = [
        name.split_whitespace().any(|word| word == query),
        name.contains(query),
        query.chars().all(|wanted| rest.any(|found| found == wanted)),
    ];
    (0..).zip(tests).find_map(|(rank, holds)| holds.then_some(rank))
}

fn entries(view: View, is_wanted: &dyn Fn(FileId) -> bool) -> Vec<Listed> {
    let mut entries = Vec::new();
    for module in view.analysis.modules() {
        for trigger in module.level.triggers.values().iter().filter(|it| is_wanted(it.span.file)) {
            // A key that holds the name, as `MAP01/door` does, says it all.
            let name = match trigger.key.contains(&trigger.name) {
                true => trigger.key.clone(),
                false => format!("{} {}", trigger.key, trigger.name),
            };
            let (whole, head) = (trigger.span.to(trigger.head), trigger.head);
            entries.push(Listed {
                name,
                detail: summary(
                    &Words::new(&module.level, view.sources(), Quotes::Double),
                    &trigger.behaviour,
                ),
                kind: SymbolKind::Event,
                whole,
                head,
            });
        }
        let mut listed = HashSet::new();
        for definition in names::definitions(module) {
            let Some(span) = definition.span.filter(|span| is_wanted(span.file)) else { continue };
            let mut name = definition.spelling(view.sources());
            let is_the_trigger = definition
                .trigger()
                .is_some_and(|it| it.name == name || it.head == span || it.key == name);
            // A variable is defined wherever it is set, and listed where that first happens.
            let identity = (
                definition.namespace,
                definition.key,
                definition.scope,
                definition.trigger().map(|it| it.head),
            );
            if !is_the_trigger && listed.insert((identity, span.file)) {
                name.extend(definition.title().map(|title| format!(" {title}")));
                let detail = definition.noun().into();
                entries.push(Listed {
                    name,
                    detail,
                    kind: SymbolKind::Constant,
                    whole: span,
                    head: span,
                });
            }
        }
    }
    // Jobs that share a file each define its names, and editors refuse a blank name.
    let mut seen = HashSet::new();
    entries.retain(|entry| !entry.name.trim().is_empty() && seen.insert(entry.head));
    for text in entries.iter_mut().flat_map(|entry| [&mut entry.name, &mut entry.detail]) {
        *text = printable(text).into_owned();
    }
    entries
}
