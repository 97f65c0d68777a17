use std::sync::Arc;

use gatewright_catalog::pack::Gizmo;
use gatewright_model::{Asset, ListRef, RowId};
use gatewright_runtime::export::Expr;
use gatewright_runtime::{Export, LoadError};
use indexmap::{IndexMap, IndexSet};

use crate::lists::CompiledList;
use crate::machines::CompiledMachine;
use crate::rows::Findings;
use crate::{Code, Problem};

/// A project's logic and its problems.
#[derive(Clone, Debug)]
pub struct Compiled {
    pub(crate) export: Export,
    pub(crate) problems: Vec<Problem>,
    pub(crate) lists: IndexMap<String, Arc<CompiledList>>,
    pub(crate) machines: IndexMap<String, Arc<CompiledMachine>>,
}

impl Compiled {
    /// The problems, in the order of the project file.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Adds problems that were found by other means, such as running the mocks.
    #[must_use]
    pub fn with_problems(mut self, more: impl IntoIterator<Item = Problem>) -> Self {
        self.problems.extend(more);
        self
    }

    /// The problems of one list.
    pub fn problems_of(&self, list: &str) -> &[Problem] {
        self.problems_in(&Asset::List(list.to_owned()))
    }

    /// The problems of one list or machine.
    pub fn problems_in(&self, asset: &Asset) -> &[Problem] {
        self.findings(asset).map_or(&[], |findings| &findings.problems)
    }

    fn findings(&self, asset: &Asset) -> Option<&Findings> {
        match asset {
            Asset::List(name) => Some(&self.lists.get(name)?.findings),
            Asset::Machine(name) => Some(&self.machines.get(name)?.findings),
            _ => None,
        }
    }

    /// The problems, with those that only loading the whole export shows. That takes longer.
    pub fn all_problems(&self) -> Vec<Problem> {
        let mut problems = self.problems.clone();
        problems.extend(self.export.find_needs().err().map(|error| self.load_problem(&error)));
        problems
    }

    /// An export for previewing one list: that list and those it uses, broken rows included.
    pub fn preview_export(&self, list: &str) -> Export {
        self.export_of_lists(IndexSet::from([list]))
    }

    /// An export for looking at one machine: that machine and the lists it uses.
    pub fn machine_export(&self, machine: &str) -> Export {
        let machine = self.machines.get(machine);
        let uses = machine.iter().flat_map(|it| &it.findings.uses).map(String::as_str);
        let mut export = self.export_of_lists(uses.collect());
        export.machines.extend(machine.map(|it| it.machine.clone()));
        export
    }

    /// All of the logic, in which whatever is broken is passed over.
    pub fn play_export(&self) -> Export {
        self.export.clone()
    }

    fn export_of_lists<'a>(&'a self, mut names: IndexSet<&'a str>) -> Export {
        let mut export = Export::default();
        export.variables.clone_from(&self.export.variables);
        let mut next = 0;
        while let Some(name) = names.get_index(next) {
            if let Some(compiled) = self.lists.get(*name) {
                names.extend(compiled.findings.uses.iter().map(String::as_str));
                export.lists.push(compiled.list.clone());
            }
            next += 1;
        }
        export
    }

    /// The shapes of a row that has Debug on.
    pub fn gizmos(&self, list: impl Into<ListRef>, row: RowId) -> &[Gizmo<Expr>] {
        self.findings(&list.into().asset())
            .and_then(|it| it.gizmos.get(&row))
            .map_or(&[], Vec::as_slice)
    }

    /// The text that games load, or the errors that stand in the way.
    pub fn export_text(&self) -> Result<String, Vec<Problem>> {
        // Scenarios test the logic, and are no part of it.
        let blocks = |it: &&Problem| it.is_error() && !matches!(it.place.asset, Asset::Scenario(_));
        let errors: Vec<_> = self.problems.iter().filter(blocks).cloned().collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let mut export = self.export.clone();
        let text = self.export.find_needs().and_then(|needs| {
            export.needs = needs;
            export.to_ron()
        });
        text.map_err(|error| vec![self.load_problem(&error)])
    }

    /// Puts a refusal of the runtime's on the list or machine that it names.
    fn load_problem(&self, error: &LoadError) -> Problem {
        let message = error.to_string();
        let lists = self.lists.keys().cloned().map(Asset::List);
        let on_list =
            lists.chain(self.machines.keys().cloned().map(Asset::Machine)).find_map(|asset| {
                let rest =
                    message.strip_prefix(&format!("{} \"{}\"", asset.noun(), asset.name()))?;
                let rest = rest.strip_prefix(", ").or_else(|| rest.strip_prefix(": "))?;
                Some((asset, rest))
            });
        let (asset, message) = on_list.unwrap_or((Asset::Packs, &message));
        Problem::new(Code::OverLimit, asset.into(), message)
    }
}
