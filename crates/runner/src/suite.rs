//! Runs many scenarios at once, building each set of scripts only once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use trigc_diagnostics::{Severity, printable};
use trigc_driver::{BuildOptions, Compilation, Project, with_charset};
use trigc_ir::Goal;
use trigc_runtime::Program;
use trigc_scenario::play;

use crate::coverage::FileNames;
use crate::record::Record;
use crate::run_report::describe_fault;
use crate::{
    Case, Coverage, Error, Outcome, Performance, Recording, RunReport, ScenarioFile, Settings,
    SourceNames,
};

/// How to run scenarios.
pub struct Suite {
    /// Its paths are the scripts for each scenario that names none.
    pub base: Project,
    /// Whether each scenario uses the nearest `trigc.toml` in place of the base's.
    pub finds_config: bool,
    pub recording: Recording,
    pub measures_coverage: bool,
    pub color: bool,
}

#[derive(Debug, Default)]
pub struct Results {
    /// In the order of the paths.
    pub cases: Vec<Case>,
    pub coverage: Coverage,
}

/// Scenarios that play the same build, with their positions among the paths.
type Troupe = (Project, Vec<(usize, ScenarioFile)>);

struct Build {
    project: Project,
    compilation: Compilation,
    program: Program,
    file_names: FileNames,
    /// `None` for a built program.
    names: Option<SourceNames>,
}

impl Suite {
    pub fn new(mut base: Project) -> Self {
        base.disk.remember_namesakes();
        Self {
            base,
            finds_config: true,
            recording: Recording::Compare,
            measures_coverage: false,
            color: false,
        }
    }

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
        let whole = self.measures_coverage.then(|| Coverage::of(&build.compilation));
        let coverage = Mutex::new(whole.unwrap_or_default());
        let run = |(index, file): &(usize, ScenarioFile)| {
            let (start, mut covered) = (Instant::now(), Coverage::default());
            let case = self
                .run_one(&file.in_current_charset(), &build, &mut covered)
                .unwrap_or_else(|error| Case::unplayable(&error.into()));
            // At once, so that memory does not grow with the scenarios times the lines.
            coverage.lock().unwrap_or_else(PoisonError::into_inner).merge(covered);
            (*index, named(file, Case { time: start.elapsed(), ..case }))
        };
        let is_built = build.compilation.inputs.is_empty();
        let charset = if is_built { project.charset() } else { build.compilation.charset() };
        let cases = with_charset(charset, || files.par_iter().map(run).collect());
        (cases, coverage.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn build(&self, project: &Project) -> anyhow::Result<Result<Build, Case>> {
        let (compilation, bytes) = match project.built_file()? {
            Some(bytes) => (Compilation::default(), bytes),
            None => {
                let mut compilation = project.compile(Goal::Build)?;
                // An error that the baseline records stops a test no more than it stops a build.
                project.baseline(None).sift(&mut compilation)?;
                compilation.sum_up_widespread();
                compilation.findings.retain(|finding| finding.severity.is_error());
                if compilation.has_errors() {
                    let mut case =
                        Case::broken(&compilation.sources, &compilation.findings, self.color);
                    if compilation.findings.iter().all(|it| it.severity == Severity::Error) {
                        case.details += "`--lenient`, or a line `lenient` in a scenario, plays \
                                         these scripts as the game would.\n";
                    }
                    return Ok(Err(Case {
                        summary: format!("its scripts have errors: {}", case.summary),
                        ..case
                    }));
                }
                let bytes = compilation.build(self.build_options())?;
                (compilation, bytes)
            }
        };
        let names = (!compilation.modules.is_empty()).then(|| SourceNames::of(&compilation));
        let program = Program::load(&bytes)?;
        Ok(Ok(Build {
            project: project.clone(),
            file_names: FileNames::of(&compilation),
            compilation,
            program,
            names,
        }))
    }

    fn build_options(&self) -> BuildOptions {
        BuildOptions { observed: self.measures_coverage, ..BuildOptions::default() }
    }

    fn run_one(
        &self,
        file: &ScenarioFile,
        build: &Build,
        covered: &mut Coverage,
    ) -> Result<Case, Error> {
        let settings = Settings {
            build: self.build_options(),
            names: build.names.clone(),
            ..Settings::default()
        };
        let mut performance = match file.prepare(&build.project, &build.program, &settings)? {
            Ok(performance) => performance,
            Err(mistakes) => return Ok(Case::broken(&file.sources, &mistakes, self.color)),
        };
        let path = file.path.clone().unwrap_or_default();
        let mut sources = file.sources.clone();
        let record = Record::beside(&path, &self.base, self.recording, &mut sources)?;
        if file.is_blank() && !record.needs_trace() {
            let why = "this file is empty; write what should happen, or a comment if it only plays";
            return Ok(Case::unplayable(&anyhow::anyhow!(why)));
        }
        performance.stage.keeps_trace = record.needs_trace();
        let Performance { stage, scenario, .. } = &performance;
        let mut run = play(stage, scenario, &mut |_| Ok(()))?;
        if self.measures_coverage {
            covered.count(&build.file_names, &performance);
        }

        let summary = trigc_report::counted(scenario.expectations(), "expectation")
            + &record.settle(&mut run, &sources)?;

        let command = self.command(file, &path);
        let compilation = Some(&build.compilation).filter(|it| !it.modules.is_empty());
        let mut details = Vec::new();
        let report = RunReport {
            run: &run,
            performance: &performance,
            file,
            sources: &sources,
            compilation,
            command: &command,
            color: self.color,
        };
        report.write(&mut details).map_err(trigc_scenario::PlayError::Output)?;
        let findings = || run.failures.iter().map(|failure| &failure.finding);
        let first_failure =
            findings().next().map(|finding| printable(&finding.message).into_owned());
        Ok(Case {
            name: String::new(),
            outcome: if run.passed() { Outcome::Passed } else { Outcome::Failed },
            summary: run.faults.first().map(describe_fault).or(first_failure).unwrap_or(summary),
            details: String::from_utf8_lossy(&details).into_owned(),
            rules: findings().map(|finding| finding.rule.name).collect(),
            time: Duration::ZERO,
        })
    }

    /// The `trigc run` that plays a scenario as this suite does.
    fn command(&self, file: &ScenarioFile, path: &Path) -> Vec<String> {
        let Project { paths, targets, dialect, references, encoding, lenient, .. } = &self.base;
        let mut words = vec!["trigc".to_owned(), "run".to_owned()];
        words.extend(
            paths.iter().filter(|_| !file.names_scripts()).map(|path| self.base.name(path)),
        );
        words.extend(["--scenario".to_owned(), self.base.name(path)]);
        words.extend(targets.iter().map(|target| format!("--target={target}")));
        words.extend(dialect.iter().map(|dialect| format!("--dialect={dialect}")));
        words.extend(references.iter().map(|path| format!("--reference={}", self.base.name(path))));
        words.extend(encoding.map(|charset| format!("--encoding={}", charset.label())));
        words.extend(lenient.then(|| "--lenient".to_owned()));
        words
    }
}
