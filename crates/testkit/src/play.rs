//! Plays scripts from a built `.bin`, by the same way that `trigc run` and `trigc test` take.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use trigc_driver::{BuildOptions, Project};
use trigc_ir::{Goal, Scheduling};
use trigc_runner::{Outcome, ScenarioFile, Settings, Suite};
use trigc_runtime::Program;
use trigc_scenario::trace::{Action, record};
use trigc_scenario::{Run, Saving, play};

use crate::{Kit, assert_no_problems, corpus, render};

const SCENARIO_NAME: &str = "test.scenario";

/// Ways to play that must all give one trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    AsShipped,
    PolledAndNotOptimised,
    RestoredAfterEveryTick,
}

impl Kit {
    /// The trace of a fixture under a scenario, which may be empty or only a header.
    ///
    /// Asserts that the scenario's expectations hold, that nothing faults, and that a build which
    /// polls everything and is not optimised gives the same trace.
    #[track_caller]
    pub fn play(&self, fixture: impl AsRef<[u8]>, scenario: &str) -> Vec<Action> {
        let project = with_scenario(self.project(fixture), scenario);
        checked_trace(&project).unwrap_or_else(|problem| panic!("{problem}"))
    }

    /// One run, whatever its faults and failures.
    #[track_caller]
    pub fn run(&self, fixture: impl AsRef<[u8]>, scenario: &str) -> Run {
        let project = with_scenario(self.project(fixture), scenario);
        run(&project, Path::new(SCENARIO_NAME), Way::AsShipped).unwrap_or_else(|it| panic!("{it}"))
    }

    /// Plays each script in `corpus/conformance/SUITE` that has a `NAME.expected`, as
    /// [`play`](Self::play) does, and compares that file's lines with those that `line` makes.
    #[track_caller]
    pub fn assert_expected(
        &self,
        suite: &str,
        scenario: &str,
        line: impl Fn(&Action) -> Option<String>,
    ) {
        let base =
            with_scenario(self.project_in(corpus().join("conformance").join(suite)), scenario);
        let entries = fs::read_dir(&base.folder).unwrap_or_else(|_| panic!("{suite} is a folder"));
        let mut cases: Vec<_> = entries.filter_map(|entry| Some(entry.ok()?.path())).collect();
        cases.retain(|path| path.extension().is_some_and(|it| it == "expected"));
        cases.sort();
        assert!(!cases.is_empty(), "{suite} holds no case");
        let try_case = |path: &PathBuf| {
            let project = Project { paths: base.scripts_beside(path), ..base.clone() };
            let expected = fs::read(path).expect("a readable case");
            let expected = trigc_diagnostics::text(&expected);
            let found = checked_trace(&project)
                .map(|trace| trace.iter().filter_map(&line).collect::<Vec<_>>());
            let problem = match found {
                Ok(found) if expected.lines().eq(&found) => return None,
                Ok(found) => format!("expected\n{expected}but found\n{}\n", found.join("\n")),
                Err(problem) => problem,
            };
            Some(format!("{}: {problem}", base.name(path)))
        };
        assert_no_problems(&cases.iter().filter_map(try_case).collect::<Vec<_>>());
    }
}

/// Asserts that every scenario under a folder of `corpus` passes with no warning. Each must give
/// the same trace polled and not optimised, and when saved and restored after every tick.
#[track_caller]
pub fn assert_scenarios(folder: &str) {
    let base = Project::new(corpus(), Vec::new());
    let paths = base.scenarios_in(Path::new(folder)).expect("a folder of the corpus").paths;
    assert!(!paths.is_empty(), "corpus/{folder} holds no scenario");
    let cases = Suite::new(base.clone()).run(&paths).unwrap_or_else(|it| panic!("{it}")).cases;
    let wrong = cases.iter().filter(|it| it.outcome != Outcome::Passed || !it.details.is_empty());
    let problems = wrong.map(|case| format!("{}: {}\n{}", case.name, case.summary, case.details));
    assert_no_problems(&problems.collect::<Vec<_>>());

    let others = [Way::PolledAndNotOptimised, Way::RestoredAfterEveryTick];
    let compare = |path: &PathBuf| {
        Some(format!("{}: {}", base.name(path), agreed_trace(&base, path, &others).err()?))
    };
    assert_no_problems(&paths.par_iter().filter_map(compare).collect::<Vec<_>>());
}

fn with_scenario(mut project: Project, scenario: &str) -> Project {
    project.disk.overlay(project.folder.join(SCENARIO_NAME), scenario.as_bytes());
    project
}

fn checked_trace(project: &Project) -> Result<Vec<Action>, String> {
    agreed_trace(project, Path::new(SCENARIO_NAME), &[Way::PolledAndNotOptimised])
}

fn agreed_trace(base: &Project, scenario: &Path, others: &[Way]) -> Result<Vec<Action>, String> {
    let passing = |way| {
        let Run { trace, faults, failures, .. } =
            run(base, scenario, way).map_err(|it| format!("{way:?}: {it}"))?;
        let failures: Vec<_> =
            failures.iter().map(|it| (&it.finding.message, &it.finding.label)).collect();
        match faults.is_empty() && failures.is_empty() {
            true => Ok(trace),
            false => Err(format!(
                "{way:?}: faults {faults:?}, failures {failures:#?}\n{}",
                record(&trace)
            )),
        }
    };
    let trace = passing(Way::AsShipped)?;
    for &way in others {
        let (usual, other) = (record(&trace), record(&passing(way)?));
        if other != usual {
            return Err(format!("the usual run gives\n{usual}but {way:?} gives\n{other}"));
        }
    }
    Ok(trace)
}

fn run(base: &Project, scenario: &Path, way: Way) -> Result<Run, Box<dyn std::error::Error>> {
    let file = ScenarioFile::read(base, scenario)?;
    let mut project = file.project(base, base.config.is_none())?;
    let optimise = way != Way::PolledAndNotOptimised;
    project.scheduling = if optimise { Scheduling::SkipIdle } else { Scheduling::PollEverything };
    let bytes = match project.built_file()? {
        Some(bytes) => bytes,
        None => match project.compile(Goal::Build)? {
            compilation if compilation.has_errors() => return Err(render(&compilation).into()),
            compilation => {
                compilation.build(BuildOptions { optimise, ..BuildOptions::default() })?
            }
        },
    };
    let mut performance = file
        .prepare(
            &project,
            &Program::load(&bytes)?,
            &Settings {
                build: BuildOptions { optimise, ..BuildOptions::default() },
                ..Settings::default()
            },
        )?
        .map_err(|mistakes| trigc_report::Report::new(&file.sources, &mistakes).render())?;
    performance.stage.keeps_trace = true;
    if way == Way::RestoredAfterEveryTick {
        performance.stage.saving = Saving::AfterEveryTick;
    }
    Ok(play(&performance.stage, &performance.scenario, &mut |_| Ok(()))?)
}
