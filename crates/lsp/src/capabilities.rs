//! What the server and the editor tell each other at the start.

use lsp_server::Request;
use lsp_types::notification::{DidChangeWatchedFiles, Notification as _};
use lsp_types::request::{RegisterCapability, Request as _};
use lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, InitializeParams, InitializeResult,
    OneOf, Registration, RegistrationParams, RenameOptions, ServerCapabilities, ServerInfo,
    TextDocumentSyncKind, TextDocumentSyncOptions, Url, WorkspaceFoldersServerCapabilities,
    WorkspaceServerCapabilities,
};
use serde_json::json;

use crate::features::FIX_ALL;

pub(crate) fn offer() -> InitializeResult {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let fixes = CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, FIX_ALL]),
        ..Default::default()
    };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    let capabilities = ServerCapabilities {
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(fixes.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(["%", ".", "<"].map(String::from).into()),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            file_operations: None,
        }),
        ..Default::default()
    };
    let version = Some(env!("CARGO_PKG_VERSION").into());
    InitializeResult {
        capabilities,
        server_info: Some(ServerInfo { name: "trigc".into(), version }),
    }
}

pub(crate) fn folders(params: &InitializeParams) -> Vec<Url> {
    #[expect(deprecated, reason = "an editor without workspace folders sends only this")]
    let root = params.root_uri.clone();
    match params.workspace_folders.as_deref() {
        None | Some([]) => root.into_iter().collect(),
        Some(folders) => folders.iter().map(|folder| folder.uri.clone()).collect(),
    }
}

pub(crate) fn can_watch(params: &InitializeParams) -> bool {
    let workspace = params.capabilities.workspace.as_ref();
    workspace.and_then(|it| it.did_change_watched_files?.dynamic_registration) == Some(true)
}

/// Asks to hear of every file, since scripts have many names and some have no extension.
pub(crate) fn watch() -> Request {
    let registration = Registration {
        id: "files".into(),
        method: DidChangeWatchedFiles::METHOD.into(),
        register_options: Some(json!({ "watchers": [{ "globPattern": "**/*" }] })),
    };
    let params = RegistrationParams { registrations: vec![registration] };
    Request::new(0.into(), RegisterCapability::METHOD.into(), params)
}
