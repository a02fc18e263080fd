//! Rarer things that the game tells a tag of, and that change nothing in this stand-in game.

use trigc_diagnostics::bytes_of;
use trigc_runtime::Entity;
use trigc_runtime::hosts::ini as ports;
use trigc_scenario::Outcome;

use super::{Name, Table};
use crate::ini::holes::Place;
use crate::ini::{IniWorld, happenings};

type ByHouse = (Name, Option<Name>);

pub(super) fn places(table: &mut Table) {
    table.event(
        "the bridge at <place> falls",
        "Its cell's tag hears of it, whether or not a `bridge` line declares it.",
        |world, place: Place| world.offer_to_cell(place, "bridge_destroyed", None),
    );
    table.event(
        "a spy disguised as <disguise> enters <place>",
        "The disguise is a house, or an infantry type's number.",
        |world, (disguise, place): (Name, Place)| {
            let event =
                if disguise.parse::<u32>().is_ok() { "spy_as_infantry" } else { "spy_as_house" };
            let house = (event == "spy_as_house").then_some(disguise);
            world.offer_to_cell(place, event, house)
        },
    );
    table.event(
        "<house> <fires|stops> superweapon <which> [near <place>]",
        "For Ares. It goes by its number, or by its name if a place is given.",
        |world, (house, verb, which, place): (Name, Name, Name, Option<Place>)| {
            let event = match (&*verb, place) {
                ("stops", _) => "superweapon_stopped",
                (_, None) => "superweapon_fired",
                (_, Some(_)) => "superweapon_near_waypoint",
            };
            let (owner, event) = (world.house(&house)? as i64, world.event(event)?);
            let subject =
                world.stage.unit.symbol(bytes_of(&which.to_ascii_uppercase())).unwrap_or_default();
            world.battle()?.call(ports::OfferToHouse {
                owner,
                event,
                object: Entity::default(),
                position: -1,
                subject,
            });
            Ok(())
        },
    );
}

pub(super) fn objects(table: &mut Table) {
    table.event("<object> spots an enemy", "In its spotlight.", |world, it: Name| {
        world.mishap((it, None), &["spotlight", "spotlight_repeating"])
    });
    table.event("<object> is paralyzed", "For Firestorm.", |world, it: Name| {
        world.mishap((it, None), &["paralyzed"])
    });
    table.event("<object> gets a limpet drone", "For Firestorm.", |world, it: Name| {
        world.mishap((it, None), &["limpet_attached"])
    });
    table.event("<object> is hit by an emp [of <house>]", "For Ares.", |world, it: ByHouse| {
        world.mishap(it, &["under_emp_by", "under_emp"])
    });
    table.event("<object> recovers from an emp [of <house>]", "For Ares.", |world, it: ByHouse| {
        world.mishap(it, &["emp_removed_by", "emp_removed"])
    });
    table.event("<object> loses its driver [to <house>]", "For Ares.", |world, it: ByHouse| {
        world.mishap(it, &["driver_killed_house", "driver_killed"])
    });
    table.event(
        "<object> is taken [by <house>]",
        "For Ares: a driver gets into it.",
        |world, it: ByHouse| world.mishap(it, &["vehicle_taken_house", "vehicle_taken"]),
    );
    table.event("<object> is abducted [by <house>]", "For Ares.", |world, it: ByHouse| {
        world.mishap(it, &["abducted_house", "abducted"])
    });
    table.event("<object> abducts a unit [of <house>]", "For Ares.", |world, it: ByHouse| {
        world.mishap(it, &["abducts_from", "abducts"])
    });
    table.event(
        "<object> takes apart <type>",
        "For Ares: it reverse-engineers a unit.",
        |world, it: (Name, Name)| {
            world.mishap_with(it, &["reverse_engineers_type", "reverse_engineers"])
        },
    );
    table.event("<object> loses its shield", "For Phobos.", |world, it: Name| {
        world.mishap((it, None), &["shield_broken"])
    });
    table.event(
        "<object> comes under the effect <name>",
        "For Phobos.",
        |world, it: (Name, Name)| world.mishap_with(it, &["attached_is_under_attached_effect"]),
    );
}

impl IniWorld {
    fn offer_to_cell(&mut self, place: Place, event: &str, house: Option<Name>) -> Outcome {
        let (cell, event, position) =
            (self.cell(place)?.0, self.event(event)?, happenings::position(self.cause(house)?));
        self.battle()?.call(ports::OfferToCell {
            cell,
            event,
            object: Entity::default(),
            position,
        });
        Ok(())
    }

    /// It is refused where the engine lacks the first of `events`.
    fn mishap(&mut self, (object, house): ByHouse, events: &[&str]) -> Outcome {
        let (_, cause) = (self.event(events[0])?, self.cause(house)?);
        self.befall(&object, |battle, object| happenings::offer(battle, object, events, cause))
    }

    fn mishap_with(&mut self, (object, name): (Name, Name), events: &[&str]) -> Outcome {
        let events = events.iter().map(|it| self.event(it)).collect::<Outcome<Vec<_>>>()?;
        let subject =
            self.stage.unit.symbol(bytes_of(&name.to_ascii_uppercase())).unwrap_or_default();
        self.befall(&object, |battle, object| {
            events
                .into_iter()
                .for_each(|it| happenings::offer_numbered(battle, object, it, None, subject));
        })
    }
}
