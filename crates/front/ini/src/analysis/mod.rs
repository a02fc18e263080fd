//! A map as the engine has it after loading, with the place that each part came from.
//!
//! Reading reports nothing: it keeps what is odd, for the lints to judge.

mod engine;
mod extension;
mod houses;
mod library;
mod mode;
mod names;
mod numbering;
mod reach;
mod step;
mod teams;
mod terrain;
mod triggers;
mod typos;

use std::cell::OnceCell;

use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};
use trigc_ir::{IdVec, Presence, TriggerId};

pub(crate) use engine::read_as_meant;
pub(crate) use extension::{Extension, Feature};
pub(crate) use houses::{ANYONE, ENTERING_HOUSE, Houses, Start};
pub(crate) use library::{Inputs, Library, List, RESOURCE_LISTS};
pub(crate) use mode::Mode;
pub(crate) use names::{Folded, Link, Names};
pub(crate) use numbering::{Numbering, TOO_MANY_FOR_RULES};
pub(crate) use reach::Reach;
pub(crate) use step::{Action, Argument, Event, Position, Step, Value, Variable};
pub(crate) use teams::{AiTrigger, Body, Team, TeamId, Teams};
pub(crate) use terrain::{Cell, CellTag, Geometry, Object, ObjectKind, Waypoint, movement_zones};
pub(crate) use triggers::{Miscount, Persistence, Steps, Tag, TagId, Trigger};
pub(crate) use typos::MOST_TYPOS;

use crate::syntax::{Entry, Field, Ini};
use crate::target::{Target, Trait};
use crate::vocabulary::{Quirk, Vocabulary};

/// Logic frames in a game second, whatever the game speed.
pub(crate) const FRAMES_PER_SECOND: i64 = 15;

/// A multiplayer map whose triggers create so many teams for the lobby's houses is a mission.
const TEAMS_OF_A_MISSION: usize = 5;

pub(crate) struct Map<'a> {
    pub ini: &'a Ini<'a>,
    pub target: &'static Target,
    /// The target that was asked for, if the map is plainly for the other game.
    pub other_game: Option<&'static Target>,
    pub extension: Option<Extension>,
    pub vocabulary: &'a Vocabulary,
    pub library: Library<'a>,
    pub houses: Houses<'a>,
    pub teams: Teams<'a>,
    /// The steps of each of the teams' scripts.
    pub scripts: Vec<Vec<Action<'a>>>,
    pub triggers: IdVec<TriggerId, Trigger<'a>>,
    pub tags: IdVec<TagId, Tag<'a>>,
    pub tag_names: Names<'a, TagId>,
    pub trigger_names: Names<'a, TriggerId>,
    pub geometry: Option<Geometry>,
    pub cell_tags: Vec<CellTag<'a>>,
    pub objects: Vec<Object<'a>>,
    /// In order of number.
    pub waypoints: Vec<Waypoint<'a>>,
    /// In order of number.
    pub locals: Vec<Local<'a>>,
    pub reach: Reach,
    lists: OnceCell<FxHashMap<&'static str, List<'a>>>,
    /// The names that the rules give the globals.
    globals: FxHashMap<i32, Field<'a>>,
}

/// A row of `[VariableNames]`.
pub(crate) struct Local<'a> {
    pub index: i32,
    pub entry: Entry<'a>,
    pub name: Field<'a>,
    pub initial: i32,
}

impl<'a> Map<'a> {
    pub(crate) fn read(inputs: Inputs<'a>, target: &'static Target) -> Self {
        let ini = inputs.map;
        let library = Library::choose(inputs.references, target);
        let mut map = Self {
            ini,
            target,
            vocabulary: inputs.vocabulary,
            other_game: None,
            extension: None,
            houses: Houses::read(ini, &library, target, inputs.trusts_own_list),
            scripts: Vec::new(),
            lists: OnceCell::new(),
            globals: (library.rules.iter().flat_map(|rules| rules.entries("VariableNames")))
                .map(|entry| (entry.key.number(), entry.value))
                .collect(),
            teams: Teams::read(ini, &library),
            library,
            triggers: IdVec::default(),
            tags: IdVec::default(),
            tag_names: Names::default(),
            trigger_names: Names::default(),
            geometry: Geometry::read(ini),
            cell_tags: Vec::new(),
            objects: Vec::new(),
            waypoints: terrain::waypoints(ini),
            locals: locals(ini),
            reach: Reach::default(),
        };
        triggers::read_definitions(&mut map, inputs.as_meant);
        let scripts = map.teams.scripts.iter().enumerate();
        map.scripts = scripts.map(|(row, &script)| step::script(&map, row, script)).collect();
        map.resolve();
        map
    }

    /// Reads everything that names a trigger or a tag.
    fn resolve(&mut self) {
        triggers::read_references(self);
        self.cell_tags = terrain::cell_tags(self);
        self.objects = terrain::objects(self);
        self.reach = Reach::of(self);
    }

    /// Whether the file tells all that there is of `section`. A whole map does; an excerpt of one
    /// does only for the sections that it has.
    pub(crate) fn shows(&self, section: &str) -> bool {
        self.is_whole() || self.ini.header(section).is_some()
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.ini.is_whole()
    }

    /// Whether an action that we do not see is not there.
    pub(crate) fn shows_every_action(&self) -> bool {
        self.is_whole() && self.triggers.values().iter().all(|trigger| trigger.actions.is_sound())
    }

    pub(crate) fn heeds_difficulty(&self) -> bool {
        self.target.heeds_difficulty(self.houses.mode != Mode::Multiplayer)
    }

    /// Whether it is a mission for several players, whose lobby fixes the sides.
    pub(crate) fn is_cooperative(&self) -> bool {
        let modes =
            ["GameMode", "GameModes"].into_iter().filter_map(|it| self.ini.get("Basic", it));
        let mut modes = modes.map(|it| it.text.to_ascii_lowercase().replace("-", ""));
        let is_of_a_side = |team: &Team<'a>| {
            let house = team.house.and_then(|it| self.houses.number_of(it));
            house.is_some_and(|it| self.houses.presence(it) == Presence::Contingent)
        };
        let created = self.actions().filter(|it| it.1.creates_team());
        let created: FxHashSet<_> = created.filter_map(|it| it.1.first()?.team()).collect();
        let sided = created.iter().filter(|&&team| is_of_a_side(&self.teams.list[team]));
        self.houses.mode == Mode::Multiplayer
            && (modes.any(|it| it.contains_str("coop"))
                || self.ini.get("Basic", "IsCoopMission").is_some_and(Field::is_yes)
                || sided.count() >= TEAMS_OF_A_MISSION
                || self.teams.own().next().is_some()
                    && self.actions().any(|it| it.1.ends_mission()))
    }

    /// Whether "attacked by" gives a position among the live houses, which only a campaign fixes.
    pub(crate) fn counts_attackers_by_position(&self) -> bool {
        self.target.has(Trait::AttackerByPosition) && self.houses.mode == Mode::Campaign
    }

    /// Whether the engine has room for this variable, and has been told of it where it needs to be.
    pub(crate) fn has_variable(&self, variable: Variable) -> bool {
        let is_unseen = match variable.is_global {
            true => self.library.rules.first().is_none_or(|rules| rules.includes_others()),
            false => !self.shows("VariableNames") || self.ini.includes_others(),
        };
        variable.index >= 0
            && self.variable_count(variable).is_none_or(|count| variable.index < count)
            && (!self.target.has(Trait::DeclaredVariables)
                || is_unseen
                || self.variable_name(variable).is_some())
    }

    /// What the map calls a local, or the rules a global.
    pub(crate) fn variable_name(&self, variable: Variable) -> Option<Field<'a>> {
        match variable.is_global {
            true => self.globals.get(&variable.index).copied(),
            false => self.local(variable.index).map(|local| local.name),
        }
    }

    /// A list that numbers count in, if the rules were given and have it.
    pub(crate) fn list(&self, section: &str) -> Option<&List<'a>> {
        self.lists.get_or_init(|| self.library.lists(self.ini)).get(section)
    }

    /// Whether the one finding about the [extension](Extension) that the map needs covers this.
    pub(crate) fn is_excused(&self, feature: Feature) -> bool {
        self.extension.as_ref().is_some_and(|it| it.features.contains(&feature))
    }

    pub(crate) fn script_of(&self, team: &Team<'a>) -> &[Action<'a>] {
        self.teams.script_of(team).target().map_or(&[], |script| &self.scripts[script])
    }

    /// How many variables of this one's kind the engine has, if there is a limit.
    pub(crate) fn variable_count(&self, variable: Variable) -> Option<i32> {
        if variable.is_global { self.target.globals } else { self.target.locals }
    }

    pub(crate) fn has_room_for_waypoint(&self, number: i32) -> bool {
        number >= 0 && self.target.waypoints.is_none_or(|count| number < count)
    }

    pub(crate) fn waypoint(&self, number: i32) -> Option<&Waypoint<'a>> {
        let found = self.waypoints.binary_search_by_key(&number, |waypoint| waypoint.number);
        found.ok().map(|index| &self.waypoints[index])
    }

    pub(crate) fn local(&self, index: i32) -> Option<&Local<'a>> {
        let found = self.locals.binary_search_by_key(&index, |local| local.index);
        found.ok().map(|index| &self.locals[index])
    }

    /// The waypoint that a field gives in letters.
    pub(crate) fn lettered_waypoint(&self, field: Field) -> i32 {
        const TWO_LETTERS: i32 = 702;
        let is_extended = self.target.waypoints.is_none_or(|count| count > TWO_LETTERS);
        field.waypoint_letters(if is_extended { 7 } else { 2 })
    }

    /// Each waypoint that an event, an action, a script or a team of the map relies on.
    pub(crate) fn named_waypoints(&self) -> impl Iterator<Item = i32> {
        let of_events = self.events().flat_map(|(_, it)| it.kept());
        let orders = self.orders().filter(|it| !it.has(Quirk::Ambient));
        let arguments = of_events.chain(orders.flat_map(|it| it.kept()));
        let of_steps = arguments.filter(|it| it.parameter.kind.is_waypoint()).map(|it| it.number());
        let of_teams = self.teams.own().filter_map(|(_, team)| team.body.get("Waypoint"));
        of_steps.chain(of_teams.map(|it| self.lettered_waypoint(it)))
    }

    /// The order in which tags join the lists: that in which the engine first meets their ids.
    pub(crate) fn tags_in_list_order(&self) -> Vec<TagId> {
        let of_teams = self
            .teams
            .list
            .values()
            .iter()
            .filter_map(|team| self.tag_names.by_id(team.tag?).target());
        let actions = self.triggers.values().iter().flat_map(|trigger| &trigger.actions.list);
        let mut seen = FxHashSet::default();
        of_teams
            .chain(actions.filter_map(Action::tag))
            .chain(self.tags.ids())
            .filter(|&tag| seen.insert(tag))
            .collect()
    }

    /// The house whose list a tag joins: the owner of its own trigger.
    pub(crate) fn owner_of(&self, tag: TagId) -> Option<i32> {
        self.triggers[self.tags[tag].trigger.target()?].owner_number
    }

    /// Every event that was read as it was meant, with its trigger.
    pub(crate) fn events(&self) -> impl Iterator<Item = (TriggerId, &Event<'a>)> {
        let triggers = self.triggers.iter();
        triggers
            .flat_map(|(id, trigger)| trigger.events.sound().iter().map(move |event| (id, event)))
    }

    /// The [actions](Self::actions), and then the steps of the map's own scripts.
    pub(crate) fn orders(&self) -> impl Iterator<Item = &Action<'a>> {
        let own = self.scripts.iter().zip(&self.teams.scripts).filter(|(_, it)| it.is_own);
        self.actions().map(|(_, action)| action).chain(own.flat_map(|(steps, _)| steps))
    }

    /// Every action that was read as it was meant, with its trigger.
    pub(crate) fn actions(&self) -> impl Iterator<Item = (TriggerId, &Action<'a>)> {
        let triggers = self.triggers.iter();
        triggers.flat_map(|(id, trigger)| {
            trigger.actions.sound().iter().map(move |action| (id, action))
        })
    }
}

fn locals<'a>(ini: &Ini<'a>) -> Vec<Local<'a>> {
    let local = |&entry: &Entry<'a>| {
        let fields = entry.value.split().list;
        Local {
            index: entry.key.number(),
            entry,
            name: fields.first().copied().unwrap_or(entry.value),
            initial: fields.get(1).map_or(0, |initial| initial.number()),
        }
    };
    let mut locals: Vec<_> = ini.entries("VariableNames").iter().map(local).collect();
    locals.sort_by_key(|local| local.index);
    locals
}
