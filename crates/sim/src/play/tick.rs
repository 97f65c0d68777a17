//! The order of things within one tick.

use std::time::Duration;

use gatewright_model::scenario::Step;
use gatewright_runtime::{Host, Object};

use super::instance::{Command, Instance};
use super::performance::Aftermath;
use super::retry::Firing;
use super::trace::Happening;
use super::{Play, TraceEvent, runner};
use crate::EventKind;

/// What one tick gave.
#[derive(Default)]
pub(crate) struct Ticked {
    pub events: Vec<TraceEvent>,
    /// The position of each input that could not be carried out, and why.
    pub refusals: Vec<(usize, String)>,
}

/// What is kept of the part of a tick that comes before its inputs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    /// How many objects had been removed by then.
    departed: usize,
}

impl Play {
    /// Runs the next tick, of which the first is tick 0. Expectations among the inputs are ignored,
    /// and an input that cannot be carried out gives an error event.
    pub fn step(&mut self, inputs: &[Step]) -> Vec<TraceEvent> {
        self.run_tick(inputs).events
    }

    pub(crate) fn next_tick(&self) -> u32 {
        self.tick.map_or(0, |tick| tick.saturating_add(1))
    }

    pub(crate) fn run_tick<'a>(&mut self, inputs: impl IntoIterator<Item = &'a Step>) -> Ticked {
        self.tick = Some(self.next_tick());
        let mut events = std::mem::take(&mut self.untold);
        let opening = self.opening.take();
        let opening = opening.unwrap_or_else(|| self.open_tick(self.tick > Some(0), &mut events));
        let refusals = self.apply_all(inputs, &mut events);
        self.stop_fallen(&mut events);
        if self.tick > Some(0) {
            self.sense_areas(&mut events);
        }
        self.now.host.forget_departed(opening.departed);
        self.each_runner(&mut events, Self::take_turn);
        // An object that a later one has switched on starts in this tick too.
        self.each_runner(&mut events, Self::start_if_due);
        let host = &self.now.host;
        self.runners.retain(|it| !it.is_dismissed && host.exists(it.instance.owner()));
        self.tracker.iter().for_each(|tracker| tracker.note_events(&events));
        Ticked { events, refusals }
    }

    /// The time between two ticks passes before the inputs, so that what they start lasts in full.
    fn open_tick(&mut self, has_time_passed: bool, events: &mut Vec<TraceEvent>) -> Opening {
        self.starts.clear();
        self.signals.advance();
        self.spawner.start_tick(&self.now.host);
        self.motion.forget_removed(&self.now.host);
        self.flashes.pass(self.setup.tick_length());
        let opening = Opening { departed: self.now.host.departed.len() };
        let time = if has_time_passed { self.setup.tick_length() } else { Duration::ZERO };
        self.creatures.move_on(&mut self.now.host, time);
        self.tick_arena(time, events);
        opening
    }

    /// A recording makes a hit or call by hand an input of the next tick. So while a timeline
    /// listens, that tick is opened first, and the timers and signals that follow are those of the test.
    pub(super) fn before_input_by_hand(&mut self) -> Vec<TraceEvent> {
        let mut events = Vec::new();
        if self.journal.is_some() && self.opening.is_none() {
            self.opening = Some(self.open_tick(true, &mut events));
        }
        events
    }

    /// Answers the position of each input that could not be carried out, and why.
    pub(super) fn apply_all<'a>(
        &mut self,
        inputs: impl IntoIterator<Item = &'a Step>,
        events: &mut Vec<TraceEvent>,
    ) -> Vec<(usize, String)> {
        let mut refusals = Vec::new();
        for (position, input) in inputs.into_iter().enumerate() {
            if let Err(cause) = self.apply(input, events) {
                let error = Happening::new(EventKind::Error, format!("{input}: {cause}"));
                events.push(error.by_nobody(self.tick));
                refusals.push((position, cause));
            }
        }
        refusals
    }

    /// Goes through the runners, those that are spawned on the way included.
    fn each_runner(
        &mut self,
        events: &mut Vec<TraceEvent>,
        act: fn(&mut Self, usize, &mut Vec<TraceEvent>) -> bool,
    ) {
        let mut index = 0;
        while index < self.runners.len() {
            if act(self, index, events) {
                self.stop_fallen(events);
            }
            index += 1;
        }
    }

    fn take_turn(&mut self, index: usize, events: &mut Vec<TraceEvent>) -> bool {
        if self.runners[index].is_awake && self.is_ticked(index) {
            self.drive(index, Command::Tick, events)
        } else {
            self.start_if_due(index, events)
        }
    }

    /// Tick 0 only starts the machines.
    fn is_ticked(&self, index: usize) -> bool {
        match self.runners[index].instance {
            Instance::Machine(_) => true,
            Instance::InArena(_) => false,
            _ => self.tick > Some(0),
        }
    }

    /// One start a tick keeps an object that switches itself off and on from going round for ever.
    fn start_if_due(&mut self, index: usize, events: &mut Vec<TraceEvent>) -> bool {
        let runner = &self.runners[index];
        let is_idle = !runner.is_awake && runner.started_on != self.tick;
        if !is_idle || !self.is_ticked(index) || !runner.should_run(&self.now.host) {
            return false;
        }
        self.runners[index].started_on = self.tick;
        self.drive(index, Command::Start, events)
    }

    /// Stops what runs on the objects that are gone or off. Its last actions may fell more.
    pub(super) fn stop_fallen(&mut self, events: &mut Vec<TraceEvent>) {
        let mut more_may_have_fallen = true;
        while std::mem::take(&mut more_may_have_fallen) {
            more_may_have_fallen = self.clear_arena(events);
            for index in 0..self.runners.len() {
                let runner = &self.runners[index];
                if runner.is_awake && !runner.should_run(&self.now.host) {
                    more_may_have_fallen |= self.drive(index, Command::Stop, events);
                }
            }
        }
        self.fill_arena();
    }

    /// Answers whether an object was removed or switched. The calls that actions make are left waiting.
    pub(super) fn command(
        &mut self,
        index: usize,
        command: Command,
        events: &mut Vec<TraceEvent>,
    ) -> bool {
        let mut runners = std::mem::take(&mut self.runners);
        let runner = &mut runners[index];
        runner.aim(&self.now.host);
        runner.is_awake = !matches!(command, Command::Stop);

        let (owner, tick_length) = (runner.instance.owner(), self.setup.tick_length());
        let ((), Aftermath { happenings, starts, upheaval }) =
            self.perform(runner.asset.name(), &mut runner.shows, |program, stage, observe| {
                runner.instance.obey(command, program, stage, tick_length, |it| observe(owner, it));
            });
        runner.shows.sweep();

        let told = events.len();
        events.extend(happenings.into_iter().map(|(_, it)| it.by(runner, self.tick)));
        runner.last_firing = Firing::among(&events[told..]).or(runner.last_firing.take());
        self.starts.extend(starts.of(&runner.asset));
        self.runners = runners;
        self.welcome(&upheaval.spawned);
        upheaval.may_have_felled
    }

    /// Gives spawned copies what they run.
    pub(super) fn welcome(&mut self, spawned: &[Object]) {
        for object in spawned {
            self.now.point_name_at(*object);
            self.runners.extend(runner::recruit(*object, &self.now, self.setup.seed));
        }
        if !spawned.is_empty() {
            self.fill_arena();
        }
    }
}
