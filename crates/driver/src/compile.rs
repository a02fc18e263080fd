//! From a project to its modules and findings.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use trigc_diagnostics::{Diagnostic, Severity, Sources, Span, Spanned, TriggerMap};
use trigc_ir::{
    Editing, Frontend, Goal, Grouping, Input, Job, Module, Outline, Output, Role, Statistic,
};

use crate::allow::Allowances;
use crate::inputs::{Files, Origin};
use crate::rules::BAD_ARCHIVE;
use crate::{BuildOptions, Error, FRONTENDS, Project, units};

/// Everything that a project gave.
#[derive(Debug, Default)]
pub struct Compilation {
    pub sources: Sources,
    /// Where each source came from, by its id.
    pub origins: Vec<Origin>,
    /// The files that a front-end read, in load order, each with its dialect.
    pub inputs: Vec<(&'static str, Input)>,
    /// By file and position, after rule levels, allowances and leniency.
    pub findings: Vec<Diagnostic>,
    /// In the order of their first scripts.
    pub modules: Vec<Module>,
    /// How many trigger definitions were read.
    pub triggers: usize,
    pub trigger_map: TriggerMap,
    /// Empty unless the goal was [`Goal::Edit`].
    pub outline: Outline,
    pub statistics: Vec<Statistic>,
}

/// How many of a project's jobs are done.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

pub(crate) struct Task {
    pub frontend: &'static dyn Frontend,
    pub target: Option<&'static str>,
    pub inputs: Vec<Input>,
}

impl Project {
    pub fn compile(&self, goal: Goal) -> Result<Compilation, Error> {
        self.compile_reporting(goal, &|_| {})
    }

    /// As [`compile`](Self::compile), calling `progress` from any thread as jobs end.
    pub fn compile_reporting(
        &self,
        goal: Goal,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Compilation, Error> {
        self.check_targets()?;
        let mut compilation = Files::read(self)?.gather(self)?;
        let tasks = self.tasks(&compilation.inputs)?;
        let done = AtomicUsize::new(0);
        let run = |task: &Task| {
            let output = self.run(task, &compilation.sources, goal, None);
            progress(Progress {
                done: done.fetch_add(1, Ordering::Relaxed) + 1,
                total: tasks.len(),
            });
            output
        };
        let outputs: Vec<Output> = tasks.par_iter().map(run).collect();
        let comments = compilation.absorb(&tasks, outputs);
        self.judge(&mut compilation, comments);
        Ok(compilation)
    }

    pub(crate) fn tasks(&self, inputs: &[(&str, Input)]) -> Result<Vec<Task>, Error> {
        let mut tasks = Vec::new();
        for &frontend in FRONTENDS {
            let target = self.target(frontend)?;
            let own = inputs.iter().filter(|(dialect, _)| *dialect == frontend.name());
            let own = own.map(|&(_, input)| input);
            let (scripts, others): (Vec<_>, Vec<_>) =
                own.clone().partition(|input| input.role == Role::Script);
            let task = |inputs| Task { frontend, target, inputs };
            match frontend.grouping() {
                Grouping::Together if scripts.is_empty() => {}
                Grouping::Together => tasks.push(task(own.collect())),
                Grouping::PerFile => {
                    tasks.extend(scripts.iter().map(|&one| task([&others[..], &[one]].concat())));
                }
            }
        }
        Ok(tasks)
    }

    pub(crate) fn run(
        &self,
        task: &Task,
        sources: &Sources,
        goal: Goal,
        editing: Option<Editing>,
    ) -> Output {
        let Task { frontend, target, ref inputs } = *task;
        let job = Job { sources, inputs, target, goal, scheduling: self.scheduling, editing };
        let mut output = frontend.compile(&job);
        for module in &output.modules {
            trigc_check::check(module, sources, &mut output.findings);
        }
        output
    }

    /// Applies what the project says about each finding, and puts them in order.
    pub(crate) fn judge(&self, compilation: &mut Compilation, comments: Vec<Span>) {
        let Compilation { sources, origins, findings, trigger_map, .. } = compilation;
        let config = self.config.as_ref();
        let mut allowances = Allowances::new(sources, origins, trigger_map, config, comments);
        findings.retain(|finding| !allowances.allow(finding));
        findings.extend(allowances.into_findings(!self.is_partial()));

        let lenient = self.lenient || config.is_some_and(|config| config.lenient);
        findings.retain_mut(|finding| {
            let origin = &origins[finding.span.file.0 as usize];
            let rated = config.map_or(Some(finding.severity), |it| it.rate(finding, origin));
            finding.severity = match rated {
                None => return false,
                Some(Severity::Error) if lenient => Severity::Warning,
                Some(severity) => severity,
            };
            let is_packed = |edit: &trigc_diagnostics::Edit| {
                origins[edit.span.file.0 as usize].member.is_some()
            };
            finding.fix.take_if(|fix| fix.edits.iter().any(is_packed));
            true
        });
        findings.sort_by(|a, b| order(a).cmp(&order(b)));
        // Jobs that share a reference file each report its mistakes.
        findings.dedup_by(|a, b| order(a) == order(b));
    }
}

pub(crate) fn trigger_map<'a>(modules: impl IntoIterator<Item = &'a Module>) -> TriggerMap {
    let triggers = modules.into_iter().flat_map(|module| module.triggers.iter());
    triggers
        .flat_map(|(_, trigger)| {
            let stretches = trigger.parts.iter().chain([&trigger.span]);
            stretches.map(|&span| Spanned::new(trigger.key.clone(), span))
        })
        .collect()
}

fn order(finding: &Diagnostic) -> (Span, &str, &str) {
    (finding.span, finding.rule.name, &finding.message)
}

impl Compilation {
    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity.is_error())
    }

    /// Whether a damaged archive left no script to read.
    pub fn is_unreadable(&self) -> bool {
        self.count(Role::Script) == 0 && self.findings.iter().any(|it| it.rule == BAD_ARCHIVE)
    }

    /// The bytes of the `.bin`, for a compilation whose goal was [`Goal::Build`].
    pub fn build(&self, options: BuildOptions) -> Result<Vec<u8>, Error> {
        Ok(trigc_codegen::compile(&self.modules, &self.sources, options)?)
    }

    /// How many files were read in this role.
    pub fn count(&self, role: Role) -> usize {
        self.inputs.iter().filter(|(_, input)| input.role == role).count()
    }

    /// Takes in the jobs' results, and gives their comments.
    fn absorb(&mut self, tasks: &[Task], outputs: Vec<Output>) -> Vec<Span> {
        let (mut comments, mut modules) = (Vec::new(), Vec::new());
        for (task, output) in tasks.iter().zip(outputs) {
            modules.extend(output.modules.into_iter().map(|module| (task, module)));
            self.findings.extend(output.findings);
            self.triggers += output.triggers;
            self.outline.extend([output.outline]);
            output.statistics.into_iter().for_each(|figure| self.add_statistic(figure));
            comments.extend(output.comments);
        }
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
