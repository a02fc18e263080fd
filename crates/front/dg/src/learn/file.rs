//! The text of a vocabulary file, in which learnt rows and the builder's own stand together.
//!
//! A learnt row ends in a checksum of its cells. One that has none, or has been edited since, is the
//! builder's, and is never changed or dropped.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashSet;

const COLUMNS: [&str; 13] = [
    "table", "name", "of", "letter", "params", "gives", "effect", "filter", "takes", "meaning",
    "words", "doc", MARK,
];
const MARK: &str = "learnt";
/// Starts a comment that is written anew each time.
const OURS: &str = "//:";
const PREFACE: &str = "\
//: How this MUD differs from its target, as `trigc init --engine` read it from the source.
//: Add rows or edit these. Another run replaces only the rows that it wrote and you left alone.
";

/// A row's cells by column.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Cells(BTreeMap<&'static str, String>);

impl Cells {
    pub(super) fn new(table: &str, name: &str, of: &str) -> Self {
        Self::default().with("table", table).with("name", name).with("of", of)
    }

    pub(super) fn with(mut self, column: &'static str, cell: &str) -> Self {
        self.0.insert(column, cell.trim().to_owned());
        self
    }

    fn get(&self, column: &str) -> &str {
        self.0.get(column).map_or("", String::as_str)
    }

    /// Rows with the same key are about the same word.
    pub(super) fn key(&self) -> [String; 4] {
        let of = if self.get("table") == "player-command" { "" } else { self.get("of") };
        [self.get("table"), self.get("name"), of, self.get("letter")].map(str::to_ascii_lowercase)
    }
}

pub(super) fn write(learnt: &[Cells], missed: &[String], earlier: &str) -> (String, usize) {
    let earlier = earlier.trim_start_matches('\u{feff}').split(['\n', '\r']);
    let mut own: Vec<_> =
        earlier.filter(|it| !it.trim().is_empty() && !it.starts_with(OURS)).collect();
    let header = own.iter().position(|line| !line.starts_with("//")).map(|at| own.remove(at));
    // The builder's rows keep their meaning only under their own columns.
    let mut columns: Vec<_> =
        header.into_iter().flat_map(|it| it.split('\t')).map(str::trim).collect();
    let lacking: Vec<_> = COLUMNS.into_iter().filter(|it| !columns.contains(it)).collect();
    columns.extend(lacking);
    let mark_at = columns.iter().position(|it| *it == MARK).unwrap_or_default();

    own.retain(|line| {
        let cells: Vec<_> = line.split('\t').map(str::trim).collect();
        cells.get(mark_at).is_none_or(|mark| *mark != checksum(&cells, mark_at))
    });
    let read = |line: &&str| {
        let cells = columns.iter().zip(line.split('\t'));
        let known = cells.filter_map(|(column, cell)| {
            Some((COLUMNS.into_iter().find(|it| it == column)?, cell))
        });
        known.fold(Cells::default(), |entry, (column, cell)| entry.with(column, cell)).key()
    };
    let replaced: FxHashSet<_> = own.iter().map(read).collect();

    let mut text = PREFACE.to_owned();
    missed.iter().for_each(|gap| _ = writeln!(text, "{OURS} Not found: {gap}."));
    _ = writeln!(text, "{}", columns.join("\t"));
    let mut table = "";
    for entry in learnt.iter().filter(|it| !replaced.contains(&it.key())) {
        if std::mem::replace(&mut table, entry.get("table")) != entry.get("table") {
            text.push('\n');
        }
        let mut cells: Vec<_> = columns.iter().map(|column| entry.get(column)).collect();
        let mark = checksum(&cells, mark_at);
        cells[mark_at] = &mark;
        _ = writeln!(text, "{}", cells.join("\t").trim_end());
    }
    _ = writeln!(text, "\n{OURS} Your own rows, which win over those above.");
    own.iter().for_each(|line| _ = writeln!(text, "{line}"));
    (text, own.iter().filter(|line| !line.starts_with("//")).count())
}

/// It starts with a letter, so that a spreadsheet does not take it for a number.
fn checksum(cells: &[&str], mark_at: usize) -> String {
    let mut sum = crc32fast::Hasher::new();
    for (at, cell) in
        cells.iter().enumerate().filter(|(at, cell)| *at != mark_at && !cell.is_empty())
    {
        sum.update(format!("{at}\t{cell}\t").as_bytes());
    }
    format!("x{:06x}", sum.finalize() >> 8)
}
