//! Keeps the keys of a module's triggers apart.

use rustc_hash::FxHashMap;

/// The keys given out so far, each with how often it was asked for.
#[derive(Debug, Default)]
pub struct Keys(FxHashMap<String, u32>);

impl Keys {
    pub fn is_taken(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// `key` itself the first time, and then `key#2`, `key#3` and so on.
    pub fn unique(&mut self, mut key: String) -> String {
        // An author may have given something that very name.
        while let Some(count) = self.0.get_mut(&key) {
            *count += 1;
            key = format!("{key}#{count}");
        }
        self.0.insert(key.clone(), 1);
        key
    }
}
