//! Compiles one project again and again as it is edited, repeating only what an edit can change.

use std::path::Path;

use rayon::prelude::*;
use trigc_diagnostics::{FileId, Sources};
use trigc_ir::{Editing, Goal, Memo, Output};

use crate::compilation::trigger_map;
use crate::compile::Task;
use crate::inputs::{self, Files};
use crate::{Compilation, Disk, Error, Project};

/// The files and the jobs of a project's last compilation.
#[derive(Default)]
pub struct Session {
    files: Option<Files>,
    /// What the jobs were run on.
    sources: Sources,
    jobs: Vec<Standing>,
}

/// A job, and what it last gave.
struct Standing {
    task: Task,
    /// Those of its inputs that the output outlines.
    open: Vec<FileId>,
    memo: Memo,
    output: Output,
}

/// What some jobs would give after an edit.
pub struct Preview<'a> {
    pub sources: Sources,
    pub before: Vec<&'a Output>,
    pub after: Vec<Output>,
}

impl Session {
    /// Gives the findings that [`Project::compile`] would, but for those of inner projects. The
    /// modules stay in the session, with an outline of each file that `is_open`: see [`outputs`](Self::outputs).
    pub fn compile(
        &mut self,
        project: &Project,
        is_open: &dyn Fn(&Path) -> bool,
    ) -> Result<Compilation, Error> {
        let mut earlier = std::mem::take(&mut self.jobs).into_iter();
        project.check_targets()?;
        let files = match &mut self.files {
            Some(files) => files,
            unread => unread.insert(Files::read(project)?),
        };
        let mut compilation = inputs::gather(project, [(project, &*files)])?;
        compilation.assign_charsets();
        let Compilation { sources, origins, .. } = &compilation;

        let mut jobs = Vec::new();
        for task in compilation.tasks()? {
            let files = task.inputs.iter().map(|input| input.file);
            let open: Vec<_> = files.filter(|&file| is_open(&origins[file].path)).collect();
            jobs.push(match earlier.next() {
                Some(job) if job.open == open && self.is_current(&job, &task, sources) => {
                    (job, true)
                }
                job => {
                    let (memo, stale) = job.map(|job| (job.memo, job.output)).unwrap_or_default();
                    // Freeing a whole world takes a tenth of an edit, which need not wait for it.
                    rayon::spawn(move || drop(stale));
                    (Standing { task, open, memo, output: Output::default() }, false)
                }
            });
        }
        let finish = |(job, is_current): (Standing, bool)| match is_current {
            true => job,
            false => Standing { output: job.run(project, sources), ..job },
        };
        self.jobs = jobs.into_par_iter().map(finish).collect();
        self.sources = sources.clone();

        let mut comments = Vec::new();
        for output in self.outputs() {
            compilation.findings.extend_from_slice(output.findings.as_slice());
            compilation.triggers += output.triggers;
            comments.extend(&output.comments);
        }
        compilation.trigger_map = trigger_map(self.outputs().flat_map(|output| &output.modules));
        compilation.apply_policy(comments);
        Ok(compilation)
    }

    /// What each job of the last compilation gave.
    pub fn outputs(&self) -> impl Iterator<Item = &Output> + Clone {
        self.jobs.iter().map(|job| &job.output)
    }

    /// Takes in that a file's contents changed, and tells whether the project may depend on them.
    pub fn file_changed(&mut self, disk: &Disk, path: &Path) -> bool {
        let files = self.files.as_mut().filter(|files| !files.has_index(path));
        files.and_then(|files| files.read_again(disk, path).ok()).unwrap_or_else(|| {
            self.forget_files();
            true
        })
    }

    /// Makes the next compilation search the disk again. Jobs whose files are the same still stand.
    pub fn forget_files(&mut self) {
        self.files = None;
    }

    /// Leaves the session with no [`outputs`](Self::outputs).
    pub fn forget_jobs(&mut self) {
        self.jobs.clear();
    }

    /// Runs the jobs that read any of these files, as if they held these bytes.
    pub fn preview(&self, project: &Project, rewritten: Vec<(FileId, Vec<u8>)>) -> Preview<'_> {
        let is_rewritten = |file| rewritten.iter().any(|(other, _)| *other == file);
        let reads_one = |job: &&Standing| job.task.inputs.iter().any(|it| is_rewritten(it.file));
        let jobs: Vec<_> = self.jobs.iter().filter(reads_one).collect();
        let mut sources = self.sources.clone();
        rewritten.into_iter().for_each(|(file, bytes)| sources.rewrite(file, bytes));
        let after = jobs.par_iter().map(|job| job.run(project, &sources)).collect();
        Preview { sources, before: jobs.iter().map(|job| &job.output).collect(), after }
    }

    fn is_current(&self, job: &Standing, task: &Task, sources: &Sources) -> bool {
        (job.task.frontend.name(), job.task.target) == (task.frontend.name(), task.target)
            && job.task.inputs == task.inputs
            && task
                .inputs
                .iter()
                .all(|input| sources[input.file].is_same(&self.sources[input.file]))
    }
}

impl Standing {
    fn run(&self, project: &Project, sources: &Sources) -> Output {
        let goal = if self.open.is_empty() { Goal::Check } else { Goal::Edit };
        project.run(&self.task, sources, goal, Some(Editing { open: &self.open, memo: &self.memo }))
    }
}
