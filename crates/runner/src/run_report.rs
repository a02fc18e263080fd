//! Shows an author what went wrong in a run.

use std::io::{self, Write};

use trigc_diagnostics::{Sources, printable};
use trigc_driver::Compilation;
use trigc_report::{Format, Report, counted};
use trigc_scenario::trace::Remark;
use trigc_scenario::{Failure, Run};

use crate::suspect::suspect;
use crate::{Narrator, Performance, ScenarioFile};

/// After this many failures of one run, the rest lose their excerpts.
const MOST_EXCERPTS: usize = 5;
/// After this many, the rest are only counted.
const MOST_FAILURES: usize = 100;
/// How many of the scenario's events an excerpt shows on each side of a failure's time.
const EVENTS_AROUND: usize = 4;

/// A run, and what is needed to explain it.
#[derive(Clone, Copy)]
pub struct RunReport<'a> {
    pub run: &'a Run,
    pub performance: &'a Performance,
    pub file: &'a ScenarioFile,
    /// The scenario and its recorded trace.
    pub sources: &'a Sources,
    /// `None` for a built program.
    pub compilation: Option<&'a Compilation>,
    /// The command line that repeats the run, word by word; empty to suggest none.
    pub command: &'a [String],
    pub color: bool,
}

impl RunReport<'_> {
    /// Writes the faults and failures; nothing if there are none.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        for fault in &self.run.faults {
            writeln!(out, "error: a script faulted: {}\n", describe_fault(fault))?;
        }
        let failures = &self.run.failures;
        let (drawn, others) = failures.split_at(failures.len().min(MOST_FAILURES));
        let (first, rest) = drawn.split_at(drawn.len().min(MOST_EXCERPTS));
        for failure in first {
            self.write_findings(std::slice::from_ref(failure), out)?;
            if failure.is_about_play() {
                self.write_excerpt(failure, out)?;
                self.write_suggestion(failure, out)?;
            }
        }
        self.write_findings(rest, out)?;
        match others.len() {
            0 => Ok(()),
            more => writeln!(out, "And {}.\n", counted(more, "more failure")),
        }
    }

    fn write_findings(&self, failures: &[Failure], out: &mut dyn Write) -> io::Result<()> {
        let findings: Vec<_> = failures.iter().map(|it| it.finding.clone()).collect();
        Report { color: self.color, ..Report::new(self.sources, &findings) }
            .write_findings(Format::Human, out)
    }

    /// The scripts' actions and the scenario's events around the failure, in order of time.
    fn write_excerpt(&self, failure: &Failure, out: &mut dyn Write) -> io::Result<()> {
        let Run { trace, events, .. } = self.run;
        let actions = &trace[failure.around.clone()];
        // A failure at no time in particular is put at the start, before the events that matter.
        let middle = events.partition_point(|&(tick, _)| tick <= failure.tick);
        let shown = middle.saturating_sub(EVENTS_AROUND)..events.len().min(middle + EVENTS_AROUND);
        if !actions.is_empty() || !shown.is_empty() {
            writeln!(out, "Around that time:")?;
        }
        let mut narrator = Narrator::new(self.performance, self.compilation);
        let mut timeline = narrator.timeline(actions.iter().filter_map(|it| it.trigger.as_deref()));
        let mut events = events.iter().copied().enumerate().peekable();
        for action in actions.iter().map(Some).chain([None]) {
            let comes_first =
                |(_, (tick, _)): &(_, (u64, _))| action.is_none_or(|it| *tick <= it.tick);
            while let Some((index, event)) = events.next_if(comes_first) {
                match shown.contains(&index) {
                    true => narrator.write_event(event, self.file, &mut timeline, out)?,
                    false => narrator.follow(event.1),
                }
            }
            action.into_iter().try_for_each(|it| narrator.write_action(it, &mut timeline, out))?;
        }
        if trace.is_empty() {
            writeln!(out, "No script acted in this run.")?;
        }
        Ok(())
    }

    fn write_suggestion(&self, failure: &Failure, out: &mut dyn Write) -> io::Result<()> {
        let compilation = self.compilation.filter(|_| !self.command.is_empty());
        let key = compilation
            .and_then(|it| suspect(failure, self.run, self.performance, it, self.sources));
        let Some(key) = key else { return writeln!(out) };
        let words = self.command.iter().map(String::as_str).chain(["--why", key]);
        let command: Vec<_> = words.map(shell_word).collect();
        writeln!(out, "For the story of the likeliest trigger: {}\n", printable(&command.join(" ")))
    }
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
