//! Follows how far a run has come in each order of events that its scenario expects.

use foldhash::HashMap;
use gatewright_model::scenario::{EventPattern, Scenario, Step};

use super::tally::question;
use crate::TraceEvent;

/// How many events of an order have happened, and on which tick the last of them did.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    pub count: usize,
    pub tick: u32,
}

/// Steps go by their indices.
#[derive(Clone, Debug, Default)]
pub(super) struct Orders {
    progress: HashMap<usize, Progress>,
    /// The steps by the object and kind of their next event, so that an event meets only its own.
    waiting: HashMap<u64, Vec<usize>>,
}

impl Orders {
    pub fn new(scenario: &Scenario) -> Self {
        let mut orders = Self::default();
        (0..scenario.steps.len()).for_each(|index| orders.wait(index, scenario));
        orders
    }

    pub fn progress(&self, step: usize) -> Progress {
        self.progress.get(&step).copied().unwrap_or_default()
    }

    pub fn follow(&mut self, events: &[TraceEvent], scenario: &Scenario) {
        if self.waiting.is_empty() {
            return;
        }
        for event in events {
            let waiting = [event.object.as_str(), ""]
                .map(|object| self.waiting.remove(&question(object, event.event, "")));
            for step in waiting.into_iter().flatten().flatten() {
                if self.next(step, scenario).is_some_and(|next| event.is_meant_by(next.parts())) {
                    let count = self.progress(step).count + 1;
                    self.progress.insert(step, Progress { count, tick: event.tick });
                }
                self.wait(step, scenario);
            }
        }
    }

    fn next<'a>(&self, step: usize, scenario: &'a Scenario) -> Option<&'a EventPattern> {
        let Step::ExpectOrder(events) = &scenario.steps[step].1 else { return None };
        events.get(self.progress(step).count)
    }

    fn wait(&mut self, step: usize, scenario: &Scenario) {
        if let Some(next) = self.next(step, scenario) {
            self.waiting.entry(question(&next.object, next.kind, "")).or_default().push(step);
        }
    }
}
