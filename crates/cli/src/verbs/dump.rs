use anyhow::Result;
use clap::Args;
use trigc_ir::Goal;

use crate::checked::Checked;
use crate::context::Stream;
use crate::options::{FindingOptions, ProjectOptions};
use crate::{Context, Verdict};

#[derive(Args)]
pub(crate) struct Dump {
    #[command(flatten)]
    project: ProjectOptions,
    /// Print the typed IR
    #[arg(long, required = true)]
    ir: bool,
}

impl Dump {
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        let project = self.project.project(context)?;
        let checked = Checked::new(&project, Goal::Build, &FindingOptions::default())?;
        checked.print_aside(context)?;
        if checked.verdict() == Verdict::Passed {
            let mut modules = checked.compilation.modules.iter();
            context.print(Stream::Out, |out| modules.try_for_each(|it| writeln!(out, "{it}")))?;
        }
        Ok(checked.verdict())
    }
}
