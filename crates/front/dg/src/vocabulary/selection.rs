//! Which built-in rows a fork has. Its vocabulary files say so before any row is read.

use rustc_hash::FxHashSet;
use trigc_diagnostics::table::{Mistake, Read, Row, Spelt};
use trigc_diagnostics::{Findings, quote};
use trigc_ir::Job;

use super::load::Table;
use crate::rules;
use crate::target::Target;

/// A built-in row: its table, its owner, holder, audience or set if it has one, and its name.
type Key = (Table, String, String);

#[derive(Default)]
pub(crate) struct Selection {
    /// What an `engine` row names.
    pub(crate) target: Option<Target>,
    with: FxHashSet<Key>,
    without: FxHashSet<Key>,
}

impl Selection {
    /// Mistakes are reported when the files are read again, for their words.
    pub(crate) fn of(job: &Job<'_>) -> Self {
        let mut selection = Self::default();
        job.read_vocabulary(rules::BAD_VOCABULARY, &mut Findings::default(), |row| {
            selection.add(row.word("table")?, row)
        });
        selection
    }

    pub(super) fn add(&mut self, table: Table, row: &Row<'_>) -> Read<()> {
        let name = row.cell("name");
        let key = || -> Read<Key> {
            let mut words = row.words("of");
            let table = Table::read(words.next().unwrap_or(row.cell("of")))?;
            Ok(key(table, words.next().map_or("", |word| word.value), name.value))
        };
        match table {
            Table::With => _ = self.with.insert(key()?),
            Table::Without => _ = self.without.insert(key()?),
            Table::Engine => {
                let unknown = || {
                    Mistake::new(name.span, format!("{} is not a target", quote(name.value)))
                        .help(format!("write one of: {}", Target::ALL.map(Target::name).join(", ")))
                };
                self.target = Some(Target::named(name.value).ok_or_else(unknown)?);
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn adds(&self, table: Table, of: &str, name: &str) -> bool {
        lists(&self.with, table, of, name)
    }

    pub(super) fn drops(&self, table: Table, of: &str, name: &str) -> bool {
        lists(&self.without, table, of, name)
    }
}

fn key(table: Table, of: &str, name: &str) -> Key {
    (table, of.to_ascii_lowercase(), name.to_ascii_lowercase())
}

fn lists(keys: &FxHashSet<Key>, table: Table, of: &str, name: &str) -> bool {
    let forms = [(of, name), (of, "*"), ("", name), ("", "*")];
    !keys.is_empty() && forms.into_iter().any(|(of, name)| keys.contains(&key(table, of, name)))
}
