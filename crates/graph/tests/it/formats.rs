use serde_json::Value;
use trigc_graph::{Format, Graph};
use trigc_testkit::Kit;

use crate::{MARKUP, graph, written};

#[test]
fn dot() {
    insta::assert_snapshot!(written(&graph(), Format::Dot));
}

#[test]
fn mermaid() {
    insta::assert_snapshot!(written(&graph(), Format::Mermaid));
}

#[test]
fn json_has_every_reference_with_its_line() {
    let json: Value = serde_json::from_str(&written(&graph(), Format::Json)).unwrap();
    let name = |id: &Value| json["nodes"][id.as_u64().unwrap() as usize]["name"].as_str().unwrap();
    let edge = |it: &Value| {
        (name(&it["from"]), it["effect"].to_string(), name(&it["to"]), it["line"].as_u64())
    };
    let edges: Vec<_> = json["edges"].as_array().unwrap().iter().map(edge).collect();
    assert!(edges.contains(&("lever", "\"disable\"".into(), "alarm", Some(5))), "{edges:?}");
    assert!(edges.contains(&(MARKUP, "\"attach\"".into(), "Remembers", Some(7))), "{edges:?}");
}

#[test]
fn json_has_the_findings_that_lie_in_no_trigger() {
    let compilation = Kit::new("rts", "test.rts").compile("START_MAP MAP01\nWHATEVER\nEND_MAP\n");
    let graph = Graph::new(&compilation.modules, &compilation.sources, &compilation.findings);
    assert_eq!(Vec::from_iter(graph.findings.iter().map(|it| it.place.line)), [2]);
}

#[test]
fn a_part_keeps_what_touches_it() {
    let names = |graph: &Graph| Vec::from_iter(graph.nodes.iter().map(|it| it.name.clone()));
    let (mut zone, mut alarm) = (graph(), graph());
    zone.keep_around(&zone.in_view("zone"));
    assert_eq!(names(&zone), [MARKUP, "Remembers", "visited"]);
    alarm.keep_around(&alarm.triggers_named("ALARM"));
    assert_eq!(names(&alarm), ["lever", "alarm", "5"]);
    assert!(written(&alarm, Format::Dot).contains("n0 -> n1 [label=\"disables\""));
}
