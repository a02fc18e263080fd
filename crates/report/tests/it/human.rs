use insta::assert_snapshot;
use trigc_diagnostics::{Diagnostic, FileId, Span};
use trigc_report::{Format, Report, Work};

use crate::{UNKNOWN_NAME, one_file, sample, spans, written};

#[test]
fn every_part_of_a_finding_is_drawn() {
    let (sources, findings) = sample();
    assert_snapshot!(written(&Report::new(&sources, &findings), Format::Human));
}

#[test]
fn short_is_a_line_each_and_counts_hidden_notes() {
    let (sources, findings) = sample();
    let work = Work { files: 1, triggers: 2, baselined: 3, ..Work::default() };
    let report = Report { work, show_notes: false, ..Report::new(&sources, &findings) };
    assert_snapshot!(written(&report, Format::Short));
}

#[test]
fn a_long_row_is_clipped_around_the_span_and_keeps_its_column() {
    let sources = one_file("a", format!("\n{}bad{}", "é".repeat(5000), "z".repeat(5000)));
    let findings = [Diagnostic::new(UNKNOWN_NAME, spans(&sources, "bad")[0], "wrong")];
    assert_snapshot!(Report::new(&sources, &findings).render());
}

#[test]
fn repeats_are_folded_but_counted() {
    let sources = one_file("a", "bad\n".repeat(500));
    let finding = |span| Diagnostic::new(UNKNOWN_NAME, span, "wrong");
    let findings: Vec<_> = spans(&sources, "bad").into_iter().map(finding).collect();
    let text = written(&Report::new(&sources, &findings), Format::Human);
    assert_eq!(text.matches(": wrong").count(), 10);
    assert!(text.contains("490 more like those above\n  a:11:1\n"), "{text}");
    assert!(text.ends_with(": 500 errors.\n"), "{text}");
}

#[test]
fn any_span_over_any_bytes_is_drawn_without_control_characters() {
    let bytes = b"\x1b[2J\xff\xc3\xa9\x0c\r\n\n\xe2\x80\xa8\t\xe2\x94\x82\xf0\x9f\xc2\x9b\rx";
    let sources = one_file("\x1b]0;x\x07\n", bytes);
    for start in 0..=bytes.len() {
        for end in start..=bytes.len() {
            let span = Span::new(FileId(0), start..end);
            let finding = Diagnostic::new(UNKNOWN_NAME, span, "\x1b[0m").label("\r\x08mark");
            let text = Report::new(&sources, &[finding.help("\u{9b}")]).render();
            assert!(text.chars().all(|c| c == '\n' || !c.is_control()), "{text:?}");
            assert!(text.contains("mark"), "{text}");
        }
    }
}

#[test]
fn colour_changes_only_escapes() {
    let (sources, findings) = sample();
    let plain = Report::new(&sources, &findings);
    let coloured = written(&Report { color: true, ..plain }, Format::Human);
    assert!(coloured.starts_with("\x1b[31merror[unknown-name]"));
    let stripped: String =
        coloured.split('\x1b').filter_map(|part| Some(part.split_once('m')?.1)).collect();
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(squeezed(&stripped), squeezed(&written(&plain, Format::Human)));
}
