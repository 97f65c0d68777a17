//! Rows whose values a recording lacks, as the game's logic did without them.

use gatewright_runtime::export::{Join, Keys};
use gatewright_runtime::trace::{Fact, Missing, Outcome, RowTrace};

use crate::Preview;

const ENDING: &str = " was not recorded";

impl Preview {
    /// What to say of a value that a row missed, if that is only because the recording lacks it.
    pub(crate) fn unrecorded(&self, missing: &Missing) -> Option<String> {
        let (Missing::Component(object, property) | Missing::Value(object, property)) = missing
        else {
            return None;
        };
        self.host.recorded.as_ref().filter(|it| !it.is_known_to_lack(*object, property))?;
        let what = match property.keys {
            Keys::Fixed(_) => property.signature(),
            Keys::Open(_) => property.path.clone(),
        };
        Some(self.host.value_name(*object, &what) + ENDING)
    }

    /// A row that needed such a value has no result. Its group has one if the other rows settle it.
    pub(crate) fn mark_unrecorded(&self, rows: &mut [RowTrace]) {
        if self.host.recorded.is_none() {
            return;
        }
        for row in rows.iter_mut() {
            self.mark_unrecorded(&mut row.rows);
            let missed = row.facts.iter().filter_map(|fact| match fact {
                Fact::Missing(missing) => Some(missing),
                _ => None,
            });
            let own = missed.chain(&row.tolerated).find_map(|it| self.unrecorded(it));
            if let Some(cause) = own.or_else(|| needed_unrecorded(&row.rows).map(str::to_owned)) {
                row.outcome = Outcome::Error(cause.into());
            }
        }
        fold_again(rows);
    }
}

/// The fold took each such row for one that had failed.
fn fold_again(rows: &mut [RowTrace]) {
    let results = Vec::from_iter(known_results(rows));
    rows.iter_mut().zip(results).for_each(|(row, known)| row.so_far = known.flatten());
    let result = rows.last().and_then(|it| it.so_far);
    if let Some(decider) = rows.iter_mut().find(|it| it.decided && is_unrecorded(&it.outcome)) {
        decider.decided = false;
        let agrees = |row: &&mut RowTrace| result.is_some() && row.outcome.result() == result;
        rows.iter_mut().rfind(agrees).into_iter().for_each(|row| row.decided = true);
    }
}

/// The result up to each row, or nothing where it depends on a value that was not recorded.
fn known_results(rows: &[RowTrace]) -> impl Iterator<Item = Option<Option<bool>>> {
    // No connector inverts, so the result lies between that with all such rows false and all true.
    rows.iter().scan([None, None], |bounds, row| {
        for (bound, guess) in bounds.iter_mut().zip([false, true]) {
            let result = row.outcome.result().or(is_unrecorded(&row.outcome).then_some(guess));
            if bound.is_none_or(|so_far| so_far == (row.join == Join::And)) {
                *bound = result.or(*bound);
            }
        }
        Some((bounds[0] == bounds[1]).then_some(bounds[0]))
    })
}

pub fn is_unrecorded(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Error(cause) if cause.ends_with(ENDING))
}

/// Says which value a recording lacks, if the result of these rows depends on it.
pub fn needed_unrecorded(rows: &[RowTrace]) -> Option<&str> {
    known_results(rows).last().filter(Option::is_none)?;
    rows.iter().rev().find_map(|row| match &row.outcome {
        Outcome::Error(cause) if is_unrecorded(&row.outcome) => Some(&**cause),
        _ => None,
    })
}
