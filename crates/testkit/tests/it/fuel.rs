//! Work that a script leaves to a support library counts against its fuel.

use trigc_driver::{BuildOptions, Project};
use trigc_ir::Goal;
use trigc_runtime::hosts::dg;
use trigc_runtime::{Context, Entity, FaultKind, Limits, Linker, Program};

const SEARCHES: &str = "#1\nsearches~\n0 d 1\nx~\nset n 0\nwhile %n% < 25\n\
    if %speech.contains(needle)%\nhalt\nend\neval n %n% + 1\ndone\n~\n$~\n";

fn faults_on_hearing(script: &str, speech: &str) -> Vec<FaultKind> {
    let folder = trigc_testkit::corpus().join("in-memory");
    let mut project = Project::new(&folder, vec!["a.trg".into()]);
    project.disk.overlay(folder.join("a.trg"), script.as_bytes());
    let bytes = project.compile(Goal::Build).unwrap().build(BuildOptions::default()).unwrap();
    let mut limits = Limits::default();
    limits.script_fuel = 100_000;
    let unit = Program::load_with(&bytes, limits).unwrap().units().next().unwrap();

    let mut linker = Linker::new(dg::INTERFACE);
    linker.define(|_: &mut Context<()>, _: dg::Kind| 0);
    linker.ignore_other_actions().ignore_other_queries();
    let (mut game, owner) = (linker.start(&unit, &mut (), 0).unwrap(), Entity(1));
    assert!(game.call(&mut (), dg::Attach { owner, vnum: 1 }));
    game.call(&mut (), dg::OnSpeech { owner, actor: Entity(2), speech: speech.into() });
    game.faults().map(|fault| fault.kind).collect()
}

#[test]
fn searching_a_long_text_again_and_again_runs_out() {
    assert_eq!(faults_on_hearing(SEARCHES, "x y"), []);
    assert_eq!(
        faults_on_hearing(SEARCHES, &format!("x {}", "y".repeat(20_000))),
        [FaultKind::OutOfFuel]
    );
}

#[test]
fn a_deep_expression_costs_more_than_a_flat_one_of_its_length() {
    let script = "#1\nsums~\n0 d 1\nx~\neval sum %speech.cdr%\n~\n$~\n";
    let said = |sign: &str| format!("x {}1", sign.repeat(500));
    assert_eq!(faults_on_hearing(script, &said("0")), []);
    assert_eq!(faults_on_hearing(script, &said("!")), [FaultKind::OutOfFuel]);
}
