//! What is reported about a well-formed script, and what looks alike but is not.

use crate::{KIT, assert_finds, assert_rules, in_trigger, map};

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
            ("NET_MODE SEPARATE 1: 3", "bad-net-mode"),
            ("NET_MODE SEPARATE 1 3", "bad-net-mode"),
            ("NET_MODE SEPARATE 1, 3, 5", "bad-net-mode"),
            ("NET_MODE ABSOLUTE 2 3", "bad-net-mode"),
            ("NET_MODE ABSOLUTE 2 players", "extra-argument"),
            ("NAME a\nNAME A_", "repeated-property"),
            ("WAIT_UNTIL_DEAD IMP -1", "awaited-thing-number"),
            ("WAIT_UNTIL_DEAD IMP, DEMON", "undefined-thing"),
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
fn an_exit_is_postponed_only_by_a_script_that_comes_round_first() {
    for (lines, expected) in [
        ("TAGGED_REPEATABLE 0 8T | EXITLEVEL", &["postponed-exit"][..]),
        ("TAGGED_REPEATABLE 0 9T | EXITLEVEL", &[]),
        ("TAGGED_REPEATABLE 0 0 | GOTOMAP B | WAIT 2T", &["postponed-exit"]),
        ("TAGGED_REPEATABLE 0 0 | GOTOMAP B | WAIT 3T", &[]),
        ("TAGGED_REPEATABLE 3 | EXITLEVEL", &[]),
        ("TAGGED_REPEATABLE | TAGGED_USE | EXITLEVEL", &[]),
        ("TAGGED_REPEATABLE | TAGGED_USE | TAGGED_INDEPENDENT | EXITLEVEL", &["postponed-exit"]),
        ("TAGGED_REPEATABLE | TAG 1 | EXITLEVEL | SLEEP", &[]),
    ] {
        let script = map("A", &[lines]);
        assert_finds(&script, expected);
        let ends = "player 1 holds use\nticks 99\nexpect level has ended";
        KIT.play(&script, ends);
        let lets_go = "at 0 player 1 presses use\nticks 99\nexpect level has ended";
        let run = KIT.target("edge-classic").run(&script, lets_go);
        assert_eq!(run.passed(), expected.is_empty(), "{lines}");
    }
}

#[test]
fn a_doubled_opener_is_one_finding() {
    assert_finds(&map("A", &["RADIUS_TRIGGER 0 0 8 | EXITLEVEL"]), &["unclosed-block"]);
}
