//! What a map is as a Level: its words, and what it can bring about.

use trigc_check::Flow;
use trigc_ir::level::Subject;

use crate::{KIT, MISSION, with_trigger};

const DAM: &str = "[Structures]\n0=Nod,GADAM,256,54,31,0,raidtag\n";
const TEAM: &str = "[Waypoints]\n0=48044\n1=48047\n[VariableNames]\n3=Arrived,0\n\
    [TeamTypes]\n0=squad\n[squad]\nName=Convoy\nHouse=Nod\nScript=orders\nTaskForce=men\nWaypoint=A\n\
    [ScriptTypes]\n0=orders\n[orders]\n0=3,1\n1=39,3\n[TaskForces]\n0=men\n[men]\n0=3,E1\n";

#[track_caller]
fn assert_says(listing: &str, lines: &[&str]) {
    for line in lines {
        assert!(listing.contains(line), "no `{line}` in\n{listing}");
    }
}

#[test]
fn every_id_is_a_name() {
    let actions = "2,7,1,squad,0,0,0,0,A,1,0,0,0,0,0,0,A";
    let map = with_trigger(&format!("{MISSION}{DAM}{TEAM}"), "GDI", "2,48,0,0,32,0,1", actions);
    let rules = "//- rules.ini\n[Houses]\n0=GDI\n1=Nod\n[BuildingTypes]\n0=GADAM\n1=GAPOWR\n";
    assert_says(
        &KIT.show(map + rules),
        &[
            "the building GADAM at 54,31 is destroyed by",
            "GAPOWR",
            "team \"Convoy\" (3 E1)",
            "move to waypoint 1",
            "set local \"Arrived\"",
            "GDI wins",
        ],
    );
}

#[test]
fn ids_do_not_show() {
    let map =
        with_trigger(&format!("{MISSION}{DAM}{TEAM}"), "GDI", "1,48,0,0", "1,4,1,squad,0,0,0,0,A");
    let renumbered = [("raid", "01000001"), ("squad", "01000002"), ("orders", "01000003")]
        .iter()
        .fold(map.clone(), |map, (old, new)| map.replace(old, new));
    assert_eq!(KIT.show(map), KIT.show(renumbered));
}

/// Whether `Raid`, which waits for the team's local, can fire after these actions.
fn can_fire(actions: &str, more: &str) -> bool {
    let map = with_trigger(&format!("{MISSION}{TEAM}"), "GDI", "1,36,0,3", "1,1,0,0,0,0,0,0,A")
        + "[Triggers]\nsend=GDI,<none>,Send,0,1,1,1,0\n[Events]\nsend=1,13,0,1\n"
        + &format!("[Actions]\nsend={actions}\n[Tags]\nsendtag=0,Send,send\n{more}");
    let compilation = KIT.compile(map);
    let level = &compilation.modules[0].level;
    let raid = level.triggers.ids().next().expect("the map has triggers");
    !Flow::of(level).runs(Subject::Trigger(raid)).is_empty()
}

#[test]
fn whatever_is_not_understood_may_happen() {
    assert!(!can_fire("1,16,0,0,0,0,0,0,A", ""));
    assert!(can_fire("1,7,1,squad,0,0,0,0,A", ""));
    assert!(can_fire(
        "1,16,0,0,0,0,0,0,A",
        "[AITriggerTypes]\nrush=Rush,squad,<all>,1,-1,<none>,00\n"
    ));
    assert!(can_fire(
        "1,200,0,0,0,0,0,0,A",
        "//- fork.ini.tsv\nid\tname\tcode\tvalue\n200\tquake\t0\tint\n"
    ));
}
