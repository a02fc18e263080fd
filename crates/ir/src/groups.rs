use std::marker::PhantomData;

use crate::Id;

/// Values grouped by an id, in two allocations however many groups there are.
#[derive(Clone, Debug)]
pub struct Groups<K, V> {
    starts: Vec<u32>,
    values: Vec<V>,
    key: PhantomData<K>,
}

impl<K: Id, V: Copy> Groups<K, V> {
    /// Every key is below `keys`. Each group keeps the order of `pairs`.
    pub fn new(keys: usize, pairs: &[(K, V)]) -> Self {
        let mut starts = vec![0; keys + 1];
        for (key, _) in pairs {
            starts[key.index()] += 1;
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        let mut values: Vec<_> = pairs.iter().map(|pair| pair.1).collect();
        for &(key, value) in pairs.iter().rev() {
            let start = &mut starts[key.index()];
            *start -= 1;
            values[*start as usize] = value;
        }
        Self { starts, values, key: PhantomData }
    }

    pub fn get(&self, key: K) -> &[V] {
        &self.values[self.starts[key.index()] as usize..self.starts[key.index() + 1] as usize]
    }
}
