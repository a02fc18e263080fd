//! Triggers that lead round in a ring.

use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::{Diagnostic, Findings};
use trigc_ir::{Id, Reference, RelationId, TriggerId, Wording};

use crate::wording::Facts;
use crate::{Check, GroupId};

/// How many steps of a ring are spelt out.
const MOST_STEPS: usize = 8;

pub(crate) fn cycle(cx: &Check<'_>, findings: &mut Findings) {
    for (id, relation) in cx.module.level.symbols.relations.iter() {
        let Some(wording) = &relation.cycle else { continue };
        let graph = Graph::new(cx, id);
        let component = graph.components();
        let mut reported = FxHashSet::default();
        for &(from, group, _) in &graph.steps {
            if component[from] == component[group] && reported.insert(component[from]) {
                findings.extend(word(
                    cx,
                    wording,
                    relation.verb,
                    &graph.ring(from, group, &component),
                ));
            }
        }
    }
}

fn word(cx: &Check<'_>, wording: &Wording, verb: &str, ring: &[&Reference]) -> Option<Diagnostic> {
    let (first, rest) = ring.split_first()?;
    let name = |step: &&Reference| step.from.map(|from| cx.trigger_name(from));
    let mut names: Vec<_> = ring.iter().take(MOST_STEPS).filter_map(name).collect();
    if ring.len() > MOST_STEPS {
        names.push(format!("{} more", ring.len() - MOST_STEPS));
    }
    names.extend(name(first));
    let path = names.join(" → ");
    let facts = Facts { extra: ("ring", &path), ..cx.about_reference(first) };
    let mut finding = cx.word(wording, first.span, &facts);
    for (step, next) in rest.iter().zip(ring.iter().cycle().skip(2)).take(MOST_STEPS) {
        finding = finding.related(step.span, format!("{} {verb} {}", name(step)?, name(next)?));
    }
    Some(finding)
}

/// The triggers, and after them the groups. Every edge joins one of each.
struct Graph<'a> {
    successors: Vec<Vec<usize>>,
    /// The edges from trigger to group, in the order of their references.
    steps: Vec<(usize, usize, &'a Reference)>,
    references: FxHashMap<(usize, usize), &'a Reference>,
}

impl<'a> Graph<'a> {
    fn new(cx: &Check<'a>, relation: RelationId) -> Self {
        let symbols = &cx.module.level.symbols;
        let mut successors = vec![Vec::new(); cx.module.level.triggers.len()];
        let mut nodes: FxHashMap<GroupId, usize> = FxHashMap::default();
        let (mut steps, mut references) = (Vec::new(), FxHashMap::default());
        for reference in symbols.references.iter().filter(|it| it.relation == relation) {
            let Some(from) = reference.from.map(TriggerId::index) else { continue };
            for group in cx.index.seen_by(symbols, reference) {
                let node = *nodes.entry(group).or_insert_with(|| {
                    successors.push(cx.triggers_in(group).map(TriggerId::index).collect());
                    successors.len() - 1
                });
                successors[from].push(node);
                steps.push((from, node, reference));
                references.entry((from, node)).or_insert(reference);
            }
        }
        Self { successors, steps, references }
    }

    /// For each node, a number that it shares with exactly the nodes on a common cycle with it.
    fn components(&self) -> Vec<usize> {
        let nodes = self.successors.iter().enumerate();
        let edges = nodes.flat_map(|(from, all)| all.iter().map(move |&to| (from, to)));
        let mut numbers = vec![usize::MAX; self.successors.len()];
        // Unlike `tarjan_scc`, this does not recurse, and a chain of triggers may be very long.
        let components = kosaraju_scc(&DiGraph::<(), (), usize>::from_edges(edges));
        for (number, members) in components.into_iter().enumerate() {
            members.into_iter().for_each(|node| numbers[node.index()] = number);
        }
        numbers
    }

    /// The references along the shortest ring that leaves `trigger` for `group`.
    fn ring(&self, trigger: usize, group: usize, component: &[usize]) -> Vec<&'a Reference> {
        let mut parents = FxHashMap::from_iter([(group, trigger)]);
        let mut pending = VecDeque::from([group]);
        while let Some(node) = pending.pop_front() {
            for &next in &self.successors[node] {
                if component[next] == component[trigger] && !parents.contains_key(&next) {
                    parents.insert(next, node);
                    pending.push_back(next);
                }
            }
        }
        let mut ring = Vec::new();
        let mut node = trigger;
        while let Some(parent) = parents.remove(&node) {
            ring.extend(self.references.get(&(parent, node)));
            node = parent;
        }
        ring.reverse();
        ring
    }
}
