//! One HTML file that holds its data, style and script, and may load nothing else.

use std::io::{self, Write};

use serde_json::json;

use crate::Graph;
use crate::layout::lay_out;

pub(crate) fn write(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    let arrows = graph.arrows();
    let captions: Vec<_> = graph.nodes.iter().map(|node| node.caption()).collect();
    let sources: Vec<_> = graph.nodes.iter().map(|node| &node.source).collect();
    let data = json!({
        "nodes": graph.nodes,
        "edges": graph.edges,
        "arrows": arrows,
        "captions": captions,
        "sources": sources,
        "layout": lay_out(graph, &arrows),
    });
    write!(
        out,
        include_str!("../page/page.html"),
        style = include_str!("../page/page.css"),
        // With no `<` left, nothing in the data can end its element.
        data = trigc_diagnostics::printable_json(&data.to_string()).replace('<', "\\u003c"),
        script = concat!(include_str!("../page/drawing.js"), include_str!("../page/panel.js")),
    )
}
