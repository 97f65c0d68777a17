use std::sync::Arc;

use gatewright_catalog::pack::Gizmo;
use gatewright_model::{Asset, ListRef, RowId};
use gatewright_runtime::export::{self, Expr};
use gatewright_runtime::{Export, LoadError};
use indexmap::{IndexMap, IndexSet};

use crate::lists::CompiledList;
use crate::rows::Findings;
use crate::runnables::CompiledAssets;
use crate::{Code, Problem};

/// A project's logic and its problems.
#[derive(Clone, Debug)]
pub struct Compiled {
    pub(crate) export: Export,
    pub(crate) problems: Vec<Problem>,
    pub(crate) silenced: Vec<Problem>,
    pub(crate) lists: IndexMap<String, Arc<CompiledList>>,
    pub(crate) runnables: Runnables,
}

#[derive(Clone, Debug)]
pub(crate) struct Runnables {
    pub machines: CompiledAssets<export::Machine>,
    pub sequences: CompiledAssets<export::Sequence>,
    pub watchers: CompiledAssets<export::Watcher>,
    pub checklists: CompiledAssets<export::Checklist>,
    pub zones: CompiledAssets<export::Zone>,
    pub damageables: CompiledAssets<export::Damageable>,
    pub reactions: CompiledAssets<export::Reaction>,
}

impl Runnables {
    pub fn findings(&self) -> impl Iterator<Item = (Asset, &Findings)> {
        fn of<T>(
            assets: &CompiledAssets<T>,
            asset: fn(String) -> Asset,
        ) -> impl Iterator<Item = (Asset, &Findings)> {
            assets.iter().map(move |(name, it)| (asset(name.clone()), &it.findings))
        }
        of(&self.machines, Asset::Machine)
            .chain(of(&self.sequences, Asset::Sequence))
            .chain(of(&self.watchers, Asset::Watcher))
            .chain(of(&self.checklists, Asset::Checklist))
            .chain(of(&self.zones, Asset::Zone))
            .chain(of(&self.damageables, Asset::Damageable))
            .chain(of(&self.reactions, Asset::Reaction))
    }

    pub fn add_to(&self, export: &mut Export, is_wanted: impl Fn(&Asset) -> bool) {
        fn logic<T>(assets: &CompiledAssets<T>, is_wanted: impl Fn(String) -> bool) -> Vec<Arc<T>> {
            assets
                .iter()
                .filter(|(name, _)| is_wanted((*name).clone()))
                .map(|(_, it)| it.logic.clone())
                .collect()
        }
        export.machines = logic(&self.machines, |name| is_wanted(&Asset::Machine(name)));
        export.sequences = logic(&self.sequences, |name| is_wanted(&Asset::Sequence(name)));
        export.watchers = logic(&self.watchers, |name| is_wanted(&Asset::Watcher(name)));
        export.checklists = logic(&self.checklists, |name| is_wanted(&Asset::Checklist(name)));
        export.zones = logic(&self.zones, |name| is_wanted(&Asset::Zone(name)));
        export.damageables = logic(&self.damageables, |name| is_wanted(&Asset::Damageable(name)));
        export.reactions = logic(&self.reactions, |name| is_wanted(&Asset::Reaction(name)));
    }
}

impl Compiled {
    /// The problems, in the order of the project file.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The warnings that the project says are meant.
    pub fn silenced(&self) -> &[Problem] {
        &self.silenced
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

    /// The problems of one list, reaction or asset that objects run.
    pub fn problems_in(&self, asset: &Asset) -> &[Problem] {
        self.findings(asset).map_or(&[], |findings| &findings.problems)
    }

    fn findings(&self, asset: &Asset) -> Option<&Findings> {
        match asset {
            Asset::List(name) => Some(&self.lists.get(name)?.findings),
            Asset::Machine(name) => Some(&self.runnables.machines.get(name)?.findings),
            Asset::Sequence(name) => Some(&self.runnables.sequences.get(name)?.findings),
            Asset::Watcher(name) => Some(&self.runnables.watchers.get(name)?.findings),
            Asset::Checklist(name) => Some(&self.runnables.checklists.get(name)?.findings),
            Asset::Zone(name) => Some(&self.runnables.zones.get(name)?.findings),
            Asset::Damageable(name) => Some(&self.runnables.damageables.get(name)?.findings),
            Asset::Reaction(name) => Some(&self.runnables.reactions.get(name)?.findings),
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

    /// [`Self::asset_export`] for a machine.
    pub fn machine_export(&self, machine: &str) -> Export {
        self.asset_export(&Asset::Machine(machine.to_owned()))
    }

    /// An export for looking at one asset that objects run. Beside it and the lists that it uses, it has
    /// the watchers, checklists, damageables and reactions, which its actions may name.
    pub fn asset_export(&self, asset: &Asset) -> Export {
        let is_wanted = |other: &Asset| {
            other == asset
                || matches!(
                    other,
                    Asset::Watcher(_)
                        | Asset::Checklist(_)
                        | Asset::Damageable(_)
                        | Asset::Reaction(_)
                )
        };
        let uses =
            self.runnables.findings().filter(|(it, _)| is_wanted(it)).flat_map(|(_, it)| &it.uses);
        let mut export = self.export_of_lists(uses.map(String::as_str).collect());
        self.runnables.add_to(&mut export, is_wanted);
        export
    }

    /// The named lists that an asset's rows use, directly or not.
    pub fn lists_used_by(&self, asset: &Asset) -> Export {
        let uses = self.findings(asset).into_iter().flat_map(|it| &it.uses);
        self.export_of_lists(uses.map(String::as_str).collect())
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
        self.finished_export().map(|(_, text)| text)
    }

    /// The export with its needs, and its text.
    pub(crate) fn finished_export(&self) -> Result<(Export, String), Vec<Problem>> {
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
        text.map(|text| (export, text)).map_err(|error| vec![self.load_problem(&error)])
    }

    /// Puts a refusal of the runtime's on the asset that it names.
    fn load_problem(&self, error: &LoadError) -> Problem {
        let message = error.to_string();
        let lists = self.lists.keys().cloned().map(Asset::List);
        let on_list =
            lists.chain(self.runnables.findings().map(|(asset, _)| asset)).find_map(|asset| {
                let rest =
                    message.strip_prefix(&format!("{} \"{}\"", asset.noun(), asset.name()))?;
                let rest = rest.strip_prefix(", ").or_else(|| rest.strip_prefix(": "))?;
                Some((asset, rest))
            });
        let (asset, message) = on_list.unwrap_or((Asset::Packs, &message));
        Problem::new(Code::OverLimit, asset.into(), message)
    }
}
