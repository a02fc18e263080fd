//! Sectors, of which every index exists and only those that are mentioned take any room.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sector {
    pub floor: f32,
    pub ceiling: f32,
    pub light: f32,
    pub tag: i64,
}

const PLAIN: Sector = Sector { floor: 0.0, ceiling: 128.0, light: 160.0, tag: 0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// Nothing is in the way here, so a move is never blocked.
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
}

impl Sectors {
    pub(super) fn get(&self, index: i64) -> Sector {
        self.by_index.get(&index).copied().unwrap_or(PLAIN)
    }

    pub(super) fn get_mut(&mut self, index: i64) -> &mut Sector {
        self.by_index.entry(index).or_insert(PLAIN)
    }

    pub(super) fn tagged(&mut self, tag: i64) -> impl Iterator<Item = &mut Sector> {
        self.by_index.values_mut().filter(move |sector| sector.tag == tag)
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
        shape.map_or(0, |shape| shape.0)
    }
}
