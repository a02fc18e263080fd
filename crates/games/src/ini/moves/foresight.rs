//! What a commander sees coming: who must arrive first, and what must be warded off.

use trigc_ir::level::{Behaviour, Level, Subject, Use};
use trigc_ir::{ItemId, TriggerId};
use trigc_scenario::Move;

use super::{WEAPON_RANGE, events, objects, tag_of};
use crate::ini::IniWorld;
use crate::ini::field::{Class, Object};

/// The actions and script steps that give objects to the house that they name first.
const HANDOVERS: [&str; 3] = ["change_house", "change_owner", "change_owner_all"];

impl IniWorld {
    /// What could give a house the units that a trigger's events need of it.
    pub(super) fn suppliers(&self, level: &Level, id: TriggerId) -> Vec<Subject> {
        let houses: Vec<_> =
            events(level, id).filter_map(|event| self.short_of_units(level, event)).collect();
        if houses.is_empty() {
            return Vec::new();
        }
        let is_short = |house: Option<usize>| house.is_some_and(|it| houses.contains(&it));
        let owner = |item: ItemId| {
            self.field.position_of(self.field.team_types[&self.team_of(level, item)?].row.house)
        };
        let hands_over = |behaviour: &Behaviour| {
            let mut handovers = behaviour.uses().filter(|it| HANDOVERS.contains(&it.name()));
            handovers.any(|it| is_short(self.house_in(level, it.value(0))))
        };
        let teams = level.items.ids().filter(|&it| is_short(owner(it))).map(Subject::from);
        level.behaviours().filter(|it| hands_over(it.1)).map(|it| it.0).chain(teams).collect()
    }

    fn short_of_units(&self, level: &Level, event: &Use) -> Option<usize> {
        let house = self.house_of(level, event)?;
        let needs_a_unit = objects::is_an_arrival(event) || event.name() == "units_lost_at_least";
        (needs_a_unit && self.mover(house).is_none()).then_some(house)
    }

    pub(super) fn ward_off(&self, level: &Level, id: TriggerId, event: &Use) -> Option<Move> {
        let position = self.house_of(level, event)?;
        let (house, word) = (&self.field.houses[position], self.house_word(position));
        let build = |words: String, class: &str, number: i64| {
            Some(Move::new(words, [format!("{word} builds {class} number {number}")]))
        };
        match event.name() {
            "building_absent" | "building_does_not_exist" => {
                let (number, name) = (event.int(0)?, event.text(0).unwrap_or_default());
                if house.buildings_by_index.get(&number).is_some_and(|&it| it > 0) {
                    return None;
                }
                if !self.field.has_rules() {
                    let words = format!("take it that {word} has building type {number}");
                    let words = words + ", as only the rules could tell";
                    return build(words, "building", number).map(Move::by_the_game);
                }
                build(format!("{word} builds {name}"), "building", number)
                    .filter(|_| house.is_human && house.units() + house.buildings() > 0)
            }
            "no_buildings_left"
                if house.is_human && house.units() > 0 && house.buildings() == 0 =>
            {
                build(format!("{word} sets up a base"), "building", 0)
            }
            "no_units_left" if house.is_human && house.buildings() > 0 && house.units() == 0 => {
                build(format!("{word} trains a soldier"), "infantry", 0)
            }
            _ if objects::is_an_arrival(event) && !house.is_human => {
                let cells = objects::cells(level, tag_of(level, id)?);
                let is_coming = |it: &Object| {
                    it.team.is_some()
                        && it.kind.class != Class::Building
                        && cells.iter().any(|&cell| it.cell.is_within(WEAPON_RANGE, cell))
                };
                Some(self.destroy(position, i64::MAX, is_coming)).filter(|it| !it.is_waiting())
            }
            _ => None,
        }
    }
}
