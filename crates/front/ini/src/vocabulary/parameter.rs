//! The types of parameters, and how a parameter code makes the engine read a field.

use std::sync::LazyLock;

use trigc_diagnostics::spelt;
use trigc_diagnostics::table::{self, Spelt};

use trigc_ir::level::Sort;

use crate::target::Family;

#[derive(Debug)]
pub(crate) struct Parameter {
    pub name: &'static str,
    pub kind: Kind,
    /// What stands before the value in words: "animation 4".
    pub noun: &'static str,
    /// The sections that a number counts in, or that a name belongs to.
    pub lists: Vec<&'static str>,
    /// The endings of the keys whose values join that list too.
    pub mentioned_by: Vec<&'static str>,
    values: Vec<&'static str>,
}

spelt! {
    Kind {
        Ignored = "ignored",
        Number = "number",
        Switch = "switch",
        Seconds = "seconds",
        Frames = "frames",
        /// A float, written as the integer that has its bits.
        FloatBits = "float_bits",
        House = "house",
        /// A house, or -1 for anyone.
        HouseOrAny = "house_or_any",
        /// A house that some engines count in the list of live houses.
        HouseSlot = "house_slot",
        /// A house, or a negative number whose meaning depends on the action.
        LooseHouse = "loose_house",
        Team = "team",
        Trigger = "trigger",
        Tag = "tag",
        WaypointNumber = "waypoint_number",
        WaypointLetters = "waypoint_letters",
        Global = "global",
        Local = "local",
        /// A variable that the matching [`Scope`](Self::Scope) makes global or local.
        Variable = "variable",
        Scope = "scope",
        Comparison = "comparison",
        Operation = "operation",
        PhobosOperation = "phobos_operation",
        /// The same, except that 8 copies the second variable.
        PhobosBinaryOperation = "phobos_binary_operation",
        /// A step of the same script, counted from 1.
        ScriptLine = "script_line",
        Mission = "mission",
        /// A position in a list of object types, which is only compared.
        TypeIndex = "type_index",
        /// A position in a list that the engine reads without a bounds test.
        AssetIndex = "asset_index",
        ShowerSize = "shower_size",
        /// A text, sound or tune by number, where Red Alert 2 has a name.
        ResourceNumber = "resource_number",
        Name = "name",
    }
}

/// What the engine makes of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Skipped,
    Number,
    Letters,
    Team,
    Trigger,
    Tag,
    /// A name in the list that this code stands for.
    Name(i32),
}

static PARAMETERS: LazyLock<Vec<Parameter>> = LazyLock::new(|| {
    let rows = table::built_in(include_str!("../../tables/parameters.tsv"));
    rows.map(|row| Parameter {
        name: row.get("name"),
        kind: Kind::built_in(row.get("kind")),
        noun: row.get("noun"),
        lists: row.get("list").split_whitespace().collect(),
        values: row.get("values").split_terminator(',').collect(),
        mentioned_by: row.get("mentioned_by").split_whitespace().collect(),
    })
    .collect()
});

impl Parameter {
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        PARAMETERS.iter().find(|parameter| parameter.name == name)
    }

    /// The types that are positions in a list of the rules.
    pub(crate) fn indexes() -> impl Iterator<Item = &'static Self> {
        PARAMETERS.iter().filter(|it| matches!(it.kind, Kind::TypeIndex | Kind::AssetIndex))
    }

    /// The first of its lists, which is the only one that a number has.
    pub(crate) fn list(&self) -> &'static str {
        self.lists.first().copied().unwrap_or_default()
    }

    /// The words for a number whose meaning the engine fixes.
    pub(crate) fn value(&self, family: Family, number: i32) -> Option<&'static str> {
        /// Red Alert 2 put a mission here, and moved the later ones up.
        const ADDED_MISSION: usize = 9;
        let index = usize::try_from(number).ok()?;
        let is_moved =
            self.kind == Kind::Mission && family == Family::TiberianSun && index >= ADDED_MISSION;
        self.values.get(index + usize::from(is_moved)).copied()
    }
}

impl Kind {
    pub(crate) fn is_house(self) -> bool {
        matches!(self, Self::House | Self::HouseOrAny | Self::HouseSlot)
    }

    pub(crate) fn is_variable(self) -> bool {
        matches!(self, Self::Global | Self::Local | Self::Variable)
    }

    pub(crate) fn is_operation(self) -> bool {
        matches!(self, Self::Operation | Self::PhobosOperation | Self::PhobosBinaryOperation)
    }

    pub(super) fn sort(self) -> Sort {
        match self {
            Self::Switch | Self::Scope => Sort::Bool,
            Self::Seconds | Self::Frames => Sort::Duration,
            Self::FloatBits => Sort::Float,
            Self::Team => Sort::Ref("team"),
            Self::Trigger => Sort::Ref("trigger"),
            Self::Tag => Sort::Ref("tag"),
            Self::Name | Self::ResourceNumber | Self::AssetIndex => Sort::Ref("name"),
            Self::TypeIndex => Sort::Ref("object type"),
            _ if self.is_house() || self == Self::LooseHouse => Sort::Ref("house"),
            _ if self.is_waypoint() => Sort::Ref("waypoint"),
            _ if self.is_variable() => Sort::Ref("variable"),
            _ => Sort::Int,
        }
    }

    pub(crate) fn is_waypoint(self) -> bool {
        matches!(self, Self::WaypointNumber | Self::WaypointLetters)
    }

    /// Whether the field holds a name rather than something to count with.
    pub(crate) fn is_name(self) -> bool {
        matches!(self, Self::Team | Self::Trigger | Self::Tag | Self::Name)
    }
}

impl Reading {
    /// How an event's `slot` is read under `code`.
    pub(crate) fn of_event(family: Family, code: i32, slot: usize) -> Self {
        match (family, code, slot) {
            (_, 1, 0) => Self::Team,
            (Family::RedAlert2, 2, 1) => Self::Name(code),
            (_, 0, 0)
            | (Family::RedAlert2, 2, 0)
            | (Family::TiberianSun, 3, 0..2)
            | (Family::TiberianSun, 4, 0..3) => Self::Number,
            _ => Self::Skipped,
        }
    }

    /// How an action's `slot` is read under `code`.
    pub(crate) fn of_action(family: Family, code: i32, slot: usize) -> Self {
        use Family::{RedAlert2, TiberianSun};
        match (slot, family, code) {
            (0, _, 1) | (0, TiberianSun, 4) | (0, RedAlert2, 5) => Self::Team,
            (0, _, 2) => Self::Trigger,
            (0, _, 3) => Self::Tag,
            // Both take the name of a type.
            (0, RedAlert2, 9 | 10) => Self::Name(9),
            (0, RedAlert2, 4 | 6..=8) => Self::Name(code),
            (0, _, 0) | (0, RedAlert2, 11) => Self::Number,
            (0, _, _) => Self::Skipped,
            (1..=4, _, _) | (_, TiberianSun, 4) | (_, RedAlert2, 5 | 9 | 11) => Self::Number,
            _ => Self::Letters,
        }
    }
}
