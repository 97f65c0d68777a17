//! Keeps the warnings of a sketch few.
//!
//! A machine is a sketch while an arrow from Any State has no conditions. It cannot run as it is
//! meant to until that is mended, so most of its other warnings can wait.

use std::collections::HashMap;

use gatewright_compiler::{Code, Problem};
use gatewright_model::machine::Part;

use crate::causes::Reported;

/// How many warnings a sketch gets, unless it has more such arrows than that.
const MOST_WARNINGS: usize = 5;

fn is_open_arrow(problem: &Problem) -> bool {
    let inner = problem.place.inner.as_ref();
    problem.code == Code::UnconditionalTransition
        && inner.is_some_and(|it| {
            it.state.is_empty() && matches!(it.transition, Some(Part::Transition(_)))
        })
}

/// Hides the warnings that a sketch has no room for behind its first such arrow.
pub(crate) fn shorten(reported: Vec<Reported>) -> Vec<Reported> {
    let waiting = waiting(&reported);
    let mut all: Vec<_> = reported.into_iter().map(Some).collect();
    for (arrow, others) in waiting {
        let others: Vec<_> = others.into_iter().filter_map(|it| all[it].take()).collect();
        let Some(Reported { problem, .. }) = &mut all[arrow] else { continue };
        problem.consequences.push(match others.len() {
            0 => continue,
            1 => "1 other warning waits until this is mended".to_owned(),
            count => format!("{count} other warnings wait until this is mended"),
        });
        problem.hidden.extend(others.into_iter().flat_map(|it| it.problem.with_hidden()));
    }
    all.into_iter().flatten().collect()
}

/// Each sketch's first such arrow, with the warnings that wait for it.
fn waiting(reported: &[Reported]) -> Vec<(usize, Vec<usize>)> {
    let mut sketches = HashMap::new();
    for (index, Reported { problem, is_silenced }) in reported.iter().enumerate() {
        if is_open_arrow(problem) && !is_silenced {
            sketches.entry(&problem.place.asset).or_insert((index, Vec::new()));
        }
    }
    for (index, Reported { problem, .. }) in reported.iter().enumerate() {
        if let Some((_, warnings)) = sketches.get_mut(&problem.place.asset) {
            warnings.push(index);
        }
    }
    sketches.into_values().map(|(arrow, warnings)| (arrow, surplus(reported, warnings))).collect()
}

/// The arrows come first, and then one warning of each kind. A silenced one keeps its room, so that
/// silencing brings up no other.
fn surplus(reported: &[Reported], mut warnings: Vec<usize>) -> Vec<usize> {
    let (mut counts, mut ranks) = (HashMap::new(), HashMap::new());
    for &index in &warnings {
        let problem = &reported[index].problem;
        let count = counts.entry(problem.code).or_insert(0_usize);
        *count += usize::from(!is_open_arrow(problem));
        ranks.insert(index, if is_open_arrow(problem) { 0 } else { *count });
    }
    warnings.sort_by_key(|it| ranks[it]);
    let rest = warnings.into_iter().skip(MOST_WARNINGS);
    rest.filter(|it| ranks[it] > 0 && !reported[*it].is_silenced).collect()
}
