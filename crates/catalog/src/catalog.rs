use std::collections::HashMap;

use gatewright_runtime::export::{EffectUse, Expr, Step};
use indexmap::IndexMap;

use crate::language::Syntax;
use crate::pack::{Component, NameSet, Owner};
use crate::{Member, PackProblem, RowKind, RowSort, Type};

/// The kinds, components and names of a set of packs.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub(crate) packs: Vec<String>,
    pub(crate) name_sets: IndexMap<String, NameSet>,
    pub(crate) components: IndexMap<String, Component>,
    pub(crate) members: IndexMap<String, Member>,
    pub(crate) functions: HashMap<String, Function>,
    /// How many of those the kinds that are being added see.
    pub(crate) visible_functions: usize,
    pub(crate) conditions: IndexMap<String, RowKind>,
    pub(crate) actions: IndexMap<String, RowKind>,
    /// The ids of the kinds that were left out for a fault.
    pub(crate) faulty_kinds: Vec<String>,
    pub(crate) requirements: Vec<Requirement>,
    pub(crate) owners: IndexMap<String, Owner>,
    pub(crate) problems: Vec<PackProblem>,
}

/// Something that is true of every real object with a component.
#[derive(Clone, Debug)]
pub struct Requirement {
    pub component: String,
    /// What is wrong with a mock that fails the test.
    pub complaint: String,
    /// Its target is the object.
    pub test: Expr,
}

/// A pack's function, which is written out wherever it is called.
#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub parameters: IndexMap<String, Type>,
    pub body: Syntax,
    /// How many functions were declared before it.
    pub position: usize,
}

impl Catalog {
    /// The names of its packs.
    pub fn packs(&self) -> &[String] {
        &self.packs
    }

    pub fn condition(&self, id: &str) -> Option<&RowKind> {
        self.conditions.get(id)
    }

    pub fn conditions(&self) -> impl Iterator<Item = &RowKind> {
        self.conditions.values()
    }

    pub fn kind(&self, sort: RowSort, id: &str) -> Option<&RowKind> {
        self.of_sort(sort).get(id)
    }

    pub fn kinds(&self, sort: RowSort) -> impl Iterator<Item = &RowKind> {
        self.of_sort(sort).values()
    }

    fn of_sort(&self, sort: RowSort) -> &IndexMap<String, RowKind> {
        if sort == RowSort::Action { &self.actions } else { &self.conditions }
    }

    /// What stands in for the game in the mock scene, if the effect is a kind's and fits it.
    pub fn mock_body(&self, effect: &EffectUse) -> Option<Step> {
        self.actions.get(&effect.name)?.check(None)?.mock_body(self, effect)
    }

    /// Whether a pack declares this kind, but with a fault.
    pub fn is_faulty(&self, id: &str) -> bool {
        self.faulty_kinds.iter().any(|faulty| faulty == id)
    }

    pub fn components(&self) -> &IndexMap<String, Component> {
        &self.components
    }

    /// What the editor calls a component, known or not.
    pub fn component_label<'a>(&'a self, name: &'a str) -> &'a str {
        self.components.get(name).map_or(name, |component| component.label_for(name))
    }

    /// Looks a member up by its path, as in `Stats.value`.
    pub fn member(&self, path: &str) -> Option<&Member> {
        self.members.get(path)
    }

    /// Every member, by its path.
    pub fn members(&self) -> &IndexMap<String, Member> {
        &self.members
    }

    pub fn name_sets(&self) -> &IndexMap<String, NameSet> {
        &self.name_sets
    }

    pub fn requirements(&self) -> &[Requirement] {
        &self.requirements
    }

    /// Whether the language or one of its packs has a function of this name.
    pub fn has_function(&self, name: &str) -> bool {
        self.functions.contains_key(name) || crate::language::function_names().any(|it| it == name)
    }

    /// A call of each of its packs' functions, in alphabetical order: `is_tagged(object, tag)`.
    pub fn function_usages(&self) -> Vec<String> {
        let usage = |(name, function): (&String, &Function)| {
            let parameters: Vec<_> = function.parameters.keys().map(String::as_str).collect();
            format!("{name}({})", parameters.join(", "))
        };
        let mut usages: Vec<_> = self.functions.iter().map(usage).collect();
        usages.sort();
        usages
    }

    pub fn owners(&self) -> &IndexMap<String, Owner> {
        &self.owners
    }

    /// The faults in its packs.
    pub fn problems(&self) -> &[PackProblem] {
        &self.problems
    }
}
