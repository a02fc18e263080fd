//! A hashed grid with a layer for each size of area.
//!
//! An area is filed once, under its centre, in the layer whose cells are just wider than it is. So
//! a body looks at a few cells in each layer that is in use, and memory is linear whatever the sizes.

use alloc::vec;
use alloc::vec::Vec;

use super::{Area, Body};

/// Cells are `2^layer` wide. Those of the first are a few players across.
const FINEST: u32 = 7;
const COARSEST: u32 = 30;

#[derive(Clone, Copy)]
enum Place {
    Cell { layer: u32, x: i64, y: i64 },
    Sector(i64),
    SectorTag(i64),
}

pub(super) struct Grid {
    /// Where each bucket starts in `filed`, and where the last one ends. Places that share a bucket
    /// only add candidates.
    starts: Vec<u32>,
    filed: Vec<u32>,
    /// Areas that are bounded only in height, or too large to file.
    unfiled: Vec<u32>,
    /// A bit for each layer that holds an area.
    layers: u32,
    has_sectors: bool,
}

impl Grid {
    pub(super) fn new(areas: &[Area]) -> Self {
        let buckets = (areas.len() * 4).next_power_of_two();
        let starts = vec![0; buckets + 1];
        let mut grid =
            Self { starts, filed: Vec::new(), unfiled: Vec::new(), layers: 0, has_sectors: false };
        let mut entries = Vec::new();
        for (index, area) in (0..).zip(areas) {
            let Some(place) = Place::of(area) else {
                grid.unfiled.push(index);
                continue;
            };
            match place {
                Place::Cell { layer, .. } => grid.layers |= 1 << layer,
                Place::Sector(_) | Place::SectorTag(_) => grid.has_sectors = true,
            }
            entries.push((grid.bucket(place), index));
        }
        entries.sort_unstable();
        for &(bucket, index) in &entries {
            grid.starts[bucket + 1] += 1;
            grid.filed.push(index);
        }
        (0..buckets).for_each(|bucket| grid.starts[bucket + 1] += grid.starts[bucket]);
        grid
    }

    /// Visits every area that `body` touches, perhaps twice, and a few that it does not.
    /// Gives how many cells and areas it looked at.
    pub(super) fn near(&self, body: &Body, mut visit: impl FnMut(usize)) -> usize {
        const MOST_CELLS_ACROSS: i64 = 16;
        let mut looks = 0;
        let mut visit_all = |indices: &[u32]| {
            looks += 1 + indices.len();
            indices.iter().for_each(|&index| visit(index as usize));
        };
        visit_all(&self.unfiled);
        if self.has_sectors {
            visit_all(self.at(Place::Sector(body.sector)));
            visit_all(self.at(Place::SectorTag(body.sector_tag)));
        }
        for layer in (FINEST..=COARSEST).filter(|layer| self.layers >> layer & 1 == 1) {
            let [(west, east), (south, north)] =
                [body.x, body.y].map(|middle| cells(middle, body.radius, layer));
            if (east - west).max(north - south) > MOST_CELLS_ACROSS {
                visit_all(&self.filed);
                break;
            }
            for x in west..=east {
                (south..=north).for_each(|y| visit_all(self.at(Place::Cell { layer, x, y })));
            }
        }
        looks
    }

    fn at(&self, place: Place) -> &[u32] {
        let bucket = self.bucket(place);
        &self.filed[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }

    fn bucket(&self, place: Place) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let words = match place {
            Place::Cell { layer, x, y } => [layer.into(), x, y],
            Place::Sector(index) => [0, 0, index],
            Place::SectorTag(tag) => [1, 0, tag],
        };
        let mix =
            |hash: u64, word: i64| (hash.rotate_left(29) ^ word as u64).wrapping_mul(GOLDEN_RATIO);
        (words.into_iter().fold(0, mix) >> 32) as usize & (self.starts.len() - 2)
    }
}

impl Place {
    fn of(area: &Area) -> Option<Self> {
        if area.sector >= 0 {
            return Some(Self::Sector(area.sector));
        }
        if area.sector_tag != 0 {
            return Some(Self::SectorTag(area.sector_tag));
        }
        let fits = |&layer: &u32| {
            [area.half_x, area.half_y]
                .iter()
                .all(|half| (0.0..=(1 << (layer - 1)) as f32).contains(half))
        };
        let layer = (FINEST..=COARSEST).find(fits)?;
        Some(Self::Cell { layer, x: area.x as i64 >> layer, y: area.y as i64 >> layer })
    }
}

/// The first and last cell on one axis that may hold the centre of an area that a body touches.
fn cells(middle: f32, radius: f32, layer: u32) -> (i64, i64) {
    let (middle, reach) =
        (f64::from(middle), f64::from(radius.abs()) + f64::from(1 << (layer - 1)));
    // The test itself rounds in 32 bits, and the casts here round towards zero.
    let reach = reach + 1.0 + (middle.abs() + reach) * 1e-6;
    ((middle - reach) as i64 >> layer, (middle + reach) as i64 >> layer)
}

#[cfg(test)]
mod tests {
    use super::super::touches;
    use super::*;
    use crate::TriggerId;

    #[test]
    fn finds_whatever_a_search_of_all_areas_finds() {
        let mut seed = 1_u64;
        let mut below = |bound: u64| {
            seed = seed
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            (seed >> 33) % bound
        };
        let sizes = [-1.0, 0.0, 1.0, 63.5, 64.0, 64.5, 300.0, 5e4, 3e38];
        let mut touched = 0;
        for scale in [1.0, 16.0, 1e6, 1e30] {
            let mut point = || [0; 2].map(|_| (below(400) as f32 - 200.0) * scale);
            let points: Vec<_> = (0..600).map(|_| point()).collect();
            let (centres, middles) = points.split_at(300);
            let area = |&[x, y]: &[f32; 2]| {
                let [half_x, half_y] = [0; 2].map(|_| sizes[below(9) as usize]);
                let (sector, sector_tag) =
                    [(-1, 0), (-1, 0), (-1, 0), (2, 0), (-1, 3)][below(5) as usize];
                Area {
                    trigger: TriggerId(1),
                    x,
                    y,
                    z: 0.0,
                    half_x,
                    half_y,
                    half_z: -1.0,
                    sector,
                    sector_tag,
                }
            };
            let areas: Vec<_> = centres.iter().map(area).collect();
            let grid = Grid::new(&areas);
            for &[x, y] in middles.iter().chain(centres) {
                let radius = [0.0, 16.0, 16.0, 900.0, 1e9, f32::INFINITY][below(6) as usize];
                let (sector, sector_tag) = (below(4) as i64, below(4) as i64);
                let body = Body { x, y, z: 0.0, radius, height: 56.0, sector, sector_tag };
                let mut found = vec![false; areas.len()];
                grid.near(&body, |index| found[index] = true);
                for (area, found) in
                    areas.iter().zip(found).filter(|(area, _)| touches(area, &body))
                {
                    assert!(found, "{body:?} touches {area:?}");
                    touched += 1;
                }
            }
        }
        assert!(touched > 10_000);
    }

    #[test]
    fn a_body_looks_at_few_of_many_areas() {
        let area = |index: u32| {
            let (x, y) = ((index % 300) as f32 * 200.0, (index / 300) as f32 * 200.0);
            Area {
                trigger: TriggerId(index),
                x,
                y,
                z: 0.0,
                half_x: 32.0,
                half_y: 32.0,
                half_z: -1.0,
                sector: -1,
                sector_tag: 0,
            }
        };
        let grid = Grid::new(&(0..90_000).map(area).collect::<Vec<_>>());
        for step in 0..1000 {
            let mut candidates = 0;
            let body = Body {
                x: step as f32 * 57.0,
                y: step as f32 * 31.0,
                radius: 16.0,
                ..Body::default()
            };
            grid.near(&body, |_| candidates += 1);
            assert!(candidates < 20, "{candidates} candidates at {body:?}");
        }
    }
}
