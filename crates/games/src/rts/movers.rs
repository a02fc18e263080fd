//! Doors, lifts and floors that a line type sets going, in a level that has a map.

use std::sync::LazyLock;

use trigc_diagnostics::spelt;
use trigc_diagnostics::table::{self, Row, Spelt};

use super::level::Level;
use super::sectors::{Part, Sector};

static LINE_TYPES: LazyLock<Vec<Row>> =
    LazyLock::new(|| table::built_in(include_str!("../../tables/edge-movers.tsv")).collect());

spelt! {
    Goal {
        Floor = "floor", Ceiling = "ceiling",
        LowestFloor = "lowest-floor", HighestFloor = "highest-floor",
        LowestCeiling = "lowest-ceiling", HighestCeiling = "highest-ceiling",
        NextFloorUp = "next-floor-up", NextFloorDown = "next-floor-down",
    }
}

/// A plane on its way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mover {
    goal: f32,
    /// Up, and down.
    speeds: [f32; 2],
    /// The tics until it moves.
    wait: u32,
    /// Where it then goes back to, and after how many tics.
    back: Option<(f32, u32)>,
}

impl Goal {
    fn height(self, own: Sector, around: &[Sector]) -> f32 {
        let (floors, ceilings) =
            (around.iter().map(|it| it.floor), around.iter().map(|it| it.ceiling));
        match self {
            Self::Floor => None,
            Self::Ceiling => Some(own.ceiling),
            Self::LowestFloor => floors.reduce(f32::min),
            Self::HighestFloor => floors.reduce(f32::max),
            Self::LowestCeiling => ceilings.reduce(f32::min),
            Self::HighestCeiling => ceilings.reduce(f32::max),
            Self::NextFloorUp => floors.filter(|&it| it > own.floor).reduce(f32::min),
            Self::NextFloorDown => floors.filter(|&it| it < own.floor).reduce(f32::max),
        }
        .unwrap_or(own.floor)
    }
}

impl Level {
    /// A plane that is moving already takes no notice.
    pub(super) fn start_movers(&mut self, line_type: i64, tag: i64) {
        let Some(map) = self.map.as_mut().filter(|_| tag != 0) else { return };
        let is_it =
            |row: &&Row| row.get("line_types").split(' ').any(|it| it.parse() == Ok(line_type));
        for row in LINE_TYPES.iter().filter(is_it) {
            let part = Part::named(row.get("plane").as_bytes());
            let [offset, up, down] =
                ["offset", "up", "down"].map(|it| row.get(it).parse().unwrap_or(0.0));
            for index in self.sectors.tagged(tag) {
                let mut own = self.sectors.get(index);
                let around: Vec<_> = map.neighbours(index).map(|it| self.sectors.get(it)).collect();
                let goal = Goal::built_in(row.get("goal")).height(own, &around) + offset;
                let back = row.get("wait").parse().ok().map(|wait| (*own.part(part), wait));
                map.movers.entry((index, part)).or_insert(Mover {
                    goal,
                    speeds: [up, down],
                    wait: 0,
                    back,
                });
            }
        }
    }

    pub(super) fn has_movers(&self) -> bool {
        self.map.as_ref().is_some_and(|map| !map.movers.is_empty())
    }

    pub(super) fn move_planes(&mut self) {
        let Some(map) = &mut self.map else { return };
        let mut movers = std::mem::take(&mut map.movers);
        movers.retain(|&(index, part), mover| self.advance(index, part, mover));
        self.map.iter_mut().for_each(|map| map.movers.append(&mut movers));
    }

    /// Gives whether there is more to come.
    fn advance(&mut self, index: i64, part: Part, mover: &mut Mover) -> bool {
        if mover.wait > 0 {
            mover.wait -= 1;
            return true;
        }
        let mut sector = self.sectors.get(index);
        let goal = match part {
            Part::Floor => mover.goal.min(sector.ceiling),
            _ => mover.goal.max(sector.floor),
        };
        let height = *sector.part(part);
        let next = match mover.speeds[usize::from(goal < height)] {
            // As in Doom, a plane whose goal lies the wrong way jumps there.
            ..=0.0 => goal,
            speed => goal.clamp(height - speed, height + speed),
        };
        self.adjust(index, part, next, true);
        let has_moved = *self.sectors.get(index).part(part) != height;
        if next != goal && has_moved {
            return true;
        }
        let Some((start, wait)) = mover.back.take() else { return false };
        (mover.goal, mover.wait) = (start, wait);
        true
    }
}
