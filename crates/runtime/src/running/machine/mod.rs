//! State machines: starting, ticking and looking at them.
//!
//! ```
//! use std::time::Duration;
//!
//! use gatewright_runtime::{Actor, Event, Export, Host, Object, Program, Signals, Stage};
//!
//! struct World;
//! impl Host for World { type Property = (); }
//! impl Actor for World { type Effect = (); }
//!
//! let export = Export::from_ron(r#"Export(version: 1, machines: [(
//!     name: "Door",
//!     initial: "Open",
//!     states: [
//!         (
//!             name: "Open",
//!             actions: [(step: Wait(Float(1.0)))],
//!             transitions: [(to: "Shut", check: OnStateFinished)],
//!         ),
//!         (name: "Shut"),
//!     ],
//! )])"#)?;
//! let program = Program::bind(&export, |_| None, |_| None)?;
//! let machine = program.machine("Door").ok_or("no such machine")?;
//! let mut door = program.instance(machine, Object(7), 1, 7);
//!
//! let (mut world, mut variables, mut signals) = (World, program.variables(), Signals::default());
//! let mut stage = Stage::new(&mut world, &mut variables, &mut signals);
//! let mut entered = Vec::new();
//! let mut observe = |event: Event<'_>| {
//!     if let Event::Enter(path) = event {
//!         entered.push(path.to_owned());
//!     }
//! };
//! program.start(&mut door, &mut stage, &mut observe);
//! for _ in 0..10 {
//!     stage.signals.advance();
//!     program.tick(&mut door, &mut stage, Duration::from_millis(100), &mut observe);
//! }
//! assert_eq!(entered, ["Open", "Shut"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod candidates;
pub(crate) mod chart;
mod driver;
mod instance;
mod look;
mod rounds;
mod route;
mod saved;
mod schedule;
mod standing;
mod tick;

use std::time::Duration;

use chart::Chart;
use driver::Driver;
pub use instance::MachineInstance;
pub use look::{ActiveState, Verdict};
use schedule::{Clock, Schedule};
use standing::MachineRun;
use tick::Probed;

use crate::arena::Fault;
use crate::binding::handle::Handle;
use crate::binding::program::Bound;
use crate::evaluation::code::{FAIL, Label};
use crate::evaluation::probes::Probes;
use crate::evaluation::scratch::Scratch;
pub use crate::running::act::{Actor, EffectCall, EffectStop, Event, Progress, Refusal, Stage};
use crate::running::act::{CompiledScript, Memory, Observer, Script};
pub use crate::running::signal::{Signal, Signals};
use crate::running::signal_index::NameFilter;
use crate::values::time::{self, Nanos};
use crate::{Instance, Object, Program};

/// A machine of one [`Program`]. It means nothing to any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MachineId(Handle);

/// The instance runs no machine that has a state with this path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the machine has no state \"{path}\"")]
#[non_exhaustive]
pub struct NoSuchState {
    /// The path that was asked for.
    pub path: String,
}

impl NoSuchState {
    pub(crate) fn new(path: &str) -> Self {
        Self { path: path.to_owned() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Machine<P> {
    pub chart: Chart,
    pub compiled: CompiledScript<P>,
    /// By innermost state.
    schedules: Vec<Option<Schedule>>,
    /// The same for each state that only decides by probes, with the signals that it depends on.
    probes: Vec<Option<(Probes<P>, NameFilter)>>,
}

impl<P: Copy> Machine<P> {
    pub fn new(chart: Chart, script: Script, bound: &Bound<P>) -> Self {
        let (schedules, chains) = schedule::schedules(&chart, &script);
        let compiled = CompiledScript::new(script, &chains, bound);
        let probes = schedules.iter().zip(&chart.states).map(|(schedule, state)| {
            let only_decides = state.parent == chart::ROOT
                && !chart.has_regions
                && schedule::finishes_at_once(state);
            let schedule =
                schedule.as_ref().filter(|_| only_decides && compiled.script.watches.is_empty())?;
            let [part] = &schedule.parts[..] else { return None };
            let is_plain =
                part.clock == Clock::Innermost && part.awaits.is_none() && part.draws.is_none();
            Some((compiled.probes_of(part.chain).filter(|_| is_plain)?, schedule.filter))
        });
        let mut probes: Vec<_> = probes.collect();
        probes.truncate(probes.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        Self { chart, compiled, schedules, probes }
    }

    /// Has it try each transition by itself, as reporting rows needs.
    pub fn drop_schedules(&mut self) {
        (self.schedules, self.probes) = Default::default();
    }
}

impl<P: Copy, E: Copy> Program<P, E> {
    /// Looks a machine up by name.
    pub fn machine(&self, name: &str) -> Option<MachineId> {
        self.machines.named(name).next().map(MachineId)
    }

    /// An instance that has not started. Give each its own `id`, so that their draws differ.
    pub fn instance(
        &self,
        machine: MachineId,
        owner: Object,
        seed: u64,
        id: u64,
    ) -> MachineInstance {
        let memory = Memory::new(owner, Instance::new(seed, id));
        MachineInstance { machine, memory, standing: MachineRun::default() }
    }

    /// Enters the first states, unless the instance is running, and offers them this tick's signals.
    /// One that was stopped starts afresh.
    pub fn start<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut MachineInstance,
        stage: &mut Stage<'_, H>,
        mut observe: impl FnMut(Event<'_>),
    ) {
        if !instance.is_running() {
            self.drive(instance, stage, &mut observe, |driver| driver.start(chart::ROOT));
        }
    }

    /// Sends an instance to a state by its path, whatever the guards say. Only the states that are in
    /// its way are left, and one that is active is entered again. An instance that is not running
    /// starts there.
    ///
    /// # Errors
    /// If its machine has no such state.
    pub fn go_to<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut MachineInstance,
        stage: &mut Stage<'_, H>,
        path: &str,
        mut observe: impl FnMut(Event<'_>),
    ) -> Result<(), NoSuchState> {
        let target = self.find_state(instance, path)?;
        self.drive(instance, stage, &mut observe, |driver| driver.go_to(target));
        Ok(())
    }

    pub(crate) fn find_state(
        &self,
        instance: &MachineInstance,
        path: &str,
    ) -> Result<usize, NoSuchState> {
        self.machine_of(instance)
            .and_then(|it| it.chart.find(path))
            .ok_or_else(|| NoSuchState::new(path))
    }

    /// Runs the active states' actions, and fires at most one transition in each region, and one more
    /// for each signal.
    #[inline]
    pub fn tick<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut MachineInstance,
        stage: &mut Stage<'_, H>,
        elapsed: Duration,
        mut observe: impl FnMut(Event<'_>),
    ) {
        self.tick_machine(instance, stage, None, time::nanos(elapsed), &mut observe);
    }

    /// Ticks each instance of a fleet, and tells `observe` the index of the one that an event is of.
    ///
    /// The events and their order are those of a loop over [`Program::tick`].
    pub fn tick_batch<H: Actor<Property = P, Effect = E>>(
        &self,
        fleet: &mut [MachineInstance],
        stage: &mut Stage<'_, H>,
        elapsed: Duration,
        mut observe: impl FnMut(usize, Event<'_>),
    ) {
        let elapsed = time::nanos(elapsed);
        Scratch::with(|scratch| {
            for (index, instance) in fleet.iter_mut().enumerate() {
                self.tick_machine(instance, stage, Some(scratch), elapsed, &mut |event| {
                    observe(index, event)
                });
            }
        });
    }

    /// Leaves the active states, inner first. Until it is started again, ticks do nothing.
    pub fn stop<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut MachineInstance,
        stage: &mut Stage<'_, H>,
        mut observe: impl FnMut(Event<'_>),
    ) {
        self.drive(instance, stage, &mut observe, |driver| driver.stop());
    }

    /// Without a scratch, it takes the thread's if it needs one.
    #[inline(always)]
    pub(crate) fn tick_machine<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut MachineInstance,
        stage: &mut Stage<'_, H>,
        scratch: Option<&mut Scratch>,
        elapsed: Nanos,
        observe: &mut Observer<'_>,
    ) {
        let Some(machine) = self.machines.get(instance.machine.0) else {
            return observe(Event::Fault(Fault::OtherProgram));
        };
        match (machine.probe(instance, stage, elapsed), scratch) {
            (Probed::Aged(Some(FAIL)), _) => {}
            (Probed::Aged(outcome), _) => {
                self.tick_on(instance, stage, (elapsed, outcome), observe)
            }
            (Probed::NotAtAll, Some(scratch)) => {
                self.tick_in_full((machine, instance), stage, scratch, elapsed, observe)
            }
            (Probed::NotAtAll, None) => {
                Scratch::with(
                    #[inline(always)]
                    |scratch| {
                        self.tick_in_full((machine, instance), stage, scratch, elapsed, observe)
                    },
                );
            }
        }
    }

    #[inline(never)]
    fn tick_in_full<H: Actor<Property = P, Effect = E>>(
        &self,
        (machine, instance): (&Machine<P>, &mut MachineInstance),
        stage: &mut Stage<'_, H>,
        scratch: &mut Scratch,
        elapsed: Nanos,
        observe: &mut Observer<'_>,
    ) {
        let MachineInstance { memory, standing, .. } = instance;
        let runner = self.runner((&machine.compiled, memory), stage, scratch, observe);
        Driver { chart: &machine.chart, standing, runner }.tick(elapsed, &machine.schedules);
    }

    #[inline(never)]
    fn tick_on<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut MachineInstance,
        stage: &mut Stage<'_, H>,
        (elapsed, outcome): (Nanos, Option<Label>),
        observe: &mut Observer<'_>,
    ) {
        self.drive(instance, stage, observe, |driver| driver.tick_on(elapsed, outcome));
    }

    fn drive<H: Actor<Property = P, Effect = E>>(
        &self,
        MachineInstance { machine, memory, standing }: &mut MachineInstance,
        stage: &mut Stage<'_, H>,
        observe: &mut Observer<'_>,
        work: impl FnOnce(&mut Driver<'_, H>),
    ) {
        let Some(Machine { chart, compiled, .. }) = self.machines.get(machine.0) else {
            return observe(Event::Fault(Fault::OtherProgram));
        };
        Scratch::with(|scratch| {
            let runner = self.runner((compiled, memory), stage, scratch, observe);
            work(&mut Driver { chart, standing, runner });
        });
    }
}
