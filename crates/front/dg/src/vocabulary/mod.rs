//! A typed view of `tables/`, for one target and with a fork's own words added.

mod entries;
mod load;
mod sets;

pub(crate) use entries::*;
use rustc_hash::FxHashMap;
pub(crate) use sets::Set;
use trigc_dg_text::is_abbreviation;
pub(crate) use trigc_diagnostics::table::Spelt;

use crate::syntax::{Kind, Types};

#[derive(Debug, Default)]
pub(crate) struct Vocabulary {
    pub(crate) statements: Named<Command>,
    pub(crate) commands: Named<Command>,
    pub(crate) fields: Named<Field>,
    pub(crate) variables: Named<Variable>,
    pub(crate) player_commands: Named<PlayerCommand>,
    pub(crate) sets: sets::Sets,
    pub(crate) types: Vec<TriggerType>,
    pub(crate) kinds: Vec<ForkKind>,
    /// Operators that a fork has added.
    pub(crate) operators: Vec<String>,
    pub(crate) highest_vnum: i32,
}

impl Vocabulary {
    pub(crate) fn trigger_type(&self, kind: Kind, letter: u8) -> Option<&TriggerType> {
        self.types.iter().find(|known| known.kind == kind && known.letter == letter)
    }

    /// The types that these letters mean for this kind of owner.
    pub(crate) fn types_of(&self, kind: Kind, types: Types) -> impl Iterator<Item = &TriggerType> {
        self.types.iter().filter(move |known| known.kind == kind && types.has(known.letter))
    }

    /// The types that start with a local of this name.
    pub(crate) fn types_binding(&self, name: &[u8]) -> impl Iterator<Item = &TriggerType> {
        let binds = move |(bound, _): &(String, Value)| name.eq_ignore_ascii_case(bound.as_bytes());
        self.types.iter().filter(move |known| known.binds.iter().any(binds))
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
        let (letter, stem) = word.split_first()?;
        let stock = kind.owner().and_then(|owner| owner.command(word));
        let name = stock.map_or(stem, |command| command.name().as_bytes());
        let is_ours = self.command_letter(kind) == Some(letter.to_ascii_lowercase());
        self.command_for(kind, name).filter(|_| is_ours)
    }

    /// What a mob that types `word` does: the first command that it abbreviates, or else a social.
    pub(crate) fn player_command(&self, word: &[u8]) -> Option<&PlayerCommand> {
        let open_to_all =
            self.player_commands.iter().filter(|known| known.audience != Audience::Staff);
        open_to_all.into_iter().find(|known| is_abbreviation(word, &known.spelling))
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
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), by_name: FxHashMap::default() }
    }
}

impl<T> Named<T> {
    fn add(&mut self, name: String, row: T) {
        self.by_name
            .entry(trigc_diagnostics::bytes_of(&name).to_ascii_lowercase())
            .or_default()
            .push(self.rows.len());
        self.rows.push(row);
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, T> {
        self.rows.iter()
    }

    /// The rows with this name. The last comes first, so that a fork's row hides a built-in one.
    pub(crate) fn named(&self, name: &[u8]) -> impl Iterator<Item = &T> + use<'_, T> {
        let found = self.by_name.get(&*lower_case(name)).into_iter().flatten();
        found.rev().map(|&index| &self.rows[index])
    }

    pub(crate) fn get(&self, name: &[u8]) -> Option<&T> {
        self.named(name).next()
    }
}

/// DG's names ignore ASCII case. Most are written in lower case, and need no copy.
pub(crate) fn lower_case(name: &[u8]) -> std::borrow::Cow<'_, [u8]> {
    if name.iter().any(u8::is_ascii_uppercase) {
        name.to_ascii_lowercase().into()
    } else {
        name.into()
    }
}
