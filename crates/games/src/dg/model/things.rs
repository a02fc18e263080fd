//! Rooms, characters and objects, as plain data.

use std::collections::{BTreeMap, BTreeSet};

use trigc_dg_text::value::FIRST_ROOM_ID;

use super::names::{AFFECT_FLAGS, OBJECT_TYPES, SLOT_COUNT};

pub(crate) type Bytes = Vec<u8>;
pub(crate) type Vnum = i32;

/// The number that scripts know a thing by. Its range tells its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub i32);

impl Id {
    pub(crate) const FIRST_MOB: Self = Self(10_000_000);
    pub(crate) const FIRST_OBJECT: Self = Self(30_000_000);

    pub(crate) fn room(vnum: Vnum) -> Self {
        Self(FIRST_ROOM_ID.saturating_add(vnum))
    }

    pub(crate) fn room_vnum(self) -> Vnum {
        self.0.saturating_sub(FIRST_ROOM_ID)
    }
}

/// Lists of things keep the newest last; the game, and so every search, starts with the newest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Room {
    pub name: Bytes,
    pub zone: Vnum,
    pub flags: u32,
    pub sector: i32,
    pub exits: [Option<Box<Exit>>; 6],
    pub people: Vec<Id>,
    pub contents: Vec<Id>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Exit {
    pub to: Option<Id>,
    pub keywords: Bytes,
    pub flags: u32,
    pub key: Vnum,
}

impl Exit {
    pub(crate) const DOOR: u32 = 1;
    pub(crate) const CLOSED: u32 = 2;
    pub(crate) const LOCKED: u32 = 4;
    pub(crate) const PICKPROOF: u32 = 8;

    pub(crate) fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    pub(crate) fn set_door(&mut self, state: DoorState) {
        self.flags &= !(Self::CLOSED | Self::LOCKED);
        self.flags |= match state {
            DoorState::Open => 0,
            DoorState::Closed => Self::CLOSED,
            DoorState::Locked => Self::CLOSED | Self::LOCKED,
        };
    }

    pub(crate) fn door(&self) -> DoorState {
        match (self.has(Self::CLOSED), self.has(Self::LOCKED)) {
            (false, _) => DoorState::Open,
            (true, false) => DoorState::Closed,
            (true, true) => DoorState::Locked,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DoorState {
    Open,
    Closed,
    Locked,
}

/// A mob or a player.
#[derive(Clone, Debug, Default)]
pub(crate) struct Character {
    /// None for a player.
    pub vnum: Option<Vnum>,
    pub keywords: Bytes,
    pub name: Bytes,
    pub title: Bytes,
    pub flags: u32,
    pub affect_flags: u32,
    /// Those of them that `dg_affect` gave.
    pub scripted_flags: u32,
    /// By the name of the field that reads each; a missing one is 0.
    pub numbers: BTreeMap<&'static str, i32>,
    pub skills: BTreeMap<&'static str, i32>,
    /// Spells, preferences and finished quests, as `(field, lower-case argument)`.
    pub marks: BTreeSet<(&'static str, Bytes)>,
    pub room: Id,
    pub inventory: Vec<Id>,
    pub equipment: [Option<Id>; SLOT_COUNT],
    pub master: Option<Id>,
    pub followers: Vec<Id>,
    /// Whom `mremember` named, and the command to give instead of the Memory trigger.
    pub memories: Vec<(Id, Bytes)>,
    /// Every message that a player has been shown.
    pub seen: Vec<Bytes>,
}

impl Character {
    pub(crate) const SLEEPING: i32 = 4;
    pub(crate) const RESTING: i32 = 5;
    pub(crate) const SITTING: i32 = 6;
    pub(crate) const FIGHTING: i32 = 7;
    pub(crate) const STANDING: i32 = 8;

    /// A healthy first-level character.
    pub(crate) fn new(vnum: Option<Vnum>, keywords: &[u8], name: &[u8]) -> Self {
        let pools = ["hitp", "maxhitp", "mana", "maxmana", "move", "maxmove", "armor"];
        let abilities = ["str", "dex", "con", "int", "wis", "cha"];
        let others = [("level", 1), ("pos", Self::STANDING), ("hunger", 24), ("thirst", 24)];
        let pools = pools.map(|name| (name, 100)).into_iter();
        let numbers = pools.chain(abilities.map(|name| (name, 11))).chain(others).collect();
        Self { vnum, keywords: keywords.into(), name: name.into(), numbers, ..Self::default() }
    }

    pub(crate) fn number(&self, field: &str) -> i32 {
        self.numbers.get(field).copied().unwrap_or(0)
    }

    pub(crate) fn add(&mut self, field: &'static str, amount: i32) {
        self.numbers.insert(field, self.number(field).saturating_add(amount));
    }

    pub(crate) fn is_player(&self) -> bool {
        self.vnum.is_none()
    }

    pub(crate) fn is_awake(&self) -> bool {
        self.number("pos") > Self::SLEEPING
    }

    pub(crate) fn is_affected(&self, flag: &str) -> bool {
        self.affect_flags != 0 && AFFECT_FLAGS.is_set(self.affect_flags, flag)
    }

    /// The one of `[neutral, male, female]` that fits.
    pub(crate) fn pronoun(&self, forms: [&'static str; 3]) -> &'static str {
        let sex = usize::try_from(self.number("sex")).ok();
        sex.and_then(|sex| forms.get(sex)).unwrap_or(&forms[0])
    }
}

pub(crate) const HE: [&str; 3] = ["it", "he", "she"];
pub(crate) const HIM: [&str; 3] = ["it", "him", "her"];
pub(crate) const HIS: [&str; 3] = ["its", "his", "her"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Object {
    pub vnum: Vnum,
    pub keywords: Bytes,
    pub name: Bytes,
    pub kind: i32,
    pub flags: u32,
    pub wear_flags: u32,
    pub affect_flags: u32,
    /// By the name of the field that reads each; a missing one is 0.
    pub numbers: BTreeMap<&'static str, i32>,
    pub place: Place,
    pub contents: Vec<Id>,
}

impl Object {
    /// Something that can be picked up and worn anywhere.
    pub(crate) fn new(vnum: Vnum, keywords: &[u8], name: &[u8]) -> Self {
        let (keywords, name) = (keywords.into(), name.into());
        Self { vnum, keywords, name, wear_flags: u32::MAX, ..Self::default() }
    }

    pub(crate) fn number(&self, field: &str) -> i32 {
        self.numbers.get(field).copied().unwrap_or(0)
    }

    pub(crate) fn is_container(&self) -> bool {
        OBJECT_TYPES.name(self.kind) == "CONTAINER"
    }

    pub(crate) fn can_be_taken(&self) -> bool {
        self.wear_flags & 1 == 1
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Place {
    #[default]
    Nowhere,
    Floor(Id),
    Carried(Id),
    Worn(Id, usize),
    Inside(Id),
}

/// What a vnum loads.
#[derive(Clone, Debug)]
pub(crate) struct Prototype<T> {
    pub thing: T,
    pub triggers: Vec<Vnum>,
    /// Those in the game, which zone resets count.
    pub live: BTreeSet<Id>,
}

impl<T> Prototype<T> {
    pub(crate) fn new(thing: T, triggers: Vec<Vnum>) -> Self {
        Self { thing, triggers, live: BTreeSet::new() }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Zone {
    pub name: Bytes,
    /// Minutes between resets.
    pub lifespan: i32,
    /// 0 never resets, 1 only when empty, 2 always.
    pub mode: i32,
    pub age: i32,
    pub resets: Vec<Reset>,
}

/// One line of a zone file.
#[derive(Clone, Debug)]
pub(crate) struct Reset {
    pub letter: u8,
    /// Runs only if the line before did.
    pub conditional: bool,
    pub numbers: [i32; 3],
    pub name: Bytes,
    pub value: Bytes,
}
