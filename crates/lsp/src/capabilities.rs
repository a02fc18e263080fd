//! What the server and the editor tell each other at the start.

use lsp_server::Request;
use lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, DidChangeWatchedFilesNotification,
    ExecuteCommandOptions, InitializeResult, Notification as _, Registration, RegistrationParams,
    RegistrationRequest, RenameOptions, Request as _, ServerCapabilities, ServerInfo,
    TextDocumentSyncKind, TextDocumentSyncOptions, Uri, WorkspaceFolder,
    WorkspaceFoldersServerCapabilities, WorkspaceOptions,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::features::{APPLY_FIX, FIX_ALL};
use crate::support::Support;

/// The parts of `initialize` that matter here.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Greeting {
    #[serde(default)]
    pub capabilities: Value,
    /// An editor without workspace folders sends only this.
    root_uri: Option<Uri>,
    workspace_folders: Option<Vec<WorkspaceFolder>>,
}

impl Greeting {
    pub(crate) fn folders(&self) -> Vec<Uri> {
        match self.workspace_folders.as_deref() {
            None | Some([]) => self.root_uri.iter().cloned().collect(),
            Some(folders) => folders.iter().map(|folder| folder.uri.clone()).collect(),
        }
    }
}

pub(crate) fn offer(support: &Support) -> InitializeResult {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let fixes = CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QuickFix, FIX_ALL]),
        ..Default::default()
    };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(true.into()),
    };
    let capabilities = ServerCapabilities {
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(match support.action_literals() {
            true => fixes.into(),
            false => support.applies_edits().into(),
        }),
        execute_command_provider: (!support.action_literals() && support.applies_edits()).then(
            || ExecuteCommandOptions { commands: vec![APPLY_FIX.into()], ..Default::default() },
        ),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(["%", ".", "<"].map(String::from).into()),
            ..Default::default()
        }),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        document_highlight_provider: Some(true.into()),
        rename_provider: Some(match support.prepares_renames() {
            true => RenameOptions { prepare_provider: Some(true), ..Default::default() }.into(),
            false => true.into(),
        }),
        document_symbol_provider: Some(true.into()),
        workspace_symbol_provider: Some(true.into()),
        folding_range_provider: Some(true.into()),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(true.into()),
        workspace: Some(WorkspaceOptions {
            workspace_folders: Some(folders),
            ..Default::default()
        }),
        ..Default::default()
    };
    let version = Some(env!("CARGO_PKG_VERSION").into());
    InitializeResult {
        capabilities,
        server_info: Some(ServerInfo { name: "trigc".into(), version }),
    }
}

/// Asks to hear of every file, since scripts have many names and some have no extension.
pub(crate) fn watch() -> Request {
    let registration = Registration {
        id: "files".into(),
        method: DidChangeWatchedFilesNotification::METHOD.into(),
        register_options: Some(json!({ "watchers": [{ "globPattern": "**/*" }] })),
    };
    let params = RegistrationParams { registrations: vec![registration] };
    Request::new(0.into(), RegistrationRequest::METHOD.into(), params)
}
