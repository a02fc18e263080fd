//! The keys of triggers, which have to outlast edits to the others.

use crate::{KIT, in_trigger, map};

fn keys(text: impl AsRef<[u8]>) -> Vec<String> {
    let module = KIT.compile(text).modules.remove(0);
    module.level.triggers.values().iter().map(|it| it.key.clone()).collect()
}

#[test]
fn a_key_says_what_the_trigger_is() {
    let triggers =
        ["NAME Vault_Door | EXITLEVEL", "TAG 4 | EXITLEVEL", "WAIT 1 | ONDEATH IMP | EXITLEVEL"];
    assert_eq!(
        keys(map("map01", &triggers) + &in_trigger("TIP \"Stand back!\"")),
        [
            "MAP01/Vault_Door",
            "MAP01/@all:tag-4",
            "MAP01/@all:ondeath-imp",
            "MAP01/@0,0,64:tip-stand-back"
        ]
    );
}

#[test]
fn a_new_trigger_in_the_same_area_changes_no_key() {
    let old = in_trigger("TIP \"a\"") + &in_trigger("TIP \"b\"");
    assert_eq!(keys(in_trigger("TIP \"c\"") + &old)[1..], keys(&old));
}

#[test]
fn twins_go_by_their_commands_and_not_by_their_order() {
    let twins = ["a", "b", "c", "c"].map(|tip| format!("TAG 4 | TIP \"{tip}\""));
    let [a, b, c, same] = twins.each_ref().map(String::as_str);
    let all = keys(map("A", &[a, b, c, same]));
    assert_eq!(all[3], format!("{}#2", all[2]));
    let respelt = c.replace("TIP", "// a remark | tip  ");
    assert_eq!(keys(map("A", &[a, &respelt, b])), [0, 2, 1].map(|index| all[index].clone()));
}
