//! The data in the page. `crates/web/test` uses the page itself, in a browser.

use serde_json::Value;
use trigc_graph::Page;
use trigc_testkit::Kit;

fn data(fixture: impl AsRef<str>) -> Value {
    let (compilation, mut html) = (Kit::ANY_DIALECT.compile(fixture.as_ref()), Vec::new());
    let page = Page::new(&[], &compilation.modules, &compilation.report(), &|_| None);
    page.write_html(&mut html).unwrap();
    let html = String::from_utf8(html).unwrap();
    let (_, data) = html.split_once("application/json\">").unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|it| &it[field]).collect()
}

/// A ring, a hub and arrows at random: each would take minutes to layer whole.
#[test]
fn no_two_boxes_overlap_and_no_arrow_is_lost() {
    const COUNT: usize = 400;
    let link = |n: usize| {
        let (next, far) = ((n + 1) % COUNT, (n * n * 31 + 7) % COUNT);
        format!(
            "RADIUS_TRIGGER 0 0 9\nNAME s{n}\nENABLE_SCRIPT s{next}\nDISABLE_SCRIPT s0\n\
             ENABLE_SCRIPT s{far}\nEND_RADIUS_TRIGGER\n"
        )
    };
    let data = data(format!(
        "//- a.rts\nSTART_MAP A\n{}END_MAP\n",
        String::from_iter((0..COUNT).map(link))
    ));
    let layout = &data["views"][0]["layout"];
    assert!(each(&layout["arrows"], "from").len() > 3 * COUNT - 10);
    let number = |it: &Value| it.as_i64().unwrap();
    let place = |it: &Value| [&it["centre"][0], &it["centre"][1], &it["width"]].map(number);
    let boxes: Vec<_> = layout["boxes"].as_array().unwrap().iter().map(place).collect();
    assert_eq!(boxes.len(), COUNT);
    for (index, &[x, y, width]) in boxes.iter().enumerate() {
        let overlaps = |&[x2, y2, width2]: &[i64; 3]| {
            2 * (x - x2).abs() < width + width2 && (y - y2).abs() < 54
        };
        assert!(!boxes[..index].iter().any(overlaps), "node {index}");
    }
}

#[test]
fn a_finding_outside_every_trigger_is_in_its_map() {
    let map =
        |name| format!("START_MAP {name}\nRADIUS_TRIGGER 0 0 9\nTIP \"a\"\nEND_RADIUS_TRIGGER\n");
    let data =
        data(format!("//- a.rts\n{}END_MAP\n{}WHATEVER\nEND_MAP\n", map("MAP01"), map("MAP02")));
    assert_eq!(each(&data["views"], "name"), ["MAP01", "MAP02"]);
    assert_eq!(each(&data["findings"], "view"), [1]);
    assert_eq!(data["findings"][0]["excerpt"]["text"][1], "WHATEVER");
}

#[test]
fn a_map_with_no_name_goes_by_its_file() {
    let map =
        |name| format!("START_MAP {name}\nRADIUS_TRIGGER 0 0 9\nEND_RADIUS_TRIGGER\nEND_MAP\n");
    let data = data(format!("//- a.rts\n{}{}", map("MAP01"), map("")));
    assert_eq!(each(&data["views"], "name"), ["MAP01", "a.rts"]);
}

#[test]
fn a_plan_has_north_at_the_top() {
    let data =
        data("//- a.rts\nSTART_MAP A\nRECT_TRIGGER 0 10 20 30\nEND_RADIUS_TRIGGER\nEND_MAP\n");
    assert_eq!(
        each(&data["views"][0]["plan"]["marks"], "figures"),
        ["M0 -10 20 -10 20 -30 0 -30z"]
    );
}

#[test]
fn an_isometric_map_is_turned_as_the_game_shows_it() {
    let data = data("//- a.map\n[Basic]\nName=A\n[Map]\nSize=0,0,50,50\n[Waypoints]\n0=40060\n");
    let plan = &data["views"][0]["plan"];
    assert!(plan["walls"].as_str().unwrap().starts_with("M-50 25 50 25M50 25 50 75"), "{plan}");
    assert_eq!(plan["marks"][0]["points"], serde_json::json!([[20.0, 50.0]]));
}

/// Cell 1,1 is bare and four levels high. Cell 2,1 is at the bottom, under tile 7.
const GROUND: &str = "GgAWACcBAAEAAAAAAAAEAA\n2=IAAQAHAAAAAAAAEQAA";

fn relief(ground: &str) -> Value {
    let map =
        format!("//- a.map\n[Basic]\nName=A\n[IsoMapPack5]\n1={ground}\n[Waypoints]\n0=1001\n");
    data(map)["views"][0]["plan"]["relief"].take()
}

#[test]
fn the_ground_shows_cliffs_and_cover() {
    let relief = relief(GROUND);
    assert_eq!(relief["shades"], "a4zda3");
    assert_eq!(relief["matrix"], serde_json::json!([1.0, 0.5, -1.0, 0.5, 0.0, -0.5]));
}

#[test]
fn damaged_ground_is_left_out() {
    for end in (0..GROUND.len() - 2).step_by(5) {
        assert_eq!(relief(&GROUND[..end]), Value::Null, "cut at {end}");
    }
}

#[test]
fn a_trigger_that_ends_the_level_says_so() {
    let data = data(
        "//- a.rts\nSTART_MAP A\nRADIUS_TRIGGER 0 0 9\nEXIT_LEVEL\nEND_RADIUS_TRIGGER\n\
         RADIUS_TRIGGER 0 0 9\nTIP \"a\"\nEND_RADIUS_TRIGGER\nEND_MAP\n",
    );
    assert_eq!(each(&data["entries"], "wins"), [true, false]);
}
