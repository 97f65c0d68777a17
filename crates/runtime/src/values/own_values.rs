//! What objects have been given of their object variables. All others have their first values.

use rustc_hash::FxHashMap;

use crate::{Object, Value};

/// Each object's values with the indices of their variables, sorted by those.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct OwnValues(FxHashMap<Object, Vec<(usize, Value)>>);

impl OwnValues {
    #[inline(always)]
    pub fn get(&self, object: Object, index: usize) -> Option<&Value> {
        let values = self.0.get(&object)?;
        Some(&values.get(values.binary_search_by_key(&index, |it| it.0).ok()?)?.1)
    }

    /// The object's value, which starts as a copy of `first`.
    #[inline]
    pub fn get_mut(&mut self, object: Object, index: usize, first: &Value) -> &mut Value {
        let values = self.0.entry(object).or_default();
        let at = values.binary_search_by_key(&index, |it| it.0).unwrap_or_else(|at| {
            // A game may have many thousands of objects, and few variables for each.
            if values.len() == values.capacity() {
                values.reserve_exact(1 + values.len() / 8);
            }
            values.insert(at, (index, first.clone()));
            at
        });
        &mut values[at].1
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = (Object, &[(usize, Value)])> {
        self.0.iter().map(|(object, values)| (*object, &values[..]))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.0.values_mut().flatten().map(|(_, value)| value)
    }

    pub fn forget(&mut self, object: Object) {
        self.0.remove(&object);
    }

    #[inline]
    pub fn retain_objects(&mut self, keep: impl Fn(Object) -> bool) {
        if !self.0.is_empty() {
            self.0.retain(|object, _| keep(*object));
        }
    }

    pub fn retain_variables(&mut self, keep: impl Fn(usize) -> bool) {
        self.0.retain(|_, values| {
            values.retain(|(index, _)| keep(*index));
            !values.is_empty()
        });
    }

    /// Becomes equal to `other`, in the room that it has.
    pub fn copy(&mut self, other: &Self) {
        self.retain_objects(|object| other.0.contains_key(&object));
        for (object, values) in &other.0 {
            self.0.entry(*object).or_default().clone_from(values);
        }
    }
}
