//! A whole trace, kept beside its scenario as the expectation.
//!
//! It names no source lines, so it stays the same when a script is only moved about.

use trigc_diagnostics::{FileId, Sources, Span, text};

use super::{Action, word};
use crate::Failure;
use crate::expectations::failed;

const HEADING: &str = "# Recorded by `trigc test --record`; `trigc test --update` renews it.\n";

/// The text of a `.trace` file.
pub fn record(trace: &[Action]) -> String {
    trace.iter().fold(HEADING.to_owned(), |record, action| record + &line(action) + "\n")
}

fn line(action: &Action) -> String {
    let trigger = action.trigger.as_deref().map(|key| format!(" trigger={}", word(key)));
    format!("at {} {}{}", action.tick, action.whole_phrase(), trigger.unwrap_or_default())
}

/// The first difference between a trace and the record in `file`.
pub fn compare_with_record(trace: &[Action], sources: &Sources, file: FileId) -> Option<Failure> {
    let lines = sources.lines(file).map(|line| line.trimmed());
    let mut recorded = lines.filter(|line| !matches!(line.bytes, [] | [b'#', ..]));
    let (mut index, mut end) = (0, Span::new(file, 0..0));
    let (span, label) = loop {
        match (recorded.next(), trace.get(index).map(line)) {
            (None, None) => return None,
            (Some(old), Some(new)) if text(old.bytes) == new => {
                (index, end) = (index + 1, old.span)
            }
            (Some(old), Some(new)) => break (old.span, format!("the run has `{new}` instead")),
            (Some(old), None) => break (old.span, "the run ended without this".to_owned()),
            (None, Some(new)) => break (end, format!("the run goes on with `{new}`")),
        }
    };
    let finding = failed(span, "the run differs from its recorded trace".to_owned())
        .label(label)
        .help("if the change is meant, run `trigc test --update`");
    let mut failure = Failure::at_index(finding, index, trace);
    failure.suspect = trace.get(index).and_then(|it| it.trigger.as_deref()).map(str::to_owned);
    Some(failure)
}
