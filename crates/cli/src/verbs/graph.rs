use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum, ValueHint};
use trigc_driver::{Compilation, Error, write_atomically};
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
    /// Write to this file, not to standard output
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
        let checked = Checked::new(&project, Goal::Check, &FindingOptions::default())?;
        if checked.compilation.is_unreadable() {
            checked.print_aside(context, Aside::Whole)?;
            return checked.verdict();
        }
        let Compilation { modules, sources, findings, origins, .. } = &checked.compilation;
        let graph = trigc_graph::Graph::new(modules, sources, findings);
        match &self.output {
            None => context.print(Stream::Out, |out| graph.write(self.format(), out))?,
            Some(path) => {
                let (name, path) = (project.name(path), project.absolute(path));
                if origins.values().iter().any(|origin| origin.path == path) {
                    bail!("`{name}` is one of the inputs; give another name to -o");
                }
                let mut bytes = Vec::new();
                graph.write(self.format(), &mut bytes)?;
                write_atomically(&path, &bytes).map_err(Error::unwritable(&name))?;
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
