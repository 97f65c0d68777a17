//! A new row is empty until its kind is picked. That is a problem only once it is left so.

use gatewright_model::{Revision, RowId};

use super::Doc;

impl Doc {
    /// The row whose kind is being picked for the first time.
    pub fn new_row(&self) -> Option<RowId> {
        self.builder.new_row
    }

    /// Call this before the edit that adds the row.
    pub fn expect_new_row(&mut self, row: RowId) {
        self.builder.new_row = Some(row);
    }

    /// From now on the new row is an error, if it is still empty.
    pub fn leave_new_row(&mut self) {
        self.builder.new_row = None;
        if self.compiled.has_excused_row() {
            self.recompiled = Some(Revision::fresh());
            self.compile();
        }
    }
}
