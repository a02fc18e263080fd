use serde_json::json;
use trigc_lsp::Client;

use super::RTS;
use super::editor::{Editor, string};
use crate::sandbox::{Sandbox, rts};

const LOST: &str = "undefined-script: vault_door";

fn user() -> String {
    rts("ENABLE_SCRIPT vault_door")
}

/// `kind` is 1 for created, 2 for changed and 3 for deleted.
fn report(editor: &mut Editor, name: &str, kind: u8) {
    let changes = json!({ "changes": [{ "uri": editor.uri(name), "type": kind }] });
    editor.tell("workspace/didChangeWatchedFiles", changes);
}

fn failures(editor: &Editor) -> Vec<&str> {
    let shown = editor.client.unasked.iter().filter(|(method, _)| method == "window/showMessage");
    shown.map(|(_, params)| string(&params["message"])).collect()
}

#[test]
fn files_that_come_change_and_go_on_disk_are_followed() {
    let mut editor = Editor::with(&[("b.rts", &user())]);
    assert_eq!(editor.client.unasked[0].0, "client/registerCapability");
    assert_eq!(editor.findings("b.rts"), [LOST]);

    editor.sandbox.write("a.rts", RTS);
    report(&mut editor, "a.rts", 1);
    assert_eq!(editor.findings("b.rts"), [""; 0]);

    editor.sandbox.write("a.rts", rts("JUMP nowhere"));
    report(&mut editor, "a.rts", 2);
    assert_eq!(editor.findings("b.rts"), [LOST]);
    assert_eq!(editor.findings("a.rts"), ["undefined-label: nowhere"]);

    std::fs::remove_file(editor.sandbox.path("a.rts")).unwrap();
    report(&mut editor, "a.rts", 3);
    assert!(editor.diagnostics("a.rts").is_empty());
}

#[test]
fn a_save_finds_what_an_editor_did_not_report() {
    let mut editor = Editor::with(&[("b.rts", &user())]);
    editor.sandbox.write("a.rts", RTS);
    editor.tell("textDocument/didSave", json!({ "textDocument": { "uri": editor.uri("b.rts") } }));
    assert_eq!(editor.findings("b.rts"), [""; 0]);
}

#[test]
fn the_configuration_counts_as_it_is_typed() {
    let mut editor = Editor::with(&[("b.rts", &user()), ("trigc.toml", "[rules]\n")]);
    editor.open("trigc.toml", "[rules]\nundefined-script = \"error\"\n");
    assert_eq!(editor.diagnostics("b.rts")[0]["severity"], 1);
    editor.replace("trigc.toml", "error", "warning");
    assert_eq!(editor.diagnostics("b.rts")[0]["severity"], 2);
    editor.replace("trigc.toml", "warning", "of");
    assert_eq!(editor.findings("trigc.toml"), ["bad-config: \"of\""]);
    editor.replace("trigc.toml", "of", "off");
    assert_eq!([editor.findings("trigc.toml"), editor.findings("b.rts")].concat(), [""; 0]);
    editor.set("trigc.toml", "exclude = [\"b.rts\"]\n");
    assert_eq!(editor.findings("b.rts"), [""; 0]);
    editor.close("trigc.toml");
    assert_eq!(editor.findings("b.rts"), [LOST]);
    assert_eq!(failures(&editor), [""; 0]);
}

#[test]
fn a_broken_configuration_that_is_not_open_is_told_of_once() {
    let mut editor = Editor::with(&[("b.rts", &user()), ("trigc.toml", "imputs = []\n")]);
    editor.replace("b.rts", "64", "65");
    assert_eq!(editor.findings("trigc.toml"), ["bad-config: imputs"]);
    assert!(matches!(failures(&editor)[..], [only] if only.contains("trigc.toml")));

    editor.sandbox.write("trigc.toml", "");
    report(&mut editor, "trigc.toml", 2);
    assert_eq!([editor.findings("trigc.toml"), editor.findings("b.rts")].concat(), [LOST]);
}

#[test]
fn the_baseline_hides_what_it_records() {
    let sandbox = Sandbox::with(&[("b.rts", &user())]);
    sandbox.expect(0, "check --write-baseline");
    let mut editor = Editor::on(sandbox, "lsp");
    editor.open("b.rts", &user());
    editor.replace("b.rts", "ENABLE", "JUMP nowhere\nENABLE");
    assert!(editor.findings("b.rts").contains(&"undefined-label: nowhere".into()));
    assert!(!editor.findings("b.rts").contains(&LOST.into()));
}

#[test]
fn each_configuration_is_a_project_of_its_own() {
    let files =
        [("one/b.rts", &*user()), ("one/trigc.toml", ""), ("two/a.rts", RTS), ("b.rts", &user())];
    let mut editor = Editor::with(&files);
    editor.open("b.rts", &user());
    assert_eq!(editor.findings("one/b.rts"), [LOST]);
    assert_eq!(editor.findings("b.rts"), [""; 0]);
}

#[test]
fn a_configured_workspace_is_checked_before_anything_is_opened() {
    let mut editor = Editor::on(Sandbox::with(&[("b.rts", &user()), ("trigc.toml", "")]), "lsp");
    editor.tell("$/setTrace", json!({ "value": "off" }));
    assert_eq!(editor.findings("b.rts"), [LOST]);
    let event = json!({ "added": [], "removed": [{ "uri": editor.uri(""), "name": "" }] });
    editor.tell("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    assert_eq!(editor.findings("b.rts"), [""; 0]);
}

#[test]
fn a_file_outside_every_folder_is_checked_alone() {
    let sandbox = Sandbox::with(&[("a.rts", RTS)]);
    let mut client =
        Client::start(&mut sandbox.command("lsp"), json!({ "capabilities": {} })).unwrap();
    let path = sandbox.path("[4] naïve map.rts");
    client.open(&Client::uri(&path), "", &user()).unwrap();
    assert_eq!(client.diagnostics[&path][0]["code"], "undefined-script");
}

#[test]
fn a_configured_dialect_does_not_make_a_script_of_every_open_file() {
    let files =
        [("notes.txt", "Buy milk.\n"), ("a.rts", RTS), ("trigc.toml", "dialect = \"rts\"\n")];
    assert_eq!(Editor::with(&files).findings("notes.txt"), [""; 0]);
}

#[cfg(unix)]
#[test]
fn a_file_that_is_opened_through_a_link_is_the_projects_own() {
    use std::os::unix::fs::symlink;

    use crate::sandbox::rts;
    let (door, lever) =
        (rts("NAME door\nTIP \"a\""), rts("ENABLE_SCRIPT door").replace("MAP01", "ALL"));
    let door = door.replace("MAP01", "ALL");
    // The link is a folder, a file outside the project, or the project's own name for the file.
    for (stored, link, target, opened) in [
        ("mod/a.rts", "alias", "mod", "alias/a.rts"),
        ("mod/a.rts", "alias.rts", "mod/a.rts", "alias.rts"),
        ("shared/a.rts", "mod/a.rts", "shared/a.rts", "mod/a.rts"),
    ] {
        let sandbox =
            Sandbox::with(&[(stored, &door), ("mod/b.rts", &lever), ("mod/trigc.toml", "")]);
        symlink(sandbox.path(target), sandbox.path(link)).unwrap();
        let mut editor = Editor::on(sandbox, "lsp");
        editor.open("mod/b.rts", &lever);
        editor.open(opened, &door);
        assert_eq!([editor.findings("mod/b.rts"), editor.findings(opened)].concat(), [""; 0]);
        editor.replace(opened, "NAME door\nTIP", "NAME gate\nTIPP");
        assert_eq!(editor.findings("mod/b.rts"), ["undefined-script: door"], "{opened}");
        assert_eq!(editor.findings(opened).len(), 1, "{opened}");
    }
}

#[cfg(windows)]
#[test]
fn a_buffer_stands_for_its_file_in_any_case_and_on_a_share() {
    let sandbox = Sandbox::with(&[("Mes Cartes/Été.rts", &rts("TIP \"Hi\"")), ("trigc.toml", "")]);
    let mut editor = Editor::on(sandbox, "lsp");
    let stored = editor.sandbox.path("Mes Cartes/Été.rts");
    let shared = std::path::PathBuf::from(crate::windows::shared(&stored));
    let lower = trigc_lsp::Client::uri(stored.display().to_string().to_lowercase().as_ref());
    let as_vs_code = json!(lower.as_str().unwrap().replace(":/users", "%3A/users"));
    for uri in [as_vs_code, trigc_lsp::Client::uri(&shared)] {
        editor.client.open(&uri, "", &rts("FROB")).unwrap();
        let findings = editor.client.diagnostics.values().flatten();
        assert_eq!(Vec::from_iter(findings.map(|it| &it["code"])), ["unknown-command"], "{uri}");
        editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    }
}
