//! The source of each trigger and item, and whose a place in the source is.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{FileId, Sources, Span};
use trigc_ir::level::{Level, Subject};

/// How much of one stretch is shown.
const MOST_LINES: u32 = 1000;

/// Some dialects spread a definition over rows that lie far apart.
pub(crate) fn stretches(level: &Level, subject: Subject) -> Vec<Span> {
    match subject {
        Subject::Trigger(id) => {
            [&[level.triggers[id].span], &level.triggers[id].parts[..]].concat()
        }
        Subject::Item(id) => {
            let item = &level.items[id];
            let uses = item.facts.iter().chain(item.behaviour.iter().flat_map(|it| it.uses()));
            item.span.into_iter().chain(uses.map(|it| it.span)).collect()
        }
    }
}

/// The lines that some stretches touch, in order and once each.
pub(crate) fn lines(sources: &Sources, stretches: &[Span]) -> Vec<(FileId, u32)> {
    let of_span = |&span: &Span| {
        let first = sources.line_number(span);
        let last = sources[span.file].line_number(span.end.saturating_sub(1).max(span.start));
        (first..=last.min(first + MOST_LINES - 1)).map(move |line| (span.file, line))
    };
    let mut lines: Vec<_> = stretches.iter().flat_map(of_span).collect();
    lines.sort_unstable();
    lines.dedup();
    lines
}

/// Finds the definition that a span lies in, or else one that shares its line.
pub(crate) struct Owners<'a, T> {
    sources: &'a Sources,
    by_start: Vec<(Span, T)>,
    by_line: FxHashMap<(FileId, u32), T>,
}

impl<'a, T: Copy> Owners<'a, T> {
    /// Where two claim the same source, the first has it.
    pub(crate) fn new(sources: &'a Sources, claims: impl Iterator<Item = (Span, T)>) -> Self {
        let (mut by_start, mut by_line) = (Vec::from_iter(claims), FxHashMap::default());
        for &(span, owner) in &by_start {
            lines(sources, &[span])
                .into_iter()
                .for_each(|it| _ = by_line.entry(it).or_insert(owner));
        }
        by_start.sort_by_key(|(span, _)| (span.file, span.start));
        by_start.dedup_by(|(inner, _), (outer, _)| outer.contains(*inner));
        Self { sources, by_start, by_line }
    }

    pub(crate) fn at(&self, span: Span) -> Option<T> {
        let start = |span: Span| (span.file, span.start);
        let after = self.by_start.partition_point(|it| start(it.0) <= start(span));
        let around = self.by_start[..after].last().filter(|it| it.0.contains(span.before()));
        let beside = || self.by_line.get(&(span.file, self.sources.line_number(span))).copied();
        around.map(|it| it.1).or_else(beside)
    }
}
