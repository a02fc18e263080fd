//! Sectors. With no map, every index exists and only those that are mentioned take any room.

use std::collections::BTreeMap;

use trigc_doom_map::Geometry;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sector {
    pub floor: f32,
    pub ceiling: f32,
    pub light: f32,
    pub tag: i64,
}

const PLAIN: Sector = Sector { floor: 0.0, ceiling: 128.0, light: 160.0, tag: 0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Floor,
    Ceiling,
    Light,
}

impl Part {
    pub(super) fn named(name: &[u8]) -> Self {
        match name.to_ascii_uppercase().as_slice() {
            b"FLOOR" => Self::Floor,
            b"CEILING" => Self::Ceiling,
            _ => Self::Light,
        }
    }
}

impl Sector {
    pub(super) fn part(&mut self, part: Part) -> &mut f32 {
        match part {
            Part::Floor => &mut self.floor,
            Part::Ceiling => &mut self.ceiling,
            Part::Light => &mut self.light,
        }
    }

    pub(super) fn adjust(&mut self, part: Part, amount: f32, absolute: bool) {
        let amount = if part == Part::Light { amount.round() } else { amount };
        let value = self.part(part);
        *value = if absolute { amount } else { *value + amount };
    }
}

#[derive(Debug, Default)]
pub(super) struct Sectors {
    by_index: BTreeMap<i64, Sector>,
    /// Rectangles as two corners; a later one lies over an earlier one.
    shapes: Vec<(i64, [f32; 4])>,
    /// The lines of the map, which lie under the rectangles.
    geometry: Geometry,
}

impl Sectors {
    pub(super) fn of_map(sectors: Vec<Sector>, geometry: Geometry) -> Self {
        Self { by_index: (0..).zip(sectors).collect(), shapes: Vec::new(), geometry }
    }

    pub(super) fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// With no map, everywhere is.
    pub(super) fn is_inside(&self, spot: [f32; 2]) -> bool {
        self.geometry.bounds().is_none() || self.geometry.sector_at(spot).is_some()
    }

    /// The middle of each rectangle of a `wanted` sector.
    pub(super) fn middles(&self, wanted: impl Fn(i64) -> bool) -> impl Iterator<Item = [f32; 2]> {
        let shapes = self.shapes.iter().rev().filter(move |shape| wanted(shape.0));
        shapes.map(|&(_, [x1, y1, x2, y2])| [x1.midpoint(x2), y1.midpoint(y2)])
    }

    /// Sees to it that the sector with `index`, or else one with `tag`, lies somewhere.
    pub(super) fn provide(&mut self, index: i64, tag: i64) {
        /// Beyond the edge of any real map, and past the last index of one.
        const FAR: i64 = 1 << 16;
        let tagged = self.by_index.iter().find(|(_, sector)| sector.tag == tag).map(|it| *it.0);
        let count = self.shapes.len() as i64;
        let index = if index >= 0 { index } else { tagged.unwrap_or(FAR + count) };
        if tag != 0 {
            self.get_mut(index).tag = tag;
        }
        if self.shapes.iter().all(|shape| shape.0 != index) {
            let (x, y) = ((FAR + 256 * count) as f32, FAR as f32);
            self.cover(index, [x, y, x + 128.0, y + 128.0]);
        }
    }

    pub(super) fn get(&self, index: i64) -> Sector {
        self.by_index.get(&index).copied().unwrap_or(PLAIN)
    }

    pub(super) fn get_mut(&mut self, index: i64) -> &mut Sector {
        self.by_index.entry(index).or_insert(PLAIN)
    }

    pub(super) fn tagged(&self, tag: i64) -> Vec<i64> {
        self.by_index.iter().filter(|(_, sector)| sector.tag == tag).map(|it| *it.0).collect()
    }

    pub(super) fn cover(&mut self, index: i64, corners: [f32; 4]) {
        self.shapes.push((index, corners));
    }

    /// Sector 0 is wherever no other is.
    pub(super) fn at(&self, x: f32, y: f32) -> i64 {
        let between =
            |value, one: f32, other: f32| (one.min(other)..=one.max(other)).contains(&value);
        let shape = self
            .shapes
            .iter()
            .rfind(|(_, [x1, y1, x2, y2])| between(x, *x1, *x2) && between(y, *y1, *y2));
        let of_map = || self.geometry.sector_at([x, y]).unwrap_or_default() as i64;
        shape.map_or_else(of_map, |shape| shape.0)
    }
}
