//! Triggers from the compiler, run for a game that keeps its own state.

use trigc_runtime::dg::{Error, Interpreter, State};
use trigc_runtime::{Entity, Program};

use crate::game::{Game, fire, program, with_triggers};

/// What the game hears when the first trigger fires.
fn heard(triggers: &[&str]) -> Vec<String> {
    let mut interpreter = with_triggers(triggers);
    fire(&mut interpreter.session(), 1);
    interpreter.host.heard
}

fn resume(interpreter: &mut Interpreter<Game>, vnum: i64) -> Result<State, Error> {
    let run = interpreter.host.runs[&vnum];
    interpreter.session().resume(run).map(|step| step.state)
}

#[test]
fn lines_reach_the_game_whole() {
    let script = "%send% the tester Hi.\n%send% %actor% Ho.\n%transform%\nosetv\nsay\n%scale% %actor% 2\n\
                  attach 7 %self.vnum%\nremote x 12\nmakeuid y mob guard\ndg_cast 'heal' %actor%";
    let lines = [
        "msend  the tester Hi.",
        "msend  }7 Ho.",
        "mtransform  ",
        "osetv",
        "say ",
        "mscale  }7 2",
        "attach 7 3001",
        "remote x 12",
        "makeuid y mob guard",
        "dg_cast 'heal' }7",
    ];
    assert_eq!(heard(&[script]), lines);
}

#[test]
fn the_game_answers_for_every_field_and_built_in() {
    let script = "set who guard\nsay %actor.clan(x)%\nsay %who.level% %self.name% %party.size% %time.moon%\n\
                  say %actor.room.vnum% [%actor.fighting.name%] %random.6% %who.strlen% [%global%]";
    let lines = [
        "say <}7.clan(x)>",
        "say <guard.level()> <self.name()> <party.size()> <time.moon()>",
        "say 3001 [] 6 5 []",
    ];
    assert_eq!(heard(&[script]), lines);
}

#[test]
fn another_triggers_global_is_read_and_can_hide_a_built_in() {
    let setter = "set echo shout\nglobal echo\nset n 4\nglobal n";
    let all = heard(&["fire 2\neval m %n% * 2\n%echo% %m%", setter]);
    assert_eq!(all.last().unwrap(), "shout 8");
}

#[test]
fn a_waiting_run_shows_its_place_and_its_locals() {
    let mut it = with_triggers(&[
        "set unused 3\n\nreturn 0\nwait 2 s\nwait until 1:00\nwait 2 t\nsay %actor%",
    ]);
    let step = fire(&mut it.session(), 1);
    assert_eq!((step.result, step.state), (0, State::Waiting(20)));
    let run = it.host.runs[&1];
    assert_eq!(it.session().place(run).unwrap().command, 3);
    assert_eq!(it.host.locals[&(1, "unused".into())], "3");
    assert_eq!(resume(&mut it, 1), Ok(State::Waiting(600)));
    assert_eq!(resume(&mut it, 1), Ok(State::Waiting(1400)));
    assert_eq!(resume(&mut it, 1), Ok(State::Done));
    assert_eq!(it.host.heard, ["say }7"]);
    assert_eq!((resume(&mut it, 1), it.session().place(run)), (Err(Error::NoSuchRun), None));
}

#[test]
fn triggers_fire_each_other_across_programs() {
    let first = "if %depth%\nsay inner\nhalt\nend\nset depth 1\nglobal depth\nset mine 8\nfire 2\nsay %mine%";
    let lines = ["global depth", "fire 2", "fire 1", "say inner", "say back", "say 8"];
    assert_eq!(heard(&[first, "fire 1\nsay back"]), lines);
}

#[test]
fn a_run_that_is_cancelled_from_within_stops_at_once() {
    let mut it =
        with_triggers(&["return 0\nfire 2\nsay never", "cancel 1\nsay two", "cancel 3\nsay never"]);
    let step = fire(&mut it.session(), 1);
    assert_eq!((step.result, step.state), (0, State::Cancelled));
    assert_eq!(fire(&mut it.session(), 3).state, State::Cancelled);
    assert_eq!(it.host.heard, ["fire 2", "cancel 1", "say two", "cancel 3"]);
}

#[test]
fn a_replaced_trigger_leaves_its_runs_and_all_others_alone() {
    let mut it = with_triggers(&["rewrite say new\nwait 1\nsay old", "wait 1\nsay other"]);
    fire(&mut it.session(), 2);
    fire(&mut it.session(), 1);
    assert_eq!([resume(&mut it, 1), resume(&mut it, 2)], [Ok(State::Done), Ok(State::Done)]);
    fire(&mut it.session(), 1);
    assert_eq!(it.host.heard[1..], ["say old", "say other", "say new"]);
    assert!(it.session().remove(1));
    assert_eq!(it.session().begin(1, 0, Entity(5), 1), Err(Error::NoSuchTrigger(1)));
}

#[test]
fn it_logs_what_the_engine_would() {
    for (script, logged) in [
        (
            "end\nelse\n",
            &[
                "[1:1] Trigger VNum 1 has 'end' without 'if'.",
                "[1:2] Trigger VNum 1 has 'else' without 'if'.",
            ][..],
        ),
        ("if 0\nnop 1\nnop 2", &["[1:1] Trigger VNum 1 has 'if' without 'end'. (error 5)"]),
        ("if 1\nelse\nnop 2", &["[1:2] Trigger VNum 1 has 'if' without 'end'. (error 2)"]),
        ("set %none%", &["[1:1] Trigger: test, VNum 1. set w/o an arg: 'set '"]),
        ("wait %none%", &["[1:1] Trigger: test, VNum 1. wait w/o an arg: 'wait %none%'"]),
        ("if 0\nnop 1\nend\nif 1\nelse\nend", &[]),
    ] {
        assert_eq!(heard(&[script]), logged, "{script}");
    }
}

#[test]
fn an_endless_loop_pauses_and_is_ended() {
    let mut it = with_triggers(&["while 1\ndone"]);
    assert_eq!(fire(&mut it.session(), 1).state, State::Waiting(1));
    while resume(&mut it, 1) == Ok(State::Waiting(1)) {}
    assert_eq!(it.host.heard, ["[1:2] Trigger VNum 1 has looped 100 times!!!"]);
}

#[test]
fn a_fault_ends_only_its_run_and_is_logged() {
    let mut it = with_triggers(&["set a x\nwhile 1\nset a %a%%a%\ndone"]);
    assert_eq!(fire(&mut it.session(), 1).state, State::Done);
    assert!(
        it.host.heard[0].starts_with("[1:3] Trigger VNum 1 was stopped: "),
        "{:?}",
        it.host.heard
    );
    it.session().load(&program(1, "wait 1")).unwrap();
    assert_eq!(fire(&mut it.session(), 1).state, State::Waiting(1));
}

#[test]
fn a_program_of_the_first_release_is_refused_with_the_reason() {
    let released = include_bytes!("../../../../corpus/golden/v1/dg.bin");
    let outcome = with_triggers(&[]).session().load(&Program::load(released).unwrap());
    assert_eq!(outcome, Err(Error::Outdated));
}

#[test]
fn an_at_sign_is_a_colour_code_only_where_the_engine_has_them() {
    for (target, line) in [("tbamud", "say a\tb"), ("dg-pl7", "say a@b")] {
        let mut compiler = trigc_compiler::Compiler::new("dg").unwrap();
        compiler.target(target).unwrap().add("1.trg", "#1\nx~\n0 g 100\n~\nsay a@b\n~\n$~\n");
        let mut it = with_triggers(&[]);
        it.session().load(&Program::load(&compiler.build(|_| {}).unwrap()).unwrap()).unwrap();
        fire(&mut it.session(), 1);
        assert_eq!(it.host.heard, [line]);
    }
}
