//! Cells, the playable area, and the zones and bridges that a scenario declares.

use std::collections::BTreeMap;
use std::fmt;

use trigc_runtime::Unit;
use trigc_runtime::hosts::ini as ports;

/// In steps, each of which draws a cell one half row further up.
const HIGHEST_GROUND: i64 = 14;

/// `y * 1000 + x`, as maps write it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell(pub i64);

#[derive(Default)]
pub(super) struct Ground {
    /// The map's width and height.
    size: [i64; 2],
    /// Left, top, width and height.
    playable: [i64; 4],
    pub waypoints: BTreeMap<i64, Cell>,
    /// A later one wins where they overlap.
    pub patches: Vec<Patch>,
    pub crossings: Vec<Crossing>,
    /// The name of each movement zone that has been asked about, by the engine's number.
    pub movement_zones: BTreeMap<i64, String>,
}

/// A rectangle of ground that belongs to a zone.
pub(super) struct Patch {
    pub zone: String,
    pub corners: [Cell; 2],
    pub movers: Movers,
}

/// A way between two zones.
pub(super) struct Crossing {
    /// A bridge's name and cell.
    pub bridge: Option<(String, Cell)>,
    pub zones: [String; 2],
    pub movers: Movers,
    pub is_broken: bool,
}

/// The movement zones that something holds for; none means all.
pub(super) struct Movers(pub Vec<String>);

impl Ground {
    /// The zone of every cell that no patch covers.
    pub(super) const REST: &str = "rest";

    pub(super) fn load(unit: &Unit, map: &ports::Battlefield) -> Self {
        let mut ground = Self { size: [map.width, map.height].map(narrow), ..Self::default() };
        ground.resize([map.play_left, map.play_top, map.play_width, map.play_height]);
        ground.place_waypoints(unit);
        ground
    }

    pub(super) fn place_waypoints(&mut self, unit: &Unit) {
        self.waypoints =
            unit.rows::<ports::Waypoints>().map(|row| (row.number, Cell(row.cell))).collect();
    }

    pub(super) fn resize(&mut self, playable: [i64; 4]) {
        self.playable = playable.map(narrow);
    }

    /// An unplaced waypoint is off the map.
    pub(super) fn waypoint(&self, number: i64) -> Cell {
        self.waypoints.get(&number).copied().unwrap_or_default()
    }

    /// The playfield is a diamond in cell coordinates. All ground here is at height 0.
    pub(super) fn is_outside_play(&self, cell: Cell) -> bool {
        let ([width, height], [left, top, across, down]) = (self.size, self.playable);
        let (depth, side) = (cell.x() + cell.y(), cell.x() - cell.y());
        let is_in_playfield =
            (width + 1..=width + 2 * height).contains(&depth) && side.abs() < width;
        let is_playable = (width + 2 * top + 1..=width + 2 * (top + down + 1)).contains(&depth)
            && (2 * left - width + 1..2 * (left + across) - width).contains(&side);
        is_in_playfield && !is_playable
    }

    /// High ground is drawn further up, so there the playable area ends sooner than we can tell.
    pub(super) fn may_be_outside_play(&self, cell: Cell) -> bool {
        let (depth, top) = (cell.x() + cell.y(), self.playable[1]);
        depth <= self.size[0] + 2 * top + HIGHEST_GROUND
    }

    pub(super) fn connects(&self, movement_zone: i64, from: Cell, to: Cell) -> bool {
        let mover = self.movement_zones.get(&movement_zone).map_or("", String::as_str);
        let zone_of = |cell: Cell| {
            let mut patches = self.patches.iter().rev().filter(|patch| patch.movers.include(mover));
            patches.find(|patch| patch.covers(cell)).map_or(Self::REST, |patch| &patch.zone)
        };
        let mut open: Vec<_> = self
            .crossings
            .iter()
            .filter(|crossing| !crossing.is_broken && crossing.movers.include(mover))
            .collect();
        let (mut pending, goal) = (vec![zone_of(from)], zone_of(to));
        while let Some(zone) = pending.pop() {
            if zone == goal {
                return true;
            }
            let leading_on =
                open.extract_if(.., |crossing| crossing.zones.iter().any(|end| end == zone));
            pending
                .extend(leading_on.flat_map(|crossing| crossing.zones.iter().map(String::as_str)));
        }
        false
    }

    pub(super) fn zones(&self) -> impl Iterator<Item = &str> {
        self.patches.iter().map(|patch| patch.zone.as_str()).chain([Self::REST])
    }

    /// Every movement zone that a patch or a crossing names.
    pub(super) fn named_movers(&self) -> Vec<String> {
        let of_patches = self.patches.iter().map(|patch| &patch.movers);
        of_patches
            .chain(self.crossings.iter().map(|crossing| &crossing.movers))
            .flat_map(|movers| movers.0.clone())
            .collect()
    }
}

/// Keeps the sums of a map's geometry from overflowing.
fn narrow(number: i64) -> i64 {
    number.clamp(i32::MIN.into(), i32::MAX.into())
}

impl Patch {
    fn covers(&self, cell: Cell) -> bool {
        let [one, other] = self.corners;
        [Cell::x, Cell::y].iter().all(|axis| {
            (axis(one).min(axis(other))..=axis(one).max(axis(other))).contains(&axis(cell))
        })
    }
}

impl Movers {
    fn include(&self, mover: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|name| name.eq_ignore_ascii_case(mover))
    }
}

impl Cell {
    const ROW: i64 = 1000;

    /// Reads `x,y`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (x, y) = text.split_once(',')?;
        let axis = |text: &str| text.parse().ok().filter(|number| (0..Self::ROW).contains(number));
        Some(Self(axis(y)? * Self::ROW + axis(x)?))
    }

    pub(super) fn is_within(self, cells: i64, other: Cell) -> bool {
        self.squared_distance(other) <= cells.unsigned_abs().pow(2)
    }

    pub(super) fn squared_distance(self, other: Cell) -> u64 {
        let [across, down] = [Cell::x, Cell::y].map(|axis| axis(self).abs_diff(axis(other)));
        across.saturating_pow(2).saturating_add(down.saturating_pow(2))
    }

    pub(super) fn is_on_a_map(self) -> bool {
        (1..Self::ROW * Self::ROW).contains(&self.0)
    }

    /// The neighbour that is nearest to `goal`.
    pub(super) fn towards(self, goal: Cell) -> Self {
        let [across, down] = [Cell::x, Cell::y].map(|axis| (axis(goal) - axis(self)).signum());
        Self(self.0 + across + down * Self::ROW)
    }

    fn x(self) -> i64 {
        self.0 % Self::ROW
    }

    fn y(self) -> i64 {
        self.0 / Self::ROW
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x(), self.y())
    }
}
