//! What a scenario can set up and make happen.

mod forces;
mod mishaps;
mod objects;
mod setting;

use trigc_runtime::{Entity, Symbol};

use super::field::{House, Object, ObjectType};
use super::ground::{Cell, Crossing, Movers};
use super::holes::Place;
use super::{Battle, IniWorld, happenings};
use trigc_scenario::{Outcome, Phrases};

type Table = Phrases<IniWorld>;
type Name = String;

/// Phrases that start with a fixed word come first, so that it is not taken for a name.
pub(super) fn all(table: &mut Table) {
    setting::setting(table);
    setting::ground(table);
    mishaps::places(table);
    forces::teams(table);
    forces::scripts(table);
    forces::sweeps(table);
    forces::houses(table);
    objects::objects(table);
    mishaps::objects(table);
}

impl IniWorld {
    fn describe(&mut self, name: &str, change: impl FnOnce(&mut ObjectType)) -> Outcome {
        let mut kind = self.field.type_named(name);
        change(&mut kind);
        for object in self.field.select(|object| object.kind.name == kind.name) {
            self.field.change(object, |object| object.kind = kind.clone());
        }
        self.field.types.insert(kind.name.clone(), kind);
        Ok(())
    }

    fn join(
        &mut self,
        bridge: Option<(Name, Cell)>,
        [one, other]: [Name; 2],
        movers: Vec<Name>,
    ) -> Outcome {
        let zones = [self.zone(&one)?, self.zone(&other)?];
        self.field.ground.crossings.push(Crossing {
            bridge,
            zones,
            movers: Movers(movers),
            is_broken: false,
        });
        self.once_begun(happenings::check_movement_zones)
    }

    fn standing_team(&mut self, name: &str) -> Outcome<Symbol> {
        let team = self.team(name)?;
        if self.field.waiting(team).count() == self.field.teams_of(team).len() {
            self.complete(team)?;
        }
        self.object(name).map(|_| team)
    }

    fn each_member(&mut self, name: &str, act: impl Fn(&mut Battle, Entity)) -> Outcome {
        let team = self.standing_team(name)?;
        let battle = &mut self.battle()?;
        battle.host.members(team).into_iter().for_each(|member| act(battle, member));
        Ok(())
    }

    fn destroy_all(
        &mut self,
        attacker: Option<Name>,
        is_meant: impl Fn(&Object) -> bool,
    ) -> Outcome<usize> {
        let (attacker, victims) = (self.cause(attacker)?, self.field.select(is_meant));
        let battle = &mut self.battle()?;
        victims.iter().for_each(|&object| happenings::destroy(battle, object, attacker));
        Ok(victims.len())
    }

    fn adjust(&mut self, name: &str, change: impl FnOnce(&mut House)) -> Outcome {
        change(self.field.house(self.house(name)?));
        Ok(())
    }

    fn build(
        &mut self,
        house: &str,
        kind: ObjectType,
        place: Option<Place>,
        name: Option<Name>,
    ) -> Outcome {
        let (owner, cell) = (self.house(house)?, place.map(|place| self.cell(place)).transpose()?);
        happenings::build(&mut self.battle()?, owner, kind, cell.unwrap_or_default(), name);
        Ok(())
    }

    fn alter(&mut self, name: &str, change: impl FnOnce(&mut Object)) -> Outcome {
        let object = self.object(name)?;
        self.field.change(object, change);
        Ok(())
    }

    fn befall(&mut self, name: &str, happening: impl FnOnce(&mut Battle, Entity)) -> Outcome {
        let object = self.object(name)?;
        happening(&mut self.battle()?, object);
        Ok(())
    }
}
