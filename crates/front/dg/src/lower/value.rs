//! A DG value at compile time. To a script every value is text; here it stays a number or an
//! entity until someone reads its bytes.

use std::ops::{BitAnd, BitOr};

use trigc_dg_text::value::{self as text, ENTITY_MARK};
use trigc_ir::{Type, Value, values};

use super::shared::Code;
use crate::vocabulary;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    Known(Vec<u8>),
    /// An int, an entity (none stands for empty text) or text.
    Computed(Value, Traits),
}

/// What is certain about a value's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Traits(u16);

impl Traits {
    pub(super) const NONE: Self = Self(0);
    /// It is not the unset text that stands for "no such variable".
    pub(super) const EXISTS: Self = Self(1);
    /// It does not start with a space.
    pub(super) const FLUSH: Self = Self(2);
    /// It has no white space at either end.
    pub(super) const TRIMMED: Self = Self(4 | 2);
    /// It has no white space at all.
    pub(super) const SOLID: Self = Self(64 | Self::TRIMMED.0);
    /// It starts with a visible byte.
    pub(super) const FILLED: Self = Self(8 | 2 | 1);
    /// It is an integer in its shortest form, or empty.
    pub(super) const NUMERAL: Self = Self(16 | Self::SOLID.0);
    pub(super) const INT: Self = Self(Self::NUMERAL.0 | Self::FILLED.0);
    /// It is an int with no minus sign.
    pub(super) const NATURAL: Self = Self(32 | Self::INT.0);
    /// It is an int below [`SMALL_LIMIT`](Self::SMALL_LIMIT), so the sum of two cannot wrap upwards.
    pub(super) const SMALL: Self = Self(128 | Self::INT.0);
    pub(super) const SMALL_LIMIT: i32 = 1 << 30;
    pub(super) const WORD: Self = Self(Self::SOLID.0 | Self::EXISTS.0);
    /// It is an entity of this kind, or none.
    pub(super) const CHARACTER: Self = Self(256);
    pub(super) const OBJECT: Self = Self(512);
    pub(super) const ROOM: Self = Self(1024);

    /// The kind of entity that the vocabulary promises, if any.
    pub(super) fn kind_of(value: vocabulary::Value) -> Self {
        match value {
            vocabulary::Value::Char => Self::CHARACTER,
            vocabulary::Value::Object => Self::OBJECT,
            vocabulary::Value::Room => Self::ROOM,
            _ => Self::NONE,
        }
    }

    pub(super) fn has(self, wanted: Self) -> bool {
        self & wanted == wanted
    }

    pub(super) fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

impl BitAnd for Traits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Traits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Term {
    pub(super) const EMPTY: Self = Self::Known(Vec::new());

    pub(super) fn number(number: i32) -> Self {
        Self::Known(number.to_string().into())
    }

    pub(super) fn int(value: Value) -> Self {
        Self::Computed(value, Traits::INT)
    }

    pub(super) fn natural(value: Value) -> Self {
        Self::Computed(value, Traits::NATURAL)
    }

    pub(super) fn entity(value: Value) -> Self {
        Self::Computed(value, Traits::WORD)
    }

    pub(super) fn entity_of(kind: Traits, value: Value) -> Self {
        Self::Computed(value, Traits::WORD | kind)
    }

    pub(super) fn unknown(value: Value) -> Self {
        Self::Computed(value, Traits::NONE)
    }

    pub(super) fn known(&self) -> Option<&[u8]> {
        if let Self::Known(bytes) = self { Some(bytes) } else { None }
    }

    /// The run-time value, if it is held as this type.
    pub(super) fn held_as(&self, ty: Type) -> Option<Value> {
        match *self {
            Self::Computed(value, _) if value.ty == ty => Some(value),
            _ => None,
        }
    }

    pub(super) fn traits(&self) -> Traits {
        let bytes = match self {
            Self::Computed(_, traits) => return *traits,
            Self::Known(bytes) => bytes,
        };
        match text::canonical_int(bytes) {
            Some(number) => {
                Traits::INT
                    | Traits::NATURAL.when(number >= 0)
                    | Traits::SMALL.when(number < Traits::SMALL_LIMIT)
            }
            None => {
                Traits::EXISTS
                    | Traits::FLUSH.when(text::skip_spaces(bytes).len() == bytes.len())
                    | Traits::TRIMMED.when(text::trim(bytes).len() == bytes.len())
                    | Traits::SOLID.when(!bytes.iter().any(|&it| text::is_space(it)))
                    | Traits::FILLED.when(bytes.first().is_some_and(|&it| !text::is_space(it)))
            }
        }
    }

    pub(super) fn has(&self, traits: Traits) -> bool {
        self.traits().has(traits)
    }
}

impl Code<'_> {
    pub(super) fn text_of(self, term: &Term) -> Value {
        match *term {
            Term::Known(ref bytes) => self.text(bytes),
            Term::Computed(value, _) => match value.ty {
                Type::Text => value,
                Type::Entity => {
                    self.shared("entity_text", [value], Some(Type::Text), |c, [entity]| {
                        c.ret(c.entity_text(entity));
                    })
                }
                _ => self.concat(&[value]),
            },
        }
    }

    /// `}id`, or nothing. This has no branch or call, so it vanishes if nobody reads it.
    pub(super) fn entity_text(self, entity: Value) -> Value {
        let id = self.cast(Type::Int, entity);
        self.text_slice(self.concat(values![self.text([ENTITY_MARK]), id]), 0, self.shl(id, 4))
    }

    /// An event makes no variable for an entity that it lacks, so this is unset for none.
    pub(super) fn event_entity_text(self, entity: Value) -> Value {
        self.shared("event_entity_text", [entity], Some(Type::Text), |c, [entity]| {
            c.when(entity, || c.ret(c.entity_text(entity)));
        })
    }

    /// The number that arithmetic reads.
    pub(super) fn int_of(self, term: &Term) -> Value {
        match *term {
            Term::Known(ref bytes) => text::int(bytes).into(),
            Term::Computed(value, traits) => match value.ty {
                Type::Int => value,
                Type::Bool => self.cast(Type::Int, value),
                Type::Entity => 0.into(),
                _ if traits.has(Traits::NUMERAL) => self.text_to_int(value),
                _ => self.host("text_int", &[value]),
            },
        }
    }

    /// A word that is not zero when the term counts as true.
    pub(super) fn truth_of(self, term: &Term) -> Value {
        match *term {
            Term::Known(ref bytes) => text::is_true(bytes).into(),
            Term::Computed(value, _) if value.ty != Type::Text => value,
            Term::Computed(value, traits) if traits.has(Traits::NUMERAL) => self.text_to_int(value),
            Term::Computed(value, _) => self.host("text_is_true", &[value]),
        }
    }

    pub(super) fn join(self, parts: &[Term]) -> Term {
        match parts {
            [] => Term::EMPTY,
            [only] => only.clone(),
            [first, ..] => {
                let piece =
                    |part: &Term| part.held_as(Type::Int).unwrap_or_else(|| self.text_of(part));
                let all = |traits: Traits| traits.when(parts.iter().all(|part| part.has(traits)));
                let traits = Traits::EXISTS
                    | all(Traits::FLUSH)
                    | all(Traits::TRIMMED)
                    | all(Traits::SOLID)
                    | Traits::FILLED.when(first.has(Traits::FILLED));
                Term::Computed(self.concat(&parts.iter().map(piece).collect::<Vec<_>>()), traits)
            }
        }
    }

    pub(super) fn skip_spaces(self, term: Term) -> Term {
        match term {
            _ if term.has(Traits::FLUSH) => term,
            Term::Known(bytes) => Term::Known(text::skip_spaces(&bytes).into()),
            Term::Computed(value, _) => Term::Computed(
                self.host("text_skip_spaces", &[value]),
                Traits::FLUSH | Traits::EXISTS,
            ),
        }
    }

    pub(super) fn trim(self, term: &Term) -> Term {
        match *term {
            _ if term.has(Traits::TRIMMED) => term.clone(),
            Term::Known(ref bytes) => Term::Known(text::trim(bytes).into()),
            Term::Computed(value, _) => {
                Term::Computed(self.host("text_trim", &[value]), Traits::TRIMMED | Traits::EXISTS)
            }
        }
    }

    /// The same text, but empty where it was unset, so that a variable can hold it.
    pub(super) fn existing(self, term: Term) -> Term {
        match term {
            Term::Computed(value, traits) if !traits.has(Traits::EXISTS) => {
                Term::Computed(self.concat(&[value]), traits | Traits::EXISTS)
            }
            _ => term,
        }
    }

    pub(super) fn lower_case(self, term: &Term) -> Value {
        match term {
            Term::Known(bytes) => self.text(bytes.to_ascii_lowercase()),
            Term::Computed(..) => self.host("text_lower", &[self.text_of(term)]),
        }
    }
}
