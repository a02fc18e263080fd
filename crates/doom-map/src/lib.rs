//! A Doom map, as far as scripts depend on it. Internal to trigc.
//!
//! Invariant: no file and no script in here. Any bytes give a [`Map`] whose indices are all in
//! range, or else say what is damaged.
//!
//! [`binary`] and [`udmf`] read the two formats as EDGE-Classic does, and [`Geometry`] finds the
//! sector at a place. The node lumps are not read, since that engine builds its own.

pub mod binary;
mod geometry;
pub mod udmf;

pub use geometry::{Bounds, Geometry, Wall};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub sectors: Vec<Sector>,
    pub lines: Vec<Line>,
    pub things: Vec<Thing>,
    /// Whether some floor or ceiling is tilted, so that a sector's heights do not bound it.
    pub has_slopes: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sector {
    pub floor: f32,
    pub ceiling: f32,
    pub light: f32,
    pub special: i32,
    pub tag: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub wall: Wall,
    /// Its line type, or 0.
    pub special: i32,
    /// The tag by which others reach it.
    pub tag: i32,
    /// The tag that its special acts on. Only UDMF can make this differ from `tag`.
    pub target: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    /// The height counts from the floor.
    pub position: [f32; 3],
    /// The editor number of its type.
    pub number: i32,
    pub tag: i32,
    /// Bit 0 is skill 1.
    pub skills: u8,
    /// Single player, co-op and deathmatch, from bit 0.
    pub modes: u8,
}

/// Why a map cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    /// A clause, such as "its VERTEXES lump is missing".
    pub message: String,
    /// If not, the engine guesses and goes on.
    pub stops_game: bool,
}

impl Damage {
    fn fatal(message: impl Into<String>) -> Self {
        Self { message: message.into(), stops_game: true }
    }
}

/// A line as both formats store it, with indices for its ends and sides.
struct StoredLine {
    vertices: [usize; 2],
    sides: [Option<usize>; 2],
    special: i32,
    tag: i32,
    target: i32,
}

impl Map {
    /// Adds the lines. `sides` has the sector of each sidedef.
    fn link(
        mut self,
        lines: impl Iterator<Item = StoredLine>,
        vertices: &[[f32; 2]],
        sides: &[usize],
    ) -> Result<Self, Damage> {
        for (number, StoredLine { vertices: ends, sides: faces, special, tag, target }) in
            lines.enumerate()
        {
            let lacks = |noun, index| format!("line {number} uses {noun} {index}, which it lacks");
            let vertex = |index: usize| {
                vertices.get(index).copied().ok_or_else(|| Damage::fatal(lacks("vertex", index)))
            };
            let sector = |side: usize| match sides.get(side) {
                Some(&sector) if sector < self.sectors.len() => Ok(sector),
                Some(&sector) => {
                    Err(Damage { message: lacks("sector", sector), stops_game: false })
                }
                None => Err(Damage { message: lacks("sidedef", side), stops_game: false }),
            };
            let [front, back] = faces.map(|side| side.map(sector).transpose());
            let wall =
                Wall { from: vertex(ends[0])?, to: vertex(ends[1])?, front: front?, back: back? };
            self.lines.push(Line { wall, special, tag, target });
        }
        let counts = [
            (self.sectors.len(), "sectors"),
            (self.lines.len(), "lines"),
            (self.things.len(), "things"),
        ];
        match counts.iter().find(|it| it.0 == 0) {
            Some((_, noun)) => Err(Damage::fatal(format!("it has no {noun}"))),
            None => Ok(self),
        }
    }
}

/// Doom's three flags serve for five skills, and a thing that is not for one player is not for
/// co-op either.
fn presence([easy, medium, hard]: [bool; 3], [single, coop, deathmatch]: [bool; 3]) -> (u8, u8) {
    let bits = |flags: &[bool]| flags.iter().rfold(0, |bits, &flag| bits << 1 | u8::from(flag));
    (bits(&[easy, easy, medium, hard, hard]), bits(&[single, single && coop, deathmatch]))
}
