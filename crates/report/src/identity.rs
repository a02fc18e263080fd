//! What makes a finding the same one after its file has been edited.
//!
//! Line numbers move and messages get reworded, so neither takes part.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::Hasher;

use bstr::ByteSlice;
use fnv::FnvHasher;
use trigc_diagnostics::{
    Charset, Diagnostic, Encoding, Rule, Source, Span, ascii_outline, printable,
};

use crate::Report;

/// How many bytes of the marked text, and of its line on each side, are looked at.
const MARKED: usize = 80;
const AROUND: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Identity {
    pub file: String,
    /// Empty outside any trigger.
    pub trigger: String,
    pub rule: String,
    /// The marked text, with each run of white space as one space.
    pub text: String,
    /// A checksum of the line, which only tells apart findings that are otherwise alike.
    pub context: String,
}

impl Identity {
    pub(crate) fn of(report: &Report, finding: &Diagnostic, file: &str) -> Self {
        Self::at(report, finding.rule, finding.span, file)
    }

    pub(crate) fn at(report: &Report, rule: &Rule, span: Span, file: &str) -> Self {
        let source = &report.sources[span.file];
        let (line_start, line) = source.line(source.line_number(span.start)).unwrap_or_default();
        let start = (span.start.saturating_sub(line_start) as usize).min(line.len());
        let marked = line[start..(start + span.range().len()).min(line.len())].trim_ascii_start();
        let charset = source.charset();
        let marked = match charset == Charset::UTF8 && source.first_undecoded().is_none() {
            // Stored baselines and fingerprints have a cut character as U+FFFD.
            true => marked[..marked.len().min(MARKED)].to_str_lossy(),
            false => charset.decode(charset.clip(marked, MARKED)),
        };
        let around = stored_around(source, line, start);
        let mut checksum = FnvHasher::default();
        words(&around).for_each(|word| checksum.write(word));
        Self {
            file: cell(file.as_bytes()),
            trigger: cell(report.trigger_map.trigger_at(span).unwrap_or_default().as_bytes()),
            rule: rule.name.to_owned(),
            text: cell(marked.as_bytes()),
            context: format!("{:08x}", checksum.finish() as u32),
        }
    }

    /// What stays the same when the bytes of its names are decoded in another way. The checksum of
    /// the line still tells those names apart.
    pub(crate) fn in_any_encoding(&self) -> Self {
        let outline = ascii_outline(&self.trigger);
        // Keys that differed only in such bytes were once told apart by a suffix.
        let trigger = match outline.split_once('#') {
            Some((key, _)) if !key.is_ascii() => key.to_owned(),
            _ => outline,
        };
        Self { trigger, text: ascii_outline(&self.text), ..self.clone() }
    }
}

/// The stored bytes of a line on each side of `start`.
fn stored_around(source: &Source, line: &[u8], start: usize) -> Vec<u8> {
    let (before, after) = line.split_at(start);
    let [before, after] = match source.encoding {
        Encoding::Declared(charset) => {
            let reach = AROUND * char::MAX_LEN_UTF8;
            [&before[start.saturating_sub(reach)..], &after[..after.len().min(reach)]]
                .map(|side| charset.encode(&side.to_str_lossy()).into_owned().into())
        }
        _ => [before, after].map(Cow::Borrowed),
    };
    [&before[before.len().saturating_sub(AROUND)..], &after[..after.len().min(AROUND)]].concat()
}

fn words(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Text that fits a cell of a table, and reads back the same.
pub(crate) fn cell(bytes: &[u8]) -> String {
    printable(bstr::join(" ", words(bytes)).to_str_lossy().trim()).into_owned()
}

/// Each finding that is shown, with a fingerprint that no other in the report has.
pub(crate) fn fingerprinted<'a>(
    report: &Report<'a>,
) -> impl Iterator<Item = (&'a Diagnostic, String)> {
    let mut seen = HashMap::new();
    report.shown().map(move |finding| {
        let Identity { file, trigger, rule, text, context: _ } =
            Identity::of(report, finding, &report.sources[finding.span.file].name);
        let mut hasher = FnvHasher::default();
        hasher.write([file, trigger, rule, text].join("\t").as_bytes());
        let repeat: &mut u64 = seen.entry(hasher.finish()).or_default();
        *repeat += 1;
        hasher.write(&repeat.to_le_bytes());
        (finding, format!("{:016x}", hasher.finish()))
    })
}
