//! What the scripts say in an author's words, and what they mean to the shared analyses.

use trigc_ir::level::{Control, Effect, Next, Outcome, Quotes, Start, Words};
use trigc_ir::{StepId, TriggerId};

use crate::{KIT, in_trigger, map};

/// Everything that the first trigger says, in order.
fn words(fixture: &str) -> Vec<String> {
    let compilation = KIT.compile(fixture);
    let level = &compilation.modules[0].level;
    let words = Words::new(level, &compilation.sources, Quotes::Double);
    level.triggers[TriggerId(0)].behaviour.uses().map(|says| words.say(says)).collect()
}

#[test]
fn each_line_is_put_into_words() {
    for (line, said) in [
        ("TIP \"Hi\" 2 TRUE", "show \"Hi\" for 2 s, with a beep"),
        ("TIP_SET_POS 30% 12.5%", "put tips 30% across and 12.5% down"),
        ("SPAWNTHING imp", "spawn IMP at 0,0"),
        ("SPAWNTHING IMP 8 9 WHEN=sp:coop", "spawn IMP at 8,9, only in single player and co-op"),
        ("MOVE_SECTOR 7 96 1 ABSOLUTE", "move the floor of the sectors with tag 7 to 96"),
        ("GIVE_BENEFIT HEALTH(5:200)", "give 5 HEALTH, up to 200"),
        ("GIVE_BENEFIT KEY_REDCARD", "give REDCARD"),
        ("GIVE_BENEFIT POWERUP_JETPACK(30)", "give POWERUP_JETPACK for 30 s"),
        ("LOSE_BENEFIT SHELLS.LIMIT(10)", "take away a limit of 10 SHELLS"),
        ("ONCONDITION NOT_HEALTH(50)", "the player has less than 50 HEALTH"),
        ("ONCONDITION NOT_BLUECARD", "the player lacks BLUECARD"),
        ("ONCONDITION NOT_JUMPING", "the player is not JUMPING"),
        ("ONDEATH IMP 2", "every IMP is dead but at most 2"),
        ("SHOW_MENU Lift Up Down", "open the menu \"Lift\" with \"Up\", \"Down\""),
        ("THING_EVENT IMP PAIN:2", "send IMP things in the area to state PAIN, frame 2"),
    ] {
        let touch = "a player is in the box from -64,-64 to 64,64";
        assert_eq!(words(&in_trigger(line)), [touch, said], "{line}");
    }
}

#[test]
fn modes_come_in_one_order() {
    let lines = "NET_MODE ABSOLUTE 2 | TAGGED_REPEATABLE 3 1 | TAGGED_INDEPENDENT | TAG door";
    assert_eq!(
        words(&map("A", &[lines])),
        [
            "has tag DOOR",
            "goes on by itself once started",
            "runs 3 times, resting 1 s",
            "runs once for all, when 2 or more players meet its conditions",
        ]
    );
}

#[test]
fn a_tag_is_a_group_and_an_exit_a_win() {
    let own = map("A", &["ACTIVATE_LINETYPE 418 7 | LABEL x | JUMP x 50% | EXITLEVEL", "TAG 7"]);
    let others = map("B", &["TAG 7"]) + &map("ALL", &["TAG 7 | TAGGED_DISABLED"]);
    let level = KIT.compile(own + &others).modules.remove(0).level;
    let behaviour = &level.triggers[TriggerId(0)].behaviour;
    let effects: Vec<_> = behaviour.effects().map(|it| it.1).collect();
    let [Effect::Switch(Control::Enable, group), Effect::End(Outcome::Win)] = effects[..] else {
        panic!("{effects:?}")
    };
    assert_eq!(level.members(&group), [TriggerId(1), TriggerId(3)]);
    assert_eq!(behaviour.steps[StepId(2)].next, Next::Branch(StepId(1)));
    let everywhere = &level.triggers[TriggerId(3)].behaviour;
    assert_eq!((everywhere.place, everywhere.start), (None, Start::Standby));
}

#[test]
fn a_fork_has_words_in_either_form_of_its_table() {
    let script = map("A", &["SHAKE 2"]) + "//- rts-commands.tsv\n";
    let released = "command\tkind\targs\teffect\nSHAKE\tworld\tforce:float [time:time=1]\tShakes\n";
    assert_eq!(words(&format!("{script}{released}")), ["SHAKE 2"]);
    let table = "name\tkind\tparams\twords\nSHAKE\tcommand\tforce:float\tshake by {force}\n";
    assert_eq!(words(&format!("{script}{table}")), ["shake by 2"]);
}
