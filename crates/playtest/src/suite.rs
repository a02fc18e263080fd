//! Runs many scenarios at once, building each set of scripts only once.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use trigc_diagnostics::{Diagnostic, Severity, Sources, printable, text};
use trigc_driver::{BuildOptions, Compilation, Project, write_atomically};
use trigc_ir::Goal;
use trigc_report::Report;
use trigc_runtime::Program;
use trigc_sim::trace::{compare_with_record, record};
use trigc_sim::{Run, play};

use crate::account::describe_fault;
use crate::{Account, Coverage, Error, Performance, ScenarioFile, Settings};

/// How to run scenarios.
pub struct Suite<'a> {
    /// Its paths are the scripts for each scenario that names none.
    pub base: Project,
    /// Whether each scenario uses the nearest `trigc.toml` in place of the base's.
    pub finds_config: bool,
    pub recording: Recording,
    pub measures_coverage: bool,
    pub color: bool,
    /// Compiles for a build, leaving out any findings that the user has accepted.
    pub compile: &'a (dyn Fn(&Project) -> anyhow::Result<Compilation> + Sync),
}

/// What becomes of the `.trace` file beside each scenario.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Recording {
    /// A run must equal its file, if there is one.
    #[default]
    Compare,
    /// Files that exist are written afresh.
    Update,
    /// Every scenario gets one.
    Record,
}

#[derive(Debug, Default)]
pub struct Results {
    /// In the order of the paths.
    pub cases: Vec<Case>,
    pub coverage: Coverage,
}

/// How one scenario came out.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub outcome: Outcome,
    /// One line: what was checked, or the first thing that went wrong.
    pub summary: String,
    /// Everything that went wrong, drawn in full.
    pub details: String,
    /// The rules that the scenario broke.
    pub rules: Vec<&'static str>,
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    /// An expectation failed or a script faulted.
    Failed,
    /// The scenario or its scripts have mistakes, so it was not played.
    Broken,
}

/// Scenarios that play the same build, with their positions among the paths.
type Troupe = (Project, Vec<(usize, ScenarioFile)>);

struct Build {
    project: Project,
    compilation: Compilation,
    program: Program,
}

impl Suite<'static> {
    pub fn new(base: Project) -> Self {
        Self {
            base,
            finds_config: true,
            recording: Recording::Compare,
            measures_coverage: false,
            color: false,
            compile: &|project| Ok(project.compile(Goal::Build)?),
        }
    }
}

impl Suite<'_> {
    /// Fails only if a scenario or a configuration cannot be read.
    pub fn run(&self, paths: &[PathBuf]) -> Result<Results, Error> {
        let own_scripts = Project { paths: Vec::new(), ..self.base.clone() };
        let mut troupes: BTreeMap<_, Troupe> = BTreeMap::new();
        for (index, path) in paths.iter().enumerate() {
            let file = ScenarioFile::read(&self.base, path)?;
            let base = if file.names_scripts() { &own_scripts } else { &self.base };
            let project = file.project(base, self.finds_config)?;
            let Project { paths, dialect, targets, lenient, .. } = project.clone();
            let key = (project.root().to_owned(), paths, dialect, targets, lenient);
            troupes.entry(key).or_insert((project, Vec::new())).1.push((index, file));
        }
        let (mut cases, mut coverage) = (Vec::new(), Coverage::default());
        for (more, covered) in
            troupes.par_iter().map(|(_, it)| self.run_troupe(it)).collect::<Vec<_>>()
        {
            cases.extend(more);
            coverage.merge(covered);
        }
        cases.sort_by_key(|&(index, _)| index);
        Ok(Results { cases: cases.into_iter().map(|(_, case)| case).collect(), coverage })
    }

    fn run_troupe(&self, (project, files): &Troupe) -> (Vec<(usize, Case)>, Coverage) {
        let named = |file: &ScenarioFile, case| Case {
            name: file.path.as_ref().map(|path| self.base.name(path)).unwrap_or_default(),
            ..case
        };
        let build = match self.build(project).unwrap_or_else(|error| Err(Case::unplayable(&error)))
        {
            Ok(build) => build,
            Err(mut case) => {
                // The scripts' mistakes are drawn once, however many scenarios they stop.
                let mut next =
                    || Case { details: std::mem::take(&mut case.details), ..case.clone() };
                let cases = files.iter().map(|(index, file)| (*index, named(file, next())));
                return (cases.collect(), Coverage::default());
            }
        };
        let run = |(index, file): &(usize, ScenarioFile)| {
            let (start, mut covered) = (Instant::now(), Coverage::default());
            let case = self
                .run_one(file, &build, &mut covered)
                .unwrap_or_else(|error| Case::unplayable(&error.into()));
            ((*index, named(file, Case { time: start.elapsed(), ..case })), covered)
        };
        let (cases, covered): (_, Vec<_>) = files.par_iter().map(run).unzip();
        let mut coverage = Coverage::default();
        if self.measures_coverage {
            coverage = Coverage::of(&build.compilation);
            covered.into_iter().for_each(|covered| coverage.merge(covered));
        }
        (cases, coverage)
    }

    fn build(&self, project: &Project) -> anyhow::Result<Result<Build, Case>> {
        let (compilation, bytes) = match project.built_file()? {
            Some(bytes) => (Compilation::default(), bytes),
            None => {
                let mut compilation = (self.compile)(project)?;
                compilation.findings.retain(|finding| finding.severity.is_error());
                if compilation.has_errors() {
                    let mut case = self.broken(&compilation.sources, &compilation.findings);
                    if compilation.findings.iter().all(|it| it.severity == Severity::Error) {
                        case.details += "`--lenient`, or a line `lenient` in a scenario, plays \
                                         these scripts as the game would.\n";
                    }
                    return Ok(Err(Case {
                        summary: format!("its scripts have errors: {}", case.summary),
                        ..case
                    }));
                }
                let options =
                    BuildOptions { observed: self.measures_coverage, ..BuildOptions::default() };
                let bytes = compilation.build(options)?;
                (compilation, bytes)
            }
        };
        Ok(Ok(Build { project: project.clone(), compilation, program: Program::load(&bytes)? }))
    }

    fn run_one(
        &self,
        file: &ScenarioFile,
        build: &Build,
        covered: &mut Coverage,
    ) -> Result<Case, Error> {
        let mut performance = match file.prepare(
            &build.project,
            &build.program,
            &Settings {
                build: BuildOptions { observed: self.measures_coverage, ..BuildOptions::default() },
                ..Settings::default()
            },
        )? {
            Ok(performance) => performance,
            Err(mistakes) => return Ok(self.broken(&file.sources, &mistakes)),
        };
        let path = file.path.clone().unwrap_or_default();
        let record_path = self.base.disk.in_any_case(path.with_extension("trace"));
        let mut sources = file.sources.clone();
        let name = self.base.name(&record_path);
        let old_record = match self.base.disk.source(&record_path, &name) {
            Ok(source) => Some(sources.add(source)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(trigc_driver::Error::unreadable(&name)(error).into()),
        };
        performance.stage.keeps_trace = old_record.is_some() || self.recording == Recording::Record;
        let Performance { stage, scenario, .. } = &performance;
        let mut run = play(stage, scenario, &mut |_| Ok(()))?;
        if self.measures_coverage {
            covered.count(&build.compilation, &performance);
        }

        let mut summary = trigc_report::counted(scenario.expectations(), "expectation");
        let difference = old_record.and_then(|old| compare_with_record(&run.trace, &sources, old));
        let is_stale = difference.is_some() || (old_record.is_none() && stage.keeps_trace);
        if self.recording == Recording::Compare {
            run.failures.extend(difference);
        }
        // A run that fails its own expectations is no standard for later ones.
        if self.recording != Recording::Compare && is_stale && run.passed() {
            write_record(&record_path, &name, &run)?;
            summary += &format!(", wrote {name}");
        } else if old_record.is_some() {
            summary += " and the recorded trace";
        }

        let command = self.command(file, &path);
        let compilation = Some(&build.compilation).filter(|it| !it.modules.is_empty());
        let mut details = Vec::new();
        let account = Account {
            run: &run,
            stage,
            sources: &sources,
            compilation,
            command: &command,
            color: self.color,
        };
        account.write(&mut details).map_err(trigc_sim::PlayError::Output)?;
        let findings = || run.failures.iter().map(|failure| &failure.finding);
        let first_failure =
            findings().next().map(|finding| printable(&finding.message).into_owned());
        Ok(Case {
            name: String::new(),
            outcome: if run.passed() { Outcome::Passed } else { Outcome::Failed },
            summary: run.faults.first().map(describe_fault).or(first_failure).unwrap_or(summary),
            details: text(&details).into_owned(),
            rules: findings().chain(&run.warnings).map(|finding| finding.rule.name).collect(),
            time: Duration::ZERO,
        })
    }

    /// The `trigc run` that plays a scenario as this suite does.
    fn command(&self, file: &ScenarioFile, path: &Path) -> Vec<String> {
        let Project { paths, targets, dialect, references, lenient, .. } = &self.base;
        let mut words = vec!["trigc".to_owned(), "run".to_owned()];
        words.extend(
            paths.iter().filter(|_| !file.names_scripts()).map(|path| self.base.name(path)),
        );
        words.extend(["--scenario".to_owned(), self.base.name(path)]);
        words.extend(targets.iter().map(|target| format!("--target={target}")));
        words.extend(dialect.iter().map(|dialect| format!("--dialect={dialect}")));
        words.extend(references.iter().map(|path| format!("--reference={}", self.base.name(path))));
        words.extend(lenient.then(|| "--lenient".to_owned()));
        words
    }

    fn broken(&self, sources: &Sources, findings: &[Diagnostic]) -> Case {
        Case {
            summary: findings
                .first()
                .map(|first| printable(&first.message).into_owned())
                .unwrap_or_default(),
            details: Report { color: self.color, ..Report::new(sources, findings) }.render(),
            rules: findings.iter().map(|finding| finding.rule.name).collect(),
            ..Case::BROKEN
        }
    }
}

fn write_record(path: &Path, name: &str, run: &Run) -> Result<(), trigc_driver::Error> {
    write_atomically(path, record(&run.trace).as_bytes())
        .map_err(trigc_driver::Error::unwritable(name))
}

impl Case {
    const BROKEN: Self = Self {
        name: String::new(),
        outcome: Outcome::Broken,
        summary: String::new(),
        details: String::new(),
        rules: Vec::new(),
        time: Duration::ZERO,
    };

    fn unplayable(error: &anyhow::Error) -> Self {
        Self { summary: printable(&format!("{error:#}")).into_owned(), ..Self::BROKEN }
    }
}
