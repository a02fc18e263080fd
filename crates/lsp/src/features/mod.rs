//! The answers to the editor's questions: a file for each.

mod completion;
mod fixes;
mod folding;
mod hints;
mod hover;
mod navigation;
mod rename;
mod symbols;

pub(crate) use fixes::{APPLY_FIX, FIX_ALL};
use lsp_server::ErrorCode;
use lsp_types::{
    self as ask, Location, Range, Request, TextDocumentIdentifier, TextDocumentPositionParams,
    TextEdit,
};
use serde_json::Value;
use trigc_diagnostics::{FileId, Sources, Span};

use crate::analysis::Analysis;
use crate::workspace::Workspace;

pub(crate) fn answer(workspace: &Workspace, method: &str, params: Value) -> Result<Value, Refusal> {
    macro_rules! route {
        ($($request:ident => $handler:path,)*) => {
            match method {
                $(_ if method == ask::$request::METHOD.as_str() => {
                    let result: Result<<ask::$request as Request>::Result, Refusal> =
                        $handler(workspace, serde_json::from_value(params)?).answer();
                    Ok(serde_json::to_value(result?)?)
                })*
                _ => Err(Refusal(ErrorCode::MethodNotFound, format!("trigc has no `{method}`"))),
            }
        };
    }
    route! {
        CodeActionRequest => fixes::actions,
        CompletionRequest => completion::complete,
        DocumentHighlightRequest => navigation::highlights,
        DocumentSymbolRequest => symbols::in_document,
        FoldingRangeRequest => folding::folds,
        DefinitionRequest => navigation::definition,
        HoverRequest => hover::hover,
        InlayHintRequest => hints::hints,
        PrepareRenameRequest => rename::prepare,
        ReferencesRequest => navigation::references,
        RenameRequest => rename::rename,
        WorkspaceSymbolRequest => symbols::in_workspace,
    }
}

/// Why a request is answered with an error.
pub(crate) struct Refusal(pub ErrorCode, pub String);

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self(ErrorCode::InvalidParams, error.to_string())
    }
}

/// Lets a handler that never refuses return a plain option.
trait Outcome<T> {
    fn answer(self) -> Result<Option<T>, Refusal>;
}

impl<T> Outcome<T> for Option<T> {
    fn answer(self) -> Result<Self, Refusal> {
        Ok(self)
    }
}

impl<T> Outcome<T> for Result<T, String> {
    fn answer(self) -> Result<Option<T>, Refusal> {
        self.map(Some).map_err(|reason| Refusal(ErrorCode::RequestFailed, reason))
    }
}

/// One project, with the means to name its places to the editor.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub workspace: &'a Workspace,
    pub analysis: &'a Analysis,
}

impl<'a> View<'a> {
    /// From here on, names are shown in this project's charset.
    pub(crate) fn new(workspace: &'a Workspace, analysis: &'a Analysis) -> Self {
        analysis.compilation.charset().make_current();
        Self { workspace, analysis }
    }

    fn of(workspace: &'a Workspace, document: &TextDocumentIdentifier) -> Option<(Self, FileId)> {
        let (analysis, file) =
            workspace.owner(&trigc_driver::paths::real(&workspace.path_of(&document.uri)?))?;
        Some((Self::new(workspace, analysis), file))
    }

    /// With the empty span where the cursor is.
    fn at(workspace: &'a Workspace, cursor: &TextDocumentPositionParams) -> Option<(Self, Span)> {
        let (view, file) = Self::of(workspace, &cursor.text_document)?;
        Some((view, view.analysis.span(file, Range::new(cursor.position, cursor.position))))
    }

    pub(crate) fn sources(self) -> &'a Sources {
        &self.analysis.compilation.sources
    }

    /// `None` inside an archive.
    pub(crate) fn location(self, span: Span) -> Option<Location> {
        let (_, uri) = self.workspace.spelling(self.analysis, span.file)?;
        let is_packed = self.analysis.origin(span.file).member.is_some();
        (!is_packed).then(|| Location { uri, range: self.analysis.range(span) })
    }

    /// `None` if the editor might count its place or read its text otherwise than we do.
    fn text_edit(self, span: Span, replacement: &[u8]) -> Option<TextEdit> {
        let new_text = self.sources().portable_edit(span, replacement)?.into_owned();
        Some(TextEdit { range: self.analysis.range(span), new_text })
    }

    /// Such as `maps/crypt.rts:12`.
    pub(crate) fn place_name(self, span: Span) -> String {
        format!("{}:{}", self.sources()[span.file].name, self.sources().line_number(span))
    }
}
