//! Bare numbers in words, for findings, hints and stories.

use trigc_diagnostics::{clipped_text, quote};
use trigc_ir::{Presence, TriggerId};

use super::houses::HouseType;

use super::{ANYONE, Action, Argument, ENTERING_HOUSE, Event, Link, Map, Step, Value, Variable};
use crate::target::Trait;
use crate::vocabulary::{Comparison, Kind, Operation};

impl Map<'_> {
    /// "event 24 (zone entry by Nod) of trigger `Landing`"
    pub(crate) fn event_of(&self, trigger: TriggerId, event: &Event) -> String {
        self.step_of("event", trigger, event)
    }

    pub(crate) fn action_of(&self, trigger: TriggerId, action: &Action) -> String {
        self.step_of("action", trigger, action)
    }

    pub(crate) fn step_of<T>(&self, noun: &str, trigger: TriggerId, step: &Step<T>) -> String {
        format!(
            "{noun} {} of trigger {}",
            self.numbered(step),
            self.triggers[trigger].name.quoted()
        )
    }

    /// "24 (zone entry by Nod)"
    pub(crate) fn numbered<T>(&self, step: &Step<T>) -> String {
        match step.term {
            Some(term) => format!("{} ({})", term.id, self.words(step)),
            None => step.id.number().to_string(),
        }
    }

    /// "zone entry by Nod"
    pub(crate) fn words<T>(&self, step: &Step<T>) -> String {
        let Some(term) = step.term else { return format!("unknown id {}", step.id.number()) };
        term.phrase(|index| step.arguments.get(index).map(|argument| self.argument_words(argument)))
    }

    pub(crate) fn house_words(&self, number: i32) -> String {
        match (self.houses.start(number), self.houses.type_numbered(number)) {
            (Some(start), _) => start.name(),
            (None, Some(country)) => unquoted(country.name),
            _ if number == ENTERING_HOUSE && self.target.has(Trait::EnteringHouse) => {
                "the entering house".into()
            }
            _ => format!("house {number}"),
        }
    }

    /// The houses that always play, by name, and if `numbered` by number too.
    pub(crate) fn houses_in_words(&self, numbered: bool) -> String {
        const MOST: usize = 24;
        let always = (0..)
            .zip(&self.houses.types)
            .filter(|(_, country)| country.presence == Presence::Always);
        let word = |(number, country): (i32, &HouseType)| match numbered {
            true => format!("{number} {}", unquoted(country.name)),
            false => unquoted(country.name),
        };
        let mut words: Vec<_> = always.take(MOST + 1).map(word).collect();
        if let Some(last) = words.get_mut(MOST) {
            *last = "…".into();
        }
        words.join(", ")
    }

    pub(crate) fn variable_words(&self, variable: Variable) -> String {
        let Variable { is_global, index } = variable;
        match self.local(index).filter(|_| !is_global) {
            Some(local) => format!("local {index} {}", local.name.quoted()),
            None => format!("{} {index}", if is_global { "global" } else { "local" }),
        }
    }

    fn argument_words(&self, argument: &Argument) -> String {
        let (number, parameter) = (argument.number(), argument.parameter);
        let written = || argument.field.quoted();
        let after_noun = |value: String| format!("{} {value}", parameter.noun).trim_start().into();
        if argument.is_lost {
            return written();
        }
        match (argument.value, parameter.kind) {
            (Value::Name(name), _) => after_noun(quote(name)),
            (Value::Variable(variable), _) => self.variable_words(variable),
            (Value::Team(team), _) => {
                linked("team", team, written, |id| self.teams.list[id].body.title().quoted())
            }
            (Value::Trigger(trigger), _) => {
                linked("trigger", trigger, written, |id| self.triggers[id].name.quoted())
            }
            (Value::Tag(tag), _) => linked("tag", tag, written, |id| self.tags[id].name.quoted()),
            (_, Kind::HouseOrAny) if number == ANYONE => "anyone".into(),
            (_, Kind::HouseSlot) if self.counts_attackers_by_position() => {
                let house = usize::try_from(number)
                    .ok()
                    .and_then(|position| self.houses.live.get(position));
                house.map_or_else(|| format!("house {number}"), |house| unquoted(house.name))
            }
            (_, kind) if kind.is_house() => self.house_words(number),
            (_, kind) if kind.is_waypoint() => format!("waypoint {number}"),
            (_, Kind::Switch) => if number == 0 { "off" } else { "on" }.into(),
            (_, Kind::Seconds) => format!("{number} s"),
            (_, Kind::Frames) => format!("{number} frames"),
            (_, Kind::FloatBits) => f32::from_bits(number.cast_unsigned()).to_string(),
            (_, Kind::Comparison) => {
                Comparison::numbered(number).map_or_else(written, |(_, sign)| sign.into())
            }
            (_, kind @ (Kind::Operation | Kind::PhobosOperation)) => {
                Operation::numbered(kind, number).map_or_else(written, |(_, sign)| sign.into())
            }
            _ => after_noun(number.to_string()),
        }
    }
}

fn linked<T>(
    noun: &str,
    link: Link<T>,
    written: impl Fn() -> String,
    title: impl Fn(T) -> String,
) -> String {
    match link {
        Link::Nothing => format!("no {noun}"),
        Link::Mistyped(_) => format!("{noun} {}", written()),
        link => format!("{noun} {}", link.target().map_or_else(written, title)),
    }
}

/// The engine keeps no more of a name than this.
fn unquoted(name: &[u8]) -> String {
    clipped_text(name, 48).into_owned()
}
