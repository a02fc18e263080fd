//! What the unit's own map puts in the level.

use std::collections::{BTreeMap, BTreeSet};

use trigc_diagnostics::text;
use trigc_doom_map::{Geometry, Wall};
use trigc_runtime::Unit;
use trigc_runtime::hosts::rts::{MapLines, MapSectors, MapThings, ThingTypes};

use super::level::Level;
use super::movers::Mover;
use super::sectors::{Part, Sector, Sectors};
use super::things::Thing;

const TELEPORT_EXIT: i64 = 14;
const DEATHMATCH_START: i64 = 11;

#[derive(Debug, Default)]
pub(super) struct Map {
    /// Where each player begins.
    starts: BTreeMap<u32, [f32; 3]>,
    /// Those that wait for the skill and the mode to be settled.
    unplaced: Vec<(MapThings, Thing)>,
    /// The script tags that lines switch, each with whether they enable it.
    switches: BTreeSet<(i64, bool)>,
    /// Where a teleport to the sectors with each tag leads.
    pub teleports: BTreeMap<i64, [f32; 3]>,
    /// The sectors on the two sides of each line, both ways round.
    borders: BTreeSet<[i64; 2]>,
    /// By sector and plane.
    pub movers: BTreeMap<(i64, Part), Mover>,
}

/// The map and its sectors, if the unit has one.
pub(super) fn read(unit: &Unit) -> Option<(Map, Sectors)> {
    let sector = |MapSectors { floor, ceiling, light, tag }| Sector { floor, ceiling, light, tag };
    let sectors: Vec<_> = unit.rows().map(sector).collect();
    let lines: Vec<MapLines> = unit.rows().collect();
    let walls = lines.iter().map(|line| {
        let [front, back] = [line.front, line.back].map(|it| usize::try_from(it).ok());
        Wall { from: [line.x1, line.y1], to: [line.x2, line.y2], front, back }
    });
    let sectors = (!sectors.is_empty()).then(|| Sectors::of_map(sectors, Geometry::new(walls)))?;
    let switches = lines.iter().flat_map(|line| [(line.enables, true), (line.disables, false)]);
    let mut map = Map { switches: switches.filter(|it| it.0 != 0).collect(), ..Map::default() };
    let shared = lines.iter().filter(|it| it.front != it.back && it.front.min(it.back) >= 0);
    map.borders = shared.flat_map(|it| [[it.front, it.back], [it.back, it.front]]).collect();
    let types: BTreeMap<_, _> = unit.rows().map(|it: ThingTypes| (it.number, it)).collect();
    for row in unit.rows::<MapThings>() {
        let sector = sectors.get(sectors.at(row.x, row.y));
        let position = [row.x, row.y, sector.floor + row.z];
        match row.number {
            player @ 1..=4 => _ = map.starts.insert(player as u32, position),
            player @ 4001..=4012 => _ = map.starts.insert(player as u32 - 3996, position),
            DEATHMATCH_START => {}
            TELEPORT_EXIT => _ = map.teleports.entry(sector.tag).or_insert(position),
            number => {
                let known = types.get(&number);
                let name =
                    known.map_or(number.to_string(), |it| text(unit.symbol_name(it.thing)).into());
                let mut thing = Thing::new(name.clone(), &super::loose(name), position);
                if let Some(known) = known {
                    (thing.health, thing.is_monster) = (known.health.max(1.0), known.is_monster);
                }
                thing.tag = row.tag;
                map.unplaced.push((row, thing));
            }
        }
    }
    Some((map, sectors))
}

impl Map {
    pub(super) fn start_of(&self, player: u32) -> Option<[f32; 3]> {
        self.starts.get(&player).or(self.starts.values().next()).copied()
    }

    pub(super) fn neighbours(&self, sector: i64) -> impl Iterator<Item = i64> {
        self.borders.range([sector, 0]..[sector + 1, 0]).map(|it| it[1])
    }

    pub(super) fn has_line_that_switches(&self, tag: i64, enables: bool) -> bool {
        self.switches.contains(&(tag, enables))
    }
}

impl Level {
    /// Places the things that this skill and mode have, unless that has been done.
    pub(super) fn place_things(&mut self) {
        let unplaced = self.map.as_mut().map(|map| std::mem::take(&mut map.unplaced));
        for (row, thing) in unplaced.unwrap_or_default() {
            if row.skills >> (self.skill.clamp(1, 5) - 1) & row.modes >> self.mode as i64 & 1 == 1 {
                self.spawn(thing);
            }
        }
    }
}
