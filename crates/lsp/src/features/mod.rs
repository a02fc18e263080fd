//! The answers to the editor's questions: a file for each.

mod completion;
mod fixes;
mod folding;
mod hints;
mod hover;
mod markdown;
mod navigation;
mod rename;
mod symbols;

pub(crate) use fixes::FIX_ALL;
use lsp_server::ErrorCode;
use lsp_types::request::{self as ask, Request};
use lsp_types::{Location, Range, TextDocumentIdentifier, TextDocumentPositionParams};
use serde_json::Value;
use trigc_diagnostics::{FileId, Sources, Span};

use crate::analysis::Analysis;
use crate::documents::path_of;
use crate::workspace::Workspace;

pub(crate) fn answer(workspace: &Workspace, method: &str, params: Value) -> Result<Value, Refusal> {
    macro_rules! route {
        ($($request:ident => $handler:path,)*) => {
            match method {
                $(ask::$request::METHOD => {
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
        Completion => completion::complete,
        DocumentHighlightRequest => navigation::highlights,
        DocumentSymbolRequest => symbols::in_document,
        FoldingRangeRequest => folding::folds,
        GotoDefinition => navigation::definition,
        HoverRequest => hover::hover,
        InlayHintRequest => hints::hints,
        PrepareRenameRequest => rename::prepare,
        References => navigation::references,
        Rename => rename::rename,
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
    fn of(workspace: &'a Workspace, document: &TextDocumentIdentifier) -> Option<(Self, FileId)> {
        let (analysis, file) = workspace.owner(&path_of(&document.uri)?)?;
        Some((Self { workspace, analysis }, file))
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
        let origin = Some(self.analysis.origin(span.file)).filter(|it| it.member.is_none())?;
        Some(Location::new(self.workspace.uri(&origin.path)?, self.analysis.range(span)))
    }

    /// Such as `maps/crypt.rts:12`.
    fn place_name(self, span: Span) -> String {
        format!("{}:{}", self.sources()[span.file].name, self.sources().line_number(span))
    }
}
