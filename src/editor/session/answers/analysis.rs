//! What the analysis has found.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use gatewright_analysis::{Analyser, Report};
use gatewright_compiler::{Problem, Severity};
use gatewright_model::{Asset, ListRef, Project, Revision, Subject};

use crate::editor::background::{Latest, discard};
use crate::editor::session::document::{Doc, subject_at};

#[derive(Default)]
pub struct Analysis {
    warnings: Arc<Warnings>,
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
            // One about a transition shows under its conditions, where it is mended.
            let place = &warning.place;
            let is_on_transition = place.inner.as_ref().is_some_and(|it| it.transition.is_some());
            if let Some(list) = place.list().or_else(|| place.keeper().filter(|_| is_on_transition))
            {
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

impl Analysis {
    pub fn warnings(&self) -> &Arc<Warnings> {
        &self.warnings
    }

    /// How many errors and warnings there are, with the compiler's. Hidden and silenced ones do not count.
    pub fn problem_counts(&self, doc: &Doc) -> [(Severity, usize); 2] {
        let (compiled, found) = (doc.compiled(), self.warnings.report.warnings.len());
        let errors = compiled.error_count();
        [(Severity::Error, errors), (Severity::Warning, compiled.problems().len() - errors + found)]
    }

    /// Has the project analysed if it has changed, and takes over what has been found.
    pub fn keep_current(&mut self, ctx: &egui::Context, doc: &Doc) {
        let (project, catalog, compiled) = (doc.project(), doc.catalog(), doc.compiled());
        let analyser = self.analyser.clone();
        let work = move || {
            let mut analyser = analyser.lock().unwrap_or_else(PoisonError::into_inner);
            Arc::new(Warnings::new(analyser.analyse(&project, &catalog, &compiled), &project))
        };
        let found = self.found.ask(ctx, &doc.revision(), || work);
        if let Some((_, warnings)) = found.filter(|(_, it)| !Arc::ptr_eq(it, &self.warnings)) {
            discard(std::mem::replace(&mut self.warnings, warnings.clone()));
            ctx.request_repaint();
        }
    }
}
