//! What the checks ask of the map's [`Level`]: its words, and what its steps can bring about.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_check::{Flow, Premises};
use trigc_diagnostics::table::Spelt;
use trigc_diagnostics::{Severity, Sources};
use trigc_ir::level::{Clause, Control, Effect, Level, Need, Quotes, Subject, Words};
use trigc_ir::{ItemId, TriggerId};

use super::if_used;
use crate::analysis::{Event, Map, Mode, Position, Step, TeamId, Trigger};
use crate::level::{Thing, Things};
use crate::vocabulary::Role;

pub(crate) struct Facts<'f, 'a> {
    map: &'f Map<'a>,
    pub level: &'f Level,
    things: &'f Things,
    pub words: Words<'f>,
    /// What any step does or says that it does, whether it can run or not.
    effects: FxHashSet<Effect>,
    /// What can happen if every event does.
    by_switches: Flow<'f>,
    /// The same, with every trigger enabled.
    at_best: Flow<'f>,
    used_scripts: FxHashSet<usize>,
    /// For each script, a team that follows it.
    followers: FxHashMap<usize, ItemId>,
    /// How bad it is to depend on a house that the lobby may not have.
    pub lobby_weight: Severity,
}

impl<'f, 'a> Facts<'f, 'a> {
    pub(crate) fn of(
        map: &'f Map<'a>,
        level: &'f Level,
        things: &'f Things,
        sources: &'f Sources,
    ) -> Self {
        let steps = level.behaviours().flat_map(|(_, behaviour)| behaviour.steps.values());
        let effects =
            steps.flat_map(|it| it.says.effects().into_iter().chain(it.effects.iter().copied()));
        let premises = Premises { needs_are_met: true, ..Premises::default() };
        let mut facts = Self {
            map,
            level,
            things,
            words: Words::new(level, sources, Quotes::Back),
            effects: effects.collect(),
            by_switches: Flow::given(level, &premises),
            at_best: Flow::given(
                level,
                &Premises { enabled: level.triggers.ids().collect(), ..premises },
            ),
            used_scripts: FxHashSet::default(),
            followers: (map.teams.list.iter())
                .filter_map(|(id, team)| {
                    Some((map.teams.script_of(team).target()?, *things.get(&Thing::Team(id))?))
                })
                .collect(),
            lobby_weight: if_used(!map.is_cooperative()),
        };
        let used = map.teams.list.iter().filter(|it| facts.is_used(it.0));
        facts.used_scripts = used.filter_map(|it| map.teams.script_of(it.1).target()).collect();
        facts
    }

    /// "event 24 (Nod enters the zone of the cell 44,48) of trigger `Landing`"
    pub(crate) fn about<T>(&self, step: &Step<T>) -> String {
        let Position { role, row, .. } = step.position;
        match step.position.trigger() {
            Some(id) => {
                let trigger = self.words.name(id.into());
                format!("{} {} of trigger {trigger}", role.word(), self.numbered(step))
            }
            None => {
                let words = self.say(step.position).filter(|_| step.term.is_some());
                let words = words.map(|it| format!(" ({it})")).unwrap_or_default();
                format!("a step{words} of script {}", self.map.teams.scripts[row].title().quoted())
            }
        }
    }

    /// "24 (Nod enters the zone of the cell 44,48)"
    pub(crate) fn numbered<T>(&self, step: &Step<T>) -> String {
        match self.say(step.position).filter(|_| step.term.is_some()) {
            Some(words) => format!("{} ({words})", step.id.number()),
            None => step.id.number().to_string(),
        }
    }

    /// The words for an event, an action or a step of a script that some team follows.
    pub(crate) fn say(&self, position: Position) -> Option<String> {
        let behaviour = match position.trigger() {
            Some(id) => &self.level.triggers[id].behaviour,
            None => self.level.items[*self.followers.get(&position.row)?].behaviour.as_deref()?,
        };
        Some(self.words.say(match position.role {
            Role::Event => &self.clause(position)?.says,
            _ => &behaviour.steps.values().get(position.index)?.says,
        }))
    }

    pub(super) fn clause(&self, position: Position) -> Option<&'f Clause> {
        let behaviour = &self.level.triggers[position.trigger()?].behaviour;
        behaviour.when.iter().chain(&behaviour.guard).nth(position.index)
    }

    pub(super) fn item(&self, thing: Thing) -> Option<ItemId> {
        self.things.get(&thing).copied()
    }

    pub(super) fn has(&self, effect: Effect) -> bool {
        self.effects.contains(&effect)
    }

    /// Whether any action is aimed at the trigger in this way.
    pub(crate) fn is_aimed_at(&self, id: TriggerId, control: Control) -> bool {
        self.has(Effect::Switch(control, Subject::Trigger(id)))
    }

    pub(super) fn is_ever_stopped(&self, id: TriggerId) -> bool {
        self.is_aimed_at(id, Control::Disable) || self.is_aimed_at(id, Control::Destroy)
    }

    /// Whether it starts disabled, and only triggers that stay off would enable it.
    pub(crate) fn stays_off(&self, id: TriggerId) -> bool {
        self.by_switches.is_enabled(id).is_empty()
    }

    /// Whether an event waits for a value that no step anywhere gives its variable.
    pub(super) fn waits_in_vain(&self, event: &Event) -> bool {
        let need = self.clause(event.position).map(|clause| &clause.needs);
        need.is_some_and(|it| matches!(it, Need::Variable(..)) && self.at_best.meets(it).is_empty())
    }

    /// Whether anything creates the team.
    pub(crate) fn is_used(&self, team: TeamId) -> bool {
        self.item(Thing::Team(team)).is_some_and(|item| {
            self.level.items[item].exists == Need::Nothing || self.has(Effect::Create(item))
        })
    }

    /// Whether the player would miss the trigger: it does something, and its author has not put
    /// it aside.
    pub(crate) fn matters(&self, id: TriggerId) -> bool {
        let trigger = &self.map.triggers[id];
        !(self.map.shows("Actions") && trigger.does_nothing()
            || trigger.is_named_as_unused()
            || self.is_spare(trigger))
    }

    /// A game mode has triggers for eight start positions, which are copied into maps with fewer.
    fn is_spare(&self, trigger: &Trigger) -> bool {
        let map = self.map;
        let arguments = trigger.actions.list.iter().flat_map(|it| &it.arguments);
        let mut starts = arguments.filter_map(|it| map.houses.start(it.house()?)).peekable();
        map.houses.mode == Mode::Multiplayer
            && starts.peek().is_some()
            && starts.all(|start| map.waypoint(start.position.into()).is_none())
    }

    /// As [`matters`](Self::matters), unless the news is that nothing ever enables it.
    pub(super) fn is_relied_on(&self, id: TriggerId) -> bool {
        self.matters(id) && !(self.stays_off(id) && self.map.reach.has_instance(id))
    }

    /// How bad it is that a step cannot do what it says.
    pub(crate) fn weight(&self, position: Position) -> Severity {
        if_used(match position.trigger() {
            Some(id) => self.matters(id),
            None => self.used_scripts.contains(&position.row),
        })
    }

    /// `severity`, unless the game never comes to the step, and so can take no harm from it.
    pub(crate) fn if_reached(&self, position: Position, severity: Severity) -> Severity {
        let map = self.map;
        match position.trigger() {
            None if !self.used_scripts.contains(&position.row) => Severity::Note,
            Some(id) if map.is_whole() && (self.stays_off(id) || !map.reach.has_instance(id)) => {
                severity.min(Severity::Warning)
            }
            _ => severity,
        }
    }
}
