//! Each kind of mistake, and what must not be taken for one.

use trigc_diagnostics::Safety;

use crate::{KIT, WHOLE};

#[test]
fn numbers_are_whole_words() {
    KIT.check(
        r#"sprite bird 1e x vx=1,5
            ^^ misread-number
               ^ misread-number
                    ^^^ misread-number
sprite bird +.5 -2.e1 vy=1e99
                         ^^^^ misread-number
trigger level-done spritekill bird 2.5
                                   ^^^ misread-number
trigger level-done spritekill bird 99999999999
                                   ^^^^^^^^^^^ misread-number
"#,
    );
}

#[test]
fn quotes_and_comments_count_only_where_a_word_starts() {
    KIT.check(
        r#"sprite bird 0 0 tag=a#b # a comment with "one quote
trigger level-done tagkill a#b "msg=# not a comment"
level_name "a"b
              ^ wrong-word-count
level_description E=mc2
"#,
    );
}

#[test]
fn a_line_shows_its_form() {
    KIT.check(
        r#"sprite bird 0 0 tag=timer
trigger level-done tagkill timer msg=Gone
generator singelton fuel 0 0 5 timeout=40
          ^^^^^^^^^ unknown-command
trigger level-done random 1 2
                   ^^^^^^ unknown-command
trigger late level-done sprites bird 1 2
                        ^^^^^^^ unknown-command
trigger level-done
^^^^^^^ wrong-word-count
Sprite bird 0 0
^^^^^^ unknown-command
sprite bird 0 tag=lost
^^^^^^^^^^^^^ wrong-word-count
help trigger
"#,
    );
}

#[test]
fn keywords_are_known_and_given_once() {
    KIT.check(
        r#"sprite bird 0 0 vx=1 vx=2 speed=3
                     ^^ ignored-keyword
                          ^^^^^ ignored-keyword
generator multi bird 0 0 2 timeot=5 ai=pilot
                           ^^^^^^ ignored-keyword
                                       ^^^^^ unknown-level-word
"#,
    );
}

#[test]
fn a_skipped_line_causes_no_other_finding() {
    WHOLE.check(
        r#"sprite zepelin 0 0 tag=boss
       ^^^^^^^ unknown-level-word
generator birds bird 0 0
trigger clock birds timer 500
trigger goal clock,level-done tagkil boss
                              ^^^^^^ unknown-command
activate goal
aim bird boss
"#,
    );
}

#[test]
fn a_misspelt_name_is_one_finding() {
    WHOLE.check(
        r#"generator birds bird 0 0
trigger clock birds,level-dne timer 500
                    ^^^^^^^^^ undefined-level-name
activate clok
         ^^^^ undefined-level-name
"#,
    );
}

#[test]
fn the_mail_form_has_one_namespace() {
    KIT.check(
        r#"sprite bird 0 0 tag=twin
generator twin bird 0 0
          ^^^^ duplicate-level-name
trigger level-fail twin timer 5
        ^^^^^^^^^^ duplicate-level-name
"#,
    );
}

#[test]
fn the_game_form_has_two_namespaces() {
    KIT.check(
        r#"sprite bird 0 0 tag=twin
sprite bird 0 0 tag=pet
generator singleshot bird 0 0 1 gentag=twin
trigger twin,pet tagkill twin
             ^^^ wrong-kind-of-name
trigger twin,,level-done tagkill pet
             ^ undefined-level-name
"#,
    );
}

#[test]
fn immediate_commands_need_the_right_thing_above_them() {
    KIT.check(
        r#"activate clock
         ^^^^^ name-used-too-early
sprite missile 0 0 tag=rocket
trigger clock rocket timer 5
activate clock
inactivate rocket
           ^^^^^^ wrong-kind-of-name
ap seeker clock
          ^^^^^ wrong-kind-of-name
ai_target rocket rocket
                 ^^^^^^ wrong-kind-of-name
aim bird nobody
         ^^^^^^ undefined-level-name
"#,
    );
    KIT.check(
        r#"generator player biplane 0 0 3 objtag=hero
ai player2 hero
           ^^^^ name-used-too-early
"#,
    );
}

#[test]
fn only_what_can_fire_switches_others_on() {
    KIT.check(
        r#"generator birds bird 0 0
          ^^^^^ never-enabled
trigger tick tock timer 5
        ^^^^ never-enabled
trigger tock tick,birds timer 5
        ^^^^ never-enabled
trigger undone level-done timer 5
        ^^^^^^ never-enabled
activate undone
inactivate undone
trigger radar tick proximity 0 0 5
              ^^^^ ignored-set-target
activate radar
"#,
    );
    KIT.check(
        r#"generator singleshot bird 0 0 1
          ^^^^^^^^^^ never-enabled
generator multi bird 0 0 1 active=0
          ^^^^^ never-enabled
trigger level-done timer 1 5 5 active=0
                   ^^^^^ never-enabled
"#,
    );
}

#[test]
fn impossible_values_are_errors() {
    KIT.check(
        r#"generator multi bird 0 0 -1
                         ^^ level-number-out-of-range
generator multi bird 0 0 1 rx=-5
                              ^^ level-number-out-of-range
sprite bird 0 0 tag=pet
trigger level-done timer 0 1 2
                         ^ level-number-out-of-range
trigger level-done sprites bird 5 1
                                ^^^ min-above-max
trigger level-done proximity -1 0 5 o pet
                             ^^ level-number-out-of-range
trigger level-done proximity 0 0 600 o pet
                                 ^^^ level-number-out-of-range
trigger level-done proximity 0 0 0 o pet
                                 ^ level-number-out-of-range
trigger level-done proximity 0 0 599 Above pet
trigger level-done proximity 0 0 5 x pet
                                   ^ unknown-level-word
generator player biplane 0 0 1 ai=koala
                                  ^^^^^ refused-generator
"#,
    );
    KIT.check(
        r#"generator player biplane 0 0 1
generator player biplane 0 0 1
generator player biplane 0 0 1
generator player biplane 0 0 1
generator player biplane 0 0 1
          ^^^^^^ refused-generator
"#,
    );
}

#[test]
fn conditions_that_hold_as_the_level_loads() {
    KIT.check(
        r#"generator multi bouncer 0 0 3
sprite box 0 0
trigger level-fail sprites bouncer 1 5
                   ^^^^^^^^^^^^^^^^^^^ fires-on-first-frame
trigger level-fail player 0 1 msg=Nobody
                   ^^^^^^^^^^ fires-on-first-frame
trigger level-done spritekill box 0
                   ^^^^^^^^^^^^^^^^ fires-on-first-frame
trigger level-done spritecreate box 1
                   ^^^^^^^^^^^^^^^^^^ fires-on-first-frame
trigger level-winner sprites box 1 1
        ^^^^^^^^^^^^ game-plays-differently
"#,
    );
}

#[test]
fn only_types_that_nothing_else_makes_are_bounded() {
    KIT.check(
        r#"generator singleton fuel 0 0 3
trigger level-done spritekill fuel 3
trigger level-done spritekill fuel 4
                                   ^ too-few-sprites
trigger level-done spritekill bomb 40
"#,
    );
    KIT.check(
        r#"sprite bonusmachine 0 0
bonuses CLONE
sprite zeppelin 0 0
trigger level-done spritekill zeppelin 2
"#,
    );
}

#[test]
fn settings_alone_are_not_a_level_to_win() {
    WHOLE.check(
        r#"display 800 600
"#,
    );
}

#[test]
fn a_stray_space_or_a_missing_event_is_blamed_once() {
    KIT.check(
        r#"trigger t g, level-winner timer 5
            ^ wrong-word-count
trigger t g
^^^^^^^ wrong-word-count
sprite biplane 1 1 tag = p
                   ^^^ wrong-word-count
sprite biplane 1 1 tag =q
                   ^^^ wrong-word-count
trigger level-done tagkill p
trigger level-done tagkill q
"#,
    );
}

#[test]
fn a_space_before_a_comma_is_named() {
    assert_eq!(KIT.lines("trigger t g ,level-done timer 5"), [(1, "wrong-word-count")]);
}

#[test]
fn activating_a_generator_is_one_finding() {
    assert_eq!(KIT.lines("generator g bird 0 0\nactivate g"), [(2, "wrong-kind-of-name")]);
}

#[test]
fn a_winner_needs_a_player_behind_the_trigger() {
    KIT.check(
        r#"sprite biplane 0 0 tag=me
trigger shot late,always tagkill me
trigger late level-winner timer 5
trigger always relayed,level-winner timer 5
                       ^^^^^^^^^^^^ winner-without-player
trigger relayed level-winner aicontrol koala me
                ^^^^^^^^^^^^ winner-without-player
trigger taken level-winner aicontrol player2 me
trigger off level-winner timer 5
        ^^^ never-enabled
activate shot
activate always
activate taken
"#,
    );
}

#[test]
fn joining_two_lines_is_safe_only_if_they_make_one_right_command() {
    let safety = |level: &str| KIT.findings(level)[0].fix.as_ref().map(|fix| fix.safety);
    assert_eq!(safety("sprite bird 1 \n2"), Some(Safety::Safe));
    assert_eq!(safety("level_name \nsprit bird 1 2"), Some(Safety::Unsafe));
    assert_eq!(KIT.fixed("level_name \"One  \r\n   two\"\n"), "level_name \"One two\"\n");
}

#[test]
fn a_fix_of_a_keyword_keeps_its_value_and_adds_no_mistake() {
    let (typed, meant) = (r#""mesg=One\ntwo""#, r#""msg=One\ntwo""#);
    let line = |keyword| format!("trigger level-done timer 1 1 1 {keyword}");
    assert_eq!(KIT.fixed(line(typed)), line(meant));
    for level in ["generator multi box 0 0 1 tag=a", "generator singleton box 0 0 1 tag=a objtag=b"]
    {
        assert_eq!(KIT.fixed(level), level);
    }
}

#[test]
fn a_level_past_the_limit_is_refused() {
    let line = format!("trigger {} timer 1 1 1\n", ",".repeat(500_000));
    assert_eq!(KIT.lines(line), [(1, "file-too-large")]);
}
