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

pub(crate) mod chart;
mod driver;
mod instance;
mod look;
mod route;
mod saved;

use std::time::Duration;

use chart::Chart;
use driver::Driver;
pub use instance::MachineInstance;
use instance::Standing;
pub use look::{ActiveState, Verdict};

pub use crate::act::{Actor, EffectCall, EffectStop, Event, Progress, Stage};
use crate::act::{Logic, Memory, Observer};
pub use crate::signal::{Signal, Signals};
use crate::{Instance, Object, Program, time};

/// A machine of one [`Program`]. Another program takes it for one of its own, or ignores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MachineId(usize);

#[derive(Clone, Debug)]
pub(crate) struct Machine<P> {
    pub chart: Chart,
    pub logic: Logic<P>,
}

impl<P: Copy, E: Copy> Program<P, E> {
    /// Looks a machine up by name.
    pub fn machine(&self, name: &str) -> Option<MachineId> {
        self.machines.iter().position(|machine| machine.chart.name == name).map(MachineId)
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
        MachineInstance { machine, memory, standing: Standing::default() }
    }

    /// Enters the first states, unless the instance is running. One that was stopped starts afresh.
    pub fn start<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut MachineInstance,
        stage: &mut Stage<'_, H>,
        mut observe: impl FnMut(Event<'_>),
    ) {
        if let Some(mut driver) = self.driver(instance, stage, &mut observe) {
            driver.start();
        }
    }

    /// Runs the active states' actions, and fires at most one transition.
    pub fn tick<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut MachineInstance,
        stage: &mut Stage<'_, H>,
        elapsed: Duration,
        mut observe: impl FnMut(Event<'_>),
    ) {
        if let Some(mut driver) = self.driver(instance, stage, &mut observe) {
            driver.tick(time::nanos(elapsed));
        }
    }

    /// Leaves the active states, inner first. Until it is started again, ticks do nothing.
    pub fn stop<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut MachineInstance,
        stage: &mut Stage<'_, H>,
        mut observe: impl FnMut(Event<'_>),
    ) {
        if let Some(mut driver) = self.driver(instance, stage, &mut observe) {
            driver.stop();
        }
    }

    /// The instance's machine, unless the instance cannot be this program's.
    #[inline]
    fn machine_of(&self, instance: &MachineInstance) -> Option<&Machine<P>> {
        self.machines.get(instance.machine.0).filter(|it| instance.standing.fits(&it.chart))
    }

    #[inline]
    fn driver<'a, 's, H: Actor<Property = P, Effect = E>>(
        &'a self,
        instance: &'a mut MachineInstance,
        stage: &'a mut Stage<'s, H>,
        observe: &'a mut Observer<'a>,
    ) -> Option<Driver<'a, 's, H>> {
        let Machine { chart, logic } = self.machine_of(instance)?;
        let MachineInstance { memory, standing, .. } = instance;
        Some(Driver { chart, standing, runner: self.runner(logic, memory, stage, observe) })
    }
}
