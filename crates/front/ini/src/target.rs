//! The engines, read from `tables/targets.tsv`.

use std::sync::LazyLock;

use trigc_diagnostics::spelt;
use trigc_diagnostics::table::{self, Row, Spelt};

/// One engine and the ways in which it differs from the others.
#[derive(Debug)]
pub(crate) struct Target {
    pub name: &'static str,
    pub title: &'static str,
    pub family: Family,
    /// The engines whose events and actions this one has.
    includes: Vec<&'static str>,
    /// How many characters of a line the engine keeps.
    pub line_limit: Option<usize>,
    pub waypoints: Option<i32>,
    pub globals: Option<i32>,
    pub locals: Option<i32>,
    difficulty: DifficultyFlags,
    traits: Vec<Trait>,
}

spelt! {
    Family {
        TiberianSun = "ts",
        RedAlert2 = "ra2",
    }
}

spelt! {
    /// When an engine heeds a trigger's easy, normal and hard flags.
    DifficultyFlags {
        Ignored = "ignored",
        InCampaigns = "campaign",
        Always = "always",
    }
}

spelt! {
    Trait {
        /// An entry event whose house is not in play crashes the game.
        EntryCrash = "entry_crash",
        /// So do the actions that [do not test](crate::vocabulary::Quirk::UnguardedHouse) for it.
        ActionCrash = "action_crash",
        /// "Attacked by" counts in the list of live houses rather than in the list of types.
        AttackerByPosition = "attacker_by_position",
        /// Enabling a trigger that is already on restarts its countdown.
        RestartWhenOn = "restart_when_on",
        /// Waking an empty group, or destroying the last trigger, crashes the game.
        UnguardedActions = "unguarded_actions",
        /// Houses 50 to 57, `Spawn1` to `Spawn8`.
        SpawnHouses = "spawn_houses",
        /// Houses 4475 to 4482, `<Player @ A>` to `<Player @ H>`.
        PlayerAtHouses = "player_at_houses",
        /// A start position may own a trigger.
        StartOwners = "start_owners",
        EmptyStartIsNeutral = "empty_start_is_neutral",
        /// An event that asks about an empty start position is false, and not true at once.
        EmptyStartIsFalse = "empty_start_is_false",
        /// A variable exists only if `[VariableNames]` declares it.
        DeclaredVariables = "declared_variables",
        /// A trigger whose owner is not in play is deleted.
        DeletesOwnerless = "deletes_ownerless",
        /// Skips a byte-order mark, joins repeated sections, and takes a missing difficulty flag as on.
        ModernReader = "modern_reader",
        /// House 8997 is whoever last satisfied an entry event of the trigger.
        EnteringHouse = "entering_house",
    }
}

pub(crate) static TARGETS: LazyLock<Vec<Target>> = LazyLock::new(|| {
    table::built_in(include_str!("../tables/targets.tsv")).map(Target::from_row).collect()
});

impl Target {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }

    /// The engine to assume for a map of `family`.
    pub(crate) fn usual(family: Family) -> &'static Self {
        let name = if family == Family::TiberianSun { "ts" } else { "yr" };
        Self::named(name).expect("the table lists both retail games")
    }

    /// This engine and the others of its family, the retail game first.
    pub(crate) fn relatives(&self) -> impl Iterator<Item = &'static Self> + use<> {
        let family = self.family;
        TARGETS.iter().filter(move |other| other.family == family)
    }

    pub(crate) fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    pub(crate) fn heeds_difficulty(&self, is_campaign: bool) -> bool {
        self.difficulty == DifficultyFlags::Always
            || self.difficulty == DifficultyFlags::InCampaigns && is_campaign
    }

    pub(crate) fn includes(&self, engine: &str) -> bool {
        self.includes.contains(&engine)
    }

    fn from_row(row: Row<'static>) -> Self {
        Self {
            name: row.get("name"),
            title: row.get("title"),
            family: Family::built_in(row.get("family")),
            includes: row.get("includes").split(' ').collect(),
            line_limit: row.get("line").parse().ok(),
            waypoints: row.get("waypoints").parse().ok(),
            globals: row.get("globals").parse().ok(),
            locals: row.get("locals").parse().ok(),
            difficulty: DifficultyFlags::built_in(row.get("difficulty")),
            traits: row.get("traits").split(' ').map(Trait::built_in).collect(),
        }
    }
}

impl Family {
    /// The rules section that lists house types.
    pub(crate) fn house_list(self) -> &'static str {
        match self {
            Self::TiberianSun => "Houses",
            Self::RedAlert2 => "Countries",
        }
    }
}
