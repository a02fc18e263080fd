use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::Args;
use trigc_bytecode::Module;
use trigc_diagnostics::{printable, text};
use trigc_driver::{BuildOptions, Project};

use crate::checked::Aside;
use crate::context::Stream;
use crate::options::{FindingOptions, ProjectOptions};
use crate::program::{self, Obtained};
use crate::{Context, Verdict};

#[derive(Args)]
pub(crate) struct Dump {
    #[command(flatten)]
    project: ProjectOptions,
    /// Print the typed IR; only scripts have one
    #[arg(long)]
    ir: bool,
    /// Print the bytecode [default]
    #[arg(long)]
    asm: bool,
    /// Print what the game must provide, and what it may call
    #[arg(long)]
    imports: bool,
}

impl Dump {
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        let (findings, options) = (FindingOptions::default(), BuildOptions::default());
        let project = Project { has_probes: self.ir, ..self.project.project(context)? };
        let Some(Obtained { bytes, compilation }) =
            program::obtain(context, &project, &findings, options, Aside::Brief)?
        else {
            return Ok(Verdict::Failed);
        };
        if self.ir {
            let Some(compilation) = compilation else {
                bail!("a built program holds no IR; give its scripts, or use --asm");
            };
            let mut modules = compilation.modules.iter();
            context.print(Stream::Out, |out| modules.try_for_each(|ir| write_lines(ir, out)))?;
            if !self.asm && !self.imports {
                return Ok(Verdict::Passed);
            }
        }
        let modules = trigc_bytecode::load(&bytes, usize::MAX)?;
        context.print(Stream::Out, |out| modules.iter().try_for_each(|it| self.write(it, out)))?;
        Ok(Verdict::Passed)
    }

    fn write(&self, module: &Module, out: &mut dyn Write) -> io::Result<()> {
        if self.imports {
            let [dialect, target] =
                [module.tables().dialect, module.tables().target].map(|id| text(module.text(id)));
            write_lines(format_args!("module {dialect} for {target}"), out)?;
            module.show_ports().try_for_each(|port| write_lines(port, out))?;
        }
        if self.asm || !self.imports {
            write_lines(module, out)?;
        }
        Ok(())
    }
}

/// A listing holds names from scripts, which must not steer the terminal.
fn write_lines(listing: impl ToString, out: &mut dyn Write) -> io::Result<()> {
    listing.to_string().lines().try_for_each(|line| writeln!(out, "{}", printable(line)))
}
