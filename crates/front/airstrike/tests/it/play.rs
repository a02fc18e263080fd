//! Corners of play. Each event and each kind of generator has a scenario in `corpus/airstrike`.

use std::collections::BTreeSet;

use crate::KIT;

/// The different numbers of ticks from one sprite to the next.
fn gaps(level: &str, ticks: u32) -> BTreeSet<u64> {
    let trace = KIT.play(level, &format!("ticks {ticks}"));
    trace.array_windows().map(|[one, next]| next.tick - one.tick).collect()
}

#[test]
fn the_mail_draws_its_maximum_and_the_game_does_not() {
    // Periods of 10 ms alone would be one tick each.
    let mail = "generator g box 0 0\ntrigger t g random 10 11\nactivate t";
    assert_eq!(gaps(mail, 100), [1, 2].into());
    // A tenth of a second is 3 frames, and two are 6.
    let game = "generator singleshot box 0 0 0 gentag=g\ntrigger g timer 20 1 2";
    assert_eq!(gaps(game, 200), [9, 10].into());
}

#[test]
fn of_two_sprites_as_near_the_older_is_chased() {
    let level = "sprite missile 900 900 tag=m\nsprite box 10 0 tag=old\nsprite box -10 0 tag=young
        trigger radar m proximity 0 0 50\nactivate radar";
    KIT.play(level, "ticks 5\nexpect m chases old");
}

#[test]
fn a_creation_or_a_tagged_kill_names_the_winner() {
    let level = "sprite ufo 0 0 tag=boss\ntrigger made level-winner spritecreate bomb 1
        trigger shot level-winner tagkill boss\nactivate made\nactivate shot";
    let scenario = "players 2\nat 1 new bomb at 0 0 by player 2\nat 1 expect player 2 is the winner
        at 2 player 1 shoots boss\nat 2 expect player 1 is the winner";
    KIT.play(level, scenario);
}

#[test]
fn only_the_game_takes_a_sprite_to_come_for_a_dead_one() {
    let boss = "generator singleton ufo 0 0 1 objtag=boss\n";
    KIT.play(format!("{boss}trigger level-done tagkill boss"), "at 0 expect level_done");
    KIT.play(
        format!("{boss}trigger won level-done tagkill boss\nactivate won"),
        "at 9 boss dies\nat 9 expect level_done",
    );
}

#[test]
fn the_player_event_fires_for_few_enough_survivors() {
    let level = "generator player biplane 0 0 1 objtag=one\ngenerator player biplane 0 0 1
        trigger level-done player 1 9";
    KIT.play(level, "by 99 expect no level_done\nat 1s one dies\nby 110 expect level_done");
}

#[test]
fn a_spent_game_timer_starts_afresh() {
    let level = "generator singleshot box 0 0 0 gentag=g\ntrigger g timer 2 1 1 tag=clock
        trigger clock timer 1 20 20";
    KIT.play(level, "by 1s expect 2 times sprite\nexpect 4 times sprite");
}

#[test]
fn switching_on_a_running_timer_does_not_restart_it() {
    let level = "trigger slow level-done timer 1000\ntrigger fast slow timer 300
        activate slow\nactivate fast";
    KIT.play(level, "ticks 2s\nat 1s expect level_done");
}

#[test]
fn game_timers_fire_after_the_generators_have_run() {
    let level = "trigger many,one timer 1 10 10\ngenerator multi bird 0 0 1 gentag=many active=0
        generator singleshot box 0 0 1 gentag=one";
    KIT.play(level, "at 100 expect sprite box\nat 104 expect sprite bird");
}

#[test]
fn the_last_ending_of_a_frame_counts() {
    let last = "expect level_restart\nexpect no level_done\nexpect no level_fail";
    KIT.play("trigger level-done,level-restart timer 1 1 1", last);
    KIT.play("trigger level-fail timer 1 1 1\ntrigger level-restart timer 1 1 1", last);
}

#[test]
fn the_game_drops_the_fractions_of_a_position() {
    KIT.play("generator singleton box 7.9 -7.9 1", "expect sprite box 7 -7");
}

#[test]
fn the_oldest_survivor_is_chased_after_most_have_died() {
    let boxes: String = (1..=6).map(|n| format!("sprite box 0 0 tag=b{n}\n")).collect();
    let level =
        boxes + "sprite missile 900 900 tag=m\ntrigger radar m proximity 0 0 50\nactivate radar";
    let scenario = "ticks 9\nat 1 b1 dies\nat 1 b2 dies\nat 1 b3 dies\nat 1 b5 dies
        at 1 expect m chases b4\nat 3 b4 dies\nat 3 expect m chases b6";
    KIT.play(level, scenario);
}
