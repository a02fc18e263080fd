//! A map in words, and what can happen in it.

use trigc_check::Flow;
use trigc_ir::level::{Effect, Objective, Outcome};

use crate::KIT;

/// `None` if it is not there to be won.
fn can_be_won(script: &str) -> Option<bool> {
    let level = &KIT.compile(script).modules[0].level;
    let (id, place) = level.places.iter().next().unwrap();
    let wins = Flow::of(level).can(Effect::End(Outcome::Win), id);
    (place.objective != Objective::None).then_some(!wins.is_empty())
}

const SPAWN: &str = r#"<Spawn x="0" y="0" angle="0" teamId="red"/>"#;
const CIRCLE: &str = r#"<ShapeCircle radius="5"><Point x="50" y="0"/></ShapeCircle>"#;

fn group(user: &str, inside: &str) -> String {
    format!(r#"<EffectGroup><User user="{user}">{inside}</User></EffectGroup>"#)
}

#[test]
fn zones_monitors_and_spawns_are_put_into_words() {
    let push = group("ownerTeam", r#"<MonitorInfluence name="hold" influenceSlide="2"/>"#);
    let kill = group("all", r#"<Target count="-1"><Effect description="Stay"/></Target>"#);
    let win = group("all", r#"<Target count="1"><Effect effect="win"/></Target>"#);
    let map = format!(
        r#"{SPAWN}<Zone name="hill" teamId="red">{CIRCLE}<Leave>{kill}</Leave><Inside>{push}</Inside></Zone>
        <Monitor name="hold" high="9"><OnOver value="8">{win}</OnOver></Monitor>"#
    );
    let words = r#""hill"
  belongs to team id red
  when   a cycle is inside the circle of radius 5 around 50,0
  or     a cycle leaves the circle of radius 5 around 50,0
  then   if a cycle is inside the zone
           if the cycle is in team id red
             change "monitor:hold" by 2 a second
         if a cycle leaves the zone
           kill that cycle, saying "Stay"
"monitor:hold"
  is a number from 0 to 9
  then   if its value is at least 8
           for each cycle that has influenced it in this tick
             select that cycle, limited to 1 a round
               the team of the selection wins the round
spawn 1 of team id red
  is at 0,0, heading 1,0
team id red
  is number 1 to be dealt
"#;
    assert_eq!(KIT.show(map), words);
}

#[test]
fn a_win_is_impossible_only_if_it_really_is() {
    let plain = |effect: &str| format!(r#"<Zone effect="{effect}">{CIRCLE}</Zone>"#);
    let push = group("all", r#"<MonitorInfluence name="m" influenceSlide="1"/>"#);
    let push = format!("<Zone>{CIRCLE}<Inside>{push}</Inside></Zone>");
    let monitor = |value: i32, count: i32| {
        let win =
            group("all", &format!(r#"<Target count="{count}"><Effect effect="win"/></Target>"#));
        format!(r#"<Monitor name="m" high="9"><OnOver value="{value}">{win}</OnOver></Monitor>"#)
    };
    for (map, verdict) in [
        (plain("death"), None),
        (plain("win"), Some(true)),
        (plain("fortress"), Some(true)),
        (plain("win").replace(r#""5""#, r#""0""#), Some(false)),
        (plain("win").replace(r#""5""#, r#""0" growth="1""#), Some(true)),
        (push.clone() + &monitor(9, 1), Some(true)),
        (push.clone() + &monitor(10, 1), Some(false)),
        (push.clone() + &monitor(9, 0), Some(false)),
        (monitor(0, 1), Some(false)),
        (monitor(0, 1) + &plain("flag"), Some(true)),
    ] {
        assert_eq!(can_be_won(&format!("{SPAWN}{map}")), verdict, "{map}");
    }
}
