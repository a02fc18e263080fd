//! A typed view of `tables/`, for one target and with a fork's own words added.

mod entries;
mod load;
mod quirks;
mod selection;
mod sets;

use std::ops::RangeInclusive;

pub(crate) use entries::*;
pub(crate) use load::{Purpose, Table};
pub(crate) use quirks::{Quirk, Quirks};
use rustc_hash::FxHashMap;
pub(crate) use selection::Selection;
pub(crate) use sets::Set;
use trigc_dg_text::is_abbreviation;
pub(crate) use trigc_diagnostics::table::Spelt;

use crate::syntax::{Grammar, Kind, Types};

#[derive(Debug, Default)]
pub(crate) struct Vocabulary {
    pub(crate) statements: Named<Command>,
    pub(crate) commands: Named<Command>,
    pub(crate) fields: Named<Field>,
    pub(crate) variables: Named<Variable>,
    pub(crate) player_commands: Named<PlayerCommand>,
    /// The places of the player commands that start with each letter.
    by_initial: FxHashMap<u8, Vec<usize>>,
    pub(crate) sets: sets::Sets,
    pub(crate) types: Vec<TriggerType>,
    pub(crate) kinds: Vec<ForkKind>,
    /// Operators that a fork has added.
    pub(crate) operators: Vec<Vec<u8>>,
    pub(crate) highest_vnum: i32,
    /// The vnums of what the game makes as it runs, which no file defines.
    pub(crate) generated: Vec<(Kind, RangeInclusive<i32>)>,
    pub(crate) quirks: Quirks,
    /// The globals that the game itself stores.
    pub(crate) globals: Vec<Vec<u8>>,
    /// Whether it comes from the engine's source, so that a word it lacks is not the fork's.
    pub(crate) is_learnt: bool,
}

impl Vocabulary {
    pub(crate) fn has(&self, quirk: Quirk) -> bool {
        self.quirks.has(quirk)
    }

    pub(crate) fn grammar(&self) -> Grammar {
        let opener =
            |it: &Command| Some((trigc_diagnostics::bytes_of(&it.name).into_owned(), it.opens?));
        Grammar {
            quirks: self.quirks,
            halves_tildes: false,
            openers: self.statements.iter().filter_map(opener).collect(),
        }
    }

    pub(crate) fn trigger_type(&self, kind: Kind, letter: u8) -> Option<&TriggerType> {
        self.types.iter().find(|known| known.kind == kind && known.letter == letter)
    }

    /// The types that these letters mean for this kind of owner.
    pub(crate) fn types_of(&self, kind: Kind, types: Types) -> impl Iterator<Item = &TriggerType> {
        self.types.iter().filter(move |known| known.kind == kind && types.has(known.letter))
    }

    /// The types that start with a local of this name.
    pub(crate) fn types_binding(&self, name: &[u8]) -> impl Iterator<Item = &TriggerType> {
        self.types.iter().filter(move |known| known.binding(name).is_some())
    }

    pub(crate) fn field(&self, holder: Holder, name: &[u8]) -> Option<&Field> {
        self.fields.named(name).find(|field| field.holder == holder)
    }

    /// The command that `%name%` stands for.
    pub(crate) fn alias(&self, name: &[u8]) -> Option<&Command> {
        self.commands.named(name).find(|command| command.has_alias)
    }

    /// The script command `name`, as an owner of this kind reads it.
    pub(crate) fn command_for(&self, kind: Kind, name: &[u8]) -> Option<&Command> {
        self.commands.named(name).find(|command| command.owners.contains(&kind))
    }

    /// The script command that an owner of this kind runs for `word`, such as `mecho` or `wec`.
    pub(crate) fn script_command(&self, kind: Kind, word: &[u8]) -> Option<&Command> {
        self.command_in_full(kind, word).or_else(|| self.abbreviated_command(kind, word))
    }

    pub(crate) fn command_in_full(&self, kind: Kind, word: &[u8]) -> Option<&Command> {
        let lettered = self.stem(kind, word).and_then(|stem| self.command_for(kind, stem));
        let bare = || self.command_for(kind, word).filter(|it| it.is_bare);
        lettered.filter(|it| !it.is_bare).or_else(bare)
    }

    fn abbreviated_command(&self, kind: Kind, word: &[u8]) -> Option<&Command> {
        let stem = self.stem(kind, word)?;
        let may_abbreviate = match kind {
            // They come after the player commands in one table.
            Kind::Mob => self.has(Quirk::ShortMobCommands) && self.player_command(word).is_none(),
            _ => self.has(Quirk::ShortCommands),
        };
        if !may_abbreviate {
            return None;
        }
        let stock = kind.owner().into_iter().flat_map(|it| it.commands()).map(|it| it.name());
        let names =
            stock.map(str::as_bytes).chain(self.commands.iter().map(|it| it.name.as_bytes()));
        let fitting = names.filter(|name| stem.is_empty() || is_abbreviation(stem, name));
        fitting.filter_map(|name| self.command_for(kind, name)).find(|it| !it.is_bare)
    }

    /// The shorter words by which a mob may give the script command `name`.
    pub(crate) fn mob_abbreviations(&self, name: &str) -> Vec<String> {
        let means_it = |word: &String| {
            self.script_command(Kind::Mob, word.as_bytes()).is_some_and(|it| it.name == name)
        };
        (0..name.len()).map(|length| format!("m{}", &name[..length])).filter(means_it).collect()
    }

    /// What follows the owner's letter.
    fn stem<'a>(&self, kind: Kind, word: &'a [u8]) -> Option<&'a [u8]> {
        let (letter, stem) = word.split_first()?;
        (self.command_letter(kind) == Some(letter.to_ascii_lowercase())).then_some(stem)
    }

    /// What a mob that types `word` does: the first command that it abbreviates, or else a social.
    pub(crate) fn player_command(&self, word: &[u8]) -> Option<&PlayerCommand> {
        let is_open = |known: &&PlayerCommand| {
            known.audience != Audience::Staff || self.has(Quirk::MobsUseStaffCommands)
        };
        let places = self.by_initial.get(&word.first()?.to_ascii_lowercase())?;
        places
            .iter()
            .map(|&place| &self.player_commands.rows[place])
            .filter(is_open)
            .find(|known| is_abbreviation(word, &known.spelling))
    }

    pub(crate) fn command_letter(&self, kind: Kind) -> Option<u8> {
        kind.owner().map(|owner| owner.letter()).or_else(|| self.fork_kind(kind)?.letter)
    }

    pub(crate) fn fork_kind(&self, kind: Kind) -> Option<&ForkKind> {
        self.kinds.iter().find(|fork| fork.kind == kind)
    }
}

/// A table's rows in order, to be found by name in any case.
#[derive(Debug)]
pub(crate) struct Named<T> {
    rows: Vec<T>,
    by_name: FxHashMap<Vec<u8>, Vec<usize>>,
    /// Each name that ends in `*`, which stands for any ending.
    patterns: Vec<Vec<u8>>,
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), by_name: FxHashMap::default(), patterns: Vec::new() }
    }
}

impl<T> Named<T> {
    fn add(&mut self, name: String, row: T) {
        let name = trigc_diagnostics::bytes_of(&name).to_ascii_lowercase();
        self.patterns.extend(matches!(name[..], [_, .., b'*']).then(|| name.clone()));
        self.by_name.entry(name).or_default().push(self.rows.len());
        self.rows.push(row);
    }

    /// Keeps some rows from being found by name, as a fork's own row does.
    fn hide(&mut self, name: &str, is_hidden: impl Fn(&T) -> bool) {
        let name = trigc_diagnostics::bytes_of(name).to_ascii_lowercase();
        self.by_name.entry(name).and_modify(|all| all.retain(|&it| !is_hidden(&self.rows[it])));
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, T> {
        self.rows.iter()
    }

    /// The rows with this name. The last comes first, so that a fork's row hides a built-in one.
    pub(crate) fn named(&self, name: &[u8]) -> impl Iterator<Item = &T> + use<'_, T> {
        let name = lower_case(name);
        let pattern = || self.patterns.iter().find(|it| name.starts_with(&it[..it.len() - 1]));
        let found = self.by_name.get(&*name).or_else(|| self.by_name.get(pattern()?));
        found.map_or(&[][..], Vec::as_slice).iter().rev().map(|&index| &self.rows[index])
    }

    pub(crate) fn get(&self, name: &[u8]) -> Option<&T> {
        self.named(name).next()
    }
}

/// DG's names ignore ASCII case. Most are written in lower case, and need no copy.
#[inline]
pub(crate) fn lower_case(name: &[u8]) -> std::borrow::Cow<'_, [u8]> {
    if name.iter().any(u8::is_ascii_uppercase) {
        name.to_ascii_lowercase().into()
    } else {
        name.into()
    }
}
