//! Teams that follow their scripts. They walk in straight lines, and cannot fight: a step that
//! depends on combat lasts until the scenario says that it is finished.

use trigc_runtime::Entity;
use trigc_runtime::hosts::ini as ports;

use super::field::{Class, Field, Object, ObjectType, Verdict};
use super::ground::Cell;
use super::teams::{self, Team, TeamId};
use super::{Battle, IniWorld, happenings};
use trigc_scenario::World;

/// A team walks a cell a second.
const FRAMES_PER_CELL: u64 = IniWorld::TICKS_PER_SECOND as u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// Nothing that a trigger could notice.
    Pass,
    /// It lasts until the scenario finishes it.
    Fight,
    /// The same, once the team has walked to this waypoint.
    FightAt(i64),
    /// It lasts for good.
    Stay,
    Move(i64),
    MoveToCell(Cell),
    Wait(u64),
    Jump(usize),
    Write,
    Decide(Verdict),
    /// Whether the transports leave the team, and whether the others do.
    Unload([bool; 2]),
    Deploy,
    ChangeHouse(i64),
    FireSale,
    SelfDestruct,
    Vanish,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub line: usize,
    /// For how many frames it has been at that line.
    frames: u64,
    /// Only a team that has been in the playable area can leave it.
    has_entered: bool,
    /// It has come to a step that does not end by itself.
    is_held: bool,
}

impl Order {
    pub(super) fn of(step: &ports::ScriptSteps) -> Self {
        let number = step.argument;
        match &*crate::spelt(&step.name) {
            "move" | "patrol" => Self::Move(number),
            "move_to_cell" => Self::MoveToCell(Cell(number)),
            "attack_waypoint" | "attack_building_at" | "spy" => Self::FightAt(number),
            "guard" | "area_guard" => Self::Wait(u64::try_from(number).unwrap_or(0)),
            "jump" => Self::Jump(usize::try_from(number).unwrap_or(0).saturating_sub(1)),
            "player_wins" => Self::Decide(Verdict::Won),
            "player_loses" => Self::Decide(Verdict::Lost),
            "unload" => Self::Unload([number & 2 != 0, number & 1 != 0]),
            "deploy" => Self::Deploy,
            "change_house" => Self::ChangeHouse(number),
            "fire_sale" => Self::FireSale,
            "self_destruct" => Self::SelfDestruct,
            "vanish" => Self::Vanish,
            _ if step.writes => Self::Write,
            "" | "take_mission" | "change_script" | "change_team" => Self::Stay,
            "follow" | "go_berserk" | "scout" | "control_flow" => Self::Fight,
            name if name.starts_with("attack") => Self::Fight,
            _ => Self::Pass,
        }
    }
}

/// Gives each team that follows its script a frame's turn.
pub(super) fn advance_all(battle: &mut Battle) {
    let (field, mut due) = (&mut *battle.host, Vec::new());
    for (&id, team) in &mut field.teams {
        let follows = field.all_follow_scripts || field.script_followers.contains(&team.kind);
        if follows && !team.is_waiting && !team.progress.is_held {
            field.quiet_frames = 0;
            team.progress.frames += 1;
            // A step that outlasts its first frame is a walk or a wait, which goes on once a second.
            let frames = team.progress.frames;
            due.extend((frames == 1 || frames.is_multiple_of(FRAMES_PER_CELL)).then_some(id));
        }
    }
    due.into_iter().for_each(|id| advance(battle, id));
}

/// Whether a team is held at a step that a scenario can finish.
pub(super) fn is_fighting(field: &Field, id: TeamId) -> bool {
    let team = field.teams.get(&id).filter(|team| team.progress.is_held);
    let order = team.and_then(|it| field.team_types.get(&it.kind)?.orders.get(it.progress.line));
    matches!(order, Some(Order::Fight | Order::FightAt(_)))
}

pub(super) fn finish_step(battle: &mut Battle, id: TeamId) {
    let line = battle.host.teams.get(&id).map_or(0, |team| team.progress.line);
    go_to(battle, id, line + 1);
}

fn go_to(battle: &mut Battle, id: TeamId, line: usize) {
    update(battle, id, |it| *it = Progress { line, has_entered: it.has_entered, ..<_>::default() });
}

fn update(battle: &mut Battle, id: TeamId, change: impl FnOnce(&mut Progress)) {
    battle.host.teams.entry(id).and_modify(|team| change(&mut team.progress));
}

fn advance(battle: &mut Battle, id: TeamId) {
    let Some(team) = battle.host.teams.get(&id).cloned() else { return };
    let (Team { kind, owner, progress, .. }, members) = (&team, team.members.iter().copied());
    let order = battle.host.team_types.get(kind).and_then(|it| it.orders.get(progress.line));
    let Some(&order) = order else { return teams::disband(battle, id) };
    let hold = |battle: &mut Battle| update(battle, id, |it| it.is_held = true);
    match order {
        Order::Pass => {}
        Order::Fight | Order::Stay => return hold(battle),
        Order::FightAt(waypoint) => {
            if walk(battle, id, &team, battle.host.ground.waypoint(waypoint)) {
                hold(battle);
            }
            return;
        }
        Order::Move(waypoint) => {
            return travel(battle, id, &team, battle.host.ground.waypoint(waypoint));
        }
        Order::MoveToCell(cell) => return travel(battle, id, &team, cell),
        Order::Wait(seconds)
            if progress.frames / u64::from(IniWorld::TICKS_PER_SECOND) < seconds =>
        {
            return;
        }
        Order::Wait(_) => {}
        Order::Jump(line) => return go_to(battle, id, line),
        Order::Write => {
            battle.call(ports::RunScriptStep { team: *kind, line: progress.line as i64 })
        }
        Order::Decide(verdict) => _ = battle.host.verdict.get_or_insert(verdict),
        Order::Unload(leaves) => members.for_each(|member| {
            if leaves[usize::from(!battle.host.is_transport(member, *kind))] {
                teams::release(battle, member);
            }
        }),
        Order::Deploy => members.for_each(|member| deploy(battle, member)),
        Order::ChangeHouse(house) => {
            members.for_each(|it| happenings::hand_over(battle, it, house))
        }
        Order::FireSale => {
            let owned =
                battle.host.select(|it| it.owner == *owner && it.kind.class == Class::Building);
            owned.into_iter().for_each(|building| happenings::sell(battle, building));
        }
        Order::SelfDestruct => members.for_each(|it| happenings::destroy(battle, it, None)),
        Order::Vanish => members.for_each(|it| happenings::remove(battle, it)),
    }
    finish_step(battle, id);
}

/// A team that walks out of the playable area leaves the map.
fn travel(battle: &mut Battle, id: TeamId, team: &Team, goal: Cell) {
    if !walk(battle, id, team, goal) {
        return;
    }
    match battle.host.teams.get(&id) {
        Some(team) if team.progress.has_entered && battle.host.ground.is_outside_play(goal) => {
            teams::leave_the_map(battle, team.kind, team.members.clone());
        }
        _ => {
            let is_near_edge = goal.is_on_a_map() && battle.host.ground.may_be_outside_play(goal);
            battle
                .host
                .team_types
                .entry(team.kind)
                .and_modify(|it| it.may_have_left = is_near_edge);
            finish_step(battle, id);
        }
    }
}

/// Tells whether every member has arrived. A team ignores an order to go off the map.
fn walk(battle: &mut Battle, id: TeamId, team: &Team, goal: Cell) -> bool {
    let cell_of = |battle: &Battle, member| Some(battle.host.objects.get(member)?.cell);
    for member in team.members.iter().filter(|_| goal.is_on_a_map()) {
        let Some(cell) = cell_of(battle, member) else { continue };
        if cell.is_on_a_map() && !battle.host.ground.is_outside_play(cell) {
            update(battle, id, |it| it.has_entered = true);
        }
        if cell != goal && team.progress.frames.is_multiple_of(FRAMES_PER_CELL) {
            // One that has come from nowhere in particular appears at its goal.
            let next = if cell.is_on_a_map() { cell.towards(goal) } else { goal };
            happenings::reach(battle, *member, next, false);
        }
    }
    !goal.is_on_a_map()
        || team.members.iter().all(|it| cell_of(battle, it).is_none_or(|it| it == goal))
}

/// The building takes over the vehicle's tag.
fn deploy(battle: &mut Battle, member: Entity) {
    let Some(object) = battle.host.objects.get(&member).cloned() else { return };
    let Some(name) = &object.kind.deploys_into else { return };
    let kind = ObjectType { class: Class::Building, ..battle.host.type_named(name) };
    let building = battle.host.add(Object::new(kind, object.owner, object.cell), None);
    happenings::give_tag(battle, building, object.tag);
    happenings::give_tag(battle, member, Entity::default());
    happenings::remove(battle, member);
}
