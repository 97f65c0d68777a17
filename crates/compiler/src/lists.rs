//! Compiles the named lists.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gatewright_model::{Asset, List, ListGraph, Project, Row};
use gatewright_runtime::{export, limits};

use crate::compiled::Runnables;
use crate::problem::Fault;
use crate::rows::{Findings, RowCompiler};
use crate::scope::Scope;
use crate::{Code, checks, damage};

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

/// The lists as they were last compiled, in the project's order, with what from.
#[derive(Debug, Default)]
pub(crate) struct ListCache {
    sources: Vec<Arc<List>>,
    standings: Vec<Standing>,
    /// The uses by other assets that the standings follow from, and whether each sees hits.
    uses: Vec<(bool, Vec<Arc<str>>)>,
    compiled: Vec<Arc<CompiledList>>,
}

impl ListCache {
    pub fn forget_faulty(&mut self) {
        let lists = self.sources.iter_mut().zip(&self.compiled);
        for (source, _) in lists.filter(|(_, it)| !it.findings.problems.is_empty()) {
            // A copy is shared with no project, and so counts as changed.
            *source = Arc::new(List::clone(source));
        }
    }

    /// Compiles the lists that have changed. While the cache is kept, no name leaves its place.
    pub fn update(
        &mut self,
        project: &Project,
        scope: &Scope,
        runnables: &Runnables,
    ) -> Vec<Arc<CompiledList>> {
        let uses = runnables.findings().map(|(asset, it)| (damage::sees_hit(&asset), &it.uses));
        let uses: Vec<_> = uses.collect();
        let standings_hold = self.sources.len() == project.lists.len()
            && (self.sources.iter().zip(project.lists.values()))
                .all(|(was, is)| Arc::ptr_eq(was, is) || ListGraph::sees_alike(was, is))
            && self.uses.len() == uses.len()
            && self.uses.iter().zip(&uses).all(|(was, is)| was.0 == is.0 && was.1 == *is.1);
        let earlier = (!standings_hold).then(|| {
            self.uses = uses.iter().map(|&(sees_hit, uses)| (sees_hit, uses.clone())).collect();
            std::mem::replace(&mut self.standings, standings(project, &self.uses))
        });
        for (index, (name, source)) in project.lists.iter().enumerate() {
            let standing = &self.standings[index];
            let holds = self.sources.get(index).is_some_and(|was| Arc::ptr_eq(was, source))
                && earlier.as_ref().is_none_or(|it| it[index] == *standing);
            if !holds {
                put(&mut self.compiled, index, Arc::new(compile(name, source, scope, standing)));
                put(&mut self.sources, index, source.clone());
            }
        }
        self.compiled.clone()
    }
}

fn put<T>(items: &mut Vec<T>, index: usize, item: T) {
    match items.get_mut(index) {
        Some(place) => *place = item,
        None => items.push(item),
    }
}

fn standings(project: &Project, uses: &[(bool, Vec<Arc<str>>)]) -> Vec<Standing> {
    let graph = ListGraph::new(project);
    let ticked = with_used(project, uses.iter().flat_map(|(_, uses)| uses));
    let taking_hits = uses.iter().filter(|(sees_hit, _)| *sees_hit);
    let see_hits = with_used(project, taking_hits.flat_map(|(_, uses)| uses));
    let standing = |(index, name): (usize, &String)| Standing {
        bad_uses: BadUses::of(index, project, &graph),
        is_ticked: ticked.contains(name.as_str()),
        sees_hit: see_hits.contains(name.as_str()),
    };
    project.lists.keys().enumerate().map(standing).collect()
}

/// The given lists, and all that they use.
fn with_used<'a>(
    project: &'a Project,
    lists: impl Iterator<Item = &'a Arc<str>>,
) -> HashSet<&'a str> {
    let (mut pending, mut reached) = (lists.map(Arc::as_ref).collect::<Vec<_>>(), HashSet::new());
    while let Some(name) = pending.pop() {
        if let Some(list) = project.lists.get(name).filter(|_| reached.insert(name)) {
            pending.extend(list.all_rows().filter_map(Row::used_list));
        }
    }
    reached
}

fn compile(name: &str, source: &List, scope: &Scope, standing: &Standing) -> CompiledList {
    let (place, mut findings) = (Asset::List(name.to_owned()).into(), Findings::default());
    let parameters = checks::list_head(source, &place, scope, &mut findings.problems);
    let rows = RowCompiler::new(scope, &source.parameters, standing, place, &mut findings)
        .rows(&source.rows);
    let mut list = export::List::new(name, rows);
    (list.active, list.parameters) = (source.active, parameters);
    CompiledList { list: Arc::new(list), findings }
}
