//! From a project to its modules and findings.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use trigc_diagnostics::{Severity, Sources, Span};
use trigc_ir::{Editing, Frontend, Goal, Grouping, Input, Job, Listing, Output, Role};

use crate::encoding::{common_charset, with_charset};
use crate::inputs::{self, Files};
use crate::{Compilation, Error, FRONTENDS, Project, worlds};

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
    /// Compiles the project, and apart from it each other project that its paths hold.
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
        let read = |(project, found)| Ok((Files::load(&project, found)?, project));
        let files: Vec<_> = self.survey()?.into_iter().map(read).collect::<Result<_, Error>>()?;
        let mut compilation = inputs::gather(self, files.iter().map(|(files, it)| (it, files)))?;
        compilation.assign_charsets();
        let tasks = batched(compilation.tasks()?, &compilation.sources);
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
        compilation.apply_policy(comments);
        compilation.keep_to_pasted();
        Ok(compilation)
    }

    pub(crate) fn run(
        &self,
        task: &Task,
        sources: &Sources,
        goal: Goal,
        editing: Option<Editing>,
    ) -> Output {
        let Task { frontend, target, ref inputs } = *task;
        let excerpt = |&input: &Input| Input { listing: Listing::Excerpt, ..input };
        let excerpts = self.is_excerpt.then(|| Vec::from_iter(inputs.iter().map(excerpt)));
        let inputs = excerpts.as_ref().unwrap_or(inputs);
        let Self { scheduling, has_probes, .. } = *self;
        let job = Job { sources, inputs, target, goal, scheduling, has_probes, editing };
        with_charset(common_charset(sources, inputs.iter()), || {
            let mut output = frontend.compile(&job);
            for module in &mut output.modules {
                module.level.charset = Some(trigc_diagnostics::Charset::current());
                trigc_check::check(module, sources, &mut output.findings);
            }
            mark_harmless(&mut output);
            output
        })
    }
}

/// Joins the jobs of scripts that are compiled one by one, so that the reference files which they
/// share are not read again for each.
fn batched(tasks: Vec<Task>, sources: &Sources) -> Vec<Task> {
    const MOST_SCRIPTS: usize = 16;
    fn shared(task: &Task) -> &[Input] {
        &task.inputs[..task.inputs.partition_point(|it| it.role != Role::Script)]
    }
    let charset = |task: &Task| common_charset(sources, task.inputs.iter());
    let mut batches: Vec<Task> = Vec::new();
    for task in tasks {
        let has_room = |batch: &&mut Task| {
            task.frontend.grouping() == Grouping::PerFile
                && !shared(&task).is_empty()
                && (batch.frontend.name(), shared(batch)) == (task.frontend.name(), shared(&task))
                && batch.inputs.len() - shared(batch).len() < MOST_SCRIPTS
                && charset(batch) == charset(&task)
        };
        match batches.last_mut().filter(has_room) {
            Some(batch) => batch.inputs.extend(task.inputs.last()),
            None => batches.push(task),
        }
    }
    batches
}

/// A mistake in a script that never runs can only do harm by keeping its file from loading.
fn mark_harmless(output: &mut Output) {
    let is_idle = |span: Span| {
        let before =
            output.idle.partition_point(|idle| (idle.file, idle.start) <= (span.file, span.start));
        output.idle[..before].last().is_some_and(|idle| idle.contains(span))
    };
    for finding in output.findings.iter_mut().filter(|it| it.severity != Severity::Fatal) {
        let never_runs = finding.places().all(is_idle);
        finding.is_harmless |= never_runs;
    }
}

impl Compilation {
    /// The jobs for the inputs. None reads the files of two projects.
    pub(crate) fn tasks(&self) -> Result<Vec<Task>, Error> {
        let project_of = |(_, input): &(_, Input)| self.origins[input.file].project;
        let mut tasks = Vec::new();
        for inputs in self.inputs.chunk_by(|a, b| project_of(a) == project_of(b)) {
            for &frontend in FRONTENDS {
                let target = self.projects[project_of(&inputs[0])].target(frontend)?;
                let own = inputs.iter().filter(|(dialect, _)| *dialect == frontend.name());
                let jobs = self.group(frontend.grouping(), own.map(|&(_, input)| input).collect());
                tasks.extend(jobs.into_iter().map(|inputs| Task { frontend, target, inputs }));
            }
        }
        Ok(tasks)
    }

    fn group(&self, grouping: Grouping, inputs: Vec<Input>) -> Vec<Vec<Input>> {
        let (scripts, others): (Vec<Input>, Vec<Input>) =
            inputs.iter().partition(|input| input.role == Role::Script);
        match grouping {
            _ if scripts.is_empty() => Vec::new(),
            Grouping::Together => vec![inputs],
            Grouping::PerWorld => worlds::split(inputs, &self.origins),
            Grouping::PerFile => {
                scripts.iter().map(|&one| [&others[..], &[one]].concat()).collect()
            }
        }
    }
}
