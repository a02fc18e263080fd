//! What makes a finding the same one after its file has been edited.
//!
//! Line numbers move and messages get reworded, so neither takes part.

use std::collections::HashMap;
use std::hash::Hasher;

use bstr::ByteSlice;
use fnv::FnvHasher;
use trigc_diagnostics::{Diagnostic, Rule, Span, printable};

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
        let around = &line[start.saturating_sub(AROUND)..(start + AROUND).min(line.len())];
        let mut checksum = FnvHasher::default();
        words(around).for_each(|word| checksum.write(word));
        Self {
            file: cell(file.as_bytes()),
            trigger: cell(report.trigger_map.trigger_at(span).unwrap_or_default().as_bytes()),
            rule: rule.name.to_owned(),
            text: cell(&marked[..marked.len().min(MARKED)]),
            context: format!("{:08x}", checksum.finish() as u32),
        }
    }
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
