//! Fails a scenario for the Error events that it does not expect.

use std::collections::HashSet;

use gatewright_model::scenario::{Scenario, Step};

use super::Failure;
use crate::{EventKind, TraceEvent};

#[derive(Clone, Debug)]
pub(super) struct ErrorCheck {
    /// The scenario's steps that are about Error events.
    steps: Vec<(u32, Step)>,
    /// An error that recurs on every tick is one failure.
    reported: HashSet<String>,
}

impl ErrorCheck {
    pub fn new(scenario: &Scenario) -> Self {
        let is_about_errors =
            |(_, step): &&(u32, Step)| step.events().any(|(_, kind, _)| kind == EventKind::Error);
        let steps = scenario.steps.iter().filter(is_about_errors).cloned().collect();
        Self { steps, reported: HashSet::new() }
    }

    pub fn failure(&mut self, error: &TraceEvent) -> Option<Failure> {
        if self.is_checked_by_step(error) || !self.reported.insert(error.name.clone()) {
            return None;
        }
        let happened = match error.object.as_str() {
            "" => error.name.clone(),
            object => format!("{} (on {object})", error.name),
        };
        let (tick, expected) = (error.tick, "no error".to_owned());
        Some(Failure { tick, found_at: tick, step: None, expected, happened })
    }

    /// Such a step either expects the error, or fails for it.
    fn is_checked_by_step(&self, error: &TraceEvent) -> bool {
        self.steps.iter().any(|(tick, step)| {
            let sees_it = match step {
                Step::ExpectEvent(..) | Step::ExpectEventBy(..) => {
                    (*tick..=step.last_tick(*tick)).contains(&error.tick)
                }
                _ => *tick >= error.tick,
            };
            sees_it && step.events().any(|event| error.is_meant_by(event))
        })
    }
}
