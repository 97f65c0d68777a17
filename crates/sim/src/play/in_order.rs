//! A map that keeps its order, and from which removing is as quick as adding.

use std::collections::BTreeMap;
use std::hash::Hash;

use foldhash::HashMap;

#[derive(Clone, Debug)]
pub(super) struct InOrder<K, V> {
    /// By a number that rises with each that is added.
    entries: BTreeMap<u64, (K, V)>,
    numbers: HashMap<K, u64>,
}

impl<K, V> Default for InOrder<K, V> {
    fn default() -> Self {
        Self { entries: BTreeMap::new(), numbers: HashMap::default() }
    }
}

impl<K: Clone + Eq + Hash, V> InOrder<K, V> {
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.entries.values().map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.entries.get_mut(self.numbers.get(key)?).map(|(_, value)| value)
    }

    /// Adds a value at the end, in place of any that has its key.
    pub fn push(&mut self, key: K, value: V) {
        self.remove(&key);
        let number = self.entries.last_key_value().map_or(0, |(last, _)| last + 1);
        self.numbers.insert(key.clone(), number);
        self.entries.insert(number, (key, value));
    }

    pub fn remove(&mut self, key: &K) {
        if let Some(number) = self.numbers.remove(key) {
            self.entries.remove(&number);
        }
    }

    pub fn remove_first(&mut self) {
        if let Some((_, (key, _))) = self.entries.pop_first() {
            self.numbers.remove(&key);
        }
    }

    /// Goes through the values in order.
    pub fn retain(&mut self, mut stays: impl FnMut(&mut V) -> bool) {
        for (_, (key, _)) in self.entries.extract_if(.., |_, (_, value)| !stays(value)) {
            self.numbers.remove(&key);
        }
    }
}
