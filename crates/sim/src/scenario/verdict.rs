//! Plays a scenario to its end, with one seed or with many.

use std::ops::ControlFlow;

use gatewright_model::scenario::Step;
use gatewright_runtime::LoadError;

use super::{Failure, ScenarioRun};
use crate::coverage::Tracker;
use crate::{Play, Playable, TraceEvent};

/// The most seeds that a scenario is repeated with.
pub const MAX_SEEDS: u32 = 10_000;

/// How many missed events are looked out for at a time, to tell when they did come.
const MOST_AWAITED: usize = 64;

/// Consecutive seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seeds {
    /// None for the scenario's own.
    pub first: Option<u64>,
    pub count: u32,
}

impl Default for Seeds {
    fn default() -> Self {
        Self { first: None, count: 1 }
    }
}

/// How a scenario went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// How many expectations a run checks, whether they are met or not.
    pub checked: usize,
    /// The seeds with which it fails, in the order in which they were tried.
    pub failed_seeds: Vec<u64>,
    /// Those of the first of them.
    pub failures: Vec<Failure>,
}

impl Verdict {
    /// `observe` gets the events of each tick. If it breaks, the verdict is left incomplete.
    ///
    /// # Errors
    /// As [`ScenarioRun::start`].
    pub fn of(
        playable: &Playable,
        name: &str,
        seeds: Seeds,
        tracker: Option<&Tracker>,
        mut observe: impl FnMut(Vec<TraceEvent>) -> ControlFlow<()>,
    ) -> Result<Self, LoadError> {
        let (mut verdict, mut next) = (Self::default(), seeds.first);
        for _ in 0..seeds.count {
            let (mut run, mut play) = ScenarioRun::start_with_seed(playable, name, next)?;
            if let Some(tracker) = tracker {
                play.cover(tracker);
            }
            let Some(failures) = run.finish(&mut play, &mut observe) else { break };
            let seed = play.setup().seed;
            (verdict.checked, next) = (run.checked(), Some(seed.wrapping_add(1)));
            verdict.failed_seeds.extend((!failures.is_empty()).then_some(seed));
            if verdict.failures.is_empty() {
                verdict.failures = failures;
            }
        }
        Ok(verdict)
    }
}

impl ScenarioRun {
    /// Returns the failures, unless `observe` breaks.
    fn finish(
        &mut self,
        play: &mut Play,
        mut observe: impl FnMut(Vec<TraceEvent>) -> ControlFlow<()>,
    ) -> Option<Vec<Failure>> {
        let (mut failures, mut awaited) = (Vec::new(), Vec::new());
        while !self.is_over(play) {
            let (events, failed) = self.step(play);
            awaited.retain(|index: &usize| {
                self.tell_arrival(&mut failures[*index], &events).is_none()
            });
            for failure in failed {
                if awaited.len() < MOST_AWAITED && self.missed_window(&failure).is_some() {
                    awaited.push(failures.len());
                }
                failures.push(failure);
            }
            observe(events).continue_value()?;
        }
        Some(failures)
    }

    fn missed_window(&self, failure: &Failure) -> Option<&Step> {
        let (tick, step) = &self.scenario.steps[failure.step?];
        (matches!(step, Step::ExpectEventBy(..)) && step.leeway_fault(*tick).is_none())
            .then_some(step)
    }

    /// If the event that a failure missed is among these, has the failure say so.
    fn tell_arrival(&self, failure: &mut Failure, events: &[TraceEvent]) -> Option<()> {
        let (object, kind, name) = self.missed_window(failure)?.event()?;
        let tick = events.iter().find(|it| it.is_meant_by((object, kind, name)))?.tick;
        failure.happened = match self.tally.sightings(object, kind, name)?.first < tick {
            true => format!("{}, and next at tick {tick}", failure.happened),
            false => format!("it happened too late, at tick {tick}"),
        };
        Some(())
    }
}
