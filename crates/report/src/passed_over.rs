//! What a search of folders left out on purpose.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use trigc_diagnostics::printable;

use crate::Report;

/// How many names a line gives, unless notes are shown.
const MOST_NAMED: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct PassedOver {
    /// A file, a folder with a `/` after it, or a pattern such as `*.png`.
    pub name: String,
    pub reason: Omission,
}

/// Why something was passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Omission {
    Excluded,
    Gitignored,
    Reference,
    HiddenOrBackup,
    NoScript,
    OtherKind,
}

impl Omission {
    fn words(self) -> &'static str {
        match self {
            Self::Excluded => "excluded in trigc.toml",
            Self::Gitignored => "ignored by .gitignore",
            Self::Reference => "references",
            Self::HiddenOrBackup => "hidden or backups",
            Self::NoScript => "holding no script",
            Self::OtherKind => "other kinds of file",
        }
    }
}

/// Writes a line for each reason.
pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut by_reason: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for PassedOver { name, reason } in report.passed_over {
        by_reason.entry(*reason).or_default().push(name);
    }
    for (reason, mut names) in by_reason {
        let rest = match names.len().saturating_sub(MOST_NAMED) {
            more @ 1.. if !report.show_notes => {
                names.truncate(MOST_NAMED);
                format!(" and {more} more")
            }
            _ => String::new(),
        };
        let names = names.join(", ");
        writeln!(out, "  passed over as {}: {}{rest}", reason.words(), printable(&names))?;
    }
    Ok(())
}
