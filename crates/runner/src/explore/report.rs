//! What exploring has found, for a person and as JSON.

use std::io::{self, Write};

use serde_json::{Value, json};
use trigc_diagnostics::{printable, printable_json};
use trigc_explore::{Verdict, Walkthrough};
use trigc_ir::level::{Cases, Quotes, Words, list};
use trigc_report::counted;

use super::Explored;

/// How many of the triggers that can never fire are named.
const MOST_NAMED: usize = 8;
/// What moves set off is lined up, but no further to the right than this.
const RESULT_COLUMN: usize = 64;

impl Explored<'_> {
    pub fn write_json(units: &[Self], out: &mut dyn Write) -> io::Result<()> {
        let document = json!({"units": units.iter().map(Self::to_json).collect::<Value>()});
        writeln!(out, "{}", printable_json(&format!("{document:#}")))
    }

    pub fn has_news(&self) -> bool {
        self.found.has_goal || self.found.cover.is_some()
    }

    fn to_json(&self) -> Value {
        let trap = |(index, trap): (usize, &trigc_explore::Trap)| json!({"message": trap.message, "scenario": self.written.traps.get(index)});
        let cover = self.found.cover.as_ref().map(|it| {
            let share = |[reached, possible]: [usize; 2]| json!({"reached": reached, "possible": possible});
            json!({"triggers": share(it.triggers), "lines": share(it.steps), "scenarios": self.written.cover})
        });
        let fault = |(fault, span): &(trigc_scenario::trace::Remark, trigc_diagnostics::Span)| {
            let sources = &self.compilation.sources;
            json!({"message": fault.text, "file": sources[span.file].name, "line": sources.line_number(*span)})
        };
        json!({
            "file": self.file(),
            "unit": self.unit,
            "verdict": self.found.verdict().name(),
            "scenario": self.written.routes.first().filter(|_| self.found.verdict() == Verdict::Winnable),
            "traps": self.found.traps.iter().enumerate().map(trap).collect::<Value>(),
            "summary": self.summary(),
            "faults": self.found.faults.iter().map(fault).collect::<Value>(),
            "cover": cover,
        })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (found, mut lines) = (&self.found, Vec::new());
        let path = |paths: &[String], index: usize| {
            paths.get(index).map(|it| format!("  written to {it}"))
        };
        for (index, (cases, route)) in found.routes.iter().enumerate() {
            lines.extend(
                (found.routes.len() > 1).then(|| format!("{}:", self.on(*cases).trim_start())),
            );
            lines.extend(
                chapters(route)
                    .chain(path(&self.written.routes, index))
                    .map(|it| it[2..].to_owned()),
            );
        }
        for (index, trap) in found.traps.iter().enumerate() {
            lines.push(format!("trap: {}", trap.message));
            lines.extend(chapters(&trap.walkthrough).chain(path(&self.written.traps, index)));
        }
        for (fault, span) in &found.faults {
            let (file, line) = (
                &self.compilation.sources[span.file].name,
                self.compilation.sources.line_number(*span),
            );
            lines.push(format!("fault at {file}:{line}: {}", fault.text));
        }
        if let Some(cover) = &found.cover {
            let ([fired, triggers], [run, steps]) = (cover.triggers, cover.steps);
            let scenarios = counted(cover.walkthroughs.len(), "scenario");
            lines.push(format!("{fired} of the {triggers} triggers that can fire, and {run} of their {steps} steps, are covered by {scenarios}"));
            lines.extend((0..).map_while(|index| path(&self.written.cover, index)));
        }
        lines.extend(self.tally());
        let title = if self.is_whole_file() {
            self.file().to_owned()
        } else {
            format!("{} ({})", self.unit, self.file())
        };
        writeln!(out, "{}", printable(&format!("{title}: {}", self.summary())))?;
        lines.iter().try_for_each(|line| writeln!(out, "  {}", printable(line.trim_end())))
    }

    /// "can be won on easy, normal and hard"
    pub fn summary(&self) -> String {
        let found = &self.found;
        let can = self
            .goal
            .as_ref()
            .map_or("can be won".to_owned(), |goal| format!("can reach `{goal}`"));
        let won = found.routes.iter().map(|it| it.0).reduce(|one, other| one | other);
        let parts = [
            found.proof.as_ref().map(|it| format!("cannot be won{}: {}", it.when, it.reason())),
            won.map(|cases| {
                format!("{can}{}", if self.goal.is_some() { String::new() } else { self.on(cases) })
            }),
            found.unknown.as_ref().map(|it| {
                let on = if won.is_some() || found.proof.is_some() {
                    self.on(it.cases)
                } else {
                    String::new()
                };
                format!("unknown whether it {can}{on}: {}", it.reason)
            }),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        if parts.is_empty() {
            "has no goal of its own; `--goal` gives it one".to_owned()
        } else {
            parts.join(". It ").replace(". It unknown", ". It is unknown")
        }
    }

    /// " on easy and normal", or nothing where a level has no such cases.
    pub fn on(&self, cases: Cases) -> String {
        let names = self.words().each_case(cases);
        if names.is_empty() { names } else { format!(" on {names}") }
    }

    fn words(&self) -> Words<'_> {
        Words::new(&self.module.level, &self.compilation.sources, Quotes::Double)
    }

    /// How many triggers fired, and which never can.
    pub fn tally(&self) -> Option<String> {
        let (found, words) = (&self.found, self.words());
        let mut names: Vec<_> =
            found.impossible.iter().take(MOST_NAMED).map(|&it| words.name(it.into())).collect();
        names.extend(
            found
                .impossible
                .len()
                .checked_sub(MOST_NAMED + 1)
                .map(|more| format!("{} more", more + 1)),
        );
        let never = if names.is_empty() {
            String::new()
        } else {
            format!("; these never can: {}", list(&names, "and"))
        };
        (!found.fired.is_empty()).then(|| {
            format!("{} of {} fired{never}", found.fired.len(), counted(found.triggers, "trigger"))
        })
    }
}

fn chapters(walkthrough: &Walkthrough) -> impl Iterator<Item = String> {
    let lengths = walkthrough.chapters.iter().map(|it| it.deed.chars().count());
    let width = lengths.filter(|&it| it <= RESULT_COLUMN).max().unwrap_or(0);
    (1..)
        .zip(&walkthrough.chapters)
        .map(move |(number, it)| format!("  {number}. {:<width$}  {}", it.deed, it.result))
}
