//! A record of the findings that a project has decided to live with.
//!
//! The file is a sorted table with a row for each finding and no totals or line numbers, so that
//! two branches that fix different findings change different rows. Version 2 adds the column
//! `sketch`. A row without it was written as version 1, whatever the file's first line says now.

mod comparison;
mod sketch;

use std::fmt::{self, Write};

use trigc_diagnostics::{FileId, Span, lines, table};

use crate::identity::Identity;
pub use comparison::{Comparison, Layout, Update};
use sketch::Sketch;

const HEADING: &str = "// trigc baseline ";
const VERSION: u32 = 2;
const ADVICE: &str = "// Findings that `trigc check` leaves out. Delete a row to see it again.";
const COLUMNS: [&str; 6] = ["file", "trigger", "rule", "text", "context", "sketch"];

/// Known findings.
#[derive(Clone, Debug, Default)]
pub struct Baseline {
    entries: Vec<RecordedFinding>,
    /// The user's comments below the last row.
    closing_comments: Vec<String>,
}

#[derive(Clone, Debug)]
struct RecordedFinding {
    identity: Identity,
    /// `None` in a row of version 1.
    sketch: Option<Sketch>,
    /// The user's comments above the row, which stay with it.
    comments: Vec<String>,
    span: Span,
}

/// A line that is no part of a baseline.
#[derive(Debug, PartialEq, Eq)]
pub struct BaselineError {
    pub span: Span,
    pub message: &'static str,
}

impl Baseline {
    /// Reads the text of `file`.
    pub fn parse(file: FileId, text: &str) -> Result<Self, BaselineError> {
        let written = lines(file, text.as_bytes()).map(|line| line.trimmed().span);
        let mut written = written.map(|span| (span, &text[span.range()]));
        let (span, first) =
            written.find(|(_, line)| !line.is_empty()).unwrap_or((Span::new(file, 0..0), ""));
        let version = first.strip_prefix(HEADING).and_then(|number| number.parse().ok());
        if !matches!(version, Some(1..=VERSION)) {
            let message = match first {
                "" => "this baseline is empty; restore it, or delete it and record it again",
                _ => "this is not a baseline that this version of trigc can read",
            };
            return Err(BaselineError { span, message });
        }
        let is_users =
            |line: &str| line.starts_with("//") && !line.starts_with(HEADING) && line != ADVICE;
        let mut comments = written.filter(|(_, line)| is_users(line)).peekable();

        let mut entries = Vec::new();
        for row in table::rows(file, text) {
            let cells = COLUMNS.map(|name| row.get(name).to_owned());
            // Git's union merge of two versions keeps the heading of each.
            if cells[..3] == COLUMNS[..3] {
                continue;
            }
            let [file, trigger, rule, marked, context, sketch] = cells;
            if file.is_empty() || rule.is_empty() {
                let message = match text[row.span.range()].starts_with("<<<<<<<") {
                    true => "a merge conflict is left in the baseline",
                    false => "this row of the baseline lacks its tab-separated columns",
                };
                return Err(BaselineError { span: row.span, message });
            }
            let above = std::iter::from_fn(|| comments.next_if(|(span, _)| *span < row.span));
            entries.push(RecordedFinding {
                identity: Identity { file, trigger, rule, text: marked, context },
                sketch: Sketch::parse(&sketch),
                comments: above.map(|(_, line)| line.to_owned()).collect(),
                span: row.span,
            });
        }
        Ok(Self { entries, closing_comments: comments.map(|(_, line)| line.to_owned()).collect() })
    }
}

/// The text of the file.
impl fmt::Display for Baseline {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{HEADING}{VERSION}\n{ADVICE}\n{}", COLUMNS.join("\t"))?;
        let mut entries = Vec::from_iter(&self.entries);
        entries.sort_by_key(|entry| &entry.identity);
        for rows in entries.chunk_by(|a, b| a.identity.file == b.identity.file) {
            // Git merges changes to rows that an unchanged line keeps apart.
            out.write_char('\n')?;
            for RecordedFinding { identity, sketch, comments, .. } in rows {
                comments.iter().try_for_each(|comment| writeln!(out, "{comment}"))?;
                let Identity { file, trigger, rule, text, context } = identity;
                write!(out, "{file}\t{trigger}\t{rule}\t{text}\t{context}")?;
                sketch.iter().try_for_each(|sketch| write!(out, "\t{sketch}"))?;
                out.write_char('\n')?;
            }
        }
        self.closing_comments.iter().try_for_each(|comment| writeln!(out, "{comment}"))
    }
}
