//! Since when each held row has been true.

use serde::{Deserialize, Serialize};

use crate::instance::Mark;
use crate::time::Nanos;
use crate::{Object, limits};

/// One use of a held row, on one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct HoldKey {
    pub row: Mark,
    pub target: Option<Object>,
    /// The object that the nearest `Passes` around the row handed to its list.
    pub passed: Option<Object>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Hold {
    key: HoldKey,
    since: Nanos,
    is_renewed: bool,
}

/// The rows that were true when last sampled, sorted by key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Holds(Vec<Hold>);

impl Holds {
    /// For how long a row that is true now has been so.
    pub fn time(&self, key: HoldKey, now: Nanos) -> Nanos {
        self.position(key).map_or(0, |index| now.saturating_sub(self.0[index].since))
    }

    /// Starts a round of sampling, which only the holds that are renewed survive.
    pub fn open_round(&mut self) {
        self.0.iter_mut().for_each(|hold| hold.is_renewed = false);
    }

    pub fn renew(&mut self, key: HoldKey, now: Nanos) {
        match self.position(key) {
            Ok(index) => self.0[index].is_renewed = true,
            Err(_) if self.0.len() >= limits::HOLDS => {}
            Err(index) => self.0.insert(index, Hold { key, since: now, is_renewed: true }),
        }
    }

    pub fn close_round(&mut self) {
        self.0.retain(|hold| hold.is_renewed);
    }

    pub fn forget(&mut self, rows: &[Mark]) {
        self.0.retain(|hold| !rows.contains(&hold.key.row));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Gives each hold its row's new mark, and drops those that have none.
    pub fn remark(&mut self, new_mark: impl Fn(Mark) -> Option<Mark>) {
        self.0.retain_mut(|hold| new_mark(hold.key.row).map(|mark| hold.key.row = mark).is_some());
        self.0.sort_by_key(|hold| hold.key);
    }

    fn position(&self, key: HoldKey) -> Result<usize, usize> {
        self.0.binary_search_by_key(&key, |hold| hold.key)
    }
}
