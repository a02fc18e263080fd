//! Input far past any real use gets an error, and never exhausts the stack.

use trigc_driver::BuildOptions;
use trigc_ir::Goal;

use crate::{check, errors, project};

/// For each dialect: a file's name, and the text before and after the lines of a trigger.
const FRAMES: [(&str, &str, &str); 5] = [
    ("a.rts", "START_MAP MAP01\nRADIUS_TRIGGER 0 0 64\n", "\nEND_RADIUS_TRIGGER\nEND_MAP\n"),
    ("a.trg", "#1\nName~\n2 g 100\n~\n", "\n~\n$~\n"),
    ("a.map", "[Basic]\nPlayer=GDI\n[Triggers]\n", "\n"),
    ("a.lvl", "level_name \"A\"\n", "\n"),
    (
        "a.aamap.xml",
        "<Resource type=\"aamap\"><Map><World><Field>\n",
        "\n</Field></World></Map></Resource>",
    ),
];

#[test]
fn an_oversized_file_or_line_is_refused_in_every_dialect() {
    let line = "x".repeat((1 << 20) + 1);
    for (name, before, after) in FRAMES {
        let text = [before, &line, after].concat();
        assert_eq!(errors(&check(&project(&[(name, text.as_bytes())]))), ["oversized-line"]);
    }
    for length in [(32 << 20) + 1, 2_000_001] {
        let file = vec![b'\n'; length];
        assert_eq!(errors(&check(&project(&[("a.rts", &file)]))), ["file-too-large"]);
    }
}

#[test]
fn a_large_file_of_another_kind_is_passed_over_unless_it_is_named() {
    let film = vec![0; (32 << 20) + 1];
    let mut project = project(&[("a.rts", crate::RTS.as_bytes()), ("intro.mp4", &film)]);
    assert!(!check(&project).has_errors());
    project.paths = vec!["a.rts".into(), "intro.mp4".into()];
    assert_eq!(errors(&check(&project)), ["file-too-large"]);
}

#[test]
fn deep_nesting_and_long_chains_are_errors() {
    let bodies = [
        ("a.rts", format!("WAIT {}", "(".repeat(200_000))),
        ("a.trg", format!("if {}", "(".repeat(200_000))),
        ("a.trg", format!("eval x {}1", "1+".repeat(500_000))),
        ("a.trg", "if 1\n".repeat(200_000)),
        ("a.aamap.xml", "<Zone>\n".repeat(200_000) + &"</Zone>\n".repeat(200_000)),
    ];
    for (name, body) in bodies {
        let (_, before, after) = FRAMES.into_iter().find(|frame| frame.0 == name).unwrap();
        let text = [before, &body, after].concat();
        let compilation = project(&[(name, text.as_bytes())]).compile(Goal::Build).unwrap();
        assert!(compilation.has_errors(), "{name}: {}", &body[..20]);
        // An author may allow the error, and then the build goes on.
        compilation.build(BuildOptions::default()).unwrap();
    }
}

#[test]
fn findings_stop_at_the_limit_for_a_file() {
    let text = "FROB\n".repeat(20_000);
    let found = errors(&check(&project(&[("a.rts", text.as_bytes())])));
    assert_eq!((found.len(), found.last()), (10_001, Some(&"too-many-findings")));
}

#[test]
fn many_findings_that_are_no_errors_do_not_make_one() {
    let (name, before, after) = FRAMES[0];
    let text = [before, &"ENABLE_SCRIPT nobody\n".repeat(10_100), after].concat();
    let compilation = check(&project(&[(name, text.as_bytes())]));
    assert!(!compilation.has_errors());
    let last = compilation.findings.iter().rfind(|it| it.rule.name == "undefined-script").unwrap();
    assert!(last.message.contains("more than 10000"), "{}", last.message);
}

#[test]
fn a_map_with_too_many_rows_is_refused() {
    let (name, before, _) = FRAMES[2];
    let text = (0..500_001).fold(before.to_owned(), |text, key| text + &format!("{key}=x\n"));
    assert_eq!(errors(&check(&project(&[(name, text.as_bytes())]))), ["file-too-large"]);
}
