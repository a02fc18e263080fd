//! An output never replaces anything but an earlier output.

use crate::run::{LEVER, PULL};
use crate::sandbox::Sandbox;

const WRITERS: [&str; 6] = [
    "build a.rts -o",
    "graph a.rts --format dot -o",
    "graph a.rts --format mermaid -o",
    "graph a.rts --format json -o",
    "graph a.rts --format html -o",
    "test --coverage --lcov",
];

fn sandbox() -> Sandbox {
    Sandbox::with(&[("a.rts", LEVER), ("a.scenario", PULL)])
}

#[test]
fn a_file_of_the_users_is_left_alone() {
    let sandbox = sandbox();
    let others = [
        ("notes.json", "{\"nodes\": 3}"),
        ("plan.mmd", "flowchart LR\n  a --> b\n"),
        ("index.html", "<!doctype html>"),
        ("trigc.toml", ""),
        ("other/b.rts", ""),
    ];
    others.iter().for_each(|(name, text)| sandbox.write(name, text));
    let mut names = Vec::from_iter(others.map(|(name, _)| name));
    names.extend(["a.rts", "a.scenario"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a.rts", sandbox.path("link.bin")).unwrap();
        names.push("link.bin");
    }
    for name in names {
        let before = sandbox.read(name);
        for writer in WRITERS {
            let said = sandbox.expect(2, &format!("{writer} {name}")).err;
            assert!(said.contains("not an earlier output"), "{said}");
        }
        assert_eq!(sandbox.read(name), before);
    }
}

#[test]
fn an_earlier_output_or_an_empty_file_is_replaced() {
    let sandbox = sandbox();
    sandbox.write("out", "");
    WRITERS.iter().chain(&WRITERS[..1]).for_each(|it| _ = sandbox.expect(0, &format!("{it} out")));
    sandbox.write("out", include_bytes!("../../../../corpus/golden/v1/dg.bin"));
    sandbox.expect(0, "build a.rts -o out");
}

#[test]
fn a_baseline_or_a_trace_replaces_only_its_own_kind() {
    let sandbox = sandbox();
    sandbox.write("a.trace", "Notes on tracing the lever.");
    sandbox.expect(2, "check --write-baseline --baseline a.trace");
    sandbox.expect(1, "test --update");
    assert_eq!(sandbox.read("a.trace"), b"Notes on tracing the lever.");
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_not_there_yet_stays_a_link() {
    let sandbox = sandbox();
    std::os::unix::fs::symlink("real.bin", sandbox.path("link.bin")).unwrap();
    sandbox.expect(0, "build a.rts -o link.bin");
    assert!(sandbox.path("link.bin").is_symlink() && sandbox.path("real.bin").is_file());
}
