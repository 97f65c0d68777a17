use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use gatewright_catalog::file::unique_keys;
use gatewright_catalog::rename_key;
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize};

use crate::EditError;

/// Things by name, in the order that the file has them. A repeated name is refused on reading.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Named<T>(IndexMap<String, T>);

impl<T> Named<T> {
    /// `get` for what is asked on every tick. Among a few names, comparing is quicker than hashing.
    pub fn find(&self, name: &str) -> Option<&T> {
        self.find_with_name(name).map(|(_, item)| item)
    }

    pub fn find_with_name(&self, name: &str) -> Option<(&String, &T)> {
        const FEW: usize = 8;
        if self.len() > FEW {
            self.get_key_value(name)
        } else {
            self.iter().find(|it| it.0 == name)
        }
    }

    /// `wanted`, or else the first of `wanted 2`, `wanted 3`… that is free.
    pub fn free_name(&self, wanted: &str) -> String {
        free_name(wanted, |name| self.contains_key(name))
    }

    /// Adds an item under a free name, which it returns.
    pub fn add(&mut self, wanted: &str, item: T) -> String {
        let name = self.free_name(wanted);
        self.insert(name.clone(), item);
        name
    }

    /// Adds a copy right after the original, and returns the copy's name.
    pub(crate) fn duplicate(&mut self, name: &str) -> Result<String, EditError>
    where
        T: Clone,
    {
        let (index, _, original) = self.get_full(name).ok_or(EditError::Gone)?;
        let (copy_name, copy) = (self.free_name(name), original.clone());
        self.shift_insert(index + 1, copy_name.clone(), copy);
        Ok(copy_name)
    }

    /// Whether both have the same names in the same order, with items that are `alike`.
    pub fn matches<U>(&self, other: &Named<U>, mut alike: impl FnMut(&T, &U) -> bool) -> bool {
        let mut pairs = self.iter().zip(other.iter());
        self.len() == other.len() && pairs.all(|(a, b)| a.0 == b.0 && alike(a.1, b.1))
    }

    /// Renames an item in its place, unless the new name is taken.
    pub fn rename(&mut self, old: &str, new: &str) {
        rename_key(&mut self.0, old, new);
    }
}

impl<T> Named<Arc<T>> {
    /// An item to edit, which is copied first if it is shared.
    pub(crate) fn unshared(&mut self, name: &str) -> Result<&mut T, EditError>
    where
        T: Clone,
    {
        self.get_mut(name).map(Arc::make_mut).ok_or(EditError::Gone)
    }

    /// [`Self::matches`] that asks `alike` only about the items that the two do not share.
    pub fn shares_or(&self, other: &Self, mut alike: impl FnMut(&T, &T) -> bool) -> bool {
        self.matches(other, |a, b| Arc::ptr_eq(a, b) || alike(a, b))
    }

    /// The items that `earlier` does not share under the same name.
    pub(crate) fn changed_since<'a>(
        &'a self,
        earlier: &'a Self,
    ) -> impl Iterator<Item = (&'a String, &'a T)> {
        let changed = self.iter().enumerate().filter(|(index, (name, item))| {
            // Most edits move nothing, and looking in the same place spares hashing the name.
            let in_place = earlier.get_index(*index).filter(|(old, _)| old == name);
            let old = in_place.map(|(_, old)| old).or_else(|| earlier.get(*name));
            !old.is_some_and(|old| Arc::ptr_eq(old, item))
        });
        changed.map(|(_, (name, item))| (name, &**item))
    }
}

/// Changes a copy, which replaces the original only if it differs.
pub(crate) fn change_shared<T: Clone + PartialEq>(
    shared: &mut Arc<T>,
    change: impl FnOnce(&mut T),
) {
    let mut copy = T::clone(shared);
    change(&mut copy);
    if copy != **shared {
        *shared = Arc::new(copy);
    }
}

fn free_name(wanted: &str, taken: impl Fn(&str) -> bool) -> String {
    let stem = match wanted.rsplit_once(' ') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => wanted,
    };
    let numbered = (2..).map(|number| format!("{stem} {number}"));
    std::iter::once(wanted.to_owned()).chain(numbered).find(|name| !taken(name)).unwrap_or_default()
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

/// Unlike `IndexMap`'s, this minds the order, which is part of the file.
impl<T: PartialEq> PartialEq for Named<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_slice() == other.0.as_slice()
    }
}

impl<T: Eq> Eq for Named<T> {}

impl<T> Deref for Named<T> {
    type Target = IndexMap<String, T>;
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Named<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<'a, T> IntoIterator for &'a Named<T> {
    type Item = (&'a String, &'a T);
    type IntoIter = indexmap::map::Iter<'a, String, T>;
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Named<T> {
    type Item = (&'a String, &'a mut T);
    type IntoIter = indexmap::map::IterMut<'a, String, T>;
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<S: Into<String>, T> FromIterator<(S, T)> for Named<T> {
    fn from_iter<I: IntoIterator<Item = (S, T)>>(items: I) -> Self {
        Self(items.into_iter().map(|(name, item)| (name.into(), item)).collect())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        unique_keys(from).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn free_names_count_on_from_a_trailing_number() {
        let named: Named<()> = [("Guard", ()), ("Guard 2", ())].into_iter().collect();
        assert_eq!(
            ["Boss", "Guard", "Guard 2"].map(|it| named.free_name(it)),
            ["Boss", "Guard 3", "Guard 3"]
        );
    }
}
