use trigc_diagnostics::Encoding;
use trigc_driver::encode;

use crate::sandbox::Sandbox;

/// A misspelt command, whose fix may change play, and a lost terminator, whose fix cannot.
const BEFORE: &str = "#100\r\nCafé~\r\n2 g 100\r\n~\r\n\t%ehco% Hi.  \r\n~\r\n";

#[test]
fn fixes_keep_every_other_byte_in_every_encoding() {
    let safe = format!("{BEFORE}$~\r\n");
    let stored = |encoding, text: &str| match encoding {
        // As Windows-1252.
        Encoding::Plain => text.chars().map(|character| character as u8).collect(),
        marked => encode(marked, text.as_bytes()),
    };
    for encoding in [Encoding::Plain, Encoding::Utf8Bom, Encoding::Utf16Le, Encoding::Utf16Be] {
        let sandbox = Sandbox::with(&[]);
        sandbox.write("a.trg", stored(encoding, BEFORE));
        assert_eq!(sandbox.expect(1, "check --fix --format json").json()["summary"]["fixed"], 1);
        assert_eq!(sandbox.read("a.trg"), stored(encoding, &safe), "{encoding:?}");
        sandbox.expect(0, "check --fix --unsafe-fixes");
        assert_eq!(sandbox.read("a.trg"), stored(encoding, &safe.replace("ehco", "echo")));
        assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);
    }
}

#[test]
fn a_diff_shows_the_fixes_and_changes_nothing() {
    let sandbox = Sandbox::with(&[("a.trg", BEFORE)]);
    let diff = sandbox.expect(1, "check --diff --unsafe-fixes").out;
    let hunk = "@@ -2,5 +2,6 @@\n Café~\r\n 2 g 100\r\n ~\r\n-\t%ehco% Hi.  \r\n+\t%echo% Hi.  \r\n ~\r\n+$~\r\n";
    assert_eq!(diff, format!("--- a/a.trg\t\n+++ b/a.trg\t\n{hunk}"));
    assert_eq!(sandbox.read("a.trg"), BEFORE.as_bytes());
}

#[test]
fn damaged_utf16_is_left_alone() {
    let mut damaged = encode(Encoding::Utf16Le, BEFORE.as_bytes());
    // Half of a surrogate pair, in the trigger's name.
    damaged[14..16].copy_from_slice(&0xD800_u16.to_le_bytes());
    let sandbox = Sandbox::with(&[]);
    sandbox.write("a.trg", &damaged);
    assert!(sandbox.expect(2, "check --fix").err.contains("damaged UTF-16"));
    assert_eq!(sandbox.read("a.trg"), damaged);
}

#[cfg(unix)]
#[test]
fn a_fixed_file_keeps_its_permissions_and_its_links() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::with(&[("real/a.trg", BEFORE)]);
    fs::set_permissions(sandbox.path("real/a.trg"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real/a.trg", sandbox.path("link.trg")).unwrap();
    sandbox.expect(0, "check link.trg --fix --unsafe-fixes");
    assert!(sandbox.path("link.trg").is_symlink());
    assert_ne!(sandbox.read("real/a.trg"), BEFORE.as_bytes());
    assert_eq!(sandbox.path("real/a.trg").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_vocabulary_in_a_legacy_encoding_is_fixed_in_the_right_place() {
    let sandbox = Sandbox::with(&[("a.trg", &crate::sandbox::dg("wait 1"))]);
    sandbox.write("dg.tsv", b"// caf\xe9\xe9\ntable\tname\ncommnd\tshake\n");
    sandbox.expect(0, "check --fix --unsafe-fixes");
    assert_eq!(sandbox.read("dg.tsv"), b"// caf\xe9\xe9\ntable\tname\ncommand\tshake\n");
}

#[cfg(unix)]
#[test]
fn a_fixed_file_keeps_its_owner_and_its_other_names() {
    use std::os::unix::fs::{MetadataExt, chown};
    let sandbox = Sandbox::with(&[("a.trg", BEFORE), ("b.trg", &BEFORE.replace("#100", "#101"))]);
    std::fs::hard_link(sandbox.path("a.trg"), sandbox.path("twin")).unwrap();
    // Only root may give a file away; for others it stays their own.
    _ = chown(sandbox.path("b.trg"), Some(1234), Some(4321));
    let owner = || sandbox.path("b.trg").metadata().map(|it| (it.uid(), it.gid())).unwrap();
    let before = owner();
    sandbox.expect(0, "check --fix --unsafe-fixes");
    assert_eq!(owner(), before);
    assert!(sandbox.read("twin").ends_with(b"$~\r\n"));
}

#[test]
fn a_file_that_cannot_be_written_does_not_stop_the_others() {
    let scripts = [1, 2, 3].map(|vnum| BEFORE.replace("#100", &format!("#{vnum}")));
    let sandbox =
        Sandbox::with(&[("1.trg", &scripts[0]), ("2.trg", &scripts[1]), ("3.trg", &scripts[2])]);
    let mut permissions = sandbox.path("2.trg").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("2.trg"), permissions).unwrap();
    let outcome = sandbox.expect(2, "check --fix --unsafe-fixes --format json");
    assert!(outcome.err.contains("`2.trg`: it is read-only"), "{}", outcome.err);
    let summary = &outcome.json()["summary"];
    assert_eq!(["fixed", "errors"].map(|it| &summary[it]), [4, 2]);
    assert_eq!(sandbox.read("2.trg"), scripts[1].as_bytes());
}

#[test]
fn a_fix_inside_an_archive_is_named() {
    let script = crate::sandbox::rts("WAITT 1");
    let numbers = |values: [usize; 2]| values.map(|it| (it as u32).to_le_bytes()).concat();
    let (header, entry) = (numbers([1, 12 + script.len()]), numbers([12, script.len()]));
    let sandbox = Sandbox::with(&[]);
    sandbox
        .write("a.wad", [b"PWAD", &header[..], script.as_bytes(), &entry, b"RSCRIPT\0"].concat());
    for option in ["--fix", "--diff"] {
        let said = sandbox.expect(1, &format!("check {option} --unsafe-fixes")).err;
        assert!(said.contains("Did not fix 1 finding in `a.wad!RSCRIPT`"), "{said}");
    }
}
