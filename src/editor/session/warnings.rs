//! What the analysis has found, and what can be done about it.

use std::collections::HashMap;

use gatewright_analysis::{Reading, Report, regroup, truth_table};
use gatewright_compiler::Problem;
use gatewright_model::{EditError, ListRef};

use super::{Request, Session};
use crate::editor::modals::Modal;

/// The latest analysis, which may be an edit or two behind the project.
#[derive(Default)]
pub struct Warnings {
    pub report: Report,
    by_list: HashMap<ListRef, Vec<Problem>>,
}

impl Warnings {
    pub fn new(report: Report) -> Self {
        let mut by_list = HashMap::<_, Vec<_>>::new();
        for warning in &report.warnings {
            if let Some(list) = warning.place.list() {
                by_list.entry(list).or_default().push(warning.clone());
            }
        }
        Self { report, by_list }
    }

    pub fn of_list(&self, list: &ListRef) -> &[Problem] {
        self.by_list.get(list).map_or(&[], Vec::as_slice)
    }
}

impl Session {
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
        let (project, catalog) = (self.project(), self.catalog());
        let Some((place, _)) = project.list_with_place(list) else { return };
        let table = truth_table(&project, &catalog, &self.compiled, list);
        self.requests.push(Request::Modal(Modal::TruthTable(place.to_string(), table)));
    }
}
