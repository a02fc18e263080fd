//! Plays scripts from a built `.bin`, by the same way that `trigc run` and `trigc test` take.

use std::fs;
use std::path::{Path, PathBuf};

use trigc_driver::{BuildOptions, Project};
use trigc_ir::{Goal, Scheduling};
use trigc_playtest::{Outcome, Recording, ScenarioFile, Settings, Suite};
use trigc_runtime::Program;
use trigc_sim::trace::{Action, record};
use trigc_sim::{Run, play};

use crate::{Kit, assert_no_problems, corpus, render};

const SCENARIO_NAME: &str = "test.scenario";

impl Kit {
    /// The trace of a fixture under a scenario, which may be empty or only a header.
    ///
    /// Asserts that the scenario's expectations hold, that nothing faults, and that a build which
    /// polls everything and is not optimised gives the same trace.
    #[track_caller]
    pub fn play(&self, fixture: impl AsRef<[u8]>, scenario: &str) -> Vec<Action> {
        checked_trace(self.project(fixture), scenario).unwrap_or_else(|problem| panic!("{problem}"))
    }

    /// One run, whatever its faults and failures.
    #[track_caller]
    pub fn run(&self, fixture: impl AsRef<[u8]>, scenario: &str) -> Run {
        run(self.project(fixture), scenario, true).unwrap_or_else(|problem| panic!("{problem}"))
    }

    /// Plays each script in `corpus/conformance/SUITE` that has a `NAME.expected`, as
    /// [`play`](Self::play) does, and compares that file's bytes with the lines that `line` makes.
    #[track_caller]
    pub fn assert_expected(
        &self,
        suite: &str,
        scenario: &str,
        line: impl Fn(&Action) -> Option<String>,
    ) {
        let base = self.project_in(corpus().join("conformance").join(suite));
        let entries = fs::read_dir(&base.folder).unwrap_or_else(|_| panic!("{suite} is a folder"));
        let mut cases: Vec<_> = entries.filter_map(|entry| Some(entry.ok()?.path())).collect();
        cases.retain(|path| path.extension().is_some_and(|it| it == "expected"));
        cases.sort();
        assert!(!cases.is_empty(), "{suite} holds no case");
        let try_case = |path: &PathBuf| {
            let project = Project { paths: base.scripts_beside(path), ..base.clone() };
            let expected = fs::read(path).expect("a readable case");
            let expected = trigc_diagnostics::text(&expected);
            let found = checked_trace(project, scenario)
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

/// Runs every scenario under a folder of `corpus`: as it ships, then polled and not optimised.
#[track_caller]
pub fn assert_scenarios(folder: &str) {
    let base = Project::new(corpus(), Vec::new());
    let paths = base.scenarios_in(Path::new(folder)).expect("a folder of the corpus");
    assert!(!paths.is_empty(), "corpus/{folder} holds no scenario");
    for (scheduling, optimise) in
        [(Scheduling::SkipIdle, true), (Scheduling::PollEverything, false)]
    {
        let suite = Suite {
            optimise,
            recording: Recording::Compare,
            ..Suite::new(Project { scheduling, ..base.clone() })
        };
        let cases = suite.run(&paths).unwrap_or_else(|error| panic!("{error}")).cases;
        let wrong =
            cases.iter().filter(|case| case.outcome != Outcome::Passed || !case.details.is_empty());
        let problems = wrong.map(|case| {
            format!("{} ({scheduling:?}): {}\n{}", case.name, case.summary, case.details)
        });
        assert_no_problems(&problems.collect::<Vec<_>>());
    }
}

fn checked_trace(project: Project, scenario: &str) -> Result<Vec<Action>, String> {
    let polled = Project { scheduling: Scheduling::PollEverything, ..project.clone() };
    let Run { trace, faults, failures, .. } = run(project, scenario, true)?;
    let shown = record(&trace);
    if !faults.is_empty() || !failures.is_empty() {
        let failures: Vec<_> =
            failures.iter().map(|it| (&it.finding.message, &it.finding.label)).collect();
        return Err(format!("faults: {faults:?}\nfailures: {failures:#?}\n{shown}"));
    }
    match record(&run(polled, scenario, false)?.trace) {
        plain if plain == shown => Ok(trace),
        plain => {
            Err(format!("the usual build gives\n{shown}but a polled, plain one gives\n{plain}"))
        }
    }
}

fn run(mut base: Project, scenario: &str, optimise: bool) -> Result<Run, String> {
    let mut attempt = || -> Result<Run, Box<dyn std::error::Error>> {
        base.disk.overlay(base.folder.join(SCENARIO_NAME), scenario.as_bytes());
        let file = ScenarioFile::read(&base, Path::new(SCENARIO_NAME))?;
        let compilation = file.project(&base, false)?.compile(Goal::Build)?;
        if compilation.has_errors() {
            return Err(render(&compilation).into());
        }
        let program = Program::load(
            &compilation.build(BuildOptions { optimise, ..BuildOptions::default() })?,
        )?;
        let mut performance = file
            .prepare(&program, &Settings::default())?
            .map_err(|mistakes| trigc_report::Report::new(&file.sources, &mistakes).render())?;
        performance.stage.keeps_trace = true;
        Ok(play(&performance.stage, &performance.scenario, &mut |_| Ok(()))?)
    };
    attempt().map_err(|error| error.to_string())
}
