//! The ways in which a game runs machines, as contenders in any world.

use std::sync::Arc;

use gatewright_runtime::{
    Actor, Event, Logic, MachineInstance, Object, Program, Signals, Sort, Stage, Variables,
};

use super::Outcome;
use super::harness::{Contender, Label, Report, TICK};

pub const LOGIC: Label = ("logic", "Gatewright, Logic");
pub const QUIET: Label = ("quiet", "Gatewright, Logic with Debug off");
#[cfg(feature = "record")]
pub const RECORDING: Label = ("recording", "Gatewright, Logic that records");
pub const PROGRAM: Label = ("program", "Gatewright, Program");
pub const BATCH: Label = ("batch", "Gatewright, Program in a batch");

pub const SEED: u64 = 1;

pub type SharedProgram<H> =
    Arc<Program<<H as gatewright_runtime::Host>::Property, <H as Actor>::Effect>>;

/// Whether the program is called for each agent, or once for all.
#[derive(Clone, Copy)]
pub enum Calls {
    OneByOne,
    Batched,
}

/// All that the games keep of events, as hand-written code keeps no more.
#[inline]
pub fn count_log(logs: &mut usize, event: Event) {
    if let Event::Log(_) = event {
        *logs += 1;
    }
}

/// The handles of a world's agents, which come first among its objects.
pub fn objects(agents: usize) -> impl Iterator<Item = Object> {
    (0..agents as u64).map(Object)
}

pub fn innermost_state<'a, P: Copy, E: Copy>(
    program: &'a Program<P, E>,
    instance: &'a MachineInstance,
) -> &'a str {
    program.active_states(instance).last().map_or("", |state| state.path)
}

/// Machines that a `Logic` runs.
pub struct InLogic<H: Actor> {
    pub logic: Logic<H::Property, H::Effect>,
    logs: usize,
}

impl<H: Actor<Property: Ord>> InLogic<H> {
    /// Attaches a machine to each object, and starts them.
    pub fn start<'a>(
        program: &SharedProgram<H>,
        world: &mut H,
        machines: impl Iterator<Item = (Object, &'a str)>,
    ) -> Outcome<Self> {
        let mut logic = Logic::new(program.clone(), SEED);
        for (object, machine) in machines {
            logic.attach(world, object, Sort::Machine, machine)?;
        }
        Self::start_attached(logic, world)
    }

    pub fn without_debug(mut self) -> Self {
        self.logic.set_debug(false);
        self
    }

    /// Keeps the last minutes in memory, with the first three agents watched.
    #[cfg(feature = "record")]
    pub fn recording(mut self) -> Outcome<Self> {
        self.logic.keep_recent(std::time::Duration::from_secs(120), 64 << 20)?;
        objects(3).for_each(|agent| self.logic.watch(agent, true));
        Ok(self)
    }

    /// Runs the first tick, which takes no time and only starts the machines.
    pub fn start_attached(logic: Logic<H::Property, H::Effect>, world: &mut H) -> Outcome<Self> {
        let mut started = Self { logic, logs: 0 };
        started.tick(world)?;
        Ok(started)
    }
}

impl<H: Actor<Property: Ord>> Contender<H> for InLogic<H> {
    fn tick(&mut self, world: &mut H) -> Outcome<()> {
        self.logic.tick(world, TICK, |_, event| count_log(&mut self.logs, event));
        Ok(())
    }

    fn report(&self) -> Report<'_> {
        let states = self.logic.instances().filter_map(|attached| self.logic.state(attached.id));
        Report { states: states.collect(), logs: self.logs }
    }
}

/// Machines whose instances the game keeps and ticks itself.
pub struct Machines<H: Actor> {
    program: SharedProgram<H>,
    calls: Calls,
    variables: Variables,
    signals: Signals,
    pub instances: Vec<MachineInstance>,
    logs: usize,
}

impl<H: Actor> Machines<H> {
    pub fn start<'a>(
        program: &SharedProgram<H>,
        world: &mut H,
        machines: impl Iterator<Item = (Object, &'a str)>,
        calls: Calls,
    ) -> Outcome<Self> {
        let (mut variables, mut signals) = (program.variables(), Signals::default());
        let stage = &mut Stage::new(world, &mut variables, &mut signals);
        let start = |(object, name): (Object, &str)| {
            let machine = program.machine(name).ok_or("no such machine")?;
            let mut instance = program.instance(machine, object, SEED, object.0);
            program.start(&mut instance, stage, |_| {});
            Ok(instance)
        };
        let instances = machines.map(start).collect::<Outcome<_>>()?;
        Ok(Self { program: program.clone(), calls, variables, signals, instances, logs: 0 })
    }
}

impl<H: Actor> Contender<H> for Machines<H> {
    fn tick(&mut self, world: &mut H) -> Outcome<()> {
        let Self { program, calls, variables, signals, instances, logs } = self;
        signals.advance();
        let stage = &mut Stage::new(world, variables, signals);
        match calls {
            Calls::OneByOne => {
                for instance in instances {
                    program.tick(instance, stage, TICK, |event| count_log(logs, event));
                }
            }
            Calls::Batched => {
                program.tick_batch(instances, stage, TICK, |_, event| count_log(logs, event));
            }
        }
        Ok(())
    }

    fn report(&self) -> Report<'_> {
        let states = self.instances.iter().map(|instance| innermost_state(&self.program, instance));
        Report { states: states.collect(), logs: self.logs }
    }
}
