//! What a map uses that its engine lacks, and the engine of the same family that has it.

use rustc_hash::FxHashSet;
use trigc_diagnostics::Span;

use super::{Map, Mode, Start, Step, Variable};
use crate::target::{Target, Trait};
use crate::vocabulary::Role;

pub(crate) struct Extension {
    pub lacking: &'static Target,
    pub wanted: &'static Target,
    /// What `wanted` has and `lacking` has not.
    pub features: FxHashSet<Feature>,
    /// The first use of each.
    pub uses: Vec<(Feature, Span)>,
}

/// Something that only some engines have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Feature {
    Opcode(Role, i32),
    /// One that is placed, and a variable that is declared. Any other may be a slip.
    Waypoint(i32),
    Variable(Variable),
    /// This spelling of start positions.
    Starts(Trait),
    StartAsOwner,
}

impl Extension {
    /// The first engine that lacks the least of what the map uses, if the map's own lacks more.
    pub(super) fn needed_by(map: &Map) -> Option<Self> {
        let (mut uses, mut seen) = (uses(map), FxHashSet::default());
        uses.retain(|&(feature, _)| seen.insert(feature));
        let lacks = |target: &Target| uses.iter().filter(|it| !it.0.is_in(target, map)).count();
        let missing = Some(lacks(map.target)).filter(|&count| count > 0)?;
        let wanted = map.target.relatives().min_by_key(|it| lacks(it));
        let wanted = wanted.filter(|wanted| lacks(wanted) < missing)?;
        uses.retain(|(feature, _)| feature.is_in(wanted, map) && !feature.is_in(map.target, map));
        let features = uses.iter().map(|it| it.0).collect();
        Some(Self { lacking: map.target, wanted, features, uses })
    }
}

impl Feature {
    fn is_in(self, target: &Target, map: &Map) -> bool {
        let is_below = |number, count: Option<i32>| count.is_none_or(|count| number < count);
        match self {
            Self::Opcode(role, id) => map.vocabulary.name(role, target, id).is_some(),
            Self::Waypoint(number) => is_below(number, target.waypoints),
            Self::Variable(it) => {
                is_below(it.index, if it.is_global { target.globals } else { target.locals })
            }
            Self::Starts(spelling) => target.has(spelling),
            Self::StartAsOwner => target.has(Trait::StartOwners),
        }
    }
}

fn uses(map: &Map) -> Vec<(Feature, Span)> {
    let mut uses = Vec::new();
    map.events().for_each(|(_, event)| of_step(map, event, &mut uses));
    map.orders().for_each(|action| of_step(map, action, &mut uses));
    for local in &map.locals {
        let variable = Variable { is_global: false, index: local.index };
        uses.push((Feature::Variable(variable), local.entry.key.span));
    }
    for field in map.teams.own().filter_map(|(_, team)| team.body.get("Waypoint")) {
        uses.extend(waypoint(map, map.lettered_waypoint(field)).map(|it| (it, field.span)));
    }
    let of_triggers = map.triggers.values().iter().filter_map(|it| Some((it.owner?, true)));
    let of_teams = map.teams.own().filter_map(|(_, team)| Some((team.house?, false)));
    let of_objects = map.objects.iter().map(|object| (object.owner, false));
    for (owner, owns_trigger) in of_triggers.chain(of_teams).chain(of_objects) {
        if let Some(start) = Start::named(owner).filter(|_| map.houses.mode != Mode::Campaign) {
            uses.push((Feature::Starts(start.spelling), owner.span));
            uses.extend(owns_trigger.then_some((Feature::StartAsOwner, owner.span)));
        }
    }
    uses
}

fn of_step<T>(map: &Map, step: &Step<T>, uses: &mut Vec<(Feature, Span)>) {
    uses.push((Feature::Opcode(step.position.role, step.id.number()), step.id.span));
    for argument in step.kept() {
        let feature = match (argument.variable(), argument.house()) {
            (Some(variable), _) => map.variable_name(variable).map(|_| Feature::Variable(variable)),
            (_, Some(house)) if map.houses.mode != Mode::Campaign => {
                map.houses.start(house).map(|start| Feature::Starts(start.spelling))
            }
            _ if argument.parameter.kind.is_waypoint() => waypoint(map, argument.number()),
            _ => None,
        };
        uses.extend(feature.map(|it| (it, argument.field.span)));
    }
}

fn waypoint(map: &Map, number: i32) -> Option<Feature> {
    map.waypoint(number).map(|_| Feature::Waypoint(number))
}
