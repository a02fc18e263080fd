//! Closed sets: the names that the game has for spells, classes, flags and the like.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_dg_text::is_abbreviation;
use trigc_dg_text::value::find;
use trigc_diagnostics::{bytes_of, spelt};

use super::{Audience, Vocabulary};

spelt! {
    Set {
        /// A spell that `dg_cast` can cast.
        Spell = "spell",
        GroupSpell = "group-spell",
        Skill = "skill",
        Ability = "ability",
        Affect = "affect",
        Apply = "apply",
        Property = "property",
        Class = "class",
        Sex = "sex",
        Position = "position",
        /// A position that a script can put someone in.
        Stance = "stance",
        Slot = "slot",
        ItemType = "item-type",
        Direction = "direction",
        Sector = "sector",
        Weather = "weather",
        RoomFlag = "room-flag",
        MobFlag = "mob-flag",
        ObjectFlag = "object-flag",
        Preference = "preference",
        ExitPart = "exit",
        DoorField = "door-field",
        DoorAction = "door-action",
        ConsumeAction = "consume-action",
        LoadKind = "load-kind",
        /// The player commands, but for the socials.
        GameCommand = "game-command",
    }
}

impl Set {
    /// Itself, and the sets that it takes in.
    fn parts(self) -> impl Iterator<Item = Self> + Clone {
        let others: &[_] = match self {
            Self::Ability => &[Self::Spell, Self::GroupSpell, Self::Skill],
            Self::Property => &[Self::Apply, Self::Affect],
            Self::Position => &[Self::Stance],
            _ => &[],
        };
        others.iter().copied().chain([self])
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Spell => "a spell that a script can cast",
            Self::GroupSpell => "a group spell",
            Self::Skill => "a skill",
            Self::Ability => "a spell or skill",
            Self::Affect => "an affect flag",
            Self::Apply => "an apply",
            Self::Property => "an apply or affect flag",
            Self::Class => "a class",
            Self::Sex => "a sex",
            Self::Position => "a position",
            Self::Stance => "a position that a script can set",
            Self::Slot => "an equipment slot",
            Self::ItemType => "an item type",
            Self::Direction => "a direction",
            Self::Sector => "a sector",
            Self::Weather => "a kind of weather",
            Self::RoomFlag => "a room flag",
            Self::MobFlag => "a mob flag",
            Self::ObjectFlag => "an object flag",
            Self::Preference => "a preference flag",
            Self::ExitPart | Self::DoorField => "a part of an exit",
            Self::DoorAction => "something done to a door",
            Self::ConsumeAction => "a way to consume something",
            Self::LoadKind => "`mob` or `obj`",
            Self::GameCommand => "a command that `mudcommand` can give",
        }
    }

    /// Whether the game finds `member` when a script gives it `word` as an argument.
    pub(crate) fn finds(self, word: &[u8], member: &str) -> bool {
        use Set::*;
        let member = &*bytes_of(member);
        match self {
            // Each word may be cut short, as in `cu li`.
            Spell | GroupSpell | Skill | Ability => {
                let mut full = member.split(u8::is_ascii_whitespace);
                let mut words = word.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty());
                words.all(|word| full.next().is_some_and(|full| is_abbreviation(word, full)))
            }
            Class | Stance | Direction | DoorField | LoadKind => is_abbreviation(word, member),
            Affect | RoomFlag | ObjectFlag | Preference => word == member,
            MobFlag => find(member, word).is_some(),
            _ => word.eq_ignore_ascii_case(member),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Sets {
    members: FxHashMap<Set, Vec<String>>,
    /// Those that a vocabulary file adds to.
    pub(super) extended: FxHashSet<Set>,
}

impl Sets {
    pub(super) fn add(&mut self, set: Set, member: String) {
        self.members.entry(set).or_default().push(member);
    }

    pub(crate) fn is_extended(&self, set: Set) -> bool {
        set.parts().any(|part| self.extended.contains(&part))
    }
}

impl Vocabulary {
    pub(crate) fn members(&self, set: Set) -> impl Iterator<Item = &str> + Clone {
        let commands = self.player_commands.iter().take_while(move |_| set == Set::GameCommand);
        let commands = commands.filter(|it| it.audience != Audience::Social).map(|it| &it.name);
        set.parts()
            .filter_map(|part| self.sets.members.get(&part))
            .flatten()
            .chain(commands)
            .map(String::as_str)
    }
}
