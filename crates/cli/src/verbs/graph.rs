use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum, ValueHint};
use trigc_diagnostics::{quote, suggest};
use trigc_driver::{Compilation, OutputKind, Project};
use trigc_graph::{Excess, Format, Page};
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
    /// Draw only this map, zone or file, and what touches it
    #[arg(long, value_name = "NAME")]
    unit: Option<String>,
    /// Draw only the trigger with this key or name, and what touches it; may be repeated
    #[arg(long = "trigger", value_name = "KEY")]
    triggers: Vec<String>,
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
        let bytes = match self.format() {
            Some(format) => self.drawing(&checked.compilation, format, context)?,
            None => self.page(&checked.compilation, &project)?,
        };
        match output {
            None => context.print(Stream::Out, |out| out.write_all(&bytes))?,
            Some(output) => output.write(&bytes)?,
        }
        let findings = &checked.compilation.findings;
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

    fn page(&self, compilation: &Compilation, project: &Project) -> Result<Vec<u8>> {
        ensure!(
            self.unit.is_none() && self.triggers.is_empty(),
            "a page holds the whole project, and has a view of each map, zone and file; \
             leave out --unit and --trigger"
        );
        let (report, mut bytes) = (compilation.report(), Vec::new());
        Page::new(&project.titles(), &compilation.modules, &report, &|it| compilation.explain(it))
            .write_html(&mut bytes)?;
        Ok(bytes)
    }

    fn drawing(
        &self,
        compilation: &Compilation,
        format: Format,
        context: &Context,
    ) -> Result<Vec<u8>> {
        let Compilation { modules, sources, findings, .. } = compilation;
        let (mut graph, mut bytes) =
            (trigc_graph::Graph::new(modules, sources, findings), Vec::new());
        self.narrow(&mut graph)?;
        graph.write(format, &mut bytes)?;
        let excess = (format == Format::Mermaid).then(|| graph.excess_for_mermaid()).flatten();
        if let Some(Excess { what, count, limit }) = excess {
            let example = graph.view_names().nth(1).filter(|_| self.unit.is_none());
            let by_unit =
                example.map(|it| format!("one map, zone or file with `--unit {it}`, or "));
            let warning = format!(
                "warning: Mermaid will not draw this, as it has {count} {what} and the limit is \
                 {limit}. Narrow it to {}a trigger and its neighbours with `--trigger KEY`. \
                 `-o graph.html` has no limit.",
                by_unit.unwrap_or_default()
            );
            context.say(Stream::Err, warning)?;
        }
        Ok(bytes)
    }

    fn narrow(&self, graph: &mut trigc_graph::Graph) -> Result<()> {
        if let Some(name) = &self.unit {
            let nodes = graph.in_view(name);
            ensure!(!nodes.is_empty(), unknown("map, zone or file", name, graph.view_names()));
            graph.keep_around(&nodes);
        }
        let mut chosen = Vec::new();
        for name in &self.triggers {
            let nodes = graph.triggers_named(name);
            let known = graph.nodes.iter().flat_map(|node| [&*node.key, &*node.name]);
            ensure!(!nodes.is_empty(), unknown("trigger", name, known));
            chosen.extend(nodes);
        }
        if !chosen.is_empty() {
            graph.keep_around(&chosen);
        }
        Ok(())
    }

    /// `None` for the page.
    fn format(&self) -> Option<Format> {
        let by_extension =
            || GraphFormat::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        match self.format.or_else(by_extension) {
            None | Some(GraphFormat::Dot) => Some(Format::Dot),
            Some(GraphFormat::Mermaid) => Some(Format::Mermaid),
            Some(GraphFormat::Json) => Some(Format::Json),
            Some(GraphFormat::Html) => None,
        }
    }
}

fn unknown<'a>(noun: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let hint = suggest::nearest(name, known).map(|near| format!("; did you mean {}?", quote(near)));
    format!("there is no {noun} {} to draw{}", quote(name), hint.unwrap_or_default())
}
