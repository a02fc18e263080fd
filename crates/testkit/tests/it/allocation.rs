//! Once a level has settled, a tick that makes no text allocates nothing.

use std::ops::Range;

use trigc_driver::BuildOptions;
use trigc_runtime::hosts::{airstrike, armagetron, dg, ini, rts};
use trigc_runtime::{Context, Entity, Interface, Linker, Players, PortKind, Program, Ticks, Value};
use trigc_testkit::Kit;

/// The host is a count of actions.
type Cx<'a> = Context<'a, usize>;

#[track_caller]
fn assert_no_allocation(kit: Kit, script: &str, begin: fn(&mut Cx), tick: fn(&mut Cx, i64)) {
    let compilation = kit.compile(script);
    assert!(!compilation.has_errors(), "{}", kit.render(script));
    let program = Program::load(&compilation.build(BuildOptions::default()).unwrap()).unwrap();
    let unit = program.units().next().unwrap();
    let mut linker = Linker::new(Interface::named(&unit.dialect()).unwrap());
    linker.define_with(|port| {
        let is_action = port.kind() == PortKind::Action;
        let has_players = port.result() == Some(trigc_runtime::Type::Players);
        Some(move |cx: &mut Cx, _: &[Value]| {
            *cx.host += usize::from(is_action);
            has_players.then(|| Players::only(1).into())
        })
    });
    let mut actions = 0;
    let mut game = linker.start(&unit, &mut actions, 0).unwrap();
    begin(&mut game.with(&mut actions));
    let mut play = |ticks: Range<i64>| {
        let mut actions = 0;
        ticks.for_each(|now| tick(&mut game.with(&mut actions), now));
        actions
    };
    play(0..300);
    let counted = allocation_counter::measure(|| actions = play(300..3000));
    assert_eq!(game.faults().next(), None);
    assert!(actions > 20, "only {actions} actions ran");
    assert_eq!(counted.count_total, 0);
}

#[test]
fn rts_with_a_player_who_comes_and_goes() {
    let script = "START_MAP MAP01
        RADIUS_TRIGGER 0 0 64
          TAGGED_REPEATABLE
          TIP \"A sentence that is too long to be held inline.\"
          WAIT 3T
          ENABLE_SCRIPT helper
        END_RADIUS_TRIGGER
        RADIUS_TRIGGER 0 0 -1
          NAME helper
          TAGGED_DISABLED
          TAGGED_REPEATABLE
          HEALPLAYER 1
          SLEEP
        END_RADIUS_TRIGGER
        END_MAP";
    assert_no_allocation(
        Kit::new("rts", "a.rts"),
        script,
        |_| {},
        |cx, now| {
            cx.call(rts::PlayerMoved { player: 1, x: (now % 40 * 4) as f32, ..<_>::default() });
            cx.call(rts::Tick {});
        },
    );
}

#[test]
fn dg_with_events_and_waits() {
    let script = "#1\nbell~\n2 g 100\n~\nset n 0\nwhile %n% < 3\n  eval n %n% + 1\n  \
                  wait 2\n  %echo% A sentence that is too long to be held inline.\ndone\n~\n$~\n";
    const ROOM: Entity = Entity(20_000_001);
    let begin = |cx: &mut Cx| assert!(cx.call(dg::Attach { owner: ROOM, vnum: 1 }));
    assert_no_allocation(Kit::new("dg", "a.trg"), script, begin, |cx, now| {
        cx.call(dg::Tick { now: Ticks(now) });
        cx.call(dg::OnEnter { owner: ROOM, actor: Entity(1), direction: "north".into() });
    });
}

#[test]
fn ini_with_a_repeating_countdown() {
    let script = "[Triggers]\nT01=Neutral,<none>,Bell,0,1,1,1,0\n[Events]\nT01=1,13,0,1\n\
                  [Actions]\nT01=1,11,0,5,0,0,0,0,A\n[Tags]\nG01=2,Bell,T01\n";
    assert_no_allocation(
        Kit::new("ini", "a.map"),
        script,
        |_| {},
        |cx, _| {
            cx.call(ini::GeneralPass {});
            cx.call(ini::HousePass {});
            cx.call(ini::EndFrame {});
        },
    );
}

#[test]
fn airstrike_with_a_timer() {
    let script =
        "generator drop box 400 40 0 20\ntrigger rain drop random 100 300\nactivate rain\n";
    assert_no_allocation(
        Kit::new("airstrike", "a.lvl"),
        script,
        |_| {},
        |cx, now| {
            cx.call(airstrike::Frame { milliseconds: Ticks(now * 30), number: Ticks(now) });
        },
    );
}

#[test]
fn armagetron_with_a_cycle_in_a_zone() {
    let script = r#"<Spawn x="0" y="0" angle="0"/>
        <Zone>
          <ShapeCircle radius="20"><Point x="0" y="0"/></ShapeCircle>
          <Inside><EffectGroup><User>
            <Target><Effect effect="point" score="1"/></Target>
          </User></EffectGroup></Inside>
        </Zone>"#;
    let begin = |cx: &mut Cx| {
        cx.call(armagetron::StartMatch { players: 1, size: 1.0, speed: 1.0, ..<_>::default() });
        cx.call(armagetron::StartRound {});
    };
    assert_no_allocation(Kit::new("armagetron", "a.aamap.xml"), script, begin, |cx, _| {
        cx.call(armagetron::Tick { milliseconds: Ticks(10) });
    });
}
