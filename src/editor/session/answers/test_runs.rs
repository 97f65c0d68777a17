//! Checking scenarios on another thread, again after edits, and what they last gave.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem::take;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::task::Poll;

use gatewright_compiler::Compiled;
use gatewright_model::scenario::{EventKind, Scenario, Step};
use gatewright_model::{Asset, Project, Referent, Renames};
use gatewright_runtime::LoadError;
use gatewright_sim::comparison::Comparison;
use gatewright_sim::coverage::{Reached, Tracker};
use gatewright_sim::{Failure, Playable, Seeds, TraceEvent, Verdict};
use indexmap::IndexSet;

use super::coverage::CoverageState;
use crate::editor::background::{Outbox, Task};
use crate::editor::session::document::{Doc, step_at};

/// How many different events of a run are kept, to be offered in pickers.
const KEPT_EVENTS: usize = 500;

#[derive(Default)]
pub struct TestRuns {
    outcomes: HashMap<String, Arc<Outcome>>,
    job: Option<Job>,
    seeds: Seeds,
    /// The scenarios to start at the end of the frame, or of the drag.
    due: IndexSet<String>,
    /// How many outcomes have come in, for whatever is derived from them.
    pub(super) answers: u64,
    pub(super) coverage: CoverageState,
}

/// What a scenario gave.
#[derive(Clone, Default)]
pub struct Outcome {
    /// An edit since may have changed it.
    pub is_out_of_date: bool,
    /// The scenario as it was then.
    pub scenario: Arc<Scenario>,
    /// Why it could not be played.
    pub refusal: Option<String>,
    pub checked: usize,
    /// How many seeds it was played with.
    pub seeds: u32,
    /// The failures are those of the first.
    pub failed_seeds: Vec<u64>,
    /// By the index of the step that failed.
    pub failures: BTreeMap<usize, Failure>,
    /// The errors of the run that no step expects.
    pub errors: Vec<Failure>,
    pub events: IndexSet<(EventKind, String)>,
    pub reached: Reached,
    pub comparison: Arc<Comparison>,
}

/// One failure of an [`Outcome`].
#[derive(Clone, Copy)]
pub enum Failed {
    /// By its index in the scenario.
    Step(usize),
    /// By its index in [`Outcome::errors`].
    Error(usize),
}

impl Outcome {
    /// The earliest comes first.
    pub fn all_failed(&self) -> Vec<Failed> {
        let steps = self.failures.keys().copied().map(Failed::Step);
        let mut all: Vec<_> = (0..self.errors.len()).map(Failed::Error).chain(steps).collect();
        all.sort_by_key(|failed| self.failure(*failed).map(|it| it.found_at));
        all
    }

    pub fn failure(&self, failed: Failed) -> Option<&Failure> {
        match failed {
            Failed::Step(index) => self.failures.get(&index),
            Failed::Error(index) => self.errors.get(index),
        }
    }

    /// The seed of the failures, if that is not the scenario's own.
    pub fn other_seed(&self) -> Option<u64> {
        self.failed_seeds.first().copied().filter(|seed| *seed != self.scenario.seed)
    }

    /// `Tick 17: expected Ammo to be 0, but it is 2`
    pub fn describe(&self, failed: Failed) -> Option<String> {
        let Failure { tick, expected, happened, .. } = self.failure(failed)?;
        let when = match self.failed_seeds.first().filter(|_| self.seeds > 1) {
            Some(seed) => format!("Seed {seed}, tick {tick}"),
            None => format!("Tick {tick}"),
        };
        Some(format!("{when}: expected {expected}, but {happened}"))
    }

    pub fn has_passed(&self) -> bool {
        self.refusal.is_none() && self.failures.is_empty() && self.errors.is_empty()
    }

    /// The index that a step of that run has in the scenario as it now is, unless it has changed.
    pub fn index_now(&self, index: usize, now: &Scenario) -> Option<usize> {
        locate(self.scenario.steps.get(index)?, index, now)
    }

    /// Whether a step of the scenario as it now is took part in that run.
    pub fn covers(&self, index: usize, step: &(u32, Step)) -> bool {
        self.refusal.is_none() && locate(step, index, &self.scenario).is_some()
    }
}

fn locate(step: &(u32, Step), likely: usize, within: &Scenario) -> Option<usize> {
    let is_there = within.steps.get(likely) == Some(step);
    is_there.then_some(likely).or_else(|| within.steps.iter().position(|it| it == step))
}

/// The scenarios that a thread has yet to answer. Dropping it stops the thread.
struct Job {
    pending: IndexSet<String>,
    task: Task<(String, Outcome)>,
}

impl TestRuns {
    pub fn outcome(&self, scenario: &str) -> Option<&Arc<Outcome>> {
        self.outcomes.get(scenario)
    }

    pub fn is_pending(&self, scenario: &str) -> bool {
        self.due.contains(scenario)
            || self.job.as_ref().is_some_and(|job| job.pending.contains(scenario))
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some() || !self.due.is_empty()
    }

    /// How many scenarios failed when they were last run.
    pub fn failed(&self) -> usize {
        self.outcomes.values().filter(|it| !it.has_passed()).count()
    }

    /// Has a scenario run, and so again after each edit.
    pub fn ask_for(&mut self, scenario: &str) {
        self.due.insert(scenario.to_owned());
    }

    /// How many seeds each scenario is played with.
    pub fn seeds(&self) -> u32 {
        self.seeds.count
    }

    /// Has all scenarios run again, each with so many seeds.
    pub fn set_seeds(&mut self, count: u32, project: &Project) {
        (self.seeds.count, self.job) = (count, None);
        self.outcomes.values_mut().for_each(|it| Arc::make_mut(it).is_out_of_date = true);
        self.due = project.scenarios.keys().cloned().collect();
    }

    pub fn cancel(&mut self) {
        self.job = None;
        self.due.clear();
    }

    /// Follows an edit: stops a run that it has made stale, and has what it may change run again.
    pub(in crate::editor::session) fn follow(
        &mut self,
        before: &Project,
        after: &Project,
        renames: &Renames,
    ) {
        self.rerun_changed(before, after, renames);
        self.run_for_coverage(after);
    }

    fn rerun_changed(&mut self, before: &Project, after: &Project, renames: &Renames) {
        if self.outcomes.is_empty() && !self.is_busy() {
            return;
        }
        let plays_alike = before.plays_like(after);
        if plays_alike && before.scenarios == after.scenarios {
            return;
        }
        let name_now = |name: String| renames.name(&Referent::Scenario, &name).map(str::to_owned);
        self.due.extend(self.job.take().iter().flat_map(|job| job.pending.clone()));
        self.due = take(&mut self.due).into_iter().filter_map(name_now).collect();
        for (name, mut outcome) in take(&mut self.outcomes) {
            let Some(name) = name_now(name) else { continue };
            if !plays_alike || after.scenarios.get(&name) != Some(&outcome.scenario) {
                Arc::make_mut(&mut outcome).is_out_of_date = true;
                self.due.insert(name.clone());
            }
            self.outcomes.insert(name, outcome);
        }
        self.due.sort_by_cached_key(|name| after.scenarios.get_index_of(name));
    }

    /// Takes in what the thread has found.
    fn collect(&mut self) {
        while let Some(job) = &mut self.job {
            match job.task.poll() {
                Poll::Ready(Some((name, outcome))) => {
                    self.answers += 1;
                    job.pending.shift_remove(&name);
                    self.outcomes.insert(name, Arc::new(outcome));
                    self.job.take_if(|job| job.pending.is_empty());
                }
                Poll::Ready(None) => self.job = None,
                Poll::Pending => return,
            }
        }
    }

    /// Starts the scenarios that are due, and takes in their outcomes. A drag edits in every frame,
    /// so they wait for its end.
    pub fn keep_current(&mut self, ctx: &egui::Context, doc: &Doc) {
        let (answers, starts) = (self.answers, !self.due.is_empty() && ctx.dragged_id().is_none());
        if starts {
            let due = take(&mut self.due);
            self.run(ctx, doc, due.into_iter());
            // Many seeds are long work that the user has asked for, so no frame waits for them.
            if let Some(job) = self.job.as_mut().filter(|_| self.seeds.count == 1) {
                job.task.keep_pace(ctx);
            }
        }
        self.collect();
        if self.refresh_coverage(doc) || starts || answers != self.answers {
            ctx.request_repaint();
        }
    }

    /// Checks these scenarios, and then those that were still waiting.
    pub fn run(&mut self, ctx: &egui::Context, doc: &Doc, names: impl Iterator<Item = String>) {
        let (project, waiting) = (doc.project(), self.job.take());
        let pending: IndexSet<_> = names
            .chain(waiting.iter().flat_map(|job| job.pending.clone()))
            .filter(|name| project.scenarios.contains_key(name))
            .collect();
        let (catalog, compiled, names) = (doc.catalog(), doc.compiled(), pending.clone());
        let seeds = self.seeds;
        let task = Task::start(ctx, move |outbox| {
            let playable = Playable::new(&compiled.play_export(), &project, &catalog)
                .map(Playable::for_coverage);
            let checker = Checker { project, playable, compiled, seeds, outbox };
            names.into_iter().map_while(|name| checker.check(name)).for_each(|it| outbox.send(it));
        });
        self.job = Some(Job { pending, task }).filter(|job| !job.pending.is_empty());
    }
}

struct Checker<'a> {
    project: Arc<Project>,
    playable: Result<Playable, LoadError>,
    compiled: Arc<Compiled>,
    seeds: Seeds,
    outbox: &'a Outbox<(String, Outcome)>,
}

impl Checker<'_> {
    /// Returns nothing once it is cancelled.
    fn check(&self, name: String) -> Option<(String, Outcome)> {
        let scenario = self.project.scenarios.get(&name)?.clone();
        let mut outcome = Outcome { scenario, seeds: self.seeds.count, ..Outcome::default() };
        if let Err(error) = self.play(&name, &mut outcome) {
            outcome.refusal = Some(error.to_string());
        }
        let faulty = self.add_errors(&name, &mut outcome);
        if let Some(mut comparison) = self.compare(&name, &outcome) {
            // Accepting a run must not paper over a typing error.
            comparison.mended.retain(|index, _| !faulty.contains(index));
            outcome.comparison = Arc::new(comparison);
        }
        (!self.outbox.is_cancelled()).then_some((name, outcome))
    }

    fn play(&self, name: &str, outcome: &mut Outcome) -> Result<(), LoadError> {
        let (playable, tracker) =
            (self.playable.as_ref().map_err(Clone::clone)?, Tracker::default());
        let observe = |events: Vec<TraceEvent>| {
            if outcome.events.len() < KEPT_EVENTS {
                outcome.events.extend(events.into_iter().map(|it| (it.event, it.name)));
            }
            if self.outbox.is_cancelled() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let Verdict { checked, failed_seeds, failures } =
            Verdict::of(playable, name, self.seeds, Some(&tracker), observe)?;
        (outcome.checked, outcome.failed_seeds, outcome.reached) =
            (checked, failed_seeds, tracker.reached());
        for failure in failures {
            match failure.step {
                Some(step) => drop(outcome.failures.insert(step, failure)),
                None => outcome.errors.push(failure),
            }
        }
        Ok(())
    }

    fn compare(&self, name: &str, outcome: &Outcome) -> Option<Comparison> {
        let (playable, seed) = (self.playable.as_ref().ok()?, *outcome.failed_seeds.first()?);
        let failures = outcome.all_failed().into_iter().filter_map(|it| outcome.failure(it));
        let failures: Vec<_> = failures.cloned().collect();
        Comparison::of(playable, name, seed, &failures, || self.outbox.is_cancelled())
    }

    /// As on the command line, what has an error fails whatever the run made of it. Returns the
    /// indices of such steps.
    fn add_errors(&self, name: &str, outcome: &mut Outcome) -> HashSet<usize> {
        let (asset, mut faulty) = (Asset::Scenario(name.to_owned()), HashSet::new());
        let problems = self.compiled.problems().iter();
        for error in problems.filter(|it| it.is_error() && it.place.asset == asset) {
            let (index, happened) = (step_at(&error.place), error.message.clone());
            match index.and_then(|it| Some((it, outcome.scenario.steps.get(it)?))) {
                Some((index, (tick, step))) => {
                    let (tick, expected) = (*tick, step.purpose());
                    let failure =
                        Failure { tick, found_at: tick, step: Some(index), expected, happened };
                    outcome.failures.insert(index, failure);
                    faulty.insert(index);
                }
                None => outcome.refusal = Some(happened),
            }
        }
        faulty
    }
}
