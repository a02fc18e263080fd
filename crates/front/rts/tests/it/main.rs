mod ddf;
mod files;
mod findings;
mod keys;
mod level;
mod maps;
mod mistakes;
mod play;
mod reading;
mod scheduling;
mod wad;

use trigc_testkit::Kit;

const EVERY_NOTE: Kit = Kit::new("rts", "test.rts");
/// Most fixtures make up their names, and many use the multiplayer commands.
const KIT: Kit = EVERY_NOTE.ignoring(&["unchecked-name", "target-difference"]);

/// A file with one trigger, which holds `lines`.
fn in_trigger(lines: &str) -> String {
    format!("START_MAP MAP01\nRADIUS_TRIGGER 0 0 64\n{lines}\nEND_RADIUS_TRIGGER\nEND_MAP\n")
}

/// A trigger that is everywhere; ` | ` ends a line.
fn trigger(lines: &str) -> String {
    format!("RADIUS_TRIGGER 0 0 -1\n{}\nEND_RADIUS_TRIGGER\n", lines.replace(" | ", "\n"))
}

fn map(name: &str, triggers: &[&str]) -> String {
    format!(
        "START_MAP {name}\n{}END_MAP\n",
        triggers.iter().map(|it| trigger(it)).collect::<String>()
    )
}

#[track_caller]
fn assert_finds(fixture: &(impl AsRef<[u8]> + ?Sized), expected: &[&str]) {
    let found: Vec<_> = KIT.lines(fixture).into_iter().map(|(_, rule)| rule).collect();
    assert_eq!(found, expected, "{}", KIT.render(fixture));
}

/// Asserts the one rule, or with "" none, that each of `cases` gives as a line of a trigger, and
/// that its fix works. `files` are given too.
#[track_caller]
fn assert_rules(files: &str, cases: &[(&str, &str)]) {
    for (line, rule) in cases {
        let fixture = in_trigger(&format!("{line}\nEXITLEVEL")) + files;
        let found: Vec<_> = KIT.lines(&fixture).into_iter().map(|(_, rule)| rule).collect();
        assert_eq!(found.join(" "), *rule, "{line}\n{}", KIT.render(&fixture));
        let fixed = KIT.fixed(&fixture) + files;
        assert!(fixed == fixture || KIT.lines(&fixed).is_empty(), "{line}\n{}", KIT.render(&fixed));
    }
}

#[test]
fn every_rule_has_a_page_that_holds() {
    KIT.assert_rule_pages();
}

#[test]
fn the_checker_cases_pass() {
    KIT.assert_conformance("rts-check");
}
