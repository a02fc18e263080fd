//! What several checks need to know about the whole map.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_ir::{IdVec, TriggerId};

use super::switched_off::SwitchedOff;
use crate::analysis::{Map, ScriptStep, TagId, TeamId, Variable};
use crate::syntax::Field;
use crate::vocabulary::{Effect, Operation};

pub(crate) struct Facts<'a> {
    pub aimed: IdVec<TriggerId, Aimed>,
    pub destroyed_tags: FxHashSet<TagId>,
    /// The teams that something creates.
    pub used_teams: FxHashSet<TeamId>,
    /// The scripts of those teams.
    pub used_scripts: FxHashSet<usize>,
    written: FxHashMap<Variable, Written>,
    /// The rules' lists, where rules were given.
    pub lists: FxHashMap<&'static str, Vec<Field<'a>>>,
    pub switched_off: SwitchedOff,
    matters: IdVec<TriggerId, bool>,
}

/// What the actions of any trigger do to one trigger.
#[derive(Clone, Copy, Default)]
pub(crate) struct Aimed {
    pub enabled: bool,
    /// Disabled or destroyed.
    pub stopped: bool,
    pub forced: bool,
}

#[derive(Clone, Copy, Default)]
struct Written {
    set: bool,
    cleared: bool,
}

impl<'a> Facts<'a> {
    pub(crate) fn of(map: &Map<'a>) -> Self {
        let triggers = map.triggers.values().iter();
        let shows_actions = map.shows("Actions");
        let mut facts = Self {
            aimed: map.triggers.ids().map(|_| Aimed::default()).collect(),
            destroyed_tags: map.actions().filter_map(|(_, action)| action.tag()).collect(),
            used_teams: used_teams(map),
            used_scripts: FxHashSet::default(),
            written: FxHashMap::default(),
            lists: map.library.lists(map.ini),
            switched_off: SwitchedOff::of(map),
            matters: triggers
                .map(|trigger| {
                    !(shows_actions && trigger.does_nothing() || trigger.is_named_as_unused())
                })
                .collect(),
        };
        let scripts =
            facts.used_teams.iter().map(|&team| map.teams.script_of(&map.teams.list[team]));
        facts.used_scripts = scripts.filter_map(|script| script.target()).collect();
        for action in map.triggers.values().iter().flat_map(|trigger| &trigger.actions.list) {
            if let Some(target) = action.trigger() {
                let aimed = &mut facts.aimed[target];
                aimed.enabled |= action.effect() == Effect::Enable;
                aimed.forced |= action.effect() == Effect::Force;
                aimed.stopped |=
                    matches!(action.effect(), Effect::Disable | Effect::DestroyTrigger);
            }
            if let Some(variable) =
                action.variables().next().filter(|_| action.effect().writes_variable())
            {
                let constant = match action.effect() {
                    Effect::Change(Operation::Assign, value) => Some(value != 0),
                    _ => None,
                };
                facts.write(variable, constant);
            }
        }
        for (_, _, step) in map.teams.script_steps(map.target.family) {
            if let ScriptStep::Write(variable, value) = step {
                facts.write(variable, Some(value));
            }
        }
        facts
    }

    /// Whether the player would miss the trigger: it does something, and its author has not put
    /// it aside.
    pub(crate) fn matters(&self, id: TriggerId) -> bool {
        self.matters[id]
    }

    /// As [`matters`](Self::matters), unless the news is that nothing ever enables it.
    pub(crate) fn is_relied_on(&self, map: &Map, id: TriggerId) -> bool {
        self.matters(id) && !(self.switched_off.holds(id) && map.reach.has_instance(id))
    }

    /// Whether a variable can ever be set, or clear. Only of a local can that be denied.
    pub(crate) fn can_become(&self, map: &Map, variable: Variable, set: bool) -> bool {
        let starts_set = map.local(variable.index).is_some_and(|local| local.initial != 0);
        variable.is_global || starts_set == set || self.is_written(variable, set)
    }

    pub(crate) fn is_written(&self, variable: Variable, set: bool) -> bool {
        self.written
            .get(&variable)
            .is_some_and(|written| if set { written.set } else { written.cleared })
    }

    fn write(&mut self, variable: Variable, value: Option<bool>) {
        let written = self.written.entry(variable).or_default();
        written.set |= value != Some(false);
        written.cleared |= value != Some(true);
    }
}

fn used_teams(map: &Map) -> FxHashSet<TeamId> {
    let creating = map.actions().filter(|(_, action)| action.creates_team());
    let by_actions = creating.filter_map(|(_, action)| action.first()?.team());
    let ai_teams = map.teams.ai_triggers.iter().flat_map(|trigger| trigger.teams());
    let by_ai = ai_teams.filter_map(|team| map.teams.names.with_id_or_title(team.text));
    by_actions.chain(by_ai).collect()
}
