//! The stand-in game's answers to a map's questions, and the actions that change it.
//!
//! Sights, sounds and orders to the computer change nothing here, and only appear in the trace.

use trigc_diagnostics::text;
use trigc_runtime::hosts::ini as ports;
use trigc_runtime::{Entity, Linker, Symbol};

use super::field::{Class, Field, House, Object, ObjectType, Verdict};
use super::ground::Cell;
use super::happenings::hand_over;
use super::{Battle, happenings, teams};

/// "Comes near" reaches this many cells.
const NEAR: i64 = 5;
const FRAMES_PER_MINUTE: f32 = 900.0;

pub(super) fn linker() -> Linker<Field> {
    let mut linker = Linker::<Field>::new(ports::INTERFACE);
    ground_queries(&mut linker);
    house_queries(&mut linker);
    verdicts(&mut linker);
    arrivals(&mut linker);
    attached(&mut linker);
    houses_and_weather(&mut linker);
    linker
}

fn ground_queries(linker: &mut Linker<Field>) {
    linker
        .define(|cx, _: ports::Difficulty| cx.host.difficulty)
        .define(|cx, _: ports::Light| cx.host.light.level)
        .define(|cx, it: ports::IsOutsidePlay| cx.host.ground.is_outside_play(Cell(it.cell)))
        .define(|cx, it: ports::SameZone| {
            cx.host.ground.connects(it.movement_zone, Cell(it.from), Cell(it.to))
        })
        .define(|cx, it: ports::IsNearWaypoint| {
            let waypoint = cx.host.ground.waypoint(it.waypoint);
            cx.host
                .objects
                .get(&it.object)
                .is_some_and(|object| object.cell.is_within(NEAR, waypoint))
        })
        .define(|cx, it: ports::TakeTag| {
            let holder = cx.host.objects.get_mut(&it.object).filter(|object| object.tag == it.tag);
            holder.map(|object| object.tag = Entity::default()).is_some()
        })
        .define(|cx, it: ports::TypeCount| {
            let name = text(cx.unit().symbol_name(it.name));
            cx.host.houses.iter().filter_map(|house| house.owned.get(&*name)).sum()
        })
        .define(|cx, it: ports::TypeCountAt| count_at(cx, it.waypoint, Some(it.name)))
        .define(|cx, it: ports::ObjectIs| object_is(cx, it.object, it.position, Some(it.name)))
        // The rules' target lists are not known here, so any type counts.
        .define(|cx, it: ports::ListedCountAt| count_at(cx, it.waypoint, None))
        .define(|cx, it: ports::ObjectIsListed| object_is(cx, it.object, it.position, None));
}

fn is_of_type(battle: &Battle, object: &Object, name: Option<Symbol>) -> bool {
    name.is_none_or(|name| text(battle.unit().symbol_name(name)) == object.kind.name)
}

fn object_is(battle: &Battle, object: Entity, position: i64, name: Option<Symbol>) -> bool {
    battle.host.objects.get(&object).is_some_and(|object| {
        is_of_type(battle, object, name) && [-1, object.owner as i64].contains(&position)
    })
}

fn count_at(battle: &Battle, waypoint: i64, name: Option<Symbol>) -> i64 {
    let cell = battle.host.ground.waypoint(waypoint);
    battle.host.select(|object| object.cell == cell && is_of_type(battle, object, name)).len()
        as i64
}

fn house_queries(linker: &mut Linker<Field>) {
    fn of(battle: &Battle, house: i64, read: impl FnOnce(&House) -> i64) -> i64 {
        battle.host.numbered(house).map_or(0, read)
    }
    fn last(battle: &Battle, house: i64, class: Class) -> i64 {
        battle.host.numbered(house).and_then(|house| house.last_built[class as usize]).unwrap_or(-1)
    }
    fn owned(battle: &Battle, house: i64, name: &str) -> i64 {
        of(battle, house, |house| house.owned.get(name).copied().unwrap_or(0))
    }
    linker
        .define(|cx, it: ports::HousePosition| happenings::position(cx.host.position_of(it.house)))
        .define(|cx, it: ports::HouseNumber| {
            usize::try_from(it.position)
                .ok()
                .and_then(|position| cx.host.number_of(position))
                .unwrap_or(-1)
        })
        .define(|cx, it: ports::IsDiscovered| of(cx, it.house, |house| house.is_discovered.into()))
        .define(|cx, it: ports::UnitCount| of(cx, it.house, House::units))
        .define(|cx, it: ports::BuildingCount| of(cx, it.house, House::buildings))
        .define(|cx, it: ports::HoldingCount| {
            of(cx, it.house, |house| house.units() + house.buildings())
        })
        .define(|cx, it: ports::NavalCount| {
            of(cx, it.house, |house| house.counts[Class::Ship as usize])
        })
        .define(|cx, it: ports::LandCount| of(cx, it.house, House::land_units))
        .define(|cx, it: ports::FactoryCount| of(cx, it.house, |house| house.factories))
        .define(|cx, it: ports::Credits| of(cx, it.house, |house| house.credits))
        .define(|cx, it: ports::PowerSurplus| of(cx, it.house, |house| house.power))
        .define(|cx, it: ports::BuildingsLost| of(cx, it.house, |house| house.buildings_lost))
        .define(|cx, it: ports::UnitsLost| of(cx, it.house, |house| house.units_lost))
        .define(|cx, it: ports::LastBuilding| last(cx, it.house, Class::Building))
        .define(|cx, it: ports::LastVehicle| last(cx, it.house, Class::Vehicle))
        .define(|cx, it: ports::LastInfantry| last(cx, it.house, Class::Infantry))
        .define(|cx, it: ports::LastAircraft| last(cx, it.house, Class::Aircraft))
        .define(|cx, it: ports::BuildingsOfType| {
            of(cx, it.house, |house| house.buildings_by_index.get(&it.index).copied().unwrap_or(0))
        })
        .define(|cx, it: ports::OwnedCount| {
            owned(cx, it.house, &text(cx.unit().symbol_name(it.name)))
        })
        .define(|cx, it: ports::HasReverseEngineered| {
            of(cx, it.house, |house| {
                house.reverse_engineered.contains(&*text(cx.unit().symbol_name(it.name))).into()
            })
        });
}

/// The game only compares the house with the player's. The first verdict stands.
fn verdicts(linker: &mut Linker<Field>) {
    fn decide(battle: &mut Battle, house: i64, for_the_player: Verdict, otherwise: Verdict) {
        let field = &mut *battle.host;
        let player = field.houses.get(field.player);
        let is_player = player.is_some_and(|player| player.house_type == house)
            || field.position_of(house) == Some(field.player);
        field.verdict.get_or_insert(if is_player { for_the_player } else { otherwise });
    }
    linker
        .define(|cx, it: ports::WinnerIs| decide(cx, it.house, Verdict::Won, Verdict::Lost))
        .define(|cx, it: ports::LoserIs| decide(cx, it.house, Verdict::Lost, Verdict::Won))
        .define(|cx, _: ports::AnnounceWin| cx.host.announced = Some(Verdict::Won))
        .define(|cx, _: ports::AnnounceLose| cx.host.announced = Some(Verdict::Lost))
        .define(|cx, _: ports::LockInput| cx.host.is_input_locked = true)
        .define(|cx, _: ports::UnlockInput| cx.host.is_input_locked = false)
        // An end with no verdict is a win.
        .define(|cx, _: ports::ForceEnd| {
            cx.host.announced.get_or_insert(Verdict::Won);
            cx.host.has_ended = true;
        });
}

fn arrivals(linker: &mut Linker<Field>) {
    fn erect(battle: &mut Battle, house: i64, kind: ObjectType, waypoint: i64) {
        if let Some(owner) = battle.host.position_of(house) {
            let cell = battle.host.ground.waypoint(waypoint);
            battle
                .host
                .add(Object::new(ObjectType { class: Class::Building, ..kind }, owner, cell), None);
        }
    }
    linker
        .define(|cx, it: ports::CreateTeam| teams::create(cx, it.team))
        .define(|cx, it: ports::Reinforce| teams::reinforce(cx, it.team, None))
        .define(|cx, it: ports::ReinforceAt| teams::reinforce(cx, it.team, Some(it.waypoint)))
        .define(|cx, it: ports::ReinforceByChrono| teams::reinforce(cx, it.team, Some(it.waypoint)))
        .define(|cx, it: ports::DisbandTeam| {
            cx.host.teams_of(it.team).into_iter().for_each(|id| teams::disband(cx, id))
        })
        .define(|cx, it: ports::CreateBuilding| {
            erect(cx, it.owner, cx.host.type_named(&crate::spelt(&it.name)), it.waypoint)
        })
        .define(|cx, it: ports::CreateBuildingAt| {
            erect(cx, it.house, cx.host.type_numbered(Class::Building, it.building), it.waypoint)
        });
}

fn attached(linker: &mut Linker<Field>) {
    fn each(
        battle: &mut Battle,
        tag: Entity,
        only_buildings: bool,
        act: impl Fn(&mut Battle, Entity),
    ) {
        let holders = battle.host.select(|object| {
            object.tag == tag && (!only_buildings || object.kind.class == Class::Building)
        });
        holders.into_iter().for_each(|object| act(battle, object));
    }
    fn switch(battle: &mut Battle, tag: Entity, is_off: bool) {
        each(battle, tag, true, |battle, object| {
            battle.host.change(object, |object| object.is_switched_off = is_off)
        });
    }
    linker
        .define(|cx, it: ports::ChangeOwner| {
            each(cx, it.tag, false, |cx, object| hand_over(cx, object, it.house))
        })
        .define(|cx, it: ports::DestroyAttached| {
            each(cx, it.tag, false, |cx, object| happenings::destroy(cx, object, None));
            happenings::set_bridges(cx, true, |_, cell| cell == Cell(it.cell));
        })
        .define(|cx, it: ports::SellAttached| each(cx, it.tag, true, happenings::sell))
        .define(|cx, it: ports::RemoveAttached| each(cx, it.tag, false, happenings::remove))
        .define(|cx, it: ports::PowerOffAttached| switch(cx, it.tag, true))
        .define(|cx, it: ports::PowerOnAttached| switch(cx, it.tag, false));
}

fn houses_and_weather(linker: &mut Linker<Field>) {
    fn each(
        battle: &mut Battle,
        house: i64,
        wanted: fn(Class) -> bool,
        act: impl Fn(&mut Battle, Entity),
    ) {
        let owner = battle.host.position_of(house);
        battle
            .host
            .select(|object| Some(object.owner) == owner && wanted(object.kind.class))
            .into_iter()
            .for_each(|object| act(battle, object));
    }
    fn wreck(battle: &mut Battle, house: i64, wanted: fn(Class) -> bool) {
        each(battle, house, wanted, |battle, object| happenings::destroy(battle, object, None));
    }
    fn adjust(battle: &mut Battle, house: i64, change: impl FnOnce(&mut House)) {
        if let Some(position) = battle.host.position_of(house) {
            change(battle.host.house(position));
        }
    }
    linker
        .define(|cx, it: ports::ChangeOwnerAll| {
            each(cx, it.owner, |_| true, |cx, object| hand_over(cx, object, it.house))
        })
        .define(|cx, it: ports::FireSale| {
            each(cx, it.house, |class| class == Class::Building, happenings::sell)
        })
        .define(|cx, it: ports::DefeatHouse| wreck(cx, it.house, |_| true))
        .define(|cx, it: ports::DestroyAll| wreck(cx, it.house, |_| true))
        .define(|cx, it: ports::DestroyBuildings| {
            wreck(cx, it.house, |class| class == Class::Building)
        })
        .define(|cx, it: ports::DestroyLandUnits| {
            wreck(cx, it.house, |class| !matches!(class, Class::Building | Class::Ship))
        })
        .define(|cx, it: ports::DestroyNavalUnits| {
            wreck(cx, it.house, |class| class == Class::Ship)
        })
        .define(|cx, it: ports::GiveCredits| {
            adjust(cx, it.house, |house| {
                house.credits = house.credits.saturating_add(it.value).max(0)
            })
        })
        .define(|cx, it: ports::AddAuxPower| {
            adjust(cx, it.house, |house| house.power = house.power.saturating_add(it.value))
        })
        .define(|cx, it: ports::ResizePlayableArea| cx.host.ground.resize([it.x, it.y, it.w, it.h]))
        .define(|cx, it: ports::LightLevel| cx.host.light.wanted = it.value.max(0))
        .define(|cx, it: ports::LightStep| cx.host.light.step = (it.value * 100.0) as i64)
        .define(|cx, it: ports::LightRate| {
            cx.host.light.period = (it.value * FRAMES_PER_MINUTE).ceil() as i64
        });
}
