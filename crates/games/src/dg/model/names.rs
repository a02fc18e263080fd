//! The game's fixed lists of names. A flag's bit, or a kind's number, is its place in its list.

use trigc_dg_text::is_abbreviation;
use trigc_dg_text::value::canonical_int;

/// Names separated by commas.
#[derive(Clone, Copy)]
pub(crate) struct Names(&'static str);

pub(crate) const DIRECTIONS: Names = Names("north,east,south,west,up,down");
pub(crate) const SEXES: Names = Names("neutral,male,female");
pub(crate) const CLASSES: Names = Names("Magic User,Cleric,Thief,Warrior");
pub(crate) const POSITIONS: Names =
    Names("Dead,Mortally wounded,Incapacitated,Stunned,Sleeping,Resting,Sitting,Fighting,Standing");
pub(crate) const SLOTS: Names = Names(
    "light,rfinger,lfinger,neck1,neck2,body,head,legs,feet,hands,arms,shield,about,waist,rwrist,\
     lwrist,wield,hold",
);
pub(crate) const SECTORS: Names = Names(
    "Inside,City,Field,Forest,Hills,Mountains,Water (Swim),Water (No Swim),In Flight,Underwater",
);
pub(crate) const OBJECT_TYPES: Names = Names(
    "UNDEFINED,LIGHT,SCROLL,WAND,STAFF,WEAPON,FURNITURE,FREE,TREASURE,ARMOR,POTION,WORN,OTHER,\
     TRASH,FREE2,CONTAINER,NOTE,LIQ CONTAINER,KEY,FOOD,MONEY,PEN,BOAT,FOUNTAIN",
);
pub(crate) const EXIT_FLAGS: Names = Names("DOOR,CLOSED,LOCKED,PICKPROOF");
pub(crate) const ROOM_FLAGS: Names = Names(
    "DARK,DEATH,NO_MOB,INDOORS,PEACEFUL,SOUNDPROOF,NO_TRACK,NO_MAGIC,TUNNEL,PRIVATE,GODROOM,HOUSE,\
     HCRSH,ATRIUM,OLC,*,WORLDMAP",
);
pub(crate) const MOB_FLAGS: Names = Names(
    "SPEC,SENTINEL,SCAVENGER,ISNPC,AWARE,AGGR,STAY-ZONE,WIMPY,AGGR_EVIL,AGGR_GOOD,AGGR_NEUTRAL,\
     MEMORY,HELPER,NO_CHARM,NO_SUMMN,NO_SLEEP,NO_BASH,NO_BLIND,NO_KILL",
);
pub(crate) const AFFECT_FLAGS: Names = Names(
    "NONE,BLIND,INVIS,DET-ALIGN,DET-INVIS,DET-MAGIC,SENSE-LIFE,WATWALK,SANCT,GROUP,CURSE,INFRA,\
     POISON,PROT-EVIL,PROT-GOOD,SLEEP,NO_TRACK,FLY,SCUBA,SNEAK,HIDE,UNUSED,CHARM",
);
pub(crate) const OBJECT_FLAGS: Names = Names(
    "GLOW,HUM,NO_RENT,NO_DONATE,NO_INVIS,INVISIBLE,MAGIC,NO_DROP,BLESS,ANTI_GOOD,ANTI_EVIL,\
     ANTI_NEUTRAL,ANTI_MAGE,ANTI_CLERIC,ANTI_THIEF,ANTI_WARRIOR,NO_SELL,QUEST_ITEM",
);
pub(crate) const SPELLS: Names = Names(
    "!RESERVED!,armor,teleport,bless,blindness,burning hands,call lightning,charm person,\
     chill touch,clone,color spray,control weather,create food,create water,cure blind,\
     cure critic,cure light,curse,detect alignment,detect invisibility,detect magic,detect poison,\
     dispel evil,earthquake,enchant weapon,energy drain,fireball,harm,heal,invisibility,\
     lightning bolt,locate object,magic missile,poison,protection from evil,remove curse,\
     sanctuary,shocking grasp,sleep,strength,summon,ventriloquate,word of recall,remove poison,\
     sense life,animate dead,dispel good,group armor,group heal,group recall,infravision,\
     waterwalk,identify,fly,darkness",
);
pub(crate) const SKILLS: Names =
    Names("backstab,bash,hide,kick,pick lock,whirlwind,rescue,sneak,steal,track,bandage");

impl Names {
    pub(crate) fn all(self) -> impl Iterator<Item = &'static str> {
        self.0.split(',')
    }

    pub(crate) fn name(self, number: impl TryInto<usize>) -> &'static str {
        number.try_into().ok().and_then(|index| self.all().nth(index)).unwrap_or("UNDEFINED")
    }

    /// The place of `name`, in any case.
    pub(crate) fn find(self, name: &[u8]) -> Option<usize> {
        self.all().position(|each| name.eq_ignore_ascii_case(each.as_bytes()))
    }

    /// The place of the first name that `word` abbreviates.
    pub(crate) fn find_abbreviated(self, word: &[u8]) -> Option<usize> {
        self.all().position(|each| is_abbreviation(word, each.as_bytes()))
    }

    /// Whether the flag spelt exactly `name` is set.
    pub(crate) fn is_set(self, flags: u32, name: impl AsRef<[u8]>) -> bool {
        self.set_in(flags).any(|each| each.as_bytes() == name.as_ref())
    }

    /// The flags that are set, each followed by a space.
    pub(crate) fn list(self, flags: u32) -> Vec<u8> {
        let list: String = self.set_in(flags).flat_map(|name| [name, " "]).collect();
        if list.is_empty() { b"NOBITS ".into() } else { list.into() }
    }

    fn set_in(self, flags: u32) -> impl Iterator<Item = &'static str> {
        self.all().zip(0..).filter(move |(_, bit)| flags >> bit & 1 == 1).map(|(name, _)| name)
    }
}

pub(crate) const SLOT_COUNT: usize = 18;
pub(crate) const WIELD: usize = 16;
pub(crate) const HOLD: usize = 17;

/// An equipment slot, by name or number.
pub(crate) fn slot(word: &[u8]) -> Option<usize> {
    let number = canonical_int(word).and_then(|number| usize::try_from(number).ok());
    let named = || SLOTS.find(word).or(word.eq_ignore_ascii_case(b"held").then_some(HOLD));
    number.filter(|&slot| slot < SLOT_COUNT).or_else(named)
}

/// The bit of an object's wear flags that lets it go in `slot`.
pub(crate) fn wear_flag(slot: usize) -> u32 {
    let bits: [u8; SLOT_COUNT] = [14, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 12, 13, 14];
    bits.get(slot).map_or(0, |bit| 1 << bit)
}

pub(crate) fn opposite(direction: usize) -> usize {
    if direction < 4 { direction ^ 2 } else { direction ^ 1 }
}

/// The full name of the spell or skill that `word` abbreviates.
pub(crate) fn ability(word: &[u8]) -> Option<&'static str> {
    SPELLS.all().chain(SKILLS.all()).find(|name| is_abbreviation(word, name.as_bytes()))
}
