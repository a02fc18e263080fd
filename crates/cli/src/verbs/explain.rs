use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use trigc_diagnostics::Rule;
use trigc_driver::{Error, Page, Part, RuleSet};

use crate::context::Stream;
use crate::{Context, Verdict};

#[derive(Args)]
pub(crate) struct Explain {
    /// A rule's name, as a finding gives it in brackets
    rule: Option<String>,
}

impl Explain {
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        match &self.rule {
            None => context.print(Stream::Out, list)?,
            Some(name) if known_rules().iter().any(|rule| rule.eq_ignore_ascii_case(name)) => {
                context.print(Stream::Out, |out| explain(name, out))?;
            }
            Some(name) => return Err(Error::unknown("rule", name, known_rules()).into()),
        }
        Ok(Verdict::Passed)
    }
}

fn list(out: &mut dyn Write) -> io::Result<()> {
    for set in rule_sets() {
        writeln!(out, "{}", scope(&set))?;
        let width = set.rules.iter().map(|rule| rule.name.len()).max().unwrap_or(0);
        for Rule { name, severity, summary } in set.rules {
            writeln!(out, "  {name:width$}  {:7}  {summary}", severity.name())?;
        }
        writeln!(out)?;
    }
    writeln!(out, "`trigc explain RULE` says what the game does, with examples.")
}

/// A rule that several dialects have gets a page for each.
fn explain(name: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut separator = "";
    for set in rule_sets() {
        let Some(rule) = set.rules.iter().find(|rule| rule.name.eq_ignore_ascii_case(name)) else {
            continue;
        };
        writeln!(out, "{separator}{} ({}, {})", rule.name, rule.severity.name(), scope(&set))?;
        writeln!(out, "{}.", rule.summary)?;
        let pages = Page::parse_all(set.pages).filter(|page| page.rule == rule.name);
        pages.flat_map(|page| page.parts).try_for_each(|part| write_part(&part, out))?;
        separator = "\n";
    }
    Ok(())
}

fn write_part(part: &Part, out: &mut dyn Write) -> io::Result<()> {
    let example = match part {
        Part::Prose(text) => return writeln!(out, "\n{text}"),
        Part::Example(example) => example,
    };
    writeln!(out, "\n{}:\n", example.caption())?;
    example.text.lines().try_for_each(|line| writeln!(out, "{}", format!("    {line}").trim_end()))
}

fn scope(set: &RuleSet) -> &'static str {
    set.dialect.unwrap_or("every dialect")
}

/// Those of scripts, then those of scenarios, which no configuration can change.
fn rule_sets() -> impl Iterator<Item = RuleSet> {
    trigc_driver::rule_sets().chain([trigc_runner::rule_set()])
}

fn known_rules() -> Vec<&'static str> {
    rule_sets().flat_map(|set| set.rules).map(|rule| rule.name).collect()
}
