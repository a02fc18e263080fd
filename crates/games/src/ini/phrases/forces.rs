//! Teams and houses.

use std::collections::BTreeSet;

use trigc_diagnostics::quote;
use trigc_runtime::Entity;
use trigc_runtime::hosts::ini as ports;

use super::{Name, Table};
use crate::ini::field::{Class, Object};
use crate::ini::holes::Place;
use crate::ini::{happenings, scripts, teams};

pub(super) fn teams(table: &mut Table) {
    table.event(
        "team <team> is created",
        "As the computer would build it, or what a Create Team still waits for. A team goes by its id or its name.",
        |world, name: Name| {
            let team = world.team(&name)?;
            if !world.complete(team)? {
teams::reinforce(&mut world.battle()?, team, None);
}
            Ok(())
        },
    );
    table.event(
        "team <team> gets its missing members",
        "The same, but only for a team that a Create Team has left waiting.",
        |world, name: Name| match world.complete(world.team(&name)?)? {
            true => Ok(()),
            false => Err(format!("no team {} waits for members", quote(name)).into()),
        },
    );
    table.event(
        "team <team> moves to <place>",
        "Each member in turn.",
        |world, (name, place): (Name, Place)| {
            let cell = world.cell(place)?;
            world
                .each_member(&name, |battle, member| happenings::reach(battle, member, cell, false))
        },
    );
    table.event(
        "team <team> is destroyed [by <house>]",
        "Each member in turn.",
        |world, (name, attacker): (Name, Option<Name>)| {
            let attacker = world.cause(attacker)?;
            world.each_member(&name, |battle, member| happenings::destroy(battle, member, attacker))
        },
    );
    table.event(
        "team <team> leaves the map",
        "Its members are gone, and the general list hears of it.",
        |world, name: Name| {
            let team = world.standing_team(&name)?;
            let members = world.field.members(team);
            teams::leave_the_map(&mut world.battle()?, team, members);
            Ok(())
        },
    );
    table.event(
        "team <team> runs its script",
        "The steps that set and clear variables, in order.",
        |world, name: Name| {
            let team = world.standing_team(&name)?;
            let battle = &mut world.battle()?;
            battle.host.team_types[&team]
                .writes
                .clone()
                .into_iter()
                .for_each(|write| battle.call(write));
            Ok(())
        },
    );
}

pub(super) fn scripts(table: &mut Table) {
    table.change("teams follow their scripts", "From now on. They walk a cell a second in straight lines, and wait at a step that needs combat.", |world, ()| {
world.field.all_follow_scripts = true;
Ok(())
});
    table.change(
        "team <team> follows its script",
        "The same, for the teams of one type.",
        |world, name: Name| {
            let team = world.team(&name)?;
            world.field.script_followers.push(team);
            Ok(())
        },
    );
    table.event(
        "team <team> finishes its step",
        "The attack or the like at which its script waits.",
        |world, name: Name| {
            let mut teams = world.field.teams_of(world.team(&name)?).into_iter();
            let team = teams.find(|&id| scripts::is_fighting(&world.field, id));
            let team = team
                .ok_or_else(|| format!("no team {} is at a step that needs combat", quote(name)))?;
            scripts::finish_step(&mut world.battle()?, team);
            Ok(())
        },
    );
}

pub(super) fn sweeps(table: &mut Table) {
    fn at_least_one(count: usize) -> trigc_scenario::Outcome {
        if count > 0 { Ok(()) } else { Err("no such object is on the battlefield now".into()) }
    }
    table.event(
        "everything of type <type> [of <house>] is destroyed [by <house>]",
        "Each in turn.",
        |world, (name, owner, attacker): (Name, Option<Name>, Option<Name>)| {
            world.standing(&name)?;
            let owner = world.cause(owner)?;
            at_least_one(world.destroy_all(attacker, |object| {
                object.kind.name.eq_ignore_ascii_case(&name)
                    && owner.is_none_or(|it| it == object.owner)
            })?)
        },
    );
    table.event(
        "everything tagged <tag> is destroyed [by <house>]",
        "Each in turn, and the members of teams that have the tag too.",
        |world, (name, attacker): (Name, Option<Name>)| {
            let tag = world.tag(&name)?;
            let instances = world.field.objects.values().map(|object| object.tag);
            let mut instances: BTreeSet<_> = instances.collect();
            let battle = &mut world.battle()?;
            instances.retain(|&instance| battle.call(ports::IsTag { instance, tag }));
            at_least_one(world.destroy_all(attacker, |object| instances.contains(&object.tag))?)
        },
    );
}

pub(super) fn houses(table: &mut Table) {
    table.change(
        "<house> has <n> credits",
        "A house goes by its name or its type's.",
        |world, (house, credits): (Name, i64)| {
            world.adjust(&house, |house| house.credits = credits)
        },
    );
    table.change(
        "<house> has <n> spare power",
        "Below zero it is low on power.",
        |world, (house, power): (Name, i64)| {
            world.field.place_objects(&world.stage.unit);
            world.adjust(&house, |house| house.power = power)
        },
    );
    table.change(
        "house <house> is discovered",
        "The player has seen something of it.",
        |world, house: Name| world.adjust(&house, |house| house.is_discovered = true),
    );
    table.change(
        "<house> reverse-engineers <type>",
        "For Ares.",
        |world, (house, name): (Name, Name)| {
            world.adjust(&house, |house| {
                _ = house.reverse_engineered.insert(name.to_ascii_uppercase())
            })
        },
    );
    table.event(
        "<house> builds <class> number <index> [called <name>]",
        "By its place in the rules' list.",
        |world, (house, class, index, name): (Name, Class, i64, Option<Name>)| {
            world.build(&house, world.field.type_numbered(class.list(), index), None, name)
        },
    );
    table.event(
        "<house> builds <type> [at <place>] [called <name>]",
        "Events know a type by number, so give the rules or a `type` line.",
        |world, (house, kind, place, name): (Name, Name, Option<Place>, Option<Name>)| {
            world.build(&house, world.field.type_named(&kind), place, name)
        },
    );
    table.event(
        "<house> loses all <units|buildings|objects> [to <house>]",
        "Each is destroyed in turn.",
        |world, (house, what, attacker): (Name, Name, Option<Name>)| {
            let owner = world.house(&house)?;
            let is_meant = |object: &Object| {
                what == "objects" || (object.kind.class == Class::Building) == (what == "buildings")
            };
            world
                .destroy_all(attacker, |object| object.owner == owner && is_meant(object))
                .map(drop)
        },
    );
    table.event(
        "house <house> gets event <event> [by <house>] [about <subject>]",
        "Offers any event to a house's list.",
        |world, (house, event, cause, subject): (Name, Name, Option<Name>, Option<Name>)| {
            let (owner, event, subject) =
                (world.house(&house)? as i64, world.event(&event)?, world.subject(subject));
            let position = happenings::position(world.cause(cause)?);
            world.battle()?.call(ports::OfferToHouse {
                owner,
                event,
                object: Entity::default(),
                position,
                subject,
            });
            Ok(())
        },
    );
}
