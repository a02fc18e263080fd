//! The `human` and `short` formats.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::io::{self, Write};

use ariadne::{Color, Fmt};
use trigc_diagnostics::{Diagnostic, Severity, printable};

use crate::Report;
use crate::excerpt::{self, Mark};
use crate::prose::{counted, place};

/// How many findings with the very same message are drawn before the rest are folded.
const SAME_MESSAGE: usize = 10;
/// The same, for one rule in one file.
const SAME_RULE: usize = 50;
/// How many related places are drawn for one finding.
const RELATED: usize = 5;
/// How many places a fold names.
const FOLDED_PLACES: usize = 3;

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut by_message = HashMap::new();
    let mut by_rule = HashMap::new();
    let mut folded: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for finding in report.shown() {
        let rule = finding.rule.name;
        let same_message = by_message.entry((rule, &finding.message)).or_insert(0);
        let same_rule = by_rule.entry((rule, finding.span.file)).or_insert(0);
        if *same_message < SAME_MESSAGE && *same_rule < SAME_RULE {
            *same_message += 1;
            *same_rule += 1;
            write_finding(report, finding, out)?;
        } else {
            folded.entry((rule, finding.severity.name())).or_default().push(finding);
        }
    }
    folded.values().try_for_each(|repeats| write_fold(report, repeats, out))
}

pub(crate) fn write_short(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    report.shown().try_for_each(|finding| {
        let (place, title) = (place(report.sources, finding.span), title(report, finding));
        writeln!(out, "{place}: {title}: {}", printable(&finding.message))
    })
}

fn write_finding(report: &Report, finding: &Diagnostic, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}: {}", title(report, finding), printable(&finding.message))?;
    let color = |color| report.color.then_some(color);
    let primary = Mark {
        span: finding.span,
        message: finding.label.as_deref(),
        color: color(color_of(finding.severity)),
    };
    let related = finding.related.iter().take(RELATED).map(|related| Mark {
        span: related.span,
        message: Some(&related.message),
        color: color(Color::Blue),
    });
    let marks: Vec<Mark> = std::iter::once(primary).chain(related).collect();
    excerpt::write(report.sources, &marks, color(Color::Fixed(246)), out)?;
    if finding.related.len() > RELATED {
        writeln!(out, "  and {}", counted(finding.related.len() - RELATED, "more place"))?;
    }
    if let Some(help) = &finding.help {
        writeln!(out, "  {}: {}", "help".fg(color(Color::Green)), printable(help))?;
    }
    writeln!(out)
}

fn write_fold(report: &Report, repeats: &[&Diagnostic], out: &mut dyn Write) -> io::Result<()> {
    let Some(first) = repeats.first() else { return Ok(()) };
    writeln!(out, "{}: {} more like those above", title(report, first), repeats.len())?;
    for finding in repeats.iter().take(FOLDED_PLACES) {
        writeln!(out, "  {}", place(report.sources, finding.span))?;
    }
    if repeats.len() > FOLDED_PLACES {
        writeln!(out, "  … `--format short` lists them all")?;
    }
    writeln!(out)
}

/// `error[rule-name]`.
fn title(report: &Report, finding: &Diagnostic) -> String {
    let title = format_args!("{}[{}]", finding.severity.name(), finding.rule.name);
    paint(report, finding.severity, title)
}

pub(crate) fn paint(report: &Report, severity: Severity, text: impl Display) -> String {
    text.fg(report.color.then_some(color_of(severity))).to_string()
}

fn color_of(severity: Severity) -> Color {
    match severity {
        Severity::Note => Color::Cyan,
        Severity::Warning => Color::Yellow,
        Severity::Error | Severity::Fatal => Color::Red,
    }
}
