//! What an asset's analysis may look up in the rest of the project.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use gatewright_catalog::{Catalog, Type};
use gatewright_model::{Asset, Project, Variable};
use gatewright_runtime::Export;
use gatewright_runtime::export::{Binding, Expr, List};

use crate::checks::Summary;
use crate::outside::Outside;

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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Declared {
    pub value_type: gatewright_runtime::Type,
    /// Objects, vectors and lists have none.
    pub domain: Option<Domain>,
    pub is_per_object: bool,
}

pub(crate) struct Facts<'a> {
    pub catalog: &'a Catalog,
    lists: HashMap<&'a str, &'a Arc<List>>,
    variables: HashMap<&'a str, Declared>,
    outsides: HashMap<Asset, Outside>,
    /// The machines that have been analysed so far.
    pub machines: HashMap<String, Summary>,
}

impl<'a> Facts<'a> {
    pub fn new(
        project: &'a Project,
        catalog: &'a Catalog,
        export: &'a Export,
        outsides: HashMap<Asset, Outside>,
    ) -> Self {
        let shared = export.variables.iter().map(|it| (it, false));
        let all = shared.chain(export.object_variables.iter().map(|it| (it, true)));
        let variables = all.filter_map(|(Binding { name, value }, is_per_object)| {
            let source = project.variable(name)?;
            let domain = match value {
                Expr::Bool(_) => Some(Domain::Bool),
                Expr::Float(_) => Some(Domain::Float),
                Expr::Int(_) | Expr::Text(_) => Some(Domain::Exact),
                Expr::Name(first) => Some(names(source, first, catalog)),
                _ => None,
            };
            let value_type = source.value_type.runtime();
            Some((name.as_str(), Declared { value_type, domain, is_per_object }))
        });
        let lists = export.lists.iter().map(|list| (list.name.as_str(), list)).collect();
        Self { catalog, lists, variables: variables.collect(), outsides, machines: HashMap::new() }
    }

    fn outside(&self, asset: &Asset) -> &Outside {
        static NOTHING: LazyLock<Outside> = LazyLock::new(Outside::default);
        self.outsides.get(asset).unwrap_or(&NOTHING)
    }

    fn machine(&self, name: &str) -> &Summary {
        static UNKNOWN: LazyLock<Summary> = LazyLock::new(Summary::default);
        self.machines.get(name).unwrap_or(&UNKNOWN)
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
    variables: HashMap<String, Option<Declared>>,
    machines: HashMap<String, Summary>,
    pub outside: Outside,
}

impl Premises {
    pub fn new(facts: &Facts, asset: &Asset) -> Self {
        Self { outside: facts.outside(asset).clone(), ..Self::default() }
    }

    pub fn machine<'a>(&mut self, facts: &'a Facts, name: &str) -> &'a Summary {
        let summary = facts.machine(name);
        self.machines.entry(name.to_owned()).or_insert_with(|| summary.clone());
        summary
    }

    pub fn list<'a>(&mut self, facts: &Facts<'a>, name: &str) -> Option<&'a List> {
        let list = facts.list(name);
        self.lists.insert(name.to_owned(), list.cloned());
        list.map(Arc::as_ref)
    }

    pub fn variable<'a>(&mut self, facts: &'a Facts, name: &str) -> Option<&'a Declared> {
        let declared = facts.variables.get(name);
        if !self.variables.contains_key(name) {
            self.variables.insert(name.to_owned(), declared.cloned());
        }
        declared
    }

    pub fn hold(&self, facts: &Facts, asset: &Asset) -> bool {
        let same_list = |(name, was): (&String, &Option<Arc<List>>)| match (was, facts.list(name)) {
            (Some(was), Some(is)) => Arc::ptr_eq(was, is) || was == is,
            (was, is) => was.is_none() && is.is_none(),
        };
        self.outside == *facts.outside(asset)
            && self.machines.iter().all(|(name, was)| was == facts.machine(name))
            && self.lists.iter().all(same_list)
            && self.variables.iter().all(|(name, was)| was.as_ref() == facts.variables.get(&**name))
    }
}
