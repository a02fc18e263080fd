//! Places the nodes of one view. dagre lays out each of its [`pieces`], and those go in rows.

mod pieces;

use dagre::graph::GraphOptions;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use self::pieces::Piece;
use crate::{Arrow, Node, NodeId, clipped};

const NODE_HEIGHT: i64 = 54;
/// The width of a character in a box, in pixels.
const NAME_COLUMN: f64 = 7.3;
const SUMMARY_COLUMN: f64 = 6.1;
/// In characters.
const LONGEST_NAME: usize = 32;
const SHORTEST_LINE: usize = 24;
const GAP: i64 = 28;
/// A row is at least as wide as a window, so that a small level is seen whole.
const NARROWEST_ROW: i64 = 760;

/// Whole pixels, which keep the page small.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Point(i64, i64);

#[derive(Debug, Default, Serialize)]
pub struct Layout {
    boxes: Vec<NodeBox>,
    arrows: Vec<Route>,
}

#[derive(Debug, Serialize)]
struct NodeBox {
    entry: NodeId,
    centre: Point,
    width: i64,
    name: String,
    /// One line or two.
    summary: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Route {
    #[serde(flatten)]
    arrow: Arrow,
    /// Without its ends. `None` if it is left out of the layout.
    bends: Option<Vec<Point>>,
}

impl Layout {
    /// `nodes` are in order, and hold both ends of every arrow.
    pub(crate) fn new(nodes: &[&Node], arrows: &[Arrow]) -> Self {
        let position = |id| nodes.partition_point(|node| node.id < id);
        let ends: Vec<_> = arrows.iter().map(|it| [it.from, it.to].map(position)).collect();
        let mut layout = Self {
            boxes: nodes.iter().map(|node| NodeBox::new(node)).collect(),
            arrows: arrows.iter().map(|&arrow| Route { arrow, bends: None }).collect(),
        };
        let pieces = pieces::cut(nodes.len(), &ends).into_iter();
        let mut sized: Vec<_> = pieces.map(|piece| (layout.layer(&piece, &ends), piece)).collect();
        let area: i64 = sized.iter().map(|(size, _)| (size.0 + GAP) * (size.1 + GAP)).sum();
        let shaped_as_a_screen = (area * 3 / 2).isqrt().max(NARROWEST_ROW);
        let row_width = sized.iter().map(|(size, _)| size.0).fold(shaped_as_a_screen, i64::max);
        sized.sort_by_key(|(size, piece)| (piece.nodes.len() == 1, -size.1, piece.layer));
        layout.pack(&sized, row_width);
        layout
    }

    /// Lays out a piece at the origin, and gives its size.
    fn layer(&mut self, piece: &Piece, ends: &[[usize; 2]]) -> Point {
        if let [only] = piece.nodes[..] {
            return Point(self.boxes[only].width, NODE_HEIGHT);
        }
        let options = GraphOptions { directed: true, multigraph: true, compound: false };
        let mut layered = dagre::graph::Graph::with_options(options);
        for &node in &piece.nodes {
            let (width, height) = (self.boxes[node].width as f64, NODE_HEIGHT as f64);
            layered.set_node(
                node.to_string(),
                Some(NodeLabel { width, height, ..Default::default() }),
            );
        }
        let names = |&(index, is_backward): &(usize, bool)| {
            let [from, to] = ends[index];
            if is_backward { [to, from, index] } else { [from, to, index] }.map(|it| it.to_string())
        };
        for [from, to, name] in piece.arrows.iter().map(names) {
            layered.set_edge(from, to, Some(EdgeLabel::default()), Some(&name));
        }
        let options = LayoutOptions {
            rankdir: RankDir::LR,
            nodesep: 14.0,
            edgesep: 10.0,
            ranksep: 44.0,
            ..LayoutOptions::default()
        };
        dagre::layout(&mut layered, Some(options));

        let mut size = Point::default();
        let mut place = |x: f64, y: f64, width: i64, height: i64| {
            let point = Point(x.round() as i64, y.round() as i64);
            size = Point(size.0.max(point.0 + width / 2), size.1.max(point.1 + height / 2));
            point
        };
        for &node in &piece.nodes {
            if let Some(&NodeLabel { x: Some(x), y: Some(y), .. }) = layered.node(&node.to_string())
            {
                self.boxes[node].centre = place(x, y, self.boxes[node].width, NODE_HEIGHT);
            }
        }
        for arrow @ &(index, is_backward) in &piece.arrows {
            let [from, to, name] = names(arrow);
            let points = layered.edge(&from, &to, Some(&name)).map_or(&[][..], |it| &it.points);
            let inner = if let [_, inner @ .., _] = points { inner } else { &[] };
            let mut bends: Vec<_> = inner.iter().map(|it| place(it.x, it.y, 0, 0)).collect();
            if is_backward {
                bends.reverse();
            }
            self.arrows[index].bends = Some(bends);
        }
        size
    }

    /// Fills rows with the pieces. Beside a tall piece, short ones stack up in columns.
    fn pack(&mut self, pieces: &[(Point, Piece)], row_width: i64) {
        let (mut top, mut left, mut right, mut filled, mut row_height) = (0, 0, 0, 0, 0);
        for &(Point(width, height), ref piece) in pieces {
            if filled + height > row_height || left + width > row_width {
                (left, filled) = (right, 0);
            }
            if left > 0 && left + width > row_width {
                top += row_height + GAP;
                (left, right, row_height) = (0, 0, 0);
            }
            let shift = |point: &mut Point| *point = Point(point.0 + left, point.1 + top + filled);
            piece.nodes.iter().for_each(|&node| shift(&mut self.boxes[node].centre));
            for &(arrow, _) in &piece.arrows {
                self.arrows[arrow].bends.iter_mut().flatten().for_each(shift);
            }
            right = right.max(left + width + GAP);
            filled += height + GAP;
            row_height = row_height.max(height);
        }
    }
}

impl NodeBox {
    /// The page's boxes have a monospaced font, so this needs no measuring.
    fn new(node: &Node) -> Self {
        let name = if node.shows_key { &format!("{} {}", node.key, node.name) } else { &node.name };
        let name = clipped(name, LONGEST_NAME);
        let name_width = name.width() as f64 * NAME_COLUMN;
        let summary =
            two_lines(&node.summary, SHORTEST_LINE.max((name_width / SUMMARY_COLUMN) as usize));
        let widths = summary.iter().map(|line| line.width() as f64 * SUMMARY_COLUMN);
        let width = widths.fold(name_width.max(40.0), f64::max) as i64 / 2 * 2 + 24;
        Self { entry: node.id, centre: Point(width / 2, NODE_HEIGHT / 2), width, name, summary }
    }
}

/// Wrapped at a space, since narrow boxes let a window show more of a chain.
fn two_lines(text: &str, most: usize) -> Vec<String> {
    let Some((end, next)) = text.char_indices().nth(most) else { return vec![clipped(text, most)] };
    let (first, rest) = text.split_at(text[..end + next.len_utf8()].rfind(' ').unwrap_or(end));
    vec![clipped(first, most), clipped(rest.trim_start(), most)]
}
