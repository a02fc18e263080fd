use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use trigc_driver::Compilation;
use trigc_ir::Goal;
use trigc_listing::diff::{self, Format, Version};

use crate::checked::Checked;
use crate::context::Stream;
use crate::options::ProjectOptions;
use crate::{Context, Verdict};

#[derive(Args)]
#[command(
    mut_arg("paths", |paths| paths
        .num_args(2)
        .required(true)
        .action(clap::ArgAction::Set)
        .value_names(["OLD", "NEW"])
        .help("The two versions: files, folders or archives")),
    after_help = "Exit status: 0 no change; 1 changes; 2 the versions could not be compared."
)]
pub(crate) struct Diff {
    #[command(flatten)]
    project: ProjectOptions,
    /// How to write the changes
    #[arg(long, value_enum, default_value = "human")]
    format: DiffFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum DiffFormat {
    Human,
    /// For a pull request
    #[value(alias = "md")]
    Markdown,
    Json,
}

impl Diff {
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        let [old, new] = [self.read(0, context)?, self.read(1, context)?];
        let diff = diff::Diff::new(&version(&old), &version(&new));

        context.print(Stream::Out, |out| match self.format {
            DiffFormat::Human => diff.write(Format::Human, out),
            DiffFormat::Markdown => diff.write(Format::Markdown, out),
            DiffFormat::Json => diff.write(Format::Json, out),
        })?;
        // What was not read may differ too.
        let is_whole = [&old, &new].iter().all(|it| {
            it.findings.iter().all(|found| !(found.stops_reading && found.severity.is_error()))
        });
        ensure!(
            is_whole || !diff.is_empty(),
            "not everything could be read, so not all was compared"
        );
        Ok(Verdict::failed_if(!diff.is_empty()))
    }

    fn read(&self, side: usize, context: &Context) -> Result<Compilation> {
        let paths = vec![self.project.paths[side].clone()];
        Ok(Checked::for_reading(
            &ProjectOptions { paths, ..self.project.clone() },
            Goal::Check,
            context,
        )?
        .compilation)
    }
}

fn version(compilation: &Compilation) -> Version<'_> {
    let Compilation { sources, findings, .. } = compilation;
    Version { modules: compilation.parts(), sources, findings }
}
