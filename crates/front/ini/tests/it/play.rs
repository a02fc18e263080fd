//! Maps played from a built `.bin`. The rules of play have their scenarios in `corpus/ini`.

use trigc_diagnostics::table;
use trigc_testkit::assert_scenarios;

use crate::{KIT, MISSION, with_trigger};

#[test]
fn the_recorded_cases_play_as_expected() {
    KIT.assert_expected("ini", "ticks 900", |action| {
        let second = (action.tick + 7) / 15;
        (&*action.name == "show_text")
            .then(|| format!("{second}\t{}", action.arguments[0].value.plain()))
    });
}

#[test]
fn the_scenarios_pass_whether_or_not_tags_sleep() {
    assert_scenarios("ini");
}

/// A campaign for `engine`, with a team, waypoint 1, a vehicle and a tagged cell.
fn battlefield(engine: &str) -> (String, &'static str) {
    let is_tiberian = ["ts", "tspatches", "vinifera", "opents"].contains(&engine);
    let (top, owner) = match is_tiberian {
        true => (MISSION, "GDI"),
        false => (
            "[Basic]\nPlayer=Americans\n[Map]\nTheater=URBAN\nSize=0,0,50,50\n[Houses]\n0=Americans\n",
            "Americans",
        ),
    };
    let things = format!(
        "[Waypoints]\n0=48044\n1=48044\n[CellTags]\n48044=raidtag\n[Units]\n0={owner},TANK,256,44,48,0,Guard,raidtag\n\
         [VariableNames]\n0=Alarm,0\n[TeamTypes]\n0=squad\n[squad]\nHouse={owner}\n"
    );
    (top.to_owned() + &things, owner)
}

fn first(words: &str) -> &str {
    words.split(' ').next().unwrap_or_default()
}

fn sample(parameter: &str) -> &'static str {
    match parameter {
        "team" => "squad",
        "waypoint_letters" => "B",
        name if name.ends_with("name") || name == "csf_label" => "TANK",
        _ => "0",
    }
}

#[test]
fn every_action_for_the_game_reaches_it() {
    let rows: Vec<_> = table::built_in(include_str!("../../tables/actions.tsv")).collect();
    for engine in ["ts", "tspatches", "vinifera", "opents", "ra2", "yr", "ares", "phobos"] {
        let introduced =
            rows.iter().filter(|row| row.get("engines").split(' ').any(|name| name == engine));
        let actions: Vec<_> =
            introduced.filter(|row| matches!(row.get("effect"), "host" | "verdict")).collect();
        let (mut map, owner) = battlefield(engine);
        for (index, row) in actions.iter().enumerate() {
            let slots = ["value", "x", "y", "w", "h", "last"].map(|slot| {
                let mut parameters = row.get("params").split(' ');
                let is_here = |it: &(&str, &str)| it.0 == slot;
                let found = parameters.find_map(|it| {
                    Some(it.split_once(':').unwrap_or(("value", it))).filter(is_here)
                });
                found.map_or("0", |it| sample(it.1))
            });
            let slots = slots.join(",");
            let code = first(row.get("code"));
            map += &format!(
                "[Triggers]\nid{index}={owner},<none>,Case,0,1,1,1,0\n[Events]\nid{index}=1,13,0,0\n\
                 [Actions]\nid{index}=1,{},{code},{slots}\n[Tags]\ntag{index}=2,Case,id{index}\n",
                row.get("id")
            );
        }
        let trace = KIT.play(map, &format!("target {engine}\nticks 1"));
        let expected: Vec<_> = actions.iter().map(|row| row.get("name")).collect();
        assert_eq!(
            trace.iter().map(|action| &*action.name).collect::<Vec<_>>(),
            expected,
            "{engine}"
        );
    }
}

#[test]
fn every_offered_event_waits_for_its_offer() {
    let rows = table::built_in(include_str!("../../tables/events.tsv"));
    for row in rows.filter(|row| row.get("test").starts_with("offer")) {
        let (engine, name) = (first(row.get("engines")), row.get("name"));
        let parameters: Vec<_> = row.get("params").split(' ').map(sample).collect();
        let subject = if row.get("test").ends_with("p2") { parameters[1] } else { parameters[0] };
        let (top, owner) = battlefield(engine);
        let event = format!("1,{},{},{}", row.get("id"), row.get("code"), parameters.join(","));
        let map = with_trigger(&top, owner, &event, "1,16,0,0,0,0,0,0,A");
        let offer = format!("at 3 TANK gets event {name} by {owner} about {subject}");
        let trace = KIT.play(map, &format!("target {engine}\nticks 9\n{offer}"));
        assert_eq!(
            trace.iter().map(|action| action.tick).collect::<Vec<_>>(),
            [3],
            "{engine} {name}"
        );
    }
}

#[test]
fn every_polled_event_can_be_played() {
    let rows = table::built_in(include_str!("../../tables/events.tsv"));
    // With nothing set, nothing built, one vehicle and every number 0.
    let false_at_first = [
        "never",
        "house_discovered",
        "no_units_left",
        "nothing_left",
        "mission_timer_expired",
        "low_power",
        "building_exists",
        "light_at_most",
        "no_land_units_left",
        "type_absent",
        "reverse_engineered",
        "house_doesnt_own_techno",
        "house_doesnt_own_techno_type",
        "type_count_at_most",
        "keep_alives_destroyed",
    ];
    let false_of_zeros = [
        "cell_has",
        "last_built",
        "_is_set",
        "compare_",
        "_greater_",
        "_less_",
        "_gt_",
        "_lt_",
        "_and_",
    ];
    for row in rows.filter(|row| !row.get("test").contains("offer")) {
        let (engine, name) = (first(row.get("engines")), row.get("name"));
        let parameters: Vec<_> = row.get("params").split(' ').map(sample).collect();
        let (top, owner) = battlefield(engine);
        let event = format!("1,{},{},{}", row.get("id"), row.get("code"), parameters.join(","));
        let trace = KIT.play(
            with_trigger(&top, owner, &event, "1,16,0,0,0,0,0,0,A"),
            &format!("target {engine}\nticks 2"),
        );
        let is_false =
            false_at_first.contains(&name) || false_of_zeros.iter().any(|part| name.contains(part));
        assert_eq!(trace.is_empty(), is_false, "{engine} {name}");
    }
}

#[test]
fn a_force_cycle_is_a_fault_and_not_a_crash() {
    let map = with_trigger(MISSION, "GDI", "1,13,0,1", "1,22,2,raid,0,0,0,0,A");
    assert_eq!(KIT.run(map, "lenient").faults.len(), 1);
}

#[test]
fn a_house_list_that_would_hang_the_game_is_a_fault() {
    let map = with_trigger(MISSION, "GDI", "1,12,0,5000", "1,16,0,0,0,0,0,0,A")
        + "[Triggers]\nspin=GDI,<none>,Spin,0,1,1,1,0\n[Events]\nspin=1,12,0,0\n[Actions]\nspin=1,16,0,0,0,0,0,0,A\n[Tags]\nspintag=2,Spin,spin\n";
    assert_eq!(KIT.run(map, "lenient").faults.len(), 1);
}

#[test]
fn an_empty_field_plays_as_the_game_misreads_it() {
    let map = with_trigger(MISSION, "GDI", "1,13,0,1", "2,16,0,0,0,0,0,0,,21,6,0,0,0,0,0,A");
    KIT.play(map, "lenient\nat 1s expect all_hunt 0\nexpect no play_speech");
}

#[test]
fn a_section_in_the_wrong_case_is_not_played() {
    let map = with_trigger(MISSION, "GDI", "1,13,0,1", "1,16,0,0,0,0,0,0,A");
    assert_eq!(KIT.play(&map, "").len(), 1);
    for section in ["[Triggers]", "[Events]", "[Actions]", "[Tags]"] {
        assert!(
            KIT.play(map.replace(section, &section.to_uppercase()), "").is_empty(),
            "{section}"
        );
    }
}
