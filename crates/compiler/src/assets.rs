//! Compiles the runnable assets and the reactions, of whichever sort.

use std::sync::Arc;

use gatewright_model::{Asset, HasLists, Project, Sort};
use gatewright_runtime::{Export, export};
use indexmap::IndexMap;

use crate::asset_compiler::AssetCompiler;
use crate::findings::Findings;
use crate::machines::CompiledMachine;
use crate::operands::Operands;
use crate::scope::Scope;
use crate::{damage, machines, sequences, watchers, zones};

/// A runnable asset or a reaction, with what it was compiled from.
#[derive(Debug)]
pub struct CompiledAsset {
    pub source: Arc<dyn HasLists>,
    pub(crate) findings: Findings,
    logic: Logic,
}

/// In the order of the project file.
pub(crate) type CompiledAssets = IndexMap<Asset, Arc<CompiledAsset>>;

#[derive(Debug)]
enum Logic {
    Machine(Box<CompiledMachine>),
    Sequence(Arc<export::Sequence>),
    Watcher(Arc<export::Watcher>),
    Checklist(Arc<export::Checklist>),
    Zone(Arc<export::Zone>),
    Damageable(Arc<export::Damageable>),
    Reaction(Arc<export::Reaction>),
}

impl CompiledAsset {
    pub fn add_to(&self, export: &mut Export) {
        match &self.logic {
            Logic::Machine(machine) => export.machines.push(machine.whole()),
            Logic::Sequence(sequence) => export.sequences.push(sequence.clone()),
            Logic::Watcher(watcher) => export.watchers.push(watcher.clone()),
            Logic::Checklist(checklist) => export.checklists.push(checklist.clone()),
            Logic::Zone(zone) => export.zones.push(zone.clone()),
            Logic::Damageable(damageable) => export.damageables.push(damageable.clone()),
            Logic::Reaction(reaction) => export.reactions.push(reaction.clone()),
        }
    }

    /// Whether the actions of other assets may name it, or one of its parts.
    pub(crate) fn can_be_named(&self) -> bool {
        match self.logic {
            Logic::Watcher(_) | Logic::Checklist(_) | Logic::Damageable(_) | Logic::Reaction(_) => {
                true
            }
            Logic::Machine(_) | Logic::Sequence(_) | Logic::Zone(_) => false,
        }
    }

    pub(crate) fn machine(&self) -> Option<&CompiledMachine> {
        if let Logic::Machine(machine) = &self.logic { Some(machine) } else { None }
    }
}

/// Compiles the assets that are not among the `earlier` ones, or have changed since.
pub(crate) fn compile(
    project: &Project,
    scope: &Scope,
    earlier: &CompiledAssets,
) -> CompiledAssets {
    let compile = |(asset, source): (Asset, Arc<dyn HasLists>)| {
        let compiled = match earlier.get(&asset) {
            Some(same) if Arc::ptr_eq(&same.source, &source) => same.clone(),
            old => {
                let (place, findings) = (asset.clone().into(), Findings::default());
                let operands = Operands::of(&asset, project, scope);
                let mut compiler = AssetCompiler { scope, operands, place, findings };
                let logic =
                    logic(project, &asset, &mut compiler, old.and_then(|old| old.machine()))?;
                Arc::new(CompiledAsset { source, findings: compiler.findings, logic })
            }
        };
        Some((asset, compiled))
    };
    project.logic_assets().filter_map(compile).collect()
}

fn logic(
    project: &Project,
    asset: &Asset,
    compiler: &mut AssetCompiler,
    earlier: Option<&CompiledMachine>,
) -> Option<Logic> {
    let (sort, name) = match asset {
        Asset::Runnable(sort, name) => (sort, name),
        Asset::Reaction(name) => {
            return Some(Logic::Reaction(
                damage::reaction(&project.reactions[name], compiler).into(),
            ));
        }
        _ => return None,
    };
    let Project { machines, sequences, watchers, checklists, zones, damageables, .. } = project;
    Some(match sort {
        Sort::Machine => {
            Logic::Machine(machines::compile(&machines[name], compiler, earlier).into())
        }
        Sort::Sequence => Logic::Sequence(sequences::compile(&sequences[name], compiler).into()),
        Sort::Watcher => Logic::Watcher(watchers::watcher(&watchers[name], compiler).into()),
        Sort::Checklist => {
            Logic::Checklist(watchers::checklist(&checklists[name], compiler).into())
        }
        Sort::Zone => Logic::Zone(zones::compile(&zones[name], compiler).into()),
        Sort::Damageable => {
            Logic::Damageable(damage::damageable(&damageables[name], compiler).into())
        }
    })
}
