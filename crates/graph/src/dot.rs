//! Graphviz's language.

use std::io::{self, Write};

use trigc_diagnostics::printable;

use crate::{Arrow, Graph, Influence, Kind, Node};

pub(crate) fn write(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "digraph triggers {{")?;
    writeln!(out, "  graph [rankdir=LR, pack=true, fontname=\"sans-serif\"];")?;
    writeln!(out, "  node [shape=box, fontname=\"sans-serif\", fontsize=11];")?;
    writeln!(out, "  edge [fontname=\"sans-serif\", fontsize=9];")?;
    let has_several_parts = graph.parts().nth(1).is_some();
    for (index, nodes) in graph.parts().enumerate() {
        if has_several_parts {
            writeln!(out, "  subgraph cluster_{index} {{ label=\"{}\";", escape(&nodes[0].part))?;
        }
        nodes.iter().try_for_each(|node| write_node(node, out))?;
        if has_several_parts {
            writeln!(out, "  }}")?;
        }
    }
    for Arrow { from, to, verb, effect } in graph.arrows() {
        let style = match effect {
            Influence::Enable => "color=\"#1a7f37\"",
            Influence::Disable => "color=\"#cf222e\", arrowhead=tee",
            Influence::Call => "color=\"#0969da\", penwidth=2",
            Influence::Attach => "color=\"#8250df\"",
            Influence::Read | Influence::Write => "color=\"#9a6700\", style=dashed",
            Influence::Use | Influence::Member => "color=\"#6e7781\"",
        };
        writeln!(out, "  n{} -> n{} [label=\"{verb}\", {style}];", from.0, to.0)?;
    }
    writeln!(out, "}}")
}

fn write_node(node: &Node, out: &mut dyn Write) -> io::Result<()> {
    let style = match node.kind {
        Kind::Trigger if node.starts_disabled => "style=\"rounded,dashed\"",
        Kind::Trigger => "style=rounded",
        Kind::Group => "shape=folder",
        Kind::Variable => "shape=ellipse",
        Kind::Object => "shape=box",
        Kind::Missing => "style=dashed, color=\"#cf222e\", fontcolor=\"#cf222e\"",
    };
    let [name, summary] = node.caption().map(|text| escape(&text));
    let (id, key) = (node.id.0, escape(&node.key));
    writeln!(out, "  n{id} [label=\"{name}\\n{summary}\", tooltip=\"{key}\", {style}];")
}

/// Graphviz reads both backslash escapes and HTML entities in a quoted label.
fn escape(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
