//! Names that DDF files define.

use crate::{KIT, assert_rules, in_trigger};

const THINGS: &str = "//- things.ddf
<THINGS>
#CLEARALL
// [COMMENTED]
{ [REMARKED] { nested } [REMARKED_TOO] }
[GATE KEEPER:7001]
PICKUP_MESSAGE=\"[QUOTED]; \\\" [ESCAPED]\";
STATES(SPAWN)=GATE:[:10:NORMAL:NOTHING, GATE:]:10:NORMAL:NOTHING;
STATES(ALARM)=GATE:B:10:NORMAL:NOTHING;
[CAPTAIN]
TEMPLATE = GATEKEEPER;
[++CAPTAIN:7002]
STATES(SALUTE)=CAPT:A:10:NORMAL:NOTHING;
[BIG_IMP]
TEMPLATE=IMP;
";

#[test]
fn nothing_is_unknown_without_a_file_of_its_kind() {
    assert_rules(
        "",
        &[
            ("SPAWNTHING WHATEVER", ""),
            ("PLAYSOUND DSWHAT", ""),
            ("PLAYSOUND dspopain", "undefined-sound"),
        ],
    );
    assert_rules(THINGS, &[("PLAYSOUND WHATEVER", ""), ("SWITCH_WEAPON WHATEVER", "")]);
}

#[test]
fn things_add_to_the_engines_even_after_clearall() {
    assert_rules(
        THINGS,
        &[
            ("SPAWNTHING gate_keeper", ""),
            ("SPAWNTHING 7002", ""),
            ("SPAWNTHING BARON_OF_HELL", ""),
            ("SPAWNTHING 3001", ""),
            ("DAMAGE_MONSTERS ANY 5", ""),
            ("SPAWNTHING 7003", "undefined-thing"),
            ("SPAWNTHING BARON_OF_HEL", "undefined-thing"),
            ("SPAWNTHING COMMENTED", "undefined-thing"),
            ("SPAWNTHING REMARKED_TOO", "undefined-thing"),
            ("SPAWNTHING ESCAPED", "undefined-thing"),
            ("SPAWNTHING \"IMP\"", "quoted-name"),
            ("WAIT_UNTIL_DEAD IMP NOBODY_HERE", "undefined-thing"),
        ],
    );
}

#[test]
fn states_are_inherited() {
    assert_rules(
        THINGS,
        &[
            ("THING_EVENT CAPTAIN ALARM:2", ""),
            ("THING_EVENT CAPTAIN SALUTE", ""),
            ("THING_EVENT GATEKEEPER IDLE", ""),
            ("THING_EVENT BIG_IMP MELEE", ""),
            ("THING_EVENT ANY SALUTE", ""),
            ("THING_EVENT GATEKEEPER SALUTE", "undefined-thing-state"),
            ("THING_EVENT CAPTAIN ALRM:2", "undefined-thing-state"),
            ("THING_EVENT ANY CURTSEY", "undefined-thing-state"),
        ],
    );
}

#[test]
fn a_dehacked_patch_may_define_any_thing() {
    assert_rules(&format!("{THINGS}//- patch.deh\nThing 150\n"), &[("SPAWNTHING 9999", "")]);
}

#[test]
fn clearall_removes_the_engines_weapons() {
    let weapons = |head: &str| format!("//- weapons.ddf\n<WEAPONS>\n{head}\n[CROSSBOW]\n");
    assert_rules(
        &weapons(""),
        &[("GIVE_BENEFIT SHOTGUN", ""), ("ONCONDITION CROSBOW", "bad-condition")],
    );
    assert_rules(
        &weapons("#CLEARALL"),
        &[("GIVE_BENEFIT SHOTGUN", "bad-benefit"), ("GIVE_BENEFIT CROSSBOW", "")],
    );
}

#[test]
fn sounds_match_in_eight_bytes_with_wildcards() {
    assert_rules(
        "//- sounds.ddf\n<SOUNDS>\n[GATEOPEN1]\n[BIG_BELL]\n",
        &[
            ("PLAYSOUND gateopen2", ""),
            ("PLAYSOUND GATE?PEN", ""),
            ("PLAYSOUND PISTOL?", ""),
            ("PLAYSOUND SECRET", ""),
            ("PLAYSOUND BIGBELL", "undefined-sound"),
            ("PLAYSOUND Q?Q?Q", "undefined-sound"),
        ],
    );
}

#[test]
fn the_other_kinds() {
    let files = "//- lines.ddf\n<LINES>\n[900]\n//- playlist.ddf\n<PLAYLISTS>\n#CLEARALL\n[07]\n//- colmap.ddf\n<COLOURMAPS>\n";
    assert_rules(
        files,
        &[
            ("ACTIVATE_LINETYPE 900 1", ""),
            ("ACTIVATE_LINETYPE 38 1", ""),
            ("ACTIVATE_LINETYPE 12160 1", ""),
            ("ACTIVATE_LINETYPE 9001 1", "undefined-ddf-entry"),
            ("CHANGE_MUSIC 7", ""),
            ("CHANGE_MUSIC 8", "undefined-ddf-entry"),
            ("FOG_SECTOR 1 CLEAR SAME", ""),
            ("TIP_SET_COLOUR TEXT_RED", ""),
            ("TIP_SET_COLOUR MAUVE", "undefined-ddf-entry"),
        ],
    );
}

#[test]
fn scripts_for_another_games_maps_are_fine_but_an_exit_to_one_is_not() {
    assert_rules(
        "//- levels.ddf\n<LEVELS>\n#CLEARALL\n[E1M1]\n",
        &[("GOTOMAP e1m1", ""), ("GOTOMAP MAP02", "undefined-map")],
    );
}

#[test]
fn a_lenient_build_leaves_out_what_would_crash() {
    let lines = "SPAWNTHING NOBODY_HERE\nACTIVATE_LINETYPE 0 1\nJUMP nowhere\nHEALPLAYR 5\nONCONDITION HELTH(500)\nTIP \"alive\"";
    let trace = KIT.play(in_trigger(lines) + THINGS, "lenient");
    assert_eq!(trace.iter().map(|it| (it.tick, &*it.name)).collect::<Vec<_>>(), [(0, "tip")]);
}

#[test]
fn an_add_on_without_its_mod_gets_one_warning_and_still_spawns() {
    let script = |count: u32| {
        let spawns: Vec<_> = (0..count).map(|it| format!("SPAWNTHING {}", 8000 + it)).collect();
        in_trigger(&spawns.join("\n")) + THINGS
    };
    assert_eq!(KIT.lines(script(10)), [(3, "missing-ddf-file")]);
    KIT.play(script(10), "expect 10 times spawnthing");
    let few: Vec<_> = KIT.lines(script(9)).into_iter().map(|it| it.1).collect();
    assert_eq!(few, ["undefined-thing"; 9]);
}
