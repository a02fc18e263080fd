//! From a scenario's names to the things in the stand-in game.

use trigc_diagnostics::quote;
use trigc_runtime::hosts::ini as ports;
use trigc_runtime::{Entity, Symbol};

use super::ground::Cell;
use super::happenings::Cause;
use super::holes::Place;
use super::{IniWorld, teams};
use trigc_scenario::{Outcome, Refusal};

impl IniWorld {
    /// By its own name, or as the first house of a type.
    pub(super) fn house(&self, name: &str) -> Outcome<usize> {
        let field = &self.field;
        let of_type = || field.position_of(self.house_type(name).ok()?);
        let position = field
            .houses
            .iter()
            .position(|house| house.name.eq_ignore_ascii_case(name))
            .or_else(of_type);
        position.ok_or_else(|| {
            Refusal::unknown("house", name, field.houses.iter().map(|house| &house.name))
        })
    }

    pub(super) fn cause(&self, name: Option<String>) -> Outcome<Cause> {
        name.map(|name| self.house(&name)).transpose()
    }

    pub(super) fn house_type(&self, name: &str) -> Outcome<i64> {
        let mut types =
            self.field.house_types.iter().map(|kind| (kind.house, crate::spelt(&kind.name)));
        let found = types.clone().find(|(_, known)| known.eq_ignore_ascii_case(name));
        found.map(|(number, _)| number).ok_or_else(|| {
            Refusal::unknown("type of house", name, types.by_ref().map(|(_, known)| known))
        })
    }

    pub(super) fn cell(&self, place: Place) -> Outcome<Cell> {
        match place {
            Place::Cell(cell) => Ok(cell),
            Place::Waypoint(number) => {
                let cell = self.field.ground.waypoints.get(&number);
                cell.copied().ok_or_else(|| format!("waypoint {number} is not placed").into())
            }
        }
    }

    /// A team that is named while it still waits for members is built first.
    pub(super) fn object(&mut self, name: &str) -> Outcome<Entity> {
        if self.standing(name)?.is_none()
            && let Ok(team) = self.team(name)
        {
            self.complete(team)?;
        }
        self.standing(name)?
            .ok_or_else(|| format!("{} is not on the battlefield now", quote(name)).into())
    }

    /// Makes what the oldest waiting team of a type lacks, and tells whether there was one.
    pub(super) fn complete(&mut self, team: Symbol) -> Outcome<bool> {
        let Some(id) = self.field.waiting(team).next() else { return Ok(false) };
        teams::complete(&mut self.battle()?, id, None);
        Ok(true)
    }

    /// The oldest object that answers to `name`: a name that the scenario gave, a type, a type and
    /// a cell as in `E1@44,48`, or a team. It is an error if nothing ever could.
    pub(super) fn standing(&mut self, name: &str) -> Outcome<Option<Entity>> {
        self.field.place_objects(&self.stage.unit);
        let field = &self.field;
        if let Some(index) = field.names.iter().rposition(|known| known.eq_ignore_ascii_case(name))
        {
            return Ok(
                Some(Entity(index as i64 + 1)).filter(|entity| field.objects.contains_key(entity))
            );
        }
        if let Ok(team) = self.team(name) {
            return Ok(field.members(team).first().copied());
        }
        let (type_name, cell) = match name.split_once('@') {
            Some((type_name, cell)) => (
                type_name,
                Some(Cell::parse(cell).ok_or("write a cell after `@`, as in `E1@44,48`")?),
            ),
            None => (name, None),
        };
        let type_name = type_name.to_ascii_uppercase();
        if !field.types.contains_key(&type_name)
            && !field.houses.iter().any(|house| house.owned.contains_key(&type_name))
        {
            return Err(Refusal::unknown("object", name, field.types.keys().chain(&field.names)));
        }
        Ok(field
            .select(|object| {
                object.kind.name == type_name && cell.is_none_or(|cell| cell == object.cell)
            })
            .first()
            .copied())
    }

    /// By id or by name.
    pub(super) fn team(&self, name: &str) -> Outcome<Symbol> {
        let names = || {
            self.field.team_types.iter().flat_map(|(&team, kind)| {
                [(team, kind.id.clone()), (team, crate::spelt(&kind.row.name))]
            })
        };
        let found = names().find(|(_, known)| known.eq_ignore_ascii_case(name));
        found
            .map(|(team, _)| team)
            .ok_or_else(|| Refusal::unknown("team", name, names().map(|(_, known)| known)))
    }

    /// By id or by name.
    pub(super) fn tag(&self, name: &str) -> Outcome<Symbol> {
        let unit = &self.stage.unit;
        let names = || {
            unit.rows::<ports::Tags>().flat_map(|row| {
                [
                    (row.tag, unit.symbol_name(row.tag).to_vec()),
                    (row.tag, row.name.bytes().to_vec()),
                ]
            })
        };
        let found = names()
            .find(|(_, known)| known.eq_ignore_ascii_case(&trigc_diagnostics::bytes_of(name)));
        found
            .map(|(tag, _)| tag)
            .ok_or_else(|| Refusal::unknown("tag", name, names().map(|(_, known)| known)))
    }

    /// By number, or for a local by name.
    pub(super) fn variable(&self, scope: &str, name: &str) -> Outcome<ports::Variable> {
        let is_global = scope == "global";
        let locals = || {
            self.stage
                .unit
                .rows::<ports::Locals>()
                .filter(|_| !is_global)
                .map(|row| (row.index, crate::spelt(&row.name)))
        };
        let named =
            || locals().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(index, _)| index);
        let index = name.parse::<u32>().ok().map(i64::from).or_else(named);
        let index =
            index.ok_or_else(|| Refusal::unknown(scope, name, locals().map(|(_, known)| known)))?;
        Ok(ports::Variable { is_global, index })
    }

    /// By name or by number.
    pub(super) fn event(&self, name: &str) -> Outcome<i64> {
        let events = &self.field.events;
        let numbered =
            || name.parse().ok().filter(|number| events.values().any(|known| known == number));
        events
            .get(&name.to_ascii_lowercase())
            .copied()
            .or_else(numbered)
            .ok_or_else(|| Refusal::unknown("offered event", name, events.keys()))
    }

    /// A team, a type or a number that an offer is about. One that the map never names matches nothing.
    pub(super) fn subject(&self, name: Option<String>) -> Symbol {
        name.and_then(|name| {
            self.team(&name).ok().or_else(|| {
                self.stage.unit.symbol(trigc_diagnostics::bytes_of(&name).to_ascii_uppercase())
            })
        })
        .unwrap_or_default()
    }

    pub(super) fn zone(&self, name: &str) -> Outcome<String> {
        let ground = &self.field.ground;
        let found = ground.zones().find(|known| known.eq_ignore_ascii_case(name));
        found.map(String::from).ok_or_else(|| Refusal::unknown("zone", name, ground.zones()))
    }
}
