//! Corners of play. Each policy and each effect has a scenario in `corpus/armagetron`.

use crate::KIT;

const SPAWN: &str = r#"<Spawn x="0" y="0" angle="0"/>"#;
const POINT: &str =
    r#"<EffectGroup><User><Target><Effect effect="point"/></Target></User></EffectGroup>"#;

fn zone(x: i32, events: &str) -> String {
    format!(
        r#"{SPAWN}<Zone><ShapeCircle radius="5"><Point x="{x}" y="0"/></ShapeCircle>{events}</Zone>"#
    )
}

#[test]
fn spawning_outside_is_not_leaving() {
    KIT.play(zone(50, &format!("<Leave>{POINT}</Leave>")), "ticks 5\nexpect no point");
}

#[test]
fn a_zone_remembers_where_a_cycle_died() {
    let scenario =
        "ticks 9\nat 1 player 1 moves to 50 0\nat 3 player 1 dies\nat 5 player 1 respawns";
    let (enter, leave) = (format!("<Enter>{POINT}</Enter>"), format!("<Leave>{POINT}</Leave>"));
    KIT.play(zone(0, &enter), &format!("{scenario}\nat 5 expect point"));
    KIT.play(zone(50, &leave), &format!("{scenario}\nat 5 expect point"));
}

#[test]
fn a_range_includes_its_bounds_and_so_does_its_outside() {
    let push =
        r#"<Inside><EffectGroup><User><MonitorInfluence name="m"/></User></EffectGroup></Inside>"#;
    let holds = |rule: &str, init: i32| {
        let rule = format!(r#"<{rule} low="3" high="5">{POINT}</{rule}>"#);
        let map = zone(0, push)
            + &format!(r#"<Monitor name="m" high="9" init="{init}">{rule}</Monitor>"#);
        KIT.play(map, "ticks 1").iter().any(|action| &*action.name == "point")
    };
    let values = |rule| (2..=6).filter(|&init| holds(rule, init)).collect::<Vec<_>>();
    assert_eq!(values("InRange"), [3, 4, 5]);
    assert_eq!(values("OutsideRange"), [2, 3, 5, 6]);
}

#[test]
fn a_fallen_fortress_kills_its_share_of_the_nearest_defenders() {
    let map = r#"<spawn x="0" y="50" angle="90" teamId="a"/><spawn x="500" y="0" angle="0"/>
        <Zone effect="fortress" teamId="a"><ShapeCircle radius="5"><Point x="0" y="0"/></ShapeCircle></Zone>"#;
    let scenario = "players 3\nteam 1 has players 1 2\nserver FORTRESS_CONQUERED_KILL_RATIO is 0.5
        ticks 4s\nat 0 player 3 moves to 0 0\nexpect player 2 is dead\nexpect player 1 is alive";
    KIT.play(map, scenario);
}
