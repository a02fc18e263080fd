//! Exit statuses are a promise to the scripts that call trigc.

use crate::sandbox::{Sandbox, rts};

const VERBS: [&str; 6] = ["check", "build -o out.bin", "run", "dump", "graph", "test"];

#[test]
fn every_verb_gives_the_same_status_for_the_same_input() {
    let (good, bad, doubtful) = (rts("TIP \"Hi\""), rts("FROB"), rts("ENABLE_SCRIPT nobody"));
    let cases: [(i32, &[(&str, &str)]); 8] = [
        (0, &[("a.rts", &good)]),
        (0, &[("a.rts", &doubtful)]),
        (1, &[("a.rts", &bad)]),
        (1, &[("a.rts", &good), ("a.zip", "torn")]),
        (2, &[("a.zip", "torn")]),
        (2, &[("notes.txt", "no script")]),
        (2, &[("a.rts", &good), ("trigc.toml", "inputs = 1")]),
        (2, &[("a.rts", &good), ("trigc.baseline", "no baseline")]),
    ];
    for (status, files) in cases {
        let sandbox = Sandbox::with(files);
        // `test` counts a scenario that cannot be played as one that failed.
        let verbs = VERBS.into_iter().filter(|&verb| verb != "test" || status < 2);
        sandbox.write("a.scenario", "# It only plays.");
        verbs.for_each(|verb| _ = sandbox.expect(status, verb));
    }
}

#[test]
fn wrong_usage_and_an_unreadable_path_are_status_2() {
    let sandbox = Sandbox::with(&[("a.rts", &rts("TIP \"Hi\""))]);
    for verb in VERBS {
        sandbox.expect(2, &format!("{verb} --frob"));
        sandbox.expect(2, &format!("{verb} nowhere"));
    }
}
