use anyhow::{Result, ensure};
use clap::{ArgGroup, Args};
use trigc_diagnostics::{Diagnostic, Safety, Severity};
use trigc_driver::{BaselineChange, Compilation, Disk, Error, Project};
use trigc_ir::Goal;
use trigc_report::counted;

use crate::checked::Checked;
use crate::context::Stream;
use crate::options::{FindingOptions, FormatOptions, PasteOptions, ProjectOptions};
use crate::progress::{compile, during};
use crate::watch::{Until, watch};
use crate::{Context, Verdict, diff};

#[derive(Args)]
#[command(group(ArgGroup::new("fixing").args(["fix", "diff"]).multiple(true)))]
pub(crate) struct Check {
    #[command(flatten)]
    project: ProjectOptions,
    #[command(flatten)]
    findings: FindingOptions,
    #[command(flatten)]
    pub output: FormatOptions,
    /// Record today's findings in the baseline, so that later runs show only new ones
    #[arg(long, conflicts_with_all = ["no_baseline", "fixing", "prune_baseline"])]
    write_baseline: bool,
    /// Remove the baseline's entries that no longer apply, and add none
    #[arg(long, conflicts_with_all = ["no_baseline", "diff"])]
    prune_baseline: bool,
    /// Apply the fixes that cannot change play
    #[arg(long)]
    fix: bool,
    /// Show the fixes as a diff, and change no file
    #[arg(long)]
    diff: bool,
    /// With --fix or --diff: include the fixes that may change play
    #[arg(long, requires = "fixing")]
    unsafe_fixes: bool,
    /// Check the files as they are staged in git, for a pre-commit hook
    #[arg(long, conflicts_with_all = ["fixing", "write_baseline", "prune_baseline", "watch"])]
    staged: bool,
    /// Check again whenever a file is saved
    #[arg(long, conflicts_with_all = ["fixing", "write_baseline", "prune_baseline"])]
    watch: bool,
    #[command(flatten)]
    paste: PasteOptions,
}

impl Check {
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        let needs_files =
            self.fix || self.diff || self.watch || self.write_baseline || self.prune_baseline;
        ensure!(
            !needs_files || self.project.paths.iter().all(|path| path.as_os_str() != "-"),
            "standard input can only be checked; to fix, watch or record it, save it in a file"
        );
        if self.watch { self.watch(context, Until::Interrupted) } else { self.once(context) }
    }

    /// For files that were dropped on the program. They are named from their own folder, since the
    /// desktop chooses the working folder.
    pub(crate) fn run_in_window(&self, context: &mut Context) -> Result<Verdict> {
        let paths = &self.project.paths;
        let first = paths.first().filter(|_| paths.iter().all(|path| path.is_absolute()));
        context.base = first.and_then(|it| it.ancestors().find(|it| it.is_dir())).map(Into::into);
        self.watch(context, Until::Enter)
    }

    fn watch(&self, context: &Context, until: Until) -> Result<Verdict> {
        let files = || {
            let project = self.project.project(context)?;
            Ok([project.files()?, self.findings.baseline(&project).paths()?].concat())
        };
        watch(context, until, files, || self.once(context))
    }

    fn once(&self, context: &Context) -> Result<Verdict> {
        let disk = if self.staged { Disk::staged(&context.folder()?)? } else { Disk::default() };
        let mut project = self.project.project_on(disk, context)?;
        self.paste.paste(&mut project, false)?;
        if self.diff {
            return self.show_fixes(context, &project);
        }
        let (mut checked, failures) = self.check(&project)?;
        let baseline = self.findings.baseline(&project);
        let announce = |changes: Vec<BaselineChange>, verb, preposition| {
            changes.into_iter().try_for_each(|BaselineChange { name, count }| {
                let findings = counted(count, "finding");
                context.say(Stream::Err, format!("{verb} {findings} {preposition} {name}."))
            })
        };
        if self.write_baseline {
            let changes = baseline.record(&mut checked.compilation, self.findings.notes)?;
            announce(changes, "Recorded", "in")?;
        }
        if self.prune_baseline {
            announce(baseline.prune(&mut checked.compilation)?, "Removed", "from")?;
        } else {
            baseline.sift(&mut checked.compilation)?;
        }
        checked.compilation.sum_up_widespread();
        checked.print(context, self.output)?;
        if self.fix {
            self.report_unfixed(context, &checked.compilation, failures)?;
        }
        checked.verdict()
    }

    /// Every finding, or with `--fix` those that are left, and why any file was not fixed.
    fn check(&self, project: &Project) -> Result<(Checked, Vec<Error>)> {
        if !self.fix {
            return Ok((
                Checked::whole(compile(project, Goal::Check)?, &self.findings),
                Vec::new(),
            ));
        }
        let fixed = during("Fixing", |_| project.fix(&|finding| self.chooses(finding)))?;
        let count = fixed.count();
        let mut checked = Checked::whole(fixed.compilation, &self.findings);
        checked.fixed = count;
        Ok((checked, fixed.failures))
    }

    fn show_fixes(&self, context: &Context, project: &Project) -> Result<Verdict> {
        let fixed = during("Fixing", |_| project.fix_in_memory(&|finding| self.chooses(finding)))?;
        let color = context.has_color(Stream::Out);
        context.print_verbatim(Stream::Out, |out| {
            fixed.changes.iter().try_for_each(|change| diff::write(change, color, out))
        })?;
        let findings = counted(fixed.count(), "finding");
        let files = counted(fixed.changes.len(), "file");
        context.say(Stream::Err, format!("Would fix {findings} in {files}."))?;
        self.report_unfixed(context, &fixed.compilation, fixed.failures)?;
        Checked::new(project, Goal::Check, &self.findings)?.verdict()
    }

    fn chooses(&self, finding: &Diagnostic) -> bool {
        let is_safe = finding.fix.as_ref().is_some_and(|fix| fix.safety == Safety::Safe);
        let is_shown = self.findings.notes || finding.severity > Severity::Note;
        is_shown && (is_safe || self.unsafe_fixes)
    }

    /// Names the files whose fixes were not made. Any but a member of an archive fails the job.
    fn report_unfixed(
        &self,
        context: &Context,
        compilation: &Compilation,
        mut failures: Vec<Error>,
    ) -> Result<()> {
        let packed = compilation.fixable_in_archives.iter().filter(|it| self.chooses(it));
        for findings in Vec::from_iter(packed).chunk_by(|a, b| a.span.file == b.span.file) {
            let name = &compilation.sources[findings[0].span.file].name;
            let findings = counted(findings.len(), "finding");
            let reason = "trigc does not change archives, so unpack it first";
            context.say(Stream::Err, format!("Did not fix {findings} in `{name}`: {reason}."))?;
        }
        let last = failures.pop();
        failures.into_iter().for_each(|failure| context.print_error(&failure.into()));
        last.map_or(Ok(()), |failure| Err(failure.into()))
    }
}
