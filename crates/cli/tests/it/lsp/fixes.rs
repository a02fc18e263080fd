use serde_json::json;

use super::SCRIPTS;
use super::editor::{Editor, items};

#[test]
fn a_quick_fix_mends_a_slip_in_every_dialect() {
    let slips = [
        ("SCRIPT vault_door", "SCRIPT vault_|dor", "Change `vault_dor` to `vault_door`"),
        ("actor.is_pc", "actor.is_p|cc", "Change `is_pcc` to `is_pc`"),
        ("above hero", "above he|roe", "Change `heroe` to `hero`"),
        ("hill\" teamId=\"north", "hill\" teamId=\"nor|ht", "Change `norht` to `north`"),
        ("[Tags]", "[ta|gs]", "Change `tags` to `Tags`"),
    ];
    for ((name, text), (old, new, title)) in SCRIPTS.into_iter().zip(slips) {
        let mut editor = Editor::with(&[(name, text)]);
        editor.replace(name, old, &new.replace('|', ""));
        let actions = editor.at("codeAction", name, new);
        assert_eq!(Vec::from_iter(items(&actions).map(|it| &it["title"])), [title]);
        assert!(editor.diagnostics(name).contains(&actions[0]["diagnostics"][0]));
        editor.apply(&actions[0]["edit"]);
        assert_eq!(editor.text(name), text);
    }
}

#[test]
fn fixing_a_whole_file_does_what_check_does() {
    let text = "START_MAP MAP01\r\nRADIUS_TRIGGER 0 0 64\r\nTIP \"é\" 0.001\r\nRADIUS_TRIGGER 9 9 64\r\nENABLE_SCRIPT lost\r\nEND_RADIUS_TRIGGER\r\nEND_MAP\r\n";
    let mut editor = Editor::with(&[("a.rts", text)]);
    let only = json!({ "context": { "diagnostics": [], "only": ["source.fixAll"] } });
    let actions = editor.try_at("codeAction", "a.rts", "|", only).unwrap();
    editor.apply(&actions[0]["edit"]);
    editor.sandbox.run("check --fix");
    assert_ne!(editor.text("a.rts"), text);
    assert_eq!(editor.text("a.rts").as_bytes(), editor.sandbox.read("a.rts"));
}
