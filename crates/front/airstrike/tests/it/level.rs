//! A level in words, and what can happen in it.

use trigc_check::Flow;
use trigc_ir::level::{Effect, Objective, Outcome};

use crate::KIT;

/// `None` if it is not there to be won.
fn can_be_won(script: &str) -> Option<bool> {
    let level = &KIT.compile(script).modules[0].level;
    let (id, place) = level.places.iter().next().unwrap();
    let wins = Flow::of(level).can(Effect::End(Outcome::Win), id);
    (place.objective != Objective::None).then_some(!wins.is_empty())
}

#[test]
fn every_kind_of_line_is_put_into_words() {
    let level = r#"gravity 0.5
gravity 0.1
sprite biplane 400 50 tag=hero vx=0
ai player1 hero
generator singleton fuel 200 380 0 gentag=barrels objtag=barrel timeout=50 active=0
trigger barrels,level-done proximity 200 380 20 a hero tag=landing "msg=Well done""#;
    let words = r#""barrels"
  starts disabled; enabled by "landing"
  when   none of its sprites is alive
  then   create one fuel at 200,380 as sprite "barrel", at most every 5 s
"landing"
  repeats
  when   sprite "hero" is within 20 of 200,380 and above it
  then   switch "barrels" on
         win the level, saying "Well done"
setting gravity
  gravity is 0.1
sprite "hero"
  is one biplane at 400,50
  is under player1
"#;
    assert_eq!(KIT.show(level), words);
}

#[test]
fn a_win_is_impossible_only_if_it_really_is() {
    let boxes = "generator singleshot box 0 0 2 gentag=boxes objtag=crate\n";
    let start = "trigger boxes timer 2 1 1\n";
    for (level, verdict) in [
        ("sprite box 0 0", None),
        ("trigger level-done,level-fail timer 1 1 1", Some(false)),
        ("trigger level-fail,level-done timer 1 1 1", Some(true)),
        (&format!("{boxes}{start}trigger level-done spritekill box 2"), Some(true)),
        (&format!("{boxes}{start}trigger level-done spritekill box 3"), Some(false)),
        (&format!("{boxes}trigger boxes,level-done spritekill box 1"), Some(false)),
        (&format!("{boxes}trigger boxes,level-done proximity 0 0 9 o crate"), Some(false)),
        // The game's `tagkill` holds before there is such a sprite, and the mail's does not.
        (&format!("{boxes}trigger level-done tagkill crate"), Some(true)),
        (&format!("{boxes}trigger won level-done tagkill crate\nactivate won"), Some(false)),
        ("trigger level-done spritekill bomb 9", Some(true)),
        ("trigger level-done sprites box 1 1", Some(true)),
        ("sprite box 0 0\ntrigger level-done sprites box 0 1", Some(false)),
        ("generator player biplane 0 0 3\ntrigger level-done player 0 1", Some(true)),
        ("generator player biplane 0 0 0\ntrigger level-done player 0 1", Some(false)),
    ] {
        assert_eq!(can_be_won(level), verdict, "{level}");
    }
}
