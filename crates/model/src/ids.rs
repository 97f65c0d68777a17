//! What tells things apart while the program runs. Files do not hold it.

use std::sync::atomic::{AtomicU64, Ordering};

fn next() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The id of a row, be it a condition or an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RowId(u64);

impl RowId {
    pub(crate) fn fresh() -> Self {
        Self(next())
    }
}

/// The id of a part of an asset: a state, a transition, a trigger, an entry or a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartId(u64);

impl PartId {
    pub fn bits(self) -> u64 {
        self.0
    }
}

/// A fresh id. It is no part of its owner's contents, so all are equal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Identity(pub PartId);

impl Default for Identity {
    fn default() -> Self {
        Self(PartId(next()))
    }
}

impl PartialEq for Identity {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
