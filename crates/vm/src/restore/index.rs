//! Finds things by name. One key type serves every kind, since each would have its own sorting code.

use alloc::vec::Vec;

pub(super) type Key<'a> = (u64, &'a [u8], &'a [u8]);

pub(super) struct Index<'a> {
    sorted: Vec<(Key<'a>, u32)>,
    /// At the first entry with each key, how many with that key have been taken.
    taken: Vec<usize>,
}

impl<'a> Index<'a> {
    pub(super) fn new(entries: &mut dyn Iterator<Item = (Key<'a>, u32)>) -> Self {
        let mut sorted = Vec::from_iter(entries);
        sorted.sort_unstable();
        Self { taken: alloc::vec![0; sorted.len()], sorted }
    }

    /// The least number with this key that has not been taken.
    pub(super) fn get(&self, key: Key<'_>) -> Option<u32> {
        self.find(key).map(|found| found.1)
    }

    pub(super) fn take(&mut self, key: Key<'_>) -> Option<u32> {
        let (first, number) = self.find(key)?;
        self.taken[first] += 1;
        Some(number)
    }

    fn find(&self, key: Key<'_>) -> Option<(usize, u32)> {
        let first = self.sorted.partition_point(|entry| entry.0 < key);
        let &(found, number) = self.sorted.get(first + self.taken.get(first)?)?;
        (found == key).then_some((first, number))
    }
}
