//! Runs Gatewright exports inside a game.
//!
//! Read an [`Export`], [bind](Program::bind) it to the game's own property ids once, and evaluate
//! its lists against a [`Host`]:
//!
//! ```
//! use gatewright_runtime::{Context, Export, Host, Instance, Object, Program};
//!
//! struct World { health: Vec<f32> }
//!
//! impl Host for World {
//!     type Property = ();
//!     fn float(&self, object: Object, _health: ()) -> Option<f32> {
//!         self.health.get(object.0 as usize).copied()
//!     }
//! }
//!
//! let export = Export::from_ron(r#"Export(version: 1, lists: [(name: "Hurt", rows: [(check: Test(
//!     Compare(Read(property: "Stats.value", type: Float, keys: [Name("Health")]), Less, Float(20.0))
//! ))])])"#)?;
//! let program = Program::bind(
//!     &export,
//!     |property| (property.signature() == "Stats.value[Health]").then_some(()),
//!     |_object_name| None,
//! )?;
//! let hurt = program.list("Hurt").ok_or("no such list")?;
//!
//! let (world, variables) = (World { health: vec![12.0] }, program.variables());
//! let context = Context::new(&world, &variables).target(Object(0));
//! assert!(program.evaluate(hurt, &context, &mut Instance::default()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game that runs more than lists uses a [`Logic`], which owns the whole tick. The other modules
//! are the parts that it is made of. [`list`] goes on to payloads, single rows, Debug lines, traces and lists that code
//! builds. [`machine`] runs state machines, [`sequence`] event sequences, [`watcher`]
//! watchers and checklists, and [`arena`] zones and damageables. [`saved`] keeps them all across
//! a saved game or a new export. With their features, `record` writes recordings, and `link` lets the
//! editor debug the running game.
//!
//! The crate knows nothing of the editor, the project format or packs. No export and no host
//! answer makes it panic or hang.
//!
//! # What stays the same
//!
//! All that these pages show follows semantic versioning. Items that are hidden from them serve
//! the editor, and may change in any release, as may the words of errors and traces. What may grow
//! is `#[non_exhaustive]`: build it with `new` or `default`, and match it with a `_` arm. [`Host`]
//! and [`Actor`] may gain methods, always with defaults.

#![warn(missing_docs)]

mod binding;
mod evaluation;
mod format;
#[cfg(feature = "link")]
pub mod link;
#[cfg(feature = "record")]
pub mod record;
mod running;
mod values;

pub use arena::{Arena, Hit};
pub use binding::host::Host;
pub use binding::program::Program;
#[doc(hidden)]
pub use binding::row_key::RowKey;
pub use evaluation::context::{Context, Payload};
pub use evaluation::evaluate::ListId;
pub use evaluation::instance::Instance;
pub use evaluation::{list, trace};
pub use export::{Ending, Export, Property};
pub use format::error::{LoadError, WrongType};
pub use format::{export, limits, saved};
pub use logic::{DrawId, InstanceId, Logic, SavedLogic, Sort};
pub use machine::{
    ActiveState, Actor, EffectCall, EffectStop, Event, MachineId, MachineInstance, NoSuchState,
    Progress, Refusal, Signal, Signals, Stage, Verdict,
};
pub use running::branch::Branch;
pub use running::{arena, logic, machine, sequence, watcher};
pub use saved::{RestoreError, Savable, Saved};
pub use sequence::{
    EventStatus, Phase, SequenceId, SequenceInstance, SequenceStatus, TriggerStage, TriggerStatus,
};
pub use values::compare::Compare;
pub use values::value::{Name, Object, Type, Value, ValueRef};
pub use values::variables::{VariableId, Variables};
pub use values::vector::Vector;
pub use watcher::{Call, EntryStatus, PendingCall, WatcherId, WatcherInstance, WatcherStatus};

/// Games hand over text that they have decoded themselves, and ron refuses a mark that is left in it.
#[doc(hidden)]
pub fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}
