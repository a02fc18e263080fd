//! What a scenario can say about the MUD.

mod lookup;

use bstr::ByteSlice;
use trigc_dg_text::Owner;
use trigc_diagnostics::{quote, text};

use super::DgWorld;
use super::model::names::{DIRECTIONS, opposite};
use super::model::{Character, DoorState, Exit, Id, Object, Place, Prototype, Room, Value, Vnum};
use trigc_scenario::{Outcome, Phrases, Verdict, Word};

pub(super) fn add(table: &mut Phrases<DgWorld>) {
    add_places(table);
    add_definitions(table);
    add_placings(table);
    add_deeds(table);
    add_world_events(table);
    add_place_checks(table);
    add_value_checks(table);
}

fn add_places(table: &mut Phrases<DgWorld>) {
    table.setup(
        "only zone|zones <numbers...>",
        "Boots these zones alone. The others keep their rooms, without triggers, mobs or objects.",
        |w, zones: Vec<Vnum>| {
            let is_known =
                |zone| w.mud.zones.contains_key(zone) || w.mud.zone_rooms.contains_key(zone);
            if let Some(zone) = zones.iter().find(|zone| !is_known(zone)) {
                return Err(format!("there is no zone {zone}").into());
            }
            w.stage.start_over()?;
            *w = DgWorld::boot(&w.stage, |zone| zones.contains(&zone))?;
            Ok(())
        },
    );
    table.setup(
        "room <vnum> [called <name>] [with <triggers...>]",
        "Makes a room, in the zone of its hundred. Triggers go by vnum or by name.",
        |w, (vnum, name, triggers): (Vnum, Option<Word>, Vec<Word>)| {
            if !(0..Id::FIRST_MOB.0).contains(&vnum) || w.mud.room(vnum).is_some() {
                return Err(format!("there cannot be a new room {vnum}").into());
            }
            let name = name.map_or_else(|| format!("Room {vnum}").into(), |name| name.bytes);
            w.mud.add_room(vnum, Room { name, zone: vnum / 100, ..Room::default() });
            w.attach(Id::room(vnum), &triggers)
        },
    );
    table.setup(
        "exit <north|east|south|west|up|down> from <room> to <room> [through <door>] [with key <vnum>]",
        "Joins two rooms both ways. A door starts open.",
        |w, (direction, from, to, door, key): (String, Vnum, Vnum, Option<Word>, Option<Vnum>)| {
            let (direction, from, to) = (self::direction(&direction), w.room(from)?, w.room(to)?);
            let flags = if door.is_some() { Exit::DOOR } else { 0 };
            let keywords = door.map(|door| door.bytes).unwrap_or_default();
            let exit = Exit { to: Some(to), keywords, flags, key: key.unwrap_or(-1) };
            w.mud.set_exit(to, opposite(direction), Exit { to: Some(from), ..exit.clone() });
            w.mud.set_exit(from, direction, exit);
            Ok(())
        },
    );
    table.change(
        DOOR,
        "Sets both sides of a door.",
        |w, (direction, room, state): (String, Vnum, String)| {
            w.door(&direction, room)?;
            let state =
                DOOR_STATES.into_iter().find(|it| it.0 == state).map_or(DoorState::Open, |it| it.1);
            w.play(|play| play.set_door(Id::room(room), self::direction(&direction), state));
            Ok(())
        },
    );
    table.change(
        "the hour is <hour>",
        "Sets the game's clock, which starts at 0 and gains an hour each 75 seconds.",
        |w, hour: u32| {
            let hour = hour_of_day(hour)?;
            w.play(|play| play.hours += hour - play.hour());
            Ok(())
        },
    );
}

fn add_definitions(table: &mut Phrases<DgWorld>) {
    table.setup(
        "mob <vnum> <keywords> [called <name>] [in room <room>] [with <triggers...>]",
        "Defines a mob, and loads one if a room is given.",
        |w,
         (vnum, keywords, name, room, triggers): (
            Vnum,
            Word,
            Option<Word>,
            Option<Vnum>,
            Vec<Word>,
        )| {
            let mob = Character::new(
                Some(vnum),
                &keywords.bytes,
                &name.as_ref().unwrap_or(&keywords).bytes,
            );
            let prototype = Prototype::new(mob, w.triggers(&triggers)?);
            w.mud.mob_prototypes.insert(vnum, prototype);
            room.map_or(Ok(()), |room| w.load(Owner::Mob, vnum, Place::Floor(w.room(room)?)))
        },
    );
    table.setup(
        "object <vnum> <keywords> [called <name>] [in room <room>] [carried by <who>] [with <triggers...>]",
        "Defines an object, and loads one if a place is given.",
        |w, (vnum, keywords, name, room, who, triggers): (Vnum, Word, Option<Word>, Option<Vnum>, Option<Word>, Vec<Word>)| {
            let object = Object::new(vnum, &keywords.bytes, &name.as_ref().unwrap_or(&keywords).bytes);
            let prototype = Prototype::new(object, w.triggers(&triggers)?);
            w.mud.object_prototypes.insert(vnum, prototype);
            match (room, who) {
                (_, Some(who)) => w.load(Owner::Object, vnum, Place::Carried(w.character(&who)?)),
                (Some(room), _) => w.load(Owner::Object, vnum, Place::Floor(w.room(room)?)),
                (None, None) => Ok(()),
            }
        },
    );
}

fn add_placings(table: &mut Phrases<DgWorld>) {
    table.change(
        "load <mob|object> <vnum> in room <room>",
        "Loads one from its definition.",
        |w, (kind, vnum, room): (String, Vnum, Vnum)| {
            w.load(
                if kind == "mob" { Owner::Mob } else { Owner::Object },
                vnum,
                Place::Floor(w.room(room)?),
            )
        },
    );
    table.change(
        "load object <vnum> on <who>",
        "Loads an object into someone's hands.",
        |w, (vnum, who): (Vnum, Word)| {
            w.load(Owner::Object, vnum, Place::Carried(w.character(&who)?))
        },
    );
    table.setup(
        "player <name> in room <room>",
        "A player who is already in the game.",
        |w, (name, room): (Word, Vnum)| w.add_player(&name, room).map(drop),
    );
    table.change(
        "attach <triggers...> to <thing>",
        "Gives triggers to a thing: a room by its vnum, or a character or object by a keyword.",
        |w, (triggers, thing): (Vec<Word>, Word)| w.attach(w.thing(&thing)?, &triggers),
    );
    table.change(
        GLOBAL,
        "Sets a global of a player or of an owner of triggers.",
        |w, (thing, name, value): (Word, Word, Word)| {
            let id = w.thing(&thing)?;
            w.play(|play| play.set_global(id, &name.bytes, &value.bytes, 0));
            w.global(id, &name)
                .map(drop)
                .ok_or("only players and owners of triggers can have globals".into())
        },
    );
    table.change(
        "<thing> has <field> <value>",
        "Sets a field, such as `gold 50`, `sex female` or `type CONTAINER`, or adds a flag, such as `affects INVIS`.",
        |w, (thing, field, value): (Word, String, Word)| {
            let id = w.thing(&thing)?;
            let is_set = w.play(|play| play.set_field(id, &field.to_ascii_lowercase(), &value.bytes));
            let refusal = || format!("{} of {} cannot be set to {}", quote(&field), quote(&thing.bytes), quote(&value.bytes));
            is_set.then_some(()).ok_or_else(|| refusal().into())
        },
    );
}

fn add_deeds(table: &mut Phrases<DgWorld>) {
    table.event(
        "<name> logs in to room <room>",
        "A player enters the game.",
        |w, (name, room): (Word, Vnum)| {
            let player = w.add_player(&name, room)?;
            w.play(|play| play.log_in(player, Id::room(room)));
            Ok(())
        },
    );
    table.event(
        "<who> reaches room <room>",
        "At once, setting nothing off on the way.",
        |w, (who, room): (Word, Vnum)| {
            let (who, room) = (w.character(&who)?, w.room(room)?);
            w.play(|play| play.move_character(who, room));
            Ok(())
        },
    );
    table.event(
        "<who> is teleported to room <room>",
        "As a script would do it, which sets off the room's Enter triggers.",
        |w, (who, room): (Word, Vnum)| {
            let (who, room) = (w.character(&who)?, w.room(room)?);
            w.play(|play| play.teleport(who, room));
            Ok(())
        },
    );
    table.event(
        "<who> gets hold of object <vnum>",
        "The oldest in the game, from wherever it is, setting nothing off.",
        |w, (who, vnum): (Word, Vnum)| {
            let (who, prototype) = (w.character(&who)?, w.mud.object_prototypes.get(&vnum));
            let object = prototype.and_then(|it| it.live.first().copied());
            let object = object.ok_or_else(|| format!("no object {vnum} is in the game"))?;
            w.play(|play| play.move_object(object, Place::Carried(who)));
            Ok(())
        },
    );
    table.event(
        "<who> types <line...>",
        "Any command. The game knows moving, doors, `say emote tell get drop put give wear wield hold remove eat drink quaff kill hit cast follow` and positions.",
        |w, (who, line): (Word, Vec<Word>)| w.types(&who, "", &line),
    );
    table.event("<who> says <text...>", "Types `say`.", |w, (who, words): (Word, Vec<Word>)| {
        w.types(&who, "say", &words)
    });
    table.event(
        "<who> goes <north|east|south|west|up|down>",
        "Walks.",
        |w, (who, way): (Word, String)| w.types(&who, &way, &[]),
    );
    table.event(
        "<who> gives <amount> coin|coins to <whom>",
        "Pays or bribes.",
        |w, (who, amount, whom): (Word, i32, Word)| {
            w.character(&whom)?;
            w.types(&who, &format!("give {amount} coins"), &[whom])
        },
    );
    table.event(
        "<who> gives <object> to <whom>",
        "Types `give`.",
        |w, (who, object, whom): (Word, Word, Word)| {
            w.thing(&object).and(w.character(&whom))?;
            w.types(&who, "give", &[object, whom])
        },
    );
    table.event(
        "<who> attacks <whom>",
        "Starts a fight, with a round every two seconds.",
        |w, (who, whom): (Word, Word)| {
            w.character(&whom)?;
            w.types(&who, "kill", &[whom])
        },
    );
    table.event(
        "<who> hits <whom> for <damage>",
        "One blow of this strength. Death comes at -11 hit points.",
        |w, (who, whom, damage): (Word, Word, u32)| {
            let (who, whom) = (w.character(&who)?, w.character(&whom)?);
            w.play(|play| play.strike(who, whom, Some(damage.try_into().unwrap_or(i32::MAX))));
            Ok(())
        },
    );
}

fn add_world_events(table: &mut Phrases<DgWorld>) {
    table.event(
        "zone <number> resets",
        "Runs a zone's resets and its rooms' Zone Reset triggers.",
        |w, zone: Vnum| {
            if !w.mud.zones.contains_key(&zone) && !w.mud.zone_rooms.contains_key(&zone) {
                return Err(format!("there is no zone {zone}").into());
            }
            w.play(|play| play.reset_zone(zone));
            Ok(())
        },
    );
    table.event(
        "the clock strikes <hour>",
        "That hour begins: Time triggers run, and objects' timers lose an hour.",
        |w, hour: u32| {
            let hour = hour_of_day(hour)?;
            w.play(|play| {
                play.hours += (hour - 1 - play.hour()).rem_euclid(24);
                play.pass_hour();
            });
            Ok(())
        },
    );
}

fn add_place_checks(table: &mut Phrases<DgWorld>) {
    table.check(
        DOOR,
        "The state of a door.",
        |w, (direction, room, wanted): (String, Vnum, String)| {
            let state = w.door(&direction, room)?;
            let state = DOOR_STATES.into_iter().find(|it| it.1 == state).map_or("", |it| it.0);
            Ok(Verdict::new(state == wanted, format!("the door is {state}")))
        },
    );
    table.check(
        "<thing> is in room <room>",
        "Where a character or an object is.",
        |w, (thing, room): (Word, Vnum)| {
            let (wanted, found) = (w.room(room)?, w.mud.room_of(w.thing(&thing)?));
            let place =
                found.map_or("nowhere".into(), |room| format!("in room {}", room.room_vnum()));
            Ok(Verdict::new(found == Some(wanted), format!("{} is {place}", thing.text())))
        },
    );
    table.check(
        "<keyword> exists",
        "Whether anything in the game has this keyword.",
        |w, thing: Word| {
            let exists = w.thing(&thing).is_ok();
            Ok(Verdict::new(
                exists,
                format!("there is {} {}", if exists { "a" } else { "no" }, quote(&thing.bytes)),
            ))
        },
    );
    table.check(
        "<who> <carries|wears> <keyword>",
        "What someone has.",
        |w, (who, verb, object): (Word, String, Word)| {
            let id = w.character(&who)?;
            let things = if verb == "wears" { w.mud.equipment(id) } else { w.mud.inventory(id) };
            let names: Vec<_> =
                things.iter().filter_map(|&it| w.mud.short_name(it)).map(text).collect();
            let list = if names.is_empty() { "nothing".into() } else { names.join(", ") };
            Ok(Verdict::new(
                w.mud.among(things, &object.bytes).is_some(),
                format!("{} {verb} {list}", who.text()),
            ))
        },
    );
}

fn add_value_checks(table: &mut Phrases<DgWorld>) {
    table.check(
        "<player> has seen <text>",
        "Whether any message so far has had this text in it.",
        |w, (who, wanted): (Word, Word)| {
            let player = w.mud.characters.get(&w.character(&who)?).filter(|it| it.is_player());
            let seen = &player.ok_or("only players are shown messages")?.seen;
            let found = seen.iter().find(|message| message.contains_str(&wanted.bytes));
            let facts = match (found, seen.last()) {
                (Some(message), _) => format!("has seen {}", quote(message)),
                (None, Some(last)) => {
                    format!("has not seen it; the last message was {}", quote(last))
                }
                (None, None) => "has seen nothing".into(),
            };
            Ok(Verdict::new(found.is_some(), format!("{} {facts}", who.text())))
        },
    );
    table.check(
        GLOBAL,
        "The value of a global, in any context.",
        |w, (thing, name, wanted): (Word, Word, Word)| {
            let value = w.global(w.thing(&thing)?, &name);
            let found = value.as_ref().map_or("not set".into(), quote);
            Ok(Verdict::new(
                value == Some(wanted.bytes),
                format!("{} is {found}", quote(&name.bytes)),
            ))
        },
    );
    table.check(
        "<thing> has no global <variable>",
        "That a global is not set, in any context.",
        |w, (thing, name): (Word, Word)| {
            let value = w.global(w.thing(&thing)?, &name);
            let found = value.as_ref().map_or("not set".into(), quote);
            Ok(Verdict::new(value.is_none(), format!("{} is {found}", quote(&name.bytes))))
        },
    );
    table.check(
        "<thing> has <field> <value>",
        "What `%thing.field%` gives.",
        |w, (thing, field, wanted): (Word, String, Word)| {
            let id = w.thing(&thing)?;
            let value =
                w.mud.field(id, id, &field.to_ascii_lowercase(), b"").map(Value::into_bytes);
            let value = value
                .ok_or_else(|| format!("{} has no field {}", quote(&thing.bytes), quote(&field)))?;
            let holds = value.trim_ascii_end().eq_ignore_ascii_case(&wanted.bytes);
            Ok(Verdict::new(holds, format!("{} has {field} {}", thing.text(), quote(value))))
        },
    );
}

const DOOR: &str = "door <north|east|south|west|up|down> of <room> is <open|closed|locked>";
const GLOBAL: &str = "<thing> has global <variable> <value>";
const DOOR_STATES: [(&str, DoorState); 3] =
    [("open", DoorState::Open), ("closed", DoorState::Closed), ("locked", DoorState::Locked)];

fn direction(name: &str) -> usize {
    DIRECTIONS.find(name.as_bytes()).unwrap_or_default()
}

fn hour_of_day(hour: u32) -> Outcome<i32> {
    if hour < 24 { Ok(hour.cast_signed()) } else { Err("hours go from 0 to 23".into()) }
}
