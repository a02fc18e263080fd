use serde_json::{Value, json};
use trigc_lsp::Client;

use super::editor::{Editor, items, string};
use super::{DG, RTS, SCRIPTS};
use crate::sandbox::{Sandbox, dg, rts};

/// For each of the scripts: what to type over what, and the finding that follows.
const MISTAKES: [(&str, &str, &str); 5] = [
    ("😀\"", "😀\" soon", "bad-argument: soon"),
    ("costs %toll%", "costs %tol%", "undefined-variable: tol"),
    ("tag=salvo active=0", "tag=salvo active=no", "misread-number: no"),
    ("angle=\"270\"", "angle=\"west\"", "misread-number: west"),
    ("😀,01000002", "😀,01000009", "undefined-trigger: 01000009"),
];

#[test]
fn a_finding_follows_the_edit_and_marks_the_right_characters() {
    for ((name, text), (old, new, finding)) in SCRIPTS.into_iter().zip(MISTAKES) {
        for text in [text.to_owned(), text.replace('\n', "\r\n")] {
            let mut editor = Editor::with(&[(name, &text)]);
            assert_eq!(editor.findings(name), [""; 0], "{name}");
            editor.replace(name, old, new);
            assert!(editor.findings(name).contains(&finding.into()), "{:?}", editor.findings(name));
            editor.replace(name, new, old);
            assert_eq!(editor.findings(name), [""; 0], "{name}");
        }
    }
}

#[test]
fn unsaved_text_gives_what_check_gives_once_it_is_saved() {
    for options in ["", "--notes", "--lenient"] {
        let mut editor = Editor::on(Sandbox::with(&SCRIPTS), &format!("lsp {options}"));
        for ((name, text), (old, new, _)) in SCRIPTS.into_iter().zip(MISTAKES) {
            editor.open(name, text);
            editor.replace(name, old, new);
        }
        editor.replace("a.rts", "WAIT 1", "WAIT 1\nLABEL spare");
        SCRIPTS.iter().for_each(|(name, _)| editor.sandbox.write(name, editor.text(name)));
        let checked = editor.sandbox.run(&format!("check --format json {options}")).json();
        for (name, _) in SCRIPTS {
            let expected = items(&checked["diagnostics"]).filter(|it| it["file"] == name);
            let expected: Vec<_> = expected
                .map(|it| json!([it["rule"], it["severity"], it["line"], it["message"]]))
                .collect();
            let as_checked = |it: &Value| {
                let severity =
                    ["", "error", "warning", "note"][it["severity"].as_u64().unwrap() as usize];
                let line = it["range"]["start"]["line"].as_u64().unwrap() + 1;
                json!([it["code"], severity, line, string(&it["message"]).lines().next()])
            };
            assert!(!expected.is_empty(), "{name}");
            assert_eq!(Vec::from_iter(editor.diagnostics(name).iter().map(as_checked)), expected);
        }
    }
}

#[test]
fn an_edit_is_felt_in_a_file_that_is_not_open_until_it_is_discarded() {
    let user = rts("ENABLE_SCRIPT vault_door");
    let mut editor = Editor::with(&[("a.rts", RTS), ("b.rts", &user)]);
    editor.replace("a.rts", "NAME vault_door", "NAME gate");
    assert_eq!(editor.findings("b.rts"), ["undefined-script: vault_door"]);
    editor.close("a.rts");
    assert_eq!([editor.findings("a.rts"), editor.findings("b.rts")].concat(), [""; 0]);
}

#[test]
fn a_finding_has_its_consequence_its_help_and_its_other_place() {
    let mut editor =
        Editor::with(&[("1.trg", DG), ("2.trg", &dg("wait 1").replace("100\nG", "200\nG"))]);
    editor.open("2.trg", &dg("wait 1"));
    let found =
        editor.diagnostics("2.trg").iter().find(|it| it["code"] == "duplicate-vnum").unwrap();
    let lines: Vec<_> = string(&found["message"]).lines().collect();
    assert!(matches!(lines[..], [_, _, help] if help.starts_with("help: ")), "{lines:?}");
    assert_eq!(
        editor.places(&json!([found["relatedInformation"][0]["location"]])),
        ["1.trg:1 #100"]
    );
}

#[test]
fn a_buffer_is_checked_as_the_bytes_that_it_is_stored_as() {
    let latin1 = |text: String| Vec::from_iter(text.chars().map(|it| it as u8));
    let (definer, user) = (rts("NAME porté"), rts("ENABLE_SCRIPT porté\nTIP \"é»\" soon"));
    let sandbox = Sandbox::with(&[]);
    sandbox.write("a.rts", latin1(definer.clone()));
    sandbox.write("b.rts", latin1(user));
    sandbox.write("1.trg", format!("\u{feff}{DG}"));
    let mut editor = Editor::on(sandbox, "lsp");
    editor.open("a.rts", &definer);
    let [only] = editor.diagnostics("b.rts") else { panic!("{:?}", editor.diagnostics("b.rts")) };
    assert_eq!(only["range"]["start"], json!({ "line": 3, "character": 9 }));

    let marked = editor.diagnostics("1.trg").to_vec();
    editor.open("1.trg", DG);
    assert!(!marked.is_empty());
    assert_eq!(editor.diagnostics("1.trg"), marked);
}

#[test]
fn a_buffer_with_no_file_takes_its_dialect_from_the_language() {
    let mut client = Editor::on(Sandbox::with(&[]), "lsp").client;
    client.open(&json!("untitled:Untitled-1"), "trigc-dg", &dg("wiat 1")).unwrap();
    let rules: Vec<_> = client.diagnostics.values().flatten().map(|it| &it["code"]).collect();
    assert_eq!(rules, ["unknown-command"]);
}

#[test]
fn a_file_that_only_shares_an_extension_is_left_alone() {
    let mut editor = Editor::with(&[("a.rts", RTS)]);
    let uri = Client::uri(&editor.sandbox.path("app.js.map"));
    editor.client.open(&uri, "trigc-ini", "{\"version\":3}").unwrap();
    assert!(editor.diagnostics("app.js.map").is_empty());
}
