//! Loops multiply, so their sizes alone do not bound the time that they take. They share a budget.

use std::cell::Cell;

use crate::limits;

/// How many items a plain scan gets through in the time of one term.
const SCANNED_PER_TERM: usize = 8;

/// The work that one tick or evaluation has done, in terms.
#[derive(Debug, Default)]
pub(crate) struct Budget(Cell<usize>);

impl Budget {
    pub fn after(spent: usize) -> Self {
        Self(spent.into())
    }

    /// One that goes on from here, without taking from this one.
    pub fn fork(&self) -> Self {
        Self::after(self.spent())
    }

    #[inline]
    pub fn spent(&self) -> usize {
        self.0.get()
    }

    /// Counts work that is done whatever it costs.
    #[inline]
    pub fn charge(&self, terms: usize) {
        self.0.set(self.spent().saturating_add(terms));
    }

    pub fn charge_scan(&self, items: usize) {
        self.charge(items / SCANNED_PER_TERM);
    }

    /// Returns whether the work may be done. After one refusal, all are refused.
    #[must_use]
    #[inline]
    pub fn spend(&self, terms: usize) -> bool {
        self.charge(terms);
        self.spent() <= limits::WORK
    }
}
