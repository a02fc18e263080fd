//! The kinds of word that only this world's phrases take.

use super::field::Class;
use super::ground::Cell;
use trigc_scenario::{Clock, Hole, Word};

#[derive(Clone, Copy)]
pub(super) enum Place {
    Cell(Cell),
    Waypoint(i64),
}

/// What a variable holds.
#[derive(Clone, Copy)]
pub(super) enum Setting {
    Set,
    Number(i64),
}

impl Hole for Place {
    const WANTS: &'static str = "a cell such as `44,48` or a waypoint such as `wp7`";

    fn read(word: &Word, _: Clock) -> Option<Self> {
        let text = word.text().to_ascii_lowercase();
        match text.strip_prefix("wp") {
            Some(number) => number.parse().ok().map(Self::Waypoint),
            None => Cell::parse(&text).map(Self::Cell),
        }
    }
}

impl Hole for Setting {
    const WANTS: &'static str = "`set`, `clear` or a whole number";

    fn read(word: &Word, _: Clock) -> Option<Self> {
        match &*word.text().to_ascii_lowercase() {
            "set" => Some(Self::Set),
            "clear" => Some(Self::Number(0)),
            number => number.parse::<i32>().ok().map(|number| Self::Number(number.into())),
        }
    }
}

impl Hole for Class {
    const WANTS: &'static str = "`building`, `vehicle`, `infantry`, `aircraft` or `ship`";

    fn read(word: &Word, _: Clock) -> Option<Self> {
        Self::named(&word.text())
    }
}
