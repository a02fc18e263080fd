//! The values that cross between a program and its game.

use crate::Text;

/// A time or a delay, in the dialect's own ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticks(pub i64);

/// The game's own id for something in its world. Zero is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(pub i64);

impl Entity {
    /// Nothing.
    pub const NONE: Self = Self(0);
}

/// A set of players, in which bit 0 is player 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Players(pub u64);

impl Players {
    /// The set of just this player, counted from 1. It is empty unless the number is in 1..=64.
    pub fn only(number: u32) -> Self {
        Self(1u64.unbounded_shl(number.wrapping_sub(1)))
    }

    /// The players' numbers, counted from 1, in order.
    pub fn iter(self) -> impl Iterator<Item = u32> {
        let mut rest = self.0;
        core::iter::from_fn(move || {
            let number = (rest != 0).then(|| rest.trailing_zeros() + 1)?;
            rest &= rest - 1;
            Some(number)
        })
    }
}

impl FromIterator<u32> for Players {
    fn from_iter<I: IntoIterator<Item = u32>>(numbers: I) -> Self {
        Self(numbers.into_iter().fold(0, |set, number| set | Self::only(number).0))
    }
}

/// A name that a unit knows by number; see [`Unit::symbol`](crate::Unit::symbol). Zero is the
/// empty name. The numbers differ from one build to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub u32);

/// A trigger's number; see [`Unit::trigger`](crate::Unit::trigger). Zero is no trigger. The numbers
/// differ from one build to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TriggerId(pub u32);

macro_rules! values {
    ($($variant:ident($rust:ty) $doc:literal;)*) => {
        /// A value of any type, for a host that learns its imports at run time.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Value {
            $(#[doc = $doc] $variant($rust),)*
        }

        /// The type of a [`Value`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Type {
            $(#[doc = $doc] $variant,)*
        }

        impl Type {
            /// The program's own handles mean nothing to a host, which sees them as ints.
            #[inline(always)]
            pub(crate) fn of(stored: trigc_bytecode::Type) -> Self {
                match stored {
                    $(trigc_bytecode::Type::$variant => Self::$variant,)*
                    _ => Self::Int,
                }
            }
        }

        impl Value {
            /// Its type.
            #[inline(always)]
            pub fn ty(&self) -> Type {
                match self {
                    $(Self::$variant(_) => Type::$variant,)*
                }
            }

            #[inline(always)]
            pub(crate) fn take(ty: Type, source: &mut impl crate::wire::Source) -> Self {
                match ty {
                    $(Type::$variant => Self::$variant(crate::wire::Wire::take(source)),)*
                }
            }

            #[inline(always)]
            pub(crate) fn put(self, sink: &mut impl crate::wire::Sink) {
                match self {
                    $(Self::$variant(value) => crate::wire::Wire::put(value, sink),)*
                }
            }
        }

        $(impl From<$rust> for Value {
            #[inline(always)]
            fn from(value: $rust) -> Self {
                Self::$variant(value)
            }
        })*
    };
}

values! {
    Bool(bool) "True or false.";
    Int(i64) "A whole number.";
    Ticks(Ticks) "A time or a delay.";
    Float(f32) "A number with a fraction.";
    Text(Text) "Bytes, or unset.";
    Entity(Entity) "Something in the game's world.";
    Players(Players) "A set of players.";
    Symbol(Symbol) "A name known by number.";
    Trigger(TriggerId) "A trigger.";
}
