//! What stands on the ground: cell tags, objects and waypoints.

use rustc_hash::FxHashSet;

use super::{Link, Map, TagId};
use crate::syntax::{Entry, Field, Ini};
use crate::target::{Family, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub x: i32,
    pub y: i32,
}

/// `[Map] Size=` and `LocalSize=`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    pub width: i32,
    pub height: i32,
    /// The playable area: left, top, width and height.
    pub playable: [i32; 4],
}

pub(crate) struct CellTag<'a> {
    pub entry: Entry<'a>,
    pub cell: Cell,
    pub tag: Link<TagId>,
}

pub(crate) struct Object<'a> {
    pub kind: ObjectKind,
    pub key: Field<'a>,
    pub owner: Field<'a>,
    pub type_name: Field<'a>,
    /// Out of 256.
    pub health: i32,
    pub cell: Cell,
    /// What teams recruit by; -1 for none, and for a building.
    pub group: i32,
    /// Whether an ordinary team, and one that the computer thinks of itself, may recruit it.
    pub is_recruitable: [bool; 2],
    pub tag_field: Option<Field<'a>>,
    pub tag: Link<TagId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ObjectKind {
    Vehicle,
    Aircraft,
    Infantry,
    Building,
}

pub(crate) struct Waypoint<'a> {
    pub number: i32,
    pub entry: Entry<'a>,
    pub cell: Cell,
}

pub(super) fn waypoints<'a>(ini: &Ini<'a>) -> Vec<Waypoint<'a>> {
    let numbered = ini.section("Waypoints").map(|section| section.numbered()).unwrap_or_default();
    let placed = numbered.into_iter().filter(|(_, entry)| entry.value.number() != 0);
    placed
        .map(|(number, entry)| Waypoint { number, entry, cell: Cell::read(ini, entry.value) })
        .collect()
}

/// A cell keeps the first tag that it is given.
pub(super) fn cell_tags<'a>(map: &Map<'a>) -> Vec<CellTag<'a>> {
    let mut taken = FxHashSet::default();
    let tags = map.ini.entries("CellTags").iter().map(|&entry| CellTag {
        entry,
        cell: Cell::read(map.ini, entry.key),
        tag: map.tag_names.by_id(entry.value),
    });
    tags.filter(|placed| placed.tag != Link::Nothing && taken.insert(placed.cell)).collect()
}

/// In the order in which the engine loads them. A row too short to give a place is no object.
pub(super) fn objects<'a>(map: &Map<'a>) -> Vec<Object<'a>> {
    let rows = ObjectKind::ALL
        .into_iter()
        .flat_map(|kind| map.ini.entries(kind.section()).iter().map(move |entry| (kind, entry)));
    let object = |(kind, entry): (ObjectKind, &Entry<'a>)| {
        let fields = entry.value.split().list;
        let &[owner, type_name, health, x, y, ..] = &fields[..] else { return None };
        let tag_field = fields.get(kind.tag_column()).copied();
        let number = |column: usize| Some(fields.get(column)?.number());
        let [group, recruitable] = match kind {
            ObjectKind::Vehicle => [9, 12],
            ObjectKind::Aircraft => [9, 10],
            ObjectKind::Infantry => [10, 12],
            ObjectKind::Building => [fields.len(); 2],
        };
        Some(Object {
            kind,
            group: number(group).unwrap_or(-1),
            is_recruitable: [recruitable, recruitable + 1].map(|it| number(it) != Some(0)),
            key: entry.key,
            owner,
            type_name,
            health: health.number(),
            cell: Cell { x: x.number(), y: y.number() },
            tag_field,
            tag: tag_field.map_or(Link::Nothing, |tag| map.tag_names.by_id_or_title(tag)),
        })
    };
    rows.filter_map(object).collect()
}

/// The values of `MovementZone=` that the engine knows, in its own spelling.
pub(crate) fn movement_zones(target: &Target) -> &'static [&'static str] {
    const ZONES: [&str; 13] = [
        "Normal",
        "Crusher",
        "Destroyer",
        "AmphibiousDestroyer",
        "AmphibiousCrusher",
        "Amphibious",
        "Subterannean",
        "Infantry",
        "InfantryDestroyer",
        "Fly",
        "Water",
        "WaterBeach",
        "CrusherAll",
    ];
    if target.family == Family::TiberianSun { &ZONES[..10] } else { &ZONES }
}

impl Cell {
    pub(crate) const ROW: i32 = 1000;

    /// The cell as maps write it.
    pub(crate) fn number(self) -> i64 {
        i64::from(self.y) * i64::from(Self::ROW) + i64::from(self.x)
    }

    fn read(ini: &Ini, field: Field) -> Self {
        // An excerpt has no `[Basic]`, and is as new as any map in use.
        let is_old = ini.get("Basic", "NewINIFormat").is_some_and(|format| format.number() < 4);
        let row = if is_old { 128 } else { Self::ROW };
        Self { x: field.number() % row, y: field.number() / row }
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl Geometry {
    /// The tallest terrain, in levels.
    const HIGHEST: i64 = 14;

    pub(super) fn read(ini: &Ini) -> Option<Self> {
        let rectangle = |key| {
            let fields: [Field; 4] = ini.get("Map", key)?.split().list.try_into().ok()?;
            Some(fields.map(Field::number))
        };
        let whole @ [_, _, width, height] = rectangle("Size")?;
        Some(Self { width, height, playable: rectangle("LocalSize").unwrap_or(whole) })
    }

    pub(crate) fn is_in_playfield(self, cell: Cell) -> bool {
        let [x, y, width, height] = [cell.x, cell.y, self.width, self.height].map(i64::from);
        width < x + y && x + y <= width + 2 * height && (x - y).abs() < width
    }

    /// Whether the cell is outside the playable area however high its ground is.
    pub(crate) fn is_surely_unplayable(self, cell: Cell) -> bool {
        let [x, y, width] = [cell.x, cell.y, self.width].map(i64::from);
        let [left, top, across, down] = self.playable.map(i64::from);
        x + y <= width + 2 * top
            || x + y > width + 2 * (top + down + 1) + Self::HIGHEST
            || x - y >= 2 * (left + across) - width
            || y - x >= width - 2 * left
    }
}

impl ObjectKind {
    pub(crate) const ALL: [Self; 4] =
        [Self::Vehicle, Self::Aircraft, Self::Infantry, Self::Building];

    pub(crate) fn section(self) -> &'static str {
        ["Units", "Aircraft", "Infantry", "Structures"][self as usize]
    }

    pub(crate) fn noun(self) -> &'static str {
        ["unit", "aircraft", "infantry", "structure"][self as usize]
    }

    /// What the game's tables call it.
    pub(crate) fn word(self) -> &'static str {
        ["vehicle", "aircraft", "infantry", "building"][self as usize]
    }

    /// The rules section that lists its types.
    pub(crate) fn type_list(self) -> &'static str {
        ["VehicleTypes", "AircraftTypes", "InfantryTypes", "BuildingTypes"][self as usize]
    }

    fn tag_column(self) -> usize {
        [7, 7, 8, 6][self as usize]
    }
}
