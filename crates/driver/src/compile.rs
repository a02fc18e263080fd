//! From a project to its modules and findings.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use trigc_diagnostics::Sources;
use trigc_ir::{Editing, Frontend, Goal, Grouping, Input, Job, Output, Role};

use crate::inputs::Files;
use crate::{Compilation, Error, FRONTENDS, Project};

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
        self.apply_policy(&mut compilation, comments);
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
}
