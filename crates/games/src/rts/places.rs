//! Where a player can stand so as to touch a trigger's area, or not to.

use trigc_doom_map::Bounds;
use trigc_runtime::TriggerId;
use trigc_runtime::hosts::rts::Areas as Area;
use trigc_scenario::Outcome;

use super::level::Level;
use super::player::SIZE;

/// How far from a wall to try: clear of it, and then anywhere in a narrow sector.
const CLEARANCES: [f32; 2] = [SIZE.0 + 1.0, 0.5];
/// Beyond the edge of any real map.
const FAR: f32 = 65536.0;

impl Level {
    fn touches(&self, trigger: TriggerId, position: [f32; 3]) -> bool {
        self.areas.touches(trigger, &self.body(position, SIZE))
    }

    /// Leaves one who touches it already where they are.
    pub(super) fn enter(&mut self, player: u32, trigger: TriggerId) -> Outcome {
        let from = self.player(player)?.position;
        let area = self.areas.get(trigger).filter(|_| !self.touches(trigger, from));
        let Some(area) = area.cloned() else { return Ok(()) };
        if self.map.is_none() && (area.sector >= 0 || area.sector_tag != 0) {
            self.sectors.provide(area.sector, area.sector_tag);
        }
        let to = self.spot_in(&area, from).ok_or("no player can touch that area in this map")?;
        self.alter(player, |it| (it.came_from, it.position) = (Some(from), to))
    }

    /// An area that is the whole level cannot be left, and the player stays.
    pub(super) fn step_out(&mut self, player: u32, trigger: TriggerId) -> Outcome {
        let (at, came_from) = self.player(player).map(|it| (it.position, it.came_from))?;
        let Some(area) = self.areas.get(trigger).filter(|_| self.touches(trigger, at)) else {
            return Ok(());
        };
        let reach = [area.half_x, area.half_y].map(|half| half.max(0.0) + SIZE.0 + 1.0);
        let Bounds { low, high } = Bounds::around([area.x, area.y], reach);
        let beside = [[high[0], area.y], [low[0], area.y], [area.x, high[1]], [area.x, low[1]]];
        let walls =
            self.sectors.geometry().beside_walls(Bounds::EVERYWHERE, CLEARANCES[0], |_| true);
        let spots = beside.into_iter().chain(walls).chain([[-FAR, -FAR]]);
        let spots = spots.filter(|&spot| self.sectors.is_inside(spot)).map(|it| self.on_floor(it));
        let mut spots = came_from.into_iter().chain([self.start]).chain(spots);
        let to = spots.find(|&it| !self.touches(trigger, it)).unwrap_or(at);
        drop(spots);
        self.alter(player, |it| (it.came_from, it.position) = (None, to))
    }

    pub(super) fn on_floor(&self, [x, y]: [f32; 2]) -> [f32; 3] {
        let floor = self.sectors.get(self.sectors.at(x, y)).floor;
        [x, y, if self.map.is_some() { floor } else { 0.0 }]
    }

    fn spot_in(&self, area: &Area, from: [f32; 3]) -> Option<[f32; 3]> {
        let (bounds, first) = match area.half_x < 0.0 {
            true => (Bounds::EVERYWHERE, [from[0], from[1]]),
            false => {
                (Bounds::around([area.x, area.y], [area.half_x, area.half_y]), [area.x, area.y])
            }
        };
        let is_wanted = |index: i64| {
            (area.sector < 0 || area.sector == index)
                && (area.sector_tag == 0 || area.sector_tag == self.sectors.get(index).tag)
        };
        let geometry = self.sectors.geometry();
        let walls = CLEARANCES.into_iter().flat_map(|clearance| {
            geometry.beside_walls(bounds, clearance, |index| is_wanted(index as i64))
        });
        let spots = std::iter::once(first).chain(self.sectors.middles(is_wanted)).chain(walls);
        spots.filter(|&spot| self.sectors.is_inside(spot)).find_map(|spot @ [x, y]| {
            // With no map there is no ceiling, and the area may lie at any height.
            let sector = self.sectors.get(self.sectors.at(x, y));
            let in_reach = match self.map {
                Some(_) => (area.z - area.half_z).min(sector.ceiling - SIZE.1).max(sector.floor),
                None => area.z - area.half_z,
            };
            [self.on_floor(spot), [x, y, in_reach]]
                .into_iter()
                .find(|&it| self.touches(area.trigger, it))
        })
    }
}
