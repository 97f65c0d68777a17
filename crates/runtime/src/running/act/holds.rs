//! Since when each held row has been true. Only those that were true when last sampled are kept.

use std::mem::replace;
use std::ops::Range;

use super::Memory;
use crate::values::packed::PackedObject;
use crate::values::time::Nanos;
use crate::{Object, limits};

/// One use of a held row, on one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HoldKey {
    /// An index into the script's holds.
    pub row: u32,
    pub target: PackedObject,
    /// The object that the nearest `Passes` around the row handed to its list.
    pub passed: PackedObject,
}

impl HoldKey {
    #[inline]
    pub fn new(row: u32, target: Option<Object>, passed: Option<Object>) -> Self {
        Self { row, target: PackedObject::new(target), passed: PackedObject::new(passed) }
    }
}

/// The key's fields are spelled out, as its padding would add 8 bytes to every instance.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Hold {
    row: u32,
    target: PackedObject,
    passed: PackedObject,
    since: Nanos,
    is_renewed: bool,
}

impl Hold {
    #[inline]
    fn key(&self) -> HoldKey {
        HoldKey { row: self.row, target: self.target, passed: self.passed }
    }
}

impl Memory {
    #[inline]
    pub fn has_holds(&self) -> bool {
        self.first_hold.is_some()
    }

    /// Each hold, and since when its row has been true.
    pub fn holds(&self) -> impl Iterator<Item = (HoldKey, Nanos)> {
        self.first_hold.iter().chain(&self.extras.get().holds).map(|hold| (hold.key(), hold.since))
    }

    /// For how long a row that is true now has been so.
    #[inline]
    pub fn time_held(&self, key: HoldKey, now: Nanos) -> Nanos {
        let others = &self.extras.get().holds;
        let first = self.first_hold.as_ref().filter(|it| it.key() == key);
        let hold = first.or_else(|| others.get(others.binary_search_by_key(&key, Hold::key).ok()?));
        hold.map_or(0, |it| now.saturating_sub(it.since))
    }

    fn hold_mut(&mut self, key: HoldKey) -> Option<&mut Hold> {
        self.first_hold.as_mut().filter(|it| it.key() == key).or_else(|| {
            let others = &mut self.extras.existing()?.holds;
            let index = others.binary_search_by_key(&key, Hold::key).ok()?;
            others.get_mut(index)
        })
    }

    /// Starts a round of sampling, which only the holds that are renewed survive.
    #[inline]
    pub fn open_holds(&mut self) {
        self.holds_mut().for_each(|hold| hold.is_renewed = false);
    }

    /// Starts a round that only the holds about one object have to survive.
    pub fn open_holds_of(&mut self, object: Object) {
        let object = PackedObject::new(Some(object));
        self.holds_mut().for_each(|it| it.is_renewed = it.target != object && it.passed != object);
    }

    #[inline]
    fn holds_mut(&mut self) -> impl Iterator<Item = &mut Hold> {
        let others = self.extras.existing().into_iter().flat_map(|it| &mut it.holds);
        self.first_hold.iter_mut().chain(others)
    }

    #[inline]
    pub fn close_holds(&mut self) {
        self.retain_holds(|hold| hold.is_renewed);
    }

    /// Renews a hold, or starts it at `now`.
    pub fn renew_hold(&mut self, key: HoldKey, now: Nanos) {
        match self.hold_mut(key) {
            Some(hold) => hold.is_renewed = true,
            None => self.add_hold(key, now),
        }
    }

    /// A whole round. The old holds go before the new ones come, so that one can take another's room.
    pub fn replace_holds(&mut self, keys: &[HoldKey]) {
        let is_unchanged = match (&self.first_hold, keys) {
            (Some(first), [key]) => first.key() == *key && self.extras.get().holds.is_empty(),
            _ => false,
        };
        if !is_unchanged {
            self.change_holds(keys);
        }
    }

    fn change_holds(&mut self, keys: &[HoldKey]) {
        self.open_holds();
        for key in keys {
            if let Some(hold) = self.hold_mut(*key) {
                hold.is_renewed = true;
            }
        }
        self.close_holds();
        keys.iter().for_each(|key| self.renew_hold(*key, self.now));
    }

    fn add_hold(&mut self, key: HoldKey, since: Nanos) {
        let HoldKey { row, target, passed } = key;
        let mut hold = Hold { row, target, passed, since, is_renewed: true };
        let Some(first) = &mut self.first_hold else { return self.first_hold = Some(hold) };
        let others = &mut self.extras.grow().holds;
        if others.len() + 1 < limits::HOLDS {
            if key < first.key() {
                hold = replace(first, hold);
            }
            others.insert(others.partition_point(|it| it.key() < hold.key()), hold);
        }
    }

    pub fn forget_holds(&mut self, rows: &Range<u32>) {
        self.retain_holds(|hold| !rows.contains(&hold.row));
    }

    pub fn clear_holds(&mut self) {
        self.retain_holds(|_| false);
    }

    #[inline]
    fn retain_holds(&mut self, keep: impl Fn(&Hold) -> bool) {
        let Some(first) = &self.first_hold else { return };
        let mut others = self.extras.existing().map(|it| &mut it.holds);
        if let Some(others) = &mut others {
            others.retain(&keep);
        }
        if !keep(first) {
            self.first_hold = others.filter(|it| !it.is_empty()).map(|it| it.remove(0));
        }
    }
}
