use trigc_ir::Id;

/// Values grouped by an id, in two allocations however many groups there are.
pub(crate) struct Groups<K, V> {
    starts: Vec<u32>,
    pairs: Vec<(K, V)>,
}

impl<K: Id, V: Copy> Groups<K, V> {
    /// Every key is below `keys`. Each group keeps the order of `pairs`.
    pub(crate) fn new(keys: usize, pairs: &[(K, V)]) -> Self {
        let mut starts = vec![0; keys + 1];
        for (key, _) in pairs {
            starts[key.index()] += 1;
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        let mut sorted = pairs.to_vec();
        for &pair in pairs.iter().rev() {
            let start = &mut starts[pair.0.index()];
            *start -= 1;
            sorted[*start as usize] = pair;
        }
        Self { starts, pairs: sorted }
    }

    pub(crate) fn get(&self, key: K) -> impl ExactSizeIterator<Item = V> {
        let range = self.starts[key.index()] as usize..self.starts[key.index() + 1] as usize;
        self.pairs[range].iter().map(|pair| pair.1)
    }
}
