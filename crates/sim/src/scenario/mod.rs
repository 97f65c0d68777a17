//! Plays a scenario: feeds a run its inputs, and checks its expectations.

pub mod comparison;
mod errors;
mod expectations;
mod orders;
mod tally;
mod verdict;

use std::ops::ControlFlow;
use std::sync::Arc;

use errors::ErrorCheck;
use expectations::Examiner;
use gatewright_catalog::Catalog;
use gatewright_model::Project;
use gatewright_model::scenario::{Scenario, Step};
use gatewright_runtime::{Export, LoadError};
use orders::Orders;
use tally::Tally;
pub use verdict::{MAX_SEEDS, Seeds, Verdict};

use crate::play::unknown;
use crate::{Play, Playable, Setup, TraceEvent};

/// An expectation that was not met, a step that could not be carried out, or an unexpected error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// That of its step or error.
    pub tick: u32,
    /// The tick on which it showed, which is later for a step that spans several.
    pub found_at: u32,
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
    let (playable, mut events) = (Playable::new(export, project, catalog)?, Vec::new());
    let keep = |of_tick| {
        events.extend(of_tick);
        ControlFlow::Continue(())
    };
    let Verdict { failures, checked, .. } =
        Verdict::of(&playable, name, Seeds::default(), None, keep)?;
    Ok(Report { events, failures, checked })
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
    /// The indices of its steps, by the tick on which they are due.
    order: Vec<usize>,
    /// How many of those have been dealt with.
    taken: usize,
    /// The steps that are being checked on every tick.
    watched: Vec<usize>,
    tally: Tally,
    orders: Orders,
    errors: ErrorCheck,
    checked: usize,
}

impl ScenarioRun {
    /// A scenario and its run, before the first tick.
    ///
    /// # Errors
    /// If the scenario or its scene is unknown, or it is over a limit.
    pub fn start(playable: &Playable, name: &str) -> Result<(Self, Play), LoadError> {
        Self::start_with_seed(playable, name, None)
    }

    /// [`Self::start`], with another seed than the scenario's own if one is given.
    ///
    /// # Errors
    /// As [`Self::start`].
    pub fn start_with_seed(
        playable: &Playable,
        name: &str,
        seed: Option<u64>,
    ) -> Result<(Self, Play), LoadError> {
        let refusal = |cause| LoadError::Invalid { place: "cannot play".to_owned(), cause };
        let (project, scenarios) = (&playable.project, &playable.project.scenarios);
        let scenario = scenarios
            .get(name)
            .ok_or_else(|| refusal(unknown("scenario", name, scenarios.keys())))?;
        if let Some(cause) = scenario.length_fault() {
            return Err(refusal(cause));
        }
        let setup = Setup { seed: seed.unwrap_or(scenario.seed), ..Setup::of(scenario, project) };
        let play = Play::start(playable, setup)?;
        Ok((Self::new(scenario.clone()), play))
    }

    pub fn new(scenario: Arc<Scenario>) -> Self {
        let mut order: Vec<_> = (0..scenario.steps.len()).collect();
        order.sort_by_key(|index| due_tick(&scenario.steps[*index]));
        let (errors, orders) = (ErrorCheck::new(&scenario), Orders::new(&scenario));
        let (taken, watched, tally, checked) = Default::default();
        Self { scenario, order, taken, watched, tally, orders, errors, checked }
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
        self.orders.follow(&ticked.events, &scenario);
        self.checked += expectations.len();
        let errors = ticked.run_errors().filter(|_| tick <= scenario.ticks);
        let unexpected: Vec<_> = errors.filter_map(|error| self.errors.failure(error)).collect();

        let refused =
            ticked.refusals.into_iter().map(|input| (inputs[input.position], input.cause));
        let mut faults: Vec<_> = refused.chain(self.check(expectations, play)).collect();
        if self.is_over(play) {
            let too_late = |index| (index, format!("the scenario ends at tick {}", scenario.ticks));
            let left = self.take_until(u32::MAX);
            faults.extend(self.watched.drain(..).chain(left).map(too_late));
        }
        let failure = |(index, happened)| {
            let (own_tick, step): &(u32, Step) = &scenario.steps[index];
            let expected = step.purpose();
            Failure { tick: *own_tick, found_at: tick, step: Some(index), expected, happened }
        };
        (ticked.events, unexpected.into_iter().chain(faults.into_iter().map(failure)).collect())
    }

    /// Checks the expectations that are due, and those whose span goes on. Each fails only once.
    fn check(&mut self, due: Vec<usize>, play: &Play) -> Vec<(usize, String)> {
        let (mut watched, mut unmet) = (std::mem::take(&mut self.watched), Vec::new());
        watched.extend(due);
        let examiner = self.examiner(play);
        watched.retain(|index| match examiner.check_step(*index) {
            Ok(()) => self.scenario.steps[*index].1.deadline() > Some(examiner.tick),
            Err(happened) => {
                unmet.push((*index, happened));
                false
            }
        });
        self.watched = watched;
        unmet
    }

    fn examiner<'a>(&'a self, play: &'a Play) -> Examiner<'a> {
        let Self { scenario, tally, orders, .. } = self;
        let tick = play.tick().unwrap_or(0);
        Examiner { play, scenario, tally, orders, tick, sequences: Default::default() }
    }

    /// The steps up to a tick that have not been dealt with yet.
    fn take_until(&mut self, tick: u32) -> Vec<usize> {
        let left = self.order[self.taken..].iter().copied();
        let due: Vec<_> =
            left.take_while(|index| due_tick(&self.scenario.steps[*index]) <= tick).collect();
        self.taken += due.len();
        due
    }
}

/// An event that may come on any tick of a span is looked for once, as that ends.
fn due_tick((tick, step): &(u32, Step)) -> u32 {
    if matches!(step, Step::ExpectEventBy(..)) { step.last_tick(*tick) } else { *tick }
}
