//! What compiling a project gives.

use std::collections::HashSet;

use trigc_diagnostics::{Diagnostic, FileId, Severity, Sources, Span, Spanned, TriggerMap};
use trigc_ir::{Grouping, IdVec, Input, Module, Outline, Output, Role, Statistic};
use trigc_report::{PassedOver, Report, Work};

use crate::compile::Task;
use crate::{BuildOptions, Error, Origin, Project, units};

/// Everything that a project gave.
#[derive(Debug, Default)]
pub struct Compilation {
    /// The project that was compiled, or the several that its paths turned out to hold.
    pub projects: Vec<Project>,
    pub sources: Sources,
    /// Where each source came from.
    pub origins: IdVec<FileId, Origin>,
    /// The files that a front-end read, in load order, each with its dialect.
    pub inputs: Vec<(&'static str, Input)>,
    /// By file and position, after rule levels, allowances and leniency.
    pub findings: Vec<Diagnostic>,
    /// Those of the findings whose fix lies in an archive, with that fix.
    pub fixable_in_archives: Vec<Diagnostic>,
    pub passed_over: Vec<PassedOver>,
    /// A script of each of two projects or worlds, which one game cannot load together.
    pub rivals: Option<[FileId; 2]>,
    /// How many findings a baseline took out.
    pub baselined: usize,
    /// In the order of their first scripts.
    pub modules: Vec<Module>,
    /// How many trigger definitions were read.
    pub triggers: usize,
    pub trigger_map: TriggerMap,
    /// Empty unless the goal was to edit.
    pub outline: Outline,
    pub statistics: Vec<Statistic>,
}

/// What stops a build. It reads as the end of "stopped, because".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("the game could not load these scripts")]
    Unloadable,
    #[error("a file could not be read whole")]
    Unread,
    /// Leniency goes on past these.
    #[error("the scripts have errors")]
    Errors,
    #[error("warnings are denied")]
    Warnings,
}

impl Obstacle {
    /// Whether there would be no program that plays as the game does, even for one who asks.
    pub fn stops_play(self) -> bool {
        matches!(self, Self::Unloadable | Self::Unread)
    }
}

pub(crate) fn trigger_map<'a>(modules: impl IntoIterator<Item = &'a Module>) -> TriggerMap {
    let triggers = modules.into_iter().flat_map(|module| module.level.triggers.iter());
    triggers
        .flat_map(|(_, trigger)| {
            let stretches = trigger.parts.iter().chain([&trigger.span]);
            stretches.map(|&span| Spanned::new(trigger.key.clone(), span))
        })
        .collect()
}

/// By file and position. Jobs that share a reference file each report its mistakes; one is kept.
pub(crate) fn sort_findings(findings: &mut Vec<Diagnostic>) {
    fn order(finding: &Diagnostic) -> (Span, &str, &str) {
        (finding.span, finding.rule.name, &finding.message)
    }
    findings.sort_by(|a, b| order(a).cmp(&order(b)));
    findings.dedup_by(|a, b| order(a) == order(b));
}

impl Compilation {
    /// The project that a source belongs to.
    pub fn project_of(&self, file: FileId) -> &Project {
        &self.projects[self.origins[file].project]
    }

    /// Takes out the findings, and gives those of each project.
    pub(crate) fn take_findings(&mut self) -> Vec<Vec<Diagnostic>> {
        let mut each = vec![Vec::new(); self.projects.len()];
        for finding in self.findings.drain(..) {
            each[self.origins[finding.span.file].project].push(finding);
        }
        each
    }

    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity.is_error())
    }

    /// Whether any file that might be a script reached no front-end.
    pub fn misses_a_file(&self) -> bool {
        let read: HashSet<_> = self.inputs.iter().map(|(_, input)| input.file).collect();
        self.findings.iter().any(|it| it.stops_reading && !read.contains(&it.span.file))
    }

    /// Whether every file that might be a script went unread.
    pub fn is_unreadable(&self) -> bool {
        self.count(Role::Script) == 0 && self.findings.iter().any(|it| it.stops_reading)
    }

    /// Whether these findings about its scripts would fail a job.
    pub fn is_failed_by(&self, findings: &[Diagnostic], deny_warnings: bool) -> bool {
        findings.iter().any(|found| {
            let config = &self.project_of(found.span.file).config;
            let denies = deny_warnings || config.as_ref().is_some_and(|it| it.deny_warnings);
            found.severity >= if denies { Severity::Warning } else { Severity::Error }
        })
    }

    /// Why its findings let no program be built, if they do not.
    pub fn obstacle(&self, deny_warnings: bool) -> Option<Obstacle> {
        let findings = &self.findings;
        let is_unread = findings.iter().any(|it| it.stops_reading && it.severity.is_error());
        let obstacle = match findings.iter().map(|found| found.severity).max()? {
            Severity::Fatal => Obstacle::Unloadable,
            _ if is_unread => Obstacle::Unread,
            Severity::Error => Obstacle::Errors,
            _ => Obstacle::Warnings,
        };
        self.is_failed_by(findings, deny_warnings).then_some(obstacle)
    }

    /// Each module, behind the name of its file if each file is a module of its own.
    pub fn parts(&self) -> Vec<(Option<&str>, &Module)> {
        let file = |module: &Module| {
            let is_alone = crate::frontend(module.dialect).ok()?.grouping() == Grouping::PerFile;
            let place = module.level.places.values().first().filter(|_| is_alone)?;
            Some(self.sources[place.span.file].name.as_str())
        };
        self.modules.iter().map(|module| (file(module), module)).collect()
    }

    /// The bytes of the `.bin`, for a compilation whose goal was to build.
    pub fn build(&self, options: BuildOptions) -> Result<Vec<u8>, Error> {
        if let Some(files) = self.rivals {
            let [one, other] = files.map(|file| self.sources[file].name.clone());
            return Err(Error::SeveralGames(one, other));
        }
        Ok(trigc_codegen::compile(&self.modules, &self.sources, options)?)
    }

    /// The bytes of a `.bin` that holds just one of the modules.
    pub fn build_module(&self, module: &Module, options: BuildOptions) -> Result<Vec<u8>, Error> {
        Ok(trigc_codegen::compile(std::slice::from_ref(module), &self.sources, options)?)
    }

    /// The findings, notes included and without colour.
    pub fn report(&self) -> Report<'_> {
        let work = Work {
            files: self.count(Role::Script),
            references: self.count(Role::Reference),
            triggers: self.triggers,
            baselined: self.baselined,
            fixed: 0,
        };
        Report {
            trigger_map: &self.trigger_map,
            work,
            passed_over: &self.passed_over,
            page: crate::pages::markdown,
            ..Report::new(&self.sources, &self.findings)
        }
    }

    /// How many files were read in this role.
    pub fn count(&self, role: Role) -> usize {
        self.inputs.iter().filter(|(_, input)| input.role == role).count()
    }

    /// Takes in the jobs' results, and gives their comments.
    pub(crate) fn absorb(&mut self, tasks: &[Task], outputs: Vec<Output>) -> Vec<Span> {
        let (mut comments, mut modules) = (Vec::new(), Vec::new());
        for (task, output) in tasks.iter().zip(outputs) {
            modules.extend(output.modules.into_iter().map(|module| (task, module)));
            self.findings.extend(output.findings);
            self.triggers += output.triggers;
            self.outline.extend([output.outline]);
            output.statistics.into_iter().for_each(|figure| self.add_statistic(figure));
            comments.extend(output.comments);
        }
        self.rivals = units::rivals(tasks);
        self.modules = units::arrange(modules, &self.sources);
        self.trigger_map = trigger_map(&self.modules);
        comments
    }

    fn add_statistic(&mut self, figure: Statistic) {
        match self.statistics.iter_mut().find(|sum| sum.name == figure.name) {
            Some(sum) => {
                sum.count += figure.count;
                sum.of = sum.of.zip(figure.of).map(|(so_far, more)| so_far + more);
            }
            None => self.statistics.push(figure),
        }
    }
}
