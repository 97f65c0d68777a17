//! The tables in which zones find their visitors at once, however many there are.

use std::hash::Hash;

use rustc_hash::FxHashMap;

pub(super) trait Keyed: Copy {
    type Key: Copy + Eq + Hash + std::fmt::Debug;

    fn key(&self) -> Self::Key;
}

/// Items in the order in which they came. Each has a slot, which holds until the next
/// [`Self::push`] or [`Self::tidy`].
#[derive(Clone, Debug)]
pub(super) struct Ordered<T: Keyed> {
    /// A removed item leaves a gap, so that removing does not move the others.
    slots: Vec<Option<T>>,
    by_key: FxHashMap<T::Key, usize>,
}

impl<T: Keyed> Default for Ordered<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), by_key: FxHashMap::default() }
    }
}

impl<T: Keyed + PartialEq> PartialEq for Ordered<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Keyed> Ordered<T> {
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().flatten()
    }

    /// The first wanted item from a slot on, with its own slot.
    pub fn find_from(&self, slot: usize, is_wanted: impl Fn(&T) -> bool) -> Option<(usize, T)> {
        let mut later = self.slots.get(slot..)?.iter().zip(slot..);
        later.find_map(|(item, slot)| Some((slot, item.filter(&is_wanted)?)))
    }

    pub fn get(&self, key: T::Key) -> Option<&T> {
        self.slots[*self.by_key.get(&key)?].as_ref()
    }

    pub fn get_mut(&mut self, key: T::Key) -> Option<&mut T> {
        self.slots[*self.by_key.get(&key)?].as_mut()
    }

    /// Adds an item, unless there is one with its key.
    pub fn push(&mut self, item: T) {
        if self.get(item.key()).is_none() {
            self.tidy();
            self.by_key.insert(item.key(), self.slots.len());
            self.slots.push(Some(item));
        }
    }

    pub fn remove(&mut self, key: T::Key) -> Option<T> {
        self.slots[self.by_key.remove(&key)?].take()
    }

    /// Closes the gaps once they are the majority.
    pub fn tidy(&mut self) {
        if self.slots.len() > 2 * self.by_key.len() {
            self.slots.retain(Option::is_some);
            for (slot, item) in self.slots.iter().flatten().enumerate() {
                self.by_key.insert(item.key(), slot);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluation::instance::mix;

    impl Keyed for u64 {
        type Key = Self;

        fn key(&self) -> Self {
            *self
        }
    }

    #[test]
    fn it_holds_what_a_plain_list_holds() {
        let (mut ordered, mut plain) = (Ordered::default(), Vec::new());
        for round in 0..3000 {
            let (item, adds) = (mix(1, round) % 40, mix(2, round) % 600 > round % 600);
            let was_there = plain.contains(&item);
            assert_eq!(ordered.get(item), was_there.then_some(&item));
            if adds {
                ordered.push(item);
                plain.extend((!was_there).then_some(item));
            } else {
                assert_eq!(ordered.remove(item), was_there.then_some(item));
                plain.retain(|it| *it != item);
            }
            assert!(ordered.iter().eq(&plain));
            assert!(ordered.slots.len() <= 2 * 40 + 1);
        }
    }
}
