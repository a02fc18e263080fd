use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueHint};
use trigc_diagnostics::{Diagnostic, Severity};
use trigc_driver::Progress;
use trigc_explore::Budget;
use trigc_ir::Goal;
use trigc_report::{Format, Report, counted};
use trigc_runner::{ASSUMPTIONS, Expedition, Explored};
use trigc_scenario::Clock;

use crate::checked::Checked;
use crate::context::Stream;
use crate::options::{self, ProjectOptions};
use crate::{Context, Verdict, progress};

#[derive(Args)]
#[command(after_help = format!("{ASSUMPTIONS}\n\nExit status: 0 nothing is proved unwinnable; 1 something is, or has a trap under --deny-warnings; 2 the job could not be done."))]
pub(crate) struct Explore {
    #[command(flatten)]
    project: ProjectOptions,
    /// Explore only this map, level or world
    #[arg(long, value_name = "NAME")]
    unit: Option<String>,
    /// Look for a way to this, in place of the win: anything that a scenario can expect
    #[arg(long, value_name = "PHRASE")]
    goal: Option<String>,
    /// Also look for a few scenarios that run as many triggers and lines as possible
    #[arg(long)]
    cover: bool,
    /// Save the routes as scenarios in this folder
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    write: Option<PathBuf>,
    /// How much to play for each unit, in seconds of an ordinary computer's time. It counts work,
    /// so the result is the same on every computer
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = budget)]
    budget: Budget,
    /// Decides the scripts' random numbers, and the search's
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Fail on traps and script faults too
    #[arg(long)]
    deny_warnings: bool,
    /// How to write the result
    #[arg(long, default_value = "human", value_parser = options::formats())]
    format: Format,
}

fn budget(text: &str) -> Result<Budget, &'static str> {
    let with_unit = if text.parse::<f64>().is_ok() { &format!("{text}s") } else { text };
    let milliseconds = Clock { ticks_per_second: 1000 }.read(with_unit);
    Ok(Budget::about(Duration::from_millis(
        milliseconds.ok_or("write a time such as `30s` or `2min`")?.0,
    )))
}

impl Explore {
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        let checked = Checked::for_reading(&self.project, Goal::Build, context)?;
        let expedition = Expedition {
            unit: self.unit.clone(),
            goal: self.goal.clone(),
            seed: self.seed,
            budget: self.budget,
            looks_for_traps: true,
            covers: self.cover,
        };
        let compilation = &checked.compilation;
        let mut units = progress::during("Exploring", |bar| {
            expedition.run(compilation, &|Progress { done, total }| {
                bar.set_message(format!("{done} of {total}"))
            })
        })?;
        if let Some(folder) = &self.write {
            let mut taken = HashSet::new();
            units.iter_mut().try_for_each(|unit| unit.save(folder, &mut taken))?;
        }
        let mut findings: Vec<_> = units.iter().flat_map(Explored::findings).collect();
        // What keeps a script from being played must not pass for a level with nothing wrong.
        let stops_play = |it: &&Diagnostic| {
            it.severity == Severity::Fatal || it.stops_reading && it.severity.is_error()
        };
        findings.extend(compilation.findings.iter().filter(stops_play).cloned());
        match self.format {
            Format::Human => context.print(Stream::Out, |out| write_for_people(&units, out))?,
            Format::Json => {
                context.print_verbatim(Stream::Out, |out| Explored::write_json(&units, out))?
            }
            format => {
                let report = Report { findings: &findings, ..compilation.report() };
                context.print_verbatim(Stream::Out, |out| report.write(format, out))?;
            }
        }
        Ok(Verdict::failed_if(compilation.is_failed_by(&findings, self.deny_warnings)))
    }
}

/// Units that have nothing to be won are only counted, unless there are no others.
fn write_for_people(units: &[Explored], out: &mut dyn Write) -> io::Result<()> {
    let (told, silent): (Vec<_>, Vec<_>) =
        units.iter().partition(|it| it.has_news() || units.len() == 1);
    told.iter().try_for_each(|unit| unit.write(out).and_then(|()| writeln!(out)))?;
    if !silent.is_empty() {
        writeln!(
            out,
            "Nothing is there to be won in {}; `--goal` sets a goal.",
            counted(silent.len(), "unit")
        )?;
    }
    writeln!(out, "{ASSUMPTIONS}")
}
