//! The state of the battle: houses, what they hold, the light and the verdict.

use std::collections::{BTreeMap, BTreeSet};

use trigc_diagnostics::text;
use trigc_runtime::hosts::ini as ports;
use trigc_runtime::{Entity, Symbol, Text, Unit};

use super::ground::{Cell, Ground};
use super::teams::{Team, TeamId, TeamType};
use trigc_scenario::trace::{Action, Value};
use trigc_scenario::{Host, Outcome};

/// The two ways in which maps number the start positions.
const FIRST_STARTS: [i64; 2] = [50, 4475];
const START_POSITIONS: u32 = 8;
pub(super) const FULL_HEALTH: i64 = 256;

#[derive(Default)]
pub(crate) struct Field {
    pub(super) difficulty: i64,
    pub(super) house_types: Vec<ports::HouseTypes>,
    /// By position.
    pub(super) houses: Vec<House>,
    pub(super) player: usize,
    /// By upper-case name.
    pub(super) types: BTreeMap<String, ObjectType>,
    /// Those that stand, in order of age.
    pub(super) objects: BTreeMap<Entity, Object>,
    /// What scenarios call each object that there has been.
    pub(super) names: Vec<String>,
    /// Objects that were placed before the game could give them their tags.
    pub(super) waiting_tags: Vec<(Entity, Symbol)>,
    pub(super) team_types: BTreeMap<Symbol, TeamType>,
    pub(super) teams: BTreeMap<TeamId, Team>,
    pub(super) teams_founded: TeamId,
    /// Whether an object has turned up or come free since the waiting teams last looked.
    pub(super) has_new_recruits: bool,
    pub(super) all_follow_scripts: bool,
    pub(super) script_followers: Vec<Symbol>,
    pub(super) ground: Ground,
    /// The number of each event that can be offered, by name.
    pub(super) events: BTreeMap<String, i64>,
    pub(super) light: Light,
    /// What ends the mission as soon as nothing holds it back.
    pub(super) verdict: Option<Verdict>,
    pub(super) announced: Option<Verdict>,
    pub(super) has_ended: bool,
    pub(super) is_input_locked: bool,
    /// For how long nothing that an event may ask about has changed.
    pub(super) quiet_frames: u32,
    has_placed_objects: bool,
}

#[derive(Default)]
pub(super) struct House {
    pub name: String,
    pub house_type: i64,
    pub start: Option<i64>,
    pub is_human: bool,
    pub is_discovered: bool,
    pub credits: i64,
    pub power: i64,
    /// How many objects it has, by class and by type.
    pub counts: [i64; 5],
    pub owned: BTreeMap<String, i64>,
    pub buildings_by_index: BTreeMap<i64, i64>,
    pub factories: i64,
    pub buildings_lost: i64,
    pub units_lost: i64,
    /// The index of the type that it built last, by class.
    pub last_built: [Option<i64>; 5],
    pub reverse_engineered: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Class {
    Building,
    #[default]
    Vehicle,
    Infantry,
    Aircraft,
    Ship,
}

#[derive(Clone, Default)]
pub(super) struct ObjectType {
    pub name: String,
    pub class: Class,
    pub index: Option<i64>,
    /// `None` leaves it to the class.
    pub movement_zone: Option<String>,
    pub is_factory: bool,
    pub is_transport: bool,
    /// It does not count among what its house has left.
    pub is_insignificant: bool,
    pub deploys_into: Option<String>,
    pub power: i64,
}

#[derive(Clone)]
pub(super) struct Object {
    /// As it was when the object was made.
    pub kind: ObjectType,
    pub owner: usize,
    pub cell: Cell,
    pub health: i64,
    pub tag: Entity,
    pub team: Option<TeamId>,
    pub group: i64,
    /// By an ordinary team, and by one with `Autocreate=yes`.
    pub is_recruitable: [bool; 2],
    /// It stands where the map has put it.
    pub is_as_placed: bool,
    pub is_cloaked: bool,
    pub is_flying: bool,
    pub is_switched_off: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Won,
    Lost,
}

/// The ambient light, in hundredths, which moves towards `wanted` a step at a time.
pub(super) struct Light {
    pub level: i64,
    pub wanted: i64,
    pub step: i64,
    pub period: i64,
    frames_to_step: i64,
}

impl Field {
    pub(super) fn load(unit: &Unit, players: u32) -> Outcome<Self> {
        let map = unit.rows::<ports::Battlefield>().next().unwrap_or_default();
        let mut field = Self {
            difficulty: 1,
            house_types: unit.rows().collect(),
            ground: Ground::load(unit, &map),
            team_types: TeamType::load(unit),
            events: unit
                .rows::<ports::Events>()
                .map(|row| (row.name.to_string(), row.event))
                .collect(),
            light: Light { level: map.light, wanted: map.light, ..Light::default() },
            types: unit
                .rows()
                .map(|row| ObjectType::load(unit, row))
                .map(|kind| (kind.name.clone(), kind))
                .collect(),
            ..Self::default()
        };
        for row in unit.rows::<ports::TypeTraits>() {
            let name = |symbol| text(unit.symbol_name(symbol)).into_owned();
            field.types.entry(name(row.name)).and_modify(|kind| {
                kind.is_insignificant = row.insignificant;
                kind.deploys_into = Some(name(row.deploys_into)).filter(|it| !it.is_empty());
            });
        }
        if !map.campaign {
            field.seat_players(players)?;
        }
        field.player = usize::try_from(map.player).unwrap_or(0);
        field.houses.extend(unit.rows::<ports::Houses>().map(|row| House {
            name: crate::spelt(&row.name),
            house_type: row.house,
            credits: row.credits,
            is_human: row.human,
            ..House::default()
        }));
        Ok(field)
    }

    /// The players take the start positions and the playable types in order.
    fn seat_players(&mut self, players: u32) -> Outcome {
        if players > START_POSITIONS {
            return Err(format!("a map has room for {START_POSITIONS} players").into());
        }
        let playable = self.house_types.iter().filter(|kind| kind.playable).cycle();
        self.houses.extend((0..players.into()).zip(playable).map(|(start, kind)| House {
            name: format!("player{}", start + 1),
            house_type: kind.house,
            start: Some(start),
            is_human: true,
            credits: 10_000,
            ..House::default()
        }));
        Ok(())
    }

    /// Puts the map's objects on the field, once the lobby is settled.
    pub(super) fn place_objects(&mut self, unit: &Unit) {
        if std::mem::replace(&mut self.has_placed_objects, true) {
            return;
        }
        let mut placements = unit.rows::<ports::Placements>();
        for row in unit.rows::<ports::Objects>() {
            let placement = placements.next();
            let Some(owner) = self.position_of(row.house) else { continue };
            let mut kind = self.type_named(&text(unit.symbol_name(row.name)));
            if kind.class != Class::Ship {
                kind.class = Class::named(&text(unit.symbol_name(row.kind))).unwrap_or_default();
            }
            let mut object = Object {
                health: row.health,
                is_as_placed: true,
                ..Object::new(kind, owner, Cell(row.cell))
            };
            if let Some(it) = placement {
                (object.group, object.is_recruitable) =
                    (it.group, [it.recruitable, it.by_autocreate]);
            }
            let object = self.add(object, None);
            self.waiting_tags.extend((row.tag != Symbol::default()).then_some((object, row.tag)));
        }
        for owner in 0..self.houses.len() {
            if let Some(start) = self.houses[owner].start {
                self.add(
                    Object::new(self.type_named("MCV"), owner, self.ground.waypoint(start)),
                    None,
                );
            }
        }
    }

    /// Only the rules number the types.
    pub(super) fn has_rules(&self) -> bool {
        self.types.values().any(|kind| kind.index.is_some())
    }

    pub(super) fn has_placed_objects(&self) -> bool {
        self.has_placed_objects
    }

    /// The first house of a type, or the one at a start position.
    pub(super) fn position_of(&self, number: i64) -> Option<usize> {
        let is_at_start = |house: &House| {
            house
                .start
                .is_some_and(|start| FIRST_STARTS.iter().any(|first| first + start == number))
        };
        self.houses
            .iter()
            .position(is_at_start)
            .or_else(|| self.houses.iter().position(|house| house.house_type == number))
    }

    pub(super) fn number_of(&self, position: usize) -> Option<i64> {
        self.houses
            .get(position)
            .map(|house| house.start.map_or(house.house_type, |start| FIRST_STARTS[1] + start))
    }

    pub(super) fn numbered(&self, number: i64) -> Option<&House> {
        self.houses.get(self.position_of(number)?)
    }

    /// A house that is about to change.
    pub(super) fn house(&mut self, position: usize) -> &mut House {
        self.quiet_frames = 0;
        &mut self.houses[position]
    }

    /// A type that nothing describes is taken for a vehicle.
    pub(super) fn type_named(&self, name: &str) -> ObjectType {
        let name = name.to_ascii_uppercase();
        self.types.get(&name).cloned().unwrap_or(ObjectType { name, ..ObjectType::default() })
    }

    /// The type at `index` in the rules' list, or a stand-in where no rules were given.
    pub(super) fn type_numbered(&self, class: Class, index: i64) -> ObjectType {
        let known = self
            .types
            .values()
            .find(|kind| kind.class.list() == class && kind.index == Some(index));
        known.cloned().unwrap_or_else(|| ObjectType {
            name: format!("{class:?}{index}").to_ascii_uppercase(),
            class,
            index: Some(index),
            ..ObjectType::default()
        })
    }

    pub(super) fn add(&mut self, object: Object, name: Option<String>) -> Entity {
        let number = self.names.len() + 1;
        self.names.push(name.unwrap_or_else(|| format!("{}#{number}", object.kind.name)));
        self.put_back(Entity(number as i64), object);
        Entity(number as i64)
    }

    pub(super) fn take(&mut self, entity: Entity) -> Option<Object> {
        let object = self.objects.remove(&entity)?;
        self.house(object.owner).count(&object, -1);
        Some(object)
    }

    /// Changes something about an object that its house keeps count of.
    pub(super) fn change(&mut self, entity: Entity, change: impl FnOnce(&mut Object)) {
        if let Some(mut object) = self.take(entity) {
            change(&mut object);
            self.put_back(entity, object);
        }
    }

    fn put_back(&mut self, entity: Entity, object: Object) {
        self.house(object.owner).count(&object, 1);
        self.objects.insert(entity, object);
        self.has_new_recruits = true;
    }

    pub(super) fn select(&self, wanted: impl Fn(&Object) -> bool) -> Vec<Entity> {
        self.objects
            .iter()
            .filter(|(_, object)| wanted(object))
            .map(|(&entity, _)| entity)
            .collect()
    }

    pub(super) fn fade_light(&mut self) {
        let light = &mut self.light;
        light.frames_to_step = (light.frames_to_step - 1).max(0);
        if light.level != light.wanted && light.step > 0 && light.period > 0 {
            self.quiet_frames = 0;
            if light.frames_to_step == 0 {
                light.level +=
                    light.wanted.saturating_sub(light.level).clamp(-light.step, light.step);
                light.frames_to_step = light.period;
            }
        }
    }
}

impl Host for Field {
    /// Tiberian Sun numbers its texts and sounds, where Red Alert 2 names them.
    fn amend(&self, action: &mut Action) -> bool {
        for argument in &mut action.arguments {
            if let Value::Text(written) = &argument.value
                && let Some(number) = Text::from(&written[..]).number()
            {
                argument.value = Value::Int(number);
            }
        }
        true
    }
}

impl House {
    pub(super) fn units(&self) -> i64 {
        self.land_units() + self.counts[Class::Ship as usize]
    }

    pub(super) fn land_units(&self) -> i64 {
        self.counts[Class::Vehicle as usize] + self.counts[Class::Infantry as usize]
    }

    pub(super) fn buildings(&self) -> i64 {
        self.counts[Class::Building as usize]
    }

    fn count(&mut self, object: &Object, change: i64) {
        self.counts[object.kind.class as usize] +=
            change * i64::from(!object.kind.is_insignificant);
        *self.owned.entry(object.kind.name.clone()).or_default() += change;
        if let Some(index) = object.kind.index.filter(|_| object.kind.class == Class::Building) {
            *self.buildings_by_index.entry(index).or_default() += change;
        }
        self.factories += change * i64::from(object.kind.is_factory);
        self.power = self
            .power
            .saturating_add(change * object.kind.power * i64::from(!object.is_switched_off));
    }
}

impl Class {
    pub(super) fn named(name: &str) -> Option<Self> {
        let all = [Self::Building, Self::Vehicle, Self::Infantry, Self::Aircraft, Self::Ship];
        all.into_iter().find(|class| format!("{class:?}").eq_ignore_ascii_case(name))
    }

    /// The rules list ships among the vehicles.
    pub(super) fn list(self) -> Self {
        if self == Self::Ship { Self::Vehicle } else { self }
    }
}

impl ObjectType {
    fn load(unit: &Unit, row: ports::ObjectTypes) -> Self {
        let class = Class::named(&text(unit.symbol_name(row.kind))).unwrap_or_default();
        Self {
            name: text(unit.symbol_name(row.name)).into_owned(),
            class: if row.naval && class == Class::Vehicle { Class::Ship } else { class },
            index: Some(row.index).filter(|&index| index >= 0),
            movement_zone: row.movement_zone.is_set().then(|| row.movement_zone.to_string()),
            is_factory: row.factory,
            is_transport: row.transport,
            power: row.power.clamp(i32::MIN.into(), i32::MAX.into()),
            ..Self::default()
        }
    }
}

impl Object {
    pub(super) fn new(kind: ObjectType, owner: usize, cell: Cell) -> Self {
        Self {
            is_flying: kind.class == Class::Aircraft,
            kind,
            owner,
            cell,
            health: FULL_HEALTH,
            tag: Entity::default(),
            team: None,
            group: -1,
            is_recruitable: [true; 2],
            is_as_placed: false,
            is_cloaked: false,
            is_switched_off: false,
        }
    }
}

impl Default for Light {
    /// The stock rules change the light by a tenth every twelve seconds.
    fn default() -> Self {
        Self { level: 100, wanted: 100, step: 10, period: 180, frames_to_step: 0 }
    }
}
