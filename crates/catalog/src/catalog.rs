use std::collections::HashMap;

use gatewright_runtime::export::Expr;
use indexmap::IndexMap;

use crate::language::Syntax;
use crate::pack::{Component, NameSet, Owner};
use crate::{Condition, Member, PackProblem, Type};

/// The kinds, components and names of a set of packs.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub(crate) packs: Vec<String>,
    pub(crate) name_sets: IndexMap<String, NameSet>,
    pub(crate) components: IndexMap<String, Component>,
    pub(crate) members: IndexMap<String, Member>,
    pub(crate) functions: HashMap<String, Function>,
    pub(crate) conditions: IndexMap<String, Condition>,
    /// The ids of the kinds that were left out for a fault.
    pub(crate) faulty_conditions: Vec<String>,
    pub(crate) requirements: Vec<Requirement>,
    pub(crate) owners: IndexMap<String, Owner>,
    pub(crate) problems: Vec<PackProblem>,
}

/// Something that is true of every real object with a component.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
}

impl Catalog {
    /// The names of its packs.
    pub fn packs(&self) -> &[String] {
        &self.packs
    }

    pub fn condition(&self, id: &str) -> Option<&Condition> {
        self.conditions.get(id)
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.conditions.values()
    }

    /// Whether a pack declares this kind, but with a fault.
    pub fn is_faulty(&self, id: &str) -> bool {
        self.faulty_conditions.iter().any(|faulty| faulty == id)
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

    pub fn owners(&self) -> &IndexMap<String, Owner> {
        &self.owners
    }

    /// The faults in its packs.
    pub fn problems(&self) -> &[PackProblem] {
        &self.problems
    }
}
