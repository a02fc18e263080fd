//! What triggers do when they run, beyond the recorded cases.

use trigc_ir::Goal;

use crate::KIT;

const START: &str = "lenient\nticks 2000\nstart 100";

#[test]
fn recorded_cases() {
    KIT.assert_expected("dg", START, |action| {
        (&*action.name == "echo").then(|| action.arguments[0].value.plain())
    });
}

/// A file of triggers, each given as `header|arglist|body` and numbered from 100.
fn file(triggers: &[&str]) -> String {
    let record = |(trigger, vnum): (&&str, u32)| {
        let [header, arglist, body] = trigger.splitn(3, '|').collect::<Vec<_>>()[..] else {
            panic!("{trigger}")
        };
        format!("#{vnum}\ntest t{vnum}~\n{header}\n{arglist}~\n{body}\n~\n")
    };
    triggers.iter().zip(100..).map(record).chain(["$~\n".into()]).collect()
}

/// Each echo, as `tick:text`.
#[track_caller]
fn echoes(triggers: &[&str], scenario: &str) -> String {
    let trace = KIT.play(file(triggers), &format!("lenient\n{scenario}"));
    let echoes = trace.iter().filter(|action| &*action.name == "echo");
    let shown =
        echoes.map(|action| format!("{}:{}", action.tick, action.arguments[0].value.plain()));
    shown.collect::<Vec<_>>().join(" ")
}

const ANN: &str = "room 1\nplayer Ann in room 1\n";

#[test]
fn waits_take_their_time() {
    let body = "2 g 100||wait 2\n%echo% a\nwait 1 s\n%echo% b\nset n 3\nwait %n% s\n%echo% c\nwait until 1:00\n%echo% d";
    assert_eq!(echoes(&[body], "start 100"), "2:a 12:b 42:c 750:d");
}

#[test]
fn the_last_wait_scheduled_runs_first() {
    let scenario =
        format!("{ANN}mob 1 elf in room 1 with 100 101\nat 1 Ann says one\nat 2 Ann says two");
    let triggers = ["0 d 0|one|wait 3\n%echo% first", "0 d 0|two|wait 2\n%echo% second"];
    assert_eq!(echoes(&triggers, &scenario), "4:second 4:first");
}

#[test]
fn events_pass_a_busy_trigger_by() {
    let scenario =
        format!("{ANN}attach 100 101 to 1\nat 1 Ann says a\nat 2 Ann says b\nat 9 Ann says c");
    let triggers = ["2 d 0|*|%echo% slow %speech%\nwait 5", "2 d 0|*|%echo% spare %speech%"];
    assert_eq!(echoes(&triggers, &scenario), "1:slow a 2:spare b 9:slow c");
}

#[test]
fn a_wait_with_no_time_keeps_the_trigger_busy() {
    let scenario = format!("{ANN}attach 100 to 1\nat 1 Ann says a\nat 9 Ann says b");
    assert_eq!(
        echoes(&["2 d 0|*|%echo% %speech%\nwait %nothing%\n%echo% never"], &scenario),
        "1:a"
    );
}

#[test]
fn the_result_is_given_at_the_first_wait() {
    let triggers = ["2 c 100|north|wait 1\nreturn 0", "2 c 100|south|return 0\nwait 1\nreturn 1"];
    let scenario = "lenient\nroom 1 with 100 101\nroom 2\nexit north from 1 to 2\nexit south from 1 to 2\nplayer Ann in room 1\n\
                    at 1 Ann goes north\nat 4 expect Ann is in room 1\nat 5 Ann goes south\nexpect Ann is in room 2";
    KIT.play(file(&triggers), scenario);
}

#[test]
fn a_loops_pass_count_carries_over_to_the_next_run() {
    let scenario = format!("{ANN}attach 100 to 1\nat 1 Ann says a\nat 5 Ann says b");
    let body = "2 d 0|*|set i 0\nwhile %i% < 20\neval i %i% + 1\ndone\n%echo% %i%";
    assert_eq!(echoes(&[body], &scenario), "1:20 6:20");
}

#[test]
fn the_twelfth_nested_trigger_loses_its_owners_triggers() {
    let scenario = "room 1\nmob 1 elf in room 1 with 100";
    let found = echoes(&["0 n 100||%echo% x\n%load% mob 1"], scenario);
    assert_eq!(found, ["0:x"; 11].join(" "));
}

#[test]
fn purging_the_owner_ends_its_triggers() {
    let scenario = format!(
        "{ANN}mob 1 elf in room 1 with 100 101\nat 1 Ann says stay\nat 2 Ann says go\nexpect not elf exists"
    );
    let triggers =
        ["0 d 0|stay|wait 5\n%echo% woke", "0 d 0|go|%echo% bye\n%purge% %self%\n%echo% gone"];
    assert_eq!(echoes(&triggers, &scenario), "2:bye");
}

#[test]
fn detach_takes_a_vnum_a_position_or_a_keyword() {
    let show = "%echo% %self.hasattached(101)%\n%echo% %self.hasattached(102)%";
    for (which, left) in [
        ("102", "0:1 0:0"),
        ("2", "0:0 0:1"),
        ("t102", "0:1 0:0"),
        ("3.test", "0:1 0:0"),
        ("all", "0:0 0:0"),
    ] {
        let body = format!(
            "2 g 100||attach 101 %self.id%\nattach 102 %self.id%\ndetach {which} %self.id%\n{show}"
        );
        assert_eq!(echoes(&[&body, "2 g 0||halt", "2 g 0||halt"], "start 100"), left, "{which}");
    }
}

#[test]
fn the_last_trigger_takes_its_owners_globals_with_it() {
    let triggers = ["2 d 0|go|set x 1\nglobal x\ndetach 100 %self.id%", "2 d 0|ask|%echo% [%x%]"];
    let scenario =
        format!("{ANN}attach 100 to 1\nat 1 Ann says go\nat 2 attach 101 to 1\nat 3 Ann says ask");
    assert_eq!(echoes(&triggers, &scenario), "3:[]");
}

#[test]
fn remote_reaches_players_and_room_zero() {
    let body = "2 d 0|*|%echo% %actor.varexists(met)%[%global.met%]\ncontext 5\nset met yes\nremote met %actor.id%\nremote met %global%";
    let scenario = format!(
        "room 0 with 100\n{ANN}attach 100 to 1\nat 1 Ann says a\nat 2 Ann says b\nexpect Ann has global met yes"
    );
    assert_eq!(echoes(&[body], &scenario), "1:0[] 2:1[yes]");
}

#[test]
fn starting_a_trigger_resets_the_context_of_one_that_waits() {
    let triggers = [
        "2 d 0|a|context 7\nset x mine\nglobal x\n%echo% [%x%]\nwait 3\n%echo% [%x%]",
        "2 d 0|b|nop 0",
    ];
    let scenario = format!("{ANN}attach 100 101 to 1\nat 1 Ann says a\nat 2 Ann says b");
    assert_eq!(echoes(&triggers, &scenario), "1:[mine] 4:[]");
}

#[test]
fn a_computed_command_can_wait_and_halt() {
    let body = "2 g 100||set w wait 4\nset h halt\n%w%\n%echo% on\n%h%\n%echo% never";
    assert_eq!(echoes(&[body], "start 100"), "4:on");
}

#[test]
fn what_a_player_says_is_syntax_in_eval() {
    let scenario =
        format!("{ANN}attach 100 to 1\nat 1 Ann says %secret%\nat 2 Ann says north-east");
    assert_eq!(
        echoes(&["2 d 0|*|set secret 42\neval x %speech%\n%echo% %x%"], &scenario),
        "1:42 2:0"
    );
}

#[test]
fn commands_follow_the_owner_and_not_the_header() {
    let scenario = format!("{ANN}mob 1 elf in room 1 with 100\nat 1 Ann says a");
    assert_eq!(
        echoes(&["2 d 1|*|wecho room\nmecho mob\n%move% moved\n%echo% [%send%]"], &scenario),
        "1:mob 1:moved 1:[msend ]"
    );
}

#[test]
fn a_trigger_starts_by_name() {
    assert_eq!(
        echoes(&["2 g 100||halt", "1 b 100||%echo% %self.is_pc%"], "start \"TEST t101\""),
        "0:-1"
    );
}

#[test]
fn the_manuals_target_numbers_each_kind_apart_and_attaches_by_name() {
    let files = "#5\nbell~\n0 n 100\n~\n%echo% mob\nattach echo %self.id%\n~\n#6\necho~\n0 d 1\n*~\n%echo% again\n~\n$~\n\
                 //- rooms.trg\n#5\nhall~\n2 d 0\n*~\n%echo% room\n~\n$~\n";
    let scenario = "lenient\nscript test.trg\nscript rooms.trg\ntarget dg-manual\nroom 1 with 5\nmob 1 elf in room 1 with 5\nplayer Ann in room 1\n\
                    at 1 Ann says hello\nexpect echo mob\nthen expect echo again\nthen expect echo room";
    KIT.play(files, scenario);
}

#[test]
fn only_text_made_at_run_time_is_late() {
    let body = "0 g 100||eval n %actor.level% + 1\nif %n% > 2\n%send% %actor% hello\nend\neval x %%item%n%%%\n%x% 1";
    let compilation = KIT.project(file(&[body])).compile(Goal::Build).expect("a project");
    let early = compilation.statistics.iter().map(|it| (it.count, it.of)).collect::<Vec<_>>();
    assert_eq!(early, [(4, Some(6))]);
}

#[test]
fn a_reload_keeps_what_is_unchanged() {
    let waiter = "2 d 0|wait|set x kept\nglobal x\nwait 10\n%echo% woke %x%";
    let before = file(&[waiter, "2 d 0|old|%echo% old", "2 d 0|gone|%echo% gone"]);
    let after = file(&[
        &waiter.replace("wait 10", "* For a second.\n  wait 10"),
        "2 d 0|new|%echo% new %self.hasattached(102)%",
    ]);
    let scenario = format!(
        "lenient\n{ANN}attach 100 101 102 to 1\nat 1 Ann says wait\nat 2 reload edited.trg as test.trg\n\
         at 3 Ann says old gone\nat 4 Ann says new\n\
         expect no reload * 100\nat 3 expect nothing\nat 4 expect echo \"new 0\"\nat 11 expect echo \"woke kept\""
    );
    let run = KIT.run(format!("{before}//- edited.trg\n{after}"), &scenario);
    assert!(run.passed(), "{run:#?}");
}

#[test]
fn a_new_global_disturbs_no_other_trigger() {
    let waiter = "2 d 0|wait|wait 10\n%echo% %self.name% %self.level% %random.1% %time.hour%";
    let names = ["name", "level", "echo", "random", "time", "self"];
    let added = String::from_iter(names.map(|name| format!("set {name} 1\nglobal {name}\n")));
    let (before, after) = (file(&[waiter]), file(&[waiter, &format!("2 d 0|new|{added}")]));
    let scenario = format!(
        "lenient\n{ANN}attach 100 to 1\nat 1 Ann says wait\nat 2 reload edited.trg as test.trg\n\
         at 11 expect echo \"* 1 *\""
    );
    let run = KIT.run(format!("{before}//- edited.trg\n{after}"), &scenario);
    assert!(run.passed(), "{run:#?}");
}

#[test]
fn another_triggers_global_stands_in_for_a_field_and_hides_a_built_in() {
    let setter = "2 d 0|set|set level high\nglobal level\nset time 4\nglobal time\n\
                  set send wecho\nglobal send";
    let reader = "2 d 0|get|%echo% %self.level% [%time.hour%]\n%send% only this";
    let scenario =
        format!("ticks 3\n{ANN}attach 100 101 to 1\nat 1 Ann says set\nat 2 Ann says get");
    assert_eq!(echoes(&[setter, reader], &scenario), "2:high [] 2:only this");
}

#[test]
fn a_small_script_imports_little() {
    let compilation = KIT
        .project(file(&["0 g 100||say hello %actor.name%"]))
        .compile(Goal::Build)
        .expect("a project");
    let program =
        trigc_runtime::Program::load(&compilation.build(Default::default()).expect("a build"))
            .expect("a program");
    let unit = program.units().next().expect("a world");
    let mut imports: Vec<_> = unit.imports().map(|port| port.name()).collect();
    imports.sort();
    assert_eq!(imports, ["field_name", "kind", "say"]);
}

#[test]
fn the_floor_lists_its_oldest_object_first() {
    let scenario = "ticks 5\nroom 1 with 100\nobject 1 lamp in room 1\nobject 2 rope in room 1\n\
                    player Ann in room 1\nat 1 Ann says go";
    let trigger = "2 d 1|*|%echo% %self.contents.name% %findobj.1(02)%";
    assert_eq!(echoes(&[trigger], scenario), "1:lamp 1");
}

#[test]
fn empty_text_is_short_for_no_real_command() {
    let trigger = "2 g 100||set word\n%echo% %word.mudcommand%";
    assert_eq!(echoes(&[trigger], "ticks 5\nstart 100"), "0:RESERVED");
}

#[test]
fn speech_reaches_the_room_that_a_mob_has_sent_the_speaker_to() {
    let triggers = ["0 d 1|*|%teleport% %actor% 2", "2 d 1|*|%echo% heard in %self.vnum%"];
    let scenario = "ticks 5\nroom 1 with 101\nroom 2 with 101\nmob 1 guard in room 1 with 100\n\
                    player Ann in room 1\nat 1 Ann says go";
    assert_eq!(echoes(&triggers, scenario), "1:heard in 2");
}

#[test]
fn the_actor_of_a_rooms_echo_is_the_last_to_arrive() {
    let triggers = ["2 d 1|*|%echo% a bell", "0 e 0|bell|%echo% %actor.name%: %arg%"];
    let scenario = "ticks 5\nroom 1 with 100\nmob 1 guard in room 1 with 101\n\
                    player Ann in room 1\nat 1 Ann says go";
    assert_eq!(echoes(&triggers, scenario), "1:a bell 1:Ann: a bell");
}

#[test]
fn a_global_is_read_afresh_once_another_trigger_could_have_changed_it() {
    let scenario = format!("{ANN}attach 100 101 to 1\nat 1 Ann says a\nat 2 Ann says b");
    let first = "2 d 0|a|set n 1\nglobal n\n%echo% %n%\nwait 3\n%echo% %n%";
    assert_eq!(echoes(&[first, "2 d 0|b|eval n %n% + 1\nglobal n"], &scenario), "1:1 4:2");
}

#[test]
fn global_uncovers_a_local_of_another_context() {
    let body = "2 g 100||context 1\nset n one\ncontext 2\nset n two\nglobal n\n%echo% %n%";
    assert_eq!(echoes(&[body], "start 100"), "0:one");
}

#[test]
fn global_takes_away_the_local_that_late_evaluation_saw() {
    let first = "2 d 0|a|set n 1\nset name n\nnop %n%\neval seen %%%name%%%\nglobal n\nwait 3\n%echo% %seen% %n%";
    let scenario = format!("{ANN}attach 100 101 to 1\nat 1 Ann says a\nat 2 Ann says b");
    assert_eq!(echoes(&[first, "2 d 0|b|set n 2\nglobal n"], &scenario), "4:1 2");
}

#[test]
fn a_trigger_that_detaches_itself_runs_on_to_its_end_or_next_wait() {
    let scenario = format!("{ANN}attach 100 101 to 1\nat 1 Ann says a\nat 9 Ann says b");
    let spare = "2 d 0|*|%echo% spare";
    for (body, expected) in [
        ("set x on\ndetach 100 %self.id%\n%echo% %x%", "1:on 9:spare"),
        ("detach 100 %self.id%\n%echo% on\nwait 1\n%echo% never", "1:on 9:spare"),
        (
            "wait 2\ndetach all %self.id%\nset x on\nglobal x\n%echo% %x%\nwait 1\n%echo% never",
            "3:on",
        ),
        ("detach 100 %self.id%\ndetach 101 %self.id%\n%echo% %actor.name%", "1:Ann"),
        ("detach all %self.id%\nattach 101 %self.id%", "9:spare"),
        ("set do detach\n%do% 100 %self.id%\n%echo% on\nwait 1\n%echo% never", "1:on 9:spare"),
    ] {
        assert_eq!(echoes(&[&format!("2 d 0|*|{body}"), spare], &scenario), expected, "{body}");
    }
}

#[test]
fn a_detached_trigger_still_gives_its_result_and_ends_with_its_owner() {
    let scenario = "lenient\nroom 1\nroom 2 with 100\nexit north from 1 to 2\nplayer Ann in room 1\n\
                    at 1 Ann goes north\nat 2 expect Ann is in room 1\nat 3 Ann goes north\nexpect Ann is in room 2";
    KIT.play(file(&["2 g 100||detach 100 %self.id%\nreturn 0"]), scenario);
    let body = "0 d 0|go|detach all %self.id%\n%echo% bye\n%purge% %self%\n%echo% gone";
    let scenario = format!("{ANN}mob 1 elf in room 1 with 100\nat 1 Ann says go");
    assert_eq!(echoes(&[body], &scenario), "1:bye");
}

/// The game commands that one line gives, for the kind of owner with this number.
fn commands(kind: u8, line: &str) -> String {
    let trace = KIT.play(file(&[&format!("{kind} b 100||{line}")]), START);
    let shown = trace.iter().map(|action| {
        let arguments = action.arguments.iter().map(|argument| argument.value.plain());
        format!("{} {}", action.name, arguments.collect::<Vec<_>>().join("|"))
    });
    shown.collect()
}

#[test]
fn filler_words_are_dropped_only_where_the_engine_drops_them() {
    for kind in 0..3 {
        assert_eq!(commands(kind, "dg_affect ann sanct on 6"), "affect ann|sanct|on|6");
        assert_eq!(commands(kind, "%zoneecho% in 30 Hark."), "zoneecho 0|30 Hark.");
        assert_eq!(commands(kind, "%teleport% the cat to 30"), "teleport cat|30");
    }
    assert_eq!(commands(0, "%at% the 30 smile"), "at 30|smile");
    assert_eq!(commands(2, "%at% the 30 wecho Hi."), "at the|30 wecho Hi.");
    assert!(commands(0, "%send% to ann Hi.").ends_with("|Hi."));
    assert!(commands(1, "%send% to ann Hi.").ends_with("|ann Hi."));
}

#[test]
fn a_number_that_the_engine_refuses_gives_no_command() {
    for line in ["otimer soon", "otimer -1", "osetval 1 2x", "osetval 1", "otransform cup"] {
        assert_eq!(commands(1, line), "", "{line}");
    }
    for line in ["%damage% ann", "%recho% 1 x Hi.", "dg_affect ann sanct on"] {
        assert_eq!(commands(2, line), "", "{line}");
    }
    assert_eq!(commands(1, "otimer 3h"), "timer 3");
    assert_eq!(commands(1, "osetval 1 -02"), "setval 1|-2");
}

#[test]
fn staff_escape_triggers_as_the_engine_lets_them() {
    let triggers = ["2 c 100|knock|%echo% knock", "2 q 100||%echo% leave"];
    let seen = |staff: &str| {
        let world = "room 1 with 100 101\nroom 2\nexit north from 1 to 2\nplayer Ann in room 1";
        echoes(&triggers, &format!("{world}\n{staff}\nat 1 Ann types knock\nat 2 Ann goes north"))
    };
    assert_eq!(seen("Ann has level 32"), "1:knock 2:leave");
    assert_eq!(seen("Ann has level 33"), "2:leave");
    assert_eq!(seen("Ann has level 31\nAnn has pref NO_HASS"), "");
    assert_eq!(seen("Ann has level 30\nAnn has pref NO_HASS"), "1:knock 2:leave");
}

#[test]
fn scripts_neither_harm_nor_force_the_highest_staff() {
    let body = "2 d 100|go|set before %actor.hitp%\n%damage% %actor% 5\n%force% %actor% sit\n\
        eval lost %before% - %actor.hitp%\n%echo% %lost% %actor.pos%";
    let at = |level| format!("{ANN}attach 100 to 1\nAnn has level {level}\nat 1 Ann says go");
    assert_eq!(echoes(&[body], &at(30)), "1:5 Sitting");
    assert_eq!(echoes(&[body], &at(31)), "1:0 Sitting");
    assert_eq!(echoes(&[body], &at(33)), "1:0 Standing");
}

#[test]
fn mudcommand_knows_no_socials() {
    let body = "2 g 100||set a smile\nset b loo\n%echo% [%a.mudcommand%] [%b.mudcommand%]";
    assert_eq!(echoes(&[body], "start 100"), "0:[] [look]");
}

#[test]
fn a_scenario_can_expect_a_global_to_be_unset() {
    let body = "2 d 100|go|rdelete paid %actor.id%\n%echo% gone";
    let checks =
        "at 1 expect Ann has global paid 1\nat 2 Ann says go\nexpect Ann has no global paid";
    let scenario = format!("{ANN}attach 100 to 1\nAnn has global paid 1\n{checks}");
    assert_eq!(echoes(&[body], &scenario), "2:gone");
}

#[test]
fn a_trigger_that_is_started_by_hand_has_the_people_and_things_of_its_event() {
    let names = "%echo% %actor.name%/%victim.name%/%object.shortdesc%/%direction%.";
    assert_eq!(echoes(&[&format!("0 e 0|x|{names}")], START), "0:Actor/Victim/a thing/.");
    assert_eq!(echoes(&[&format!("2 g 100||{names}")], START), "0:Actor///.");
    assert_eq!(echoes(&["2 g 100||%echo% [%random.char%]"], START), "0:[]");
}
