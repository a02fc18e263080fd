//! The classic mistakes, which need no map, and the stand-in's limits that go with them.

use trigc_diagnostics::Severity;

use crate::{EVERY_NOTE, KIT, assert_finds, in_trigger, map};

fn script(lines: &str) -> String {
    in_trigger(&lines.replace(" | ", "\n"))
}

#[test]
fn each_is_told_from_what_looks_like_it() {
    const CHOICE: &str = "SHOW_MENU t a b | JUMP_ON MENU a b | LABEL a | TIP \"a\"";
    for (lines, rule) in [
        ("TAGGED_USE | WAIT 1 | EXITLEVEL", "stalled-use"),
        ("TAGGED_USE | SHOW_MENU t | EXITLEVEL", "stalled-use"),
        ("TAGGED_USE | WAIT 2T | EXITLEVEL", ""),
        ("TAGGED_USE | TAGGED_REPEATABLE | HEALPLAYER 1 | WAIT 1", ""),
        (
            "TAGGED_USE | TAGGED_REPEATABLE | ONCONDITION SHELLS(2) | LOSE_BENEFIT SHELLS(2)",
            "repeated-press",
        ),
        ("TAGGED_USE | TAGGED_REPEATABLE | ONCONDITION REDCARD | LOSE_BENEFIT REDCARD", ""),
        ("TAGGED_USE | TAGGED_REPEATABLE 0 5T | SPAWNTHING IMP", ""),
        ("TAGGED_REPEATABLE | SHOW_MENU t", "menu-reopens"),
        ("TAGGED_REPEATABLE 0 2 | SHOW_MENU t", ""),
        (&format!("{CHOICE} | GOTOMAP MAP02 | LABEL b | GOTOMAP MAP03"), "menu-fall-through"),
        (&format!("{CHOICE} | LABEL b"), ""),
        (&format!("SPAWNTHING IMP | {CHOICE} | LABEL b"), "repeated-on-cancel"),
        (&format!("PLAYSOUND PISTOL | {CHOICE} | LABEL b"), ""),
        ("TAGGED_USE | ONCONDITION NOT_USING | EXITLEVEL", "impossible-condition"),
        ("ONCONDITION NOT_SHELLS(0) | EXITLEVEL", "impossible-condition"),
        ("ONCONDITION SHELLS(5) | ONCONDITION NOT_AMMO2(5) | EXITLEVEL", "impossible-condition"),
        ("ONCONDITION SHELLS(5) | ONCONDITION NOT_SHELLS(6) | EXITLEVEL", ""),
        ("ONHEIGHT 0 8 | ONHEIGHT 9 16 | EXITLEVEL", "impossible-condition"),
        ("ONHEIGHT 0 8 | ONHEIGHT 9 16 3 | EXITLEVEL", ""),
        ("WHEN_APPEAR sp | WHEN_PLAYER_NUM 2 | EXITLEVEL", "impossible-condition"),
        ("ONCONDITION SHELLS(100) | EXITLEVEL", ""),
        ("ONCONDITION COUNTER30 | EXITLEVEL", "condition-above-limit"),
        ("ONCONDITION MONEY(50) | GIVE_BENEFIT MONEY.LIMIT(99)", ""),
        ("ACTIVATE_LINETYPE 2 0", "map-tag-zero"),
        ("ACTIVATE_LINETYPE 52 0", ""),
        ("CHANGE_TEX FLOOR FLAT1", "map-tag-zero"),
        ("ONDEATH ANY | EXITLEVEL", "undefined-thing"),
        ("THING_EVENT IMP DEATH TAG=1 now", "extra-argument"),
    ] {
        assert_finds(&script(lines), &Vec::from_iter(rule.split_terminator(' ')));
    }
    let switch = "TAGGED_USE | TAGGED_REPEATABLE 0 1 | ENABLE_SCRIPT x";
    assert_finds(
        &map("A", &[switch, "NAME x | TAGGED_DISABLED | KILLSOUND"]),
        &["switch-outlasts-script"],
    );
    let endless = "TAG 1 | TAGGED_DISABLED | TAGGED_REPEATABLE | KILLSOUND";
    assert_finds(&map("A", &[endless]), &["endless-once-enabled"]);
    assert_finds(&map("A", &[endless, "DISABLE_TAGGED 1"]), &[]);
}

#[test]
fn with_no_ddf_a_slip_is_a_warning_and_another_name_a_note() {
    use Severity::{Note, Warning};
    for (line, severity) in [
        ("SPAWNTHING SHOTGUN_GUI", Warning),
        ("SPAWNTHING CYBERDEMON", Warning),
        ("SPAWNTHING DEMON2", Note),
        ("SPAWNTHING DEMON_B", Note),
        ("SPAWNTHING 9999", Note),
        ("PLAYSOUND DOROPEN", Warning),
        ("THING_EVENT IMP DAETH", Warning),
        ("THING_EVENT OGRE DANCE", Note),
        ("GIVE_BENEFIT SHOTGUM", Warning),
        ("GIVE_BENEFIT RAILGUN", Note),
        ("GOTOMAP MAPO2", Warning),
        ("GOTOMAP MAP97", Note),
        ("CHANGE_TEX FLOOR MYFLAT 1", Note),
        ("CHANGE_TEX FLOOR NUKGAE1 1", Warning),
        ("CHANGE_TEX FLOOR BRICK1A 1", Note),
        ("TIP_GRAPHIC TITELPIC", Warning),
        ("TIP_GRAPHIC MYPIC", Note),
        ("SPAWNTHING IPM", Warning),
        ("SPAWNTHING IMPP", Warning),
        ("SPAWNTHING IMPS", Warning),
        ("SPAWNTHING AMP", Note),
        ("THING_EVENT IMP PIAN", Warning),
        ("WEAPON_EVENT SHOTGUN RAEDY", Warning),
        ("WEAPON_EVENT SHOTGUN POLISH", Note),
        ("GOTOMAP MAP2", Warning),
        ("TIP_SET_COLOUR TEXT_RDE", Warning),
        ("TIP_LDF GOTARMUOR", Warning),
    ] {
        let found: Vec<_> =
            EVERY_NOTE.findings(script(line)).iter().map(|it| it.severity).collect();
        assert_eq!(found, [severity], "{line}");
    }
}

#[test]
fn what_only_the_engine_gets_wrong_is_a_note_under_the_rules() {
    let late = script("TAGGED_INDEPENDENT | WAIT 3 | GIVE_BENEFIT REDCARD");
    assert_eq!(EVERY_NOTE.lines(&late), [(5, "target-difference")]);
    assert_eq!(EVERY_NOTE.target("edge-classic").lines(&late), [(5, "missed-player")]);
}

#[test]
fn a_mod_shows_which_target_it_is_for() {
    let made_for = |fixture: String| KIT.compile(fixture).modules[0].made_for;
    assert_eq!(made_for(script("EXITLEVEL")), None);
    assert_eq!(made_for(script("TELEPORT_TO_START")), Some("edge-classic"));
    assert_eq!(made_for(script("EXITLEVEL") + "//- things.ddf\n<THINGS>\n"), Some("edge-classic"));
    assert_eq!(made_for(script("NET_MODE ABSOLUTE | TELEPORT_TO_START")), None);
}

#[test]
fn a_player_carries_only_so_much() {
    let gifts =
        script("GIVE_BENEFIT MONEY(50) | GIVE_BENEFIT COUNTER30(1) | GIVE_BENEFIT SHELLS(80)");
    KIT.play(&gifts, "expect player 1 has 16 MONEY\nexpect player 1 has 0 COUNTER30\nexpect player 1 has 50 SHELLS");
    KIT.play(&gifts, "player 1 has 40 MONEY.LIMIT\nexpect player 1 has 40 MONEY");
    let ddf = "//- things.ddf\n<THINGS>\n[OUR_HERO:1]\nINITIAL_BENEFIT=SHELLS.LIMIT(60),COUNTER03.LIMIT(999);\n";
    KIT.play(gifts + ddf, "expect player 1 has 50 MONEY\nexpect player 1 has 60 SHELLS");
    let lowered =
        "GIVE_BENEFIT SHELLS(30) | LOSE_BENEFIT SHELLS.LIMIT(10) | LOSE_BENEFIT SHELLS.LIMIT(20)";
    KIT.play(
        script(&format!("{lowered} | GIVE_BENEFIT SHELLS(30)")),
        "expect player 1 has 10 SHELLS",
    );
    KIT.play(
        script("GIVE_BENEFIT SHELLS.LIMIT(10) | GIVE_BENEFIT SHELLS(30)"),
        "expect player 1 has 30 SHELLS",
    );
}

#[test]
fn a_replaced_thing_is_neither_awaited_nor_seen() {
    let waits = ["WAIT_UNTIL_DEAD IMP | TIP \"a\"", "ONDEATH DEMON | TIP \"b\""];
    let level = map("A", &[waits[0], "WAIT 1T | REPLACE_THING IMP DEMON", waits[1]]);
    KIT.play(level, "thing IMP named it at 500 0\nat 20 thing it dies\nexpect no tip");
}

#[test]
fn a_finger_holds_the_key_for_three_passes() {
    let script = script("TAGGED_USE | TAGGED_REPEATABLE | TIP \"a\"");
    for (press, times) in [("presses use", 1), ("taps use", 3), ("holds use for 10", 5)] {
        KIT.play(&script, &format!("at 3 player 1 {press}\nexpect {times} times tip a"));
    }
}

#[test]
fn a_run_says_when_a_menu_holds_it() {
    let run = |scenario| KIT.run(script("SHOW_MENU t | EXITLEVEL"), scenario).held_by;
    assert_eq!(run(""), Some("a menu waits for an answer"));
    assert_eq!(run("at 2 player 1 picks 1"), None);
}

#[test]
fn one_press_that_starts_an_endless_flood_is_a_warning() {
    let severity = |lines: &str| {
        let lines = format!("TAGGED_USE | TAGGED_INDEPENDENT | {lines}");
        let mut findings = EVERY_NOTE.findings(script(&lines)).into_iter();
        findings.find(|it| it.rule.name == "endless-after-touch").map(|it| it.severity)
    };
    assert_eq!(severity("TAGGED_REPEATABLE | GIVE_BENEFIT SHELLS(4)"), Some(Severity::Warning));
    assert_eq!(severity("TAGGED_REPEATABLE 0 5 | SPAWNTHING IMP"), Some(Severity::Note));
}
