//! The order of things within one tick.

use std::cell::RefCell;

use gatewright_model::scenario::Step;
use gatewright_runtime::{Event, Host, Stage};

use super::instance::{Command, Instance};
use super::trace::Happening;
use super::world::{Upheaval, World};
use super::{Play, TraceEvent, runner};
use crate::{EventKind, Preview};

/// What one tick gave.
#[derive(Default)]
pub(crate) struct Ticked {
    pub events: Vec<TraceEvent>,
    /// The position of each input that could not be carried out, and why.
    pub refusals: Vec<(usize, String)>,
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
        self.signals.advance();
        self.spawner.start_tick(&self.now.host);
        self.motion.forget_removed(&self.now.host);
        self.flashes.pass(self.setup.tick_length());

        let Ticked { mut events, refusals } = self.apply_all(inputs);
        self.stop_fallen(&mut events);
        self.each_runner(&mut events, Self::take_turn);
        // An object that a later one has switched on starts in this tick too.
        self.each_runner(&mut events, Self::start_if_due);
        let host = &self.now.host;
        self.runners.retain(|it| !it.is_dismissed && host.exists(it.instance.owner()));
        Ticked { events, refusals }
    }

    fn apply_all<'a>(&mut self, inputs: impl IntoIterator<Item = &'a Step>) -> Ticked {
        let (mut events, mut refusals) = (std::mem::take(&mut self.untold), Vec::new());
        for (position, input) in inputs.into_iter().enumerate() {
            if let Err(cause) = self.apply(input, &mut events) {
                let error = Happening::new(EventKind::Error, format!("{input}: {cause}"));
                events.push(error.by_nobody(self.tick));
                refusals.push((position, cause));
            }
        }
        Ticked { events, refusals }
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
        self.tick > Some(0) || matches!(self.runners[index].instance, Instance::Machine(_))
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
            for index in 0..self.runners.len() {
                let runner = &self.runners[index];
                if runner.is_awake && !runner.should_run(&self.now.host) {
                    more_may_have_fallen |= self.drive(index, Command::Stop, events);
                }
            }
        }
    }

    /// Answers whether an object was removed or switched. The calls that actions make are left waiting.
    pub(super) fn command(
        &mut self,
        index: usize,
        command: Command,
        events: &mut Vec<TraceEvent>,
    ) -> bool {
        let Self { now, project, setup, signals, runners, spawner, motion, flashes, tick, .. } =
            self;
        let Preview { host, export, program, variables } = now;
        let runner = &mut runners[index];
        runner.aim(host);
        runner.is_awake = !matches!(command, Command::Stop);

        let names = host.names.clone();
        let name_text =
            |name| program.name_text(name).or_else(|| names.get(&name).map(String::as_str));
        let (happenings, upheaval) = (&RefCell::new(Vec::new()), Upheaval::default());
        let observe = |event: Event<'_>| {
            happenings.borrow_mut().extend(Happening::of(
                event,
                runner.asset.name(),
                export,
                name_text,
            ));
        };
        let (shows, tick_length) = (&mut runner.shows, setup.tick_length());
        let mut world = World {
            host,
            program,
            project,
            spawner,
            motion,
            shows,
            flashes,
            tick_length,
            happenings,
            upheaval,
        };
        let stage = &mut Stage::new(&mut world, variables, signals);
        runner.instance.obey(command, program, stage, tick_length, observe);
        let Upheaval { spawned, may_have_felled } = world.upheaval;
        runner.shows.sweep();

        events.extend(happenings.take().into_iter().map(|it| it.by(runner, *tick)));
        for object in spawned {
            now.point_name_at(object);
            runners.extend(runner::recruit(object, now, setup.seed));
        }
        may_have_felled
    }
}
