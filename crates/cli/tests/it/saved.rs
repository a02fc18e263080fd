//! Vocabularies, configurations and world files, as spreadsheets and other programs save them.

use crate::sandbox::{Sandbox, dg, rts};

const TABLE: &str = "name\tkind\tparams\tdoc\nSHAKE\tcommand\tforce:float\tShakes, hard\n";

fn with_table(table: &str) -> Sandbox {
    Sandbox::with(&[("a.rts", &rts("SHAKE 2")), ("rts-commands.tsv", table)])
}

#[test]
fn a_vocabulary_may_have_capitals_in_its_heading_and_quotes_around_its_cells() {
    let quoted = TABLE.lines().map(|line| format!("\"{}\"\r\n", line.replace('\t', "\"\t\"")));
    for table in [TABLE.replace("name\tkind", "Name\tKIND"), quoted.collect()] {
        with_table(&table).expect(0, "check --deny-warnings");
    }
}

#[test]
fn a_vocabulary_in_another_shape_gets_one_finding_that_names_the_cause() {
    for (table, cause) in [
        (TABLE.replace('\t', ","), "not separated by tabs"),
        (TABLE.replace('\t', ";"), "not separated by tabs"),
        (format!("Our commands\t\t\n{TABLE}"), "the first line has to name the columns"),
    ] {
        let out = with_table(&table).expect(1, "check --format short").out;
        assert!(out.contains(cause) && out.matches("bad-vocabulary").count() == 1, "{out}");
    }
}

#[test]
fn a_configuration_is_read_or_its_invisible_mistake_is_named() {
    let with = |config| Sandbox::with(&[("a.rts", &rts("FROB")), ("trigc.toml", config)]);
    with("# Ours.\r[rules]\runknown-command = 'off'\r").expect(0, "check");
    assert!(with("lenient =\u{a0}true").expect(2, "check").err.contains("no-break space"));
    assert!(with("inputs = [“.”]").expect(2, "check").err.contains("curly quotes"));
}

#[test]
fn a_world_file_with_a_space_after_each_line_still_defines_its_rooms() {
    let rooms = "#1\nHall~\nBare.\n~\n0 0 0\nS\n#2\nYard~\nWet.\n~\n0 0 0\nS\n$~\n";
    let world = |room| {
        Sandbox::with(&[
            ("trg/1.trg", &dg(&format!("%teleport% %actor% {room}"))),
            ("trg/index", "1.trg $"),
            ("wld/1.wld", &rooms.replace('\n', " \n")),
            ("wld/index", "1.wld $"),
        ])
    };
    assert!(!world(2).run("check --notes").out.contains("undefined-vnum"));
    assert!(world(3).run("check --notes").out.contains("undefined-vnum"));
}

#[test]
fn a_trigger_file_with_a_space_after_each_line_is_told_only_that() {
    let trigger = |vnum| format!("#{vnum}\nGreeting~\n0 g 100\n~\nsay Hello.\n~\n");
    let text = format!("{}{}$~\n", trigger(1), trigger(2)).replace('\n', " \n");
    let sandbox = Sandbox::with(&[("1.trg", &text)]);
    let out = sandbox.expect(1, "check --format short").out;
    assert_eq!(out.matches("error[").count(), out.matches("white space after it").count(), "{out}");
    assert!(sandbox.expect(0, "check --fix").out.contains("2 triggers"));
}
