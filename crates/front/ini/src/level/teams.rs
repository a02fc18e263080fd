//! Teams, whose scripts are their behaviours, and the AI triggers that build them.

use trigc_ir::level::{Behaviour, Cases, Item, Meaning, Need, Next, Use, Value, list};
use trigc_ir::{ItemId, StepId};

use super::items::{settings, type_name};
use super::{Builder, DIFFICULTIES, PLACE, Thing, fact, name, string, undefined, words};
use crate::analysis::{Action, AiTrigger, Link, TeamId};
use crate::syntax::Field;
use crate::vocabulary::{Kind, Quirk};

const TEAM_SETTINGS: [&str; 4] = ["Group", "Max", "Priority", "VeteranLevel"];

impl<'a> Builder<'_, 'a> {
    pub(super) fn team(&mut self, id: TeamId) -> ItemId {
        let teams = &self.map.teams;
        if !self.things.contains_key(&Thing::Team(id)) {
            self.unfilled_teams.push(id);
        }
        self.item(Thing::Team(id), || {
            let team = &teams.list[id];
            let members = teams.members_of(team).iter();
            let members =
                members.map(|it| format!("{} {}", it.first.number(), type_name(it.second)));
            Item {
                name: team.body.get("Name").map(string).unwrap_or_default(),
                detail: members.collect::<Vec<_>>().join(", "),
                // The AI files' own triggers may build any of their teams.
                exists: if team.body.is_in_ai_files { Need::Nothing } else { Need::Never },
                ..Item::new("team", string(team.body.id), team.body.span())
            }
        })
    }

    /// The team that a field names, or else the name that stands for none.
    pub(super) fn team_or(&mut self, link: Link<TeamId>, written: Field) -> Value {
        match link {
            Link::To(team) | Link::Position(Some(team)) => Value::Item(self.team(team)),
            Link::Nothing => words("no team"),
            _ => undefined("team", written),
        }
    }

    /// Whether a team can never have a member, for want of a house or of units.
    pub(super) fn is_void(&self, id: TeamId) -> bool {
        let (houses, teams) = (&self.map.houses, &self.map.teams);
        let team = &teams.list[id];
        let house = team.house.and_then(|house| houses.number_of(house));
        let is_absent = house.is_some_and(|it| houses.is_never_live(it) && !houses.is_doubtful(it));
        is_absent || teams.force_of(team).target().is_some() && teams.members_of(team).is_empty()
    }

    /// The map's own teams, and those of the AI files that it names or that bear on it.
    pub(super) fn teams(&mut self) {
        let map = self.map;
        let bears_on_the_map = |step: &Action| {
            step.variables().any(|variable| !variable.is_global)
                || step.meanings().iter().any(|meaning| matches!(meaning, Meaning::Ends(..)))
        };
        for (id, team) in map.teams.list.iter() {
            if team.body.is_own || map.script_of(team).iter().any(bears_on_the_map) {
                self.team(id);
            }
        }
        map.teams.ai_triggers.iter().for_each(|trigger| self.ai_trigger(trigger));
        while let Some(team) = self.unfilled_teams.pop() {
            self.fill_team(team);
        }
        if let Some(&any) = self.things.get(&Thing::AnyTeam) {
            let teams = self.things.iter().filter(|it| matches!(it.0, Thing::Team(_)));
            for (_, &team) in teams {
                if self.items[team].exists == Need::Never {
                    self.items[team].exists = Need::Exists(any);
                }
            }
        }
    }

    fn fill_team(&mut self, id: TeamId) {
        let map = self.map;
        let (team, item) = (&map.teams.list[id], self.team(id));
        let (body, span) = (team.body, team.body.span());
        let mut facts = Vec::new();
        if let Some(house) = team.house.filter(|house| !house.is_none() && !house.is("<all>")) {
            facts.push(fact(
                "owner",
                house.span,
                [self.house_or(map.houses.number_of(house), house)],
            ));
        }
        let members = match body.get("TaskForce") {
            Some(id) if map.teams.force_of(team).is_dangling() => undefined("task force", id),
            _ if self.items[item].detail.is_empty() => words("nothing"),
            _ => words(&*self.items[item].detail),
        };
        facts.push(fact("members", span, [members]));
        let origin = body.get("Waypoint").map(|letters| map.lettered_waypoint(letters));
        if let Some(number) = origin.filter(|&number| number >= 0) {
            facts.push(fact("origin", span, [Value::Item(self.waypoint(number))]));
        }
        if let Some(tag) = team.tag.filter(|tag| !tag.is_none()) {
            facts.push(fact(
                "team_tag",
                tag.span,
                [self.tag_or(map.tag_names.by_id_or_title(tag), tag)],
            ));
        }
        let script = body.get("Script").filter(|_| map.teams.script_of(team).is_dangling());
        facts.extend(script.map(|id| fact("script", id.span, [undefined("script", id)])));
        if let Some(section) = body.section {
            facts.extend(settings(section, &TEAM_SETTINGS));
            let switched_on =
                section.entries.iter().filter(|it| it.value.is("yes") || it.value.is("true"));
            let mut options: Vec<_> = switched_on.map(|it| string(it.key)).collect();
            options.sort();
            facts.extend(
                (!options.is_empty()).then(|| fact("options", span, [words(options.join(", "))])),
            );
        }
        let steps = map.script_of(team).iter().map(|action| {
            let mut step = self.action(action);
            match action.first().filter(|it| it.parameter.kind == Kind::ScriptLine) {
                Some(line) => step.next = Next::Jump(StepId(line.number().max(1) as u32 - 1)),
                None if action.has(Quirk::Endless)
                    && !map.script_of(team).iter().any(is_opaque) =>
                {
                    step.next = Next::Stop;
                }
                None => {}
            }
            step
        });
        let steps = steps.collect();
        let behaviour =
            Behaviour { place: Some(PLACE), steps, repeats: true, ..Behaviour::default() };
        let item = &mut self.items[item];
        item.facts = facts;
        item.behaviour = (!behaviour.steps.is_empty()).then(|| Box::new(behaviour));
    }

    fn ai_trigger(&mut self, trigger: &AiTrigger<'a>) {
        let (map, span) = (self.map, trigger.entry.span());
        let teams = trigger.teams().map(|it| self.team_or(map.teams.names.by_id_or_title(it), it));
        let teams: Vec<_> = teams.collect();
        for team in &teams {
            if let Value::Item(team) = *team {
                self.items[team].exists = Need::Nothing;
            }
        }
        let mut facts = vec![fact("builds", span, [Value::List(teams)])];
        if let Some(owner) = trigger.owner() {
            facts.push(fact("owner", span, [self.house_or(map.houses.number_of(owner), owner)]));
        }
        facts.extend(ai_settings(trigger));
        self.items.push(Item {
            name: string(trigger.title()),
            place: Some(PLACE),
            facts,
            ..Item::new("AI trigger", string(trigger.entry.key), span)
        });
    }
}

fn is_opaque(step: &Action) -> bool {
    step.term.is_none() || step.has(Quirk::Opaque)
}

fn ai_settings(trigger: &AiTrigger) -> Vec<Use> {
    let (fields, span) = (&trigger.fields.list, trigger.entry.span());
    let mut facts = Vec::new();
    if let Some(&[kind, object, comparator]) = fields.get(4..7).filter(|it| it[0].number() >= 0) {
        // Two numbers in hexadecimal, low byte first: what to compare with, and how.
        let word = |at: usize| {
            let digits = std::str::from_utf8(comparator.text.get(at..at + 8)?).ok()?;
            u32::from_str_radix(digits, 16).ok().map(u32::swap_bytes)
        };
        let sign = word(8).and_then(|it| ["<", "<=", "==", ">=", ">", "!="].get(it as usize));
        let operand = Value::Int(word(0).unwrap_or(0).into());
        let parts = [name(kind), name(object), words(*sign.unwrap_or(&"<")), operand];
        facts.push(fact("ai_condition", span, parts));
    }
    if let Some(&[start, least, most]) = fields.get(7..10) {
        let weights = [start, least, most].map(|it| Value::Int(it.number().into()));
        facts.push(fact("ai_weights", span, weights));
    }
    if let Some(flags) = fields.get(15..18).filter(|it| it.iter().any(|flag| flag.number() == 0)) {
        let cases =
            Cases((0..).zip(flags).map(|(bit, it)| u32::from(it.number() != 0) << bit).sum());
        facts.push(fact("ai_difficulties", span, [difficulties(cases)]));
    }
    facts
}

pub(super) fn difficulties(cases: Cases) -> Value {
    let names = DIFFICULTIES.iter().enumerate().filter(|it| cases.has(it.0));
    words(list(&names.map(|it| it.1).collect::<Vec<_>>(), "and"))
}
