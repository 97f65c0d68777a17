//! Compiles the named lists.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gatewright_model::{Asset, List, ListGraph, Project, Row};
use gatewright_runtime::{export, limits};

use crate::assets::CompiledAssets;
use crate::context::{ListContext, sees_hit};
use crate::findings::Findings;
use crate::operands::Operands;
use crate::problem::Fault;
use crate::rows::RowCompiler;
use crate::scope::Scope;
use crate::{Code, checks};

#[derive(Debug)]
pub(crate) struct CompiledList {
    pub list: Arc<export::List>,
    pub findings: Findings,
}

/// The lists that one list cannot use, and why.
fn bad_uses(user: usize, project: &Project, graph: &ListGraph) -> HashMap<String, Fault> {
    let fault = |name: &str| {
        let used = project.lists.get_index_of(name)?;
        if used == user {
            Some(Fault::new(Code::Cycle, "a list cannot use itself"))
        } else if graph.is_cycle(user, used) {
            let message = format!("\"{name}\" uses this list in turn, which makes a cycle");
            Some(Fault::new(Code::Cycle, message))
        } else {
            let limit = limits::USED_ROWS;
            let message =
                || format!("the lists that this list uses are over the limit of {limit} rows");
            (graph.used_rows(user) > limit).then(|| Fault::new(Code::OverLimit, message()))
        }
    };
    let used = project.lists[user].all_rows().filter_map(Row::used_list);
    used.filter_map(|name| Some((name.to_owned(), fault(name)?))).collect()
}

/// The lists as they were last compiled, in the project's order, with what from.
#[derive(Debug, Default)]
pub(crate) struct ListCache {
    sources: Vec<Arc<List>>,
    contexts: Vec<ListContext>,
    /// The uses by other assets that the contexts follow from, and whether each sees hits.
    uses: Vec<(bool, Vec<Arc<str>>)>,
    compiled: Vec<Arc<CompiledList>>,
}

impl ListCache {
    pub fn forget(&mut self, is_stale: fn(&Findings) -> bool) {
        let lists = self.sources.iter_mut().zip(&self.compiled);
        for (source, _) in lists.filter(|(_, it)| is_stale(&it.findings)) {
            // A copy is shared with no project, and so counts as changed.
            *source = Arc::new(List::clone(source));
        }
    }

    /// Compiles the lists that have changed. While the cache is kept, no name leaves its place.
    pub fn update(
        &mut self,
        project: &Project,
        scope: &Scope,
        assets: &CompiledAssets,
    ) -> Vec<Arc<CompiledList>> {
        let uses = assets.iter().map(|(asset, it)| (sees_hit(asset), &it.findings.uses));
        let uses: Vec<_> = uses.collect();
        let contexts_hold = self.sources.len() == project.lists.len()
            && (self.sources.iter().zip(project.lists.values()))
                .all(|(was, is)| Arc::ptr_eq(was, is) || ListGraph::sees_alike(was, is))
            && self.uses.len() == uses.len()
            && self.uses.iter().zip(&uses).all(|(was, is)| was.0 == is.0 && was.1 == *is.1);
        let earlier = (!contexts_hold).then(|| {
            self.uses = uses.iter().map(|&(sees_hit, uses)| (sees_hit, uses.clone())).collect();
            std::mem::replace(&mut self.contexts, contexts(project, &self.uses))
        });
        for (index, (name, source)) in project.lists.iter().enumerate() {
            let context = &self.contexts[index];
            let holds = self.sources.get(index).is_some_and(|was| Arc::ptr_eq(was, source))
                && earlier.as_ref().is_none_or(|it| it[index] == *context);
            if !holds {
                put(&mut self.compiled, index, Arc::new(compile(name, project, scope, context)));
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

fn contexts(project: &Project, uses: &[(bool, Vec<Arc<str>>)]) -> Vec<ListContext> {
    let graph = ListGraph::new(project);
    let ticked = with_used(project, uses.iter().flat_map(|(_, uses)| uses));
    let taking_hits = uses.iter().filter(|(sees_hit, _)| *sees_hit);
    let see_hits = with_used(project, taking_hits.flat_map(|(_, uses)| uses));
    let context = |(index, name): (usize, &String)| ListContext {
        bad_uses: bad_uses(index, project, &graph),
        is_ticked: ticked.contains(name.as_str()),
        sees_hit: see_hits.contains(name.as_str()),
    };
    project.lists.keys().enumerate().map(context).collect()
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

fn compile(name: &str, project: &Project, scope: &Scope, context: &ListContext) -> CompiledList {
    let (asset, source) = (Asset::List(name.to_owned()), &*project.lists[name]);
    let operands = Operands::of(&asset, project, scope);
    let (place, mut findings) = (asset.into(), Findings::default());
    let List { active, rows, parameters: _, owner: _, allow: _, identity: _, sort: _ } = source;
    let bindings = checks::list_head(source, &place, scope, &mut findings.problems);
    let rows = RowCompiler::new(operands, context, place, &mut findings).rows(rows);
    let mut list = export::List::new(name, rows);
    (list.active, list.parameters) = (*active, bindings);
    CompiledList { list: Arc::new(list), findings }
}
