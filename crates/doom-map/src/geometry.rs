//! Which sectors lie where, through a bounding volume hierarchy of the lines.

use std::ops::Range;

/// A line, with the sectors to its right and left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    pub from: [f32; 2],
    pub to: [f32; 2],
    pub front: Option<usize>,
    pub back: Option<usize>,
}

/// A box on the map, with its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: [f32; 2],
    pub high: [f32; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Geometry {
    /// Ordered so that each half of any node's range lies close together.
    walls: Vec<Wall>,
    /// Node 1 holds every wall, and nodes `2n` and `2n + 1` hold the halves of node `n`.
    nodes: Vec<Bounds>,
}

const WALLS_IN_A_LEAF: usize = 8;
/// Keeps a ray from passing exactly through a vertex.
const NUDGE: f64 = 0.001_37;

impl Bounds {
    pub const EVERYWHERE: Self = Self { low: [f32::MIN; 2], high: [f32::MAX; 2] };
    const NOWHERE: Self = Self { low: [f32::MAX; 2], high: [f32::MIN; 2] };

    pub fn around([x, y]: [f32; 2], [half_x, half_y]: [f32; 2]) -> Self {
        Self { low: [x - half_x, y - half_y], high: [x + half_x, y + half_y] }
    }

    fn with(self, [x, y]: [f32; 2]) -> Self {
        let (low, high) = (self.low, self.high);
        Self { low: [low[0].min(x), low[1].min(y)], high: [high[0].max(x), high[1].max(y)] }
    }

    fn meets(self, other: Self) -> bool {
        (0..2).all(|axis| self.low[axis] <= other.high[axis] && other.low[axis] <= self.high[axis])
    }
}

impl Wall {
    pub fn sectors(&self) -> impl Iterator<Item = usize> + use<> {
        self.front.into_iter().chain(self.back)
    }

    /// The middle of the part that lies within `bounds`, if any does.
    fn middle_within(&self, bounds: Bounds) -> Option<[f32; 2]> {
        let (mut first, mut last) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let (from, run) =
                (f64::from(self.from[axis]), f64::from(self.to[axis] - self.from[axis]));
            let [low, high] = [bounds.low, bounds.high].map(|edge| f64::from(edge[axis]) - from);
            if run != 0.0 {
                let (one, other) = (low / run, high / run);
                (first, last) = (first.max(one.min(other)), last.min(one.max(other)));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        let share = ((first + last) / 2.0) as f32;
        (first <= last)
            .then(|| [0, 1].map(|it| self.from[it] + (self.to[it] - self.from[it]) * share))
    }
}

impl Geometry {
    pub fn new(walls: impl IntoIterator<Item = Wall>) -> Self {
        let walls: Vec<_> = walls.into_iter().collect();
        let leaves = walls.len().div_ceil(WALLS_IN_A_LEAF).next_power_of_two();
        let mut geometry = Self { nodes: vec![Bounds::NOWHERE; 2 * leaves], walls };
        geometry.split(1, 0..geometry.walls.len());
        geometry
    }

    fn split(&mut self, node: usize, range: Range<usize>) {
        let walls = &mut self.walls[range.clone()];
        let bounds = walls.iter().fold(Bounds::NOWHERE, |all, it| all.with(it.from).with(it.to));
        self.nodes[node] = bounds;
        if let Some([left, right]) = halves(range) {
            let axis = usize::from(bounds.high[1] - bounds.low[1] > bounds.high[0] - bounds.low[0]);
            let place = |wall: &Wall| wall.from[axis] + wall.to[axis];
            walls.select_nth_unstable_by(left.len(), |a, b| place(a).total_cmp(&place(b)));
            self.split(2 * node, left);
            self.split(2 * node + 1, right);
        }
    }

    /// The box around the whole map, unless it has no lines.
    pub fn bounds(&self) -> Option<Bounds> {
        self.nodes.get(1).copied().filter(|_| !self.walls.is_empty())
    }

    /// Every wall that meets `bounds`, among some that only come near.
    fn near(&self, bounds: Bounds) -> impl Iterator<Item = &Wall> {
        let mut pending = vec![(1, 0..self.walls.len())];
        let leaves = std::iter::from_fn(move || {
            loop {
                let (node, range) = pending.pop()?;
                if self.nodes.get(node)?.meets(bounds) {
                    let Some([left, right]) = halves(range.clone()) else { return Some(range) };
                    pending.extend([(2 * node + 1, right), (2 * node, left)]);
                }
            }
        });
        leaves.flat_map(|range| &self.walls[range])
    }

    /// `None` in the void. Real maps have sectors that are not closed, so it looks both ways.
    pub fn sector_at(&self, [x, y]: [f32; 2]) -> Option<usize> {
        let ray = Bounds { low: [f32::MIN, y], high: [f32::MAX, y + 1.0] };
        let (x, y) = (f64::from(x), f64::from(y) + NUDGE);
        // The distance to the nearest wall, and the sector on this side of it.
        let [mut east, mut west] = [(f64::INFINITY, None); 2];
        for wall in self.near(ray) {
            let ([x1, y1], [x2, y2]) = (wall.from.map(f64::from), wall.to.map(f64::from));
            if (y1 < y) == (y2 < y) {
                continue;
            }
            let offset = x1 + (x2 - x1) * (y - y1) / (y2 - y1) - x;
            let nearest = if offset > 0.0 { &mut east } else { &mut west };
            let sector = if (offset > 0.0) == (y2 < y1) { wall.front } else { wall.back };
            if offset.abs() < nearest.0 || (offset.abs() == nearest.0 && nearest.1.is_none()) {
                *nearest = (offset.abs(), sector);
            }
        }
        east.1.or(west.1)
    }

    /// The sectors that have some part within `bounds`, with repeats.
    pub fn sectors_in(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        let crossing = self.near(bounds).filter(move |wall| wall.middle_within(bounds).is_some());
        self.sector_at(bounds.low).into_iter().chain(crossing.flat_map(Wall::sectors))
    }

    /// Places `distance` away from the walls within `bounds`, on the side of a `wanted` sector.
    pub fn beside_walls(
        &self,
        bounds: Bounds,
        distance: f32,
        wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = [f32; 2]> {
        let sides =
            self.near(bounds).flat_map(|wall| [(wall, wall.front, 1.0), (wall, wall.back, -1.0)]);
        sides.filter_map(move |(wall, sector, side): (&Wall, _, f32)| {
            let [x, y] = sector.filter(|&it| wanted(it)).and(wall.middle_within(bounds))?;
            let (run, rise) = (wall.to[0] - wall.from[0], wall.to[1] - wall.from[1]);
            let scale = side * distance / run.hypot(rise);
            scale.is_finite().then_some([x + rise * scale, y - run * scale])
        })
    }
}

/// `None` for a leaf.
fn halves(range: Range<usize>) -> Option<[Range<usize>; 2]> {
    let middle = range.start.midpoint(range.end);
    (range.len() > WALLS_IN_A_LEAF).then_some([range.start..middle, middle..range.end])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Diamonds of radius 10 at every 100 units, each a sector of its own.
    fn diamonds(side: usize) -> Geometry {
        Geometry::new((0..side * side).flat_map(|sector| {
            let [x, y] = [sector % side, sector / side].map(|it| it as f32 * 100.0);
            let corners = [[x, y + 10.0], [x + 10.0, y], [x, y - 10.0], [x - 10.0, y]];
            let front = Some(sector);
            (0..4).map(move |at| Wall {
                from: corners[at],
                to: corners[(at + 1) % 4],
                front,
                back: None,
            })
        }))
    }

    #[test]
    fn every_sector_is_found_in_a_map_of_any_size() {
        for side in 1..12 {
            let map = diamonds(side);
            for sector in 0..side * side {
                let [x, y] = [sector % side, sector / side].map(|it| it as f32 * 100.0);
                assert_eq!(map.sector_at([x, y]), Some(sector));
                assert_eq!(map.sector_at([x + 8.0, y + 8.0]), None);
                let mut spots = map.beside_walls(Bounds::EVERYWHERE, 1.0, |it| it == sector);
                assert_eq!(map.sector_at(spots.next().unwrap()), Some(sector));
            }
        }
    }

    #[test]
    fn a_box_meets_a_slanting_wall_only_where_it_crosses_it() {
        let map = diamonds(2);
        let first = |centre, half| map.sectors_in(Bounds::around(centre, [half; 2])).next();
        assert_eq!(first([108.0, 8.0], 2.0), None);
        assert_eq!(first([108.0, 8.0], 3.0), Some(1));
        assert_eq!(first([100.0, 0.0], 1.0), Some(1));
        assert_eq!(Geometry::default().sector_at([0.0; 2]), None);
    }
}
