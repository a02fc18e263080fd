//! Builds the world from a program's tables.

use trigc_dg_text::Owner;
use trigc_runtime::hosts::dg;
use trigc_runtime::{Text, Unit};

use super::model::{Bytes, Character, Exit, Id, Mud, Object, Prototype, Reset, Room, Vnum, Zone};
use super::play::Play;

pub(super) fn world(unit: &Unit) -> Mud {
    let mut mud = Mud::default();
    mud.mobs_notice_far_doors = unit.target() == "dg-manual";
    mud.command_names = unit.rows().flat_map(|row: dg::GameCommands| bytes(&row.names)).collect();
    mud.mob_commands = unit.rows().flat_map(|row: dg::MobCommands| bytes(&row.names)).collect();
    add_zones(&mut mud, unit);
    add_rooms(&mut mud, unit);
    for row in unit.rows::<dg::Mobs>() {
        let mut mob =
            Character::new(Some(row.vnum as Vnum), &row.keywords.bytes(), &row.name.bytes());
        (mob.flags, mob.affect_flags) = (row.flags as u32, row.affects as u32);
        let numbers = [
            ("align", row.alignment),
            ("level", row.level),
            ("armor", row.armor),
            ("hitp", row.hit_points),
            ("maxhitp", row.hit_points),
            ("damroll", row.damroll),
            ("gold", row.gold),
            ("exp", row.experience),
            ("pos", row.position),
            ("sex", row.sex),
        ];
        mob.numbers.extend(numbers.map(|(field, number)| (field, number as i32)));
        mud.mob_prototypes.insert(row.vnum as Vnum, Prototype::new(mob, Vec::new()));
    }
    for row in unit.rows::<dg::Objects>() {
        let values = [
            ("val0", row.value0),
            ("val1", row.value1),
            ("val2", row.value2),
            ("val3", row.value3),
        ];
        let trade = [
            ("weight", row.weight),
            ("cost", row.cost),
            ("cost_per_day", row.rent),
            ("timer", row.timer),
        ];
        let object = Object {
            kind: row.kind as i32,
            flags: row.flags as u32,
            wear_flags: row.wear as u32,
            affect_flags: row.affects as u32,
            numbers: values
                .into_iter()
                .chain(trade)
                .map(|(field, number)| (field, number as i32))
                .collect(),
            ..Object::new(row.vnum as Vnum, &row.keywords.bytes(), &row.name.bytes())
        };
        mud.object_prototypes.insert(object.vnum, Prototype::new(object, Vec::new()));
    }
    for dg::Attachments { kind, vnum, trigger } in unit.rows() {
        let triggers = match kind {
            0 => mud.mob_prototypes.get_mut(&(vnum as Vnum)).map(|it| &mut it.triggers),
            1 => mud.object_prototypes.get_mut(&(vnum as Vnum)).map(|it| &mut it.triggers),
            _ => None,
        };
        triggers.into_iter().for_each(|triggers| triggers.push(trigger as Vnum));
    }
    mud
}

/// Gives rooms their triggers and resets every zone.
pub(super) fn boot(play: &mut Play<'_, '_>, unit: &Unit, awake: impl Fn(Vnum) -> bool) {
    for row in unit.rows::<dg::Attachments>().filter(|row| row.kind == Owner::Room as i64) {
        let room = Id::room(row.vnum as Vnum);
        if play.zone_of(room).is_none_or(&awake) {
            play.attach(room, row.trigger as Vnum);
        }
    }
    for zone in play.zones.keys().copied().collect::<Vec<_>>() {
        play.reset_zone(zone);
    }
}

fn add_zones(mud: &mut Mud, unit: &Unit) {
    for dg::Zones { number, name, lifespan, mode } in unit.rows() {
        let zone = Zone {
            name: bytes(&name),
            lifespan: lifespan as i32,
            mode: mode as i32,
            ..Zone::default()
        };
        mud.zones.insert(number as Vnum, zone);
    }
    for row in unit.rows::<dg::Resets>() {
        mud.zones.entry(row.zone as Vnum).or_default().resets.push(Reset {
            letter: row.letter.bytes().first().copied().unwrap_or_default(),
            conditional: row.conditional,
            numbers: [row.first, row.second, row.third].map(|number| number as i32),
            name: bytes(&row.name),
            value: bytes(&row.value),
        });
    }
}

fn add_rooms(mud: &mut Mud, unit: &Unit) {
    for dg::Rooms { vnum, name, zone, flags, sector } in unit.rows() {
        let (zone, flags, sector) = (zone as Vnum, flags as u32, sector as i32);
        mud.add_room(
            vnum as Vnum,
            Room { name: bytes(&name), zone, flags, sector, ..Room::default() },
        );
    }
    for row in unit.rows::<dg::Exits>() {
        let flags = match row.door {
            1 | 3 => Exit::DOOR,
            2 | 4 => Exit::DOOR | Exit::PICKPROOF,
            _ => 0,
        };
        let exit = Exit {
            to: mud.room(row.to as Vnum),
            keywords: bytes(&row.keywords),
            flags,
            key: row.key as Vnum,
        };
        mud.set_exit(Id::room(row.room as Vnum), row.direction as usize, exit);
    }
}

fn bytes(text: &Text) -> Bytes {
    text.bytes().to_vec()
}
