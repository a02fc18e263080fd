//! Fields of text and of entities. Compiled code comes here with names that are known, and the late
//! path with names that are not, so both get one meaning.

use rustc_hash::FxHashMap;
use trigc_dg_text::TextField;
use trigc_ir::{Port, Type, Value, values};

use super::shared::{Code, Program};
use super::value::{Term, Traits};
use crate::interface::{self, entity_fields, gives_entity};
use crate::vocabulary::{self, Field, Holder, Vocabulary};

/// The running trigger and its owner.
#[derive(Clone, Copy)]
pub(super) struct Running {
    pub(super) instance: Value,
    pub(super) owner: Value,
    /// What the owner is, if that is known.
    pub(super) kind: Traits,
}

impl Code<'_> {
    /// In a shared function, which serves every kind of owner.
    pub(super) fn running(self, instance: Value) -> Running {
        let owner = self.field(self.program.owner, instance);
        Running { instance, owner, kind: Traits::NONE }
    }

    /// A field of a variable, which is unset if there is no such variable. A game that keeps
    /// its own variables may then know it by the name `variable`.
    pub(super) fn variable_field(
        self,
        running: Running,
        variable: Value,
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
            self.entity_field(running, entity, value.traits(), &name, argument)
        } else {
            let variable = if value.has(Traits::EXISTS) { Value::UNSET } else { variable };
            let text = self.text_of(value);
            match self.program.field_query(field, argument) {
                Some(query) => self.ask_of_text(query, running, variable, text, argument),
                None => Term::unknown(self.named_field(running, variable, text, &name, argument)),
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

    pub(super) fn entity_field(
        self,
        running: Running,
        entity: Value,
        kind: Traits,
        field: &Term,
        argument: &Term,
    ) -> Term {
        if field.known() == Some(b"varexists") {
            let found = self.has_global(entity, self.lower_case(argument));
            return Term::Computed(found, Traits::NUMERAL);
        }
        let Some(query) = field.known().and_then(|it| self.program.field_query(it, argument))
        else {
            let (field, argument) = (self.text_of(field), self.text_of(argument));
            return Term::unknown(self.any_field(running.owner, entity, field, argument));
        };
        if let Some(traits) = query.traits_for(kind) {
            return Term::Computed(self.ask(query, entity, argument), traits);
        }
        let arguments = [running.owner, entity, self.text_of(argument)];
        let function = format!("field.{}", query.field());
        Term::unknown(self.shared(
            &function,
            arguments,
            Some(Type::Text),
            |c, [owner, entity, argument]| {
                let field = c.text(query.field());
                c.answer_if_hosted(|| c.host("hosted_entity_field", &[entity, field, argument]));
                c.ret(match c.program.may_be_global(query) {
                    true => c.any_field(owner, entity, field, argument),
                    false => c.ask_for_text(query, entity, argument),
                });
            },
        ))
    }

    fn ask(self, query: FieldQuery, entity: Value, argument: &Term) -> Value {
        match query.port.params.len() {
            1 => self.host(&query.port.name, &[entity]),
            _ => self.host(&query.port.name, &[entity, self.text_of(argument)]),
        }
    }

    fn ask_for_text(self, query: FieldQuery, entity: Value, argument: Value) -> Value {
        self.text_of(&Term::unknown(self.ask(query, entity, &Term::unknown(argument))))
    }

    /// As [`named_field`](Self::named_field), for a field with an import of its own.
    fn ask_of_text(
        self,
        query: FieldQuery,
        running: Running,
        variable: Value,
        text: Value,
        argument: &Term,
    ) -> Term {
        let arguments = [running.owner, variable, text, self.text_of(argument)];
        let function = format!("named_field.{}", query.field());
        let value = self.shared(
            &function,
            arguments,
            Some(Type::Text),
            |c, [owner, variable, text, argument]| {
                let field = c.text(query.field());
                c.answer_if_hosted(|| c.hosted_field(variable, text, field, argument));
                let entity = c.host("find", &[owner, text]);
                if c.program.may_be_global(query) {
                    c.when(entity, || c.ret(c.any_field(owner, entity, field, argument)));
                } else {
                    c.ret(c.ask_for_text(query, entity, argument));
                }
            },
        );
        Term::Computed(value, query.traits_for(Traits::NONE).unwrap_or_default())
    }

    /// A field of whatever some text names.
    pub(super) fn named_field(
        self,
        running: Running,
        variable: Value,
        text: Value,
        field: &Term,
        argument: &Term,
    ) -> Value {
        let arguments =
            [running.owner, variable, text, self.text_of(field), self.text_of(argument)];
        self.shared(
            "named_field",
            arguments,
            Some(Type::Text),
            |c, [owner, variable, text, field, argument]| {
                c.answer_if_hosted(|| c.hosted_field(variable, text, field, argument));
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
                c.answer_if_hosted(|| c.host("hosted_entity_field", &[entity, field, argument]));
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

const HOLDERS: [(Holder, Traits); 3] = [
    (Holder::Char, Traits::CHARACTER),
    (Holder::Object, Traits::OBJECT),
    (Holder::Room, Traits::ROOM),
];

/// A field that is bound to an import of its own.
#[derive(Clone, Copy)]
pub(super) struct FieldQuery {
    port: &'static Port,
    /// What is certain of the answer, for each of [`HOLDERS`] that has the field.
    answers: [Option<Traits>; 3],
}

impl FieldQuery {
    pub(super) fn all(vocabulary: &Vocabulary) -> FxHashMap<&[u8], Self> {
        let query = |name: &str| {
            let port = interface::BUILT_IN.get(&format!("field_{name}"))?;
            let meanings = || entity_fields(vocabulary, name.as_bytes());
            let is_entity = port.result == Some(Type::Entity);
            let traits = |field: &Field| match field.gives {
                gives if is_entity => Traits::WORD | Traits::kind_of(gives),
                vocabulary::Value::Number | vocabulary::Value::Bool if name != "skill" => {
                    Traits::NUMERAL
                }
                _ => Traits::NONE,
            };
            let answers =
                HOLDERS.map(|it| meanings().find(|field| field.holder == it.0).map(traits));
            (!is_entity || meanings().all(gives_entity)).then_some(Self { port, answers })
        };
        vocabulary
            .fields
            .iter()
            .filter_map(|it| Some((it.name.as_bytes(), query(&it.name)?)))
            .collect()
    }

    fn field(self) -> &'static str {
        &self.port.name["field_".len()..]
    }

    /// `None` if an entity of this kind may lack the field, which makes it read a global instead.
    pub(super) fn traits_for(self, kind: Traits) -> Option<Traits> {
        match HOLDERS.iter().position(|holder| kind.has(holder.1)) {
            Some(holder) => self.answers[holder],
            None => self.answers.into_iter().reduce(|all, one| Some(all? & one?))?,
        }
    }
}

impl Program<'_> {
    fn may_be_global(&self, query: FieldQuery) -> bool {
        query.traits_for(Traits::NONE).is_none()
            && self.global_names.contains(query.field().as_bytes())
    }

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
