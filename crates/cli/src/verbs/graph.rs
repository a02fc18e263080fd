use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum, ValueHint};
use trigc_driver::{Compilation, OutputKind};
use trigc_graph::Format;
use trigc_ir::Goal;

use crate::checked::{Aside, Checked};
use crate::context::Stream;
use crate::options::{FindingOptions, ProjectOptions};
use crate::{Context, Verdict};

#[derive(Args)]
pub(crate) struct Graph {
    #[command(flatten)]
    project: ProjectOptions,
    /// What to write [default: as the output's extension says, or else dot]
    #[arg(long, value_enum)]
    format: Option<GraphFormat>,
    /// Write to this file, not to standard output; it replaces only an earlier output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum GraphFormat {
    /// For Graphviz
    #[value(alias = "gv")]
    Dot,
    /// For Markdown
    #[value(alias = "mmd")]
    Mermaid,
    /// Every node and reference, with source lines
    Json,
    /// One page that needs no network, with search, source and findings
    #[value(alias = "htm")]
    Html,
}

impl Graph {
    /// Errors do not stop it, because a broken level is when the graph is wanted most.
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        let project = self.project.project(context)?;
        if project.built_file()?.is_some() {
            bail!("a built program does not say who starts whom; give its scripts");
        }
        let output = self.output.as_ref().map(|path| project.output(path, OutputKind::Result));
        let output = output.transpose()?;
        let checked = Checked::new(&project, Goal::Check, &FindingOptions::default())?;
        if checked.compilation.is_unreadable() {
            checked.print_aside(context, Aside::Whole)?;
            return checked.verdict();
        }
        let Compilation { modules, sources, findings, .. } = &checked.compilation;
        let graph = trigc_graph::Graph::new(modules, sources, findings);
        match output {
            None => context.print(Stream::Out, |out| graph.write(self.format(), out))?,
            Some(output) => {
                let mut bytes = Vec::new();
                graph.write(self.format(), &mut bytes)?;
                output.write(&bytes)?;
            }
        }
        let errors = findings.iter().filter(|finding| finding.severity.is_error()).count();
        if errors > 0 {
            let errors = trigc_report::counted(errors, "error");
            context.say(
                Stream::Err,
                format!("The scripts have {errors}, which `trigc check` shows."),
            )?;
        }
        Ok(Verdict::failed_if(errors > 0))
    }

    fn format(&self) -> Format {
        let by_extension =
            || GraphFormat::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        match self.format.or_else(by_extension) {
            None | Some(GraphFormat::Dot) => Format::Dot,
            Some(GraphFormat::Mermaid) => Format::Mermaid,
            Some(GraphFormat::Json) => Format::Json,
            Some(GraphFormat::Html) => Format::Html,
        }
    }
}
