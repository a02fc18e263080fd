//! All that the page shows of a project. `page/data.d.ts` describes it as the page sees it.

mod entries;
mod findings;
mod html;
mod listings;
mod plans;
mod prose;
mod relief;

use std::collections::BTreeMap;

use serde::Serialize;
use trigc_diagnostics::{Rule, Sources, printable};
use trigc_ir::Module;
use trigc_report::Report;

use self::entries::{Entries, PageEntry};
use self::findings::{Explanation, Finding};
use self::listings::Listings;
use self::plans::Picture;
pub use self::prose::Prose;
use crate::{Arrow, Graph, Layout, NodeId, View, ViewId};

/// How many files a title names.
const MOST_IN_TITLE: usize = 3;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    title: String,
    /// The closing lines of `check`.
    summary: Vec<String>,
    files: Listings,
    views: Vec<ViewData>,
    entries: Vec<PageEntry>,
    findings: Vec<Finding>,
    rules: BTreeMap<&'static str, Explanation>,
    #[serde(skip)]
    graph: Graph,
}

#[derive(Serialize)]
struct ViewData {
    name: String,
    dialect: &'static str,
    target: &'static str,
    plan: Option<Picture>,
    /// `None` until it is asked for, since it takes longer than all the rest.
    layout: Option<Layout>,
    /// What its layout holds: its own nodes and their neighbours.
    #[serde(skip)]
    contents: (Vec<NodeId>, Vec<Arrow>),
}

impl Page {
    /// `project` names what was read, and `explain` gives a rule's page in Markdown.
    pub fn new(
        project: &[String],
        modules: &[Module],
        report: &Report,
        explain: &dyn Fn(&Rule) -> Option<String>,
    ) -> Self {
        let sources = report.sources;
        let graph = Graph::new(modules, sources, &[]);
        let mut entries = Entries::new(&graph, modules, sources);
        let mut views: Vec<_> =
            graph.views.all.iter().map(|it| ViewData::new(it, modules)).collect();
        for (index, module) in modules.iter().enumerate() {
            for plan in &module.level.plans {
                if let Some(view) = graph.views.of_place(index, plan.place) {
                    views[view.0].plan =
                        Some(Picture::new(plan, (index, view), &mut entries, sources));
                }
            }
        }
        share_out(&graph, &mut views);
        let findings = findings::list(report, &graph.views.all, &entries);
        let rules = findings::explanations(report, explain);
        let mut files = Listings::new(sources);
        let entries = entries.finish(&mut files);
        let (title, summary) = (title(project), summary(report));
        Self { title, summary, files, views, entries, findings, rules, graph }
    }

    pub fn views(&self) -> &[View] {
        &self.graph.views.all
    }

    /// `None` if there is no such view.
    pub fn lay_out(&self, view: ViewId) -> Option<Layout> {
        let (nodes, arrows) = &self.views.get(view.0)?.contents;
        let nodes: Vec<_> = nodes.iter().map(|id| &self.graph.nodes[id.0]).collect();
        Some(Layout::new(&nodes, arrows))
    }
}

impl ViewData {
    fn new(view: &View, modules: &[Module]) -> Self {
        let Module { dialect, target, .. } = modules[view.module];
        let (name, contents) = (shown(&view.name), Default::default());
        Self { name, dialect, target, plan: None, layout: None, contents }
    }
}

/// An arrow is in the view of each of its ends, so a trigger's neighbours are always at hand.
fn share_out(graph: &Graph, views: &mut [ViewData]) {
    let home = |id: NodeId| graph.nodes[id.0].view;
    for node in &graph.nodes {
        node.view.inspect(|view| views[view.0].contents.0.push(node.id));
    }
    for arrow in graph.arrows() {
        let (one, other) = (home(arrow.from), home(arrow.to));
        for view in one.into_iter().chain(other.filter(|_| other != one)) {
            let (nodes, arrows) = &mut views[view.0].contents;
            nodes.extend([arrow.from, arrow.to]);
            arrows.push(arrow);
        }
    }
    for ViewData { contents: (nodes, _), .. } in views {
        nodes.sort_unstable();
        nodes.dedup();
    }
}

fn title(names: &[String]) -> String {
    let (named, others) = names.split_at(names.len().min(MOST_IN_TITLE));
    let more = (!others.is_empty()).then(|| format!(" and {} more", others.len()));
    shown(&(named.join(", ") + &more.unwrap_or_default()))
}

fn summary(report: &Report) -> Vec<String> {
    let mut text = Vec::new();
    report.write_summary(&mut text).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&text).lines().map(|line| line.trim().to_owned()).collect()
}

/// A script's text, with nothing left in it that could reorder or hide what stands around it.
fn shown(text: &str) -> String {
    printable(text).into_owned()
}

/// A file and a line, as the page has them.
#[derive(Clone, Copy, Serialize)]
struct Line {
    file: u32,
    line: u32,
}

impl Line {
    fn of(sources: &Sources, span: trigc_diagnostics::Span) -> Self {
        Self { file: span.file.0, line: sources.line_number(span) }
    }
}
