//! Tells an author what went wrong in a run.

use std::io::{self, Write};

use bstr::ByteSlice;
use trigc_diagnostics::{Diagnostic, Sources, Span, printable};
use trigc_driver::Compilation;
use trigc_ir::Module;
use trigc_report::{Format, Report};
use trigc_scenario::trace::{Remark, Timeline};
use trigc_scenario::{Failure, Run, Stage};

/// After this many failures of one run, the rest lose their excerpts.
const MOST_EXCERPTS: usize = 5;

/// A run, and what is needed to explain it.
#[derive(Clone, Copy)]
pub struct RunReport<'a> {
    pub run: &'a Run,
    pub stage: &'a Stage,
    /// The scenario and its recorded trace.
    pub sources: &'a Sources,
    /// `None` for a built program.
    pub compilation: Option<&'a Compilation>,
    /// The command line that repeats the run, word by word; empty to suggest none.
    pub command: &'a [String],
    pub color: bool,
}

impl RunReport<'_> {
    /// Writes the faults, warnings and failures; nothing if there are none.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        for fault in &self.run.faults {
            writeln!(out, "error: a script faulted: {}\n", describe_fault(fault))?;
        }
        self.write_findings(&self.run.warnings, out)?;
        for (index, failure) in self.run.failures.iter().enumerate() {
            self.write_findings(std::slice::from_ref(&failure.finding), out)?;
            if index < MOST_EXCERPTS {
                self.write_excerpt(failure, out)?;
            }
        }
        Ok(())
    }

    fn write_findings(&self, findings: &[Diagnostic], out: &mut dyn Write) -> io::Result<()> {
        Report { color: self.color, ..Report::new(self.sources, findings) }
            .write_findings(Format::Human, out)
    }

    fn write_excerpt(&self, failure: &Failure, out: &mut dyn Write) -> io::Result<()> {
        let actions = &self.run.trace[failure.around.clone()];
        if !actions.is_empty() {
            writeln!(out, "Around that time:")?;
            let triggers = actions.iter().filter_map(|action| action.trigger.as_deref());
            let mut timeline = Timeline::new(self.stage.game.clock, triggers);
            actions.iter().try_for_each(|action| timeline.action(action, out))?;
        } else if self.run.trace.is_empty() {
            writeln!(out, "No script acted in this run.")?;
        }
        if self.command.is_empty() || self.compilation.is_none() {
            return writeln!(out);
        }
        let suspect = failure.suspect.as_deref().or_else(|| self.would_have_acted(failure));
        let words =
            self.command.iter().map(String::as_str).chain(["--why", suspect.unwrap_or("KEY")]);
        let command: Vec<_> = words.map(shell_word).collect();
        let whose = if suspect.is_some() { "that" } else { "a" };
        writeln!(out, "To hear {whose} trigger's story: {}\n", printable(&command.join(" ")))
    }

    /// The first trigger whose source mentions the action that never happened.
    fn would_have_acted(&self, failure: &Failure) -> Option<&str> {
        let (clue, Compilation { modules, sources, .. }) =
            (failure.clue.as_ref()?, self.compilation?);
        let mut triggers =
            modules_of(modules, self.stage).flat_map(|module| module.level.triggers.values());
        let mentions_it =
            |span: &Span| sources.slice(*span).to_ascii_lowercase().contains_str(clue);
        triggers
            .find(|it| it.parts.iter().chain([&it.span]).any(mentions_it))
            .map(|it| it.key.as_str())
    }
}

/// Those that have a unit by the name of the one on stage.
pub(crate) fn modules_of<'a>(
    modules: &'a [Module],
    stage: &Stage,
) -> impl Iterator<Item = &'a Module> + use<'a> {
    let unit = stage.unit.name().into_owned();
    modules.iter().filter(move |module| module.code.units.values().iter().any(|it| it.name == unit))
}

pub(crate) fn describe_fault(Remark { tick, trigger, text, place }: &Remark) -> String {
    let place = place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
    let trigger = trigger.as_ref().map(|key| format!(" in `{key}`")).unwrap_or_default();
    printable(&format!("{place}{text}; stopped at tick {tick}{trigger}")).into_owned()
}

/// A trigger's key, and its name if that says more.
pub(crate) fn title(key: &str, name: &str) -> String {
    let is_in_key = key == name || key.rsplit('/').next() == Some(name);
    printable(&if is_in_key { key.to_owned() } else { format!("{key} ({name})") }).into_owned()
}

/// Quoted so that pasting a suggestion runs nothing that a script has named. Double quotes serve
/// every shell, Windows' too, but only single ones disarm all that a POSIX shell expands.
pub(crate) fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-.:/@+,=".contains(c);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.to_owned(),
        false if word.chars().all(|c| is_plain(c) || " #()[]'".contains(c)) => {
            format!("\"{word}\"")
        }
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
