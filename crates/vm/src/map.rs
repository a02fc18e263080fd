//! A script's map from words to words.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::FaultKind;
use crate::heap::{Memory, WORD_SIZE};

/// What an entry of the tree counts for.
const ENTRY_SIZE: usize = 40;

/// Triggers are numbered from 1, so a map by trigger is mostly an array. The rest is a tree and not
/// a hash table, since scripts choose the keys and fuel has to bound the time.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    /// The values of the keys below `dense_keys`. It is empty until one of them is set.
    dense: Vec<i64>,
    dense_keys: usize,
    sparse: BTreeMap<i64, i64>,
}

impl Map {
    pub(crate) fn new(dense_keys: usize) -> Self {
        Self { dense: Vec::new(), dense_keys, sparse: BTreeMap::new() }
    }

    #[inline(never)]
    pub(crate) fn get(&self, key: i64) -> i64 {
        let dense = usize::try_from(key).ok().and_then(|key| self.dense.get(key));
        dense.or_else(|| self.sparse.get(&key)).copied().unwrap_or(0)
    }

    /// A value of 0 removes the key.
    pub(crate) fn set(
        &mut self,
        key: i64,
        value: i64,
        memory: &mut Memory,
    ) -> Result<(), FaultKind> {
        use alloc::collections::btree_map::Entry::{Occupied, Vacant};
        if let Some(key) = usize::try_from(key).ok().filter(|&key| key < self.dense_keys) {
            if self.dense.is_empty() && value != 0 {
                memory.take(self.dense_keys * WORD_SIZE)?;
                self.dense = alloc::vec![0; self.dense_keys];
            }
            self.dense.get_mut(key).into_iter().for_each(|place| *place = value);
            return Ok(());
        }
        match (self.sparse.entry(key), value) {
            (Vacant(_), 0) => {}
            (Vacant(entry), _) => {
                memory.take(ENTRY_SIZE)?;
                entry.insert(value);
            }
            (Occupied(entry), 0) => {
                memory.give_back(ENTRY_SIZE);
                entry.remove();
            }
            (Occupied(mut entry), _) => *entry.get_mut() = value,
        }
        Ok(())
    }

    /// How many steps it takes to go over the entries.
    pub(crate) fn extent(&self) -> usize {
        self.dense_keys + self.sparse.len()
    }

    /// In order of key.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (i64, i64)> {
        let sparse = || self.sparse.iter().map(|(&key, &value)| (key, value));
        let dense = (0..).zip(self.dense.iter().copied()).filter(|entry| entry.1 != 0);
        sparse().take_while(|it| it.0 < 0).chain(dense).chain(sparse().skip_while(|it| it.0 < 0))
    }
}
