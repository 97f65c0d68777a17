//! The names that the formulas of an asset see.

use std::sync::OnceLock;

use gatewright_catalog::{NameIndex, Type, Vocabulary, Word};

use crate::{Asset, Named, Project, Referent, Sort, Subject, Variable};

/// The parameters, variables and objects that the formulas of one asset can name.
#[derive(Clone, Copy)]
pub struct FormulaNames<'a> {
    project: &'a Project,
    parameters: Option<&'a Named<Variable>>,
    index: Option<&'a OnceLock<NameIndex>>,
}

impl Project {
    pub fn formula_names(&self, asset: &Asset) -> FormulaNames<'_> {
        FormulaNames { project: self, parameters: self.parameters_of(asset), index: None }
    }

    /// Those of a named list or a machine.
    pub fn parameters_of(&self, asset: &Asset) -> Option<&Named<Variable>> {
        match asset {
            Asset::List(name) => Some(&self.lists.get(name)?.parameters),
            Asset::Runnable(Sort::Machine, name) => Some(&self.machines.get(name)?.parameters),
            _ => None,
        }
    }

    /// The asset's own parameters that are among the references, in their order.
    pub(crate) fn parameters_among<'a>(
        &'a self,
        asset: &Asset,
        references: &'a [Subject],
    ) -> impl Iterator<Item = (&'a String, &'a Variable)> + use<'a> {
        let (own, parameters) = (asset.parameter_referent(), self.parameters_of(asset));
        let read = references.iter().filter(move |it| own.as_ref() == Some(&it.referent));
        read.filter_map(move |it| parameters?.get_key_value(&it.name))
    }

    pub fn parameters_mut(&mut self, asset: &Asset) -> Option<&mut Named<Variable>> {
        match asset {
            Asset::List(name) => Some(&mut self.list_mut(name).ok()?.parameters),
            Asset::Runnable(Sort::Machine, name) => {
                Some(&mut self.machine_mut(name).ok()?.parameters)
            }
            _ => None,
        }
    }
}

impl Asset {
    /// What its parameters are, if it can have any.
    pub fn parameter_referent(&self) -> Option<Referent> {
        match self {
            Self::List(name) => Some(Referent::Parameter(name.clone())),
            Self::Runnable(Sort::Machine, name) => Some(Referent::MachineParameter(name.clone())),
            _ => None,
        }
    }
}

impl<'a> FormulaNames<'a> {
    /// Keeps the index for suggestions in `index`, which all assets of the project can share.
    #[must_use]
    pub fn indexed_in(self, index: &'a OnceLock<NameIndex>) -> Self {
        Self { index: Some(index), ..self }
    }

    /// The asset's own parameters.
    pub fn parameters(self) -> impl Iterator<Item = &'a String> {
        self.parameters.into_iter().flat_map(|it| it.keys())
    }

    /// The parameters, variables and objects, in that order.
    pub fn all(self) -> impl Iterator<Item = &'a str> {
        let variables = self.project.all_variables().map(|(name, _)| name);
        self.parameters().chain(variables).map(String::as_str).chain(self.project.object_names())
    }
}

impl Vocabulary for FormulaNames<'_> {
    fn parameter(&self, name: &str) -> Option<Type> {
        Some(self.parameters?.get(name)?.value_type.clone())
    }

    fn variable(&self, name: &str) -> Option<Word> {
        let word = if self.project.is_object_variable(name) {
            Word::ObjectVariable
        } else {
            Word::Variable
        };
        self.project.variable_type(name).map(word)
    }

    fn has_object(&self, name: &str) -> bool {
        self.project.scenes.values().any(|scene| scene.objects.contains_key(name))
    }

    fn closest(&self, name: &str) -> Option<String> {
        let own_index = OnceLock::new();
        let shared = || NameIndex::new(Self { parameters: None, ..*self }.all());
        let shared = self.index.unwrap_or(&own_index).get_or_init(shared).closest(name);
        let candidates = NameIndex::new(self.parameters().map(String::as_str).chain(shared));
        candidates.closest(name).map(str::to_owned)
    }
}
