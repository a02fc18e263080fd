use serde_json::json;

use super::editor::Editor;
use super::{DG, INI, RTS, SCRIPTS};
use crate::sandbox::rts;

const MOB: &str = "#150\nguard~\nthe guard~\nA guard stands here.\n~\n~\n0 0 0 0 0 0 0 0 0 E\n1 20 9 1d1+10 1d2+0\n10 100\n8 8 0\nE\nT 100\n$\n";

#[test]
fn a_name_leads_to_its_definition_and_its_uses_and_can_be_changed() {
    // The cursor, the lines of the definition and of all places, and another name.
    let cases: [(_, _, &[u32], _, _); 5] = [
        ("SCRIPT vault|_door", 10, &[7, 10], "vault_door", "portail"),
        ("attach |101", 11, &[8, 11], "101", "102"),
        ("trigger salvo| prox", 3, &[3, 4], "salvo", "volley"),
        ("hill\" teamId=\"n|orth", 1, &[1, 2], "north", "süd"),
        ("😀,0100|0002", 23, &[23, 27, 30, 31, 35], "01000002", "01000077"),
    ];
    for ((name, text), (cursor, defined, lines, old, new)) in SCRIPTS.into_iter().zip(cases) {
        let mut editor = Editor::with(&[(name, text)]);
        let place = |line: &u32| format!("{name}:{line} {old}");
        let mut places = |method| {
            let found = editor.at(method, name, cursor);
            Vec::from_iter(editor.places(&found).iter().map(|it| it.replace('#', "")))
        };
        assert_eq!(places("definition"), [place(&defined)]);
        assert_eq!(places("references"), Vec::from_iter(lines.iter().map(place)));

        let offered = editor.at("prepareRename", name, cursor);
        assert_eq!(editor.marked(name, &offered), old);
        let edit = editor.try_at("rename", name, cursor, json!({ "newName": new })).unwrap();
        editor.apply(&edit);
        assert_eq!(editor.text(name), text.replace(old, new));
    }
}

#[test]
fn a_rename_reaches_other_files_and_spellings_but_not_other_maps() {
    let (near, far) =
        (rts("DISABLE_SCRIPT VaultDoor"), rts("NAME vault_door").replace("MAP01", "MAP02"));
    let mut editor = Editor::with(&[("a.rts", RTS), ("near.rts", &near), ("far.rts", &far)]);
    let edit =
        editor.try_at("rename", "a.rts", "NAME |vault", json!({ "newName": "gate" })).unwrap();
    editor.apply(&edit);
    assert_eq!(editor.text("near.rts"), rts("DISABLE_SCRIPT gate"));
    assert_eq!(editor.text("far.rts"), far);
}

#[test]
fn a_world_file_is_among_the_uses_of_a_trigger() {
    let mut editor = Editor::with(&[("1.trg", DG), ("1.mob", MOB)]);
    let only_uses = json!({ "context": { "includeDeclaration": false } });
    let uses = editor.try_at("references", "1.trg", "#1|00", only_uses).unwrap();
    assert_eq!(editor.places(&uses), ["1.mob:12 100"]);
}

#[test]
fn a_local_belongs_to_its_trigger_until_it_is_made_global() {
    let other = "#200\nTax~\n0 g 100\n~\nset toll 9\nsay %toll% or %actor.toll%\n~\n$~\n";
    let mut editor = Editor::with(&[("1.trg", DG), ("2.trg", other)]);
    let found = editor.at("references", "1.trg", "costs %t|oll");
    assert_eq!(editor.places(&found), ["1.trg:6 toll", "1.trg:7 toll"]);

    editor.replace("1.trg", "  attach", "  remote toll %actor.id%\n  attach");
    let edit =
        editor.try_at("rename", "1.trg", "set t|oll 5", json!({ "newName": "fee" })).unwrap();
    editor.apply(&edit);
    assert!(!editor.text("1.trg").contains("toll"));
    assert_eq!(editor.text("2.trg"), other.replace("toll", "fee"));
}

#[test]
fn a_constant_is_renamed_and_not_the_name_that_it_stands_for() {
    let text = format!("#DEFINE DOOR 7\n{}", rts("TAG DOOR\nDISABLE_TAGGED 7"));
    let mut editor = Editor::with(&[("a.rts", &text)]);
    let refusal = editor.try_at("prepareRename", "a.rts", "TAGGED |7", json!({})).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "at a.rts:4, `DOOR` stands for `7`, so this has to be done by hand"
    );
    let edit = editor.try_at("rename", "a.rts", "TAG D|OOR", json!({ "newName": "GATE" })).unwrap();
    editor.apply(&edit);
    assert_eq!(editor.text("a.rts"), text.replace("DOOR", "GATE"));
}

#[test]
fn a_rename_that_would_do_harm_is_refused_with_the_reason() {
    let loader = DG.replace("set toll 1", "%load% mob 150\nset toll 1\nset fee 2");
    let mut editor =
        Editor::with(&[("a.rts", RTS), ("1.trg", &loader), ("1.mob", MOB), ("a.map", INI)]);
    editor.open("1.trg", &loader);
    let cases = [
        ("a.rts", "NAME |vault", "lever", "another script on this map is named"),
        ("a.rts", "NAME |vault", "two words", "with that name"),
        ("a.rts", "NAME |vault", "", "with that name"),
        ("a.rts", "WA|IT 1", "x", "there is no name here"),
        ("1.trg", "set t|oll 1", "fee", "`fee` is in use already"),
        ("1.trg", "%ac|tor", "who", "the game defines `actor`"),
        ("1.trg", "mob 1|50", "151", "1.mob:1 defines `150`, and more than scripts may use it"),
        ("a.map", "1=N|od", "Brotherhood", "a.map:13"),
    ];
    for (name, cursor, new, reason) in cases {
        let refusal = editor.try_at("rename", name, cursor, json!({ "newName": new })).unwrap_err();
        assert!(refusal.to_string().contains(reason), "{cursor} to {new}: {refusal}");
    }
}
