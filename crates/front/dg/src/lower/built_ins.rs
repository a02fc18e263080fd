//! Built-in variables. Compiled code comes here with names that are known, and the late path with
//! names that are not, so both get one meaning.

use trigc_dg_text::ScriptCommand;
use trigc_dg_text::value::{FIRST_ROOM_ID, canonical_int};
use trigc_ir::{Type, Value};

use super::fields::Running;
use super::shared::Code;
use super::value::{Term, Traits};

/// A name that has a value or fields while no variable hides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BuiltIn {
    Owner,
    Global,
    Random,
    Time,
    People,
    FindMob,
    FindObject,
    HappyHour,
    Alias(ScriptCommand),
}

impl BuiltIn {
    pub(super) const NAMED: [(&str, Self); 8] = [
        ("self", Self::Owner),
        ("global", Self::Global),
        ("random", Self::Random),
        ("time", Self::Time),
        ("people", Self::People),
        ("findmob", Self::FindMob),
        ("findobj", Self::FindObject),
        ("happyhour", Self::HappyHour),
    ];

    pub(super) fn named(name: &[u8]) -> Option<Self> {
        let found =
            Self::NAMED.iter().find(|(known, _)| name.eq_ignore_ascii_case(known.as_bytes()));
        found.map(|found| found.1).or_else(|| ScriptCommand::from_alias(name).map(Self::Alias))
    }
}

/// The bound for a roll that the game reduces to one of a few choices.
const ROLL: i32 = 1 << 30;

impl Code<'_> {
    /// `%name%`
    pub(super) fn built_in(self, running: Running, name: BuiltIn) -> Term {
        match name {
            BuiltIn::Owner => Term::entity_of(running.kind, running.owner),
            BuiltIn::Global => {
                let id = self.shared(
                    "void_id",
                    [running.instance],
                    Some(Type::Text),
                    |c, [instance]| {
                        c.answer_if_hosted(|| {
                            c.hosted_field(
                                c.text("global"),
                                Value::UNSET,
                                Value::UNSET,
                                Value::UNSET,
                            )
                        });
                        c.if_hidden(instance, "global", |value| c.ret(value));
                        c.ret(c.text_of(&Term::number(FIRST_ROOM_ID)));
                    },
                );
                Term::unknown(id)
            }
            BuiltIn::Alias(command) => {
                Term::unknown(self.alias(running.instance, self.text(command.name())))
            }
            _ => Term::EMPTY,
        }
    }

    /// `%name.field(argument)%`, where `field` is in lower case.
    pub(super) fn built_in_field(
        self,
        running: Running,
        name: BuiltIn,
        field: &Term,
        argument: &Term,
    ) -> Term {
        let count = |query, of| {
            let count = || self.host(query, &[self.int_of(field), of]);
            Term::natural(self.choose(self.text_length(self.text_of(argument)), count, || 0.into()))
        };
        match name {
            BuiltIn::Owner => {
                self.entity_field(running, running.owner, running.kind, field, argument)
            }
            BuiltIn::Global => Term::unknown(self.global_of(Self::void(), self.text_of(field))),
            BuiltIn::Random => self.random_field(running.owner, field),
            BuiltIn::Time => {
                Term::Computed(self.host("calendar", &[self.text_of(field)]), Traits::NUMERAL)
            }
            BuiltIn::People => {
                let room = self.int_of(field);
                Term::int(self.choose(
                    self.gt(room, 0),
                    || self.host("count_people", &[room]),
                    || 0.into(),
                ))
            }
            BuiltIn::FindMob => count("count_mobs", self.int_of(argument)),
            BuiltIn::FindObject => count("count_objects", self.text_of(argument)),
            BuiltIn::HappyHour => Term::int(self.host("happy_hour", &[self.text_of(field)])),
            BuiltIn::Alias(_) => Term::EMPTY,
        }
    }

    /// Room 0, whose globals are the world's.
    pub(super) fn void() -> Value {
        Value::word(Type::Entity, FIRST_ROOM_ID.into())
    }

    pub(super) fn random_field(self, owner: Value, field: &Term) -> Term {
        let roll = |sides: Value| self.add(self.random(sides), 1);
        match field.known() {
            Some(b"char") => {
                Term::entity(self.host("random_character", &[owner, self.random(ROLL)]))
            }
            Some(b"dir") => Term::Computed(
                self.host("random_direction", &[owner, self.random(ROLL)]),
                Traits::TRIMMED,
            ),
            _ => match self.int_of(field) {
                sides if sides.as_word().is_some_and(|sides| sides > 0) => {
                    Term::natural(roll(sides))
                }
                sides => Term::natural(self.choose(self.gt(sides, 0), || roll(sides), || 0.into())),
            },
        }
    }

    /// As [`built_in_field`](Self::built_in_field), in a trigger's own code. That cannot know whether
    /// the game answers, or whether another trigger's global hides the name.
    pub(super) fn built_in_reference(
        self,
        running: Running,
        built_in: BuiltIn,
        field: &[u8],
        argument: &Term,
    ) -> Term {
        let known = Term::Known(field.into());
        let name = BuiltIn::NAMED.iter().find(|it| it.1 == built_in && it.1 != BuiltIn::Owner);
        let Some(&(name, _)) = name else {
            return self.built_in_field(running, built_in, &known, argument);
        };
        match (built_in, canonical_int(field)) {
            (BuiltIn::Random, Some(sides)) => return self.roll(running.instance, sides),
            (BuiltIn::Random, None) if field == b"char" => {
                return self.random_character(running.instance);
            }
            _ => {}
        }
        let is_direction = built_in == BuiltIn::Random && field == b"dir";
        let function = format!("built_in.{name}{}", if is_direction { ".dir" } else { "" });
        let arguments = [running.instance, self.text(field), self.text_of(argument)];
        let text = self.shared(
            &function,
            arguments,
            Some(Type::Text),
            |c, [instance, field, argument]| {
                c.answer_if_hosted(|| c.hosted_field(c.text(name), Value::UNSET, field, argument));
                c.if_hidden(instance, name, |_| {
                    c.ret(c.look_up(instance, c.text(name), field, argument))
                });
                let field = if is_direction { known } else { Term::unknown(field) };
                let value = c.built_in_field(
                    c.running(instance),
                    built_in,
                    &field,
                    &Term::unknown(argument),
                );
                c.ret(c.text_of(&value));
            },
        );
        let is_number = match built_in {
            BuiltIn::Time => {
                ["hour", "day", "month", "year"].iter().any(|it| it.as_bytes() == field)
            }
            BuiltIn::Global | BuiltIn::Random => false,
            _ => true,
        };
        Term::Computed(text, Traits::NUMERAL.when(is_number))
    }

    /// `%random.N%`. It stays an int, so under a global named `random` it is 0 and not empty.
    fn roll(self, instance: Value, sides: i32) -> Term {
        Term::natural(self.shared(
            "roll",
            [instance, sides.into()],
            Some(Type::Int),
            |c, [instance, sides]| {
                c.answer_if_hosted(|| c.text_to_int(c.hosted_random(c.concat(&[sides]))));
                c.if_hidden(instance, "random", |_| c.ret(0));
                c.ret(c.int_of(&c.random_field(Value::UNSET, &Term::int(sides))));
            },
        ))
    }

    fn random_character(self, instance: Value) -> Term {
        let found =
            self.shared("random_character", [instance], Some(Type::Entity), |c, [instance]| {
                c.answer_if_hosted(|| c.host("hosted_entity", &[c.hosted_random(c.text("char"))]));
                c.if_hidden(instance, "random", |_| c.ret_nothing());
                c.ret(c.host("random_character", &[c.running(instance).owner, c.random(ROLL)]));
            });
        Term::entity_of(Traits::CHARACTER, found)
    }

    fn hosted_random(self, field: Value) -> Value {
        self.hosted_field(self.text("random"), Value::UNSET, field, Value::UNSET)
    }

    /// Visits the value of a global that hides this built-in name, if the world can make one.
    pub(super) fn if_hidden(self, instance: Value, name: &str, visit: impl FnOnce(Value)) {
        if self.program.global_names.contains(name.as_bytes()) {
            let value = self.read(instance, self.text(name));
            self.when(self.text_is_set(value), || visit(value));
        }
    }
}
