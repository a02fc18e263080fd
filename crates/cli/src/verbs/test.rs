use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, ValueHint};
use trigc_diagnostics::printable;
use trigc_driver::{OutputKind, Project, is_scenario};
use trigc_games::GAMES;
use trigc_runner::{Case, Outcome, Recording, Suite, write_junit};

use crate::context::Stream;
use crate::options::ProjectOptions;
use crate::{Context, Verdict};

#[derive(Args)]
pub(crate) struct Test {
    #[command(flatten)]
    project: ProjectOptions,
    /// Run only the scenarios whose path holds this text, in any case; may be repeated
    #[arg(long, value_name = "TEXT", help_heading = "Testing")]
    filter: Vec<String>,
    /// How to write the results
    #[arg(long, value_enum, default_value_t, help_heading = "Testing")]
    format: ResultFormat,
    /// Keep the whole trace of each scenario that has none, as NAME.trace; later runs must equal it
    #[arg(long, help_heading = "Testing")]
    record: bool,
    /// Write afresh the .trace files that differ
    #[arg(long, conflicts_with = "record", help_heading = "Testing")]
    update: bool,
    /// List the triggers and lines that never ran, and write an lcov file
    #[arg(long, help_heading = "Testing")]
    coverage: bool,
    /// Where --coverage writes
    #[arg(long, value_name = "FILE", default_value = "lcov.info", requires = "coverage", value_hint = ValueHint::FilePath, help_heading = "Testing")]
    lcov: PathBuf,
    /// List what a scenario can say, for one --dialect or for all, and run nothing
    #[arg(long, help_heading = "Testing")]
    phrases: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum ResultFormat {
    #[default]
    Human,
    Junit,
}

impl Test {
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        if self.phrases {
            return self.list_phrases(context);
        }
        let mut base = self.project.project(context)?;
        let paths = self.scenarios(&base, context)?;
        let lcov_file = self.coverage.then(|| base.output(&self.lcov, OutputKind::Result));
        let lcov_file = lcov_file.transpose()?;
        // A folder only says where to look, but a named script is what its scenarios play.
        base.paths.retain(|path| !is_scenario(path) && !path.is_dir());
        let recording = match (self.record, self.update) {
            (true, _) => Recording::Record,
            (_, true) => Recording::Update,
            _ => Recording::Compare,
        };
        let suite = Suite {
            finds_config: self.project.finds_config(),
            recording,
            measures_coverage: self.coverage,
            color: self.format == ResultFormat::Human && context.has_color(Stream::Out),
            ..Suite::new(base)
        };
        let results = suite.run(&paths)?;
        context.print(Stream::Out, |out| match self.format {
            ResultFormat::Human => write_results(&results.cases, out),
            ResultFormat::Junit => write_junit(&results.cases, out),
        })?;
        if let Some(output) = lcov_file {
            // A machine's document has standard output to itself.
            let stream = if self.format == ResultFormat::Human { Stream::Out } else { Stream::Err };
            context.print(stream, |out| {
                writeln!(out).and_then(|()| results.coverage.write_summary(out))
            })?;
            let mut lcov = Vec::new();
            results.coverage.write_lcov(&mut lcov)?;
            output.write(&lcov)?;
            context.say(stream, format!("Wrote {}.", output.name))?;
        }
        Ok(Verdict::failed_if(results.cases.iter().any(|case| case.outcome != Outcome::Passed)))
    }

    fn scenarios(&self, base: &Project, context: &Context) -> Result<Vec<PathBuf>> {
        let whole_project = [base.root().to_owned()];
        let roots = if base.paths.is_empty() { &whole_project[..] } else { &base.paths };
        let (mut paths, mut seen) = (Vec::new(), HashSet::new());
        for root in roots {
            let found = base.scenarios_in(root)?;
            paths.extend(found.paths.into_iter().filter(|path| seen.insert(path.clone())));
            context.say_passed_over(&found.passed_over)?;
        }
        let searched: Vec<_> = roots.iter().map(|root| base.name(root)).collect();
        ensure!(
            !paths.is_empty(),
            "no .scenario file found for `{}`; write NAME.scenario beside the script NAME, with \
             lines that `trigc test --phrases` lists",
            searched.join("`, `")
        );
        if !self.filter.is_empty() {
            paths.retain(|path| {
                let name = base.name(path).to_lowercase();
                self.filter
                    .iter()
                    .any(|text| name.contains(&text.to_lowercase().replace('\\', "/")))
            });
            ensure!(!paths.is_empty(), "no scenario's path holds `{}`", self.filter.join("` or `"));
        }
        Ok(paths)
    }

    fn list_phrases(&self, context: &Context) -> Result<Verdict> {
        let chosen = self.project.dialect.as_ref();
        let games = GAMES
            .iter()
            .filter(|game| chosen.is_none_or(|it| it.eq_ignore_ascii_case(game.dialect)));
        let pages: Vec<_> = games.map(|game| game.phrase_reference()).collect();
        context.print(Stream::Out, |out| out.write_all(pages.join("\n").as_bytes()))?;
        Ok(Verdict::Passed)
    }
}

fn write_results(cases: &[Case], out: &mut dyn Write) -> io::Result<()> {
    for Case { name, outcome, summary, .. } in cases {
        let word = match outcome {
            Outcome::Passed => "pass",
            Outcome::Failed => "FAIL",
            Outcome::Broken => "ERROR",
        };
        writeln!(out, "{word:5} {}: {summary}", printable(name))?;
    }
    for case in cases.iter().filter(|case| !case.details.is_empty()) {
        writeln!(out, "\n── {} ──\n\n{}", printable(&case.name), case.details.trim_end())?;
    }
    let count = |outcome| cases.iter().filter(|case| case.outcome == outcome).count();
    write!(out, "\n{} passed, {} failed", count(Outcome::Passed), count(Outcome::Failed))?;
    match count(Outcome::Broken) {
        0 => writeln!(out, "."),
        broken => writeln!(out, ", {broken} could not be played."),
    }
}
