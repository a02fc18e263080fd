//! Files as people save them, and telling the game from the file.

use trigc_testkit::Kit;

use crate::{KIT, MISSION, with_trigger};

const TEXT: &str = "1,11,0,1,0,0,0,0,A";

fn target_of(kit: Kit, map: &str) -> &'static str {
    kit.compile(map).modules[0].target
}

#[test]
fn line_ends_blanks_and_comments_change_nothing() {
    let clean = with_trigger(MISSION, "GDI", "1,11,0,5", TEXT);
    let expected = KIT.lines(&clean);
    assert_eq!(expected, [(13, "undefined-house")]);
    let variants = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " ; why\n"),
        clean.replace('\n', "\t\n\t"),
        clean.replace('=', " = "),
        clean.replace(",Raid,raid", ",Raid,RAID").replace("raid=GDI", "raid=gdi"),
        clean.trim_end().into(),
    ];
    for variant in variants {
        assert_eq!(KIT.lines(&variant), expected, "{variant:?}");
    }
    let legacy: Vec<u8> = clean
        .replace("Raid", "R~id")
        .bytes()
        .map(|byte| if byte == b'~' { 0xE4 } else { byte })
        .collect();
    assert!(KIT.lines(legacy).ends_with(&expected));
}

#[test]
fn only_what_is_past_the_limit_and_before_a_comment_is_lost() {
    let row =
        with_trigger(MISSION, "GDI", "1,13,0,5", &format!("{TEXT} ; {}", "long ".repeat(200)));
    assert_eq!(KIT.lines(row), []);
    let long = with_trigger(MISSION, "GDI", "1,13,0,5", &format!("30{}", TEXT[1..].repeat(30)));
    assert_eq!(KIT.lines(&long), [(15, "truncated-line")]);
    assert_eq!(KIT.target("opents").lines(&long), []);
}

#[test]
fn a_waypoint_key_with_a_leading_zero_places_nothing() {
    let map = |key| format!("[Waypoints]\n{key}=48044\n[Actions]\nraid=1,8,0,0,0,0,0,0,h\n");
    assert_eq!(KIT.lines(map("7")), []);
    assert_eq!(KIT.lines(map("07")), [(4, "unplaced-waypoint")]);
}

#[test]
fn the_file_tells_the_game() {
    assert_eq!(target_of(KIT, MISSION), "ts");
    let urban = MISSION.replace("SNOW", "URBAN");
    assert_eq!(target_of(KIT, &urban), "ts");
    assert_eq!(target_of(KIT, &urban.replace("GDI", "Americans")), "yr");
    assert_eq!(target_of(KIT, &format!("[Header]\nWidth=50\n{MISSION}")), "yr");
    assert_eq!(target_of(KIT, "[Actions]\nraid=1,21,6,EVA_Hello,0,0,0,0,A\n"), "yr");
    assert_eq!(target_of(Kit::new("ini", "test.yrm"), MISSION), "yr");
}

#[test]
fn a_country_number_of_either_red_alert_is_accepted_when_the_file_does_not_say() {
    let top = |theater| {
        format!(
            "[Basic]\nPlayer=Home\n[Map]\nTheater={theater}\n[Countries]\n0=Marines\n[Houses]\n0=Home\n[Home]\nCountry=Marines\nPlayerControl=yes\n"
        )
    };
    let map = |theater, house| {
        with_trigger(&top(theater), "Marines", &format!("1,11,0,{house}"), "1,16,0,0,0,0,0,0,A")
    };
    assert_eq!(
        (target_of(KIT, &map("URBAN", 13)), target_of(KIT, &map("URBAN", 14))),
        ("ra2", "yr")
    );
    assert_eq!([KIT.lines(map("URBAN", 13)), KIT.lines(map("URBAN", 14))], [[], []]);
    assert_eq!(KIT.lines(map("URBAN", 15)), [(15, "undefined-house")]);
    assert_eq!(KIT.lines(map("LUNAR", 13)), [(15, "undefined-house")]);
}

#[test]
fn the_rules_of_the_other_game_are_passed_over() {
    let map = "[Basic]\nMultiplayerOnly=yes\n[Events]\nraid=1,11,0,4\n";
    let rules = |list| format!("{map}//- rules.ini\n[{list}]\n0=A\n1=B\n2=C\n3=D\n4=Neutral\n");
    assert_eq!(KIT.lines(rules("Houses")), []);
    assert_eq!(KIT.lines(rules("Countries")), [(4, "undefined-house")]);
}

#[test]
fn every_prefix_and_every_dropped_byte_compiles() {
    let map = include_str!("../../../../../corpus/ini/river-crossing.map").as_bytes();
    for cut in (0..map.len()).step_by(23) {
        KIT.compile([b"[Tags]\n", &map[..cut]].concat());
        KIT.compile([&map[..cut], &map[cut + 1..]].concat());
    }
}

#[test]
fn extreme_numbers_compile() {
    for number in ["2147483647", "-2147483648", "99999999999999999999", "-1"] {
        let events = format!("4,13,0,{number},51,0,{number},36,0,{number},24,0,{number}");
        let actions = format!(
            "3,27,0,{number},0,0,0,0,A,40,0,0,{number},{number},{number},{number},A,53,2,{number},0,0,0,0,ZZZZZZZZ"
        );
        let top = MISSION.replace("50", number)
            + &format!("[CellTags]\n{number}=raidtag\n[Waypoints]\n0={number}\n");
        assert!(
            KIT.run(with_trigger(&top, "GDI", &events, &actions), "lenient\nticks 2")
                .faults
                .is_empty()
        );
    }
}

#[test]
fn a_miscased_section_gives_the_code_no_other_triggers_than_the_checks() {
    let (events, actions) = ("first=1,13,0,5\n", format!("second={TEXT}\n"));
    let keys = |map: String| {
        let mut project = KIT.project(map);
        project.lenient = true;
        let compilation = project.compile(trigc_ir::Goal::Build).unwrap();
        let functions = compilation.modules[0].code.functions.values();
        let loads = functions.iter().filter(|it| it.name.ends_with(".load"));
        let key = |id| compilation.modules[0].level.triggers[id].key.clone();
        loads.map(|it| format!("{} {}", key(it.trigger.unwrap()), it.name)).collect::<Vec<_>>()
    };
    let whole = format!("[MAp]\nSize=0,0,50,50\n[Events]\n{events}[Actions]\n{actions}");
    assert_eq!(keys(whole), [""; 0]);
    assert_eq!(
        keys(format!("[events]\n{events}[Actions]\n{actions}")),
        ["first first.load", "second second.load"]
    );
}
