//! Names, fields and what they hold.

use crate::{KIT, check, trigger};

#[test]
fn kinds_follow_assignments_and_loops() {
    check(
        "2 g 100",
        "
set thing %actor%
%echo% %thing.hitp% %thing.shortdesc%
                           ^^^^^^^^^ unknown-field
set thing %actor.inventory%
while %thing%
  %echo% %thing.shortdesc% %thing.level%
                                  ^^^^^ unknown-field
  eval thing %thing.next_in_list%
done
set there %self.north(room)%
%echo% %there.people.name% %there.cost%
                                  ^^^^ unknown-field",
    );
}

#[test]
fn a_variable_that_may_be_either_kind_has_the_fields_of_both() {
    check(
        "2 g 100",
        "
set thing %actor%
if %actor.inventory%
  set thing %actor.inventory%
end
%echo% %thing.shortdesc% %thing.hitp%",
    );
}

#[test]
fn an_unbound_variable_is_reported_once_for_a_trigger() {
    check(
        "2 b 10",
        "
%send% %actor% Hello, %actor.name%.
        ^^^^^ unbound-variable
%echoaround% %actor% Hello.",
    );
}

#[test]
fn globals_of_other_triggers_and_computed_names_count_as_set() {
    KIT.check(
        "\
#100
Store~
0 g 100
~
set met 1
remote met %actor.id%
set visits_%actor.name% 1
global visits_%actor.name%
~
#101
Read~
0 g 100
~
say %actor.met% %visits_ann% %actor.mett%
                                    ^^^^ unknown-field
if %actor.varexists(rank)%
                    ^^^^ never-stored
  say %actor.rank%
end
~
$~
",
    );
}

#[test]
fn the_second_pass_of_eval_is_checked_too() {
    check(
        "2 g 100",
        "
set slot 5
eval worn %%actor.eq(%slot%)%%
%echo% %worn.hitp%
             ^^^^ unknown-field
eval worn %%actr.eq(%slot%)%%
            ^^^^ undefined-variable
eval word %%list%slot%%%",
    );
}

#[test]
fn a_reversed_field_is_turned_round() {
    let file = |reference| trigger("2 c 1\ngo", &format!("%echo% {reference}"));
    assert_eq!(KIT.fixed(file("%mudcommand.cmd%")), file("%cmd.mudcommand%"));
}

#[test]
fn percent_signs_on_a_name_are_a_slip_unless_it_holds_one() {
    check(
        "2 g 100",
        "
set open 1
set %open% 0
    ^^^^^^ percent-signs-on-name
set colour red
remote %colour% %actor.id%
       ^^^^^^^^ percent-signs-on-name
set key seen_%self.vnum%
set %key% 1
remote %key% %actor.id%
set i 0
eval i %i% + 1
set %i% first",
    );
}

#[test]
fn a_sum_that_only_eval_reads_may_be_set() {
    check(
        "2 g 100",
        "set half %actor.hitp% / 2\neval harm %half%\nset day %time.day%/%time.month%",
    );
}

#[test]
fn storing_what_was_never_set() {
    check(
        "2 g 100",
        "
remote seen %actor.id%
       ^^^^ undefined-variable",
    );
}

#[test]
fn arguments_leak_along_a_command_but_not_across_a_condition() {
    check(
        "2 g 100",
        "
if %actor.inventory(5)% && %actor.gold% > 3
  %echo% %actor.has_item(5)% %actor.name% %actor.gold%
                                                 ^^^^ error: leaked-argument
  %echo% %self.north(room).vnum%
                           ^^^^ warning: leaked-argument
  set i 5
  %echo% %actor.eq(%i%).shortdesc%
                   ^^^ leaked-argument
end",
    );
}

#[test]
fn lone_percent_signs() {
    check(
        "2 g 100",
        "
%echo% %actor.name is here.
       ^^^^^^^^^^^ unclosed-percent
%echo% From 5% to 9% of it.
             ^ unclosed-percent
%echo% It is at 50%
                  ^ unclosed-percent
eval roll %%random.%actor.level%%
          ^^ unclosed-percent
eval roll %%random.%actor.level%%%
%echo% It is at %actor.hitp%%% or 50%%",
    );
}

#[test]
fn player_text_is_followed_until_it_is_pinned_or_replaced() {
    check(
        "0 d 1\n*",
        "
set word %speech.car%
%word% north
^^^^^^ player-text-executed
%log% heard %word%
            ^^^^^^ player-text-executed
say %speech.car.strlen%
    ^^^^^^^^^^^^^^^^^^^ player-text-executed
%force% %actor% %word%
if %word% == bow || %word% == wave
  %word%
else
  eval copy %word%
            ^^^^^^ player-text-executed
end
set word nod
%word%",
    );
}
