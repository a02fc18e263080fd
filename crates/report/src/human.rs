//! The `human` and `short` formats.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::io::{self, Write};

use ariadne::{Color, Fmt};
use trigc_diagnostics::{Diagnostic, Severity, printable};

use crate::Report;
use crate::excerpt::{Excerpts, Mark};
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
    let mut drawn = Vec::new();
    for finding in report.by_harm() {
        let rule = finding.rule.name;
        let same_message = by_message.entry((rule, &finding.message)).or_insert(0);
        let same_rule = by_rule.entry((rule, finding.span.file)).or_insert(0);
        if *same_message < SAME_MESSAGE && *same_rule < SAME_RULE {
            *same_message += 1;
            *same_rule += 1;
            drawn.push(finding);
        } else {
            folded.entry((rule, finding.severity.name())).or_default().push(finding);
        }
    }
    let spans = drawn.iter().flat_map(|finding| marks(finding)).map(|mark| mark.span);
    let excerpts = Excerpts::new(report.sources, spans, report.color);
    let first_harmless = drawn.iter().position(|finding| finding.is_harmless);
    for (index, finding) in drawn.iter().enumerate() {
        if index > 0 && Some(index) == first_harmless {
            writeln!(
                out,
                "As things stand, players would not notice the mistakes from here on.\n"
            )?;
        }
        write_finding(report, &excerpts, finding, out)?;
    }
    folded.values().try_for_each(|repeats| write_fold(report, repeats, out))
}

pub(crate) fn write_short(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    report.shown().try_for_each(|finding| {
        let (place, title) = (place(report.sources, finding.span), title(report, finding));
        writeln!(out, "{place}: {title}: {}", printable(&finding.message))
    })
}

fn marks(finding: &Diagnostic) -> impl Iterator<Item = Mark<'_>> {
    let message = finding.label.as_deref().unwrap_or("here");
    let own = Mark { span: finding.span, message, color: color_of(finding.severity) };
    let related = finding.related.iter().take(RELATED);
    let related =
        related.map(|it| Mark { span: it.span, message: &it.message, color: Color::Blue });
    std::iter::once(own).chain(related)
}

fn write_finding(
    report: &Report,
    excerpts: &Excerpts,
    finding: &Diagnostic,
    out: &mut dyn Write,
) -> io::Result<()> {
    let title = title(&Report { color: false, ..*report }, finding);
    excerpts.write(&title, &finding.message, &Vec::from_iter(marks(finding)), out)?;
    if finding.related.len() > RELATED {
        writeln!(out, "  and {}", counted(finding.related.len() - RELATED, "more place"))?;
    }
    if let Some(help) = &finding.help {
        writeln!(
            out,
            "  {}: {}",
            "help".fg(report.color.then_some(Color::Green)),
            printable(help)
        )?;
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
