//! A whole trace, kept beside its scenario as the expectation.
//!
//! It names no source lines, so it stays the same when a script is only moved about.

use trigc_diagnostics::{Charset, FileId, Line, Sources, Span, ascii_outline};

use super::{Action, word};
use crate::Failure;
use crate::expectations::failed;
use crate::scenario::words::split;

const HEADING: &str = "# Recorded by `trigc test --record`; `trigc test --update` renews it.\n";

/// The text of a `.trace` file.
pub fn record(trace: &[Action]) -> String {
    trace.iter().fold(HEADING.to_owned(), |record, action| record + &line(action) + "\n")
}

fn line(action: &Action) -> String {
    let trigger = action.trigger.as_deref().map(|key| format!(" trigger={}", word(key)));
    format!("at {} {}{}", action.tick, action.whole_phrase(), trigger.unwrap_or_default())
}

/// A record holds as long as the bytes do, whatever `encoding` was stated when it was made.
fn says_the_same(old: Line, new: &str) -> bool {
    if old.bytes == new.as_bytes() {
        return true;
    }
    let span = Span::new(old.span.file, 0..new.len());
    let new = Line { bytes: new.as_bytes(), span, next: span.end };
    let words = |line, charset| split(line, charset).unwrap_or_default();
    let (raw, now) = (words(old, Charset::UTF8), words(new, Charset::current()));
    let stated = words(old, Charset::current());
    let is_same = |index: usize| {
        let (then, now) = (Charset::UTF8.decode(&raw[index].bytes), &now[index]);
        // Release 0.1 wrote U+FFFD for the bytes of a key or a name that were not UTF-8.
        let outline = |name: &str| ascii_outline(name.split('#').next().unwrap_or(name));
        raw[index].bytes == now.bytes
            || stated[index].bytes == now.bytes
            || then.contains(char::REPLACEMENT_CHARACTER) && outline(&then) == outline(&now.text())
    };
    !now.is_empty() && [raw.len(), stated.len()] == [now.len(); 2] && (0..now.len()).all(is_same)
}

/// The first difference between a trace and the record in `file`.
pub fn compare_with_record(trace: &[Action], sources: &Sources, file: FileId) -> Option<Failure> {
    let lines = sources.lines(file).map(|line| line.trimmed());
    let mut recorded = lines.filter(|line| !matches!(line.bytes, [] | [b'#', ..]));
    let (mut index, mut end) = (0, Span::new(file, 0..0));
    let (span, label) = loop {
        match (recorded.next(), trace.get(index).map(line)) {
            (None, None) => return None,
            (Some(old), Some(new)) if says_the_same(old, &new) => {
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
