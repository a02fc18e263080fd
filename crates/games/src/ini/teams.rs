//! Teams: how they come by their members, and lose them.

use std::collections::BTreeMap;

use trigc_diagnostics::text;
use trigc_runtime::hosts::ini as ports;
use trigc_runtime::{Entity, Symbol, Unit};

use super::Battle;
use super::field::{Field, Object};
use super::happenings::{self, give_tag};
use super::scripts::{Order, Progress};

/// More of one type than any task force has.
const MOST_IN_A_SLOT: i64 = 200;
/// No team is made once this many objects stand, which only a runaway trigger brings about.
const MOST_OBJECTS: usize = 20_000;
/// Nor one that would wait behind this many of its type.
const MOST_WAITING: usize = 8;
/// A team of this group recruits from every group.
const ANY_GROUP: i64 = -2;
const STOCK_TRANSPORTS: [&str; 9] =
    ["APC", "BFRT", "DSHP", "HTK", "LCRF", "ORCATRAN", "SAPC", "SHAD", "TRNSPORT"];

#[derive(Clone)]
pub(super) struct TeamType {
    pub row: ports::Teams,
    pub id: String,
    recruiting: ports::Recruiting,
    /// The type of each member.
    force: Vec<String>,
    pub orders: Vec<Order>,
    pub writes: Vec<ports::SetVariable>,
    pub has_been_founded: bool,
    /// One has walked so near the edge that the real game may take it to have left the map.
    pub may_have_left: bool,
}

/// A team's number, in order of age.
pub(super) type TeamId = u64;

#[derive(Clone)]
pub(super) struct Team {
    pub kind: Symbol,
    pub owner: usize,
    tag: Entity,
    pub members: Vec<Entity>,
    /// It has never been at full strength, and so has not set out.
    pub is_waiting: bool,
    pub progress: Progress,
}

impl TeamType {
    pub(super) fn load(unit: &Unit) -> BTreeMap<Symbol, Self> {
        let name = |symbol| text(unit.symbol_name(symbol)).into_owned();
        let new = |row: ports::Teams| {
            let recruiting = ports::Recruiting { group: ANY_GROUP, ..<_>::default() };
            let (force, orders, writes, has_been_founded) = <_>::default();
            (
                row.team,
                Self {
                    id: name(row.team),
                    row,
                    recruiting,
                    force,
                    orders,
                    writes,
                    has_been_founded,
                    may_have_left: false,
                },
            )
        };
        let mut types: BTreeMap<_, _> = unit.rows().map(new).collect();
        for row in unit.rows::<ports::Recruiting>() {
            types.entry(row.team).and_modify(|kind| kind.recruiting = row);
        }
        for slot in unit.rows::<ports::Members>() {
            let members = (0..MOST_IN_A_SLOT.min(slot.count)).map(|_| name(slot.name));
            types.entry(slot.team).and_modify(|kind| kind.force.extend(members));
        }
        for step in unit.rows::<ports::ScriptSteps>() {
            types.entry(step.team).and_modify(|kind| kind.orders.push(Order::of(&step)));
        }
        for ports::ScriptWrites { team, is_global, index, value } in unit.rows() {
            let write = ports::SetVariable { is_global, index, value };
            types.entry(team).and_modify(|kind| kind.writes.push(write));
        }
        types
    }
}

impl Field {
    pub(super) fn teams_of(&self, kind: Symbol) -> Vec<TeamId> {
        self.teams.iter().filter(|it| it.1.kind == kind).map(|it| *it.0).collect()
    }

    /// The standing members of every team of a type.
    pub(super) fn members(&self, kind: Symbol) -> Vec<Entity> {
        let teams = self.teams.values().filter(|team| team.kind == kind);
        teams.flat_map(|team| team.members.iter().copied()).collect()
    }

    pub(super) fn waiting(&self, kind: Symbol) -> impl Iterator<Item = TeamId> {
        self.teams.iter().filter(move |it| it.1.kind == kind && it.1.is_waiting).map(|it| *it.0)
    }

    /// Where no rules say, a team's transport is a stock one, or else what it has fewest of.
    pub(super) fn is_transport(&self, member: Entity, team: Symbol) -> bool {
        let Some((object, team)) = self.objects.get(&member).zip(self.team_types.get(&team)) else {
            return false;
        };
        if self.has_rules() {
            return object.kind.is_transport;
        }
        let doubt = |name: &&String| {
            let is_known = self.types.get(*name).is_some_and(|it| it.is_transport)
                || STOCK_TRANSPORTS.contains(&name.as_str());
            (!is_known, team.force.iter().filter(|it| it == name).count())
        };
        team.force.iter().rev().min_by_key(doubt) == Some(&object.kind.name)
    }

    /// The types that a team still lacks, and what kind of team it is.
    fn wants(&self, id: TeamId) -> Option<(Vec<String>, &TeamType)> {
        let team = self.teams.get(&id).filter(|team| team.is_waiting)?;
        let kind = self.team_types.get(&team.kind)?;
        let mut wanted = kind.force.clone();
        for member in team.members.iter().filter_map(|member| self.objects.get(member)) {
            wanted.iter().position(|name| *name == member.kind.name).map(|it| wanted.remove(it));
        }
        Some((wanted, kind))
    }

    /// The nearest object that a team may take, of its own group if there is one.
    fn best_recruit(&self, id: TeamId, name: &str) -> Option<Entity> {
        let team = self.teams.get(&id)?;
        let TeamType { row, recruiting: rules, .. } = self.team_types.get(&team.kind)?;
        let priority = |team: TeamId| {
            Some(self.team_types.get(&self.teams.get(&team)?.kind)?.recruiting.priority)
        };
        let is_fit = |object: &Object| {
            object.owner == team.owner
                && object.kind.name == name
                && object.is_recruitable[usize::from(rules.autocreate)]
                && (rules.recruiter || [ANY_GROUP, object.group].contains(&rules.group))
                && object.team.and_then(priority).is_none_or(|other| other < rules.priority)
        };
        let origin = self.ground.waypoint(row.waypoint);
        let fit = self.objects.iter().filter(|it| is_fit(it.1));
        fit.min_by_key(|(_, it)| (it.group != rules.group, it.cell.squared_distance(origin)))
            .map(|it| *it.0)
    }
}

/// A team with no members yet.
fn found(battle: &mut Battle, kind: Symbol) -> Option<TeamId> {
    let field = &*battle.host;
    let house = field.team_types.get(&kind)?.row.house;
    let owner = field.position_of(house).filter(|_| field.objects.len() < MOST_OBJECTS)?;
    let tag = battle.call(ports::TeamTag { team: kind });
    let (members, progress) = <_>::default();
    let field = &mut *battle.host;
    field.teams_founded += 1;
    field.team_types.entry(kind).and_modify(|it| it.has_been_founded = true);
    let team = Team { kind, owner, tag, members, is_waiting: true, progress };
    field.teams.insert(field.teams_founded, team);
    Some(field.teams_founded)
}

/// Create Team makes no unit: the team takes what its house has, and waits for the rest.
pub(super) fn create(battle: &mut Battle, kind: Symbol) {
    if battle.host.waiting(kind).count() < MOST_WAITING
        && let Some(id) = found(battle, kind)
    {
        recruit(battle, id);
    }
}

/// Brings a whole team to `waypoint`, or else to its type's own.
pub(super) fn reinforce(battle: &mut Battle, kind: Symbol, waypoint: Option<i64>) {
    if let Some(id) = found(battle, kind) {
        complete(battle, id, waypoint);
    }
}

/// Makes the members that a team still waits for.
pub(super) fn complete(battle: &mut Battle, id: TeamId, waypoint: Option<i64>) {
    let Some((wanted, kind)) = battle.host.wants(id) else { return };
    let cell = battle.host.ground.waypoint(waypoint.unwrap_or(kind.row.waypoint));
    let owner = battle.host.teams[&id].owner;
    for name in wanted {
        let member = battle.host.add(Object::new(battle.host.type_named(&name), owner, cell), None);
        enlist(battle, id, member);
    }
    set_out(battle, id);
}

/// Lets the waiting teams look for members, if anything new may be had.
pub(super) fn recruit_all(battle: &mut Battle) {
    if std::mem::take(&mut battle.host.has_new_recruits) {
        let waiting = battle.host.teams.iter().filter(|it| it.1.is_waiting).map(|it| *it.0);
        waiting.collect::<Vec<_>>().into_iter().for_each(|id| recruit(battle, id));
    }
}

fn recruit(battle: &mut Battle, id: TeamId) {
    let Some((wanted, _)) = battle.host.wants(id) else { return };
    let mut lacking = None;
    for name in &wanted {
        if lacking != Some(name) {
            match battle.host.best_recruit(id, name) {
                Some(recruit) => enlist(battle, id, recruit),
                None => lacking = Some(name),
            }
        }
    }
    if lacking.is_none() {
        set_out(battle, id);
    }
}

fn enlist(battle: &mut Battle, id: TeamId, member: Entity) {
    release(battle, member);
    let field = &mut *battle.host;
    let Some((team, object)) = field.teams.get_mut(&id).zip(field.objects.get_mut(&member)) else {
        return;
    };
    let Some(kind) = field.team_types.get(&team.kind) else { return };
    team.members.push(member);
    (object.team, object.group) = (Some(id), kind.recruiting.group);
    object.is_recruitable[1] = kind.recruiting.lends_members;
    let (tag, is_for_all, kind) = (team.tag, !kind.row.transports_only, team.kind);
    if (is_for_all || field.is_transport(member, kind)) && tag != Entity::default() {
        give_tag(battle, member, tag);
    }
}

fn set_out(battle: &mut Battle, id: TeamId) {
    battle.host.teams.entry(id).and_modify(|team| team.is_waiting = false);
    battle.host.quiet_frames = 0;
    end_if_empty(battle, id);
}

/// Takes an object out of its team, if it is in one.
pub(super) fn release(battle: &mut Battle, member: Entity) {
    let field = &mut *battle.host;
    let Some(object) = field.objects.get_mut(&member) else { return };
    let Some(id) = object.team.take() else { return };
    field.has_new_recruits = true;
    // A player's units keep the tag that they arrived with.
    if !field.houses[object.owner].is_human
        && field.teams.get(&id).is_some_and(|team| team.tag == object.tag)
    {
        give_tag(battle, member, Entity::default());
    }
    lose_member(battle, id, member);
}

pub(super) fn disband(battle: &mut Battle, id: TeamId) {
    let members = battle.host.teams.get(&id).map(|team| team.members.clone());
    members.into_iter().flatten().for_each(|member| release(battle, member));
    set_out(battle, id);
}

pub(super) fn leave_the_map(battle: &mut Battle, kind: Symbol, members: Vec<Entity>) {
    members.into_iter().for_each(|member| happenings::remove(battle, member));
    if let Some(&event) = battle.host.events.get("team_left_map") {
        battle.call(ports::OfferToAll { event, subject: kind });
    }
}

pub(super) fn lose_member(battle: &mut Battle, id: TeamId, member: Entity) {
    battle.host.teams.entry(id).and_modify(|team| team.members.retain(|&it| it != member));
    end_if_empty(battle, id);
}

fn end_if_empty(battle: &mut Battle, id: TeamId) {
    let teams = &mut battle.host.teams;
    if teams.get(&id).is_some_and(|team| team.members.is_empty() && !team.is_waiting)
        && let Some(Team { tag, .. }) = teams.remove(&id)
    {
        battle.call(ports::TeamGone { tag });
    }
}
