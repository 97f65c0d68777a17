//! The truth table of a list.

use std::fmt;

use gatewright_catalog::Catalog;
use gatewright_compiler::Compiled;
use gatewright_model::{Join, ListRef, Project};
use gatewright_runtime::export::Row;

use crate::assets::{Conditions, units, used_first};
use crate::facts::{Facts, Premises};
pub use crate::logic::Possibility;
use crate::logic::{Encoder, Lit, Node};
use crate::outside;

/// Each column doubles the lines.
pub const MOST_COLUMNS: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct TruthTable {
    pub columns: Vec<Column>,
    pub lines: Vec<Combination>,
}

/// A row of the list.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// `3.1` for the first row of the third.
    pub number: String,
    pub title: String,
}

/// One combination of the rows' results, after Invert.
#[derive(Clone, Debug, PartialEq)]
pub struct Combination {
    pub rows: Vec<bool>,
    pub result: bool,
    pub possibility: Possibility,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoTable {
    NoRows,
    TooManyRows,
}

impl fmt::Display for NoTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRows => {
                f.write_str("no row of this list counts, so there is nothing to combine")
            }
            Self::TooManyRows => {
                write!(f, "a table has room for {MOST_COLUMNS} rows; put some of them into a group")
            }
        }
    }
}

/// The rows inside groups get columns of their own, if there is room for all of them.
pub fn truth_table(
    project: &Project,
    catalog: &Catalog,
    compiled: &Compiled,
    list: &ListRef,
) -> Result<TruthTable, NoTable> {
    let (export, asset) = (compiled.play_export(), list.asset());
    let units = units(project, compiled, &export);
    let (_, unit) = units.iter().find(|(it, _)| *it == asset).ok_or(NoTable::NoRows)?;
    let mut lists = unit.contents(&asset, project).conditions.into_iter();
    let found = lists.find(|it| it.source.active && it.place.list().as_ref() == Some(list));
    let Conditions { rows, target, .. } = found.ok_or(NoTable::NoRows)?;

    let outsides = outside::of_all(project, catalog, &used_first(&units, compiled));
    let facts = Facts::new(project, catalog, &export, outsides);
    let mut premises = Premises::new(&facts, &asset);
    let mut encoder = Encoder::new(&facts, &mut premises);
    let nodes = encoder.list_on(rows, &target);
    let opens_groups = columns(&nodes, rows, "", true).len() <= MOST_COLUMNS;
    let (columns, inputs): (Vec<_>, Vec<_>) =
        columns(&nodes, rows, "", opens_groups).into_iter().unzip();
    if columns.len() > MOST_COLUMNS || encoder.circuit.has_given_up() {
        return Err(NoTable::TooManyRows);
    }
    let line = |bits: usize| {
        let rows: Vec<_> = (0..inputs.len()).rev().map(|bit| bits >> bit & 1 == 0).collect();
        let assumed = inputs.iter().zip(&rows).map(|(it, value)| if *value { *it } else { !*it });
        let possibility = encoder.circuit.possibility(&assumed.collect::<Vec<_>>());
        let result = fold(&nodes, &mut rows.iter().copied(), opens_groups);
        Combination { rows, result, possibility }
    };
    let lines = (0..1 << inputs.len()).map(line).collect();
    if columns.is_empty() { Err(NoTable::NoRows) } else { Ok(TruthTable { columns, lines }) }
}

/// A held group's result does not follow from what its rows are now.
fn is_opened(node: &Node, opens_groups: bool) -> bool {
    opens_groups && !node.rows.is_empty() && !node.is_held
}

fn columns(nodes: &[Node], rows: &[Row], prefix: &str, opens_groups: bool) -> Vec<(Column, Lit)> {
    let of_node = |node: &Node| {
        let (row, number) = (&rows[node.index], format!("{prefix}{}", node.index + 1));
        match &row.check {
            gatewright_runtime::export::Check::Group(rows) if is_opened(node, opens_groups) => {
                columns(&node.rows, rows, &format!("{number}."), opens_groups)
            }
            _ => vec![(Column { number, title: row.title.clone() }, node.result)],
        }
    };
    nodes.iter().flat_map(of_node).collect()
}

fn fold(nodes: &[Node], values: &mut dyn Iterator<Item = bool>, opens_groups: bool) -> bool {
    let folded = nodes.iter().fold(None, |so_far, node| {
        let result = if is_opened(node, opens_groups) {
            fold(&node.rows, values, opens_groups) != node.invert
        } else {
            values.next() == Some(true)
        };
        Some(match (so_far, node.join) {
            (None, _) => result,
            (Some(so_far), Join::And) => so_far && result,
            (Some(so_far), Join::Or) => so_far || result,
        })
    });
    folded.unwrap_or(true)
}
