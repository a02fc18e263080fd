//! Who enables, disables, calls and attaches whom, and the variables between them; and the
//! [`Page`] that shows all of a project. Internal to trigc.
//!
//! Invariant: no file or dialect in here; every noun and verb comes from a module's level.
//! A script's text comes out as text in every format, never as markup.

mod build;
mod dot;
mod excerpts;
mod layout;
mod mermaid;
mod narrow;
mod page;
mod views;

use std::io::{self, Write};

use serde::Serialize;
use trigc_diagnostics::{Diagnostic, Sources, Span};
use trigc_ir::level::Subject;
use trigc_ir::{Effect, Module};

pub use layout::Layout;
pub use mermaid::Excess;
pub use page::{Page, Prose};
use views::Views;
pub use views::{View, ViewId};

/// The triggers of a project and the references between them.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Those that lie in no node.
    pub findings: Vec<Finding>,
    #[serde(skip)]
    views: Views,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Dot,
    Mermaid,
    Json,
}

/// A position in [`Graph::nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct NodeId(pub usize);

#[derive(Clone, Debug, Serialize)]
pub struct Node {
    pub id: NodeId,
    pub kind: Kind,
    pub key: String,
    pub name: String,
    /// What sets a trigger off, or else the dialect's noun for the thing.
    pub summary: String,
    /// What `show` says of it, a line at a time.
    pub words: Vec<String>,
    pub dialect: &'static str,
    /// The file or mod that it belongs to. No edge leaves a part.
    pub part: String,
    pub starts_disabled: bool,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub findings: Vec<Finding>,
    /// Whether authors know it by its key, as builders do vnums.
    #[serde(skip)]
    shows_key: bool,
    #[serde(skip)]
    module: usize,
    /// `None` for a missing name.
    #[serde(skip)]
    subject: Option<Subject>,
    /// `None` if it belongs to no one map or zone.
    #[serde(skip)]
    view: Option<ViewId>,
    #[serde(skip)]
    span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Trigger,
    /// A name that several triggers share.
    Group,
    Variable,
    /// Anything else that a trigger starts or stops.
    Object,
    /// A name that nothing defines.
    Missing,
}

#[derive(Clone, Debug, Serialize)]
pub struct Edge {
    /// `None` where the level itself makes the reference.
    pub from: Option<NodeId>,
    pub to: NodeId,
    pub verb: &'static str,
    pub effect: Influence,
    #[serde(flatten)]
    pub place: Option<Place>,
    #[serde(skip)]
    span: Option<Span>,
}

/// What an edge does. A read runs from the variable to its reader, the way that the value flows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Influence {
    Enable,
    Disable,
    Call,
    Attach,
    Read,
    Write,
    Use,
    Member,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    pub file: String,
    pub line: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub rule: &'static str,
    pub severity: &'static str,
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
}

/// One line in a drawing: all edges of one effect between two nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
struct Arrow {
    from: NodeId,
    to: NodeId,
    verb: &'static str,
    effect: Influence,
}

impl Graph {
    pub fn new(modules: &[Module], sources: &Sources, findings: &[Diagnostic]) -> Self {
        let mut graph = Self { views: Views::new(modules, sources), ..Self::default() };
        (0..modules.len()).for_each(|index| build::add_module(&mut graph, modules, index, sources));
        if !findings.is_empty() {
            graph.add_findings(modules, sources, findings);
        }
        graph
    }

    fn add_findings(&mut self, modules: &[Module], sources: &Sources, findings: &[Diagnostic]) {
        let triggers = self.nodes.iter().filter(|node| node.kind == Kind::Trigger);
        let claims = triggers.flat_map(|node| {
            let spans = node.subject.map(|it| excerpts::stretches(&modules[node.module].level, it));
            spans.into_iter().flatten().map(|span| (span, node.id))
        });
        let owners = excerpts::Owners::new(sources, claims);
        for finding in findings {
            let list = match owners.at(finding.span) {
                Some(node) => &mut self.nodes[node.0].findings,
                None => &mut self.findings,
            };
            list.push(Finding {
                rule: finding.rule.name,
                severity: finding.severity.name(),
                message: finding.message.clone(),
                place: Place::of(sources, finding.span),
            });
        }
    }

    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Dot => dot::write(self, out),
            Format::Mermaid => mermaid::write(self, out),
            Format::Json => {
                let json = serde_json::to_string_pretty(self)?;
                out.write_all(trigc_diagnostics::printable_json(&json).as_bytes())?;
                writeln!(out)
            }
        }
    }

    /// The level's own references are left out: a world attaches nearly every trigger, and a
    /// node with an arrow to each would hide the rest.
    fn arrows(&self) -> Vec<Arrow> {
        let mut seen = rustc_hash::FxHashSet::default();
        let arrow =
            |&Edge { from, to, verb, effect, .. }| Some(Arrow { from: from?, to, verb, effect });
        self.edges.iter().filter_map(arrow).filter(|&arrow| seen.insert(arrow)).collect()
    }

    fn parts(&self) -> impl Iterator<Item = &[Node]> {
        self.nodes.chunk_by(|one, next| one.part == next.part)
    }
}

impl Node {
    /// The two lines of text in its box, cut to fit.
    fn caption(&self) -> [String; 2] {
        [clipped(&self.name, 36), clipped(&self.summary, 42)]
    }
}

/// A script's text with at most this many of its characters.
fn clipped(text: &str, most: usize) -> String {
    let text = trigc_diagnostics::printable(text);
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.into_owned(),
    }
}

impl From<Effect> for Influence {
    fn from(effect: Effect) -> Self {
        match effect {
            Effect::Use => Self::Use,
            Effect::Enable => Self::Enable,
            Effect::Disable => Self::Disable,
            Effect::Call => Self::Call,
            Effect::Attach => Self::Attach,
            Effect::Read => Self::Read,
            Effect::Write => Self::Write,
        }
    }
}

impl Place {
    fn of(sources: &Sources, span: Span) -> Self {
        Self { file: sources[span.file].name.clone(), line: sources.line_number(span) }
    }
}
