//! Reads what a MUD's C or C++ source says about its DG Scripts. Internal to trigc.
//!
//! Invariant: nothing is built, run or opened here, and nothing is known of trigc's own tables.
//!
//! Forks rename little and add much, so this looks for the stock engine's tables and chains of
//! comparisons among the tokens, and needs no headers and no full parse. What it does not find is
//! left empty, and never guessed.

mod behaviour;
mod code;
mod commands;
mod events;
mod fields;
mod index;
mod lexer;
mod sets;
mod statements;

use std::ops::RangeInclusive;

use code::{Code, name};
pub use commands::{Audience, PlayerCommand, ScriptCommand};
pub use events::{Event, OwnerKind};
pub use fields::{Change, Field, Gives, Holder, Variable};
use index::Index;
use rustc_hash::FxHashSet;
pub use statements::{Role, Statement};

/// A name as the source spells it, in the source's encoding.
pub type Name = Vec<u8>;

/// All that was found. Lists are in the engine's own order.
#[derive(Debug, Default)]
pub struct Engine {
    /// What `DG_SCRIPT_VERSION` says.
    pub version: Option<Name>,
    pub player_commands: Vec<PlayerCommand>,
    pub script_commands: Vec<ScriptCommand>,
    pub statements: Vec<Statement>,
    pub operators: Vec<Name>,
    pub fields: Vec<Field>,
    pub variables: Vec<Variable>,
    /// The globals that the game itself stores.
    pub globals: Vec<Name>,
    /// The kinds of owner after mob, object and room.
    pub kinds: Vec<OwnerKind>,
    pub events: Vec<Event>,
    /// Each closed set by its name in a vocabulary, with no members if it was not found.
    pub sets: Vec<(&'static str, Vec<Name>)>,
    /// Each behaviour by its name in a vocabulary, and whether the engine has it, if that shows.
    pub behaviours: Vec<(&'static str, Option<bool>)>,
    pub has_wide_vnums: bool,
    /// Whether `dg_affect` takes other arguments than the stock one.
    pub has_own_affect: bool,
    /// Rooms that the game makes as it runs.
    pub generated_rooms: Vec<RangeInclusive<i64>>,
    /// Every string in the files that substitute variables, in lower case. A name that is not among
    /// them is surely no field.
    pub substitution_strings: FxHashSet<Name>,
}

impl Engine {
    /// Reads source files and the text of a socials file. Of two definitions the first counts.
    /// `None` if there is no DG Scripts interpreter among them.
    pub fn read(files: &[&[u8]], socials: &[u8]) -> Option<Self> {
        let files: Vec<_> = files.iter().map(|bytes| lexer::read(bytes)).collect();
        let index = Index::of(&files);
        index.function("script_driver").or(index.function("find_replacement"))?;
        let version = index.define("DG_SCRIPT_VERSION").and_then(|it| it.strings().next());
        let operators = behaviour::operators(&index);
        let mut engine = Self {
            version: version.map(<[u8]>::to_vec),
            statements: statements::read(&index),
            operators: operators.into_iter().flat_map(Code::strings).filter_map(name).collect(),
            globals: events::globals(&index),
            behaviours: behaviour::read(&index),
            has_wide_vnums: behaviour::has_wide_vnums(&index),
            has_own_affect: behaviour::has_own_affect(&index),
            generated_rooms: behaviour::generated_rooms(&index),
            ..Self::default()
        };
        events::read(&index, &mut engine);
        commands::read(&index, socials, &mut engine);
        let bodies = fields::read(&index, &mut engine);
        engine.sets = sets::read(&index, &bodies);
        Some(engine)
    }

    /// The number after "Patch Level" in the version.
    pub fn patch_level(&self) -> Option<u32> {
        let version = str::from_utf8(self.version.as_ref()?).ok()?.to_ascii_lowercase();
        let (_, after) = version.split_once("patch level")?;
        after.trim_start().split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
    }
}
