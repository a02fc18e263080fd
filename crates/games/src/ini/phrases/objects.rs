//! Single objects.

use trigc_diagnostics::quote;
use trigc_runtime::Entity;
use trigc_runtime::hosts::ini as ports;

use super::{Name, Table};
use crate::ini::field::{Class, Object};
use crate::ini::happenings;
use crate::ini::holes::Place;

pub(super) fn objects(table: &mut Table) {
    states(table);
    moves_and_damage(table);
    visits_and_offers(table);
}

fn states(table: &mut Table) {
    table.change(
        "<name> is a|an <house> <type> at <place> [with tag <tag>]",
        "A new object, which makes no offer by appearing.",
        |world, (name, house, kind, place, tag): (Name, Name, Name, Place, Option<Name>)| {
            let (owner, cell, tag) = (
                world.house(&house)?,
                world.cell(place)?,
                tag.map(|tag| world.tag(&tag)).transpose()?,
            );
            world.field.place_objects(&world.stage.unit);
            let object = world
                .field
                .add(Object::new(world.field.type_named(&kind), owner, cell), Some(name));
            world.field.waiting_tags.extend(tag.map(|tag| (object, tag)));
            world.once_begun(|battle| {
                happenings::attach_waiting_tags(battle);
                Ok(())
            })
        },
    );
    table.change("<object> is called <name>", "An object goes by such a name, by its type, by type and cell as in `E1@44,48`, or by its team. The oldest that fits is meant.", |world, (object, name): (Name, Name)| {
        let Entity(number) = world.object(&object)?;
        world.field.names[number as usize - 1] = name;
        Ok(())
    });
    table.change(
        "<object> <cloaks|uncloaks>",
        "A fully cloaked object makes no offer by moving.",
        |world, (object, verb): (Name, Name)| {
            world.alter(&object, |object| object.is_cloaked = verb == "cloaks")
        },
    );
    table.change(
        "<object> <flies|lands>",
        "Nor does one in flight. Aircraft start in flight.",
        |world, (object, verb): (Name, Name)| {
            world.alter(&object, |object| object.is_flying = verb == "flies")
        },
    );
}

fn moves_and_damage(table: &mut Table) {
    table.event(
        "<object> moves to <place> [under a bridge]",
        "It reaches the centre of that cell, and of none between.",
        |world, (name, place, is_under): (Name, Place, bool)| {
            let (cell, object) = (world.cell(place)?, world.object(&name)?);
            if world.field.objects[&object].kind.class == Class::Building {
                return Err(format!("{} is a building", quote(name)).into());
            }
            world.befall(&name, |battle, object| happenings::reach(battle, object, cell, is_under))
        },
    );
    table.event(
        "<object> is attacked by <house> [down to <percent>]",
        "It loses a little health, or as much as is said.",
        |world, (object, attacker, percent): (Name, Name, Option<u32>)| {
            let attacker = world.house(&attacker)?;
            world.befall(&object, |battle, object| {
                happenings::damage(battle, object, Some(attacker), percent)
            })
        },
    );
    table.event(
        "<object> is damaged [down to <percent>]",
        "With no attacker.",
        |world, (object, percent): (Name, Option<u32>)| {
            world
                .befall(&object, |battle, object| happenings::damage(battle, object, None, percent))
        },
    );
    table.event(
        "<object> is destroyed [by <house>]",
        "Event 7 needs the attacker.",
        |world, (object, attacker): (Name, Option<Name>)| {
            let attacker = world.cause(attacker)?;
            world.befall(&object, |battle, object| happenings::destroy(battle, object, attacker))
        },
    );
    table.event(
        "<object> is sold",
        "It counts as destroyed, but not as lost.",
        |world, object: Name| world.befall(&object, happenings::sell),
    );
}

fn visits_and_offers(table: &mut Table) {
    table.event(
        "<object> is captured by <house>",
        "It counts as entered and as destroyed.",
        |world, (object, captor): (Name, Name)| {
            let captor = world.house(&captor)?;
            world.befall(&object, |battle, object| happenings::capture(battle, object, captor))
        },
    );
    table.event(
        "<object> <captures|infiltrates> <building>",
        "An engineer or a spy, which is used up.",
        |world, (agent, verb, building): (Name, Name, Name)| {
            let building = world.object(&building)?;
            world.befall(&agent, |battle, agent| {
                happenings::go_into(battle, agent, building, verb == "captures")
            })
        },
    );
    table.event(
        "<object> enters <object>",
        "A transport or a building, whose tag is offered event 1.",
        |world, (visitor, object): (Name, Name)| {
            let visitor = world.object(&visitor)?;
            let owner = world.field.objects[&visitor].owner;
            world.befall(&object, |battle, object| {
                happenings::offer(battle, object, &["entered_by"], Some(owner))
            })
        },
    );
    table.event(
        "<object> is <selected|discovered>",
        "By the player. Discovering an object discovers its house.",
        |world, (name, event): (Name, Name)| {
            let object = world.object(&name)?;
            world.field.house(world.field.objects[&object].owner).is_discovered |=
                event == "discovered";
            world.befall(&name, |battle, object| happenings::offer(battle, object, &[&event], None))
        },
    );
    table.event(
        "<object> picks up a crate",
        "Its tag hears of it at once, and the general list on its next pass.",
        |world, object: Name| {
            world.befall(&object, |battle, object| {
                happenings::offer(battle, object, &["picked_crate"], None);
                battle.call(ports::CratePicked {});
            })
        },
    );
    table.event(
        "<object> gets event <event> [by <house>] [about <subject>]",
        "Offers any event to an object's tag.",
        |world, (object, event, cause, subject): (Name, Name, Option<Name>, Option<Name>)| {
            let (event, cause, subject) =
                (world.event(&event)?, world.cause(cause)?, world.subject(subject));
            world.befall(&object, |battle, object| {
                happenings::offer_numbered(battle, object, event, cause, subject)
            })
        },
    );
}
