//! An editor on a sandbox, which keeps its own copy of each buffer and does its own counting.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use trigc_lsp::Client;

use crate::sandbox::Sandbox;

pub(super) struct Editor {
    pub client: Client,
    pub sandbox: Sandbox,
    buffers: BTreeMap<String, String>,
}

impl Editor {
    /// With the first of `files` open.
    pub(super) fn with(files: &[(&str, &str)]) -> Self {
        let mut editor = Self::on(Sandbox::with(files), "lsp");
        editor.open(files[0].0, files[0].1);
        editor
    }

    pub(super) fn on(sandbox: Sandbox, arguments: &str) -> Self {
        let kinds = json!({ "valueSet": Vec::from_iter(1..=26) });
        let item = json!({ "documentationFormat": ["markdown"], "labelDetailsSupport": true });
        let capabilities = json!({
            "workspace": {
                "didChangeWatchedFiles": { "dynamicRegistration": true },
                "symbol": { "symbolKind": kinds },
            },
            "textDocument": {
                "codeAction": { "codeActionLiteralSupport": {}, "isPreferredSupport": true },
                "completion": { "completionItem": item, "completionItemKind": kinds },
                "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": kinds },
                "hover": { "contentFormat": ["markdown", "plaintext"] },
                "publishDiagnostics": { "relatedInformation": true },
                "rename": { "prepareSupport": true },
            },
        });
        Self::able_to(capabilities, sandbox, arguments)
    }

    pub(super) fn able_to(capabilities: Value, sandbox: Sandbox, arguments: &str) -> Self {
        let params = json!({
            "capabilities": capabilities,
            "workspaceFolders": [{ "uri": Client::uri(&sandbox.path("")), "name": "" }],
        });
        let client = Client::start(&mut sandbox.command(arguments), params).unwrap();
        Self { client, sandbox, buffers: BTreeMap::new() }
    }

    pub(super) fn uri(&self, name: &str) -> Value {
        Client::uri(&self.sandbox.path(name))
    }

    pub(super) fn open(&mut self, name: &str, text: &str) {
        self.client.open(&self.uri(name), "", text).unwrap();
        self.buffers.insert(name.into(), text.into());
    }

    pub(super) fn close(&mut self, name: &str) {
        self.buffers.remove(name);
        self.tell("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// Sends a notification, and waits for what follows from it.
    pub(super) fn tell(&mut self, method: &str, params: Value) {
        self.client.tell(method, params).unwrap();
        self.client.ask("workspace/symbol", json!({ "query": "?" })).unwrap();
    }

    /// Types `new` over the first `old`.
    #[track_caller]
    pub(super) fn replace(&mut self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        let start = text.find(old).expect("the text to replace");
        let range =
            json!({ "start": position(&text, start), "end": position(&text, start + old.len()) });
        self.client.edit(&self.uri(name), range, new).unwrap();
        self.buffers.insert(name.into(), text.replacen(old, new, 1));
    }

    pub(super) fn set(&mut self, name: &str, text: &str) {
        self.client.edit(&self.uri(name), Value::Null, text).unwrap();
        self.buffers.insert(name.into(), text.into());
    }

    /// The buffer, or else the file.
    pub(super) fn text(&self, name: &str) -> String {
        let stored = || String::from_utf8(self.sandbox.read(name)).unwrap();
        self.buffers.get(name).cloned().unwrap_or_else(stored)
    }

    /// Asks with the cursor at the `|` of `around`, and with `more` parameters.
    #[track_caller]
    pub(super) fn try_at(
        &mut self,
        method: &str,
        name: &str,
        around: &str,
        more: Value,
    ) -> anyhow::Result<Value> {
        let text = self.text(name);
        let start = text.find(&around.replace('|', "")).expect("the text around the cursor");
        let cursor = position(&text, start + around.find('|').unwrap());
        let mut params = json!({
            "textDocument": { "uri": self.uri(name) },
            "position": cursor,
            "range": { "start": cursor, "end": cursor },
            "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 },
        });
        more.as_object().into_iter().flatten().for_each(|(key, value)| params[key] = value.clone());
        self.client.ask(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    pub(super) fn at(&mut self, method: &str, name: &str, around: &str) -> Value {
        self.try_at(method, name, around, Value::Null).unwrap()
    }

    /// Asks about a whole document.
    pub(super) fn about(&mut self, method: &str, name: &str) -> Value {
        let text = self.text(name);
        let range = json!({ "start": position(&text, 0), "end": position(&text, text.len()) });
        self.try_at(method, name, "|", json!({ "range": range })).unwrap()
    }

    /// Each as `rule: the text that it marks`.
    pub(super) fn findings(&self, name: &str) -> Vec<String> {
        let describe =
            |it: &Value| format!("{}: {}", string(&it["code"]), self.marked(name, &it["range"]));
        self.diagnostics(name).iter().map(describe).collect()
    }

    pub(super) fn diagnostics(&self, name: &str) -> &[Value] {
        self.client.diagnostics.get(&self.sandbox.path(name)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn marked(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        text[offset(&text, &range["start"])..offset(&text, &range["end"])].into()
    }

    /// Each as `file:line the text there`.
    pub(super) fn places(&self, locations: &Value) -> Vec<String> {
        let describe = |it: &Value| {
            let (name, line) =
                (self.name(&it["uri"]), it["range"]["start"]["line"].as_u64().unwrap());
            format!("{name}:{} {}", line + 1, self.marked(&name, &it["range"]))
        };
        items(locations).map(describe).collect()
    }

    /// Carries out a workspace edit, opening each file that it touches.
    pub(super) fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            let name = self.name(&json!(uri));
            let mut text = self.text(&name);
            for edit in items(edits).rev() {
                let [start, end] = ["start", "end"].map(|it| offset(&text, &edit["range"][it]));
                text.replace_range(start..end, string(&edit["newText"]));
            }
            match self.buffers.contains_key(&name) {
                true => self.set(&name, &text),
                false => self.open(&name, &text),
            }
        }
    }

    fn name(&self, uri: &Value) -> String {
        string(uri).strip_prefix(string(&self.uri(""))).unwrap().trim_start_matches('/').into()
    }
}

pub(super) fn items(list: &Value) -> impl DoubleEndedIterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

#[track_caller]
pub(super) fn string(value: &Value) -> &str {
    value.as_str().expect("a string")
}

fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

fn offset(text: &str, position: &Value) -> usize {
    let [line, column] = ["line", "character"].map(|it| position[it].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let units: Vec<_> = text[start..].encode_utf16().take(column).collect();
    start + String::from_utf16(&units).unwrap().len()
}
