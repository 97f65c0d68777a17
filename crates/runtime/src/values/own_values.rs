//! What objects have been given of their object variables. All others have their first values.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use crate::{Object, Value};

#[derive(Clone, Debug, Default)]
pub(crate) struct OwnValues {
    /// In no order.
    records: Vec<Record>,
    positions: FxHashMap<Object, usize>,
}

/// Where a reader has last found an object's values. It usually asks about that one again.
#[derive(Default)]
pub(crate) struct Bookmark(Cell<usize>);

/// One object's values.
#[derive(Clone, Debug)]
struct Record {
    object: Object,
    /// Each with the index of its variable, and sorted by that.
    values: Vec<(usize, Value)>,
    /// By the remainder of a variable's index: where to look first, or `NOWHERE` if no value has it.
    guesses: [u8; GUESSES],
}

const GUESSES: usize = 16;
const NOWHERE: u8 = u8::MAX;

impl Record {
    #[inline(always)]
    fn get(&self, index: usize) -> Option<&Value> {
        let guess = Some(self.guesses[index % GUESSES]).filter(|it| *it != NOWHERE)?;
        match self.values.get(usize::from(guess)) {
            Some((found, value)) if *found == index => Some(value),
            _ => self.search(index),
        }
    }

    #[cold]
    fn search(&self, index: usize) -> Option<&Value> {
        Some(&self.values.get(self.position(index).ok()?)?.1)
    }

    fn position(&self, index: usize) -> Result<usize, usize> {
        self.values.binary_search_by_key(&index, |it| it.0)
    }

    fn guess_anew(&mut self) {
        self.guesses = [NOWHERE; GUESSES];
        for (position, (index, _)) in self.values.iter().enumerate() {
            self.guesses[index % GUESSES] = position.min(usize::from(NOWHERE - 1)) as u8;
        }
    }
}

impl PartialEq for OwnValues {
    fn eq(&self, other: &Self) -> bool {
        self.records.len() == other.records.len()
            && self.iter().all(|(object, values)| {
                other.record(object).is_some_and(|record| record.values == values)
            })
    }
}

impl OwnValues {
    #[inline]
    fn record(&self, object: Object) -> Option<&Record> {
        self.records.get(*self.positions.get(&object)?)
    }

    fn record_mut(&mut self, object: Object) -> &mut Record {
        let position = *self.positions.entry(object).or_insert(self.records.len());
        if position == self.records.len() {
            self.records.push(Record { object, values: Vec::new(), guesses: [NOWHERE; GUESSES] });
        }
        &mut self.records[position]
    }

    #[inline]
    pub fn get(&self, object: Object, index: usize) -> Option<&Value> {
        self.record(object)?.get(index)
    }

    /// The same, without a search if the bookmark is at this object.
    #[inline(always)]
    pub fn get_at(&self, bookmark: &Bookmark, object: Object, index: usize) -> Option<&Value> {
        match self.records.get(bookmark.0.get()) {
            Some(record) if record.object == object => record,
            _ => self.move_bookmark(bookmark, object)?,
        }
        .get(index)
    }

    #[inline(never)]
    fn move_bookmark(&self, bookmark: &Bookmark, object: Object) -> Option<&Record> {
        bookmark.0.set(*self.positions.get(&object)?);
        self.records.get(bookmark.0.get())
    }

    /// The object's value, which starts as a copy of `first`.
    pub fn get_mut(&mut self, object: Object, index: usize, first: &Value) -> &mut Value {
        let record = self.record_mut(object);
        let position = record.position(index).unwrap_or_else(|position| {
            // A game may have many thousands of objects, and few variables for each.
            if record.values.len() == record.values.capacity() {
                record.values.reserve_exact(1 + record.values.len() / 8);
            }
            record.values.insert(position, (index, first.clone()));
            record.guess_anew();
            position
        });
        &mut record.values[position].1
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = (Object, &[(usize, Value)])> {
        self.records.iter().map(|it| (it.object, &it.values[..]))
    }

    /// Each with its object, and the index of its variable.
    pub fn values_mut(&mut self) -> impl Iterator<Item = (Object, usize, &mut Value)> {
        self.records.iter_mut().flat_map(|Record { object, values, .. }| {
            values.iter_mut().map(|(index, value)| (*object, *index, value))
        })
    }

    pub fn forget(&mut self, object: Object) {
        let Some(position) = self.positions.remove(&object) else { return };
        self.records.swap_remove(position);
        if let Some(moved) = self.records.get(position) {
            self.positions.insert(moved.object, position);
        }
    }

    #[inline(never)]
    fn retain(&mut self, keep: impl Fn(&Record) -> bool) {
        let mut end = self.records.len();
        while let Some(position) = self.records[..end].iter().rposition(|it| !keep(it)) {
            self.forget(self.records[position].object);
            end = position;
        }
    }

    #[inline]
    pub fn retain_objects(&mut self, keep: impl Fn(Object) -> bool) {
        if !self.records.is_empty() {
            self.retain(|record| keep(record.object));
        }
    }

    pub fn retain_variables(&mut self, keep: impl Fn(usize) -> bool) {
        for record in &mut self.records {
            record.values.retain(|(index, _)| keep(*index));
            record.guess_anew();
        }
        self.retain(|record| !record.values.is_empty());
    }

    /// Becomes equal to `other`, in the room that it has.
    pub fn copy(&mut self, other: &Self) {
        self.retain_objects(|object| other.positions.contains_key(&object));
        for theirs in &other.records {
            let record = self.record_mut(theirs.object);
            record.values.clone_from(&theirs.values);
            record.guesses = theirs.guesses;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(object: u64, index: usize) -> Value {
        Value::Int(object as i32 * 10_000 + index as i32)
    }

    /// More variables than a guess can tell apart, with gaps between them.
    fn filled(objects: impl Iterator<Item = u64>) -> OwnValues {
        let mut own = OwnValues::default();
        for object in objects {
            for index in (0..900).step_by(3).rev() {
                own.get_mut(Object(object), index, &number(object, index));
            }
        }
        own
    }

    #[test]
    fn a_bookmark_stays_right_while_objects_and_variables_go() {
        let (mut own, bookmark) = (filled(0..6), Bookmark::default());
        assert_eq!(own.get_at(&bookmark, Object(1), 3), Some(&number(1, 3)));
        own.retain_objects(|object| object.0 != 1 && object.0 != 4);
        own.retain_variables(|index| index != 6);
        for (object, index) in
            [1, 5, 4, 0, 2, 3].into_iter().flat_map(|it| (0..900).map(move |index| (it, index)))
        {
            let is_kept = object != 1 && object != 4 && index % 3 == 0 && index != 6;
            let expected = is_kept.then(|| number(object, index));
            assert_eq!(own.get_at(&bookmark, Object(object), index), expected.as_ref());
        }
    }

    #[test]
    fn the_order_in_which_objects_came_makes_no_difference() {
        assert_eq!(filled(0..3), filled((0..3).rev()));
        assert_ne!(filled(0..3), filled(1..4));
    }
}
