//! Cuts a graph into pieces that are small enough to lay out quickly and to read.
//!
//! Layering takes far more than linear time in the number of layers that arrows cross. So arrows
//! join nodes into pieces, the shortest first, only while a piece stays within the limits below.
//! The page draws the other arrows when one of their ends is chosen.

use std::ops::RangeInclusive;

/// A piece's nodes, and the layers that its arrows cross.
const MOST_WORK: usize = 260;
const MOST_LAYERS: usize = 12;
/// More arrows than this at one side of a node would pull their ends into one endless column.
const MOST_AT_A_SIDE: usize = 16;

/// Nodes and arrows by their positions.
#[derive(Default)]
pub(super) struct Piece {
    pub nodes: Vec<usize>,
    /// Each with whether it points back to an earlier layer.
    pub arrows: Vec<(usize, bool)>,
    /// Where it begins, by which the pieces of a long chain are put in order.
    pub layer: usize,
}

struct Group {
    parent: usize,
    work: usize,
    layers: RangeInclusive<usize>,
}

/// In the order of their first nodes. An arrow from a node to itself is in none.
pub(super) fn cut(count: usize, arrows: &[[usize; 2]]) -> Vec<Piece> {
    let mut degrees = vec![[0; 2]; count];
    for &[from, to] in arrows {
        degrees[from][0] += 1;
        degrees[to][1] += 1;
    }
    let is_plain = |&index: &usize| {
        let [from, to] = arrows[index];
        from != to && degrees[from][0].max(degrees[to][1]) <= MOST_AT_A_SIDE
    };
    let mut candidates: Vec<_> = (0..arrows.len()).filter(is_plain).collect();
    let layers = layers(count, candidates.iter().map(|&index| arrows[index]));
    let length = |index: usize| layers[arrows[index][0]].abs_diff(layers[arrows[index][1]]);
    candidates.sort_by_key(|&index| length(index));

    let alone = |(parent, &layer)| Group { parent, work: 1, layers: layer..=layer };
    let mut groups: Vec<_> = layers.iter().enumerate().map(alone).collect();
    candidates.retain(|&index| join(&mut groups, arrows[index], length(index)));
    candidates.sort_unstable();

    let mut pieces: Vec<Piece> =
        groups.iter().map(|it| Piece { layer: *it.layers.start(), ..Piece::default() }).collect();
    (0..count).for_each(|node| pieces[root(&groups, node)].nodes.push(node));
    for index in candidates {
        let [from, to] = arrows[index];
        pieces[root(&groups, from)].arrows.push((index, layers[from] > layers[to]));
    }
    pieces.retain(|piece| !piece.nodes.is_empty());
    pieces
}

/// A group has at most [`MOST_WORK`] nodes, which bounds this walk.
fn root(groups: &[Group], mut node: usize) -> usize {
    while groups[node].parent != node {
        node = groups[node].parent;
    }
    node
}

/// Joins the groups of an arrow's ends, unless they would then be too large.
fn join(groups: &mut [Group], ends: [usize; 2], length: usize) -> bool {
    let [one, other] = ends.map(|end| root(groups, end));
    let (first, second) = (&groups[one.min(other)], &groups[one.max(other)]);
    let work = length + first.work + if one == other { 0 } else { second.work };
    let lowest = *first.layers.start().min(second.layers.start());
    let highest = *first.layers.end().max(second.layers.end());
    let fits = work <= MOST_WORK && highest - lowest < MOST_LAYERS;
    if fits {
        let parent = one.min(other);
        groups[one.max(other)].parent = parent;
        groups[parent] = Group { parent, work, layers: lowest..=highest };
    }
    fits
}

/// A layer for each node, such that the two ends of an arrow are never in the same one.
fn layers(count: usize, arrows: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut targets = vec![Vec::new(); count];
    arrows.for_each(|[from, to]| targets[from].push(to));
    let order = reverse_postorder(&targets);
    let mut position = vec![0; count];
    order.iter().enumerate().for_each(|(index, &node)| position[node] = index);

    // An arrow that closes a loop counts as if it pointed the other way.
    let mut later = vec![Vec::new(); count];
    for (from, targets) in targets.iter().enumerate() {
        for &to in targets {
            let [first, second] =
                if position[from] < position[to] { [from, to] } else { [to, from] };
            later[first].push(second);
        }
    }
    let mut layers = vec![0; count];
    for &node in &order {
        later[node].iter().for_each(|&next| layers[next] = layers[next].max(layers[node] + 1));
    }
    // Each node then moves up to the nearest of those that it leads to.
    for &node in order.iter().rev() {
        let nearest = later[node].iter().map(|&next| layers[next] - 1).min();
        layers[node] = nearest.unwrap_or(layers[node]);
    }
    layers
}

fn reverse_postorder(targets: &[Vec<usize>]) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; targets.len()]);
    for start in 0..targets.len() {
        let is_new = !std::mem::replace(&mut is_seen[start], true);
        let mut path = Vec::from_iter(is_new.then(|| (start, targets[start].iter())));
        while let Some((node, rest)) = path.last_mut() {
            match rest.find(|&&next| !std::mem::replace(&mut is_seen[next], true)) {
                Some(&next) => path.push((next, targets[next].iter())),
                None => {
                    order.push(*node);
                    path.pop();
                }
            }
        }
    }
    order.reverse();
    order
}
