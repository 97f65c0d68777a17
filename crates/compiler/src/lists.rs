//! Compiles a named list.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gatewright_model::{Asset, List, ListGraph, Project, Row};
use gatewright_runtime::{export, limits};

use crate::problem::Fault;
use crate::rows::{Findings, RowCompiler};
use crate::scope::Scope;
use crate::{Code, checks};

#[derive(Debug)]
pub(crate) struct CompiledList {
    pub list: Arc<export::List>,
    pub findings: Findings,
}

/// How a list stands among the project's other lists and its machines.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Standing {
    pub bad_uses: BadUses,
    /// Whether something that ticks uses it, without which nothing counts the time of its held rows.
    pub is_ticked: bool,
    /// Whether a damageable or reaction uses it, without which there is no incoming hit.
    pub sees_hit: bool,
}

/// The lists that one list cannot use, and why.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct BadUses(pub HashMap<String, Fault>);

impl BadUses {
    pub fn of(user: usize, project: &Project, graph: &ListGraph) -> Self {
        let fault = |name: &str| {
            let used = project.lists.get_index_of(name)?;
            if used == user {
                Some(Fault(Code::Cycle, "a list cannot use itself".to_owned()))
            } else if graph.is_cycle(user, used) {
                Some(Fault(
                    Code::Cycle,
                    format!("\"{name}\" uses this list in turn, which makes a cycle"),
                ))
            } else {
                (graph.used_rows(user) > limits::USED_ROWS).then(|| {
                    let limit = limits::USED_ROWS;
                    Fault(
                        Code::OverLimit,
                        format!("the lists that this list uses are over the limit of {limit} rows"),
                    )
                })
            }
        };
        let used = project.lists[user].all_rows().filter_map(Row::used_list);
        Self(used.filter_map(|name| Some((name.to_owned(), fault(name)?))).collect())
    }
}

/// The given lists, and all that they use.
pub(crate) fn with_used<'a>(
    project: &'a Project,
    lists: impl Iterator<Item = &'a String>,
) -> HashSet<&'a str> {
    let (mut pending, mut reached) =
        (lists.map(String::as_str).collect::<Vec<_>>(), HashSet::new());
    while let Some(name) = pending.pop() {
        if let Some(list) = project.lists.get(name).filter(|_| reached.insert(name)) {
            pending.extend(list.all_rows().filter_map(Row::used_list));
        }
    }
    reached
}

pub(crate) fn compile(
    name: &str,
    source: &List,
    scope: &Scope,
    standing: &Standing,
) -> CompiledList {
    let (place, mut findings) = (Asset::List(name.to_owned()).into(), Findings::default());
    let parameters = checks::list_head(source, &place, scope, &mut findings.problems);
    let rows = RowCompiler::new(scope, &source.parameters, standing, place, &mut findings)
        .rows(&source.rows);
    let mut list = export::List::new(name, rows);
    (list.active, list.parameters) = (source.active, parameters);
    CompiledList { list: Arc::new(list), findings }
}
