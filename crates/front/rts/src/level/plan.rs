//! Each script's area, over the lines of its map if that was given.

use rustc_hash::FxHashMap;
use trigc_ir::level::{Area, Mark, MarkKind, Owner, Plan, Segment, Subject};
use trigc_ir::{PlaceId, TriggerId};

use crate::analysis::terrain::{Terrain, Terrains};
use crate::syntax::{MapId, Mod, Sectors};

/// `places` has the place of each map, and `None` for `ALL`.
pub(super) fn plans(tree: &Mod, terrains: &Terrains, places: &[Option<PlaceId>]) -> Vec<Plan> {
    let draft = |(index, place): (usize, &Option<PlaceId>)| {
        Some(Draft::new((*place)?, terrains.of_map(MapId(index))))
    };
    let mut drafts: Vec<_> = places.iter().enumerate().map(draft).collect();
    for (script, id) in tree.scripts.iter().zip((0..).map(TriggerId)) {
        let Some(draft) = &mut drafts[script.map.0] else { continue };
        let ([x, y, _], [half_x, half_y, _]) = (script.area.centre, script.area.half);
        match script.area.sectors {
            Some(sectors) => draft.in_sectors.entry(key(sectors)).or_default().push(id.into()),
            None if script.area.is_whole_map() => {}
            None => {
                let (low, high) = ([x - half_x, y - half_y], [x + half_x, y + half_y]);
                let areas = vec![Area::Rectangle { low, high }];
                draft.plan.marks.push(Mark::new(MarkKind::Area, Owner::of(id), areas));
            }
        }
    }
    let plans = drafts.into_iter().flatten().map(Draft::finish);
    plans.filter(|plan| !plan.marks.is_empty() || !plan.walls.is_empty()).collect()
}

/// Whether sectors are chosen by their tag, and the tag or else the index.
type SectorKey = (bool, i32);

fn key(sectors: Sectors) -> SectorKey {
    match sectors {
        Sectors::Tagged(tag) => (true, tag),
        Sectors::Index(index) => (false, index),
    }
}

struct Draft<'a> {
    plan: Plan,
    terrain: Option<&'a Terrain>,
    /// Scripts that cover the same sectors share one outline, which keeps the plan linear.
    in_sectors: FxHashMap<SectorKey, Vec<Subject>>,
}

impl<'a> Draft<'a> {
    fn new(place: PlaceId, terrain: Option<&'a Terrain>) -> Self {
        Self { plan: Plan::new(place), terrain, in_sectors: FxHashMap::default() }
    }

    fn finish(mut self) -> Plan {
        let Some(Terrain { map, .. }) = self.terrain else { return self.plan };
        let mut outlines = FxHashMap::<SectorKey, Vec<Segment>>::default();
        for wall in map.lines.iter().map(|line| line.wall) {
            let is_solid = wall.front.is_none() || wall.back.is_none();
            let lines = if is_solid { &mut self.plan.walls } else { &mut self.plan.details };
            lines.push([wall.from, wall.to]);
            for sector in [wall.front, wall.back].into_iter().flatten() {
                let keys = [(true, map.sectors[sector].tag), (false, sector as i32)];
                for key in keys.into_iter().filter(|key| self.in_sectors.contains_key(key)) {
                    outlines.entry(key).or_default().push([wall.from, wall.to]);
                }
            }
        }
        let mut outlines = Vec::from_iter(outlines);
        outlines.sort_by_key(|&(key, _)| key);
        for (key, lines) in outlines {
            let owner = Owner::Subjects(self.in_sectors.remove(&key).unwrap_or_default());
            self.plan.marks.push(Mark { lines, ..Mark::new(MarkKind::Area, owner, Vec::new()) });
        }
        self.plan
    }
}
