//! Hover, inlay hints, symbols and folds.

use serde_json::{Value, json};

use super::editor::{Editor, items, string};
use super::{DG, SCRIPTS};

/// What `describe` makes of each script, under the script's name.
fn for_each_script(describe: impl Fn(&mut Editor, &str, usize) -> Vec<String>) -> String {
    let mut editor = Editor::with(&SCRIPTS);
    let mut section = |(index, (name, text))| {
        editor.open(name, text);
        format!("== {name}\n{}\n", describe(&mut editor, name, index).join("\n"))
    };
    SCRIPTS.into_iter().enumerate().map(&mut section).collect()
}

fn line(position: &Value) -> u64 {
    position["line"].as_u64().unwrap() + 1
}

#[test]
fn hover() {
    let cursors: [&[&str]; 5] = [
        &["ENABLE_S|CRIPT", "SCRIPT vault|_door", "WAIT PA|USE"],
        &["actor.is|_pc", "attach 1|01"],
        &["trigger salvo prox|imity", "above he|ro"],
        &["😀 --><Sp|awn"],
        &["1,1|3,0,600", "13,0,6|00", "53,2,010|00002"],
    ];
    insta::assert_snapshot!(for_each_script(|editor, name, index| {
        let describe = |cursor: &&str| {
            let hover = editor.at("hover", name, cursor);
            format!(
                "-- {}\n{}",
                editor.marked(name, &hover["range"]),
                string(&hover["contents"]["value"])
            )
        };
        cursors[index].iter().map(describe).collect()
    }));
}

#[test]
fn a_name_that_looks_like_markup_stays_text() {
    let mut editor = Editor::with(&[("1.trg", &DG.replace("Bow", "``` <img src=x>"))]);
    let hover = editor.at("hover", "1.trg", "attach 1|01");
    assert!(string(&hover["contents"]["value"]).starts_with("````text\ntrigger 101: ``` <img"));
}

#[test]
fn inlay_hints() {
    insta::assert_snapshot!(for_each_script(|editor, name, _| {
        let hints = editor.about("inlayHint", name);
        let describe = |hint: &Value| {
            let start = json!({ "line": hint["position"]["line"], "character": 0 });
            let before = editor.marked(name, &json!({ "start": start, "end": hint["position"] }));
            format!("{before} «{}»", string(&hint["label"]))
        };
        items(&hints).map(describe).collect()
    }));
}

#[test]
fn document_symbols() {
    fn describe(symbol: &Value) -> String {
        let (range, inner) = (&symbol["range"], items(&symbol["children"]).map(describe));
        let [name, detail] = ["name", "detail"].map(|key| string(&symbol[key]));
        let own = format!("{}-{} {name} ({detail})", line(&range["start"]), line(&range["end"]));
        inner.fold(own, |all, child| format!("{all}\n    {child}"))
    }
    insta::assert_snapshot!(for_each_script(|editor, name, _| {
        items(&editor.about("documentSymbol", name)).map(describe).collect()
    }));
}

#[test]
fn folds() {
    insta::assert_snapshot!(for_each_script(|editor, name, _| {
        let number = |line: &Value| line.as_u64().unwrap() + 1;
        let describe =
            |it: &Value| format!("{}-{}", number(&it["startLine"]), number(&it["endLine"]));
        items(&editor.about("foldingRange", name)).map(describe).collect()
    }));
}

#[test]
fn workspace_symbols_are_found_in_every_dialect_best_first() {
    let mut editor = Editor::with(&SCRIPTS);
    let cases = [
        ("VAULT", "MAP01/vault_door"),
        ("gate", "100 Gate guard"),
        ("slvo", "salvo"),
        ("hill", "hill"),
        ("push", "01000002 Final push"),
    ];
    for ((file, _), (query, name)) in SCRIPTS.into_iter().zip(cases) {
        let found = editor.client.ask("workspace/symbol", json!({ "query": query })).unwrap();
        assert_eq!(
            (&found[0]["name"], &found[0]["location"]["uri"]),
            (&json!(name), &editor.uri(file))
        );
    }
}
