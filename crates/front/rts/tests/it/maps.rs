//! Scripts against their map: what is found, and how the level plays.

use crate::wad::{self, Lump, binary, udmf};
use crate::{KIT, assert_finds};

/// ` | ` ends a line and ` || ` a trigger. One without an opener covers the first room. The last
/// script is for the map's switch.
fn scripts(triggers: &str) -> String {
    let trigger = |lines: &str| {
        let opener = if lines.contains("_TRIGGER") { "" } else { "RADIUS_TRIGGER 128 128 32\n" };
        format!("{opener}{}\nEND_RADIUS_TRIGGER\n", lines.replace(" | ", "\n"))
    };
    let switched = "RADIUS_TRIGGER 0 0 -1 | NAME lever | TAG 4 | TAGGED_DISABLED | TIP \"click\"";
    format!(
        "START_MAP MAP01\n{}END_MAP\n",
        triggers.split(" || ").chain([switched]).map(trigger).collect::<String>()
    )
}

#[test]
fn both_formats_show_the_same_mistakes() {
    for (lines, rule) in [
        ("RADIUS_TRIGGER -40 128 32 | EXITLEVEL", "unreachable-area"),
        ("RADIUS_TRIGGER -32 128 32 | EXITLEVEL", ""),
        ("RADIUS_TRIGGER -400 128 32 | SPAWNTHING IMP", "unreachable-area"),
        ("RADIUS_TRIGGER -400 128 32 | TAGGED_IMMEDIATE | EXITLEVEL", ""),
        ("RECT_TRIGGER -900 -900 900 900 | EXITLEVEL", ""),
        ("RADIUS_TRIGGER 400 128 32 129 200 | EXITLEVEL", "unreachable-area"),
        ("RADIUS_TRIGGER 400 128 32 0 15 | EXITLEVEL", "unreachable-area"),
        ("RADIUS_TRIGGER 256 128 32 0 15 | EXITLEVEL", ""),
        ("SECTOR_TRIGGER_TAG 7 0 15 | EXITLEVEL || MOVE_SECTOR 7 -16 FLOOR", ""),
        ("SECTOR_TRIGGER_TAG 3 | EXITLEVEL", "undefined-map-tag"),
        ("SECTOR_TRIGGER_INDEX 1 | EXITLEVEL", ""),
        ("SECTOR_TRIGGER_INDEX 2 0 8 | EXITLEVEL", "undefined-sector"),
        ("ONHEIGHT 0 8 2 | EXITLEVEL", "undefined-sector"),
        ("ONHEIGHT 32 64 | EXITLEVEL", "impossible-condition"),
        ("ONHEIGHT 32 64 1 | EXITLEVEL || ACTIVATE_LINETYPE 5 7", ""),
        ("LIGHT_SECTOR 3 8", "undefined-map-tag"),
        ("UNBLOCK_LINES 3 | BLOCK_LINES 4", ""),
        ("UNBLOCK_LINES 4", "undefined-map-tag"),
        ("BLOCK_LINES 7", "undefined-map-tag"),
        ("CHANGE_TEX FLOOR FLAT1 7 3 | CHANGE_TEX LEFT_LOWER STEP1 3 7", ""),
        ("CHANGE_TEX FLOOR FLAT1 3", "undefined-map-tag"),
        ("ACTIVATE_LINETYPE 2 3", "undefined-map-tag"),
        ("ACTIVATE_LINETYPE 11 3", ""),
        ("THING_EVENT IMP PAIN TAG=5", "undefined-map-tag"),
        ("THING_EVENT IMP PAIN TAG=5 || SPAWNTHING IMP TAG=5", ""),
        ("SPAWNTHING IMP 600 128", "misplaced-spawn"),
        ("SPAWNTHING IMP 400 128 0 180", "misplaced-spawn"),
        ("ONDEATH DEMON | EXITLEVEL", "absent-thing"),
        ("ONCONDITION BLUECARD | EXITLEVEL || SPAWNTHING BLUE_SKULLKEY", "absent-thing"),
        ("ONCONDITION KEY_BLUESKULL | EXITLEVEL || SPAWNTHING BLUE_SKULLKEY", ""),
        ("ONCONDITION BLUECARD | EXITLEVEL || GIVE_BENEFIT KEY_BLUECARD", ""),
        ("ONCONDITION BLUECARD | EXITLEVEL || ACTIVATE_LINETYPE 502 7", ""),
        ("ONCONDITION NOT_BLUECARD | EXITLEVEL", ""),
        ("ONDEATH 3002 | EXITLEVEL || SPAWNTHING demon", ""),
        ("ONDEATH LOST_SOUL | EXITLEVEL || SPAWNTHING 71", ""),
        ("ONDEATH IMP | EXITLEVEL", "absent-thing"),
        ("WHEN_APPEAR 3-5 | WAIT_UNTIL_DEAD IMP DEMON | EXITLEVEL", "unwinnable"),
        ("ONDEATH DEMON | EXITLEVEL || REPLACE_THING IMP DEMON", "absent-thing"),
        ("REPLACE_THING IMP DEMON | WAIT_UNTIL_DEAD DEMON | EXITLEVEL", ""),
        ("TAG 5 | TAGGED_DISABLED | EXITLEVEL", "never-enabled"),
        ("TAG 5 | TAGGED_DISABLED | EXITLEVEL || ACTIVATE_LINETYPE 418 5", ""),
        ("TAG INVENTORY03 | TAGGED_DISABLED | EXITLEVEL", ""),
    ] {
        for format in [binary, udmf] {
            assert_finds(
                &wad::with_script(format(), &scripts(lines)),
                &Vec::from_iter(rule.split_terminator(' ')),
            );
        }
    }
}

#[test]
fn a_script_for_all_maps_has_to_fit_one_of_them() {
    let mut second = binary();
    second[0].0 = "MAP02";
    let sectors = second.iter_mut().find(|lump| lump.0 == "SECTORS").unwrap();
    // The first sector's tag, and then a third sector.
    sectors.1[24] = 9;
    sectors.1.extend_from_within(..26);
    for (lines, rule) in [
        ("MOVE_SECTOR 9 8 FLOOR", ""),
        ("MOVE_SECTOR 8 8 FLOOR", "undefined-map-tag"),
        ("RADIUS_TRIGGER -400 128 32 | EXITLEVEL", "unreachable-area"),
        ("ONDEATH DEMON | EXITLEVEL", "absent-thing"),
        ("TAG 5 | TAGGED_DISABLED | EXITLEVEL", "never-enabled"),
        ("ONHEIGHT 0 8 2 | EXITLEVEL", ""),
        ("RADIUS_TRIGGER 0 0 -1 | ONHEIGHT 0 8 2 | EXITLEVEL", "undefined-sector"),
    ] {
        let script = scripts(lines).replace("MAP01", "ALL");
        let file = wad::with_script([binary(), second.clone()].concat(), &script);
        assert_finds(&file, &Vec::from_iter(rule.split_terminator(' ')));
    }
}

#[test]
fn a_line_that_enables_no_script_is_found() {
    assert_finds(
        &wad::with_script(binary(), &scripts("EXITLEVEL").replace("TAG 4\nTAGGED_DISABLED\n", "")),
        &["undefined-script-tag"],
    );
}

#[test]
fn a_mistyped_tag_is_one_finding() {
    let script = scripts("EXITLEVEL").replace("TAG 4", "TAG 5");
    assert_finds(&wad::with_script(binary(), &script), &["never-enabled"]);
}

#[test]
fn ddf_and_lua_mentions_and_enable() {
    let script = scripts(
        "ONDEATH DEMON | EXITLEVEL || TAG 9 | TAGGED_DISABLED | EXITLEVEL || TAG hud | TAGGED_DISABLED | EXITLEVEL",
    );
    assert_finds(
        &wad::with_script(binary(), &script),
        &["absent-thing", "never-enabled", "never-enabled"],
    );
    let things = "<THINGS>\n[EGG:7001]\nSTATES(DEATH)=EGGS:A:5:NORMAL:SPAWN(DEMON),\nEGGS:B:5:NORMAL:RTS_ENABLE_TAGGED (9);";
    let more = [("DDFTHING", things.into()), ("LUAHUD", b"hud.rts_enable('hud')".to_vec())];
    assert_finds(&wad::with_script([&binary()[..], &more].concat(), &script), &[]);
}

#[test]
fn a_damaged_map_is_one_finding() {
    let changes: [fn(&mut Vec<Lump>); 6] = [
        |lumps| _ = lumps.remove(1),
        |lumps| _ = lumps[2].1.pop(),
        |lumps| lumps[3].1.truncate(30),
        |lumps| lumps[4].1.truncate(8),
        |lumps| lumps.push(("BEHAVIOR", vec![0; 16])),
        |lumps| {
            *lumps = udmf();
            lumps[1].1.pop();
        },
    ];
    for change in changes {
        let mut lumps = binary();
        change(&mut lumps);
        assert_finds(&wad::with_script(lumps, &scripts("MOVE_SECTOR 9 8 FLOOR")), &["damaged-map"]);
    }
}

fn game() -> Vec<u8> {
    let textures = [&1_u32.to_le_bytes()[..], &8_u32.to_le_bytes(), b"BRICKS\0\0"].concat();
    let others = [
        ("TEXTURE1", textures),
        ("DSPISTOL", vec![0]),
        ("TITLEPIC", vec![0]),
        ("DEHACKED", b"[STRINGS]".to_vec()),
    ];
    wad::file("game.wad", "IWAD", &[&binary()[..], &others].concat())
}

#[test]
fn the_games_wad_settles_what_exists() {
    for (lines, rule) in [
        ("CHANGE_TEX FLOOR bricks 7 | TIP_GRAPHIC TITLEPIC | TIP_GRAPHIC SOLID_BLACK", ""),
        ("PLAYSOUND PISTOL | PLAYSOUND CHGUN | GOTOMAP 1", ""),
        ("CHANGE_TEX FLOOR FLAT1 7", "missing-lump"),
        ("TIP_GRAPHIC ENDPIC", "missing-lump"),
        ("PLAYSOUND SHOTGN", "missing-lump"),
        ("PLAYSOUND KLAXON", "undefined-sound"),
        ("GOTOMAP MAP02", "missing-lump"),
        ("GOTOMAP MAP97", "undefined-map"),
        ("GOTOMAP 2", "missing-lump"),
        ("ONDEATH DEMON | EXITLEVEL", "absent-thing"),
    ] {
        assert_finds(
            &[scripts(lines).into_bytes(), game()].concat(),
            &Vec::from_iter(rule.split_terminator(' ')),
        );
    }
    let with_others = |name| {
        [(scripts("EXITLEVEL") + &crate::map(name, &["EXITLEVEL"])).into_bytes(), game()].concat()
    };
    assert_finds(&with_others("MAP02"), &["missing-lump"]);
    assert_finds(&with_others("E1M8"), &[]);
}

#[test]
fn scripts_for_another_map_are_one_finding() {
    let script = scripts(&["RADIUS_TRIGGER 900 900 8 | MOVE_SECTOR 9 8 FLOOR"; 12].join(" || "));
    assert_finds(&[script.into_bytes(), game()].concat(), &["wrong-map"]);
}

#[test]
fn a_missing_file_of_graphics_is_one_finding() {
    let finds = |names: &[u32]| {
        let tips: Vec<_> = names.iter().map(|it| format!("TIP_GRAPHIC PAGE{it}")).collect();
        KIT.lines([scripts(&tips.join(" | ")).into_bytes(), game()].concat()).len()
    };
    assert_eq!(finds(&[1, 2, 1]), 2);
    assert_eq!(finds(&Vec::from_iter(0..10)), 1);
}

#[test]
fn a_script_takes_no_map_from_another_mod() {
    let own = wad::with_script(binary(), &scripts("EXITLEVEL"));
    let other = wad::file(
        "other.wad",
        "PWAD",
        &[("RSCRIPT", crate::map("MAP01", &["MOVE_SECTOR 9 8 FLOOR"]).into())],
    );
    assert_finds(&[own, other].concat(), &[]);
}

#[test]
fn play_begins_in_the_map() {
    let script = scripts(
        "SECTOR_TRIGGER_TAG 7 | NAME room | MOVE_SECTOR 7 8 FLOOR | MOVE_SECTOR 7 900 FLOOR || RADIUS_TRIGGER 520 0 16 | NAME corner | DAMAGE_MONSTERS ANY 1 || RADIUS_TRIGGER 0 0 -1 | ONCONDITION REDCARD | DAMAGE_MONSTERS ANY 5000 | ACTIVATE_LINETYPE 97 7",
    );
    for format in [binary, udmf] {
        let level = wad::with_script(format(), &script);
        KIT.play(&level, "at 0 expect player 1 is at 64 64\nexpect thing IMP has 60 health\nexpect sector 1 has floor 16");
        KIT.play(&level, "skill 1\nexpect level has 0 living IMP");
        KIT.play(
            &level,
            "level has no map\nexpect level has 0 living IMP\nexpect player 1 is at 0 0",
        );
        KIT.play(&level, "at 2 player 1 enters room\nat 4 player 1 leaves room\nexpect sector 1 has floor 24\nexpect player 1 is at 64 64");
        KIT.play(&level, "at 2 player 1 enters corner\nat 2 expect damage_monsters");
        KIT.play(&level, "player 1 has REDCARD\nexpect level has 0 living IMP\nexpect level has 1 living 2028\nexpect player 1 is at 300 200");
        KIT.play(&level, "at 1 expect script lever is disabled\nat 2 player 1 uses a line that enables tag 4\nat 2 expect tip click");
        assert!(!KIT.run(&level, "at 2 player 1 uses a line that enables tag 5").passed());
    }
    let outside =
        wad::with_script(binary(), &scripts("RADIUS_TRIGGER 900 0 8 | NAME far | EXITLEVEL"));
    assert!(!KIT.run(outside, "at 1 player 1 enters far").passed());
}

#[test]
fn doors_and_lifts_move_where_a_condition_sees_them() {
    let level = |line_type: u32, test: &str| {
        let watcher = format!("RADIUS_TRIGGER 400 128 -1 | {test} | TIP \"there\"");
        let mover = format!("RADIUS_TRIGGER 0 0 -1 | ACTIVATE_LINETYPE {line_type} 7");
        wad::with_script(binary(), &scripts(&format!("{mover} || {watcher}")))
    };
    // The lift sinks from 16 by 4 a tic, rests for 105, and comes back.
    KIT.play(level(62, "ONHEIGHT 0 0"), "ticks 120\nat 4 expect tip there\nat 100 expect sector 1 has floor 0\nexpect sector 1 has floor 16");
    KIT.play(
        level(3, "ONCEILINGHEIGHT 0 16"),
        "ticks 90\nat 56 expect tip there\nexpect sector 1 has ceiling 16",
    );
}

#[test]
fn any_area_can_be_entered_and_left_with_no_map() {
    for opener in [
        "RADIUS_TRIGGER 500 500 8",
        "RECT_TRIGGER -64 -64 64 64",
        "RADIUS_TRIGGER 0 0 64 300 400",
        "SECTOR_TRIGGER_TAG 7",
        "SECTOR_TRIGGER_INDEX 3 -90 -80",
    ] {
        let script = scripts(&format!("{opener} | NAME spot | TAGGED_REPEATABLE 0 0 | TIP \"in\""))
            + &crate::map("MAP02", &["NAME spot | EXITLEVEL"]);
        KIT.play(
            script,
            "unit MAP01\nticks 20\nat 0 player 1 leaves spot\nat 5 player 1 enters MAP01/spot\n\
             at 7 player 1 leaves spot\nexpect 2 times tip in\nexpect script spot is enabled",
        );
    }
}
