//! Moves that change what a house has.

use trigc_ir::level::{Level, Use};
use trigc_scenario::{Move, Word};

use crate::ini::IniWorld;
use crate::ini::field::{Class, Object};

/// No move builds more than this.
const MOST_BUILT: i64 = 200;

impl IniWorld {
    /// `None` if the event is not one that a move brings about.
    pub(super) fn house_moves(&self, level: &Level, event: &Use) -> Option<Vec<Move>> {
        let position = self.house_of(level, event)?;
        let (house, word) = (self.field.houses.get(position)?, self.house_word(position));
        let (number, kind) =
            (event.int(0).unwrap_or(0), event.text(1).unwrap_or_default().to_ascii_uppercase());
        let is_building = |it: &Object| it.kind.class == Class::Building;
        let everywhere =
            || self.field.houses.iter().filter_map(|it| it.owned.get(&kind)).sum::<i64>();
        let say = |phrase: String| Move::new(format!("see that {phrase}"), [phrase]);
        let build = |class: &str| {
            let words = format!("{word} builds {}", event.text(0).unwrap_or_default());
            Move::new(words, [format!("{word} builds {class} number {number}")])
        };
        let build_named = |count: i64| {
            let phrases =
                (0..count.min(MOST_BUILT)).map(|_| format!("{word} builds {}", Word::spell(&kind)));
            Move::new(
                if count > 0 { format!("{word} builds {count} {kind}") } else { String::new() },
                phrases,
            )
        };
        let owned = house.owned.get(&kind).copied().unwrap_or(0);
        Some(vec![match event.name() {
            "no_units_left" => self.wipe_out(position, "units", "every unit"),
            "no_buildings_left" | "keep_alive_buildings_destroyed" => {
                self.wipe_out(position, "buildings", "every building")
            }
            "nothing_left" | "keep_alives_destroyed" => {
                self.wipe_out(position, "objects", "everything")
            }
            "no_naval_left" => self.destroy(position, i64::MAX, |it| it.kind.class == Class::Ship),
            "no_land_units_left" => self.destroy(position, i64::MAX, |it| {
                matches!(it.kind.class, Class::Vehicle | Class::Infantry)
            }),
            "no_factories" => self.destroy(position, i64::MAX, |it| it.kind.is_factory),
            "buildings_lost_at_least" => {
                self.destroy(position, number - house.buildings_lost, is_building)
            }
            "units_lost_at_least" => {
                self.destroy(position, number - house.units_lost, |it| !is_building(it))
            }
            "building_absent" | "building_does_not_exist" => {
                self.destroy(position, i64::MAX, |it| {
                    is_building(it) && it.kind.index == Some(number)
                })
            }
            "house_doesnt_own_techno" | "house_doesnt_own_techno_type" => {
                self.destroy(position, i64::MAX, |it| it.kind.name == kind)
            }
            "type_absent" | "type_count_at_most" if everywhere() > 0 => {
                let phrase =
                    format!("everything of type {} is destroyed by {word}", Word::spell(&kind));
                Move::new(format!("destroy every {kind}"), [phrase])
            }
            "type_count_at_least" => build_named(number - everywhere()),
            "house_owns_techno" => build_named(number - owned),
            "house_owns_techno_type" => build_named(1 - owned),
            "building_exists"
                if house.buildings_by_index.get(&number).is_some_and(|&it| it > 0) =>
            {
                return None;
            }
            "building_exists" | "last_built_building" => build("building"),
            "last_built_vehicle" => build("vehicle"),
            "last_built_infantry" => build("infantry"),
            "last_built_aircraft" => build("aircraft"),
            "credits_at_least" if house.credits < number => {
                say(format!("{word} has {number} credits"))
            }
            "credits_at_most" if house.credits > number => {
                say(format!("{word} has {number} credits"))
            }
            "low_power" if house.power >= 0 => say(format!("{word} has -1 spare power")),
            "full_power" if house.power < 0 => say(format!("{word} has 0 spare power")),
            "house_discovered" if !house.is_discovered => {
                Move::new(format!("discover {word}"), [format!("house {word} is discovered")])
            }
            "reverse_engineered" => say(format!("{word} reverse-engineers {}", Word::spell(&kind))),
            "superweapon_fired" => say(format!("{word} fires superweapon {number}")),
            "superweapon_stopped" => say(format!("{word} stops superweapon {number}")),
            "superweapon_near_waypoint" => say(format!(
                "{word} fires superweapon {} near wp{}",
                Word::spell(&kind),
                level.items[event.item(0)?].key
            )),
            "any_crate_picked" => say(format!(
                "{} picks up a crate",
                self.object_word(self.mover(self.field.player)?)
            )),
            _ => return None,
        }])
    }

    fn wipe_out(&self, position: usize, what: &str, words: &str) -> Move {
        let is_meant = |it: &Object| {
            what == "objects" || (it.kind.class == Class::Building) == (what == "buildings")
        };
        let (word, foe) = (self.house_word(position), self.house_word(self.foe_of(position)));
        match self.field.objects.values().any(|it| it.owner == position && is_meant(it)) {
            true => Move::new(
                format!("destroy {words} that {word} has"),
                [format!("{word} loses all {what} to {foe}")],
            ),
            false => Move::default(),
        }
    }

    /// Those without a tag go first, since nothing depends on them.
    pub(super) fn destroy(
        &self,
        position: usize,
        most: i64,
        is_meant: impl Fn(&Object) -> bool,
    ) -> Move {
        let mut victims = self.field.select(|it| it.owner == position && is_meant(it));
        victims.sort_by_key(|it| self.field.objects[it].tag);
        victims.truncate(most.max(0) as usize);
        let (foe, word) = (self.house_word(self.foe_of(position)), self.house_word(position));
        // The oldest of a type may go by that type, so it has to fall last.
        victims.sort();
        let words = match victims[..] {
            [] => return Move::default(),
            [only] => format!("destroy {}", self.object_word(only)),
            [first, ..] => format!(
                "destroy {} and {} more of {word}",
                self.object_word(first),
                victims.len() - 1
            ),
        };
        Move::new(
            words,
            victims
                .iter()
                .rev()
                .map(|&it| format!("{} is destroyed by {foe}", self.object_word(it))),
        )
    }
}
