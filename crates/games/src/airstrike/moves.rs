//! What a pilot can do to set a trigger off.

use trigc_diagnostics::Sources;
use trigc_ir::level::{Effect, Level, Outcome, Subject, Use, Value};
use trigc_scenario::{Endings, Move, Moves, Word};

use super::AirstrikeWorld;

/// No move shoots or makes more sprites than this.
const MOST_SPRITES: i64 = 100;

impl Moves for AirstrikeWorld {
    fn endings(&self) -> Option<Endings> {
        Some(Endings { won: "level_done", undecided: "no level_done", locked: None })
    }

    fn outcome(&self) -> Option<Outcome> {
        self.air.outcome
    }

    fn moves(&mut self, level: &Level, _: &Sources, subject: Subject) -> Vec<Move> {
        let events = level.behaviour(subject).into_iter().flat_map(|it| &it.when);
        events.flat_map(|event| self.moves_for(level, &event.says).unwrap_or_default()).collect()
    }
}

impl AirstrikeWorld {
    fn moves_for(&self, level: &Level, event: &Use) -> Option<Vec<Move>> {
        let name = |index| event.item(index).map(|id| &level.items[id].key[..]);
        let live = |kind: &str| self.air.by_type.get(kind).map_or(0, |it| it.len() as i64);
        let (wait, count) = (Move::default(), event.int(1).unwrap_or(0));
        Some(match event.name() {
            "spritekill" if live(name(0)?) == 0 => {
                vec![self.make(level, event, count).unwrap_or(wait)]
            }
            "spritekill" => vec![self.shoot(name(0)?, live(name(0)?).min(count)), wait],
            "spritecreate" => vec![
                self.make(level, event, count).unwrap_or(self.shoot(name(0)?, live(name(0)?))),
                wait,
            ],
            "spriteactive" if live(name(0)?) < count => {
                vec![self.make(level, event, count - live(name(0)?)).unwrap_or(wait)]
            }
            "spriteactive" => vec![self.shoot(name(0)?, live(name(0)?) - event.int(2)?)],
            "sprites" if count > 0 => vec![self.shoot(name(0)?, live(name(0)?) - count + 1)],
            "sprites" => vec![self.make(level, event, event.int(2)? + 1).unwrap_or(wait)],
            "too_few" => vec![self.shoot(name(0)?, live(name(0)?) - count + 1), wait],
            "tagkill" => {
                let sprite = Word::spell(name(0).filter(|it| self.air.find(it).is_some())?);
                vec![Move::new(format!("shoot {sprite}"), [format!("player 1 shoots {sprite}")])]
            }
            "aicontrol" => {
                let (sprite, controller) = (Word::spell(name(1)?), event.text(0)?);
                vec![Move::new(
                    format!("put {sprite} under {controller}"),
                    [format!("{sprite} gets controller {controller}")],
                )]
            }
            "proximity" => {
                let [x, y, reach] = [event.float(0)?, event.float(1)?, event.float(2)? / 2.0];
                let (x, y) = match event.text(3).as_deref() {
                    Some("above") => (x, y - reach),
                    Some("below") => (x, y + reach),
                    Some("left of") => (x - reach, y),
                    Some("right of") => (x + reach, y),
                    _ => (x, y),
                };
                let oldest = self
                    .air
                    .sprites
                    .keys()
                    .next()
                    .and_then(|it| self.air.names.get(it.0 as usize - 1));
                let sprite = Word::spell(name(4).or(oldest.map(String::as_str))?);
                vec![Move::new(
                    format!("fly {sprite} to {x},{y}"),
                    [format!("{sprite} moves to {x} {y}")],
                )]
            }
            "player" => {
                let is_persons = |it: &&super::Sprite| {
                    self.stage.unit.symbol_name(it.controller).starts_with(b"player")
                };
                let sprites = self
                    .air
                    .sprites
                    .iter()
                    .map(|it| (&self.air.names[it.0.0 as usize - 1], is_persons(&it.1)));
                let mut sprites: Vec<_> = sprites.collect();
                sprites.sort_by_key(|it| it.1);
                let shoot = |(name, _): &(&String, bool)| {
                    Move::new(
                        format!("shoot {name}"),
                        [format!("player 1 shoots {}", Word::spell(name))],
                    )
                };
                sprites.iter().map(shoot).chain([wait]).collect()
            }
            _ => vec![wait],
        })
    }

    /// Its words name the oldest victim, so that each volley is a move of its own.
    fn shoot(&self, kind: &str, count: i64) -> Move {
        let victims = self
            .air
            .by_type
            .get(kind)
            .into_iter()
            .flatten()
            .take(count.clamp(0, MOST_SPRITES) as usize);
        let names: Vec<_> =
            victims.map(|it| Word::spell(&self.air.names[it.0 as usize - 1])).collect();
        let words = match &names[..] {
            [] => return Move::default(),
            [only] => format!("shoot {only}"),
            [first, rest @ ..] => format!("shoot {first} and {} more of its type", rest.len()),
        };
        Move::new(words, names.iter().map(|name| format!("player 1 shoots {name}")))
    }

    /// Only for a type that the level never makes, as a plane makes its own bombs.
    fn make(&self, level: &Level, event: &Use, count: i64) -> Option<Move> {
        let kind = event.item(0)?;
        let is_generated =
            level.behaviours().flat_map(|it| it.1.effects()).any(|it| it.1 == Effect::Create(kind));
        let mut facts = level.items.values().iter().flat_map(|it| &it.facts);
        let is_placed = facts.any(|it| it.name() == "sprite" && *it.value(0) == Value::Item(kind));
        let (name, count) = (&level.items[kind].key, count.clamp(1, MOST_SPRITES));
        let words = format!(
            "play until the game has made {count} of type {name}, from number {}",
            self.air.names.len() + 1
        );
        (!is_generated && !is_placed)
            .then(|| Move::new(words, (0..count).map(|_| format!("new {name} at 0 0"))))
    }
}
