//! Results, loops and the end of a trigger.

use crate::{KIT, check, trigger};

#[test]
fn a_late_return_matters_only_if_it_would_change_a_result_that_is_used() {
    check("2 g 100", "return 0\nwait 1\nreturn 0");
    check("2 g 100", "wait 1\nreturn 1");
    check("2 b 100", "wait 1\nreturn 0");
    check("2 g 100", "if %actor.is_pc%\n  wait 1\nelse\n  return 0\nend");
}

#[test]
fn a_loop_may_wait_by_itself() {
    check(
        "2 g 100",
        "
set item %actor.inventory%
while %item%
  set item %item.next_in_list%
done
return 0
^^^^^^^^ return-after-wait",
    );
}

#[test]
fn swallowing_a_real_command_is_worse_than_swallowing_an_invented_one() {
    let severity = |list| {
        let body = "if %arg% == cask\n  %echo% It creaks.\nend";
        KIT.findings(trigger(&format!("2 c 100\n{list}"), body))[0].severity.name()
    };
    assert_eq!(["op", "*", "prod"].map(severity), ["warning", "warning", "note"]);
}

#[test]
fn a_path_that_cannot_be_taken_swallows_nothing() {
    check("2 c 100\nopen", "if %cmd.mudcommand% == open\n  %echo% It creaks.\nend");
    check("2 c 100\nopen", "switch %random.2%\n  case 1\n  case 2\n    %echo% It creaks.\ndone");
}

#[test]
fn passes_add_up_over_nested_loops() {
    let nested = |inner| {
        format!(
            "
set i 0
while %i% < 10
  set j {inner}
  while %j% > 0
    eval j %j% - 1
  done
  eval i %i% + 1
done"
        )
    };
    assert_eq!(KIT.lines(trigger("2 b 9", &nested(9))), []);
    assert_eq!(KIT.lines(trigger("2 b 9", &nested(10))), [(8, "loop-over-limit")]);
}

#[test]
fn an_endless_loop_needs_a_way_out() {
    check("2 b 9", "while 1\n^^^^^^^ loop-over-limit\n  wait 1 s\ndone");
    check("2 b 9", "while 1\n  if %random.2% == 1\n    halt\n  end\ndone");
}

#[test]
fn only_work_after_the_end_is_reported() {
    check(
        "1 g 100",
        "
switch %random.3%
  case 1
    halt
  break
  case 2
    %purge% %self%
    halt
  default
    %purge% %self%
    %echo% Gone.
    ^^^^^^^^^^^^ line-after-end
done",
    );
    check("2 g 100", "%purge% %self%\n%echo% A room cannot be purged.");
}

#[test]
fn a_detached_trigger_may_go_on_without_variables_or_waits() {
    check("2 g 100", "detach 100 %self.id%\n%echo% The latch snaps off.\nreturn 0");
    check("2 g 100", "detach 100 %self.id%\nwait 1\n%echo% Late.\n^^^^^^^^^^^^ line-after-end");
    check("2 g 100", "detach all %self.id%\nset x 1\n^^^^^^^ line-after-end\nglobal x");
}

#[test]
fn nothing_leads_to_a_line_between_a_break_and_the_next_case() {
    let arms =
        "case 1\n  break\n  %echo% One.\n  ^^^^^^^^^^^ line-after-end\ncase 2\n  %echo% Two.";
    check("2 b 9", &format!("switch %random.2%\n{arms}\ndone"));
}
