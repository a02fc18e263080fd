//! Where findings point and what they say. `rules.md` holds the plain case of every rule.

use trigc_diagnostics::Severity;

use crate::{KIT, MISSION, with_trigger};

const TEXT: &str = "1,11,0,1,0,0,0,0,A";
const LOBBY: &str = "[Basic]\nMultiplayerOnly=yes\n";

#[test]
fn an_undefined_house_says_what_the_game_does_and_what_the_map_has() {
    let top = format!("{MISSION}[CellTags]\n48044=raidtag\n");
    let map = with_trigger(&top, "GDI", "2,24,0,7,11,0,2", "1,1,0,3,0,0,0,0,A");
    insta::assert_snapshot!(KIT.render(&map));
    let label = KIT.target("opents").findings(&map).remove(0).label;
    assert_eq!(label.as_deref(), Some("the event is never true"));
}

#[test]
fn only_entry_events_take_minus_one() {
    KIT.check(
        "[Houses]\n0=GDI\n[Events]
entry=1,1,0,-1
attack=1,44,0,-1
              ^^ error: undefined-house
power=1,30,0,-1
             ^^ error: undefined-house
named=1,24,0,Ghosts
             ^^^^^^ error: undefined-house
",
    );
}

#[test]
fn a_multiplayer_house_is_sure_possible_or_absent() {
    KIT.target("opents").errors_and_warnings().check(format!(
        "{LOBBY}[Events]
sure=1,11,0,2
picked=1,11,0,1
              ^ warning: lobby-dependent-house
start=1,11,0,51
             ^^ warning: lobby-dependent-house
absent=1,11,0,4
              ^ error: undefined-house
[Actions]
sure=1,6,0,57,0,0,0,0,A
"
    ));
}

#[test]
fn a_spelling_of_start_positions_that_the_target_lacks_is_one_finding() {
    let map = format!("{LOBBY}[Actions]\none=1,6,0,50,0,0,0,0,A\ntwo=1,6,0,51,0,0,0,0,A\n");
    assert_eq!(KIT.lines(&map), [(4, "undefined-house")]);
    assert_eq!(KIT.target("tspatches").lines(&map), []);
    assert_eq!(KIT.target("tspatches").lines(map.replace(LOBBY, "[Houses]\n0=GDI\n")).len(), 2);
}

#[test]
fn an_absent_owner_is_an_error_only_where_the_trigger_is_deleted() {
    let map = with_trigger(MISSION, "Special", "1,13,0,5", TEXT);
    assert_eq!(KIT.lines(&map), []);
    assert_eq!(KIT.target("opents").lines(&map), [(11, "undefined-house")]);
}

#[test]
fn the_house_sections_and_objects_of_a_campaign_name_houses_that_exist() {
    KIT.check(
        "[Basic]
Player=Hom
       ^^^ error: undefined-house
[Countries]
0=Marines
[Marines]
ParentCountry=Atlantis
              ^^^^^^^^ warning: undefined-house
[Houses]
0=Home
[Home]
PlayerControl=yes
Country=Marine
        ^^^^^^ warning: undefined-house
Allies=Home,Away
            ^^^^ note: undefined-house
[Units]
0=Marines,MTNK,256,44,48,0,Guard,None
  ^^^^^^^ warning: undefined-house
1=Marines,MTNK,256,45,48,0,Guard,None
2=Scrap,2
[Events]
",
    );
}

#[test]
fn a_garbled_row_is_one_finding() {
    let sleeper = "[Triggers]\nlate=GDI,<none>,Late,1,1,1,1,0\n[Events]\nlate=1,36,0,3\n[Actions]\nlate=1,16,0,0,0,0,0,0,A\n[Tags]\nlatetag=0,Late,late\n";
    for (actions, rule) in [
        ("3,16,0,0,0,0,0,0,,53,2,late,0,0,0,0,A,56,0,3,0,0,0,0,A", "empty-field"),
        ("3,16,0,0,0,A,53,2,late,0,0,0,0,A,56,0,3,0,0,0,0,A", "short-row"),
        ("2,53,0,late,0,0,0,0,A,56,0,3,0,0,0,0,A", "wrong-parameter-code"),
    ] {
        let map = with_trigger(MISSION, "GDI", "1,13,0,5", actions) + sleeper;
        assert_eq!(KIT.target("opents").errors_and_warnings().lines(map), [(15, rule)]);
    }
}

#[test]
fn what_the_game_cannot_load_stays_an_error() {
    let findings = KIT.findings("[Events]\nshort=2,13,0,5\nnegative=-1,13,0,5\n");
    assert_eq!(
        findings.iter().map(|found| found.severity).collect::<Vec<_>>(),
        [Severity::Fatal; 2]
    );
}

#[test]
fn leftovers_in_unused_slots_are_not_reported() {
    assert_eq!(KIT.lines(with_trigger(MISSION, "GDI", "1,8,0,977", "1,16,0,31,4,4,4,4,ZZ")), []);
}

/// Triggers `id0`, `id1`, ... with these `disabled` flags and actions, each on a countdown.
fn triggers(rows: &[(u8, &str)]) -> String {
    let section = |name: &str, row: &dyn Fn(usize, u8, &str) -> String| {
        let rows =
            rows.iter().enumerate().map(|(index, &(off, actions))| row(index, off, actions) + "\n");
        format!("[{name}]\n{}", rows.collect::<String>())
    };
    let spell = |action: &str| format!(",{},2,id{},0,0,0,0,A", &action[..2], &action[3..]);
    section("Triggers", &|index, off, _| format!("id{index}=GDI,<none>,Case {index},{off},1,1,1,0"))
        + &section("Events", &|index, _, _| format!("id{index}=1,13,0,5"))
        + &section("Tags", &|index, _, _| format!("tag{index}=0,Case,id{index}"))
        + &section("Actions", &|index, _, actions| {
            let actions: Vec<_> = actions.split_whitespace().map(spell).collect();
            format!("id{index}={},51,0,0,0,0,0,0,A{}", actions.len() + 1, actions.concat())
        })
}

fn rules(map: &str) -> Vec<&'static str> {
    KIT.errors_and_warnings().lines(map).into_iter().map(|(_, rule)| rule).collect()
}

#[test]
fn never_enabled_follows_the_enablers() {
    assert_eq!(rules(&triggers(&[(0, "53>1"), (1, "53>2"), (1, "")])), [""; 0]);
    assert_eq!(rules(&triggers(&[(1, "53>1"), (1, "")])), ["never-enabled"; 2]);
    assert_eq!(rules(&triggers(&[(1, "53>1"), (1, "53>0")])), ["never-enabled"; 2]);
    let feature =
        [(1, "53>1 53>2 53>3"), (1, "53>4 53>5 53>6"), (1, ""), (1, ""), (1, ""), (1, ""), (1, "")];
    assert_eq!(rules(&triggers(&feature)), ["never-enabled"]);
}

#[test]
fn many_disabled_triggers_are_a_shelf_and_not_an_oversight() {
    assert_eq!(rules(&triggers(&[(1, ""); 3])), ["never-enabled"; 3]);
    assert_eq!(rules(&triggers(&[(1, ""); 4])), [""; 0]);
    assert_eq!(KIT.lines(triggers(&[(1, ""); 4])).len(), 4);
}

#[test]
fn a_persistent_trigger_that_is_only_ever_forced_does_not_fire_every_frame() {
    let map = triggers(&[(0, "22>1"), (0, "")]).replace("tag1=0", "tag1=2");
    assert_eq!(rules(&map.replace("id1=1,13,0,5", "id1=1,36,0,7")), [""; 0]);
    assert_eq!(rules(&map.replace("id1=1,13,0,5", "id1=1,27,0,7")), ["fires-every-frame"]);
}

#[test]
fn a_force_cycle_is_broken_only_by_what_comes_before_the_call() {
    assert_eq!(rules(&triggers(&[(0, "22>1 54>0"), (0, "22>0")])), ["force-cycle"]);
    assert_eq!(rules(&triggers(&[(0, "54>0 22>1"), (0, "22>0")])), [""; 0]);
    assert_eq!(rules(&triggers(&[(0, "54>2 22>1"), (0, "22>0"), (0, "")])), ["force-cycle"]);
    assert_eq!(rules(&triggers(&[(0, "54>0 22>1"), (0, "53>0 22>0")])), ["force-cycle"]);
}

#[test]
fn a_team_holds_its_tag_and_its_script_sets_locals() {
    let team = "[TeamTypes]\n0=squad\n[squad]\nTag=raidtag\nScript=orders\nTaskForce=men-G\n[ScriptTypes]\n0=orders\n[orders]\n0=39,3\n";
    let map = with_trigger(MISSION, "GDI", "2,48,0,0,36,0,3", TEXT);
    assert_eq!(rules(&map), ["unattached-tag", "local-never-set"]);
    assert_eq!(rules(&(map + team)), [""; 0]);
}

#[test]
fn a_missing_team_is_sure_only_with_the_ai_file() {
    let map = with_trigger(MISSION, "GDI", "1,13,0,5", "1,7,1,0832C790-G,0,0,0,0,A");
    assert_eq!(rules(&map), [""; 0]);
    assert_eq!(rules(&(map + "//- ai.ini\n[TeamTypes]\n0=07EB8E90-G\n")), ["undefined-team-type"]);
}

#[test]
fn a_list_of_the_rules_grows_by_the_map_and_by_mention() {
    let map = |index| {
        format!(
            "[Actions]\nraid=1,88,0,{index},0,0,0,0,A\n[ParticleSystems]\n0=Own\n//- rules.ini\n[Houses]\n0=GDI\n[ParticleSystems]\n0=Smoke\n[TANK]\nDamageParticleSystems=Smoke,Sparks\n"
        )
    };
    assert_eq!(rules(&map(2)), [""; 0]);
    assert_eq!(rules(&map(3)), ["index-out-of-range"]);
}

#[test]
fn globals_named_after_difficulties_count_as_flags() {
    let map = triggers(&[(0, "53>1"), (1, "")])
        .replace("id0=1,13,0,5", "id0=1,27,0,12")
        .replace("id1=1,13,0,5", "id1=1,27,0,14");
    let rules_file = "//- rules.ini\n[Houses]\n0=GDI\n[VariableNames]\n12=Difficulty Easy/Medium\n14=Difficulty Hard\n";
    assert_eq!(rules(&map), [""; 0]);
    assert_eq!(rules(&(map + rules_file)), ["difficulty-mismatch"]);
}

#[test]
fn a_zone_tag_on_no_cell_is_reported() {
    assert_eq!(rules(&with_trigger(MISSION, "GDI", "1,24,0,0", TEXT)), ["unattached-tag"]);
}

#[test]
fn an_action_that_has_lost_or_gained_a_field_is_one_finding() {
    KIT.check(
        "[Actions]
lost=3,16,0,0,0,0,0,0,A,21,0,5,0,0,0,A,11,0,1,0,0,0,0,A
                        ^^^^^^^^^^^^^^ error: wrong-field-count
gained=2,21,0,5,0,0,0,0,0,A,11,0,1,0,0,0,0,A
         ^^^^^^^^^^^^^^^^^^ error: wrong-field-count
last=1,21,0,5,0,0,0,A
       ^^^^^^^^^^^^^^ warning: wrong-field-count
without_waypoint=1,21,0,5,0,0,0,0
",
    );
}

#[test]
fn a_mistyped_id_is_one_finding_that_names_what_was_meant() {
    let map = triggers(&[(0, "53>1"), (1, "53>2"), (1, "")]);
    let linked = map.replace("tag2=0,Case,id2\n", "").replace("id1=GDI,<none>", "id1=GDI,id2");
    let on_a_cell = map.replace("id0=1,13,0,5", "id0=1,1,0,0") + "[CellTags]\n48044=tag0\n";
    for (map, right, typo, meant) in [
        (&map, "53,2,id1", "53,2,id7", "`id1`, which is `Case 1`"),
        (&map, "Case,id1", "Case,i1d", "`id1`, which is `Case 1`"),
        (&linked, "GDI,id2", "GDI,idd2", "`id2`, which is `Case 2`"),
        (&on_a_cell, "=tag0", "=tg0", "`tag0`, which is `Case`"),
    ] {
        assert_eq!(rules(map), [""; 0]);
        let findings = KIT.errors_and_warnings().findings(map.replace(right, typo));
        let helps: Vec<_> = findings.into_iter().map(|found| found.help).collect();
        assert_eq!(helps, [Some(format!("did you mean {meant}?"))]);
    }
}

#[test]
fn the_id_of_a_deleted_trigger_is_not_taken_for_its_neighbour() {
    let findings = KIT.findings(triggers(&[(0, "54>2"), (0, "")]));
    assert_eq!(findings.into_iter().map(|found| found.help).collect::<Vec<_>>(), [None]);
}

#[test]
fn the_game_does_not_forgive_a_typo() {
    let map = with_trigger(MISSION, "GDI", "1,13,0,1", TEXT);
    KIT.play(&map, "ticks 30\nexpect 1 times show_text");
    KIT.play(map.replace("Raid,raid", "Raid,riad"), "ticks 30\nexpect 0 times show_text");
}

#[test]
fn a_typo_for_one_of_the_maps_own_teams_is_sure_without_the_ai_file() {
    let map = |team: &str, script: &str| {
        with_trigger(MISSION, "GDI", "1,13,0,5", &format!("1,4,1,{team},0,0,0,0,A"))
            + "[ScriptTypes]\n0=01000002\n[TaskForces]\n0=men\n[men]\n0=3,E1\n"
            + &format!("[TeamTypes]\n0=01000001\n[01000001]\nTaskForce=men\nScript={script}\n")
    };
    assert_eq!(rules(&map("0100001", "01000002")), ["undefined-team-type"]);
    assert_eq!(rules(&map("01000001", "10000002")), ["incomplete-team"]);
    assert_eq!(rules(&map("01000007", "01000002")), [""; 0]);
    assert_eq!(rules(&map("01000001", "01000002-G")), [""; 0]);
}

#[test]
fn a_scene_that_announces_defeat_may_keep_the_input() {
    let map = |last| {
        with_trigger(
            MISSION,
            "GDI",
            "1,13,0,5",
            &format!("2,46,0,0,0,0,0,0,A,{last},0,0,0,0,0,0,A"),
        )
    };
    assert_eq!(rules(&map(16)), ["input-never-unlocked"]);
    assert_eq!(rules(&map(68)), ["unwinnable"]);
}

#[test]
fn a_mission_that_still_says_multiplayer_only_is_known_by_its_own_houses() {
    let top = MISSION.replace("Player=GDI", "Player=GDI\nMultiplayerOnly=1")
        + "2=Neutral\n3=Special\n4=Convoy\n[GDI]\nPlayerControl=yes\n[Waypoints]\n0=48044\n1=48045\n";
    let map = |trucks: u32| {
        let truck = |key| format!("{key}=Convoy,TRUCKA,256,44,48,0,Guard,None\n");
        let units: String = (0..trucks).map(truck).collect();
        with_trigger(&format!("{top}[Units]\n{units}"), "Neutral", "1,11,0,4", TEXT)
    };
    assert_eq!(rules(&map(1)), [""; 0]);
    let without_control = |trucks| map(trucks).replace("PlayerControl=yes", "Credits=0");
    assert_eq!(rules(&without_control(1)), ["undefined-house"; 2]);
    assert_eq!(rules(&without_control(6)), ["stray-multiplayer-flag"]);
}
