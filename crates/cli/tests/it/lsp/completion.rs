use serde_json::json;

use super::editor::{Editor, items, string};
use super::{DG, SCRIPTS};

/// Types `new` over `old`, and asks at its `|`.
#[track_caller]
fn assert_offers(script: usize, old: &str, new: &str, offered: &[&str], withheld: &[&str]) {
    let (name, text) = SCRIPTS[script];
    let mut editor = Editor::with(&[(name, text)]);
    editor.replace(name, old, &new.replace('|', ""));
    let list = editor.at("completion", name, new);
    let labels: Vec<_> = items(&list).map(|it| string(&it["label"])).collect();
    assert!(offered.iter().all(|it| labels.contains(it)), "{new}: {labels:?}");
    assert!(!withheld.iter().any(|it| labels.contains(it)), "{new}: {labels:?}");
}

#[test]
fn rts() {
    assert_offers(0, "WAIT 1", "ENAB|\n", &["ENABLE_SCRIPT", "TIP"], &["lever", "BLUECARD"]);
    assert_offers(0, "WAIT 1", "DISABLE_SCRIPT |\n", &["lever", "vault_door"], &["TIP", "again"]);
    assert_offers(0, "WAIT 1", "DISABLE_SCRIPT le|\n", &["lever"], &["le"]);
    assert_offers(0, "WAIT 1", "JUMP |\n", &["again"], &["lever"]);
    assert_offers(0, "WAIT PAUSE", "JUMP |\n", &[], &["again"]);
    assert_offers(0, "WAIT 1", "GIVE_BENEFIT |\n", &["BLUECARD"], &["TIP"]);
    assert_offers(0, "WAIT 1", "MOVE_SECTOR 1 8 |\n", &["FLOOR", "CEILING"], &["BLUECARD"]);
}

#[test]
fn dg() {
    assert_offers(1, "set toll 5", "wai|\n", &["wait", "%echo%"], &["is_pc"]);
    assert_offers(1, "attach 101 %self.id%", "say %actor.|\n", &["name", "is_pc"], &["%echo%"]);
    assert_offers(
        1,
        "attach 101 %self.id%",
        "say it %|\n",
        &["toll", "actor", "random"],
        &["wait", "is_pc"],
    );
    assert_offers(1, "attach 101 %self.id%", "say Hello.|\n", &[], &["name"]);
    assert_offers(1, "attach 101 %self", "attach | %self", &["100", "101"], &["wait"]);
}

#[test]
fn airstrike() {
    assert_offers(
        2,
        "trigger level-done tagkill hero",
        "\n|\n",
        &["sprite", "trigger"],
        &["biplane"],
    );
    assert_offers(2, "trigger level-done tagkill hero", "sprite |\n", &["biplane"], &["trigger"]);
    assert_offers(2, "tagkill hero", "tagkill |\n", &["hero"], &["smoke"]);
}

#[test]
fn armagetron() {
    assert_offers(3, "<Inside>", "<Ins|>", &["Inside"], &["radius"]);
    assert_offers(3, "Circle radius=\"20\"", "Circle |>", &["radius"], &["Inside", "teamId"]);
    assert_offers(3, "hill\" teamId=\"north\"", "hill\" teamId=\"|\"", &["north"], &["radius"]);
    assert_offers(3, "effect=\"point\"", "effect=\"|\"", &["point", "win"], &["north"]);
}

#[test]
fn ini() {
    assert_offers(4, "=1,13,0,600", "=2,13,0,600,|\n", &["13", "47"], &["01000001"]);
    assert_offers(4, "53,2,01000002,", "53,2,|,", &["01000001", "01000002"], &["13"]);
    assert_offers(4, "😀,01000002", "😀,0|\n", &["01000002"], &["02000001"]);
}

#[test]
fn an_item_replaces_the_marks_that_are_typed_already() {
    let mut editor = Editor::with(&[("1.trg", DG)]);
    editor.replace("1.trg", "emote", "%ec%");
    let list = editor.at("completion", "1.trg", "%ec|%");
    let item = items(&list).find(|it| it["label"] == "%echo%").unwrap();
    assert!(!string(&item["documentation"]["value"]).is_empty());
    editor.apply(&json!({ "changes": { string(&editor.uri("1.trg")): [item["textEdit"]] } }));
    assert_eq!(editor.text("1.trg"), DG.replace("emote", "%echo%"));
}
