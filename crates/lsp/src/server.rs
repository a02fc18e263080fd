//! The message loop. It compiles when the editor falls silent or asks something, so a burst of
//! edits costs one compilation, and every answer is about the text as it then stands.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as notify, Notification as _};
use lsp_types::request::{self as ask, Request as _};
use lsp_types::{
    FileChangeType, InitializeParams, LogMessageParams, MessageType, ShowMessageParams,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::features::{self, Refusal};
use crate::findings::Published;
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
        can_watch: false,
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
            Some(Ok(Message::Notification(it))) if it.method == notify::Exit::METHOD => break,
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
    /// Whether the editor can tell us of files that change on disk.
    can_watch: bool,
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
        let outcome = match (self.phase, method.as_str()) {
            (Phase::Starting, ask::Initialize::METHOD) => self.initialize(params),
            (Phase::Starting, _) => {
                Err(Refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first".into()))
            }
            (Phase::Serving, ask::Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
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
        let params: InitializeParams = serde_json::from_value(params)?;
        self.can_watch = capabilities::can_watch(&params);
        self.workspace.change_folders(capabilities::folders(&params), []);
        self.phase = Phase::Serving;
        Ok(serde_json::to_value(capabilities::offer())?)
    }

    fn notification(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        match method.as_str() {
            _ if self.phase != Phase::Serving => Ok(()),
            notify::Initialized::METHOD if self.can_watch => self.send(capabilities::watch()),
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
            self.notify::<notify::ShowMessage>(ShowMessageParams {
                typ: MessageType::ERROR,
                message,
            })?;
        }
        let news = self.published.update(&self.workspace);
        news.into_iter().try_for_each(|it| self.notify::<notify::PublishDiagnostics>(it))
    }

    fn log(&mut self, message: String) -> io::Result<()> {
        self.notify::<notify::LogMessage>(LogMessageParams { typ: MessageType::WARNING, message })
    }

    fn notify<N: notify::Notification>(&mut self, params: N::Params) -> io::Result<()> {
        self.send(Notification::new(N::METHOD.into(), params))
    }

    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.output)
    }
}

pub(crate) const BUG: &str = "trigc ran into a bug of its own; the server's log says where";

fn take_in(workspace: &mut Workspace, method: &str, params: Value) -> serde_json::Result<()> {
    fn read<N: notify::Notification<Params: DeserializeOwned>>(
        params: Value,
    ) -> serde_json::Result<N::Params> {
        serde_json::from_value(params)
    }
    match method {
        notify::DidOpenTextDocument::METHOD => {
            workspace.open(read::<notify::DidOpenTextDocument>(params)?.text_document);
        }
        notify::DidChangeTextDocument::METHOD => {
            workspace.edit(read::<notify::DidChangeTextDocument>(params)?);
        }
        notify::DidCloseTextDocument::METHOD => {
            workspace.close(&read::<notify::DidCloseTextDocument>(params)?.text_document.uri);
        }
        notify::DidSaveTextDocument::METHOD => {
            workspace.saved(&read::<notify::DidSaveTextDocument>(params)?.text_document.uri);
        }
        notify::DidChangeWatchedFiles::METHOD => {
            for event in read::<notify::DidChangeWatchedFiles>(params)?.changes {
                match event.typ {
                    FileChangeType::CHANGED => workspace.changed_on_disk(&event.uri),
                    _ => workspace.search_again(),
                }
            }
        }
        notify::DidChangeWorkspaceFolders::METHOD => {
            let event = read::<notify::DidChangeWorkspaceFolders>(params)?.event;
            let uris =
                |folders: Vec<lsp_types::WorkspaceFolder>| folders.into_iter().map(|it| it.uri);
            workspace.change_folders(uris(event.added), uris(event.removed));
        }
        _ => {}
    }
    Ok(())
}
