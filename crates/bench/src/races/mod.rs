//! The worlds, their hand-written and Gatewright contenders, and the harness that races them.
//!
//! This folder needs only the runtime, fastrand and cpu-time, and takes exports as text. So a small
//! crate can include it with `#[path]`, and build in seconds while the runtime is being tuned.

pub mod body;
pub mod companion;
pub mod counts;
pub mod crowd;
pub mod draws;
pub mod drivers;
pub mod guard;
pub mod harness;
pub mod lists;
pub mod rooms;
pub mod scaling;
pub mod times;

pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
