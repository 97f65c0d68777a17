//! What an asset's analysis may look up in the rest of the project.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_catalog::{Catalog, Type};
use gatewright_model::{Project, Variable};
use gatewright_runtime::Export;
use gatewright_runtime::export::{Expr, List};

/// The values that a variable can hold.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Domain {
    Bool,
    Float,
    /// Ints, texts, and the names of a set that can grow.
    Exact,
    /// The names of a closed set.
    OneOf(Vec<String>),
}

pub(crate) struct Facts<'a> {
    pub catalog: &'a Catalog,
    lists: HashMap<&'a str, &'a Arc<List>>,
    variables: HashMap<&'a str, Domain>,
}

impl<'a> Facts<'a> {
    pub fn new(project: &'a Project, catalog: &'a Catalog, export: &'a Export) -> Self {
        let variables = export.variables.iter().filter_map(|it| {
            let domain = match &it.value {
                Expr::Bool(_) => Domain::Bool,
                Expr::Float(_) => Domain::Float,
                Expr::Int(_) | Expr::Text(_) => Domain::Exact,
                Expr::Name(first) => names(project.variables.get(&it.name)?, first, catalog),
                _ => return None,
            };
            Some((it.name.as_str(), domain))
        });
        let lists = export.lists.iter().map(|list| (list.name.as_str(), list)).collect();
        Self { catalog, lists, variables: variables.collect() }
    }

    pub fn list(&self, name: &str) -> Option<&'a Arc<List>> {
        self.lists.get(name).copied()
    }
}

fn names(variable: &Variable, first: &String, catalog: &Catalog) -> Domain {
    let Type::Name(set) = &variable.value_type else { return Domain::Exact };
    match catalog.name_sets().get(set).filter(|set| set.closed) {
        Some(set) => Domain::OneOf(set.values.iter().chain([first]).cloned().collect()),
        None => Domain::Exact,
    }
}

/// The facts that were looked up. While they hold, so do the findings.
#[derive(Default)]
pub(crate) struct Premises {
    lists: HashMap<String, Option<Arc<List>>>,
    variables: HashMap<String, Option<Domain>>,
}

impl Premises {
    pub fn list<'a>(&mut self, facts: &Facts<'a>, name: &str) -> Option<&'a List> {
        let list = facts.list(name);
        self.lists.insert(name.to_owned(), list.cloned());
        list.map(Arc::as_ref)
    }

    pub fn variable<'a>(&mut self, facts: &'a Facts, name: &str) -> Option<&'a Domain> {
        let domain = facts.variables.get(name);
        if !self.variables.contains_key(name) {
            self.variables.insert(name.to_owned(), domain.cloned());
        }
        domain
    }

    pub fn hold(&self, facts: &Facts) -> bool {
        let same_list = |(name, was): (&String, &Option<Arc<List>>)| match (was, facts.list(name)) {
            (Some(was), Some(is)) => Arc::ptr_eq(was, is) || was == is,
            (was, is) => was.is_none() && is.is_none(),
        };
        self.lists.iter().all(same_list)
            && self.variables.iter().all(|(name, was)| was.as_ref() == facts.variables.get(&**name))
    }
}
