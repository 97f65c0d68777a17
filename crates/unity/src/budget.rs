//! A bound on the work and memory of an import, as a small file can name one object many times.

use std::cell::Cell;

use gatewright_catalog::file::FileError;

const MOST_PARTS: usize = 500_000;

#[derive(Default)]
pub(crate) struct Budget(Cell<usize>);

impl Budget {
    pub fn spend(&self, parts: usize) -> Result<(), FileError> {
        self.0.set(self.0.get().saturating_add(parts));
        if self.0.get() <= MOST_PARTS {
            return Ok(());
        }
        let cause =
            "the controller is over the limit of 500,000 states, transitions and conditions";
        Err(FileError::whole(cause))
    }
}
