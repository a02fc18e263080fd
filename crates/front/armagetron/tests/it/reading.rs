//! Encodings, entities, limits and broken XML.

use trigc_testkit::Kit;

use crate::KIT;

const SPAWN: &str = r#"<Spawn x="1" y="1" angle="0"/>"#;
const FORTRESS: &str =
    r#"<Zone effect="fortress"><ShapeCircle radius="5"><Point x="9" y="9"/></ShapeCircle></Zone>"#;

#[test]
fn a_conflict_points_at_both_links() {
    let map = "<spawn x='1' y='1' angle='0' teamId='a' playerId='p'/>\n\
        <team teamid='b'>\n<player playerid='p'/></team>";
    let compiled = KIT.compile(map);
    let [finding] = &compiled.findings[..] else { panic!("{}", KIT.render(map)) };
    let lines = [finding.related[0].span, finding.span].map(|it| compiled.sources.line_number(it));
    assert_eq!((finding.rule.name, lines), ("player-team-conflict", [1, 3]));
}

#[test]
fn the_declared_encoding_is_obeyed_and_spans_stay_true() {
    let body = b"\n<!-- \xe9\xe9\xe9 -->\n<spawn teamId='\xe9t\xe9' x='1' y='1' angle='0' z='1'/>";
    let declared = [b"<?xml version='1.0' encoding='ISO-8859-1'?>", &body[..]].concat();
    let compiled = KIT.compile(&declared);
    let spans: Vec<_> =
        compiled.findings.iter().map(|it| compiled.sources.slice(it.span)).collect();
    assert_eq!(spans, [b"z"]);
    assert!(compiled.modules[0].code.texts.iter().any(|text| text == "été".as_bytes()));
    assert_eq!(KIT.lines(body), [(2, "malformed-xml"), (3, "unknown-markup")]);
}

#[test]
fn an_external_entity_is_never_opened() {
    let doctype = r#"<!DOCTYPE Resource [<!ENTITY more SYSTEM "more.xml">]>"#;
    let files = format!("{doctype}\n{SPAWN}\n&more;\n//- more.xml\n{SPAWN}");
    assert_eq!(KIT.lines(files), [(3, "malformed-xml")]);
}

#[test]
fn markup_past_a_limit_is_refused_before_it_is_parsed() {
    let attributes: String = (0..100).map(|it| format!(" a{it}='>'")).collect();
    for map in [
        "<Spawn a='/>'>".repeat(50_000),
        format!("<Spawn{attributes}/>"),
        format!("<!DOCTYPE a [<!ENTITY e '{}'>]><a>&e;</a>", "<b>".repeat(50_000)),
        format!("<!DOCTYPE a [<!ENTITY e '{}'>]><a>&e;</a>", "x".repeat(1000)),
        SPAWN.repeat(1025),
        SPAWN.to_owned() + &FORTRESS.repeat(1025),
    ] {
        assert_eq!(KIT.lines(map), [(1, "map-too-complex")]);
    }
    assert_eq!(KIT.lines("<Wall/>\n".repeat(500_001)), [(500_001, "map-too-complex")]);
    // The parser would not take this for a comment, so the nesting after it must not reach it.
    let hidden = format!("<!DOCTYPE a [<!ELEMENT a <!-- >]>{}-->", "<a>".repeat(50_000));
    assert_eq!(KIT.lines(hidden), [(1, "malformed-xml")]);
}

#[test]
fn a_lost_closing_tag_is_traced_to_its_opening_tag() {
    let compiled = KIT.compile("<Field>\n<Wall></Wall>\n<Wall>\n<Wall></Wall>\n</Field>");
    let line = |span| compiled.sources.line_number(span);
    let finding = &compiled.findings[0];
    assert_eq!((line(finding.span), line(finding.related[0].span)), (5, 3));
}

#[test]
fn broken_xml_is_reported_where_it_breaks() {
    assert_eq!(KIT.lines("<Resource>\n<Map>\n</Resource>"), [(3, "malformed-xml")]);
    assert_eq!(KIT.lines("<Resource>\n<Map>\n"), [(2, "malformed-xml")]);
    assert_eq!(KIT.lines(format!("{SPAWN}\n<Spawn x='1' y='1\n{SPAWN}")), [(3, "malformed-xml")]);
    assert!(KIT.render("<spawn ... />").contains("`...` stands where attributes should"));
    assert_eq!(KIT.lines(" "), [(1, "malformed-xml")]);
}

#[test]
fn a_map_that_is_cut_short_is_an_error() {
    let map = include_str!("../../../../../corpus/armagetron/fortress.aamap.xml").trim_end();
    for end in (1..map.len()).step_by(7) {
        assert!(KIT.findings(&map[..end]).iter().any(|it| it.severity.is_error()), "{end}");
    }
}

#[test]
fn other_xml_is_passed_over() {
    let files = format!(
        "//- a/old.map.xml\n<Resource type='aamap'/>\n//- a/pom.xml\n<project>{SPAWN}</project>\n"
    );
    assert_eq!(Kit::ANY_DIALECT.compile(files).modules.len(), 1);
}
