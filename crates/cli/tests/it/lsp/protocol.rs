use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use super::editor::{Editor, items, string};
use super::{RTS, SCRIPTS};
use crate::sandbox::Sandbox;

#[test]
fn every_question_is_answered_while_a_script_is_typed() {
    const QUESTIONS: [&str; 6] =
        ["hover", "completion", "definition", "references", "documentHighlight", "codeAction"];
    for (name, text) in SCRIPTS {
        let mut editor = Editor::with(&[(name, "")]);
        for (end, _) in text.char_indices().step_by(5) {
            editor.set(name, &text[..end]);
            let cursor = format!("{}|", &text[..end]);
            QUESTIONS.iter().for_each(|method| _ = editor.at(method, name, &cursor));
            for method in ["documentSymbol", "foldingRange", "inlayHint"] {
                editor.about(method, name);
            }
            let renamed = editor.try_at("rename", name, &cursor, json!({ "newName": "7" }));
            assert!(!renamed.is_err_and(|refusal| refusal.to_string().contains("bug")));
        }
        editor.set(name, text);
        assert_eq!(editor.findings(name), [""; 0]);
        assert_eq!(editor.client.unasked.len(), 1, "{:?}", editor.client.unasked);
    }
}

#[test]
fn what_makes_no_sense_is_refused_and_the_server_goes_on() {
    let mut editor = Editor::with(&[("a.rts", RTS)]);
    assert!(editor.client.ask("textDocument/moniker", json!({})).is_err());
    assert!(editor.client.ask("textDocument/hover", json!({ "position": 3 })).is_err());
    editor.tell("textDocument/didChange", json!([]));
    let far = json!({ "line": 4_000_000_000u32, "character": 4_000_000_000u32 });
    let unknown = json!({ "textDocument": { "uri": editor.uri("none.rts") }, "position": far });
    assert_eq!(editor.client.ask("textDocument/hover", unknown).unwrap(), Value::Null);

    editor
        .client
        .edit(&editor.uri("a.rts"), json!({ "start": far, "end": far }), "END_MAP")
        .unwrap();
    assert_eq!(editor.diagnostics("a.rts")[0]["range"]["start"]["line"], RTS.lines().count());
}

#[test]
fn the_exit_status_tells_whether_shutdown_came_first() {
    let start = r#"{"id":1,"method":"initialize","params":{"capabilities":{}}}"#;
    let (stop, exit) = (r#"{"id":2,"method":"shutdown"}"#, r#"{"method":"exit"}"#);
    for (messages, status) in
        [(&[start, "{half", stop, exit][..], 0), (&[start, exit], 1), (&[start], 1)]
    {
        let sandbox = Sandbox::with(&[]);
        let mut server = sandbox
            .command("lsp --stdio")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let framed = messages.iter().map(|it| format!("Content-Length: {}\r\n\r\n{it}", it.len()));
        server.stdin.take().unwrap().write_all(framed.collect::<String>().as_bytes()).unwrap();
        assert_eq!(server.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn an_editor_gets_nothing_that_it_did_not_say_it_can_take() {
    let text = RTS.replace("ENABLE_SCRIPT", "ENABLE_SCRIPT vault_dor\nENABLE_SCRIPT");
    let capabilities = json!({ "workspace": { "applyEdit": true } });
    let mut editor = Editor::able_to(capabilities, Sandbox::with(&[("a.rts", &text)]), "lsp");
    editor.open("a.rts", &text);
    assert!(editor.diagnostics("a.rts").iter().all(|it| it["relatedInformation"].is_null()));

    let hover = &editor.at("hover", "a.rts", "ENABLE_S|CRIPT")["contents"];
    assert!(hover["kind"] == "plaintext" && !string(&hover["value"]).contains("```"), "{hover}");
    let symbols = editor.about("documentSymbol", "a.rts");
    let completions = editor.at("completion", "a.rts", "ENABLE_S|CRIPT");
    assert!(symbols[0]["location"].is_object() && completions[0].is_object());
    for item in items(&symbols).chain(items(&completions)) {
        assert!(item["kind"].as_u64() <= Some(18) && item["labelDetails"].is_null(), "{item}");
        assert_ne!(item["documentation"]["kind"], "markdown");
    }

    let command = editor.at("codeAction", "a.rts", "vault_d|or")[0].clone();
    assert!(command["command"].is_string() && command["edit"].is_null(), "{command}");
    editor.client.ask("workspace/executeCommand", command).unwrap();
    let [(method, params)] = &editor.client.unasked.clone()[..] else { panic!("one request") };
    assert_eq!(method, "workspace/applyEdit");
    editor.apply(&params["edit"]);
    assert!(!editor.text("a.rts").contains("vault_dor"));
}

#[test]
fn a_root_on_another_machine_does_not_stop_the_start() {
    for root in ["file://%D1%81%D0%B5%D1%82%D1%8C/maps", "file://сеть/maps", "not a URI"] {
        let folders = json!([{ "uri": root, "name": "" }]);
        let params = json!({ "capabilities": {}, "rootUri": root, "workspaceFolders": folders });
        trigc_lsp::Client::start(&mut Sandbox::with(&[]).command("lsp"), params).unwrap();
    }
}
