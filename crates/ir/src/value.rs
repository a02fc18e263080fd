use crate::{ListId, LocalId, RecordId, SignatureId, SymbolId, TextId, TriggerId};

/// Every type but `Text` is one 64-bit word, which starts as 0: false, zero, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Bool,
    Int,
    /// A time or a delay on a queue's clock.
    Ticks,
    /// 32 bits, as the engines have it.
    Float,
    /// Unset (as it starts), or bytes. Text that spells an integer in its shortest form is held as
    /// that number, and is not formatted until someone reads its bytes.
    Text,
    /// The host's own id for something in its world.
    Entity,
    /// A set, in which bit 0 is player 1.
    Players,
    Symbol,
    Trigger,
    /// A handle, which goes stale when its record is killed.
    Record(RecordId),
    /// A handle to an ordered list of words.
    List(ListId),
    Function(SignatureId),
}

impl Type {
    /// A list of ints. As a library's parameter it takes any list.
    pub const INT_LIST: Type = Type::List(ListId(0));

    /// The types that can cross to a host or a library, by their names in an interface.
    pub(crate) const NAMED: [(&str, Type); 10] = [
        ("bool", Type::Bool),
        ("int", Type::Int),
        ("ticks", Type::Ticks),
        ("float", Type::Float),
        ("text", Type::Text),
        ("entity", Type::Entity),
        ("players", Type::Players),
        ("symbol", Type::Symbol),
        ("trigger", Type::Trigger),
        ("list", Type::INT_LIST),
    ];

    pub fn parse(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|named| named.0 == name).map(|named| named.1)
    }

    /// The name in an interface, if the type can appear in one.
    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|named| named.1 == self).map(|named| named.0)
    }

    /// What a variable of this type holds at first.
    pub fn zero(self) -> Value {
        if self == Type::Text { Value::UNSET } else { Value::word(self, 0) }
    }
}

/// A variable of one function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Local {
    pub id: LocalId,
    pub ty: Type,
}

/// An argument of an instruction. One made from a [`Local`] reads it when the instruction runs.
///
/// The builder adapts an integer constant to the type that is wanted, so `b.add(deadline, 1)` adds
/// ticks, and `0` is the null of any handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub ty: Type,
    pub operand: Operand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Local(LocalId),
    /// A float is its bits; a trigger or a function is its id plus 1.
    Word(i64),
    /// `None` is unset.
    Text(Option<TextId>),
}

/// The time of an alarm that never rings.
pub const NEVER: Value = Value::word(Type::Ticks, i64::MAX);

impl Value {
    pub const UNSET: Value = Value { ty: Type::Text, operand: Operand::Text(None) };

    pub const fn word(ty: Type, word: i64) -> Self {
        Self { ty, operand: Operand::Word(word) }
    }

    pub const fn ticks(count: i64) -> Self {
        Self::word(Type::Ticks, count)
    }

    #[inline]
    pub fn as_word(self) -> Option<i64> {
        if let Operand::Word(word) = self.operand { Some(word) } else { None }
    }

    #[inline]
    pub fn as_local(self) -> Option<LocalId> {
        if let Operand::Local(local) = self.operand { Some(local) } else { None }
    }

    /// This value where `ty` is wanted: an integer constant takes the type, and nothing else changes.
    pub fn adapted(self, ty: Type) -> Self {
        match (self.ty, self.as_word(), ty) {
            (Type::Int, Some(word), Type::Float) => (word as f32).into(),
            (Type::Int, Some(word), Type::Ticks | Type::Entity | Type::Players) => {
                Self::word(ty, word)
            }
            (Type::Int, Some(0), _) if ty != Type::Text => ty.zero(),
            _ => self,
        }
    }
}

macro_rules! value_from {
    ($($from:ty: |$name:ident| $value:expr;)*) => {$(
        impl From<$from> for Value {
            fn from($name: $from) -> Self {
                $value
            }
        }
    )*};
}

value_from! {
    bool: |flag| Value::word(Type::Bool, flag.into());
    i32: |number| Value::word(Type::Int, number.into());
    u32: |number| Value::word(Type::Int, number.into());
    i64: |number| Value::word(Type::Int, number);
    usize: |number| Value::word(Type::Int, number as i64);
    f32: |number| Value::word(Type::Float, (number.to_bits() as i32).into());
    Local: |local| Value { ty: local.ty, operand: Operand::Local(local.id) };
    TextId: |text| Value { ty: Type::Text, operand: Operand::Text(Some(text)) };
    SymbolId: |symbol| Value::word(Type::Symbol, symbol.0.into());
    TriggerId: |trigger| Value::word(Type::Trigger, i64::from(trigger.0) + 1);
}

/// An array of [`Value`]s from anything that converts: `values![record, 1, true]`.
#[macro_export]
macro_rules! values {
    ($($value:expr),* $(,)?) => {
        &[$($crate::Value::from($value)),*]
    };
}
