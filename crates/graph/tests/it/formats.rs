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

/// A chain this long is past what is layered, so both ways of placing are tried.
#[test]
fn no_two_boxes_on_the_page_overlap() {
    let link = |n: usize| {
        let next = if n % 10 == 9 && n < 100 { n - 3 } else { n + 1 };
        format!("RADIUS_TRIGGER 0 0 9\nNAME s{n}\nENABLE_SCRIPT s{next}\nEND_RADIUS_TRIGGER\n")
    };
    let script = format!("START_MAP A\n{}END_MAP\n", (0..1500).map(link).collect::<String>());
    let compilation = Kit::new("rts", "test.rts").compile(script);
    let page = written(&Graph::new(&compilation.modules, &compilation.sources, &[]), Format::Html);
    let (_, data) = page.split_once("application/json\">").unwrap();
    let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    let boxes: Vec<((i64, i64), i64)> =
        serde_json::from_value(data["layout"]["boxes"].clone()).unwrap();
    for (index, &((x, y), width)) in boxes.iter().enumerate() {
        let overlaps = |&((x2, y2), width2): &((i64, i64), i64)| {
            2 * (x - x2).abs() < width + width2 && (y - y2).abs() < 40
        };
        assert!(!boxes[..index].iter().any(overlaps), "node {index}");
    }
}
