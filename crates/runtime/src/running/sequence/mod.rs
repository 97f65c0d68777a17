//! Event sequences: ticking and looking at them, and carrying them over to a new export.
//!
//! ```
//! use std::time::Duration;
//!
//! use gatewright_runtime::{Actor, Export, Host, Object, Phase, Program, Signals, Stage};
//!
//! struct World;
//! impl Host for World { type Property = (); }
//! impl Actor for World { type Effect = (); }
//!
//! let export = Export::from_ron(r#"Export(version: 1, sequences: [(name: "Trap", triggers: [
//!     (name: "Rumble", events: [(step: Wait(Float(1.0)))], end: [(check: Test(EventsEnded))]),
//!     (name: "Collapse", after: ["Rumble"], events: [(step: Log(Text("Crash")))]),
//! ])])"#)?;
//! let program = Program::bind(&export, |_| None, |_| None)?;
//! let sequence = program.sequence("Trap").ok_or("no such sequence")?;
//! let mut trap = program.sequence_instance(sequence, Object(7), 1, 7);
//!
//! let (mut world, mut variables, mut signals) = (World, program.variables(), Signals::default());
//! let mut stage = Stage::new(&mut world, &mut variables, &mut signals);
//! for _ in 0..13 {
//!     stage.signals.advance();
//!     program.tick_sequence(&mut trap, &mut stage, Duration::from_millis(100), |_event| {});
//! }
//! assert_eq!(program.sequence_status(&trap).phase, Phase::Ended);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod driver;
mod instance;
mod look;
pub(crate) mod plan;
mod saved;
mod triggers;

use std::time::Duration;

use driver::Driver;
pub use instance::SequenceInstance;
use instance::SequenceRun;
pub use look::{EventStatus, Phase, SequenceStatus, TriggerStage, TriggerStatus};
use plan::Plan;

use crate::arena::Fault;
use crate::binding::handle::Handle;
use crate::evaluation::scratch::Scratch;
use crate::running::act::{CompiledScript, Memory, Observer};
use crate::values::time::{self, Nanos};
use crate::{Actor, Event, Instance, Object, Program, Stage};

/// A sequence of one [`Program`]. It means nothing to any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SequenceId(Handle);

#[derive(Clone, Debug)]
pub(crate) struct Sequence<P> {
    pub plan: Plan,
    pub compiled: CompiledScript<P>,
}

impl<P: Copy, E: Copy> Program<P, E> {
    /// Looks a sequence up by name.
    pub fn sequence(&self, name: &str) -> Option<SequenceId> {
        self.sequences.named(name).next().map(SequenceId)
    }

    /// An instance that waits to be enabled. Give each its own `id`, so that their draws differ.
    pub fn sequence_instance(
        &self,
        sequence: SequenceId,
        owner: Object,
        seed: u64,
        id: u64,
    ) -> SequenceInstance {
        let memory = Memory::new(owner, Instance::new(seed, id));
        SequenceInstance { sequence, memory, standing: self.new_sequence_standing(sequence) }
    }

    /// Tries the enable and disable lists, and lets each trigger make a step.
    pub fn tick_sequence<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut SequenceInstance,
        stage: &mut Stage<'_, H>,
        elapsed: Duration,
        mut observe: impl FnMut(Event<'_>),
    ) {
        Scratch::with(|scratch| {
            self.tick_sequence_in(instance, stage, scratch, time::nanos(elapsed), &mut observe)
        });
    }

    #[inline(never)]
    pub(crate) fn tick_sequence_in<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut SequenceInstance,
        stage: &mut Stage<'_, H>,
        scratch: &mut Scratch,
        elapsed: Nanos,
        observe: &mut Observer<'_>,
    ) {
        self.drive_sequence(instance, stage, scratch, observe, |driver| driver.tick(elapsed));
    }

    /// For when the owner goes away: disables it early if it is running. Afterwards it is as new.
    pub fn stop_sequence<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut SequenceInstance,
        stage: &mut Stage<'_, H>,
        mut observe: impl FnMut(Event<'_>),
    ) {
        Scratch::with(|scratch| {
            self.drive_sequence(instance, stage, scratch, &mut observe, |driver| driver.stop())
        });
    }

    fn new_sequence_standing(&self, sequence: SequenceId) -> SequenceRun {
        self.sequences
            .get(sequence.0)
            .map(|it| SequenceRun::new(&it.plan, &it.compiled.script))
            .unwrap_or_default()
    }

    /// The instance's sequence, unless the instance cannot be this program's.
    fn sequence_of(&self, instance: &SequenceInstance) -> Option<&Sequence<P>> {
        self.sequences.get(instance.sequence.0).filter(|it| instance.standing.fits(&it.plan))
    }

    #[inline]
    fn drive_sequence<H: Actor<Property = P, Effect = E>>(
        &self,
        instance: &mut SequenceInstance,
        stage: &mut Stage<'_, H>,
        scratch: &mut Scratch,
        observe: &mut Observer<'_>,
        work: impl FnOnce(&mut Driver<'_, H>),
    ) {
        let Some(Sequence { plan, compiled }) = self.sequence_of(instance) else {
            return observe(Event::Fault(Fault::OtherProgram));
        };
        let SequenceInstance { memory, standing, .. } = instance;
        let runner = self.runner((compiled, memory), stage, scratch, observe);
        work(&mut Driver { plan, standing, runner });
    }
}
