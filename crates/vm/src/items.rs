//! The items of a list.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};
use core::slice;

/// Most lists never hold more than one item, and those need no allocation.
#[derive(Clone, Debug)]
pub(crate) enum Items {
    One(i64),
    Any(Vec<i64>),
}

impl Items {
    pub(crate) const EMPTY: Self = Self::Any(Vec::new());

    pub(crate) fn push(&mut self, item: i64) {
        match self {
            Self::One(first) => *self = Self::Any(alloc::vec![*first, item]),
            Self::Any(items) if items.capacity() == 0 => *self = Self::One(item),
            Self::Any(items) => items.push(item),
        }
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        if let Self::Any(items) = self {
            items.shrink_to_fit();
        }
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        /// Room that a list keeps, so that refilling it each tick does not allocate.
        const SPARE: usize = 1024;
        match self {
            Self::One(_) if length == 0 => *self = Self::EMPTY,
            Self::One(_) => {}
            Self::Any(items) => {
                items.truncate(length);
                if items.capacity() > 4 * items.len() + SPARE {
                    items.shrink_to_fit();
                }
            }
        }
    }
}

impl Deref for Items {
    type Target = [i64];

    #[inline]
    fn deref(&self) -> &[i64] {
        match self {
            Self::One(item) => slice::from_ref(item),
            Self::Any(items) => items,
        }
    }
}

impl DerefMut for Items {
    #[inline]
    fn deref_mut(&mut self) -> &mut [i64] {
        match self {
            Self::One(item) => slice::from_mut(item),
            Self::Any(items) => items,
        }
    }
}
