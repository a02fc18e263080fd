//! A diff for a terminal, a pull request or a program.

use std::io::{self, Write};

use serde_json::{Value, json};
use trigc_diagnostics::printable;

use super::{Change, Diff, Finding, Kind, LostWin, Mark};
use crate::show::write_heading;

/// How many unchanged lines stand on each side of a changed one.
const CONTEXT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Human,
    Markdown,
    Json,
}

impl Diff {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        if format == Format::Json {
            return writeln!(
                out,
                "{}",
                trigc_diagnostics::printable_json(&format!("{:#}", self.to_json()))
            );
        }
        let lost = || self.lost_wins.iter().map(|it| format!("{}: {}", it.title, it.message));
        let lists =
            [("New findings", &self.new_findings), ("Findings that are gone", &self.gone_findings)];
        let lists = lists.into_iter().filter(|(_, findings)| !findings.is_empty());
        let lists = lists.map(|(heading, findings)| (heading, findings.iter().map(Finding::line)));
        if format == Format::Markdown {
            writeln!(out, "**{}**", self.summary())?;
            if !self.lost_wins.is_empty() {
                write_fenced("text", lost(), out)?;
            }
            for change in &self.changes {
                let place = change.location.iter().map(|it| format!(" ({it})")).collect::<String>();
                let heading = format!("@@ {}{place} @@", change.heading());
                write_fenced("diff", [heading].into_iter().chain(change.excerpt()), out)?;
            }
            for (heading, lines) in lists {
                writeln!(out, "\n{heading}:")?;
                write_fenced("text", lines, out)?;
            }
            return Ok(());
        }
        for change in &self.changes {
            write_heading(&change.heading(), change.location.as_deref(), out)?;
            change.excerpt().try_for_each(|line| writeln!(out, "{}", printable(&line)))?;
            writeln!(out)?;
        }
        for (heading, mut lines) in lists {
            writeln!(out, "{heading}:")?;
            lines.try_for_each(|line| writeln!(out, "  {}", printable(&line)))?;
            writeln!(out)?;
        }
        lost().try_for_each(|line| writeln!(out, "{}\n", printable(&line)))?;
        writeln!(out, "{}", self.summary())
    }

    fn to_json(&self) -> Value {
        let change = |it: &Change| {
            let ([before, after], kind) = (&it.listings, it.kind.word());
            json!({"kind": kind, "what": it.what, "name": it.name, "before": before, "after": after})
        };
        let finding = |it: &Finding| {
            let Finding { rule, severity, message, file, line } = it;
            let severity = severity.name();
            json!({"rule": rule, "severity": severity, "message": message, "file": file, "line": line})
        };
        let [new, gone] = [&self.new_findings, &self.gone_findings]
            .map(|findings| findings.iter().map(finding).collect::<Value>());
        let lost = |it: &LostWin| json!({"file": it.file, "unit": it.unit, "message": it.message});
        let lost: Value = self.lost_wins.iter().map(lost).collect();
        let changes: Value = self.changes.iter().map(change).collect();
        json!({"changes": changes, "findings": {"new": new, "gone": gone}, "unwinnable": lost})
    }

    pub fn summary(&self) -> String {
        if self.is_empty() {
            return "No change in meaning.".to_owned();
        }
        let count = |kind: Kind| self.changes.iter().filter(|it| it.kind == kind).count();
        let [added, removed, changed] = [Kind::Added, Kind::Removed, Kind::Changed].map(count);
        let (new, gone) = (self.new_findings.len(), self.gone_findings.len());
        format!(
            "{added} added, {removed} removed, {changed} changed. Findings: {new} new, {gone} gone."
        )
    }
}

/// In a fence that no line can close, so that nothing in a script becomes markup.
fn write_fenced(
    language: &str,
    lines: impl Iterator<Item = String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let body = lines.map(|line| format!("{}\n", printable(&line))).collect::<String>();
    let longest = body.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    writeln!(out, "\n{fence}{language}\n{body}{fence}")
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Changed => "changed",
        }
    }
}

impl Change {
    pub fn heading(&self) -> String {
        let noun = if self.title.starts_with(self.what) {
            String::new()
        } else {
            format!("{} ", self.what)
        };
        format!("{} {noun}{}", self.kind.word(), self.title)
    }

    /// The changed lines and a few around them.
    pub fn excerpt(&self) -> impl Iterator<Item = String> {
        let is_near = |index: usize| {
            let near =
                self.lines.iter().take(index + CONTEXT + 1).skip(index.saturating_sub(CONTEXT));
            near.into_iter().any(|line| line.0 != Mark::Same)
        };
        self.lines.iter().enumerate().filter_map(move |(index, (mark, text))| match mark {
            Mark::Old => Some(format!("- {text}")),
            Mark::New => Some(format!("+ {text}")),
            Mark::Same if is_near(index) => Some(format!("  {text}")),
            Mark::Same => (index == 0 || is_near(index - 1)).then(|| "  …".to_owned()),
        })
    }
}

impl Finding {
    pub fn line(&self) -> String {
        let Self { rule, severity, message, file, line } = self;
        format!("{}[{rule}] {file}:{line}: {message}", severity.name())
    }
}
