//! What is certain at one point of a trigger, on every path that reaches it.

use trigc_ir::Type;

use super::publish::Published;
use crate::lower::value::Traits;

/// A trigger's further locals are stored by name. One call must be able to pass all of these.
pub(super) const MOST_REGISTERS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Facts {
    pub(super) locals: [Shape; MOST_REGISTERS],
    /// The least that the engine's depth can be. It is 1 outside any `if`.
    pub(super) depth: u16,
    pub(super) depth_is_exact: bool,
    /// A bit for each of the first loops, set once its condition has held.
    pub(super) linked: u64,
    pub(super) published: Option<Published>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) held: Held,
    pub(super) traits: Traits,
    /// Whether a global of the same name cannot show through.
    pub(super) is_bound: bool,
    /// Whether a game that keeps its own variables has this value.
    pub(super) is_shown: bool,
    /// Whether it still has the value that the event gave it.
    pub(super) is_from_event: bool,
}

impl Shape {
    pub(super) const NOWHERE: Self = Self {
        held: Held::Nowhere,
        traits: Traits::NONE,
        is_bound: false,
        is_shown: true,
        is_from_event: false,
    };
}

/// Which of a local's registers has its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Held {
    Int,
    Entity,
    Text,
    /// It has not been set, and so neither has its text register.
    Nowhere,
}

impl Held {
    pub(super) fn for_type(ty: Type) -> Self {
        match ty {
            Type::Int => Self::Int,
            Type::Entity => Self::Entity,
            _ => Self::Text,
        }
    }
}

impl Facts {
    pub(super) const START: Self = Self {
        locals: [Shape::NOWHERE; MOST_REGISTERS],
        depth: 1,
        depth_is_exact: true,
        linked: 0,
        published: None,
    };

    /// Keeps what also holds on another path.
    pub(super) fn meet(&mut self, other: &Self) {
        for (shape, other) in self.locals.iter_mut().zip(&other.locals) {
            *shape = Shape {
                held: if shape.held == other.held { other.held } else { Held::Text },
                traits: shape.traits & other.traits,
                is_bound: shape.is_bound && other.is_bound,
                is_shown: shape.is_shown && other.is_shown,
                is_from_event: shape.is_from_event && other.is_from_event,
            };
        }
        self.depth_is_exact &= other.depth_is_exact && self.depth == other.depth;
        self.depth = self.depth.min(other.depth);
        self.linked &= other.linked;
        self.published = self.published.filter(|_| self.published == other.published);
    }
}
