//! Letting tags sleep changes nothing that can be seen.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::KIT;

const TRIGGERS: usize = 10;

#[derive(Clone, Debug)]
struct Trigger {
    owner: u8,
    events: Vec<String>,
    actions: Vec<String>,
    persistence: u8,
    is_linked_to_next: bool,
    is_disabled: bool,
}

fn event() -> impl Strategy<Value = String> {
    let with = |ids: &'static [i32], values: std::ops::Range<i32>| {
        (select(ids), values).prop_map(|(id, value)| format!("{id},0,{value}"))
    };
    prop_oneof![
        4 => with(&[13, 47, 51], 0..5),
        4 => with(&[27, 28, 36, 37], 0..2),
        3 => with(&[8, 14, 50, 6, 33, 48], 0..1),
        2 => with(&[1, 24, 25, 9, 19, 32], 0..2),
        2 => with(&[12, 52, 45, 46], 60..61),
    ]
}

fn action() -> impl Strategy<Value = String> {
    let number = |id, value| format!("{id},0,{value},0,0,0,0,A");
    prop_oneof![
        5 => (select(&[28, 29, 56, 57]), 0..2).prop_map(move |(id, variable)| number(id, variable)),
        5 => (select(&[53, 53, 53, 54, 54, 22, 12]), 0..TRIGGERS).prop_map(|(id, target)| format!("{id},2,id{target},0,0,0,0,A")),
        1 => (0..TRIGGERS).prop_map(|target| format!("70,3,tag{target},0,0,0,0,A")),
        3 => (23..28, 0..3).prop_map(move |(id, seconds)| number(id, seconds)),
        2 => (select(&[32, 14, 36, 73]), 0..2).prop_map(move |(id, value)| number(id, value)),
        1 => Just("7,1,squad,0,0,0,0,A".to_owned()),
    ]
}

fn trigger() -> impl Strategy<Value = Trigger> {
    let lists = (prop::collection::vec(event(), 1..3), prop::collection::vec(action(), 0..3));
    (0..2u8, lists, select(&[0, 0, 1, 2, 2]), prop::bool::weighted(0.2), prop::bool::weighted(0.2))
        .prop_map(|(owner, (events, actions), persistence, is_linked_to_next, is_disabled)| {
            Trigger { owner, events, actions, persistence, is_linked_to_next, is_disabled }
        })
}

fn happening() -> impl Strategy<Value = String> {
    let of_a_newcomer = [
        "moves to 50,50",
        "moves to 52,50",
        "is attacked by Nod",
        "is selected",
        "is destroyed",
        "picks up a crate",
    ];
    prop_oneof![
        3 => (0..TRIGGERS, select(of_a_newcomer.to_vec())).prop_map(|(tag, what)| format!("it is a GDI TANK at 40,40 with tag tag{tag}|it {what}")),
        1 => (select(&["global", "local"]), 0..2, 0..2).prop_map(|(scope, index, value)| format!("{scope} {index} is {value}")),
        2 => select(&["GDI has 100 credits", "GDI has 0 credits", "light is 50", "light is 70", "GDI builds building number 0", "GDI builds building number 1", "GDI loses all objects"]).prop_map(String::from),
    ]
}

fn map(triggers: &[Trigger], owners: [&str; 2]) -> String {
    let mut map = format!(
        "[Basic]\nPlayer=GDI\n[Map]\nSize=0,0,50,50\n[Houses]\n0=GDI\n1=Nod\n[GDI]\nPlayerControl=yes\n[Nod]\nCountry={}\n\
         [CellTags]\n50050=tag0\n50052=tag1\n[Units]\n0=Nod,TANK,256,44,48,0,Guard,tag2\n1=GDI,TANK,256,44,48,0,Guard,tag3\n\
         [TeamTypes]\n0=squad\n[squad]\nHouse={}\nTag=tag4\nTaskForce=one\n[TaskForces]\n0=one\n[one]\n0=1,TANK\n",
        owners[1], owners[0]
    );
    for (index, trigger) in triggers.iter().enumerate() {
        let link =
            if trigger.is_linked_to_next { format!("id{}", index + 1) } else { "<none>".into() };
        // Each firing shows in the trace, under the trigger's own key.
        let actions = [&["16,0,0,0,0,0,0,A".to_owned()], &trigger.actions[..]].concat();
        let row = |items: &[String]| format!("{},{}", items.len(), items.join(","));
        map += &format!(
            "[Triggers]\nid{index}={},{link},Case,{},1,1,1,0\n[Events]\nid{index}={}\n[Actions]\nid{index}={}\n[Tags]\ntag{index}={},Case,id{index}\n",
            owners[usize::from(trigger.owner)],
            u8::from(trigger.is_disabled),
            row(&trigger.events),
            row(&actions),
            trigger.persistence
        );
    }
    map
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(24), failure_persistence: None, ..Config::default() })]

    #[test]
    fn sleeping_and_polling_give_one_trace(
        triggers in prop::collection::vec(trigger(), TRIGGERS),
        happenings in prop::collection::vec((0..120u32, happening()), 0..16),
        target in select(&["ts", "opents", "yr"]),
    ) {
        let map = map(&triggers, if target == "yr" { ["Americans", "Alliance"] } else { ["GDI", "Nod"] });
        let mut scenario = format!("lenient\ntarget {target}\nticks 150\n");
        for (tick, lines) in happenings {
            scenario.extend(lines.split('|').map(|line| format!("at {tick} {line}\n")));
        }
        // A ring of Force actions, or a house list that spins, is a fault in either build.
        prop_assume!(KIT.run(&map, &scenario).faults.is_empty());
        KIT.play(&map, &scenario);
    }
}
