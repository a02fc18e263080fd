use insta::assert_snapshot;
use serde_json::Value;
use trigc_diagnostics::Diagnostic;
use trigc_report::{Format, Report};

use crate::{UNKNOWN_NAME, one_file, sample, spans, written};

#[test]
fn each_format_keeps_every_part_that_it_has_a_place_for() {
    let (sources, findings) = sample();
    let report = Report::new(&sources, &findings[..2]);
    for format in [Format::Json, Format::Github, Format::Sarif, Format::Gitlab, Format::Junit] {
        let text = written(&report, format).replace(env!("CARGO_PKG_VERSION"), "VERSION");
        assert_snapshot!(format!("{format:?}").to_lowercase(), text);
    }
}

fn hostile(format: Format) -> String {
    let sources = one_file("a,b:%\n::error <&\"#?.txt", "bad");
    let message = "100% <b>]]> {0} [x](1)\n::stop-commands::\x01";
    let findings = [Diagnostic::new(UNKNOWN_NAME, spans(&sources, "bad")[0], message).help("h")];
    written(&Report::new(&sources, &findings), format)
}

#[test]
fn github_escapes_properties_and_data() {
    let text = hostile(Format::Github);
    assert_eq!(text.lines().filter(|line| line.starts_with("::")).count(), 1);
    assert!(
        text.starts_with("::error file=a%2Cb%3A%25%0A%3A%3Aerror <&\"#?.txt,line=1,"),
        "{text}"
    );
    assert!(text.contains("100%25 <b>") && text.contains("␁%0Ahelp: h\n"), "{text}");
}

#[test]
fn sarif_escapes_uris_placeholders_and_links() {
    let log: Value = serde_json::from_str(&hostile(Format::Sarif)).unwrap();
    let result = &log["runs"][0]["results"][0];
    let uri = &result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
    assert_eq!(uri, "a%2Cb%3A%25%0A%3A%3Aerror%20%3C%26%22%23%3F.txt");
    assert!(result["message"]["text"].as_str().unwrap().contains(r"{{0}} \[x\](1)"));
}

#[test]
fn junit_stays_well_formed() {
    let text = hostile(Format::Junit);
    let document = roxmltree::Document::parse(&text).unwrap();
    let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert_eq!(failure.attribute("message"), Some("100% <b>]]> {0} [x](1)␊::stop-commands::␁"));
}

#[test]
fn a_clean_run_is_still_a_whole_document() {
    let sources = one_file("a", "");
    let report = Report::new(&sources, &[]);
    assert_eq!(written(&report, Format::Gitlab), "[]\n");
    assert!(written(&report, Format::Sarif).contains("\"results\": []"));
    assert!(written(&report, Format::Junit).contains("tests=\"1\" failures=\"0\""));
}

#[test]
fn fingerprints_are_unique_and_survive_moved_lines() {
    let fingerprints = |text: &str| {
        let sources = one_file("a", text);
        let finding = |span| Diagnostic::new(UNKNOWN_NAME, span, "wrong");
        let findings: Vec<_> = spans(&sources, "bad").into_iter().map(finding).collect();
        let text = written(&Report::new(&sources, &findings), Format::Gitlab);
        let issues: Vec<Value> = serde_json::from_str(&text).unwrap();
        issues.iter().map(|issue| issue["fingerprint"].clone()).collect::<Vec<_>>()
    };
    let before = fingerprints("bad\nbad\n");
    assert_ne!(before[0], before[1]);
    assert_eq!(before, fingerprints("new line\r\n  bad\r\n\r\nbad"));
}
