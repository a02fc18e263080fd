//! What the arguments of events and actions come to in play.

use trigc_ir::Presence;
use trigc_ir::level::{Operand, Value};

use crate::analysis::{self, ANYONE, Action, Argument, ENTERING_HOUSE, Event, Link, Map, Mode};
use crate::target::Trait;
use crate::vocabulary::{Effect, Kind, Operation, Subject, Test};

// As in `events.prelude`.
const NOBODY_AT_ALL: i32 = -2;
const ANYBODY: i32 = -3;

/// It is there if the house plays.
pub(crate) fn house(map: &Map, number: Option<i32>) -> Operand {
    let number = number.unwrap_or(-1);
    match map.houses.presence(number) {
        Presence::Always | Presence::Sometimes(_) => Operand::int(number),
        Presence::Contingent => Operand::prelude("playing", [Operand::int(number)]),
        Presence::Never => Operand::Missing,
    }
}

pub(super) fn of_event(map: &Map, event: &Event, index: usize) -> Option<Operand> {
    let (argument, meaning) = (&event.arguments[index], event.meaning()?);
    let (number, kind) = (argument.number(), argument.parameter.kind);
    let is_asked = meaning.queries().any(|(.., arguments)| arguments.contains(&index));
    Some(match meaning.test {
        Test::Clock => return None,
        Test::Offer(Subject::By(_)) => position(map, argument),
        // Below -1 the house is the trigger's owner, and one that does not play is anyone.
        Test::Object(_) if index == 0 => {
            let owner = || map.triggers[event.position.trigger()?].owner_number;
            position_of(if number < ANYONE { owner().unwrap_or(ANYONE) } else { number })
        }
        Test::Object(_) | Test::Offer(Subject::Of(_)) => {
            symbol(map, argument).unwrap_or(Operand::Constant(Value::Absent))
        }
        _ if is_asked && kind.is_house() => house(map, Some(number)),
        _ if is_asked && kind.is_name() => Operand::name(argument.kept_text().to_ascii_uppercase()),
        _ if is_asked => Operand::int(number),
        _ => reading(argument),
    })
}

pub(super) fn of_action(map: &Map, action: &Action, index: usize) -> Option<Operand> {
    let (argument, effect) = (&action.arguments[index], action.effect());
    let (number, kind) = (argument.number(), argument.parameter.kind);
    Some(match (argument.value, kind) {
        _ if effect.writes_variable() => match (argument.variable(), index) {
            _ if action.lacks_variable => Operand::Missing,
            (Some(variable), 0) => Operand::int(variable.key()),
            _ if kind.is_operation() => Operation::numbered(kind, number)
                .map_or(Operand::Missing, |it| Operand::int(it.0.0)),
            _ => reading(argument),
        },
        (_, Kind::Switch | Kind::Scope | Kind::Seconds | Kind::Frames | Kind::FloatBits) => {
            return None;
        }
        (analysis::Value::Name(b""), _) => Operand::Missing,
        (analysis::Value::Name(name), _) => Operand::name(name),
        _ if kind.is_name() => symbol(map, argument).unwrap_or(Operand::Missing),
        _ if argument.house() == Some(ENTERING_HOUSE) && map.target.has(Trait::EnteringHouse) => {
            Operand::prelude("entering_house", [])
        }
        (_, Kind::HouseOrAny) if number == ANYONE => Operand::int(number),
        _ if kind.is_house() && effect != Effect::Verdict => house(map, Some(number)),
        _ if kind.is_waypoint() && !map.has_room_for_waypoint(number) => Operand::Missing,
        _ => Operand::int(number),
    })
}

/// A variable that the engine lacks reads as clear.
fn reading(argument: &Argument) -> Operand {
    match argument.variable() {
        Some(variable) => Operand::prelude("variable", [Operand::int(variable.key())]),
        None => Operand::int(argument.number()),
    }
}

/// Where retail Tiberian Sun crashes on a house that does not play, the event is false.
fn position(map: &Map, argument: &Argument) -> Operand {
    let number = argument.number();
    let by_position = map.target.has(Trait::AttackerByPosition)
        && (map.houses.mode == Mode::Campaign || map.houses.start(number).is_none());
    match (argument.parameter.kind, map.houses.presence(number)) {
        (Kind::HouseOrAny, _) if number == ANYONE => Operand::int(ANYBODY),
        (Kind::HouseSlot, _) if number >= 0 && by_position => Operand::int(number),
        (_, Presence::Never) => Operand::int(NOBODY_AT_ALL),
        (_, Presence::Contingent) => Operand::prelude("position_in_play", [Operand::int(number)]),
        _ => position_of(number),
    }
}

fn position_of(house: i32) -> Operand {
    Operand::Import("house_position".into(), vec![Operand::int(house)])
}

/// What the game knows an argument by, or `None` if it names nothing.
fn symbol(map: &Map, argument: &Argument) -> Option<Operand> {
    Some(match argument.value {
        analysis::Value::Team(Link::Undefined) if map.library.ai.is_empty() => {
            Operand::name(argument.field.text)
        }
        analysis::Value::Team(team) => Operand::name(map.teams.list[team.target()?].body.id.text),
        analysis::Value::Tag(tag) => Operand::name(map.tags[tag.target()?].entry.key.text),
        analysis::Value::Trigger(trigger) => Operand::Constant(Value::Trigger(trigger.target()?)),
        analysis::Value::Name(b"") => return None,
        analysis::Value::Name(name) => Operand::name(name.to_ascii_uppercase()),
        analysis::Value::Number(_) | analysis::Value::Variable(_) => {
            Operand::int(argument.number())
        }
    })
}
