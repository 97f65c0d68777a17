//! Which rows stand between a trace and the result that is wanted.

use gatewright_runtime::export::Join;
use gatewright_runtime::trace::RowTrace;

/// A row's index at each level of groups and used lists.
pub(super) type RowPath = Vec<usize>;

/// Whether to name every row in the way, or only enough that any cure has to change one of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blame {
    All,
    Next,
}

fn counted(rows: &[RowTrace]) -> impl Iterator<Item = (usize, &RowTrace)> {
    rows.iter().enumerate().filter(|(_, row)| row.outcome.result().is_some())
}

fn is_leaf(row: &RowTrace) -> bool {
    counted(&row.rows).next().is_none()
}

fn needs_both(row: &RowTrace, want: bool) -> bool {
    (row.join == Join::And) == want
}

/// The fewest rows that have to flip. One that only needs time is not counted.
pub(super) fn cost(rows: &[RowTrace], want: bool) -> usize {
    costs(rows, want).last().map_or(usize::from(!want), |it| it.2)
}

pub(super) fn row_cost(row: &RowTrace, want: bool) -> usize {
    match row.outcome.result() {
        Some(result) if result == want => 0,
        _ if is_leaf(row) => usize::from(row.seconds_to_go.is_none()),
        _ => cost(&row.rows, want != row.invert),
    }
}

/// Each row that counts: its index, its own cost, and the cost of the fold up to it.
fn costs(rows: &[RowTrace], want: bool) -> Vec<(usize, usize, usize)> {
    let mut so_far: Option<usize> = None;
    let add = |(index, row)| {
        let own = row_cost(row, want);
        let join = |above: usize| if needs_both(row, want) { above + own } else { above.min(own) };
        (index, own, *so_far.insert(so_far.map_or(own, join)))
    };
    counted(rows).map(add).collect()
}

/// The innermost rows that are in the way, from the top, each with the outcome that it needs.
pub(super) fn in_the_way(rows: &[RowTrace], want: bool, blame: Blame) -> Vec<(RowPath, bool)> {
    let (costs, mut blamed) = (costs(rows, want), Vec::new());
    for (place, &(index, own, _)) in costs.iter().enumerate().rev().take_while(|it| it.1.2 > 0) {
        let is_wrong_above = place > 0 && costs[place - 1].2 > 0;
        let can_wait = blame == Blame::Next && is_wrong_above && needs_both(&rows[index], want);
        if own > 0 && !can_wait {
            blamed.push(index);
        }
    }
    let inside = |index: usize| {
        let row = &rows[index];
        let mut found = match is_leaf(row) {
            true => vec![(Vec::new(), want)],
            false => in_the_way(&row.rows, want != row.invert, blame),
        };
        found.iter_mut().for_each(|(path, _)| path.insert(0, index));
        found
    };
    blamed.into_iter().rev().flat_map(inside).collect()
}

pub(super) fn row_at<'a>(rows: &'a [RowTrace], path: &[usize]) -> Option<&'a RowTrace> {
    let (first, rest) = path.split_first()?;
    rest.iter().try_fold(rows.get(*first)?, |row, index| row.rows.get(*index))
}

/// The rows that lack the wanted outcome and are counting down to it, with their seconds to go.
pub(super) fn waiting(rows: &[RowTrace], want: bool) -> Vec<(&RowTrace, f32)> {
    let mut found = Vec::new();
    for (_, row) in counted(rows).filter(|(_, row)| row.outcome.result() != Some(want)) {
        found.extend(row.seconds_to_go.map(|seconds| (row, seconds)));
        found.extend(waiting(&row.rows, want != row.invert));
    }
    found
}

pub(super) fn count(rows: &[RowTrace]) -> usize {
    rows.iter().map(|row| 1 + count(&row.rows)).sum()
}
