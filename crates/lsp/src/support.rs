//! What the editor said that it can take. The protocol allows no more to be sent.

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::markup::Markup;

/// The `capabilities` of `initialize`. A part that cannot be read counts as absent.
#[derive(Default)]
pub(crate) struct Support(Value);

/// Every editor knows the kinds of symbol and of completion up to this number.
const FIRST_KINDS: u64 = 18;

impl Support {
    pub(crate) fn new(capabilities: Value) -> Self {
        Self(capabilities)
    }

    pub(crate) fn watches_files(&self) -> bool {
        self.has("/workspace/didChangeWatchedFiles/dynamicRegistration")
    }

    pub(crate) fn applies_edits(&self) -> bool {
        self.has("/workspace/applyEdit")
    }

    pub(crate) fn related_places(&self) -> bool {
        self.has("/textDocument/publishDiagnostics/relatedInformation")
    }

    pub(crate) fn prepares_renames(&self) -> bool {
        self.has("/textDocument/rename/prepareSupport")
    }

    pub(crate) fn nested_symbols(&self) -> bool {
        self.has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport")
    }

    pub(crate) fn label_details(&self) -> bool {
        self.has("/textDocument/completion/completionItem/labelDetailsSupport")
    }

    /// Without them a fix has to be a command.
    pub(crate) fn action_literals(&self) -> bool {
        self.get("/textDocument/codeAction/codeActionLiteralSupport").is_object()
    }

    pub(crate) fn preferred_actions(&self) -> bool {
        self.has("/textDocument/codeAction/isPreferredSupport")
    }

    pub(crate) fn most_folds(&self) -> usize {
        self.read("/textDocument/foldingRange/rangeLimit").unwrap_or(usize::MAX)
    }

    pub(crate) fn hover_markup(&self) -> Markup {
        self.markup("/textDocument/hover/contentFormat")
    }

    pub(crate) fn completion_markup(&self) -> Markup {
        self.markup("/textDocument/completion/completionItem/documentationFormat")
    }

    pub(crate) fn knows_completion_kind(&self, kind: impl Into<u32>) -> bool {
        self.knows("/textDocument/completion/completionItemKind/valueSet", kind.into())
    }

    pub(crate) fn knows_document_symbol_kind(&self, kind: impl Into<u32>) -> bool {
        self.knows("/textDocument/documentSymbol/symbolKind/valueSet", kind.into())
    }

    pub(crate) fn knows_workspace_symbol_kind(&self, kind: impl Into<u32>) -> bool {
        self.knows("/workspace/symbol/symbolKind/valueSet", kind.into())
    }

    fn knows(&self, set: &str, kind: u32) -> bool {
        let listed = self.get(set).as_array().map(|kinds| kinds.contains(&kind.into()));
        listed.unwrap_or(u64::from(kind) <= FIRST_KINDS)
    }

    /// The formats come in order of preference.
    fn markup(&self, formats: &str) -> Markup {
        let mut formats = self.get(formats).as_array().into_iter().flatten();
        match formats.find(|&it| it == "markdown" || it == "plaintext") {
            Some(format) if format == "markdown" => Markup::Markdown,
            _ => Markup::Plain,
        }
    }

    fn has(&self, flag: &str) -> bool {
        self.get(flag) == true
    }

    fn read<T: DeserializeOwned>(&self, pointer: &str) -> Option<T> {
        T::deserialize(self.get(pointer)).ok()
    }

    fn get(&self, pointer: &str) -> &Value {
        pointer.split('/').skip(1).fold(&self.0, |value, key| &value[key])
    }
}
