//! Which zones each visitor is in.

use rustc_hash::FxHashMap;

use super::ZoneInstance;
use crate::Object;
use crate::values::transient::Transient;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::running::arena) struct Stay {
    pub visitor: Object,
    pub zone: Object,
}

/// One for each visit. The zone that has last acted on a visitor comes last among its stays.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::running::arena) struct Stays {
    by_visitor: FxHashMap<Object, Vec<Stay>>,
    /// The lists of those who have left, so that entering need not allocate.
    spare: Transient<Vec<Vec<Stay>>>,
}

impl Stays {
    /// Keeps the order among the stays of one visitor.
    pub fn new(stays: Vec<Stay>) -> Self {
        let mut all = Self::default();
        stays.into_iter().for_each(|stay| all.put_last(stay));
        all
    }

    pub fn of(&self, visitor: Object) -> &[Stay] {
        self.by_visitor.get(&visitor).map_or(&[], Vec::as_slice)
    }

    /// The stays of the visitors that are in several zones, sorted by visitor.
    pub fn overlapping(&self) -> impl Iterator<Item = &Stay> {
        let mut several: Vec<_> = self.by_visitor.values().filter(|it| it.len() > 1).collect();
        several.sort_unstable_by_key(|stays| stays[0].visitor);
        several.into_iter().flatten()
    }

    pub fn put_last(&mut self, stay: Stay) {
        let room = || self.spare.pop().unwrap_or_default();
        let stays = self.by_visitor.entry(stay.visitor).or_insert_with(room);
        stays.retain(|it| *it != stay);
        stays.push(stay);
    }

    pub fn remove(&mut self, stay: Stay) {
        let Some(stays) = self.by_visitor.get_mut(&stay.visitor) else { return };
        stays.retain(|it| *it != stay);
        if stays.is_empty() {
            self.spare.extend(self.by_visitor.remove(&stay.visitor));
        }
    }

    pub fn remove_zone(&mut self, zone: Option<ZoneInstance>) {
        zone.iter().flat_map(ZoneInstance::stays).for_each(|(stay, _)| self.remove(stay));
    }
}
