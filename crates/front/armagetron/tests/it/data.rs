//! What reaches the game as tables.

use trigc_runtime::hosts::armagetron::{Axes, Axis, MapSetting, WallSegment, Zone, ZoneAttribute};

use crate::unit;

const SPAWN: &str = r#"<Spawn x="1" y="1" angle="0"/>"#;

#[test]
fn walls_become_segments() {
    let unit = unit(&format!(
        r#"{SPAWN}
        <Wall height="-1">
          <Point x="0" y="0"/><SavePos/><Point x="5" y="0"/><RestorePos/><Point x="0" y="5"/>
          <Line startx="7" starty="7" endx="8" endy="8"/>
        </Wall>
        <Wall height="4"><Rectangle startx="0" starty="0" endx="2" endy="3"/></Wall>"#
    ));
    let row =
        |it: WallSegment| (it.wall, it.height, [it.x1, it.y1, it.x2, it.y2].map(|it| it as i32));
    assert_eq!(
        unit.rows().map(row).collect::<Vec<_>>(),
        [
            (0, 10_000.0, [0, 0, 5, 0]),
            (0, 10_000.0, [0, 0, 0, 5]),
            (0, 10_000.0, [7, 7, 8, 8]),
            (1, 4.0, [0, 0, 2, 0]),
            (1, 4.0, [2, 0, 2, 3]),
            (1, 4.0, [2, 3, 0, 3]),
            (1, 4.0, [0, 3, 0, 0]),
        ]
    );
}

#[test]
fn axes_are_even_unless_listed() {
    assert_eq!(
        unit(SPAWN).rows::<Axes>().collect::<Vec<_>>(),
        [Axes { count: 4, evenly_spaced: true }]
    );
    let listed = r#"<Axis xdir="3" ydir="4"/><Axis angle="180" length="2"/><Axis xdir="1"/>"#;
    let unit = unit(&format!(r#"<Axes number="2">{listed}</Axes>{SPAWN}"#));
    assert_eq!(unit.rows().next(), Some(Axes { count: 2, evenly_spaced: false }));
    let axes: Vec<_> = unit.rows().map(|it: Axis| [it.xdir, it.ydir]).collect();
    assert_eq!(axes, [[0.6, 0.8], [-1.0, 0.0]]);
}

#[test]
fn settings_are_data_and_empty_ones_are_skipped() {
    let unit = unit(&format!(
        r#"<Resource name="a" version="1"><Map version="2">
        <Settings><Setting name="SAY" value="a &amp; b"/><Setting name="QUIT" value=""/></Settings>
        <World><Field>{SPAWN}</Field></World></Map></Resource>"#
    ));
    let settings: Vec<_> =
        unit.rows().map(|it: MapSetting| format!("{} {}", it.name, it.value)).collect();
    assert_eq!(settings, ["SAY a & b"]);
}

#[test]
fn a_fork_zone_carries_its_attributes() {
    let unit = unit(&format!(
        r#"{SPAWN}<Zone effect="teleport"><ShapeCircle radius="5"><Point x="9" y="8"/>
        <Color r="0" g="15"/><Teleport destX="400"/></ShapeCircle></Zone>"#
    ));
    let zone: Zone = unit.rows().next().unwrap();
    assert_eq!(unit.symbol_name(zone.effect), b"teleport");
    assert_eq!([zone.x, zone.y, zone.radius, zone.red, zone.green], [9.0, 8.0, 5.0, 0.0, 1.0]);
    let found =
        unit.rows().find(|it: &ZoneAttribute| Some(it.name) == unit.symbol("destX")).unwrap();
    assert_eq!(
        (found.zone, unit.symbol_name(found.element), found.number),
        (zone.zone, &b"Teleport"[..], 400.0)
    );
}
