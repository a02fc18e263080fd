//! Files that are not in UTF-8, open and not.

use serde_json::json;

use super::editor::Editor;
use crate::encodings::saved_as;
use crate::sandbox::{Sandbox, dg};

const SETTER: &str = "set gold 5\nglobal gold";
const READER: &str = "%echo% 你好世界 %gold% coins";

/// With the setter open, and the reader only on the disk.
fn world(config: &str) -> Editor {
    let sandbox = Sandbox::with(&[("1.trg", &dg(SETTER)), ("trigc.toml", config)]);
    sandbox.write("2.trg", saved_as("gbk", &dg(READER).replace("#100", "#200")));
    let mut editor = Editor::on(sandbox, "lsp");
    editor.open("1.trg", &dg(SETTER));
    editor
}

#[test]
fn a_rename_counts_the_characters_of_a_file_that_is_not_open() {
    let mut editor = world("encoding = 'gbk'");
    let mut rename =
        |name| editor.try_at("rename", "1.trg", "set g|old", json!({ "newName": name }));
    assert!(rename("금").unwrap_err().to_string().contains("cannot be written in gbk"));
    let edit = rename("金子").unwrap();
    let range = &edit["changes"][editor.uri("2.trg").as_str().unwrap()][0]["range"];
    assert_eq!([&range["start"]["character"], &range["end"]["character"]], [13, 17]);
}

#[test]
fn a_rename_whose_place_is_in_doubt_is_refused() {
    let mut editor = world("");
    let refusal = editor.try_at("rename", "1.trg", "set g|old", json!({ "newName": "purse" }));
    assert!(refusal.unwrap_err().to_string().contains("encoding"));
}

#[test]
fn a_buffer_is_as_long_as_its_stored_bytes_whether_or_not_the_encoding_is_stated() {
    let text = dg(&format!("%echo% {}", "Привет, путник. ".repeat(20)));
    for arguments in ["lsp", "lsp --encoding cp1251"] {
        let sandbox = Sandbox::with(&[]);
        sandbox.write("1.trg", saved_as("cp1251", &text));
        let mut editor = Editor::on(sandbox, arguments);
        editor.open("1.trg", &text);
        assert_eq!(editor.findings("1.trg"), [""; 0]);
        editor.replace("1.trg", "путник.", "путник, %actor.nmae%.");
        assert_eq!(editor.findings("1.trg").len(), 1);
        assert!(editor.findings("1.trg")[0].ends_with(": nmae"), "{:?}", editor.findings("1.trg"));
    }
}

#[test]
fn an_open_vocabulary_stays_in_utf8() {
    let rows = "table\tname\tof\nplayer-command\tкивнуть\tsocial\n";
    let script = dg("кивнуть").replace("2 g", "0 g");
    let sandbox = Sandbox::with(&[("dg.tsv", rows), ("trigc.toml", "encoding = 'koi8-r'")]);
    sandbox.write("1.trg", saved_as("koi8-r", &script));
    let mut editor = Editor::on(sandbox, "lsp");
    editor.open("dg.tsv", rows);
    editor.open("1.trg", &script);
    assert_eq!([editor.findings("dg.tsv"), editor.findings("1.trg")].concat(), [""; 0]);
    editor.replace("1.trg", "кивнуть", "моргать");
    assert!(editor.diagnostics("1.trg")[0]["message"].as_str().unwrap().contains("`моргать`"));
}
