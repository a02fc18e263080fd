use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Id, IdVec};

/// Numbers byte strings in the order in which they are first seen. Number 0 is the empty string.
#[derive(Clone, Debug)]
pub struct Interner<I> {
    strings: IdVec<I, Arc<[u8]>>,
    ids: FxHashMap<Arc<[u8]>, I>,
}

impl<I: Id> Default for Interner<I> {
    fn default() -> Self {
        let mut interner = Self { strings: IdVec::default(), ids: FxHashMap::default() };
        interner.intern(b"");
        interner
    }
}

impl<I: Id> Interner<I> {
    pub fn intern(&mut self, bytes: &[u8]) -> I {
        self.find(bytes).unwrap_or_else(|| {
            let shared: Arc<[u8]> = bytes.into();
            let id = self.strings.push(shared.clone());
            self.ids.insert(shared, id);
            id
        })
    }

    pub fn find(&self, bytes: &[u8]) -> Option<I> {
        self.ids.get(bytes).copied()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.strings.values().iter().map(|string| &**string)
    }
}

impl<I: Id> std::ops::Index<I> for Interner<I> {
    type Output = [u8];

    fn index(&self, id: I) -> &[u8] {
        &self.strings[id]
    }
}
