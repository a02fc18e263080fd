//! Files as people really save them.

use std::fs;

use bstr::ByteSlice;
use trigc_diagnostics::Encoding;
use trigc_driver::encode;

use crate::{RTS, check, errors, project};

/// The number of triggers, and each error's line and rule.
fn result(name: &str, bytes: &[u8]) -> (usize, Vec<(u32, &'static str)>) {
    let compilation = check(&project(&[(name, bytes)]));
    let errors = compilation.findings.iter().filter(|finding| finding.severity.is_error());
    let errors = errors.map(|error| (compilation.sources.line_number(error.span), error.rule.name));
    (compilation.triggers, errors.collect())
}

#[test]
fn every_checker_case_gives_the_result_of_its_clean_file() {
    let mut tried = 0;
    for suite in ["rts-check", "dg-check", "ini", "airstrike", "armagetron"] {
        for entry in fs::read_dir(trigc_testkit::corpus().join("conformance").join(suite)).unwrap()
        {
            let path = entry.unwrap().path();
            let name = path.file_name().unwrap().to_str().unwrap();
            if !(name.starts_with("ok-") || name.starts_with("bad-")) || name.ends_with(".line") {
                continue;
            }
            let clean = fs::read(&path).unwrap().replace("\r\n", "\n");
            let windows = clean.replace("\n", "\r\n");
            let variants = [
                ("CRLF", windows.clone()),
                ("CR", clean.replace("\n", "\r")),
                ("UTF-8 with a mark", encode(Encoding::Utf8Bom, &windows)),
                ("UTF-16LE", encode(Encoding::Utf16Le, &windows)),
                ("UTF-16BE", encode(Encoding::Utf16Be, &clean)),
                ("no final newline", clean.trim_ascii_end().to_vec()),
                ("blank lines at the end", [&clean[..], b"\n\n"].concat()),
            ];
            let expected = result(name, &clean);
            let rules = |found: &[(u32, &'static str)]| Vec::from_iter(found.iter().map(|it| it.1));
            for (how, bytes) in variants {
                let found = result(&format!("Mes cartes é/{}", name.to_uppercase()), &bytes);
                assert_eq!(
                    (found.0, rules(&found.1)),
                    (expected.0, rules(&expected.1)),
                    "{name}, {how}"
                );
                // An error at the end of the file moves with it.
                assert!(found == expected || how.contains("line"), "{name}, {how}: {found:?}");
            }
            tried += 1;
        }
    }
    assert!(tried >= 60, "only {tried} cases");
}

#[test]
fn utf16_without_a_mark_is_named() {
    for encoding in [Encoding::Utf16Le, Encoding::Utf16Be] {
        let bytes = encode(encoding, RTS.as_bytes());
        assert_eq!(errors(&check(&project(&[("a.rts", &bytes[2..])]))), ["unmarked-utf16"]);
    }
}
