//! `explore`.

use serde_json::Value;

use crate::sandbox::{Sandbox, rts};
use crate::show::VALLEY;

fn unit(sandbox: &Sandbox, status: i32, arguments: &str) -> Value {
    sandbox.expect(status, &format!("explore --format json --budget 1 {arguments}")).json()["units"]
        [0]
    .clone()
}

/// The valley, with the input locked until the air defence is down to quarter health.
fn with_a_scene() -> String {
    VALLEY
        .replace(
            "[Triggers]\n",
            "[Triggers]\nlock=GDI,<none>,Lock,0,1,1,1,0\nfree=GDI,<none>,Free,0,1,1,1,0\n",
        )
        .replace("[Events]\n", "[Events]\nlock=1,13,0,0\nfree=1,43,0,0\n")
        .replace("[Actions]\n", "[Actions]\nlock=1,46,0,0,0,0,0,0,A\nfree=1,47,0,0,0,0,0,0,A\n")
        .replace("[Tags]\n", "[Tags]\nlock_tag=0,Lock,lock\nfree_tag=0,Free,free\n")
        .replace("MMCH,256,50,52", "MMCH,256,58,52")
        .replace("62,52,0,None", "62,52,0,free_tag")
}

#[test]
fn a_route_is_written_that_plays_to_the_win() {
    let sandbox = Sandbox::with(&[("maps/a b.map", VALLEY)]);
    let found = unit(&sandbox, 0, "maps --write routes");
    assert_eq!(
        (&found["verdict"], &found["scenario"]),
        (&"winnable".into(), &"routes/a_b.win.scenario".into())
    );
    let route = String::from_utf8(sandbox.read("routes/a_b.win.scenario")).unwrap();
    assert!(
        route.ends_with("\nexpect mission is won\n") && !route.contains("gets event"),
        "{route}"
    );
    sandbox.expect(0, "test routes");
    sandbox.write("maps/a b.map", VALLEY.replace("safe=1,56,0,0,", "safe=1,57,0,0,"));
    sandbox.expect(1, "test routes");
}

#[test]
fn a_route_that_a_person_has_edited_is_kept() {
    let sandbox = Sandbox::with(&[("a.map", VALLEY)]);
    let written = || unit(&sandbox, 0, "a.map --write .")["scenario"].clone();
    assert_eq!([written(), written()], ["a.win.scenario"; 2]);
    let edited = [&sandbox.read("a.win.scenario")[..], b"expect no lock_input\n"].concat();
    sandbox.write("a.win.scenario", &edited);
    assert_eq!(written(), "a.win-2.scenario");
    assert_eq!(sandbox.read("a.win.scenario"), edited);
}

#[test]
fn a_level_that_cannot_be_won_fails_with_its_proof() {
    let sandbox = Sandbox::with(&[("a.map", &VALLEY.replace("send=1,7,1,", "send=1,5,1,"))]);
    let found = unit(&sandbox, 1, "");
    assert_eq!((&found["verdict"], &found["scenario"]), (&"unwinnable".into(), &Value::Null));
    assert!(
        found["summary"].as_str().unwrap().ends_with("nothing creates team `Evacuation`"),
        "{found}"
    );
    assert!(sandbox.expect(1, "explore --format github").out.starts_with("::error "));
    assert!(sandbox.expect(0, "check").out.contains("cannot be won"));
}

#[test]
fn a_hit_that_skips_a_health_mark_is_a_trap() {
    let sandbox = Sandbox::with(&[("a.map", &with_a_scene())]);
    let found = unit(&sandbox, 0, "--write routes");
    assert!(
        found["traps"][0]["message"].as_str().unwrap().starts_with("input stays locked"),
        "{found}"
    );
    let trap =
        String::from_utf8(sandbox.read(found["traps"][0]["scenario"].as_str().unwrap())).unwrap();
    assert!(
        trap.ends_with("expect input is locked\n") && trap.matches("\nat ").count() == 1,
        "{trap}"
    );
    sandbox.expect(0, "test routes");
    unit(&sandbox, 1, "--deny-warnings");
}

#[test]
fn a_global_may_come_from_an_earlier_mission() {
    let sandbox = Sandbox::with(&[("a.map", &VALLEY.replace("11,0,1,36,0,0", "11,0,1,27,0,3"))]);
    assert!(
        sandbox.expect(0, "explore").out.contains("an earlier mission in which global 3 is set")
    );
}

#[test]
fn an_exit_that_is_disabled_at_once_cannot_be_taken() {
    let script = "NAME off\nTAGGED_IMMEDIATE\nDISABLE_SCRIPT out\nEND_RADIUS_TRIGGER\nRADIUS_TRIGGER 500 0 64\nNAME out\nEXITLEVEL";
    assert_eq!(unit(&Sandbox::with(&[("a.rts", &rts(script))]), 1, "")["verdict"], "unwinnable");
}

#[test]
fn a_goal_is_any_expectation() {
    let script = "ONCONDITION KEY_BLUECARD\nTAGGED_USE\nGIVE_BENEFIT KEY_REDCARD\nTIP \"Done\"";
    let sandbox = Sandbox::with(&[("a.rts", &rts(script))]);
    assert_eq!(unit(&sandbox, 0, "")["verdict"], "no-goal");
    assert_eq!(unit(&sandbox, 0, "--goal tip --write .")["verdict"], "winnable");
    sandbox.expect(0, "test");
    assert_eq!(unit(&sandbox, 0, "--goal exitlevel")["verdict"], "unknown");
    assert!(sandbox.expect(2, "explore --goal tipp").err.contains("did you mean `tip`?"));
}

#[test]
fn cover_fires_what_excludes_each_other_in_separate_scenarios() {
    let sandbox = Sandbox::with(&[("a.map", VALLEY)]);
    let cover = &unit(&sandbox, 0, "--cover --write routes")["cover"];
    assert_eq!(
        (&cover["triggers"]["reached"], cover["scenarios"].as_array().unwrap().len()),
        (&4.into(), 2)
    );
    assert!(sandbox.expect(0, "test routes --coverage").out.contains("Ran 4 of 4 triggers"));
}

/// The valley, with one more trigger on a tag of its own.
fn with_trigger(map: &str, id: &str, owner: &str, events: &str, actions: &str) -> String {
    map.replace("[Triggers]\n", &format!("[Triggers]\n{id}={owner},<none>,{id},0,1,1,1,0\n"))
        .replace("[Events]\n", &format!("[Events]\n{id}={events}\n"))
        .replace("[Actions]\n", &format!("[Actions]\n{id}={actions}\n"))
        .replace("[Tags]\n", &format!("[Tags]\n{id}_tag=0,{id},{id}\n"))
}

/// A win that cannot be had before the danger comes.
const HOLD_OUT: &str = "win=1,47,0,300";

/// What `explore` says of a map, whose written scenarios must all pass.
fn explored(map: &str) -> String {
    let sandbox = Sandbox::with(&[("a.map", map)]);
    let told = sandbox.expect(0, "explore --budget 1 --write routes").out;
    sandbox.expect(0, "test routes");
    told
}

#[test]
fn a_scene_that_only_an_earlier_mission_leads_to_is_searched_for_traps() {
    let told = explored(&with_a_scene().replace("lock=1,13,0,0", "lock=1,27,0,8"));
    let trap = told.split_once("trap: input stays locked").expect(&told).1;
    assert!(trap.contains("an earlier mission in which global 8 is set"), "{told}");
}

#[test]
fn a_player_sets_up_a_base_before_the_lack_of_one_loses() {
    let map = with_trigger(VALLEY, "base", "GDI", "2,10,0,0,47,0,9", "1,2,0,0,0,0,0,0,A");
    let told = explored(&map.replace("win=2,11,0,1,36,0,0", HOLD_OUT));
    assert!(told.contains("can be won") && told.contains("GDI sets up a base"), "{told}");
}

#[test]
fn raiders_are_stopped_before_they_reach_what_loses() {
    let raid = with_trigger(VALLEY, "raid", "Nod", "1,13,0,0", "1,7,1,raiders,0,0,0,0,A");
    let map = with_trigger(&raid, "breach", "GDI", "1,1,0,1", "1,2,0,0,0,0,0,0,A")
        .replace("0=evacuation\n", "0=evacuation\n1=raiders\n")
        + "[raiders]\nName=Raiders\nHouse=Nod\nScript=drive_out\nTaskForce=bus\nWaypoint=A\n"
        + "[CellTags]\n50045=breach_tag\n";
    let told = explored(&map.replace("win=2,11,0,1,36,0,0", HOLD_OUT));
    assert!(told.contains("can be won") && told.contains("destroy APC"), "{told}");
}

#[test]
fn a_transport_is_known_without_the_rules() {
    let map = with_trigger(VALLEY, "aboard", "GDI", "1,1,0,0", "1,56,0,0,0,0,0,0,A")
        .replace("safe=1,56,0,0,", "safe=1,0,0,0,")
        .replace("0=1,APC\n", "0=1,APC\n1=1,E1\n")
        .replace("Max=1", "Max=1\nTag=aboard_tag\nOnTransOnly=yes");
    assert!(explored(&map).contains("into APC"));
}

#[test]
fn cover_plays_the_modes_that_scripts_are_limited_to() {
    let sandbox = Sandbox::with(&[("a.rts", &rts("WHEN_APPEAR 1:2:3:4:5:dm\nTIP \"Frag\""))]);
    assert_eq!(unit(&sandbox, 0, "--cover --write .")["cover"]["triggers"]["reached"], 1);
    sandbox.expect(0, "test");
}

#[test]
fn cover_tries_what_a_mud_script_tells_apart() {
    let room = |vnum, exit: &str, more: &str| {
        format!("#{vnum}\nRoom~\nPlain.\n~\n1 0 0 0 0 0\n{exit}S\n{more}")
    };
    let rooms = room(100, "", "T 1\n") + &room(101, "", "") + "$~\n";
    let body = "switch %actor.class%\ncase Thief\n%echo% Sly\nbreak\ncase Cleric\n%echo% Holy\nbreak\ndone\n\
                if %time.hour% == 13\n%echo% Lunch\nend\nif %random.9% == 9\n%echo% Luck\nend";
    let trigger = format!("#1\nSealed room~\n2 g 100\n~\n{body}\n~\n$~\n");
    let sandbox = Sandbox::with(&[("world/wld/1.wld", &rooms), ("world/trg/1.trg", &trigger)]);
    let lines = &unit(&sandbox, 0, "world --cover --write routes")["cover"]["lines"];
    assert!(
        lines["reached"] == lines["possible"] && lines["reached"].as_u64() >= Some(4),
        "{lines}"
    );
    sandbox.expect(0, "test routes");
}

#[test]
fn a_global_that_is_set_now_is_no_way_out_of_a_trap() {
    let map = with_a_scene().replace("lock=1,13,0,0", "lock=1,27,0,8");
    let told = explored(&with_trigger(&map, "no_scene", "GDI", "1,28,0,8", "1,47,0,0,0,0,0,0,A"));
    assert!(told.contains("trap: input stays locked"), "{told}");
}

#[test]
fn a_team_that_stops_near_the_top_edge_may_have_left_on_high_ground() {
    let map = with_trigger(
        VALLEY,
        "lock",
        "GDI",
        "1,27,0,8",
        "2,46,0,0,0,0,0,0,A,7,1,evacuation,0,0,0,0,A",
    )
    .replace("safe=1,56,0,0,0,0,0,0,A", "safe=2,56,0,0,0,0,0,0,A,47,0,0,0,0,0,0,A")
    .replace("send=1,7,1,", "send=1,5,1,")
    .replace("win=2,11,0,1,36,0,0", "win=1,11,0,1");
    let is_a_trap =
        |goal| explored(&map.replace("2=28026", goal)).contains("trap: input stays locked");
    assert_eq!([is_a_trap("2=32030"), is_a_trap("2=45044")], [false, true]);
}

#[test]
fn a_route_keeps_the_move_that_asks_for_a_team() {
    let told = explored(&VALLEY.replace("send=1,7,1,", "send=1,4,1,"));
    assert!(told.contains("Air defence") && told.contains("let the computer build"), "{told}");
}
