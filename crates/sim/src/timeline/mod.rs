//! The past of a run: what happened in it, and the way back to any of its ticks.
//!
//! A run is deterministic, so only every [`KEYFRAME_SPACING`]th tick is kept, and those between are
//! played again.

mod breakpoints;
mod by_hand;
mod difference;
mod keyframes;
mod lanes;
mod observations;
mod plots;
mod recorded;
mod recording;

use std::sync::Arc;

pub use breakpoints::Breakpoints;
use by_hand::ByHand;
use gatewright_model::scenario::{Scenario, Step};
pub use keyframes::{KEYFRAME_SPACING, NEAR_SPACING};
use keyframes::{Keyframes, Moment};
pub use lanes::{Bar, Lane, Lanes, Mark};
pub use observations::{Candidate, Strictness, Topic};
pub use plots::{Plot, Probe};
use recorded::Feed;
pub use recorded::SharedReel;
use recording::Digest;
pub use recording::Recording;

use crate::play::RecordedOp;
use crate::{Failure, Play, ScenarioRun, TraceEvent};

/// Follows one run from before its first tick. All that changes the run has to go through it.
#[derive(Debug, Default)]
pub struct Timeline {
    keyframes: Keyframes,
    scenario: Option<Arc<Scenario>>,
    /// Where the scenario stands at the present tick, until it is over.
    script: Option<ScenarioRun>,
    /// The tick of each of its failures.
    failures: Vec<u32>,
    by_hand: ByHand,
    lanes: Lanes,
    plots: Vec<Plot>,
    /// One for each tick of a mock run.
    digests: Vec<Digest>,
    start: u32,
    end: u32,
    feed: Option<Feed>,
}

impl Timeline {
    /// For a run that this scenario feeds, if any.
    pub fn new(scenario: Option<Arc<Scenario>>) -> Self {
        Self { script: scenario.clone().map(ScenarioRun::new), scenario, ..Self::default() }
    }

    /// For a run that has had its tick 0 elsewhere.
    pub fn starting_with(play: &Play) -> Self {
        let mut timeline = Self { digests: vec![Digest::default()], ..Self::default() };
        timeline.take_edit(0, play);
        timeline.by_hand = ByHand::resumed();
        timeline
    }

    /// The first tick that it has, which only in a recording may be another than 0.
    pub fn start(&self) -> u32 {
        self.start
    }

    /// The last tick that has been played.
    pub fn end(&self) -> u32 {
        self.end
    }

    /// Whether the scenario has ticks left.
    pub fn is_scripted(&self) -> bool {
        self.script.is_some()
    }

    /// The tick of each failure of the scenario.
    pub fn failures(&self) -> &[u32] {
        &self.failures
    }

    pub fn lanes(&self) -> &Lanes {
        &self.lanes
    }

    /// What was done by hand, each with the tick after which it was done.
    pub fn inputs(&self) -> &[(u32, Step)] {
        &self.by_hand.steps
    }

    /// Runs the next tick. What came after the run's present tick is forgotten.
    pub fn step(&mut self, play: &mut Play) -> (Vec<TraceEvent>, Vec<Failure>) {
        self.go_on_from(play);
        let (events, failures) = keyframes::advance(play, &mut self.script);
        let tick = play.tick().unwrap_or(0);
        self.failures.extend(failures.iter().map(|_| tick));
        self.digests.push(Digest::of(&events));
        self.end = tick;
        self.lanes.follow(play, &events, tick == 0);
        self.plots.iter_mut().for_each(|plot| plot.sample(play));
        self.by_hand.close();
        self.keyframes.offer(play, &self.script);
        (events, failures)
    }

    /// Changes the run between two ticks. What came after its present tick is forgotten.
    pub fn change<T>(&mut self, play: &mut Play, change: impl FnOnce(&mut Play) -> T) -> T {
        let Some(tick) = play.tick() else { return change(play) };
        self.go_on_from(play);
        play.journal = Some(Vec::new());
        let answer = change(play);
        let deeds = play.journal.take().unwrap_or_default();
        if self.keyframes.has_logic_of(play) {
            self.take_deeds(tick, play, &deeds);
        } else {
            self.take_edit(tick, play);
        }
        self.plots.iter_mut().for_each(|plot| plot.sample(play));
        answer
    }

    fn take_deeds(&mut self, tick: u32, play: &Play, deeds: &[RecordedOp]) {
        self.keyframes.amend(play, &self.script, deeds);
        for op in deeds {
            self.by_hand.take(tick, op);
            if let RecordedOp::Act(_, events) = op {
                if let Some(digest) = self.digests.last_mut() {
                    digest.add_by_hand(events);
                }
                self.lanes.follow(play, events, false);
            }
        }
    }

    fn take_edit(&mut self, tick: u32, play: &Play) {
        self.keyframes.keep(play, &self.script);
        self.by_hand.take_edit(tick);
        self.lanes.follow(play, &[], true);
    }

    /// The run as it was at a tick, with what was done to it before the next.
    pub fn seek(&mut self, tick: u32) -> Option<Play> {
        let mut reached = None;
        loop {
            let play = self.approach(tick)?;
            // A game may have pushed the tick out of its reel meanwhile.
            let is_stuck = std::mem::replace(&mut reached, play.tick()) == play.tick();
            if is_stuck || play.tick() >= Some(self.nearest(tick)) {
                return Some(play);
            }
        }
    }

    /// A seek that plays at most [`NEAR_SPACING`] ticks, and so may stop short. Asked again, it gets
    /// further.
    pub fn approach(&mut self, tick: u32) -> Option<Play> {
        let reel = self.feed.as_ref().map(|it| &it.reel);
        let Moment { play, script } = self.keyframes.approach(self.nearest(tick), reel)?;
        self.script = script;
        self.by_hand.close();
        Some(play)
    }

    fn go_on_from(&mut self, play: &Play) {
        let Some(tick) = play.tick() else { return };
        if tick < self.end() {
            self.keyframes.forget_after(tick);
            self.failures.retain(|it| *it <= tick);
            self.by_hand.forget_after(tick);
            self.lanes.forget_after(tick);
            self.plots.iter_mut().for_each(|plot| plot.forget_after(tick));
            self.digests.truncate(tick as usize + 1);
            self.end = tick;
        }
        // A past moment may have been given the logic of today.
        if !self.keyframes.has_logic_of(play) {
            self.take_edit(tick, play);
        }
    }

    pub fn plots(&self) -> &[Plot] {
        &self.plots
    }

    /// Plots these values. New ones lack their past until [`Self::fill_plots`] has found it.
    pub fn plot(&mut self, probes: &[Probe]) {
        self.plots.retain(|plot| probes.contains(&plot.probe));
        for probe in probes {
            if self.plots.iter().all(|plot| plot.probe != *probe) {
                self.plots.push(Plot::new(probe.clone(), self.start));
            }
        }
    }

    /// Plays a short stretch of the past again, for the plots that lack it. Returns whether any did.
    pub fn fill_plots(&mut self) -> bool {
        let firsts_lacking = self.plots.iter().map(Plot::next_tick);
        let Some(from) = firsts_lacking.min().filter(|it| *it <= self.end) else { return false };
        let to = self.end.min(from.saturating_add(KEYFRAME_SPACING - 1));
        let (plots, reel) = (&mut self.plots, self.feed.as_ref().map(|it| &it.reel));
        let sample = |play: &Play| plots.iter_mut().for_each(|plot| plot.extend(play, from));
        let has_played = self.keyframes.replay((from, to), reel, sample).is_some();
        self.plots.iter_mut().for_each(|plot| plot.skip(from, to));
        has_played
    }
}

/// Drops what comes after a tick from a list that is in the order of ticks.
fn cut_after<T>(items: &mut Vec<T>, tick: u32, tick_of: impl Fn(&T) -> u32) {
    items.truncate(items.partition_point(|it| tick_of(it) <= tick));
}
