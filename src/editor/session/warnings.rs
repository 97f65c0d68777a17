//! What the analysis has found, and what can be done about it.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use gatewright_analysis::{Analyser, Reading, Report, regroup};
use gatewright_compiler::Problem;
use gatewright_model::{Asset, EditError, ListRef, Project, Revision, Subject};

use super::{Request, Session, subject_at};
use crate::editor::background::{Latest, discard};
use crate::editor::modals::Modal;

#[derive(Default)]
pub(super) struct Analyst {
    /// It remembers each asset, so that an edit costs only what it touched.
    analyser: Arc<Mutex<Analyser>>,
    found: Latest<Revision, Arc<Warnings>>,
}

/// The latest analysis, which may be an edit or two behind the project.
#[derive(Default)]
pub struct Warnings {
    pub report: Report,
    /// Whether the first analysis has ended.
    pub is_known: bool,
    by_list: HashMap<ListRef, Vec<Problem>>,
    by_asset: HashMap<Asset, Arc<[Problem]>>,
    /// What the project tree marks.
    pub subjects: HashSet<Subject>,
}

impl Warnings {
    fn new(report: Report, project: &Project) -> Self {
        let (mut by_list, mut by_asset) = <(HashMap<_, Vec<_>>, HashMap<_, Vec<_>>)>::default();
        for warning in &report.warnings {
            by_asset.entry(warning.place.asset.clone()).or_default().push(warning.clone());
            if let Some(list) = warning.place.list() {
                by_list.entry(list).or_default().push(warning.clone());
            }
        }
        let by_asset = by_asset.into_iter().map(|(asset, all)| (asset, all.into())).collect();
        let subjects = report.warnings.iter().filter_map(|it| subject_at(&it.place, project));
        Self { is_known: true, subjects: subjects.collect(), report, by_list, by_asset }
    }

    pub fn of_asset(&self, asset: &Asset) -> Arc<[Problem]> {
        self.by_asset.get(asset).cloned().unwrap_or_default()
    }

    pub fn of_list(&self, list: &ListRef) -> &[Problem] {
        self.by_list.get(list).map_or(&[], Vec::as_slice)
    }
}

impl Session {
    /// Has the project analysed if it has changed, and takes over what has been found.
    pub fn keep_warnings_current(&mut self, ctx: &egui::Context) {
        let (project, catalog, compiled) = (self.project(), self.catalog(), self.compiled());
        let analyser = self.analyst.analyser.clone();
        let work = move || {
            let mut analyser = analyser.lock().unwrap_or_else(PoisonError::into_inner);
            Arc::new(Warnings::new(analyser.analyse(&project, &catalog, &compiled), &project))
        };
        let found = self.analyst.found.ask(ctx, &self.document.revision(), || work);
        if let Some((_, warnings)) = found.filter(|(_, it)| !Arc::ptr_eq(it, &self.warnings)) {
            discard(std::mem::replace(&mut self.warnings, warnings.clone()));
            ctx.request_repaint();
        }
    }

    pub fn set_silenced(&mut self, warning: &Problem, is_silenced: bool) {
        let label = if is_silenced { "Silence warning" } else { "Restore warning" };
        self.edit(label, |it, _| it.set_allowed(&warning.place, warning.code.name(), is_silenced));
    }

    pub fn regroup(&mut self, Problem { place, .. }: &Problem, reading: Reading) {
        self.edit("Regroup rows", |project, _| {
            let (list, row) = place.list().zip(place.row.as_ref()).ok_or(EditError::Gone)?;
            regroup(project.list_mut(list)?, row.id, reading)
        });
    }

    pub fn show_truth_table(&mut self, list: &ListRef) {
        self.requests.push(Request::Modal(Modal::TruthTable(list.clone(), Latest::default())));
    }
}
