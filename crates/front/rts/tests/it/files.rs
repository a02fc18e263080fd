//! Scripts as people save and ship them.

use trigc_scenario::trace::Value;
use trigc_testkit::Kit;

use crate::{KIT, in_trigger};

fn tips(kit: Kit, fixture: impl AsRef<[u8]>, scenario: &str) -> Vec<Vec<u8>> {
    let trace = kit.play(fixture, scenario).into_iter().filter(|action| &*action.name == "tip");
    trace
        .filter_map(|mut tip| {
            if let Value::Text(text) = tip.arguments.remove(0).value { Some(text) } else { None }
        })
        .collect()
}

#[test]
fn any_way_of_saving_plays_alike() {
    let clean = in_trigger("TIP \\\n\"a\"\nWAIT 1 // then\nTIP \"b\"");
    let saved = [
        (clean.replace('\n', "\r\n"), 0),
        (clean.replace(' ', "\t"), 0),
        (clean.trim_end().to_owned(), 0),
        (clean.clone() + "\x1a", 0),
        (clean.clone() + "\0\0\0", 0),
        (clean.replace("WAIT", "WA\rIT"), 0),
        (clean.replace('\n', "\r"), 1),
        (format!("\u{feff}{clean}"), 1),
    ];
    for (text, warnings) in saved {
        assert_eq!(tips(KIT, &text, ""), [b"a", b"b"], "{text:?}");
        assert_eq!(KIT.lines(&text).len(), warnings, "{text:?}");
    }
}

#[test]
fn text_reaches_the_game_as_bytes() {
    let text = in_trigger("TIP \"caf?\\Nau \\lait\"")
        .bytes()
        .map(|it| if it == b'?' { 0xe9 } else { it })
        .collect::<Vec<_>>();
    assert_eq!(tips(KIT, text, ""), [b"caf\xe9\nau \\lait"]);
}

#[test]
fn files_add_up_until_they_are_cleared() {
    let for_all = in_trigger("TIP \"all\"").replace("MAP01", "ALL");
    let first = for_all + &in_trigger("TIP \"old\"") + "//- z.rts\n";
    let new = in_trigger("TIP \"new\"");
    assert_eq!(tips(KIT, format!("{first}{new}"), ""), [b"all", b"old", b"new"]);
    assert_eq!(
        tips(KIT, format!("{first}#CLEAR_MAP map01\n#CLEAR_MAP ALL\n{new}"), ""),
        [b"all", b"new"]
    );
    assert_eq!(tips(KIT, format!("{first}#CLEARALL\n{new}"), ""), [b"new"]);
    assert_eq!(tips(KIT, format!("{first}{new}"), "unit E9M9"), [b"all"]);
}

#[test]
fn scripts_are_told_by_name_or_by_their_first_command() {
    for name in ["MOD.RTS", "edge.scr", "RSCRIPT.lmp", "notes.txt"] {
        let fixture = format!("//- {name}\n// mine\n#DEFINE A 1\n{}", in_trigger("TIP \"a\""));
        assert_eq!(tips(Kit::ANY_DIALECT, fixture, ""), [b"a"], "{name}");
    }
    let folder =
        format!("//- mod/a.rts\n{}//- mod/debug.scr\nN COM.COM\nRCX\n", in_trigger("TIP \"a\""));
    assert_eq!(Kit::ANY_DIALECT.lines(folder), []);
}

#[test]
fn a_fork_adds_actions() {
    let table = "//- rts-commands.tsv\ncommand\tkind\targs\tcontext\nSHAKE\tplayer\tforce:float [time:time=1] [sound:sound]\tviewers\n";
    KIT.play(in_trigger("SHAKE 2.5") + table, "at 0 expect shake 2.5 35 players=1");
    KIT.check(in_trigger("SHAKE hard\n      ^^^^ bad-argument") + table);
}
