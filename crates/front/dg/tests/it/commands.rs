//! Which commands an owner has, and their arguments.

use crate::{KIT, check, trigger};

#[test]
fn a_mob_has_player_commands_and_its_own() {
    check(
        "0 g 100",
        "
n
'Hello.
smi %actor.name%
MECHO Hello.
%echo%@rHello.
mech Hello.
^^^^ unknown-command
wecho Hello.
^^^^^ wrong-owner-command
goto 100
^^^^ wrong-owner-command
%kill% %actor%
^^^^^^ unknown-command",
    );
}

#[test]
fn objects_and_rooms_may_abbreviate() {
    check(
        "2 g 100",
        "
wec Hello.
%at% 100 %echo% Hello.
%force% %actor% look
%force% %actor% mhunt rat
                ^^^^^ script-command-typed
%transform% 100
^^^^^^^^^^^ wrong-owner-command",
    );
}

#[test]
fn a_command_trigger_makes_a_word_a_command() {
    let pull = "#101\nLever~\n2 c 100\nyank~\n%echo% Gears turn.\n~\n$~\n";
    KIT.check(trigger("0 g 100", "yank lever").replace("$~\n", pull));
}

#[test]
fn a_variable_hides_the_alias_of_its_name() {
    check(
        "0 u 100",
        "
return %damage%
%damage% %actor% 5
^^^^^^^^ unknown-command",
    );
}

#[test]
fn wrapped_prose_is_joined_up() {
    let start = "%echo% The lamp swings on its hook, and for a moment the whole cellar is";
    let file = |gap| trigger("2 b 9", &format!("{start}{gap}bright as day."));
    assert_eq!(KIT.fixed(file("\n")), file(" "));
}

#[test]
fn a_pasted_no_break_space_is_named() {
    assert_eq!(KIT.fixed(trigger("0 g 100", "say\u{a0}Hello.")), trigger("0 g 100", "say Hello."));
}

#[test]
fn arguments() {
    check(
        "2 g 100",
        "
%door% 100 n flags ab
%door% 100 nroth purge
           ^^^^^ bad-argument
%load% object 100
       ^^^^^^ bad-argument
%send% %actor%
^^^^^^ bad-argument
%teleport% %actor% to 100
attach 100 %self%
           ^^^^^^ entity-as-number
%echoaround% %actor% ~%actor% waves.
%echo% Here: %actor%
             ^^^^^^^ note: entity-in-text",
    );
}

#[test]
fn waits() {
    check(
        "2 b 9",
        "
wait 2s
wait 2 secs
wait until 6:30
wait %random.5% s
wait 2 S
       ^ bad-wait
wait 1.5 s
      ^^^^ bad-wait
wait a while
     ^^^^^^^ bad-wait
wait
^^^^ bad-wait",
    );
}

#[test]
fn a_typo_for_a_statement_may_abbreviate_a_player_command() {
    check(
        "0 g 100",
        "
wit 2 s
^^^ warning: unknown-command
ste price 5
^^^ warning: unknown-command
say %price%
sit chair
se
st",
    );
}

#[test]
fn the_early_engines_let_a_mob_type_its_script_commands() {
    let file =
        trigger("0 g 100", "%at% 1 %echo% Hello.\nmforce guard mkill %actor%\nmat 1 wecho Hello.");
    assert_eq!(KIT.lines(&file).len(), 3);
    assert_eq!(KIT.target("dg-pl7").lines(&file), [(7, "script-command-typed")]);
}

#[test]
fn statements_check_their_arguments() {
    check(
        "0 g 100",
        "
dg_cast 'heal' %actor%
dg_cast heal %actor%
        ^^^^^^^^^^^^ bad-argument
extract word 0 one two
             ^ bad-argument
makeuid who %actor%
            ^^^^^^^ entity-as-number
set price=5
         ^ equals-in-assignment
say %price%",
    );
}

#[test]
fn each_kind_of_owner_names_a_room_in_its_own_way() {
    check("2 g 100", "%door% %self% north purge\n%at% %actor% %echo% Hi.");
    check("1 g 100", "%teleport% all %actor%\n%move% 100");
    check("2 g 100", "%teleport% all %actor%\n               ^^^^^^^ entity-as-number");
    check("2 g 100", "%teleport% all guard\n               ^^^^^ bad-argument");
    check("1 g 100", "%move% %actor.room%\n       ^^^^^^^^^^^^ entity-as-number");
    check("0 g 100", "mgoto %actor%\n      ^^^^^^^ entity-as-number\nmgoto %actor.name%");
    check("2 g 100", "%move% all 100\n%move% all\n^^^^^^ bad-argument");
}

#[test]
fn arguments_are_read_as_the_engine_reads_them() {
    check("0 g 100", "%send% to %actor% Hi.\n%send% %actor%\ndg_affect %actor% sanct on 6");
    check("2 g 100", "%send% to %actor% Hi.\n       ^^ bad-argument");
    check("0 g 100", "%send% The guard nods.\n       ^^^ bad-argument");
    check("2 g 100", "%zoneecho% in 100 Hark.\n           ^^ bad-argument");
    check("2 g 100", "%load% obj 12a\n           ^^^ bad-argument");
    check("2 g 100", "%load% mob 12 100\n              ^^^ bad-argument");
    check("1 g 100", "otimer -1\n       ^^ bad-argument");
    check("2 g 100", "dg_affect %actor% sanct off 0\n                            ^ bad-argument");
    check("2 g 100", "attach 100 to %self.id%\n           ^^^^^^^^^^^^ bad-argument");
}
