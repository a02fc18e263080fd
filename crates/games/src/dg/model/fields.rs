//! What `%thing.field(argument)%` gives, and what it changes.

use trigc_dg_text::value::{self, ENTITY_MARK, int};
use trigc_dg_text::{Words, is_abbreviation};

use super::names::*;
use super::{Bytes, Character, HE, HIM, HIS, Id, Mud, Place};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(i32),
    Text(Bytes),
    Thing(Option<Id>),
}

impl Value {
    const EMPTY: Self = Self::Text(Vec::new());

    pub(crate) fn into_bytes(self) -> Bytes {
        match self {
            Self::Number(number) => number.to_string().into(),
            Self::Text(text) => text,
            Self::Thing(None) => Vec::new(),
            Self::Thing(Some(Id(id))) => format!("{}{id}", char::from(ENTITY_MARK)).into(),
        }
    }
}

impl From<bool> for Value {
    fn from(holds: bool) -> Self {
        Self::Number(holds.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// What an argument does to a number, and the range that the result is kept in.
#[derive(Clone, Copy)]
enum Change {
    None,
    Add(i32, i32),
    Set(i32, i32),
}

const ADD: Change = Change::Add(i32::MIN, i32::MAX);
const ADD_POSITIVE: Change = Change::Add(1, i32::MAX);

const CHARACTER_NUMBERS: [(&str, Change); 10] = [
    ("armor weight quest", Change::None),
    ("hitp mana move questpoints", ADD),
    ("saving_para saving_rod saving_petri saving_breath saving_spell", ADD),
    ("maxhitp maxmana maxmove hitroll damroll", ADD_POSITIVE),
    ("gold prac exp", Change::Add(0, i32::MAX)),
    ("str dex con int wis cha", Change::Add(3, 25)),
    ("stradd", Change::Add(0, 100)),
    ("align", Change::Set(-1000, 1000)),
    ("hunger thirst drunk", Change::Set(-1, 24)),
    ("level", Change::Set(0, 30)),
];

const OBJECT_NUMBERS: [(&str, Change); 2] =
    [("timer val0 val1 val2 val3", Change::None), ("cost cost_per_day weight", ADD_POSITIVE)];

fn number_field(table: &[(&'static str, Change)], field: &str) -> Option<(&'static str, Change)> {
    let mut each = table.iter().flat_map(|&(names, by)| names.split(' ').map(move |it| (it, by)));
    each.find(|(name, _)| *name == field)
}

impl Change {
    fn apply(self, number: &mut i32, argument: Option<i32>) -> Value {
        *number = match (self, argument) {
            (Self::Add(least, most), Some(by)) => number.saturating_add(by).clamp(least, most),
            (Self::Set(least, most), Some(to)) => to.clamp(least, most),
            (Self::None, _) | (_, None) => *number,
        };
        Value::Number(*number)
    }
}

impl Mud {
    /// The lower-case `field` of a thing, as `reader` sees it. None if it has no such field.
    pub(crate) fn field(&mut self, reader: Id, id: Id, field: &str, arg: &[u8]) -> Option<Value> {
        if self.characters.contains_key(&id) {
            self.relation(reader, id, field, arg)
                .or_else(|| character_field(self.characters.get_mut(&id)?, field, arg))
        } else if self.objects.contains_key(&id) {
            self.object_field(id, field, arg)
        } else {
            // Room 0 holds the world's variables, and nothing hides them.
            self.room_field(id, field, arg).filter(|_| id != Id::room(0))
        }
    }

    /// Gives a field a value outright, as a scenario does. False if that cannot be done.
    pub(crate) fn set_field(&mut self, id: Id, field: &str, value: &[u8]) -> bool {
        self.try_set_field(id, field, value).is_some()
    }

    fn try_set_field(&mut self, id: Id, field: &str, value: &[u8]) -> Option<()> {
        let flag = |names: Names| names.find(value).map(|bit| 1 << bit);
        let place = |names: Names| i32::try_from(names.find(value)?).ok();
        let number = value::canonical_int(value);
        if let Some(it) = self.characters.get_mut(&id) {
            match field {
                "sex" => _ = it.numbers.insert("sex", place(SEXES)?),
                "class" => _ = it.numbers.insert("class", place(CLASSES)?),
                "pos" => _ = it.numbers.insert("pos", place(POSITIONS)?),
                "title" => it.title = value.into(),
                "npcflag" => it.flags |= flag(MOB_FLAGS)?,
                "affects" => it.affect_flags |= flag(AFFECT_FLAGS)?,
                "affect" => _ = it.marks.insert(("affect", ability(value)?.into())),
                "pref" => _ = it.marks.insert(("pref", value.to_ascii_lowercase())),
                "questdone" => _ = it.marks.insert(("questdone", value.into())),
                _ => _ = it.numbers.insert(number_field(&CHARACTER_NUMBERS, field)?.0, number?),
            }
        } else if let Some(it) = self.objects.get_mut(&id) {
            match field {
                "type" => it.kind = place(OBJECT_TYPES)?,
                "extra" => it.flags |= flag(OBJECT_FLAGS)?,
                "affects" => it.affect_flags |= flag(AFFECT_FLAGS)?,
                _ => _ = it.numbers.insert(number_field(&OBJECT_NUMBERS, field)?.0, number?),
            }
            if field == "timer" {
                self.timers.insert(id);
            }
        } else {
            let it = self.rooms.get_mut(&id)?;
            match field {
                "sector" => it.sector = place(SECTORS)?,
                "roomflag" => it.flags |= flag(ROOM_FLAGS)?,
                _ => return None,
            }
        }
        Some(())
    }

    /// The fields of a character that involve other things.
    fn relation(&self, reader: Id, id: Id, field: &str, arg: &[u8]) -> Option<Value> {
        let it = self.characters.get(&id)?;
        Some(match field {
            "id" => Value::Number(id.0),
            "canbeseen" => self.can_see(reader, id).into(),
            "room" => Value::Thing(Some(it.room)),
            "fighting" => Value::Thing(self.fights.get(&id).copied()),
            "pos" if arg.is_empty() && self.fights.contains_key(&id) => {
                POSITIONS.name(Character::FIGHTING).into()
            }
            "master" => Value::Thing(it.master),
            "follower" => Value::Thing(it.followers.last().copied()),
            "next_in_room" => after(self.people_near(id), id),
            "inventory" => self.first_object(self.inventory(id), arg),
            "eq" if arg.starts_with(b"*") => match self.equipment(id).is_empty() {
                true => Value::EMPTY,
                false => true.into(),
            },
            "eq" => Value::Thing(slot(arg).and_then(|slot| *it.equipment.get(slot)?)),
            "has_item" if arg.is_empty() => Value::EMPTY,
            "has_item" => {
                (self.count_objects([self.equipment(id), self.inventory(id)].concat(), arg) > 0)
                    .into()
            }
            _ => return None,
        })
    }

    fn first_object(&self, objects: Vec<Id>, vnum: &[u8]) -> Value {
        let wanted = |id: &Id| self.objects.get(id).is_some_and(|it| it.vnum == int(vnum));
        Value::Thing(objects.into_iter().find(|id| vnum.is_empty() || wanted(id)))
    }

    fn object_field(&mut self, id: Id, field: &str, arg: &[u8]) -> Option<Value> {
        let it = self.objects.get(&id)?;
        Some(match (field, it.place) {
            ("name", _) => Value::Text(it.keywords.clone()),
            ("shortdesc", _) => Value::Text(it.name.clone()),
            ("type", _) => OBJECT_TYPES.name(it.kind).into(),
            ("id", _) => Value::Number(id.0),
            ("is_pc", _) => Value::Number(-1),
            ("vnum", _) => vnum(it.vnum, arg),
            ("room", _) => Value::Thing(self.room_of(id)),
            ("contents", _) => Value::Thing(it.contents.last().copied()),
            ("carried_by", Place::Carried(holder))
            | ("worn_by", Place::Worn(holder, _))
            | ("is_inroom", Place::Floor(holder)) => Value::Thing(Some(holder)),
            ("next_in_list", Place::Carried(holder)) => after(self.inventory(holder), id),
            ("next_in_list", Place::Floor(room)) => after(self.floor_near(room), id),
            ("next_in_list", Place::Inside(bag)) => after(self.contents(bag), id),
            ("carried_by" | "worn_by" | "is_inroom" | "next_in_list", _) => Value::Thing(None),
            ("count", _) => Value::Number(self.count_objects(self.contents(id), arg)),
            ("has_in", _) => (self.count_objects(self.contents(id), arg) > 0).into(),
            ("affects", _) => AFFECT_FLAGS.is_set(it.affect_flags, arg).into(),
            ("wearflag", _) => {
                slot(arg).is_some_and(|at| it.wear_flags & wear_flag(at) != 0).into()
            }
            ("extra", _) if arg.is_empty() => Value::Text(OBJECT_FLAGS.list(it.flags)),
            ("extra", _) => OBJECT_FLAGS.is_set(it.flags, arg).into(),
            ("oset", _) if !arg.is_empty() => {
                let it = self.objects.get_mut(&id)?;
                let mut words = Words::new(arg);
                let what = words.argument();
                let known = ["alias", "apply", "longdesc", "shortdesc"];
                let what = known.into_iter().find(|name| is_abbreviation(what, name.as_bytes()));
                match what {
                    Some("alias") => it.keywords = words.rest().into(),
                    Some("shortdesc") => it.name = words.rest().into(),
                    _ => {}
                }
                what.is_some().into()
            }
            _ => {
                let (name, change) = number_field(&OBJECT_NUMBERS, field)?;
                let number = self.objects.get_mut(&id)?.numbers.entry(name).or_default();
                change.apply(number, given(arg))
            }
        })
    }

    fn room_field(&self, id: Id, field: &str, arg: &[u8]) -> Option<Value> {
        let it = self.rooms.get(&id)?;
        Some(match field {
            "name" => Value::Text(it.name.clone()),
            "sector" => SECTORS.name(it.sector).into(),
            "zonename" => {
                self.zones.get(&it.zone).map_or(Value::EMPTY, |z| Value::Text(z.name.clone()))
            }
            "weather" if ROOM_FLAGS.is_set(it.flags, "INDOORS") => Value::EMPTY,
            "weather" => "sunny".into(),
            "id" => Value::Number(id.0),
            "zonenumber" => Value::Number(it.zone),
            "vnum" => vnum(id.room_vnum(), arg),
            "people" => Value::Thing(it.people.last().copied()),
            "contents" => self.first_object(self.floor_near(id), arg),
            "roomflag" => ROOM_FLAGS.is_set(it.flags, arg).into(),
            _ => match (
                self.exit(id, DIRECTIONS.find(field.as_bytes())?),
                &*arg.to_ascii_lowercase(),
            ) {
                (Some(exit), b"" | b"bits") => Value::Text(EXIT_FLAGS.list(exit.flags)),
                (Some(exit), b"vnum") => Value::Number(exit.to.map_or(NOWHERE, Id::room_vnum)),
                (Some(exit), b"key") => Value::Number(exit.key),
                (Some(exit), b"room") => Value::Thing(exit.to),
                _ => Value::EMPTY,
            },
        })
    }
}

/// How the game prints a vnum that names nothing.
const NOWHERE: i32 = 65535;

fn character_field(it: &mut Character, field: &str, arg: &[u8]) -> Option<Value> {
    let is_player = it.is_player();
    let marked = |field, mark: &[u8]| it.marks.contains(&(field, mark.to_ascii_lowercase())).into();
    Some(match field {
        "name" => Value::Text(it.name.clone()),
        "alias" => Value::Text(it.keywords.clone()),
        "sex" => SEXES.name(it.number("sex")).into(),
        "heshe" => it.pronoun(HE).into(),
        "himher" => it.pronoun(HIM).into(),
        "hisher" => it.pronoun(HIS).into(),
        "is_pc" => is_player.into(),
        "vnum" if is_player && !arg.is_empty() => false.into(),
        "vnum" => vnum(it.vnum.unwrap_or(-1), arg),
        "npcflag" => value::find(&MOB_FLAGS.list(it.flags), arg).is_some().into(),
        "affect" => marked("affect", ability(arg).unwrap_or_default().as_bytes()),
        "pref" => marked("pref", arg),
        "questdone" => marked("questdone", arg),
        "skill" => match ability(arg) {
            Some(skill) => Value::Number(it.skills.get(skill).copied().unwrap_or(0)),
            None => "unknown skill".into(),
        },
        "skillset" => {
            let (skill, level) = arg.split_at(arg.iter().rposition(|&b| b == b' ').unwrap_or(0));
            let skill =
                skill.strip_prefix(b"\"").and_then(|s| s.strip_suffix(b"\"")).unwrap_or(skill);
            it.skills.extend(
                ability(skill).filter(|_| is_player).map(|s| (s, int(level).clamp(0, 100))),
            );
            Value::EMPTY
        }
        "class" if arg.is_empty() => CLASSES.name(it.number("class")).into(),
        "class" => {
            let class = CLASSES.find_abbreviated(arg).and_then(|class| i32::try_from(class).ok());
            it.numbers.extend(class.map(|class| ("class", class)));
            class.is_some().into()
        }
        "pos" => {
            let mut allowed = Character::SLEEPING..=Character::STANDING;
            let position = allowed.find(|&at| is_abbreviation(arg, POSITIONS.name(at).as_bytes()));
            it.numbers.extend(position.map(|position| ("pos", position)));
            POSITIONS.name(it.number("pos")).into()
        }
        "title" => {
            if is_player && !arg.is_empty() {
                it.title = arg.into();
            }
            Value::Text(it.title.clone())
        }
        "is_killer" | "is_thief" => {
            let name = if field == "is_thief" { "is_thief" } else { "is_killer" };
            let switched = [&b"off"[..], b"on"]
                .into_iter()
                .zip(0..)
                .find(|(word, _)| arg.eq_ignore_ascii_case(word));
            Change::Set(0, 1).apply(it.numbers.entry(name).or_default(), switched.map(|(_, on)| on))
        }
        "wait" => {
            let pulses = given(arg).map(|seconds| seconds.saturating_mul(10));
            Change::Set(i32::MIN, i32::MAX).apply(it.numbers.entry("wait").or_default(), pulses)
        }
        "qp" | "qpnts" => character_field(it, "questpoints", arg)?,
        "questpoints" if !is_player => return None,
        "stradd" if it.number("str") < 18 => return None,
        _ => {
            let (name, change) = match number_field(&CHARACTER_NUMBERS, field)? {
                (name, Change::Add(least, 25)) if is_player => (name, Change::Add(least, 18)),
                other => other,
            };
            let amount =
                given(arg).map(|amount| if name == "exp" { amount.min(1000) } else { amount });
            let value = change.apply(it.numbers.entry(name).or_default(), amount);
            // Having set a level, the game takes the field for an unknown one.
            return Some(value).filter(|_| name != "level" || amount.is_none());
        }
    })
}

fn given(argument: &[u8]) -> Option<i32> {
    (!argument.is_empty()).then(|| int(argument))
}

fn vnum(vnum: i32, argument: &[u8]) -> Value {
    given(argument).map_or(Value::Number(vnum), |tested| (tested == vnum).into())
}

fn after(list: Vec<Id>, id: Id) -> Value {
    Value::Thing(list.into_iter().skip_while(|&each| each != id).nth(1))
}
