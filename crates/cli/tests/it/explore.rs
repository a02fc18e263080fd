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
