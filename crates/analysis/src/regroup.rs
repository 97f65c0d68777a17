//! Puts rows with mixed connectors into groups, so that they can be read in only one way.

use gatewright_model::{EditError, Join, List, Row, RowId};

/// How `1 OR 2 AND 3` is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// `(1 OR 2) AND 3`, which is what it does.
    TopToBottom,
    /// `1 OR (2 AND 3)`
    AndFirst,
}

/// Regroups a row and its siblings.
pub fn regroup(list: &mut List, row: RowId, reading: Reading) -> Result<(), EditError> {
    list.row(row).ok_or(EditError::Gone)?;
    let siblings = match list.groups_around(row).pop() {
        Some(group) => &mut list.row_mut(group)?.rows,
        None => &mut list.rows,
    };
    let rows = std::mem::take(siblings);
    *siblings = match reading {
        Reading::TopToBottom => top_to_bottom(rows)?,
        Reading::AndFirst => and_first(rows),
    };
    Ok(())
}

fn counts(row: &Row) -> bool {
    row.active && !row.is_empty() && (!row.is_group() || row.rows.iter().any(counts))
}

fn top_to_bottom(rows: Vec<Row>) -> Result<Vec<Row>, EditError> {
    let (mut done, mut is_seeded, mut has_or) = (Vec::new(), false, false);
    for row in rows {
        if counts(&row) {
            if has_or && row.join == Join::And {
                let group = Row::group(done);
                if group.group_depth() > gatewright_runtime::limits::NESTING {
                    return Err(EditError::Refused("the groups would nest too deeply".to_owned()));
                }
                done = vec![group];
            }
            has_or = is_seeded && row.join == Join::Or;
            is_seeded = true;
        }
        done.push(row);
    }
    Ok(done)
}

fn and_first(rows: Vec<Row>) -> Vec<Row> {
    let mut runs: Vec<Vec<Row>> = Vec::new();
    for row in rows {
        match runs.last_mut() {
            Some(run) if row.join == Join::And || !counts(&row) => run.push(row),
            _ => runs.push(vec![row]),
        }
    }
    let grouped = |mut run: Vec<Row>| {
        if run.iter().filter(|row| counts(row)).count() < 2 {
            return run;
        }
        let join = std::mem::take(&mut run[0].join);
        let mut group = Row::group(run);
        group.join = join;
        vec![group]
    };
    runs.into_iter().flat_map(grouped).collect()
}
