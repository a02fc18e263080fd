//! Maps of mods, which have houses, theaters and engines of their own.

use crate::{KIT, with_trigger};

const TEXT: &str = "1,11,4,Name:Hello,0,0,0,0,A";

/// A mission whose houses have these countries, each listed unless it starts with `?`.
fn mission(countries: &[&str]) -> String {
    let names = || countries.iter().map(|name| name.trim_start_matches('?')).enumerate();
    let listed = names().filter(|it| !countries[it.0].starts_with('?'));
    let listed: String = listed.map(|(key, name)| format!("{key}={name}\n")).collect();
    let houses: String = names().map(|(key, name)| format!("{key}={name} House\n")).collect();
    let section = |(_, name)| format!("[{name} House]\nCountry={name}\nPlayerControl=yes\n");
    let sections: String = names().map(section).collect();
    format!("[Basic]\nPlayer=Atlantis House\n[Countries]\n{listed}[Houses]\n{houses}{sections}")
}

fn rules(map: &str) -> Vec<&'static str> {
    KIT.errors_and_warnings().lines(map).into_iter().map(|(_, rule)| rule).collect()
}

#[test]
fn a_whole_list_of_countries_is_believed() {
    let top = mission(&["Atlantis", "Lemuria", "Neutral", "Special", "Rebels"]);
    let map = |house| with_trigger(&top, "Atlantis", &format!("1,11,0,{house}"), TEXT);
    assert_eq!(rules(&map(4)), [""; 0]);
    assert_eq!(rules(&map(5)), ["undefined-house"]);
}

#[test]
fn a_list_that_lacks_parents_is_not_believed() {
    let top = mission(&["Atlantis", "Lemuria", "Neutral", "Special"])
        + "[Atlantis]\nParentCountry=Guild\n[Lemuria]\nParentCountry=Guild\n";
    assert_eq!(rules(&with_trigger(&top, "Atlantis", "1,11,0,7", TEXT)), ["unknown-rules"]);
}

#[test]
fn a_country_that_only_a_house_names_plays_and_is_not_merged_with_its_namesake() {
    let top = mission(&["Atlantis", "Lemuria", "Neutral", "Special", "?Neutral2"]);
    let map = with_trigger(&top, "Neutral2", "1,11,0,4", TEXT);
    assert_eq!(rules(&map), ["undefined-house"]);
    let map = map.replace("Country=Atlantis", "Country=Atlantis\nAllies=Lemuria2 House");
    assert_eq!(KIT.fixed(&map), map);
}

#[test]
fn a_map_with_teams_of_start_positions_and_no_houses_is_for_multiplayer() {
    let map = "[Basic]\nPlayer=Nod\n[Map]\nSize=0,0,50,50\n[Waypoints]\n0=48044\n1=48045\n\
        [TeamTypes]\n0=base\n[base]\nHouse=Spawn1\n[Triggers]\n";
    let findings = KIT.target("tspatches").lines(map);
    assert!(findings.iter().all(|it| it.1 != "undefined-house"), "{findings:?}");
}

#[test]
fn in_multiplayer_a_winner_that_nobody_can_be_makes_all_lose() {
    let top = "[Header]\nWidth=50\n[Basic]\nMultiplayerOnly=1\n";
    assert_eq!(rules(&with_trigger(top, "Neutral", "1,13,0,5", "1,1,0,10,0,0,0,0,A")), [""; 0]);
}

#[test]
fn a_label_after_a_number_is_no_finding() {
    for speech in ["21 Base under attack", "21=00-I022"] {
        assert_eq!(rules(&format!("[Actions]\nraid=1,21,0,{speech},0,0,0,0,A\n")), [""; 0]);
    }
}

#[test]
fn phobos_tests_the_house_and_type_of_what_enters_a_cell() {
    let top =
        mission(&["Atlantis", "Lemuria", "Neutral", "Special"]) + "[CellTags]\n48044=raidtag\n";
    let fires = |event: &str| {
        let scenario =
            "target phobos\nticks 9\ntank is a Lemuria MTNK at 40,40\nat 3 tank moves to 44,48";
        !KIT.play(with_trigger(&top, "Atlantis", event, TEXT), scenario).is_empty()
    };
    let events = ["1,604,2,-1,MTNK", "1,604,2,1,MTNK", "1,604,2,-2,MTNK", "1,604,2,-1,HTNK"];
    assert_eq!(events.map(fires), [true, true, false, false]);
}

#[test]
fn ares_takes_an_event_about_an_empty_start_position_for_false() {
    let top = "[Header]\nWidth=50\n[Basic]\nMultiplayerOnly=1\n";
    let map = with_trigger(top, "Neutral", "1,11,0,4476", TEXT);
    let fires =
        |target| !KIT.play(&map, &format!("target {target}\nplayers 1\nticks 3s")).is_empty();
    assert_eq!(["yr", "ares"].map(fires), [true, false]);
}

const LOBBY: &str =
    "[Basic]\nMultiplayerOnly=1\n[Map]\nSize=0,0,50,50\n[Waypoints]\n0=50050\n1=50051\n";

#[test]
fn a_multiplayer_map_with_a_mods_units_asks_for_its_rules() {
    let map = |units: [&str; 3]| {
        let slots: String =
            (0..).zip(units).map(|(key, unit)| format!("{key}=1,{unit}\n")).collect();
        let top = format!("{LOBBY}[TaskForces]\n0=force\n[force]\n{slots}");
        with_trigger(&top, "Neutral", "1,11,0,6", "1,11,0,1,0,0,0,0,A")
    };
    assert_eq!(rules(&map(["E1", "SMECH", "TTNK"])), ["undefined-house"]);
    assert_eq!(rules(&map(["PIKE", "CART", "KITE"])), ["unknown-rules"]);
}

#[test]
fn a_cooperative_map_may_rely_on_its_sides() {
    let map = with_trigger(LOBBY, "Neutral", "1,11,0,1", "1,11,0,1,0,0,0,0,A");
    assert_eq!(rules(&map), ["lobby-dependent-house"]);
    assert_eq!(rules(&map.replace("[Basic]", "[Basic]\nGameModes=Co-Op Easy")), [""; 0]);
}

#[test]
fn a_lost_sound_is_no_warning() {
    let map =
        |action| with_trigger(LOBBY, "Neutral", "1,13,0,1", &format!("1,{action},0,1,0,0,0,0,Z"));
    assert_eq!(rules(&map(41)), ["unplaced-waypoint"]);
    assert_eq!(rules(&map(99)), [""; 0]);
}

const RULES: &str = "//- rules.ini\n[Houses]\n0=GDI\n1=Nod\n2=Neutral\n3=Special\n\
    [VehicleTypes]\n0=APC\n[APC]\nStrength=200\n";

#[test]
fn no_house_is_an_error_under_the_rules_of_another_mod() {
    let map = |units: &[&str]| {
        let row =
            |(key, unit)| format!("{key}=Neutral,{unit},256,50,50,0,Guard,None,0,-1,0,-1,1,1\n");
        let top = format!("{LOBBY}[Units]\n{}", (0..).zip(units).map(row).collect::<String>());
        with_trigger(&top, "Pirates", "1,11,0,6", "1,11,0,1,0,0,0,0,A") + RULES
    };
    assert_eq!(rules(&map(&["APC"])), ["undefined-house"; 2]);
    assert_eq!(rules(&map(&["PIKE", "CART", "KITE", "RAFT", "SLED"])), ["mismatched-rules"]);
}

#[test]
fn a_mods_theater_puts_an_unlisted_house_in_doubt() {
    let top = LOBBY.replace("[Map]", "[Map]\nTheater=DESERT");
    let map =
        |house| with_trigger(&top, "Neutral", &format!("1,11,0,{house}"), "1,11,0,1,0,0,0,0,A");
    assert_eq!(rules(&map(3)), [""; 0]);
    assert_eq!(rules(&map(5)), ["unknown-rules"]);
}

#[test]
fn a_mods_list_is_in_doubt_where_the_triggers_belong_to_a_stock_country() {
    let top = format!(
        "[Header]\nWidth=50\n{LOBBY}[Houses]\n0=Atlantis\n1=Lemuria\n2=Neutral\n3=Special\n"
    );
    assert_eq!(rules(&with_trigger(&top, "Neutral", "1,13,0,1", TEXT)), [""; 0]);
    assert_eq!(rules(&with_trigger(&top, "Americans", "1,11,0,1", TEXT)), ["unknown-rules"]);
}

#[test]
fn entering_by_a_start_position_that_is_empty_harms_nobody() {
    let top = format!("{LOBBY}[CellTags]\n50052=raidtag\n");
    let found = |event| {
        let map = with_trigger(&top, "Neutral", event, "1,11,0,1,0,0,0,0,A");
        KIT.target("tspatches").errors_and_warnings().lines(map).len()
    };
    assert_eq!(["1,1,0,51", "1,11,0,51"].map(found), [0, 1]);
}

/// A mission with a trigger and a volatile tag for each pair of events and actions.
fn with_triggers(top: &str, rows: &[(&str, &str)]) -> String {
    let section = |row: &dyn Fn(usize) -> String| (0..rows.len()).map(row).collect::<String>();
    format!(
        "{top}[Triggers]\n{}[Events]\n{}[Actions]\n{}[Tags]\n{}",
        section(&|at| format!("step{at}=Neutral,<none>,Step {at},0,1,1,1,0\n")),
        section(&|at| format!("step{at}={}\n", rows[at].0)),
        section(&|at| format!("step{at}={}\n", rows[at].1)),
        section(&|at| format!("tag{at}=0,Step {at},step{at}\n")),
    )
}

const SHOW_TEXT: &str = "1,11,0,1,0,0,0,0,A";

#[test]
fn a_mission_that_is_all_one_scene_may_keep_the_input() {
    let map = |ending, lines| {
        let mut rows = vec![("1,8,0,0", "1,46,0,0,0,0,0,0,A"), (ending, "1,1,0,0,0,0,0,0,A")];
        rows.extend(std::iter::repeat_n(("1,13,0,9", SHOW_TEXT), lines));
        with_triggers(crate::MISSION, &rows).replace("=Neutral,", "=GDI,")
    };
    assert_eq!(rules(&map("1,13,0,90", 8)), [""; 0]);
    assert_eq!(rules(&map("1,13,0,90", 1)), ["input-never-unlocked"]);
    assert_eq!(rules(&map("1,11,0,1", 8)), ["input-never-unlocked"]);
}

#[test]
fn the_triggers_of_a_start_position_that_the_map_lacks_are_spares() {
    let top = format!("[Header]\nWidth=50\n{LOBBY}");
    let map = |start| with_triggers(&top, &[("1,48,0,0", &format!("1,119,0,{start},0,0,0,0,A"))]);
    assert_eq!(rules(&map(4476)), ["unattached-tag"]);
    assert_eq!(rules(&map(4479)), [""; 0]);
}

#[test]
fn many_leftovers_of_one_kind_have_one_cause() {
    let has_cause = |count| {
        let map = with_triggers(LOBBY, &vec![("1,48,0,0", SHOW_TEXT); count]);
        let findings = KIT.errors_and_warnings().findings(map);
        !findings.is_empty() && findings.iter().all(|it| it.cause.is_some())
    };
    assert_eq!([3, 4].map(has_cause), [false, true]);
}

#[test]
fn a_count_of_zero_is_one_mistake() {
    assert_eq!(rules(&with_triggers(LOBBY, &[("0,13,0,5", SHOW_TEXT)])), ["surplus-fields"]);
}

#[test]
fn ares_remembers_who_destroyed_a_holder_but_not_an_attack() {
    let top = mission(&["Atlantis", "Lemuria", "Neutral", "Special"])
        + "[Units]\n0=Lemuria House,HTNK,256,44,48,0,Guard,raidtag,0,-1,0,-1,1,1\n";
    let fires = |event: u8, deed| {
        let map = with_trigger(&top, "Atlantis", &format!("2,{event},0,0,13,0,5"), TEXT);
        let scenario = format!("target ares\nticks 8s\nat 1s HTNK is {deed} by Atlantis");
        !KIT.play(map.replace("raidtag=0", "raidtag=2"), &scenario).is_empty()
    };
    assert!(fires(85, "destroyed"));
    assert!(!fires(84, "attacked"));
}

#[test]
fn a_skirmish_has_houses_named_after_who_plays_them() {
    let map = |owner| {
        format!(
            "[Header]\nWidth=50\n{LOBBY}[Units]\n0={owner},HTNK,256,50,50,0,Guard,None,0,-1,0,-1,1,1\n"
        )
    };
    assert_eq!(rules(&map("<human player>")), [""; 0]);
    assert_eq!(rules(&map("<human>")), ["undefined-house"]);
}

#[test]
fn phobos_forgets_a_spy() {
    let top =
        mission(&["Atlantis", "Lemuria", "Neutral", "Special"]) + "[CellTags]\n48044=raidtag\n";
    let map = with_trigger(&top, "Atlantis", "2,53,0,1,13,0,5", TEXT);
    let fires = |target| {
        let scenario =
            format!("target {target}\nticks 8s\nat 1s a spy disguised as Lemuria enters 44,48");
        !KIT.play(&map, &scenario).is_empty()
    };
    assert_eq!(["ares", "phobos"].map(fires), [true, false]);
}
