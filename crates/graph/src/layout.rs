//! Places nodes for the page. dagre lays out each connected piece, and the pieces go in rows.

use dagre::graph::GraphOptions;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::{Arrow, Graph, Kind, Node, NodeId};

const NODE_HEIGHT: f64 = 40.0;
const GAP: f64 = 28.0;
const HEADING_HEIGHT: f64 = 64.0;
/// Layering takes more than linear time, so a piece with more nodes and arrows than this, several
/// times any real level's, is set out as a grid.
const LARGEST_LAYERED: usize = 2500;
/// A variable with more arrows than this would pull its users into one endless column.
const BUSIEST_VARIABLE: usize = 16;

/// Whole pixels, which keep the page small.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Point(i64, i64);

#[derive(Debug, Default, Serialize)]
pub(crate) struct Layout {
    /// The centre and width of each node.
    boxes: Vec<(Point, i64)>,
    /// The bends of each arrow, without its ends.
    routes: Vec<Vec<Point>>,
    /// Whether each arrow is left out of the layout, and drawn only when an end of it is chosen.
    quiet: Vec<bool>,
    headings: Vec<(Point, String)>,
}

/// Nodes that arrows join, and those arrows by their position.
#[derive(Default)]
struct Piece {
    nodes: Vec<NodeId>,
    arrows: Vec<usize>,
    width: f64,
    height: f64,
}

pub(crate) fn lay_out(graph: &Graph, arrows: &[Arrow]) -> Layout {
    let mut layout = Layout {
        boxes: graph.nodes.iter().map(|node| (Point::default(), width(node))).collect(),
        routes: vec![Vec::new(); arrows.len()],
        quiet: quiet(graph, arrows),
        headings: Vec::new(),
    };
    let mut pieces = pieces(graph.nodes.len(), arrows, &layout.quiet);
    for piece in &mut pieces {
        match piece.nodes.len() + piece.arrows.len() {
            2..=LARGEST_LAYERED => layout.layer(piece, arrows),
            _ => layout.grid(piece),
        }
    }
    let part = |piece: &Piece| &graph.nodes[piece.nodes[0].0].part;
    let row_width = row_width(&pieces);
    let mut top = 0.0;
    for pieces in pieces.chunk_by_mut(|one, next| part(one) == part(next)) {
        layout
            .headings
            .push((Point::at(0.0, top + HEADING_HEIGHT - GAP), part(&pieces[0]).clone()));
        pieces.sort_by_key(|piece| piece.nodes.len() == 1);
        let (joined, alone) = pieces.split_at_mut(pieces.partition_point(|it| it.nodes.len() > 1));
        top = layout.pack(joined, top + HEADING_HEIGHT, row_width);
        top = layout.pack(alone, top, row_width);
    }
    layout
}

/// The page's fonts are monospaced, so this needs no measuring.
fn width(node: &Node) -> i64 {
    let [name, summary] = node.caption().map(|text| text.width() as f64);
    (name * 7.3).max(summary * 6.1).max(40.0) as i64 + 22
}

/// A width that gives the whole about the shape of a screen.
fn row_width(pieces: &[Piece]) -> f64 {
    let area: f64 = pieces.iter().map(|piece| (piece.width + GAP) * (piece.height + GAP)).sum();
    pieces.iter().map(|piece| piece.width).fold((area * 1.8).sqrt(), f64::max)
}

fn quiet(graph: &Graph, arrows: &[Arrow]) -> Vec<bool> {
    let mut degrees = vec![0; graph.nodes.len()];
    arrows.iter().flat_map(|arrow| [arrow.from, arrow.to]).for_each(|end| degrees[end.0] += 1);
    let is_busy = |end: NodeId| {
        graph.nodes[end.0].kind == Kind::Variable && degrees[end.0] > BUSIEST_VARIABLE
    };
    arrows.iter().map(|arrow| is_busy(arrow.from) || is_busy(arrow.to)).collect()
}

fn pieces(count: usize, arrows: &[Arrow], quiet: &[bool]) -> Vec<Piece> {
    let mut touching = vec![Vec::new(); count];
    // The page draws an arrow from a node to itself unaided.
    for (index, arrow) in
        arrows.iter().enumerate().filter(|&(index, it)| it.from != it.to && !quiet[index])
    {
        touching[arrow.from.0].push((arrow.to, Some(index)));
        touching[arrow.to.0].push((arrow.from, None));
    }
    let mut is_placed = vec![false; count];
    let grow = |root| {
        let (mut piece, mut pending) = (Piece::default(), vec![NodeId(root)]);
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_placed[node.0], true) {
                piece.nodes.push(node);
                piece.arrows.extend(touching[node.0].iter().filter_map(|&(_, arrow)| arrow));
                pending.extend(touching[node.0].iter().map(|&(other, _)| other));
            }
        }
        piece.nodes.sort_unstable();
        piece.arrows.sort_unstable();
        piece
    };
    (0..count).map(grow).filter(|piece| !piece.nodes.is_empty()).collect()
}

impl Layout {
    fn layer(&mut self, piece: &mut Piece, arrows: &[Arrow]) {
        let options = GraphOptions { directed: true, multigraph: true, compound: false };
        let mut layered = dagre::graph::Graph::with_options(options);
        for node in &piece.nodes {
            let width = self.boxes[node.0].1 as f64;
            let label = NodeLabel { width, height: NODE_HEIGHT, ..NodeLabel::default() };
            layered.set_node(node.0.to_string(), Some(label));
        }
        let names = |index: usize| {
            [arrows[index].from.0, arrows[index].to.0, index].map(|it| it.to_string())
        };
        for [from, to, name] in piece.arrows.iter().copied().map(names) {
            layered.set_edge(from, to, Some(EdgeLabel::default()), Some(&name));
        }
        let options = LayoutOptions {
            rankdir: RankDir::LR,
            nodesep: 14.0,
            edgesep: 8.0,
            ranksep: 70.0,
            ..LayoutOptions::default()
        };
        dagre::layout(&mut layered, Some(options));

        let mut place = |x: f64, y: f64, width: f64, height: f64| {
            piece.width = piece.width.max(x + width / 2.0);
            piece.height = piece.height.max(y + height / 2.0);
            Point::at(x, y)
        };
        for node in &piece.nodes {
            if let Some(&NodeLabel { x: Some(x), y: Some(y), width, .. }) =
                layered.node(&node.0.to_string())
            {
                self.boxes[node.0].0 = place(x, y, width, NODE_HEIGHT);
            }
        }
        for &index in &piece.arrows {
            let [from, to, name] = names(index);
            let points =
                layered.edge(&from, &to, Some(&name)).into_iter().flat_map(|edge| &edge.points);
            let points: Vec<_> = points.map(|point| place(point.x, point.y, 0.0, 0.0)).collect();
            if let [_, bends @ .., _] = &points[..] {
                self.routes[index] = bends.to_vec();
            }
        }
    }

    fn grid(&mut self, piece: &mut Piece) {
        let widest = piece.nodes.iter().map(|node| self.boxes[node.0].1).max().unwrap_or(0) as f64;
        let columns = (piece.nodes.len() / 3).isqrt().max(1);
        for (index, node) in piece.nodes.iter().enumerate() {
            let left = (index % columns) as f64 * (widest + GAP);
            let top = (index / columns) as f64 * (NODE_HEIGHT + GAP);
            self.boxes[node.0].0 = Point::at(left + widest / 2.0, top + NODE_HEIGHT / 2.0);
            (piece.width, piece.height) = (piece.width.max(left + widest), top + NODE_HEIGHT);
        }
    }

    /// Fills rows from `top` with the pieces, tallest first, and gives the new top. Beside a tall
    /// piece, short ones stack up in columns.
    fn pack(&mut self, pieces: &mut [Piece], mut top: f64, row_width: f64) -> f64 {
        pieces.sort_by(|one, other| other.height.total_cmp(&one.height));
        let (mut left, mut right, mut filled, mut row_height) = (0.0, 0.0, 0.0, 0.0_f64);
        for piece in pieces {
            if filled + piece.height > row_height || left + piece.width > row_width {
                (left, filled) = (right, 0.0);
            }
            if left > 0.0 && left + piece.width > row_width {
                top += row_height + GAP;
                (left, right, row_height) = (0.0, 0.0, 0.0);
            }
            let by = Point::at(left, top + filled);
            piece.nodes.iter().for_each(|node| self.boxes[node.0].0.shift(by));
            for &arrow in &piece.arrows {
                self.routes[arrow].iter_mut().for_each(|point| point.shift(by));
            }
            right = f64::max(right, left + piece.width + GAP);
            filled += piece.height + GAP;
            row_height = row_height.max(piece.height);
        }
        top + row_height + GAP
    }
}

impl Point {
    fn at(x: f64, y: f64) -> Self {
        Self(x.round() as i64, y.round() as i64)
    }

    fn shift(&mut self, by: Self) {
        *self = Self(self.0 + by.0, self.1 + by.1);
    }
}
