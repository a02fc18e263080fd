//! A record of the findings that a project has decided to live with.
//!
//! The file is a sorted table with a row for each finding and no totals or line numbers, so that
//! two branches that mend different findings change different rows.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Write};

use trigc_diagnostics::{Diagnostic, FileId, STALE_BASELINE_ENTRY, Span, Spanned, quote, table};

use crate::Report;
use crate::identity::{Identity, cell};

const FIRST_LINE: &str = "// trigc baseline 1";
const COLUMNS: &str = "file\ttrigger\trule\ttext\tcontext";

/// Known findings. In every method `paths` holds, for each source of the report, its path from
/// the folder of the baseline.
#[derive(Clone, Debug, Default)]
pub struct Baseline {
    entries: Vec<Spanned<Identity>>,
}

/// A report's findings, compared with a baseline.
#[derive(Debug)]
pub struct Sifted {
    /// The findings that the baseline does not have.
    pub new: Vec<Diagnostic>,
    /// How many it has.
    pub known: usize,
    /// A finding for each entry that no longer applies.
    pub stale: Vec<Diagnostic>,
    /// The baseline without those entries.
    pub pruned: Baseline,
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
        let mut lines = trigc_diagnostics::lines(file, text.as_bytes()).map(|line| line.trimmed());
        let first = lines.find(|line| !line.bytes.is_empty());
        if first.is_none_or(|line| line.bytes != FIRST_LINE.as_bytes()) {
            let span = first.map_or(Span::new(file, 0..0), |line| line.span);
            let message = "this is not a baseline that this version of trigc can read";
            return Err(BaselineError { span, message });
        }
        let entry = |row: table::Row| {
            let [file, trigger, rule, marked, context] =
                ["file", "trigger", "rule", "text", "context"].map(|name| row.get(name).to_owned());
            if file.is_empty() || rule.is_empty() {
                let message = match text[row.span.range()].starts_with("<<<<<<<") {
                    true => "a merge conflict is left in the baseline",
                    false => "this row of the baseline lacks its tab-separated columns",
                };
                return Err(BaselineError { span: row.span, message });
            }
            Ok(Spanned::new(Identity { file, trigger, rule, text: marked, context }, row.span))
        };
        Ok(Self { entries: table::rows(file, text).map(entry).collect::<Result<_, _>>()? })
    }

    /// Replaces the entries of every path that the run `covered` with the findings shown.
    pub fn record(&mut self, report: &Report, paths: &[String], covered: &dyn Fn(&str) -> bool) {
        self.entries.retain(|entry| !covered(&entry.value.file));
        let found = report.shown().map(|finding| identity(report, paths, finding));
        self.entries.extend(found.map(|identity| Spanned::new(identity, Span::default())));
    }

    /// Pairs findings with entries. An entry is stale only if the run `covered` its path, and
    /// follows its finding to another file if its own `is_gone` or has lost the trigger.
    pub fn sift(
        &self,
        report: &Report,
        paths: &[String],
        covered: &dyn Fn(&str) -> bool,
        is_gone: &dyn Fn(&str) -> bool,
    ) -> Sifted {
        let mut findings: Vec<_> =
            report.findings.iter().map(|found| (identity(report, paths, found), found)).collect();
        let mut entries: Vec<_> = self.entries.iter().collect();
        let triggers: HashSet<_> = (report.trigger_map.iter())
            .map(|key| (path_of(paths, key.span), cell(key.value.as_bytes())))
            .collect();
        let was_renamed = |entry: &Identity| {
            let trigger = (entry.file.as_str(), entry.trigger.clone());
            !entry.trigger.is_empty() && !triggers.contains(&trigger)
        };
        // The surest pairs go first, so that of two alike it is the new one that is left over.
        pair(&mut findings, &mut entries, |_| true, |same| same.clone());
        let without_line = |it: &Identity| Identity { context: String::new(), ..it.clone() };
        pair(&mut findings, &mut entries, |_| true, without_line);
        let without_trigger = |it: &Identity| Identity { trigger: String::new(), ..it.clone() };
        pair(&mut findings, &mut entries, was_renamed, without_trigger);
        let read: HashSet<_> = paths.iter().map(String::as_str).collect();
        let was_moved = |entry: &Identity| match read.contains(entry.file.as_str()) {
            true => was_renamed(entry),
            false => is_gone(&entry.file),
        };
        let without_file = |it: &Identity| Identity { file: String::new(), ..it.clone() };
        pair(&mut findings, &mut entries, was_moved, without_file);

        entries.retain(|entry| covered(&entry.value.file));
        let stale_rows: HashSet<Span> = entries.iter().map(|entry| entry.span).collect();
        let kept = self.entries.iter().filter(|entry| !stale_rows.contains(&entry.span));
        Sifted {
            known: report.findings.len() - findings.len(),
            new: findings.into_iter().map(|(_, finding)| finding.clone()).collect(),
            stale: entries.into_iter().map(stale).collect(),
            pruned: Self { entries: kept.cloned().collect() },
        }
    }
}

/// Takes away each finding that has the `key` of a `usable` entry, and that entry with it.
fn pair(
    findings: &mut Vec<(Identity, &Diagnostic)>,
    entries: &mut Vec<&Spanned<Identity>>,
    usable: impl Fn(&Identity) -> bool,
    key: impl Fn(&Identity) -> Identity,
) {
    if findings.is_empty() {
        return;
    }
    let mut waiting: HashMap<Identity, Vec<usize>> = HashMap::new();
    for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| usable(&entry.value)) {
        waiting.entry(key(&entry.value)).or_default().push(index);
    }
    let mut unpaired = vec![true; entries.len()];
    findings.retain(|(identity, _)| {
        let partner = waiting.get_mut(&key(identity)).and_then(Vec::pop);
        partner.inspect(|&index| unpaired[index] = false).is_none()
    });
    let mut unpaired = unpaired.into_iter();
    entries.retain(|_| unpaired.next() == Some(true));
}

fn identity(report: &Report, paths: &[String], finding: &Diagnostic) -> Identity {
    Identity::of(report, finding, path_of(paths, finding.span))
}

fn path_of(paths: &[String], span: Span) -> &str {
    paths.get(span.file.0 as usize).map_or("", String::as_str)
}

fn stale(entry: &Spanned<Identity>) -> Diagnostic {
    let Identity { file, rule, .. } = &entry.value;
    let message = format!("{} no longer has this {} finding", quote(file), quote(rule));
    Diagnostic::new(STALE_BASELINE_ENTRY, entry.span, message)
        .label("this entry would hide the mistake if it came back")
        .help("`trigc check --prune-baseline` removes such entries")
}

/// The text of the file.
impl fmt::Display for Baseline {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{FIRST_LINE}")?;
        writeln!(out, "// Findings that `trigc check` leaves out. Delete a row to see it again.")?;
        writeln!(out, "{COLUMNS}")?;
        let mut entries: Vec<_> = self.entries.iter().map(|entry| &entry.value).collect();
        entries.sort();
        for rows in entries.chunk_by(|a, b| a.file == b.file) {
            // Git merges changes to rows that an unchanged line keeps apart.
            out.write_char('\n')?;
            for Identity { file, trigger, rule, text, context } in rows {
                writeln!(out, "{file}\t{trigger}\t{rule}\t{text}\t{context}")?;
            }
        }
        Ok(())
    }
}
