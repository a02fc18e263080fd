//! Tokens, arguments and blocks.

use trigc_diagnostics::Severity;

use crate::{KIT, assert_rules, in_trigger};

#[test]
fn every_command_of_the_table_is_known_by_any_spelling() {
    let table = trigc_diagnostics::table::built_in(include_str!("../../tables/commands.tsv"));
    let commands: Vec<_> = table.map(|row| (row.get("name"), row.get("status"))).collect();
    assert_eq!(commands.len(), 92);
    for (command, status) in commands {
        let rules = KIT.lines(in_trigger(&command.replace('_', "").to_lowercase()));
        let is_foreign = rules.iter().any(|(_, rule)| *rule == "foreign-command");
        assert!(rules.iter().all(|(_, rule)| *rule != "unknown-command"), "{command}");
        assert_eq!(is_foreign, matches!(status, "3dge-only" | "removed"), "{command}");
    }
}

#[test]
fn arguments_are_read_as_the_engine_reads_them() {
    assert_rules(
        "",
        &[
            ("BLOCK_LINES -3", ""),
            ("BLOCK_LINES +5", "bad-argument"),
            ("BLOCK_LINES 4.5", "bad-argument"),
            ("BLOCK_LINES -", "bad-argument"),
            ("BLOCK_LINES 99999999999", "bad-argument"),
            ("DAMAGEPLAYER +1.5e1", ""),
            ("DAMAGEPLAYER 5%", "bad-argument"),
            ("DAMAGEPLAYER 5hp", "misread-number"),
            ("DAMAGEPLAYER 1e99", "bad-argument"),
            ("TIP_SET_TRANS 50", "bad-argument"),
            ("TIP_SET_TRANS 101%", "bad-argument"),
            ("TIP_SET_POS -1% 150%", ""),
            ("WAIT 7tics", ""),
            ("WAIT 1.5T", "bad-argument"),
            ("WAIT soon", "bad-argument"),
            ("WAIT -1", "zero-wait"),
            ("TIP \"a\"3", ""),
            ("TIP \"a\" TRUE", "bad-argument"),
            ("TIP \"a\" 3 yes", "bad-argument"),
            ("TIP several bare words here too", "bad-argument"),
            ("TIP \"a\" 3 0 1 (a remark)", "extra-argument"),
            ("TIP_SLOT 46", "bad-argument"),
            ("TIP_SET_ALIGN RIGHT", "bad-argument"),
            ("TIP_SET_COLOUR #F80", "crashing-argument"),
            ("TIP_SET_COLOUR #FF8000FF", "bad-argument"),
            ("PLAYSOUND PISTOL 100", "missing-argument"),
            ("MOVE_SECTOR 0 8 FLOOR", "bad-argument"),
            ("MOVE_SECTOR 1 8 1 ABSOLUT", "bad-argument"),
            ("CHANGE_TEX FLOOR NINELONGS 1", "bad-argument"),
            ("THING_EVENT IMP :2", "bad-argument"),
            ("THING_EVENT IMP PAIN 5", "bad-argument"),
            ("DAMAGE_MONSTERS ANY 5 TAG=3", "extra-argument"),
            ("SPAWNTHING IMP 90 TAG=3 when=1-3", ""),
            ("SPAWNTHING IMP X = 5", "bad-argument"),
            ("THING_EVENT IMP PAIN TAG= 5", "bad-argument"),
            ("SPAWNTHING IMP ANGEL=90", "bad-argument"),
            ("SPAWNTHING IMP 1 2 X=5", "extra-argument"),
            ("SPAWNTHING IMP 1 2 3 4 5 6", "extra-argument"),
            ("SHOW_MENU t 1 2 3 4 5 6 7 8 9", ""),
            ("SHOW_MENU t 1 2 3 4 5 6 7 8 9 10", "bad-argument"),
            ("WAIT_UNTIL_DEAD a b c d e f g h i a b", "bad-argument"),
            ("WHEN_APPEAR !2-4,DM", ""),
            ("WHEN_APPEAR 4-2", "bad-argument"),
            ("WHEN_APPEAR 1:3-5", "misread-when"),
            ("WHEN_APPEAR easy", "misread-when"),
        ],
    );
}

#[test]
fn benefits_and_conditions_have_one_finding_each() {
    assert_rules(
        "",
        &[
            ("GIVE_BENEFIT key_redcard", ""),
            ("GIVE_BENEFIT Inventory07.Limit(3)", ""),
            ("GIVE_BENEFIT GRENADE", ""),
            ("GIVE_BENEFIT BULLETS", "bad-benefit"),
            ("GIVE_BENEFIT BULLET(20)", "bad-benefit"),
            ("GIVE_BENEFIT BLUE_KEY", "bad-benefit"),
            ("GIVE_BENEFIT BLUECRAD", "bad-benefit"),
            ("GIVE_BENEFIT HEALTH 5", "bad-benefit"),
            ("GIVE_BENEFIT HEALTH(5 : 200)", "bad-benefit"),
            ("GIVE_BENEFIT HEALTH(5), SHELLS(4)", "bad-benefit"),
            ("GIVE_BENEFIT HEALTH.LIMIT(5)", "bad-benefit"),
            ("GIVE_BENEFIT SHOTGUN(2)", "bad-benefit"),
            ("GIVE_BENEFIT ARMOUR(50)", "bad-benefit"),
            ("GIVE_BENEFIT GREEN_ARMOR(50)", "bad-benefit"),
            ("ONCONDITION not_jumping", ""),
            ("ONCONDITION NOT_MY_OWN_WEAPON", ""),
            ("ONCONDITION NOT_HELTH(50)", "bad-condition"),
            ("ONCONDITION NOT_EXACT_HEALTH(50)", "bad-condition"),
            ("ONCONDITION not BLUECARD", "bad-condition"),
            ("ONCONDITION EXACT HEALTH (5)", "bad-condition"),
            ("ONCONDITION BLUECARD REDCARD", "bad-condition"),
            ("ONCONDITION BLUECARD please", "extra-argument"),
            ("ONCONDITION INVENTORY1", "bad-condition"),
            ("ONCONDITION HEALTH>50", "bad-condition"),
            ("ONCONDITION HEALTH > 50", "bad-condition"),
            ("ONCONDITION HEALTH(<50)", "bad-condition"),
            ("ONCONDITION HEALTH(50", "bad-condition"),
            ("ONCONDITION REDCARD,BLUECARD", "bad-condition"),
        ],
    );
}

#[test]
fn a_slip_in_the_blocks_is_reported_once() {
    KIT.check(
        "
START_MAP MAP01
  RADIUS_TRIGER 0 0 64
  ^^^^^^^^^^^^^ unknown-command
    TIP \"a\"
  END_RADIUS_TRIGGER
  RECT_TRIGGER 0 0 64 64
    TIP \"b\"
  END_RECT_TRIGGER
  ^^^^^^^^^^^^^^^^ unknown-command
  RADIUS_TRIGGER 0 0 64
  ^^^^^^^^^^^^^^^^^^^^^ unclosed-block
    TIP \"c\"
  RADIUS_TRIGGER 0 0 64
    #CLEARALL
    ^^^^^^^^^ misplaced-command
    TIP \"d\"
  END_RADIUS_TRIGGER
    TIP \"e\"
    ^^^ misplaced-command
    TIP \"f\"
  END_RADIUS_TRIGGER
  END_RADIUS_TRIGGER
  ^^^^^^^^^^^^^^^^^^ misplaced-command
END_MPA
^^^^^^^ unknown-command
START_MAP MAP02
^^^^^^^^^^^^^^^ unclosed-block
START_MAP MAP03
END_MAP
",
    );
}

#[test]
fn a_misspelt_command_causes_no_other_finding() {
    assert_rules(
        "",
        &[
            ("LABLE top\nWAIT 1\nJUMP top 50%", "unknown-command"),
            ("LABEL top\nWAIT 1\nJMUP top 50%", "unknown-command"),
            ("JUMP ennd 50%\nJUMP out\nLABEL end\nTIP \"a\"\nLABEL out", "undefined-label"),
            ("NAEM me\nDISABLE_SCRIPT me", "unknown-command"),
            ("TAGGED_INDEPENDNT\nRETRIGGER", "unknown-command"),
            ("#DEFIN LONG 5\nDAMAGEPLAYER LONG", "unknown-command"),
            ("TIP \"open 3 x y", "unclosed-string"),
        ],
    );
}

#[test]
fn only_what_the_engine_cannot_load_is_fatal() {
    for (line, severity) in [
        ("HEALPLAYR 25", Severity::Error),
        ("JUMP nowhere", Severity::Error),
        ("TIP_SET_ALIGN RIGHT", Severity::Error),
        ("GOTOMAP MAP02 SKIP", Severity::Error),
        ("NET_MODE ABSOLUTE 0\nEXITLEVEL", Severity::Error),
        ("FOG_SECTOR 1 SAME SAME SKIP", Severity::Fatal),
        ("HEALPLAYER 300", Severity::Fatal),
        ("TAGGED_INDEPENDNT\nRETRIGGER", Severity::Fatal),
    ] {
        let found: Vec<_> = KIT.findings(in_trigger(line)).iter().map(|it| it.severity).collect();
        assert_eq!(found, [severity], "{line}");
    }
}

#[test]
fn a_safe_fix_never_takes_away_what_the_author_meant() {
    use trigc_diagnostics::Safety::{Safe, Unsafe};
    for (line, expected) in [
        ("WAIT 2sec", Some((Safe, "2"))),
        ("SPAWNTHING IMP 10, 20", Some((Safe, "10"))),
        ("DAMAGEPLAYER 1O0", Some((Unsafe, "100"))),
        ("BLOCK_LINES 1O", Some((Unsafe, "10"))),
        ("HEALPLAYER 1_00", Some((Unsafe, "100"))),
        ("WAIT 2min", Some((Unsafe, "120"))),
        ("WAIT 1:30", Some((Unsafe, "90"))),
        ("WAIT 1/2", Some((Unsafe, "0.5"))),
        ("WAIT 500ms", Some((Unsafe, "0.5"))),
        ("WAIT 1/0", None),
        ("WAIT 1t5", None),
        ("DAMAGEPLAYER 5k", None),
        ("BLOCK_LINES 4x2", None),
        ("TIP_SET_TRANS 1", None),
        ("TAGGED_REPEATABLE 2 0.01", None),
    ] {
        let findings = KIT.findings(in_trigger(&format!("{line}\nEXITLEVEL")));
        let [finding] = &findings[..] else { panic!("{line}: {findings:?}") };
        let fix = finding.fix.as_ref().map(|fix| (fix.safety, &fix.edits[0].replacement[..]));
        assert_eq!(fix, expected.map(|(safety, text)| (safety, text.as_bytes())), "{line}");
    }
}

#[test]
fn a_closer_is_added_with_the_files_own_line_end() {
    let whole = in_trigger("EXITLEVEL").replace('\n', "\r\n");
    assert_eq!(KIT.fixed(whole.replace("END_RADIUS_TRIGGER\r\n", "")), whole);
}

#[test]
fn joined_lines_keep_their_spans() {
    KIT.check(in_trigger("TIP_SET_\\\nTRANS \\\n   fifty\n   ^^^^^ bad-argument"));
}

#[test]
fn a_define_lasts_to_the_end_of_its_file() {
    let first = "#DEFINE SAY TIP\n#DEFINE SPEAK SAY\n".to_owned() + &in_trigger("speak \"a\"");
    KIT.check(first + "//- second.rts\n" + &in_trigger("SPEAK \"b\"\n^^^^^ unknown-command"));
}
