use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum, ValueHint, value_parser};
use trigc_driver::{BuildOptions, is_scenario};
use trigc_report::Report;
use trigc_runner::{
    Narrator, Performance, RunReport, ScenarioFile, Settings, SourceNames, Story, TimelineRow,
    describe_ending,
};
use trigc_runtime::Program;
use trigc_scenario::trace::{Occurrence, write_json};
use trigc_scenario::{PlayError, Probes, Stage, play};

use crate::checked::Aside;
use crate::context::Stream;
use crate::options::{FindingOptions, PasteOptions, ProjectOptions};
use crate::program::{self, Obtained};
use crate::{Context, Verdict};

#[derive(Args)]
pub(crate) struct Run {
    #[command(flatten)]
    project: ProjectOptions,
    #[command(flatten)]
    findings: FindingOptions,
    /// What happens in the run, and what is expected; it may also be given as a PATH
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Playing")]
    scenario: Option<PathBuf>,
    /// The map, level or world to play [default: the first]
    #[arg(long, value_name = "NAME", help_heading = "Playing")]
    unit: Option<String>,
    /// Play ticks 0 to N-1, or for a time such as 30s [default: ten game minutes]
    #[arg(long, value_name = "N", help_heading = "Playing")]
    ticks: Option<String>,
    /// Decides the random numbers [default: 0]
    #[arg(long, value_name = "N", help_heading = "Playing")]
    seed: Option<u64>,
    /// How many players there are
    #[arg(long, value_name = "N", value_parser = players(), help_heading = "Playing")]
    players: Option<u32>,
    /// Start this trigger at tick 0, whatever would usually start it; `-` is standard input
    #[arg(long, value_name = "KEY", help_heading = "Playing")]
    start: Option<String>,
    /// Give the story of the trigger with this key or name, in place of the trace
    #[arg(long, value_name = "KEY", conflicts_with = "format", help_heading = "Playing")]
    why: Option<String>,
    /// Show only what the trigger with this key or name does; may be repeated
    #[arg(long, value_name = "KEY", conflicts_with = "why", help_heading = "Playing")]
    trigger: Vec<String>,
    /// How to write the trace
    #[arg(long, value_enum, default_value_t, help_heading = "Playing")]
    format: TraceFormat,
    #[command(flatten)]
    paste: PasteOptions,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum TraceFormat {
    /// A timeline
    #[default]
    Human,
    /// One object for each action, a line each
    Json,
    /// Each action as the line of a scenario that expects it
    Expectations,
}

fn players() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(i64::from(*Stage::PLAYERS.start())..=i64::from(*Stage::PLAYERS.end()))
}

impl Run {
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        let mut base = self.project.project(context)?;
        let is_pasted = base.paths.extract_if(.., |path| path.as_os_str() == "-").count() > 0;
        let named = base.paths.extract_if(.., |path| is_scenario(path));
        let scenarios: Vec<_> = named.chain(self.scenario.clone()).collect();
        let file = match &scenarios[..] {
            [] => ScenarioFile::default(),
            [path] => ScenarioFile::read(&base, path)?,
            _ => bail!("a run plays one scenario; `trigc test` plays many"),
        };
        let mut project = file.project(&base, self.project.finds_config())?;
        // With no scenario, nothing else would start the trigger on standard input.
        let starts_pasted = match &self.start {
            Some(key) => key == "-",
            None => is_pasted && scenarios.is_empty(),
        };
        self.paste.paste(&mut project, is_pasted || starts_pasted)?;
        let observed = self.format == TraceFormat::Human;
        let options = BuildOptions { observed, ..BuildOptions::default() };
        let aside = if self.format == TraceFormat::Human { Aside::Brief } else { Aside::Whole };
        let Some(obtained) = program::obtain(context, &project, &self.findings, options, aside)?
        else {
            return Ok(Verdict::Failed);
        };
        let file = file.in_current_charset();
        let mut settings = self.settings(options, &obtained);
        if let Some(compilation) = obtained.compilation.as_ref().filter(|_| starts_pasted) {
            settings.start = compilation.pasted_keys().next().map(str::to_owned);
        }
        match file.prepare(&project, &Program::load(&obtained.bytes)?, &settings)? {
            Ok(performance) => self.perform(context, &file, &performance, &obtained),
            Err(mistakes) => {
                let report = Report {
                    color: context.has_color(Stream::Err),
                    ..Report::new(&file.sources, &mistakes)
                };
                context.print(Stream::Err, |out| {
                    report.write_findings(trigc_report::Format::Human, out)
                })?;
                Ok(Verdict::Failed)
            }
        }
    }

    fn settings(&self, build: BuildOptions, obtained: &Obtained) -> Settings {
        Settings {
            unit: self.unit.clone(),
            ticks: self.ticks.clone(),
            seed: self.seed,
            players: self.players,
            start: self.start.clone(),
            subject: self.why.as_ref().or(self.trigger.first()).cloned(),
            build,
            names: obtained.compilation.as_ref().map(SourceNames::of),
        }
    }

    fn perform(
        &self,
        context: &Context,
        file: &ScenarioFile,
        performance: &Performance,
        obtained: &Obtained,
    ) -> Result<Verdict> {
        let Performance { stage, scenario, catalogue, .. } = performance;
        let run = match (&self.why, &obtained.compilation) {
            (None, compilation) => {
                let keys = self.trigger.iter().map(|name| catalogue.trigger(name));
                let only = keys.collect::<Result<Vec<_>, _>>()?;
                let mut narrator = Narrator::new(performance, compilation.as_ref());
                let mut outcome = Ok(trigc_scenario::Run::default());
                context.print(Stream::Out, |out| {
                    match self.trace(file, performance, &mut narrator, &only, out) {
                        Err(PlayError::Output(error)) => Err(error),
                        played => {
                            outcome = played;
                            Ok(())
                        }
                    }
                })?;
                outcome?
            }
            (Some(_), None) => bail!("a built program has no stories; give its scripts to --why"),
            (Some(key), Some(compilation)) => {
                let mut story = Story::new(catalogue.trigger(key)?, performance, compilation);
                let run = play(stage, scenario, &mut |entry| {
                    story.hear(entry, file);
                    Ok(())
                })?;
                context.print(Stream::Out, |out| story.write(&run, out))?;
                run
            }
        };
        let compilation = obtained.compilation.as_ref();
        let can_ask_why = self.why.is_none() && self.format == TraceFormat::Human;
        let command = if can_ask_why { command_line() } else { Vec::new() };
        let color = context.has_color(Stream::Err);
        let report = RunReport {
            run: &run,
            performance,
            file,
            sources: &file.sources,
            compilation,
            command: &command,
            color,
        };
        context.print(Stream::Err, |out| report.write(out))?;
        Ok(Verdict::failed_if(!run.passed()))
    }

    /// `only` has the keys of the triggers to show, or none for all.
    fn trace(
        &self,
        file: &ScenarioFile,
        performance: &Performance,
        narrator: &mut Narrator,
        only: &[&str],
        out: &mut dyn Write,
    ) -> Result<trigc_scenario::Run, PlayError> {
        let Performance { stage, scenario, catalogue, .. } = performance;
        stage.listen_to(Probes::Statements);
        let is_shown =
            |key: Option<&str>| only.is_empty() || key.is_some_and(|key| only.contains(&key));
        let mut timeline = narrator.timeline(catalogue.keys().filter(|&key| is_shown(Some(key))));
        let mut actions = 0;
        let run = play(stage, scenario, &mut |entry| match (entry, self.format) {
            (Occurrence::Action(action), _) if !is_shown(action.trigger.as_deref()) => Ok(()),
            (Occurrence::Action(action), TraceFormat::Json) => write_json(action, out),
            (Occurrence::Action(action), TraceFormat::Expectations) => {
                writeln!(out, "{}", action.expectation())
            }
            (_, TraceFormat::Human) => {
                actions += usize::from(matches!(entry, Occurrence::Action(_)));
                let is_event = matches!(entry, Occurrence::Event { .. });
                let mut rows = narrator.rows(entry, file);
                rows.retain(|row| is_event || is_shown(row.trigger.as_deref()));
                rows.iter().try_for_each(|TimelineRow { tick, who, words, place, .. }| {
                    timeline.row(*tick, who, words, place.as_ref(), out)
                })
            }
            _ => Ok(()),
        })?;
        if self.format == TraceFormat::Human {
            writeln!(out, "{}", describe_ending(stage, &run, actions))?;
        }
        Ok(run)
    }
}

/// This run's command line, without the options that `--why` does not go with.
fn command_line() -> Vec<String> {
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut command = vec!["trigc".to_owned()];
    while let Some(word) = words.next() {
        match word.split_once('=').map_or((&word[..], false), |(option, _)| (option, true)) {
            ("--format" | "--trigger", true) => {}
            ("--format" | "--trigger", false) => _ = words.next(),
            _ => command.push(word),
        }
    }
    command
}
