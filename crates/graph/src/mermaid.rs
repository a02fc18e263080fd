//! A Mermaid flowchart, which code hosts draw inside Markdown.

use std::fmt::Write as _;
use std::io::{self, Write};

use crate::{Arrow, Graph, Influence, Kind};

/// Mermaid's own `maxTextSize` and `maxEdges`, which a diagram cannot raise.
const MOST_CHARACTERS: usize = 50_000;
const MOST_ARROWS: usize = 500;

/// How a flowchart is more than Mermaid draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excess {
    /// In the plural.
    pub what: &'static str,
    pub count: usize,
    pub limit: usize,
}

impl Graph {
    /// `None` if Mermaid will draw it.
    pub fn excess_for_mermaid(&self) -> Option<Excess> {
        let mut text = Vec::new();
        write(self, &mut text).expect("writing to memory cannot fail");
        let count = String::from_utf8_lossy(&text).encode_utf16().count();
        let measures = [
            Excess { what: "characters", count, limit: MOST_CHARACTERS },
            Excess { what: "arrows", count: self.arrows().len(), limit: MOST_ARROWS },
        ];
        measures.into_iter().find(|it| it.count > it.limit)
    }
}

pub(crate) fn write(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "flowchart LR")?;
    writeln!(out, "  classDef off stroke-dasharray:4 3")?;
    writeln!(out, "  classDef missing stroke:#cf222e,stroke-dasharray:4 3")?;
    let has_several_parts = graph.parts().nth(1).is_some();
    for (index, nodes) in graph.parts().enumerate() {
        if has_several_parts {
            writeln!(out, "  subgraph part{index}[\"{}\"]", escape(&nodes[0].part))?;
        }
        for node in nodes {
            let (open, close) = match node.kind {
                Kind::Trigger if node.starts_disabled => ("(", "):::off"),
                Kind::Trigger => ("(", ")"),
                Kind::Group => ("[[", "]]"),
                Kind::Variable => ("([", "])"),
                Kind::Object => ("[", "]"),
                Kind::Missing => ("[", "]:::missing"),
            };
            let [name, summary] = node.caption().map(|text| escape(&text));
            writeln!(out, "  n{}{open}\"{name}<br>{summary}\"{close}", node.id.0)?;
        }
        if has_several_parts {
            writeln!(out, "  end")?;
        }
    }
    for Arrow { from, to, verb, effect } in graph.arrows() {
        let line = match effect {
            Influence::Disable => "--x",
            Influence::Call => "==>",
            Influence::Read | Influence::Write => "-.->",
            _ => "-->",
        };
        writeln!(out, "  n{} {line}|{}| n{}", from.0, escape(verb), to.0)?;
    }
    Ok(())
}

/// Labels may hold HTML, Markdown and directives, so all punctuation becomes an entity.
fn escape(text: &str) -> String {
    text.chars().fold(String::new(), |mut escaped, character| {
        match character.is_alphanumeric() || " ,.-…".contains(character) {
            true => escaped.push(character),
            false => _ = write!(escaped, "#{};", u32::from(character)),
        }
        escaped
    })
}
