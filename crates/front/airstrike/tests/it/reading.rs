//! Files as they are mailed, saved and named.

use trigc_testkit::Kit;

use crate::{KIT, WHOLE};

const FOLDED: &str = "  description \"Down the ship and \nthen rest\"\n  sprite zeppelin 1 1\n  \
    trigger goal level-done spritekill \nzeppelin 1\n  activate goal\n";

#[test]
fn folded_lines_are_joined_with_a_warning() {
    for text in [FOLDED.to_owned(), FOLDED.replace('\n', "\r\n"), FOLDED.replace('\n', "  \n  ")] {
        assert_eq!(WHOLE.lines(&text), [(1, "folded-line"), (4, "folded-line")]);
        let module = &WHOLE.compile(&text).modules[0];
        assert!(module.to_string().contains("Down the ship and then rest"), "{module}");
    }
    assert_eq!(WHOLE.fixed(FOLDED), FOLDED.replace(" \n", " "));
}

#[test]
fn a_line_is_joined_only_if_it_is_cut_short_after_a_space() {
    let short = (1, "wrong-word-count");
    assert_eq!(KIT.lines("sprite bird 1 \nsprite bird 1 1"), [short]);
    assert_eq!(KIT.lines("sprite bird 1 \n\n"), [short]);
    assert_eq!(KIT.lines("sprite bird 1\n2"), [short, (2, "unknown-command")]);
    assert_eq!(KIT.lines("sprite bird 1 1 \nvx=2"), [(2, "unknown-command")]);
}

#[test]
fn a_long_comment_is_more_than_the_game_can_read() {
    assert_eq!(KIT.lines(format!("#{}\n", "x".repeat(1021))), []);
    assert_eq!(KIT.lines(format!("#{}\n", "x".repeat(1022))), [(1, "level-line-too-long")]);
}

#[test]
fn text_may_be_in_any_encoding() {
    assert_eq!(
        KIT.lines(b"level_name \"Sm\xf6rg\xe5s\"\tfun # \xff\x00"),
        [(1, "undecoded-text"), (1, "wrong-word-count")]
    );
}

#[test]
fn a_settings_file_is_a_level_if_it_reads_like_one() {
    let files = "//- levels/3/settings\ngravity 0.1\n//- levels/editor/settings\ntheme dark\n";
    let modules = Kit::ANY_DIALECT.compile(files).modules;
    let units: Vec<_> =
        modules.iter().flat_map(|it| it.code.units.values()).map(|it| &it.name).collect();
    assert_eq!(units, ["3"]);
}

#[test]
fn any_line_may_be_cut_anywhere() {
    let level = include_str!("../../../../../corpus/airstrike/patrol.lvl");
    for line in level.lines() {
        for end in 1..line.len() {
            let findings = KIT.findings(&line[..end]);
            assert!(findings.iter().all(|it| it.span.end as usize <= end), "{}", &line[..end]);
        }
    }
}

#[test]
fn a_no_break_space_is_named() {
    let pasted = "sprite\u{a0}bird 1\u{a0}2\nlevel_name \"a\u{a0}b\"\n";
    assert!(KIT.render(pasted).contains("this is a no-break space"));
    assert_eq!(KIT.fixed(pasted), "sprite bird 1 2\nlevel_name \"a\u{a0}b\"\n");
}
