//! What can happen to an object, and the offers that the game makes when it does.

use trigc_diagnostics::quote;
use trigc_runtime::hosts::ini as ports;
use trigc_runtime::{Entity, Symbol};

use super::field::{Class, FULL_HEALTH, Object, ObjectType};
use super::ground::Cell;
use super::{Battle, teams};
use trigc_scenario::Outcome;

/// The house behind what happens, by position, if any is.
pub(super) type Cause = Option<usize>;

pub(super) fn position(cause: Cause) -> i64 {
    cause.map_or(-1, |position| position as i64)
}

pub(super) fn attach_waiting_tags(battle: &mut Battle) {
    for (object, tag) in std::mem::take(&mut battle.host.waiting_tags) {
        let tag = battle.call(ports::SharedTag { tag });
        give_tag(battle, object, tag);
    }
}

pub(super) fn give_tag(battle: &mut Battle, object: Entity, tag: Entity) {
    let Some(object) = battle.host.objects.get_mut(&object) else { return };
    let old = std::mem::replace(&mut object.tag, tag);
    battle.call(ports::Detach { tag: old });
    battle.call(ports::Attach { tag });
}

/// Offers each of `events` that this engine has to whatever tag the object holds by then.
pub(super) fn offer(battle: &mut Battle, object: Entity, events: &[&str], cause: Cause) {
    for name in events {
        if let Some(&event) = battle.host.events.get(*name) {
            offer_numbered(battle, object, event, cause, Symbol::default());
        }
    }
}

pub(super) fn offer_numbered(
    battle: &mut Battle,
    object: Entity,
    event: i64,
    cause: Cause,
    subject: Symbol,
) {
    if let Some(tag) = battle.host.objects.get(&object).map(|object| object.tag) {
        battle.call(ports::Offer { tag, event, object, position: position(cause), subject });
    }
}

pub(super) fn reach(battle: &mut Battle, object: Entity, cell: Cell, under_bridge: bool) {
    let Some(mover) = battle.host.objects.get_mut(&object) else { return };
    (mover.cell, mover.is_as_placed) = (cell, false);
    let Object { kind, owner, is_cloaked: cloaked, is_flying: flying, .. } = mover.clone();
    let movement_zone = movement_zone_of(battle, &kind);
    battle.host.quiet_frames = 0;
    battle.call(ports::EnterCell {
        object,
        position: owner as i64,
        cell: cell.0,
        movement_zone,
        cloaked,
        flying,
        under_bridge,
    });
    offer(battle, object, &["near_waypoint"], None);
}

fn movement_zone_of(battle: &mut Battle, kind: &ObjectType) -> i64 {
    let usual = match kind.class {
        Class::Infantry => "Infantry",
        Class::Aircraft => "Fly",
        Class::Building | Class::Vehicle | Class::Ship => "Normal",
    };
    let current = battle.host.types.get(&kind.name).and_then(|kind| kind.movement_zone.clone());
    let name = current.unwrap_or(usual.into());
    let number = battle.call(ports::MovementZone { name: name.as_str().into() });
    battle.host.ground.movement_zones.insert(number, name);
    number
}

/// A misspelt name after `for` would silently hold for nobody.
pub(super) fn check_movement_zones(battle: &mut Battle) -> Outcome {
    let mut names = battle.host.ground.named_movers().into_iter();
    match names.find(|name| battle.call(ports::MovementZone { name: name.as_str().into() }) < 0) {
        Some(name) => Err(format!("this engine has no movement zone {}", quote(name)).into()),
        None => Ok(()),
    }
}

/// Brings an object down to `percent` of its full health, which may be no lower than before.
pub(super) fn damage(battle: &mut Battle, object: Entity, attacker: Cause, percent: Option<u32>) {
    let Some(victim) = battle.host.objects.get_mut(&object) else { return };
    let (before, owner, is_building) =
        (victim.health, victim.owner, victim.kind.class == Class::Building);
    let after = percent
        .map_or(before - 1, |percent| FULL_HEALTH * i64::from(percent) / 100)
        .min(before)
        .max(1);
    victim.health = after;
    let marks = [
        (FULL_HEALTH - 1, "first_damage"),
        (FULL_HEALTH / 2, "half_health"),
        (FULL_HEALTH / 4, "quarter_health"),
    ];
    for (_, event) in marks.into_iter().filter(|&(mark, _)| before > mark && after <= mark) {
        if attacker.is_some() {
            offer(battle, object, &[&format!("{event}_combat")], attacker);
        }
        offer(battle, object, &[event], attacker);
    }
    if attacker.is_some() {
        offer(
            battle,
            object,
            &["attacked", "attacked_by", "attacked_by_anything", "attacked_by_anything_house"],
            attacker,
        );
        if let Some(&event) = battle.host.events.get("attacked").filter(|_| is_building) {
            let (position, subject) = (position(attacker), Symbol::default());
            battle.call(ports::OfferToHouse {
                owner: owner as i64,
                event,
                object: Entity::default(),
                position,
                subject,
            });
        }
    }
}

pub(super) fn destroy(battle: &mut Battle, object: Entity, attacker: Cause) {
    if attacker.is_some() {
        offer(
            battle,
            object,
            &[
                "attacked",
                "attacked_by_anything",
                "attacked_by_anything_house",
                "killed_by_attacker",
                "destroyed_by_house",
            ],
            attacker,
        );
    }
    offer(battle, object, &["destroyed", "destroyed_not_infiltrating"], attacker);
    count_as_lost(battle, object);
    remove(battle, object);
}

pub(super) fn sell(battle: &mut Battle, object: Entity) {
    offer(battle, object, &["destroyed", "destroyed_not_infiltrating"], None);
    remove(battle, object);
}

pub(super) fn capture(battle: &mut Battle, object: Entity, captor: usize) {
    offer(battle, object, &["entered_by", "destroyed", "destroyed_not_infiltrating"], Some(captor));
    count_as_lost(battle, object);
    battle.host.change(object, |object| object.owner = captor);
}

/// An engineer or a spy is used up inside a building. An engineer's tag may pass to what it takes.
pub(super) fn go_into(battle: &mut Battle, agent: Entity, building: Entity, captures: bool) {
    let Some(&Object { owner, tag, .. }) = battle.host.objects.get(&agent) else { return };
    if captures {
        capture(battle, building, owner);
        if battle.call(ports::Transfers { tag }) {
            give_tag(battle, building, tag);
            give_tag(battle, agent, Entity::default());
        }
    } else {
        offer(battle, building, &["entered_by", "spied"], Some(owner));
    }
    offer(battle, agent, &["destroyed"], None);
    remove(battle, agent);
}

pub(super) fn build(
    battle: &mut Battle,
    owner: usize,
    kind: ObjectType,
    cell: Cell,
    name: Option<String>,
) {
    battle.host.house(owner).last_built[kind.class.list() as usize] = kind.index;
    battle.host.add(Object::new(kind, owner, cell), name);
}

/// Takes an object off the field with no offer. It still counts as a holder of its tag.
pub(super) fn remove(battle: &mut Battle, object: Entity) {
    if let Some(team) = battle.host.take(object).and_then(|object| object.team) {
        teams::lose_member(battle, team, object);
    }
}

pub(super) fn hand_over(battle: &mut Battle, object: Entity, house: i64) {
    if let Some(owner) = battle.host.position_of(house) {
        battle.host.change(object, |object| object.owner = owner);
    }
}

fn count_as_lost(battle: &mut Battle, object: Entity) {
    let Some((owner, class)) =
        battle.host.objects.get(&object).map(|object| (object.owner, object.kind.class))
    else {
        return;
    };
    let house = battle.host.house(owner);
    *if class == Class::Building { &mut house.buildings_lost } else { &mut house.units_lost } += 1;
}

/// Breaks or mends every bridge that `is_meant`, and tells whether there was one.
pub(super) fn set_bridges(
    battle: &mut Battle,
    is_broken: bool,
    is_meant: impl Fn(&str, Cell) -> bool,
) -> bool {
    let (mut is_known, mut fallen) = (false, Vec::new());
    for crossing in &mut battle.host.ground.crossings {
        if let Some((_, cell)) =
            crossing.bridge.as_ref().filter(|(name, cell)| is_meant(name, *cell))
        {
            fallen.extend((is_broken && !crossing.is_broken).then_some(*cell));
            (is_known, crossing.is_broken) = (true, is_broken);
        }
    }
    for (Cell(cell), event) in fallen
        .into_iter()
        .zip(battle.host.events.get("bridge_destroyed").copied().into_iter().cycle())
    {
        battle.call(ports::OfferToCell { cell, event, object: Entity::default(), position: -1 });
    }
    is_known
}
