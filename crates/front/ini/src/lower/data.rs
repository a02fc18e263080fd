//! The parts of a map that are the game's to set up: houses, objects, waypoints and teams.

use rustc_hash::FxHashSet;
use trigc_diagnostics::text;
use trigc_ir::{Presence, Type, Value, values};

use super::Lower;
use crate::analysis::{Action, Folded, Mode, ObjectKind, Team, TeamId, Teams};
use crate::level::Thing;
use crate::syntax::Field;
use crate::vocabulary::{Effect, Operation};

impl<'a> Lower<'_, 'a> {
    pub(super) fn write_tables(&self) {
        let (m, map) = (self.m, self.map);
        self.battlefield();
        self.houses();
        self.object_types();
        self.objects();
        self.teams();
        for waypoint in
            map.waypoints.iter().filter(|waypoint| map.has_room_for_waypoint(waypoint.number))
        {
            self.row("waypoints", values![waypoint.number, waypoint.cell.number()]);
        }
        for (id, tag) in map.tags.iter() {
            self.row("tags", values![self.tag_symbol(id), m.text(tag.name.text)]);
        }
        for local in &map.locals {
            self.row("locals", values![local.index, m.text(local.name.text)]);
        }
        let is_current = |id| map.vocabulary.events.get(map.target, id);
        let ids: std::collections::BTreeSet<_> =
            map.vocabulary.events.list.iter().map(|event| event.id).collect();
        for event in
            ids.into_iter().filter_map(is_current).filter(|event| event.meaning.is_offered())
        {
            self.row("events", values![event.id, m.text(&event.name)]);
        }
    }

    fn row(&self, table: &str, cells: &[Value]) {
        self.m.row(table, None, cells);
    }

    fn battlefield(&self) {
        let (map, houses) = (self.map, &self.map.houses);
        let player = houses
            .player()
            .and_then(|player| houses.live.iter().position(|house| std::ptr::eq(house, player)));
        let (width, height, [left, top, across, down]) =
            map.geometry.map_or((0, 0, [0; 4]), |it| (it.width, it.height, it.playable));
        let ambient = map
            .ini
            .get("Lighting", "Ambient")
            .and_then(|ambient| text(ambient.text).parse::<f32>().ok());
        let light = (ambient.unwrap_or(1.0) * 100.0).round() as i32;
        self.row(
            "battlefield",
            values![
                houses.mode != Mode::Multiplayer,
                player.unwrap_or(0),
                width,
                height,
                left,
                top,
                across,
                down,
                light
            ],
        );
    }

    fn houses(&self) {
        let (m, houses) = (self.m, &self.map.houses);
        for (number, kind) in houses.types.iter().enumerate() {
            self.row(
                "house_types",
                values![number, m.text(kind.name), kind.presence == Presence::Contingent],
            );
        }
        for house in &houses.live {
            // A map gives credits in hundreds.
            let credits = house
                .section
                .and_then(|section| section.get("Credits"))
                .map_or(0, |credits| i64::from(credits.number()) * 100);
            let is_human = house.section.is_some_and(|section| section.is_yes("PlayerControl"));
            self.row("houses", values![m.text(house.name), house.country, credits, is_human]);
        }
    }

    fn object_types(&self) {
        let (m, map) = (self.m, self.map);

        let listed = ObjectKind::ALL.into_iter().flat_map(|kind| {
            let indexed = map
                .list(kind.type_list())
                .into_iter()
                .flat_map(|list| &list.names)
                .zip(0..)
                .map(|(&name, index)| (name, index));
            let own = map.ini.entries(kind.type_list()).iter().map(|entry| (entry.value, -1));
            indexed.chain(own).map(move |(name, index)| (name, Some(kind), index))
        });
        let placed = map.objects.iter().map(|object| (object.type_name, Some(object.kind), -1));
        let members = map
            .teams
            .forces
            .iter()
            .flat_map(|force| force.slots(Teams::FORCE_SLOTS))
            .map(|slot| (slot.second, None, -1));
        let overridden =
            map.library.movement_zones(map.ini).into_iter().map(|(name, _)| (name, None, -1));
        let mut seen = FxHashSet::default();
        for (name, kind, index) in listed
            .chain(placed)
            .chain(members)
            .chain(overridden)
            .filter(|(name, ..)| seen.insert(Folded(name.text)))
        {
            let value = |key| map.library.value(map.ini, name.text, key);
            let number = |key| value(key).map_or(0, Field::number);
            let zone = value("MovementZone").map_or(Value::UNSET, |zone| m.text(zone.text));
            let kind = m.symbol(kind.map_or("", ObjectKind::word));
            let (is_naval, is_factory) = (
                value("Naval").is_some_and(Field::is_yes),
                value("Factory").is_some_and(|made| !made.is_none()),
            );
            self.row(
                "object_types",
                values![
                    self.type_symbol(name.text),
                    kind,
                    index,
                    zone,
                    is_naval,
                    is_factory,
                    number("Passengers") > 0,
                    number("Power")
                ],
            );
            let is_insignificant = value("Insignificant").is_some_and(Field::is_yes);
            let building = value("DeploysInto").filter(|it| !it.is_none());
            if is_insignificant || building.is_some() {
                let building = building.map_or(Type::Symbol.zero(), |it| self.type_symbol(it.text));
                self.row(
                    "type_traits",
                    values![self.type_symbol(name.text), is_insignificant, building],
                );
            }
        }
    }

    fn objects(&self) {
        let (m, map) = (self.m, self.map);
        for object in &map.objects {
            let Some(house) = map
                .houses
                .number_of_house(object.owner)
                .filter(|&house| !map.houses.is_never_live(house))
            else {
                continue;
            };
            let tag = object.tag.target().map_or(Type::Symbol.zero(), |tag| self.tag_symbol(tag));
            let (kind, name) =
                (m.symbol(object.kind.word()), self.type_symbol(object.type_name.text));
            self.row(
                "objects",
                values![
                    m.text(object.key.text),
                    kind,
                    house,
                    name,
                    object.health,
                    object.cell.number(),
                    tag
                ],
            );
            let [by_any, by_autocreate] = object.is_recruitable;
            self.row("placements", values![object.group, by_any, by_autocreate]);
        }
    }

    /// The map's own teams, and those of the AI files that its triggers name.
    fn teams(&self) {
        let (m, map, teams) = (self.m, self.map, &self.map.teams);
        let actions = map.triggers.values().iter().flat_map(|trigger| &trigger.actions.list);
        let named: FxHashSet<_> = actions.filter_map(|action| action.first()?.team()).collect();
        let kept = || teams.list.iter().filter(|(id, team)| team.body.is_own || named.contains(id));
        self.export_script_steps(kept());
        for (id, team) in kept() {
            let (symbol, body) = (self.team_symbol(id), team.body);
            let house = team
                .house
                .and_then(|house| map.houses.number_of(house))
                .filter(|&house| !map.houses.is_never_live(house));
            let waypoint =
                body.get("Waypoint").map_or(-1, |letters| map.lettered_waypoint(letters));
            self.row(
                "teams",
                values![
                    symbol,
                    m.text(body.title().text),
                    house.unwrap_or(-1),
                    waypoint,
                    body.is_yes("OnTransOnly")
                ],
            );
            for slot in teams
                .force_of(team)
                .target()
                .into_iter()
                .flat_map(|force| teams.forces[force].slots(Teams::FORCE_SLOTS))
            {
                self.row(
                    "members",
                    values![symbol, slot.first.number(), self.type_symbol(slot.second.text)],
                );
            }
            self.recruiting(symbol, team);
            self.script(symbol, team);
        }
    }

    fn recruiting(&self, symbol: Value, team: &Team<'a>) {
        const USUAL_PRIORITY: i32 = 7;
        let (body, teams) = (team.body, &self.map.teams);
        let force = teams.force_of(team).target().map(|force| teams.forces[force]);
        let mut groups =
            [Some(body), force].into_iter().filter_map(|it| Some(it?.get("Group")?.number()));
        self.row(
            "recruiting",
            values![
                symbol,
                body.get("Priority").map_or(USUAL_PRIORITY, Field::number),
                groups.find(|&group| group != -1).unwrap_or(-1),
                body.is_yes("Recruiter"),
                body.is_yes("Autocreate"),
                body.get("AreTeamMembersRecruitable").is_none_or(Field::is_yes)
            ],
        );
    }

    fn script(&self, symbol: Value, team: &Team<'a>) {
        let (m, map) = (self.m, self.map);
        if map.teams.script_of(team).is_dangling() {
            self.row("script_steps", values![symbol, m.text(""), 0, false]);
        }
        for step in map.script_of(team) {
            let name = m.text(step.term.map_or("", |term| &term.name));
            self.row("script_steps", values![symbol, name, step.number(0), writes(step)]);
            if let (Effect::Change(Operation::ASSIGN, value), Some(variable)) =
                (step.effect(), step.variables().next())
            {
                self.row(
                    "script_writes",
                    values![symbol, variable.is_global, variable.index, value],
                );
            }
        }
    }

    fn export_script_steps<'t>(&self, teams: impl Iterator<Item = (TeamId, &'t Team<'a>)>)
    where
        'a: 't,
    {
        let steps = teams.flat_map(|(id, team)| {
            self.map
                .script_of(team)
                .iter()
                .enumerate()
                .filter(|it| writes(it.1))
                .map(move |it| (id, it))
        });
        let steps: Vec<_> = steps.collect();
        if !steps.is_empty() {
            self.m.export("run_script_step", |b| {
                for (id, (line, _)) in steps {
                    let is_meant =
                        b.and(b.eq(b.param(0), self.team_symbol(id)), b.eq(b.param(1), line));
                    let team =
                        self.things.get(&Thing::Team(id)).map(|&it| &self.shared.level.items[it]);
                    let Some(script) = team.and_then(|it| it.behaviour.as_ref()) else { continue };
                    let says = &script.steps.values()[line].says;
                    b.when(is_meant, || self.shared.run(b, says, &[], &mut |_| {}));
                }
            });
        }
    }
}

fn writes(step: &Action) -> bool {
    matches!(step.effect(), Effect::Change(..) | Effect::ChangeAsWritten)
}
