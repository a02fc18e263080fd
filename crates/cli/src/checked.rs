//! A compilation as the user sees it: after the baseline, and with a verdict.

use anyhow::{Result, ensure};
use trigc_driver::{BuildOptions, Compilation, Obstacle, Project};
use trigc_ir::Goal;
use trigc_report::{Format, Report, Work};

use crate::context::Stream;
use crate::options::{FindingOptions, FormatOptions, ProjectOptions};
use crate::{Context, Verdict, progress};

/// More findings than this would push a verb's own output off the screen.
const MOST_ASIDE: usize = 5;

/// How much is said of findings that do not stop a verb.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aside {
    Whole,
    /// Many are only counted by rule.
    Brief,
}

pub(crate) struct Checked {
    pub compilation: Compilation,
    /// How many findings `--fix` removed.
    pub fixed: usize,
    show_notes: bool,
    deny_warnings: bool,
}

impl Checked {
    /// Compiles a project, and leaves out what its baseline records.
    pub(crate) fn new(project: &Project, goal: Goal, options: &FindingOptions) -> Result<Self> {
        let mut checked = Self::whole(progress::compile(project, goal)?, options);
        options.baseline(project).sift(&mut checked.compilation)?;
        checked.compilation.sum_up_widespread();
        Ok(checked)
    }

    /// For the verbs that take scripts as they are, whatever mistakes those have. It reports only
    /// what could not be read.
    pub(crate) fn for_reading(
        options: &ProjectOptions,
        goal: Goal,
        context: &Context,
    ) -> Result<Self> {
        let project = options.project(context)?;
        ensure!(project.built_file()?.is_none(), "this needs the scripts, not a built program");
        let compilation = progress::compile(&project, goal)?;
        let checked = Self::whole(compilation, &FindingOptions::default());
        let Compilation { sources, findings, .. } = &checked.compilation;
        let unread: Vec<_> = findings.iter().filter(|it| it.stops_reading).cloned().collect();
        let report =
            Report { color: context.has_color(Stream::Err), ..Report::new(sources, &unread) };
        context.print(Stream::Err, |out| report.write_findings(Format::Human, out))?;
        checked.verdict()?;
        Ok(checked)
    }

    /// With every finding, whatever the baseline says.
    pub(crate) fn whole(compilation: Compilation, options: &FindingOptions) -> Self {
        let deny_warnings = options.deny_warnings;
        Self { compilation, fixed: 0, show_notes: options.notes, deny_warnings }
    }

    /// Ask after printing the findings, which say what an error here is about.
    pub(crate) fn verdict(&self) -> Result<Verdict> {
        ensure!(!self.compilation.is_unreadable(), "no script could be read");
        Ok(Verdict::failed_if(self.fails()))
    }

    fn fails(&self) -> bool {
        self.compilation.is_failed_by(&self.compilation.findings, self.deny_warnings)
    }

    /// Whether the findings let a program be built. If not, says so, and what would.
    pub(crate) fn allows_a_build(&self, context: &Context) -> Result<bool> {
        self.verdict()?;
        let Some(obstacle) = self.compilation.obstacle(self.deny_warnings) else { return Ok(true) };
        let advice = match obstacle {
            Obstacle::Errors => " `--lenient` goes on as the game would.",
            _ => "",
        };
        context.say(Stream::Err, format!("Stopped, because {obstacle}.{advice}"))?;
        Ok(false)
    }

    /// The bytes of the `.bin`.
    pub(crate) fn build(&self, options: BuildOptions) -> Result<Vec<u8>> {
        Ok(progress::during("Compiling", |_| self.compilation.build(options))?)
    }

    pub(crate) fn report(&self, color: bool) -> Report<'_> {
        let report = self.compilation.report();
        let work = Work { fixed: self.fixed, ..report.work };
        Report { work, show_notes: self.show_notes, color, ..report }
    }

    /// Writes the findings as the verb's own output.
    pub(crate) fn print(&self, context: &Context, options: FormatOptions) -> Result<()> {
        let FormatOptions { format, statistics } = options;
        let is_for_people = matches!(format, Format::Human | Format::Short);
        let report = self.report(is_for_people && context.has_color(Stream::Out));
        if statistics && is_for_people {
            return context.print(Stream::Out, |out| report.write_statistics(out));
        }
        // Each line of these starts with a place or with words of ours.
        context.print_verbatim(Stream::Out, |out| report.write(format, out))?;
        // A machine's document has no room for a table.
        if statistics && format != Format::Json {
            context.print(Stream::Err, |out| report.write_statistics(out))?;
        }
        Ok(())
    }

    /// Writes the findings, if there are any, beside the output of a verb that has its own.
    pub(crate) fn print_aside(&self, context: &Context, aside: Aside) -> Result<()> {
        let report = self.report(context.has_color(Stream::Err));
        let is_brief = aside == Aside::Brief && !self.show_notes && !self.fails();
        context.print(Stream::Err, |out| match report.shown().count() {
            0 => Ok(()),
            count if count > MOST_ASIDE && is_brief => {
                report.write_statistics(out)?;
                writeln!(out, "  `trigc check` shows each one\n")
            }
            _ => report.write(Format::Human, out),
        })
    }
}
