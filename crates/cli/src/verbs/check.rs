use anyhow::Result;
use clap::{ArgGroup, Args};
use trigc_diagnostics::{Diagnostic, Safety, Severity};
use trigc_driver::{Mended, Project};
use trigc_ir::Goal;
use trigc_report::counted;

use crate::checked::Checked;
use crate::context::Stream;
use crate::options::{FindingOptions, FormatOptions, ProjectOptions};
use crate::progress::{self, compile};
use crate::watch::watch;
use crate::{Context, Verdict, diff};

#[derive(Args)]
#[command(group(ArgGroup::new("fixing").args(["fix", "diff"]).multiple(true)))]
pub(crate) struct Check {
    #[command(flatten)]
    project: ProjectOptions,
    #[command(flatten)]
    findings: FindingOptions,
    #[command(flatten)]
    output: FormatOptions,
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
    /// Check again whenever a file is saved
    #[arg(long, conflicts_with_all = ["fixing", "write_baseline", "prune_baseline"])]
    watch: bool,
}

impl Check {
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        if !self.watch {
            return self.once(context);
        }
        let files = || {
            let project = self.project.project(context)?;
            let mut files = project.files()?;
            files.push(self.findings.baseline(&project).path);
            Ok(files)
        };
        watch(context, files, || self.once(context))
    }

    fn once(&self, context: &Context) -> Result<Verdict> {
        let project = self.project.project(context)?;
        if self.diff {
            return self.show_fixes(context, &project);
        }
        let baseline = self.findings.baseline(&project);
        let mut checked = self.check(&project)?;
        if self.write_baseline {
            let recorded = baseline.record(&mut checked.compilation, self.findings.notes)?;
            let recorded = counted(recorded, "finding");
            context.say(Stream::Err, format!("Recorded {recorded} in {}.", baseline.name))?;
        }
        if self.prune_baseline {
            let removed = counted(baseline.prune(&mut checked.compilation)?, "finding");
            context.say(Stream::Err, format!("Removed {removed} from {}.", baseline.name))?;
        } else {
            baseline.sift(&mut checked.compilation)?;
        }
        checked.compilation.sum_up_widespread();
        checked.print(context, self.output)?;
        checked.verdict()
    }

    /// Every finding, or with `--fix` those that are left.
    fn check(&self, project: &Project) -> Result<Checked> {
        if !self.fix {
            return Ok(Checked::whole(project, compile(project, Goal::Check)?, &self.findings));
        }
        let Mended { changes, count, compilation } = self.mend(project)?;
        changes.iter().try_for_each(|change| change.write())?;
        let mut checked = Checked::whole(project, compilation, &self.findings);
        checked.fixed = count;
        Ok(checked)
    }

    fn show_fixes(&self, context: &Context, project: &Project) -> Result<Verdict> {
        let Mended { changes, count, .. } = self.mend(project)?;
        let color = context.has_color(Stream::Out);
        context.print(Stream::Out, |out| {
            changes.iter().try_for_each(|change| diff::write(change, color, out))
        })?;
        let (findings, files) = (counted(count, "finding"), counted(changes.len(), "file"));
        context.say(Stream::Err, format!("Would fix {findings} in {files}."))?;
        Checked::new(project, Goal::Check, &self.findings)?.verdict()
    }

    fn mend(&self, project: &Project) -> Result<Mended> {
        let is_chosen = |finding: &Diagnostic| {
            let is_safe = finding.fix.as_ref().is_some_and(|fix| fix.safety == Safety::Safe);
            let is_shown = self.findings.notes || finding.severity > Severity::Note;
            is_shown && (is_safe || self.unsafe_fixes)
        };
        Ok(progress::during("Fixing", |_| project.mend(&is_chosen))?)
    }
}
