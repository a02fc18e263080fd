//! A finding, apart from the sources that it points into.

use std::fmt;

use trigc_diagnostics::{self as diagnostics, Diagnostic, Sources, printable, text};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// Probably a mistake.
    Warning,
    /// A mistake, which keeps the scripts from building.
    Error,
}

/// A mistake in a script. Its texts hold no control characters, so any screen can show them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// The name that `trigc explain` takes.
    pub rule: &'static str,
    /// What is wrong.
    pub message: String,
    /// What follows from it in play; empty if the message says it all.
    pub label: String,
    /// What to do about it; empty if there is no advice.
    pub help: String,
    /// The name of its source.
    pub file: String,
    /// From 1. In a [`DgTrigger`](crate::DgTrigger) it counts the commands, and 0 is the header.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// The text of that line.
    pub excerpt: String,
}

impl Finding {
    pub(crate) fn new(found: &Diagnostic, sources: &Sources) -> Self {
        let source = &sources[found.span.file];
        let position = source.position(found.span.start);
        let shown = |words: Option<&str>| printable(words.unwrap_or_default()).into_owned();
        let excerpt = source.line(position.line).map(|line| text(line.1.trim_ascii_end()));
        Self {
            severity: match found.severity {
                diagnostics::Severity::Note => Severity::Note,
                diagnostics::Severity::Warning => Severity::Warning,
                _ => Severity::Error,
            },
            rule: found.rule.name,
            message: shown(Some(&found.message)),
            label: shown(found.label.as_deref()),
            help: shown(found.help.as_deref()),
            file: shown(Some(&source.name)),
            line: position.line,
            column: position.column,
            excerpt: shown(excerpt.as_deref()),
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// On one line, without its label and help.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, severity, rule, message, .. } = self;
        write!(f, "{file}:{line}:{column}: {severity}[{rule}]: {message}")
    }
}
