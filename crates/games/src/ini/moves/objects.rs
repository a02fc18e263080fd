//! Moves that befall the objects and cells that hold a tag.

use std::collections::BTreeSet;

use trigc_diagnostics::bytes_of;
use trigc_ir::ItemId;
use trigc_ir::level::{Level, Use};
use trigc_runtime::Entity;
use trigc_runtime::hosts::ini as ports;
use trigc_scenario::{Move, Word};

use super::teams;
use crate::ini::IniWorld;
use crate::ini::field::{Class, Object};
use crate::ini::ground::Cell;

/// How many of the events that happen to a cell are a unit's arrival.
const ARRIVALS: usize = 5;
/// The events that happen to a cell, the arrivals first.
const CELL_EVENTS: [&str; 8] = [
    "entered_by",
    "entered_or_overflown",
    "zone_entry",
    "crosses_row",
    "crosses_column",
    "bridge_destroyed",
    "spy_as_house",
    "spy_as_infantry",
];

/// The events that happen to an object, each with what follows the object in its phrase. `HOUSE`
/// is the house that the event names, or else a foe; `WHAT` is what else it names.
const OBJECT_EVENTS: &[(&str, &[&str])] = &[
    (
        "is destroyed by HOUSE",
        &["destroyed", "killed_by_attacker", "destroyed_not_infiltrating", "destroyed_by_house"],
    ),
    (
        "is attacked by HOUSE",
        &[
            "attacked",
            "attacked_by",
            "attacked_by_anything",
            "attacked_by_anything_house",
            "first_damage",
            "first_damage_combat",
        ],
    ),
    ("is attacked by HOUSE down to 50", &["half_health", "half_health_combat"]),
    ("is attacked by HOUSE down to 25", &["quarter_health", "quarter_health_combat"]),
    ("is captured by HOUSE", &["entered_by"]),
    ("is discovered", &["discovered"]),
    ("is selected", &["selected"]),
    ("moves to WHAT", &["near_waypoint"]),
    ("picks up a crate", &["picked_crate"]),
    ("spots an enemy", &["spotlight", "spotlight_repeating"]),
    ("is paralyzed", &["paralyzed"]),
    ("gets a limpet drone", &["limpet_attached"]),
    ("is hit by an emp of HOUSE", &["under_emp", "under_emp_by"]),
    ("recovers from an emp of HOUSE", &["emp_removed", "emp_removed_by"]),
    ("loses its driver to HOUSE", &["driver_killed", "driver_killed_house"]),
    ("is taken by HOUSE", &["vehicle_taken", "vehicle_taken_house"]),
    ("is abducted by HOUSE", &["abducted", "abducted_house"]),
    ("abducts a unit of HOUSE", &["abducts", "abducts_from"]),
    ("takes apart WHAT", &["reverse_engineers", "reverse_engineers_type"]),
    ("loses its shield", &["shield_broken"]),
    ("comes under the effect WHAT", &["attached_is_under_attached_effect"]),
];

/// No move enters more cells than this.
const MOST_CELLS: usize = 400;

fn phrase_for(event: &Use) -> Option<&'static str> {
    OBJECT_EVENTS.iter().find(|it| it.1.contains(&event.name())).map(|it| it.0)
}

pub(super) fn is_about_a_holder(event: &Use) -> bool {
    phrase_for(event).is_some() || CELL_EVENTS.contains(&event.name())
}

/// Whether a unit brings the event about by going somewhere.
pub(super) fn is_an_arrival(event: &Use) -> bool {
    CELL_EVENTS[..ARRIVALS].contains(&event.name())
}

/// Whether only an object with the tag can have the event. An attack on a base also reaches a house.
pub(super) fn needs_an_object(event: &Use, level: &Level, tag: ItemId) -> bool {
    phrase_for(event).is_some()
        && !event.name().contains("attacked")
        && event.name() != "destroyed_by_house"
        && cells(level, tag).is_empty()
}

pub(super) fn cells(level: &Level, tag: ItemId) -> Vec<Cell> {
    let columns = level.items[tag]
        .facts
        .iter()
        .filter(|it| it.name() == "on_cells")
        .filter_map(|it| it.text(0));
    columns
        .flat_map(|column| column.split(' ').filter_map(Cell::parse).collect::<Vec<_>>())
        .collect()
}

impl IniWorld {
    pub(super) fn holders(&mut self, level: &Level, tag: ItemId) -> Vec<Entity> {
        let mut instances: BTreeSet<_> = self.field.objects.values().map(|it| it.tag).collect();
        let (Some(tag), Ok(battle)) =
            (self.stage.unit.symbol(bytes_of(&level.items[tag].key)), &mut self.battle())
        else {
            return Vec::new();
        };
        instances.retain(|&instance| battle.call(ports::IsTag { instance, tag }));
        self.field.select(|it| instances.contains(&it.tag))
    }

    /// A word that means the same object whichever other moves are left out. Its number does not,
    /// and so comes last.
    pub(super) fn object_word(&self, entity: Entity) -> String {
        let object = &self.field.objects[&entity];
        let (name, cell) = (&object.kind.name, object.cell);
        let alike = self.field.select(|it| it.kind.name == *name);
        let is_alone_there =
            alike.iter().filter(|it| self.field.objects[it].cell == cell).count() == 1;
        let team = object.team.and_then(|it| self.field.teams.get(&it)).map(|it| it.kind);
        let led = team.filter(|&it| self.field.members(it).first() == Some(&entity));
        Word::spell(&match led.and_then(|it| self.field.team_types.get(&it)) {
            _ if is_alone_there && object.is_as_placed && cell.is_on_a_map() => {
                format!("{name}@{cell}")
            }
            _ if alike.first() == Some(&entity) && self.team(name).is_err() => name.clone(),
            Some(kind) => self.team_name(kind),
            None => self.field.names[entity.0 as usize - 1].clone(),
        })
    }

    /// A unit of the house that can be sent anywhere. One with a tag or orders of its own comes last.
    pub(super) fn mover(&self, house: usize) -> Option<Entity> {
        let can_move =
            |it: &Object| it.owner == house && it.kind.class != Class::Building && !it.is_cloaked;
        let movers = self.field.objects.iter().filter(|it| can_move(it.1));
        movers
            .min_by_key(|(_, it)| (it.is_flying, it.team.is_some(), it.tag != Entity::default()))
            .map(|it| *it.0)
    }

    pub(super) fn holder_moves(&mut self, level: &Level, tag: ItemId, event: &Use) -> Vec<Move> {
        let house = event.arguments.first().and_then(|it| self.house_in(level, &it.value));
        let holders = self.holders(level, tag);
        let takes_all = level.items[tag].facts.iter().any(|it| it.name() == "semi_persistent");
        let mut moves = self.cell_moves(level, tag, event, house, takes_all).unwrap_or_default();
        if let Some(phrase) = phrase_for(event) {
            let what = event
                .item(0)
                .filter(|_| event.name() == "near_waypoint")
                .map(|it| format!("wp{}", level.items[it].key));
            let phrase = phrase.replace(
                "WHAT",
                &what.unwrap_or_else(|| Word::spell(&event.text(1).unwrap_or("something".into()))),
            );
            let mut groups = vec![&holders[..holders.len().min(1)], &holders[..]];
            groups.dedup();
            groups.drain(..usize::from(takes_all && groups.len() > 1));
            for group in groups.into_iter().filter(|it| !it.is_empty()) {
                let entries =
                    self.entries(level, tag, group, house).filter(|_| event.name() == "entered_by");
                moves.extend(
                    entries.into_iter().chain([self.befall_all(level, tag, group, &phrase, house)]),
                );
            }
            moves.extend(teams::bearing(level, tag).filter_map(|team| self.muster(level, team)));
            moves.extend(self.base_attack(level, event).filter(|_| holders.is_empty()));
        }
        // What the computer's teams may do by themselves is first waited for.
        let is_computers = house.is_some_and(|it| !self.field.houses[it].is_human)
            || event.name() == "near_waypoint";
        let is_on_the_move =
            self.field.teams.values().any(|team| house.is_none_or(|it| it == team.owner));
        moves.splice(0..0, (is_computers && is_on_the_move).then(Move::default));
        moves
    }

    pub(super) fn holder_accidents(&mut self, level: &Level, tag: ItemId) -> Vec<Move> {
        let holders = self.holders(level, tag);
        let is_building =
            holders.iter().all(|it| self.field.objects[it].kind.class == Class::Building);
        let is_own = holders.iter().all(|it| self.field.objects[it].owner == self.field.player);
        let other = is_building.then_some(if is_own { "is sold" } else { "is captured by HOUSE" });
        let threats: Option<Vec<_>> = holders.iter().map(|&it| self.threat_to(level, it)).collect();
        let Some(&foe) = threats.as_ref().and_then(|it| it.first()) else { return Vec::new() };
        // Selling and capturing are the player's doing.
        let phrases = ["is destroyed by HOUSE"]
            .into_iter()
            .chain(other.filter(|_| !self.field.is_input_locked));
        phrases.map(|phrase| self.befall_all(level, tag, &holders, phrase, Some(foe))).collect()
    }

    fn befall_all(
        &self,
        level: &Level,
        tag: ItemId,
        group: &[Entity],
        phrase: &str,
        house: Option<usize>,
    ) -> Move {
        let doer = |it: Entity| house.unwrap_or_else(|| self.foe_of(self.field.objects[&it].owner));
        let filled = |it: Entity| phrase.replace("HOUSE", &self.house_word(doer(it)));
        let whom = match group {
            [only] => self.object_word(*only),
            _ => {
                format!("each of the {} objects tagged \"{}\"", group.len(), level.items[tag].name)
            }
        };
        let words = match phrase.strip_prefix("is destroyed") {
            Some(_) if doer(group[0]) == self.field.player => format!("destroy {whom}"),
            _ => format!("{whom} {}", filled(group[0])),
        };
        if group.len() > 1 && phrase.starts_with("is destroyed") {
            let tag = Word::spell(&level.items[tag].key);
            return Move::new(words, [format!("everything tagged {tag} {}", filled(group[0]))]);
        }
        Move::new(words, group.iter().map(|&it| format!("{} {}", self.object_word(it), filled(it))))
    }

    /// A unit goes into each of `group`, and takes none of them over.
    fn entries(
        &self,
        level: &Level,
        tag: ItemId,
        group: &[Entity],
        house: Option<usize>,
    ) -> Option<Move> {
        let visitor = self.object_word(self.mover(house.unwrap_or(self.field.player))?);
        let whom = if let [only] = group {
            self.object_word(*only)
        } else {
            format!("all that is tagged \"{}\"", level.items[tag].name)
        };
        Some(Move::new(
            format!("send {visitor} into {whom}"),
            group.iter().map(|&it| format!("{visitor} enters {}", self.object_word(it))),
        ))
    }

    fn base_attack(&self, level: &Level, event: &Use) -> Option<Move> {
        let tagged = level
            .triggers
            .values()
            .iter()
            .find(|it| it.behaviour.clauses().any(|it| std::ptr::eq(&it.says, event)))?;
        let owner = tagged
            .behaviour
            .traits
            .iter()
            .find_map(|it| self.house_in(level, it.value(0)))
            .filter(|_| event.name() == "attacked")?;
        let building = *self
            .field
            .select(|it| it.owner == owner && it.kind.class == Class::Building)
            .first()?;
        let phrase = format!(
            "{} is attacked by {}",
            self.object_word(building),
            self.house_word(self.foe_of(owner))
        );
        Some(Move::new(phrase.clone(), [phrase]))
    }

    fn cell_moves(
        &self,
        level: &Level,
        tag: ItemId,
        event: &Use,
        house: Option<usize>,
        takes_all: bool,
    ) -> Option<Vec<Move>> {
        let mut cells = cells(level, tag);
        cells.sort_by_key(|&cell| self.field.ground.is_outside_play(cell));
        cells.truncate(if takes_all { MOST_CELLS } else { 1 });
        let (first, name) = (
            cells.first().filter(|_| CELL_EVENTS.contains(&event.name()))?,
            &level.items[tag].name,
        );
        let each = |words: String, phrase: &dyn Fn(&Cell) -> String| {
            Some(vec![Move::new(words, cells.iter().map(phrase))])
        };
        let house = house.unwrap_or(self.field.player);
        let word = self.house_word(house);
        let spy = |disguise: String| {
            each(format!("send a spy to {first}, disguised as {disguise}"), &|cell| {
                format!("a spy disguised as {disguise} enters {cell}")
            })
        };
        match event.name() {
            "bridge_destroyed" => {
                return each(format!("destroy the bridge at {first}"), &|cell| {
                    format!("the bridge at {cell} falls")
                });
            }
            "spy_as_house" => return spy(word),
            "spy_as_infantry" => return spy(event.int(0)?.to_string()),
            _ => {}
        }
        // A unit that moves more than once cannot go by its cell.
        let mover = self
            .mover(house)
            .map(|it| &self.field.objects[&it])
            .zip(self.mover(house))
            .filter(|it| !it.0.is_flying || event.name() == "entered_or_overflown");
        let (prelude, unit) = match mover {
            Some((_, entity)) => {
                let word = self.object_word(entity);
                let number = || Word::spell(&self.field.names[entity.0 as usize - 1]);
                (
                    Move::default(),
                    if cells.len() > 1 && word.contains('@') { number() } else { word },
                )
            }
            None => {
                self.field.objects.values().find(|it| it.owner == house)?;
                let unit = format!("scout{}", self.field.names.len() + 1);
                (Move::new("", [format!("{word} builds infantry number 0 called {unit}")]), unit)
            }
        };
        let place = if takes_all {
            format!("over all the cells tagged \"{name}\"")
        } else {
            format!("to {first}, which is tagged \"{name}\"")
        };
        let walk = each(format!("move a unit of {word} {place}"), &|cell| {
            format!("{unit} moves to {cell}")
        })?;
        Some(walk.into_iter().map(|it| prelude.clone().and(it)).collect())
    }
}
