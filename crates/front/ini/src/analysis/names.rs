//! Looking things up by name, which the engine does without regard to case.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::syntax::Field;

/// A name that compares without regard to ASCII case.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Folded<'a>(pub &'a [u8]);

/// The ids of one kind of thing, and the display names that some references may use instead.
#[derive(Debug)]
pub(crate) struct Names<'a, T> {
    ids: FxHashMap<Folded<'a>, T>,
    titles: FxHashMap<Folded<'a>, T>,
    typos: FxHashMap<Folded<'a>, T>,
}

/// What a field that should name something turns out to name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link<T> {
    /// It says that there is nothing.
    Nothing,
    To(T),
    Undefined,
    /// It is undefined, but was surely meant for this. Only the checks see such a link.
    Mistyped(T),
    /// It is so short that the engine takes it for a position in its list.
    Position(Option<T>),
}

impl<T> Default for Names<'_, T> {
    fn default() -> Self {
        Self {
            ids: FxHashMap::default(),
            titles: FxHashMap::default(),
            typos: FxHashMap::default(),
        }
    }
}

impl<'a, T: Copy> Names<'a, T> {
    pub(crate) fn add(&mut self, id: &'a [u8], title: Option<&'a [u8]>, thing: T) {
        self.ids.entry(Folded(id)).or_insert(thing);
        if let Some(title) = title {
            self.titles.entry(Folded(title)).or_insert(thing);
        }
    }

    pub(super) fn forgive(&mut self, typed: Field<'a>, meant: T) {
        self.typos.insert(Folded(typed.text), meant);
    }

    pub(crate) fn with_id(&self, id: &'a [u8]) -> Option<T> {
        self.ids.get(&Folded(id)).copied()
    }

    pub(crate) fn with_id_or_title(&self, name: &'a [u8]) -> Option<T> {
        self.with_id(name).or_else(|| self.titles.get(&Folded(name)).copied())
    }

    pub(crate) fn by_id(&self, field: Field<'a>) -> Link<T> {
        self.link(field, self.with_id(field.text))
    }

    pub(crate) fn by_id_or_title(&self, field: Field<'a>) -> Link<T> {
        self.link(field, self.with_id_or_title(field.text))
    }

    fn link(&self, field: Field<'a>, found: Option<T>) -> Link<T> {
        match (found, self.typos.get(&Folded(field.text))) {
            _ if field.is_none() => Link::Nothing,
            (Some(thing), _) => Link::To(thing),
            (None, Some(&meant)) => Link::Mistyped(meant),
            (None, None) => Link::Undefined,
        }
    }
}

impl<T> Link<T> {
    /// Whether the game finds nothing of this name.
    pub(crate) fn is_dangling(&self) -> bool {
        matches!(self, Self::Undefined | Self::Mistyped(_))
    }

    pub(crate) fn target(self) -> Option<T> {
        match self {
            Self::To(target) | Self::Mistyped(target) => Some(target),
            Self::Position(target) => target,
            Self::Nothing | Self::Undefined => None,
        }
    }
}

impl PartialEq for Folded<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(other.0)
    }
}

impl Eq for Folded<'_> {}

impl Hash for Folded<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|byte| state.write_u8(byte.to_ascii_lowercase()));
    }
}
