//! A part of a graph, for a format that cannot take the whole.

use crate::{Graph, Kind, Node, NodeId};

impl Graph {
    /// The names of its maps, zones and files.
    pub fn view_names(&self) -> impl Iterator<Item = &str> {
        self.views.all.iter().map(|view| view.name.as_str())
    }

    /// The nodes of the view with this name, which may leave out folders and the extension.
    pub fn in_view(&self, name: &str) -> Vec<NodeId> {
        let is_it = |view: &str| {
            let file = view.rsplit(['/', '!']).next().unwrap_or_default();
            let spellings = [view, file, file.split('.').next().unwrap_or_default()];
            spellings.iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let wanted: Vec<_> = self.view_names().map(is_it).collect();
        self.select(|node| node.view.is_some_and(|view| wanted[view.0]))
    }

    /// The triggers with this key or name.
    pub fn triggers_named(&self, name: &str) -> Vec<NodeId> {
        let name = name.to_lowercase();
        let is_named = |it: &Node| [&it.key, &it.name].iter().any(|it| it.to_lowercase() == name);
        self.select(|node| node.kind == Kind::Trigger && is_named(node))
    }

    fn select(&self, is_wanted: impl Fn(&Node) -> bool) -> Vec<NodeId> {
        self.nodes.iter().filter(|node| is_wanted(node)).map(|node| node.id).collect()
    }

    /// Keeps these nodes, the edges that touch them, and the nodes at the other ends.
    pub fn keep_around(&mut self, chosen: &[NodeId]) {
        let mut is_chosen = vec![false; self.nodes.len()];
        chosen.iter().for_each(|node| is_chosen[node.0] = true);
        self.edges.retain(|it| is_chosen[it.to.0] || it.from.is_some_and(|it| is_chosen[it.0]));
        let mut is_kept = is_chosen;
        let ends = self.edges.iter().flat_map(|edge| edge.from.into_iter().chain([edge.to]));
        ends.for_each(|end| is_kept[end.0] = true);

        self.nodes.retain(|node| is_kept[node.id.0]);
        let mut renumbered = vec![NodeId(0); is_kept.len()];
        for (position, node) in self.nodes.iter_mut().enumerate() {
            renumbered[node.id.0] = NodeId(position);
            node.id = NodeId(position);
        }
        for edge in &mut self.edges {
            (edge.from, edge.to) = (edge.from.map(|it| renumbered[it.0]), renumbered[edge.to.0]);
        }
    }
}
