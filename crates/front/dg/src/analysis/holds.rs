//! The kinds of value that a variable can hold at one point of a trigger.

use std::ops::{BitOr, BitOrAssign};

use crate::syntax::Kind;
use crate::vocabulary::{Holder, Value};

/// A set of possibilities. The empty set is a value that is always empty, or never reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Holds(u8);

impl Holds {
    pub(crate) const NOTHING: Self = Self(0);
    pub(crate) const CHAR: Self = Self(1);
    pub(crate) const OBJECT: Self = Self(2);
    pub(crate) const ROOM: Self = Self(4);
    pub(crate) const NUMBER: Self = Self(8);
    pub(crate) const TEXT: Self = Self(16);
    /// Text of a player's choosing.
    pub(crate) const TYPED: Self = Self(32);
    pub(crate) const UNKNOWN: Self = Self(64);
    /// There is no local of this name, so a global or a built-in is looked for.
    pub(crate) const UNSET: Self = Self(128);

    pub(crate) const ENTITY: Self = Self(Self::CHAR.0 | Self::OBJECT.0 | Self::ROOM.0);
    /// What may have spaces in it, or be the keyword of anything.
    pub(crate) const WORDS: Self = Self(Self::TEXT.0 | Self::TYPED.0 | Self::UNKNOWN.0);

    pub(crate) fn of(value: Value) -> Self {
        match value {
            Value::Char => Self::CHAR,
            Value::Object => Self::OBJECT,
            Value::Room => Self::ROOM,
            Value::Number | Value::Bool => Self::NUMBER,
            Value::Text => Self::TEXT,
            Value::Typed => Self::TYPED,
            Value::Any | Value::Same | Value::Owner => Self::UNKNOWN,
            Value::Nothing => Self::NOTHING,
        }
    }

    pub(crate) fn owner(kind: Kind) -> Self {
        match kind {
            Kind::Mob => Self::CHAR,
            Kind::Object => Self::OBJECT,
            Kind::Room => Self::ROOM,
            Kind::Fork(_) => Self::UNKNOWN,
        }
    }

    /// The one kind of entity that this is sure to be.
    pub(crate) fn kind(self) -> Option<Kind> {
        Kind::STOCK.into_iter().find(|&kind| self == Self::owner(kind))
    }

    pub(crate) fn has_fields_of(self, holder: Holder) -> bool {
        // Text is taken as a keyword and a number as a vnum, so either may stand for anything.
        let may_be = |entity| self.may_be(entity) || !self.is_only(Self::ENTITY);
        match holder {
            Holder::Text => true,
            Holder::Char => may_be(Self::CHAR),
            Holder::Object => may_be(Self::OBJECT),
            Holder::Room => may_be(Self::ROOM),
            Holder::Random | Holder::Time => false,
        }
    }

    pub(crate) fn may_be(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether it holds something, and never anything but `other`.
    pub(crate) fn is_only(self, other: Self) -> bool {
        self.0 != 0 && self.0 & !other.0 == 0
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn replacing(self, old: Self, new: Self) -> Self {
        if self.may_be(old) { self.without(old) | new } else { self }
    }

    /// Such as "a character or a number"; `None` if it could be anything.
    pub(crate) fn describe(self) -> Option<String> {
        let nouns = [
            (Self::CHAR, "a character"),
            (Self::OBJECT, "an object"),
            (Self::ROOM, "a room"),
            (Self::NUMBER, "a number"),
            (Self::TEXT, "text"),
            (Self::TYPED, "a player's own words"),
        ];
        let found: Vec<_> =
            nouns.iter().filter(|(holds, _)| self.may_be(*holds)).map(|(_, noun)| *noun).collect();
        (!self.may_be(Self::UNKNOWN) && !found.is_empty()).then(|| found.join(" or "))
    }
}

impl BitOr for Holds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Holds {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
