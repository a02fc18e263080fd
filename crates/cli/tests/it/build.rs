use crate::sandbox::{Sandbox, rts};

fn sandbox() -> Sandbox {
    Sandbox::with(&[("a.rts", &rts("WAIT 1\nTIP \"Stand back\""))])
}

#[test]
fn a_failed_build_leaves_the_old_file_whole() {
    let sandbox = sandbox();
    sandbox.expect(0, "build a.rts -o a.bin");
    let built = sandbox.read("a.bin");
    sandbox.write("a.rts", rts("FROB"));
    assert!(sandbox.expect(1, "build a.rts -o a.bin").out.contains("unknown-command"));
    assert_eq!(sandbox.read("a.bin"), built);
}

#[test]
fn an_output_that_cannot_or_must_not_be_written_is_refused() {
    let sandbox = sandbox();
    assert!(
        sandbox.expect(2, "build a.rts -o gone/a.bin").err.contains("cannot write `gone/a.bin`")
    );
    assert!(sandbox.expect(2, "build -o ./a.rts").err.contains("not an earlier output"));
}

#[test]
fn stripping_drops_the_source_names() {
    let sandbox = sandbox();
    let names_its_source = |arguments| {
        sandbox.expect(0, arguments);
        sandbox.read("a.bin").windows(5).any(|window| window == b"a.rts")
    };
    assert!(names_its_source("build -o a.bin"));
    assert!(!names_its_source("build -o a.bin --strip"));
}

#[test]
fn statistics_stay_out_of_a_machines_document() {
    let outcome = sandbox().expect(0, "build -o a.bin --stats --format json");
    assert_eq!(outcome.json()["summary"]["triggers"], 1);
    assert!(outcome.err.contains("         1  triggers\n"), "{}", outcome.err);
}

#[test]
fn a_dump_is_the_same_from_source_and_from_a_build() {
    let sandbox = sandbox();
    sandbox.expect(0, "build a.rts -o built");
    for (option, expected) in [("--asm", "Stand back"), ("--imports", "tip(")] {
        let listing = sandbox.expect(0, &format!("dump a.rts {option}")).out;
        assert!(listing.contains(expected), "{listing}");
        assert_eq!(sandbox.expect(0, &format!("dump built {option}")).out, listing);
    }
    assert!(sandbox.expect(0, "dump a.rts --ir").out.contains("Stand back"));
    sandbox.expect(2, "dump built --ir");
    sandbox.expect(2, "dump built a.rts");
}

#[test]
fn a_bad_program_is_named_with_its_fault() {
    let sandbox = sandbox();
    sandbox.expect(0, "build a.rts -o a.bin");
    let whole = sandbox.read("a.bin");
    for (bytes, fault) in [(&whole[..whole.len() - 1], "truncated"), (b"hello", "another kind")] {
        sandbox.write("a.bin", bytes);
        let refusal = sandbox.expect(2, "dump a.bin").err;
        assert!(refusal.contains("`a.bin`") && refusal.contains(fault), "{refusal}");
    }
}
