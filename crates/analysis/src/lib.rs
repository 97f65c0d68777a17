//! Finds logic that can never work, before anything is played.
//!
//! Compiled rows become a circuit for a SAT solver. Whatever cannot be reasoned about is a free
//! input, so the circuit allows all that a game can do and perhaps more. What it rules out is
//! therefore ruled out in every game.
//!
//! This crate is a part of the editor, and may change in any release. Games and tools use
//! `gatewright-runtime`.

mod assets;
mod causes;
mod checks;
mod facts;
mod logic;
mod outside;
mod regroup;
mod signals;
mod sketches;
mod table;
mod usage;

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_catalog::Catalog;
use gatewright_compiler::{Compiled, Problem};
use gatewright_model::{Allowances, Asset, Project};

use assets::Unit;
use checks::Findings;
use facts::Facts;
pub use regroup::{Reading, regroup};
pub use table::{Column, Combination, MOST_COLUMNS, NoTable, Possibility, TruthTable, truth_table};

/// What an analysis found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The causes. Each holds the warnings that it [hides](Problem::hidden).
    pub warnings: Vec<Problem>,
    /// The warnings that the project says are meant.
    pub silenced: Vec<Problem>,
    /// The assets that had to be looked at anew.
    pub analysed: Vec<Asset>,
}

/// Analyses a project once.
pub fn analyse(project: &Project, catalog: &Arc<Catalog>, compiled: &Compiled) -> Report {
    Analyser::default().analyse(project, catalog, compiled)
}

/// Analyses a project again and again, skipping the assets that an edit left alone.
#[derive(Default)]
pub struct Analyser {
    catalog: Option<Arc<Catalog>>,
    known: HashMap<Asset, (Unit, Findings)>,
    /// The project and the object variables. What formulas and Local Variables refer to depends on them.
    variables: [Vec<String>; 2],
}

impl Analyser {
    pub fn analyse(
        &mut self,
        project: &Project,
        catalog: &Arc<Catalog>,
        compiled: &Compiled,
    ) -> Report {
        let export = compiled.play_export();
        let units = assets::units(project, compiled, &export);
        let used_first = assets::used_first(&units, compiled);
        let mut facts =
            Facts::new(project, catalog, &export, outside::of_all(project, catalog, &used_first));
        let mut earlier = std::mem::take(&mut self.known);
        if !self.catalog.replace(catalog.clone()).is_some_and(|it| Arc::ptr_eq(&it, catalog)) {
            earlier.clear();
        }
        let mut report = Report::default();
        for (asset, unit) in used_first {
            let still_holds = |(was, found): &(Unit, Findings)| {
                was.is_same(unit) && found.premises.hold(&facts, asset)
            };
            let (unit, findings) = earlier.remove(asset).filter(still_holds).unwrap_or_else(|| {
                report.analysed.push(asset.clone());
                (unit.clone(), checks::check(asset, unit, project, &facts))
            });
            facts.machines.extend(findings.summary.clone().map(|it| (asset.name().to_owned(), it)));
            self.known.insert(asset.clone(), (unit, findings));
        }
        self.note_references(project, catalog, &report.analysed);
        let all: Vec<_> = units.iter().map(|(asset, _)| (asset, &self.known[asset].1)).collect();
        let own = all.iter().flat_map(|(_, it)| it.warnings.iter().cloned());
        let warnings = own.chain(signals::check(project, &all)).chain(usage::check(project, &all));
        for found in causes::reduce(warnings.collect(), &mut Allowances::of(project)) {
            if found.is_silenced { &mut report.silenced } else { &mut report.warnings }
                .push(found.problem);
        }
        report
    }

    fn note_references(&mut self, project: &Project, catalog: &Catalog, analysed: &[Asset]) {
        let mut assets = analysed.to_vec();
        let variables =
            [&project.variables, &project.object_variables].map(|it| it.keys().cloned().collect());
        if self.variables != variables {
            self.variables = variables;
            self.known.values_mut().for_each(|(_, it)| it.references.clear());
            assets = self.known.keys().cloned().collect();
        }
        project.references_in(&assets, catalog, &mut |place, subject| {
            if let Some((_, findings)) = self.known.get_mut(&place.asset) {
                findings.references.insert(subject);
            }
        });
    }
}
