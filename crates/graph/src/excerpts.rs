//! The source lines of each trigger, and the findings on them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, FileId, Sources, Span, printable};
use trigc_ir::{Id, Module, TriggerId};

use crate::{Finding, Graph, NodeId};

const MOST_LINES: usize = 1000;
const LONGEST_LINE: usize = 600;

/// Some dialects spread a trigger over rows that lie far apart, so this is a set and not a range.
#[derive(Default)]
pub(crate) struct Excerpts(BTreeSet<(NodeId, FileId, u32)>);

impl Excerpts {
    /// `first` is the node of the module's first trigger.
    pub(crate) fn gather(&mut self, module: &Module, first: NodeId, sources: &Sources) {
        let mut add = |trigger: TriggerId, span: Span| {
            let last = sources[span.file].line_number(span.end.saturating_sub(1).max(span.start));
            let lines = (sources.line_number(span)..=last).take(MOST_LINES);
            self.0.extend(lines.map(|line| (NodeId(first.0 + trigger.index()), span.file, line)));
        };
        for (id, trigger) in module.level.triggers.iter() {
            trigger.parts.iter().chain([&trigger.span]).for_each(|&span| add(id, span));
        }
    }

    pub(crate) fn attach(self, graph: &mut Graph, sources: &Sources, findings: &[Diagnostic]) {
        let mut owners = FxHashMap::default();
        for (node, file, line) in self.0 {
            owners.insert((file, line), node);
            let bytes = sources[file].line(line).map_or(&[][..], |(_, bytes)| bytes);
            let charset = sources[file].charset();
            let shown = charset.decode(charset.clip(bytes, LONGEST_LINE));
            graph.nodes[node.0].source.push((line, printable(&shown).into_owned()));
        }
        for finding in findings {
            let line = sources.line_number(finding.span);
            let Some(node) = owners.get(&(finding.span.file, line)) else { continue };
            let (rule, severity) = (finding.rule.name, finding.severity.name());
            graph.nodes[node.0].findings.push(Finding {
                rule,
                severity,
                message: finding.message.clone(),
                line,
            });
        }
    }
}
