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
