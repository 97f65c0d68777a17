//! How the game answers each property of the export.

use crate::{GwColumn, GwType};

/// The runtime's id for a property. None is used twice, as the old export still runs its last
/// actions after a new one has been bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PropertyId(usize);

pub(crate) struct BoundProperty {
    /// For telling of a bad answer.
    pub signature: String,
    /// The game's id for its callbacks. There is none if a column alone answers.
    pub id: Option<u64>,
    /// It may be null.
    pub column: *const GwColumn,
    pub item_type: GwType,
}

/// The properties of the export that runs, followed by those of one that is about to.
#[derive(Default)]
pub(crate) struct Properties {
    bound: Vec<BoundProperty>,
    first_id: usize,
    running: usize,
}

impl Properties {
    #[inline]
    pub fn get(&self, id: PropertyId) -> Option<&BoundProperty> {
        self.bound.get(id.0.wrapping_sub(self.first_id))
    }

    /// Drops those of an export that was bound, but never came to run.
    pub fn begin_binding(&mut self) {
        self.bound.truncate(self.running);
    }

    pub fn add(&mut self, property: BoundProperty) -> PropertyId {
        self.bound.push(property);
        PropertyId(self.first_id + self.bound.len() - 1)
    }

    /// Drops those of the old export, once the new one runs.
    pub fn finish_binding(&mut self) {
        self.bound.drain(..self.running);
        self.first_id += self.running;
        self.running = self.bound.len();
    }
}
