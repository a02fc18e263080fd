use trigc_testkit::Kit;

use crate::KIT;

const RTS: Kit = Kit::new("rts", "test.rts").errors_and_warnings();

#[test]
fn a_comment_covers_its_own_line_or_the_next() {
    RTS.check(
        "START_MAP MAP01
RADIUS_TRIGGER 0 0 64
  FROB 1 // trigc: allow unknown-command (our fork has it)
  FROB 2
  ^^^^ unknown-command
  ;; TRIGC: allow(unknown-command)

  // Other comments may come between.
  FROB 3
  FROB 4
  ^^^^ unknown-command
END_RADIUS_TRIGGER
END_MAP",
    );
}

#[test]
fn a_comment_covers_the_trigger_around_it_or_after_it() {
    RTS.check(
        "START_MAP MAP01
// trigc: allow-trigger unknown-command
RADIUS_TRIGGER 0 0 64
  FROB 1
END_RADIUS_TRIGGER
RADIUS_TRIGGER 0 0 65
  FROB 2
  ^^^^ unknown-command
END_RADIUS_TRIGGER
RADIUS_TRIGGER 0 0 66
  FROB 3
  // trigc: allow-trigger unknown-command
END_RADIUS_TRIGGER
END_MAP",
    );
}

#[test]
fn a_comment_covers_only_its_own_file() {
    RTS.check(
        "FROB
// trigc: allow-file unknown-command
//- other.rts
FROB
^^^^ unknown-command",
    );
}

#[test]
fn comments_that_allow_nothing_are_reported() {
    RTS.check(
        "// trigc: allow unknown-command, duplicate-vnum, unknown-comand
                                 ^^^^^^^^^^^^^^ unused-allow
                                                 ^^^^^^^^^^^^^^ bad-allow
FROB
// trigc: alow unknown-command
          ^^^^ bad-allow
// trigc: allow
               ^ bad-allow
// trigc is a compiler.",
    );
}

/// Puts a comment above the one error of a conformance case.
#[test]
fn every_dialect_has_a_comment_for_it() {
    let cases = [
        ("rts-check/bad-unknown-command.rts", "// ", ""),
        ("dg-check/bad-unknown-alias.trg", "* ", ""),
        ("ini/bad-action-undefined-house.map", "; ", ""),
        ("airstrike/bad-unknown-sprite-type.lvl", "# ", ""),
        ("armagetron/bad-player-two-teams-flat.aamap.xml", "<!-- ", " -->"),
    ];
    for (case, open, close) in cases {
        let text = std::fs::read_to_string(trigc_testkit::corpus().join("conformance").join(case));
        let text = format!("//- {case}\n{}", text.unwrap());
        let before = KIT.compile(&text);
        let error = before.findings.iter().find(|finding| finding.severity.is_error()).unwrap();
        let in_trigger = before.trigger_map.trigger_at(error.span).map(|_| "allow-trigger");
        for verb in ["allow", "allow-file"].into_iter().chain(in_trigger) {
            let mut lines: Vec<_> = text.lines().map(String::from).collect();
            let comment = format!("{open}trigc: {verb} {}{close}", error.rule.name);
            lines.insert(before.sources.line_number(error.span) as usize, comment);
            let after = KIT.findings(lines.join("\n"));
            assert_eq!(after.len(), before.findings.len() - 1, "{verb} in {case}: {after:?}");
        }
    }
}
