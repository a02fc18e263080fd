//! Vocabulary files.

use crate::{KIT, MISSION, with_trigger};

fn refused_rows(table: &[u8]) -> usize {
    let map = with_trigger(MISSION, "GDI", "1,13,0,0", "1,16,0,0,0,0,0,0,A");
    let findings = KIT.findings([map.as_bytes(), b"//- ini.tsv\n", table].concat());
    findings.iter().filter(|finding| finding.rule.name == "bad-vocabulary").count()
}

#[test]
fn a_fork_may_repeat_any_built_in_row() {
    assert_eq!(refused_rows(include_bytes!("../../tables/events.tsv")), 0);
    assert_eq!(refused_rows(include_bytes!("../../tables/actions.tsv")), 0);
}

#[test]
fn a_name_cannot_be_given_another_meaning() {
    for name in ["offer", "house_position", "general_pass", "winner_is"] {
        assert_eq!(
            refused_rows(format!("id\tname\tcode\n900\t{name}\t0\n").as_bytes()),
            1,
            "{name}"
        );
    }
    for test in ["winner_is(owner) > 0", "credits() > 0", "fame() > fame(owner)", "(owner) > 0"] {
        let table = format!("id\tname\tcode\ttest\n900\tfamous\t0\t{test}\n");
        assert_eq!(refused_rows(table.as_bytes()), 1, "{test}");
    }
}

#[test]
fn rows_are_read_past_bytes_that_are_not_utf8() {
    assert_eq!(refused_rows(b"// caf\xe9\nid\tname\tcode\n900\tquake\t0\n"), 0);
    assert_eq!(refused_rows(b"id\tname\tcode\n900\tcaf\xe9\t0\nx\tquake\t0\n"), 2);
}
