//! Finds a tick's signals by name and listener, so that a signal costs only those who listen for it.

use rustc_hash::FxHashMap;

use crate::{Name, Object, Signal};

/// A set of names as one word, which may also hold some that were never added.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NameFilter(u64);

impl NameFilter {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl From<Name> for NameFilter {
    #[inline]
    fn from(name: Name) -> Self {
        Self(1 << (name.bits() % u64::from(u64::BITS)))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SignalIndex {
    pub names: NameFilter,
    /// Tells which of `positions` a name has, for everyone or for one listener.
    lists: FxHashMap<(Name, Option<Object>), usize>,
    /// Places among the present signals, in rising order. Lists keep their room between ticks.
    positions: Vec<Vec<usize>>,
}

impl SignalIndex {
    pub fn rebuild(&mut self, present: &[Signal]) {
        if !self.lists.is_empty() {
            self.positions.iter_mut().take(self.lists.len()).for_each(Vec::clear);
            self.lists.clear();
            self.names = NameFilter::NONE;
        }
        present.iter().enumerate().for_each(|(position, signal)| self.add(position, signal));
    }

    pub fn add(&mut self, position: usize, signal: &Signal) {
        let count = self.lists.len();
        let list = *self.lists.entry((signal.name, signal.to)).or_insert(count);
        if list == self.positions.len() {
            self.positions.push(Vec::new());
        }
        self.positions[list].push(position);
        self.names = self.names.with(signal.name.into());
    }

    /// The position of the first signal from `from` on that has the name and reaches the listener.
    pub fn next(&self, name: Name, listener: Object, from: usize) -> Option<usize> {
        let first = |list: &[usize]| list.get(list.partition_point(|it| *it < from)).copied();
        self.reaching(name, listener).into_iter().filter_map(first).min()
    }

    pub fn count(&self, name: Name, listener: Object) -> usize {
        self.reaching(name, listener).iter().map(|list| list.len()).sum()
    }

    /// The signals to everyone, and those to the listener alone.
    fn reaching(&self, name: Name, listener: Object) -> [&[usize]; 2] {
        [None, Some(listener)]
            .map(|to| self.lists.get(&(name, to)).map_or(&[][..], |it| &self.positions[*it]))
    }
}
