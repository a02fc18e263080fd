use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use crate::{Id, IdVec};

/// Numbers byte strings in the order in which they are first seen. Number 0 is the empty string.
#[derive(Clone, Debug)]
pub struct Interner<I> {
    /// All strings end to end, since a world has tens of thousands of short ones.
    bytes: Vec<u8>,
    ranges: IdVec<I, Range<usize>>,
    /// Each with its hash, so that the table grows without reading the strings again.
    ids: HashTable<(u64, I)>,
}

impl<I: Id> Default for Interner<I> {
    fn default() -> Self {
        let (bytes, ranges, ids) = Default::default();
        let mut interner = Self { bytes, ranges, ids };
        interner.intern(b"");
        interner
    }
}

fn append<I: Id>(bytes: &mut Vec<u8>, ranges: &mut IdVec<I, Range<usize>>, string: &[u8]) -> I {
    let start = bytes.len();
    bytes.extend_from_slice(string);
    ranges.push(start..bytes.len())
}

impl<I: Id> Interner<I> {
    pub fn intern(&mut self, string: &[u8]) -> I {
        let Self { bytes, ranges, ids } = self;
        let hash = FxBuildHasher.hash_one(string);
        let is_same =
            |&(other, id): &(u64, I)| other == hash && bytes[ranges[id].clone()] == *string;
        match ids.entry(hash, is_same, |&(hash, _)| hash) {
            Entry::Occupied(known) => known.get().1,
            Entry::Vacant(place) => place.insert((hash, append(bytes, ranges, string))).get().1,
        }
    }

    /// Gives a string a number of its own, by which it can be read but not found.
    pub fn store(&mut self, string: &[u8]) -> I {
        append(&mut self.bytes, &mut self.ranges, string)
    }

    pub fn find(&self, string: &[u8]) -> Option<I> {
        let found = self.ids.find(FxBuildHasher.hash_one(string), |&(_, id)| self[id] == *string);
        found.map(|&(_, id)| id)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.ranges.ids().map(|id| &self[id])
    }
}

impl<I: Id> std::ops::Index<I> for Interner<I> {
    type Output = [u8];

    fn index(&self, id: I) -> &[u8] {
        &self.bytes[self.ranges[id].clone()]
    }
}
