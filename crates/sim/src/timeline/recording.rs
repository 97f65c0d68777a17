//! Turns a run into a scenario.
//!
//! Its inputs are played again from the start. That shows whether they repeat the run, and as the
//! expectations are taken from the replay, the scenario passes even if they do not.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use gatewright_model::scenario::{MAX_TICKS, Scenario, Step};
use gatewright_runtime::LoadError;
use indexmap::IndexSet;

use super::observations::Observations;
use super::{Candidate, Strictness, Timeline, Topic, difference};
use crate::{EventKind, Play, TraceEvent};

/// Stands for the events of a tick, whatever their order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Digest {
    own: u64,
    /// Of those caused by hand after it, which a scenario has in the next tick.
    by_hand: u64,
}

impl Digest {
    pub fn of(events: &[TraceEvent]) -> Self {
        let hash = |it: &TraceEvent| {
            let mut hasher = DefaultHasher::new();
            (&it.object, it.event, &it.name).hash(&mut hasher);
            hasher.finish()
        };
        let is_remark = |it: &TraceEvent| matches!(it.event, EventKind::Debug | EventKind::Warning);
        let told = events.iter().filter(|it| !it.object.is_empty() && !is_remark(it));
        Self { own: told.map(hash).fold(0, u64::wrapping_add), by_hand: 0 }
    }

    pub fn add_by_hand(&mut self, events: &[TraceEvent]) {
        self.by_hand = self.by_hand.wrapping_add(Self::of(events).own);
    }
}

/// A run on its way to being a scenario.
#[derive(Debug)]
pub struct Recording {
    pub candidates: Vec<Candidate>,
    /// With the inputs that have been played.
    scenario: Scenario,
    waiting: VecDeque<(u32, Step)>,
    replay: Play,
    original: Play,
    digests: Vec<Digest>,
    caveats: IndexSet<String>,
    first_difference: Option<u32>,
    observations: Observations,
    strictness: Strictness,
    /// The last tick of the test, which waits for the windows of its events to close.
    length: u32,
}

impl Timeline {
    /// Starts to record the run up to its present tick.
    ///
    /// # Errors
    /// If it is too long for a scenario, or its scene is gone.
    pub fn record(&self, play: &Play) -> Result<Recording, LoadError> {
        let tick = play.tick().unwrap_or(0);
        let by_hand = self.by_hand.steps.iter().filter(|(at, _)| *at <= tick);
        let mut inputs: Vec<_> = by_hand.map(|(at, step)| (at + 1, step.clone())).collect();
        let ticks = inputs.last().map_or(tick, |(at, _)| tick.max(*at));
        let mut scenario = Scenario { ticks, ..Scenario::default() };
        if scenario.ticks > MAX_TICKS {
            let cause = scenario.length_fault().unwrap_or_default();
            return Err(LoadError::Invalid { place: "the run".to_owned(), cause });
        }
        let scripted = self.scenario.iter().flat_map(|it| &it.steps);
        let is_input = |(at, step): &&(u32, Step)| *at <= scenario.ticks && !step.is_expectation();
        inputs.extend(scripted.filter(is_input).cloned());
        inputs.sort_by_key(|(at, _)| *at);

        let setup = play.setup.clone();
        scenario.scene = setup.scene.clone().unwrap_or_default();
        (scenario.seed, scenario.ticks_per_second) = (setup.seed, setup.ticks_per_second);
        let caveats = self.by_hand.caveats.iter().map(|(_, caveat)| (*caveat).to_owned());
        let observations = Observations::new(ticks, setup.ticks_per_second);
        Ok(Recording {
            candidates: Vec::new(),
            scenario,
            waiting: inputs.into(),
            replay: Play::start(&play.playable, setup)?,
            original: play.clone(),
            digests: self.digests.iter().take(tick as usize + 1).copied().collect(),
            caveats: caveats.collect(),
            first_difference: None,
            observations,
            strictness: Strictness::default(),
            length: ticks,
        })
    }
}

impl Recording {
    pub fn is_done(&self) -> bool {
        self.replay.tick() >= Some(self.observations.horizon())
    }

    /// The tick that the replay has reached, and the last of the run. It plays a little further, to
    /// see what is about to happen.
    pub fn progress(&self) -> (u32, u32) {
        (self.replay.tick().unwrap_or(0).min(self.scenario.ticks), self.scenario.ticks)
    }

    /// Plays at most so many ticks.
    pub fn advance(&mut self, ticks: u32) {
        for _ in 0..ticks {
            if self.is_done() {
                return;
            }
            let tick = self.replay.next_tick();
            let events = self.play_tick(tick);
            let is_compared = self.first_difference.is_none() && tick <= self.scenario.ticks;
            if is_compared && !self.is_alike(tick, &events) {
                self.first_difference = Some(tick);
            }
            self.observations.take(&self.replay, &events);
            if self.is_done() {
                self.offer_candidates();
            }
        }
    }

    /// An input that is refused is left out, as it would fail the scenario.
    fn play_tick(&mut self, tick: u32) -> Vec<TraceEvent> {
        let due = self.waiting.partition_point(|(at, _)| *at <= tick);
        let mut inputs: Vec<_> = self.waiting.drain(..due).collect();
        let ticked = self.replay.run_tick(inputs.iter().map(|(_, step)| step));
        ticked.run_errors().for_each(|error| self.observations.take_error(error));
        for refusal in ticked.refusals.into_iter().rev() {
            inputs.remove(refusal.position);
            self.caveats.insert(format!("An input is left out, as {}.", refusal.cause));
        }
        self.scenario.steps.extend(inputs);
        ticked.events
    }

    fn is_alike(&self, tick: u32, events: &[TraceEvent]) -> bool {
        let Some(digest) = self.digests.get(tick as usize) else { return true };
        let before = tick.checked_sub(1).map_or(0, |it| self.digests[it as usize].by_hand);
        let has_same_events = Digest::of(events).own == digest.own.wrapping_add(before);
        has_same_events && (tick < self.scenario.ticks || self.has_same_values())
    }

    fn has_same_values(&self) -> bool {
        let Self { replay, original, .. } = self;
        let (steps, is_complete) = difference::steps_between(&replay.now.host, original.scene());
        let mut variables = original.playable.project.variables.keys();
        steps.is_empty()
            && is_complete
            && variables.all(|it| replay.variable(it) == original.variable(it))
            && original.own_values().eq(replay.own_values())
    }

    pub fn strictness(&self) -> Strictness {
        self.strictness
    }

    /// Makes the candidates anew. A topic of which any were chosen is chosen in full.
    pub fn set_strictness(&mut self, strictness: Strictness) {
        let is_chosen = |topic| self.candidates.iter().any(|it| it.topic == topic && it.is_chosen);
        let chosen = Topic::ALL.map(is_chosen);
        self.strictness = strictness;
        self.offer_candidates();
        self.candidates.iter_mut().for_each(|it| it.is_chosen = chosen[it.topic as usize]);
    }

    fn offer_candidates(&mut self) {
        (self.length, self.candidates) = self.observations.candidates(self.strictness);
    }

    /// Whether there were more events than are offered.
    pub fn is_cut_short(&self) -> bool {
        self.observations.is_cut_short()
    }

    /// If the scenario does not repeat the run: the tick at which that shows, and what may be why.
    pub fn difference(&self) -> Option<(u32, Vec<&str>)> {
        Some((self.first_difference?, self.caveats.iter().map(String::as_str).collect()))
    }

    /// With the chosen expectations.
    pub fn scenario(&self) -> Scenario {
        let mut scenario = Scenario { ticks: self.length, ..self.scenario.clone() };
        let chosen = self.candidates.iter().filter(|it| it.is_chosen);
        scenario.steps.extend(chosen.map(|it| (it.tick, it.step.clone())));
        scenario.steps.sort_by_key(|(tick, _)| *tick);
        scenario
    }
}
