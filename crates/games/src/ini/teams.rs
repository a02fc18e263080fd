//! Teams. One is at full strength as soon as it is made, and follows no orders by itself.

use std::collections::BTreeMap;

use trigc_diagnostics::text;
use trigc_runtime::hosts::ini as ports;
use trigc_runtime::{Entity, Symbol, Unit};

use super::Battle;
use super::field::Object;
use super::happenings::{self, give_tag};

/// More of one type than any task force has.
const MOST_IN_A_SLOT: i64 = 200;
/// No team is made once this many objects stand, which only a runaway trigger brings about.
const MOST_OBJECTS: usize = 20_000;

#[derive(Clone)]
pub(super) struct TeamType {
    pub row: ports::Teams,
    pub id: String,
    members: Vec<(i64, String)>,
    pub script: Vec<ports::SetVariable>,
}

pub(super) struct Team {
    pub kind: Symbol,
    tag: Entity,
    size: usize,
}

impl TeamType {
    pub(super) fn load(unit: &Unit) -> BTreeMap<Symbol, Self> {
        let name = |symbol| text(unit.symbol_name(symbol)).into_owned();
        let new = |row: ports::Teams| {
            (row.team, Self { id: name(row.team), row, members: Vec::new(), script: Vec::new() })
        };
        let mut types: BTreeMap<_, _> = unit.rows().map(new).collect();
        for slot in unit.rows::<ports::Members>() {
            types
                .entry(slot.team)
                .and_modify(|kind| kind.members.push((slot.count, name(slot.name))));
        }
        for ports::ScriptWrites { team, is_global, index, value } in unit.rows() {
            types.entry(team).and_modify(|kind| {
                kind.script.push(ports::SetVariable { is_global, index, value })
            });
        }
        types
    }
}

/// Makes a team at `waypoint`, or else at its type's own.
pub(super) fn create(battle: &mut Battle, team: Symbol, waypoint: Option<i64>) {
    let field = &*battle.host;
    let Some(kind) =
        field.team_types.get(&team).filter(|_| field.objects.len() < MOST_OBJECTS).cloned()
    else {
        return;
    };
    let Some(owner) = field.position_of(kind.row.house) else { return };
    let (cell, position) =
        (field.ground.waypoint(waypoint.unwrap_or(kind.row.waypoint)), field.teams.len());
    let tag = battle.call(ports::TeamTag { team });
    let members = kind
        .members
        .iter()
        .flat_map(|(count, name)| (0..MOST_IN_A_SLOT.min(*count)).map(move |_| name));
    battle.host.teams.push(Team { kind: team, tag, size: members.clone().count() });
    for name in members {
        let object = Object {
            team: Some(position),
            ..Object::new(battle.host.type_named(name), owner, cell)
        };
        let takes_tag = object.kind.is_transport || !kind.row.transports_only;
        let member = battle.host.add(object, None);
        give_tag(battle, member, if takes_tag { tag } else { Entity::default() });
    }
    end_if_empty(battle, position);
}

/// The standing members of every team of a type.
pub(super) fn members(battle: &Battle, team: Symbol) -> Vec<Entity> {
    let field = &*battle.host;
    field.select(|object| object.team.is_some_and(|position| field.teams[position].kind == team))
}

pub(super) fn disband(battle: &mut Battle, team: Symbol) {
    for member in members(battle, team) {
        let Some(object) = battle.host.objects.get_mut(&member) else { continue };
        let (team, tag, owner) = (object.team.take(), object.tag, object.owner);
        // A player's units keep the tag that they arrived with.
        if !battle.host.houses[owner].is_human
            && team.is_some_and(|team| battle.host.teams[team].tag == tag)
        {
            give_tag(battle, member, Entity::default());
        }
        lose_member(battle, team);
    }
}

pub(super) fn leave_the_map(battle: &mut Battle, team: Symbol) {
    members(battle, team).into_iter().for_each(|member| happenings::remove(battle, member));
    if let Some(&event) = battle.host.events.get("team_left_map") {
        battle.call(ports::OfferToAll { event, subject: team });
    }
}

pub(super) fn lose_member(battle: &mut Battle, team: Option<usize>) {
    if let Some(position) = team {
        battle.host.teams[position].size -= 1;
        end_if_empty(battle, position);
    }
}

fn end_if_empty(battle: &mut Battle, position: usize) {
    if let Team { tag, size: 0, .. } = battle.host.teams[position] {
        battle.call(ports::TeamGone { tag });
    }
}
