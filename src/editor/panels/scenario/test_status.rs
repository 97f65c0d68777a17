//! How a scenario last went, in an icon and a few words.

use std::sync::Arc;

use egui::{Color32, Ui};

use crate::editor::icons;
use crate::editor::session::{Outcome, TestRuns};
use crate::editor::theme::colors;
use crate::editor::widgets::{Status, counted};

pub struct TestStatus {
    pub outcome: Option<Arc<Outcome>>,
    pub is_out_of_date: bool,
    /// It is being run, or waits for its turn.
    pub is_pending: bool,
}

impl TestStatus {
    pub fn of(tests: &TestRuns, scenario: &str) -> Self {
        let outcome = tests.outcome(scenario).cloned();
        Self {
            is_out_of_date: outcome.as_ref().is_some_and(|it| it.is_out_of_date),
            is_pending: tests.is_pending(scenario),
            outcome,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.outcome.as_ref().is_some_and(|it| !it.has_passed())
    }

    fn status(&self) -> Option<Status> {
        let outcome = self.outcome.as_ref().filter(|_| !self.is_pending)?;
        Some(if outcome.refusal.is_some() { Status::Error } else { outcome.has_passed().into() })
    }

    pub fn icon(&self) -> &'static str {
        let idle = if self.is_pending { icons::RUNNING } else { icons::SCENARIO };
        self.status().map_or(idle, Status::icon)
    }

    pub fn color(&self, ui: &Ui) -> Color32 {
        self.status().filter(|_| !self.is_out_of_date).map_or(colors(ui).weak, |it| it.color(ui))
    }

    pub fn words(&self) -> String {
        let outcome = match &self.outcome {
            _ if self.is_pending => return "Running…".to_owned(),
            None => return "Not run".to_owned(),
            Some(outcome) => outcome,
        };
        let result = match (&outcome.refusal, outcome.failures.len(), outcome.checked) {
            (Some(cause), ..) => format!("Cannot run: {cause}"),
            (None, ..) if outcome.seeds > 1 && !outcome.failed_seeds.is_empty() => {
                format!("Fails with {} of {} seeds", outcome.failed_seeds.len(), outcome.seeds)
            }
            // No step shows such a failure, so it is told here.
            (None, 0, _) if let Some(error) = outcome.errors.first() => {
                format!("Error at tick {}: {}", error.tick, error.happened)
            }
            (None, 0, 0) => "Passed, but expects nothing".to_owned(),
            (None, 0, checked) if outcome.seeds > 1 => {
                format!("Passed {} with {} seeds", counted(checked, "expectation"), outcome.seeds)
            }
            (None, 0, checked) => format!("Passed {}", counted(checked, "expectation")),
            (None, failures, _) => counted(failures + outcome.errors.len(), "failure"),
        };
        if self.is_out_of_date { format!("{result} (out of date)") } else { result }
    }
}
