//! Built-in variables and fields. Compiled code comes here with names that are known, and the late
//! path with names that are not, so both get one meaning.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_dg_text::value::FIRST_ROOM_ID;
use trigc_dg_text::{ScriptCommand, TextField};
use trigc_ir::{Port, Type, Value, values};

use super::shared::{Code, Program};
use super::value::{Term, Traits};
use crate::interface::{self, entity_fields, gives_entity};
use crate::vocabulary::{self, Field, Vocabulary};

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

/// The running trigger and its owner.
#[derive(Clone, Copy)]
pub(super) struct Running {
    pub(super) instance: Value,
    pub(super) owner: Value,
}

/// The bound for a roll that the game reduces to one of a few choices.
const ROLL: i32 = 1 << 30;

impl Code<'_> {
    /// `%name%`
    pub(super) fn built_in(self, running: Running, name: BuiltIn) -> Term {
        match name {
            BuiltIn::Owner => Term::entity(running.owner),
            BuiltIn::Global => Term::number(FIRST_ROOM_ID),
            BuiltIn::Alias(command) => Term::Computed(
                self.alias(running.instance, self.text(command.name())),
                Traits::FILLED,
            ),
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
            BuiltIn::Owner => self.entity_field(running, running.owner, field, argument),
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

    /// A field of a variable, which is unset if there is no such variable.
    pub(super) fn variable_field(
        self,
        running: Running,
        value: &Term,
        field: &[u8],
        argument: &Term,
    ) -> Term {
        let name = Term::Known(field.into());
        if let Some(field) = TextField::from_name(field) {
            self.text_field(value, field, argument)
        } else if field == b"mudcommand" {
            let full = || self.host("full_command", &[self.text_of(value)]);
            self.if_exists(value, || Term::Computed(full(), Traits::TRIMMED))
        } else if let Some(entity) = value.held_as(Type::Entity) {
            self.entity_field(running, entity, &name, argument)
        } else {
            let find = || self.host("find", &[running.owner, self.text_of(value)]);
            match self.program.field_query(field, argument) {
                Some(query) => self.ask(query, find(), argument),
                None => {
                    Term::unknown(self.named_field(running, self.text_of(value), &name, argument))
                }
            }
        }
    }

    pub(super) fn text_field(self, value: &Term, field: TextField, argument: &Term) -> Term {
        let library =
            |name, traits| Term::Computed(self.host(name, &[self.text_of(value)]), traits);
        let kept = value.traits() & Traits::SOLID | Traits::EXISTS;
        match field {
            TextField::Strlen => {
                self.if_exists(value, || Term::natural(self.text_length(self.text_of(value))))
            }
            TextField::Contains => self.if_exists(value, || {
                let found = self.host("text_has", &[self.text_of(value), self.text_of(argument)]);
                Term::natural(self.cast(Type::Int, found))
            }),
            TextField::Trim => self.trim(value),
            TextField::ToUpper => library("text_raise", kept),
            TextField::Car => library("text_car", Traits::WORD),
            TextField::Cdr => library("text_cdr", kept | Traits::FLUSH),
            TextField::CharAt => {
                let end = self.int_of(argument);
                let byte = self.text_slice(self.text_of(value), self.sub(end, 1), end);
                let is_flush = end.as_word() == Some(1) && value.has(Traits::FLUSH);
                Term::Computed(
                    byte,
                    Traits::EXISTS
                        | Traits::SOLID.when(value.has(Traits::SOLID))
                        | Traits::FLUSH.when(is_flush),
                )
            }
        }
    }

    /// A variable that does not exist has no fields, not even a length.
    fn if_exists(self, value: &Term, field: impl FnOnce() -> Term) -> Term {
        if value.has(Traits::EXISTS) {
            return field();
        }
        let mut traits = Traits::NUMERAL;
        let read = || {
            let field = field();
            traits = traits & field.traits();
            self.text_of(&field)
        };
        let text = self.choose(self.text_is_set(self.text_of(value)), read, || Value::UNSET);
        Term::Computed(text, traits)
    }

    fn entity_field(self, running: Running, entity: Value, field: &Term, argument: &Term) -> Term {
        match field.known() {
            Some(b"varexists") => {
                Term::Computed(self.has_global(entity, self.lower_case(argument)), Traits::NUMERAL)
            }
            name => match name.and_then(|name| self.program.field_query(name, argument)) {
                Some(query) => self.ask(query, entity, argument),
                None => {
                    let (field, argument) = (self.text_of(field), self.text_of(argument));
                    Term::unknown(self.any_field(running.owner, entity, field, argument))
                }
            },
        }
    }

    fn ask(self, query: FieldQuery, entity: Value, argument: &Term) -> Term {
        let FieldQuery { port, traits } = query;
        let value = match port.params.len() {
            1 => self.host(&port.name, &[entity]),
            _ => self.host(&port.name, &[entity, self.text_of(argument)]),
        };
        Term::Computed(value, traits)
    }

    /// A field of whatever some text names.
    pub(super) fn named_field(
        self,
        running: Running,
        text: Value,
        field: &Term,
        argument: &Term,
    ) -> Value {
        let arguments = [running.owner, text, self.text_of(field), self.text_of(argument)];
        self.shared(
            "named_field",
            arguments,
            Some(Type::Text),
            |c, [owner, text, field, argument]| {
                c.when(c.text_is_set(text), || {
                    let entity = c.host("find", &[owner, text]);
                    c.when(entity, || c.ret(c.any_field(owner, entity, field, argument)));
                });
            },
        )
    }

    /// A field by name: the game's, or else the entity's global. Empty text names room 0.
    fn any_field(self, owner: Value, entity: Value, field: Value, argument: Value) -> Value {
        let arguments = [owner, entity, field, argument];
        self.shared(
            "any_field",
            arguments,
            Some(Type::Text),
            |c, [owner, entity, field, argument]| {
                let entity = c.choose(entity, || entity, Self::void);
                c.when(c.eq(field, c.text("varexists")), || {
                    c.ret(c.has_global(entity, c.lower_case(&Term::unknown(argument))));
                });
                c.when(c.eq(field, c.text("hasattached")), || {
                    c.ret(c.has_attached(entity, argument))
                });
                let value = c.host("field", values![owner, entity, field, argument]);
                c.when(c.text_is_set(value), || c.ret(value));
                c.ret(c.global_of(entity, field));
            },
        )
    }
}

/// A field that is bound to an import of its own.
#[derive(Clone, Copy)]
pub(super) struct FieldQuery {
    port: &'static Port,
    traits: Traits,
}

impl FieldQuery {
    /// By name, each field whose answer can come only from its own import.
    pub(super) fn all<'a>(
        vocabulary: &'a Vocabulary,
        global_names: &FxHashSet<Vec<u8>>,
    ) -> FxHashMap<&'a [u8], Self> {
        let is_number = |field: &Field| {
            matches!(field.gives, vocabulary::Value::Number | vocabulary::Value::Bool)
                && field.name != "skill"
        };
        let query = |field: &'a Field| {
            let (name, port) =
                (field.name.as_bytes(), interface::BUILT_IN.get(&format!("field_{}", field.name))?);
            let all = |test: fn(&Field) -> bool| entity_fields(vocabulary, name).all(test);
            let is_entity = port.result == Some(Type::Entity);
            let traits = Traits::WORD.when(is_entity) | Traits::NUMERAL.when(all(is_number));
            let is_certain = !global_names.contains(name) && (!is_entity || all(gives_entity));
            is_certain.then_some((name, Self { port, traits }))
        };
        vocabulary.fields.iter().filter_map(query).collect()
    }
}

impl Program<'_> {
    pub(super) fn field_query(&self, field: &[u8], argument: &Term) -> Option<FieldQuery> {
        // `eq(*)` gives a number where other slots give an object.
        let asks_any_slot =
            field == b"eq" && argument.known().is_none_or(|it| it.starts_with(b"*"));
        self.field_queries.get(field).copied().filter(|_| !asks_any_slot)
    }

    /// Whether a field has its own import, whatever its argument.
    pub(super) fn always_queries(&self, field: &[u8]) -> bool {
        self.field_query(field, &Term::unknown(Value::UNSET)).is_some()
    }

    /// Whether a field may read its argument.
    pub(super) fn takes_argument(&self, field: &[u8]) -> bool {
        let mut meanings = self.vocabulary.fields.named(field).peekable();
        meanings.peek().is_none() || meanings.any(|field| field.parameter.is_some())
    }

    /// Whether a field may change the world when it is given an argument.
    pub(super) fn may_mutate(&self, field: &[u8]) -> bool {
        let mut meanings = self.vocabulary.fields.named(field).peekable();
        meanings.peek().is_none() || meanings.any(Field::mutates)
    }
}
