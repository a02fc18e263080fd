//! The game's own world. It knows walls and doors, and nothing of what opens them.

use std::collections::BTreeSet;

use trigc_runtime::Symbol;

/// A digit is a door with that tag. The other marks are only scenery.
const MAP: [&str; 5] =
    ["#############", "#...1.....2>#", "#...#.^^.####", "#!..#...k####", "#############"];
const CELL: f32 = 64.0;

#[derive(Clone)]
pub(crate) struct Level {
    column: usize,
    row: usize,
    pub health: f32,
    pub items: BTreeSet<Symbol>,
    pub shut: BTreeSet<i64>,
    pub is_won: bool,
}

impl Level {
    pub(crate) fn new() -> Self {
        let (items, shut) = Default::default();
        Self { column: 1, row: 1, health: 100.0, items, shut, is_won: false }
    }

    /// The player's place, in the script's units.
    pub(crate) fn position(&self) -> (f32, f32) {
        (self.column as f32 * CELL, self.row as f32 * CELL)
    }

    pub(crate) fn step(&mut self, across: isize, down: isize) {
        let column = self.column.saturating_add_signed(across);
        let row = self.row.saturating_add_signed(down);
        if !matches!(self.shown(column, row), '#' | '+') {
            (self.column, self.row) = (column, row);
        }
    }

    fn shown(&self, column: usize, row: usize) -> char {
        let mark = char::from(MAP[row].as_bytes()[column]);
        match mark.to_digit(10) {
            _ if (column, row) == (self.column, self.row) => '@',
            Some(tag) if self.shut.contains(&tag.into()) => '+',
            Some(_) => '/',
            None => mark,
        }
    }

    pub(crate) fn draw(&self) {
        for (row, marks) in MAP.iter().enumerate() {
            println!(
                "{}",
                String::from_iter((0..marks.len()).map(|column| self.shown(column, row)))
            );
        }
        println!("health {}", self.health);
    }
}
