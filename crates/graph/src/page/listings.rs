//! The lines of source that the page shows, each held once.

use std::collections::BTreeMap;

use serde::Serialize;
use trigc_diagnostics::{FileId, Sources, Span};

use super::shown;
use crate::excerpts;

const LONGEST_LINE: usize = 600;

/// One for each source, in order.
#[derive(Serialize)]
pub(super) struct Listings(Vec<Listing>);

#[derive(Serialize)]
struct Listing {
    name: String,
    lines: BTreeMap<u32, String>,
}

/// A file, and the first and last of some lines that follow each other.
pub(super) type Passage = (u32, u32, u32);

impl Listings {
    pub(super) fn new(sources: &Sources) -> Self {
        let empty = |name| Listing { name: shown(name), lines: BTreeMap::new() };
        Self(sources.iter().map(|(_, source)| empty(&source.name)).collect())
    }

    /// Takes in the lines that some stretches touch.
    pub(super) fn quote(&mut self, sources: &Sources, stretches: &[Span]) -> Vec<Passage> {
        let lines = excerpts::lines(sources, stretches);
        for &(file, number) in &lines {
            let listing = &mut self.0[file.0 as usize];
            listing.lines.entry(number).or_insert_with(|| line(sources, file, number));
        }
        let runs = lines.chunk_by(|one, next| (one.0, one.1 + 1) == *next);
        runs.map(|run| (run[0].0.0, run[0].1, run[run.len() - 1].1)).collect()
    }
}

fn line(sources: &Sources, file: FileId, number: u32) -> String {
    let (source, charset) = (&sources[file], sources[file].charset());
    let whole = source.line(number).map_or(&[][..], |(_, bytes)| bytes);
    let start = charset.clip(whole, LONGEST_LINE);
    shown(&charset.decode(start)) + if start.len() < whole.len() { "…" } else { "" }
}
