//! What is reported about a well-formed script, and what looks alike but is not.

use crate::{KIT, assert_rules, in_trigger};

fn trigger(lines: &str) -> String {
    format!("RADIUS_TRIGGER 0 0 -1\n{}\nEND_RADIUS_TRIGGER\n", lines.replace(" | ", "\n"))
}

fn map(name: &str, triggers: &[&str]) -> String {
    format!(
        "START_MAP {name}\n{}END_MAP\n",
        triggers.iter().map(|it| trigger(it)).collect::<String>()
    )
}

#[track_caller]
fn assert_finds(text: &str, expected: &[&str]) {
    let found: Vec<_> = KIT.lines(text).into_iter().map(|(_, rule)| rule).collect();
    assert_eq!(found, expected, "{}", KIT.render(text));
}

#[test]
fn values_that_are_wrong_for_their_command() {
    assert_rules(
        "",
        &[
            ("WHEN_PLAYER_NUM 3 2", "bad-argument"),
            ("WHEN_PLAYER_NUM 17", "bad-argument"),
            ("ONHEIGHT 8 0", "bad-argument"),
            ("HEALPLAYER 60 50", "bad-argument"),
            ("GIVEARMOUR RED 50 201", "bad-argument"),
            ("FOG_SECTOR 1 SAME -5% ABSOLUTE", "bad-argument"),
            ("HUB_EXIT MAP02 0", "crashing-argument"),
            ("CHANGE_TEX SKY SKY2", ""),
            ("TAG 0\nTAG 4", ""),
            ("NET_MODE ABSOLUTE 16", ""),
            ("NET_MODE ABSOLUTE 17", "bad-net-mode"),
            ("NET_MODE SEPARATE 0:1", "bad-net-mode"),
            ("NET_MODE SEPARATE 1:", "bad-net-mode"),
            ("NET_MODE SEPERATE", "bad-net-mode"),
            ("LABEL a\nWAIT 1\nLABEL b\nJUMP a 5%\nJUMP b 5%", "double-label"),
        ],
    );
}

#[test]
fn names_are_shared_only_by_scripts_that_appear_together() {
    let pair = |one: &str, other: &str| {
        map(
            "A",
            &[&format!("NAME x | {one} | EXITLEVEL"), &format!("NAME X | {other} | EXITLEVEL")],
        )
    };
    assert_finds(&pair("WHEN_APPEAR 1:2:sp:coop", "WHEN_APPEAR 3:sp:coop"), &[]);
    assert_finds(&pair("WHEN_APPEAR sp", "WHEN_APPEAR !sp"), &[]);
    assert_finds(&pair("WHEN_PLAYER_NUM 0 1", "WHEN_PLAYER_NUM 2"), &[]);
    assert_finds(&pair("WHEN_APPEAR 1-3", "WHEN_APPEAR 3-5"), &["duplicate-script-name"]);
    assert_finds(&(map("A", &["NAME x | EXITLEVEL"]) + &map("B", &["NAME x | EXITLEVEL"])), &[]);
}

#[test]
fn a_map_sees_its_own_scripts_and_those_of_all() {
    let (user, owner) = (["DISABLE_SCRIPT x | DISABLE_TAGGED 007"], ["NAME x | TAG 7 | EXITLEVEL"]);
    let undefined = ["undefined-script", "undefined-script-tag"];
    assert_finds(&(map("A", &user) + &map("ALL", &owner)), &[]);
    assert_finds(&(map("ALL", &user) + &map("B", &owner)), &[]);
    assert_finds(&(map("A", &user) + "//- more.rts\n" + &map("a", &owner)), &[]);
    assert_finds(&(map("A", &user) + &map("B", &owner)), &undefined);
    assert_finds(&(map("ALL", &owner) + "#CLEARALL\n" + &map("A", &user)), &undefined);
    assert_finds(&(map("A", &owner) + "#CLEAR_MAP a\n" + &map("A", &user)), &undefined);
}

#[test]
fn a_path_does_not_cross_to_all() {
    let start = map("A", &["TAGGED_PATH next | SPAWNTHING IMP 0 0"]);
    assert_finds(&(start + &map("ALL", &["NAME next"])), &["undefined-path-node", "empty-script"]);
}

#[test]
fn never_enabled_follows_who_can_run() {
    let ring = map(
        "A",
        &[
            "NAME a | TAGGED_DISABLED | ENABLE_SCRIPT b",
            "NAME b | TAGGED_DISABLED | ENABLE_SCRIPT a",
        ],
    );
    assert_finds(&ring, &["never-enabled"; 2]);
    assert!(KIT.errors_and_warnings().findings(&ring).is_empty());
    assert_eq!(KIT.target("edge-classic").errors_and_warnings().findings(&ring).len(), 2);
    assert_finds(
        &map(
            "A",
            &["TAG 1 | TAGGED_DISABLED | ENABLE_SCRIPT b", "NAME b | TAGGED_DISABLED | EXITLEVEL"],
        ),
        &[],
    );
    assert_finds(&map("A", &["SLEEP | EXITLEVEL"]), &["never-enabled"]);
    assert_finds(&map("A", &["TIP \"a\" | SLEEP"]), &["lost-pause"]);
}

#[test]
fn code_behind_a_wait_in_dead_code_is_dead_too() {
    KIT.check(in_trigger(
        "JUMP end
WAIT 1
^^^^^^ unreachable-code
TIP \"a\"
WAIT 1
TIP \"b\"
LABEL end
WAIT 1
TIP \"c\"",
    ));
}

#[test]
fn a_menu_is_compared_only_with_a_jump_that_must_follow_it() {
    assert_rules(
        "",
        &[
            ("JUMP_ON MENU a\nLABEL a", "menu-mismatch"),
            ("SHOW_MENU \"t\"\nJUMP_ON MENU a\nLABEL a", ""),
            ("SHOW_MENU t x\nJUMP_ON MENU a a\nLABEL a", "menu-mismatch"),
            (
                "SHOW_MENU t x y\nJUMP pick 50%\nSHOW_MENU t x\nLABEL pick\nJUMP_ON MENU a a\nLABEL a",
                "",
            ),
        ],
    );
}

#[test]
fn keys_do_not_depend_on_other_triggers() {
    let keys = |text: String| {
        let module = KIT.compile(text).modules.remove(0);
        module.triggers.values().iter().map(|it| it.key.clone()).collect::<Vec<_>>()
    };
    let triggers =
        ["NAME Vault_Door | EXITLEVEL", "TAG 4 | EXITLEVEL", "WAIT 1 | ONDEATH IMP | EXITLEVEL"];
    let expected = ["MAP01/Vault_Door", "MAP01/@tag:4", "MAP01/@all:ondeath-imp", "MAP01/@0,0,64"];
    let rest = map("map01", &triggers) + &in_trigger("EXITLEVEL");
    assert_eq!(keys(rest.clone()), expected);
    assert_eq!(keys(map("MAP01", &["TIP \"new\""]) + &rest)[1..], expected);
}
