mod baseline;
mod human;
mod machine;

use trigc_diagnostics::{Diagnostic, FileId, Fix, Safety, Source, Sources, Span};
use trigc_report::{Format, Report};

trigc_diagnostics::rules! {
    UNKNOWN_NAME = Error "unknown-name" "A name is used and never defined";
    UNUSED_NAME = Warning "unused-name" "A name is defined and never used";
    ODD_NAME = Note "odd-name" "A name looks odd";
}

fn one_file(name: &str, bytes: impl AsRef<[u8]>) -> Sources {
    let mut sources = Sources::default();
    sources.add(Source::new(name, bytes.as_ref()));
    sources
}

/// Each place where `word` stands in the first file.
fn spans(sources: &Sources, word: &str) -> Vec<Span> {
    let windows = sources[FileId(0)].bytes().windows(word.len()).enumerate();
    let starts = windows.filter(|(_, window)| *window == word.as_bytes());
    starts.map(|(start, _)| Span::new(FileId(0), start..start + word.len())).collect()
}

/// A finding of each severity, the first with every optional part.
fn sample() -> (Sources, Vec<Diagnostic>) {
    let sources = one_file("maps/café 1.txt", "name vault_door\r\n\topen é vault_dor\r\nname x");
    let at = |word| spans(&sources, word)[0];
    let findings = vec![
        Diagnostic::new(ALL[0], at("vault_dor"), "nothing is named `vault_dor`")
            .label("so this switch opens nothing")
            .related(at("vault_door"), "a similar name")
            .help("did you mean `vault_door`?")
            .fix(Fix::replace(Safety::Unsafe, at("vault_dor"), "vault_door")),
        Diagnostic::new(UNUSED_NAME, at("x"), "nothing uses `x`"),
        Diagnostic::new(ODD_NAME, at("x").after(), "the name ends abruptly"),
    ];
    (sources, findings)
}

fn written(report: &Report, format: Format) -> String {
    let mut out = Vec::new();
    report.write(format, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}
