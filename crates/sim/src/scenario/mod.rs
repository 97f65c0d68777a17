//! Plays a scenario: feeds a run its inputs, and checks its expectations.

mod errors;
mod expectations;
mod tally;

use std::sync::Arc;

use errors::ErrorCheck;
use expectations::Examiner;
use gatewright_catalog::Catalog;
use gatewright_model::Project;
use gatewright_model::scenario::{Scenario, Step};
use gatewright_runtime::{Export, LoadError};
use tally::Tally;

use crate::play::unknown;
use crate::{Play, Playable, Setup, TraceEvent};

/// An expectation that was not met, a step that could not be carried out, or an unexpected error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub tick: u32,
    /// The index of the step in its scenario. An unexpected error has none.
    pub step: Option<usize>,
    /// What follows "expected": `Ammo to be 0`.
    pub expected: String,
    /// What follows "but": `it is 2`.
    pub happened: String,
}

/// `tick 17: expected Ammo to be 0, but it is 2`
impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "tick {}: expected {}, but {}", self.tick, self.expected, self.happened)
    }
}

/// What a whole scenario gave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub events: Vec<TraceEvent>,
    pub failures: Vec<Failure>,
    /// How many expectations were checked, whether they were met or not.
    pub checked: usize,
}

/// Plays a scenario to its end.
///
/// # Errors
/// As [`start_scenario`].
pub fn run_scenario(
    export: &Export,
    project: &Arc<Project>,
    catalog: &Arc<Catalog>,
    name: &str,
) -> Result<Report, LoadError> {
    let (mut run, mut play) = start_scenario(export, project, catalog, name)?;
    let mut report = Report::default();
    while !run.is_over(&play) {
        let (events, failures) = run.step(&mut play);
        report.events.extend(events);
        report.failures.extend(failures);
    }
    Ok(Report { checked: run.checked(), ..report })
}

/// Loads an export for one scenario. See [`ScenarioRun::start`].
///
/// # Errors
/// If the scenario or its scene is unknown, it is over a limit, or the export cannot be bound.
pub fn start_scenario(
    export: &Export,
    project: &Arc<Project>,
    catalog: &Arc<Catalog>,
    name: &str,
) -> Result<(ScenarioRun, Play), LoadError> {
    ScenarioRun::start(&Playable::new(export, project, catalog)?, name)
}

/// A scenario that is being played.
#[derive(Clone, Debug)]
pub struct ScenarioRun {
    scenario: Arc<Scenario>,
    /// The indices of its steps, by tick.
    order: Vec<usize>,
    /// How many of those have been dealt with.
    taken: usize,
    tally: Tally,
    errors: ErrorCheck,
    checked: usize,
}

impl ScenarioRun {
    /// A scenario and its run, before the first tick.
    ///
    /// # Errors
    /// If the scenario or its scene is unknown, or it is over a limit.
    pub fn start(playable: &Playable, name: &str) -> Result<(Self, Play), LoadError> {
        let refusal = |cause| LoadError::Invalid { place: "cannot play".to_owned(), cause };
        let (project, scenarios) = (&playable.project, &playable.project.scenarios);
        let scenario = scenarios
            .get(name)
            .ok_or_else(|| refusal(unknown("scenario", name, scenarios.keys())))?;
        if let Some(cause) = scenario.length_fault() {
            return Err(refusal(cause));
        }
        let play = Play::start(playable, Setup::of(scenario, project))?;
        Ok((Self::new(scenario.clone()), play))
    }

    pub fn new(scenario: Arc<Scenario>) -> Self {
        let mut order: Vec<_> = (0..scenario.steps.len()).collect();
        order.sort_by_key(|index| scenario.steps[*index].0);
        let errors = ErrorCheck::new(&scenario);
        Self { scenario, order, taken: 0, tally: Tally::default(), errors, checked: 0 }
    }

    /// Whether its last tick has been run.
    pub fn is_over(&self, play: &Play) -> bool {
        play.tick().is_some_and(|tick| tick >= self.scenario.ticks)
    }

    /// How many expectations have been checked.
    pub fn checked(&self) -> usize {
        self.checked
    }

    /// Runs the next tick with its steps. Beyond the last, the run goes on without any.
    pub fn step(&mut self, play: &mut Play) -> (Vec<TraceEvent>, Vec<Failure>) {
        let (scenario, tick) = (self.scenario.clone(), play.next_tick());
        let step = |index: &usize| &scenario.steps[*index].1;
        let (expectations, inputs): (Vec<_>, Vec<_>) =
            self.take_until(tick).into_iter().partition(|index| step(index).is_expectation());

        let ticked = play.run_tick(inputs.iter().map(step));
        self.tally.count(&ticked.events);
        self.checked += expectations.len();
        let errors = ticked.run_errors().filter(|_| tick <= scenario.ticks);
        let unexpected: Vec<_> = errors.filter_map(|error| self.errors.failure(error)).collect();

        let examiner = Examiner {
            play,
            scenario: &scenario,
            tally: &self.tally,
            tick,
            sequences: Default::default(),
        };
        let refused =
            ticked.refusals.into_iter().map(|input| (inputs[input.position], input.cause));
        let unmet =
            expectations.iter().filter_map(|it| Some((*it, examiner.check(step(it)).err()?)));
        let mut faults: Vec<_> = refused.chain(unmet).collect();
        if self.is_over(play) {
            let too_late = |index| (index, format!("the scenario ends at tick {}", scenario.ticks));
            faults.extend(self.take_until(u32::MAX).into_iter().map(too_late));
        }
        let failure = |(index, happened)| {
            let (tick, step): &(u32, Step) = &scenario.steps[index];
            Failure { tick: *tick, step: Some(index), expected: step.purpose(), happened }
        };
        (ticked.events, unexpected.into_iter().chain(faults.into_iter().map(failure)).collect())
    }

    /// The steps up to a tick that have not been dealt with yet.
    fn take_until(&mut self, tick: u32) -> Vec<usize> {
        let left = self.order[self.taken..].iter().copied();
        let due: Vec<_> = left.take_while(|index| self.scenario.steps[*index].0 <= tick).collect();
        self.taken += due.len();
        due
    }
}
