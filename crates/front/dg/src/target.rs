//! The engines that DG files are written for.

use crate::vocabulary::{Quirk, Quirks};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Target {
    #[default]
    Tbamud,
    /// The language of the DG Scripts manual, which is patch level 8.
    Manual,
    PatchLevel5,
    PatchLevel7,
    PatchLevel11,
    Luminari,
}

impl Target {
    pub(crate) const ALL: [Self; 6] = [
        Self::Tbamud,
        Self::Manual,
        Self::PatchLevel5,
        Self::PatchLevel7,
        Self::PatchLevel11,
        Self::Luminari,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Tbamud => "tbamud",
            Self::Manual => "dg-manual",
            Self::PatchLevel5 => "dg-pl5",
            Self::PatchLevel7 => "dg-pl7",
            Self::PatchLevel11 => "dg-pl11",
            Self::Luminari => "luminari",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|target| target.name() == name)
    }

    /// Whether a `targets` cell includes this one. An empty cell is every target, and `-` before
    /// the names is every other target.
    pub(crate) fn is_in(self, cell: &str) -> bool {
        match cell.strip_prefix('-') {
            Some(excluded) => !self.is_in(excluded),
            None => cell.is_empty() || cell.split(' ').any(|name| name == self.name()),
        }
    }

    /// Whether mob, object and room triggers are numbered apart.
    pub(crate) fn numbers_kinds_apart(self) -> bool {
        self == Self::Manual
    }

    /// Whether `attach` takes a trigger's name as well as its vnum.
    pub(crate) fn attaches_by_name(self) -> bool {
        self == Self::Manual
    }

    /// Whether `%echo%` and its like stand for commands.
    pub(crate) fn has_aliases(self) -> bool {
        self != Self::PatchLevel5
    }

    pub(crate) fn quirks(self) -> Quirks {
        use Quirk::*;
        const OLD: [Quirk; 8] = [
            TildeEndsMidLine,
            ShortCommands,
            TypedMobCommands,
            ShortMobCommands,
            StrayEndHalts,
            EndlessLoops,
            NumbersEndAtSpace,
            LoopsCountedPerRun,
        ];
        Quirks::of(match self {
            Self::Tbamud => &[ColourCodes, ShortCommands, LoadRefusesRooms],
            Self::Luminari => &[ColourCodes, ShortCommands],
            Self::PatchLevel5 | Self::PatchLevel7 => &OLD,
            Self::Manual => &OLD[1..],
            Self::PatchLevel11 => {
                &[ShortCommands, TypedMobCommands, ShortMobCommands, LoopsCountedPerRun]
            }
        })
    }

    pub(crate) fn highest_vnum(self) -> i32 {
        if self == Self::Luminari { i32::MAX } else { 65_534 }
    }
}
