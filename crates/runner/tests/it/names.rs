//! A scenario that could prove nothing does not pass.

use trigc_driver::Project;
use trigc_runner::{Case, Outcome, Suite, write_junit};

/// Plays `scenario` on a script of the corpus.
fn case(script: &str, scenario: &str) -> Case {
    let mut project = Project::new(trigc_testkit::corpus(), vec![script.into()]);
    project.disk.overlay(project.folder.join("test.scenario"), scenario.as_bytes());
    Suite::new(project).run(&["test.scenario".into()]).unwrap().cases.remove(0)
}

/// In each pair the first passes, and the second differs only in naming what exists nowhere.
#[track_caller]
fn assert_pairs(script: &str, setup: &str, pairs: &[(&str, &str)]) {
    for (right, wrong) in pairs {
        let [right, wrong] =
            [right, wrong].map(|line| case(script, &format!("ticks 20\n{setup}\n{line}")));
        assert_eq!(right.outcome, Outcome::Passed, "{}", right.details);
        let is_refused = matches!(wrong.rules[..], ["impossible-expectation" | "refused-phrase"]);
        assert!(wrong.outcome != Outcome::Passed && is_refused, "{wrong:?}");
    }
}

#[test]
fn in_rts() {
    let pairs = [
        ("expect no spawnthing IMP", "expect no spawnthing IPM"),
        ("expect no spawnthing thing=archvile", "expect ..3 times spawnthing thing=archvlie"),
        ("expect not player 1 has RED_CARD", "expect not player 1 has REDCRAD"),
        ("expect no give_benefit BULLETS", "expect no give_benefit AMMO1"),
        ("player 1 has 9 BULLETS.LIMIT", "player 1 has 9 BULETS.LIMIT"),
        ("expect level has 0 living demon", "expect level has 0 living deomn"),
        ("at 1 player 1 starts crouching", "at 1 player 1 starts crouchign"),
        ("type GHOUL has number 7000\nthing GHOUL at 0 0", "thing GHOUL at 0 0"),
        ("expect no healplayer 5", "expect no healplayer five"),
    ];
    assert_pairs("rts/vault.rts", "", &pairs);
}

#[test]
fn in_airstrike() {
    let pairs = [
        ("expect no sprite hippo", "expect no sprite hipo"),
        ("expect no ai seeker hero", "expect no ai seeker herro"),
        ("expect no ai_target bird#9", "expect no ai_target brid#9"),
        ("expect not player 2 is the winner", "expect not player 7 is the winner"),
    ];
    assert_pairs("airstrike/airships.lvl", "", &pairs);
}

#[test]
fn in_armagetron() {
    let pairs = [
        ("expect no claim_team_id green", "expect no claim_team_id grene"),
        ("expect no zone_vanished fortress@0,0", "expect no zone_vanished fortress@0,1"),
        ("expect not team 2 has won", "expect not team 5 has won"),
    ];
    assert_pairs("armagetron/owned-zones.aamap.xml", "players 2", &pairs);
}

#[test]
fn in_dg() {
    let setup =
        "room 9000\nmob 9001 guard in room 9000\nobject 9002 sword\nplayer Ann in room 9000";
    let pairs = [
        ("expect not sword exists", "expect not swrod exists"),
        ("expect not Ann carries sword", "expect not Ann carries swrod"),
        ("expect no load obj 9002", "expect no load obj 9020"),
        ("expect no send Ann", "expect no send Anne"),
    ];
    assert_pairs("dg/gate-guard", setup, &pairs);
}

#[test]
fn in_ini() {
    let pairs = [
        ("expect no disband_team hovers", "expect no disband_team NOSUCH"),
        ("expect no loser_is 7", "expect no loser_is GDI"),
    ];
    assert_pairs("ini/river-crossing.map", "", &pairs);
}

#[test]
fn an_event_after_the_end_fails_on_the_terminal_and_in_junit() {
    let late = crate::case("at 10s player 1 dies\nexpect level has ended");
    assert_eq!((late.outcome, &late.rules[..]), (Outcome::Failed, &["event-after-end"][..]));
    let mut xml = Vec::new();
    write_junit(std::slice::from_ref(&late), &mut xml).unwrap();
    let xml = String::from_utf8(xml).unwrap();
    assert!(xml.contains("<failure") && xml.contains(&late.summary), "{xml}");

    let won = "players 2\nat 1 player 1 moves to 200 100\nat 5 player 2 moves to 9 9";
    let round = case("armagetron/owned-zones.aamap.xml", won);
    assert!(round.summary.contains("the round has been won"), "{round:?}");
}
