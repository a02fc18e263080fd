//! A stand-in editor that drives a server's process, for the tests and the benchmark.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, anyhow};
use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::uri::{path_of, uri_of};

pub struct Client {
    pub process: Child,
    /// The diagnostics that the server last sent for each file.
    pub diagnostics: BTreeMap<PathBuf, Vec<Value>>,
    /// The method and parameters of everything else that it sent unasked.
    pub unasked: Vec<(String, Value)>,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// Numbers the requests and the versions of documents.
    counter: i32,
}

impl Client {
    /// Starts `command`, and sends `initialize` with these parameters.
    pub fn start(command: &mut Command, params: Value) -> Result<Self> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        let (diagnostics, unasked, counter) = Default::default();
        let output = BufReader::new(output);
        let mut client = Self { process, diagnostics, unasked, input, output, counter };
        client.ask("initialize", params)?;
        client.tell("initialized", json!({}))?;
        Ok(client)
    }

    /// `null` if the path is not absolute.
    pub fn uri(path: &Path) -> Value {
        json!(uri_of(path))
    }

    /// The result of a request, or the message of its error.
    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value> {
        self.counter += 1;
        Message::from(Request::new(self.counter.into(), method.into(), params))
            .write(&mut self.input)?;
        loop {
            if let Message::Response(response) = self.receive()? {
                return response.response_result.map_err(|error| anyhow!(error.message));
            }
        }
    }

    pub fn tell(&mut self, method: &str, params: Value) -> Result<()> {
        Ok(Message::from(Notification::new(method.into(), params)).write(&mut self.input)?)
    }

    /// Opens a document, and waits for its findings.
    pub fn open(&mut self, uri: &Value, language: &str, text: &str) -> Result<()> {
        self.counter += 1;
        let item =
            json!({ "uri": uri, "languageId": language, "version": self.counter, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": item }))?;
        self.await_findings()
    }

    /// Replaces a range of a document, or all of it for `null`, and waits for its findings.
    pub fn edit(&mut self, uri: &Value, range: Value, text: &str) -> Result<()> {
        self.counter += 1;
        let params = json!({
            "textDocument": { "uri": uri, "version": self.counter },
            "contentChanges": [{ "range": range, "text": text }],
        });
        self.tell("textDocument/didChange", params)?;
        self.await_findings()
    }

    fn await_findings(&mut self) -> Result<()> {
        loop {
            if matches!(self.receive()?, Message::Notification(it) if it.params["version"] == self.counter)
            {
                return Ok(());
            }
        }
    }

    fn receive(&mut self) -> Result<Message> {
        let message = Message::read(&mut self.output)?.context("the server has ended")?;
        match &message {
            Message::Notification(Notification { params, .. })
                if params["diagnostics"].is_array() =>
            {
                let path = path_of(&serde_json::from_value(params["uri"].clone())?);
                let list = params["diagnostics"].as_array().cloned().unwrap_or_default();
                self.diagnostics.insert(path.context("not a file")?, list);
            }
            Message::Notification(it) => self.unasked.push((it.method.clone(), it.params.clone())),
            Message::Request(it) => {
                self.unasked.push((it.method.clone(), it.params.clone()));
                Message::from(Response::new_ok(it.id.clone(), ())).write(&mut self.input)?;
            }
            Message::Response(_) => {}
        }
        Ok(message)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
