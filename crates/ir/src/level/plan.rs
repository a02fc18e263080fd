//! Where things are on a map, for drawing. No check reads this.

use trigc_diagnostics::{Sources, Span};

use super::{Area, Subject};
use crate::PlaceId;

/// The two ends of a straight line.
pub type Segment = [[f32; 2]; 2];

/// A place as the game shows it, with x to the right and y upwards.
#[derive(Clone, Debug)]
pub struct Plan {
    pub place: PlaceId,
    /// Outer walls, and the edges of the map.
    pub walls: Vec<Segment>,
    /// Fainter lines, such as steps and doorways.
    pub details: Vec<Segment>,
    pub marks: Vec<Mark>,
    pub ground: Option<PackedGround>,
}

/// Ground is most of a map's bytes, so only whoever draws it unpacks it.
#[derive(Clone, Copy, Debug)]
pub struct PackedGround {
    pub span: Span,
    pub unpack: fn(&[u8]) -> Option<Ground>,
}

/// The land under a plan, as a grid.
#[derive(Clone, Debug)]
pub struct Ground {
    pub columns: usize,
    /// A row at a time. `None` is outside the map, or bare land at the lowest height.
    pub tiles: Vec<Option<Tile>>,
    /// Where on the plan the grid's first corner is.
    pub origin: [f32; 2],
    /// The way on the plan to the next column, and to the next row.
    pub steps: [[f32; 2]; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// In levels. More than one between neighbours is a cliff.
    pub height: u8,
    /// Whether it has anything but bare land, such as a road, rock or water.
    pub is_covered: bool,
}

/// Something on a plan that can be pointed at.
#[derive(Clone, Debug)]
pub struct Mark {
    pub kind: MarkKind,
    pub owner: Owner,
    /// A few words about this mark alone, such as which building it is; may be empty.
    pub detail: String,
    pub areas: Vec<Area>,
    pub lines: Vec<Segment>,
    /// The way that it faces.
    pub heading: Option<[f32; 2]>,
}

/// In the order in which they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkKind {
    Area,
    Cells,
    Wall,
    /// An object that no script is about.
    Object,
    Holder,
    Waypoint,
    Spawn,
}

/// What a mark stands for.
#[derive(Clone, Debug)]
pub enum Owner {
    Nothing,
    Subjects(Vec<Subject>),
    /// Terrain that is written in the script's own file, with the words that name it.
    Terrain(String, Span),
}

impl Plan {
    pub fn new(place: PlaceId) -> Self {
        Self { place, walls: Vec::new(), details: Vec::new(), marks: Vec::new(), ground: None }
    }
}

impl PackedGround {
    /// `None` if it is damaged.
    pub fn read(self, sources: &Sources) -> Option<Ground> {
        (self.unpack)(sources.slice(self.span))
    }
}

impl Mark {
    pub fn new(kind: MarkKind, owner: Owner, areas: Vec<Area>) -> Self {
        Self { kind, owner, detail: String::new(), areas, lines: Vec::new(), heading: None }
    }
}

impl Owner {
    pub fn of(subject: impl Into<Subject>) -> Self {
        Self::Subjects(vec![subject.into()])
    }
}
