//! A plan's ground as shades: darker where it is higher or covered, and darkest along a cliff.

use std::fmt::Write;

use serde::Serialize;
use trigc_ir::level::{Ground, Tile};

const DARKEST: u8 = 25;
const COVER: u8 = 3;
/// Taller land is drawn as if it were this high, which leaves room for the cliffs' shade.
const HIGHEST: u8 = 14;

#[derive(Serialize)]
pub(super) struct Relief {
    columns: usize,
    rows: usize,
    /// Each run of tiles as a letter, from `a` for no shade, and then its length unless that is 1.
    shades: String,
    /// The SVG matrix that puts the grid on the plan.
    matrix: [f32; 6],
}

impl Relief {
    pub(super) fn new(ground: &Ground) -> Self {
        let Ground { columns, ref tiles, origin, steps: [across, down] } = *ground;
        let lowest = tiles.iter().flatten().map(|tile| tile.height).min().unwrap_or_default();
        let shade = |(index, tile): (usize, &Option<Tile>)| {
            let Some(Tile { height, is_covered }) = *tile else { return 0 };
            let neighbours = [index + 1, index + columns].map(|it| *tiles.get(it)?);
            match neighbours.iter().flatten().any(|it| it.height.abs_diff(height) > 1) {
                true => DARKEST,
                false => (height - lowest).min(HIGHEST) + COVER * u8::from(is_covered),
            }
        };
        let mut shades = String::new();
        for run in Vec::from_iter(tiles.iter().enumerate().map(shade)).chunk_by(u8::eq) {
            shades.push(char::from(b'a' + run[0]));
            if run.len() > 1 {
                _ = write!(shades, "{}", run.len());
            }
        }
        let matrix = [across[0], -across[1], down[0], -down[1], origin[0], -origin[1]];
        Self { columns, rows: tiles.len() / columns, shades, matrix }
    }
}
