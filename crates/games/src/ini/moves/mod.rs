//! What a commander, or the computer, can do to set a trigger off.

mod foresight;
mod houses;
mod objects;
mod teams;

use std::collections::BTreeSet;

use trigc_diagnostics::Sources;
use trigc_ir::level::{Level, Need, Outcome, Subject, Use, Value};
use trigc_ir::{ItemId, TriggerId};
use trigc_runtime::Entity;
use trigc_runtime::hosts::ini as ports;
use trigc_scenario::{Endings, Move, Moves, Setting, Word};

use super::field::{Object, Verdict};
use super::{IniWorld, SLOWEST_PASS};

/// Links are followed no further than this, since they may form a ring.
const LONGEST_CHAIN: usize = 64;
/// In cells.
const WEAPON_RANGE: i64 = 7;
/// The houses that attack nobody.
const BYSTANDERS: [&str; 2] = ["Neutral", "Special"];

impl Moves for IniWorld {
    fn endings(&self) -> Option<Endings> {
        Some(Endings {
            won: "mission is won",
            undecided: "mission is undecided",
            locked: Some("input is locked"),
        })
    }

    fn settings(&self, level: &Level) -> Vec<Setting> {
        let setting = |case: usize| {
            let phrases = vec![
                format!("difficulty is {}", level.cases.get(case)?),
                "teams follow their scripts".to_owned(),
            ];
            Some(Setting { case, phrases, players: None })
        };
        [1, 0, 2].into_iter().filter_map(setting).collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        let verdict =
            self.field.verdict.or(self.field.announced).filter(|_| self.field.has_ended)?;
        Some(if verdict == Verdict::Won { Outcome::Win } else { Outcome::Lose })
    }

    fn moves(&mut self, level: &Level, _: &Sources, subject: Subject) -> Vec<Move> {
        let id = match subject {
            Subject::Item(team) => return self.team_moves(level, team),
            Subject::Trigger(id) => id,
        };
        let tag = tag_of(level, id);
        let mut choices: Vec<_> =
            events(level, id).map(|event| (event, self.event_moves(level, tag, event))).collect();
        // What only lasts a moment comes last, when what must hold with it is already so.
        choices.sort_by_key(|(event, _)| objects::is_about_a_holder(event));
        let mut choices: Vec<_> = choices.into_iter().map(|it| it.1).collect();
        // A house remembers only what it built last, so it has to look in between.
        for earlier in choices.iter_mut().rev().skip(1).flatten() {
            *earlier = std::mem::take(earlier).pause(u64::from(SLOWEST_PASS) + 1);
        }
        Move::combine(&choices)
    }

    fn crowd(&self) -> usize {
        self.field.teams.len()
    }

    fn prerequisites(&self, level: &Level, trigger: TriggerId) -> Vec<Subject> {
        self.suppliers(level, trigger)
    }

    fn precaution(&self, level: &Level, trigger: TriggerId) -> Option<Move> {
        events(level, trigger).find_map(|event| self.ward_off(level, trigger, event))
    }

    fn accidents(&mut self, level: &Level, subject: Subject) -> Vec<Move> {
        let id = match subject {
            Subject::Item(team) => return self.team_accidents(level, team),
            Subject::Trigger(id) => id,
        };
        let of_event = |event: &Use| match (event.name(), tag_of(level, id)) {
            ("team_left_map", _) => {
                event.item(0).map(|team| self.team_accidents(level, team)).unwrap_or_default()
            }
            (_, Some(tag)) if objects::is_about_a_holder(event) => {
                self.holder_accidents(level, tag)
            }
            _ => Vec::new(),
        };
        events(level, id).flat_map(of_event).collect()
    }

    fn inheritance(&self, level: &Level, variable: ItemId, value: i64) -> Option<Move> {
        let item = Some(&level.items[variable]).filter(|it| it.noun == "global")?;
        let value = if value == 1 { "set".to_owned() } else { value.to_string() };
        let phrase = format!("global {} is {value}", item.key);
        Some(Move::new(format!("come from an earlier mission in which {phrase}"), [phrase]))
    }

    fn value(&mut self, level: &Level, variable: ItemId) -> Option<i64> {
        let (item, battle) = (&level.items[variable], &mut self.battle().ok()?);
        Some(match item.noun {
            "timer" => (battle.call(ports::MissionTimer {}).0 >= 0).into(),
            scope => battle.call(ports::Variable {
                is_global: scope == "global",
                index: item.key.parse().ok()?,
            }),
        })
    }

    fn exists(&mut self, level: &Level, item: ItemId) -> Option<bool> {
        let team =
            self.team_of(level, item).filter(|_| level.items[item].exists != Need::Nothing)?;
        // A player's units keep their team's tag when its script is over.
        let is_over = self.field.teams_of(team).is_empty();
        let mut tags = level.items[item].facts.iter().filter_map(teams::tag_given);
        Some(
            !is_over
                || self.field.team_types[&team].has_been_founded
                    && tags.any(|tag| !self.holders(level, tag).is_empty()),
        )
    }

    fn is_in_doubt(&self, level: &Level, trigger: TriggerId) -> bool {
        let departures = events(level, trigger).filter(|it| it.name() == "team_left_map");
        let mut teams = departures.filter_map(|it| self.team_of(level, it.item(0)?));
        teams.any(|team| self.field.team_types[&team].may_have_left)
    }

    fn is_renewed(&self, level: &Level, trigger: TriggerId) -> bool {
        let has_one_carrier = level.triggers[trigger].behaviour.carriers.len() == 1;
        !has_one_carrier
            || tag_of(level, trigger).is_none_or(|tag| teams::bearing(level, tag).next().is_some())
    }

    /// An event is remembered while its trigger waits for others, so only a lone one can be lost.
    fn lifeline(&mut self, level: &Level, trigger: TriggerId) -> Need {
        let behaviour = &level.triggers[trigger].behaviour;
        let (Some(tag), [event], [], [_]) = (
            tag_of(level, trigger),
            &behaviour.when[..],
            &behaviour.guard[..],
            &behaviour.carriers[..],
        ) else {
            return Need::Nothing;
        };
        if !objects::needs_an_object(&event.says, level, tag)
            || !self.holders(level, tag).is_empty()
        {
            return Need::Nothing;
        }
        Need::Any(teams::bearing(level, tag).map(Need::Exists).collect())
    }
}

impl IniWorld {
    /// A wait, for an event that only time or the scripts bring about.
    fn event_moves(&mut self, level: &Level, tag: Option<ItemId>, event: &Use) -> Vec<Move> {
        match (event.name(), tag) {
            ("team_left_map", _) => {
                event.item(0).map(|team| self.departures(level, team)).unwrap_or_default()
            }
            (_, Some(tag)) if objects::is_about_a_holder(event) => {
                self.holder_moves(level, tag, event)
            }
            _ => self.house_moves(level, event).unwrap_or_else(|| vec![Move::default()]),
        }
    }

    /// The position of the house that an argument names.
    fn house_in(&self, level: &Level, value: &Value) -> Option<usize> {
        let Value::Item(id) = *value else { return None };
        self.field
            .position_of(Some(&level.items[id]).filter(|it| it.noun == "house")?.key.parse().ok()?)
    }

    /// The house that an event is about: the one that it names, or else the player's.
    fn house_of(&self, level: &Level, event: &Use) -> Option<usize> {
        let is_house =
            |it: &&Value| matches!(it, Value::Item(id) if level.items[*id].noun == "house");
        let named = event.arguments.iter().map(|it| &it.value).find(is_house);
        let position = named.map_or(Some(self.field.player), |it| self.house_in(level, it));
        position.filter(|&it| it < self.field.houses.len())
    }

    fn house_word(&self, position: usize) -> String {
        self.field.houses.get(position).map(|house| Word::spell(&house.name)).unwrap_or_default()
    }

    /// Who could attack an object now: the player, who is taken to reach anything while able to
    /// give orders, or else an enemy that stands near it.
    fn threat_to(&self, level: &Level, victim: Entity) -> Option<usize> {
        let (field, victim) = (&self.field, self.field.objects.get(&victim)?);
        if victim.owner != field.player && !field.is_input_locked {
            return Some(field.player);
        }
        let is_friend = |house: usize| {
            let item =
                level.items.ids().find(|&id| self.house_in(level, &Value::Item(id)) == Some(house));
            let facts = item
                .into_iter()
                .flat_map(|id| &level.items[id].facts)
                .filter(|it| it.name() == "allies");
            let mut allies = facts
                .flat_map(|it| if let Value::List(all) = it.value(0) { &all[..] } else { &[] });
            BYSTANDERS.contains(&&*field.houses[house].name)
                || allies.any(|it| self.house_in(level, it) == Some(victim.owner))
        };
        let is_near = |it: &&Object| {
            it.owner != victim.owner
                && !it.kind.is_insignificant
                && it.cell.is_within(WEAPON_RANGE, victim.cell)
        };
        let near: BTreeSet<_> = field.objects.values().filter(is_near).map(|it| it.owner).collect();
        near.into_iter().find(|&house| !is_friend(house))
    }

    /// Who would attack the house at `victim`: the player, or else whoever has the most.
    fn foe_of(&self, victim: usize) -> usize {
        let others = (0..self.field.houses.len()).filter(|&it| it != victim);
        others
            .max_by_key(|&it| (it == self.field.player, self.field.houses[it].units()))
            .unwrap_or(victim)
    }
}

fn events(level: &Level, id: TriggerId) -> impl Iterator<Item = &Use> {
    let behaviour = &level.triggers[id].behaviour;
    behaviour.when.iter().chain(&behaviour.guard).map(|clause| &clause.says)
}

/// The tag that holds a trigger, or the chain that it is linked into.
fn tag_of(level: &Level, mut id: TriggerId) -> Option<ItemId> {
    for _ in 0..LONGEST_CHAIN {
        match level.triggers[id].behaviour.carriers.first()?.says.value(0).subject()? {
            Subject::Item(tag) => return Some(tag),
            Subject::Trigger(from) => id = from,
        }
    }
    None
}
