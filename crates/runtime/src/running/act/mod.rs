//! Actions, their gates, and held rows: all that an owner that ticks needs, whatever drives it.
//!
//! A [`Script`] is what never changes, and a [`Memory`] and a [`Run`] are what one owner remembers. An
//! [`Evaluator`] evaluates rows and terms, and a [`Runner`] carries steps out. None of them knows of
//! states or triggers.

mod actor;
pub(crate) mod arguments;
pub(crate) mod block;
mod compiled;
mod each;
mod effects;
mod evaluator;
mod event;
mod groups;
mod hearing;
mod holds;
mod items;
mod memory;
mod pass;
mod requests;
mod run;
mod runner;
mod sampling;
pub(crate) mod saved;
pub(crate) mod script;
pub(crate) mod step;
mod timed;
mod used_signals;
mod wrappers;
mod writes;

pub use actor::{Actor, EffectCall, EffectStop, Progress, Stage};
pub(crate) use block::Block;
pub(crate) use compiled::{CompiledScript, Link};
pub(crate) use evaluator::Evaluator;
pub use event::{Event, Refusal};
pub(crate) use hearing::Passed;
pub(crate) use holds::HoldKey;
pub(crate) use memory::Memory;
pub(crate) use pass::Pass;
pub(crate) use run::{Acting, Run, RunningEffect, Slot, Timer};
pub(crate) use runner::{Resumed, Runner, Status};
pub(crate) use script::Script;

pub(crate) use crate::evaluation::execute::Observer;
