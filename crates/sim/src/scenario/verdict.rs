//! Plays a scenario to its end, with one seed or with many.

use std::ops::ControlFlow;

use gatewright_model::scenario::Step;
use gatewright_runtime::LoadError;

use super::{Failure, ScenarioRun};
use crate::coverage::Tracker;
use crate::{EventKind, Play, Playable, TraceEvent};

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
        let (mut failures, mut awaited) = (Vec::<Failure>::new(), Vec::<Awaited>::new());
        let scenario = self.scenario.clone();
        while !self.is_over(play) {
            let (events, failed) = self.step(play);
            let has_come =
                |it: &mut Awaited| events.iter().any(|event| event.is_meant_by(it.event));
            for Awaited { failure, until, .. } in awaited.extract_if(.., has_come) {
                if let Some(tick) = play.tick().filter(|tick| *tick <= until) {
                    failures[failure].happened = format!("it happened too late, at tick {tick}");
                }
            }
            for failure in failed {
                let step = failure.step.filter(|_| awaited.len() < MOST_AWAITED);
                awaited
                    .extend(step.and_then(|it| self.awaited(&scenario.steps[it], failures.len())));
                failures.push(failure);
            }
            observe(events).continue_value()?;
        }
        Some(failures)
    }

    /// The event of a step that has just failed, if that has missed its deadline.
    fn awaited<'a>(&self, (first, step): &'a (u32, Step), failure: usize) -> Option<Awaited<'a>> {
        let (last, event) = step.deadline().filter(|last| last >= first).zip(step.event())?;
        let (object, kind, name) = event;
        let before = self.tally.sightings(object, kind, name);
        let early_by = before.map_or(u32::MAX, |it| first.saturating_sub(it.last));
        Some(Awaited { failure, event, until: last.saturating_add(early_by) })
    }
}

/// An event that has missed its deadline, and may yet come.
struct Awaited<'a> {
    /// The index of the failure.
    failure: usize,
    event: (&'a str, EventKind, &'a str),
    /// After this tick, a time that it came too early is the nearer one to tell of.
    until: u32,
}
