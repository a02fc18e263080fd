//! What a player can do to set a script off.

use trigc_diagnostics::Sources;
use trigc_ir::level::{Behaviour, Control, Effect, Level, Outcome, Start, Subject, Use, Value};
use trigc_runtime::TriggerId;
use trigc_scenario::{Endings, Move, Moves, Setting, Word, World};

use super::{RtsWorld, loose};

const SECOND: u64 = RtsWorld::TICKS_PER_SECOND as u64;
/// How many seconds the use key is held for a script that wants it down through its waits.
const LONG_PRESS: u64 = 10;

impl Moves for RtsWorld {
    fn endings(&self) -> Option<Endings> {
        Some(Endings { won: "level has ended", undecided: "not level has ended", locked: None })
    }

    /// With no map to say otherwise, the monsters that scripts wait for are taken to be there.
    fn settings(&self, level: &Level) -> Vec<Setting> {
        let mut monsters = Vec::new();
        for (id, trigger) in level.triggers.iter().filter(|_| self.level.map.is_none()) {
            let place = trigger.behaviour.place.map(|it| &level.places[it].name);
            if place.is_none_or(|name| name.eq_ignore_ascii_case(&self.stage.unit.name())) {
                let [x, y] = self.centre(TriggerId(id.0 + 1));
                monsters.extend(
                    victims(&trigger.behaviour)
                        .map(|kind| format!("thing {} at {x} {y}", Word::spell(&kind))),
                );
            }
        }
        monsters.sort();
        monsters.dedup();
        let setting = |case: usize| Setting {
            case,
            phrases: [&[format!("skill {}", case + 1)], &monsters[..]].concat(),
            players: None,
        };
        [2, 0, 1, 3, 4].map(setting).into()
    }

    fn other_settings(&self, level: &Level) -> Vec<Setting> {
        let Some(usual) = self.settings(level).into_iter().next() else { return Vec::new() };
        let in_mode = |mode| Setting {
            phrases: [&usual.phrases[..], &[format!("mode {mode}")]].concat(),
            players: Some(2),
            ..usual.clone()
        };
        ["deathmatch", "coop"].map(in_mode).into()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.level.exit_in.filter(|&tics| tics <= 0).map(|_| Outcome::Win)
    }

    fn moves(&mut self, level: &Level, _: &Sources, subject: Subject) -> Vec<Move> {
        let Subject::Trigger(id) = subject else { return Vec::new() };
        let (trigger, behaviour) = (&level.triggers[id], &level.triggers[id].behaviour);
        if self.level.menu_is_open() {
            return answers(behaviour);
        }
        let is_dead = self.level.players.get(&1).is_some_and(|it| !it.is_alive());
        let mut choices = vec![vec![if is_dead {
            act("start again", "player 1 respawns")
        } else {
            Move::default()
        }]];
        choices.push(vec![switch_on(level, id).unwrap_or_default()]);
        let conditions = behaviour
            .guard
            .iter()
            .map(|it| self.fulfil(&it.says, TriggerId(id.0 + 1)).unwrap_or_default());
        choices.push(vec![conditions.fold(Move::default(), Move::and)]);
        if !behaviour.when.is_empty() {
            let (key, name) = (Word::spell(&trigger.key), &trigger.name);
            let enter = act(format!("go to \"{name}\""), format!("player 1 enters {key}"));
            let again = act(
                format!("step away from \"{name}\" and back"),
                format!("player 1 leaves {key}"),
            )
            .pause(SECOND);
            choices.push(vec![enter.clone(), again.and(Move { words: String::new(), ..enter })]);
        }
        if behaviour.guard.iter().any(|it| it.says.name() == "TAGGED_USE") {
            let hold = act("hold use", format!("player 1 holds use for {LONG_PRESS}s"));
            choices
                .push(vec![act("press use", "player 1 taps use"), hold.pause(LONG_PRESS * SECOND)]);
        }
        let kills = victims(behaviour).filter(|kind| self.level.things.count(&loose(kind)) > 0);
        let kills = kills.map(|kind| {
            act(format!("kill every {kind}"), format!("every {} dies", Word::spell(&kind)))
        });
        let kills = kills.fold(Move::default(), Move::and);
        // A script that waits for deaths counts only those that come after it has begun.
        let begin =
            |first: Move| first.pause(if kills.is_waiting() { 0 } else { 2 }).and(kills.clone());
        Move::combine(&choices).into_iter().map(begin).chain([Move::default()]).collect()
    }

    fn accidents(&mut self, level: &Level, subject: Subject) -> Vec<Move> {
        let Subject::Trigger(id) = subject else { return Vec::new() };
        let trigger = Some(&level.triggers[id]).filter(|it| !it.behaviour.when.is_empty());
        let walk_off = |it: &trigc_ir::Trigger| {
            act(
                format!("walk away from \"{}\"", it.name),
                format!("player 1 leaves {}", Word::spell(&it.key)),
            )
        };
        trigger.map(walk_off).into_iter().collect()
    }
}

impl RtsWorld {
    fn centre(&self, trigger: TriggerId) -> [f32; 2] {
        self.level.areas.get(trigger).map_or([0.0; 2], |area| [area.x, area.y])
    }

    /// What makes a condition hold, unless it needs nothing or is left to another part of the move.
    fn fulfil(&self, condition: &Use, trigger: TriggerId) -> Option<Move> {
        let plane = match (condition.name(), condition.value(0)) {
            ("ONCONDITION", Value::Compound(test)) => return self.equip(test),
            ("ONHEIGHT", _) => "floor",
            ("ONCEILINGHEIGHT", _) => "ceiling",
            _ => return None,
        };
        let [x, y] = self.centre(trigger);
        let sector =
            condition.int(2).filter(|&it| it >= 0).unwrap_or_else(|| self.level.sectors.at(x, y));
        let height = condition.float(0)?.midpoint(condition.float(1)?);
        Some(act(
            format!("bring the {plane} of sector {sector} to {height}"),
            format!("sector {sector} has {plane} {height}"),
        ))
    }

    fn equip(&self, test: &Use) -> Option<Move> {
        let (item, is_wanted) = (test.text(0)?, *test.value(1) == Value::Bool(true));
        let amount = match (test.name(), test.value(2)) {
            ("is", _) => {
                let verb = if is_wanted { "starts" } else { "stops" };
                return Some(act(
                    format!("{} {item}", &verb[..verb.len() - 1]),
                    format!("player 1 {verb} {item}"),
                ));
            }
            ("has", _) => {
                f32::from(u8::from(is_wanted))
                    * if item.starts_with("POWERUP") { 30.0 } else { 1.0 }
            }
            (_, value) => {
                let number = if let Value::Duration(time) = value {
                    time.ticks as f32 / SECOND as f32
                } else {
                    test.float(2)?
                };
                match &*test.text(1)? {
                    "more than" => number + 1.0,
                    "less than" => (number - 1.0).max(0.0),
                    _ => number,
                }
            }
        };
        let has = self.level.players.get(&1)?.amount(&loose(&*item));
        (has != amount).then(|| {
            act(
                format!("have {amount} {item}"),
                format!("player 1 has {amount} {}", Word::spell(&item)),
            )
        })
    }
}

fn act(words: impl Into<String>, phrase: impl Into<String>) -> Move {
    Move::new(words, [phrase.into()])
}

/// The types whose deaths a script waits for.
fn victims(behaviour: &Behaviour) -> impl Iterator<Item = String> {
    let waits = behaviour.uses().filter(|it| matches!(it.name(), "ONDEATH" | "WAIT_UNTIL_DEAD"));
    let kinds = waits.flat_map(|it| {
        if let Value::List(all) = it.value(0) {
            &all[..]
        } else {
            std::slice::from_ref(it.value(0))
        }
    });
    kinds.filter_map(|kind| match kind {
        Value::Name(name) => Some(trigc_diagnostics::text(name).into_owned()),
        Value::Int(number) => Some(number.to_string()),
        _ => None,
    })
}

/// An open menu stops everything else, whichever script is wanted.
fn answers(behaviour: &Behaviour) -> Vec<Move> {
    let menus = behaviour.uses().filter(|it| it.name().starts_with("SHOW_MENU"));
    let options = menus
        .map(|it| if let Value::List(all) = it.value(1) { all.len() } else { 1 })
        .max()
        .unwrap_or(1);
    let picks = (1..=options)
        .map(|option| act(format!("pick option {option}"), format!("player 1 picks {option}")));
    picks.chain([act("cancel the menu", "player 1 cancels the menu")]).collect()
}

/// A line or a thing in the map may enable a tag. That is assumed only where no script does it.
fn switch_on(level: &Level, id: trigc_ir::TriggerId) -> Option<Move> {
    let behaviour = Some(&level.triggers[id].behaviour).filter(|it| it.start == Start::Standby)?;
    let tag = behaviour.traits.iter().find(|it| it.name() == "TAG")?.item(0)?;
    let enables = |target: Subject| Effect::Switch(Control::Enable, target);
    let mut effects =
        level.behaviours().filter(|it| it.0 != id.into()).flat_map(|it| it.1.effects());
    let is_scripted = effects.any(|it| it.1 == enables(tag.into()) || it.1 == enables(id.into()));
    let tag = Word::spell(&level.items[tag].key);
    (!is_scripted)
        .then(|| act(format!("use what enables tag {tag}"), format!("player 1 enables tag {tag}")))
}
