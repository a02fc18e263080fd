//! On missions small enough to play in every way, `explore` and `check` agree with those plays.

use std::fmt::Write;

use fastrand::Rng;

use crate::sandbox::Sandbox;

const MISSIONS: u64 = 40;
const TRIGGERS: usize = 5;
const BUILDINGS: usize = 3;

/// The first triggers are on a building each, and the others wait for a local or for no time.
/// The last wins.
fn mission(dice: &mut Rng) -> String {
    let [mut triggers, mut events, mut actions, mut tags, mut buildings] =
        [const { String::new() }; 5];
    for id in 0..TRIGGERS {
        _ = writeln!(triggers, "t{id}=GDI,<none>,T{id},{},1,1,1,0", u8::from(dice.u8(..3) == 0));
        _ = writeln!(tags, "g{id}=0,G{id},t{id}");
        _ = match dice.u8(..6) {
            _ if id < BUILDINGS => {
                _ = writeln!(
                    buildings,
                    "{id}=Nod,NASAM,256,5{id},50,0,g{id},1,0,1,0,0,None,None,None,1,0"
                );
                writeln!(events, "t{id}=1,48,0,0")
            }
            0 => writeln!(events, "t{id}=1,13,0,0"),
            1 | 2 => writeln!(events, "t{id}=2,36,0,0,36,0,1"),
            _ => writeln!(events, "t{id}=1,36,0,{}", dice.u8(..2)),
        };
        let mut action = || match dice.u8(..10) {
            _ if id == TRIGGERS - 1 => "1,0,0".to_owned(),
            0..=3 => format!("56,0,{}", dice.u8(..2)),
            4 => format!("57,0,{}", dice.u8(..2)),
            5..=7 => format!("53,2,t{}", dice.usize(..TRIGGERS)),
            8 => format!("54,2,t{}", dice.usize(..TRIGGERS)),
            _ => "2,0,0".to_owned(),
        };
        _ = writeln!(actions, "t{id}=2,{},0,0,0,0,A,{},0,0,0,0,A", action(), action());
    }
    format!(
        "[Basic]\nPlayer=GDI\n[Map]\nSize=0,0,50,50\n[Houses]\n0=GDI\n1=Nod\n[GDI]\nPlayerControl=yes\n\
         [VariableNames]\n0=A,0\n1=B,0\n[Structures]\n{buildings}[Triggers]\n{triggers}\
         [Events]\n{events}[Actions]\n{actions}[Tags]\n{tags}"
    )
}

/// Every order in which some of the buildings can be destroyed.
fn orders(start: Vec<usize>) -> Vec<Vec<usize>> {
    let left = (0..BUILDINGS).filter(|it| !start.contains(it));
    let longer: Vec<_> = left.flat_map(|it| orders([&start[..], &[it]].concat())).collect();
    [vec![start], longer].concat()
}

#[test]
fn every_verdict_agrees_with_playing_every_order() {
    let sandbox = Sandbox::with(&[]);
    for seed in 0..MISSIONS {
        sandbox.write(&format!("maps/m{seed}.map"), mission(&mut Rng::with_seed(seed)));
        for (number, order) in orders(Vec::new()).iter().enumerate() {
            let mut scenario =
                format!("script ../maps/m{seed}.map\ntarget ts\nlenient\nticks 10s\n");
            for (turn, building) in (1..).zip(order) {
                _ = writeln!(scenario, "at {}s NASAM@5{building},50 is destroyed by GDI", 2 * turn);
            }
            sandbox.write(
                &format!("plays/m{seed}-{number}.scenario"),
                scenario + "expect mission is won\n",
            );
        }
    }
    let plays = sandbox.expect(1, "test plays").out;
    let report = sandbox
        .expect(1, "explore maps --target ts --budget 0.1 --write routes --format json")
        .json();
    let mut verdicts = Vec::new();
    for unit in report["units"].as_array().unwrap() {
        let name = &unit["file"].as_str().unwrap()["maps/".len()..].replace(".map", "-");
        let (verdict, is_won) =
            (unit["verdict"].as_str().unwrap(), plays.contains(&format!("pass  plays/{name}")));
        assert_eq!(verdict == "winnable", is_won, "{unit}");
        verdicts.push(verdict);
    }
    let count = |verdict| verdicts.iter().filter(|&&it| it == verdict).count();
    assert!(count("winnable") >= 10 && count("unwinnable") >= 10, "{verdicts:?}");
    sandbox.expect(0, "test routes");
}
