//! Each kind of mistake, and what must not be taken for one.

use crate::{KIT, WHOLE};

#[test]
fn the_three_spellings_of_ownership_mix() {
    KIT.check(
        r#"<TEAM TEAMID="3"><player personId="4"><spawn x="1" y="1" angle="0" teamid="3"/></player></TEAM>
<spawn x="1" y="1" angle="0" teamId="4" playerId="3"/>
<spawn x="1" y="1" angle="0" playerid="4"/>
<Ownership><TeamOwnership teamId="3" playerId="4, 5"/></Ownership>
<Zone effect="fortress" teamId="3, 4" playerId="5">
<ShapeCircle radius="5"><Point x="90" y="90"/></ShapeCircle>
</Zone>
"#,
    );
}

#[test]
fn a_conflict_is_found_across_spellings_and_once() {
    KIT.check(
        r#"<team teamid="a"><player playerid="p"/></team>
<team teamid="b"><player playerid="p"/></team>
                                   ^ player-team-conflict
<Ownership><TeamOwnership teamId="c" playerId="q p"/></Ownership>
                                                 ^ player-team-conflict
<player playerid="q"><spawn x="1" y="1" angle="0" teamId="a"/></player>
                                                          ^ player-team-conflict
<Ownership><TeamOwnership teamId="d,e" playerId="r"/></Ownership>
                                    ^ player-team-conflict
<Spawn x="1" y="1" angle="0"/>
"#,
    );
}

#[test]
fn ids_have_to_be_clear() {
    KIT.check(
        r#"<player playerid="p"/><player playerid="p"/>
                                        ^ duplicate-owner-id
<team teamid=""/>
      ^^^^^^^^^ unclear-owner
<spawn x="1" y="1" angle="0" teamId="a" teamid="b"/>
                                        ^^^^^^ misplaced-markup
<spawn x="1" y="1" angle="0" teamId="x,y"/>
                                     ^^^ split-id
<team teamid="t"><team teamid="u"/></team>
                  ^^^^ misplaced-markup
<Zone teamId="a,u,p"><ShapeCircle radius="5"><Point x="90" y="90"/></ShapeCircle></Zone>
                  ^ undefined-owner
<Spawn x="1" y="1" angle="0"/>
"#,
    );
}

#[test]
fn a_sketch_may_leave_out_positions() {
    KIT.check(
        r#"<team teamid="a"><spawn /></team>
                  ^^^^^ warning: missing-markup
<spawn x="1" angle="0"/>
 ^^^^^ error: missing-markup
"#,
    );
}

#[test]
fn one_slip_is_one_finding() {
    KIT.check(
        r#"<Spwan x="1" y="1" angle="0"></Spwan>
 ^^^^^ unknown-markup
<Spawn X="1" y="1" angle="0"/>
       ^ unknown-markup
<Zone><Circle/></Zone>
       ^^^^^^ unknown-markup
<Axes/>
 ^^^^ misplaced-markup
stray
^^^^^ misplaced-markup
<Wall/>
 ^^^^ missing-markup
"#,
    );
}

#[test]
fn a_stock_dtd_refuses_what_it_lacks() {
    KIT.check(
        r#"<!DOCTYPE Resource SYSTEM "AATeam/map-0.2.8.0.dtd">
<Resource name="a" version="1"><Map version="2"><World><Field>
<Spawn x="1" y="1" angle="0"/><Wall><Point x="0" y="0"/><Point x="99" y="99"/></Wall>
<spawn x="1" y="1" angle="0" teamId="a" use="start"/>
<Zone teamId="a" delay="2" effect="koh">
                 ^^^^^ error: not-in-dtd
                                   ^^^ error: not-in-dtd
<ShapeCircle radius="5"><Point x="90" y="90"/></ShapeCircle>
</Zone>
<Zone><ShapeCircle radius="5"><Point x="90" y="90"/></ShapeCircle>
 ^^^^ error: not-in-dtd
<Enter><EffectGroup><User>
<Target><Effect/></Target>
</User></EffectGroup></Enter></Zone>
</Field></World></Map></Resource>
"#,
    );
    KIT.check(
        r#"<!DOCTYPE Resource SYSTEM "map-0.3.1-a.dtd">
<Resource name="a" version="1"><Map version="2"><World><Field>
<Spawn x="1" y="1" angle="0"/><Wall><Point x="0" y="0"/><Point x="99" y="99"/></Wall>
<Zone_v1><ShapeCircle radius="5"><Point x="90" y="90"/></ShapeCircle></Zone_v1>
 ^^^^^^^ error: not-in-dtd
<Zone><ShapeCircle radius="5"><Point x="90" y="90"/></ShapeCircle>
       ^^^^^^^^^^^ missing-markup
<Enter><EffectGroup><User>
<Target><Effect/></Target>
</User></EffectGroup></Enter></Zone>
</Field></World></Map></Resource>
"#,
    );
}

#[test]
fn other_dtds_only_warn() {
    KIT.check(
        r#"<!DOCTYPE Resource SYSTEM "map-0.2.8.0_pig2.dtd">
<Resource name="a" version="1"><Map version="2"><World><Field>
<Spawn x="1" y="1" angle="0"/><Wall><Point x="0" y="0"/><Point x="99" y="99"/></Wall>
<Zone effect="koh"><ShapeCircle radius="5"><Point x="90" y="90"/></ShapeCircle></Zone>
              ^^^ warning: not-in-dtd
</Field></World></Map></Resource>
"#,
    );
    KIT.check(
        r#"<!DOCTYPE Resource SYSTEM "my.dtd">
<Resource name="a" version="1"><Map version="2"><World><Field>
<Spawn x="1" y="1" angle="0"/><Wall><Point x="0" y="0"/><Point x="99" y="99"/></Wall>
<Portal/>
 ^^^^^^ warning: unknown-markup
<Zone hue="2" effect="warp">
      ^^^ warning: unknown-markup
                      ^^^^ warning: unknown-attribute-value
<ShapeCircle radius="5"><Point x="90" y="90"/></ShapeCircle>
</Zone>
</Field></World></Map></Resource>
"#,
    );
}

#[test]
fn the_oldest_maps_are_read() {
    KIT.check(
        r#"<!DOCTYPE World SYSTEM "map-0.1-exp.dtd">
<World version="0.1"><Map name="a" version="1" author="b"><Field>
<Spawn x="1" y="1" angle="0"/>
<Wall><Rectangle startx="0" starty="0" endx="9" endy="9"/><SavePos/></Wall>
<ObstacleWall><Point x="2" y="2"/><Point x="3" y="3"/></ObstacleWall>
</Field></Map></World>
"#,
    );
}

#[test]
fn numbers_are_whole_values() {
    KIT.check(
        r#"<Spawn x=" 1e1 " y="inf" angle="1,5"/>
                    ^^^ misread-number
                                ^^^ misread-number
<Zone><ShapeCircle radius="5;1"><Point x="50" y="50"/></ShapeCircle></Zone>
                           ^^^ misread-number
<Zone><ShapeCircle radius="5"><Point x="90" y="90"/></ShapeCircle>
<Enter><EffectGroup><User>
<Target count="1.5"><Effect/></Target>
               ^^^ misread-number
</User></EffectGroup></Enter></Zone>
"#,
    );
}

#[test]
fn what_the_engine_does_not_read() {
    KIT.check(
        r#"<Spawn x="1" y="1" angle="0"/>
<Zone><ShapeCircle radius="5;1"><Point x="50;1" y="50"/></ShapeCircle>
                   ^^^^^^^^^^^^ engine-ignores-attribute
<Inside><EffectGroup><User user="anotherTeammate">
                                 ^^^^^^^^^^^^^^^ unknown-attribute-value
<MonitorInfluence name="m" influence="1"/>
                           ^^^^^^^^^^^^^ engine-ignores-attribute
<MonitorInfluence name="m" influenceSet="1"/>
                           ^^^^^^^^^^^^^^^^ engine-ignores-attribute
<MonitorInfluence name="m" influence="0;1"/><MonitorInfluence/>
                                             ^^^^^^^^^^^^^^^^ undefined-influence
</User></EffectGroup></Inside></Zone>
<Monitor name="m" init="1">
                  ^^^^^^^^ engine-ignores-attribute
<InRange low="0.5" high="2"><MonitorInfluence name="m" influenceSlide="1"/></InRange>
<InRange low="2" high="3"><MonitorInfluence name="m" influenceSlide="1"/></InRange>
         ^^^^^^^ threshold-outside-monitor
<OutsideRange low="1" high="0"><MonitorInfluence name="m" influenceSlide="1"/></OutsideRange>
              ^^^^^^^ low-above-high
</Monitor>
"#,
    );
}

#[test]
fn a_spawn_is_in_danger_only_from_a_zone_that_is_not_its_own() {
    KIT.check(
        r#"<spawn x="90" y="90" angle="0" teamId="a"/>
<spawn x="90" y="90" angle="0"/>
 ^^^^^ spawn-in-deciding-zone
<spawn x="95" y="90" angle="0" xdir="1"/>
                               ^^^^^^^^ unclear-spawn-direction
<Zone teamId="a"><ShapeCircle radius="5"><Point x="90" y="90"/></ShapeCircle></Zone>
"#,
    );
    KIT.check(
        r#"<spawn x="-1" y="8" angle="0"/>
 ^^^^^ spawn-in-deciding-zone
<spawn x="8" y="1" angle="0"/>
<Zone><ShapePolygon rotation="1.5708"><Point x="0" y="0"/><Color/>
<Point x="0" y="0"/><Point x="10" y="0"/><Point x="10" y="5"/></ShapePolygon>
<Inside><EffectGroup><User><Target><Effect effect="win"/></Target></User></EffectGroup></Inside>
</Zone>
"#,
    );
}

#[test]
fn only_a_published_map_has_to_be_in_its_place() {
    let map = r#"<Resource name="pit" version="2" author="Ann" category="sumo/small">
<Map version="2"><World><Field>
<Spawn x="1" y="1" angle="0"/><Wall><Point x="0" y="0"/><Point x="99" y="99"/></Wall>
</Field></World></Map></Resource>"#;
    for (path, notes) in [
        ("Ann/sumo/small/pit-2.aamap.xml", 0),
        ("maps/pit-2.aamap.xml", 0),
        ("Ann/pit.aamap.xml", 0),
        ("Ann/sumo/pit-2.aamap.xml", 1),
        ("maps/pit-1.aamap.xml", 1),
        ("maps/hole.aamap.xml", 1),
    ] {
        assert_eq!(WHOLE.lines(format!("//- {path}\n{map}")).len(), notes, "{path}");
    }
}

#[test]
fn a_zone_may_be_named_like_the_key_of_a_twin() {
    let zone = |name: &str| {
        format!(
            "<Zone name='{name}'><ShapeCircle radius='1'><Point x='9' y='9'/></ShapeCircle></Zone>"
        )
    };
    let map = ["", "", "death@9,9#2"].map(zone).concat() + "<Spawn x='1' y='1' angle='0'/>";
    let keys: Vec<_> = crate::unit(&map).triggers().map(|it| it.key.into_owned()).collect();
    assert_eq!(keys, ["death@9,9", "death@9,9#2", "death@9,9#2#2"]);
}

#[test]
fn a_group_that_cuts_a_defined_id_is_one_error() {
    KIT.check(
        r#"<spawn x="1" y="1" angle="0" teamId="red_1"/>
<Zone><ShapeCircle radius="5"><Point x="90" y="90"/></ShapeCircle>
<Enter><EffectGroup teamOwners="red_1">
                                ^^^^^ error: split-id
<User><Target><Effect/></Target></User></EffectGroup></Enter></Zone>
"#,
    );
}

#[test]
fn a_fix_renames_both_tags_and_nothing_that_an_unknown_dtd_may_have() {
    let map =
        r#"<Spawn x="0" y="0" angle="0"/><Wal><Point x="0" y="0"/><Point x="1" y="0"/></Wal >"#;
    assert_eq!(KIT.fixed(map), map.replace("Wal", "Wall"));
    let forked = format!(r#"<!DOCTYPE Field SYSTEM "mine.dtd"><Field>{map}</Field>"#);
    assert_eq!(KIT.fixed(&forked), forked);
}
