//! The lobby, the rules, variables, light, zones and bridges.

use trigc_diagnostics::quote;
use trigc_runtime::Entity;
use trigc_runtime::hosts::ini as ports;

use super::{Name, Table};
use crate::ini::field::Class;
use crate::ini::ground::{Movers, Patch};
use crate::ini::happenings;
use crate::ini::holes::{Place, Setting};

pub(super) fn setting(table: &mut Table) {
    table.setup(
        "difficulty is <easy|normal|hard>",
        "The default is normal.",
        |world, level: Name| {
            world.field.difficulty =
                ["easy", "normal", "hard"].iter().take_while(|name| **name != level).count() as i64;
            Ok(())
        },
    );
    table.setup(
        "player <n> picks <country>",
        "In multiplayer. The house is called `player1`, and so on.",
        |world, (number, country): (i64, Name)| {
            let house_type = world.house_type(&country)?;
            if world.field.has_placed_objects() {
                return Err("the lobby comes before any line about an object".into());
            }
            let player = world
                .field
                .houses
                .iter_mut()
                .find(|house| house.start.is_some_and(|start| start + 1 == number));
            player
                .ok_or_else(|| {
                    format!("there is no player {number} in a lobby; see the `players` line")
                })?
                .house_type = house_type;
            Ok(())
        },
    );
    table.setup("type <new-type> is <class> [number <index>]", "What the rules would say of a type: `building`, `vehicle`, `infantry`, `aircraft` or `ship`, and its place in their list.", |world, (name, class, index): (Name, Class, Option<i64>)| {
        world.describe(&name, |kind| (kind.class, kind.index) = (class, index.or(kind.index)))
    });
    table.setup(
        "type <type> is insignificant",
        "It does not count among what a house has left.",
        |world, name: Name| world.describe(&name, |kind| kind.is_insignificant = true),
    );
    table.setup("type <new-type> is a factory", "It produces something.", |world, name: Name| {
        world.describe(&name, |kind| (kind.class, kind.is_factory) = (Class::Building, true))
    });
    table.change(
        "type <type> moves as <zone>",
        "Its `MovementZone=`. The default is `Normal`, `Infantry` or `Fly`.",
        |world, (name, zone): (Name, Name)| {
            world.describe(&name, |kind| kind.movement_zone = Some(zone))
        },
    );
    table.change(
        "type <type> has no movement zone",
        "It enters every zone wherever it moves.",
        |world, name: Name| world.describe(&name, |kind| kind.movement_zone = Some(Name::new())),
    );
    table.change(
        "<local|global> <variable> is <value>",
        "By number, or a local by name. The value is `set`, `clear` or a number.",
        |world, (scope, name, setting): (Name, Name, Setting)| {
            let ports::Variable { is_global, index } = world.variable(&scope, &name)?;
            let write = ports::SetVariable {
                is_global,
                index,
                value: if let Setting::Number(number) = setting { number } else { 1 },
            };
            match world.game {
                Some(_) => world.battle()?.call(write),
                None => world.starting_variables.push(write),
            }
            Ok(())
        },
    );
    table.change("light is <level>", "The ambient light, in hundredths.", |world, level: u32| {
        (world.field.light.level, world.field.light.wanted, world.field.quiet_frames) =
            (level.into(), level.into(), 0);
        Ok(())
    });
}

pub(super) fn ground(table: &mut Table) {
    table.change("zone <name> covers <corner> [to <corner>] [for <classes...>]", "A rectangle of cells belongs to a zone, for all movers or for some. A later line wins, and every other cell is in the zone `rest`.", |world, (zone, one, other, movers): (Name, Place, Option<Place>, Vec<Name>)| {
        let corners = [world.cell(one)?, world.cell(other.unwrap_or(one))?];
        let zone = world.zone(&zone).unwrap_or(zone);
        world.field.ground.patches.push(Patch { zone, corners, movers: Movers(movers) });
        world.once_begun(happenings::check_movement_zones)
    });
    table.change(
        "zone <name> joins <name> [for <classes...>]",
        "Movers can get from one to the other.",
        |world, (one, other, movers): (Name, Name, Vec<Name>)| {
            world.join(None, [one, other], movers)
        },
    );
    table.change(
        "bridge <name> at <place> joins <zone> and <zone>",
        "A way between two zones that can be broken.",
        |world, (name, place, one, other): (Name, Place, Name, Name)| {
            world.join(Some((name, world.cell(place)?)), [one, other], Vec::new())
        },
    );
    table.event(
        "bridge <name> is <destroyed|repaired>",
        "Its fall is offered to the tag on its cell.",
        |world, (name, fate): (Name, Name)| {
            let is_known =
                happenings::set_bridges(&mut world.battle()?, fate == "destroyed", |known, _| {
                    known.eq_ignore_ascii_case(&name)
                });
            if is_known {
                Ok(())
            } else {
                Err(format!("there is no bridge {}", quote(name)).into())
            }
        },
    );
    table.event(
        "cell <place> gets event <event> [by <house>]",
        "Offers any event, by name or number, to a cell's tag.",
        |world, (place, event, cause): (Place, Name, Option<Name>)| {
            let (cell, event, position) = (
                world.cell(place)?.0,
                world.event(&event)?,
                happenings::position(world.cause(cause)?),
            );
            world.battle()?.call(ports::OfferToCell {
                cell,
                event,
                object: Entity::default(),
                position,
            });
            Ok(())
        },
    );
}
