//! Every finding of `check`, with its source and its rule's page.

use std::collections::BTreeMap;

use serde::Serialize;
use trigc_diagnostics::{Diagnostic, Rule, Safety, Source, Sources, Span};
use trigc_report::Report;

use super::entries::{Entries, EntryId};
use super::prose::Prose;
use super::{Line, shown};
use crate::{View, ViewId};

/// How many bytes of a line are shown before a mark, in it and after it.
const CONTEXT: usize = 240;
/// Past this many bytes into a line, a column is counted without decoding the line.
const LONGEST_DECODED: usize = 4096;

#[derive(Serialize)]
pub(super) struct Finding {
    rule: &'static str,
    severity: &'static str,
    message: String,
    label: Option<String>,
    help: Option<String>,
    excerpt: Excerpt,
    related: Vec<(String, Excerpt)>,
    fix: Option<&'static str>,
    harmless: bool,
    /// Those that it lies in. One finding may stand for the same mistake in many.
    entries: Vec<EntryId>,
    view: Option<ViewId>,
}

#[derive(Serialize)]
struct Excerpt {
    #[serde(flatten)]
    line: Line,
    /// The line before the span, the span's part of it, and the rest.
    text: [String; 3],
    /// Where the span starts and ends in an editor: a line from 1, and UTF-16 units from 0.
    range: [(u32, u32); 2],
}

#[derive(Serialize)]
pub(super) struct Explanation {
    summary: &'static str,
    page: Vec<Prose>,
}

/// In the report's order, with its notes whether or not it shows them.
pub(super) fn list(report: &Report, views: &[View], entries: &Entries) -> Vec<Finding> {
    let (sources, owners) = (report.sources, entries.owners());
    let starts: BTreeMap<_, _> = views
        .iter()
        .enumerate()
        .map(|(id, it)| ((it.span.file, it.span.start), ViewId(id)))
        .collect();
    // Outside every entry, it is in the view that begins before it, or else in its file's first.
    let view_at = |Span { file, start, .. }| {
        let before = starts.range((file, 0)..=(file, start)).next_back();
        before.or(starts.range((file, start)..=(file, u32::MAX)).next()).map(|(_, &view)| view)
    };
    let finding = |it: &Diagnostic| {
        let mut inside: Vec<_> = it.places().filter_map(|span| owners.at(span)).collect();
        inside.sort_unstable();
        inside.dedup();
        let related = it.related.iter();
        Finding {
            rule: it.rule.name,
            severity: it.severity.name(),
            message: shown(&it.message),
            label: it.label.as_deref().map(shown),
            help: it.help.as_deref().map(shown),
            excerpt: Excerpt::new(sources, it.span),
            related: related
                .map(|it| (shown(&it.message), Excerpt::new(sources, it.span)))
                .collect(),
            fix: it
                .fix
                .as_ref()
                .map(|it| if it.safety == Safety::Safe { "safe" } else { "unsafe" }),
            harmless: it.is_harmless,
            entries: inside,
            view: owners.at(it.span).and_then(|id| entries.all[id.0].view).or(view_at(it.span)),
        }
    };
    report.findings.iter().map(finding).collect()
}

pub(super) fn explanations(
    report: &Report,
    explain: &dyn Fn(&Rule) -> Option<String>,
) -> BTreeMap<&'static str, Explanation> {
    let mut pages = BTreeMap::new();
    for rule in report.findings.iter().map(|finding| finding.rule) {
        pages.entry(rule.name).or_insert_with(|| Explanation {
            summary: rule.summary,
            page: Prose::parse(&explain(rule).unwrap_or_default()),
        });
    }
    pages
}

impl Excerpt {
    fn new(sources: &Sources, span: Span) -> Self {
        let (source, line) = (&sources[span.file], Line::of(sources, span));
        let (first, bytes) = source.line(line.line).unwrap_or((span.start, &[]));
        let last = first + bytes.len() as u32;
        let whole = |offset: u32| source.before(offset.min(last)).bytes.max(first);
        let (start, end) = (whole(span.start), whole(span.end));
        let most = |from: u32| whole(from.saturating_add(CONTEXT as u32));
        let parts = [
            [whole(start.saturating_sub(CONTEXT as u32)), start],
            [start, end.min(most(start))],
            [end, most(end)],
        ];
        let text = parts.map(|[start, end]| shown(&sources.text(Span { start, end, ..span })));
        Self { line, text, range: [span.start, span.end].map(|at| position(source, at)) }
    }
}

/// A byte that is no character is shown as an escape, which is longer than the ruler counts.
fn position(source: &Source, offset: u32) -> (u32, u32) {
    let number = source.line_number(offset);
    let (first, line) = source.line(number).unwrap_or((offset, &[]));
    let before = &line[..line.len().min((offset - first) as usize)];
    let column = match before.len() {
        ..LONGEST_DECODED => source.charset().decode(before).encode_utf16().count() as u32,
        _ => source.before(offset).utf16_units - source.before(first).utf16_units,
    };
    (number, column)
}
