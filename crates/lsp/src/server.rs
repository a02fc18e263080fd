//! The message loop. It compiles when the editor falls silent or asks something, so a burst of
//! edits costs one compilation, and every answer is about the text as it then stands.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    self as lsp, ExecuteCommandParams, FileChangeType, LogMessageParams,
    LspNotificationMethod as Notice, LspRequestMethod as Asked, MessageType, ShowMessageParams,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::capabilities::Greeting;
use crate::features::{self, APPLY_FIX, Refusal};
use crate::findings::Published;
use crate::support::Support;
use crate::workspace::Workspace;
use crate::{Ending, Options, capabilities};

/// Serves one editor until it says `exit` or closes `input`.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write,
    options: Options,
) -> io::Result<Ending> {
    let inbox = listen(input);
    let mut server = Server {
        output,
        phase: Phase::Starting,
        workspace: Workspace::new(options),
        published: Published::default(),
        requests: 0,
    };
    loop {
        let message = match inbox.try_recv() {
            Ok(waiting) => Some(waiting),
            Err(_) => {
                server.catch_up()?;
                inbox.recv().ok()
            }
        };
        match message {
            Some(Ok(Message::Request(request))) => server.request(request)?,
            Some(Ok(Message::Notification(it))) if it.method == Notice::Exit.as_str() => break,
            Some(Ok(Message::Notification(notification))) => server.notification(notification)?,
            Some(Ok(Message::Response(_))) => {}
            Some(Err(error)) => server.log(error.to_string())?,
            None => break,
        }
    }
    Ok(if server.phase == Phase::ShutDown { Ending::Orderly } else { Ending::Abrupt })
}

/// Reads ahead on a thread of its own, so that the loop can tell whether more is waiting.
fn listen(input: impl Read + Send + 'static) -> Receiver<io::Result<Message>> {
    let (sender, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        while let Some(message) = Message::read(&mut input).transpose() {
            let is_broken = message.as_ref().is_err_and(|it| it.kind() != ErrorKind::InvalidData);
            if sender.send(message).is_err() || is_broken {
                break;
            }
        }
    });
    inbox
}

struct Server<W> {
    output: W,
    phase: Phase,
    workspace: Workspace,
    published: Published,
    /// How many edits the editor has been asked to apply.
    requests: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

impl<W: Write> Server<W> {
    fn request(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        self.catch_up()?;
        let outcome = match (self.phase, Asked::from(method.as_str())) {
            (Phase::Starting, Asked::Initialize) => self.initialize(params),
            (Phase::Starting, _) => {
                Err(Refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first".into()))
            }
            (Phase::Serving, Asked::Shutdown) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Serving, Asked::WorkspaceExecuteCommand) => match fix_in(params) {
                Ok(edit) => {
                    self.requests += 1;
                    let (method, params) = (Asked::WorkspaceApplyEdit, json!({ "edit": edit }));
                    self.send(Request::new(self.requests.into(), method.into(), params))?;
                    Ok(Value::Null)
                }
                Err(refusal) => Err(refusal),
            },
            (Phase::Serving, _) => {
                let answer = || features::answer(&self.workspace, &method, params);
                catch_unwind(AssertUnwindSafe(answer))
                    .unwrap_or_else(|_| Err(Refusal(ErrorCode::InternalError, BUG.into())))
            }
            (Phase::ShutDown, _) => {
                Err(Refusal(ErrorCode::InvalidRequest, "the server has shut down".into()))
            }
        };
        self.send(match outcome {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
        })
    }

    fn initialize(&mut self, params: Value) -> Result<Value, Refusal> {
        let greeting: Greeting = serde_json::from_value(params)?;
        self.workspace.change_folders(greeting.folders(), []);
        self.workspace.support = Support::new(greeting.capabilities);
        self.phase = Phase::Serving;
        Ok(serde_json::to_value(capabilities::offer(&self.workspace.support))?)
    }

    fn notification(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        match Notice::from(method.as_str()) {
            _ if self.phase != Phase::Serving => Ok(()),
            Notice::Initialized if self.workspace.support.watches_files() => {
                self.send(capabilities::watch())
            }
            _ => take_in(&mut self.workspace, &method, params)
                .or_else(|error| self.log(format!("cannot read `{method}`: {error}"))),
        }
    }

    /// Compiles what has changed, and sends the findings.
    fn catch_up(&mut self) -> io::Result<()> {
        if self.phase != Phase::Serving || !self.workspace.is_behind() {
            return Ok(());
        }
        for message in self.workspace.compile() {
            self.notify::<lsp::ShowMessageNotification>(ShowMessageParams {
                kind: MessageType::Error,
                message,
            })?;
        }
        let news = self.published.update(&self.workspace);
        news.into_iter().try_for_each(|it| self.notify::<lsp::PublishDiagnosticsNotification>(it))
    }

    fn log(&mut self, message: String) -> io::Result<()> {
        self.notify::<lsp::LogMessageNotification>(LogMessageParams {
            kind: MessageType::Warning,
            message,
        })
    }

    fn notify<N: lsp::Notification>(&mut self, params: N::Params) -> io::Result<()> {
        self.send(Notification::new(N::METHOD.into(), params))
    }

    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.output)
    }
}

pub(crate) const BUG: &str = "trigc ran into a bug of its own; the server's log says where";

/// The edit that a fix's command carries.
fn fix_in(params: Value) -> Result<Value, Refusal> {
    let ExecuteCommandParams { command, arguments, .. } = serde_json::from_value(params)?;
    let edit = arguments.into_iter().flatten().next().filter(|_| command == APPLY_FIX);
    edit.ok_or_else(|| Refusal(ErrorCode::InvalidParams, format!("trigc cannot do `{command}`")))
}

fn take_in(workspace: &mut Workspace, method: &str, params: Value) -> serde_json::Result<()> {
    fn read<T: DeserializeOwned>(params: Value) -> serde_json::Result<T> {
        serde_json::from_value(params)
    }
    match Notice::from(method) {
        Notice::TextDocumentDidOpen => {
            workspace.open(read::<lsp::DidOpenTextDocumentParams>(params)?.text_document);
        }
        Notice::TextDocumentDidChange => workspace.edit(read(params)?),
        Notice::TextDocumentDidClose => {
            workspace.close(&read::<lsp::DidCloseTextDocumentParams>(params)?.text_document.uri);
        }
        Notice::TextDocumentDidSave => {
            workspace.saved(&read::<lsp::DidSaveTextDocumentParams>(params)?.text_document.uri);
        }
        Notice::WorkspaceDidChangeWatchedFiles => {
            for event in read::<lsp::DidChangeWatchedFilesParams>(params)?.changes {
                match event.kind {
                    FileChangeType::Changed => workspace.changed_on_disk(&event.uri),
                    _ => workspace.search_again(),
                }
            }
        }
        Notice::WorkspaceDidChangeWorkspaceFolders => {
            let event = read::<lsp::DidChangeWorkspaceFoldersParams>(params)?.event;
            let uris = |folders: Vec<lsp::WorkspaceFolder>| folders.into_iter().map(|it| it.uri);
            workspace.change_folders(uris(event.added), uris(event.removed));
        }
        _ => {}
    }
    Ok(())
}
